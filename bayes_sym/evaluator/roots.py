"""The rule that picks one root of a polynomial."""

from collections.abc import Sequence
from functools import reduce

import sympy

from ..clock import watched
from ..kernel.polynomial import Poly, Rational, normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import IS_ZERO, SIGNS, Theorem, admit, require
from ..terms.arithmetic import Quantity, Relation, equation
from .distribution import CONSTANTS
from .reals import Number, expression_of, sign


def only_root(
    goal: Relation, coefficients: Sequence[Rational], vanishes: Theorem, above: Theorem, below: Theorem
) -> Theorem:
    """x = r, given p(x) = 0 and a < x < b, where the constant r is the only root of p between a and b."""
    unknown, value = normal(goal.left), Poly.of(0)
    for coefficient in coefficients:
        value = value * unknown + coefficient
    require(vanishes, value, IS_ZERO, "a theorem that the polynomial vanishes")
    low, high = (unknown - above.poly).constant, (unknown - below.poly).constant
    if goal.sign != "=" or low is None or high is None or (above.signs, below.signs) != (SIGNS[">"], SIGNS["<"]):
        raise Refusal("an equation, and strict rational bounds on its left side", (goal, above, below))
    if not _is_only_root(goal.right, coefficients, low, high):
        raise Refusal(f"the only root between {low} and {high}", goal.right)
    return admit(goal, "root", [vanishes, above, below])


@watched
def _is_only_root(value: Quantity, coefficients: Sequence[Rational], low: Number, high: Number) -> bool:
    polynomial = sympy.Poly(list(map(expression_of, coefficients)), sympy.Symbol("x"))
    if not CONSTANTS.holds(equation(value, value)):
        return False
    root = CONSTANTS.value(value)
    is_inside = sign(root - low) > 0 and sign(high - root) > 0
    is_root = sign(reduce(lambda higher, coefficient: higher * root + coefficient, coefficients)) == 0
    return is_inside and is_root and polynomial.sqf_part().count_roots(expression_of(low), expression_of(high)) == 1
