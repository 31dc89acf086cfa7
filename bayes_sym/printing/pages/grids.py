"""A table as a block."""

from collections.abc import Sequence

from ...explain.items import Cell, Table
from ...problem.spelling import Spelling
from ...terms.arithmetic import Num
from ...terms.numerals import read_numeral
from ...terms.quantities import Prob
from .decimals import with_decimal
from .model import Grid, Inline

MOST_ROWS = 40
MOST_COLUMNS = 14
MOST_LYING = 7
LONG_ANSWER, LONG_FRACTION = 101, 10_001  # denominators, of an answer and of any other cell


def with_decimals(table: Table, digits: int) -> Table:
    """A long fraction has its decimal beside it."""

    def cell(value: Cell, column: int) -> Cell:
        least = LONG_ANSWER if column == table.answers else LONG_FRACTION
        if not isinstance(value, Num) or value.text or value.value.denominator < least:
            return value
        return with_decimal(value, value, digits)

    rows = [[cell(value, column) for column, value in enumerate(row)] for row in table.rows]
    return table if table.answers is None else table._replace(rows=rows)


def lying_down(table: Table) -> Table:
    """A Chinese textbook's 分布列 has a row of numbers over a row of probabilities."""
    if not (table.answers == 1 and isinstance(table.heads[1], Prob) and len(table.rows) <= MOST_LYING):
        return table
    if not all(
        isinstance(row[0], Num) or (isinstance(row[0], str) and read_numeral(row[0]) is not None) for row in table.rows
    ):
        return table
    values, probs = zip(table.heads, *table.rows, strict=True)
    return Table(values, [probs])


def grid(table: Table, spelling: Spelling) -> Grid:
    """A long or wide table loses its middle."""

    def shown(row: Sequence[Cell]) -> list[Inline]:
        return list(row) if len(row) <= MOST_COLUMNS else [*row[:6], "…", *row[-2:]]

    rows = table.rows
    if len(rows) > MOST_ROWS:
        rows = [*rows[: MOST_ROWS // 4], ["…"] * len(rows[0]), *rows[-2:]]
    return Grid(shown(table.heads), list(map(shown, rows)), shown(table.foot), spelling)
