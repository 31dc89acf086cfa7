"""The ways of drawing. Each says how likely some draws are, in one case of whatever they depend on."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, inf, lcm, perm
from typing import NamedTuple, Protocol

from ..terms.arithmetic import are_whole, divide
from .reals import Number, Real
from .sequences import Ways


class Scheme(Protocol):
    @property
    def weights(self) -> Sequence[Number]:
        """In proportion to the probability of each value at the next draw."""

    @property
    def most_draws(self) -> float: ...

    def after(self, mask: int) -> "Scheme":
        """How the later draws go after one with a value in the mask, for events that do not tell those values apart."""

    def chance(self, ways: Ways) -> tuple[Number, int]:
        """The probability of these sequences, as a numerator and a whole denominator."""


def _by_kind(weights: Sequence[Number], ways: Ways) -> list[Number]:
    return [sum([weights[at] for at in values]) for values in ways.values]


class WithReplacement(NamedTuple):
    """The multinomial formula."""

    weights: Sequence[Number]
    most_draws: float = inf

    def after(self, mask: int) -> Scheme:
        return self

    def chance(self, ways: Ways) -> tuple[Number, int]:
        rates, whole = _by_kind(self.weights, ways), 1
        if not are_whole(rates):
            rates = [divide(rate, sum(rates)) for rate in rates]
        if not any(isinstance(rate, Real) for rate in rates):
            # Whole numbers with no common factor keep the powers small.
            unit = Fraction(gcd(*(rate.numerator for rate in rates)), lcm(*(rate.denominator for rate in rates)))
            rates = [rate * unit.denominator // unit.numerator for rate in rates]
            whole = sum(rates)
        return ways.weighted(pow, rates), whole**ways.draws


class WithoutReplacement(NamedTuple):
    """The hypergeometric formula. The weights are the numbers of balls."""

    weights: Sequence[int]

    @property
    def most_draws(self) -> float:
        return sum(self.weights)

    def after(self, mask: int) -> Scheme:
        # After a draw that cannot happen nothing matters, so any ball will do.
        taken = max(range(len(self.weights)), key=lambda at: (bool(self.weights[at]), mask >> at & 1))
        return WithoutReplacement([balls - 1 if at == taken else balls for at, balls in enumerate(self.weights)])

    def chance(self, ways: Ways) -> tuple[Number, int]:
        return ways.weighted(perm, _by_kind(self.weights, ways)), perm(sum(self.weights), ways.draws)
