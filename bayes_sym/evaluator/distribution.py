"""The exact value of a term, and the truth of a statement, in one fully specified distribution."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from ..clock import tick
from ..kernel.diagram import (
    FALSE,
    TRUE,
    Constraints,
    Diagram,
    among,
    constraints,
    diagram,
    follow,
    intersection,
    nodes,
    outcomes,
    positions,
)
from ..kernel.expectation import members_of, valued_cases
from ..kernel.independence import product_equations
from ..kernel.refusal import Refusal
from ..kernel.theorem import SIGNS
from ..terms.arithmetic import Add, Neg, Num, Operation, Parameter, Quantity, Relation, Root, Sqrt, Statement, divide
from ..terms.base import find, replace
from ..terms.draws import Summary, UpTo
from ..terms.events import OMEGA, Event, Variable, conjunction
from ..terms.functions import Power
from ..terms.means import Mean, Spread
from ..terms.quantities import Measure, Prob, Sum
from ..terms.random_numbers import takes, unaliased
from ..terms.statements import Graph, Independence, Provided, Row, conditions, gaps, null
from ..terms.steps import Whole, is_unending
from ..terms.tabled import Tabled
from .laws import Outcomes, column, outcomes_at, scope_of, size_of
from .reals import Number, Real, has_epsilon, is_exact, real_root, sign, square_root
from .separation import markov_conditions

MOST_CELLS = 300_000  # ways that the variables of a number can go, which are listed

Weights = tuple[Sequence[Number], int]  # a flat table of probabilities, and the scale that they are multiplied by


Undefined = ZeroDivisionError  # a condition or a denominator is zero in this distribution


class Distribution:
    """A distribution, with a value for each parameter. A subclass says what `joint` is."""

    is_endless = False  # whether it has values for waits, and for steps with a letter

    def __init_subclass__(cls) -> None:
        if not cls.__module__.startswith(f"{__package__}."):
            raise Refusal("a distribution of a kind that this package evaluates", cls.__name__)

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
        (weight,), scale = self.joint((), constraints(event))
        return divide(weight, scale)

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        """The probability of the event together with each way that the variables can go, the last changing fastest."""
        raise NotImplementedError

    def _joint_by_cases(self, over: Sequence[Variable], event: Constraints) -> Weights:
        table = []
        for case in itertools.product(*(variable.events for variable in over)):
            (weight,), scale = self.joint((), Constraints.of([*map(diagram, case), *event.tests], event.masks))
            table.append(divide(weight, scale))
        return table, 1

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

    def mean(self, mean: Mean) -> Number:
        if isinstance(number := unaliased(mean.number), Add | Neg):
            return number.of(*(self.mean(Mean(part, mean.given)) for part in number.parts))
        values, weights = self.law(number, mean.given)
        return divide(sum(map(mul, weights, values)), sum(weights))

    def law(self, number: Quantity, given: Event) -> tuple[Sequence[Number], Sequence[Number]]:
        """Values that the number takes where the event happens, some perhaps twice, and weights in proportion."""
        for stopped in find(number, UpTo, stop=(Measure, Event))[:1]:
            return self._law_by_cases(number, given, stopped)
        if size_of(scope := scope_of(number)) > MOST_CELLS:
            return self._wide_law(number, given)
        listed, weights = self._outcomes(scope, given)
        return column(number, listed, len(weights), self.value), weights

    def _outcomes(self, scope: Sequence[Variable], given: Event) -> tuple[Outcomes, Sequence[Number]]:
        table = self.relative(scope, given)
        places = [place for place, weight in enumerate(table) if weight]
        return outcomes_at(scope, places), [table[place] for place in places]

    def _wide_law(self, number: Quantity, given: Event) -> tuple[Sequence[Number], Sequence[Number]]:
        cases = valued_cases(Mean(number, given), members_of(number))
        weighted = [(value, weight) for value, case in cases if sign(weight := self.value(Prob(case, given).joint))]
        return [self.value(value) for value, _ in weighted], [weight for _, weight in weighted]

    def _law_by_cases(self, number: Quantity, given: Event, stopped: UpTo) -> tuple[list[Number], list[Number]]:
        values, weights = list[Number](), list[Number]()
        for last in outcomes(stopped.last):
            case = conjunction([given, takes(stopped.last, last)])
            if sign(chance := self.value(Prob(case))):
                own, shares = self.law(replace(number, {stopped: stopped.statistic.up_to(last)}, stop=Measure), case)
                values, unit = values + list(own), divide(chance, sum(shares))
                weights += [share * unit for share in shares]
        return values, weights

    def _require(self, needed: Iterable[Relation]) -> None:
        if not all(map(self._decide, needed)):
            raise Undefined

    def value(self, term: Quantity) -> Number:
        if term not in self._values:
            self._values[term] = self._evaluate(term)
        return self._values[term]

    def _evaluate(self, term: Quantity) -> Number:
        match term:
            case Num():
                return term.value
            case Prob() | Mean() if is_unending(term):
                raise Refusal("a distribution that goes on without end", term)
            case Power(_, exponent) if not self.holds(Whole(exponent)):
                raise Undefined
            case Prob(event, given):
                self._require(map(null, gaps(term)))
                return self.probability(event) if given is OMEGA else self.conditional(term)
            case Mean():
                self._require(conditions(term))
                return self.mean(term)
            case Spread():
                return self.value(term.meaning)
            case Operation():
                return term.of(*map(self.value, term.parts))
            case Parameter() if term in self.parameters:
                return self.parameters[term]
            case Sqrt(operand):
                if sign(self.value(operand)) < 0:
                    raise Undefined
                return square_root(self.value(operand))
            case Root():
                return real_root(term)
            case Sum() if not term.is_open:
                return self.value(term.written_out)
        raise Refusal("a quantity that the distribution fixes", term)

    def holds(self, statement: Statement) -> bool:
        """Whether the statement has a meaning here and is true."""
        tick()
        try:
            return self._decide(statement)
        except Undefined:
            return False

    def _decide(self, statement: Statement) -> bool:
        match statement:
            case Relation(relation, left, right):
                return sign(self.value(left) - self.value(right)) in SIGNS[relation]
            case Row(prob, value):
                self._require(map(null, gaps(prob)))
                stated = self.value(value)
                try:
                    return not sign(self.value(prob) - stated)
                except Undefined:
                    return True
            case Provided():
                self._require(conditions(statement))
                return not sign(self.probability(statement.given)) or self._decide(statement.relation)
            case Whole(number):
                return not isinstance(value := self.value(number), Real) and not value % 1
            case Independence():
                return all(map(self._decide, product_equations(statement)))
            case Tabled():
                return all(map(self._decide, statement.rows))
            case Graph():
                return all(map(self._decide, markov_conditions(statement)))
        raise Refusal("a statement that can be evaluated", statement)


class _Constants(Distribution):
    """Evaluates terms that have the same value in every distribution."""

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        raise Refusal("a constant", event)

    def value(self, term: Quantity) -> Number:
        return self._evaluate(term)


CONSTANTS = _Constants({}, [])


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

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        if over:
            return self._joint_by_cases(over, event)
        shape = intersection([*event.tests, *itertools.starmap(among, event.masks.items())])
        return [sum(self.points[at][0] for at in self.inside(shape))], 1

    def _outcomes(self, scope: Sequence[Variable], given: Event) -> tuple[Outcomes, Sequence[Number]]:
        points = [self.points[at] for at in self.inside(diagram(given))]
        found = {v: [outcome.get(v, len(v.values) - 1) for _, outcome in points] for v in map(_finite, scope)}
        return found, [weight for weight, _ in points]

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
        if _finite(variable) not in self._by_value:
            having = self._by_value[variable] = {}
            for at, (_, outcome) in enumerate(self.points):
                position = outcome.get(variable, len(variable.values) - 1)
                having[position] = having.get(position, 0) | 1 << at
        return self._by_value[variable]


def _finite(tested: object) -> Variable:
    """A statistic is no variable that an outcome can set as it likes."""
    if not isinstance(tested, Variable) or isinstance(tested, Summary):
        raise Refusal("an event about finite variables", tested)
    return tested


def happens(node: Diagram, outcome: Mapping[Variable, int]) -> bool:
    while node.branches:
        if not isinstance(node.variable, Variable):
            raise Refusal("an event about finite variables", node.variable)
        node = follow(node, outcome.get(node.variable, len(node.variable.values) - 1))
    return node is TRUE
