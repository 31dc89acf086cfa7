"""Damaged problem files give results or an `InputError`, and nothing else. `FUZZ_ROUNDS` makes the run longer."""

import os
import random
import re
import tomllib
from pathlib import Path

import pytest

from bayes_sym import InputError, Problem, examples

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 8))
SEEDS = [
    *(
        case["text"]
        for path in sorted((Path(__file__).parents[1] / "acceptance").glob("*.toml"))
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
    ),
    *map(examples.source, examples.names()),
    # The manual's problems have each piece of the notation.
    *(
        block
        for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
        for block in re.findall(r"(?ms)^```bayes[^\n]*\n(.*?)^```", page.read_text(encoding="utf-8"))
    ),
]
PIECES = [
    *"()[]{}|,=?<>≈+-*/^'\":#%\\012非且²Ω∅ABpx\n",
    *";。！!÷·…与没Un₂\u0307",
    *("(1) ", "已知", "求", "odds(", "p(", "C_5^2", "5C2", " independent", "互斥", "\\binom", "\\overline{"),
    *("0.5", "1/2", "..", "Σ_"),
    *(" and ", " or ", "not ", " in ", " implies ", " each ", "P(", "sqrt(", "sum(", "count(", "C(", "[2]", "!=", "\0"),
    *("\nprove: ", "\ncheck: ", "\nindependent: ", "\nuniform: ", "\nlet ", "\npart a\n", "\ntrials: ", " = ?"),
    *("E(", "Var(", "SD(", "max(", "abs(", " mod ", " if ", " else ", " for k in ", " ~ ", " is even", "distinct("),
    *("first(", "[n]", "[n+1]", "^n", ", add 2", "\nchain: ", "\nvariable: ", "\nleast n: ", "\nfigure: bars\n"),
]


def damaged(chance):
    tokens = re.findall(r"\w+|\s+|\S", chance.choice(SEEDS))
    for _ in range(chance.choice([1, 1, 2, 3])):
        at = chance.randrange(len(tokens))
        alike = [
            token
            for token in tokens
            if (token.isdigit(), token.isalnum()) == (tokens[at].isdigit(), tokens[at].isalnum())
        ]
        new = chance.choice([[], [chance.choice(PIECES)], [chance.choice(alike)], [chance.choice(alike)]])
        tokens[at : at + chance.choice([0, 1, 1, 1])] = new
    return "".join(tokens)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_damaged_files(seed):
    chance = random.Random(seed)
    for text in (damaged(chance) for _ in range(100)):
        try:
            report = Problem.parse(text, folder=examples.FOLDER).run(timeout=0.5)
            assert report.to_text() and report.to_latex() and report.to_json()
            assert [result.answer.rejection for result in report] == [None] * len(report)
        except InputError as error:
            assert error.place, text
        except Exception as error:
            error.add_note(text)
            raise
