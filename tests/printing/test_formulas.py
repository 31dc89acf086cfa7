"""The formula tree: what makes it, and how it is broken into lines."""

import pytest

from bayes_sym import Problem
from bayes_sym.language.dollars import read_maths
from bayes_sym.printing.formulas.latex import Latex
from bayes_sym.printing.formulas.mathml import mathml
from bayes_sym.printing.formulas.notation import Notation
from bayes_sym.printing.pages.measure import columns, maths_ems
from bayes_sym.printing.writers.breaking import broken

PROBLEM = Problem("P(A | B) = p; P(B) = q; P(A1) = 0.5; X in {1..6}")


def tree(typed):
    return Notation().tree(PROBLEM.expression(typed))


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("P(A | B) P(B) / (1 - P(A1))", r"\frac{P(A \mid B)\,P(B)}{1 - P(A_{1})}"),
        ("(4/20 × 20/100) / (61/100)", r"\frac{(4/20) \times (20/100)}{61/100}"),
        ("(1/2)^3 × C(5, 3)", r"\left(\frac{1}{2}\right)^{3} \times \binom{5}{3}"),
        ("(p/q) (1 - p)", r"\frac{p}{q}\,(1 - p)"),
        ("1/2 × p - (q - 2p)", r"\frac{1}{2}\,p - (q - 2p)"),
        ("sqrt(1 - p) + 5%", r"\sqrt{1 - p} + 5\%"),
        ("P(X in {1, 2})", r"P(X \in \lbrace 1, 2\rbrace)"),
        ("1e-6 + 0.083̇", r"1 \times 10^{-6} + 0.08\overline{3}"),
    ],
)
def test_one_tree_is_both_the_text_and_the_latex(typed, latex):
    assert (tree(typed).typed, Latex().show(tree(typed))) == (typed, latex)


@pytest.mark.parametrize("typed", ["P(A | B) / (1 - p)", "2p - q^2 + 0.25", "sqrt(1 - p) × C(5, 3)", "-p + 5%"])
def test_a_user_s_formula_is_set_as_the_term_is(typed):
    own, users = tree(typed), read_maths(Latex().show(tree(typed)))
    assert (users.typed, Latex().show(users)) == (own.typed, Latex().show(own))
    assert mathml(users) == mathml(own)


LONG = " + ".join(f"P(A | B) P(X = {n}) (1 - p)" for n in range(1, 7))


@pytest.mark.parametrize("typed", [LONG, f"({LONG})^2", f"sqrt({LONG})", f"({LONG}) / ({LONG})"])
def test_plain_text_is_broken_before_a_sign_and_loses_nothing(typed):
    lines = [piece.maths.typed for piece in broken(tree(typed), 40, 2, is_typed=True)]
    assert "".join(lines) == typed and max(map(columns, lines)) <= 40
    assert all(line[:3] in (" + ", " / ") for line in lines[1:])


def test_a_fraction_that_is_too_wide_gets_a_slash_and_the_brackets_that_it_then_needs():
    lines = [piece.maths for piece in broken(tree(f"q (p / ({LONG}))"), 20, 1.5)]
    assert max(map(maths_ems, lines)) <= 20
    joined = "".join(map(Latex().show, lines))
    assert joined.startswith(r"q\times \Big(p\Big/(P(A \mid B)") and joined.endswith(r"(1 - p))\Big)")
