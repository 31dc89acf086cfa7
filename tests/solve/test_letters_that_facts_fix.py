"""A letter or a chance that the facts fix is solved for, however the facts give it and whatever stands beside them."""

import pytest
from sympy import Rational, Symbol

from bayes_sym import Problem

BINOMIAL = "X ~ Binomial(5, p); P(X = 1) = P(X = 2); 0 < p < 1"
THREE_MISSES = "trials: hit; P(count(hit[1..3]) = 0) = 0.027"


def results(facts, *tasks):
    return Problem.parse("\n".join([facts, *tasks])).run()


@pytest.mark.parametrize(
    ("facts", "task", "value"),
    [
        (BINOMIAL, "P(X = 3) = ?", "40/243"),
        ("X ~ Binomial(n, 0.5); P(X = 0) = 1/32", "P(X = 2) = ?", "5/16"),
        ("urn: Ball from n red, 4 white; P(2 red) = 1/3", "E(count(red[1..3])) = ?", "9/5"),
        ("urn: Ball from 4 red, m gold, n green; P(2 red) = 1/6; P(1 red, 1 gold) = 1/3", "m - n = ?", "1"),
        ("trials: hit; P(hit) = p; E(first(hit)) = 4", "Var(first(hit)) = ?", "12"),
        ("trials: hit; E(first(hit)) = 4", "P(hit) = ?", "1/4"),
        ("trials: hit; E(first(hit)) = 4", "P(first(hit) <= 3) = ?", "37/64"),
        ("trials: hit; P(first(hit) = 2) = 0.21; P(hit) < 0.5", "E(first(hit)) = ?", "10/3"),
        ("trials: hit; E(count(hit[1..10])) = 3", "Var(count(hit[1..10])) = ?", "21/10"),
        (THREE_MISSES, "E(first(hit)) = ?", "10/7"),
        (THREE_MISSES, "least n: P(count(hit[1..n]) >= 1) > 0.999", "6"),
        (f"{THREE_MISSES}; P(rain) = 0.5", "P(hit) = ?", "7/10"),
    ],
)
def test_the_answer_is_a_number(facts, task, value):
    (result,) = results(facts, task)
    assert (result.status, result.value) == ("solved", Rational(value))


def test_a_formula_in_n_has_the_chance_put_in():
    (result,) = results(THREE_MISSES, "P(count(hit[1..n]) >= 1) = ?")
    assert result.value == 1 - Rational(3, 10) ** Symbol("n")


def test_a_formula_in_k_has_n_put_in():
    (result,) = results("X ~ Binomial(n, 0.5); P(X = 0) = 1/32", "P(X = k) = ?")
    assert [32 * result.value.subs("k", k) for k in range(6)] == [1, 5, 10, 10, 5, 1]


def test_two_roots_give_no_value():
    (result,) = results("trials: hit; P(first(hit) = 2) = 0.21", "P(hit) = ?")
    assert result.status in ("bounded", "unknown")


@pytest.mark.parametrize("chance", ["", "P(hit) = p"])
def test_no_wait_has_a_mean_below_one(chance):
    (result,) = results(f"trials: hit\n{chance}\nE(first(hit)) = 1/2", "P(hit) = ?")
    assert result.status == "inconsistent"


def test_the_chance_is_solved_for_once_on_a_page():
    page = results("trials: hit; E(first(hit)) = 4", "P(hit) = ?", "P(first(hit) <= 3) = ?").to_text()
    assert page.count("1/x = 4") == 1


def test_a_claim_may_bring_in_a_letter_after_another_task():
    facts = "variable: X; E(X (X - 1)) = 6; E(X) = 2"
    assert results(facts, "Var(2X + 1) = ?", "prove: E((X - c)^2) >= Var(X)")[1].status == "proved"


def test_a_factor_takes_its_sign_from_another_letter():
    facts = "P(A) = q^3 (1 - (1 - p)^3); P(B) = p^3 (1 - (1 - q)^3); 0 < p < q < 1"
    assert "factoring" in results(facts, "prove: P(A) > P(B)").to_text()
