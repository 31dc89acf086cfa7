"""Probabilities, and sums of them over the cases of a variable."""

from dataclasses import field
from functools import cached_property
from typing import Any

from ..language import InputError, Text
from .arithmetic import Parameter, Quantity, total
from .base import T, Term, find, replace, subterms
from .events import OMEGA, Each, Event, Family, Given, Random, as_event, conjunction, second_bar


class Measure(Quantity):
    """A number that the distribution fixes, such as a probability or a mean."""

    precedence = 1000  # it has its own brackets


class Prob(Measure):
    """P(event | given). Without a condition, `given` is the whole sample space."""

    event: Event
    given: Event = OMEGA
    parts: tuple[Event, Event] = field(init=False)

    @property
    def joint(self) -> "Prob":
        return self if self.given is OMEGA else Prob(conjunction([self.event, self.given]))


class Sum(Quantity):
    """The sum of `body` over every case of `each`."""

    each: Each
    body: Quantity

    @property
    def is_open(self) -> bool:
        """Whether the number of terms is a symbol."""
        return isinstance(self.each.over, Family)

    @cached_property
    def written_out(self) -> Quantity:
        return total(instance(self.body, self.each, case) for case in self.each.over.cases)

    def to_sympy(self) -> Any:
        return super().to_sympy() if self.is_open else self.written_out.to_sympy()


def instance(term: T, each: Each, case: Event) -> T:
    """The term with `case` put for `each`, wherever no sum binds it again."""
    rebound = {part: part for part in subterms(term) if isinstance(part, Sum) and part.each is each}
    return replace(term, {**rebound, each: case})


def free_indices(term: Term) -> list[Each]:
    if (found := term.__dict__.get("_free_indices")) is None:
        found = {}
        for part in subterms(term, stop=(Sum, Each)):
            if isinstance(part, Each):
                found[part] = None
            elif isinstance(part, Sum):
                found.update((each, None) for each in free_indices(part.body) if each is not part.each)
        term.__dict__["_free_indices"] = found
    return list(found)


def probabilities(term: Term) -> list[Prob]:
    """The probabilities in a term, in reading order, with finite sums written out."""
    return _outermost(term, Prob)


def measures(term: Term) -> list[Measure]:
    """The same, for probabilities and means alike. It leaves out those that stand inside a mean."""
    return _outermost(term, Measure)


def _outermost(term: Term, kind: type[T]) -> list[T]:
    found: dict[T, None] = {}
    for part in subterms(term, stop=(kind, Sum)):
        if isinstance(part, kind):
            found[part] = None
        elif isinstance(part, Sum):
            found.update(dict.fromkeys(_outermost(part.body if part.is_open else part.written_out, kind)))
    return list(found)


def P(*parts: Any) -> Prob:
    """The probability of events that all happen. In `P(A, B | C, D)` the bar splits the arguments."""
    sides: list[list[Event]] = [[]]
    for part in parts:
        if isinstance(part, Given):
            sides[-1].append(as_event(part.event))
            sides.append([part.condition])
        else:
            sides[-1].append(as_event(part))
    if len(sides) > 2:
        raise second_bar()
    if not parts:
        raise InputError(Text("P() needs an event"))
    return Prob(*map(conjunction, sides))


def parameters(term: Term) -> list[Parameter]:
    return find(term, Parameter, stop=Prob)


def is_constant(term: Term) -> bool:
    return not (measures(term) or parameters(term))


def is_random(term: Quantity) -> bool:
    """Whether it is built from variables, and so belongs inside an event or a mean."""
    return any(isinstance(part, Random) for part in subterms(term, stop=(Measure, Sum)))
