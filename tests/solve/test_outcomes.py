"""Outcomes that the textbook rules alone do not reach."""

import pytest

from bayes_sym import Problem

TEST = "P(A) = 0.3; P(B | A) = 0.5; P(B | not A) = 0.1; "
MARGINS = "P(A) = 0.3; P(B) = 0.4; "


def answer(text):
    return Problem.parse(text.replace("; ", "\n")).run(timeout=60)[-1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("P(A) = x; P(not A) = 0.3; P(A)", "7/10"),
        ("P(A) = p; P(not A) = q; q", "1 - p"),
        ("P(A) = p; P(not A) = q; p + q", "1"),
        ("P(A) = p; P(B) = q; P(A or B) = r; P(A | B)", "(p + q - r)/q"),
        ("P(D) = p; P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = 0.5; P(T)", "9/50"),
        ("X in {1..4}; P(X = 1) = c; P(X = 2) = 2c; P(X = 3) = 3c; P(X = 4) = 4c; P(X > 2)", "7/10"),
        ("independent: A, B; P(A) = P(B); P(A or B) = 0.5; P(A)", "1 - sqrt(2)/2"),
        ("independent: A, B, C; P(A) = P(B) = P(C); P(A or B or C) = 19/27; P(A)", "1/3"),
        ("independent: A, B, C; P(A) = P(B) = P(C); P(ABC) = 0.5; P(A)", "CRootOf(2*x**3 - 1, 0)"),
        ("trials: S; P(S) = p; P(count(S[1..8]) = 0) = 1/256; P(count(S[1..8]) = 4)", "35/128"),
        ("trials: S; P(count(S[1..10]) >= 1) = 1023/1024; P(S)", "1/2"),
        ("P(not A and B) = p; P(B and not A | A or B) = q; q = 9/19; P(A or B)", "19*p/9"),
        ("exclusive: C, D; P(A or B) = 0.7; P(A or not B) = 0.9; P(A)", "3/5"),
    ],
)
def test_solved(text, value):
    assert answer(text + " = ?").to_dict()["value"] == value


@pytest.mark.parametrize(
    ("text", "interval"),
    [
        ("P(A) = 0.5; P(B) >= 0; P(A) / P(B)", "[1/2, oo)"),
        ("x > 0; x", "(0, oo)"),
        ("x != 0; x", "(-oo, oo)"),
        ("P(A) != 0.5; P(A)", "[0, 1]"),
        ("0.01 <= P(D) <= 0.02; P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T)", "[1/12, 9/58]"),
        ("P(D) = 0.01; P(T | D) >= 0.9; P(T | not D) < 0.1; P(D | T)", "(1/12, 1]"),
        ("P(D) = p; P(T | D) = 0.9; P(D | T)", "(0, 1]"),
        ("independent: A, B; P(A) + P(B) = 1; P(A and B)", "[0, 1/4]"),
        ("independent: A, B; P(A or B) = 0.8; P(A and B)", "[0, 6/5 - 2*sqrt(5)/5]"),
        ("independent: A, B; P(A or B) = 0.58; P(A and B)", "[0, 71/50 - sqrt(42)/5]"),
        ("independent: A, B; P(A and B) = 1/2; P(A or B)", "[-1/2 + sqrt(2), 1]"),
        ("urn: Ball from 3 S, 9 T | H; urn: Ball from 8 S, 4 T | not H; P(S[1], S[2])", "[1/22, 14/33]"),
        ("independent: A, B; P(A | B) = 1/10; P(not B)", "[0, 1)"),
        ("independent: A, B; P(B | not A) = 2/5; P(B or not A)", "(2/5, 1]"),
        ("independent: A, B; P(A) + P(B) = 0.7; P(A and B) = 0.12; P(A)", "[3/10, 2/5]"),
    ],
)
def test_bounded(text, interval):
    result = answer(text + " = ?")
    assert f"{'(['[result.low_reached]}{result.low}, {result.high}{')]'[result.high_reached]}" == interval


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T)", "Knowing P(D) would settle it"),
        ("P(D) = 0.1; P(T | D) = 0.9; P(D | T)", "Knowing P(T | not D) would settle it"),
        ("trials: S | H; P(S | H) = 0.9; P(S | not H) = 0.2; P(3 S, 5 not S)", "Knowing P(H) would settle it"),
        (MARGINS + "P(A or B)", "independent(A, B) would settle it"),
        ("P(rain) = 0.3; P(run | rain) = 0.2; P(run | not raim) = 0.5; P(run)", "Did you mean rain?"),
    ],
)
def test_what_is_lacking(text, words):
    assert words in str(answer(text + " = ?"))


def test_the_task_itself_is_not_named_as_lacking():
    assert "Knowing P(A and B)" not in str(answer(MARGINS + "P(A and B) = ?"))


def test_a_bound_with_a_cube_root_gives_unknown_with_outer_bounds():
    result = answer("independent: A, B, C; P(A or B or C) = 0.7; P(A and B and C) = ?")
    assert result.status == "unknown"
    assert "P(A and B and C) ≥ 0" in str(result)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("P(A) = 0.3; P(A | B) = 0.5; P(B) = 0", [2, 3]),
        (MARGINS + "P(C) = 0.1; independent: A, B; exclusive: A, B", [1, 2, 4, 5]),
        ("P(A) = 0.5; P(B) = 0.5; P(A) != 0.5", [1, 3]),
        ("P(A) > 0; P(B | not A and C) > 0; B implies A", [2, 3]),
        ("P(A) = 1; P(B | not A) = 0.5; P(B) = 0.5", [1, 2]),
    ],
)
def test_no_conflicting_line_can_be_dropped(text, lines):
    assert answer(text + "; P(A) = ?").conflict == lines


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("P(A) = P(B); 1 / (P(A) - P(B)) = ?", "undefined"),
        ("P(A | B) = P(A | not B); prove: independent(A, B)", "proved"),
        ("independent: A, B, C; prove: independent(A or B, C)", "proved"),
        ("independent: A, B, C; prove: independent(A or C, B or C)", "refuted"),
        ("A implies B; B implies C; prove: A implies C", "proved"),
        ("prove: 0 <= P(A | B) <= 1", "proved"),
        ("prove: p (1 - p) <= 1/4", "proved"),
        ("P(A) = sqrt(2)/2; prove: P(A) > 0.7", "proved"),
        ("prove: P(Ω) = 1", "proved"),
        ("trials: S | H; P(H) = 20%; P(S | H) = 0; P(S | not H) = p; update: H after S, S", "solved"),
        ("P(H) = 0.3; P(not H | H) = 2p; 0 < p < 1; P(not H) = ?", "inconsistent"),
        ("trials: S; 0 < p < 1; prove: P(S[2] | count(S[1..8]) >= 1) > 1", "refuted"),
        ("P(A)^2 <= 1/2; prove: P(A) <= sqrt(2)/2", "proved"),
        ("P(A)^2 <= 1/2; prove: P(A) < sqrt(2)/2", "refuted"),
        ("P(A)^2 < 1/2; prove: P(A) < sqrt(2)/2", "proved"),
        ("P(A)^2 > 1/2; prove: P(A) > sqrt(2)/2", "proved"),
        ("P(A)^2 < 1/2; prove: P(not A) > 1 - sqrt(2)/2", "proved"),
        ("x^2 >= 2; prove: x >= sqrt(2)", "refuted"),
    ],
)
def test_status(text, status):
    assert answer(text).status == status


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (TEST + "check: P(A | B) = 0.5", "transposed-conditional"),
        (TEST + "check: P(A | B) = P(B | A) / P(B)", "base-rate-neglect"),
        (TEST + "check: P(A | B) = P(B | A) / (P(B | A) + P(B | not A))", "base-rate-neglect"),
        (TEST + "check: P(A | B) = P(A and B)", "joint-for-conditional"),
        (TEST + "check: P(B | not A) = 1 - P(B | A)", "wrong-complement"),
        (TEST + "check: P(A | B) = P(A)", "assumed-independence"),
        (MARGINS + "check: P(not A and not B) = (1 - P(A)) (1 - P(B))", "assumed-independence"),
        (MARGINS + "check: P(A and B) = 0.3 × 0.4", "assumed-independence"),
        (MARGINS + "check: P(not A and not B) = 1 - P(A) - P(B)", "assumed-exclusive"),
        (TEST + "check: P(B) = P(B | A) P(A)", "missing-branch"),
        (TEST + "check: P(B) = 0.5 × 0.3", "missing-branch"),
        (TEST + "check: P(B) = (P(B | A) + P(B | not A)) / 2", "base-rate-neglect"),
        (TEST + "check: P(A | B) = 0.5 / (0.5 + 0.1)", "base-rate-neglect"),
        (TEST + "check: P(A | B) = P(B | A) P(A)", "joint-for-conditional"),
        (TEST + "check: P(A | B) = P(A and B) / P(A)", "transposed-conditional"),
        ("P(A) = p; P(B) = q; check: P(A or B) = p + q", "assumed-exclusive"),
        (TEST + "check: P(B | A) P(A) + P(B | not A) P(not A) = 0.3 × 0.5 + 0.1 × 0.3", "wrong-value"),
        (TEST + "check: P(A | B) ≈ 0.69", "rounding"),
        (TEST + "check: P(A | B) = 0.15 / 0.22 = 0.681", "rounding"),
        (TEST + "check: P(B) = 0.15 + 0.07 = 0.85", "arithmetic"),
        ("P(A) = p; P(B | A) = q; check: P(AB) = p + q", None),
        ("P(B) = 0; check: P(A) = P(A | B) P(B) + P(A, not B)", None),
    ],
)
def test_mistake(text, mistake):
    result = answer(text)
    assert (result.status, result.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        (TEST + "check: P(A | B) ≈ 68%", []),
        (TEST + "check: P(A | B) = 68%", ["rounded"]),
        ("P(A) = 0.5; P(B) = 0.4; P(AB) = 0.2; check: P(AB) = P(A) P(B)", ["coincidence"]),
        ("P(A) = 0.5; P(B) = 0.4; independent: A, B; check: P(AB) = P(A) P(B)", []),
        (MARGINS + "P(AB) = 0; check: P(A or B) = P(A) + P(B)", []),
        ("check: P(A) = P(A | B) P(B) + P(A, not B)", ["assumes"]),
        ("P(B) >= 0.2; check: P(A) = P(A | B) P(B) + P(A, not B)", []),
    ],
)
def test_remarks(text, remarks):
    result = answer(text)
    assert (result.status, [remark.kind for remark in result.remarks]) == ("correct", remarks)


THREE = "X in {1..3}; Y in {1..3}; Z in {1..3}; "


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (THREE + "independent: X, Y | Z; independent: X, Z; prove: independent(X, Y)", "decomposition"),
        (THREE + "independent: X, Y | Z; independent: X, Z; prove: independent((Z, Y), X)", "contraction"),
        (THREE + "independent: X, Y | Z; independent: X, Z; prove: P(X = 1, Y = 1) = P(X = 1) P(Y = 1)", "contraction"),
        ("trials: S; P(S) = p; 0 < p < 1; P(1 S, 4 not S) = P(2 S, 3 not S); prove: 3p < 1.1", "algebra"),
        ("independent: X, (Y, W) | Z; prove: independent(X, Y | W, Z)", "weak-union"),
        ("independent: A, B; 0 < P(A) < 1; 0 < P(B) < 1; prove: P(A | B) < P(A | A or B)", "algebra"),
        ("independent: A, B; 0 < P(A) < 1; 0 < P(B) < 1; prove: P(A | B, A or B) < P(A | A or B)", "algebra"),
    ],
)
def test_proved_by(text, rule):
    result = answer(text)
    assert result.status == "proved"
    assert rule in {step.rule for step in result.steps}


def test_a_parameter_s_factor_may_also_stand_under_a_root():
    result = Problem("urn: Ball from 3 S, 9 T | H", "P(H) = 2p", "P(S[1]) <= sqrt(2)/2").solve("p", timeout=60)
    assert (result.status, result.low, 2 * result.high) == ("bounded", 0, 1)
