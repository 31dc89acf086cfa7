"""The decimal that stands beside an exact answer."""

from decimal import Decimal
from fractions import Fraction

import sympy

from ...terms.arithmetic import ONE, Num, Quantity, number
from ...terms.base import Term
from ...terms.numerals import exact_decimal, rounded
from ...terms.quantities import measures, parameters


def other_form(value: Quantity | None, digits: int) -> tuple[str, Term] | None:
    """A decimal beside a fraction or a surd. A decimal needs nothing beside it."""
    if value is None or measures(value) or parameters(value):
        return None
    if isinstance(value, Num) and (value.value.denominator == 1 or (value.text and value.text.isascii())):
        return None
    return as_decimal(value, digits)


def as_decimal(value: Quantity, digits: int) -> tuple[str, Term]:
    """A constant to so many significant digits, with `=` where that loses nothing."""
    if not isinstance(value, Num):
        close = sympy.Rational(value.to_sympy().evalf(digits + 30))
        return "≈", _decimal(rounded(Fraction(int(close.p), int(close.q)), digits))
    exact = exact_decimal(value.value)
    if exact and len(exact.replace(".", "").lstrip("-0")) <= digits:
        return "=", _decimal(exact)
    return "≈", _decimal(rounded(value.value, digits))


def _decimal(text: str) -> Quantity:
    *lead, digits = text.split(" ")
    numeral = number(Fraction(Decimal(digits)), digits)
    return numeral if not lead else ONE - numeral if lead[1] == "-" else ONE + numeral
