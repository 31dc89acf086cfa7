"""The axioms about draws against the list of all sequences, and the uses that must fail."""

import random
from fractions import Fraction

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
from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import Mul, Num, Pow, number
from bayes_sym.terms.draws import Draw, Occurrences, Trials
from bayes_sym.terms.events import OMEGA, Compare, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence, Row, possible

BALL, BOX = Variable("Ball", ["white", "black", "red", "blue"]), Variable("Box", ["one", "two", "three"])
WHITE, (ONE, TWO, _), (RAIN,) = BALL.events[0], BOX.events, events("rain")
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
