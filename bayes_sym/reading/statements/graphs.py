"""`graph:`."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ...language import InputError, Place, Text
from ...language.errors import write_it_as
from ...problem.facts import cycle_in
from ...terms.events import Is, Variable, YesNo, variables
from ...terms.statements import Graph
from ...verdict.facts import Fact
from ..expressions.resolver import Resolver
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.nodes import Node
from ..syntax.parser import Parser
from .facts import FactReader


class GraphReader(FactReader):
    kind = "graph"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, hint = Parser(line, start), write_it_as("graph: B -> A, E -> A, A -> J")
        self.line, self.nodes = line, []
        self.paths: list[list[Node]] = []
        while not self.paths or (arrow := parser.accept("->")) or parser.accept(","):
            if not self.paths or not arrow:
                self.paths.append([])
            self.nodes.append(parser.name(hint)._replace(kind="quoted"))
            self.paths[-1].append(self.nodes[-1])
        self.end = parser.finish(hint)

    def statements(self, resolver: Resolver) -> Iterable[Graph]:
        paths = [[_node(resolver, node) for node in path] for path in self.paths]
        edges = dict.fromkeys(edge for path in paths for edge in pairwise(path))
        return [Graph(tuple(edges), *dict.fromkeys(node for path in paths for node in path))]

    def checked(self, fact: Fact, resolver: Resolver) -> Fact:
        return fact


def join_graphs(entries: list[Any], scope: Scope, file: str) -> None:
    """All the `graph:` and `network:` lines in force draw one graph. The last that is printed states it."""
    drawn = {
        at: statement
        for at, entry in enumerate(entries)
        if isinstance(entry, Fact)
        for statement in entry.statements
        if isinstance(statement, Graph)
    }
    if not drawn:
        return
    graphs = [*drawn.values()] if scope.graph is None else [scope.graph, *drawn.values()]
    edges = dict.fromkeys(edge for graph in graphs for edge in graph.edges)
    scope.graph = Graph(tuple(edges), *dict.fromkeys(node for graph in graphs for node in graph.parts))
    last = max(drawn, key=lambda at: (bool(entries[at].text), at))
    if cycle := cycle_in(scope.graph.parents):
        cause = Text("the arrows go round in a circle: {cycle}", cycle=" -> ".join(map(str, cycle)))
        raise InputError(cause, Text("remove one of them"), Place(file, entries[last].line))
    for at, own in drawn.items():
        others = tuple(statement for statement in entries[at].statements if statement is not own)
        entries[at] = entries[at]._replace(statements=(scope.graph, *others) if at == last else others)


def _node(resolver: Resolver, node: Node) -> Variable:
    found = resolver.events.conditionable(node)
    if isinstance(found, Is) and isinstance(found.variable, YesNo):
        found = found.variable
    if not isinstance(found, Variable):
        owner = variables(found)[0]
        hint = Text("write {choices}", choices=owner) if isinstance(found, Is) and owner.name else None
        raise resolver.error(node, Text("{name} is neither a variable nor a plain event", name=node.text), hint)
    return found
