import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from teaching.problems import SCREENING, WEATHER

from bayes_sym import Problem

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "bayes_sym"]


def test_exit_statuses(command):
    assert command("solve", "p.bayes", p_bayes=SCREENING).status == 0
    assert command("prove", "P(A | B) = P(B | A)").status == 1
    assert command("prove", "P(A | B) = P(B | A)", "--given", "P(A) = P(B)").status == 0


def test_one_bad_file_does_not_stop_the_others(command):
    run = command(
        "solve", "bad.bayes", "none.bayes", "--format", "json", "-", bad_bayes="P(A = 1", stdin=WEATHER.encode()
    )
    assert run.status == 2
    assert json.loads(run.out)["results"][0]["value"] == "4/61"
    assert run.err.startswith("bad.bayes:1:2: ") and "none.bayes:1:1: " in run.err


def test_several_files_make_one_document(command):
    run = command("solve", "a.bayes", "b.bayes", "--format", "latex", a_bayes=SCREENING, b_bayes=WEATHER)
    assert run.out.count(r"\begin{document}") == 1
    assert r"\frac{1}{12}" in run.out and r"\frac{4}{61}" in run.out


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("n.tex", r"\documentclass"),
        ("n.md", "# Running"),
        ("n.HTML", "<!DOCTYPE"),
        ("n.json", "{"),
        ("n.txt", "Running"),
    ],
)
def test_the_ending_chooses_the_format(command, name, start):
    assert command("example", "weather", "-o", name) == (0, "", "")
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_listings_and_source(command):
    assert "total-probability" in command("derive").out
    assert "weather" in command("example").out
    assert "4/61" in command("solve", "-", stdin=command("example", "weather", "--source").out.encode()).out
    assert "did you mean weather?" in command("example", "wether").err


@pytest.mark.parametrize(
    "option",
    [("--digits", "0"), ("--digits", "x"), ("--timeout", "-1"), ("--timeout", "nan"), ("--only", "z"), ("--x",)],
)
def test_a_bad_option_is_bad_input(command, option):
    run = command("example", "weather", *option)
    assert (run.status, run.out) == (2, "") and option[-1] in run.err


@pytest.mark.parametrize(("digits", "shown"), [("1", "≈ 0.1"), ("2", "≈ 0.13"), ("3", "= 0.125")])
def test_ties_round_away_from_zero(command, digits, shown):
    run = command("solve", "p.bayes", "--digits", digits, "--detail", "answer", p_bayes="P(A) = 7/8\nP(not A) = ?")
    assert run.out.endswith(f"P(not A) = 1/8 {shown}\n")


def test_errors_come_in_the_chosen_language(command):
    run = command("solve", "p.bayes", "--lang=zh", p_bayes="P(A = 1")
    assert run.err.startswith("p.bayes:1:2: ") and "括号" in run.err and "hint" not in run.err


def test_an_input_is_never_overwritten(command):
    table = "W,P(W)\na,0.5\nb,0.5\n"
    command("derive", p_txt="table: t.csv\nP(a) = ?", t_csv=table)
    os.symlink("t.csv", "link.md")
    for output in ("p.txt", "t.csv", "link.md"):
        run = command("solve", "p.txt", "-o", output)
        assert run.status == 2 and "input file" in run.err
    assert command("solve", "p.txt", "--only", "z", "-", "-o", "t.csv", stdin=b"part z\nderive: bayes").status == 2
    assert Path("t.csv").read_text() == table and Path("p.txt").read_text().startswith("table:")


def test_bad_input_leaves_the_output_as_it_was(command):
    assert command("solve", "p.bayes", "-o", "n.tex", p_bayes="P(", n_tex="old").status == 2
    assert Path("n.tex").read_text() == "old"


def failing(error):
    def fail(*arguments, **keywords):
        raise error

    return fail


def test_a_full_disk_or_an_interrupt_leaves_the_output_as_it_was(command, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError(errno.ENOSPC, "No space left on device")))
    run = command("example", "weather", "-o", "n.tex", n_tex="old")
    assert run.status == 2 and "the disk is full" in run.err
    monkeypatch.setattr(os, "fsync", failing(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        command("example", "weather", "-o", "n.tex")
    assert os.listdir() == ["n.tex"] and Path("n.tex").read_text() == "old"


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (RecursionError(), "too large"),
        (MemoryError(), "too large"),
        (ModuleNotFoundError(name="z3"), 'pip install "z3-solver"'),
        (KeyError("x"), "KeyError"),
    ],
)
def test_nothing_prints_a_traceback(command, monkeypatch, error, words):
    monkeypatch.setattr(Problem, "run", failing(error))
    run = command("example", "weather")
    assert run.status == 2 and words in run.err


def test_a_missing_tex_says_what_to_install(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = command("example", "weather", "-o", "n.pdf")
    assert run.status == 2 and "apt install texlive" in run.err and not os.listdir()


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*PROGRAM, "example", "weather"], cwd=ROOT, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


def test_an_interrupt_ends_quietly():
    code = "import signal, bayes_sym.cli.commands as c; c.run = lambda _: signal.default_int_handler(2, None)\n"
    run = subprocess.run([sys.executable, "-c", code + "import bayes_sym.__main__"], cwd=ROOT, capture_output=True)
    assert (run.returncode, run.stderr) == (130, b"")


def test_a_console_that_is_not_utf8():
    def output(*options):
        problem, environment = "P(雨) = 1/3\nP(not 雨) = ?".encode(), os.environ | {"PYTHONIOENCODING": "ascii"}
        call = [*PROGRAM, "solve", "-", *options]
        return subprocess.run(call, cwd=ROOT, input=problem, env=environment, capture_output=True, check=True).stdout

    assert b"2/3 ~= 0.667" in output()
    assert json.loads(output("--format", "json"))["results"][0]["task"] == "P(not 雨) = ?"
