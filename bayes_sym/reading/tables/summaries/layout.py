"""What both layouts share: named columns of figures beside the labels of the rows, with their totals told apart."""

import re
from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from ....language import InputError, Place, Text
from ....terms.base import Term
from ....terms.quantities import Num
from ...scope import Scope
from ..cells import label_of
from ..grids.headers import require_distinct
from ..numbers import roughly
from ..options import unquoted
from ..totals import EXACT, Totals, Vector, find_totals, is_value, total_or_value, unnamed_sums
from .axes import Axis, declare_axis
from .body import Body
from .columns import Column

ROUNDED = 0.02  # how far off a total may be, as a share of itself, among figures that are to be rescaled
_GIVEN = re.compile(r"[|｜∣]|\bgiven\b")


class Head(NamedTuple):
    text: str
    place: Place


class Layout:
    """`kept` are the body's rows, with any row of totals last, and `used` its columns. `figures` counts among those.

    `total` is the place of a column of totals, and `inner` are the others.
    """

    rows: Axis
    account: Text
    is_two_way = False

    def __init__(self, body: Body, name: str, heads: Sequence[Head]) -> None:
        self.body, self.name, self.options = body, label_of(unquoted(name)), body.options
        for at, row in enumerate(body.rows):
            if (last := row.filled[-1]) > body.first + len(heads):
                raise body.grid.too_many_cells(row, last)
            if not body.labels[at]:
                hint = Text("name the row in the first column; a row of totals is named Total")
                raise InputError(Text("this row has no label"), hint, body.place(at))
        self.skipped = [at for at, head in enumerate(heads) if head.text == "_"]
        used = [at for at, head in enumerate(heads) if head.text != "_" and (head.text or any(body.cells(at)))]
        heads = [heads[at] for at in used]
        for head in heads:
            if not head.text:
                raise InputError(Text("this column has no name"), Text("name it, or skip it with _"), head.place)
        figures = body.figures(used)
        down, across = self._totals(heads, figures)
        self.set_aside = [
            *(Text("the row {name}", name=body.labels[at]) for at in down.set_aside),
            *(Text("the column {name}", name=heads[at].text) for at in across.set_aside),
        ]
        self.labels = [body.labels[at] for at in down.values]
        self.kept = down.values if down.total is None else [*down.values, down.total]
        columns = [at for at in range(len(heads)) if at not in across.subtotals]
        self.used, self.heads = [used[at] for at in columns], [heads[at] for at in columns]
        require_distinct(self.heads)
        self.total = None if across.total is None else columns.index(across.total)
        self.inner = [at for at in range(len(columns)) if at != self.total]
        self.figures = {
            (row, at): figure
            for at, column in enumerate(columns)
            for row, source in enumerate(self.kept)
            if (figure := figures[column][source]) is not None
        }

    def _totals(self, heads: Sequence[Head], figures: list[list[Num | None]]) -> tuple[Totals, Totals]:
        options, labels, names = self.options, self.body.labels, [head.text for head in heads]
        for name, is_total in (options.totals or {}).items():
            if is_total and name not in (*labels, *names):
                raise options.line.error(Text("there is no row or column {name}", name=name))
        columns = [[None if one is None else roughly(one) for one in column] for column in figures]
        is_rounded = options.normalise and any(one and not one.is_integer() for column in columns for one in column)
        slack = ROUNDED if is_rounded else EXACT
        # Probabilities given each row do not add up down their column.
        adding = [column for name, column in zip(names, columns, strict=True) if not _GIVEN.search(name)]
        rows = [[column[at] for column in adding] for at in range(len(labels))]
        down = find_totals(labels, rows, options, slack)
        if self.is_two_way:
            across = find_totals(names, columns, options, slack)
        else:
            across = find_totals([name if "(" not in name else "" for name in names], columns, options, slack)
        places = [Head(label, self.body.place(at)) for at, label in enumerate(labels)]
        doubts = [*(places[at] for at in down.doubtful), *(heads[at] for at in across.doubtful)]
        if not doubts and not self._is_distribution(columns, names, down, across):
            if len(adding) == 1:  # Times their row's own figure, probabilities given each row add up too.
                given = [column for column in columns if column is not adding[0]]
                rows = [
                    [own, *(own and one[at] and own * (one[at] or 0) for one in given)]
                    for at, (own,) in enumerate(rows)
                ]
                slack = ROUNDED / 2
            doubts += [places[at] for at in unnamed_sums(rows, down, slack)]
            doubts += [heads[at] for at in unnamed_sums(columns, across, slack) if self.is_two_way]
        if doubts := [doubt for doubt in doubts if not is_value(doubt.text, options)]:
            has_other = bool(down.set_aside or across.set_aside)
            raise total_or_value([doubt.text for doubt in doubts], options, has_other, doubts[0].place)
        return down, across

    def _is_distribution(self, columns: Sequence[Vector], names: Sequence[str], down: Totals, across: Totals) -> bool:
        """Probabilities that add up to 1 have no total among them."""
        sums = {names[at]: sum(columns[at][row] or 0 for row in down.values) for at in across.values}
        priors = [one for name, one in sums.items() if not self.is_two_way and not _GIVEN.search(name)]
        return any(isclose(one, 1) for one in (sum(sums.values()), *priors))

    def mention(self, scope: Scope) -> None:
        """Say which events the header names."""

    def declare(self, scope: Scope) -> None:
        places = list(map(self.body.place, self.kept))
        self.rows = declare_axis(self.name, self.labels, self.body.grid.decimal_comma, scope, places)

    def columns(self, scope: Scope) -> list[Column]:
        raise NotImplementedError

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        """The header to print."""
        raise NotImplementedError

    def _with_total(self, columns: list[Column]) -> list[Column]:
        if self.total is not None:
            columns.insert(self.total, columns[0].whole()._replace(name=self.heads[self.total].text, is_total=True))
        return columns
