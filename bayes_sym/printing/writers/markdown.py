"""Markdown that renders on GitHub and in Jupyter, and passes through pandoc."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from ...language.maths import Maths, as_text, symbol
from ...language.symbols import COMMANDS, GREEK, SPACES
from ..formulas.latex import Latex
from ..formulas.notation import Notation
from ..pages.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from . import text as plain_text
from .display import Display, Row, displays

PAGE_EMS = 44
_MARKUP = re.compile(r"[`*_\[\]|~#^@{}]|^[-+=%(]|(?<=\d)[.)](?= )|(?<=^\w)[.)](?= )|(?<=-)-")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": r"<span>\$</span>"})
_ENTITIES |= dict.fromkeys(range(32), " ")
_NAMED = {"<": " < ", ">": " > ", "*": r"\ast ", "[": "[", "]": "] ", "|": r"\vert "}
_NAMED |= {"{": r"\lbrace ", "}": r"\rbrace ", "_": r"\underline{\hspace{5pt}}", "^": r"\wedge ", "`": r"\prime "}
_NOT_IN_TEXT_FONTS = "".join(sign for sign in COMMANDS if sign > "ÿ" and sign not in "…−" and not sign.isalpha())
_SIGN = re.compile(rf"([{_NOT_IN_TEXT_FONTS}]|\b[{''.join(GREEK.values())}]\b)")


class NotebookLatex(Latex):
    """Has only what KaTeX, MathJax, pandoc and LaTeX all know, and nothing that Markdown reads as markup."""

    named = _NAMED | {sign: "\\" + sign for sign in "#$%&_"}

    def symbol(self, character: str) -> str:
        return self.named.get(character) or super().symbol(character)

    def words(self, text: str) -> str:
        runs = re.split(f"([{re.escape(''.join(self.named))}])", text)
        return "".join(f"{{{self.named[run]}}}" if at % 2 else Latex.words(self, run) for at, run in enumerate(runs))

    def space(self, command: str) -> str:
        if command.isalpha():
            return super().space(command)
        # pandoc reads only whole lengths.
        return rf"\hspace{{{round(10 * SPACES[command])}pt}}" if SPACES[command] else ""

    def lowering(self, base: str) -> str:
        # After punctuation, an underscore would start emphasis.
        return "_" if base[-1].isalnum() else " _ "


class PortableLatex(NotebookLatex):
    """Has no backslash before punctuation either, which GitHub would drop. A few signs need one, so their wide forms
    stand in. TeX's fonts lack those, and so a percentage is written as a decimal."""

    named = _NAMED | {sign: rf"\text{{{wide}}}" for sign, wide in zip("#$%&", "＃＄％＆", strict=True)}

    def number(self, text: str) -> str:
        return f"{Decimal(text[:-1] + 'e-2'):f}" if text.endswith("%") else text


def write(document: Document, image: Callable[[str], str] | None = None, tex: NotebookLatex | None = None) -> str:
    """`image` takes a figure's SVG and gives its address. Without it, figures have their plain form."""
    tex = tex or PortableLatex()
    blocks = (
        _Writer(notation, image, tex).block(block, document.options.fragment)
        for block, notation in document.with_notation()
    )
    return "\n\n".join(chunk for chunks in blocks for chunk in chunks if chunk) + "\n"


def escape(text: str) -> str:
    """A backslash is an entity, as two of them before a bracket would start a formula in a notebook."""
    return "&#92;".join(_MARKUP.sub(r"\\\g<0>", run).translate(_ENTITIES) for run in text.split("\\"))


def _with_signs_as_maths(line: Iterable[str | Maths]) -> Iterator[str | Maths]:
    """Through TeX, `age ≥ 65` would lose its sign, which text fonts lack."""
    for piece in line:
        if isinstance(piece, str):
            yield from (symbol(run) if at % 2 else run for at, run in enumerate(_SIGN.split(piece)))
        else:
            yield piece


class _Writer:
    def __init__(self, notation: Notation, image: Callable[[str], str] | None, tex: NotebookLatex) -> None:
        self.notation, self.image, self.tex = notation, image, tex

    def block(self, block: Block, is_fragment: bool) -> Iterator[str]:
        match block:
            case Heading(_, text) if is_fragment:
                yield f"**{self.inline(text)}**"  # the outline is the teacher's own
            case Heading(level, text):
                yield f"{'#' * (level + 1)} {self.inline(text)}"
            case Paragraph(text):
                yield self.inline(text)
            case Formulas():
                for display in displays(block, PAGE_EMS, self.notation):
                    yield f"$$\n{aligned(display, self.notation, self.tex)}\n$$"
            case Grid(heads, rows, foot):
                count = max(map(len, (heads, *rows)))
                lines = [" | ".join(map(self.inline, row)) for row in (heads or [""] * count, *rows, foot) if row]
                lines.insert(1, " | ".join([":--", *[":-:"] * (count - 1)]))
                yield "\n".join(f"| {line} |" for line in lines)
            case Drawing() if self.image:
                from .svg import picture

                caption = self.notation.plain(block.caption)
                yield f"![{escape(caption.replace('$', ''))}]({self.image(picture(block, self.notation))})"
                yield self.inline(block.caption)
            case Drawing():
                plain = plain_text.block_text(block, self.notation)
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", plain))])
                yield f"{fence}text\n{plain}\n{fence}"
            case Gap(lines):
                yield "<br>" * (lines // 2)
            case NewPage():
                yield "---"

    def inline(self, item: Inline) -> str:
        """GitHub ignores a formula that touches a letter or a full-width stop."""
        line, words, is_after_formula = "", "", False
        for piece in (*_with_signs_as_maths(as_text(self.notation.pieces(item))), None):
            if isinstance(piece, str):
                words += piece
                continue
            words = escape(words)
            if is_after_formula and words and words[0] not in " .,;:?!)":
                line += " "
            line, words = line + words, ""
            if piece is not None and (formula := self.tex.show(piece)):
                line += f"${formula}$" if line[-1:] in ("", " ") else f" ${formula}$"
                is_after_formula = True
        return line.strip()


def aligned(display: Display, notation: Notation, tex: NotebookLatex) -> str:
    def shown(row: Row) -> str:
        label = f"&{tex.words(row.label)} & " if display.is_labelled else ""
        pieces = notation.pieces(row.reason or "")
        reason = "".join(tex.words(piece) if isinstance(piece, str) else tex.show(piece) for piece in pieces)
        if row.is_reason_alone:
            return rf"{label}&\qquad {reason}"
        gap = "&&" if display.has_reason_column else r"\qquad"
        return f"{label}{tex.show(row.left)} &{tex.show(row.right)}" + (f" {gap} {reason}" if reason else "")

    starts = range(0, len(display.rows), display.across)
    lines = (r" & \quad ".join(map(shown, display.rows[at : at + display.across])) for at in starts)
    # GitHub keeps two backslashes only at the end of a line.
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
