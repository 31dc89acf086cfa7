"""Any line about draws or graphs is answered or refused. None ends in a traceback."""

import random
import re

import pytest

from bayes_sym import InputError, Problem

LINES = """Bucket in {A, B}
Ball in {white, black}
uniform: Bucket
trials: Ball | Bucket
urn: Card from 2 ace, 6 other | A
graph: Bucket -> wet -> cold
let Light = white
P(white | A) = 0.7
P(white | B) = 0.3""".splitlines()
TASKS = [
    "P(A | 3 white, 2 black) = ?",
    "P(Ball[2] = white | Light[1] or ace[2]) = ?",
    "P(count(white[1..7]) >= 4 | not black) = ?",
    "update: Bucket after white, (2 ace), black[3]",
    "prove: independent(Ball[2], white[1] | Bucket)",
]
PIECE = re.compile(r"\w+|->|\.\.|\S")
STRAYS = [*PIECE.findall(" ".join(LINES + TASKS)), "0", "Ω", "∅", "'", "-", "each", "and"]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_line(seed):
    chance, outcomes = random.Random(seed), set()
    for _ in range(100):
        lines = [*LINES, chance.choice(TASKS)]
        line = chance.choice([-1, -1, -1, 3, 4, 5, 6, 7])
        pieces = PIECE.findall(lines[line])
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.randint(0, 2)] = chance.choices(STRAYS, k=chance.randint(0, 1))
        lines[line] = re.sub(r" (?=[\[(])|(?<=[<>]) (?==)| (\.) ", r"\1", " ".join(pieces)).replace(" )", ")")
        try:
            report = Problem.parse("\n".join(lines)).run(timeout=0.05)
            outcomes.update(result.status for result in report)
            assert str(report)
        except InputError as error:
            assert "Python" not in str(error)
            outcomes.add("refused")
    assert {"refused", "solved"} <= outcomes


@pytest.mark.parametrize(
    "claim", ["P(Ω) = 1", r"P(A \cap \Omega) = P(A)", "P(∅) = 0", r"P(A or \varnothing) = P(A)", "P(not Ø | A) = 1"]
)
def test_the_whole_space_and_the_empty_event(claim):
    assert Problem().prove(claim).status == "proved"


def test_a_quoted_omega_is_a_name():
    assert Problem().prove('P("Ω") = 1').status == "refuted"
