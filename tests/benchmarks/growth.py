"""Each feature at one size and at ten and a hundred times that, through the command line, Python and the magic."""

import contextlib
import gc
import io
import random
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell

from bayes_sym import Problem

from .measure import Measure, once, process

ROOT = Path(__file__).parents[2]


def percentages(chance):
    return iter(lambda: f"{chance.randint(1, 99)}%", None)


def facts(size, chance):
    rate = percentages(chance)
    lines = [f"P(A{i}) = {next(rate)}\nP(B{i} | A{i}) = {next(rate)}" for i in range(size // 2)]
    return [*lines, f"P(B0 | not A0) = {next(rate)}", "P(A0 | B0) = ?"]


def values(size, chance):
    return [f"X in {{1..{size}}}", "uniform: X", f"P(X > {size // 3} | X <= {size - 2}) = ?"]


def hypotheses(size, chance):
    rate = percentages(chance)
    lines = [f"P(E | H = {i}) = {next(rate)}" for i in range(1, size + 1)]
    return [f"H in {{1..{size}}}", "uniform: H", *lines, "P(H | E) = ?"]


def tasks(size, chance):
    rate, names = percentages(chance), range(size // 2)
    given = [f"P(T{i} | D) = {next(rate)}\nP(T{i} | not D) = {next(rate)}" for i in names]
    return ["P(D) = 1/7", *given, *(f"P(D | T{i}) = ?\nP(D | not T{i}) = ?" for i in names)]


def proofs(size, chance):
    return [f"prove: P(A{i} or B{i}) <= P(A{i}) + P(B{i})" for i in range(size)]


def working(size, chance):
    steps = [
        f"= P(A | B) P(B) + P(A, not B) + {i} - {i}" if i % 2 else f"= {i}/{i + 1} + 1/2 - {i}/{i + 1}"
        for i in range(size)
    ]
    return ["P(A) = 1/2", "P(B) = 1/3", "check: P(A)", *steps]


def records(size, chance):
    Path("days.csv").write_text(
        "Sky,Ran\n" + "".join(f"{chance.choice('abc')},{chance.choice('yn')}\n" for _ in range(size))
    )
    return ["records: days.csv", "P(Sky = a | Ran = y) = ?"]


def updates(size, chance):
    seen = ", ".join(chance.choice(["white", "black"]) for _ in range(size))
    given = ["Bucket in {A, B}", "Ball in {white, black}", "uniform: Bucket", "trials: Ball | Bucket"]
    return [*given, "P(white | A) = 0.7", "P(white | B) = 0.3", f"update: Bucket after {seen}"]


WORKS = [
    (facts, "facts", 100),
    (values, "values of a variable", 100),
    (hypotheses, "hypotheses in a posterior", 100),
    (tasks, "tasks", 10),
    (proofs, "claims", 10),
    (working, "lines of a `check:`", 5),
    (records, "records", 1000),
    (updates, "observations in an `update:`", 10),
]


def through_python(text):
    report = Problem.parse(text).run(timeout=120)
    assert all(result.succeeded for result in report)
    return str(report)


def through_the_magic(shell, text):
    with contextlib.redirect_stdout(io.StringIO()):
        shell.display_formatter.format(shell.run_cell_magic("bayes", "", text))


def through_the_command(text):
    Path("problem.bayes").write_text(text, encoding="utf-8")
    process(
        sys.executable,
        "-c",
        f"import sys; sys.path[0] = {str(ROOT)!r}; import bayes_sym.__main__",
        "solve",
        "problem.bayes",
    )()


def afresh(work):
    """The time, without that of collecting among what earlier work left behind."""
    gc.collect()
    gc.freeze()
    return once(work)


def run():
    shell = InteractiveShell.instance()
    shell.run_line_magic("load_ext", "bayes_sym")
    ways = [
        ("in Python", through_python),
        ("as a command", through_the_command),
        ("in a `%%bayes` cell", partial(through_the_magic, shell)),
    ]
    seeds = count()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for make, noun, least in WORKS:
            for name, way in ways:
                _, small, middling, large = (
                    afresh(partial(way, "\n".join(make(times * least, random.Random(next(seeds))))))
                    for times in (1, 1, 10, 100)
                )
                yield Measure(f"{least:,} {noun}, {name}", small)
                yield Measure(f"{100 * least:,} {noun}, {name}", large, f"{10 * least:,} of them", middling)
