"""The order in which to sum variables out. Every order gives the same sum, so no answer rests on this file."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from math import prod
from typing import Any, NamedTuple

from ..clock import tick

WORTH_A_SECOND_TRY = 400  # entries for each variable
Neighbours = dict[int, set[int]]


class Order(NamedTuple):
    work: int
    widest: int
    variables: list[Any]


def best_order(scopes: Iterable[Sequence[Hashable]], sizes: Mapping[Hashable, int], kept: Sequence[Hashable]) -> Order:
    """Take the smallest table next. If that is much work, see whether adding the fewest links next is less."""
    names = list({**dict.fromkeys(kept), **sizes})
    numbers, widths = {name: at for at, name in enumerate(names)}, [sizes[name] for name in names]
    links: Neighbours = {at: set() for at in range(len(names))}
    for scope in scopes:
        if len(scope) > 1:
            members = [numbers[variable] for variable in scope]
            for member in members:
                links[member].update(members)
    for member, around in links.items():
        around.discard(member)

    def entries(links: Neighbours, member: int) -> int:
        return prod(map(widths.__getitem__, links[member]))

    def new_links(links: Neighbours, member: int) -> int:
        around = links[member]
        return sum(widths[one] * sum(map(widths.__getitem__, around - links[one] - {one})) for one in around)

    order = _greedy(links, widths, len(kept), entries)
    if order.work > WORTH_A_SECOND_TRY * len(names) and order.widest.bit_length() < 64:
        order = min(order, _greedy(links, widths, len(kept), new_links))
    return order._replace(variables=[names[member] for member in order.variables])


def _greedy(start: Neighbours, widths: Sequence[int], kept: int, cost: Callable[[Neighbours, int], int]) -> Order:
    links = {member: set(around) for member, around in start.items()}
    costs = {member: cost(links, member) for member in range(kept, len(widths))}
    queue, order, tables = sorted(zip(costs.values(), costs, strict=True)), [], [prod(widths[:kept])]
    while queue:
        price, member = heappop(queue)
        if costs.get(member) != price:
            continue
        del costs[member]
        around = links.pop(member)
        order.append(member)
        tables.append(prod(map(widths.__getitem__, around), start=widths[member]))
        for other in around:
            links[other] |= around
            links[other] -= {member, other}
        for other in around:
            # A hub's cost is dear to work out, and it cannot be next while it has many neighbours.
            if other >= kept and len(links[other]) < 64 and (price := cost(links, other)) != costs[other]:
                costs[other] = price
                heappush(queue, (price, other))
        if len(around) > 8:
            tick()
    return Order(sum(tables), max(tables), order)
