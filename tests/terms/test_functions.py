"""max, min, abs, mod and powers."""

from fractions import Fraction

import pytest
import sympy
from terms.formed import bad_input, x, y

from bayes_sym.evaluator.reals import square_root
from bayes_sym.terms.arithmetic import number
from bayes_sym.terms.functions import Absolute, Combinations, Greatest, Least, Power, Remainder


def test_their_values():
    assert (Greatest(x, y).of(-1, 2), Least(x, y).of(-1, 2), Absolute(x).of(-3)) == (2, -1, 3)
    assert [Remainder(x, y).of(*pair) for pair in ((-1, 3), (7, -3), (Fraction(5, 2), 2))] == [2, -2, Fraction(1, 2)]
    assert [Power(x, y).of(*pair) for pair in ((2, -2), (0, 0), (-2, Fraction(3)))] == [Fraction(1, 4), 1, -8]
    assert type(Power(x, y).of(2, -1)) is Fraction


def test_a_power_of_an_irrational_number():
    root = square_root(2)
    assert [Power(x, y).of(root, exponent) for exponent in (4, 0, -2)] == [4, 1, Fraction(1, 2)]
    bad_input("not always whole", Power(x, y).of, root, Fraction(1, 2))


def test_combinations():
    pairs = (6, 3), (6, 0), (6, 1), (2, 3), (6, -1), (6, Fraction(5, 2)), (Fraction(1, 2), 2)
    assert [Combinations(x, y).of(*pair) for pair in pairs] == [20, 1, 6, 0, 0, 0, Fraction(-1, 8)]
    assert Combinations(x, y).to_sympy() == sympy.binomial(*sympy.symbols("x y"))
    polynomials = [Combinations(x, number(k)).to_sympy() for k in (0, 2, 10, 11)]
    assert [own.has(sympy.binomial) for own in polynomials] == [False, False, False, True]
    assert [own.subs("x", 12) for own in polynomials] == [1, 66, 66, 12]


def test_where_they_have_none():
    for term, values in ((Remainder(x, y), (1, 0)), (Power(x, y), (0, -1))):
        with pytest.raises(ZeroDivisionError):
            term.of(*values)
    bad_input("in x^y, the exponent is not always whole", Power(x, y).of, 4, Fraction(1, 2))


def test_a_power_has_at_most_the_digits_of_any_number():
    for base, exponent in ((2, 332_192), (Fraction(-1, 2), -332_192), (1, 10**9), (Fraction(-4, 1), 166_096)):
        assert Power(x, y).of(base, exponent)
    for base, exponent in ((2, 332_193), (Fraction(1, 2), -332_193), (-4, 166_097)):
        bad_input("too large; limit", Power(x, y).of, base, exponent)


def test_as_ordinary_expressions():
    a, b = sympy.symbols("x y")
    terms = Greatest(x, y), Least(x, y), Absolute(x), Remainder(x, y), Power(x, y)
    assert [term.to_sympy() for term in terms] == [sympy.Max(a, b), sympy.Min(a, b), abs(a), a % b, a**b]
