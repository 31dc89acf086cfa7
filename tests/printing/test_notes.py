import pytest
from problems import AWKWARD, BUCKETS, SCREENING, WEATHER, posterior

from bayes_sym import InputError, Problem, derive
from bayes_sym.printing.pages.measure import columns

PARTS = "P(A) = 0.3\nP(B) = 0.7\npart a\nP(A and B) = ?\npart b: Now {P(A and B)}.\nindependent: A, B\nP(A and B) = ?"


def printed(note):
    return Problem.parse(f"note: {note}\n{SCREENING}").run().to_text().partition("\n")[0]


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Only {P(D | T)} are ill # really", "Only 1/12 are ill # really"),
        ("{P(D)} of {10 * 10}", "1% of 100"),
        (r"\$5, \{a\} and C:\new", r"$5, {a} and C:\new"),
        ("It costs $5.", "It costs $5."),
        (r"$P(D \mid T) \ne \frac{1}{2}$", "P(D | T) ≠ 1/2"),
        (r"$2\frac15$ and $\frac{a+b}{c}$", "2(1/5) and (a + b) / c"),
        ("$2 + 2$ is $4$", "2 + 2 is 4"),
        ("{P{D}}", "1%"),
    ],
)
def test_a_note_prints_values_formulas_and_text(note, text):
    assert printed(note) == text


@pytest.mark.parametrize(
    ("note", "words"),
    [
        (r"See $\input{other}$.", r"\input"),
        (r"$\text{\input{other}}$", r"\input"),
        (r"$a \\ b$", "not a command"),
        ("$^^5cinput$", "missing"),
        ("Pay $2 to win $50.", "prices"),
        ("From $2-$5.", "prices"),
        ("Pay 2$ to win 50$.", "prices"),
        (r"$\frac{1}{2$", "missing"),
        ("$" + "{" * 500 + "$", "nested"),
        ("The set {1, 2}", r"\{"),
        ("{P(D", "never closed"),
        ("{P(Dd)}", "did you mean D?"),
    ],
)
def test_a_bad_note_is_an_error_on_its_line(note, words):
    with pytest.raises(InputError) as caught:
        printed(note)
    assert words in str(caught.value) and caught.value.place.line == 1


def test_a_note_never_guesses_or_assumes_silently():
    with pytest.raises(InputError, match="no value was found"):
        Problem.parse("note: {P(A and B)}\n" + PARTS).run()
    report = Problem.parse("P(A and not B) = 0\nnote: {P(B | A)}\nP(A and not B) = ?").run()
    assert "1 (provided that P(A) > 0)" in report.to_text()


def test_facts_stay_in_their_part():
    first, second = report = Problem.parse(PARTS).run()
    assert (first.part, first.status, second.part, str(second.value)) == ("a", "bounded", "b", "21/100")
    assert "Now 0.21." in report.to_text()
    alone = Problem.parse(PARTS).run(only="b").to_text()
    assert "Part a" not in alone and "P(A) = 0.3" in alone


def test_solve_takes_the_first_value_of_each_variation():
    text = "Die in {1..n}\nuniform: Die\nvary: n in {4..8}\nvary: k in {3, 2}\nP(Die >= k) = ?"
    assert str(Problem.parse(text).run()[0].value) == "1/2"


@pytest.mark.parametrize(
    "line", ["vary: p in {q}", "vary: D in {1, 2}", "vary: p = 1", "figure: pie", "figure: update"]
)
def test_a_bad_variation_or_figure_is_an_error(line):
    with pytest.raises(InputError):
        Problem.parse(SCREENING + line).run()


def test_text_reads_as_a_textbook():
    assert """\
P(run) = P(run | rain) P(rain) + P(run | wind) P(wind)
         + P(run | sun) P(sun)                              total probability
       = 4/20 × 20/100 + 27/30 × 30/100 + 30/50 × 50/100    given
""" in Problem.parse(WEATHER).run().to_text()


def test_text_keeps_to_a_terminal(hard):
    for name in ("twelve", "notes", "outcomes"):
        working = hard[name].to_text().partition("Find P(Cause")[0]
        assert max(map(columns, working.splitlines())) <= 116


def test_a_bracket_in_a_name_does_not_move_a_line_break():
    page = Problem.parse(posterior(AWKWARD[3:]).replace("Cause in", "partition:").partition("figure:")[0]).run()
    rows = [
        row for row in page.to_latex(detail="full").splitlines() if "19,65)" in row and r"\mid" in row and "+" in row
    ]
    assert rows and all(row.count("19,65)") == 2 for row in rows)


def test_the_answer_alone_of_an_update_is_its_last_posterior():
    text = Problem.parse(BUCKETS).run().to_text(detail="answer")
    assert [line.partition(" = ")[2] for line in text.splitlines()[3:]] == ["7/10 = 0.7", "3/10 = 0.3"]


def test_unfolding_cites_only_earlier_lines_and_repeats_none():
    text = derive("bayes").to_text(detail="axioms")
    assert text.count("P(A_i ∩ B) = P(B | A_i) P(A_i)") == 1 and "P(B ∩ A_i) = P(B | A_i) P(A_i)" not in text
    assert "axiom: additivity" in text
