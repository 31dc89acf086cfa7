"""Operations that are no polynomials in their parts."""

from fractions import Fraction
from math import factorial, log2, prod
from typing import Any

import sympy

from ..language import InputError, Text
from . import limits
from .arithmetic import Associative, Operation, Quantity
from .numerals import too_large

MOST_BITS = limits.NUMBER_DIGITS * log2(10)

FEW_FACTORS = 10  # up to here, SymPy is given C(n, k) as a polynomial


class Function(Operation):
    """Unless its parts are numbers, the normal form of quantities takes it as a whole."""


class Greatest(Associative, Function, init=False):
    def of(self, *values: Any) -> Any:
        return max(values)

    def to_sympy(self) -> Any:
        return sympy.Max(*[part.to_sympy() for part in self.parts])


class Least(Associative, Function, init=False):
    def of(self, *values: Any) -> Any:
        return min(values)

    def to_sympy(self) -> Any:
        return sympy.Min(*[part.to_sympy() for part in self.parts])


class Absolute(Function):
    operand: Quantity

    def of(self, *values: Any) -> Any:
        return abs(values[0])


class Remainder(Function):
    """`top mod bottom`, which has the sign of the bottom."""

    top: Quantity
    bottom: Quantity

    def of(self, *values: Any) -> Any:
        return values[0] % values[1]


class Power(Function):
    """A power whose exponent is a quantity with whole values."""

    base: Quantity
    exponent: Quantity

    def of(self, *values: Any) -> Any:
        base, exponent = values[0], Fraction(values[1])
        if exponent.denominator > 1:
            raise InputError(Text("in {power}, the exponent is not always whole", power=self))
        if not isinstance(base, int | Fraction):
            return base**exponent.numerator
        if abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > MOST_BITS:
            raise too_large()
        return Fraction(base) ** exponent.numerator

    def to_sympy(self) -> Any:
        return self.base.to_sympy() ** self.exponent.to_sympy()


class Combinations(Function):
    """C(n, k) with a letter in it. It is 0 unless k is one of 0, 1, 2, …"""

    total: Quantity
    chosen: Quantity

    def of(self, *values: Any) -> Any:
        total, chosen = values
        if chosen < 0 or chosen % 1:
            return 0
        return prod([total - before for before in range(int(chosen))]) * Fraction(1, factorial(int(chosen)))

    def to_sympy(self) -> Any:
        total, chosen = self.total.to_sympy(), self.chosen.to_sympy()
        if chosen.is_Integer and 0 <= chosen <= FEW_FACTORS:
            return prod([total - before for before in range(chosen)], start=sympy.Rational(1, factorial(chosen)))
        return sympy.binomial(total, chosen)
