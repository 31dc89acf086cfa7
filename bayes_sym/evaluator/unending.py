"""A distribution of the first few draws and steps, carried on without end."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..kernel.diagram import Constraints
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Parameter, Quantity, Statement, number
from ..terms.base import IllFormed, T, replace
from ..terms.draws import Sampling, WholeSeries
from ..terms.events import OMEGA, Variable, variables
from ..terms.means import Mean
from ..terms.quantities import Prob, measures
from ..terms.statements import conditions
from ..terms.steps import ChainStep, Markov, TransitionEntry, all_letters, is_unending, with_letter
from .distribution import Distribution, Weights
from .linear import fixed_point
from .reals import Number, Real, sign
from .walks import MayNotEnd, State, Walk


class Continued(Distribution):
    """The base has to obey the tables at the steps that it has. The facts about those steps see to that."""

    is_endless = True

    def __init__(self, base: Distribution, statements: Sequence[Statement]) -> None:
        super().__init__(base.parameters, [])
        self.base, self.statements, self.is_family = base, tuple(statements), base.is_family

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        return self.base.joint(over, event)

    def _decide(self, statement: Statement) -> bool:
        if is_unending(statement):
            return super()._decide(statement)
        return self.base._decide(statement)

    def _evaluate(self, term: Quantity) -> Number:
        if not is_unending(term):
            return self.base.value(term)
        if not isinstance(term, Prob | Mean):
            return super()._evaluate(term)
        # A mean inside it, as in a variance, may be about a step that the base does not have.
        fixed = ranged = _in_numbers(term, {own: self.value(own) for own in measures(term.parts[0])})
        for letter in all_letters(term):
            value = number(self._rational(letter))
            try:
                fixed, ranged = with_letter(fixed, letter, value), with_letter(ranged, letter, value, keeps_ranges=True)
            except IllFormed:
                raise Refusal("a value that numbers a draw", value) from None
        if not (is_unending(fixed) or any(isinstance(own, ChainStep) for own in variables(fixed))):
            return self.base.value(fixed)
        self._require(conditions(term))
        return self._walked(ranged)

    def _rational(self, letter: Parameter) -> Fraction:
        if isinstance(value := self.base.value(letter), Real):
            raise Refusal("a rational value for a letter", value)
        return value

    def _walked(self, measure: Prob | Mean) -> Number:
        drawings = [
            own for own in self.statements if isinstance(own, Sampling | WholeSeries | Markov | TransitionEntry)
        ]
        fixed = [_in_numbers(own, self.parameters) for own in drawings]
        walk = Walk(fixed, measure, lambda weight: not sign(self.base.value(weight)))
        rows: dict[State, dict[State | None, Any]] = {}
        for state, moves in walk.moves.items():
            row = rows[state] = {None: int(walk.stuck[state])} if state in walk.stuck else {}
            for weight, parts in moves if state not in walk.stuck else ():
                for size, other in parts:
                    row[other] = row.get(other, 0) + self.base.value(weight) * size
        try:
            values = fixed_point(rows)
        except ZeroDivisionError:
            raise MayNotEnd(()) from None
        if any(isinstance(value, Real) for value in values.values()):
            raise Refusal("rational probabilities", measure)
        start = walk.start(lambda state: number(values[state]))
        if walk.divisor.event is OMEGA:
            return self.value(start)
        return self.value(replace(start, {walk.divisor: number(self._walked(walk.divisor))}))


def _in_numbers(term: T, values: Mapping[Any, Number]) -> T:
    return replace(term, {own: number(value) for own, value in values.items() if not isinstance(value, Real)})
