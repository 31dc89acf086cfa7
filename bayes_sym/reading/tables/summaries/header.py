"""Which layout a header states."""

import re
from collections.abc import Sequence
from math import isclose

from ....language import InputError, Text
from ...syntax.line import Line
from ..cells import FORMULA
from ..grids.grid import Grid
from ..grids.headers import Transposed
from ..numbers import magnitude, read_figure
from ..options import Options, unquoted, written
from ..totals import may_be_total
from .body import Body, Head
from .formulas import Formulas
from .layout import Layout
from .two_way import TwoWay

_CORNER = re.compile(r"([^\\＼∖]*?)\s*[\\＼∖]+\s*([^\\＼∖]*)")
_PROBABILITY = re.compile(
    r"(?:p|pr|prob|probabilit(?:y|ies)|[概机機几]率(?: ?p)?)\.?(?:_?[ikxₖᵢ])?|[pf](?:_?\w)?\((?-i:[xk])(?:_?i)?\)",
    re.IGNORECASE,
)
_AT_EACH_VALUE = re.compile(r"(\w+) ?= ?([a-z](?:_[a-z]|[ₖᵢ])?|x[ik])(?= ?[)}\]|,])")


def is_formula(name: str) -> bool:
    folded = Line(name).folded
    return bool(FORMULA.match(folded)) and len(FORMULA.findall(folded)) == 1 and folded[-1] in ")}]"


def body_of(grid: Grid, options: Options) -> Body:
    """The table with its values down the side, though books often put them along the top."""
    body = Body(grid, options)
    labels = [label for label in body.labels if not may_be_total(label, options)]
    is_stated = options.header is not None and len(options.header) != len(body.rows) + 1
    if is_stated or _CORNER.fullmatch(body.names[0]) or body.width < 2 or any(map(is_formula, body.names[1:])):
        return body
    cells = (magnitude(body.cells(at)[0], grid.decimal_comma) for at in range(body.width))
    is_distribution = len(body.rows) == 1 and (
        _PROBABILITY.fullmatch(body.labels[0]) or isclose(sum(filter(None, cells)), 1)
    )
    if labels and all(map(is_formula, labels)):
        return Body(Transposed(grid), options)
    if is_distribution:
        body = Body(Transposed(grid), options)
        body.names[1] = "P"
    return body


def layout_of(body: Body) -> Layout | None:
    """The layout that the header states, or that `as` does in its place. A header in words states none."""
    options = body.options
    heads = [Head(name, body.grid.place(body.header, body.first + at)) for at, name in enumerate(body.names)]
    if options.header is not None:
        stated = [Head(text, options.line.place(start)) for start, text in options.header]
        if len(stated) == 1 and _CORNER.fullmatch(stated[0].text):
            heads[0] = stated[0]
        else:
            _require_replaceable(body, stated)
            heads = stated
    (corner, _), tops = heads[0], heads[1:]
    totals = [head.text for head in tops if may_be_total(head.text, options) and not is_formula(head.text)]
    names = [head.text for head in tops if head.text not in ("", "_", *totals)]
    match = _CORNER.fullmatch(corner)
    is_distribution = len(names) == 1 and not match and _PROBABILITY.fullmatch(names[0])
    if corner and is_distribution:
        tops = [top._replace(text=f"P({written(unquoted(corner))})") if top.text in names else top for top in tops]
        return Formulas(body, corner, tops)
    if corner and names and all(map(is_formula, names)):
        return Formulas(body, *_about_each_value(corner, tops, body.labels))
    tops = [top._replace(text=unquoted(top.text)) for top in tops]
    if match and (names or totals):
        return TwoWay(body, match[1], tops, match[2])
    if totals and len(names) > 1 and (layout := TwoWay(body, corner, tops, "")).is_confirmed():
        return layout
    return None


def _about_each_value(corner: str, tops: Sequence[Head], labels: Sequence[str]) -> tuple[str, list[Head]]:
    """The variable's name and the formulas, where books write P(X = x) over the values of x."""
    plain = []
    for top in tops:
        match = _AT_EACH_VALUE.search(Line(top.text).folded)
        if match and match[2] not in labels:
            before, after = top.text[: match.start()], top.text[match.end() :]
            if match[1] == corner or not re.search(rf"\b{re.escape(corner)}\b", f"{before} {after}"):
                corner, top = match[1], top._replace(text=before + match[1] + after)
        plain.append(top)
    return corner, plain


def _require_replaceable(body: Body, stated: Sequence[Head]) -> None:
    width = max(len(body.names) - 1, 1)
    if not width <= len(stated) - 1 <= max(width, body.width):
        cause = Text("as names {stated} columns, and the table has {found}", stated=len(stated), found=width + 1)
        raise InputError(cause, Text("name every column, with _ for one to skip"), stated[0].place)
    figures = [read_figure(name) for name in body.names[1:] if name != "?"]
    if figures and all(figures) and not body.header.is_ruled and not _CORNER.fullmatch(stated[0].text):
        cause = Text("as replaces this row, which could be a header or a row of figures")
        raise body.grid.error(body.header, body.first, cause, Text("put a row of names above the figures"))
