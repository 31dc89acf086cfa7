"""Decimals in working, as students round and cut them."""

import pytest

from bayes_sym import Problem

SIXTH = Problem.parse("P(A) = 1/4\nP(B | A) = 2/3")
TEST = Problem.parse("P(D) = 1%\nP(T | D) = 95%\nP(T | not D) = 5%")


@pytest.mark.parametrize(
    ("working", "remarks"),
    [
        ("0.25 × 0.667 = 0.167", ["rounded"]),
        ("0.25 × 0.667 = 1/6", ["rounded"]),
        ("0.25 × 0.67 = 0.1667", ["rounded"]),
        ("0.667 P(A)", ["rounded"]),
        ("0.118 sqrt(2)", ["rounded"]),
        ("0.167 = 1/6", ["rounded"]),
        ("0.25 × 0.666… = 0.1666...", []),
        ("1/6 ≈ 0.2", []),
    ],
)
def test_rightly_rounded(working, remarks):
    result = SIXTH.check("P(A and B) = " + working)
    assert (result.status, [remark.kind for remark in result.remarks]) == ("correct", remarks)


@pytest.mark.parametrize(
    ("problem", "working", "mistake"),
    [
        (SIXTH, "P(A and B) = 0.25 × 0.66", "rounding"),
        (SIXTH, "P(A and B) = 0.25 × 0.68 = 0.17", "wrong-value"),
        (SIXTH, "P(A and B) = 0.25 × 0.667 = 0.16675", "rounding"),
        (SIXTH, "P(A and B) = 0.25 × 0.67 = 67/400", "rounding"),
        (SIXTH, "P(A and B) = 1/6 ≈ 0.2 = 20%", "rounding"),
        (SIXTH, "P(A and B) = 1/6 = 0.2", "rounding"),
        (SIXTH, "P(A and B) = 0.167…", "rounding"),
        (SIXTH, "P(A and B) = 0.25 sqrt(2)", None),
        (TEST, "P(T) = 0.94 × 0.01 + 0.05 × 0.99", "wrong-value"),
        (TEST, "P(T) ≈ 0.75 × 0.01 + 0.05 × 0.99", "wrong-value"),
        (TEST, "P(D | T) = 0.0096 / 0.059", "wrong-value"),
        (TEST, "P(D | T) ≈ 0.0095 / 0.06 = 0.16", "rounding"),
        (TEST, "P(D | T) = 0.95 / (0.95 + 0.05)", "base-rate-neglect"),
        (TEST, "P(D | T) = 0.95", "transposed-conditional"),
    ],
)
def test_wrong(problem, working, mistake):
    result = problem.check(working)
    assert (result.status, result.mistake) == ("wrong", mistake)


def test_a_rounded_number_may_happen_to_be_a_given_one():
    assert Problem.parse("P(A) = 0.33\nP(B | A) = 1/3").check("P(A and B) = 0.33 × 0.33 = 0.11").status == "correct"


def test_the_last_line_is_blamed_for_an_early_rounding():
    result = Problem.parse("P(A and B) = 0.0104\nP(B) = 0.0156").check("P(A | B) = 0.010/0.016\n= 0.625")
    assert (result.status, result.line, result.mistake) == ("wrong", 2, "rounding")
    assert "for 0.625 to be the answer" in str(result) and "2/3" in str(result)


def test_an_inequality_with_digits_left_off_is_not_decided():
    result = SIXTH.check("P(A and B) > 0.1666…")
    assert (result.status, result.answer.rejection) == ("unknown", None)
