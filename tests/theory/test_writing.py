"""A polynomial that is written as a term has that polynomial as its normal form."""

import random

from plain import random_arithmetic

from bayes_sym.kernel.polynomial import normal
from bayes_sym.terms.arithmetic import Parameter
from bayes_sym.terms.events import events
from bayes_sym.terms.quantities import P
from bayes_sym.theory.tools.writing import written

LEAVES = [Parameter("x"), Parameter("y"), *map(P, events("A B"))]


def test_writing_and_normalising_undo_each_other():
    chance = random.Random(1)
    for _ in range(200):
        poly = normal(random_arithmetic(chance, [*LEAVES, 1 / LEAVES[0]]))
        assert normal(written(poly)) == poly
