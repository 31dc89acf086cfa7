"""The verdict on a chain of working, and what counts as rightly rounded."""

from fractions import Fraction

import pytest
from kernel.plain import eq, ne, refused

from bayes_sym.kernel import working
from bayes_sym.kernel.certify import Facts, Working
from bayes_sym.kernel.evaluator import Points, Undefined
from bayes_sym.kernel.reals import square_root
from bayes_sym.kernel.theorem import assume, combine, meet, signed
from bayes_sym.kernel.working import Move, conclusion, fails_in, span, within_rounding
from bayes_sym.terms.conversion import numeral as n
from bayes_sym.terms.events import events
from bayes_sym.terms.quantities import ONE, ZERO, Num, P, Parameter, Sqrt, number

(A,), x, y = events("A"), Parameter("x"), Parameter("y")
NO_FACTS, NOTHING, THIRD = Facts([]), Working(), Num(1, 3)


def at(**values):
    return Points([(1, {})], {Parameter(name): value for name, value in values.items()})


def cut(digits):
    return number(Fraction(digits), digits + "…")


def about(term, slack=Fraction(1, 2)):
    return Move(x, "≈", term, slack)


def test_which_steps_may_be_rounded():
    assert all(Move(x, "=", n(text)).may_be_rounded for text in ("0.33", "33%", "0.050", "1.5e-6", "12‰"))
    assert not any(Move(x, "=", n(text)).may_be_rounded for text in ("0.3", "0.05", "5%", "33", "1/3"))
    assert Move(x, "=", n("0.33") * y).may_be_rounded and not Move(x, "=", n("0.3") * y).may_be_rounded
    assert not Move(x, "=", n("0.33") * y, Fraction(0)).may_be_rounded and not Move(x, "<", n("0.33")).may_be_rounded
    assert not Move(x, "=", n("0.083̇")).may_be_rounded
    assert Move(x, "≈", y).may_be_rounded
    assert (Move(x, "≈", y).exactly, Move(x, "<", y).exactly) == (eq(x, y), x < y)


def test_the_last_digit_s_unit():
    assert working.last_unit(Num(1, 2, "½")) == 0
    units = {"0.20": "0.01", "20%": "0.01", "2.5‰": "0.0001", "1.5e3": "100", "7": "0", "1/3": "0"}
    assert {text: working.last_unit(n(text)) for text in units} == {text: Fraction(u) for text, u in units.items()}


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
    assert span(Move(x, "=", n("0.5") * n("0.20") + 1), at().value) == (Fraction("1.0975"), Fraction("1.1025"))


def test_a_decimal_that_was_cut_off_is_never_too_large():
    for sign in ("=", "≈"):
        assert span(Move(x, sign, cut("0.6")), at().value) == (Fraction("0.6"), Fraction("0.7"))
    assert span(about(cut("0.6"), Fraction(1)), at().value) == (Fraction("0.55"), Fraction("0.75"))
    assert span(about(2 * cut("0.6"), Fraction(0)), at().value) == (Fraction("1.2"), Fraction("1.4"))
    for move in (Move(THIRD, ">", cut("0.33")), Move(cut("0.33"), "<", THIRD)):
        refused(working.correct, NO_FACTS, [move], [[combine(move.exactly)]], at(), NOTHING)


def test_a_step_fails_only_past_half_a_unit():
    rounded = Move(x, "≈", n("0.3"))
    verdicts = [fails_in(rounded, at(x=Fraction(value))) for value in ("0.249", "0.25", "0.3", "0.35", "0.351")]
    assert verdicts == [True, False, False, False, True]
    assert not fails_in(about(n("0.3"), Fraction(1)), at(x=Fraction("0.4")))
    assert not fails_in(Move(x, "≈", y), at(x=1, y=1))
    assert fails_in(Move(x, "=", n("0.3")), at(x=Fraction("0.31"))) and not fails_in(Move(x, "<", y), at(x=0, y=1))


def proof_of_rounding(move):
    return [combine(bound) for bound in within_rounding(move, [])]


def test_a_wrongly_rounded_step_fails():
    for move in (Move(THIRD, "≈", n("0.3")), Move(THIRD, "=", n("0.33"))):
        proof = proof_of_rounding(move)
        outcome = working.correct(NO_FACTS, [move], [proof], at(), NOTHING)
        assert vars(outcome) == {"status": "correct", "by": "proof", "assumes": ()}
        refused(working.correct, NO_FACTS, [move], [proof[:1]], at(), NOTHING)
        refused(working.correct, NO_FACTS, [Move(THIRD, "≈", n("0.34"))], [proof], at(), NOTHING)
    one_digit = Move(THIRD, "=", n("0.3"))
    refused(working.correct, NO_FACTS, [one_digit], [proof_of_rounding(one_digit._replace(sign="≈"))], at(), NOTHING)


def chain(start, *steps):
    lines = [start, *(after for _, after in steps)]
    return [Move(before, sign, after) for before, (sign, after) in zip(lines, steps, strict=False)]


def test_the_search_cannot_choose_the_slack():
    loose, tight = Move(THIRD, "≈", n("0.34"), Fraction(1)), Move(THIRD, "≈", n("0.33"), Fraction(0))
    refused(working.correct, NO_FACTS, [loose], [proof_of_rounding(loose)], at(), NOTHING)
    refused(working.wrong, NO_FACTS, [tight], [], at(), NOTHING)
    as_written = Move(THIRD, "=", 2 * n("0.17"), Fraction(0))
    assert working.wrong(NO_FACTS, [as_written], [], at(), NOTHING).status == "wrong"


def test_a_step_may_go_on_from_the_value_before_the_rounding():
    moves = chain(THIRD, ("=", n("0.33")), ("=", Num(2, 6)))
    exact = [combine(eq(THIRD, Num(2, 6)))]
    proofs = [proof_of_rounding(moves[0]), exact, [combine(eq(THIRD, THIRD))]]
    assert working.correct(NO_FACTS, moves, proofs, at(), NOTHING).status == "correct"
    refused(working.wrong, NO_FACTS, moves, proofs[:1], at(), NOTHING)
    broken = chain(THIRD, ("<", ONE), ("=", Num(2, 6)))
    refused(working.correct, NO_FACTS, broken, [[combine(THIRD < 1)], exact], at(), NOTHING)


def test_what_a_chain_concludes():
    def of(*steps):
        return conclusion(chain(THIRD, *steps), at())

    twice = 2 * n("0.17")
    assert of(("=", twice), ("=", n("0.34"))) == Move(THIRD, "≈", n("0.34"), Fraction(1))
    assert of(("≈", twice), ("≈", ZERO)) == Move(THIRD, "≈", ZERO, Fraction(1))
    assert of(("=", twice), ("=", Num(34, 100))) == Move(THIRD, "=", Num(17, 50))
    assert of(("≈", n("0.3")), ("=", n("30%"))) == Move(THIRD, "=", Num(3, 10))
    assert of(("=", n("0.33"))) is of(("=", Num(2, 6)), ("=", n("0.33"))) is of(("=", twice), ("=", twice)) is None
    assert of(("=", twice), ("<", ONE)) is None


def test_a_chain_whose_steps_hold_is_wrong_if_its_conclusion_fails():
    def verdicts(last):
        moves = chain(THIRD, ("=", 2 * n("0.17")), ("=", n(last)))
        return moves, [proof_of_rounding(moves[0]), [combine(moves[1].exactly)]]

    moves, proofs = verdicts("0.340")
    with pytest.raises(ValueError, match="shorter"):
        working.correct(NO_FACTS, moves, proofs, at(), NOTHING)
    refused(working.correct, NO_FACTS, moves, [*proofs, proofs[0]], at(), NOTHING)
    assert working.wrong(NO_FACTS, moves, proofs[:1], at(), NOTHING).status == "wrong"
    moves, proofs = verdicts("0.34")
    end = proof_of_rounding(conclusion(moves, at()))
    assert working.correct(NO_FACTS, moves, [*proofs, end], at(), NOTHING).status == "correct"
    refused(working.wrong, NO_FACTS, moves, proofs[:1], at(), NOTHING)


def test_the_right_side_of_a_rounded_step_needs_proved_values():
    move, others = Move(x, "≈", n("0.5") * P(A)), [assume(P(A) > 1), assume(signed(y > 0))]
    assert within_rounding(move, [assume(eq(P(A), 1)), *others]) == [x >= Num(9, 20), x <= Num(11, 20)]
    assert within_rounding(about(n("0.5"), Fraction(1)), []) == [x >= Num(2, 5), x <= Num(3, 5)]
    refused(within_rounding, move, others)
    refused(within_rounding, move, [assume(eq(P(A), 1 - P(~A)))])
    facts = [eq(x, 1), eq(y, 2)]
    step, (first, second) = Move(x, "≈", n("0.5") * y), map(assume, facts)
    proof = [second, *(combine(bound, [(1, first)]) for bound in within_rounding(step, [second]))]
    assert working.correct(Facts(facts), [step], [proof], at(x=1, y=2), NOTHING).status == "correct"


def test_a_correct_chain_is_unbroken_and_rests_on_facts():
    facts, moves = Facts([eq(x, y), y > 0]), [Move(x, "=", y), Move(y, ">", ZERO)]
    proofs, fits = [[assume(move.exactly)] for move in moves], at(x=1, y=1)
    assert working.correct(facts, moves, proofs, fits, NOTHING).status == "correct"
    refused(working.correct, facts, moves, proofs[::-1], fits, NOTHING)
    refused(working.correct, facts, moves[::-1], proofs[::-1], fits, NOTHING)
    refused(working.correct, facts, moves, proofs, at(x=0, y=0), NOTHING)
    refused(working.correct, Facts([y > 0]), moves, proofs, fits, NOTHING)
    refused(working.correct, Facts([y > 0]), moves, iter(proofs), fits, NOTHING)
    with pytest.raises(ValueError, match="shorter"):
        working.correct(facts, moves, proofs[:1], fits, NOTHING)


def test_the_conditions_of_every_line_are_assumed_and_listed():
    move, guards = Move(0 / x, "=", 0 / y), Working(guards=[assume(ne(x, 0)), assume(ne(y, 0))])
    proofs = [[combine(move.exactly)]]
    assert working.correct(NO_FACTS, [move], proofs, at(x=1, y=1), guards).assumes == (ne(x, 0), ne(y, 0))
    refused(working.correct, NO_FACTS, [move], proofs, at(x=1, y=0), guards)


def test_only_the_first_step_that_fails_is_wrong():
    moves, guards = (
        [Move(0 / x, "=", ZERO), Move(ZERO, "<", ONE), Move(ONE, "=", y)],
        Working(guards=[assume(ne(x, 0))]),
    )
    proofs, fails = [[combine(move.exactly)] for move in moves[:2]], at(x=1, y=2)
    outcome = working.wrong(NO_FACTS, moves, proofs, fails, guards)
    assert vars(outcome) == {"status": "wrong", "by": "counterexample", "assumes": (ne(x, 0),), "counterexample": fails}
    refused(working.wrong, NO_FACTS, moves, proofs, at(x=1, y=1), guards)
    refused(working.wrong, NO_FACTS, moves, proofs, at(x=0, y=2), guards)
    refused(working.wrong, Facts([y < 2]), moves, proofs, fails, guards)
    refused(working.wrong, NO_FACTS, moves, [proofs[0], []], fails, guards)


def test_a_step_that_must_divide_by_zero_is_wrong():
    facts, absurd = Facts([eq(y, 0)]), meet(assume(eq(y, 0)), assume(ne(y, 0)))
    moves = [Move(0 / x, "=", ZERO), Move(ZERO, "<", ONE), Move(ONE, "=", y / y)]
    proofs, guards = [[combine(move.exactly)] for move in moves[:2]], Working(guards=[assume(ne(x, 0))])
    outcome = working.meaningless(facts, moves, proofs, absurd, at(x=1, y=0), guards)
    assert vars(outcome) == {"status": "wrong", "by": "proof", "assumes": (ne(x, 0),)}
    refused(working.meaningless, facts, moves, proofs, absurd, at(x=0, y=0), guards)
    refused(working.meaningless, facts, moves, proofs, assume(eq(y, 0)), at(x=1, y=0), guards)
    refused(working.meaningless, NO_FACTS, moves, proofs, absurd, at(x=1, y=0), guards)
    from_falsehood = [proofs[0], [combine(ZERO < 1, [(0, absurd)])]]
    refused(working.meaningless, facts, moves, from_falsehood, absurd, at(x=1, y=0), guards)
