import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sympy
from problems import SCREENING, WEATHER

from bayes_sym import Derivation, InputError, Problem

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
        run = command("solve", "p.txt", "-o", output, "--format", "text")
        assert run.status == 2 and "input file" in run.err
    assert command("solve", "p.txt", "--only", "z", "-", "-o", "link.md", stdin=b"part z\nderive: bayes").status == 2
    assert Path("t.csv").read_text() == table and Path("p.txt").read_text().startswith("table:")


def test_a_file_that_cannot_be_read_keeps_its_table(command):
    files = {"bad_bayes": "P(\ntable: d.txt", "p_bayes": SCREENING, "d_txt": "W,P(W)\na,1\n"}
    run = command("solve", "bad.bayes", "p.bayes", "-o", "d.txt", **files)
    assert run.status == 2 and "left as it was" in run.err and Path("d.txt").read_text() == files["d_txt"]
    assert command("solve", "bad.bayes", "p.bayes", "-o", "new.txt").status == 2
    assert "1/12" in Path("new.txt").read_text(encoding="utf-8")


def test_a_problem_is_not_taken_for_the_output(command, tmp_path):
    assert "input file" in command("solve", "-o", "a.txt", "b.txt", a_txt=WEATHER, b_txt=SCREENING).err
    with Path("a.txt").open() as file:
        call = [*PROGRAM, "solve", "-", "-o", tmp_path / "a.txt"]
        assert subprocess.run(call, cwd=ROOT, stdin=file, capture_output=True).returncode == 2
    assert Path("a.txt").read_text() == WEATHER
    assert [command("solve", "b.txt", "-o", "c.txt").status for _ in range(2)] == [0, 0]


def test_a_figure_replaces_only_an_earlier_figure(command):
    assert [command("solve", "p.bayes", "-o", "n.md", p_bayes=SCREENING + "figure: tree")[0] for _ in "12"] == [0, 0]
    Path("n-figure-1.svg").write_text("<svg>mine</svg>")
    assert command("solve", "p.bayes", "-o", "n.md").status == 2
    assert Path("n-figure-1.svg").read_text() == "<svg>mine</svg>"


def test_nothing_in_python_saves_over_its_table(command):
    command("derive", p_bayes="table: t.txt\nP(a) = ?", t_txt="W,P(W)\na,0.5\nb,0.5\n")
    problem = Problem.read("p.bayes")
    for made in (problem.solve("P(b)"), problem.run().view(lang="zh"), Derivation("P(a)", facts=problem)):
        with pytest.raises(InputError, match="input file"):
            made.save("t.txt")


@pytest.mark.parametrize("name", ["x.doc", "x.pptx", "x.ipynb", "x.XLSX", "x.png", "x.bayes"])
def test_an_ending_of_another_format_is_refused(command, name):
    for arguments in (["solve", "p.bayes", "-o"], ["derive", "-o"], ["worksheet", "p.bayes", "--key"]):
        run = command(*arguments, name, p_bayes=SCREENING)
        assert (run.status, run.out) == (2, "") and "cannot be written" in run.err
    with pytest.raises(InputError, match="cannot be written"):
        Problem.parse(SCREENING).run().save(name)
    assert os.listdir() == ["p.bayes"]
    assert command("solve", "p.bayes", "-o", name, "--format", "text").status == 0


def test_a_pattern_that_the_shell_left(command):
    run = command("solve", "*.bayes", "--format", "json", b_bayes=SCREENING, a_bayes=WEATHER)
    assert [json.loads(line)["file"] for line in run.out.splitlines()] == ["a.bayes", "b.bayes"]


def test_standard_input_is_decoded_like_a_file(command):
    for encoding in ("utf-16", "gbk"):
        assert "2/3" in command("solve", "-", stdin="P(下雨) = 1/3\nP(非下雨) = ?".encode(encoding)).out


@pytest.mark.parametrize("name", ["beta", "S", "E", "lambda", "oo", "_1", "a b", "exit(1)"])
def test_json_names_its_parameters(name):
    result = Problem.parse(f'P(A) = "{name}"\nP(B | A) = "1 q"\nP(A and not B) = ?').run()[0].to_dict()
    symbols = {shown: sympy.Symbol(own) for shown, own in result["parameters"].items()}
    numbered = re.sub(r"\w+", lambda word: f"s[{word[0]!r}]" if word[0] in symbols else word[0], result["value"])
    assert sympy.expand(sympy.sympify(numbered, {"s": symbols}) - sympy.Symbol(name) * (1 - sympy.Symbol("1 q"))) == 0
    assert (name in symbols) == (name not in ("oo", "a b", "exit(1)"))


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


def test_a_format_s_library_is_imported_only_when_it_is_used():
    code = "import sys; from bayes_sym.cli.commands import run; run(['example', 'weather']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8").stdout.split()
    assert "sympy" in loaded and {"typst", "docx", "lxml", "ipywidgets"}.isdisjoint(loaded)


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
