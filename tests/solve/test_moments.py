"""Means of powers, inequalities between means, and how their working reads."""

import pytest
from sympy import Rational

from bayes_sym import Problem


def answered(text):
    return Problem.parse(text).run()[-1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("variable: X; E(X) = 1; E(X^2) = 2; E(X^3) = 5; E((X - 1)^3) = ?", 1),
        ("variable: X; E(X^2) = 2; E(X^4) = 7; Var(X^2) = ?", 3),
    ],
)
def test_higher_powers(text, value):
    assert answered(text).value == value


def test_a_fourth_power_cannot_be_too_small():
    assert answered("variable: X; E(X^2) = 2; E(X^4) = 3; E(X) = ?").status == "inconsistent"


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("(E(XY))^2 <= E(X^2) E(Y^2)", "proved"),
        ("Var(X + Y) <= 2 Var(X) + 2 Var(Y)", "proved"),
        ("Var(X + Y) <= Var(X) + Var(Y)", "refuted"),
        ("E(X^2) + E(Y^2) >= 2 E(XY)", "proved"),
        ("E(X^4) >= (E(X^2))^2", "proved"),
    ],
)
def test_inequalities(claim, status):
    assert answered(f"variable: X, Y\nprove: {claim}").status == status


def test_a_deviation_whose_trial_value_sympy_cannot_take_the_root_of():
    result = answered("variable: X, Y; Var(X) = 2; Var(Y) = 3; SD(X + Y) = ?")
    assert result.status in ("bounded", "unknown")


def test_a_table_of_arithmetic_on_a_wait():
    report = Problem.parse("urn: Item from 3 bad, 7 good; let Y = first(good) - 1; P(Y) = ?; E(Y) = ?").run()
    assert report[0].values == {
        "0": Rational(7, 10),
        "1": Rational(7, 30),
        "2": Rational(7, 120),
        "3": Rational(1, 120),
    }
    assert "E(Y) = 0 × P(Y = 0) + 1 × P(Y = 1) + 2 P(Y = 2) + 3 P(Y = 3)" in report.to_text()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("X in {1..5}; uniform: X; Y ~ uniform {1..X}; E(Y | X = 2) = ?", "= 1 × 1/2 + 2 × 1/2 = "),
        ("X in {0, 1}; uniform: X; Cov(X, X^3) = ?", "covariance formula"),
        ("trials: ill; P(ill) = p; E(1 if count(ill[1..10]) = 0 else 11) = ?", "= 11 - 10 (1 - p)^10"),
        ("trials: heads; P(heads) = p; 0 < p < 1; P(first(heads) is even) = ?", "= (1 - p) / (2 - p)"),
        ("urn: Item from 3 bad, 7 good; P(first(count(bad) = 3) = 7) = ?", "= 1/2 × 1/4 = 1/8"),
    ],
)
def test_the_working_is_a_teachers(text, line):
    assert line in answered(text).to_text()


def test_a_variance_with_one_open_chance_by_completing_the_square():
    result = answered("X in {0, 1, 2}; P(X = 0) = 1/5; Var(X) = ?")
    assert (result.low, result.high) == (Rational(4, 25), Rational(13, 20))
    assert "completing the square" in result.to_text()


def test_a_count_of_an_event_that_the_condition_rules_out():
    facts = "P(A) = 0.3; P(B | not A) = 0.5; P(C | not A) = 0.2"
    assert answered(f"{facts}; E(count(A, B, C) | not A) = ?").value == Rational(7, 10)
    assert answered(f"{facts}; Var(count(A) | not A) = ?").value == 0
    assert answered(f"{facts}; E(count(A) count(B) | not A) = ?").value == 0
