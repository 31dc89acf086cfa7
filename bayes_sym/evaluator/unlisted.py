"""A distribution that also gives values to the variables of `variable:`, which have no list of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from ..clock import tick
from ..kernel.diagram import TRUE, Constraints, carried_out, diagram
from ..kernel.independence import cells
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Operation, Quantity, Statement, divide
from ..terms.base import find
from ..terms.events import Conditionable, Event, Variable, conjunction
from ..terms.means import Values
from ..terms.quantities import Prob
from ..terms.random_numbers import Choice, Unlisted
from ..terms.statements import Independence, IndependentNumbers
from .distribution import Distribution, Weights
from .laws import Outcomes, column, scope_of
from .reals import Number, expression_of, sign


class Way(NamedTuple):
    """Given the event, the variables have these values with this probability, whatever else happens."""

    given: Event
    chance: Number
    values: Mapping[Unlisted, Number]


class WithUnlisted(Distribution):
    """The events of the ways exclude each other, and one of them happens. A variable that a way leaves out is 0."""

    def __init__(self, base: Distribution, ways: Sequence[Way]) -> None:
        self.base, self.ways = base, [way._replace(values=dict(way.values)) for way in ways]
        super().__init__(base.parameters, [each for way in self.ways for each in (way.chance, *way.values.values())])
        self.is_family |= base.is_family
        left, totals = TRUE, defaultdict[Event, Number](int)
        for given, chance, _ in self.ways:
            totals[given] += chance
        for given, total in totals.items():
            if sign(total - 1) or not diagram(given) <= left:
                raise Refusal("exclusive events, each with probabilities that add up to 1", given)
            left &= ~diagram(given)
        if ~left is not TRUE or any(sign(way.chance) < 0 for way in self.ways):
            raise Refusal("events of which one happens, and probabilities that are not negative", self.ways)

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        return self.base.joint(over, event)

    def law(self, number: Quantity, given: Event) -> tuple[Sequence[Number], Sequence[Number]]:
        if not find(number, Unlisted):
            return self.base.law(number, given)
        rows = list(self.rows([number], given))
        return [value for (value,), _ in rows], [weight for _, weight in rows]

    def rows(self, terms: Sequence[Quantity | Event], given: Event) -> Iterator[tuple[tuple[Number, ...], Number]]:
        """Values that the terms take together where the event happens, some perhaps twice, with their probabilities."""
        scope = list({variable: None for term in terms for variable in scope_of(term)})
        for way in self.ways:
            tick()
            if sign(chance := way.chance * self.base.value(Prob(case := conjunction([given, way.given])))):
                outcomes, weights = self.base._outcomes(scope, case)
                columns = [self._column(term, way, outcomes, len(weights)) for term in terms]
                unit = divide(chance, sum(weights))
                yield from zip(zip(*columns, strict=True), [weight * unit for weight in weights], strict=True)

    def _column(self, term: Quantity | Event, way: Way, outcomes: Outcomes, count: int) -> list[Number]:
        if isinstance(term, Unlisted):
            return [way.values.get(term, 0)] * count
        if not isinstance(term, Operation | Choice):
            return column(term, outcomes, count, self.value)
        parts = [self._column(part, way, outcomes, count) for part in term.fields[-len(term.parts) :]]
        return list(map(partial(carried_out, term) if isinstance(term, Operation) else _chosen, *parts))

    def _decide(self, statement: Statement) -> bool:
        if isinstance(statement, IndependentNumbers):
            stated = statement.statement
            return all(self._are_apart(stated, conjunction([stated.given, way])) for way in cells(stated.each.members))
        return super()._decide(statement) if find(statement, Unlisted) else self.base._decide(statement)

    def _are_apart(self, statement: Independence, given: Event) -> bool:
        """Whether the joint table of the groups is the product of their own tables."""
        groups = [[term for member in group.members for term in _telling(member)] for group in statement.groups]
        joint, margins = defaultdict[tuple, Number](int), [defaultdict[tuple, Number](int) for _ in groups]
        for values, weight in self.rows([term for group in groups for term in group], given):
            each = map(expression_of, values)
            joint[keys := tuple(tuple(next(each) for _ in group) for group in groups)] += weight
            for margin, key in zip(margins, keys, strict=True):
                margin[key] += weight
        whole = sum(joint.values())
        return not any(
            sign(prod([whole] * (len(groups) - 1), start=joint[keys]) - prod(map(dict.__getitem__, margins, keys)))
            for keys in product(*margins)
        )


def _chosen(holds: Number, then: Number, otherwise: Number) -> Number:
    return then if holds else otherwise


def _telling(member: Conditionable) -> Sequence[Quantity | Event]:
    """Terms whose values tell how the member went."""
    return [member.number] if isinstance(member, Values) else member.cases
