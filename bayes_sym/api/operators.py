"""Python's operators on variables and quantities, and the functions `E`, `Var`, `SD` and `Cov`."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import sympy

from ..conversion import as_quantity
from ..kernel.diagram import outcomes
from ..kernel.workspace import in_a_new_workspace
from ..language import InputError, Text
from ..reading.expressions.functions import checked, to_average, value_of
from ..reading.names.misuse import wrong_arguments
from ..terms.arithmetic import NEGATED, Quantity, Relation
from ..terms.base import USE_SYMPY
from ..terms.events import Compare, Each, Event, Given, Variable, as_event, conjunction
from ..terms.functions import Absolute, Function, Power, Remainder
from ..terms.means import Covariance, Deviation, Mean, Moment, Variance
from ..terms.quantities import is_random
from ..terms.random_numbers import Tabulated, is_listed

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
    "number": lambda number: number,
}
_FUNCTIONS: dict[str, Callable[..., Function]] = {"^": Power, "mod": Remainder, "abs": Absolute}


def as_number(thing: Any) -> Quantity:
    """A quantity, in which a variable may stand."""
    if isinstance(thing, Each):
        thing = thing.over
    if isinstance(thing, Event):
        raise InputError(Text("{name} is an event, not a number", name=thing))
    if not isinstance(thing, Variable):
        return thing.number if isinstance(thing, Tabulated) else as_quantity(thing)
    return value_of(thing)


@in_a_new_workspace
def applied(sign: str, *operands: Any) -> Any:
    """`each` stands for `P(X + Y)`, in which a number stands for each of its values."""
    if sign == "|":
        return Given(operands[0], as_event(operands[1]))
    numbers = list(map(as_number, operands))
    if sign in _ARITHMETIC:
        return _ARITHMETIC[sign](*numbers)
    if sign == "^" and isinstance(operands[1], int | sympy.Integer):
        return numbers[0] ** operands[1]
    if not any(map(is_random, numbers)):
        return _without_variables(sign, numbers)
    if sign in _FUNCTIONS:
        return checked(_FUNCTIONS[sign](*numbers))
    if other := next((number for number in numbers if not is_listed(number)), None):
        raise InputError(Text("{found} cannot stand inside an event", found=other))
    if sign == "each":
        return Each("", Tabulated(tuple(sorted(outcomes(numbers[0]))), numbers[0]))
    return Compare(sign, *numbers)


def _without_variables(sign: str, numbers: Sequence[Quantity]) -> Any:
    if sign == "=":
        return numbers[0].to_sympy().equals(numbers[1].to_sympy())
    if sign in NEGATED:
        return Relation(sign, *numbers)
    if sign == "each":
        raise InputError(Text("{found} is not an event", found=numbers[0]))
    if sign == "^":
        raise InputError(Text("an exponent must be a whole constant"), USE_SYMPY)
    raise wrong_arguments(sign, USE_SYMPY)


def _moment(kind: Callable[..., Moment], name: str, count: int, parts: Sequence[Any]) -> Moment:
    """As in `P`, the bar splits the arguments."""
    if len(parts) < count or (len(parts) > count and not isinstance(parts[count - 1], Given)):
        raise wrong_arguments(name)
    *subjects, last = parts[:count]
    given = [last.condition, *map(as_event, parts[count:])] if isinstance(last, Given) else []
    numbers = map(as_number, (*subjects, last.event if isinstance(last, Given) else last))
    return kind(*map(to_average, numbers), conjunction(given))


def E(*parts: Any) -> Moment:
    """The mean of a number built from variables, as `E(2 * X + 1)` or `E(X | A, B)`."""
    return _moment(Mean, "E", 1, parts)


def Var(*parts: Any) -> Moment:
    """The variance, as `Var(X)` or `Var(X | A)`."""
    return _moment(Variance, "Var", 1, parts)


def SD(*parts: Any) -> Moment:
    """The standard deviation, as `SD(X)` or `SD(X | A)`."""
    return _moment(Deviation, "SD", 1, parts)


def Cov(*parts: Any) -> Moment:
    """The covariance, as `Cov(X, Y)` or `Cov(X, Y | A)`."""
    return _moment(Covariance, "Cov", 2, parts)
