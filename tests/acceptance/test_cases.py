"""Rewriter problems and published claims, with their outcomes. Their steps are also typed back in and proved again."""

import re
import tomllib
from pathlib import Path

import pytest
import sympy
from reading.test_typing_back import assert_steps_read_back

from bayes_sym import InputError, Problem
from bayes_sym.api.session import Session

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]
ANSWERED = [case for case in CASES if "expect" in case]
EXACT = {"value", "low", "high"}


def as_sympy(text):
    return sympy.sympify(re.sub(r"(?!sqrt)\b[^\W\d]\w*", lambda name: name[0] + "_" * (name[0] != "oo"), text))


@pytest.mark.parametrize("case", [case for case in CASES if "error" in case], ids=lambda case: case["id"])
def test_refused(case):
    with pytest.raises(InputError) as caught:
        Problem.parse(case["text"]).run()
    assert all(words in str(caught.value) for words in case["error"].get("mentions", []))
    assert caught.value.place.line == case["error"].get("line", caught.value.place.line)


@pytest.mark.parametrize("case", ANSWERED, ids=lambda case: case["id"])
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


@pytest.mark.long
@pytest.mark.parametrize("case", ANSWERED, ids=lambda case: case["id"])
def test_its_steps_are_typed_back_and_proved(case):
    problem = Problem.parse(case["text"])
    report, claims = problem.run(timeout=60), {}
    for result, expected in zip((result.to_dict() for result in report), case["expect"], strict=True):
        is_plain = "part" not in expected and not result["task"].startswith("derive")
        if result["status"] in ("solved", "proved") and is_plain:
            own = dict.fromkeys(step["claim"] for step in result["steps"] if "claim" in step)
            assert own
            claims.setdefault(tuple(result["assumes"]), {}).update(own)
    assert_steps_read_back(problem, report)
    for assumes, own in claims.items():
        lines = [f"prove: {claim}" for claim in own]
        again, session = Problem.parse("\n".join([case["text"], *assumes, *lines])), Session()
        part = again.sheet.parts[-1]
        for task in part.tasks[-len(lines) :]:
            assert again.answer(task, part, 60, session).status == "proved", task.text
