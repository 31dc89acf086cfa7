"""A whole table: its facts, and the account of how it was read."""

from collections.abc import Iterator, Sequence

from ...language import Joined, Text
from ...problem.facts import Fact, Reading
from ...terms.base import Term
from ..line import Line
from ..scope import Scope
from .body import Body
from .figures import Table
from .grid import Grid, skipped
from .header import layout_of
from .layout import Layout, require_all
from .options import Options
from .two_way import TwoWay


def lay_out(grid: Grid, options: Options, line: Line) -> Layout:
    return layout_of(Body(grid, options.has_totals), options, line)


def table_entries(layout: Layout, options: Options, line: Line, scope: Scope) -> list[Reading | Fact]:
    columns, body, rows = layout.columns(scope), layout.body, layout.rows
    if body.totals or options.normalise or any(column.is_count for column in columns):
        require_all(rows)
    if options.normalise and isinstance(layout, TwoWay):
        layout.require_joint()
    labels = [*body.labels, *map(str, rows.others)]
    table = Table(columns, [*rows.cases, *rows.others], labels, layout.figures, options.normalise)
    facts = table.facts(line.number)
    scope.state(column.formula for column in columns)
    shown: list[Sequence[Term | str]] = [
        [
            row.cell(body.first),
            *(layout.figures.get((at, c), "?" * (row is not body.totals)) for c in range(len(columns))),
        ]
        for at, row in enumerate(body.all_rows)
    ]
    return [Reading(list(_account(layout, table, options)), layout.shown(columns), shown), *facts]


def _account(layout: Layout, table: Table, options: Options) -> Iterator[Text]:
    body = layout.body
    if body.grid.name:
        yield Text("In {file}, {layout}.", file=body.grid.name, layout=layout.account)
    else:
        yield Text("In this table, {layout}.", layout=layout.account)
    if options.transposed:
        yield Text("Its rows and columns were exchanged.")
    if table.size is not None and not table.clashes:
        yield Text("Counts are out of a total of {total}.", total=table.size)
    elif table.has_counts and not table.clashes:
        yield Text("The table's total is unknown, so the counts give only proportions.")
    totals = [Text("the row {name}", name=body.totals.cell(body.first))] if body.totals else []
    totals += [Text("the column {name}", name=layout.heads[layout.total].text)] if layout.total is not None else []
    if totals and table.rescaled:
        yield Text("Checked up to rounding and set aside as totals: {totals}.", totals=Joined(totals))
    elif totals:
        yield Text("Checked and set aside as totals: {totals}.", totals=Joined(totals))
    yield from table.account
    yield from () if table.clashes else table.gaps()
    if layout.skipped:
        names = [body.header.cell(body.first + 1 + at) or str(at + 2) for at in layout.skipped]
        yield Text("Columns skipped: {names}.", names=Joined(names))
    if body.units:
        yield Text("Units set aside: {names}.", names=Joined(dict.fromkeys(body.units.values())))
    yield from body.grid.remarks
    yield from skipped(body.titles)
