"""The one way of drawing: from an urn, to which each draw adds some balls like the one drawn."""

from collections.abc import Sequence
from math import gcd, inf, lcm, perm, prod
from typing import NamedTuple

from ..terms.arithmetic import are_whole, divide
from .reals import Number, Real
from .sequences import Ways


class Scheme(NamedTuple):
    """How the draws go in one case of whatever they depend on. `added` is 0 with replacement, and -1 without.

    The weights are in proportion to the probability of each value at the next draw. They are whole numbers, unless
    the draws are with replacement and some probability is irrational.
    """

    weights: tuple[Number, ...]
    added: int = 0

    @staticmethod
    def alike(weights: Sequence[Number]) -> "Scheme":
        if not are_whole(weights):
            if any(isinstance(weight, Real) for weight in weights):
                return Scheme(tuple([divide(weight, sum(weights)) for weight in weights]))
            common = lcm(*(weight.denominator for weight in weights))
            weights = [int(weight * common) for weight in weights]
        unit = gcd(*weights) or 1  # whole numbers with no common factor keep the powers small
        return Scheme(tuple([weight // unit for weight in weights]))

    @property
    def most_draws(self) -> float:
        return sum(self.weights) if self.added < 0 else inf

    def after(self, position: int) -> "Scheme":
        """How the later draws go. After a draw that cannot happen nothing matters."""
        weights = list(self.weights)
        weights[position] = max(weights[position] + self.added, 0) if self.added else weights[position]
        return Scheme(tuple(weights), self.added)

    def ordered(self, balls: Number, draws: int) -> Number:
        """The ways to draw from among these balls, so many times running."""
        if self.added == 0:
            return balls**draws
        return perm(balls, draws) if self.added < 0 else prod(range(balls, balls + self.added * draws, self.added))

    def chance(self, ways: Ways) -> tuple[Number, int]:
        """The multinomial, hypergeometric or Pólya formula, as a numerator and a whole denominator."""
        balls = [sum([self.weights[at] for at in values]) for values in ways.values]
        if not are_whole(balls):
            return ways.weighted(pow, balls), 1
        if self.added == 0:
            balls = list(Scheme.alike(balls).weights)
        return ways.weighted(self.ordered, balls), self.ordered(sum(balls), ways.draws)
