"""The rule that compares a number with one root of a polynomial."""

from collections.abc import Sequence
from functools import reduce

import sympy

from ..clock import watched
from ..kernel.polynomial import Poly, Rational, normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import ANY, SIGNS, Theorem, admit, require
from ..terms.arithmetic import Quantity, Relation, equation
from .distribution import CONSTANTS
from .reals import Number, expression_of, sign


def only_root(
    goal: Relation, coefficients: Sequence[Rational], known: Theorem, above: Theorem, below: Theorem
) -> Theorem:
    """How x compares with r, given the sign of p(x) and a < x < b, where r is the only root of p from a to b."""
    unknown = normal(goal.left)
    require(known, reduce(lambda higher, c: higher * unknown + c, coefficients, Poly({})), ANY, "the polynomial's sign")
    low, high = (unknown - above.poly).constant, (unknown - below.poly).constant
    if low is None or high is None or (above.signs, below.signs) != (SIGNS[">"], SIGNS["<"]):
        raise Refusal("strict rational bounds on the goal's left side", (above, below))
    if not _is_only_root(goal.right, coefficients, low, high):
        raise Refusal(f"the only root between {low} and {high}", goal.right)
    signs = {-1: sign(polynomial_at(coefficients, low)), 0: 0, 1: sign(polynomial_at(coefficients, high))}
    if any(own in known.signs and side not in SIGNS[goal.sign] for side, own in signs.items()):
        raise Refusal(f"a sign of the polynomial that gives {goal}", known)
    return admit(goal, "root", [known, above, below])


def polynomial_at(coefficients: Sequence[Rational], point: Number) -> Number:
    return reduce(lambda higher, coefficient: higher * point + coefficient, coefficients)


@watched
def _is_only_root(value: Quantity, coefficients: Sequence[Rational], low: Number, high: Number) -> bool:
    polynomial = sympy.Poly(list(map(expression_of, coefficients)), sympy.Symbol("x"))
    if not CONSTANTS.holds(equation(value, value)):
        return False
    root = CONSTANTS.value(value)
    is_inside = sign(root - low) > 0 and sign(high - root) > 0
    is_root = sign(polynomial_at(coefficients, root)) == 0
    return is_inside and is_root and polynomial.sqf_part().count_roots(expression_of(low), expression_of(high)) == 1
