import copy
import pickle

import pytest
import sympy

from bayes_sym import InputError, Or, P, Problem, Variable, events

A, B, C, D = events("A B C D")
WEATHER = Variable("Weather", ["rain", "wind", "sun"])
p = sympy.Symbol("p")


def test_terms_are_sympy_objects():
    assert isinstance(P(A | B), sympy.Expr)
    assert isinstance(A & ~B, sympy.Basic)
    assert (p * P(A | B)).free_symbols == {p, A, B}
    assert sympy.latex(P(A | B) / P(B)) == r"\frac{P(A \mid B)}{P(B)}"


@pytest.mark.parametrize(
    "rebuild",
    [
        lambda term: pickle.loads(pickle.dumps(term)),
        copy.deepcopy,
        lambda term: term.subs(C, D),
        lambda t: t.func(*t.parts),
    ],
)
def test_nothing_cancels(rebuild):
    term = P(B) / P(B) + P(WEATHER.events[0] | A)
    assert rebuild(term) == term
    assert str(rebuild(term)).startswith("P(B)")


def test_subs():
    assert P(A | B).subs(B, C & D) == P(A | C, D)
    assert (p * P(A)).subs({p: sympy.Rational(1, 2), P(A): sympy.Rational(1, 3)}).to_sympy() == sympy.Rational(1, 6)


def test_to_sympy_is_ordinary():
    assert sympy.diff((p * P(A) / (1 + p)).to_sympy(), p).subs(p, 0) == P(A).to_sympy()


def test_the_bar_splits_the_arguments():
    assert P(A, B | C, D) == P(A & B | C & D)
    assert str(P(Or(A, B) | ~C)) == "P(A or B | not C)"


def test_a_name_is_not_taken_for_a_font():
    assert sympy.latex(P(*events(["Medical"]))) == r"P(\text{Medical})"


@pytest.mark.parametrize(
    ("write", "hint"),
    [
        (lambda: A | B | C, "Or(A, B)"),
        (lambda: P(A | B, C | D), "Or(A, B)"),
        (lambda: A or B, "Or(A, B)"),
        (lambda: P(WEATHER == "rain"), "equals"),
        (lambda: 0 < P(A) < 1, "0 < P(B) < 1"),
        (lambda: Problem({P(A): 1 / 3}), '"1/3"'),
        (lambda: Problem({P(A): float("nan")}), "not a number"),
        (lambda: Problem(P(A) == 0.5), "dict"),
        (lambda: Problem({P(A): "exec(1)"}), "not a function"),
        (lambda: Problem({P(A): 0.5}).solve(P(B)), "mentions B"),
    ],
)
def test_wrong_spellings_show_the_right_one(write, hint):
    with pytest.raises(InputError) as caught:
        write()
    assert hint in str(caught.value)
