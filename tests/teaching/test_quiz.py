"""The Moodle file, read with the paths and defaults of Moodle's own importer, and marked as Moodle marks."""

from html import unescape
from xml.etree import ElementTree

import pytest
from printing import katex
from problems import AWKWARD, SCREENING, posterior

from bayes_sym import InputError, Problem, worksheet

# What question/format/xml/format.php reads of each type. It would ignore any other element.
HEADERS = {"name", "questiontext", "generalfeedback", "defaultgrade", "penalty", "idnumber", "tags"}
FIELDS = {"category": {"category", "info"}, "numerical": {*HEADERS, "answer"}, "essay": {*HEADERS, "graderinfo"}}
STORY = """\
title: Week 3 / tests
vary: p in {1%, 2%, 5%}
story: An illness strikes {p} of people.
where D: she is ill
P(D) = p
P(T | D) = 90%
P(T | not D) = 10%
part a
note: Before.
ask: How likely is it that she is ill?
marks: 2.5
P(D | T) = ?
note: After.
part b
prove: P(D | T) > P(D)
"""


@pytest.fixture
def quiz(tmp_path):
    def questions(text, variants=1, **options):
        (tmp_path / "quiz.bayes").write_text(text, encoding="utf-8")
        worksheet(tmp_path / "quiz.bayes", variants).save(tmp_path / "quiz.xml", **options)
        root = ElementTree.parse(tmp_path / "quiz.xml").getroot()
        assert root.tag == "quiz"
        for question in root:
            assert question.tag == "question" and {field.tag for field in question} <= FIELDS[question.get("type")]
        return [question for question in root if question.get("type") != "category"], root

    return questions


def marked(question, typed):
    """The first answer within whose tolerance the number lies."""
    for answer in question.findall("answer"):
        assert [field.tag for field in answer] == ["text", "feedback", "tolerance"]
        if abs(float(answer.findtext("text")) - typed) <= float(answer.findtext("tolerance")) + 1e-14:
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, ""


def test_a_right_answer_earns_the_marks_however_it_is_rounded(quiz):
    (question,), _ = quiz(SCREENING)
    assert [marked(question, typed)[0] for typed in (0.083, 0.0833, 0.08333, 1 / 12)] == [100] * 4
    assert [marked(question, typed)[0] for typed in (0.08, 0.0834, 0.084, 1)] == [0] * 4


@pytest.mark.parametrize(
    ("typed", "words"), [(0.9, "swapped"), (0.009, "joint"), (0.01, "independent"), (0.0909, "missing"), (0.5, "")]
)
def test_a_mistake_is_named(quiz, typed, words):
    fraction, feedback = marked(quiz(SCREENING)[0][0], typed)
    assert fraction == 0 and words in feedback and bool(words) == bool(feedback)


def test_a_mistake_that_comes_to_the_answer_is_not_listed(quiz):
    (question,), _ = quiz("P(A) = 0.5\nP(B) = 0.5\nP(A and B) = 0.25\nP(A | B) = ?")
    assert [each.get("fraction") for each in question.findall("answer") if each.findtext("text") == "0.5"] == ["100"]


def test_the_variants_of_a_task_share_a_category(quiz):
    questions, root = quiz(STORY, 3)
    assert [each.get("type") for each in root] == ["category", *["numerical"] * 3, "category", *["essay"] * 3]
    assert root[0].findtext("category/text") == "Week 3 // tests / Question 1"
    assert len({each.findtext("name/text") for each in questions}) == 6
    assert [float(each.findtext("defaultgrade")) for each in questions[::3]] == [2.5, 1]


def test_a_question_has_its_words_and_no_facts_and_its_feedback_has_the_working(quiz):
    (question, essay), _ = quiz(STORY)
    text = question.findtext("questiontext/text")
    assert all(words in text for words in ("An illness strikes", "she is ill", "Before.", "How likely", "decimal"))
    assert not any(words in text for words in ("P(", "After.", "90"))
    assert r"\frac" in question.findtext("generalfeedback/text") and essay.findtext("graderinfo/text")


def test_each_value_of_a_variable_is_a_question_and_text_stays_text(quiz):
    questions, root = quiz("note: \\$\\$5 \\(x\\) <b> ______ ]]>\n" + posterior(AWKWARD, figures=()), lang="zh")
    assert len(questions) == 1 + len(AWKWARD)
    assert sum(float(each.findtext("defaultgrade")) for each in questions) == pytest.approx(2)
    note = questions[0].findtext("questiontext/text").partition("\n")[0]
    assert not any(markup in note for markup in ("$$", "\\(", "<b>", "__"))
    pages = "".join(text.text for text in root.iter("text"))
    formulas = {unescape(each.partition("\\)")[0]) for each in pages.split("\\(")[1:]}
    assert len(formulas) > 20 and katex.failures(list(formulas)) == []


def test_an_answer_that_is_a_formula_is_left_to_the_teacher(quiz):
    assert [each.get("type") for each in quiz("P(A) = p\nP(not A) = ?")[0]] == ["essay"]


def test_only_a_worksheet_is_a_quiz(tmp_path):
    with pytest.raises(InputError, match="worksheet"):
        Problem.parse(SCREENING).run().save(tmp_path / "quiz.xml")
