"""Signs and limits of algebraic numbers and of ratios in a small ε."""

import operator
import random
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import numpy
import sympy
from plain import refused

from bayes_sym.evaluator import reals
from bayes_sym.evaluator.reals import EPSILON, exact, limit, sign

ROOT_2 = sympy.sqrt(2)
HIDDEN_ZERO = sympy.sqrt(3 + 2 * ROOT_2) - 1 - ROOT_2


def test_signs_of_constants():
    near = Fraction(int(ROOT_2 * 10**150), 10**150)
    assert [sign(n) for n in (-2, -1, Fraction(-1, 3), 0, Fraction(1, 3), 1, 2)] == [-1, -1, -1, 0, 1, 1, 1]
    assert [sign(exact(n)) for n in (ROOT_2 - 2, ROOT_2, -ROOT_2, HIDDEN_ZERO)] == [-1, 1, -1, 0]
    assert (sign(exact(ROOT_2) - near), sign(near - exact(ROOT_2))) == (1, -1)


def test_arithmetic_gives_fractions_where_it_can():
    root = reals.square_root(Fraction(2))
    assert (root**2, root * root, (1 + root) * (root - 1), root / root, -root + root) == (2, 2, 1, 1, 0)
    assert (repr(2 / root), repr(root / 2), repr(3 * root)) == ("sqrt(2)", "sqrt(2)/2", "3*sqrt(2)")
    assert type(reals.square_root(Fraction(4, 9))) is Fraction and reals.square_root(Fraction(4, 9)) == Fraction(2, 3)
    refused(reals.square_root, exact(EPSILON))


def test_a_surd_has_an_exact_sign_and_leaves_no_root_in_a_denominator():
    for whole, weight in product([-3, -2, 0, Fraction(1, 2), 2, 3], [-2, Fraction(-1, 3), 1, 2]):
        surd = whole + weight * exact(ROOT_2)
        assert sign(surd) == sign(Fraction(whole + weight * 2**0.5))
        assert (1 / surd) * surd == 1 and not sympy.denom((1 / surd).expression).has(ROOT_2)
    cube_root, nested = exact(sympy.cbrt(3)), exact(sympy.sqrt(1 + ROOT_2))
    assert (sign(cube_root - Fraction(3, 2)), sign(nested - Fraction(8, 5))) == (-1, -1)


def test_a_family_has_the_sign_that_it_has_at_a_tiny_value():
    chance, tiny = random.Random(7), Fraction(1, 10**9)
    pairs = [(exact(EPSILON), tiny), (exact(1 - 2 * EPSILON), 1 - 2 * tiny), (Fraction(-1, 2),) * 2]
    for _ in range(25):
        (a, near_a), (b, near_b) = chance.choice(pairs[:6]), chance.choice(pairs[:6])
        combine = chance.choice([operator.add, operator.sub, operator.mul, *[operator.truediv] * bool(near_b)])
        pairs.append((combine(a, b), combine(near_a, near_b)))
        assert sign(pairs[-1][0]) == sign(pairs[-1][1])


def test_limits():
    assert repr(exact(EPSILON)) == "ε"
    for expression, wanted, end in [
        (EPSILON**2 - EPSILON, -1, 0),
        (1 / (EPSILON - 1), -1, -1),
        ((2 * EPSILON + EPSILON**2) / (3 * EPSILON - EPSILON**3), 1, Fraction(2, 3)),
        (-1 / EPSILON, -1, None),
        (HIDDEN_ZERO - EPSILON, -1, 0),
        (sympy.Rational(1, 2), 1, Fraction(1, 2)),
    ]:
        assert (sign(exact(expression)), limit(exact(expression))) == (wanted, end)
        assert type(sign(exact(expression))) is int


def test_a_family_that_is_zero_in_disguise():
    zero = exact(HIDDEN_ZERO / EPSILON)
    assert (sign(zero), sign(limit(zero))) == (0, 0)
    assert [reals.has_epsilon(n) for n in (zero, exact(ROOT_2), 1)] == [True, False, False]


def test_exact_numbers_are_real_and_unrounded():
    assert all(map(reals.is_exact, [1, Fraction(1, 2), exact(ROOT_2), exact(ROOT_2 / (1 + EPSILON))]))
    others = [sympy.I, sympy.Float(0.1), sympy.Symbol("t", real=True), 1 / (1 + sympy.I * EPSILON), sympy.zoo]
    assert not any(map(reals.is_exact, [0.5, numpy.int64(1), *map(exact, others)]))


def test_formulas_in_a_root_are_kept_reduced():
    root, other = (exact(sympy.CRootOf(sympy.Poly([2, 0, -6, 1], sympy.Symbol("t")), at)) for at in (1, 2))
    assert 2 * root**3 - 6 * root == -1
    assert (1 / root).expression == (6 - 2 * root**2).expression
    assert (root**2 * exact(sympy.sqrt(2)) * root).expression.has(root.expression**3)
    assert sign(other - root) == sign(root * exact(sympy.sqrt(2)) - root) == 1


def test_a_sign_may_take_hundreds_of_digits():
    near = Fraction(sympy.integer_nthroot(2 * 10**750, 3)[0], 10**250)
    assert sign(exact(sympy.cbrt(2)) - near) == 1


def test_a_root_that_sympy_fails_on_is_refused():
    with patch.object(sympy, "sqrt", side_effect=ValueError):
        refused(reals.square_root, Fraction(4 * 10**200 + 1))
