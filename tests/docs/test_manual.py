"""The manual's examples run, and print what it says they do."""

import doctest
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

from bayes_sym import Problem

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(````?)(\w*) ?(.*)\n((?:.*\n)*?)\1$", re.MULTILINE)


def assert_shows(printed, sample):
    """The sample's lines stand in the output, in order. A line `…` skips some."""
    lines = "\n".join(line.rstrip() for line in printed.splitlines() if line.strip()) + "\n"
    for run in re.split(r"^…\n", sample, flags=re.MULTILINE):
        wanted = "".join(line.rstrip() + "\n" for line in run.splitlines() if line.strip())
        assert wanted in lines, f"{wanted}\nis not in\n{printed}"
        lines = lines[lines.index(wanted) + len(wanted) :]


def assert_runs(command, script):
    """Each command succeeds, and writes what it names."""
    for line in script.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "bayes-sym" and command(*arguments).status == 0, line
        outputs = [Path(name) for flag, name in pairwise(arguments) if flag in ("-o", "--key", "--feedback")]
        assert outputs and all(any(path.iterdir()) if path.is_dir() else path.read_bytes() for path in outputs), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, command):
    text = page.read_text(encoding="utf-8")
    names, report, lang = {}, None, "zh" if ".zh" in page.name else "en"
    for _, kind, file, body in BLOCK.findall(text):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")
        if kind == "sh" and page.name == "teaching.md":
            assert_runs(command, body)
        if kind == "text" and report is not None:
            assert_shows(report.to_text(lang=lang), body)
        report = Problem.parse(body).run(timeout=60) if kind == "bayes" else None
        if kind == "python":
            example = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            outcome = runner.run(example, clear_globs=False)
            assert outcome.attempted
            assert not outcome.failed
            names = example.globs
    for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", text):
        assert (page.parent / target).exists(), target
