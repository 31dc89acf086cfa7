"""Typst, which is the source of the PDF. The functions that it calls are in `preamble.typ`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...language.characters import CHINESE, on_one_line, starts_with_han
from ...language.maths import Maths, as_text
from ..formulas.notation import Notation
from ..formulas.typst import BEFORE_SIGN, string, typst
from ..pages.model import (
    COLOURS,
    Block,
    Document,
    Drawing,
    Formulas,
    Gap,
    Grid,
    Heading,
    Inline,
    Label,
    NewPage,
    Paragraph,
    Point,
    Shape,
    Stroke,
)
from .breaking import broken
from .display import Display, displays
from .tables import Cell, Fitted, fitted, height

PAGE_EMS = 41  # A4 within margins of 2.5 cm, at 11 pt
TALLEST = 56
LONGEST_WHOLE = 14  # lines of a table that no page break cuts
# The usual Song and Hei faces of Linux, macOS and Windows. For any other script Typst finds a font itself.
_SONG = '"Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun"'
_HEI = '"Noto Sans CJK SC", "Source Han Sans SC", "Heiti SC", "SimHei"'
_PAGE = """\
#set page(paper: "a4", margin: 2.5cm, numbering: {numbering})
#set par(spacing: 1em, leading: {leading}em)
#show heading: set block(above: 1.5em, below: 0.9em)
#show heading.where(level: 1): set text(size: 16pt)
#show heading.where(level: 1): set align({title})
#show heading.where(level: 2): set text(size: 13pt)
#show heading.where(level: 3): set text(size: 11pt)
"""
_MARKUP = re.compile(r"""[\\#$*_`<>@\[\]~/"=+-]|(?<=\.)\.|(?<=[0-9])\.(?![0-9])|(?<!\w)'""")
_GAP = "#h(0.25em, weak: true);"
_LONG_WORD = re.compile(r"[!-~]{30,}")


def write(document: Document) -> str:
    lang = document.options.lang
    body = "\n\n".join(
        chunk for block, notation in document.with_notation() for chunk in _Writer(notation).block(block)
    )
    numbering = '"1"' if document.has_page_numbers else "none"
    leading, title = (0.85, "center") if lang == "zh" else (0.65, "left")
    page = _PAGE.format(numbering=numbering, leading=leading, title=title)
    return f"#set document(title: {string(document.title)})\n{page}{_preamble(lang, body)}\n{body}\n"


def figure(drawing: Drawing, notation: Notation) -> str:
    """A document that is just this figure."""
    body = _Writer(notation).picture(drawing)
    return f"#set page(width: auto, height: auto, margin: 0.4em)\n{_preamble(notation.lang, body)}\n{body}\n"


def _preamble(lang: str, body: str) -> str:
    """A font that is named but not needed would only be warned of."""
    song, hei = (_SONG, _HEI) if re.search(CHINESE, body) else ("", "")
    latin = '(name: "New Computer Modern", covers: "latin-in-cjk")' if lang == "zh" else '"New Computer Modern"'
    return (
        f'#set text(font: ({latin}, {song}), size: 11pt, lang: "{lang}")\n'
        f"#show heading: set text(font: ({latin}, {hei}))\n"
        f'#show math.equation: set text(font: ("New Computer Modern Math", "New Computer Modern", {song}))\n\n'
    ) + Path(__file__).with_name("preamble.typ").read_text(encoding="utf-8")


def escape(text: str) -> str:
    """A word such as an address may be longer than a line."""
    text = _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,10}", word[0])), text)
    return on_one_line(_MARKUP.sub(r"\\\g<0>", text))


def _formula(maths: Maths) -> str:
    return (BEFORE_SIGN if maths.starts_with_sign else "") + typst(maths).rstrip()


def _displayed(maths: Maths) -> str:
    return f"$display({_formula(maths)})$" if maths.typed else "[]"


def _in_line(maths: Maths) -> str:
    """No space follows the first dollar, as that would make it a display."""
    return "\u200b".join(
        f"${_formula(line.maths).strip()}$" for line in broken(maths, PAGE_EMS / 2) if line.maths.typed
    )


def _label(label: str) -> str:
    """With a space after it, which a full-width colon has in itself."""
    return escape(label) if not label or label.endswith("：") else escape(label) + "~"


def _shrunk(content: str, share: float) -> str:
    return content if share >= 1 else f"#text(size: {share:.3f}em)[{content}]"


class _Writer:
    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(level, text):
                yield f"{'=' * (level + 1)} {self.inline(text)}"
            case Paragraph(text):
                words = self.inline(text)
                yield f"#block(sticky: true)[{words}]" if words.endswith((":", "：")) else words
            case Formulas():
                room = PAGE_EMS - 1
                yield from (
                    _shrunk(self.display(each), room / each.width) for each in displays(block, room, self.notation)
                )
            case Grid():
                tables = fitted(block, PAGE_EMS, self.notation)
                yield from (_shrunk(self.table(table), PAGE_EMS / sum(table.widths)) for table in tables)
            case Drawing():
                drawn = _shrunk(self.picture(block), min(PAGE_EMS / block.width, TALLEST / block.height))
                caption = f"#why[{self.inline(block.caption)}]"
                yield f"#align(center, block(breakable: false, spacing: 1.5em)[{drawn}\n\n{caption}])"
            case Gap(lines):
                yield f"#block(height: {1.5 * lines}em, breakable: false)"
            case NewPage():
                yield "#pagebreak()"

    def inline(self, item: Inline) -> str:
        return self.line(self.notation.pieces(item), is_display=False)

    def line(self, pieces: Iterable[str | Maths], is_display: bool) -> str:
        """Beside a Chinese character a formula gets a little room."""
        found, was_formula = "", False
        for piece in as_text(pieces):
            if isinstance(piece, str):
                found += (_GAP if was_formula and starts_with_han(piece) else "") + escape(piece)
            else:
                found += (_GAP if starts_with_han(found[-1:]) else "") + (
                    _displayed(piece) if is_display else _in_line(piece)
                )
            was_formula = isinstance(piece, Maths)
        return found.strip()

    def display(self, display: Display) -> str:
        sides = [f"{_displayed(row.left)}, {_displayed(row.right)}" for row in display.rows]
        if display.across > 1:
            return "\n  ".join([f"#facts({display.across},", *(f"{each}," for each in sides)]) + "\n)"
        rows = (
            f"([{_label(row.label)}], {each}, [{self.inline(row.reason or '')}]),"
            for row, each in zip(display.rows, sides, strict=True)
        )
        return "\n  ".join(["#working(", *rows]) + "\n)"

    def table(self, table: Fitted) -> str:
        def cells(row: Sequence[Cell]) -> str:
            return " ".join("[" + " \\ ".join(self.line(line, True) for line in cell) + "]," for cell in row)

        is_long = "true" if sum(map(height, table.all_rows)) > LONGEST_WHOLE else "false"
        rule = "table.hline(stroke: 0.4pt),"
        lines = [f"table.header({cells(table.heads)} {rule}),"] if table.heads else []
        lines += [*map(cells, table.rows), *([rule, cells(table.foot)] if table.foot else [])]
        return "\n  ".join([f"#ruled({len(table.all_rows[0])}, {is_long},", *lines]) + "\n)"

    def picture(self, drawing: Drawing) -> str:
        shapes = (self.shape(shape) for shape in drawing.shapes)
        return "\n  ".join([f"#box(width: {drawing.width:.2f}em, height: {drawing.height:.2f}em, {{", *shapes]) + "\n})"

    def shape(self, shape: Shape) -> str:
        colour = _colour(shape.colour)
        if isinstance(shape, Label):
            x, y = shape.at
            return f'words({x:.2f}, {y:.2f}, "{shape.anchor}", text(fill: {colour})[{self.inline(shape.text)}])'
        fill = f"fill: {_colour(shape.fill)}"
        if isinstance(shape, Stroke):
            dashes = f", dash: ({', '.join(f'{length}em' for length in shape.dashes)})" if shape.dashes else ""
            return f"strokes({_points(shape.points)}, {fill}, paint: {colour}, thickness: {shape.thickness}em{dashes})"
        radius = round(shape.radius, 3)
        style = f"{fill}, stroke: {colour} + {shape.thickness:.3f}em"
        if shape.shape == "circle":
            return f"marks({_points(shape.centres)}, {radius}, circle(radius: {radius}em, {style}))"
        return f"marks({_points(shape.centres)}, 0, polygon({style}, ..{_points(shape.corners((0, 0)))}.map(at)))"


def _points(points: Iterable[Point]) -> str:
    return "(" + " ".join(f"({x:.2f}, {y:.2f})," for x, y in points) + ")"


def _colour(name: str | None) -> str:
    return "rgb({}, {}, {})".format(*COLOURS[name]) if name else "none"
