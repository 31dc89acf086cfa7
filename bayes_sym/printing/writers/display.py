"""Lays out displayed formulas for a page of a given width. Every format but plain text sets these rows."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...language.maths import NOTHING, Maths, row, space
from ..formulas.base import SIGNS
from ..formulas.notation import Notation
from ..pages.measure import ems, inline_ems, maths_ems
from ..pages.model import Formula, Formulas, Inline
from .breaking import broken

REASON_SIZE = 0.92
REASON_GAP = 1.0
SIGN_EMS = 1.4
NARROWEST = 14  # ems
MOST_ACROSS = 3
INDENT = space("quad")


class Row(NamedTuple):
    """`left` and `right` meet at the sign with which `right` starts."""

    left: Maths = NOTHING
    right: Maths = NOTHING
    reason: Inline | None = None
    label: str = ""
    splits_term: bool = False  # it starts in the middle of a product or a probability
    line: int = 0  # which line of the working it belongs to

    @property
    def is_reason_alone(self) -> bool:
        return self.left is NOTHING and self.right is NOTHING


class Display(NamedTuple):
    """Rows that are aligned with each other. With `across` above 1, so many stand side by side."""

    rows: Sequence[Row]
    width: float  # in ems, with the reasons that stand beside their rows
    left: float  # the width of the left sides
    across: int = 1
    has_reason_column: bool = True  # or else a reason reaches in under a longer formula

    @property
    def is_labelled(self) -> bool:
        return any(row.label for row in self.rows)


class _Line(NamedTuple):
    """A line of working as formulas. The widths are in ems, and are 0 for what it does not have."""

    left: Maths
    sign: Maths
    right: Maths
    reason: Inline | None
    label: str
    left_width: float
    reason_width: float
    number: int
    links: Sequence[tuple[Maths, Maths]]  # `sign` and `right` again, cut at each further sign


def displays(block: Formulas, room: float, notation: Notation) -> Iterator[Display]:
    measured = [_measured(line, number, notation) for number, line in enumerate(block.lines)]
    if not block.is_list:
        yield _display(measured, room)
        return
    for is_short, run in groupby(measured, key=lambda line: _is_short(line, room)):
        lines = list(run)
        if not is_short:
            yield from (_display([line], room) for line in lines)
            continue
        single = _display(lines, room)
        most = min(MOST_ACROSS, int(room / (single.width + 2)))
        # Prefer a number of columns that leaves no row part empty.
        uneven = max(most, 1) if len(lines) > MOST_ACROSS else 1
        across = next((count for count in range(most, 1, -1) if len(lines) % count == 0), uneven)
        yield single._replace(width=across * (single.width + 2) - 2, across=across)


def _measured(line: Formula, number: int, notation: Notation) -> _Line:
    left, right = NOTHING if line.left is None else notation.tree(line.left), line.right_side(notation)
    reason = REASON_GAP + REASON_SIZE * inline_ems(notation.pieces(line.reason)) if line.reason else 0
    width = 0 if right is NOTHING else maths_ems(left)
    sign, label = SIGNS.get(line.sign, NOTHING), notation.plain(line.label)
    links = [(line.sign, line.right), *line.also] if line.also else []
    trees = [(SIGNS[each], notation.tree(term)) for each, term in links if term is not None]
    return _Line(left, sign, right, line.reason, label, width, reason, number, trees)


def _cut(line: _Line, room: float) -> list[_Line]:
    """A line with several signs that is too long goes on under its first sign, before any sum in it is broken."""
    if not line.links or maths_ems(line.right) <= room:
        return [line]
    found = [line._replace(right=line.links[0][1])]
    for sign, right in line.links[1:]:
        if maths_ems(longer := row(found[-1].right, sign, right)) <= room or sign is SIGNS["≈"]:
            found[-1] = found[-1]._replace(right=longer)
        else:
            found.append(_Line(NOTHING, sign, right, None, "", 0, 0, line.number, ()))
    return found


def label_ems(label: str) -> float:
    """With the gap after it, which a full-width colon has in itself."""
    return 0 if not label else ems(label) + 0.8 * (label[-1] != "：")


def _is_short(line: _Line, room: float) -> bool:
    return not line.reason and line.left_width > 0 and line.left_width + maths_ems(line.right) < 0.7 * room


def _broken(formula: Maths, room: float) -> list[Row]:
    first, *rest = broken(formula, room, 1.5)
    others = (Row(right=row(*[INDENT] * (each.depth + 1), each.maths), splits_term=each.splits_term) for each in rest)
    return [Row(right=first.maths), *others]


def _display(lines: Sequence[_Line], room: float) -> Display:
    labels = max(label_ems(line.label) for line in lines)
    reason = max(line.reason_width for line in lines)
    layouts = []
    # A long left side may get a row of its own, and a sum may be broken to leave room for its reason.
    for left in dict.fromkeys(
        max((line.left_width for line in lines if line.left_width <= most), default=0)
        for most in (0.7 * room, 0.25 * room)
    ):
        for rest in dict.fromkeys(
            [room - labels - left, max(room - labels - left - reason, min(NARROWEST, room - labels - left))]
        ):
            cut = [each for line in lines for each in _cut(line, rest - SIGN_EMS)]
            goes_on = [*(line.left is NOTHING for line in cut[1:]), False]
            rows = [_rows(line, left, rest, is_alone=not more) for line, more in zip(cut, goes_on, strict=True)]
            layouts.append(_with_reasons(cut, rows, labels + left, room)._replace(left=left))
            if len(layouts[-1].rows) == len(lines) and layouts[-1].width <= room:
                return layouts[-1]
    return min(layouts, key=lambda layout: (max(layout.width, room), _awkwardness(layout)))


def _awkwardness(display: Display) -> float:
    return sum(1 + 1.5 * each.splits_term + each.is_reason_alone for each in display.rows)


def _rows(line: _Line, left: float, rest: float, is_alone: bool) -> list[Row]:
    rows = [Row(line.left)]
    if line.left is not NOTHING and not 0 < line.left_width <= left:
        rows = _broken(line.left, rest)
        if line.right is not NOTHING and (not is_alone or maths_ems(row(rows[-1].right, line.right)) + SIGN_EMS > rest):
            rows.append(Row())
    if line.right is not NOTHING:
        # With no column of left sides, a row that starts with its sign hangs under the left side above it.
        hang = [INDENT] if not left and rows[-1].right is NOTHING and rows[-1].left is NOTHING else []
        first, *others = _broken(line.right, rest - SIGN_EMS - len(hang))
        rows[-1] = rows[-1]._replace(right=row(*hang, rows[-1].right, line.sign, first.right))
        rows += (each._replace(right=row(*hang, each.right)) for each in others)
    return [rows[0]._replace(label=line.label), *rows[1:]] if line.label else rows


def _with_reasons(lines: Sequence[_Line], rows: Sequence[list[Row]], start: float, room: float) -> Display:
    """A reason with no room beside its formula goes on a row of its own."""
    placed: list[Row] = []
    formulas = width = column = 0.0
    for line, own in zip(lines, rows, strict=True):
        own = [each._replace(line=line.number) for each in own]
        ends = [start + maths_ems(each.right) for each in own]
        formulas = max(formulas, *ends)
        if ends[-1] + line.reason_width <= room or not line.reason:
            placed += [*own[:-1], own[-1]._replace(reason=line.reason)]
            width, column = max(width, ends[-1] + line.reason_width), max(column, line.reason_width)
        else:
            placed += [*own, Row(reason=line.reason, line=line.number)]
    return Display(placed, max(width, formulas), 0, has_reason_column=formulas + column <= room or formulas > room)
