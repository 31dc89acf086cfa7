"""What both layouts share: named columns of figures, beside the labels of the rows."""

from collections.abc import Sequence
from typing import NamedTuple

from ...language import InputError, Place, Text
from ...terms.base import Term
from ...terms.quantities import Num
from ..scope import Scope
from .axes import Axis, declare_axis
from .body import Body, misplaced_total
from .cells import is_total, label_of
from .columns import Column
from .grid import require_distinct
from .options import unquoted
from .sums import Figures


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


def require_all(axis: Axis) -> None:
    if axis.others:
        cause = Text("this table leaves out {value}", value=axis.others[0])
        raise InputError(cause, Text("add it, with 0 if it never happens or ? if that is unknown"))


def is_whole(value: Num) -> bool:
    return value.bottom == 1 and not value.text.endswith(("%", "‰"))
