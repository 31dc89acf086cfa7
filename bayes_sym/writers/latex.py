"""LaTeX: a whole document, or a fragment that needs standard packages and no macros."""

from collections.abc import Iterator, Sequence
from operator import add
from textwrap import wrap
from typing import Any

from ..document.measure import ems
from ..document.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from ..language.text import pieces
from ..terms.base import Term
from ..terms.latex import Latex, escape
from .display import REASON_SIZE, Display, Fitted, Row, displays, inline_ems, pieces_of
from .formulas import Tex
from .preamble import fragment_comment, preamble

PAGE_EMS = 41.5  # A4 within margins of 2.5 cm, at 11 pt
SLIDE_EMS = 27.5  # a beamer frame, the narrowest page that a fragment is likely to meet
INDENT_EMS = 1.5  # of a display, with a little slack
LONGEST_SHRUNK = 12  # rows; a shrunk display cannot break across pages
LONGEST_WORD = 30
NARROWEST_CELL = 9
MOST_COLUMNS = 7


def write(document: Document) -> str:
    writer = _Writer(document.options.lang, document.options.fragment)
    body = "".join(map(writer.block, document.blocks)).strip() + "\n"
    if document.options.fragment:
        return fragment_comment(body) + body
    return f"{preamble(body)}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def shrunk(content: str) -> str:
    """Scaled down if TeX finds it wider than the line."""
    return "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n" + content + "}"


class _Writer:
    def __init__(self, lang: str, is_fragment: bool) -> None:
        self.lang, self.is_fragment = lang, is_fragment
        self.room = SLIDE_EMS if is_fragment else PAGE_EMS
        self.latex = Latex()

    def block(self, block: Block) -> str:
        """A display goes on from the paragraph before it, or TeX would set an empty line above it."""
        self.latex = Latex(getattr(block, "spelling", None), elide=True)
        match block:
            case Heading(level, text):
                return f"\n{self.heading(level, self.inline(text))}\n"
            case Paragraph(text):
                return f"\n{self.inline(text)}\n"
            case Formulas():
                return "".join(map(self.display, displays(block, self.room - INDENT_EMS, self.lang)))
            case Grid():
                return "".join(f"\n\\begin{{center}}\n{table}\n\\end{{center}}\n" for table in self.tables(block))
            case Drawing():
                from .tikz import picture

                drawn = shrunk(picture(block, self.inline))
                caption = rf"\\*[0.5em]{{\small {self.inline(block.caption)}\par}}"
                return f"\n\\begin{{center}}\n{drawn}{caption}\n\\end{{center}}\n"
            case Gap(lines):
                return f"\n\\vspace*{{{lines}\\baselineskip}}\n"
        return "\n\\newpage\n" if isinstance(block, NewPage) else ""

    def heading(self, level: int, text: str) -> str:
        if self.is_fragment:
            # Sectioning commands cannot stand in a frame or in an exam's question.
            size = (r"\Large", r"\large", "")[level]
            return rf"\medskip\noindent{{{size}\bfseries\boldmath {text}}}\par\nopagebreak"
        return f"\\{'sub' * level}section*{{\\boldmath {text}}}"

    def inline(self, item: Inline, style: str = "") -> str:
        return "".join(self.piece(piece, style) for piece in pieces(item, self.lang))

    def piece(self, piece: Any, style: str) -> str:
        if isinstance(piece, str):
            return " ".join(map(_breakable, piece.split(" ")))
        formula = r"\allowbreak ".join(self.formula_lines(piece, self.room / 2))
        return f"${style}{formula}$" if formula else ""

    def formula_lines(self, piece: Any, room: float) -> list[str]:
        formula = Fitted(self.latex.spelling, room).show(piece) if isinstance(piece, Term) else Tex().show(piece)
        return [line.text for line in pieces_of(formula, room)]

    def display(self, display: Display) -> str:
        rows = list(self.rows(display))
        if display.width <= self.room - INDENT_EMS:
            # No page starts with a lone reason or ends before the last row.
            ends = [
                r" \\" + "*" * (row.is_reason_alone or row is display.rows[-1])
                for row in display.rows[display.across :: display.across]
            ]
            return "\n".join([r"\begin{flalign*}", *map(add, rows, [*ends, ""]), "\\end{flalign*}\n"])
        chunks = (" \\\\\n".join(rows[at : at + LONGEST_SHRUNK]) for at in range(0, len(rows), LONGEST_SHRUNK))
        boxes = (shrunk(f"$\\begin{{aligned}}\n{chunk}\n\\end{{aligned}}$") for chunk in chunks)
        return "".join(f"\n\\noindent{box}\n\n" for box in boxes)

    def rows(self, display: Display) -> Iterator[str]:
        if display.across > 1:
            for at in range(0, len(display.rows), display.across):
                yield (
                    r"\quad "
                    + " & ".join(f"{row.left} &{row.right}" for row in display.rows[at : at + display.across])
                    + " &&"
                )
            return
        margin = max(len(row.label) for row in display.rows) / 2 + 0.7
        for row in display.rows:
            left = rf"\quad {row.left}"
            if display.is_labelled:
                left = rf"\makebox[{margin + display.left:.1f}em]{{{row.label}\hfill$\displaystyle {row.left}$}}"
            yield f"{left} &{row.right} & {self.reason(row, display)} &"

    def reason(self, row: Row, display: Display) -> str:
        if not row.reason:
            return ""
        text = self.inline(row.reason)
        if display.has_reason_column and not row.is_reason_alone:
            return rf"\text{{\small {text}}}"
        if REASON_SIZE * inline_ems(row.reason, self.latex, self.lang) > self.room - 4:
            text = rf"\parbox{{0.85\linewidth}}{{\raggedleft {text}}}"
        return rf"\llap{{\small {text}}}"

    def tables(self, grid: Grid) -> Iterator[str]:
        """A wide table is cut into several, each with the first column."""
        rows = [row for row in (grid.heads, *grid.rows, grid.foot) if row]
        count = max(map(len, rows))
        width = max(sum(inline_ems(cell, self.latex, self.lang) + 1.1 for cell in row) for row in rows)
        most = MOST_COLUMNS if width > 1.2 * self.room else count
        for start in range(1, max(count, 2), most):
            cut = [[row[0], *row[start : start + most]] for row in rows]
            yield from self.table(cut, bool(grid.heads), bool(grid.foot))

    def table(self, rows: Sequence[Sequence[Inline]], has_head: bool, has_foot: bool) -> Iterator[str]:
        count = max(map(len, rows))
        widths = [
            max(inline_ems(row[at], self.latex, self.lang) for row in rows if at < len(row)) for at in range(count)
        ]
        is_wide = sum(widths) + 1.1 * count > self.room
        lines = [
            " & ".join(
                self.cell(cell, max(self.room / count, NARROWEST_CELL) if is_wide else self.room, not at)
                for at, cell in enumerate(row)
            )
            for row in rows
        ]
        lines = [rf"{line} \\" + r" \addlinespace[0.4em]" * (r"\frac" in line) for line in lines]
        head = [lines.pop(0), r"\midrule"] if has_head else []
        foot = [r"\midrule", lines.pop()] if has_foot else []
        most = 10 if any("tabular" in line for line in lines) else 18 if any(r"\frac" in line for line in lines) else 42
        for at in range(0, max(len(lines), 1), most):
            body = [*head, *lines[at : at + most], *(foot if at + most >= len(lines) else [])]
            table = [
                rf"\begin{{tabular}}{{l{'c' * (count - 1)}}}",
                r"\toprule",
                *body,
                r"\bottomrule",
                r"\end{tabular}",
            ]
            yield shrunk("\n".join(table))

    def cell(self, cell: Inline, room: float, is_first: bool) -> str:
        """A wide cell is a small table of its own lines, which cannot spill into its neighbours."""
        if inline_ems(cell, self.latex, self.lang) <= room:
            text = self.inline(cell, r"\displaystyle ")
            return "{}" + text if text.startswith("*") else text  # or it would be part of the \\ before it
        lines: list[str] = []
        for piece in pieces(cell, self.lang):
            if isinstance(piece, str):
                lines += map(
                    escape,
                    wrap(piece, int(room * len(piece) / max(ems(piece), 1)) + 1, break_long_words=not piece.isascii()),
                )
            else:
                lines += (rf"$\displaystyle {line}$" for line in self.formula_lines(piece, room))
        stacked = r"\\ ".join(f"{{{line}}}" for line in lines)
        return rf"\begin{{tabular}}{{@{{}}{'l' if is_first else 'c'}@{{}}}}{stacked}\end{{tabular}}"


def _breakable(word: str) -> str:
    """A word such as an address may be longer than a line."""
    if len(word) <= LONGEST_WORD or not word.isascii():
        return escape(word)
    return r"\allowbreak{}".join(escape(word[at : at + 10]) for at in range(0, len(word), 10))
