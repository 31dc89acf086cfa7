"""What counts as rightly rounded."""

from fractions import Fraction

import pytest
from plain import eq, refused
from verdict.given import A, x, y

from bayes_sym.evaluator.distribution import Points, Undefined
from bayes_sym.evaluator.reals import square_root
from bayes_sym.kernel.theorem import assume, signed
from bayes_sym.terms.arithmetic import ONE, ZERO, Choose, Div, Neg, Num, Parameter, Sqrt, number
from bayes_sym.terms.events import Compare, Count
from bayes_sym.terms.numerals import read_numeral
from bayes_sym.terms.quantities import P
from bayes_sym.verdict.rounding import (
    Transition,
    conclusion,
    fails_in,
    is_inexact_inequality,
    is_misquoted,
    last_equalities,
    last_unit,
    readings,
    span,
    unsigned,
    within_rounding,
)

THIRD = Num(1, 3)


def n(text):
    return number(read_numeral(text), "" if text.isdigit() or "/" in text else text)


def at(**values):
    return Points([(1, {})], {Parameter(name): value for name, value in values.items()})


def about(term, slack=Fraction(1, 2)):
    return Transition(x, "≈", term, slack)


def test_which_steps_may_be_rounded():
    assert all(Transition(x, "=", n(text)).may_be_rounded for text in ("0.33", "33%", "0.050", "1.5e-6", "12‰"))
    assert not any(Transition(x, "=", n(text)).may_be_rounded for text in ("0.3", "0.05", "5%", "33", "1/3"))
    assert Transition(x, "=", n("0.33") * y).may_be_rounded and not Transition(x, "=", n("0.3") * y).may_be_rounded
    assert (
        not Transition(x, "=", n("0.33") * y, Fraction(0)).may_be_rounded
        and not Transition(x, "<", n("0.33")).may_be_rounded
    )
    assert not Transition(x, "=", n("0.083̇")).may_be_rounded
    assert Transition(x, "≈", y).may_be_rounded
    assert (Transition(x, "≈", y).exactly, Transition(x, "<", y).exactly) == (eq(x, y), x < y)


def test_the_last_digit_s_unit():
    assert last_unit(n("½")) == 0
    units = {"0.20": "0.01", "20%": "0.01", "2.5‰": "0.0001", "1.5e3": "100", "7": "0", "1/3": "0"}
    assert {text: last_unit(n(text)) for text in units} == {text: Fraction(u) for text, u in units.items()}


def test_the_span_of_rounded_arithmetic():
    a, b, about_nought = n("0.2"), n("1.0"), n("0.0")
    for term, low, high in [
        (Num(3), "2.5", "3.5"),
        (n("3.0"), "2.95", "3.05"),
        (THIRD, "1/3", "1/3"),
        (a + b + 3, "4.1", "4.3"),
        (a - b, "-0.9", "-0.7"),
        (a * -b * x, "-0.525", "-0.285"),
        (a / b, "1/7", "5/19"),
        (1 / -a, "-20/3", "-4"),
        (b * about_nought, "-0.0525", "0.0525"),
        (a**2, "0.0225", "0.0625"),
        ((-a) ** 2, "0.0225", "0.0625"),
        (about_nought**2, "0", "0.0025"),
    ]:
        assert span(about(term), at(x=2).value) == (Fraction(low), Fraction(high))
    assert span(about(a + 1, Fraction(1)), at().value) == (Fraction("1.1"), Fraction("1.3"))
    for term in (1 / about_nought, 1 / (a - Num(3, 20)), 1 / (a - Num(1, 4)), y):
        with pytest.raises(Undefined):
            span(about(term), at(y=square_root(2)).value)
    low, high = span(about(Sqrt(n("2.0"))), at().value)
    assert low**2 <= Fraction("1.95") < (low + Fraction(1, 10**30)) ** 2
    assert high**2 >= Fraction("2.05") > (high - Fraction(1, 10**30)) ** 2
    assert span(about(Sqrt(about_nought)), at().value)[0] == 0


def test_after_an_equals_sign_a_decimal_of_one_digit_is_exact():
    assert span(Transition(x, "=", n("0.5") * n("0.20") + 1), at().value) == (Fraction("1.0975"), Fraction("1.1025"))


def test_a_decimal_that_was_cut_off_is_never_too_large():
    for sign in ("=", "≈"):
        assert span(Transition(x, sign, n("0.6…")), at().value) == (Fraction("0.6"), Fraction("0.7"))
    assert span(about(n("0.6…"), Fraction(1)), at().value) == (Fraction("0.55"), Fraction("0.75"))
    assert span(about(2 * n("0.6…"), Fraction(0)), at().value) == (Fraction("1.2"), Fraction("1.4"))
    inexact = [
        Transition(THIRD, ">", n("0.33…")),
        Transition(2 * n("0.33…"), "<", x),
        Transition(x, "<", n("0.3") + n("0.3…")),
    ]
    assert all(map(is_inexact_inequality, inexact))
    assert not any(
        map(is_inexact_inequality, [about(n("0.3…")), Transition(x, "=", n("0.3…")), Transition(x, "<", n("0.3"))])
    )


def test_a_step_fails_only_past_half_a_unit():
    rounded = Transition(x, "≈", n("0.3"))
    verdicts = [fails_in(rounded, at(x=Fraction(value))) for value in ("0.249", "0.25", "0.3", "0.35", "0.351")]
    assert verdicts == [True, False, False, False, True]
    assert not fails_in(about(n("0.3"), Fraction(1)), at(x=Fraction("0.4")))
    assert not fails_in(Transition(x, "≈", y), at(x=1, y=1))
    assert fails_in(Transition(x, "=", n("0.3")), at(x=Fraction("0.31"))) and not fails_in(
        Transition(x, "<", y), at(x=0, y=1)
    )


def chain(start, *steps):
    lines = [start, *(after for _, after in steps)]
    return [Transition(before, sign, after) for before, (sign, after) in zip(lines, steps, strict=False)]


def test_what_a_chain_concludes():
    def of(*steps):
        return conclusion(chain(THIRD, *steps), at())

    twice = 2 * n("0.17")
    assert of(("=", twice), ("=", n("0.34"))) == Transition(THIRD, "≈", n("0.34"), Fraction(1))
    assert of(("≈", twice), ("≈", ZERO)) == Transition(THIRD, "≈", ZERO, Fraction(1))
    assert of(("=", twice), ("=", Num(34, 100))) == Transition(THIRD, "=", Num(17, 50))
    assert of(("≈", n("0.3")), ("=", n("30%"))) == Transition(THIRD, "=", Num(3, 10))
    assert of(("=", n("0.33"))) is of(("=", Num(2, 6)), ("=", n("0.33"))) is of(("=", twice), ("=", twice)) is None
    assert of(("=", twice), ("<", ONE)) is None
    assert of(("=", twice), ("=", Neg(Num(34, 100)))) == Transition(THIRD, "=", Num(-17, 50))


def test_the_right_side_of_a_rounded_step_needs_proved_values():
    move, others = Transition(x, "≈", n("0.5") * P(A)), [assume(P(A) > 1), assume(signed(y > 0))]
    assert within_rounding(move, [assume(eq(P(A), 1)), *others]) == [x >= Num(9, 20), x <= Num(11, 20)]
    assert within_rounding(about(n("0.5"), Fraction(1)), []) == [x >= Num(2, 5), x <= Num(3, 5)]
    refused(within_rounding, move, others)
    refused(within_rounding, move, [assume(eq(P(A), 1 - P(~A)))])


def test_a_decimal_misquotes_a_number_that_it_is_no_rounding_of():
    move, example = Transition(x, "=", n("0.94") * n("0.51") + n("0.94") * 0), at(x=Fraction("0.4845"))
    first, second = n("0.95"), n("0.51")
    assert is_misquoted(move, first * second + n("0.94") * 0, example) and is_misquoted(
        move, first * second + first * 0, example
    )
    for meant in (n("0.96") * second + first * 0, second * first + first * 0, first * second - first * 0, move.after):
        assert not is_misquoted(move, meant, example)
    for value, is_wrong in [("0.9349", True), ("0.935", False), ("0.945", False), ("0.9451", True)]:
        assert is_misquoted(Transition(x, "=", -n("0.94")), -n(value), at(x=-Fraction(value))) == is_wrong
    assert not is_misquoted(Transition(x, "=", n("0.94")), first, at(x=first.value))


def test_a_number_inside_an_event_is_never_rounded():
    prob = P(Compare("<", Count(A), n("0.95")))
    assert not Transition(x, "=", prob).may_be_rounded
    move, example = Transition(x, "=", n("0.94") + prob), at(x=Fraction("1.95"))
    assert is_misquoted(move, n("0.95") + prob, example) and not is_misquoted(move, n("0.95") + prob + 0, example)
    assert not is_misquoted(move, n("0.95") + P(Compare("<", Count(A), n("0.94"))), example)


def test_a_constant_needs_no_proved_value():
    assert within_rounding(about(n("0.5") * Choose(2, 1)), []) == [x >= Num(9, 10), x <= Num(11, 10)]


def test_a_step_is_read_from_the_line_above_or_from_the_last_inequality():
    moves = chain(x, ("=", ZERO), ("<", ONE), ("=", Num(2)), ("≈", Num(3)), ("=", Num(4)))
    assert [len(last_equalities(moves[:end])) for end in range(6)] == [0, 1, 0, 1, 2, 3]
    assert [readings(moves[:end]) for end in (2, 3)] == [moves[1:2], moves[2:3]]
    assert readings(moves) == [moves[-1], Transition(ONE, "=", Num(4))]


def test_what_a_longer_chain_concludes():
    def of(*steps):
        return conclusion(chain(THIRD, ("=", Num(2, 6)), *steps), at())

    fine, coarse, unit = ("≈", n("0.33")), ("≈", n("0.3")), Fraction(1)
    assert of(("=", Num(3, 9)), fine) is None
    assert of(fine, ("=", n("33%"))) == Transition(THIRD, "≈", n("33%"), unit)
    assert of(coarse, ("=", n("30%"))) == Transition(THIRD, "=", Num(3, 10))
    assert of(("=", n("0.3")), ("=", n("30%"))) == Transition(THIRD, "≈", n("30%"), unit)
    assert of(fine, ("=", ZERO)) == Transition(THIRD, "=", ZERO)
    assert of(("=", n("0.33")), ("≈", ZERO)) == Transition(THIRD, "≈", ZERO, unit)


def test_a_numeral_may_have_a_minus_sign():
    seven, decimal = Num(7), Num(1, 2, "0.5")
    assert unsigned(Div(Neg(seven), ONE)) is seven
    assert unsigned(decimal) is unsigned(Neg(decimal)) is decimal and unsigned(Div(Neg(Num(2)), seven)) is Num(2, 7)
    others = [
        Neg(Neg(seven)),
        Div(seven, seven),
        Div(Neg(decimal), seven),
        Div(Neg(seven), decimal),
        Div(Neg(seven), Num(0)),
    ]
    assert [unsigned(term) for term in others] == [None] * len(others)
