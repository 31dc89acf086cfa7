"""A table as LaTeX, in pieces that each fit a page."""

from collections.abc import Iterator, Sequence

from ..formulas.latex import Latex, escape
from .tables import Cell, Fitted, Line, height


def tabulars(table: Fitted, most_lines: float) -> Iterator[tuple[str, float]]:
    """Each with its height in lines."""
    ends = sum(height(row) + 1 for row in (table.heads, table.foot) if row)
    pages: list[list[str]] = [[]]
    used = [0.0]
    for row in table.rows:
        lines = height(row) + 0.5 * (height(row) > 1)
        if used[-1] and ends + used[-1] + lines > most_lines:
            pages.append([])
            used.append(0)
        pages[-1].append(_row(row))
        used[-1] += lines
    pages[-1] += [r"\midrule", _row(table.foot)] if table.foot else []
    top = [rf"\begin{{tabular}}[b]{{l{'c' * (len(table.all_rows[0]) - 1)}}}", r"\toprule"]
    top += [_row(table.heads), r"\midrule"] if table.heads else []
    for page, lines in zip(pages, used, strict=True):
        yield "\n".join([*top, *page, r"\bottomrule", r"\end{tabular}"]), ends + lines


def _line(line: Line) -> str:
    shown = (escape(each) if isinstance(each, str) else rf"$\displaystyle {Latex().show(each)}$" for each in line)
    text = "".join(shown).strip()
    # Without the braces, a leading * would be part of the \\ before it.
    return "{}" + text if text.startswith("*") else text


def _row(cells: Sequence[Cell]) -> str:
    """A wrapped cell is a small table of its own, which cannot spill into its neighbours."""

    def cell(at: int, lines: Cell) -> str:
        stacked = r"\\ ".join(map(_line, lines))
        if len(lines) == 1:
            return stacked
        return rf"\begin{{tabular}}{{@{{}}{'c' if at else 'l'}@{{}}}}{stacked}\end{{tabular}}"

    line = " & ".join(cell(at, lines) for at, lines in enumerate(cells))
    return rf"{line} \\" + (r" \addlinespace[0.6em]" if height(cells) > 1 else "")
