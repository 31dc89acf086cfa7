"""Variable elimination: the sum, over all values of all variables, of a product of tables."""

import heapq
import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import count
from operator import mul
from typing import NamedTuple

from ..clock import tick
from .reals import Number

WIDEST_TABLE = 10_000_000


class TooWide(Exception):
    """Elimination would need a table with more entries than `WIDEST_TABLE`."""


class Factor(NamedTuple):
    """A flat table, in which the last variable's value changes fastest."""

    scope: tuple[Hashable, ...]
    values: Sequence[Number]


def sum_of_product(factors: Sequence[Factor], sizes: Mapping[Hashable, int]) -> Number:
    if 0 in sizes.values():
        return 0
    live = {at: Factor(tuple(v for v in scope if sizes[v] > 1), values) for at, (scope, values) in enumerate(factors)}
    uses: dict[Hashable, set[int]] = {}
    for at, factor in live.items():
        for variable in factor.scope:
            uses.setdefault(variable, set()).add(at)
    serial = count(len(live))

    def neighbours(variable: Hashable) -> tuple[Hashable, ...]:
        return tuple({other: None for at in uses[variable] for other in live[at].scope if other is not variable})

    def entry(variable: Hashable) -> tuple[int, int, Hashable]:
        return math.prod(sizes[other] for other in neighbours(variable)), next(serial), variable

    queue = sorted(map(entry, uses))
    while queue:
        width, _, variable = heapq.heappop(queue)
        if variable not in uses or width != entry(variable)[0]:
            continue
        if width * sizes[variable] > WIDEST_TABLE:
            raise TooWide(width * sizes[variable])
        scope, used, at = neighbours(variable), uses.pop(variable), next(serial)
        live[at] = _sum_out(variable, [live.pop(position) for position in used], scope, sizes)
        for other in scope:
            uses[other] = (uses[other] - used) | {at}
        for other in scope:
            heapq.heappush(queue, entry(other))
    return math.prod(factor.values[0] for factor in live.values())


def _sum_out(
    variable: Hashable, factors: Sequence[Factor], scope: tuple[Hashable, ...], sizes: Mapping[Hashable, int]
) -> Factor:
    first, *others = (_spread(factor, (*scope, variable), sizes) for factor in factors)
    for values in others:
        first = list(map(mul, first, values))
    return Factor(scope, list(map(sum, zip(*[iter(first)] * sizes[variable], strict=True))))


def _spread(factor: Factor, scope: tuple[Hashable, ...], sizes: Mapping[Hashable, int]) -> Sequence[Number]:
    """The factor's values, laid out over a wider scope."""
    tick()
    strides, stride = {}, 1
    for variable in reversed(factor.scope):
        strides[variable], stride = stride, stride * sizes[variable]
    places = [0]
    for variable in scope:
        steps = [strides.get(variable, 0) * position for position in range(sizes[variable])]
        places = [place + step for place in places for step in steps]
    return list(map(factor.values.__getitem__, places))
