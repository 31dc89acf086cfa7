"""Finite variables and the events built from them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self

import sympy

from ..language import InputError, Text
from .base import Term, subterms
from .numerals import read_numeral


class Conditionable(Term):
    """What can stand on either side of the bar."""

    def __and__(self, other: Any) -> "Event":
        return conjunction([as_event(self), as_event(other)])

    def __or__(self, other: Any) -> "Given":
        return Given(as_event(self), as_event(other))

    @property
    def cases(self) -> tuple["Event", ...]:
        """The exclusive and exhaustive ways that this can go."""
        raise NotImplementedError


class Event(Conditionable):
    def __invert__(self) -> "Event":
        return Not(self)

    def __sub__(self, other: Any) -> "Event":
        return Minus(self, as_event(other))

    def __bool__(self) -> NoReturn:
        raise InputError(
            Text("Python's `and`, `or` and `not` do not work on events"), Text("write A & B, Or(A, B) or ~A")
        )

    @property
    def cases(self) -> tuple["Event", ...]:
        return self, opposite(self)


class Given:
    """`A | B` in Python, on its way into `P`."""

    def __init__(self, event: Event, condition: Event) -> None:
        self.event = event
        self.condition = condition

    def __or__(self, other: object) -> NoReturn:
        raise second_bar()

    def __bool__(self) -> bool:
        return bool(self.event)

    def __repr__(self) -> str:
        return f"{self.event} | {self.condition}"


def second_bar() -> InputError:
    return InputError(
        Text('a second bar: the bar means "given", never "or"'),
        Text("write P(A | B & C) for two conditions, or Or(A, B) for a union"),
    )


class Variable(Conditionable):
    """A variable with finitely many values, which are exclusive and exhaustive. A partition's name is empty."""

    __match_args__ = ("name", "values")
    _plain = 2
    name: str
    values: tuple[str, ...]
    event_type: ClassVar[type["Is"] | None] = None  # for a variable whose events print in a way of their own

    def __new__(cls, name: str, values: Iterable[object]) -> Self:
        labels = tuple(map(str, values))
        if not labels or isinstance(values, str):
            raise InputError(Text("{name} needs a list of values", name=name))
        if len(set(labels)) < len(labels):
            seen: set[str] = set()
            for label in labels:
                if label in seen:
                    raise InputError(Text("the value {value} is listed twice", value=label))
                seen.add(label)
        return super().__new__(cls, name, labels)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple([Is(self, position) for position in range(len(self.values))])

    @property
    def cases(self) -> tuple[Event, ...]:
        return self.events

    @property
    def proper(self) -> "Variable":
        """The variable that this is a spelling of."""
        return self

    @cached_property
    def positions(self) -> dict[str, int]:
        return {label: position for position, label in enumerate(self.values)}

    @cached_property
    def numbers(self) -> tuple[Fraction, ...] | None:
        """The values as numbers, if all of them are numbers."""
        numbers = []
        for label in self.values:
            if (number := read_numeral(label)) is None:
                return None
            numbers.append(number)
        return tuple(numbers)

    def equals(self, value: object) -> Event:
        label = str(value)
        # An index of the values pays for itself only where there are many.
        if label not in (self.values if len(self.values) < 8 else self.positions):
            raise InputError(Text("{value} is not a value of {name}", value=label, name=self.name))
        return Is(self, self.values.index(label) if len(self.values) < 8 else self.positions[label])

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        return {self}


class YesNo(Variable):
    """The variable behind a plain event."""

    def __new__(cls, name: str) -> Self:
        return Term.__new__(cls, name, ("yes", "no"))

    @classmethod
    def in_use(cls, name: str) -> "YesNo | None":
        return cls.existing(name, ("yes", "no"))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return Is(self, 0), Not(Is(self, 0))


class Family(Conditionable):
    """A partition into any number of events, A_1 … A_k."""

    __match_args__ = ("name", "size")
    _plain = 2
    name: str
    size: str


class Is(Event):
    """A variable has the value at this position."""

    __match_args__ = ("variable", "position")
    _plain = 2
    variable: Variable
    position: int

    def __new__(cls, variable: Variable, position: int) -> "Is":
        return Term.__new__(variable.event_type or cls, variable, position)

    @property
    def label(self) -> str:
        return self.variable.name if isinstance(self.variable, YesNo) else self.variable.values[self.position]

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        return {self}


class In(Event):
    __match_args__ = ("variable", "positions")
    _plain = 2
    variable: Variable
    positions: tuple[int, ...]

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        return {self.variable}


class Each(Event):
    """Whichever case of a variable, an event or a family is meant: `Weather` in P(Weather), or A_i."""

    __match_args__ = ("index", "over")
    _plain = 1
    index: str
    over: Conditionable


class Compare(Event):
    """A comparison of numbers built from variables, or of two variables' labels."""

    __match_args__ = ("sign", "left", "right")
    _plain = 1
    sign: str
    left: Term
    right: Term


class Not(Event):
    __match_args__ = ("operand",)
    operand: Event


class And(Event):
    """With no operands, the whole sample space."""


class Or(Event):
    """With no operands, the impossible event."""

    def __new__(cls, *operands: Any) -> Self:
        return super().__new__(cls, *map(as_event, operands))


class Minus(Event):
    __match_args__ = ("left", "right")
    left: Event
    right: Event


class Named(Event):
    """An event with a name from `let`."""

    __match_args__ = ("name", "meaning")
    _plain = 1
    name: str
    meaning: Event


def as_event(thing: object) -> Event:
    if isinstance(thing, Event):
        return thing
    if isinstance(thing, Variable):
        return Each("", thing)
    if isinstance(thing, Given):
        raise second_bar()
    if isinstance(thing, bool):
        raise InputError(
            Text("`==` gives True or False, not an event"),
            Text('write P(Weather.equals("rain")), or P(rain) with the events from Weather.events'),
        )
    raise InputError(
        Text("{thing} is not an event", thing=repr(thing)),
        Text('make events with events("A B") or Variable("X", ["a", "b"]).events'),
    )


OMEGA = And()
EMPTY = Or()


def event_named(name: str) -> Event:
    return Is(YesNo(name), 0)


def events(names: str | Iterable[str]) -> tuple[Event, ...]:
    """Yes/no events, from names separated by spaces or commas, or from a list of names."""
    return tuple(map(event_named, names.replace(",", " ").split() if isinstance(names, str) else names))


def opposite(event: Event) -> Event:
    return event.operand if isinstance(event, Not) else Not(event)


def conjunction(parts: Iterable[Event]) -> Event:
    """The parts joined by "and", flat and without repeats."""
    if type(parts) is list and len(parts) == 1 and type(parts[0]) is not And:
        return parts[0]
    flat = dict.fromkeys([inner for part in parts for inner in (part._args if isinstance(part, And) else (part,))])
    return next(iter(flat)) if len(flat) == 1 else And(*flat)


def disjunction(parts: Iterable[Event]) -> Event:
    flat = dict.fromkeys([inner for part in parts for inner in (part._args if isinstance(part, Or) else (part,))])
    return next(iter(flat)) if len(flat) == 1 else Or(*flat)


def conjuncts(event: Event) -> list[Event]:
    """Events that all happen just when this one does."""
    if isinstance(event, And):
        return [inner for part in event._args for inner in conjuncts(part)]
    if isinstance(event, Minus):
        return [*conjuncts(event.left), opposite(event.right)]
    return [event]


def variables(term: Term) -> tuple[Variable, ...]:
    """The variables that a term mentions, in reading order."""
    found = term.__dict__.get("_variables")
    if found is None:
        mentioned: dict[Variable, None] = {}
        for part in subterms(term, stop=(Is, Variable)):
            if isinstance(variable := getattr(part, "variable", part), Variable):
                mentioned[variable.proper] = None
        found = term.__dict__["_variables"] = tuple(mentioned)
    return found
