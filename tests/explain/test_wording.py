"""Derivations take the way that a teacher would."""

import pytest

from bayes_sym import Problem


def lines(text):
    (result,) = Problem.parse(text.replace("; ", "\n")).run(timeout=60)
    return [step["text"] for step in result.to_dict()["steps"]]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "independent: A, B, C; P(A) = P(B) = P(C) = p; P(A or B or C) = 19/27; p = ?",
            ["1 - (1 - p)^3 = 19/27", "p = 1/3"],
        ),
        (
            "independent: A, B; P(not A and not B) = 1/9; P(A and not B) = P(not A and B); P(A) = ?",
            ["y = x", "(1 - x)^2 = 1/9", "1 - x = 1/3", "x = 2/3", "P(A) = 2/3"],
        ),
        ("X in {1..3}; P(X = 1) = c; P(X = 2) = 2c; P(X = 3) = 3c; c = ?", ["6c = 1", "c = 1/6"]),
        (
            "trials: S; P(S) = p; 0 < p < 1; P(count(S[1..5]) = 1) = P(count(S[1..5]) = 2); p = ?",
            ["5p (1 - p)^4 = 10p^2 (1 - p)^3", "5 - 5p = 10p", "p = 1/3"],
        ),
        (
            "X in {0, 1}; Y in {0, 1}; P(X = 0, Y = 0) = 0.4; P(X = 0, Y = 1) = a; P(X = 1, Y = 0) = b; "
            "P(X = 1, Y = 1) = 0.1; independent: X = 0, X + Y = 1; a = ?",
            ["0.4 + a + b + 0.1 = 1", "b = 0.5 - a", "a = 0.4"],
        ),
        (
            "P(A) = a; P(B) = b; independent: A, B; P(A | not A or not B) = ?",
            ["P(A | not A or not B) = P(A and not B) / P(not A or not B)"],
        ),
        (
            "P(G) = p; P(E | G) = 1; P(E | not G) = 1/n; P(G | E) / P(not G | E) = ? by odds-form",
            ["P(G | E) / P(not G | E) = n p / (1 - p)"],
        ),
        ("P(A) = 1/3; P(B | A) = 1; P(B | not A) = q; P(A | B) = ?", ["P(A | B) = 1 / (2q + 1)"]),
        (
            "independent: A, B, C; prove: independent(A or B, C)",
            ["P((A or B) and C) = (P(A) + P(B) - P(A) P(B)) P(C)", "P((A or B) and C) = P(A or B) P(C)"],
        ),
        (
            "independent: A, B | C; independent: A, C; prove: P(A) = P(A | B, C)",
            ["P(A | B, C) = P(A | C)", "P(A | B, C) = P(A)"],
        ),
        (
            "P(A) = 1/2; P(B) = 1/3; P(A and B) = 1/6; P(not A and not B) = ?",
            ["P(A or B) = P(A) + P(B) - P(A and B)", "P(not A and not B) = 1 - P(A or B)"],
        ),
        ("P(A) = 0.4; P(B) = 0.3; P(A or B) = 0.6; P(A and not B) = ?", ["P(A and not B) = P(A) - P(A and B)"]),
        (
            "P(H | K) = 0.2; P(E | H, K) = 0.9; P(E | not H, K) = 0.1; P(H | E, K) = ?",
            ["P(H | E, K) = P(E | K, H) P(H | K) / P(E | K)"],
        ),
        (
            "independent: A, B, C; P(A) = P(B) = P(C) = 0.2; P(count(A, B, C) >= 1) = ?",
            ["P(count(A, B, C) ≥ 1) = 1 - P(not A and not B and not C)"],
        ),
        ("P(D) = 0.3; P(T | D) = 0.9; P(T) = 0.2; P(D | T) = ?", ["P(T and not D) = -0.07"]),
        (
            "P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = ?",
            ["x > 0", "P(D | T) > 0", "x < 1", "P(D | T) < 1"],
        ),
        ("independent: A, B; P(A or B) = 0.6; P(A) = 0.4; P(B) = ?", ["P(A and B) = 0.4 x", "x = 1/3"]),
        (
            "P(T | D) = 0.9; P(T | not D) = 0.1; P(T) = 0.2; P(D | T) = ?",
            ["P(T) = 0.9 x + 0.1 (1 - x)", "x = 0.125", "P(D | T) = 0.5625"],
        ),
        (
            "P(A) = 0.5; P(B) = 0.4; P(C) = 0.3; P(A and B) = 0.2; P(A and C) = 0.15; P(B and C) = 0.1; "
            "P(A or B or C) = 0.8; P(A and not B and not C) = ?",
            ["P(A and B and C) = 0.05", "P(A and B and not C) = 0.15", "P(A and not B and not C) = 0.2"],
        ),
        (
            "independent: A, B; P(A) + P(B) = 1; P(A or B) = ?",
            ["P(A or B) = (x - 1/2)^2 + 3/4", "P(A or B) ≥ 3/4", "P(A or B) ≤ 1"],
        ),
        ("independent: A, B; P(A) = P(B); P(A or B) = 1/2; P(A and B) = ?", ["P(A and B) = 3/2 - sqrt(2)"]),
        ("exclusive: A, B; P(A) = 3 P(B); P(A or B) = 0.8; P(B) = ?", ["4x = 0.8", "P(B) = 0.2"]),
        ("P(A) = 0.6; P(B) = 0.5; P(count(A, B) = 1) = 0.5; P(A and B) = ?", ["(0.6 - x) + (0.5 - x) = 0.5"]),
        ("P(A) = 0.8; P(B) = 0.9; prove: P(A | B) >= 0.75", ["0.8 + 0.9 - 1 = 0.7", "0.7 > 0.675"]),
        ("prove: P(A or B or C or D) <= P(A) + P(B) + P(C) + P(D)", ["P(A or B or C or D) ≤ P(A or B or C) + P(D)"]),
        ("independent: A, B; P(A | not B) = 0.9; P(B and A) = 0.75; P(not B or A) = ?", ["P(not B or A) = 11/12"]),
        ("P(A) = p; P(B | A) = 1; P(A and B) = ?", ["P(A and B) = p × 1", "P(A and B) = p"]),
    ],
)
def test_lines_in_order(text, wanted):
    assert [line for line in dict.fromkeys(lines(text)) if line in wanted] == wanted


def test_a_value_is_worked_out_before_it_is_used():
    printed = lines("P(A) = 0.2; P(B | A) = 0.5; P(B | not A) = 0.1; P(A | B) + P(B) = ?")
    assert printed[0].startswith("P(B) =")


def test_a_conditional_that_disagrees_with_its_parts():
    (result,) = Problem.parse("P(B) = 0.8\nP(A and B) = 0.5\nP(A | B) = 0.9\nP(A) = ?").run()
    assert (result.status, result.to_dict()["conflict"]) == ("inconsistent", [1, 2, 3])


def test_no_line_is_printed_twice():
    facts = "W in {bus, bike, walk}; P(bus) = 0.5; P(bike) = 2 P(walk); P(L | bus) = 0.2; P(L | bike) = 0.05; "
    assert lines(facts + "P(L) = 0.15; P(L | walk) = ?").count("P(walk) = 1/6") == 1


@pytest.mark.parametrize(
    ("step", "corrected"),
    [
        ("P(A or B) = P(A) + P(B)", "P(A or B) = P(A) + P(B) - P(A and B)"),
        ("P(A and B) = P(A) P(B)", "P(A and B) = P(A | B) P(B)"),
    ],
)
def test_a_mistake_comes_with_the_right_rule(step, corrected):
    assert f"Corrected: {corrected}." in str(Problem("P(A) = 0.5", "P(B) = 0.4").check(step))


def test_an_intersection_in_a_list_has_brackets():
    page = Problem.parse("exclusive: A and C, B, D; P(A) = 0.2; P(A) = ?").run().to_text()
    assert "No two of (A and C), B and D can happen together." in page
