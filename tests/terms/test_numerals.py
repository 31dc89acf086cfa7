"""Numerals to exact numbers and back."""

from decimal import Decimal
from fractions import Fraction
from unittest.mock import patch

from terms.formed import bad_input

from bayes_sym.terms import limits
from bayes_sym.terms.numerals import exact_decimal, fraction_text, integer_text, read_numeral, rounded, shortened

VALUES = {
    "12": "12", "-0.5": "-1/2", "+.5": "1/2", "1e-6": "1/1000000", "1.5E3": "1500", "20%": "1/5", "20 %": "1/5",
    "5‰": "1/200", "4/61": "4/61", "1/010": "1/10", "0.0833…": "0.0833", "¾": "3/4", "⅞": "7/8",
    "0.083̇": "1/12", "-.3̇": "-1/3", "+1.1̇42857̇": "8/7", "33.3̇%": "1/3", "0.1̇2̇3̇ ‰": "123/999000",
}  # fmt: skip


def test_reading():
    assert {text: read_numeral(text) for text in VALUES} == {text: Fraction(value) for text, value in VALUES.items()}
    assert {read_numeral(text) for text in ("", "a", "1/0", "1.", "1e", "3̇", "0.3̇4", "1%%", "½½", "1 2")} == {None}


def test_a_number_past_the_limit_is_not_computed():
    with patch.object(limits, "NUMBER_DIGITS", 6):
        assert (read_numeral("1e3"), read_numeral("123456"), read_numeral("0.333̇")) == (1000, 123456, Fraction(1, 3))
        for text in ("1e4", "1E4", "1e-3", "1234567", "0.3333̇"):
            bad_input("too large; 6 digits", read_numeral, text)
    assert read_numeral("1e000000001") == 10
    bad_input("too large; digits", read_numeral, "1e0000000001")


def test_writing():
    assert (integer_text(-12), integer_text(10**5000)) == ("-12", "1" + "0" * 5000)
    assert [fraction_text(Fraction(text)) for text in ("-4/2", "1/2")] == ["-2", "1/2"]
    decimals = {
        "1/8": "0.125",
        "-5/2": "-2.5",
        "3": "3",
        "0": "0",
        "-1/2": "-0.5",
        "1/3": None,
        "1e-12": "0." + "0" * 11 + "1",
        "1e-13": None,
    }
    assert {text: exact_decimal(Fraction(text)) for text in decimals} == decimals
    assert (exact_decimal(Fraction(1, 8), 3), exact_decimal(Fraction(1, 8), 2)) == ("0.125", None)


def test_rounding():
    shown = {
        "2/3": "0.667", "0.1245": "0.125", "1": "1", "0.99996": "0.99996", "0.9996": "0.9996", "1.0004": "1.0004",
        "1e-6": "0.000001", "1/3000000": "3.33e-7", "1e14": "100000000000000", "1e15": "1.00e15",
        "0.99999999999999": "0.99999999999999", "0.999999999999999": "1 - 1e-15",
        "1.0000000000000001234": "1 + 1.23e-16",
    }  # fmt: skip
    assert {text: rounded(Fraction(text), 3) for text in shown} == shown


def test_a_long_fraction_is_rounded_from_its_first_digits():
    tiny = Fraction(1, 7**9000)
    shown = {Fraction(1235, 10**4) - tiny: "0.123", Fraction(1235, 10**4) + tiny: "0.124", -2 - tiny: "-2.00"}
    shown |= {tiny: "1.31e-7606", 10**40 + tiny: "1.00e40", 1 - Fraction(1, 3 * 10**12): "0.9999999999997"}
    assert {number: rounded(number, 3) for number in shown} == shown


def test_a_shortened_number_has_a_few_digits_to_spare_however_small_it_is():
    assert shortened(Fraction(-1, 3), 3) == (Decimal("-0.33333"), 1)
    assert len(shortened(Fraction(1, 3 << 400_000), 3)[0].as_tuple().digits) == 5
