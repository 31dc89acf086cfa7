"""Each way of drawing, against the list of all sequences."""

import random
from fractions import Fraction
from math import inf

from plain import chance_of, draws_of, random_event, with_trials, with_urns

from bayes_sym.evaluator.reals import square_root
from bayes_sym.evaluator.schemes import WithoutReplacement, WithReplacement
from bayes_sym.evaluator.sequences import ways
from bayes_sym.kernel.diagram import constraints
from bayes_sym.terms.draws import Urn
from bayes_sym.terms.events import OMEGA, And, Variable

BALL, CONTENTS = Variable("Ball", ["red", "green", "blue"]), (4, 2, 6)
FIRST = [(Fraction(balls, 12), {BALL: at}) for at, balls in enumerate(CONTENTS)]


def test_the_chance_of_any_event():
    chance, replaced = random.Random(1), with_trials(FIRST, BALL, 3)
    for scheme, world in [
        (WithReplacement(CONTENTS), replaced),
        (WithReplacement([Fraction(balls, 70) for balls in CONTENTS]), replaced),
        (WithoutReplacement(CONTENTS), with_urns(FIRST, 3, [Urn(CONTENTS, BALL, OMEGA)])),
    ]:
        for _ in range(12):
            event = random_event(chance, draws_of(BALL, 3))
            top, bottom = scheme.chance(ways(BALL, constraints(event)))
            assert type(top) is type(bottom) is int and Fraction(top, bottom) == chance_of(event, world)


def test_rates_are_in_lowest_terms_or_algebraic():
    twice, root = ways(BALL, constraints(And(*(draw.events[0] for draw in draws_of(BALL, 2))))), square_root(2)
    assert WithReplacement(CONTENTS).chance(twice) == (1, 9)
    assert WithReplacement([root, 2 - root, 0]).chance(twice) == (Fraction(1, 2), 1)


def test_what_is_left_after_a_draw():
    replaced, urn = WithReplacement(CONTENTS), WithoutReplacement([0, 2, 1])
    assert replaced.after(1) is replaced and (replaced.most_draws, urn.most_draws) == (inf, 3)
    assert [urn.after(mask).weights for mask in (2, 4, 5)] == [[0, 1, 1], [0, 2, 0], [0, 2, 0]]
    assert min(urn.after(1).weights) == 0 and urn.after(1).most_draws == 2
