"""A whole conditional table as one statement, so that a large model needs no term for each entry."""

import itertools
from dataclasses import field
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING, Self

from .arithmetic import Num, Statement, are_whole, decimal_if_exact
from .cached import cached_property
from .events import Variable, conjunction
from .quantities import Prob
from .statements import Row


class Tabled(Statement, init=False, rest=Variable):
    """P(variable | parents) = weight / scale. The variable's value changes fastest, then the last parent's."""

    weights: tuple[int, ...]
    scale: int
    variable: Variable
    parts: tuple[Variable, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, weights: tuple[int, ...], scale: int, variable: Variable, *parents: Variable) -> Self: ...

    def _is_well_formed(self) -> bool:
        is_full = len(self.weights) == prod([len(variable.values) for variable in self.parts])
        return is_full and self.scale > 0 and are_whole(self.weights) and len(set(self.parts)) == len(self.parts)

    @property
    def parents(self) -> tuple[Variable, ...]:
        return self.parts[1:]

    def entry(self, weight: int) -> Num:
        return decimal_if_exact(Fraction(weight, self.scale))

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """All that the table says."""
        givens = map(conjunction, itertools.product(*(parent.events for parent in self.parents)))
        pairs = zip(itertools.product(givens, self.variable.events), self.weights, strict=True)
        return tuple(Row(Prob(event, given), self.entry(weight)) for (given, event), weight in pairs)
