"""A notebook's outputs. Each figure is one of its own, with a form for the screen and one for an export through TeX."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby

from ..formulas.chinese import notation_for
from ..formulas.notation import Notation
from ..pages.model import Document, Drawing, Paragraph
from . import latex, markdown, text
from .svg import picture

# nbconvert's preamble has PGF, for its boxes, but not TikZ, and no package can be loaded after it.
_LOAD_TIKZ = r"""\ifdefined\tikzpicture\else
\makeatletter\def\ProvidesPackageRCS#1{}\input{pgffor.code.tex}\input{tikz.code.tex}\makeatother
\fi"""


def address(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def as_markdown(document: Document) -> str:
    return markdown.write(document, address, markdown.NotebookLatex())


def outputs(document: Document) -> Iterator[dict[str, str]]:
    """Each is a bundle by media type. Only a figure has LaTeX, as some editors would prefer that to Markdown."""
    for is_figure, blocks in groupby(document.blocks, lambda block: isinstance(block, Drawing)):
        if is_figure:
            for drawing in (block for block in blocks if isinstance(block, Drawing)):
                yield _figure(drawing, notation_for(drawing.spelling, document.options.lang))
                yield _prose(document._replace(blocks=[Paragraph(drawing.caption, drawing.spelling)]), has_plain=False)
        else:
            yield _prose(document._replace(blocks=list(blocks)))


def _prose(document: Document, has_plain: bool = True) -> dict[str, str]:
    return {"text/markdown": as_markdown(document), "text/plain": text.write(document) if has_plain else ""}


def _figure(drawing: Drawing, notation: Notation) -> dict[str, str]:
    caption = escape(notation.plain(drawing.caption))
    return {
        "text/html": f'<img alt="{caption}" src="{address(picture(drawing, notation))}">',
        "text/latex": f"{_LOAD_TIKZ}\n\\begin{{center}}\n{latex.figure(drawing, notation)}\n\\end{{center}}\n",
        "text/plain": text.block_text(drawing, notation),
    }
