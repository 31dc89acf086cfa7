"""What import-linter cannot see. Its own contracts are in `pyproject.toml`."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import bayes_sym

PACKAGE = Path(bayes_sym.__file__).parent
TREES = {path.relative_to(PACKAGE): ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}


def module_of(path):
    return path.with_suffix("").parts[: -1 if path.stem == "__init__" else None]


MODULES = {module_of(path): tree for path, tree in TREES.items()}


def imports(path):
    """Wherever they stand: also in a function, or under TYPE_CHECKING."""
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = (*path.parts[: -node.level], *(node.module.split(".") if node.module else ()))
            yield from ((*source, each.name) if (*source, each.name) in MODULES else source for each in node.names)


@cache
def words_in(path):
    found = (getattr(node, field, None) for node in ast.walk(TREES[path]) for field in ("id", "attr", "name", "value"))
    return {word for word in found if isinstance(word, str)}


def mentions(*words):
    return {path for path in TREES if not words_in(path).isdisjoint(words)}


def test_no_module_is_in_a_cycle():
    order = TopologicalSorter({module_of(path): set(imports(path)) for path in TREES})
    assert len(list(order.static_order())) == len(TREES)


def test_the_package_s_own_imports_are_relative():
    """Or the test above would miss them."""
    nodes = [node for tree in TREES.values() for node in ast.walk(tree)]
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    assert [name for name in names if name.startswith("bayes_sym")] == []


def test_only_trusted_code_makes_a_theorem_an_outcome_or_a_belief():
    assert {path.parts[0] for path in mentions("admit")} == {"kernel", "evaluator"}
    assert mentions("admit_outcome") == {Path("verdict/outcome.py"), Path("verdict/certify.py")}
    assert {path.parts[0] for path in mentions("Belief", "Likelihoods")} == {"evaluator", "verdict", "api"}


def test_only_the_api_calls_certify():
    assert {path.parts[0] for path in mentions("certify")} == {"verdict", "api"}


def test_the_search_writes_into_no_polynomial_and_no_frozen_object():
    for path, tree in TREES.items():
        for node in ast.walk(tree) if path.parts[0] in ("solve", "theory", "explain", "teaching") else ():
            code = ast.unparse(node) if isinstance(node, ast.Attribute | ast.Subscript) else ""
            assert not re.search(r"object\.__(new|setattr)__|(?<!self)\.__dict__", code), path
            assert not re.search(r"(?<!self)\.terms\.(pop|update|clear|setdefault)", code), path
            assert not (re.search(r"(?<!self)\.terms(\[[^]]*\])?$", code) and not isinstance(node.ctx, ast.Load)), path


def test_mypy_sees_the_fields_of_a_term(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "user.py").write_text(
        "from bayes_sym.terms.events import events\n"
        "from bayes_sym.terms.quantities import P, Prob\n"
        "prob = P(*events('A'))\n"
        "prob.given\n"
        "prob.no_such_field\n"
        "prob.event = prob.given\n"
        "Prob(prob)\n"
    )
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(tmp_path / "user.py")]
    report = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    assert re.findall(r"user\.py:(\d+): error", report) == ["5", "6", "7"], report
    assert (PACKAGE / "py.typed").exists()
