"""The layout in which the columns are the values of a second variable."""

from collections.abc import Sequence
from fractions import Fraction

from ....language import InputError, Text
from ....terms.base import Term
from ....terms.quantities import Prob
from ...names.scope import Scope
from ..cells import label_of
from ..numbers import is_whole
from ..options import unquoted, written
from .axes import declare_axis
from .body import Body, Head
from .columns import Column
from .layout import Layout
from .sums import NEARLY, added


class TwoWay(Layout):
    is_two_way = True
    is_doubtful = False  # some lines sum to 1 as conditionals would, so that rescaling the whole would be a guess

    def __init__(self, body: Body, name: str, heads: Sequence[Head], across: str) -> None:
        super().__init__(body, name, heads)
        self.across = label_of(unquoted(across))

    def is_confirmed(self) -> bool:
        """Whether the column of totals shows that the other columns are the values of one variable."""
        agree = [
            added(cells).value == self.figures[row, self.total].value
            for row in range(len(self.labels))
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
        is_shared = not (self.name and self.across) and not set(labels).isdisjoint(self.labels)
        if is_shared or (self.name and self.name == self.across):
            hint = Text("name both, as\n    {line}", line=self.options.offer("as", self._both_names(scope)))
            raise InputError(Text("nothing tells the rows' variable from the columns'"), hint)
        self.tops = declare_axis(self.across, labels, comma, scope, [head.place for head in heads])
        self.rows.require_all()
        self.tops.require_all()

    def _both_names(self, scope: Scope) -> str:
        row, unknown = self.name or "First", sorted(scope.words - scope.event_names - {self.name, *self.labels})
        return f"{written(row)}\\{written(unknown[0]) if len(unknown) == 1 else 'Second'}"

    def columns(self, scope: Scope) -> list[Column]:
        each, kind = self.rows.each, self._kind()
        self.account = {
            "counts": Text("the cells are the joint counts of a two-way table"),
            "joint": Text("the cells are the joint probabilities of a two-way table"),
            "rows": Text("each row is a distribution, so the cells are {formula}", formula=Prob(self.tops.each, each)),
            "columns": Text(
                "each column is a distribution, so the cells are {formula}", formula=Prob(each, self.tops.each)
            ),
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
        rows = [row for row in range(len(self.kept)) if (row, total) in self.figures]
        cells = [[self.figures[row, at] for at in self.inner if (row, at) in self.figures] for row in rows]
        if all(added(known).value == self.figures[row, total].value for row, known in zip(rows, cells, strict=True)):
            for row in rows:
                del self.figures[row, total]
        return Column(Prob(self.rows.each), self.rows.each, False, self.heads[total].text)

    def _kind(self) -> str:
        size, figures = len(self.labels), self.figures
        rows = [[(row, at) for at in self.inner] for row in range(size)]
        columns = [[(row, at) for row in range(size)] for at in self.inner]
        by_rows = self._sums(rows, [(row, self.total) for row in range(size)])
        by_columns = self._sums(columns, [(size, at) for at in self.inner])
        exact = [
            len(sums) for sums, lines in ((by_rows, rows), (by_columns, columns)) if len(lines) > 1 and set(sums) == {1}
        ]
        if all(map(is_whole, figures.values())):
            if max(exact, default=0) > 1 and not self.body.units and all(value.top <= 1 for value in figures.values()):
                raise self._unclear(Text("these cells could be counts, or conditional probabilities"))
            return "counts"
        known = [figures[spot] for row in rows for spot in row if spot in figures]
        if added(known).value <= 1 + NEARLY and max(exact, default=0) < 2:
            if exact and len(known) < size * len(self.inner):
                raise self._unclear(Text("these cells could be joint or conditional probabilities"))
            return "joint"
        for slack in (0, NEARLY):
            fits = [bool(sums) and all(abs(one - 1) <= slack for one in sums) for sums in (by_rows, by_columns)]
            if all(fits):
                raise self._unclear(Text("both the rows and the columns sum to 1, so either could be the condition"))
            if any(fits):
                return "rows" if fits[0] else "columns"
        self.is_doubtful = any(abs(one - 1) <= NEARLY for one in (*by_rows, *by_columns))
        return "joint"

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
        labels = {self.used[at]: written(self.heads[at].text) for at in self.inner}

        def form(template: str) -> str:
            formulas = (template.format(labels[at], name) if at in labels else "_" for at in range(self.body.width))
            return self.options.offer("as", ", ".join([name, *formulas]))

        hint = Text(
            "if each row is a condition, write\n    {rows}\n  if each column is,\n    {columns}\n"
            "  and if neither is,\n    {joint}",
            rows=form("P({} | {})"),
            columns=form("P({1} | {0})"),
            joint=form("N({}, {})" if all(map(is_whole, self.figures.values())) else "P({}, {})"),
        )
        return InputError(cause, hint)

    def require_joint(self) -> None:
        if self.is_doubtful:
            raise self._unclear(Text("some rows or columns sum to 1, so these may be conditional probabilities"))

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        corner = f"{self.name} \\ {self.across}".strip() if self.across else self.name
        return [corner, *(column.name for column in columns)]
