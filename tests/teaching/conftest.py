import io
import sys
from typing import NamedTuple

import pytest
from teaching.problems import HARD, built_in

from bayes_sym import Problem
from bayes_sym.cli.commands import run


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
