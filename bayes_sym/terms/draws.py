"""A variable that is drawn again and again: its numbered draws, counts among them, and how they are drawn."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from .base import Term
from .events import (
    OMEGA,
    And,
    Compare,
    Event,
    In,
    Is,
    Named,
    Not,
    Or,
    Variable,
    YesNo,
    conjunction,
    opposite,
    variables,
)
from .notation import ATOM, COMPARISON, UNION
from .quantities import Alias, Count, Num, Value
from .statements import Group, Statement

if TYPE_CHECKING:
    from .notation import Notation, Printed


class Drawn(Is):
    """A numbered draw has the value at this position."""

    variable: "Draw"

    def printed(self, notation: "Notation") -> "Printed":
        text, level = notation.printed(Is(self.variable.source, self.position))
        if level == ATOM:
            return f"{text}[{self.variable.numbering}]", ATOM
        return notation.show(self.variable) + text.removeprefix(notation.show(self.variable.source)), level


class Draw(Variable):
    """`Ball[2]`. The first draw is the variable itself under another spelling."""

    __match_args__ = ("source", "index")
    event_type = Drawn
    source: Variable
    index: int

    def __new__(cls, source: Variable, index: int) -> Self:
        draw = Term.__new__(cls, source, index)
        draw.name, draw.values = f"{source.name}[{index}]", source.values
        return draw

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[object, ...]]:
        return type(self), self.fields

    @property
    def numbering(self) -> str:
        return str(self.index)

    @property
    def proper(self) -> Variable:
        return self.source if self.index == 1 else self

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(at_draw(event, self) for event in self.source.events)

    def printed(self, notation: "Notation") -> "Printed":
        return f"{notation.show(self.source)}[{self.numbering}]", ATOM


class _Span(Draw):
    """`Ball[1..7]`, only to be printed. Its index is the pair of ends."""

    @property
    def numbering(self) -> str:
        return "{}..{}".format(*self.fields[1])


def at_draw(term: Term, draw: Draw) -> Term:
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
        case Named(_, meaning) | Alias(_, meaning):
            return at_draw(meaning, draw)
    return term.with_args(*(at_draw(part, draw) for part in term.args))


def source_of(variable: Variable) -> Variable:
    return variable.source if isinstance(variable, Draw) else variable


def has_later_draws(term: Term) -> bool:
    """Whether the term is about any draw but a first."""
    return any(isinstance(variable, Draw) for variable in variables(term))


class Occurrences(Count):
    """In how many of the draws from `first` to `last` the event happens."""

    __match_args__ = ("first", "last", "event")
    _plain = 2
    first: int
    last: int
    event: Event

    @cached_property
    def variable(self) -> Draw:
        return Draw(variables(self.event)[0], self.last)

    @property
    def events(self) -> list[Event]:
        source = self.variable.source
        return [at_draw(self.event, Draw(source, index)) for index in range(self.first, self.last + 1)]

    def printed(self, notation: "Notation") -> "Printed":
        span = _Span(self.variable.source, (self.first, self.last))  # type: ignore[arg-type]
        return f"{notation.word('count')}({notation.show(at_draw(self.event, span))})", ATOM


class Tally(Event):
    """`3 white, 2 black`: exclusive events happen this often in the first draws, in any order."""

    __match_args__ = ("counts",)
    _plain = 1
    counts: tuple[int, ...]

    @cached_property
    def variable(self) -> Draw:
        return Draw(variables(self.args[0])[0], sum(self.counts))

    def after(self, draws: int) -> Event:
        """The same counts, in the draws that follow the first `draws`. One count goes without saying, if it can."""
        pairs = list(zip(self.counts, self.args, strict=True))
        if len(pairs) == len(self.variable.values) > 1:
            pairs.pop()
        first, last = draws + 1, draws + self.variable.index
        return conjunction(Compare("=", Occurrences(first, last, event), Num(count)) for count, event in pairs)

    @cached_property
    def meaning(self) -> Event:
        pairs = zip((*self.counts, 0), (*self.args, opposite(Or(*self.args))), strict=True)
        return And(*(Compare("=", Occurrences(1, self.variable.index, event), Num(count)) for count, event in pairs))

    def printed(self, notation: "Notation") -> "Printed":
        return notation.COMMA.join(
            _counted(notation, *pair) for pair in zip(self.counts, self.args, strict=True)
        ), UNION


def _counted(notation: "Notation", count: int, event: Event) -> str:
    is_word = isinstance(event, Not) and isinstance(event.operand, Is) and isinstance(event.operand.variable, YesNo)
    return f"{count}{notation.SPACE}{notation.show(event) if is_word else notation.within(event, ATOM)}"


class Trials(Statement):
    """The variable's draws are alike and independent, for every way that `each` can go."""

    __match_args__ = ("source", "each")
    source: Variable
    each: Group

    def printed(self, notation: "Notation") -> "Printed":
        after = notation.COMMA.join(map(notation.show, self.each.members))
        return _headed(notation, "trials", notation.show(self.source), after)


class Urn(Statement):
    """Given the event, the variable is drawn without replacement from this many of each value."""

    __match_args__ = ("contents", "source", "given")
    _plain = 1
    contents: tuple[int, ...]
    source: Variable
    given: Event

    def printed(self, notation: "Notation") -> "Printed":
        pairs = zip(self.contents, self.source.values, strict=True)
        balls = notation.COMMA.join(f"{count}{notation.SPACE}{notation.name(value)}" for count, value in pairs if count)
        body = notation.SPACE.join([notation.show(self.source), notation.word("from"), balls])
        return _headed(notation, "urn", body, "" if self.given is OMEGA else notation.show(self.given))


def _headed(notation: "Notation", keyword: str, body: str, after: str) -> "Printed":
    return f"{notation.word(keyword)}:{notation.SPACE}{body}{notation.BAR * bool(after)}{after}", COMPARISON
