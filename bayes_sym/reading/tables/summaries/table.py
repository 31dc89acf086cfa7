"""A whole table: its facts, and the account of how it was read."""

from collections.abc import Iterator, Sequence

from ....language import Joined, Text
from ....problem.facts import Reading
from ....terms.base import Term
from ....verdict.facts import Fact
from ...names.scope import Scope
from ..grids.headers import Transposed, skipped
from ..numbers import unrounding_remarks
from .figures import Table
from .layout import Layout
from .two_way import TwoWay


def table_entries(layout: Layout, scope: Scope) -> list[Reading | Fact]:
    columns, options, rows = layout.columns(scope), layout.options, layout.rows
    if len(layout.kept) > len(layout.labels) or options.normalise or any(column.is_count for column in columns):
        rows.require_all()
    if options.normalise and isinstance(layout, TwoWay):
        layout.require_joint()
    labels = [*layout.labels, *map(str, rows.others)]
    table = Table(columns, [*rows.cases, *rows.others], labels, layout.figures, options.normalise)
    facts = table.facts(options.line.number)
    scope.state(column.formula for column in columns)
    shown: list[Sequence[Term | str]] = []
    for row, source in enumerate(layout.kept):
        unknown = "?" if row < len(layout.labels) else ""
        figures = (layout.figures.get((row, at), unknown) for at in range(len(columns)))
        shown.append([layout.body.labels[source], *figures])
    return [Reading(list(_account(layout, table)), layout.shown(columns), shown), *facts]


def _account(layout: Layout, table: Table) -> Iterator[Text]:
    body = layout.body
    if body.grid.name:
        yield Text("In {file}, {layout}.", file=body.grid.name, layout=layout.account)
    else:
        yield Text("In this table, {layout}.", layout=layout.account)
    if isinstance(body.grid, Transposed):
        yield Text("Its rows and columns were exchanged.")
    if table.size is not None and not table.clashes:
        yield Text("Counts are out of a total of {total}.", total=table.size)
    elif table.has_counts and not table.clashes:
        yield Text("The table's total is unknown, so the counts give only proportions.")
    totals = layout.set_aside
    if totals and table.rescaled:
        yield Text("Checked up to rounding and set aside as totals: {totals}.", totals=Joined(totals))
    elif totals:
        yield Text("Checked and set aside as totals: {totals}.", totals=Joined(totals))
    yield from table.account
    if not table.clashes:
        yield from table.gaps()
    if layout.skipped:
        names = [body.header.cell(body.first + 1 + at) or str(at + 2) for at in layout.skipped]
        yield Text("Columns skipped: {names}.", names=Joined(names))
    if body.units:
        yield Text("Units set aside: {names}.", names=Joined(dict.fromkeys(body.units.values())))
    yield from unrounding_remarks(body.unrounded)
    if body.is_pivot and any("" in body.cells(at) for at in layout.used):
        yield Text("An empty cell of a pivot table is 0.")
    yield from body.grid.remarks
    yield from skipped(body.titles)
