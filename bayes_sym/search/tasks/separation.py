"""`prove: independent(…)`, by d-separation in a graph or from the independence of trials."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise

from ...clock import tick
from ...derivation.steps import Cell, Item, Step, Table
from ...kernel import axioms
from ...kernel.diagram import diagram
from ...kernel.draws import separate_draws
from ...kernel.independence import Parents, ancestors, depends_on, graph_implies
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.base import Term
from ...terms.draws import Trials
from ...terms.events import Variable
from ...terms.notation import UNION, Notation, Printed
from ...terms.statements import Graph, Independence, Statement
from ..inquiry import Inquiry

MOST_PATHS = 12
MOST_STEPS = 20_000  # of the walk that looks for paths to show


class Path(Term):
    """Nodes in a row. Each flag says whether the arrow after that node points forwards."""

    __match_args__ = ("forwards",)
    _plain = 1
    forwards: tuple[bool, ...]

    def printed(self, notation: Notation) -> Printed:
        forward = notation.arrow("", "")
        arrows = {True: forward, False: forward.replace("->", "<-").replace(r"\to", r"\leftarrow")}
        rest = (arrows[way] + notation.show(node) for way, node in zip(self.forwards, self.args[1:], strict=True))
        return notation.show(self.args[0]) + "".join(rest), UNION


def separated(inquiry: Inquiry, statement: Statement) -> tuple[Theorem, list[Item]] | None:
    if not isinstance(statement, Independence):
        return None
    knowledge = inquiry.knowledge
    for fact in knowledge.stated:
        if isinstance(fact, Graph) and graph_implies(fact.parents, statement):
            theorem = axioms.separation(knowledge.theorem(fact), statement)
            return theorem, [
                *_blocked_paths(fact.parents, statement),
                Step("d-separation", theorem, Text("d-separation")),
            ]
        if isinstance(fact, Trials):
            with suppress(Refusal):
                theorem = separate_draws(knowledge.theorem(fact), statement)
                return theorem, [Step("independence", theorem, Text("these are about different draws"))]
    return None


def _blocked_paths(parents: Parents, statement: Independence) -> Iterator[Item]:
    each = (
        member.proper if isinstance(member, Variable) else diagram(member).variable for member in statement.each.members
    )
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
    for node, arrives, leaves in zip(path[1:], forwards, forwards[1:], strict=False):
        if arrives and not leaves:
            if node not in opened:
                return [
                    Path(forwards, *path),
                    Text("the arrows meet at {node}, and neither it nor a descendant is given", node=node),
                ]
        elif node in observed:
            return [Path(forwards, *path), Text("{node} is given", node=node)]
    raise Refusal("a blocked path", path)
