"""The exact value of a term, and the truth of a statement, in one fully specified distribution."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product

from ..terms.conversion import to_sympy
from ..terms.events import OMEGA, Event, Variable, conjunction
from ..terms.quantities import Add, Alias, Choose, Div, Mul, Neg, Num, Parameter, Pow, Prob, Quantity, Root, Sqrt, Sum
from ..terms.statements import Graph, Group, Independence, Relation, Row, Statement
from ..terms.tabled import Tabled
from .diagram import FALSE, TRUE, Constraints, Diagram, constraints, diagram, follow, nodes, positions
from .independence import ancestors, defining_triples, product_equation
from .reals import Number, exact, has_epsilon, is_exact, sign, square_root
from .refusal import Refusal
from .theorem import SIGNS

Weights = tuple[Sequence[Number], int]  # a flat table of probabilities, and the scale that they are multiplied by


class Undefined(Exception):
    """A condition or a denominator is zero in this distribution."""


class Distribution:
    """A distribution, with a value for each parameter. A subclass says what an event's probability is."""

    def __init__(self, parameters: Mapping[Parameter, Number], numbers: Iterable[Number]) -> None:
        self.parameters = dict(parameters)
        given = [*self.parameters.values(), *numbers]
        if not all(map(is_exact, given)):
            raise Refusal("exact real numbers", given)
        # With ε in it, this is a family of distributions, and a statement holds if it does for all small ε > 0.
        self.is_family = any(map(has_epsilon, given))
        self._values: dict[Quantity, Number] = {}
        self._posteriors: dict[tuple[Variable, Event], tuple[Sequence[Number], Number]] = {}

    def probability(self, event: Event) -> Number:
        raise NotImplementedError

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        """The probability of the event together with each way that the variables can go, the last changing fastest."""
        parts = event.parts
        cases = product(*(variable.events for variable in over))
        return [self.probability(conjunction([*case, *parts])) for case in cases], 1

    def relative(self, over: Sequence[Variable], event: Event) -> Sequence[Number]:
        """The same table, up to a positive factor."""
        return self.joint(over, constraints(event))[0]

    def posterior(self, variable: Variable, given: Event) -> tuple[Sequence[Number], Number]:
        """A weight for each of the variable's values, and their total."""
        if (variable, given) not in self._posteriors:
            weights = self.relative([variable.proper], given)
            self._posteriors[variable, given] = weights, sum(weights)
        if not sign(self._posteriors[variable, given][1]):
            raise Undefined
        return self._posteriors[variable, given]

    def conditional(self, prob: Prob) -> Number:
        return divide(self.value(prob.joint), self.value(Prob(prob.given)))

    def value(self, term: Quantity) -> Number:
        if term not in self._values:
            self._values[term] = self._evaluate(term)
        return self._values[term]

    def _evaluate(self, term: Quantity) -> Number:
        match term:
            case Num():
                return term.value
            case Prob(event, given):
                return self.probability(event) if given is OMEGA else self.conditional(term)
            case Add():
                return sum(map(self.value, term.args))
            case Mul():
                return math.prod(map(self.value, term.args))
            case Neg(operand):
                return -self.value(operand)
            case Div(top, bottom):
                return divide(self.value(top), self.value(bottom))
            case Pow(exponent, base) if exponent >= 0:
                return self.value(base) ** exponent
            case Parameter() if term in self.parameters:
                return self.parameters[term]
            case Alias(_, meaning):
                return self.value(meaning)
            case Sqrt(operand):
                if sign(self.value(operand)) < 0:
                    raise Undefined
                return square_root(self.value(operand))
            case Choose() | Root():
                return exact(to_sympy(term))
            case Sum() if not term.is_open:
                return self.value(term.written_out)
        raise Refusal("a quantity that the distribution fixes", term)

    def holds(self, statement: Statement) -> bool:
        """Whether the statement has a meaning here and is true."""
        try:
            return self._decide(statement)
        except Undefined:
            return False

    def _decide(self, statement: Statement) -> bool:
        match statement:
            case Relation(relation, left, right):
                return sign(self.value(left) - self.value(right)) in SIGNS[relation]
            case Row(prob, value):
                stated = self.value(value)
                try:
                    return not sign(self.value(prob) - stated)
                except Undefined:
                    return True
            case Independence():
                return all(self._decide(product_equation(*triple[:3])) for triple in defining_triples(statement))
            case Tabled():
                return all(map(self._decide, statement.rows))
            case Graph():
                return all(map(self._decide, markov_conditions(statement)))
        raise Refusal("a statement that can be evaluated", statement)


def divide(top: Number, bottom: Number) -> Number:
    if not sign(bottom):
        raise Undefined
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def markov_conditions(graph: Graph) -> list[Independence]:
    """What a graph says: given its parents, each node is independent of the other nodes that come before it."""
    parents = graph.parents
    order = sorted(parents, key=lambda node: len(ancestors(parents, [node])))
    found = []
    for position, node in enumerate(order):
        if others := [other for other in order[:position] if other not in parents[node]]:
            found.append(Independence(OMEGA, Group(*parents[node]), Group(node), Group(*others)))
    return found


class Points(Distribution):
    """Outcomes listed with their probabilities. An outcome gives each variable a value: by default, its last."""

    def __init__(
        self, points: Sequence[tuple[Number, Mapping[Variable, int]]], parameters: Mapping[Parameter, Number]
    ) -> None:
        self.points = [(weight, dict(outcome)) for weight, outcome in points]
        weights = [weight for weight, _ in self.points]
        super().__init__(parameters, weights)
        if any(sign(weight) < 0 for weight in weights) or sign(sum(weights) - 1):
            raise Refusal("probabilities that are not negative and add up to 1", weights)
        for variable, position in {pair for _, outcome in self.points for pair in outcome.items()}:
            if position not in range(len(variable.values)):
                raise Refusal(f"the position of a value of {variable}", position)
        self._by_value: dict[Variable, dict[int, int]] = {}

    def probability(self, event: Event) -> Number:
        return sum(self.points[at][0] for at in self.inside(diagram(event)))

    def inside(self, shape: Diagram) -> list[int]:
        """The places in `points` of the outcomes in an event."""
        found = {TRUE: (1 << len(self.points)) - 1, FALSE: 0}  # sets of places, as bit masks
        for node in sorted(nodes(shape), key=lambda node: -node.rank):
            having = self._having(node.variable)
            found[node] = sum(
                found[child] & sum(having.get(position, 0) for position in positions(mask))
                for mask, child in node.branches
                if found[child]
            )
        return positions(found[shape])

    def _having(self, variable: Variable) -> dict[int, int]:
        """For each value of the variable, the outcomes that have it."""
        if not isinstance(variable, Variable):
            raise Refusal("an event about finite variables", variable)
        if variable not in self._by_value:
            having = self._by_value[variable] = {}
            for at, (_, outcome) in enumerate(self.points):
                position = outcome.get(variable, len(variable.values) - 1)
                having[position] = having.get(position, 0) | 1 << at
        return self._by_value[variable]


def happens(node: Diagram, outcome: Mapping[Variable, int]) -> bool:
    while node.branches:
        if not isinstance(node.variable, Variable):
            raise Refusal("an event about finite variables", node.variable)
        node = follow(node, outcome.get(node.variable, len(node.variable.values) - 1))
    return node is TRUE
