"""What a table's header says: formula columns, or a two-way table."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from ...language import InputError, Place, Text
from ...terms.base import Term
from ...terms.quantities import Num, Prob, free_indices
from ..line import Line
from ..resolver import Resolver
from ..scope import Scope
from ..syntax import Node, Parser
from .axes import Axis, declare_axis
from .body import Body, misplaced_total
from .cells import is_total, label_of, read_figure
from .columns import Column
from .grid import require_distinct
from .markdown import cut
from .options import Options, unquoted, written
from .sums import Figures, added

T = TypeVar("T")
NEARLY = Fraction(1, 20)  # how far from 1 a sum of rounded probabilities may be
_FORMULA = re.compile(r"(?:\$|\\\()?\s*(?:([Nn])\s*(?=\()|(?:P|\\?Pr|\\math\w+\{P\})\s*(?:\\left)?[({\[])")
_CORNER = re.compile(r"([^\\＼]*?)\s*[\\＼]+\s*([^\\＼]*)")
_LIST_MARKS = re.compile(r'"[^"]*"|[,，、()（）]')


class Head(NamedTuple):
    text: str
    place: Place


class Layout:
    """`used` are the body's columns that hold figures, and `total` is the place among them of a column of totals."""

    rows: Axis
    account: Text

    def __init__(self, body: Body, name: str, heads: Sequence[Head]) -> None:
        self.body, self.name = body, label_of(unquoted(name))
        body.require_width(len(heads))
        self.skipped = [at for at, head in enumerate(heads) if head.text == "_"]
        self.used = [at for at, head in enumerate(heads) if head.text != "_" and (head.text or not body.is_empty(at))]
        self.heads = [heads[at] for at in self.used]
        for head in self.heads:
            if not head.text:
                raise InputError(Text("this column has no name"), Text("name it, or skip it with _"), head.place)
        require_distinct(self.heads)
        totals = [at for at, head in enumerate(self.heads) if body.has_totals and is_total(head.text)]
        if len(totals) > 1 or (totals and len(self.heads) == 1):
            raise InputError(*misplaced_total(self.heads[totals[-1]].text), self.heads[totals[-1]].place)
        self.total = totals[0] if totals else None
        self.inner = [at for at in range(len(self.heads)) if at != self.total]
        self.figures: Figures = body.figures(self.used)

    def mention(self, scope: Scope) -> None:
        """Say which events the header names."""

    def declare(self, scope: Scope) -> None:
        body = self.body
        self.rows = declare_axis(
            self.name,
            body.labels,
            body.grid.decimal_comma,
            scope,
            lambda at: body.grid.place(body.rows[at], body.first),
        )

    def columns(self, scope: Scope) -> list[Column]:
        raise NotImplementedError

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        """The header to print."""
        raise NotImplementedError

    def _with_total(self, columns: list[Column]) -> list[Column]:
        if self.total is not None:
            columns.insert(self.total, columns[0].whole()._replace(name=self.heads[self.total].text, is_total=True))
        return columns


class Formulas(Layout):
    account = Text("each cell is its column's formula for its row")

    def __init__(self, body: Body, name: str, heads: Sequence[Head]) -> None:
        super().__init__(body, name, heads)
        self.parsed = [_placed(_parse, self.heads[at]) for at in self.inner]

    def mention(self, scope: Scope) -> None:
        for _, node, _ in self.parsed:
            scope.mention(node)

    def columns(self, scope: Scope) -> list[Column]:
        columns = []
        for at, parsed in zip(self.inner, self.parsed, strict=True):
            columns.append(_placed(lambda head, parsed=parsed: self._column(head, *parsed, scope), self.heads[at]))
            if columns[-1].is_count:
                self._require_whole(at)
        if self.total is not None:
            first, head = columns[0], self.heads[self.total]
            if any(c.family != first.family or c.role == "other" or c.formula is c.whole().formula for c in columns):
                cause = Text("these columns do not add up along a row, so {name} is not their total", name=head.text)
                raise InputError(cause, Text("use as to give it a formula, or _ to skip it"), head.place)
            if first.is_count:
                self._require_whole(self.total)
        return self._with_total(columns)

    def _column(self, head: Head, line: Line, node: Node, is_count: bool, scope: Scope) -> Column:
        resolver, each = Resolver(line, scope), self.rows.each
        resolver.summed.append(each)
        formula = resolver.numbers.read(node)
        if not isinstance(formula, Prob):
            raise InputError(Text("a column's name is one P( ) or N( )"), Text("skip a worked column with _"))
        column = Column(formula.joint if is_count else formula, each, is_count, head.text)
        if free_indices(formula) != [each] or (is_count and column.role != "event"):
            name = written(self.name)
            hint = Text("write it as {example}", example=f"P({name}), P(A | {name}), N({name}) or N(A, {name})")
            cause = Text("{formula} must be about {name}, and one case of all else", formula=head.text, name=self.name)
            raise InputError(cause, hint)
        return column

    def _require_whole(self, at: int) -> None:
        for row in range(len(self.body.all_rows)):
            if (value := self.figures.get((row, at))) is not None and not _is_count(value):
                cause = Text("{found} is not a count", found=value)
                raise self.body.error(row, self.used[at], cause, Text("a column N( ) holds whole numbers"))

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        return [self.name, *(c.name if c.is_count or c.is_total else c.formula for c in columns)]


class TwoWay(Layout):
    def __init__(self, body: Body, name: str, heads: Sequence[Head], across: str) -> None:
        super().__init__(body, name, heads)
        self.across = label_of(unquoted(across))

    def is_confirmed(self) -> bool:
        """Whether the column of totals shows that the other columns are the values of one variable."""
        agree = [
            added(cells).value == self.figures[row, self.total].value
            for row in range(len(self.body.rows))
            if self.total is not None and (row, self.total) in self.figures
            if len(cells := [self.figures[row, at] for at in self.inner if (row, at) in self.figures])
            == len(self.inner)
        ]
        has_total = any(at == self.total for _, at in self.figures)
        return has_total and len(self.inner) > 1 and 2 * sum(agree) >= len(agree)

    def declare(self, scope: Scope) -> None:
        super().declare(scope)
        heads = [self.heads[at] for at in self.inner]
        labels, comma = [head.text for head in heads], self.body.grid.decimal_comma
        is_shared = not (self.name and self.across) and not set(labels).isdisjoint(self.body.labels)
        if is_shared or (self.name and self.name == self.across):
            hint = Text("name both, as {example}", example="as First\\Second")
            raise InputError(Text("nothing tells the rows' variable from the columns'"), hint)
        self.tops = declare_axis(self.across, labels, comma, scope, lambda at: heads[at].place)
        for axis in (self.rows, self.tops):
            require_all(axis)

    def columns(self, scope: Scope) -> list[Column]:
        each, kind = self.rows.each, self._kind()
        self.account = {
            "counts": Text("the cells are the joint counts of a two-way table"),
            "joint": Text("the cells are the joint probabilities of a two-way table"),
            "rows": Text("each row sums to 1, so the cells are {formula}", formula=Prob(self.tops.each, each)),
            "columns": Text("each column sums to 1, so the cells are {formula}", formula=Prob(each, self.tops.each)),
        }[kind]
        columns = []
        for at, case in zip(self.inner, self.tops.cases, strict=True):
            formula = (
                Prob(case, each) if kind == "rows" else Prob(each, case) if kind == "columns" else Prob(each & case)
            )
            columns.append(Column(formula, each, kind == "counts", self.heads[at].text))
        if kind == "columns" and self.total is not None:
            columns.insert(self.total, self._across_conditionals(self.total))
            return columns
        return self._with_total(columns)

    def _across_conditionals(self, total: int) -> Column:
        """Beside columns that each sum to 1, a total is the plain sum of its row, or else P(row) over all columns."""
        rows = [row for row in range(len(self.body.all_rows)) if (row, total) in self.figures]
        cells = [[self.figures[row, at] for at in self.inner if (row, at) in self.figures] for row in rows]
        if all(added(known).value == self.figures[row, total].value for row, known in zip(rows, cells, strict=True)):
            for row in rows:
                del self.figures[row, total]
        return Column(Prob(self.rows.each), self.rows.each, False, self.heads[total].text)

    def _kind(self) -> str:
        size, figures = len(self.body.rows), self.figures
        rows = [[(row, at) for at in self.inner] for row in range(size)]
        columns = [[(row, at) for row in range(size)] for at in self.inner]
        by_rows = self._sums(rows, [(row, self.total) for row in range(size)])
        by_columns = self._sums(columns, [(size, at) for at in self.inner])
        if all(map(_is_count, figures.values())):
            is_plain = not self.body.units and all(value.value <= 1 for value in figures.values())
            if is_plain and any(len(sums) > 1 and set(sums) == {1} for sums in (by_rows, by_columns)):
                raise self._unclear(Text("these cells could be counts, or conditional probabilities"))
            return "counts"
        if added([figures[spot] for row in rows for spot in row if spot in figures]).value <= 1 + NEARLY and not any(
            len(sums) > 1 and set(sums) == {1} for sums in (by_rows, by_columns)
        ):
            return "joint"
        for slack in (0, NEARLY):
            fits = [bool(sums) and all(abs(one - 1) <= slack for one in sums) for sums in (by_rows, by_columns)]
            if all(fits):
                raise self._unclear(Text("both the rows and the columns sum to 1, so either could be the condition"))
            if any(fits):
                return "rows" if fits[0] else "columns"
        self.is_doubtful = any(abs(one - 1) <= NEARLY for one in (*by_rows, *by_columns))
        return "joint"

    is_doubtful = False  # some lines sum to 1 as conditionals would, so that rescaling the whole would be a guess

    def _sums(
        self, lines: Sequence[Sequence[tuple[int, int]]], totals: Sequence[tuple[int, int | None]]
    ) -> list[Fraction]:
        """The sum of each row, or of each column, where its cells or its total give it."""
        found = []
        for line, total in zip(lines, totals, strict=True):
            if all(spot in self.figures for spot in line):
                found.append(added([self.figures[spot] for spot in line]).value)
            elif total[1] is not None and (stated := self.figures.get((total[0], total[1]))) is not None:
                found.append(stated.value)
        return found

    def _unclear(self, cause: Text) -> InputError:
        name = written(self.name or "Row")
        labels = [written(self.heads[at].text) if at != self.total else None for at in range(len(self.heads))]

        def form(template: str) -> str:
            return ", ".join([f"as {name}", *(template.format(label, name) if label else "_" for label in labels)])

        hint = Text(
            "write {rows} if each row is a condition, {columns} if each column is, or {counts} for counts",
            rows=form("P({} | {})"),
            columns=form("P({1} | {0})"),
            counts=form("N({}, {})"),
        )
        return InputError(cause, hint)

    def require_joint(self) -> None:
        if self.is_doubtful:
            raise self._unclear(Text("some rows or columns sum to 1, so these may be conditional probabilities"))

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        corner = f"{self.name} \\ {self.across}".strip() if self.across else self.name
        return [corner, *(column.name for column in columns)]


def require_all(axis: Axis) -> None:
    if axis.others:
        cause = Text("this table leaves out {value}", value=axis.others[0])
        raise InputError(cause, Text("add it, with 0 if it never happens or ? if that is unknown"))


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
    if names and corner and all(_FORMULA.match(Line(name).folded) for name in names):
        return Formulas(body, corner.strip("$"), tops)
    if names and (match := _CORNER.fullmatch(corner)):
        return TwoWay(body, match[1], [top._replace(text=unquoted(top.text)) for top in tops], match[2])
    if body.has_totals and len(names) > 1 and any(is_total(head.text) for head in tops):
        if (layout := TwoWay(body, corner, tops, "")).is_confirmed():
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
        other if _FORMULA.match(other) else (part if at else whole).format(row, written(other or "A"))
        for at, other in enumerate(others[:8] or [""])
    ]
    return Text(
        "add {two_way} for a two-way table, or {formulas} for a formula in each column; "
        "for one row per observation, use records:",
        two_way=f"as {row}\\Column",
        formulas=", ".join([f"as {row}", *formulas, *["…"] * (len(others) > 8)]),
    )


def _is_count(value: Num) -> bool:
    return value.bottom == 1 and not value.text.endswith(("%", "‰"))


def _parse(head: Head) -> tuple[Line, Node, bool]:
    match = _FORMULA.match(Line(head.text).folded)
    is_count = bool(match and match[1])
    text = f"{head.text[: match.start(1)]}P{head.text[match.end(1) :]}" if match and is_count else head.text
    parser = Parser(Line(text))
    node = parser.sum()
    parser.finish(Text("a column's name is one P( ) or N( )"))
    return parser.line, node, is_count


def _placed(read: Callable[[Head], T], head: Head) -> T:
    try:
        return read(head)
    except InputError as error:
        raise InputError(error.cause, error.hint, head.place) from None
