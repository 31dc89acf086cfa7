"""The values of a number built from variables, in many outcomes at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import repeat
from math import prod

from ..clock import tick
from ..kernel.diagram import TRUE, carried_out, diagram, follow, summary, support
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Operation, Quantity
from ..terms.base import subterms
from ..terms.draws import Statistic
from ..terms.events import Count, Event, Value, Variable
from ..terms.quantities import Measure, Sum, is_random
from ..terms.random_numbers import Choice
from .reals import Number

Outcomes = Mapping[Variable, Sequence[int]]  # the position of each variable's value in each


def scope_of(number: Quantity | Event) -> list[Variable]:
    """The variables, draws and statistics that fix it."""
    found: list[Variable] = []
    for part in subterms(number, stop=(Statistic, Event, Measure, Sum)):
        if isinstance(part, Statistic) and len(part.draws) == 1:
            found += scope_of(part.spelled_out)
        elif isinstance(part, Value | Statistic):
            found.append(part.variable.proper if isinstance(part, Value) else summary(part))
        elif isinstance(part, Event):
            found += support(diagram(part))
    return list(dict.fromkeys(found))


def size_of(scope: Sequence[Variable]) -> int:
    return prod([len(variable.values) for variable in scope])


def outcomes_at(scope: Sequence[Variable], places: Sequence[int]) -> Outcomes:
    """Those at these places of a flat table."""
    found, stride = {}, 1
    for variable in reversed(scope):
        size = len(variable.values)
        found[variable], stride = [place // stride % size for place in places], stride * size
    return found


def column(
    term: Quantity | Event, outcomes: Outcomes, count: int, constant: Callable[[Quantity], Number]
) -> list[Number]:
    """The value in each outcome. That of an event is whether it happens."""
    tick()
    inner = partial(column, outcomes=outcomes, count=count, constant=constant)
    match term:
        case Event():
            nodes = [diagram(term)] * count
            for tested in support(diagram(term)):
                nodes = [
                    follow(n, at) if n.variable is tested else n for n, at in zip(nodes, outcomes[tested], strict=True)
                ]
            return [int(node is TRUE) for node in nodes]
        case _ if not is_random(term):
            return [constant(term)] * count
        case Value(variable) if variable.numbers:
            return list(map(variable.numbers.__getitem__, outcomes[variable.proper]))
        case Statistic() if len(term.draws) == 1:
            return inner(term.spelled_out)
        case Statistic():
            return list(map(summary(term).numbers.__getitem__, outcomes[summary(term)]))
        case Count():
            return list(map(sum, zip(repeat(0, count), *map(inner, term.parts), strict=True)))
        case Choice():
            return [then if holds else other for holds, then, other in zip(*map(inner, term.parts), strict=True)]
        case Operation():
            return list(map(partial(carried_out, term), *map(inner, term.parts)))
    raise Refusal("a number that every outcome fixes", term)


class Law:
    """Weights on the values of some parts of a sum, or of another such operation, as an entry of a table.

    To multiply two is to put their parts together, so variable elimination leaves the weights of the whole.
    """

    __slots__ = ("operation", "weights")

    def __init__(self, operation: Operation, weights: dict[Number, Number]) -> None:
        self.operation, self.weights = operation, weights

    def __add__(self, other: "Law | int") -> "Law":
        found = dict(self.weights)
        for value, weight in other.weights.items() if isinstance(other, Law) else ():  # as `sum` starts from 0
            found[value] = found.get(value, 0) + weight
        return Law(self.operation, found)

    def __mul__(self, other: "Law | Number") -> "Law":
        if not isinstance(other, Law):
            return Law(self.operation, {value: weight * other for value, weight in self.weights.items() if other})
        found: dict[Number, Number] = {}
        for first, weight in self.weights.items():
            tick()
            for second, more in other.weights.items():
                value = self.operation.of(first, second)
                found[value] = found.get(value, 0) + weight * more
        return Law(self.operation, found)

    __radd__, __rmul__ = __add__, __mul__
