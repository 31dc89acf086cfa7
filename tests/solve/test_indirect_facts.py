"""What a problem gives in a roundabout way is found first, and the working goes on from those numbers."""

import pytest
from sympy import Rational

from bayes_sym import Problem

CUMULATIVE = "X in {1..4}; P(X <= x) = (x + k)^2/25 for x in {1..4}; k > 0"
CORRELATED = "variable: X, Y; E(X) = 2; E(Y) = -1; Var(X) = 1; Var(Y) = 4; Cov(X, Y)/(SD(X) SD(Y)) = -0.5"
TWO_BITS = "X in {0, 1}; Y in {0, 1}; P(X = 1) = 2/3; P(Y = 1) = 2/3; Cov(X, Y)/(SD(X) SD(Y)) = 1/2"
EMPTY_CELLS = "X in {0, 1}; Y in {-1, 0, 1}; P(X = 0) = 1/3; uniform: Y; P(X^2 = Y^2) = 1"
SOME_TOSSES = "N in {1..3}; uniform: N; trials: H; P(H) = p; independent: H, N; P(count(H[1..N]) = 0) = 7/24"

SPRINKLER = """graph: C -> S, C -> R, S -> W, R -> W
P(S | C) = 0.1; P(S | not C) = 0.5; P(R | C) = 0.8; P(R | not C) = 0.2; P(R) = 0.5
P(W | S, R) = 0.99; P(W | S, not R) = 0.9; P(W | not S, R) = 0.9; P(W | not S, not R) = 0"""
TWO_CLUES = "odds(G) = 1/1000; P(M | G)/P(M | not G) = 500; P(N | G)/P(N | not G) = 4; independent: M, N | each G"
VENN = """exclusive: A, C; independent: A, B; P(B) = 0.5; P(A and B) = p; P(B and C) = q
P(A and not B and not C) = 0.2; P(B and not A and not C) = 0.15; P(C and not B) = 0.1"""


def results(facts, *tasks):
    return Problem.parse("\n".join([facts, *tasks])).run()


@pytest.mark.parametrize(
    ("facts", "task", "value"),
    [
        ("trials: hit; P(count(hit[1..4]) >= 1) = 80/81", "Var(count(hit[1..4])) = ?", "8/9"),
        ("trials: hit; P(2 hit) = 0.36", "E(count(hit[1..10])) = ?", "6"),
        ("trials: T | D; P(T | D) = 0.9; P(T | not D) = 0.1; P(T) = 0.18", "Var(count(T[1..3])) = ?", "0.7884"),
        (CUMULATIVE, "E(X) = ?", "71/25"),
        (CORRELATED, "E((X + Y)^2) = ?", "4"),
        ("variable: X, Y; Var(X) = 25; Var(Y) = 36; Var(X + Y) = 85", "Cov(X, Y)/(SD(X) SD(Y)) = ?", "2/5"),
        (TWO_BITS, "P(X = 1, Y = 1) = ?", "5/9"),
        (EMPTY_CELLS, "P(X * Y = 1) = ?", "1/3"),
        (SOME_TOSSES, "P(N = 1 | count(H[1..N]) = 0) = ?", "4/7"),
        (SPRINKLER, "P(W) = ?", "0.6471"),
        (TWO_CLUES, "odds(G | M, N) = ?", "2"),
        ("variable: X, Y; Var(X) = 4; Var(Y) = 9; Var(X - Y) = 7", "Cov(X, Y)/sqrt(Var(X) Var(Y)) = ?", "1/2"),
        ("independent: A, B, C; P(AB) = 0.05; P(AC) = 0.1; P(BC) = 0.125", "Var(count(A, B, C)) = ?", "0.5975"),
        ("P(A) = (1/2)^n; P(B) = 1/3; independent: A, B; P(A and B) = 1/96", "n = ?", "5"),
        ("variable: X, Y; Var(X) = 4; Var(Y) = 9; Cov(X, Y)/sqrt(Var(X) Var(Y)) = 0.5", "Var(X + Y) = ?", "19"),
        ("X ~ B(10, 0.4); Y ~ B(10, 0.6); Cov(X, Y)/(SD(X) SD(Y)) = 0.5", "Var(2X - Y) = ?", "7.2"),
        ("trials: hit; P(1 hit, 1 not hit) = 0.42", "Var(count(hit[1..10])) = ?", "2.1"),
        (VENN, "q = ?", "0.15"),
        ("X ~ B(n, p); E(X) = 6; SD(X) = 2", "n = ?", "18"),
        ("X ~ B(25, p); SD(X) = 2; p < 1/2", "p = ?", "1/5"),
    ],
)
def test_the_value_comes_by_named_rules(facts, task, value):
    (result,) = results(facts, task)
    assert (result.status, result.value) == ("solved", Rational(value))
    page = result.to_text()
    assert "each term is 0" not in page
    assert "Venn" not in page


def test_claims_and_working_use_the_number_for_a_letter():
    found = results("X ~ B(5, p); P(X = 0) = 1/32", "check: Var(X) = 5p (1 - p) = 5/4", "prove: P(X = 2) = P(X = 3)")
    assert [result.status for result in found] == ["correct", "proved"]


def test_a_later_task_builds_on_an_unknown_that_was_solved_for():
    page = results("P(A | B) = 0.4; P(B | A) = 0.25; P(A or B) = 0.66", "P(A) = ?", "P(B) = ?").to_text()
    assert page.count("Let x") == 1


def test_a_table_of_bayes_shows_how_its_prior_was_found():
    facts = "X in {1..3}; P(Y | X = k) = k/4 for k in {1..3}; P(X = 1) = 0.2; P(Y) = 0.55"
    assert "Let x = P(X = 2)" in results(facts, "P(X | Y) = ?").to_text()


def test_a_cell_is_its_margin_less_the_rest_of_its_row():
    facts = "X in {1..3}; Y in {1..3}; P(X = 2) = 0.3; P(X >= Y) = 1; P(X = 2, Y = 2) = 0.1"
    assert "= P(X = 2) - P(X = 2, Y = 2) - P(X = 2, Y = 3)" in results(facts, "P(X = 2, Y = 1) = ?").to_text()


@pytest.mark.parametrize(("trials", "root"), [(3, "root_1(20x^3 - 1)"), (4, "root_2(20x^4 - 1)")])
def test_a_chance_from_no_successes_is_one_less_a_plain_root(trials, root):
    (result,) = results(f"X ~ B({trials}, p); P(X = 0) = 0.05", "p = ?")
    assert float(result.value) == pytest.approx(1 - 0.05 ** (1 / trials))
    assert f"p = 1 - {root}" in result.to_text()


def test_a_multiple_of_a_binomial_needs_no_recurrence():
    found = results("X ~ B(n, p); E(X) = 2.4; Var(X) = 1.44", "E(3X + 2) = ?", "Var(3X + 2) = ?")
    assert [result.value for result in found] == [Rational("9.2"), Rational("12.96")]
    assert "induction" not in found.to_text()


def test_a_bound_on_the_mean_of_a_wait_bounds_its_chance():
    (result,) = results("trials: hit; P(hit) = p; E(min(first(hit), 3)) >= 1.75; 0.1 <= p <= 1", "p = ?")
    assert (result.low, result.high) == (Rational(1, 10), Rational(1, 2))


def test_a_product_of_names_is_multiplied_out():
    (result,) = results(f"{CORRELATED}; let U = 2X + Y; let V = 2X - Y", "E(U * V) = ?")
    assert result.value == 15
    assert "4 E(X^2) - E(Y^2)" in result.to_text()


def test_the_constant_of_a_long_table_comes_from_its_total():
    (result,) = results("X in {1..20}; P(X = k) = c k for k in {1..20}", "P(X <= 3) = ?")
    assert result.value == Rational(6, 210)
    assert "210c = 1" in result.to_text()


def test_other_tasks_follow_one_that_fixed_a_letter():
    facts = "trials: hit; P(hit) = p; P(count(hit[1..4]) >= 1) = 80/81; P(A) = 1/2"
    _, wait, both = results(facts, "P(2 hit) = ?", "E(first(hit)) = ?", "P(A and hit) = ?")
    assert wait.value == Rational(3, 2)
    assert (both.low, both.high) == (Rational(1, 6), Rational(1, 2))


def test_a_value_is_the_difference_of_two_cumulative_ones():
    page = results("X in {1..4}; P(X <= 1) = 0.1; P(X <= 2) = 0.35; P(X <= 3) = 0.8", "P(X) = ?").to_text()
    assert "P(X = 3) = P(X ≤ 3) - P(X ≤ 2) = 0.8 - 0.35 = 0.45" in page


def test_a_multiple_is_bounded_through_what_it_is_a_multiple_of():
    facts = "P(A) = 0.1; P(B) = 0.2; P(C) = 0.3\nA or B is independent of C"
    page = results(facts, "P((A or B) and C) = ?").to_text()
    assert "P(A or B) ≥ P(B)" in page
    assert "Venn" not in page


def test_an_update_on_a_long_sum_is_evaluated():
    facts = "B in {a, b}; X in {1, 2}; uniform: B; trials: X | B; P(X = 1 | a) = 0.7; P(X = 1 | b) = 0.2"
    (result,) = results(facts, "update: B after sum(X[1..30]) = 40, X = 1")
    assert result.values["a"] == Rational(7**21 * 3**10, 7**21 * 3**10 + 2**21 * 8**10)


def test_a_counterexample_has_plain_values():
    assert "P(X = 1 and Y = 1)   1/2" in results("variable: X, Y", "prove: E(X * Y) = E(X) E(Y)").to_text()


def test_a_mean_that_is_open_is_no_letter_of_a_formula():
    (result,) = results("variable: X, Y; a > 0; independent: X, Y", "E((a X + 1) Y) = ?")
    assert result.status == "bounded"


def test_letters_stand_before_means():
    assert "a E(XY) - a E(X) E(Y)" in results("variable: X, Y; a > 0", "prove: Cov(a X, Y) = a Cov(X, Y)").to_text()


def test_no_hint_gives_a_root_of_high_degree():
    (result,) = results("X ~ B(4, p); P(X = 1) <= P(X = 2); 0 < p < 1", "p = ?")
    assert result.status == "bounded"
    assert "root_" not in result.to_text()
