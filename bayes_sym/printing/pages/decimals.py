"""The decimal that stands beside an exact answer."""

from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction

import sympy

from ...explain.items import Cell
from ...language import Text
from ...terms.arithmetic import ONE, Num, Quantity, number
from ...terms.base import Term
from ...terms.numerals import exact_decimal, rounded, shortened
from ...terms.quantities import measures, parameters

READ_AT_A_GLANCE = 6  # digits


def other_form(value: Quantity | None, digits: int) -> tuple[str, Term] | None:
    """A decimal beside a fraction or a surd. A decimal needs nothing beside it, unless it is long."""
    if value is None or measures(value) or parameters(value):
        return None
    if isinstance(value, Num) and value.value.denominator == 1:
        return None
    if isinstance(value, Num) and value.text and value.text.isascii():
        return as_decimal(value, digits) if _significant(value.text) > max(digits, READ_AT_A_GLANCE) else None
    return as_decimal(value, digits)


def as_decimal(value: Quantity, digits: int) -> tuple[str, Term]:
    """A constant to so many significant digits, with `=` where that loses nothing."""
    if not isinstance(value, Num):
        close = sympy.Rational(value.to_sympy().evalf(digits + 30))
        return "≈", _rounded(Fraction(int(close.p), int(close.q)), digits)
    exact = exact_decimal(value.value)
    if exact and _significant(exact) <= digits:
        return "=", _decimal(exact)
    return "≈", _rounded(value.value, digits)


def _rounded(value: Fraction, digits: int) -> Quantity:
    """The digits before the point are all kept, if they are few: 1904, not 1900."""
    whole = len(str(abs(int(value)))) if abs(value) < 10**9 else 0
    return _decimal(rounded(value, max(digits, whole)))


def cut_off(value: Num, digits: int) -> Num:
    """Its first digits, as 0.14224…, if they come soon after the point."""
    first = Context(digits, ROUND_DOWN).divide(*shortened(value.value, digits))
    return number(Fraction(first), f"{first:f}…") if -12 < first.adjusted() < digits - 1 else value


def _significant(decimal: str) -> int:
    return len(decimal.replace(".", "").strip("-0%"))


def _decimal(text: str) -> Quantity:
    *lead, digits = text.split(" ")
    numeral = number(Fraction(Decimal(digits)), digits)
    return numeral if not lead else ONE - numeral if lead[1] == "-" else ONE + numeral


def with_decimal(before: Term, value: Quantity, digits: int) -> Cell:
    """For a sentence or a table: something that ends in this value, and the value's other form."""
    match other_form(value, digits):
        case "≈", after:
            return Text("{before} ≈ {after}", before=before, after=after)
        case _, after:
            return Text("{before} = {after}", before=before, after=after)
    return before
