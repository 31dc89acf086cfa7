"""`graph:`."""

from collections import deque
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ...language import InputError, Text
from ...problem.facts import Fact
from ...terms.events import Is, Variable, YesNo, variables
from ...terms.statements import Graph
from ..line import Line
from ..resolver import Resolver
from ..scope import Scope
from ..syntax import Node, Parser
from .facts import FactReader


class GraphReader(FactReader):
    """All the `graph:` lines in force draw one graph. The last of a part states it."""

    kind = "graph"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, hint = Parser(line, start), Text("write it as {example}", example="graph: B -> A, E -> A, A -> J")
        self.line, self.nodes = line, []
        self.paths: list[list[Node]] = []
        while not self.paths or (arrow := parser.accept("->")) or parser.accept(","):
            token = parser.token
            if token.kind not in ("name", "quoted"):
                raise parser.unexpected(hint)
            if not self.paths or not arrow:
                self.paths.append([])
            self.nodes.append(Node("quoted", token.start, parser.take().end, token.text))
            self.paths[-1].append(self.nodes[-1])
        self.end = parser.token.start
        parser.finish(hint)

    def declare(self, scope: Scope) -> None:
        scope.paths[self.line] = self.paths

    def entries(self, scope: Scope) -> Iterable[Fact]:
        if self.line != next(reversed(scope.paths)):
            return []
        nodes: dict[Variable, None] = {}
        edges: dict[tuple[Variable, Variable], None] = {}
        for line, paths in scope.paths.items():
            resolver = Resolver(line, scope)
            for path in paths:
                members = [_node(resolver, node) for node in path]
                nodes.update(dict.fromkeys(members))
                edges.update(dict.fromkeys(pairwise(members)))
        graph = Graph(tuple(edges), *nodes)
        require_acyclic(graph)
        return [self.fact([graph])]


def _node(resolver: Resolver, node: Node) -> Variable:
    found = resolver.events.conditionable(node)
    if isinstance(found, Is) and isinstance(found.variable, YesNo):
        found = found.variable
    if not isinstance(found, Variable):
        owner = variables(found)[0]
        hint = Text("write {choices}", choices=owner) if isinstance(found, Is) and owner.name else None
        raise resolver.error(node, Text("{name} is neither a variable nor a plain event", name=node.text), hint)
    return found


def require_acyclic(graph: Graph) -> None:
    try:
        TopologicalSorter(graph.parents).prepare()
    except CycleError as error:
        cycle = " -> ".join(map(str, error.args[1]))
        raise InputError(
            Text("the arrows go round in a circle: {cycle}", cycle=cycle), Text("remove one of them")
        ) from None
