"""Answers as students write them. They are model-written."""

import random
import re
from pathlib import Path

import pytest

from bayes_sym import Problem, mark

FACTS = "P(D) = 1%\nP(T | D) = 95%\nP(T | not D) = 5%\n"
ONE = Problem.parse(FACTS + "P(D | T) = ?")
TWO = Problem.parse(FACTS + "P(T) = ?\nP(D | T) = ?")
PARTS = Problem.parse(FACTS + "part a\nP(T) = ?\npart b\nP(D | T) = ?")
ALIKE = Problem.parse("P(A) = 0.5\npart 1\nP(B | A) = 0.2\nP(A and B) = ?\npart 2\nP(B | A) = 0.4\nP(A and B) = ?")
RAIN = Problem.parse(
    "P(下雨) = 0.3\nP(迟到|下雨) = 0.4\nP(迟到|不下雨) = 0.1\npart 1\nP(迟到) = ?\npart 2\nP(下雨|迟到) = ?"
)
TOTAL, TURNED = "P(T) = 0.95*0.01 + 0.05*0.99 = 0.059", "P(D|T) = 0.0095/0.059 = 0.161"
LATE, WET = "P(迟到)=0.3×0.4+0.7×0.1=0.19", "P(下雨|迟到)=0.12/0.19=12/19"


@pytest.fixture
def marked(tmp_path):
    def rows(problem, text):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        return mark(problem, tmp_path / "a.txt")

    return rows


RIGHT = [
    (ONE, f"So {TURNED}."),
    (ONE, f"By Bayes' theorem, {TURNED} (3 s.f.), which is surprisingly low!"),
    (ONE, f"{TURNED}(3dp)"),
    (ONE, f"{TURNED} to 3 decimal places"),
    (ONE, f"{TURNED} (16.1%)"),
    (ONE, f"{TURNED}!"),
    (ONE, f"{TURNED} ✓"),
    (ONE, f"{TURNED} < 0.5"),
    (ONE, f"{TURNED}    (1)"),
    (ONE, f"{TURNED}  # by Bayes"),
    (ONE, f"{TURNED}\nSo P(D|T) is about 0.2, much less than P(T|D) = 0.95."),
    (ONE, f"{TURNED}\n-----------\nName = Li Wei"),
    (ONE, "P(D|T) = 19/118 or about 16%"),
    (ONE, "P(D|T) = 19/118 (≈ 0.161)"),
    (ONE, "P(D|T) = 0.0095 divided by 0.059 = 16.1 percent"),
    (ONE, "P(D|T) = 95 out of 590 ~ 0.161"),
    (ONE, "P(D|T) = 0.0095/0.059 = **0.161**"),
    (ONE, "**P(D|T) = 0.161**."),
    (ONE, "P(D|T) is 0.161"),
    (ONE, "P(D|T) = ?\nP(D|T) =\n0.0095 /\n0.059 =\n0.161"),
    (ONE, "P(D|T) = P(T|D).P(D)/P(T) = 0.95x0.01/0.059 = 0.161"),
    (ONE, "P(D|T) = [0.95(0.01)] / [0.95(0.01) + 0.05(0.99)] = .161"),
    (ONE, "P (D | T) = P(T|D) P(D) / (P(T|D) P(D) + P(T|D') P(D'))\n\nputting in the numbers\n= 0.0095/0.059\n= 0.161"),
    (ONE, f"P(D|T) = P(T|D)P(D)/P(T)\nwhere {TOTAL}\ntherefore {TURNED}"),
    (ONE, f"D = has the disease, T = tests positive\nLet H = not D\nP(T|H) = 0.05\n∴ {TURNED}"),
    (ONE, "let H = not D\nP(D|T) = P(T|D)P(D)/(P(T|D)P(D) + P(T|H)P(H)) = 19/118"),
    (ONE, r"$$P(D \mid T) = \frac{0.95 \times 0.01}{0.059} \approx \boxed{0.161}$$"),
    (ONE, "\\begin{aligned}\nP(D|T) &= \\dfrac{0.0095}{0.059} \\\\\n&= 0.161\n\\end{aligned}"),
    (ONE, "TP = 95, FP = 495\nP = 95/590 = 0.161"),
    (ONE, "Answer: 16.1%"),
    (ONE, "0.0095/0.059 = 0.161"),
    (ONE, "P(D|T) = 0.0095/0.059\nThe answer is 0.161."),
    (ONE, f"P(T) = 0.059 => {TURNED}"),
    (TWO, f"{TOTAL}, so {TURNED}"),
    (TWO, f"{TOTAL} and {TURNED}"),
    (TWO, f"{TOTAL}; {TURNED}"),
    (TWO, f"{TOTAL}      {TURNED}"),
    (TWO, f"- {TOTAL}\n- {TURNED}"),
    (TWO, f"* {TOTAL}\n* {TURNED}"),
    (TWO, f"1. {TOTAL}\n2. {TURNED}"),
    (TWO, f"Q1: {TOTAL}\nQ2 {TURNED}"),
    (TWO, f"i) {TOTAL}\nii) {TURNED}"),
    (TWO, f"part z\n{TOTAL}\n{TURNED} (since P(T) = 0.059)"),
    (TWO, f"P(T) = 0.95*0.01 +\n0.05*0.99 = 0.059\n{TURNED}"),
    (TWO, f"P(T) = 1\n- P(not T)\n= 1 - 0.941\n= 0.059\n{TURNED}"),
    (TWO, f"P(T) = P(T|D)P(D)\n+ P(T|~D)P(~D) = 0.059\n{TURNED}"),
    (PARTS, f"(a) {TOTAL}\n(b) {TURNED}"),
    (PARTS, f"## Part A\n{TOTAL}\n## Part B\nFrom (a), P(T) = 0.059.\n{TURNED}"),
    (PARTS, f"{TOTAL}\n{TURNED}"),
    (PARTS, f"a) {TOTAL}\n{TURNED}"),
    (PARTS, f"1) {TOTAL}\n2) {TURNED}"),
    (PARTS, "a. 0.0095 + 0.0495 = 0.059\nb. P = 0.0095/0.059 = 0.161"),
    (ALIKE, "(1) P(AB) = 0.5 × 0.2 = 0.1 (2) P(AB) = 0.5 × 0.4 = 0.2"),
    (RAIN, f"姓名：张三\n解：（1）由全概率公式，{LATE}。\n（2）由贝叶斯公式得{WET}≈0.632。\n答：所求概率为12/19。"),
    (RAIN, f"解（1）{LATE}．\n（2）{WET}"),
    (Problem.parse("P(A) = 3/8\nodds(A) = ?"), "odds(A) = 0.375 : 0.625 = 3 : 5"),
    (RAIN, f"①{LATE}；②{WET}"),
    (RAIN, f"第一问：因为P(下雨)=0.3，所以{LATE}\n第二问：故{WET}，约为0.63"),
    (RAIN, f"1、{LATE}（全概率公式）\n2、∴{WET}（保留分数）"),
    (RAIN, "(1)P(迟到)＝０.３×０.４＋０.７×０.１\n＝０.１９\n(2)所求概率P＝0.12÷0.19＝12/19．"),
    (RAIN, "(1) P(迟到)为0.19\n(2) P(下雨|迟到)=0.12除以0.19约等于0.63"),
    (RAIN, f"第1题 设A=下雨，B=迟到\n{LATE}\n第2题 P(A|B)=P(AB)/P(B)=0.12/0.19=12/19"),
]


@pytest.mark.parametrize(("problem", "text"), RIGHT, ids=range(len(RIGHT)))
def test_a_right_answer_is_correct(marked, problem, text):
    rows = marked(problem, text)
    assert {(row.status, row.marks) for row in rows} == {("correct", 1)}, [str(error) for error in rows.errors]


IN_DOUBT = [
    (ONE, "The chance that she is ill is about 16%."),
    (ONE, "roughly one sixth"),
    (ONE, "P(sick|pos) = 0.0095/0.059 = 0.161"),
    (ONE, "P(D|T) = P(pos|D)P(D)/P(pos) = 0.0095/0.059 = 0.161"),
    (ONE, "let H = healthy\nP(D|T) = P(T|D)P(D)/(P(T|D)P(D) + P(T|H)P(H)) = 19/118"),
    (ONE, "P(D|T) = TP/(TP+FP) = 95/590"),
    (ONE, "P(T|D) = 0.0095/0.059 = 0.161"),
    (ONE, "P(D and T)/P(T) = P(D|T) = 0.9"),
    (ONE, "P(D|T) = 0,0095/0,059 = 0,161"),
    (ONE, "P(D|T) = 0.0095\n         ------\n         0.059"),
    (ONE, "P(D|T) = 0.0095 over 0.059"),
    (ONE, "P(D|T) = 0.0095, and dividing by P(T) gives 0.161"),
    (ONE, "P(D|T) = 0.0095; 0.059 = 0.3"),
    (ONE, "P(D|T) = 161 per thousand"),
    (ONE, f"One might think that P(D|T) = 0.95, but no.\n{TURNED}"),
    (ONE, f"P(D|T) = 0.95\noops\n{TURNED}"),
    (ONE, "{\\rtf1 P(D|T) = 0.161\\par}"),
    (TWO, "P(T) = 0.059 P(D|T) = 0.161"),
    (TWO, "0.059\n0.161"),
    (TWO, f"P(T) = (0.95*0.01 + 0.05*0.99 = 0.059, so {TURNED}"),
    (ONE, "P(D|T) = (0.0095/0.059 = 0.161\nSo P(D|T) ≈ 0.2"),
    (ALIKE, "P(AB) = 0.1\nP(AB) = 0.2"),
    (ALIKE, "part 1\nP(AB) = 0.1\nP(AB) = 0.2"),
    (RAIN, "（1）迟到的概率是百分之19\n（2）十九分之十二"),
    (RAIN, "(1) P(B)=0.3×0.4+0.7×0.1=0.19\n(2) P(A|B)=12/19"),
]


@pytest.mark.parametrize(("problem", "text"), IN_DOUBT, ids=range(len(IN_DOUBT)))
def test_what_is_in_doubt_goes_to_the_teacher(marked, problem, text):
    rows = marked(problem, text)
    assert {row.marks for row in rows} == {None} and rows.errors


@pytest.mark.parametrize(
    ("text", "status", "mistake", "marks"),
    [
        ("So P(D|T) = P(T|D) = 0.95, obviously.", "wrong", "transposed-conditional", 0),
        ("解：P(D|T)=0.95×0.01=0.0095。", "wrong", "joint-for-conditional", 0),
        ("P(D|T) = 0.7", "wrong", "wrong-value", 0),
        ("P(D|T) = 0.0095/0.059 = 0.61", "wrong", "arithmetic", 0.5),
        ("P(D|T) = 0.0095/0.059 ≈ 0.2", "wrong", "rounding", 0.5),
        ("P(T) = 0.5045\nP(D|T) = 0.0095/0.5045 = 0.0188", "wrong", "wrong-value", 0.5),
        ("P(D|T) = 0.0095/0.5045 = 0.4", "wrong", "wrong-value", 0),
        ("P(D|T) = 19/118 or 0.95", "wrong", "arithmetic", 0.5),
        (f"{TURNED}\nP(D|T) = 0.95", "wrong", "transposed-conditional", 0),
        ("P(D|T) = P(T|D)P(D)/P(T) but I ran out of time", "unfinished", None, 0.5),
        ("Homework 3\nI could not do this one.\nD = disease", "missing", None, 0),
        (f"P(D|T) =\n{TOTAL}", "missing", None, 0),
    ],
)
def test_what_is_not_right_is_not_left_to_the_teacher(marked, text, status, mistake, marks):
    assert [(row.status, row.mistake, row.marks) for row in marked(ONE, text)] == [(status, mistake, marks)]


def test_words_and_line_breaks_never_lower_a_right_answer(marked):
    chance = random.Random(1)
    words = ["so", "I get", "a", "by (2)", "1.", "—", ":", "即", "所以", "(", ")", "3 s.f.", "\n", "\n\n", "!"]
    statuses = []
    for _ in range(150):
        steps = re.split("( = )", "P(D|T) = P(T|D)P(D)/P(T) = 0.0095/0.059 = 0.161")
        for _ in range(chance.randint(1, 3)):
            steps.insert(chance.randint(0, len(steps)), f" {chance.choice(words)} ")
        (row,) = marked(ONE, "".join(steps))
        assert row.marks in (1, None), "".join(steps)
        statuses.append(row.status)
    assert statuses.count("correct") > 30


def test_a_bare_answer_has_a_remark(marked):
    def remarks(text):
        return [remark.kind for remark in marked(ONE, text)[0].remarks]

    assert remarks("P(D|T) = 19/118 ≈ 0.161") == ["no-working"]
    assert remarks("P(D|T) = 95/590 = 19/118") == remarks("P(D|T) = P(D and T)/P(T)\nP(D|T) = 19/118") == []


def test_marks_are_shared_among_a_task_s_values(marked):
    problem = Problem.parse("W in {a, b, c}\nuniform: W\nmarks: 1.5\nP(W) = ?\nP(not a) = ?")
    rows = marked(problem, "P(a) = 1/3\nP(b) = 1 - 2/3\nP(not a) = 2/3").to_csv().splitlines()
    assert [row.split(",")[-2:] for row in rows[1:]] == [["0.5", "0.5"], ["0.25", "0.5"], ["0", "0.5"], ["1", "1"]]


def test_each_student_gets_a_page(command):
    for name, text in {"li": f"{TOTAL}\nP(D|T) = P(T|D)", "<b>wu": f"{TOTAL}\nP(D|T) = ((<i>"}.items():
        Path("in", name).mkdir(parents=True)
        Path("in", name, "answer.txt").write_text(text)
    problem = FACTS + "where D: she is ill\nP(T) = ?\nmarks: 3\nP(D | T) = ?"
    for _ in range(2):
        assert command("mark", "p.bayes", "in/*/answer.txt", "--feedback", "out", p_bayes=problem).status == 2
    right, doubted = (Path("out", f"{name}-answer.html").read_text(encoding="utf-8") for name in ("li", "<b>wu"))
    assert all(words in right for words in ("Marks: 1 of 4.", "bar are swapped", "<mn>118</mn>", "she is ill"))
    assert "Marks so far: 1 of 4" in doubted and "<i>" not in doubted and "118" not in doubted
    Path("out", "li-answer.html").write_text("my own")
    assert "not overwritten" in command("mark", "p.bayes", "in/*/answer.txt", "--feedback", "out").err
