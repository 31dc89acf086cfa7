"""Whole letters, the steps of a Markov chain, and the unknowns that stand for its states."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from .arithmetic import ZERO, Add, Neg, Num, Parameter, Quantity, Relation, Statement
from .base import IllFormed, T, Term, subterms
from .draws import Draw, Fold, Occurrences, Tally, at_draw
from .events import Compare, Count, Event, In, Is, Value, Variable, variables
from .functions import Greatest, Least
from .quantities import Measure
from .waiting import Streak, Through, is_open_ended


class Whole(Statement):
    """The number is an integer."""

    number: Quantity


class ChainStep(Variable, init=False, leaf=True):
    """`rain[5]`, which has no letter, or `rain[n+1]`."""

    source: Variable
    letter: str
    offset: int

    def __new__(cls, source: Variable, letter: str, offset: int) -> Self:
        return Term.__new__(cls, source, letter, offset)

    def _is_well_formed(self) -> bool:
        number = f"{self.letter}{self.offset:+}".removesuffix("+0") if self.letter else self.offset
        self.__dict__.update(name=f"{self.source.name}[{number}]", values=self.source.values)
        return not isinstance(self.source, Draw | ChainStep) and bool(self.letter or self.offset >= 0)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple([at_draw(event, self) for event in self.source.events])

    @property
    def number(self) -> Quantity:
        return shifted(Parameter(self.letter), self.offset) if self.letter else Num(self.offset)

    @cached_property
    def next(self) -> "ChainStep":
        return type(self)(self.source, self.letter, self.offset + 1)

    def at(self, number: Quantity) -> Variable:
        letter, offset = letter_and_offset(number)
        return ChainStep(self.source, letter, offset)


class NthDraw(ChainStep, init=False):
    """`six[n]`, of trials."""

    def at(self, number: Quantity) -> Variable:
        letter, offset = letter_and_offset(number)
        return NthDraw(self.source, letter, offset) if letter else Draw(self.source, offset)


def letter_and_offset(number: Term) -> tuple[str, int]:
    """`n + 1` as its two parts. A plain number has no letter."""
    match number:
        case Parameter(name):
            return name, 0
        case Num(top, 1):
            return "", top
        case Neg(Num(top, 1)):
            return "", -top
        case Add():
            letters, offsets = zip(*map(letter_and_offset, number.parts), strict=True)
            if len(named := list(filter(None, letters))) <= 1:
                return "".join(named), sum(offsets)
    raise IllFormed(f"{number} is not a letter plus a whole number")


def shifted(number: Quantity, offset: Fraction | int) -> Quantity:
    if not offset:
        return number
    size = Num(abs(offset.numerator), offset.denominator)
    return Add(*(number.parts if isinstance(number, Add) else [number]), size if offset > 0 else Neg(size))


class Markov(Statement):
    """Each step of the variable, from this one on, depends on those before only through the last, by one table."""

    first: int
    source: Variable


class TransitionEntry(Statement):
    """An entry of that table: from the value at one position to that at another."""

    before: int
    after: int
    source: Variable
    value: Quantity

    def _is_well_formed(self) -> bool:
        return 0 <= self.before < len(self.source.values) > self.after >= 0


NO_HORIZON = Neg(ZERO)


class Onward(Measure):
    """A probability or a mean for a process that starts afresh in some state. Only the evaluator makes the state.

    `name` and `index` are how it prints. `horizon` is what the letters in its numbers of draws come to.
    """

    name: str
    index: str
    state: Hashable
    horizon: Quantity = NO_HORIZON


class LeastWhole(Measure):
    """`least n: …`, the least n ≥ 1 for which the relation holds."""

    letter: Parameter
    relation: Relation


def is_unending(term: Term) -> bool:
    """Whether it is about more than a fixed number of draws or steps."""
    return is_open_ended(term) or any(isinstance(own, ChainStep) and own.letter for own in variables(term))


def all_letters(term: Term) -> list[Parameter]:
    """Its parameters, those inside events and in the numbers of steps included."""
    inside = [Parameter(own.letter) for own in variables(term) if isinstance(own, ChainStep) and own.letter]
    return list(dict.fromkeys([*(part for part in subterms(term) if isinstance(part, Parameter)), *inside]))


def with_letter(term: T, letter: Parameter, value: Quantity, keeps_ranges: bool = False) -> T:
    """The term with a value put for the letter. What then has a fixed number of draws is written as such."""

    def put(part: Any) -> Any:
        match part:
            case Parameter():
                return value if part is letter else part
            case ChainStep() if part.letter == letter.name:
                return part.at(shifted(value, part.offset))
            case Is(ChainStep()) | In(ChainStep()) | Value(ChainStep()):
                return at_draw(part, put(part.variable))
            case LeastWhole():
                raise IllFormed(f"{part} binds a letter")
        changed = part.with_parts(*map(put, part.parts)) if part.parts else part
        if isinstance(changed, Add) and part.parts[0] is letter and isinstance(value, Add):
            return Add(*value.parts, *changed.parts[1:])
        if isinstance(changed, Through) and not (keeps_ranges or all_letters(changed.last)):
            return spelled_out(changed, letter_and_offset(changed.last)[1])
        if isinstance(changed, Streak) and not is_open_ended(changed):
            count = changed.left
            return Tally((count.last,), count.event) if isinstance(count, Occurrences) else Compare(*changed.fields)
        return changed

    return put(term)


def spelled_out(statistic: Through, last: int) -> Quantity:
    name, body, numbers = statistic.name, statistic.body, range(statistic.first, last + 1)
    if not numbers and name == "sum":
        return ZERO
    event = statistic.counted
    if not statistic.is_of_a_chain:
        return Fold(name, numbers, body) if event is None else Occurrences(numbers.start, last, event)
    each = [at_draw(body, ChainStep(variables(body)[0], "", number)) for number in numbers]
    if event is not None:
        return StepCount(*(own.parts[0] for own in each))
    return {"sum": Add, "max": Greatest, "min": Least}[name](*each)


class StepCount(Count, init=False):
    """`count(rain[1..5])`."""
