"""One HTML file that needs nothing else: formulas are MathML and figures are SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from ...language.maths import NOTHING, Maths
from ..formulas.mathml import mathml
from ..formulas.notation import Notation
from ..pages.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from .display import Display, Row, displays

PAGE_EMS = 42
_PAGE_STYLE = (
    "body { max-width: 46em; margin: 2em auto; padding: 0 1em; font-size: 18px; color: #000; background: #fff }"
)
_STYLE = """\
.bayes { font-family: "Latin Modern Roman", Cambria, "Times New Roman", "Noto Serif CJK SC", "Songti SC", SimSun, serif;
  line-height: 1.45; overflow-wrap: anywhere }
.bayes math { font-family: "Latin Modern Math", "Cambria Math", "STIX Two Math", math }
.bayes mtext { font-family: "Latin Modern Math", "Cambria Math", "STIX Two Math", "Noto Serif CJK SC", serif }
/* Without a maths font the bar would not stretch, so a browser draws it. Other programs read the MathML. */
.bayes .bar { border-top: 0.05em solid; padding-top: 0.08em }
.bayes .bar > mo:last-child { font-size: 0; color: transparent }
.bayes h1 { font-size: 1.6em } .bayes h2 { font-size: 1.3em } .bayes h3 { font-size: 1.1em; margin: 1.4em 0 0.5em }
.bayes p { margin: 0.5em 0 }
.bayes .wide { overflow-x: auto; overflow-y: hidden; margin: 0.7em 0; padding: 0.2em 0 }
.bayes .working { display: grid; grid-template-columns: auto auto 1fr; gap: 0.5em 0; align-items: baseline;
  padding-left: 1em }
.bayes .facts { display: grid; gap: 0.5em 0; align-items: baseline; padding-left: 1em }
.bayes .right { display: flex; justify-content: space-between; align-items: baseline }
.bayes .left { text-align: right }
.bayes .label:not(:empty) { padding-right: 0.5em; white-space: nowrap }
.bayes .reason { text-align: right; font-size: 0.9em; color: #444; padding-left: 1em; overflow-wrap: normal }
.bayes .alone { grid-column: 1 / -1 }
.bayes table { margin: auto; border-collapse: collapse; border-block: 2px solid; overflow-wrap: normal }
.bayes th, .bayes td { padding: 0.3em 0.7em; text-align: center; font-weight: normal }
.bayes tr > :first-child { text-align: left }
.bayes thead { border-bottom: 1px solid } .bayes tfoot { border-top: 1px solid }
.bayes figure { margin: 1em 0; text-align: center; break-inside: avoid }
.bayes figure svg { max-width: 100%; height: auto }
.bayes figcaption { font-size: 0.9em }
.bayes hr { margin: 2em 0; break-after: page }
"""


def write(document: Document) -> str:
    lang = document.options.lang
    body = "\n".join(chunk for block, notation in document.with_notation() for chunk in Writer(notation).block(block))
    body = f'<style>\n{_STYLE}</style>\n<div class="bayes" lang="{lang}">\n{body}\n</div>\n'
    if document.options.fragment:
        return body
    return (
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(document.title)}</title>\n<style>{_PAGE_STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )


def _displayed(maths: Maths) -> str:
    return "" if maths is NOTHING else mathml(maths, is_display=True)


class Writer:
    table_tag = "<table>"

    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(level, text):
                yield f"<h{level + 1}>{self.inline(text)}</h{level + 1}>"
            case Paragraph(text):
                yield f"<p>{self.inline(text)}</p>"
            case Formulas():
                yield from (
                    f'<div class="wide">{self.display(each)}</div>' for each in displays(block, PAGE_EMS, self.notation)
                )
            case Grid(heads, rows, foot):
                sections = (
                    self.section("thead", "th", [heads]),
                    self.section("tbody", "td", rows),
                    self.section("tfoot", "td", [foot]),
                )
                yield f'<div class="wide">{self.table_tag}{"".join(sections)}</table></div>'
            case Drawing():
                from .svg import picture

                caption = f"<figcaption>{self.inline(block.caption)}</figcaption>"
                yield f"<figure>{picture(block, self.notation)}{caption}</figure>"
            case Gap(lines):
                yield f'<div style="height:{1.4 * lines:g}em"></div>'
            case NewPage():
                yield "<hr>"

    def inline(self, item: Inline, is_display: bool = False) -> str:
        return "".join(self.piece(piece, is_display) for piece in self.notation.pieces(item))

    def piece(self, piece: str | Maths, is_display: bool) -> str:
        if isinstance(piece, str):
            return escape(piece, quote=False).replace("≈ ", "≈&nbsp;")
        return mathml(piece, is_display)

    def section(self, tag: str, cell_tag: str, rows: Sequence[Sequence[Inline]]) -> str:
        lines = ("".join(f"<{cell_tag}>{self.inline(cell, True)}</{cell_tag}>" for cell in row) for row in rows if row)
        return f"<{tag}>{inner}</{tag}>" if (inner := "".join(f"\n<tr>{line}</tr>" for line in lines)) else ""

    def display(self, display: Display) -> str:
        if display.across > 1:
            columns = f"grid-template-columns:repeat({display.across}, auto 1fr)"
            return f'<div class="facts" style="{columns}">{"".join(map(_sides, display.rows))}</div>'
        return f'<div class="working">{"".join(map(self.row, display.rows))}</div>'

    def row(self, row: Row) -> str:
        reason = self.inline(row.reason or "")
        if row.is_reason_alone:
            return f'\n<div class="reason alone">{reason}</div>'
        return f'\n<div class="label">{escape(row.label)}</div>{_sides(row, reason)}'


def _sides(row: Row, reason: str = "") -> str:
    right = _displayed(row.right) + (f'<div class="reason">{reason}</div>' if reason else "")
    return f'<div class="left">{_displayed(row.left)}</div><div class="right">{right}</div>'
