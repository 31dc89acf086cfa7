"""Marking a class, making worksheets and writing each format."""

import random
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from bayes_sym import Problem
from bayes_sym.printing.pages.options import Options
from bayes_sym.printing.writers import encoded

from . import measure
from .measure import COMMAND, Measure, fresh, process, processor_time

medians = partial(measure.medians, clock=processor_time)

PROBLEM = """\
vary: p in {1%, 2%, 3%, 4%, 5%}
vary: n in {90..99}
P(D) = p
P(T | D) = n/100
P(T | not D) = 10%
P(T) = ?
P(D | T) = ?
"""


def answer(chance):
    """Right working, or one of the usual slips. Numbers and blank lines differ, so that few files are alike."""
    slip, digits = chance.randrange(6), chance.randrange(3, 9)
    scale = chance.randrange(1, 500)
    total = f"0.9 * 0.01 + 0.1 * 0.99\n = {108 * scale}/{1000 * scale}" if slip else "P(T | D) P(D)\n = 0.009"
    posterior = {1: "P(T | D)\n = 0.9", 2: f"P(T | D) P(D) / P(T)\n = 0.009 / 0.{chance.randrange(110, 999)}"}.get(
        slip, f"P(T | D) P(D) / P(T)\n = {9 * scale} / {108 * scale}\n ≈ {1 / 12:.{digits}f}"
    )
    return "\n" * chance.randrange(5) + f"check: P(T) = {total}\ncheck: P(D | T) = {posterior}\n"


def marking(*files):
    def work():
        run = subprocess.run([*COMMAND, "mark", *map(str, files), "--variant", "1"], capture_output=True)
        if run.returncode > 1 or b"unknown" in run.stdout:
            raise RuntimeError(run.stderr.decode()[:500])

    return work


PDF = """
import time, typst
import bayes_sym.printing.writers.pdf, bayes_sym.printing.writers.tikz
from bayes_sym import Problem, examples
report = Problem.parse(examples.source("weather"), folder=examples.FOLDER).run()
report.save(r"{folder}/page.tex", lang="{lang}")
start = time.process_time()
report.save(r"{folder}/own.pdf", lang="{lang}")
print(time.process_time() - start)
"""


def pdf_beside_tex():
    """Ours is a first call in a new process, with the search for fonts. TeX's is one run on the finished source."""
    for lang, engine in (("en", "pdflatex"), ("zh", "xelatex")):
        if shutil.which(engine):
            with tempfile.TemporaryDirectory() as folder:
                ours = fresh(PDF.format(folder=folder, lang=lang))
                (tex,) = medians(
                    process(engine, "-interaction=batchmode", f"-output-directory={folder}", f"{folder}/page.tex")
                )
            yield Measure(f"The weather example as a PDF, `--lang {lang}`", ours, engine, tex, 0.5)


def written(format_, report):
    return encoded(report.document(Options()), format_)


def run():
    yield from pdf_beside_tex()
    with tempfile.TemporaryDirectory() as name:
        problem, chance = Path(name, "problem.bayes"), random.Random(0)
        problem.write_text(PROBLEM, encoding="utf-8")
        files = [Path(name, f"student{number}.bayes") for number in range(200)]
        for file in files:
            file.write_text(answer(chance), encoding="utf-8")
        many, one = medians(marking(problem, *files), marking(problem, files[0]), repeats=3)
        yield Measure("`mark`, 200 answer files", many, "one file", one, 10)
        sheets = [
            process(*COMMAND, "worksheet", problem, "--variants", n, "--key", Path(name, "key.tex")) for n in (40, 1)
        ]
        many, one = medians(*sheets, repeats=3)
        yield Measure("`worksheet`, 40 variants and their key", many, "one variant", one)
        quiz = process(*COMMAND, "worksheet", problem, "--variants", 40, "--format", "moodle")
        yield Measure("The same 40 as a Moodle quiz", medians(quiz, repeats=3)[0], "the sheets and key", many)
        formats = ("text", "markdown", "latex", "html", "slides", "pdf", "docx")
        text, *others = medians(*(process(*COMMAND, "example", "weather", "--format", each) for each in formats))
        for each, seconds in zip(formats[1:], others, strict=True):
            yield Measure(f"`example weather --format {each}`", seconds, "as text", text)

    def report(tasks):
        facts = (f"P(A{n}) = {n + 1}/2000\nP(B{n} | A{n}) = 0.9\nP(B{n} | not A{n}) = 0.1" for n in range(tasks))
        return Problem.parse("\n".join(f"part {n}\n{lines}\nP(A{n} | B{n}) = ?" for n, lines in enumerate(facts))).run()

    large, small = report(500), report(50)
    for each in formats:
        many, few = medians(*(partial(written, each, report) for report in (large, small)), repeats=3)
        yield Measure(f"Writing 500 tasks as {each}", many, "50 tasks", few)
