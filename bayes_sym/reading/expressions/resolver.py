"""Turns the syntax of one line into terms, within a scope."""

from typing import TypeVar

from ...language import Text
from ...terms import limits
from ...terms.arithmetic import Alias, Quantity, Relation
from ...terms.base import Term, find, subterms
from ...terms.events import Event, Named
from ...terms.quantities import is_random
from ...terms.random_numbers import Unlisted
from ..names.compounds import PARITIES
from ..names.mentions import function_at, is_function
from ..names.misuse import require_closed
from ..names.scope import Definition, Scope
from ..syntax.line import Line, placed
from ..syntax.nodes import NAMES, Node, argument_of
from .comparisons import ComparisonReader
from .context import Context
from .draws import DrawReader
from .events import EventReader
from .functions import remainder_at, with_plain_denominators
from .quantities import QuantityReader
from .ratios import check_sides, proportions
from .values import ValueReader

Closed = TypeVar("Closed", Event, Quantity)

_ARITHMETIC = ("add", "multiply", "group", "negative", "power")
_NUMBERS = ("number", "call", "frac", "sqrt", "sum", "counting", "binom", "factorial", "ratio", "root", "choice")


class Resolver(Context):
    values: ValueReader
    events: EventReader
    numbers: QuantityReader

    def __init__(self, line: Line, scope: Scope, is_working: bool = False) -> None:
        super().__init__(line, scope, is_working)
        self.draws = DrawReader(self)
        self.values = ValueReader(self, self.draws)
        self.events = EventReader(self, self.draws, ComparisonReader(self, self.draws, self.values))
        self.numbers = QuantityReader(self, self.draws, inside=False)
        self.inner = QuantityReader(self, self.draws, inside=True)
        self.mixed = QuantityReader(self, self.draws, inside=False, has_variables=True)

    def event(self, node: Node) -> Event:
        return self._closed(self.events.read(node), node)

    def quantity(self, node: Node) -> Quantity:
        return self._closed(self.numbers.read(node), node)

    def cause(self, node: Node) -> Term:
        """An event, a variable or a number built from variables, whose cases are to be summed over."""
        is_number = node.text not in self.scope.variables and node.kind != "index" and "event" not in self.kinds(node)
        if is_number and is_random(number := self.inner.read(node)):
            return number
        return self.conditionable(node)

    def number(self, node: Node) -> Quantity:
        return self.mixed.read(node) if self.scope.is_random(node) else self.quantity(node)

    def _closed(self, term: Closed, node: Node) -> Closed:
        if self.has_index:
            with placed(self.line, node.start):
                require_closed(term)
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
        if (found := proportions(self, node)) is not None:
            return found
        self._refuse_two_facts(node)
        sides = list(map(self.quantity, node.children))
        if not {"ratio", "multiply"}.isdisjoint([side.kind for side in node.children]):
            check_sides([(self, *side) for side in zip(node.children, sides, strict=True)])
        return [Relation(sign.kind, *pair) for sign, *pair in zip(node.signs, sides, sides[1:], strict=False)]

    def _refuse_two_facts(self, node: Node) -> None:
        """`P(A) = 0.6 P(B) = 0.3`, with nothing between the two."""
        for side in node.children[1:-1]:
            if side.kind == "multiply" and len(side.children) == 2 and side.signs[0].kind == "beside":
                value, prob = side.children
                gap = self.line.text[value.end : prob.start]
                is_share = value.kind == "number" and (value.text[0] in "0." or value.text[-1] == "%")
                if prob.kind == "call" and prob.text in ("P", "Pr") and gap and (is_share or gap != " "):
                    cause = Text(
                        "{found} could be a product, or end one statement and start another", found=self.source(side)
                    )
                    first, second = self.source(value), self.source(prob)
                    raise self.line.two_readings(side.start, cause, f"{first}; {second}", f"{first} × {second}")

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
        kinds = self.kinds(node)
        if "variable" in kinds and not ("event" in kinds and self._has_events(node)):
            meaning: Named | Alias = Alias(name, self._closed(with_plain_denominators(self.mixed.read(node)), node))
        elif "event" in kinds:
            meaning = Named(name, self.event(node))
        else:
            meaning = Alias(name, self.quantity(node))
        # Each use of a name stands for all of its meaning, so names that use names can grow exponentially.
        for count, _ in enumerate(subterms(meaning)):
            if count > limits.DEFINITION_SIZE:
                raise self.error(node, Text("{name} is too large when written out", name=name))
        return meaning

    def _has_events(self, node: Node) -> bool:
        """`N heads` counts draws, and `X 为偶数` is an event too."""
        is_counted = node.kind == "multiply" and self.scope.is_event(node.children[-1].text)
        return is_counted or self.source(node).rstrip(")） ").endswith(PARITIES)

    def unlisted(self, node: Node) -> Quantity | None:
        """The number, if this is one that is built from an unlisted variable."""
        if not (self.scope.unlisted and self.kinds(node) - {"number"} == {"variable"}):
            return None
        is_labelled = (variable := self.values.variable(node)) is not None and variable.numbers is None
        return None if is_labelled or not find(number := self.mixed.read(node), Unlisted) else number

    def _is_function(self, node: Node, at: int) -> bool:
        return bool(function_at(node, at)) and is_function(
            self.scope, node.children[at], argument_of(node.children[at + 1])
        )

    def kinds(self, node: Node) -> set[str]:
        """Whether the leaves of a sum or product are events, variables or plain numbers."""
        node = self.respelt(self.plainly(node))
        if node.kind == "multiply" and (
            any(self._is_function(node, at) for at in range(len(node.signs))) or remainder_at(self, node, True)
        ):
            return {"variable" if self.scope.is_random(node) else "number"}
        if node.kind in _ARITHMETIC:
            return set().union(*map(self.kinds, node.children))
        if node.kind == "index":
            return self.kinds(node.children[0])
        if node.kind not in NAMES:
            return {"variable" if self.scope.is_random(node) else "number" if node.kind in _NUMBERS else "event"}
        if node.text in self.scope.definitions:
            meaning = self.defined(node)
            return {"event" if isinstance(meaning, Named) else "variable" if is_random(meaning) else "number"}
        if self.scope.is_random(node):
            return {"variable"}
        if self.numbers.bare_moment(node):
            return {"number"}
        return {"number" if node.text in self.scope.parameter_names or node.text in self.scope.constants else "event"}
