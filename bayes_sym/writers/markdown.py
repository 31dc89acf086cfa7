"""Markdown that renders both on GitHub and in Jupyter."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ..document.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from ..language.maths import read_maths
from ..language.text import pieces
from ..terms.base import Term
from ..terms.latex import Latex, upright
from ..terms.notation import Notation
from . import text as plain_text
from .display import Display, Row, displays
from .formulas import Tex

PAGE_EMS = 44
_MARKUP = re.compile(r"[\\`*_\[\]|~#]|^[-+=]|(?<=\d)[.)](?= )")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": r"<span>\$</span>"})
_ENTITIES |= dict.fromkeys(range(32), " ")
_NAMED = {"&": r"\And ", "<": r"\lt ", ">": r"\gt ", "*": r"\ast ", "[": r"\lbrack ", "]": r"\rbrack ", "|": r"\vert "}
_NAMED |= {"{": r"\lbrace ", "}": r"\rbrace "}
# No command of both KaTeX and MathJax prints these without a backslash escape, so their wide forms stand in.
_WIDE = str.maketrans("#$%_^`", "＃＄％＿＾｀")


class PortableTex(Tex):
    """Has no backslash before punctuation, which GitHub would drop, and nothing that Markdown reads as markup."""

    def symbol(self, character: str) -> str:
        if character in _NAMED:
            return _NAMED[character]
        return self.words(character) if ord(character) in _WIDE else super().symbol(character)

    def words(self, text: str) -> str:
        runs = re.split(r"([&<>*\[\]|{}])", text.translate(_WIDE))
        return "".join(f"{{{_NAMED[run]}}}" if at % 2 else upright(run) for at, run in enumerate(runs))

    def space(self, command: str) -> str:
        return super().space(command) if command.isalpha() else "" if command == "!" else r"\thinspace "

    def lowering(self, base: str) -> str:
        # After punctuation, an underscore would start emphasis.
        return "_" if base[-1].isalnum() else " _ "


def portable(latex: str) -> str:
    return PortableTex().show(read_maths(latex)).strip()


def write(document: Document, image: Callable[[str], str] | None = None) -> str:
    """`image` takes a figure's SVG and gives its address. Without it, figures have their plain form."""
    writer = _Writer(document.options.lang, image)
    return "\n\n".join(chunk for block in document.blocks for chunk in writer.block(block) if chunk) + "\n"


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


class _Writer:
    def __init__(self, lang: str, image: Callable[[str], str] | None) -> None:
        self.lang, self.image = lang, image
        self.latex = Latex()

    def block(self, block: Block) -> Iterator[str]:
        self.latex = Latex(getattr(block, "spelling", None), elide=True)
        match block:
            case Heading(level, text):
                yield f"{'#' * (level + 1)} {self.inline(text)}"
            case Paragraph(text):
                yield self.inline(text)
            case Formulas():
                for display in displays(block, PAGE_EMS, self.lang):
                    yield "$$\n\\begin{aligned}\n" + " \\cr\n".join(self.rows(display)) + "\n\\end{aligned}\n$$"
            case Grid(heads, rows, foot):
                count = max(map(len, (heads, *rows)))
                lines = [" | ".join(map(self.inline, row)) for row in (heads or [""] * count, *rows, foot) if row]
                lines.insert(1, " | ".join([":--", *[":-:"] * (count - 1)]))
                yield "\n".join(f"| {line} |" for line in lines)
            case Drawing() if self.image:
                from .svg import picture

                caption = plain_text.inline(block.caption, Notation(block.spelling), self.lang)
                yield f"![{escape(caption.replace('$', ''))}]({self.image(picture(block, self.lang))})"
                yield self.inline(block.caption)
            case Drawing():
                plain = plain_text.block_text(block, self.lang)
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", plain))])
                yield f"{fence}text\n{plain}\n{fence}"
            case Gap(lines):
                yield "<br>" * (lines // 2)
            case NewPage():
                yield "---"

    def formula(self, piece: Any) -> str:
        return portable(self.latex.show(piece)) if isinstance(piece, Term) else PortableTex().show(piece).strip()

    def inline(self, item: Inline) -> str:
        """GitHub ignores a formula that touches a letter or a full-width stop."""
        line, words, is_after_formula = "", "", False
        for piece in (*pieces(item, self.lang), None):
            if isinstance(piece, str):
                words += piece
                continue
            line += " " * bool(is_after_formula and words and words[0] not in " .,;:?!)") + escape(words)
            words = ""
            if piece is not None and (formula := self.formula(piece)):
                line += " " * (line[-1:] not in ("", " ")) + f"${formula}$"
                is_after_formula = True
        return line.strip()

    def rows(self, display: Display) -> Iterator[str]:
        for at in range(0, len(display.rows), display.across):
            yield r" & \quad ".join(self.row(row, display) for row in display.rows[at : at + display.across])

    def row(self, row: Row, display: Display) -> str:
        label = rf"&\text{{{row.label}}} & " if display.is_labelled else ""
        words = (
            PortableTex().words(piece) if isinstance(piece, str) else self.formula(piece)
            for piece in pieces(row.reason or "", self.lang)
        )
        reason = "".join(words)
        if row.is_reason_alone:
            return rf"{label}&\qquad {{\small {reason}}}"
        gap = "&&" if display.has_reason_column else r"\qquad"
        return f"{label}{portable(row.left)} &{portable(row.right)}" + rf" {gap} {{\small {reason}}}" * bool(reason)
