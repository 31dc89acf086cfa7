"""Breaks a long formula into lines, at its loosest joints first."""

import re
from collections.abc import Callable, Iterator, Sequence

Joint = tuple[int, int]  # a position, and how tight it is


def joints(formula: str, pattern: re.Pattern[str]) -> Iterator[Joint]:
    """The pattern's groups are `sum`, `product` and `event` for joints, `open` and `close` for brackets that a line
    may break inside, and `lock` and `unlock` for those that it may not."""
    depth = locks = 0
    for found in pattern.finditer(formula):
        kind = found.lastgroup
        depth += (kind == "open") - (kind == "close")
        locks += (kind == "lock") - (kind == "unlock")
        if kind in ("sum", "product", "event") and not locks and found.start():
            yield found.start(), 2 * depth + {"sum": 0, "product": 1, "event": 100}[kind]


def broken(
    formula: str, found: Sequence[Joint], width: Callable[[str], float], room: float, indent: float = 0
) -> list[str]:
    """The lines after the first have `indent` less room."""

    def pieces(start: int, end: int, inside: Sequence[Joint]) -> Iterator[str]:
        if not inside or width(formula[start:end]) <= room - indent * bool(start):
            yield formula[start:end]
            return
        loosest = min(tightness for _, tightness in inside)
        between: list[Joint] = []
        for position, tightness in (*inside, (end, loosest)):
            if tightness == loosest:
                yield from pieces(start, position, between)
                start, between = position, []
            else:
                between.append((position, tightness))

    lines: list[str] = []
    for piece in pieces(0, len(formula), found):
        if lines and width(lines[-1] + piece) <= room - indent * (len(lines) > 1):
            lines[-1] += piece
        else:
            lines.append(piece)
    return lines
