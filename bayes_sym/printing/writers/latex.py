"""LaTeX: a whole document, or a fragment that needs standard packages and no macros."""

from collections.abc import Iterator
from operator import add

from ...language.maths import Maths
from ..formulas.latex import Latex, escape
from ..formulas.notation import Notation
from ..pages.measure import inline_ems
from ..pages.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from .breaking import broken
from .display import REASON_SIZE, Display, Row, displays, label_ems
from .preamble import fragment_comment, preamble
from .tables import fitted
from .tabular import tabulars

PAGE_EMS = 41.5  # A4 within margins of 2.5 cm, at 11 pt
SLIDE_EMS = 27.5  # a beamer frame, the narrowest page that a fragment is likely to meet
INDENT_EMS = 2.2  # a display's indent, and the least gap between its columns
LONGEST_SHRUNK = 12  # rows; a shrunk display cannot break across pages
LONGEST_UNBROKEN = 5
PAGE_LINES, SLIDE_LINES = 36, 11.5
LONGEST_WORD = 30
latex = Latex().show


def write(document: Document) -> str:
    chunks = (Writer(notation, document.options.fragment).block(block) for block, notation in document.with_notation())
    body = "".join(chunks).strip() + "\n"
    if document.options.fragment:
        return fragment_comment(body) + body
    return f"{preamble(body)}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def shrunk(content: str) -> str:
    """Scaled down if TeX finds it wider than the line."""
    return "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n" + content + "}"


def figure(drawing: Drawing, notation: Notation) -> str:
    from .tikz import picture

    return shrunk(picture(drawing, Writer(notation, is_fragment=False).inline))


class Writer:
    def __init__(self, notation: Notation, is_fragment: bool) -> None:
        self.notation, self.is_fragment = notation, is_fragment
        self.room: float = SLIDE_EMS if is_fragment else PAGE_EMS
        self.lines: float = SLIDE_LINES if is_fragment else PAGE_LINES

    def block(self, block: Block) -> str:
        """A display goes on from the paragraph before it, or TeX would set an empty line above it."""
        match block:
            case Heading(level, text):
                return f"\n{self.heading(level, self.inline(text))}\n"
            case Paragraph(text):
                return f"\n{self.inline(text)}\n"
            case Formulas():
                return "".join(map(self.display, displays(block, self.room - INDENT_EMS, self.notation)))
            case Grid():
                return "".join(table for table, _ in self.tables(block))
            case Drawing():
                return self.captioned(figure(block, self.notation), block.caption)
            case Gap(lines):
                return f"\n\\vspace*{{{lines}\\baselineskip}}\n"
        return "\n\\newpage\n" if isinstance(block, NewPage) else ""

    def captioned(self, drawn: str, caption: Inline) -> str:
        return f"\n\\begin{{center}}\n{drawn}\\\\*[0.5em]{{\\small {self.inline(caption)}\\par}}\n\\end{{center}}\n"

    def tables(self, grid: Grid, is_flat: bool = False) -> Iterator[tuple[str, float]]:
        """Each with its height in lines."""
        for table in fitted(grid, self.room, self.notation, is_flat):
            for tabular, lines in tabulars(table, self.lines):
                yield f"\n\\begin{{center}}\n{shrunk(tabular)}\n\\end{{center}}\n", lines

    def heading(self, level: int, text: str) -> str:
        if self.is_fragment:
            # Sectioning commands cannot stand in a frame or in an exam's question.
            size = (r"\Large", r"\large", "")[level]
            return rf"\medskip\noindent{{{size}\bfseries\boldmath {text}}}\par\nopagebreak"
        return f"\\{'sub' * level}section*{{\\boldmath {text}}}"

    def inline(self, item: Inline) -> str:
        return "".join(self.piece(piece) for piece in self.notation.pieces(item))

    def piece(self, piece: str | Maths) -> str:
        if isinstance(piece, str):
            return " ".join(map(_breakable, piece.split(" ")))
        formula = r"\allowbreak ".join(latex(line.maths) for line in broken(piece, self.room / 2))
        return f"${formula}$" if formula else ""

    def display(self, display: Display) -> str:
        rows = list(self.rows(display))
        if display.width <= self.room - INDENT_EMS:
            ends = [self.row_end(display, row) for row in display.rows[display.across :: display.across]]
            return "\n".join([r"\begin{flalign*}", *map(add, rows, [*ends, ""]), "\\end{flalign*}\n"])
        chunks = (" \\\\\n".join(rows[at : at + LONGEST_SHRUNK]) for at in range(0, len(rows), LONGEST_SHRUNK))
        boxes = (shrunk(f"$\\begin{{aligned}}\n{chunk}\n\\end{{aligned}}$") for chunk in chunks)
        return "".join(f"\n\\noindent{box}\n\n" for box in boxes)

    def row_end(self, display: Display, following: Row) -> str:
        """No page starts with a lone reason or a last row. A fragment has no preamble to allow other breaks."""
        if following.is_reason_alone or following is display.rows[-1]:
            return r" \\*"
        return r" \displaybreak[1]\\" if self.is_fragment and len(display.rows) > LONGEST_UNBROKEN else r" \\"

    def cell(self, latex: str, row: Row) -> str:
        return latex

    def rows(self, display: Display) -> Iterator[str]:
        sides = [(self.cell(latex(row.left), row), self.cell(latex(row.right), row)) for row in display.rows]
        if display.across > 1:
            for at in range(0, len(sides), display.across):
                yield (
                    r"\quad "
                    + " & ".join(f"{left} &{right}" for left, right in sides[at : at + display.across])
                    + " &&"
                )
            return
        margin = max(label_ems(row.label) for row in display.rows)
        for row, (left, right) in zip(display.rows, sides, strict=True):
            if display.is_labelled:
                inside = rf"{self.cell(escape(row.label), row)}\hfill$\displaystyle {left}$"
                left = rf"\makebox[{margin + display.left:.1f}em]{{{inside}}}"
            else:
                left = rf"\quad {left}"
            yield f"{left} &{right} & {self.cell(self.reason(row, display), row)} &"

    def reason(self, row: Row, display: Display) -> str:
        if not row.reason:
            return ""
        text = self.inline(row.reason)
        if display.has_reason_column and not row.is_reason_alone:
            return rf"\text{{\small {text}}}"
        if REASON_SIZE * inline_ems(self.notation.pieces(row.reason)) > self.room - 4:
            text = rf"\parbox{{0.85\linewidth}}{{\raggedleft {text}}}"
        return rf"\llap{{\small {text}}}"


def _breakable(word: str) -> str:
    """A word such as an address may be longer than a line."""
    if len(word) <= LONGEST_WORD or not word.isascii():
        return escape(word)
    return r"\allowbreak{}".join(escape(word[at : at + 10]) for at in range(0, len(word), 10))
