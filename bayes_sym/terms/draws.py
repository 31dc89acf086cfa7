"""A variable that is drawn again and again: its numbered draws, numbers that sum them up, and how they are drawn."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, Self

from ..clock import tick
from ..language import InputError, Text
from . import limits
from .arithmetic import ONE, ZERO, Add, Alias, Num, Quantity, Statement, are_whole, number
from .base import IllFormed, Term
from .events import (
    And,
    Compare,
    Count,
    Event,
    In,
    Is,
    Named,
    Or,
    Random,
    Value,
    Variable,
    conjunction,
    disjunction,
    opposite,
    variables,
)
from .functions import Greatest, Least
from .statements import Group, Independence

FOLDS = ("sum", "max", "min", "distinct")


class Draw(Variable, init=False, leaf=True):
    """`Ball[2]`. The first draw is the variable itself under another spelling."""

    source: Variable
    index: int

    def __new__(cls, source: Variable, index: int) -> Self:
        return Term.__new__(cls, source, index)

    def _is_well_formed(self) -> bool:
        self.__dict__.update(name=f"{self.source.name}[{self.index}]", values=self.source.values)
        return self.index >= 1 and not isinstance(self.source, Draw)

    @property
    def proper(self) -> Variable:
        return self.source if self.index == 1 else self

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(at_draw(event, self) for event in self.source.events)


class Numbered(Named, init=False):
    """`Ace[2]`: what a name from `let` says about one draw."""

    name: str
    index: int
    meaning: Event

    def __new__(cls, name: str, index: int, meaning: Event) -> Self:
        return Term.__new__(cls, name, index, meaning)

    @property
    def draw(self) -> Draw:
        return Draw(source_of(variables(self.meaning)[0]), self.index)


def at_draw(term: Term, draw: Variable) -> Any:
    """What a term about the variable says about one of its draws, or one step of its chain."""
    match term:
        case Is(_, position):
            return Is(draw, position)
        case In(_, positions):
            return In(draw, positions)
        case Value():
            return Value(draw)
        case Variable():
            return draw
        case Named(name, meaning) if isinstance(draw, Draw):
            return Numbered(name, draw.index, at_draw(meaning, draw))
        case Named(_, meaning) | Alias(_, meaning):
            return at_draw(meaning, draw)
    return term.with_parts(*(at_draw(part, draw) for part in term.parts))


def source_of(variable: Variable) -> Variable:
    return variable.source if isinstance(variable, (Draw, Summary)) else variable


def numbers_of_draws(variable: Variable) -> range:
    """The draws that a variable is about."""
    if isinstance(variable, Summary):
        return variable.statistic.draws
    return range(variable.index, variable.index + 1) if isinstance(variable, Draw) else range(1, 2)


def has_later_draws(term: Term) -> bool:
    """Whether the term is about any draw but a first."""
    return any(isinstance(variable, Draw) for variable in variables(term))


class Statistic(Random):
    """The sum, the largest, the least or the number of different values of `body`, over some draws of its variable."""

    name: str = field(init=False)
    draws: range = field(init=False)
    body: Term = field(init=False)

    @cached_property
    def variable(self) -> Draw:
        return Draw(variables(self.body)[0], self.draws[-1])

    def over(self, draws: range) -> "Statistic":
        raise NotImplementedError

    def up_to(self, last: Fraction | int) -> Quantity:
        """The same, of the draws up to that one. Of no draws, only the largest and the least have no value."""
        if last % 1:
            raise IllFormed(f"there is no draw {last}")
        draws = range(self.draws.start, int(last) + 1, self.draws.step)
        return self.over(draws) if draws or self.name in ("max", "min") else ZERO

    @property
    def spelled_out(self) -> Quantity:
        """The same number, in terms of single draws."""
        each = [at_draw(self.body, Draw(self.variable.source, index)) for index in self.draws]
        if self.name == "distinct":
            new = [_is_new(own, each[:at]) for at, own in enumerate(each) if at]
            return Add(ONE, Count(*new)) if new else ONE
        return {"sum": Add, "max": Greatest, "min": Least}[self.name](*each)

    @property
    def in_parts(self) -> Quantity | None:
        return self.spelled_out if self.name == "sum" else None

    def numbers_from(self, scores: Iterable[Any]) -> Sequence[Fraction | int]:
        """All that it can be, rising, where one draw can bring these."""
        if self.name == "distinct":
            return range(1, min(len(self.draws), len(set(scores))) + 1)
        rising = tuple(sorted(set(scores)))
        return _sums(rising, len(self.draws)) if self.name == "sum" else rising


def _is_new(value: Term, earlier: Iterable[Term]) -> Event:
    return And(*(Compare("!=", value, other) for other in earlier))


def _sums(rising: Sequence[Any], draws: int) -> Sequence[Fraction | int]:
    low = int(rising[0])
    if list(rising) == list(range(low, low + len(rising))):
        found: Collection[Any] = range(low * draws, (low + len(rising) - 1) * draws + 1)
    else:
        found = {0}
        for _ in range(draws):
            tick()
            if len(found := {total + value for total in found for value in rising}) > limits.VALUES + 1:
                break
    if len(found) > limits.VALUES + 1:
        raise InputError(Text("there are too many values"), Text("the limit is {limit}", limit=limits.VALUES))
    return found if isinstance(found, range) else tuple(sorted(found))


class Fold(Statistic):
    """`sum(Die[1..10])`. The body of `distinct` may be a variable with labels for values."""

    name: str
    draws: range
    body: Term

    def _is_well_formed(self) -> bool:
        is_number = isinstance(self.body, Quantity) or (self.name == "distinct" and isinstance(self.body, Variable))
        are_draws = bool(self.draws) and self.draws.start >= 1 and self.draws.step >= 1
        return self.name in FOLDS and is_number and are_draws and _are_about_one_variable([self.body])

    def over(self, draws: range) -> Statistic:
        return Fold(self.name, draws, self.body)


def pair_of_draws(left: Term, right: Term) -> Fold | None:
    """How many different values these show, if they are two draws of one variable."""
    first, second = (side.variable if isinstance(side, Value) else side for side in (left, right))
    if not (isinstance(first, Variable) and isinstance(second, Variable)) or Summary in (type(first), type(second)):
        return None
    source, (low, high) = source_of(first), sorted(numbers_of_draws(draw)[0] for draw in (first, second))
    if source is not source_of(second) or low == high:
        return None
    return Fold("distinct", range(low, high + 1, high - low), Value(source) if isinstance(left, Value) else source)


class Occurrences(Count, Statistic):
    """In how many of the draws from `first` to `last` the event happens."""

    first: int
    last: int
    event: Event

    def _is_well_formed(self) -> bool:
        self.__dict__.update(name="sum", draws=range(self.first, self.last + 1), body=Count(self.event))
        return 1 <= self.first <= self.last and _are_about_one_variable([self.event])

    def over(self, draws: range) -> Statistic:
        return Occurrences(draws[0], draws[-1], self.event)

    @property
    def events(self) -> list[Event]:
        return [at_draw(self.event, Draw(self.variable.source, index)) for index in self.draws]


class UpTo(Random):
    """`count(heads[1..N])`: a statistic whose last draw is not its own, but the whole number `last`."""

    statistic: Statistic
    last: Quantity


class Summary(Variable, init=False, leaf=True):
    """A statistic as a variable of its own. `numbers` rise, and hold all that it can be. The kernel makes these."""

    statistic: Statistic
    numbers: Sequence[Fraction | int]  # type: ignore[assignment]

    def __new__(cls, statistic: Statistic, numbers: Sequence[Fraction | int]) -> Self:
        return Term.__new__(cls, statistic, numbers)

    def _is_well_formed(self) -> bool:
        self.__dict__.update(name=f"{self.statistic.name}({self.source.name})", values=tuple(map(str, self.numbers)))
        return bool(self.numbers)

    @property
    def source(self) -> Variable:
        return self.statistic.variable.source

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple([Compare("=", self.statistic, number(value)) for value in self.numbers])

    def among(self, positions: Iterable[int]) -> Event:
        """That it has one of these values, with each run of them by its ends."""
        runs = []
        for _, pairs in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
            run = [at for _, at in pairs]
            ends = [(">=", run[0], 0), ("<=", run[-1], len(self.numbers) - 1)] if run[1:] else [("=", run[0], None)]
            runs.append(
                [Compare(sign, self.statistic, number(self.numbers[at])) for sign, at, end in ends if at != end]
            )
        return disjunction(map(conjunction, runs))


class Tally(Event, init=False, rest=Event):
    """`3 white, 2 black`: exclusive events happen this often in the first draws, in any order."""

    counts: tuple[int, ...]
    parts: tuple[Event, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, counts: tuple[int, ...], *events: Event) -> Self: ...

    def _is_well_formed(self) -> bool:
        return _are_counts(self.counts, len(self.parts)) and _are_about_one_variable(self.parts)

    @cached_property
    def variable(self) -> Draw:
        return Draw(variables(self.parts[0])[0], sum(self.counts))

    def after(self, draws: int) -> Event:
        """The same counts, in the draws that follow the first `draws`. One count goes without saying, if it can."""
        pairs = list(zip(self.counts, self.parts, strict=True))
        if len(pairs) == len(self.variable.values) > 1:
            pairs.pop()
        first, last = draws + 1, draws + self.variable.index
        return conjunction(Compare("=", Occurrences(first, last, event), Num(count)) for count, event in pairs)

    @cached_property
    def meaning(self) -> Event:
        pairs = zip((*self.counts, 0), (*self.parts, opposite(Or(*self.parts))), strict=True)
        return And(*(Compare("=", Occurrences(1, self.variable.index, event), Num(count)) for count, event in pairs))


def _are_about_one_variable(terms: Iterable[Term]) -> bool:
    mentioned = {variable for term in terms for variable in variables(term)}
    return len(mentioned) == 1 and not isinstance(mentioned.pop(), Draw)


def _are_counts(counts: tuple[int, ...], size: int) -> bool:
    return len(counts) == size and are_whole(counts) and any(counts) and min(counts) >= 0


class Trials(Statement):
    """The variable's draws are alike and independent, for every way that `each` can go."""

    source: Variable
    each: Group


class Urn(Statement, init=False, rest=Quantity):
    """Given the event, the variable is drawn from this many of each value. Each draw adds `added` like the one drawn.

    So without replacement that is -1. The same holds given anything more about `others`, and about all their draws,
    that makes the counts whole numbers which are not negative. Parameters in the counts make them so.
    """

    source: Variable
    given: Event
    others: Group
    added: Quantity

    if TYPE_CHECKING:

        def __new__(cls, source: Variable, given: Event, others: Group, added: Quantity, *counts: Quantity) -> Self: ...

    def _is_well_formed(self) -> bool:
        others = self.others.members
        are_others = all(isinstance(v, Variable) and source_of(v) is v and v is not self.source for v in others)
        return are_others and len(self.contents) == len(self.source.values)

    @property
    def contents(self) -> tuple[Quantity, ...]:
        return self.fields[4:]


TAKEN_OUT = Num(-1)


class WholeSeries(Statement):
    """An independence in which a member that is a variable with no number stands for all of its draws."""

    independence: Independence


Sampling = Trials | Urn  # how a variable is drawn
