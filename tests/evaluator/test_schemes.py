"""The way of drawing, against the list of all sequences."""

import random
from fractions import Fraction
from math import inf

from plain import chance_of, draws_of, random_event, urn_of, with_urns

from bayes_sym.evaluator.reals import square_root
from bayes_sym.evaluator.schemes import Scheme
from bayes_sym.evaluator.sequences import ways
from bayes_sym.kernel.diagram import constraints
from bayes_sym.terms.events import And, Variable

BALL, CONTENTS = Variable("Ball", ["red", "green", "blue"]), (4, 2, 6)
FIRST = [(Fraction(balls, 12), {BALL: at}) for at, balls in enumerate(CONTENTS)]


def test_the_chance_of_any_event():
    chance = random.Random(1)
    for added in (-1, 0, 1, 3):
        world = with_urns(FIRST, 3, [urn_of(CONTENTS, BALL, added=added)])
        for _ in range(12):
            event = random_event(chance, draws_of(BALL, 3))
            top, bottom = Scheme(CONTENTS, added).chance(ways(BALL, constraints(event)))
            assert type(top) is type(bottom) is int and Fraction(top, bottom) == chance_of(event, world)


def test_rates_are_in_lowest_terms_or_algebraic():
    twice, root = ways(BALL, constraints(And(*(draw.events[0] for draw in draws_of(BALL, 2))))), square_root(2)
    assert Scheme.alike(CONTENTS) == Scheme.alike([Fraction(balls, 70) for balls in CONTENTS]) == ((2, 1, 3), 0)
    assert Scheme.alike([0, 0]) == ((0, 0), 0) and Scheme((2, 1, 3)).chance(twice) == (1, 9)
    assert Scheme.alike([root, 2 - root, 0]).chance(twice) == (Fraction(1, 2), 1)


def test_what_is_left_after_a_draw():
    assert [Scheme((0, 2, 1), added).most_draws for added in (-1, 0, 1)] == [3, inf, inf]
    for added, left in [(-1, 1), (0, 2), (2, 4)]:
        assert Scheme((0, 2, 1), added).after(1) == ((0, left, 1), added)
    assert [Scheme((0, 2, 1), -1).after(at).weights for at in (0, 2)] == [(0, 2, 1), (0, 2, 0)]
