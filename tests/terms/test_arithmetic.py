"""Numbers are exact and say what they are, and Python's operators keep what was written."""

from fractions import Fraction
from unittest.mock import patch

import numpy
import pytest
import sympy
from plain import COMPARE
from terms.formed import A, bad_input, ill_formed, x, y

from bayes_sym.terms import Outside
from bayes_sym.terms.arithmetic import (
    ONE,
    ZERO,
    Add,
    Alias,
    Choose,
    Div,
    Mul,
    Neg,
    Num,
    Operation,
    Parameter,
    Pow,
    Relation,
    Root,
    Sqrt,
    UserSymbol,
    decimal_if_exact,
    divide,
    equation,
    number,
    product,
    total,
)
from bayes_sym.terms.quantities import P

TWO, z = Num(2), Parameter("z")


def test_a_number_is_exact_and_its_spelling_is_true():
    for fields in [
        (1e17 + 16,),
        (True, 7919),
        (7919, 0.5),
        (numpy.int64(7919),),
        (7919, numpy.int64(2)),
        (7919, True),
        (1, 0),
        (1, -2),
    ]:
        ill_formed(Num, *fields)
    ill_formed(Num, numpy.int64(7919), 1, "7919")
    ill_formed(Num, -1, -2, "0.5")
    for text in ("0.9", "0.333", "1/4", "a third"):
        ill_formed(Num, 1, 3, text)
    assert Num(2, 6, "1/3").value == Num(1, 3, "0.3\u0307").value == Fraction(1, 3)
    assert (number(Fraction(2, 4)), number(3), number(Fraction(1, 5), "20%")) == (Num(1, 2), Num(3), Num(1, 5, "20%"))
    assert [decimal_if_exact(Fraction(1, n)).text for n in (1, 2, 3, 8)] == ["", "0.5", "", "0.125"]
    assert (ZERO.fields, ONE.fields) == ((0, 1, ""), (1, 1, ""))


def test_what_else_is_ill_formed():
    for kind, *fields in [
        (Pow, -1, x),
        (Pow, 0.5, x),
        (Choose, -1, 0),
        (Choose, 1, -1),
        (Add,),
        (Mul,),
        (Root, (1, 0.5), 0),
        (Root, (1, 0, -2), 2),
        (Root, (1, 0, -2), -1),
        (Relation, "≈", x, y),
    ]:
        ill_formed(kind, *fields)
    assert Choose(0, 0).of() == Pow(0, x).of(5) == 1


def test_operators_keep_what_was_written():
    assert [x + y + z, x + (y + z), x - y - 2, 2 + x, 2 - x, sum([x, y])] == [
        Add(x, y, z),
        Add(x, Add(y, z)),
        Add(x, Neg(y), Neg(TWO)),
        Add(TWO, x),
        Add(TWO, Neg(x)),
        Add(x, y),
    ]
    assert [x * y * 2, 2 * x, (x + y) * z, x * y + z] == [
        Mul(x, y, TWO),
        Mul(TWO, x),
        Mul(Add(x, y), z),
        Add(Mul(x, y), z),
    ]
    assert [x / 2, 2 / x, -x, 0.0 + x] == [Div(x, TWO), Div(TWO, x), Neg(x), Add(ZERO, x)]
    assert [x**2, x**0, x ** sympy.Integer(3), x**-2] == [Pow(2, x), Pow(0, x), Pow(3, x), Div(ONE, Pow(2, x))]
    bad_input("exponent; to_sympy()", pow, x, 0.5)
    assert (total([]), total([x]), total(iter([x, y]))) == (ZERO, x, x + y)
    assert (product([]), product([x]), product(iter([x, y]))) == (ONE, x, x * y)


def test_relations():
    assert [x < 2, x <= 2, x > 2, x >= 2, equation(x, TWO)] == [
        Relation(s, x, TWO) for s in ("<", "<=", ">", ">=", "=")
    ]
    for sign, compare in COMPARE.items():
        relation = Relation(sign, x, y)
        assert (relation.negation.parts, relation.mirrored.parts) == ((x, y), (y, x))
        for value in (-1, 0, 1):
            assert (
                COMPARE[relation.mirrored.sign](0, value)
                == compare(value, 0)
                != COMPARE[relation.negation.sign](value, 0)
            )
    bad_input("chain; 0 < P(B) < 1", bool, x > 0)


def test_an_operation_s_value():
    assert (Add(x, y, z).of(1, 2, 4), Mul(x, y, z).of(2, 3, 5), Neg(x).of(2), Pow(3, x).of(2)) == (7, 30, -2, 8)
    assert (Div(x, y).of(1, 3), Choose(5, 2).of(), Alias("t", x).of(4)) == (Fraction(1, 3), 10, 4)
    assert (divide(Fraction(1, 2), 3), divide(1, sympy.Symbol("x")), divide(sympy.pi, 2)) == (
        Fraction(1, 6),
        1 / x.to_sympy(),
        sympy.pi / 2,
    )
    with pytest.raises(NotImplementedError):
        Operation.of(x)


def test_the_ordinary_expression():
    p, positive = sympy.Symbol("x"), sympy.Symbol("x", positive=True)
    term = Alias("t", x + Num(2, 4) - P(A)) * Choose(4, 2) / Sqrt(x) ** 3
    assert term.to_sympy() == 6 * (p + sympy.Rational(1, 2) - P(A).to_sympy()) / sympy.sqrt(p) ** 3
    assert UserSymbol(positive).to_sympy() == positive and Choose(4, 2).to_sympy().is_Integer
    assert str(Root((2, 0, 0, -1), 0).to_sympy()) == "CRootOf(2*x**3 - 1, 0)"
    assert [Root((1, 0, -2), at).to_sympy().is_positive for at in (0, 1)] == [False, True]


def test_the_operators_whose_meaning_is_given_outside():
    with patch.object(Outside, "applied", lambda *call: call):
        found = [abs(x), x % 2, x | A, x.equals(2), 2**x]
    assert found == [("abs", x), ("mod", x, 2), ("|", x, A), ("=", x, 2), ("^", 2, x)]


def test_the_value_of_a_number_is_a_fraction():
    values = [number(own).value for own in (Fraction(9871, 13), 98713)]
    assert values == [Fraction(9871, 13), 98713] and set(map(type, values)) == {Fraction}
