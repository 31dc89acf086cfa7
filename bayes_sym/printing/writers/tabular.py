"""A table as LaTeX, wrapped, cut and scaled until it fits a page."""

import re
from collections.abc import Iterator, Sequence

from ...language.maths import Maths
from ..formulas.latex import Latex, escape
from ..formulas.notation import Notation
from ..pages.measure import ems, inline_ems, maths_ems, widest_cell
from ..pages.model import Grid, Inline
from .breaking import broken

COLUMN_GAP = 1.1  # ems
NARROWEST_CELL = 9
MOST_COLUMNS = 7  # beside the first, in each piece of a wide table
_WORD = re.compile("[\u3400-\u9fff]|[^ \u3400-\u9fff]+| ")


def tables(grid: Grid, room: float, most_lines: int, notation: Notation) -> Iterator[str]:
    rows = [row for row in (grid.heads, *grid.rows, grid.foot) if row]
    count = max(map(len, rows))
    widths = [max(inline_ems(notation.pieces(row[at])) for row in rows if at < len(row)) for at in range(count)]
    most = MOST_COLUMNS if sum(widths) + COLUMN_GAP * count > 1.2 * room else count
    for start in range(1, max(count, 2), most):
        cell_room = widest_cell([widths[0], *widths[start : start + most]], room, COLUMN_GAP, NARROWEST_CELL)
        cut = [[_lines(cell, cell_room, notation) for cell in (row[0], *row[start : start + most])] for row in rows]
        yield from _pages(cut, bool(grid.heads), bool(grid.foot), most_lines)


def _lines(cell: Inline, room: float, notation: Notation) -> list[str]:
    def words(piece: str | Maths) -> Iterator[tuple[str, float]]:
        if isinstance(piece, str):
            return ((escape(word), ems(word)) for word in _WORD.findall(piece))
        lines = (line.maths for line in broken(piece, room))
        return ((rf"$\displaystyle {Latex().show(line)}$", maths_ems(line)) for line in lines)

    lines, used = [""], 0.0
    for word, width in (word for piece in notation.pieces(cell) for word in words(piece)):
        if used and used + width > room + 0.01 and word not in " ,、，":
            lines, used = [*lines, ""], 0
        lines[-1] += word
        used += width
    return [line.strip() for line in lines]


def _row(cells: Sequence[Sequence[str]]) -> str:
    """A wrapped cell is a small table of its own, which cannot spill into its neighbours."""

    def cell(at: int, lines: Sequence[str]) -> str:
        # Without the braces, a leading * would be part of the \\ before it.
        stacked = r"\\ ".join("{}" * line.startswith("*") + line for line in lines)
        return (
            stacked
            if len(lines) == 1
            else rf"\begin{{tabular}}{{@{{}}{'c' if at else 'l'}@{{}}}}{stacked}\end{{tabular}}"
        )

    line = " & ".join(cell(at, lines) for at, lines in enumerate(cells))
    return rf"{line} \\" + r" \addlinespace[0.6em]" * (_height(cells) > 1)


def _height(cells: Sequence[Sequence[str]]) -> float:
    return max(sum(2.2 if r"\frac" in line else 1 for line in lines) for lines in cells)


def _pages(rows: list[list[list[str]]], has_head: bool, has_foot: bool, most_lines: int) -> Iterator[str]:
    count = max(map(len, rows))
    room = most_lines - sum(_height(row) + 1 for row in (*rows[:has_head], *rows[len(rows) - has_foot :]))
    head = [_row(rows.pop(0)), r"\midrule"] if has_head else []
    foot = [r"\midrule", _row(rows.pop())] if has_foot else []
    pages: list[list[str]] = [[]]
    used = 0.0
    for row in rows:
        height = _height(row) + 0.5 * (_height(row) > 1)
        if used and used + height > room:
            pages, used = [*pages, []], 0
        pages[-1].append(_row(row))
        used += height
    pages[-1] += foot
    for page in pages:
        yield "\n".join(
            [
                rf"\begin{{tabular}}[b]{{l{'c' * (count - 1)}}}",
                r"\toprule",
                *head,
                *page,
                r"\bottomrule",
                r"\end{tabular}",
            ]
        )
