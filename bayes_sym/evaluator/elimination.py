"""Variable elimination: the sum of a product of tables, over the values of all variables but a few."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import add, mul
from typing import Any, NamedTuple

from ..clock import tick
from .ordering import best_order
from .reals import Number

WIDEST_TABLE = 5_000_000

Domains = Mapping[Hashable, Sequence[int]]
# Inside, variables are numbered in the order of their elimination and every table lists them in that order. So a
# table is never transposed, and the variable to sum out is always the one that changes slowest.
_Table = tuple[tuple[int, ...], list[Number]]


class TooManyStates(Exception):
    """Of a walk. It ends the search, as every other way to the same walk would meet it too."""


class TooWide(Exception):
    """The work would need a table with more entries than the limit. The arguments are those two numbers."""


class Factor(NamedTuple):
    """A flat table over variables with these numbers of values. The last one's value changes fastest."""

    scope: tuple[Any, ...]
    sizes: tuple[int, ...]
    values: Sequence[Number]
    is_positive: bool = False  # known to have no zero


Log = Callable[[Hashable, Sequence[Hashable], Sequence[Number]], None]


def sum_of_product(
    factors: Sequence[Factor], domains: Domains, kept: Sequence[Hashable] = (), log: Log | None = None
) -> list[Number]:
    """A flat table over `kept`. Each variable of the factors ranges over its domain, which is not empty.

    `log` is told each variable that is summed out, with the scope and the entries of the table that this leaves.
    """
    scopes = [[variable for variable in factor.scope if len(domains[variable]) > 1] for factor in factors]
    kept = [variable for variable in kept if len(domains[variable]) > 1]
    widths = {variable: len(domains[variable]) for scope in (kept, *scopes) for variable in scope}
    _, widest, order = best_order(scopes, widths, kept)
    if widest > WIDEST_TABLE:
        raise TooWide(widest, WIDEST_TABLE)
    names, last = [*order, *kept], len(order)
    axis_of, sizes = {name: axis for axis, name in enumerate(names)}, [widths[name] for name in names]
    buckets: list[list[_Table]] = [[] for _ in range(last + 1)]
    for factor in factors:
        axes, values = _arranged(factor, domains, axis_of)
        buckets[axes[0] if axes and axes[0] < last else last].append((axes, values))
    for axis in range(last):
        tick()
        axes, values = _product(buckets[axis], sizes)
        axes, values, buckets[axis] = axes[1:], _summed(values, sizes[axis]), []
        buckets[axes[0] if axes and axes[0] < last else last].append((axes, values))
        if log:
            log(names[axis], [names[other] for other in axes], values)
    return _spread(_product(buckets[last] or [((), [1])], sizes), tuple(range(last, len(names))), sizes)


def _arranged(factor: Factor, domains: Domains, axis_of: Mapping[Hashable, int]) -> _Table:
    """The entries within the domains."""
    start, stride, moving = 0, 1, []
    for variable, size in zip(reversed(factor.scope), reversed(factor.sizes), strict=True):
        domain = domains[variable]
        if len(domain) == 1:
            start += domain[0] * stride
        else:
            moving.append((axis_of[variable], stride, domain))
        stride *= size
    moving.sort()
    places, values = [start], factor.values
    for _, stride, domain in moving:
        places = [place + stride * position for place in places for position in domain]
    return tuple([axis for axis, _, _ in moving]), [values[place] for place in places]


def _product(tables: list[_Table], sizes: Sequence[int]) -> _Table:
    tables.sort(key=lambda table: len(table[1]))
    axes, values = tables[0]
    for other_axes, others in tables[1:]:
        if other_axes != axes:
            wide = tuple(sorted({*axes, *other_axes}))
            axes, values, others = (
                wide,
                _spread((axes, values), wide, sizes),
                _spread((other_axes, others), wide, sizes),
            )
        values = list(map(mul, values, others))
    return axes, values


def _spread(table: _Table, wide: tuple[int, ...], sizes: Sequence[int]) -> list[Number]:
    """The entries, repeated along each axis that the table lacks."""
    (axes, values), run = table, 1
    for axis in reversed(wide if len(wide) > len(axes) else ()):
        if axis not in axes:
            values = _repeated(values, run, sizes[axis])
        run *= sizes[axis]
    return values


def _repeated(values: list[Number], run: int, times: int) -> list[Number]:
    """Each run of entries several times over, by whichever way takes fewer slices."""
    if run * run * times < len(values):
        repeated = values * times
        for at in range(run * times):
            repeated[at :: run * times] = values[at % run :: run]
        return repeated
    repeated = []
    for start in range(0, len(values), run):
        repeated += values[start : start + run] * times
    return repeated


def _summed(values: list[Number], size: int) -> list[Number]:
    """The table summed over its first axis."""
    step = len(values) // size
    if step < size:
        return [sum(values[at::step]) for at in range(step)]
    total = values[:step]
    for start in range(step, len(values), step):
        total = list(map(add, total, values[start : start + step]))
    return total
