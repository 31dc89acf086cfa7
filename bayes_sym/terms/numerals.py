"""Numerals to exact numbers and back."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from ..language import InputError, Text
from . import limits

DECIMAL = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
SCALES = {"%": 100, "‰": 1000}
DOT, CUT_OFF = "\u0307", "…"  # a dot over the first and the last digit that recur; digits that were left off
RECURRING = rf"([0-9]*\.[0-9]*)([0-9]{DOT}(?:(?:[0-9]{DOT}?)*[0-9]{DOT})?)"
VULGAR = re.compile("[¼-¾⅐-⅞]")
_NUMERAL = re.compile(rf"([+-]?{DECIMAL})(?: ?([%‰])|/(0*[1-9][0-9]{{0,99}})|{CUT_OFF})?")
_RECURRING = re.compile(rf"([+-]?){RECURRING} ?([%‰])?")


def too_large() -> InputError:
    return InputError(
        Text("this number is too large to compute"), Text("the limit is {limit} digits", limit=limits.NUMBER_DIGITS)
    )


def read_numeral(text: str) -> Fraction | None:
    """The value of `12`, `-0.5`, `1e-6`, `20%`, `4/61` or `0.083̇`, or None for any other text.

    A decimal that was cut off, as `0.0833…`, has the value of the digits that are written.
    """
    if VULGAR.fullmatch(text):
        return Fraction(unicodedata.normalize("NFKD", text).replace("⁄", "/"))
    match = _NUMERAL.fullmatch(text)
    if not match:
        return _read_recurring(text) if DOT in text else None
    digits, scale, denominator = match.groups()
    exponent = digits.lower().partition("e")[2]
    if len(exponent) > 9 or len(digits) + abs(int(exponent or 0)) > limits.NUMBER_DIGITS:
        raise too_large()
    top, bottom = Decimal(digits).as_integer_ratio()
    return Fraction(top, bottom * (SCALES[scale] if scale else int(denominator or 1)))


def _read_recurring(text: str) -> Fraction | None:
    if len(text) > limits.NUMBER_DIGITS:
        raise too_large()
    if not (match := _RECURRING.fullmatch(text)):
        return None
    sign, start, period, scale = match[1], "0" + match[2], match[3].replace(DOT, ""), match[4]
    before, once = Fraction(Decimal(start)), Fraction(Decimal(start + period))
    value = before + (once - before) / (1 - Fraction(1, 10 ** len(period)))
    return (-value if sign == "-" else value) / SCALES.get(scale, 1)


def integer_text(number: int) -> str:
    # `str` refuses integers of over 4,300 digits.
    return str(number) if number.bit_length() < 2000 else f"{Decimal(number):f}"


def fraction_text(number: Fraction | int) -> str:
    top = integer_text(number.numerator)
    return top if number.denominator == 1 else f"{top}/{integer_text(number.denominator)}"


def exact_decimal(number: Fraction, most_places: int = 12) -> str | None:
    """The number as a decimal, if it ends within `most_places`."""
    if 10**most_places % number.denominator:
        return None
    places = next(places for places in range(most_places + 1) if 10**places % number.denominator == 0)
    digits = integer_text(abs(number.numerator) * 10**places // number.denominator).rjust(places + 1, "0")
    size = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{size}" if number < 0 else size


def rounded(number: Fraction, digits: int) -> str:
    """To significant digits, ties away from zero. What is not 1 never shows as 1: it gains digits, or shows its gap."""
    top, bottom = shortened(number, digits + 12)
    for precision in range(digits, digits + 12):
        value = Context(precision, ROUND_HALF_UP).divide(top, bottom)
        if value != 1 or number == 1:
            return f"{value:f}" if -7 < value.adjusted() < 15 else f"{value:e}".replace("e+", "e")
    return f"1 {'-' if number < 1 else '+'} {rounded(abs(1 - number), digits)}"


def shortened(number: Fraction, digits: int) -> tuple[Decimal, Decimal]:
    """A quotient with the same first digits. To turn a long whole number into a decimal takes quadratic time."""
    top, bottom = number.numerator, number.denominator
    places = max(digits + 2 + (bottom.bit_length() - top.bit_length()) * 30103 // 100000, 0)
    leading, rest = divmod(abs(top) * 10**places, bottom)
    if not (rest and places):
        return Decimal(top), Decimal(bottom)
    return Decimal(f"{'-' * (top < 0)}{leading}e-{places}"), Decimal(1)
