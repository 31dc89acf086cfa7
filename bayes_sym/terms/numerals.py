"""Numerals to exact numbers and back."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .. import limits
from ..language import InputError, Text

DECIMAL = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
SCALES = {"%": 100, "‰": 1000}
_NUMERAL = re.compile(rf"([+-]?{DECIMAL})(?: ?([%‰])|/(0*[1-9][0-9]{{0,99}}))?")


def too_large() -> InputError:
    return InputError(
        Text("this number is too large to compute"), Text("the limit is {limit} digits", limit=limits.NUMBER_DIGITS)
    )


def read_numeral(text: str) -> Fraction | None:
    """The value of `12`, `-0.5`, `1e-6`, `20%` or `4/61`, or None for any other text."""
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    digits, scale, denominator = match.groups()
    exponent = digits.lower().partition("e")[2]
    if len(exponent) > 9 or len(digits) + abs(int(exponent or 0)) > limits.NUMBER_DIGITS:
        raise too_large()
    top, bottom = Decimal(digits).as_integer_ratio()
    return Fraction(top, bottom * (SCALES[scale] if scale else int(denominator or 1)))


def integer_text(number: int) -> str:
    # `str` refuses integers of over 4,300 digits.
    return str(number) if number.bit_length() < 2000 else f"{Decimal(number):f}"


def fraction_text(number: Fraction) -> str:
    top = integer_text(number.numerator)
    return top if number.denominator == 1 else f"{top}/{integer_text(number.denominator)}"


def exact_decimal(number: Fraction, most_places: int = 12) -> str | None:
    """The number as a decimal, if it ends within `most_places`."""
    if 10**most_places % number.denominator:
        return None
    places = next(places for places in range(most_places + 1) if 10**places % number.denominator == 0)
    digits = integer_text(abs(number.numerator) * 10**places // number.denominator).rjust(places + 1, "0")
    return "-" * (number < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def rounded(number: Fraction, digits: int) -> str:
    """To significant digits, ties away from zero. What is not 1 never shows as 1: it gains digits, or shows its gap."""
    for precision in range(digits, digits + 12):
        value = Context(precision, ROUND_HALF_UP).divide(Decimal(number.numerator), Decimal(number.denominator))
        if value != 1 or number == 1:
            return f"{value:f}" if -7 < value.adjusted() < 15 else f"{value:e}".replace("e+", "e")
    return f"1 {'-' if number < 1 else '+'} {rounded(abs(1 - number), digits)}"
