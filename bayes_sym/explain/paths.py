"""Why a graph separates two groups of nodes: each path between them, and what blocks it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise

from ..clock import tick
from ..evaluator.separation import Parents, ancestors
from ..kernel.diagram import diagram
from ..kernel.independence import depends_on
from ..kernel.refusal import Refusal
from ..language import Run, Text
from ..terms.events import Event, Variable, variables
from ..terms.statements import Independence
from .items import Cell, Piece, Table

MOST_PATHS = 12
MOST_STEPS = 20_000  # of the walk that looks for paths to show


def blocked_paths(parents: Parents, statement: Independence) -> Iterator[Piece]:
    members = statement.each.members
    each = (diagram(member).variable if isinstance(member, Event) else variables(member)[0] for member in members)
    observed = depends_on(statement.given).union(each)
    groups = [set().union(*map(depends_on, group.members)) - observed for group in statement.groups]
    around: dict[Variable, list[Variable]] = {node: list(above) for node, above in parents.items()}
    for child, above in parents.items():
        for parent in above:
            around[parent].append(child)
    pairs = (([node for node in parents if node in first], second) for first, second in combinations(groups, 2))
    walks = list(islice((walk for starts, ends in pairs for walk in _walks(around, starts, ends)), MOST_STEPS))
    paths = [walk for walk in walks if walk]
    if not paths and len(walks) < MOST_STEPS:
        yield Text("No path in the graph joins them.")
        return
    opened = ancestors(parents, observed)
    if len(paths) <= MOST_PATHS and len(walks) < MOST_STEPS:
        yield Text("Every path between them is blocked.")
    else:
        yield Text("Every path between them is blocked. There are too many to list, so these are some of them.")
    if paths:
        rows = [_blocked(path, parents, observed, opened) for path in sorted(paths, key=len)[:MOST_PATHS]]
        yield Table([Text("path"), Text("blocked because")], rows)


def _walks(around: Parents, starts: Sequence[Variable], ends: set[Variable]) -> Iterator[Sequence[Variable]]:
    """Each path to an end, and an empty one for each step on the way. It heads for the nearest end first."""
    distance, queue = dict.fromkeys(ends, 0), list(ends)
    for node in queue:
        for other in around[node]:
            if other not in distance:
                distance[other] = distance[node] + 1
                queue.append(other)
    stack = [(start, 0) for start in reversed(starts) if start in distance]
    path: dict[Variable, None] = {}
    while stack:
        tick()
        node, depth = stack.pop()
        while len(path) > depth:
            path.popitem()
        path[node] = None
        yield list(path) if node in ends else ()
        if node not in ends:
            onward = (other for other in around[node] if other not in path and other not in starts)
            stack += ((other, depth + 1) for other in sorted(onward, key=lambda other: -distance[other]))


def _blocked(
    path: Sequence[Variable], parents: Parents, observed: set[Variable], opened: dict[Variable, None]
) -> list[Cell]:
    forwards = tuple(before in parents[after] for before, after in pairwise(path))
    arrows = (Text(" → ") if way else Text(" ← ") for way in forwards)
    drawn = Run(path[0], *(piece for pair in zip(arrows, path[1:], strict=True) for piece in pair))
    for node, arrives, leaves in zip(path[1:], forwards, forwards[1:], strict=False):
        if arrives and not leaves:
            if node not in opened:
                return [
                    drawn,
                    Text("the arrows meet at {node}, and neither it nor a descendant is given", node=node),
                ]
        elif node in observed:
            return [drawn, Text("{node} is given", node=node)]
    raise Refusal("a blocked path", path)
