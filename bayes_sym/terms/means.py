"""The mean of a number built from variables, and what is defined by it: variance, deviation and covariance."""

from functools import cached_property

from .arithmetic import Add, Mul, Neg, Pow, Quantity, Sqrt
from .events import OMEGA, Each, Event, Family
from .quantities import Measure, free_indices


class Moment(Measure):
    """Its last part is its condition, and the others are numbers. Those may hold parameters and other measures."""

    @property
    def numbers(self) -> tuple[Quantity, ...]:
        return self.fields[:-1]

    @property
    def condition(self) -> Event:
        return self.fields[-1]


class Mean(Moment):
    """E(number | given). The kernel's `axioms.expectation` defines it."""

    number: Quantity
    given: Event = OMEGA


class Spread(Moment):
    """A quantity that stands for its meaning."""

    @property
    def meaning(self) -> Quantity:
        raise NotImplementedError


class Variance(Spread):
    number: Quantity
    given: Event = OMEGA

    @cached_property
    def meaning(self) -> Mean:
        return Mean(Pow(2, centred(self.number, self.given)), self.given)


class Deviation(Spread):
    number: Quantity
    given: Event = OMEGA

    @cached_property
    def meaning(self) -> Sqrt:
        return Sqrt(Variance(self.number, self.given))


class Covariance(Spread):
    first: Quantity
    second: Quantity
    given: Event = OMEGA

    @cached_property
    def meaning(self) -> Mean:
        return Mean(Mul(centred(self.first, self.given), centred(self.second, self.given)), self.given)


def centred(number: Quantity, given: Event) -> Quantity:
    return Add(number, Neg(Mean(number, given)))


OUTCOMES = Family("ω", "n")  # so fine a partition that every variable has one value in each of its events


class Values(Family):
    """The partition by the values of a number, which need not be listed."""

    name: str
    size: str
    number: Quantity

    def _is_well_formed(self) -> bool:
        return not free_indices(self.number)


class At(Measure):
    """The value of a number at one outcome in the event that `each` stands for. All numbers take the same outcome."""

    number: Quantity
    each: Each
