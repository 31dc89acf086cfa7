"""The kernel's refusal of the search's answer shows only as `unknown`, so here it fails the test that met it."""

import gc
import io
import sys
from collections import defaultdict
from typing import NamedTuple

import pytest
from problems import HARD, built_in

from bayes_sym import Problem
from bayes_sym.api.session import Session
from bayes_sym.cli.commands import run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test with a `seed`, all but the first fifth are `long`."""
    seeded = defaultdict(list)
    for item in items:
        if "seed" in item.fixturenames:
            seeded[item.function].append(item)
    for own in seeded.values():
        seeds = sorted({item.callspec.params["seed"] for item in own})
        for item in own:
            if seeds.index(item.callspec.params["seed"]) * 5 >= len(seeds):
                item.add_marker("long")


def pytest_collection_finish():
    """Otherwise a quarter of the run goes on looking for garbage among the libraries that the tests import."""
    gc.freeze()


@pytest.fixture(scope="session")
def refusals_so_far():
    """It lasts the session, so that a refusal in a fixture that several tests share is seen too."""
    found, honest = [], Session.answer

    def watched(session, facts, task, *time):
        answer = honest(session, facts, task, *time)
        if answer.rejection:
            found.append(f"{task.text}: {answer.rejection!r}")
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "answer", watched)
        yield found


@pytest.fixture(autouse=True)
def no_refusal_unasked(refusals_so_far):
    yield
    found = refusals_so_far.copy()
    refusals_so_far.clear()
    assert not found, "the kernel refused what the search found"


@pytest.fixture
def refusals(no_refusal_unasked, refusals_so_far):
    """For a test that makes the search lie, and so asks for them."""
    yield refusals_so_far
    refusals_so_far.clear()


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command line in a folder of its own. Keywords are files to put there, with _ for the dot."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=b"", **files):
        for name, content in files.items():
            path = tmp_path / ".".join(name.rsplit("_", 1))
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Run(run(list(arguments)), *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def hard():
    return {name: Problem.parse(text).run() for name, text in HARD.items()}


@pytest.fixture(scope="session")
def examples():
    return built_in()
