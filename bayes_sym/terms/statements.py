"""What a fact or a claim can say."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Self

from .arithmetic import ZERO, Div, Num, Quantity, Relation, Sqrt, Statement, equation
from .base import Term, subterms
from .events import OMEGA, Conditionable, Each, Event, Variable, conjunction
from .means import Moment
from .quantities import Measure, Prob, Sum, is_random
from .random_numbers import gap
from .waiting import Never, waits_in


def possible(event: Event) -> Relation:
    return Relation(">", Prob(event), ZERO)


def null(event: Event) -> Relation:
    return equation(Prob(event), ZERO)


def gaps(measure: Prob | Moment) -> list[Event]:
    """Where it would divide by zero. A denominator matters only where it has positive probability."""
    *subjects, given = measure.fields
    within = [conjunction([own, given]) for own in map(gap, subjects) if own is not None]
    return within if (outer := gap(given)) is None else [outer, *within]


class Row(Statement):
    """A row of a table: P(A | B) = value if B is possible at all. It says P(A and B) = value × P(B)."""

    prob: Prob
    value: Quantity

    @property
    def relation(self) -> Relation:
        given = self.prob.given
        return equation(self.prob.joint, self.value if given is OMEGA else self.value * Prob(given))


class Provided(Statement):
    """Like a row, a fact that holds if its measure's condition is possible at all, as `E(X | N = 2) >= 1`."""

    sign: str
    measure: Measure
    value: Quantity

    def _is_well_formed(self) -> bool:
        return self.sign in ("=", "<=", ">=") and isinstance(self.measure, Prob | Moment)

    @property
    def given(self) -> Event:
        return self.measure.fields[-1]

    @property
    def relation(self) -> Relation:
        return Relation(self.sign, self.measure * Prob(self.given), self.value * Prob(self.given))


class Group(Term, init=False, rest=Conditionable):
    """Events and variables taken together: everything that can be said with them."""

    parts: tuple[Conditionable, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, *members: Conditionable) -> Self: ...

    @property
    def members(self) -> tuple[Conditionable, ...]:
        return self.parts


class Independence(Statement, init=False, rest=Group):
    """The groups are mutually independent given the event `given`, for every way that `each` can go."""

    given: Event
    each: Group

    if TYPE_CHECKING:

        def __new__(cls, given: Event, each: Group, *groups: Group) -> Self: ...

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.fields[2:]


class IndependentNumbers(Statement):
    """An independence with an unlisted variable among its members. No finite list of equations says what it does."""

    statement: Independence


class Graph(Statement, init=False, rest=Variable):
    """Each node is independent of its non-descendants given its parents. The edges are (parent, child)."""

    edges: tuple[tuple[Variable, Variable], ...]
    parts: tuple[Variable, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, edges: tuple[tuple[Variable, Variable], ...], *nodes: Variable) -> Self: ...

    def _is_well_formed(self) -> bool:
        nodes = set(self.parts)
        return all(type(edge) is tuple and len(edge) == 2 and nodes.issuperset(edge) for edge in self.edges)

    @cached_property
    def parents(self) -> Mapping[Variable, tuple[Variable, ...]]:
        found: dict[Variable, list[Variable]] = {node: [] for node in self.parts}
        for parent, child in self.edges:
            found[child].append(parent)
        return MappingProxyType({node: tuple(parents) for node, parents in found.items()})


class ForEvery(Statement):
    """A relation that holds for every member of a family."""

    each: Each
    body: Relation


def conditions(term: Term) -> tuple[Relation, ...]:
    """What must hold for a term to have a meaning, innermost first."""
    known = term.__dict__.get("_conditions")
    if known is None:
        found: list[Relation] = []
        for part in subterms(term, stop=(Measure, Sum, Div, Sqrt, Row, Provided)):
            if isinstance(part, Prob | Moment):
                for number in part.numbers if isinstance(part, Moment) else ():
                    found += conditions(number)
                found += map(null, gaps(part))
                if (given := part.fields[-1]) is not OMEGA:
                    found.append(possible(given))
                for number in part.numbers if isinstance(part, Moment) else ():
                    found += (null(conjunction([Never(wait), given])) for wait in waits_in(number))
            elif isinstance(part, Div):
                found += conditions(part.top) + conditions(part.bottom)
                if not (part.bottom.top if isinstance(part.bottom, Num) else is_random(part.bottom)):
                    found.append(nonzero(part.bottom))
            elif isinstance(part, Sqrt):
                found += (*conditions(part.operand), Relation(">=", part.operand, ZERO))
            elif isinstance(part, Sum):
                found += conditions(part.body if part.is_open else part.written_out)
            elif isinstance(part, Row):
                found += (*map(null, gaps(part.prob)), *conditions(part.value))
            elif isinstance(part, Provided):
                found += (own for own in conditions(part.relation) if own is not possible(part.given))
        known = term.__dict__["_conditions"] = tuple(dict.fromkeys(found))
    return known


def nonzero(quantity: Quantity) -> Relation:
    return Relation(">" if isinstance(quantity, Prob) else "!=", quantity, ZERO)


def own_conditions(task: Iterable[Term]) -> list[Relation]:
    """What may be assumed for a task: that its conditions and denominators are not zero."""
    found: dict[Relation, None] = {}
    for term in task:
        found.update(dict.fromkeys(conditions(term)))
        if isinstance(term, Independence) and term.given is not OMEGA:
            found[possible(term.given)] = None
    return list(found)
