"""Numbers built from variables: `if`, parity, a number that stands for a variable, and where one has no value."""

from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from .arithmetic import ZERO, Add, Alias, Div, Mul, Num, Operation, Quantity, number
from .base import Term
from .events import (
    And,
    Compare,
    Conditionable,
    Count,
    Event,
    Minus,
    Not,
    Or,
    Random,
    Value,
    conjunction,
    disjunction,
    opposite,
)
from .functions import Power, Remainder
from .quantities import Measure, Sum, is_random


class Choice(Random):
    """`then if condition else otherwise`."""

    condition: Event
    then: Quantity
    otherwise: Quantity

    @property
    def in_parts(self) -> Quantity:
        return Add(Mul(self.then, Count(self.condition)), Mul(self.otherwise, Count(opposite(self.condition))))


class Unlisted(Random):
    """A variable from `variable: X`. Its values are some finite set of numbers."""

    name: str
    has_list = False


class Parity(Compare):
    """`X mod 2 = 0`, typed as `X is even`."""


class Among(Or, init=False):
    """`X + Y = 2 or X + Y = 4`, typed as `X + Y in {2, 4}`."""


class Tabulated(Conditionable):
    """A number built from variables, in the place of a variable, with the values that it can take."""

    numbers: tuple[Fraction | int, ...]
    number: Quantity

    def _is_well_formed(self) -> bool:
        is_exact = {int, Fraction}.issuperset(map(type, self.numbers))
        return bool(self.numbers) and is_exact and all(low < high for low, high in pairwise(self.numbers))

    @cached_property
    def cases(self) -> tuple[Event, ...]:
        return tuple([takes(self.number, value) for value in self.numbers])


def takes(random: Quantity, value: Fraction | int) -> Event:
    """The event that the number has this value."""
    if isinstance(random, Value) and (position := random.variable.places.get(value)) is not None:
        return random.variable.events[position]
    return Compare("=", random, number(value))


def is_listed(term: Quantity) -> bool:
    """Whether it has finitely many values, which are plain numbers."""
    match term:
        case Choice(_, then, otherwise):
            return is_listed(then) and is_listed(otherwise)
        case Operation():
            return all(map(is_listed, term.parts))
    return isinstance(term, Num) or (isinstance(term, Random) and term.has_list)


def unaliased(term: Quantity) -> Quantity:
    while type(term) is Alias:
        term = term.meaning
    return term


def gap(term: Term) -> Event | None:
    """Where a number or an event has no value, as it divides by zero there. Most have no such place.

    In `A and B` or `A or B`, a part with no value does not matter where the other parts decide.
    """
    if not term.parts or isinstance(term, (Measure, Sum)):
        return None
    if type(term) is Not:
        return gap(term.operand)
    if "_gap" not in term.__dict__:
        term.__dict__["_gap"] = _gap(term)
    return term.__dict__["_gap"]


def _may_be_zero(bottom: Quantity) -> bool:
    """A formula in parameters is left out: that it is not zero is no event."""
    return not bottom.top if isinstance(bottom, Num) else is_listed(bottom) or is_random(bottom)


def _gap(term: Term) -> Event | None:
    match term:
        case Minus(left, right):
            return gap(And(left, Not(right)))
        case Choice(condition, then, otherwise):
            branches = zip((condition, opposite(condition)), (gap(then), gap(otherwise)), strict=True)
            found = [gap(condition), *(conjunction([case, own]) for case, own in branches if own is not None)]
        case Div(_, bottom) | Remainder(_, bottom) if _may_be_zero(bottom):
            found = [*map(gap, term.parts), takes(bottom, 0)]
        case Power(base, exponent) if is_random(term):
            found = [*map(gap, term.parts), And(takes(base, 0), Compare("<", exponent, ZERO))]
        case _:
            found = list(map(gap, term.parts))
    if not (gaps := [own for own in found if own is not None]):
        return None
    plain = [part for part in term.parts if isinstance(part, Event) and gap(part) is None]
    undecided = plain if isinstance(term, And) else map(opposite, plain) if isinstance(term, Or) else ()
    return conjunction([disjunction(gaps), *undecided])
