"""The verdict on a chain of working."""

from fractions import Fraction
from functools import partial

from built import assert_outcome, facts_of
from plain import eq, ne, refused
from verdict.given import NO_FACTS, x, y
from verdict.test_rounding import THIRD, at, n

from bayes_sym.evaluator.distribution import Points
from bayes_sym.kernel.theorem import assume, combine, conjoin, multiply
from bayes_sym.terms.arithmetic import ONE, ZERO, Num
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.chains import moves_of
from bayes_sym.verdict.evidence import Steps
from bayes_sym.verdict.rounding import Transition, conclusion, within_rounding
from bayes_sym.verdict.tasks import Check, Link
from bayes_sym.verdict.working import Line


def chain(start, *steps):
    return Check(start, tuple(Link(sign, after, line) for line, (sign, after) in enumerate(steps, 1)))


def checked(question, proofs, facts=NO_FACTS, example=None, guards=(), fault=None, misquoted=None):
    example = example or (fault if isinstance(fault, Points) else at())
    return certify(facts, question, Steps(map(iter, proofs), example, guards, fault, misquoted or {}))


def rejected(*arguments, **options):
    refused(partial(checked, *arguments, **options))


def exactly(move):
    return [combine(move.exactly)]


def rounded(move):
    return [combine(bound) for bound in within_rounding(move, [])]


def test_a_wrongly_rounded_step_fails():
    for question in (chain(THIRD, ("≈", n("0.3"))), chain(THIRD, ("=", n("0.33")))):
        (move,) = moves_of(question)
        assert_outcome(checked(question, [proof := rounded(move)]), "correct", assumes=(), passed=((move, None),))
        rejected(question, [proof[:1]])
        rejected(question, [], fault=at())
        rejected(chain(THIRD, ("≈", n("0.34"))), [proof])
    rejected(chain(THIRD, ("=", n("0.3"))), [rounded(Transition(THIRD, "≈", n("0.3")))])
    rejected(chain(THIRD, ("<", THIRD)), [rounded(Transition(THIRD, "=", THIRD))])


def test_an_inequality_with_a_decimal_that_was_cut_off_has_no_verdict():
    for question in (chain(THIRD, (">", n("0.33…"))), chain(n("0.33…"), ("<", THIRD), ("<", ONE))):
        rejected(question, list(map(exactly, moves_of(question))))
    assert checked(chain(ONE, ("<", ZERO), ("<", n("0.3…"))), [], fault=at()).status == "wrong"


def test_the_search_cannot_choose_the_slack():
    rejected(chain(THIRD, ("≈", n("0.34"))), [rounded(Transition(THIRD, "≈", n("0.34"), Fraction(1)))])
    rejected(chain(THIRD, ("≈", n("0.33"))), [], fault=at(), misquoted={0: THIRD})
    for meant in (2 * Num(1, 6), 2 * n("0.2"), 4 * Num(1, 12)):
        rejected(chain(THIRD, ("=", 2 * n("0.17"))), [], fault=at(), misquoted={0: meant})
    question = chain(n("0.95") * n("0.10"), ("=", n("0.94") * n("0.10")))
    assert checked(question, [rounded(*moves_of(question))]).status == "correct"
    outcome = checked(question, [], fault=at(), misquoted={0: question.start})
    assert (outcome.status, outcome.failed.slack) == ("wrong", 0)


def test_a_step_may_go_on_from_the_value_before_the_rounding():
    question, exact = chain(THIRD, ("=", n("0.33")), ("=", Num(2, 6))), [combine(eq(THIRD, Num(2, 6)))]
    proofs = [rounded(moves_of(question)[0]), exact, [combine(eq(THIRD, THIRD))]]
    assert [each.move.before for each in checked(question, proofs).passed] == [THIRD, THIRD]
    rejected(question, proofs[:1], fault=at())
    rejected(chain(THIRD, ("<", ONE), ("=", Num(2, 6))), [[combine(THIRD < 1)], exact])


def test_a_chain_whose_steps_hold_is_wrong_if_its_conclusion_fails():
    def ending_in(last):
        question = chain(THIRD, ("=", 2 * n("0.17")), ("=", n(last)))
        moves = moves_of(question)
        return question, conclusion(moves, at()), [rounded(moves[0]), exactly(moves[1])]

    question, end, proofs = ending_in("0.340")
    rejected(question, proofs)
    rejected(question, [*proofs, proofs[0]])
    assert_outcome(checked(question, proofs[:1], fault=at()), "wrong", "counterexample", failed=end, position=1)
    question, end, proofs = ending_in("0.34")
    assert checked(question, [*proofs, rounded(end)]).status == "correct"
    rejected(question, proofs[:1], fault=at())


def test_the_right_side_of_a_rounded_step_needs_proved_values():
    facts, question = [eq(x, 1), eq(y, 2)], chain(x, ("≈", n("0.5") * y))
    first, second = map(assume, facts)
    proof = [second, *(combine(bound, [(1, first)]) for bound in within_rounding(*moves_of(question), [second]))]
    assert checked(question, [proof], facts_of(*facts), at(x=1, y=2)).status == "correct"
    rejected(question, [proof], facts_of(facts[0]), at(x=1, y=2))


def test_a_correct_chain_has_a_proof_of_each_step_from_the_facts():
    facts, question = facts_of(eq(x, y), y > 0), chain(x, ("=", y), (">", ZERO))
    proofs, fits = [[assume(move.exactly)] for move in moves_of(question)], at(x=1, y=1)
    outcome = checked(question, proofs, facts, fits)
    assert [line for _, line in outcome.passed] == [Line("check", eq(x, y), number=0), Line("check", y > 0, number=1)]
    for others in (proofs[::-1], proofs[:1], proofs * 2):
        rejected(question, others, facts, fits)
    rejected(question, proofs, facts, at(x=0, y=0))
    rejected(question, proofs, facts_of(y > 0), fits)


def test_the_conditions_of_every_line_are_assumed_and_listed():
    question, guards = chain(0 / x, ("=", 0 / y)), [assume(ne(x, 0)), assume(ne(y, 0))]
    proofs = [exactly(*moves_of(question))]
    assert checked(question, proofs, example=at(x=1, y=1), guards=guards).assumes == (ne(x, 0), ne(y, 0))
    rejected(question, proofs, example=at(x=1, y=0), guards=guards)


def test_only_the_first_step_that_fails_is_wrong():
    question, guards = chain(0 / x, ("=", ZERO), ("<", ONE), ("=", y), ("=", 1 / (y - 2))), [assume(ne(x, 0))]
    moves, fails = moves_of(question), at(x=1, y=2)
    proofs = list(map(exactly, moves[:2]))
    outcome = checked(question, proofs, guards=guards, fault=fails)
    assert_outcome(
        outcome, "wrong", "counterexample", assumes=(ne(x, 0),), witnesses=(fails,), failed=moves[2], position=2
    )
    for other in (at(x=1, y=1), at(x=0, y=2)):
        rejected(question, proofs, example=fails, guards=guards, fault=other)
    rejected(question, proofs, facts_of(y < 2), at(x=1, y=1), guards, fails)
    rejected(question, [proofs[0], []], guards=guards, fault=fails)
    rejected(chain(ONE, ("=", ONE)), [[combine(eq(1, 1))]], fault=at())
    rejected(chain(ONE, ("=", Num(2))), [[combine(eq(1, 1))]] * 2, fault=at())


def test_a_step_that_must_divide_by_zero_is_wrong():
    facts, absurd = facts_of(eq(y, 0)), conjoin(assume(eq(y, 0)), assume(ne(y, 0)))
    question, guards = chain(0 / x, ("=", ZERO), ("<", ONE), ("=", y / y)), [assume(ne(x, 0))]
    proofs, fits = list(map(exactly, moves_of(question)[:2])), at(x=1, y=0)
    outcome = checked(question, proofs, facts, fits, guards, absurd)
    assert_outcome(outcome, "wrong", assumes=(ne(x, 0),), conflict={ne(y, 0)}, position=2, failed=None)
    rejected(question, proofs, facts, at(x=0, y=0), guards, absurd)
    rejected(question, proofs, facts, fits, guards, assume(eq(y, 0)))
    rejected(question, proofs, NO_FACTS, fits, guards, absurd)
    rejected(question, proofs[:1], facts, fits, guards, absurd)
    rejected(question, [proofs[0], [combine(ZERO < 1, [(0, absurd)])]], facts, fits, guards, absurd)


def test_a_division_by_zero_lists_the_earlier_conditions_that_it_rests_on():
    fact = eq(x * y, 0)
    absurd = conjoin(assume(fact), multiply(assume(ne(x, 0)), assume(ne(y, 0))))
    outcome = checked(chain(1 / x, ("=", 1 / y)), [], facts_of(fact), at(x=1, y=0), fault=absurd)
    assert_outcome(outcome, "wrong", assumes=(ne(x, 0),), conflict={ne(y, 0)})
