"""On random problems, the answer and each printed step are true of the distribution that the facts were read from."""

import random
from fractions import Fraction
from itertools import product

import pytest
from enumeration import World, from_latex

from bayes_sym import Problem

VALUES = ["h1", "h2", "h3", "h4"]


def random_world(chance):
    values = VALUES[: chance.randint(2, 4)]
    outcomes = [frozenset({value, *a, *b}) for value, a, b in product(values, [["A"], []], [["B"], []])]
    weights = [chance.choice([0, 1, 1, 2, 3, 5]) for _ in outcomes]
    weights[0] += 1
    return values, World(
        {outcome: Fraction(weight, sum(weights)) for outcome, weight in zip(outcomes, weights, strict=True)}
    )


def random_event(chance, values, depth=2):
    if depth == 0 or chance.random() < 0.4:
        return chance.choice(["", "", "not "]) + chance.choice([*values, "A", "A", "B", "B"])
    parts = (random_event(chance, values, depth - 1) for _ in range(2))
    return "(" + chance.choice([" and ", " and ", " or "]).join(parts) + ")"


def random_problem(chance):
    """Either a whole tree of conditionals, or scattered probabilities that may leave the task open."""
    values, world = random_world(chance)
    given = [f"P({value})" for value in values] + [f"P(A | {value})" for value in values]
    given += [f"P(B | {value}, {a})" for value in values for a in ("A", "not A")]
    if chance.random() < 0.4:
        given = ["P(A)", "P(B)", *chance.sample(given, 4), *(f"P({random_event(chance, values)})" for _ in range(3))]
    lines = [f"H in {{{', '.join(values)}}}", "P(A or B) >= 0"]
    for quantity in given:
        try:
            lines.append(f"{quantity} = {world.value(quantity)}")
        except ZeroDivisionError:
            continue
    task = f"P({random_event(chance, values)}" + (
        f" | {random_event(chance, values, 1)})" if chance.random() < 0.7 else ")"
    )
    return world, lines, task


@pytest.mark.parametrize("seed", range(150))
def test_answer_and_steps(seed):
    world, lines, task = random_problem(random.Random(seed))
    result = Problem(*lines).solve(task, timeout=60)
    try:
        truth = world.value(task)
    except ZeroDivisionError:
        assert result.status in ("undefined", "solved", "bounded")
        assert result.status == "undefined" or result.assumes
        return
    if result.status == "bounded":
        assert result.low <= truth <= result.high
    else:
        assert (result.status, result.value) == ("solved", truth)
    for step in result.to_dict()["steps"]:
        if "claim" in step:
            assert world.holds(step["claim"]), step
        # Letters for regions and unknowns mean something only within their proof.
        if step.get("claim", "").replace(" and ", ", ") == step["text"].replace(" and ", ", "):
            assert world.holds(step["text"]), step
            assert world.holds(from_latex(step["latex"])), step
