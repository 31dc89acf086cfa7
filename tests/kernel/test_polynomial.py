"""The normal form of quantities keeps their values, and tells apart all that may differ."""

import random
from fractions import Fraction
from math import prod

from built import stops_in_time
from plain import amount, random_arithmetic, random_world, refused
from terms.formed import bad_input

from bayes_sym.kernel.polynomial import Poly, normal, require_exact
from bayes_sym.terms.arithmetic import ONE, ZERO, Choose, Num, Parameter, Root, Sqrt
from bayes_sym.terms.events import Each, Family, Or, Value, Variable, events
from bayes_sym.terms.functions import Combinations, Power
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.steps import LeastWhole, Onward

A, B = events("A B")
DIE = Variable("Die", [1, 2, 3])
x, y = Parameter("x"), Parameter("y")
H_I, H_J = (Each(index, Family("H", "k")) for index in "ij")


def test_the_normal_form_has_the_term_s_value():
    chance, compared = random.Random(2), 0
    world, known = random_world(chance, [A.variable, B.variable]), {x: Fraction(-5, 7), y: Fraction(11, 3)}
    for _ in range(120):
        term = random_arithmetic(chance, [x, y, P(A), P(B | A), Choose(5, 2)])
        try:
            wanted = amount(term, known, world)
        except ZeroDivisionError:
            continue
        terms = normal(term).terms
        assert sum(c * prod(amount(atom.term, known, world) for atom in m) for m, c in terms.items()) == wanted
        assert all(c and list(m) == sorted(m) for m, c in terms.items())
        compared += 1
    assert compared > 80


def test_what_is_equal_by_algebra_has_one_normal_form():
    for left, right in [
        ((x + y) * (x - y), x**2 - y**2),
        ((2 * x * y) ** 3, 8 * y**3 * x**3),
        ((2 * x + 3 * y) ** 2, 4 * x * x + 12 * x * y + 9 * y * y),
        ((x + 1) ** 0, ONE),
        (ZERO**0, ONE),
        (x / (Num(1) + 2), Num(1, 3) * x),
        (x / (x + y), 1 / (y + x) * x),
        (Sqrt(x + y), Sqrt(y + x)),
        (P(A & B | B), P(A | B)),
        (P(~(~A & ~B)), P(Or(B, A))),
        (Sum(H_I, x * P(H_I)), Sum(H_I, P(H_I) * x)),
        (Sum(Each("", DIE), P(Each("", DIE))), sum(map(P, DIE.events))),
    ]:
        assert normal(left) == normal(right) and hash(normal(left)) == hash(normal(right))


def test_all_else_is_an_unknown_of_its_own():
    unknowns = [x, y, 1 / x, 1 / y, 1 / ZERO, Sqrt(x), Sqrt(y), Root((1, 0, -2), 0), Root((1, 0, -2), 1)]
    unknowns += [P(A), P(B), P(A & B), P(A | B), P(B | A), P(A | A), P(H_I), P(H_J)]
    unknowns += [Sum(H_I, P(H_I)), Sum(H_J, P(H_J)), Sum(H_I, ONE)]
    atoms = [atom for term in unknowns for atom in normal(term).atoms]
    assert len(set(atoms)) == len(unknowns)
    assert [normal(atom.term) for atom in atoms] == list(map(normal, unknowns))
    assert normal(x) != normal(y) and normal(ONE) != 1


def test_arithmetic_on_polynomials():
    p, q = normal(x), normal(y)
    assert (p + 2, p - q, -p, p * 3, p * 0) == tuple(map(normal, (x + 2, x - y, -x, 3 * x, ZERO)))
    assert Poly.sum([(1, p), (-1, q), (2, p), (-2, q)]) == normal(3 * x - 3 * y)
    assert Poly.of(p) is p and Poly.of(x) == p and Poly.of(0).terms == {}
    assert [normal(term).constant for term in (ZERO, Num(2, 4), x, x + 1)] == [0, Fraction(1, 2), None, None]
    assert [normal(term).degree for term in (ZERO, ONE, x * y**2 + x)] == [0, 0, 3]
    assert normal(x * y + x).atoms in (p.atoms + q.atoms, q.atoms + p.atoms)
    assert (repr(normal(2 * x**2 + 1)), repr(Poly.of(0))) == ("2 [x] [x] + 1", "0")


def test_only_quantities_have_a_normal_form():
    refused(normal, Value(DIE))


def test_a_long_product_ends_when_the_time_is_up():
    stops_in_time(Poly.__mul__, normal(x), normal(y))


def test_a_coefficient_is_never_rounded():
    assert require_exact(normal(x / 2 + 1)) == normal(x / 2 + 1)
    refused(require_exact, normal(x) + 0.5)


def test_a_power_with_a_number_for_its_exponent():
    assert [normal(Power(x, Num(times))) for times in (0, 1, 3)] == [normal(x**times) for times in (0, 1, 3)]
    for exponent in (Num(-1), Num(3, 2)):
        assert [atom.term for atom in normal(Power(x, exponent)).atoms] == [Power(x, exponent)]
    bad_input("too large; limit", normal, Power(Num(2), Num(400_000)))


def test_a_power_of_a_number_with_a_letter_in_its_exponent():
    large = 3**40 * 101
    assert normal(Power(Num(-4), x + 1)) == normal(-4 * Power(Num(-1), x) * Power(Num(2), 2 * x))
    assert normal(Power(Num(large), x)) == normal(Power(Num(3), 40 * x) * Power(Num(101), x))
    for exponent in (x / 2, x + y / 2):
        assert [atom.term for atom in normal(Power(Num(4), exponent)).atoms] == [Power(Num(4), exponent)]


def test_combinations_of_a_number_of_things_are_a_polynomial():
    assert normal(Combinations(x, Num(2))) == normal(x * (x - 1) / 2)
    assert [atom.term for atom in normal(Combinations(x, y)).atoms] == [Combinations(x, y)]


def test_an_unknown_is_told_by_its_state_and_its_horizon():
    terms = [Onward("x", "0", 1, x), Onward("x", "0", 2, x), Onward("x", "0", 1, y)]
    terms += [LeastWhole(x, x > 1), LeastWhole(x, x > 2), Sum(H_I, P(H_I))]
    assert [[(atom.term, weight) for (atom,), weight in normal(term).terms.items()] for term in terms] == [
        [(term, 1)] for term in terms
    ]
    assert normal(Onward("y", "1", 1, x + 0)) == normal(terms[0])
