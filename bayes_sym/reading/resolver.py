"""Turns the syntax of one line into terms, within a scope."""

import re

from .. import limits
from ..language import InputError, Text
from ..terms.base import Term, subterms
from ..terms.events import Each, Event, Named
from ..terms.quantities import Alias, Quantity, free_indices
from ..terms.statements import Relation
from .draws import DrawReader
from .events import EventReader
from .line import Line
from .mentions import argument_of, function_at, is_function
from .numerals import LOWERED, PLAIN_DIGITS
from .quantities import QuantityReader
from .ratios import check_sides, proportions
from .scope import Definition, Scope
from .syntax import Node, Parser
from .tokens import tokenise

_ARITHMETIC = ("add", "multiply", "group", "negative", "power")
_NUMBERS = ("number", "call", "frac", "sqrt", "sum", "counting", "binom", "factorial", "ratio", "root")
_SUBSCRIPT = re.compile(rf"(.+?)(?:_([0-9]+)|([{LOWERED}]+))")


class Resolver:
    def __init__(self, line: Line, scope: Scope, is_working: bool = False) -> None:
        self.is_working = is_working  # whether the line is a step of a `check:`
        self.line = line
        self.scope = scope
        self.has_index = False  # whether a variable has stood for each of its values
        self.summed: list[Each] = []  # the indices of the sums around the current place
        self.events = EventReader(self)
        self.draws = DrawReader(self)
        self.numbers = QuantityReader(self, inside=False)
        self.inner = QuantityReader(self, inside=True)

    def source(self, node: Node) -> str:
        return self.line.text[node.start : node.end]

    def error(self, node: Node, cause: Text, hint: Text | None = None) -> InputError:
        return self.line.error(cause, hint, node.start)

    def hyphen(self, left: Node, right: Node) -> InputError:
        found = self.line.text[left.start : right.end]
        cause = Text("{found} could be one name, or a difference", found=found)
        return self.line.two_readings(left.start, cause, f'"{found}"', f"{self.source(left)} - {self.source(right)}")

    def respelt(self, node: Node) -> Node:
        """A name in the file's one spelling of it, or `white₂` as `white[2]`. Any other node stays as it is."""
        name, scope = node.text, self.scope
        if node.kind != "name":
            return node
        if scope.drawings and (found := _SUBSCRIPT.fullmatch(name)) and not scope.has(scope.one_spelling(name)):
            owners = [found[1], *(owner.name for owner in scope.values.get(found[1], ()))]
            if any(owner in scope.drawings for owner in owners):
                index = node._replace(kind="number", text=(found[2] or found[3]).translate(PLAIN_DIGITS))
                return node._replace(kind="index", text="", children=(node._replace(text=found[1]), index))
        return node if (own := scope.one_spelling(name)) == name else node._replace(text=own)

    def plainly(self, node: Node) -> Node:
        """`C_5^2` as a power, or `5C2` as a product, where the file has `C_5` or `C2` as a name."""
        if node.kind != "counting":
            return node
        name = node.signs[0].text
        if not (self.scope.is_number(name) or self.scope.one_spelling(name) in self.scope.variables):
            return node
        parser = Parser(self.line, tokens=tokenise(self.line, node.start, node.end, is_event=True))
        plain = parser.product()
        parser.finish()
        return plain

    def event(self, node: Node) -> Event:
        return self._closed(self.events.read(node), node)

    def quantity(self, node: Node) -> Quantity:
        return self._closed(self.numbers.read(node), node)

    def _closed(self, term: Term, node: Node) -> Term:
        for each in free_indices(term) if self.has_index else ():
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

    def _is_function(self, node: Node, at: int) -> bool:
        return bool(function_at(node, at)) and is_function(
            self.scope, node.children[at], argument_of(node.children[at + 1])
        )

    def _kinds(self, node: Node) -> set[str]:
        """Whether the leaves of a sum or product are events, variables or plain numbers."""
        node = self.respelt(self.plainly(node))
        if node.kind == "multiply" and any(self._is_function(node, at) for at in range(len(node.signs))):
            return {"number"}
        if node.kind in _ARITHMETIC:
            return set().union(*map(self._kinds, node.children))
        if node.kind == "index":
            return self._kinds(node.children[0])
        if node.kind not in ("name", "quoted"):
            is_count = node.kind == "call" and node.text.lower() == "count"
            return {"variable" if is_count else "number" if node.kind in _NUMBERS else "event"}
        if node.text in self.scope.definitions:
            meaning = self.defined(node)
            return {"event" if isinstance(meaning, Named) else "variable" if meaning.is_random else "number"}
        if node.text in self.scope.variables:
            return {"variable"}
        return {"number" if node.text in self.scope.parameter_names or node.text in self.scope.constants else "event"}
