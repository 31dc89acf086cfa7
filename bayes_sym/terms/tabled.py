"""A whole conditional table as one statement, so that a large model needs no term for each entry."""

import itertools
from collections.abc import Iterable
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from typing import TYPE_CHECKING, Self

from ..clock import ticking
from .arithmetic import Num, Statement, are_whole, decimal_if_exact, equation
from .events import Variable, conjunction
from .quantities import Prob
from .statements import Row

LONGEST_SCALE = 5000  # bits: about a hundred rows of floats, each with a total of its own


def common_scale(denominators: Iterable[int]) -> int:
    """Their least common multiple, or 0 where that is so long that fractions are quicker than whole numbers."""
    common = 1
    for denominator in set(denominators):
        if (common := lcm(common, denominator)) > denominator << LONGEST_SCALE:
            return 0
    return common


class Tabled(Statement, init=False, rest=Variable):
    """P(variable | parents) = weight / scale. The variable's value changes fastest, then the last parent's.

    With a scale of 0, each row is over its own total.
    """

    weights: tuple[int, ...]
    scale: int
    variable: Variable
    parts: tuple[Variable, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, weights: tuple[int, ...], scale: int, variable: Variable, *parents: Variable) -> Self: ...

    def _is_well_formed(self) -> bool:
        is_full = len(self.weights) == prod([len(variable.values) for variable in self.parts])
        has_scales = self.scale > 0 or (self.scale == 0 and is_full and min(self.totals) > 0)
        return is_full and has_scales and are_whole(self.weights) and len(set(self.parts)) == len(self.parts)

    @property
    def parents(self) -> tuple[Variable, ...]:
        return self.parts[1:]

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*[iter(self.weights)] * len(self.variable.values), strict=True)))

    def share(self, place: int) -> Fraction:
        return Fraction(self.weights[place], self.scale or self.totals[place // len(self.variable.values)])

    def entry(self, place: int) -> Num:
        return decimal_if_exact(self.share(place))

    @cached_property
    def rows(self) -> tuple[Statement, ...]:
        """All that the table says."""
        givens = map(conjunction, itertools.product(*(parent.events for parent in self.parents)))
        cells = enumerate(itertools.product(givens, self.variable.events))
        return tuple(Row(Prob(event, given), self.entry(place)) for place, (given, event) in ticking(cells))


class Uniform(Tabled, init=False):
    """Every value is equally likely."""

    def _is_well_formed(self) -> bool:
        return not self.parents and self.weights == (1,) * self.scale and super()._is_well_formed()

    @cached_property
    def rows(self) -> tuple[Statement, ...]:
        share = Num(1, self.scale)
        return tuple([equation(Prob(event), share) for event in ticking(self.variable.events)])


def uniform(variable: Variable) -> Uniform:
    return Uniform((1,) * len(variable.values), len(variable.values), variable)
