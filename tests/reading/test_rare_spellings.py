"""Spellings that few files use, each with a value that was worked out by other means."""

from fractions import Fraction

import pytest

from bayes_sym import InputError, Problem

DIE = "X in {1..6}; uniform: X"
DICE = f"{DIE}; Y in {{1..6}}; uniform: Y; independent: X, Y"
DAYS = "Day in {wet, dry, mild}"
CASES = [
    ("let 3 = A; P(A) = 0.5", 'P("3")', "1/2"),
    ("uniform: A, B; P(A) = 0.3", "P(B)", "3/10"),
    (f"{DAYS}; uniform: wet, dry, mild", "P(wet)", "1/3"),
    (f"{DAYS}; uniform: wet, dry; P(mild) = 0.2", "P(wet)", "2/5"),
    ("X in {0, 1}; Y in {0, 1}; let S = X + Y; uniform: S", "P(X = 1 and Y = 1)", "1/3"),
    (f"{DAYS}; uniform: Day; P(A | Day = d) = 0.3 for d in Day", "P(A)", "3/10"),
    (f"{DAYS}; uniform: Day; P(A | d) = 0.9 if d = wet else 0.3 for d in Day", "P(A)", "1/2"),
    ("X in {0..4}; P(X = k) = C(4, k)/16 for k in {0..4}", "P(X < 2)", "5/16"),
    ("X in {1..3}; P(X = k) = k/6 (k = 1, 2, 3)", "E(X)", "7/3"),
    ("X in {1..3}; P(X = k) = 1/2 if k in {1} else 1/4 for k in {1..3}", "E(X)", "7/4"),
    ("X in {1..4}; P(X = 5 - k) = min(k, 3)/9 for k in {1..4}", "P(X = 4)", "1/9"),
    ("X in {1..3}; P(X != k) = 2/3 for k in {1..3}", "E(X)", "2"),
    (f"{DICE}; let S = X + Y; P(A | S = s) = s/12 for s in S", "P(A)", "7/12"),
    (DIE, "P(X为偶数 | X < 4)", "1/3"),
    (DIE, "P(X不是奇数 | X < 4)", "1/3"),
    (DIE, "P(X ∉ {1, 2})", "2/3"),
    (DIE, "E[X]", "7/2"),
    (f"{DIE}; a = 2", "aE(X)", "7"),
    (f"{DIE}; let m = EX", "m", "7/2"),
    (f"{DIE}; let Y = 2 if 1 < 2 else 3", "E(X + Y)", "11/2"),
    ("P(A) = ½", "P(not A)", "1/2"),
    ("P(A) = C^5_2/20", "P(A)", "1/2"),
    ("trials: 阳性; P(阳性) = 1/2; n = 3", "P(n次阳性)", "1/8"),
    ("trials: X; X in {1, 2}; uniform: X", "E(first(sum(X) >= 2))", "3/2"),
    ("chain: rain; P(rain[1]) = 1; P(rain[n+1] | rain[n]) = 1/2", "P(rain[2])", "1/2"),
    (
        "S in {0..2}; chain: S; P(S[0] = 1) = 1; P(S[n+1] = k + 1 | S[n] = k) = 1/2 if k < 2 else 0 for k in {0..2}",
        "P(S[1] = 2)",
        "1/2",
    ),
    (
        "S in {0..2}; chain: S; P(S[0] = 1) = 1; p + q = 1; p = 0.3; P(S[n+1] = 2 | S[n] = 1) = p; "
        "P(S[n+1] = 0 | S[n] = 1) = q",
        "P(S[1] = 1)",
        "0",
    ),
    ("urn: Sweet from 2 orange, m other; m = 3; n = 2", "E(count(orange[1..n]))", "4/5"),
]


@pytest.mark.parametrize(("facts", "quantity", "value"), CASES)
def test_its_value(facts, quantity, value):
    (result,) = Problem.parse(f"{facts}\n{quantity} = ?").run()
    assert result.value == Fraction(value), result


def test_a_mean_over_many_cells_of_records():
    rows = [(x, x * y % 11) for x in range(10) for y in range(x + 1)]
    columns = {"X": [x for x, _ in rows], "Y": [y for _, y in rows]}
    mean = Problem.from_records(columns, weight=False).solve("E(X * Y | X > 2)").value
    products = [x * y for x, y in rows if x > 2]
    assert mean == Fraction(sum(products), len(products))


@pytest.mark.parametrize("task", ["(a) A, B are exclusive; find x", "A, B互斥，求x", "exclusive: A, B\n(1) x = ?"])
def test_x_after_an_opening_word_is_no_sign_for_times(task):
    (result,) = Problem.parse(f"P(A) = 0.4; P(B) = x; P(A or B) = 0.7\n{task}").run()
    assert result.value == Fraction(3, 10)


@pytest.mark.parametrize("keyword", ["independent", "exclusive", "uniform"])
def test_a_list_that_ends_in_and_has_two_readings(keyword):
    with pytest.raises(InputError, match="B and C could be one event or several"):
        Problem(f"{keyword}: A, B and C")


@pytest.mark.parametrize(
    "fact",
    ["independent: A, (B and C)", "independent(A, B and C)", "independent: A, B ∩ C", "independent: B and C, A"],
)
def test_an_intersection_can_still_be_a_member(fact):
    assert Problem(fact, "P(A) = 0.5", "P(B and C) = 0.4").solve("P(A and B and C)").value == Fraction(1, 5)
