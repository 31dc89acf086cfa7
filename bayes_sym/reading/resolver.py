"""Turns the syntax of one line into terms, within a scope."""

from .. import limits
from ..language import InputError, Text
from ..terms.base import Term, subterms
from ..terms.events import Each, Event, Named
from ..terms.quantities import Alias, Quantity, free_indices
from ..terms.statements import Relation
from .draws import DrawReader
from .events import EventReader
from .line import Line
from .quantities import QuantityReader
from .scope import Definition, Scope
from .syntax import Node

_ARITHMETIC = ("add", "multiply", "group", "negative", "power")


class Resolver:
    def __init__(self, line: Line, scope: Scope, is_working: bool = False) -> None:
        self.is_working = is_working  # whether the line is a step of a `check:`
        self.line = line
        self.scope = scope
        self.summed: list[Each] = []  # the indices of the sums around the current place
        self.events = EventReader(self)
        self.draws = DrawReader(self)
        self.numbers = QuantityReader(self, inside=False)
        self.inner = QuantityReader(self, inside=True)

    def source(self, node: Node) -> str:
        return self.line.text[node.start : node.end]

    def error(self, node: Node, cause: Text, hint: Text | None = None) -> InputError:
        return self.line.error(cause, hint, node.start)

    def event(self, node: Node) -> Event:
        return self._closed(self.events.read(node), node)

    def quantity(self, node: Node) -> Quantity:
        return self._closed(self.numbers.read(node), node)

    def _closed(self, term: Term, node: Node) -> Term:
        for each in free_indices(term):
            hint = Text("name one of its values, as {example}, or sum over it", example=each.over.cases[0])
            raise self.error(node, Text("{name} is a variable, not an event", name=each.over), hint)
        return term

    def relations(self, node: Node) -> list[Relation]:
        """Each link of a chain such as 0 < P(B) < 1."""
        if node.kind != "compare":
            hint = Text("state a fact, as P(A) = 0.5, or ask, as P(A) = ?")
            raise self.error(node, Text("this line neither states nor asks anything"), hint)
        for sign in node.signs:
            if sign.kind == "≈":
                raise self.line.error(
                    Text("≈ belongs only in a check:"), Text("write =, or give a range with <"), sign.start
                )
        sides = list(map(self.quantity, node.children))
        return [Relation(sign.kind, *pair) for sign, *pair in zip(node.signs, sides, sides[1:], strict=False)]

    def defined(self, node: Node) -> Named | Alias:
        """What a name from `let` stands for."""
        name, definitions = node.text, self.scope.definitions
        meaning = definitions[name]
        if meaning is None:
            raise self.error(node, Text("{name} is defined in terms of itself", name=name))
        if isinstance(meaning, Definition):
            definitions[name] = None
            if sum(other is None for other in definitions.values()) > limits.NESTING:
                raise self.error(node, Text("this is nested too deeply"))
            meaning = definitions[name] = Resolver(meaning.line, self.scope)._meaning(name, meaning.node)
        return meaning

    def _meaning(self, name: str, node: Node) -> Named | Alias:
        kinds = self._kinds(node)
        if "event" in kinds:
            meaning: Named | Alias = Named(name, self.event(node))
        else:
            meaning = Alias(name, self.inner.read(node) if "variable" in kinds else self.quantity(node))
        # Each use of a name stands for all of its meaning, so names that use names can grow exponentially.
        for count, _ in enumerate(subterms(meaning)):
            if count > limits.DEFINITION_SIZE:
                raise self.error(node, Text("{name} is too large when written out", name=name))
        return meaning

    def _kinds(self, node: Node) -> set[str]:
        """Whether the leaves of a sum or product are events, variables or plain numbers."""
        if node.kind in _ARITHMETIC:
            return set().union(*map(self._kinds, node.children))
        if node.kind == "index":
            return self._kinds(node.children[0])
        if node.kind not in ("name", "quoted"):
            is_count = node.kind == "call" and node.text.lower() == "count"
            return {
                "variable"
                if is_count
                else "number"
                if node.kind in ("number", "call", "frac", "sqrt", "sum")
                else "event"
            }
        if node.text in self.scope.definitions:
            meaning = self.defined(node)
            return {"event" if isinstance(meaning, Named) else "variable" if meaning.is_random else "number"}
        if node.text in self.scope.variables:
            return {"variable"}
        return {"number" if node.text in self.scope.parameter_names or node.text in self.scope.constants else "event"}
