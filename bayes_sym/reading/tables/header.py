"""Which layout a header states."""

import re
from collections.abc import Sequence

from ...language import InputError, Text
from ..line import Line
from .body import Body
from .cells import is_total, label_of, read_figure
from .formulas import FORMULA, Formulas
from .layout import Head, Layout
from .markdown import cut
from .options import Options, unquoted, written
from .two_way import TwoWay

_CORNER = re.compile(r"([^\\＼]*?)\s*[\\＼]+\s*([^\\＼]*)")
_LIST_MARKS = re.compile(r'"[^"]*"|[,，、()（）]')


def layout_of(body: Body, options: Options, line: Line) -> Layout:
    """The layout that the header states, or that `as` does in its place."""
    heads = [Head(name, body.grid.place(body.header, body.first + at)) for at, name in enumerate(body.names)]
    if options.header is not None:
        pieces = cut(options.header, ",，、", _LIST_MARKS)
        stated = [Head(text.strip(), line.place(options.header_start + start)) for start, text in pieces]
        if len(stated) == 1 and _CORNER.fullmatch(stated[0].text):
            heads[0] = stated[0]
        else:
            _require_replaceable(body, stated)
            heads = stated
    (corner, _), tops = heads[0], heads[1:]
    names = [head.text for head in tops if head.text not in ("", "_") and not (body.has_totals and is_total(head.text))]
    if names and corner and all(FORMULA.match(Line(name).folded) for name in names):
        return Formulas(body, corner.strip("$"), tops)
    if names and (match := _CORNER.fullmatch(corner)):
        return TwoWay(body, match[1], [top._replace(text=unquoted(top.text)) for top in tops], match[2])
    has_total = body.has_totals and len(names) > 1 and any(is_total(head.text) for head in tops)
    if has_total and (layout := TwoWay(body, corner, tops, "")).is_confirmed():
        return layout
    raise InputError(Text("this header does not say what the cells are"), _forms(body), heads[0].place)


def _require_replaceable(body: Body, stated: Sequence[Head]) -> None:
    width = max(len(body.names) - 1, 1)
    if not width <= len(stated) - 1 <= max(width, body.width):
        cause = Text("as names {stated} columns, and the table has {found}", stated=len(stated), found=width + 1)
        raise InputError(cause, Text("name every column, with _ for one to skip"), stated[0].place)
    figures = [read_figure(name, False) for name in body.names[1:] if name != "?"]
    if figures and all(figures) and not body.header.is_ruled and not _CORNER.fullmatch(stated[0].text):
        cause = Text("as replaces this row, which could be a header or a row of figures")
        raise body.grid.error(body.header, body.first, cause, Text("put a row of names above the figures"))


def _forms(body: Body) -> Text:
    """Both ways to say what the cells are, with the table's own names."""
    name, *others = body.names
    row, first = written(label_of(name) or "Row"), body.rows[0]
    is_count = not any(
        mark in first.cell(at) for at in range(body.first + 1, len(first.cells)) for mark in ("%", "/", "0.", "0,")
    )
    whole, part = ("N({0})", "N({1}, {0})") if is_count else ("P({0})", "P({1} | {0})")
    formulas = [
        other if FORMULA.match(other) else (part if at else whole).format(row, written(other or "A"))
        for at, other in enumerate(others[:8] or [""])
    ]
    return Text(
        "add {two_way} for a two-way table, or {formulas} for a formula in each column; "
        "for one row per observation, use records:",
        two_way=f"as {row}\\Column",
        formulas=", ".join([f"as {row}", *formulas, *["…"] * (len(others) > 8)]),
    )
