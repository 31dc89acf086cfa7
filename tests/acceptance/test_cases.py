"""Rewriter problems and published claims, with their outcomes. Every step is also proved again from its text."""

import re
import tomllib
from pathlib import Path

import pytest
import sympy

from bayes_sym import InputError, Problem

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]
EXACT = {"value", "low", "high"}


def as_sympy(text):
    return sympy.sympify(re.sub(r"(?!sqrt)\b[^\W\d]\w*", lambda name: name[0] + "_" * (name[0] != "oo"), text))


@pytest.mark.parametrize("case", [case for case in CASES if "error" in case], ids=lambda case: case["id"])
def test_refused(case):
    with pytest.raises(InputError) as caught:
        Problem.parse(case["text"]).run()
    assert all(words in str(caught.value) for words in case["error"].get("mentions", []))
    assert caught.value.place.line == case["error"].get("line", caught.value.place.line)


@pytest.mark.parametrize("case", [case for case in CASES if "expect" in case], ids=lambda case: case["id"])
def test_outcome(case):
    results = [result.to_dict() for result in Problem.parse(case["text"]).run(timeout=60)]
    for result, expected in zip(results, case["expect"], strict=True):
        steps = result["steps"]
        for key, wanted in expected.items():
            if key in EXACT:
                assert sympy.simplify(as_sympy(result[key]) - as_sympy(wanted)) == 0
            elif key == "rules":
                assert set(wanted) <= {step["rule"] for step in steps}
            elif key == "shows":
                assert all(words in " ".join(step["text"] for step in steps) for words in wanted)
            elif key == "most_steps":
                assert len(steps) <= wanted
            else:
                assert result[key] == wanted
        is_plain = "part" not in expected and not result["task"].startswith("derive")
        if result["status"] in ("solved", "proved") and is_plain:
            claims = [f"prove: {step['claim']}" for step in steps if "claim" in step]
            again = Problem.parse("\n".join([case["text"], *result["assumes"], *claims])).run(timeout=60)
            assert claims
            assert [result.status for result in again[len(results) :]] == ["proved"] * len(claims)
