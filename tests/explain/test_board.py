"""A page says what a teacher would write, and says it once."""

import pytest

from bayes_sym import Problem

SEEDS = "trials: up; P(up) = 0.85; let X = count(up[1..12])"
COINS = "P(fair) = 0.5; trials: heads | fair; P(heads | fair) = 0.5; P(heads | not fair) = 0.9"
TEST = "P(D) = 0.2; P(T | D) = 0.9; P(T | not D) = 0.3"
BULBS = "urn: Bulb from 4 bad, 16 good; let X = count(bad[1..5])"


def run(text):
    return Problem.parse(text.replace("; ", "\n")).run(timeout=60)


def page(text, **options):
    return " ".join(run(text).to_text(**options).split())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("P(A) = 0.7; P(A and not B) = 0.3; P(not (A and B)) = ?", "P(A and B) = P(A) - P(A and not B)"),
        ("P(A) = 0.6; P(B) = 0.5; P(not A and not B) = 0.15; P(A and B) = ?", "= P(A) + P(B) - P(A or B)"),
        ("A implies B; P(A) = 0.2; P(B) = 0.6; P(A | B) = ?", "P(A | B) = P(A)/P(B) = 0.2/0.6"),
        ("A implies B; P(A) = 0.2; P(B) = 0.6; P(A or B) = ?", "P(A or B) = P(B) = 0.6"),
        ("exclusive: A, B; P(A) = 0.3; P(A or B) = 0.7; P(B) = ?", "P(B) = P(A or B) - P(A) + P(A and B)"),
        ("P(B | C) = 0.5; P(A and B | C) = 0.2; P(A | B, C) = ?", "= P(A and B | C) / P(B | C) = 0.2/0.5"),
        ("partition: A, B, C; P(A) : P(B) : P(C) = 5 : 7 : 8; P(B) = ?", "7 / (5 + 7 + 8) = 7/20"),
        ("urn: Sock from 6 red, 4 blue; P(Sock[1] = Sock[2]) = ?", "= 6/10 × 5/9 + 4/10 × 3/9"),
        ("urn: Sock from 6 red, 4 blue; P(red[1] or red[2]) = ?", "1 - P(blue[1] and blue[2])"),
        ("trials: hit; P(hit) = 0.3; P(not hit[1] and not hit[2] and hit[3]) = ?", "(1 - 0.3)^2 × 0.3"),
        ("trials: win; P(win) = 0.6; P(count(win[1..4]) = 2 and win[5]) = ?", "= P(count(win[1..4]) = 2) P(win)"),
        (f"{SEEDS}; P(4 <= X <= 6) = ?", "P(4 ≤ X ≤ 6) = P(X = 4) + P(X = 5) + P(X = 6)"),
        (f"{SEEDS}; P(X = 12 | X >= 10) = ?", "0.14224…/0.73581…"),
        (f"{BULBS}; P(X <= 1) = ?; P(X > 1) = ?", "P(X > 1) = 1 - P(X ≤ 1)"),
        ("trials: hit; P(hit) = 0.8; P(count(hit[1..10]) = 8) = ?", "0.301989888 ≈ 0.302"),
        ("0 < p < 0.5; P(A) = p; P(not A) = ?", "0 < p < 0.5"),
        ("X ~ Binomial(8, 0.25); P(X < 2) = ?", "0.10011… + 0.26696…"),
        ("P(A) = 1/3; 5714 P(A) = ?", "≈ 1905"),
        ("P(B) = 0.4; P(A or B) = 0.7; P(A and not B) = ?", "= P(A or B) - P(B)"),
        ("urn: C from 5 red, 3 blue, 2 green; P(C[1] != C[2]) = ?", "= 1 - P(C[1] = C[2])"),
        ("independent: A, B, C; P(A) = P(B) = P(C) = 0.9; P(count(A, B, C) >= 2) = ?", "+ P(A and B and C)"),
        (f"{TEST}; odds(D | T) = ? by odds-form; P(D | T) = ?", "P(D | T) = 3 / (3 + 4)"),
        (f"{BULBS}; P(bad[3]) = ? by total-probability over Bulb[1], Bulb[2]", "P(bad[3] | good[1], bad[2])"),
        ("D in {1..4}; uniform: D; let A = D < 3; P(A) = ? by total-probability", "Σ_D P(A | D) P(D)"),
        (f"{SEEDS}; P(X = 12 | up[1]) = ?", "= P(count(up[2..12]) = 11)"),
        ("exclusive: A, B, C; P(A) = P(B) = 0.2; P(C) = 0.3; P(A or B or C) = ?", "= P(A) + P(B) + P(C) = 0.2"),
        ("trials: W; P(W) = 0.6; P(W[1] or not W[1] and W[2]) = ?", "= P(W[1]) + P(not W[1] and W[2])"),
        ("independent: A, B, C; prove: independent(A and B, C)", "= P(A) P(B) P(C)"),
        ("trials: D; D in {1..6}; uniform: D; P(D[1] = 6 or D[2] = 6 or D[3] = 6) = ?", "1 - (5/6)^3"),
        ("A implies B; P(B) = 0.9; P(A | B) = 0.8; P(A) = ?", "P(A) = P(B and A)"),
        ("P(A) = 0.6; P(B | A) = 0.5; P(A | B) = 0.75; P(not A and B) = ?", "= P(B) P(not A | B)"),
        ("independent: A, B; prove: P(A or B) = 1 - P(not A) P(not B)", "= 1 - P(not A and not B)"),
        ("P(A) = p; P(B | A) = p; P(B | not A) = 1; P(not B) = ?", "p^2"),
        (f"{COINS}; P(heads[1]) = ?; prove: independent(heads[1], heads[2])", "P(heads[1]) P(heads[1])"),
        ("P(A) = 1/3; P(B | A) = 0.6; P(B | not A) = 0.3; P(A | B) = ?", "(3/5 × 1/3) / (2/5)"),
        ("prove: P(not A | B) = 1 - P(A | B)", "P(Ω | B) - P(A | B)"),
    ],
)
def test_a_teachers_way(text, wanted):
    assert wanted in page(text)


def test_a_term_of_an_earlier_sum_is_quoted_but_a_result_alone_is_complete():
    text = f"{BULBS}; P(X <= 1) = ?; P(X = 1 | X <= 2) = ?"
    assert page(text).count("C(16, 4)") == 1
    assert "C(16, 4)" in run(text)[1].to_text()


def test_working_does_not_depend_on_which_result_is_read_first():
    text = f"{BULBS}; P(X <= 1) = ?; P(X > 1) = ?"
    forwards, backwards = run(text), run(text)
    texts = [result.to_text() for result in forwards]
    assert [backwards[1].to_text(), backwards[0].to_text()] == texts[::-1]


def test_full_detail_cuts_no_number_off():
    assert "…" not in page(f"{SEEDS}; P(X = 12 | X >= 10) = ?", detail="full")


def test_a_chinese_page_keeps_the_numbers_of_its_last_formula():
    shown = page("P(A) = 0.5; P(B | A) = 0.05; P(B | not A) = 0.0025; P(A | B) = ?", lang="zh")
    assert "(0.5 × 0.05) / 0.02625" in shown


def test_a_chinese_distribution_lies_in_two_rows():
    assert "P(X) 1/4 1/2 1/4" in page("trials: H; P(H) = 1/2; let X = count(H[1..2]); P(X) = ?", lang="zh")


def test_a_table_has_one_style_of_number():
    facts = "Way in {bus, bike}; P(bus) = 40%; P(late | bus) = 20%; P(late | bike) = 1/10"
    assert "bus 0.4 0.2 0.08 4/7" in page(f"{facts}; P(Way | late) = ?")


def web():
    """Each of four variables with three values depends on all before it."""
    lines, names = ["graph: A -> B -> C -> D, A -> C, A -> D, B -> D"], "ABCD"
    for at, name in enumerate(names):
        lines.append(f"{name} in {{0, 1, 2}}")
        for row in range(3**at):
            given = ", ".join(f"{parent} = {row // 3**place % 3}" for place, parent in enumerate(names[:at]))
            shares = 11 + row, 23 + 2 * (row % 7)
            lines += (f"P({name} = {k}{' | ' * bool(at)}{given}) = 0.{share}" for k, share in enumerate(shares))
    return "; ".join(lines)


@pytest.mark.parametrize("query", ["P(C = 0)", "P(D = 1)", "P(C = 0 | D = 2)", "P(B | D = 0)"])
def test_a_query_on_a_web_fits_a_page(query):
    (result,) = run(f"{web()}; {query} = ?")
    assert result.status == "solved" and len(result.to_text().splitlines()) < 60


def test_a_verdict_on_independence_names_every_condition():
    facts = "P(C) = 1/2; independent: A, B | C; P(A | not C) = P(B | not C) = P(A and B | not C) = 1/2"
    assert "it is false that A and B are independent given either outcome of C" in page(
        f"{facts}; prove: independent(A, B | each C)"
    )


def test_the_axioms_of_repeated_draws_are_named():
    assert "axiom: each draw is like the first" in page("trials: H; P(H) = 1/2; P(H[n]) = ?", detail="axioms")


def test_a_page_spells_an_intersection_one_way():
    assert "P(A and B)" not in page("P(A) = 0.5; P(B) = 0.4; exclusive: A, B; (a) P(A ∩ B) = ?; (b) P(A | B) = ?")
