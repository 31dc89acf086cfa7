"""Means and variances, wherever a probability can stand."""

import pytest
from sympy import Rational, oo, sqrt

from bayes_sym import Cov, Derivation, E, InputError, Problem, Var, Variable, rules

DIE = "X in {1..6}\nuniform: X\n"
TWO = "variable: X, Y\nE(X) = 2\nE(Y) = -1\nVar(X) = 3\nVar(Y) = 4\n"


def last(text):
    return Problem.parse(text).run(timeout=60)[-1]


@pytest.mark.parametrize(
    ("text", "value", "rule"),
    [
        (DIE + "E(X) = ?", "7/2", "expectation"),
        (DIE + "Var(3 - 2X) = ?", "35/3", "variance-of-sum"),
        (DIE + "-E(X)^2 - 2 × -E(-abs(X - 2)) = ?", "-191/12", "linearity"),
        (DIE + "3EX + 2DX = ?", "49/3", "variance"),
        ("X in {0, 1, 2}\nP(X = 0) = 1/5\nE(X) = 1\nVar(X) = ?", "2/5", "variance"),
        ("X in {0, 1, 2}\nP(X = 0) = 0\nP(X = 1) = 0.5\nE(1/X) = ?", "3/4", "expectation"),
        ("X ~ B(50, p)\nE(X) = 2\nSD(X) = ?", "4*sqrt(3)/5", "binomial"),
        ("X ~ B(16, 1/2)\nE(X) + 2 SD(X) = ?", "12", "binomial"),
        (DIE + "SD(X) = ?", "sqrt(105)/6", "variance"),
        (DIE + "Cov(X, 7 - X) / (SD(X) SD(7 - X)) = ?", "-1", "variance"),
        (DIE + "E(1/(X - 1) | X > 4) = ?", "9/40", "expectation"),
        (DIE + "trials: X\nVar(sum(X[1..8])) = ?", "70/3", "variance-of-sum"),
        (DIE + "Y ~ Binomial(X, 1/2)\nCov(X, Y) = ?", "35/24", "total-expectation"),
        ("X ~ B(200, 0.3)\nVar(X) = ?", "42", "binomial"),
        ("trials: hit\nP(hit) = p\nVar(count(hit[1..10])) = ?", "10*p*(1 - p)", "variance-of-sum"),
        ("P(A) = 0.5\nP(B) = 0.4\nE(count(A, B)) = ?", "9/10", "linearity"),
        ("urn: Card from 13 heart, 39 other\nVar(count(heart[1..13])) = ?", "507/272", "variance-of-sum"),
        (TWO + "independent: X, Y\nVar(XY) = ?", "31", "independent-means"),
        (TWO + "independent: X, A\nP(A) = 0.2\nE(X | A) = ?", "2", "independence"),
        ("variable: X\nN ~ uniform {1..3}\nE(X | N = k) = 2k for k in N\nE(X) = ?", "4", "total-expectation"),
    ],
)
def test_a_value_and_the_law_that_gives_it(text, value, rule):
    result = last(text)
    assert str(result.value) == value and rule in {step.rule for step in result.steps}


def test_a_conditional_mean_for_each_possible_value():
    result = last("urn: Ball from 4 red, 2 blue\nlet X = count(blue[1..3])\nE(count(blue[1..1]) | X) = ?")
    assert result.values == {"0": 0, "1": Rational(1, 3), "2": Rational(2, 3)}


def test_a_mean_for_each_value_cannot_stand_inside_another():
    with pytest.raises(InputError, match="inside a mean"):
        last(DIE + "Y ~ B(X, 1/2)\nE(E(Y | X)) = ?")


def test_a_named_number_is_summed_by_its_values():
    page = str(last("P(A) = 0.8\nlet X = 5 if A else -1\nE(X) = ?"))
    assert "(-1) × (1 - 0.8) + 5 × 0.8" in page


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        (TWO + "Cov(X, Y) = ?", (-2 * sqrt(3), 2 * sqrt(3))),
        ("variable: X, Y\nVar(X) = 1\nVar(Y) = 4\nVar(X + Y) = ?", (1, 9)),
        ("variable: X\nE(X) = 3\nE(X^2) = ?", (9, oo)),
        ("variable: X, Y\nVar(X) = 4\nVar(X + Y) = ?", (0, oo)),
        ("X ~ uniform {1..3}\nY ~ Bernoulli(1/3)\nVar(X + Y) = ?", (Rational(2, 9), Rational(14, 9))),
        ("variable: X, Y\nE(X) = 1\nE(Y) = 2\nE(XY) = ?", (-oo, oo)),
        ("X ~ B(2, p)\nY in {0, 1}\nE(X) = 1\nE(Y) = ?", (0, 1)),
        ("X in {0..10}\nE(X) = 2\nP(X >= 5) = ?", (0, Rational(2, 5))),
    ],
)
def test_bounds(text, ends):
    result = last(text)
    assert (result.low, result.high) == ends


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("variable: X, Y\nprove: Cov(X, Y)^2 <= Var(X) Var(Y)", "proved"),
        ("variable: X\nprove: SD(1 - 3X) = 3 SD(X)", "proved"),
        ("variable: X\nprove: E(X) = E(X | A) P(A) + E(X | not A) P(not A)", "proved"),
        ("variable: X\nE(X) = 3\nE(X^2) = 8\nVar(X) = ?", "inconsistent"),
        ("variable: X\nprove: E(X^3) = E(X)^3", "refuted"),
        ("X ~ B(3, 1/2)\nE(1/X) = ?", "undefined"),
        (DIE + "Var(X | X = 7) = ?", "undefined"),
    ],
)
def test_verdicts(text, status):
    assert last(text).status == status


def test_a_counterexample_lists_the_values_that_it_uses():
    facts = "variable: X, Y\nVar(X) = 1\nVar(Y) = 4\n"
    lines = last(facts + "prove: Var(X + Y) = 5").counterexample
    assert (
        lines[0].startswith("X in {") and last(facts + "\n".join(lines) + "\nprove: Var(X + Y) != 5").status == "proved"
    )


@pytest.mark.parametrize(
    ("working", "mistake"),
    [
        ("E(X^2) = 49/4", "mean-of-square"),
        ("E(X)^2 = E(X^2)", "mean-of-square"),
        ("Var(2X + 1) = 2 Var(X) + 1", "variance-scaling"),
        ("Var(3X) = 35/4", "variance-scaling"),
        ("Var(-X) = -Var(X)", "variance-scaling"),
        ("E(X (7 - X)) = E(X) E(7 - X)", "assumed-independence"),
    ],
)
def test_mistakes(working, mistake):
    assert last(f"{DIE}check: {working}").mistake == mistake


def test_the_mean_of_a_column_with_many_values(tmp_path):
    rows = [(at % 3, at * at % 41, at % 17) for at in range(120)]
    (tmp_path / "r.csv").write_text("kind,x,y\n" + "".join("{},{},{}\n".format(*row) for row in rows))
    (tmp_path / "p.bayes").write_text("records: r.csv\nE(x | y > 8, kind = 1) = ?\nSD(x) = ?")
    first, second = Problem.read(tmp_path / "p.bayes").run()
    kept, every = [x for kind, x, y in rows if y > 8 and kind == 1], [Rational(x) for _, x, _ in rows]
    assert first.value == Rational(sum(kept), len(kept))
    assert second.value**2 == sum(x * x for x in every) / 120 - (sum(every) / 120) ** 2


def test_too_many_combinations_for_a_mean_are_refused(tmp_path):
    (tmp_path / "r.csv").write_text("x,y\n" + "".join(f"{3 * at},{7 * at}\n" for at in range(600)))
    (tmp_path / "p.bayes").write_text("records: r.csv\nCov(x, y) = ?")
    with pytest.raises(InputError, match="too many combinations"):
        Problem.read(tmp_path / "p.bayes").run()


def test_by_hand():
    x, y = Variable("X", range(1, 7)), Variable("Y", [0, 1])
    assert str(Derivation(E(2 * x + y + 1)).apply(rules.linearity).current) == "2 E(X) + E(Y) + 1"
    assert Derivation(E(x**2) - E(x) ** 2).apply(rules.variance, backwards=True).current is Var(x)
    assert Derivation(Var(x + y)).apply(rules.variance_of_sum).current is Var(x) + Var(y) + 2 * Cov(x, y)
    assert Derivation(E(x)).apply(rules.total_expectation, over=y).assumes == ["P(Y = 0) > 0", "P(Y = 1) > 0"]
    with pytest.raises(InputError, match="does not apply"):
        Derivation(E(x * y)).apply(rules.independent_means)


def test_bars():
    report = Problem.parse("X ~ B(2, 1/2)\nP(X) = ?\nfigure: bars\nE(X) = ?\nfigure: bars").run()
    assert "█" * 30 + " 0.5" in report.to_text() and "The chart is not drawn" in report.to_text()
    assert report.to_html().count("<svg") == 1
