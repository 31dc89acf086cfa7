"""The rule that picks one root of a polynomial."""

from contextlib import suppress
from fractions import Fraction

from plain import assert_made, eq, ne, refused

from bayes_sym.evaluator.roots import only_root
from bayes_sym.kernel.polynomial import normal
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import SIGNS, Signed, assume, combine
from bayes_sym.terms.arithmetic import ONE, ZERO, Div, Num, Parameter, Relation, Root, Sqrt
from bayes_sym.terms.events import OMEGA, events
from bayes_sym.terms.quantities import P

(A,), x, y = events("A"), Parameter("x"), Parameter("y")


def is_only_root(value, coefficients, low, high):
    vanishes = eq(sum(c * x**power for power, c in enumerate(reversed(coefficients))), 0)
    with suppress(Refusal):
        return bool(only_root(eq(x, value), coefficients, assume(vanishes), assume(x > low), assume(x < high)))
    return False


def test_the_only_root_between_two_bounds():
    root, right = Sqrt(Num(2)), [assume(eq(x**2, 2)), assume(x > 1), assume(x < 2)]
    assert_made(only_root(eq(x, root), [1, 0, -2], *right), eq(x, root), "root", *right)
    for goal in (eq(x, -root), eq(x, Num(3, 2)), eq(y, root), x > root):
        refused(only_root, goal, [1, 0, -2], *right)
    wrong = [
        (0, eq(x**2, 3)),
        (0, x**2 >= 2),
        (1, x > -2),
        (1, x < 1),
        (1, x > y),
        (2, x > 2),
        (2, x < y),
        (2, ne(x, 2)),
    ]
    for at, claim in wrong:
        refused(only_root, eq(x, root), [1, 0, -2], *right[:at], assume(claim), *right[at + 1 :])


def test_the_sign_of_a_polynomial_says_on_which_side_of_its_root_a_number_is():
    root, bounds = Sqrt(Num(2)), [assume(x > 1), assume(x < 2)]
    for sign, signs in SIGNS.items():
        for wanted, allowed in SIGNS.items():
            goal = Relation(wanted, x, root)
            for way in (1, -1):
                known = assume(Signed(normal(x**2 - 2) * way, frozenset(way * each for each in signs)))
                if signs <= allowed:
                    assert only_root(goal, [way, 0, -2 * way], known, *bounds).claim is goal, sign
                else:
                    refused(only_root, goal, [way, 0, -2 * way], known, *bounds)
    # A double root leaves both sides open.
    bounds = [assume(x > 0), assume(x < 2)]
    refused(only_root, x > 1, [1, -2, 1], assume((x - 1) ** 2 > 0), *bounds)
    assert only_root(ne(x, 1), [1, -2, 1], assume((x - 1) ** 2 > 0), *bounds)


def test_a_root_is_a_real_constant_in_every_part():
    premises = combine(eq(ONE - 1, 0)), combine(ONE > 0), combine(Num(1) < 2)
    assert only_root(eq(1, Num(3) / 3), [1, -1], *premises).claim is eq(1, Num(3) / 3)
    for value in (P(A) / P(A), x / x, 1 + 1 / Div(ONE, ZERO), -(Sqrt(Num(-1)) ** 2), -(Root((1, 0, 1), 0) ** 2)):
        refused(only_root, eq(1, value), [1, -1], *premises)


def test_the_only_root():
    root = Sqrt(Num(2))
    assert is_only_root(root, [1, 0, -2], 1, 2) and is_only_root(Root((1, 0, -2), 0), [1, 0, -2], -2, 1)
    assert is_only_root(Num(1), [1, -2, 1], Fraction(1, 2), Fraction(3, 2))
    for value, coefficients, low, high in [
        (root, [1, 0, -2], -2, 2),
        (root, [1, 0, -2], -2, 1),
        (-root, [1, 0, -2], 1, 2),
        (root, [1, 0, -3], 1, 2),
        (Num(1), [1, -1], 1, 2),
        (Num(1), [1, -1], 0, 1),
        (Num(1), [0], 0, 2),
        (Parameter("p"), [1, -1], 0, 2),
    ]:
        assert not is_only_root(value, coefficients, low, high)


def test_what_only_looks_like_a_constant_is_no_root():
    p, one = Parameter("p"), Num(1)
    hidden_zero = Sqrt(3 + 2 * Sqrt(Num(2))) - 1 - Sqrt(Num(2))
    assert is_only_root(Num(3) / 3, [1, -1], 0, 2)
    for value in (p / p, P(OMEGA) ** 0, 1 + 1 / (one / 0), hidden_zero / hidden_zero, -(Sqrt(-one) ** 2)):
        assert not is_only_root(value, [1, -1], 0, 2)


def test_a_bound_is_not_the_root():
    refused(only_root, x > 1, [1, -1], assume(x > 1), assume(x > 1), assume(x < 2))
    refused(only_root, x < 1, [1, -1], assume(x < 1), assume(x > 0), assume(x < 1))
