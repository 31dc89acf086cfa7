"""The axioms about draws against the list of all sequences, and the uses that must fail."""

import random
from fractions import Fraction

import pytest
from plain import (
    amount,
    assert_made,
    draws_of,
    eq,
    random_event,
    random_world,
    refused,
    urn_of,
    with_trials,
    with_urns,
)

from bayes_sym.evaluator import draws
from bayes_sym.kernel.diagram import diagram, support
from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import Mul, Num, Parameter, Pow, number
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Trials, WholeSeries
from bayes_sym.terms.events import OMEGA, Compare, Count, Or, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence, Row, possible

BALL, BOX = Variable("Ball", ["white", "black", "red", "blue"]), Variable("Box", ["one", "two", "three"])
WHITE, (ONE, TWO, THREE), (RAIN, SUN) = BALL.events[0], BOX.events, events("rain sun")
r, c = Parameter("r"), Parameter("c")
SECOND, THIRD = (Draw(BALL, index).events[0] for index in (2, 3))
TRIALS, URN = assume(Trials(BALL, Group(BOX))), assume(urn_of((1, 1, 0, 0), BALL, ONE))


def test_the_multinomial_formula_is_true():
    chance, nonzero = random.Random(1), assume(possible(ONE))
    world = with_trials(random_world(chance, [BOX, BALL]), BALL, 3, [BOX])
    for _ in range(25):
        prob = Prob(random_event(chance, draws_of(BALL, 3)), ONE)
        claim = draws.multinomial(TRIALS, prob, nonzero).claim
        assert claim.left is prob and amount(prob, {}, world) == amount(claim.right, {}, world)
    claim = eq(P(WHITE & THIRD | ONE), Mul(Num(1), Pow(2, P(WHITE | ONE))))
    assert_made(draws.multinomial(TRIALS, claim.left, nonzero), claim, "multinomial", TRIALS, nonzero)


def test_the_multinomial_formula_is_about_draws_in_one_possible_case():
    for given in (OMEGA, ~ONE, ONE & RAIN, ONE & WHITE):
        refused(draws.multinomial, TRIALS, Prob(SECOND, given), assume(possible(given)))
    refused(draws.multinomial, TRIALS, Prob(SECOND & RAIN, ONE), assume(possible(ONE)))
    refused(draws.multinomial, URN, Prob(SECOND, ONE), assume(possible(ONE)))
    refused(draws.multinomial, TRIALS, Prob(SECOND, ONE), assume(possible(TWO)))
    refused(draws.multinomial, TRIALS, Prob(SECOND, ONE), assume(P(ONE) >= 0))


def test_the_hypergeometric_formula_is_true():
    chance, urn = random.Random(2), assume(urn_of((3, 0, 1, 2), BALL, OMEGA))
    world = with_urns([(Fraction(n, 6), {BALL: at}) for at, n in enumerate((3, 0, 1, 2))], 3, [urn.claim])
    for _ in range(25):
        prob = Prob(random_event(chance, draws_of(BALL, 3)))
        assert_made(draws.hypergeometric(urn, prob), Row(prob, number(amount(prob, {}, world))), "hypergeometric", urn)


def test_the_hypergeometric_formula_is_about_draws_from_its_urn():
    assert draws.hypergeometric(URN, Prob(SECOND, ONE)).claim.value is Num(1, 2)
    for event, given in [(SECOND, TWO), (SECOND, OMEGA), (THIRD, ONE), (WHITE & THIRD, ONE), (SECOND & RAIN, ONE)]:
        refused(draws.hypergeometric, URN, Prob(event, given))
    refused(draws.hypergeometric, TRIALS, Prob(SECOND, ONE))


def apart(given, each, *members):
    return Independence(given, Group(*each), *map(Group, members))


def test_only_different_trials_in_one_case_are_independent():
    many = Compare("=", Occurrences(3, 9, WHITE), Num(2))
    for statement in (apart(ONE, [], WHITE, SECOND, many, Draw(BALL, 10)), apart(OMEGA, [BOX], BALL, THIRD)):
        assert_made(draws.separate_draws(TRIALS, statement), statement, "trials", TRIALS)
    for statement in [
        apart(OMEGA, [], WHITE, SECOND),
        apart(OMEGA, [ONE], WHITE, SECOND),
        apart(RAIN, [BOX], WHITE, SECOND),
        apart(ONE, [], WHITE, SECOND, Draw(BALL, 1)),
        apart(ONE, [], WHITE & SECOND, SECOND & THIRD),
        apart(ONE, [], many, Draw(BALL, 9)),
        apart(ONE, [], RAIN, SECOND),
    ]:
        refused(draws.separate_draws, TRIALS, statement)
    refused(draws.separate_draws, URN, apart(ONE, [], WHITE, SECOND))


def test_a_fold_needs_a_number_for_each_value():
    nonzero, shares = assume(possible(ONE)), [Fraction(1, 2), Fraction(1, 3), Fraction(0), Fraction(1, 6)]
    world = with_trials([(share, {BOX: 0, BALL: at}) for at, share in enumerate(shares)], BALL, 3, [BOX])
    prob = Prob(Compare("=", Fold("distinct", range(1, 4), BALL), Num(2)), ONE)

    def rates(values, given=ONE):
        return [assume(eq(Prob(event, given), value)) for event, value in zip(BALL.events, values, strict=True)]

    made = draws.folded(TRIALS, prob, nonzero, iter(true := rates(shares)))
    assert_made(made, eq(prob, number(amount(prob, {}, world))), "fold", TRIALS, nonzero, *true)
    at_most = assume(Prob(WHITE, ONE) <= Num(1, 2))
    for wrong in (
        rates(shares, TWO),
        rates([1, 1, -1, 0]),
        rates([1, 1, 0, 0]),
        rates([1, 0, 0, r]),
        [at_most, *true[1:]],
    ):
        refused(draws.folded, TRIALS, prob, nonzero, wrong)
    refused(draws.folded, TRIALS, prob, assume(possible(TWO)), true)
    with pytest.raises(ValueError, match="shorter"):
        draws.folded(TRIALS, prob, nonzero, rates([1, 0, 0, 0])[:2])


def test_an_urn_with_variables_in_its_counts_needs_their_values():
    urn = assume(urn_of((Count(RAIN), 1 - 2 * Count(TWO), 1, 0), BALL, ~THREE, others=[BOX, RAIN.variable]))
    assert draws.hypergeometric(urn, Prob(SECOND, ONE & RAIN)).claim.value is Num(1, 3)
    for given in (ONE, TWO & RAIN, THREE & RAIN, ONE & RAIN & SUN, ONE & RAIN & WHITE):
        refused(draws.hypergeometric, urn, Prob(SECOND, given))


def test_the_formula_in_letters_is_true():
    chance, values = random.Random(3), {r: 2, c: 3}
    for added, last in [(-1, 3), (c, 1), (0, 1)]:
        urn = assume(urn_of((r, 0, 1, r + 1), BALL, added=added))
        world = with_urns([(Fraction(n, 6), {BALL: at}) for at, n in enumerate((2, 0, 1, 3))], 3, [urn.claim], values)
        for _ in range(8):
            prob, enough = Prob(Or(random_event(chance, draws_of(BALL, 2)), THIRD)), assume(2 * r + 2 >= last)
            if Draw(BALL, 3) in support(diagram(prob.event)):
                made = draws.hypergeometric_in_letters(urn, prob, enough)
                assert_made(made, Row(prob, made.claim.value), "hypergeometric", urn, enough)
                assert amount(made.claim.value, values) == amount(prob, {}, world)
        refused(draws.hypergeometric_in_letters, urn, Prob(THIRD), assume(2 * r + 2 >= last - 1))
        refused(draws.hypergeometric_in_letters, urn, Prob(THIRD), assume(2 * r + 2 <= last))
        refused(draws.hypergeometric_in_letters, urn, Prob(THIRD, RAIN), enough)
    count, urn = Compare("=", Occurrences(2, 9, WHITE), Num(0)), assume(urn_of((r, 0, 1, 0), BALL))
    assert draws.hypergeometric_in_letters(urn, Prob(count), assume(r + 1 >= 9))
    moved = assume(urn_of((r + Count(RAIN), 0, 1, 0), BALL, others=[RAIN.variable]))
    row = draws.hypergeometric_in_letters(moved, Prob(WHITE, RAIN), assume(r + 2 >= 1)).claim
    assert amount(row.value, {r: 1}) == Fraction(2, 3)
    assert draws.hypergeometric_in_letters(urn, Prob(OMEGA), assume(r + 1 >= 1))


def test_a_whole_series_takes_in_only_its_own_draws():
    fact, late = assume(WholeSeries(apart(SUN, [RAIN], BALL, BOX))), Draw(BALL, 5)
    wider = Independence(SUN, Group(RAIN), Group(BALL, late), Group(BOX))
    assert_made(draws.more_draws(fact, iter([late, Draw(RAIN.variable, 2)])), wider, "series", fact)
    refused(draws.more_draws, assume(fact.claim.independence), [late])
