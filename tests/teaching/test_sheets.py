"""Sheets in words."""

import re

import pytest

from bayes_sym import InputError, Problem, worksheet

QUIZ = """\
title: Quiz
P(ill) = 3%
where ill: the person has the illness
P(positive | ill) = 90%
part a
title: One test
story: A test flags {P(positive | not ill)} of the well, who are {P(not ill)} of us, and {P(positive)} in all.
P(positive | not ill) = 6%
ask: How many test positive?
marks: 2.5
P(positive) = ?
P(ill | positive) = ?
part b
P(old) = 0.25
P(not old) = ?
"""


@pytest.fixture
def made(tmp_path):
    def sheets(text, **options):
        (tmp_path / "p.bayes").write_text(text, encoding="utf-8")
        return worksheet(tmp_path / "p.bayes", **options)

    return sheets


def lines(page):
    return [line for line in str(page).splitlines() if line.strip("=- ")]


def test_a_story_stands_for_the_facts_of_its_own_part(made):
    assert lines(made(QUIZ)) == [
        "Quiz (variant 1)",
        "Name: ________________________ (4.5 marks in all)",
        "ill: the person has the illness",
        "Given",
        "P(ill) = 3%",
        "P(positive | ill) = 90%",
        "Part a: One test",
        "A test flags 6% of the well, who are 97% of us, and ______ in all.",
        "How many test positive? (2.5 marks)",
        "Find P(ill | positive) (1 mark)",
        "Part b",
        "Given",
        "P(old) = 0.25",
        "Find P(not old) (1 mark)",
    ]


def test_a_story_above_the_parts_stands_for_all_the_facts(made):
    table = "story: Ten days.\ntable:\n| W | N(W) |\n|-|-|\n| wet | 3 |\n| dry | 7 |\n\n"
    sheet = str(made(table + QUIZ))
    assert "Given" not in sheet and "wet" not in sheet and "0.25" not in sheet and "the illness" in sheet


def test_the_key_has_both_the_words_and_the_model(made):
    key = lines(made(QUIZ).key)
    at = key.index("How many test positive? (2.5 marks)")
    assert key[at - 1 : at + 2 : 2] == ["P(positive | not ill) = 6%", "Find P(positive)."]
    assert "Find P(ill | positive)" in key and any("8.52% in all" in line for line in key)


def test_every_page_says_what_the_names_stand_for():
    assert "the illness" in Problem.parse(QUIZ).run(only="b").to_text(detail="answer")


@pytest.mark.parametrize("keyword", ["note", "story", "ask"])
def test_no_number_gives_an_answer_away(made, keyword):
    telling = ["1 - p", "100*(1 - p)", "200 - 200*p", "40 (1 - p)", "(1 - p)/10", "1000 P(not ill)"]
    words = " ".join(f"{{{each}}}" for each in [*telling, "p", "200 p", "100 P(ill)"])
    sheet = made(f"vary: p in {{13%}}\nP(ill) = p\n{keyword}: {words}\nP(not ill) = ?")
    assert "______ " * len(telling) + "13% 26 13" in str(sheet)


def test_a_given_number_is_shown_though_an_answer_is_the_same(made):
    assert "50 in 100" in str(made("vary: p in {0.5}\nstory: {100 p} in 100\nP(A) = p\nP(not A) = ?"))


def test_a_variant_is_passed_over_if_its_story_happens_to_tell_an_answer(made):
    text = "vary: p in {0.2, 0.5, 0.3}\nstory: {1 - p} are well.\nP(A) = p\nP(B | A) = 1\nP(A and B) = ?"
    for seed in range(4):
        assert sorted(re.findall(r"(\S+) are well", str(made(text, variants=2, seed=seed)))) == ["0.7", "0.8"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("P(A) = ?\nask: Why?", ":3:1: no task follows"),
        ("marks: 2\nmarks: 3\nP(A) = ?", ":2:1: no task follows"),
        ("marks: 2\npart a\nP(A) = ?", ":2:1: no task follows"),
        ("marks: two\nP(A) = ?", "marks are a number"),
        ("marks: -1\nP(A) = ?", "marks are a number"),
        ("where B: other\nP(A) = ?", "mentions B"),
        ("where A:\nP(A) = ?", "ends too soon"),
        ("part a\ntitle: x\ntitle: y\nP(A) = ?", "already a title"),
    ],
)
def test_what_is_refused(text, error):
    with pytest.raises(InputError, match=error):
        Problem.parse("P(A) = 0.5\n" + text)


def test_words_stay_text_and_the_keywords_are_not_reserved(made):
    words = 'where "a:b": <b> # 1; x = 2, y = 3\nstory: $x$; <i>\nask: <u>; P(x)=1\n'
    text = words + 'P("a:b") = marks\nmarks = 0.5\nP(not "a:b") = ?'
    page = made(text).to_html()
    assert all(words in page for words in ("&lt;b&gt; # 1; x = 2, y = 3", "; &lt;i&gt;", "&lt;u&gt;; P(x)=1"))


def test_a_share_that_is_worked_out_is_a_percentage_beside_percentages():
    def story(words):
        return (
            Problem.parse(f"vary: p in {{6%}}\nstory: {words}\nP(A) = p\nP(not A) = ?").run().to_text().split("\n")[0]
        )

    assert (
        story("{p} are ill, {1 - p} or {P(not A)} are well, {10 p} in ten")
        == "6% are ill, 94% or 94% are well, 0.6 in ten"
    )
    assert story("With probability {1 - p}.") == "With probability 0.94."


@pytest.mark.parametrize(
    ("story", "is_shown"),
    [
        ("The table counts 100 days.", True),
        ("100天的情况如下表。", True),
        ("A表示下雨。", False),
        ("Dice lie on a table.", False),
    ],
)
def test_a_story_that_speaks_of_a_table_shows_it(tmp_path, story, is_shown):
    table = "table:\n| W\\D | ran | rested |\n|-|-|-|\n| rain | 4 | 16 |\n| sun | 57 | 23 |\n"
    (tmp_path / "days.bayes").write_text(f"story: {story}\n{table}\nP(rain | ran) = ?", encoding="utf-8")
    assert ("57" in worksheet(tmp_path / "days.bayes").to_text()) == is_shown


def test_a_varied_count_of_draws_is_no_whole_letter():
    text = "vary: k in {2, 3}\nurn: Ball from 5 red, 3 blue\nP(k red) = ?"
    assert [str(Problem.parse(text, variant=number).run()[0].value) for number in (1, 2)] == ["5/14", "5/28"]
