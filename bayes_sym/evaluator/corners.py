"""The least and the greatest value of a probability, where the facts leave some rows of a network's tables open.

P(A and B) and P(B) are linear in each row. So both are averages, with the same weights, of their values at the
corners, where each open row gives all that is left of it to one value. Their ratio lies between those at the corners.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from ..clock import tick
from ..terms.quantities import Prob
from .distribution import Undefined
from .elimination import TooWide
from .model import OpenRow
from .network import ConditionalTable, Network
from .reals import Number

MOST_CORNERS = 1024


def corners(network: Network, rows: Sequence[OpenRow], prob: Prob) -> Iterator[tuple[Number, Network]]:
    """The value at each corner where it has one."""
    if (count := prod(len(row.free) for row in rows)) > MOST_CORNERS:
        raise TooWide(count, MOST_CORNERS)
    for chosen in product(*(row.free for row in rows)):
        tick()
        entries = {row.variable: list(network.factors[row.variable].values) for row in rows}
        for (variable, start, free), position in zip(rows, chosen, strict=True):
            left = sum(entries[variable][start + at] for at in free)
            for at in free:
                entries[variable][start + at] = left if at == position else 0
        tables = {v: ConditionalTable(network.parents[v], own, network.scales[v]) for v, own in entries.items()}
        corner = Network(network.tables | tables, network.parameters)
        with suppress(Undefined):
            yield corner.value(prob), corner
