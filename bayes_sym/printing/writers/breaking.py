"""Breaks a long formula into lines, at its loosest joints first."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ...language.maths import (
    ATOM,
    CLOSE,
    COMPARISON,
    OPEN,
    POWER,
    PRODUCT,
    SUM,
    TIMES,
    UNION,
    Maths,
    leaf,
    row,
    script,
    slash,
    within,
)
from ..pages.measure import columns, maths_ems

# By the level of what a joint joins. Each pair of brackets around it adds 2.
_TIGHTNESS = {SUM: 0, PRODUCT: 1, UNION: 100, COMPARISON: 150, ATOM: 200}
_Leaves = Iterator[tuple[Maths, int | None]]  # with the tightness of the joint before each, if a line may break there


class FormulaLine(NamedTuple):
    """One line of a formula."""

    maths: Maths
    depth: int = 0  # how many of the terms around it are themselves broken
    splits_term: bool = False  # it starts in the middle of a product or a probability


class _Line(NamedTuple):
    start: int
    end: int
    depth: int


def broken(formula: Maths, room: float, indent: float = 0, is_typed: bool = False) -> list[FormulaLine]:
    """The room is in ems, or for plain text in columns. Each level of depth takes `indent` from it."""

    def width(maths: Maths) -> float:
        return columns(maths.typed) if is_typed else maths_ems(maths)

    if width(formula) <= room:
        return [FormulaLine(formula)]
    leaves, tightness = zip(*(_typed(formula, 0) if is_typed else _typeset(formula, 0, room - indent)), strict=True)
    offsets = [0, *accumulate(map(width, leaves))]

    def fits(line: _Line) -> bool:
        return offsets[line.end] - offsets[line.start] <= room - indent * line.depth

    def lines(whole: _Line, depth: int) -> list[_Line]:
        joints = [at for at in range(whole.start + 1, whole.end) if tightness[at] is not None]
        if not joints or fits(whole):
            return [whole]
        loosest = min(tightness[at] for at in joints)
        found: list[_Line] = []
        start, is_open = whole.start, False  # whether the last line holds only whole terms, and so may take another
        for end in (*(at for at in joints if tightness[at] == loosest), whole.end):
            if is_open and fits(longer := found[-1]._replace(end=end)):
                found[-1] = longer
            else:
                term = lines(_Line(start, end, depth if found else whole.depth), depth + 1)
                found += term
                is_open = len(term) == 1
            start = end
        return found

    def piece(line: _Line) -> FormulaLine:
        first, *rest = leaves[line.start : line.end]
        splits_term = line.start > 0 and first.level != SUM and tightness[line.start] > 0
        # A product that goes on to a new line says so.
        is_product = first.kind == "space" and first.level == PRODUCT
        return FormulaLine(row(TIMES if is_product and indent else first, *rest), line.depth, splits_term)

    return list(map(piece, lines(_Line(0, len(leaves), 0), 1)))


def _leaf(maths: Maths, depth: int) -> tuple[Maths, int | None]:
    if maths.kind not in ("sign", "connective", "space") or maths.level == ATOM:
        return maths, None
    # In brackets, = belongs to an event such as X = 1.
    return maths, 0 if maths.text in ("=", "≈") and not depth else 2 * depth + _TIGHTNESS[maths.level]


def _typed(maths: Maths, depth: int) -> _Leaves:
    kind, _, parts, typed, _ = maths
    if kind == "fraction" and slash(*parts) != "/":
        parts = parts[0], leaf("sign", " / ", PRODUCT), parts[1]
    elif kind == "root":
        parts = leaf("word", "sqrt"), OPEN, parts[1], CLOSE
    elif kind == "script":
        parts = parts[0], leaf("words", typed.removeprefix(parts[0].typed))
    if not parts or row(*parts).typed != typed:
        yield _leaf(maths, depth)
        return
    for part in parts:
        yield from _typed(part, depth + (kind in ("fenced", "group", "root")))


def _typeset(maths: Maths, depth: int, room: float) -> _Leaves:
    """A name, a fraction or a tall pair of brackets is opened up only if it is too wide for a line."""
    kind, text, parts, _, _ = maths
    if kind == "row":
        for part in parts:
            yield from _typeset(part, depth, room)
    elif kind == "fenced" and not parts[1].is_tall:
        yield from [(parts[0], None), *_typeset(parts[1], depth + 1, room), (parts[2], None)]
    elif maths_ems(maths) <= max(room, 3):
        yield _leaf(maths, depth)
    elif kind == "group" and is_ratio(parts[1]):
        yield maths, None
    elif kind in ("fenced", "group"):
        left, right = (_large(bracket) if parts[1].is_tall else bracket for bracket in parts[::2])
        yield from [(left, None), *_typeset(parts[1], depth + 1, room), (right, None)]
    elif kind == "script":
        *start, (last, _) = _typeset(parts[0], depth, room)
        yield from [*start, (script(last, *parts[1:]), None)]
    elif kind == "fraction" and not is_ratio(maths):
        top, bottom = (within(side.parts[1] if side.kind == "group" else side, POWER) for side in parts)
        yield from _typeset(top, depth, room)
        yield _large(leaf("symbol", "/")), 2 * depth + _TIGHTNESS[PRODUCT]
        yield from _typeset(bottom, depth, room)
    elif kind == "words" and text.strip():
        first, *rest = (leaf("words", word) for word in re.findall(" *[^ ]+ *", text))
        yield from [(first, None), *((word, 2 * depth + _TIGHTNESS[ATOM]) for word in rest)]
    else:
        yield maths, None


def is_ratio(maths: Maths) -> bool:
    return maths.kind == "fraction" and all(side.typed[:1].isdigit() and side.level == ATOM for side in maths.parts)


def _large(bracket: Maths) -> Maths:
    return Maths("sized", "Big", (bracket,), bracket.typed) if bracket.text else bracket
