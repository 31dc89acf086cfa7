"""Finite variables and the events built from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn, Self

from ..language import InputError, Text
from . import Outside, operator_for
from .arithmetic import NEGATED, Add, Quantity, are_whole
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
    """`A | B` in Python, on its way into `P`, or `X | B` on its way into `E`."""

    def __init__(self, event: Event | Quantity, condition: Event) -> None:
        self.event = event
        self.condition = condition

    def __or__(self, other: object) -> NoReturn:
        raise second_bar()

    def __bool__(self) -> bool:
        return bool(self.event)

    def __lt__(self, other: object) -> NoReturn:
        raise InputError(Text("in Python the bar binds more tightly than a comparison"), Text("add brackets"))

    __le__ = __gt__ = __ge__ = __lt__

    def __repr__(self) -> str:
        return f"{self.event} | {self.condition}"


def second_bar() -> InputError:
    return InputError(
        Text('a second bar: the bar means "given", never "or"'),
        Text("write P(A | B & C) for two conditions, or Or(A, B) for a union"),
    )


class Variable(Conditionable, init=False):
    """A variable with finitely many values, which are exclusive and exhaustive. A partition's name is empty."""

    name: str
    values: tuple[str, ...]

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

    def _is_well_formed(self) -> bool:
        return {str}.issuperset(map(type, self.values)) and 0 < len(self.values) == len(set(self.values))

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
    def positions(self) -> Mapping[str, int]:
        return MappingProxyType({label: position for position, label in enumerate(self.values)})

    @cached_property
    def numbers(self) -> tuple[Fraction | int, ...] | None:
        """The values as numbers, if all of them are numbers."""
        numbers = []
        for label in self.values:
            if (number := int(label) if _is_short_whole(label) else read_numeral(label)) is None:
                return None
            numbers.append(number)
        return tuple(numbers)

    @cached_property
    def places(self) -> Mapping[Fraction | int, int]:
        """The position of each number, if no two values are the same one."""
        found = {number: position for position, number in enumerate(self.numbers or ())}
        return MappingProxyType(found if len(found) == len(self.values) else {})

    def equals(self, value: object) -> Event:
        label = str(value)
        if label not in self.positions:
            raise InputError(Text("{value} is not a value of {name}", value=label, name=self.name))
        return Is(self, self.positions[label])

    @property
    def free_symbols(self) -> set[Any]:
        return {self}

    __add__, __sub__, __mul__, __truediv__, __pow__, __mod__ = map(operator_for, ("+", "-", "*", "/", "^", "mod"))
    __radd__, __rsub__, __rmul__, __rtruediv__, __rpow__ = (operator_for(sign, is_reflected=True) for sign in "+-*/^")
    __lt__, __le__, __gt__, __ge__, __abs__, __neg__ = map(operator_for, ("<", "<=", ">", ">=", "abs", "negative"))


def _is_short_whole(label: str) -> bool:
    return len(label) < 20 and label.isascii() and label.removeprefix("-").isdigit()


class YesNo(Variable, init=False):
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

    name: str
    size: str


class Is(Event, leaf=True):
    """A variable has the value at this position."""

    variable: Variable
    position: int

    def _is_well_formed(self) -> bool:
        return 0 <= self.position < len(self.variable.values)

    @property
    def label(self) -> str:
        return self.variable.name if isinstance(self.variable, YesNo) else self.variable.values[self.position]

    @property
    def free_symbols(self) -> set[Any]:
        return {self}


class In(Event, leaf=True):
    variable: Variable
    positions: tuple[int, ...]

    def _is_well_formed(self) -> bool:
        return are_whole(self.positions) and all(map(range(len(self.variable.values)).__contains__, self.positions))

    @property
    def free_symbols(self) -> set[Any]:
        return {self.variable}


class Each(Event):
    """Whichever case of a variable, an event or a family is meant: `Weather` in P(Weather), or A_i."""

    index: str
    over: Conditionable


class Compare(Event):
    """A comparison of numbers built from variables, or of two variables' labels."""

    sign: str
    left: Term
    right: Term

    def _is_well_formed(self) -> bool:
        kind = Variable if isinstance(self.left, Variable) else Quantity
        return self.sign in NEGATED and isinstance(self.left, kind) and isinstance(self.right, kind)


class Random(Quantity):
    """A number that depends on the outcome, and is no operation on others. It stands only in an event or a mean."""

    has_list = True  # of finitely many values

    @property
    def in_parts(self) -> Quantity | None:
        """The same number as a sum of simpler ones, if it is one."""
        return None


class Value(Random, leaf=True):
    """The number that a variable takes."""

    variable: Variable


class Count(Random, init=False, rest=Event):
    """How many of these events happen."""

    parts: tuple[Event, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, *events: Event) -> Self: ...

    @property
    def events(self) -> Sequence[Event]:
        return self.parts

    @property
    def in_parts(self) -> Quantity | None:
        indicators = tuple(map(Count, self.events))
        return None if indicators in ((), (self,)) else Add(*indicators)


class Not(Event):
    operand: Event


class And(Event, init=False, rest=Event):
    """With no parts, the whole sample space."""

    parts: tuple[Event, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, *parts: Event) -> Self: ...


class Or(Event, init=False, rest=Event):
    """With no parts, the impossible event."""

    parts: tuple[Event, ...] = field(init=False)

    def __new__(cls, *parts: object) -> Self:
        return super().__new__(cls, *map(as_event, parts))


class Minus(Event):
    left: Event
    right: Event


class Named(Event):
    """An event with a name from `let`."""

    name: str
    meaning: Event


def as_event(thing: object) -> Event:
    if isinstance(thing, Event):
        return thing
    if isinstance(thing, Conditionable) and not isinstance(thing, Family):
        return Each("", thing)
    if isinstance(thing, Quantity):
        return Outside.applied("each", thing)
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
    flat = dict.fromkeys([inner for part in parts for inner in (part.parts if isinstance(part, And) else (part,))])
    return next(iter(flat)) if len(flat) == 1 else And(*flat)


def disjunction(parts: Iterable[Event]) -> Event:
    flat = dict.fromkeys([inner for part in parts for inner in (part.parts if isinstance(part, Or) else (part,))])
    return next(iter(flat)) if len(flat) == 1 else Or(*flat)


def conjuncts(event: Event) -> list[Event]:
    """Events that all happen just when this one does."""
    if isinstance(event, And):
        return [inner for part in event.parts for inner in conjuncts(part)]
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
