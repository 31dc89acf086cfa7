"""A variable that is drawn again and again: its numbered draws, counts among them, and how they are drawn."""

from collections.abc import Iterable
from dataclasses import field
from typing import TYPE_CHECKING, Any, Self

from .arithmetic import Alias, Num, Statement, are_whole
from .base import Term
from .cached import cached_property
from .events import And, Compare, Count, Event, In, Is, Named, Or, Value, Variable, conjunction, opposite, variables
from .statements import Group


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


def at_draw(term: Term, draw: Draw) -> Any:
    """What a term about the variable says about one of its draws."""
    match term:
        case Is(_, position):
            return Is(draw, position)
        case In(_, positions):
            return In(draw, positions)
        case Value():
            return Value(draw)
        case Variable():
            return draw
        case Named(name, meaning):
            return Numbered(name, draw.index, at_draw(meaning, draw))
        case Alias(_, meaning):
            return at_draw(meaning, draw)
    return term.with_parts(*(at_draw(part, draw) for part in term.parts))


def source_of(variable: Variable) -> Variable:
    return variable.source if isinstance(variable, Draw) else variable


def has_later_draws(term: Term) -> bool:
    """Whether the term is about any draw but a first."""
    return any(isinstance(variable, Draw) for variable in variables(term))


class Occurrences(Count):
    """In how many of the draws from `first` to `last` the event happens."""

    first: int
    last: int
    event: Event

    def _is_well_formed(self) -> bool:
        return 1 <= self.first <= self.last and _are_about_one_variable([self.event])

    @cached_property
    def variable(self) -> Draw:
        return Draw(variables(self.event)[0], self.last)

    @property
    def events(self) -> list[Event]:
        source = self.variable.source
        return [at_draw(self.event, Draw(source, index)) for index in range(self.first, self.last + 1)]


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


def _are_about_one_variable(events: Iterable[Event]) -> bool:
    mentioned = {variable for event in events for variable in variables(event)}
    return len(mentioned) == 1 and not isinstance(mentioned.pop(), Draw)


def _are_counts(counts: tuple[int, ...], size: int) -> bool:
    return len(counts) == size and are_whole(counts) and any(counts) and min(counts) >= 0


class Trials(Statement):
    """The variable's draws are alike and independent, for every way that `each` can go."""

    source: Variable
    each: Group


class Urn(Statement):
    """Given the event, the variable is drawn without replacement from this many of each value."""

    contents: tuple[int, ...]
    source: Variable
    given: Event

    def _is_well_formed(self) -> bool:
        return _are_counts(self.contents, len(self.source.values))


Sampling = Trials | Urn  # how a variable is drawn
