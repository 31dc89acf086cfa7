"""What a fact or a claim can say."""

from functools import cached_property
from typing import NoReturn, Self

from ..language import InputError, Text
from .base import Term, subterms
from .events import OMEGA, Conditionable, Each, Event, Variable
from .quantities import ZERO, Div, Num, Prob, Quantity, Sqrt, Sum

NEGATED = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Statement(Term):
    """A fact or a claim about a distribution and its parameters."""


class Relation(Statement):
    __match_args__ = ("sign", "left", "right")
    _plain = 1
    sign: str
    left: Quantity
    right: Quantity

    @property
    def negation(self) -> "Relation":
        return Relation(NEGATED[self.sign], self.left, self.right)

    @property
    def mirrored(self) -> "Relation":
        return Relation(MIRRORED[self.sign], self.right, self.left)

    def __bool__(self) -> NoReturn:
        raise InputError(
            Text("Python cannot chain or test a relation between probabilities"),
            Text('write it as a line of the notation, such as "0 < P(B) < 1"'),
        )


def equation(left: Quantity, right: Quantity) -> Relation:
    return Relation("=", left, right)


def possible(event: Event) -> Relation:
    return Relation(">", Prob(event), ZERO)


class Row(Statement):
    """A row of a table: P(A | B) = value if B is possible at all. It says P(A and B) = value × P(B)."""

    __match_args__ = ("prob", "value")
    prob: Prob
    value: Quantity

    @property
    def relation(self) -> Relation:
        given = self.prob.given
        return equation(self.prob.joint, self.value if given is OMEGA else self.value * Prob(given))


class Group(Term):
    """Events and variables taken together: everything that can be said with them."""

    @property
    def members(self) -> tuple[Conditionable, ...]:
        return self._args


class Independence(Statement):
    """The groups are mutually independent given the event `given`, for every way that `each` can go."""

    __match_args__ = ("given", "each")
    given: Event
    each: Group

    def __new__(cls, given: Event, each: Group, *groups: Group) -> Self:
        return super().__new__(cls, given, each, *groups)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self._args[2:]


class Graph(Statement):
    """Each node is independent of its non-descendants given its parents. The edges are (parent, child)."""

    __match_args__ = ("edges",)
    _plain = 1
    edges: tuple[tuple[Variable, Variable], ...]

    def __new__(cls, edges: tuple[tuple[Variable, Variable], ...], *nodes: Variable) -> Self:
        return super().__new__(cls, edges, *nodes)

    @cached_property
    def parents(self) -> dict[Variable, tuple[Variable, ...]]:
        found: dict[Variable, list[Variable]] = {node: [] for node in self._args}
        for parent, child in self.edges:
            found[child].append(parent)
        return {node: tuple(parents) for node, parents in found.items()}


class ForEvery(Statement):
    """A relation that holds for every member of a family."""

    __match_args__ = ("each", "body")
    each: Each
    body: Relation


def conditions(term: Term) -> tuple[Relation, ...]:
    """What must hold for a term to have a meaning, innermost first."""
    known = term.__dict__.get("_conditions")
    if known is None:
        found: list[Relation] = []
        for part in subterms(term, stop=(Prob, Sum, Div, Sqrt, Row)):
            if isinstance(part, Prob):
                if part.given is not OMEGA:
                    found.append(possible(part.given))
            elif isinstance(part, Div):
                found += conditions(part.top) + conditions(part.bottom)
                if not (isinstance(part.bottom, Num) and part.bottom.top):
                    found.append(nonzero(part.bottom))
            elif isinstance(part, Sqrt):
                found += (*conditions(part.operand), Relation(">=", part.operand, ZERO))
            elif isinstance(part, Sum):
                found += conditions(part.body if part.is_open else part.written_out)
            elif isinstance(part, Row):
                found += conditions(part.value)
        known = term.__dict__["_conditions"] = tuple(dict.fromkeys(found))
    return known


def nonzero(quantity: Quantity) -> Relation:
    return Relation(">" if isinstance(quantity, Prob) else "!=", quantity, ZERO)
