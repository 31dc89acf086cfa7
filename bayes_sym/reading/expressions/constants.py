"""Numbers that are known as soon as they are read."""

from fractions import Fraction

from ...evaluator.distribution import CONSTANTS, Undefined
from ...evaluator.reals import Real, sign
from ...kernel.diagram import FALSE, diagram
from ...language import InputError, Text
from ...terms import limits
from ...terms.arithmetic import Div, Num, Parameter, Quantity, number
from ...terms.base import Term, subterms
from ...terms.events import Random
from ...terms.quantities import Measure
from ...terms.random_numbers import gap
from .effort import too_many_values


def constant_value(term: Quantity) -> Fraction | int | Real | None:
    if isinstance(term, Num):
        return term.value
    if any(isinstance(part, Measure | Parameter | Random) for part in subterms(term, stop=(Measure, Random))):
        return None
    try:
        return CONSTANTS.value(term)
    except Undefined:
        raise InputError(Text("this divides by zero")) from None


def numeral_of(term: Quantity) -> Num:
    if not isinstance(value := constant_value(term), int | Fraction):
        raise InputError(Text("{found} is not a number", found=term))
    return number(value)


def whole_value(term: Quantity, what: Text) -> int:
    if not isinstance(value := constant_value(term), int | Fraction) or value.denominator != 1:
        raise not_whole(what)
    return int(value)


def not_whole(what: Text) -> InputError:
    return InputError(Text("{what} must be a whole constant", what=what))


def whole_range(low: int, high: int, step: int = 1) -> range:
    if low > high:
        raise empty_range()
    if high - low >= limits.VALUES:
        raise too_many_values(limits.VALUES)
    if (high - low) % step:
        raise InputError(Text("steps of {step} do not lead from {low} to {high}", step=step, low=low, high=high))
    return range(low, high + 1, step)


def empty_range() -> InputError:
    return InputError(Text("this range is empty"), Text("write the least value first, as 1..6"))


def quotient(top: Quantity, bottom: Quantity) -> Quantity:
    match top, bottom:
        case Num(above, 1, ""), Num(below, 1, "") if below > 1:
            return Num(above, below)
    value = constant_value(bottom)
    if value is not None and not sign(value):
        raise InputError(Text("this divides by zero"))
    return Div(top, bottom)


def require_no_gap(term: Term) -> None:
    """For what is taken of each draw, and so needs a value whatever is drawn."""
    if (zero := gap(term)) is not None and diagram(zero) is not FALSE:
        raise InputError(Text("this divides by zero when {zero}", zero=zero))
