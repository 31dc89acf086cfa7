import csv
import io
from pathlib import Path

import pytest
from problems import SCREENING

from bayes_sym import Problem
from bayes_sym.teaching.marking import mark

BAYES = "check: P(D | T) = P(T | D) P(D) / P(T)\n = 0.009 / 0.108\n"


def marked(tmp_path, answer, problem=SCREENING):
    (tmp_path / "a.bayes").write_text(answer, encoding="utf-8")
    return mark(Problem.parse(problem), [tmp_path / "a.bayes"])


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (BAYES + " = 1/12", "correct"),
        (BAYES + " ≈ 0.083", "correct"),
        (BAYES + " ≈ 8.3%", "correct"),
        (BAYES + " = 9/108", "correct"),
        ("let Both = D and T\ncheck: P(D | T) = P(Both) / P(T) = 1/12", "correct"),
        ("My name is Li.\n" + SCREENING + BAYES + " = 1/12", "correct"),
        (BAYES, "unfinished"),
        (BAYES + " ≈ 0.08", "wrong"),
        (BAYES + " = 1/12 ≈ 0.08", "correct"),
        (BAYES + " = 1/12 ≈ 0.08 = 8.0%", "wrong"),
        (BAYES + " = 0.0833…", "correct"),
        ("check: P(D | T) = P(D | T)", "unfinished"),
        ("check: P(D | T) <= 1/12", "unfinished"),
        ("check: P(D | T) = 0.9", "wrong"),
        ("P(D | T) = 0.9\ncheck: P(D | T) = 0.9", "wrong"),
        ("P(D) = 2\ncheck: P(D | T) = 0.9", "wrong"),
        ("check: P(D | T) = 1/12\ncheck: P(D | T) = 0.9", "wrong"),
        ("check: P(T) = 0.108", "missing"),
        ("", "missing"),
        ("check: P(D | T) = ((", "unreadable"),
        ("chek: P(D | T) = 1/12", "correct"),
        ("#" * 300_000, "unreadable"),
    ],
    ids=range(22),
)
def test_the_status_of_an_answer(tmp_path, answer, status):
    assert [row.status for row in marked(tmp_path, answer)] == [status]


def test_a_chain_answers_only_in_its_own_part(tmp_path):
    problem = "P(A) = 0.5\npart a\nP(B | A) = 0.2\nP(A and B) = ?\npart b\nP(B | A) = 0.4\nP(A and B) = ?"
    marks = marked(tmp_path, "part b\ncheck: P(B, A) = 0.2", problem)
    assert [(row.part, row.status) for row in marks] == [("a", "missing"), ("b", "correct")]


def test_an_answer_file_opens_no_other_file(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("W,P(W)\na,1\n")
    opened, open_path = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *more, **keys: opened.append(path.name) or open_path(path, *more, **keys)
    )
    lines = [f"{keyword}: {tmp_path / 't.csv'}" for keyword in ("table", "records", "network")]
    assert marked(tmp_path, "\n".join([*lines, BAYES + " = 1/12"]))[0].status == "correct"
    assert set(opened) == {"a.bayes"}


def test_a_class_is_marked_to_a_safe_csv(command):
    answers = {
        "=cmd_bayes": BAYES + " = 1/12",
        "王_bayes": "\ncheck: P(D | T)\n = P(T | D)",
        "junk_bayes": b"\xff\xfe\0",
    }
    files = ["=cmd.bayes", "junk.bayes", "absent.bayes", "王.bayes"]
    run = command("mark", "p.bayes", *files, "-o", "marks.csv", p_bayes=SCREENING, **answers)
    assert run.status == 2 and "junk.bayes:1:1" in run.err
    assert ["transposed-conditional", "1"] in map(str.split, run.out.splitlines())
    content = Path("marks.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["file", "part", "task", "status", "line", "mistake", "remarks", "variant", "marks", "out_of"],
        ["'=cmd.bayes", "", "P(D | T) = ?", "correct", "", "", "", "", "1", "1"],
        ["junk.bayes", "", "P(D | T) = ?", "unreadable", "1", "", "", "", "", "1"],
        ["absent.bayes", "", "P(D | T) = ?", "unreadable", "1", "", "", "", "", "1"],
        ["王.bayes", "", "P(D | T) = ?", "wrong", "3", "transposed-conditional", "", "", "0", "1"],
    ]
    assert command("mark", "p.bayes", "=cmd.bayes").status == 0
    assert command("mark", "p.bayes", "王.bayes").status == 1
    assert "input file" in command("mark", "p.bayes", "王.bayes", "-o", "王.bayes").err


def test_a_slow_file_does_not_stop_the_rest(tmp_path):
    power = "(" + " + ".join(f"P(X{number})" for number in range(12)) + ")^40"
    (tmp_path / "slow.bayes").write_text(f"check: P(D | T) = {power} / {power.replace('P(X0)', '1')}")
    (tmp_path / "good.bayes").write_text(BAYES + " = 1/12")
    problem = Problem(SCREENING, *(f"P(X{number}) > 0" for number in range(12)))
    slow, good = mark(problem, [tmp_path / "slow.bayes", tmp_path / "good.bayes"], timeout=1)
    assert slow.status in ("unknown", "wrong") and good.status == "correct"


def test_remarks_are_listed(tmp_path):
    assert marked(tmp_path, BAYES + " = 0.0833").to_csv().splitlines()[1].endswith(",correct,,,rounded (line 3),,1,1")


VARIED = "vary: n in {0, 5, 10}\nP(A) = 1/n\nP(not A) = ?"


@pytest.mark.parametrize(
    ("heading", "status", "variant"),
    [
        ("variant 2", "correct", 2),
        ("Variant: ２", "correct", 2),
        ("Quiz (variant 2)", "correct", 2),
        ("第二套", "correct", 2),
        ("小测验（第 2 套）", "correct", 2),
        ("variant 3", "wrong", 3),
        ("", "unreadable", None),
        ("variant 1", "unreadable", None),
        ("variant 4", "unreadable", None),
        ("variant two", "unreadable", None),
        ("variant 2\nvariant 3", "unreadable", None),
    ],
)
def test_an_answer_is_marked_against_its_own_variant(tmp_path, heading, status, variant):
    (tmp_path / "p.bayes").write_text(VARIED)
    (tmp_path / "a.txt").write_text(heading + "\ncheck: P(not A) = 1 - 1/5 = 4/5", encoding="utf-8")
    (row,) = marks = mark(tmp_path / "p.bayes", [tmp_path / "a.txt"])
    assert (row.status, row.variant, len(marks.errors)) == (status, variant, status == "unreadable")


def test_a_variant_for_the_files_that_name_none(command):
    files = {"p_bayes": VARIED, "a_txt": "check: P(not A) = 0.9", "b_txt": "variant 2\ncheck: P(not A) = 0.8"}
    assert command("mark", "p.bayes", "a.txt", "b.txt", "--variant", "3", **files).status == 0
    assert [row.variant for row in mark(Problem.read("p.bayes", variant=3), "*.txt")] == [3, 2]
    assert "no variant 9" in command("mark", "p.bayes", "a.txt", "--variant", "9").err


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_an_answer_in_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_text("check: P(下雨且迟到) = 0.3 × 0.4 = 0.12", encoding=encoding)
    problem = Problem("P(下雨) = 0.3", "P(迟到 | 下雨) = 0.4", "P(下雨且迟到) = ?")
    assert mark(problem, tmp_path / "a.txt")[0].status == "correct"


def test_a_pattern_or_a_folder_is_not_one_student(command, tmp_path):
    (tmp_path / "class [1]").mkdir()
    for name in ("b.bayes", "a.bayes"):
        (tmp_path / "class [1]" / name).write_text(BAYES + " = 1/12")
    for answers in ("class [1]/*.bayes", "class [1]"):
        run = command("mark", "p.bayes", answers, p_bayes=SCREENING)
        assert run.status == 0 and [row[:11] for row in run.out.splitlines()[1:]] == ["class [1]/a", "class [1]/b"]
    run = command("mark", "p.bayes", "other/*.bayes")
    assert (run.status, run.out) == (2, "") and "no file matches" in run.err


def test_marks_replace_no_student_s_file_and_are_no_workbook(command):
    files = {"p_bayes": SCREENING, "a_txt": "my answer", "b_txt": BAYES + " = 1/12"}
    assert command("mark", "p.bayes", "-o", "a.txt", "b.txt", **files).status == 2
    assert command("mark", "p.bayes", "b.txt", "-o", "marks.xlsx").status == 2
    assert Path("a.txt").read_text() == "my answer" and not Path("marks.xlsx").exists()
    assert [command("mark", "p.bayes", "b.txt", "-o", "marks.txt").status for _ in range(2)] == [0, 0]
    mark("p.bayes", "b.txt").save("marks.csv")
    assert Path("marks.csv").read_bytes() == Path("marks.txt").read_bytes()


LOSS = "X in {-1, 2}; P(X = -1) = 5/7\nE(X) = ?"


@pytest.mark.parametrize(
    ("answer", "status", "marks"),
    [
        ("E(X) = -5/7 + 4/7 = -1/7", "correct", 1),
        ("E(X) = -0.143", "correct", 1),
        (r"E(X) = -\frac{1}{7} ≈ -0.1", "correct", 1),
        ("E(X) = -5/7 + 4/7", "unfinished", 0.5),
        ("E(X) = -0.71 + 0.57 = -0.140", "wrong", 0.5),
        ("E(X) ≈ -0.1 = -1/10", "wrong", 0.5),
        ("E(X) = -2/7", "wrong", 0),
        ("E(X) = 1/7", "wrong", 0),
    ],
)
def test_a_negative_answer(tmp_path, answer, status, marks):
    (row,) = marked(tmp_path, answer, LOSS)
    assert (row.status, row.marks) == (status, marks)


def test_the_right_value_of_a_large_model(tmp_path):
    dice = "Die in {1..6}; uniform: Die; trials: Die; let Total = sum(Die[1..100])\nP(Total = 350) = ?"
    assert marked(tmp_path, "P(Total = 350) = 0.0233", dice)[0].status == "correct"
