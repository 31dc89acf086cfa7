"""Breaks a long formula into lines, at its loosest joints first."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

_TIGHTNESS = {"sum": 0, "product": 1, "beside": 1, "event": 100, "equals": 150, "word": 200}


class Joint(NamedTuple):
    position: int
    kind: str
    tightness: int


class Piece(NamedTuple):
    """One line of a formula, and the kind of joint at which it starts."""

    text: str
    joint: str = ""
    depth: int = 0  # how many of the terms around it are themselves broken


def broken(
    formula: str, pattern: re.Pattern[str], width: Callable[[str], float], room: float, indent: float
) -> list[Piece]:
    """The pattern has a group for each kind of joint, `open` and `close` for brackets that a line may break inside,
    and `lock` and `unlock` for those that it may not. Each level of depth takes `indent` from the room."""
    if width(formula) <= room:
        return [Piece(formula)]

    def lines(start: Joint, end: int, inside: Sequence[Joint], first_depth: int, depth: int) -> list[Piece]:
        whole = Piece(formula[start.position : end], start.kind, first_depth)
        if not inside or fits(whole):
            return [whole]
        loosest = min(joint.tightness for joint in inside)
        found: list[Piece] = []
        between: list[Joint] = []
        is_open = False  # whether the last line holds only whole terms, and so may take another
        for joint in (*inside, Joint(end, "", loosest)):
            if joint.tightness > loosest:
                between.append(joint)
                continue
            longer = (
                found[-1]._replace(text=found[-1].text + formula[start.position : joint.position]) if is_open else None
            )
            if longer and fits(longer):
                found[-1] = longer
            else:
                term = lines(start, joint.position, between, depth if found else first_depth, depth + 1)
                found += term
                is_open = len(term) == 1
            start, between = joint, []
        return found

    def fits(piece: Piece) -> bool:
        return width(piece.text) <= room - indent * piece.depth

    return lines(Joint(0, "", 0), len(formula), list(_joints(formula, pattern)), 0, 1)


def _joints(formula: str, pattern: re.Pattern[str]) -> Iterator[Joint]:
    depth = locks = 0
    for found in pattern.finditer(formula):
        kind = found.lastgroup
        depth += 0 if locks else (kind == "open") - (kind == "close")
        locks += (kind == "lock") - (kind == "unlock")
        if kind in _TIGHTNESS and not locks and found.start():
            # In brackets, = belongs to an event such as X = 1.
            yield Joint(found.start(), kind, 2 * depth + _TIGHTNESS[kind] if depth or kind != "equals" else 0)
