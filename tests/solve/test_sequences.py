"""Exercises on step n, with answers that were worked out on paper, and the places where the usual argument fails."""

import pytest
import sympy

from bayes_sym import InputError, Problem

SIX = "trials: six; P(six) = 1/6\n"
PASSING = "chain: a; P(a[1]) = 1; P(a[n+1] | a[n]) = 0; P(a[n+1] | not a[n]) = 1/3\n"
RUIN = """Chips in {0..4}; chain: Chips; P(Chips[0] = 1) = 1
P(Chips[n+1] = k + 1 | Chips[n] = k) = 1/3 for k in {1..3}
P(Chips[n+1] = k - 1 | Chips[n] = k) = 2/3 for k in {1..3}
"""


def last(text):
    return Problem.parse(text).run()[-1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (PASSING + "P(a[n]) = ?", "1/4 + 3/4 * (-1/3)**(n - 1)"),
        (PASSING + "P(a[4]) = ?", "2/9"),
        (SIX + "E(first(six)) = ?", "6"),
        (SIX + "Var(first(six)) = ?", "30"),
        (SIX + "P(first(six) > n) = ?", "(5/6)**n"),
        (SIX + "least n: P(count(six[1..n]) >= 1) > 1/2", "4"),
        (SIX + "find the smallest n such that P(count(six[1..n]) >= 1) > 0.9", "13"),
        (SIX + "求最小的n，使得P(count(six[1..n]) >= 1) > 0.9", "13"),
        (RUIN + "P(first(Chips = 4) < first(Chips = 0)) = ?", "1/15"),
        ("trials: win; P(win) = 2/3\nP(first(count(win) = 2) < first(count(not win) = 2)) = ?", "20/27"),
    ],
)
def test_values(text, value):
    result = last(text)
    assert result.status == "solved"
    for n in range(1, 6):
        found = sympy.sympify(str(result.value))
        assert found.subs("n", n) == sympy.sympify(value).subs("n", n)


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("P(a[n]) = 1/4 + 3/4 × (-1/3)^(n-1)", "proved"),
        ("P(a[n]) = 1/4 + 3/4 × (-1/3)^n", "refuted"),
        ("P(a[n]) <= 1/3", "refuted"),
    ],
)
def test_claims(claim, status):
    assert last(f"{PASSING}prove: {claim}").status == status


def test_a_wait_that_may_not_end_has_no_mean():
    assert last(RUIN + "P(Chips[n+1] = 0 | Chips[n] = 0) = 1\nE(first(Chips = 4)) = ?").status != "solved"


def test_the_page_goes_from_the_recurrence_to_the_geometric_sequence():
    page = Problem.parse(PASSING + "P(a[n]) = ?").run().to_text()
    assert 0 < page.index("total probability") < page.index("geometric")


def test_json_has_a_polynomial_for_a_few_choices_and_says_from_where_a_formula_holds():
    third = last("trials: hit; P(hit) = 1/2\nP(first(count(hit) = 3) = n) = ?").to_dict()
    assert "binomial" not in third["value"]
    assert sympy.sympify(third["value"]).subs("n", 5) == sympy.Rational(3, 16)
    late = last("chain: on; P(on[1]) = 0; P(on[n+1] | on[n]) = 0.5; P(on[n+1] | not on[n]) = 0.5\nP(on[n]) = ?")
    assert late.assumes == late.to_dict()["assumes"] == ["n >= 2"]


def test_an_inequality_in_n_keeps_the_chain_and_the_whole_letter():
    weather = "chain: sun; P(sun[0]) = 1; P(sun[n+1] | sun[n]) = 0.9; P(sun[n+1] | not sun[n]) = 0.5\n"
    assert last(weather + "prove: P(sun[n]) > 5/6").status == "proved"
    assert last(SIX + "prove: P(count(six[1..n]) = 0) <= 5/6").status == "proved"


@pytest.mark.parametrize(
    "text",
    [
        "chain: A; P(A[1]) = p; P(A[n+1] | A[n]) = 0.7; P(A[n+1] | not A[n]) = 0.2\nleast n: P(A[n]) > 0.5",
        "trials: H; P(H) = p; 0 < p < 1; P(H[n] or H[1]) >= 1\nP(H[2]) = ?",
        "P(C) = 0.3; trials: H; P(H) = 0.8; P(C or count(H[1..n]) >= 1) = 0.9\nVar(first(H)) = ?",
    ],
)
def test_what_cannot_be_followed_is_unknown(text):
    assert last(text).status == "unknown"


def test_a_false_fact_about_a_wait():
    assert last("urn: B from 3 w, 2 b; Var(first(w)) = 0.2\nSD(first(w)) = ?").status == "inconsistent"


def test_a_parameter_of_a_chain_that_a_fact_fixes():
    text = "0 < p < 1; chain: on; P(on[0]) = 1; P(on[n+1] | on[n]) = p; P(on[n+1] | not on[n]) = 0; p = 1/2\n"
    assert sympy.sympify(str(last(text + "P(on[n]) = ?").value)).subs("n", 3) == sympy.Rational(1, 8)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("trials: hit; P(hit) = 0.3; P(hit_m) = 0.5\nP(not hit_m) = ?", "1/2"),
        ("P(A) = 0.5; P(B) = P(A) sqrt(c[n+1]); c = 0.125; n = 1\nP(B) = ?", "1/4"),
        ("chain: A; P(A_1) = 1; P(A_{n+1} | A_n) = 0; P(A_{n+1} | not A_n) = 1/3\nP(A_3) = ?", "1/3"),
    ],
)
def test_a_letter_is_the_number_of_a_step_only_where_it_can_be_one(text, value):
    assert str(last(text).value) == value


@pytest.mark.parametrize("facts", ["chain: a", "trials: a"])
def test_what_holds_of_any_event_holds_at_step_n(facts):
    assert last(f"{facts}\nprove: P(a[n]) <= 1").status == "proved"


@pytest.mark.parametrize(
    "task", ["P(H) = p\nleast n: P(count(H[1..n]) >= 1) > 0.9", "P(H) = 1/2\nleast n: P(count(H[1..n]) >= k) > 0.9"]
)
def test_the_least_n_needs_a_number_for_other_letters(task):
    assert last(f"trials: H; {task}").answer.outcome.cause == "letters"


def test_a_method_that_needs_listed_values_is_refused_for_a_wait():
    with pytest.raises(InputError, match="does not give"):
        last("trials: H; P(H) = 1/2\nE(first(H)) = ? by total-expectation over H[1]")
