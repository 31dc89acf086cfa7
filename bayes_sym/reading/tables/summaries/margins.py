"""The rows and the columns of a table that are totals."""

import re
from collections.abc import Sequence
from math import isclose

from ....terms.arithmetic import Num
from ..numbers import roughly
from ..totals import EXACT, Totals, Vector, find_totals, is_value, total_or_value, unnamed_sums
from .body import Body, Head

ROUNDED = 0.01  # how far off a sum of rounded figures may be, as a share of itself
_GIVEN = re.compile(r"[|｜∣]|\bgiven\b")


def margins(
    body: Body, heads: Sequence[Head], figures: Sequence[Sequence[Num | None]], is_two_way: bool
) -> tuple[Totals, Totals]:
    """Down the rows, and across the columns. What may or may not be a total is refused."""
    options, names = body.options, [head.text for head in heads]
    options.require_totals_among([*body.labels, *names])
    columns = [[None if one is None else roughly(one) for one in column] for column in figures]
    is_rounded = options.normalise and any(one and not one.is_integer() for column in columns for one in column)
    slack = 2 * ROUNDED if is_rounded else EXACT
    # Probabilities given each row do not add up down their column, and a formula is no total of other columns.
    adding = [at for at, name in enumerate(names) if not _GIVEN.search(name)]
    rows: list[Vector] = [[columns[at][row] for at in adding] for row in range(len(body.rows))]
    down = find_totals(body.labels, rows, options, slack)
    across = find_totals([name if is_two_way or "(" not in name else "" for name in names], columns, options, slack)
    doubts = [*map(body.head, down.doubtful), *(heads[at] for at in across.doubtful)]
    # Probabilities that add up to 1 have no total among them.
    sums = [sum(columns[at][row] or 0 for row in down.values) for at in adding if at in across.values]
    if not doubts and not any(isclose(one, 1) for one in ([sum(sums)] if is_two_way else [sum(sums), *sums])):
        if is_two_way:
            doubts += [heads[at] for at in unnamed_sums(columns, across, slack)]
        elif len(adding) == 1:
            rows, slack = [_joint(row, adding[0]) for row in zip(*columns, strict=True)], ROUNDED
        doubts[:0] = map(body.head, unnamed_sums(rows, down, slack))
    if doubts := [doubt for doubt in doubts if not is_value(doubt.text, options)]:
        has_other = bool(down.set_aside or across.set_aside)
        raise total_or_value([doubt.text for doubt in doubts], options, has_other, doubts[0].place)
    return down, across


def _joint(row: Vector, own: int) -> Vector:
    """Times the row's own figure, the probabilities that are given it do add up."""
    size = row[own]
    return [cell if at == own else cell and size and cell * size for at, cell in enumerate(row)]
