"""What both layouts share: named columns of figures beside the labels of the rows."""

from collections.abc import Sequence

from ....language import InputError, Text
from ....terms.base import Term
from ...names.scope import Scope
from ..cells import label_of
from ..grids.headers import require_distinct
from ..options import unquoted
from .axes import Axis, declare_axis
from .body import Body, Head
from .columns import Column
from .margins import margins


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
        down, across = margins(body, heads, figures, self.is_two_way)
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
