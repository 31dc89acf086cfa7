"""Wraps and cuts a table until it fits a page. Every format with pages sets these pieces."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language.characters import HAN
from ...language.maths import Maths, leaf
from ..formulas.notation import Notation
from ..pages.measure import inline_ems, widest_cell
from ..pages.model import Grid, Inline
from .breaking import broken, is_ratio
from .text import halves

COLUMN_GAP = 1.1  # ems
NARROWEST_CELL = 9
MOST_COLUMNS = 7  # beside the first, in each piece of a wide table
_WORD = re.compile(f"[{HAN}]|[^ {HAN}]+| ")

Line = Sequence[str | Maths]
Cell = Sequence[Line]


class Fitted(NamedTuple):
    heads: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    foot: Sequence[Cell]

    @property
    def all_rows(self) -> list[Sequence[Cell]]:
        return [row for row in (self.heads, *self.rows, self.foot) if row]

    @property
    def widths(self) -> list[float]:
        """Of the columns, in ems, with their gaps. They may still add up to more than the room."""
        columns = zip(*self.all_rows, strict=True)
        return [COLUMN_GAP + max(inline_ems(line) for cell in column for line in cell) for column in columns]


def fitted(grid: Grid, room: float, notation: Notation, is_flat: bool = False) -> Iterator[Fitted]:
    """Where height is scarce, `is_flat` writes a plain fraction with a slash."""

    def line(cell: Inline) -> Line:
        return [
            leaf("number", piece.typed) if is_flat and isinstance(piece, Maths) and is_ratio(piece) else piece
            for piece in notation.pieces(cell)
        ]

    given = [row for row in (grid.heads, *grid.rows, grid.foot) if row]
    count = max(map(len, given))
    given = [[*row, *[""] * (count - len(row))] for row in given]
    rows = [list(map(line, row)) for row in given]
    widths = [max(map(inline_ems, column)) for column in zip(*rows, strict=True)]
    most = MOST_COLUMNS if sum(widths) + COLUMN_GAP * count > 1.2 * room else count
    for start in range(1, max(count, 2), most):
        columns = [0, *range(count)[start : start + most]]
        cell_room = widest_cell([widths[at] for at in columns], room, COLUMN_GAP, NARROWEST_CELL)
        cut = [[_wrapped(row[at], cell_room) for at in columns] for row in rows]
        heads, foot = cut.pop(0) if grid.heads else [], cut.pop() if grid.foot else []
        if any(len(cell) > 1 for cell in heads):
            split = ([half for half in halves(given[0][at], notation.lang) if half != ""] or [""] for at in columns)
            heads = [[each for half in head for each in _wrapped(line(half), cell_room)] for head in split]
        yield Fitted(heads, cut, foot)


def _wrapped(whole: Line, room: float) -> Cell:
    lines: list[list[str | Maths]] = [[]]
    used = 0.0
    for piece in whole:
        for word in _WORD.findall(piece) if isinstance(piece, str) else [line.maths for line in broken(piece, room)]:
            width = inline_ems([word])
            if used and used + width > room + 0.01 and word not in (" ", ",", "、", "，"):
                lines, used = [*lines, []], 0
            lines[-1].append(word)
            used += width
    return lines


def height(cells: Sequence[Cell]) -> float:
    """Of a row, in lines of text."""

    def of_line(line: Line) -> float:
        return 1.8 if any(isinstance(piece, Maths) and piece.is_tall for piece in line) else 1

    return max(sum(map(of_line, lines)) for lines in cells)
