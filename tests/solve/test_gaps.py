"""Typed networks with a false row, missing rows or letters in their rows, against a list of all outcomes."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest
import sympy

from bayes_sym import InputError, Problem

PARENTS = {"A": "", "B": "A", "C": "A", "D": "BC", "E": "D"}
SIZES = {"A": 2, "B": 3, "C": 2, "D": 3, "E": 2}
GRAPH = "graph: A -> B -> D -> E, A -> C -> D"


def random_rows(chance):
    rows = {}
    for name, parents in PARENTS.items():
        for given in product(*(range(SIZES[parent]) for parent in parents)):
            cuts = sorted(chance.choice([0, *range(11)]) for _ in range(SIZES[name] - 1))
            rows[name, given] = [Fraction(b - a, 10) for a, b in zip([0, *cuts], [*cuts, 10], strict=True)]
    return rows


def typed(rows, task):
    lines = [f"{name} in {{{', '.join(map(str, range(size)))}}}" for name, size in SIZES.items()]
    for (name, given), row in rows.items():
        condition = ", ".join(f"{parent} = {at}" for parent, at in zip(PARENTS[name], given, strict=True))
        lines += [f"P({name} = {at}{' | ' * bool(given)}{condition}) = {entry}" for at, entry in enumerate(row)]
    return "\n".join([*lines, GRAPH, task])


def chance_of(rows, **fixed):
    outcomes = (dict(zip(SIZES, values, strict=True)) for values in product(*map(range, SIZES.values())))
    return sum(
        prod(rows[name, tuple(map(outcome.get, parents))][outcome[name]] for name, parents in PARENTS.items())
        for outcome in outcomes
        if fixed.items() <= outcome.items()
    )


def random_task(chance):
    asked, seen = chance.sample("ABCD", 1)[0], chance.randrange(2)
    return {asked: 0}, {"E": seen}, f"P({asked} = 0 | E = {seen}) = ?"


@pytest.mark.parametrize("seed", range(12))
def test_missing_rows_give_the_least_and_greatest_value(seed):
    chance = random.Random(seed)
    rows, (asked, seen, task) = random_rows(chance), random_task(chance)
    missing, values = chance.sample(sorted(rows), 2), set()
    for ones in product(*(range(SIZES[name]) for name, _ in missing)):
        filled = {key: [int(at == one) for at in range(SIZES[key[0]])] for key, one in zip(missing, ones, strict=True)}
        if whole := chance_of(rows | filled, **seen):
            values.add(chance_of(rows | filled, **asked, **seen) / whole)
    (result,) = Problem.parse(typed({key: row for key, row in rows.items() if key not in missing}, task)).run()
    if len(values) > 1:
        assert (result.status, result.low, result.high) == ("bounded", min(values), max(values))
        assert "The tables have no entry for P(" in str(result)
    else:
        assert [result.value] == (list(values) or [None])


@pytest.mark.parametrize("seed", range(6))
def test_rows_in_letters_give_a_formula(seed):
    chance, (p, q) = random.Random(seed), sympy.symbols("p q")
    rows, (asked, seen, task) = random_rows(chance), random_task(chance)
    rows |= {("A", ()): [q, 1 - q], ("E", (1,)): [p, 1 - p], ("D", (0, 0)): [p / 2, p / 2, 1 - p]}
    (result,) = Problem.parse(typed(rows, task)).run()
    assert sympy.cancel(result.value - chance_of(rows, **asked, **seen) / chance_of(rows, **seen)) == 0
    assert "entries" not in str(result), "the tables of the witness have numbers for the letters"


def test_a_false_row_is_named():
    rows = {key: [Fraction(1, len(row))] * len(row) for key, row in random_rows(random.Random(0)).items()}
    text = typed(rows | {("D", (1, 0)): ["0.3", "0.3", "0.34"]}, "P(A = 0 | E = 1) = ?")
    (result,) = Problem.parse(text).run()
    first = text.splitlines().index("P(D = 0 | B = 1, C = 0) = 0.3") + 1
    assert result.status == "inconsistent"
    assert f"= 0.94 (lines: {first}, {first + 1}, {first + 2})" in " ".join(str(result).split())


def chain(steps, task, skipped=()):
    rows = [f"P(R{at + 1} | R{at}) = 0.9; P(R{at + 1} | not R{at}) = 0.5" for at in range(steps) if at not in skipped]
    return Problem.parse("\n".join(["graph: " + " -> ".join(f"R{at}" for at in range(steps + 1)), *rows, task]))


def test_an_entry_that_was_not_given_is_not_printed():
    rows = [line.split() for line in str(chain(30, "P(R30 | R0) = ?").run()).splitlines()]
    assert ["P(R0)", "–"] in rows


def test_many_missing_rows_are_refused():
    with pytest.raises(InputError, match="has no value"):
        chain(20, "P(R20) = ?", range(0, 20, 2)).run()


def chain_with_letters(steps, task, letters, skipped=(), start=""):
    rows = [
        f"P(R{at + 1} | R{at}) = {'t' if at in letters else 0.9}; P(R{at + 1} | not R{at}) = 0.5"
        for at in range(steps)
        if at not in skipped
    ]
    graph = "graph: " + " -> ".join(f"R{at}" for at in range(steps + 1))
    (result,) = Problem.parse("\n".join([graph, start, *rows, task])).run()
    return result


def rain_after(chances, start):
    for chance in chances:
        start = start * chance + (1 - start) * Fraction(1, 2)
    return start


@pytest.mark.parametrize(("steps", "skipped"), [(4, ()), (11, ()), (11, (2, 5))])
def test_a_letter_and_missing_rows_that_do_not_matter(steps, skipped):
    result = chain_with_letters(steps, f"P(R{steps} | R{steps - 3}) = ?", [steps - 3], skipped)
    chances = [sympy.Symbol("t"), Fraction(9, 10), Fraction(9, 10)]
    assert sympy.expand(result.value - rain_after(chances, sympy.S.One)) == 0


def test_a_letter_in_every_row_of_a_long_chain():
    result = chain_with_letters(11, "P(R0 | R11) = ?", range(11), start="P(R0) = 1/4")
    for t in (Fraction(1, 7), Fraction(5, 6)):
        assert result.value.subs("t", t) == rain_after([t] * 11, 1) / 4 / rain_after([t] * 11, Fraction(1, 4))


def test_a_polynomial_is_not_reached_through_quotients():
    result = chain_with_letters(4, "P(R4 | R1) = ?", [1], start="P(R0) = 0.3")
    assert result.status == "solved" and "Bayes" not in str(result)


def test_a_letter_does_not_hold_up_the_refusal_of_many_missing_rows():
    with pytest.raises(InputError, match="has no value"):
        chain_with_letters(24, "P(R24) = ?", [1], range(3, 21), "P(R0) = 0.3")


def test_one_entry_above_1_is_named():
    facts = "N in {1..1000}; uniform: N\nP(seen | N = k) = 10/k for k in N\n"
    assert "= 10 (lines: 2)" in Problem.parse(facts + "P(N <= 10 | seen) = ?").run(timeout=60).to_text()


def test_an_entry_above_one_in_a_long_table_is_named():
    result = Problem("N in {1..200}; uniform: N; P(seen | N = k) = 10/k for k in N").solve("P(N <= 10 | seen)")
    assert result.status == "inconsistent" and "no probability is above 1" in str(result)
