"""Random problems about variables, typed as text, against a list of all outcomes in plain Python."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb, prod

import pytest
import sympy

from bayes_sym import Problem


def binomial(trials, chance):
    return {hits: comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits) for hits in range(trials + 1)}


def first_variable(chance):
    """Its lines, and the probability of each value."""
    p, size = Fraction(chance.randint(1, 4), 5), chance.randint(1, 3)
    if (kind := chance.randrange(3)) == 0:
        return [f"X ~ Binomial({size}, {p})"], binomial(size, p)
    if kind == 1:
        return [f"X ~ uniform {{0..{size}}}"], dict.fromkeys(range(size + 1), Fraction(1, size + 1))
    whole = sum(range(1, size + 2))
    lines = [f"X in {{0..{size}}}", f"P(X = k) = (k + 1)/{whole} for k in X"]
    return lines, {value: Fraction(value + 1, whole) for value in range(size + 1)}


def second_variable(chance):
    """Its lines, and its table for each value of X."""
    p, red = Fraction(chance.randint(1, 3), 4), chance.randint(1, 3)

    def from_an_urn(red):
        hands = [sum(hand) for hand in permutations([1] * red + [0] * 2, 2)]
        return {value: Fraction(count, len(hands)) for value, count in Counter(hands).items()}

    counted, drawn = "let Y = count(red[1..2])", ["trials: hit", f"P(hit) = {p}", "independent: hit, X"]
    rolls = Counter(map(max, product((1, 2, 3), repeat=2)))
    return chance.choice(
        [
            ([f"Y ~ Binomial(2, {p})", "independent: X, Y"], lambda x: binomial(2, p)),
            ([f"Y ~ Binomial(X + 1, {p})"], lambda x: binomial(x + 1, p)),
            (["Y ~ uniform {-1..X}"], lambda x: dict.fromkeys(range(-1, x + 1), Fraction(1, x + 2))),
            ([f"urn: Ball from {red} + X red, 2 blue", counted], lambda x: from_an_urn(red + x)),
            ([f"urn: Ball from {red} red, 2 blue", "independent: Ball, X", counted], lambda x: from_an_urn(red)),
            ([*drawn, "let Y = count(hit[1..3])"], lambda x: binomial(3, p)),
            ([*drawn, "let Y = count(hit[1..X])"], lambda x: binomial(x, p)),
            (
                ["D ~ uniform {1..3}", "trials: D", "independent: D, X", "let Y = max(D[1..2])"],
                lambda x: {value: Fraction(count, 9) for value, count in rolls.items()},
            ),
        ]
    )


def random_number(chance, names, depth=2):
    if not depth or chance.random() < 0.3:
        return chance.choice(names)
    a, b, k = random_number(chance, names, depth - 1), random_number(chance, names, depth - 1), chance.randint(2, 4)
    forms = [f"({a} + {b})", f"({k} * {a} - {b})", f"({a} * {b})", f"({k} - {a})", f"({a}^2)", f"({k} * {a} + 1)"]
    others = [f"max({a}, {b})", f"abs({a} - {k})", f"({a} mod {k})", f"({a} if {b} > 1 else {k})"]
    return chance.choice([*forms, *forms, *others])


def value_at(text, outcome):
    return eval(text.replace("^", "**").replace(" mod ", " % ").replace(" = ", " == "), dict(outcome))


def moment(kind, numbers, given, world):
    inside = [(weight, outcome) for weight, outcome in world if value_at(given or "True", outcome)]

    def mean(*factors):
        total = sum(weight * prod(value_at(each, outcome) for each in factors) for weight, outcome in inside)
        return total / sum(weight for weight, _ in inside)

    spread = mean(numbers[0], numbers[-1]) - mean(numbers[0]) * mean(numbers[-1])
    return mean(*numbers) if kind == "E" else sympy.sqrt(spread) if kind == "SD" else spread


def random_problem(seed):
    """The text, and the status and value of each task."""
    chance = random.Random(seed)
    (lines, first), (more, second) = first_variable(chance), second_variable(chance)
    named = f"X + {random_number(chance, ['X', 'Y'], 1)}"
    world = [(p * q, {"X": x, "Y": y}) for x, p in first.items() for y, q in second(x).items()]
    world = [(weight, {**outcome, "Z": value_at(named, outcome)}) for weight, outcome in world]
    table = Counter()
    for weight, outcome in world:
        table[str(outcome["Z"])] += weight
    lines, expected = [*lines, *more, f"let Z = {named}", "P(Z) = ?"], [("solved", table)]
    for kind in ("E", "Var", chance.choice(["E", "SD", "Cov"])):
        numbers = [random_number(chance, ["X", "Y", "Z"], 2 if kind == "E" else 1) for _ in range(1 + (kind == "Cov"))]
        given = chance.choice(["", "", "", "X = 1", "Y > 0", "X + Y < 3", "X = 3"])
        asked = f"{kind}({', '.join(numbers)}{given and ' | '}{given})"
        try:
            value = moment(kind, numbers, given, world)
        except ZeroDivisionError:
            value = None
        if kind == "E" and value is not None and chance.random() < 0.3:
            bound = chance.choice([value, round(value)])
            lines.append(f"prove: {asked} >= {bound}")
            expected.append(("proved" if value >= bound else "refuted", None))
        else:
            lines.append(f"{asked} = ?")
            expected.append(("undefined" if value is None else "solved", value))
    return "\n".join(lines), expected


@pytest.mark.parametrize("seed", range(24))
def test_means_and_tables_agree_with_enumeration(seed):
    text, expected = random_problem(seed)
    report = Problem.parse(text).run(timeout=60)
    assert report.to_text()  # which also derives what was first only evaluated
    for result, (status, value) in zip(report, expected, strict=True):
        found = {key: own for key, own in result.values.items() if own} if result.values else result.value
        assert (result.status, found) == (status, value), text
