"""The values at the corners of open rows, against plain enumeration."""

import random
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from built import network_of, stops_in_time
from plain import amount, chance_of, random_event, random_tables, world_of

from bayes_sym.evaluator import corners as module
from bayes_sym.evaluator.corners import corners
from bayes_sym.evaluator.elimination import TooWide
from bayes_sym.evaluator.model import OpenRow
from bayes_sym.terms.arithmetic import Parameter
from bayes_sym.terms.events import Variable
from bayes_sym.terms.quantities import Prob

X, Y, Z = Variable("X", list("ab")), Variable("Y", list("abc")), Variable("Z", list("ab"))
PARENTS, p = {X: (), Y: (X,), Z: (X, Y)}, Parameter("p")
ROWS = [OpenRow(X, 0, (0, 1)), OpenRow(Y, 3, (0, 2)), OpenRow(Y, 0, (0, 1, 2))]


def test_each_corner_where_there_is_a_value():
    chance = random.Random(1)
    for _ in range(12):
        tables, wanted = random_tables(chance, PARENTS, zeros=False), []
        prob, middle = Prob(*(random_event(chance, [X, Y, Z], 1) for _ in "ab")), tables[Y][1][4]
        for x, late, early in product((0, 1), (0, 2), (0, 1, 2)):
            ys = [
                *(Fraction(at == early) for at in range(3)),
                (1 - middle) * (late == 0),
                middle,
                (1 - middle) * (late == 2),
            ]
            world = world_of(tables | {X: ((), [Fraction(x == 0), Fraction(x == 1)]), Y: ((X,), ys)})
            wanted += [amount(prob, {}, world)] if chance_of(prob.given, world) else []
        found = list(corners(network_of(tables, {p: 7}), ROWS, prob))
        assert [value for value, _ in found] == [corner.value(prob) for _, corner in found] == wanted
        assert all(corner.value(p) == 7 for _, corner in found)


def test_too_many_corners_are_refused():
    network, prob = network_of(random_tables(random.Random(1), PARENTS, zeros=False)), Prob(Z.events[0])
    with patch.object(module, "MOST_CORNERS", 12):
        assert len(list(corners(network, ROWS, prob))) == 12
    with pytest.raises(TooWide) as raised:
        next(corners(network, ROWS[:1] * 11, prob))
    assert raised.value.args == (2048, 1024)
    stops_in_time(next, corners(network, ROWS[:1], Prob(X.events[0])))
