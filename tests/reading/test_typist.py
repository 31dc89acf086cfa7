"""However a problem is typed, it gives its own answer or is refused. `TYPIST_ROUNDS` makes the run longer."""

import os
import random
from fractions import Fraction

import pytest

from bayes_sym import InputError, Problem

from .typist import Typist

ROUNDS = int(os.environ.get("TYPIST_ROUNDS", 6))


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_the_same_value_or_a_refusal(seed):
    chance, solved = random.Random(seed), 0
    for _ in range(60):
        typist = Typist(chance)
        text, value = typist.problem()
        try:
            (result,) = Problem.parse(text).run(timeout=60)
        except InputError as error:
            assert typist.is_doubtful, f"{text}\n{error}"
        else:
            assert result.status == "solved", text
            assert Fraction(str(result.value)) == value, text
            solved += 1
    assert solved > 20
