import csv
import io
from pathlib import Path

import pytest
from teaching.problems import SCREENING

from bayes_sym import Problem
from bayes_sym.api.marking import mark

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
        (BAYES + " ≈ 0.08", "unfinished"),
        ("check: P(D | T) = P(D | T)", "unfinished"),
        ("check: P(D | T) <= 1/12", "unfinished"),
        ("check: P(D | T) = 0.9", "wrong"),
        ("P(D | T) = 0.9\ncheck: P(D | T) = 0.9", "wrong"),
        ("P(D) = 2\ncheck: P(D | T) = 0.9", "wrong"),
        ("check: P(D | T) = 1/12\ncheck: P(D | T) = 0.9", "wrong"),
        ("check: P(T) = 0.108", "missing"),
        ("", "missing"),
        ("check: P(D | T) = ((", "unreadable"),
        ("chek: P(D | T) = 1/12", "unreadable"),
        ("#" * 300_000, "unreadable"),
    ],
    ids=range(19),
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
        ["file", "part", "task", "status", "line", "mistake", "remarks"],
        ["'=cmd.bayes", "", "P(D | T) = ?", "correct", "", "", ""],
        ["junk.bayes", "", "P(D | T) = ?", "unreadable", "1", "", ""],
        ["absent.bayes", "", "P(D | T) = ?", "unreadable", "1", "", ""],
        ["王.bayes", "", "P(D | T) = ?", "wrong", "3", "transposed-conditional", ""],
    ]
    assert command("mark", "p.bayes", "=cmd.bayes").status == 0
    assert command("mark", "p.bayes", "王.bayes").status == 1
    assert "input file" in command("mark", "p.bayes", "王.bayes", "-o", "王.bayes").err


def test_a_slow_file_does_not_stop_the_rest(tmp_path):
    power = "(" + " + ".join(f"P(X{number})" for number in range(12)) + ")^40"
    (tmp_path / "slow.bayes").write_text(f"check: P(D | T) = {power} / {power.replace('P(X0)', '1')}")
    (tmp_path / "good.bayes").write_text(BAYES + " = 1/12")
    slow, good = mark(Problem.parse(SCREENING), [tmp_path / "slow.bayes", tmp_path / "good.bayes"], timeout=1)
    assert slow.status in ("unknown", "wrong") and good.status == "correct"


def test_remarks_are_listed(tmp_path):
    assert marked(tmp_path, BAYES + " = 0.0833").to_csv().splitlines()[1].endswith(",correct,,,rounded (line 3)")
