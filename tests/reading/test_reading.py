import pytest

from bayes_sym import InputError, Problem

TWO = "P(A) = 0.5; P(B) = 0.4; P(A and B) = 0.3; "
DIE = "X in {-1, 0, 1}; uniform: X; "


def run(text):
    return Problem.parse(text.replace("; ", "\n")).run()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (TWO + "P(AB')", "1/5"),
        (TWO + "P(A'B)", "1/10"),
        (TWO + "P(¬AB)", "1/10"),
        (TWO + "P(ĀB̄)", "2/5"),
        (TWO + r"P(\overline{AB})", "7/10"),
        (TWO + "P((AB)')", "7/10"),
        (TWO + "P(A(B ∪ A))", "1/2"),
        (TWO + r"P(A\B)", "1/5"),
        (TWO + "P(非(A且B))", "7/10"),
        (TWO + "P(A或者B)", "3/5"),
        (TWO + "P(NOT A GIVEN B)", "1/4"),
        (TWO + "P(A or B and not A)", "3/5"),
        (TWO + r"$\Pr\left(A^{c} \mid B\right)$", "1/4"),
        (TWO + "[1 - P(A)]²", "1/4"),
        (TWO + "C(5, 2) P(A)^5", "5/16"),
        (TWO + "2^-1 P(A)", "1/4"),
        (TWO + "1/2/4 × P(A)", "1/16"),
        (TWO + "-P(A)^2", "-1/4"),
        (DIE + "P(X^2 = 1)", "2/3"),
        (DIE + "P(-1 < X <= 1)", "2/3"),
        (DIE + "P{X = -1}", "1/3"),
        (DIE + "P(X not in {0})", "2/3"),
        (DIE + "P(X = 1.0)", "1/3"),
        (DIE + "P(X = 5)", "0"),
        ("Māori in {yes, no}; P(yes) = 0.2; P(Māori = no)", "4/5"),
        ("P(बारिश) = 0.2; P(not बारिश)", "4/5"),
        ("P(合格) = 0.9; P(不合格)", "1/10"),
        ("P(不合格) = 0.1; P(not 不合格)", "9/10"),
        ("箱 in {1号, 2号}; uniform: 箱; P(1号)", "1/2"),
        ("P(P) = 0.5; P(sum) = 0.1; P(let) = 0.2; P(not P) + P(sum) + P(let)", "4/5"),
        ("P(A) = 50 %; P(A) = 5E-1; P(A) = 500‰; P(A)", "1/2"),
        ("P(A) = p; P(B | A) = q; pq^2 + p(1 - p) - P(AB) q", "-p**2 + p"),
        ("P(AB) = 0.2; P(not AB)", "4/5"),
    ],
)
def test_spelling(text, value):
    assert run(text + " = ?")[0].to_dict()["value"] == value


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (TWO + "P(A + B and A) = ?", "4:3", "brackets"),
        (TWO + "P(not A + B) = ?", "4:7", "brackets"),
        (TWO + "P(not AB) = ?", "4:3", "not (AB)"),
        (TWO + "P(A/B) = ?", "4:3", "not an event"),
        (TWO + "A = 0.3; P(A) = ?", "4:1", "parameter"),
        (TWO + "P(A) = ? by magic", "4:13", "bayes"),
        (TWO + "P(A | B) = ? by counting", "4:1", "definition"),
        (TWO + "P(A)", "4:1", "= ?"),
        ("P(A) = p; P(B) = pq; P(A) = ?", "2:8", "p * q"),
        (r"P(A) = 1\frac{1}{2}", "1:9", "mixed number"),
        ("P(A) = 2^0.5", "1:10", "whole"),
        ("P(A) = log(2)", "1:8", "not a function"),
        ("P(heavy rain) = 0.5", "1:3", '"heavy rain"'),
        ('P("rain) = 0.5', "1:3", "never closed"),
        ("let A = B; let B = A; P(A) = ?", "2:9", "itself"),
        ("W in {a, b}; P(r | W) = 0.5", "2:1", "variable"),
        ("W in {a, a}", "1:1", "twice"),
        ("unifrom: A, B", "1:1", "uniform"),
    ],
)
def test_refusal(text, place, words):
    with pytest.raises(InputError) as caught:
        run(text)
    assert str(caught.value).startswith(f"<text>:{place}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("P(A) = 0.2; P(B | A') = 0.5; P(B | A) = 0.1; P(B) = ?", "P(B | A') P(A')"),
        ("P(A) = 0.2; P(B | A) = 0.5; P(A ∩ ¬B) = ?", "P(A ∩ ¬B) = P(A) P(¬B | A)"),
        ("P(A) = 0.20; P(B | A) = 0.50; P(AB) = ?", "0.20 × 0.50"),
        ("P(A) = p + q; P(not A) = ?", "1 - (p + q)"),
        ("P(A) = 1 - 1e-9; P(A) = ?", "0.999999999"),
    ],
)
def test_output_keeps_what_was_written(text, printed):
    assert printed in str(run(text))


@pytest.mark.parametrize(
    ("lines", "task", "value"),
    [
        (["P(A) = 0.3", "P(B) = 0.5", "independent(A, B)  # as a hint prints it"], "P(A, B)", "3/20"),
        (["P(A) = 0.3", "P(B) = 0.5", "A ⊂ B"], "P(A | B)", "3/5"),
        (["P(A) = 0.3", "P(B) = 0.5", r"A \subseteq B"], "P(A | B)", "3/5"),
        (["P(A₁) = 0.4", "P(A₂ | A₁) = 0.5"], "P(A₁A₂)", "1/5"),
        (["P(A_1) = 0.4", "P(B | A_1) = 0.5"], "P(A_1 B)", "1/5"),
        (["X ∈ {1, 2, ..., 6}", "uniform: X"], "P(X in {3, …, 6})", "2/3"),
    ],
)
def test_as_textbooks_write_it(lines, task, value):
    assert str(Problem(*lines).solve(task).value) == value


@pytest.mark.parametrize(
    "values", ["1, 3, ..., 9", "1, 4, …, 25", "1, 3, 6, …, 15", "a, b, ..., e", "a, 1, ..., 4", "3, 2, ..., 0"]
)
def test_dots_are_not_guessed(values):
    with pytest.raises(InputError, match="equal steps"):
        Problem(f"X in {{{values}}}")


def test_each_chinese_event_keeps_its_own_negation():
    facts = "P(患病) = 0.1; P(合格 | 患病) = 0.2; P(不合格 | 未患病) = 0.1; P(阳性) = 0.5; "
    text = str(run(facts + "P(合格) + P(not 阳性) = ?"))
    assert all(f"P({name}" in text for name in ("未患病", "不合格", "非阳性"))
