"""Exact numbers beyond fractions: real algebraic numbers, and ratios of polynomials in an ε > 0 as small as need be."""

from fractions import Fraction
from typing import Any

import sympy
from sympy.core.evalf import PrecisionExhausted

from ..clock import watched
from ..kernel.refusal import Refusal
from ..kernel.theorem import sign_of
from ..terms.arithmetic import Root

EPSILON = sympy.Symbol("ε")
_X = sympy.Symbol("t")


class Real:
    """An element of an ordered field that holds the fractions, with exact comparison."""

    __slots__ = ("expression",)

    @watched
    def __init__(self, expression: sympy.Expr) -> None:
        if not expression.has(EPSILON):
            self.expression = _reduced(expression.expand())
        else:
            self.expression = expression.expand() if expression.is_polynomial(EPSILON) else _cancelled(expression)

    def __add__(self, other: "Number") -> "Number":
        return exact(self.expression + expression_of(other))

    def __sub__(self, other: "Number") -> "Number":
        return exact(self.expression - expression_of(other))

    def __rsub__(self, other: "Number") -> "Number":
        return exact(expression_of(other) - self.expression)

    def __mul__(self, other: "Number") -> "Number":
        return exact(self.expression * expression_of(other))

    def __truediv__(self, other: "Number") -> "Number":
        return _quotient(self, other)

    def __rtruediv__(self, other: "Number") -> "Number":
        return _quotient(other, self)

    def __pow__(self, exponent: int) -> "Number":
        return exact(self.expression**exponent)

    def __neg__(self) -> "Number":
        return exact(-self.expression)

    __radd__ = __add__
    __rmul__ = __mul__

    def __repr__(self) -> str:
        return str(self.expression)


Number = Any  # an int, a Fraction or a Real


def _quotient(top: Number, bottom: Number) -> Number:
    if not sign(bottom):
        raise ZeroDivisionError
    above, below = expression_of(top), expression_of(bottom)
    if surd := _as_surd(below):
        whole, weight, radicand = surd
        above, below = above * (2 * whole - below), whole**2 - weight**2 * radicand
    return exact(above / below)


def _as_surd(constant: sympy.Expr) -> tuple[sympy.Rational, sympy.Rational, sympy.Integer] | None:
    """The a, b and d of a + b √d. SymPy leaves only a positive number that is no square under a root."""
    whole, rest = constant.as_coeff_Add(rational=True)
    weight, root = rest.as_coeff_Mul(rational=True)
    return (whole, weight, root.base) if root.is_Pow and root.exp is sympy.S.Half and root.base.is_Integer else None


def _cancelled(ratio: sympy.Expr) -> sympy.Expr:
    """Given the two sides, SymPy does not try to tidy them first, which takes most of its time."""
    factor, top, bottom = sympy.cancel(ratio.as_numer_denom())
    return factor * (top / bottom)


def _reduced(constant: sympy.Expr) -> sympy.Expr:
    """A formula in one root, modulo that root's polynomial. Its zero is then plain, and needs no digits to be seen."""
    roots = constant.atoms(sympy.CRootOf)
    if len(roots) != 1 or not all(power.exp.is_Integer for power in constant.atoms(sympy.Pow)):
        return constant
    (root,) = roots
    top, bottom = (sympy.Poly(side, _X) for side in constant.xreplace({root: _X}).as_numer_denom())
    modulus = sympy.Poly(root.poly.all_coeffs(), _X)
    return (top * bottom.invert(modulus) % modulus).as_expr().xreplace({_X: root})


def exact(expression: sympy.Expr) -> Number:
    real = Real(expression)
    return Fraction(int(real.expression.p), int(real.expression.q)) if real.expression.is_Rational else real


def expression_of(number: Number) -> sympy.Expr:
    return number.expression if isinstance(number, Real) else sympy.Rational(number.numerator, number.denominator)


def is_exact(number: object) -> bool:
    """Whether it is a real number, held without rounding or overflow."""
    return _is_real(number) if isinstance(number, Real) else type(number) in (int, Fraction)


@watched
def _is_real(number: Real) -> bool:
    sides = sympy.fraction(number.expression) if has_epsilon(number) else [number.expression]
    constants = [constant for side in sides for constant in sympy.Poly(side, EPSILON).all_coeffs()]
    return all(constant.is_real and constant.is_number and not constant.has(sympy.Float) for constant in constants)


def sign(number: Number) -> int:
    if not isinstance(number, Real):
        return sign_of(number)
    if not has_epsilon(number):
        return _constant_sign(number.expression)
    top, bottom = (_lowest_term(side)[1] for side in sympy.fraction(number.expression))
    return _constant_sign(top) * _constant_sign(bottom)


def has_epsilon(number: Number) -> bool:
    return isinstance(number, Real) and number.expression.has(EPSILON)


def limit(number: Number) -> Number:
    """The limit as ε falls to 0, or None if there is no finite one."""
    if not has_epsilon(number) or not sign(number):
        return number
    (top_order, top), (bottom_order, bottom) = map(_lowest_term, sympy.fraction(number.expression))
    return None if top_order < bottom_order else 0 if top_order > bottom_order else exact(top / bottom)


@watched
def _lowest_term(polynomial: sympy.Expr) -> tuple[int, sympy.Expr]:
    coefficients = reversed(sympy.Poly(polynomial, EPSILON).all_coeffs())
    return next(((order, c) for order, c in enumerate(coefficients) if _constant_sign(c)), (0, sympy.S.Zero))


@watched
def _constant_sign(constant: sympy.Expr) -> int:
    """SymPy's own ordering of algebraic numbers is not to be trusted, so this takes digits that are guaranteed."""
    if surd := _as_surd(constant):
        whole, weight, radicand = surd
        return sign_of(whole * abs(whole) + weight * abs(weight) * radicand)
    digits = 100
    while not constant.is_Rational:
        try:
            constant = sympy.Rational(constant.evalf(15, maxn=digits, strict=True))
        except PrecisionExhausted:
            if sympy.minimal_polynomial(constant, _X) == _X:
                return 0
            digits *= 10
    return sign_of(constant)


@watched
def real_root(root: Root) -> Number:
    if not (value := root.to_sympy()).is_real:
        raise Refusal("a real root", value)
    return exact(value)


@watched
def square_root(number: Number) -> Number:
    if has_epsilon(number):
        raise Refusal("a constant under a square root", number)
    try:
        return exact(sympy.sqrt(expression_of(number)))
    except ValueError:  # SymPy 1.14 fails on a product of two large numbers that are close together
        raise Refusal("a square root that SymPy can take", number) from None
