"""Chains and graphs whose first probabilities no fact gives."""

import pytest
from sympy import Rational

from bayes_sym import Problem

RAIN = "chain: rain; P(rain[n+1] | rain[n]) = 0.7; P(rain[n+1] | not rain[n]) = 0.2"
THREE = """W in {a, b, c}; chain: W
P(a[n+1] | a[n]) = 0.5; P(b[n+1] | a[n]) = 0.3
P(a[n+1] | b[n]) = 0.2; P(b[n+1] | b[n]) = 0.6
P(a[n+1] | c[n]) = 0.1; P(b[n+1] | c[n]) = 0.4"""


def answered(facts, task):
    return Problem.parse(f"{facts}\n{task}").run()[0]


@pytest.mark.parametrize(("steps", "value"), [(3, "11/20"), (4, "19/40"), (8, "259/640")])
def test_from_a_given_state_by_total_probability(steps, value):
    result = answered(RAIN, f"P(rain[{steps}] | rain[1]) = ?")
    assert result.value == Rational(value)
    assert "total probability" in result.to_text() and "region" not in result.to_text()


def test_a_long_chain_has_no_table_of_priors():
    result = answered(THREE, "P(W[40] | a[1]) = ?")
    assert sum(result.values.values()) == 1
    assert "prior" not in result.to_text()


@pytest.mark.parametrize(
    ("facts", "task", "value"),
    [
        (f"{RAIN}; P(rain[2]) = P(rain[1])", "P(rain[10]) = ?", "2/5"),
        (f"{RAIN}; P(rain[2]) = 0.5", "E(first(rain)) = ?", "3"),
        ("trials: h | fair; P(h | fair) = 1/2; P(h | not fair) = 1; P(fair | 3 h) = 1/3", "E(first(h)) = ?", "9/5"),
        ("trials: h | A; P(h | A) = 0.2; P(h | not A) = 0.8; E(first(h)) = 2", "P(A) = ?", "1/5"),
    ],
)
def test_a_start_that_other_facts_fix(facts, task, value):
    assert answered(facts, task).value == Rational(value)


def test_a_ratio_of_binomial_terms():
    assert answered("X ~ Binomial(n, p)", "P(X = k + 1) / P(X = k) = ?").status == "solved"


@pytest.mark.parametrize("start", ["", "P(A) = 0.5"])
def test_a_letter_in_a_row_keeps_the_straight_way(start):
    rows = "P(B | A) = 0.7; P(B | not A) = 0.2; P(C | B) = 0.7; P(C | not B) = t; P(D | C) = 0.7; P(D | not C) = 0.2"
    result = answered(f"graph: A -> B, B -> C, C -> D\n{rows}\n{start}", "P(D | A) = ?")
    assert str(result.value) == "3*t/20 + 89/200"
    assert result.to_text().count("total probability") == 2 and "Bayes" not in result.to_text()


@pytest.mark.parametrize(("facts", "task"), [(RAIN, "P(rain[n]) = ?"), ("trials: hit", "E(first(hit)) = ?")])
def test_a_forgotten_start_is_named(facts, task):
    result = answered(facts, task)
    assert result.status == "unknown" and "first draw or step" in result.to_text()


def test_a_formula_after_a_task_that_needed_more_provisos():
    report = Problem.parse("X ~ Binomial(n, p); P(X = k + 1) / P(X = k) = ?; P(X = k) = ?").run()
    assert [result.status for result in report] == ["solved", "solved"]


def test_the_chance_to_stay_may_be_zero():
    facts = "chain: A; P(A[1]) = 1; P(A[n+1] | A[n]) = p; P(A[n+1] | not A[n]) = 0.5"
    assert "p ≠ 0" not in answered(facts, "E(first(not A)) = ?").to_text()
    assert answered(f"{facts}; E(first(not A)) = 5", "p = ?").value == Rational(3, 4)


def test_bounds_on_a_sum_of_draws_whose_chances_are_open():
    result = answered("Step in {-1, 1}; trials: Step", "P(sum(Step[1..6]) = 2) = ?")
    assert (result.low, result.high) == (0, Rational(80, 243))


def test_a_chain_with_no_table_has_no_least_step():
    assert answered("chain: hit; P(hit[1]) = 1/2", "least n: P(hit[n]) < 0.334").status == "unknown"
