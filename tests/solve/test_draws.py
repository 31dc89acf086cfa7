"""Sums, extremes, changing urns and series: proof and evaluation, against a list of all outcomes."""

import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

from bayes_sym import InputError, Problem
from bayes_sym.api.session import Session

FOLDS = {"sum": sum, "max": max, "min": min, "distinct": lambda values: len(set(values))}
SIGNS = {"=": int.__eq__, "!=": int.__ne__, "<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__}


def sequences(balls, added, draws):
    """Each sequence of draws, with its probability."""
    if not draws:
        yield (), Fraction(1)
    for value, count in balls.items() if draws else ():
        for rest, chance in sequences(balls | {value: count + added}, added, draws - 1) if count else ():
            yield (value, *rest), chance * Fraction(count, sum(balls.values()))


def random_series(chance, name, draws):
    values = chance.choice([(1, 2, 3), (0, 1, 2), (-1, 2, 4)] + [(1, 2, 3, 4, 5)] * (draws < 6))
    added, least = chance.choice([0, 0, -1, -1, 2]), -(-draws // len(values))
    is_fair = chance.random() < 0.5
    balls = {value: least + (0 if is_fair else chance.randrange(3)) for value in values}
    if added:
        contents = ", ".join(f'{count} "{value}"' for value, count in balls.items())
        lines = [f"urn: {name} from {contents}" + f", add {added}" * (added > 0)]
    else:
        lines = [f"{name} in {{{', '.join(map(str, values))}}}", f"trials: {name}"]
        lines += [f"P({name} = {value}) = {count}/{sum(balls.values())}" for value, count in balls.items()]
    return lines, list(sequences(balls, added, draws))


def random_number(chance, name, draws, ends=()):
    """As it is typed, and as a function of an outcome."""
    first, kind = chance.choice([1, 1, 2]), chance.choice([*FOLDS, *FOLDS, "count", "draw"])
    last = chance.choice([draws, draws, chance.randint(2, draws), *ends])
    first = 1 if last in ends else first

    def drawn(outcome):
        return outcome[name][first - 1 : outcome.get(last, last)]

    if kind == "draw":
        return f"{name}[{first}]", lambda outcome: outcome[name][first - 1]
    if kind == "count":
        return f"count({name}[{first}..{last}] = 2)", lambda outcome: drawn(outcome).count(2)
    return f"{kind}({name}[{first}..{last}])", lambda outcome: FOLDS[kind](drawn(outcome))


def one_series(chance):
    draws = chance.choice([2, 3, 4, 5, 7])
    lines, listed = random_series(chance, "X", draws)
    return lines, [({"X": own}, weight) for own, weight in listed], lambda: random_number(chance, "X", draws)


def two_series(chance):
    (first, xs), (second, ys) = random_series(chance, "X", 3), random_series(chance, "Y", 2)
    world = [({"X": x, "Y": y}, p * q) for (x, p), (y, q) in product(xs, ys)]
    return (
        [*first, *second, "independent: X, Y"],
        world,
        lambda: random_number(chance, *chance.choice([("X", 3), ("Y", 2)])),
    )


def random_end(chance):
    draws = chance.choice([3, 4, 7])
    lines, listed = random_series(chance, "X", draws)
    world = [({"X": own, "N": end}, weight / 3) for own, weight in listed for end in (1, 2, draws)]
    lines += [f"N in {{1, 2, {draws}}}", "uniform: N", "independent: X, N"]
    end = "N", lambda outcome: outcome["N"]
    return lines, world, lambda: end if chance.random() < 0.3 else random_number(chance, "X", draws, ["N"] * 3)


def transfer(chance):
    lines, listed = random_series(chance, "X", 2)
    added, world = chance.choice([-1, -1, 1]), []
    lines += ["let K = count(X[1..2] = 2)", 'urn: Y from 1 + K "2", 3 - K "3"' + ", add 1" * (added > 0)]
    for x, p in listed:
        world += [({"X": x, "Y": y}, p * q) for y, q in sequences({2: 1 + x.count(2), 3: 3 - x.count(2)}, added, 3)]
    return lines, world, lambda: random_number(chance, *chance.choice([("X", 2), ("Y", 3), ("Y", 3)]))


def random_event(chance, world, number):
    (left, of), sign = number(), chance.choice([*SIGNS, "="])
    bound = of(chance.choice(world)[0])
    right, other = number() if chance.random() < 0.25 else (bound, lambda _: bound)
    return f"{left} {sign} {right}", lambda outcome: SIGNS[sign](of(outcome), other(outcome))


def assert_agrees(model, seed):
    chance = random.Random(seed)
    lines, world, number = model(chance)
    for is_conditional in (False, False, True):
        (event, happens), (given, holds) = (random_event(chance, world, number) for _ in "ab")
        cases = [(outcome, weight) for outcome, weight in world if not is_conditional or holds(outcome)]
        whole = sum(weight for _, weight in cases)
        value = sum(weight for outcome, weight in cases if happens(outcome)) / whole if whole else None
        text = "\n".join([*lines, f"P({event}{f' | {given}' * is_conditional}) = ?"])
        problem = Problem.parse(text)
        (result,), (part, *_) = problem.run(), problem.sheet.parts
        derived = Session().answer(problem.facts_for(part, ())[0], part.tasks[0], 10)
        assert result.value == value and str(result), text
        assert derived.status == ("solved" if whole else "undefined"), text


@pytest.mark.parametrize("model", [one_series, two_series, random_end, transfer])
@pytest.mark.parametrize("seed", range(6))
def test_random_tasks(model, seed):
    assert_agrees(model, seed)


DICE = "Die in {1..6}; uniform: Die; trials: Die"
POLYA = "urn: Ball from 5 white, 7 black, add 2"
MOVED = "urn: A from 3 red, 2 white; let K = count(A[1..2] = red); urn: B from 2 + K red, 5 - K white"
TOSSES = "N in {1..4}; uniform: N; trials: heads; P(heads) = 1/2; independent: heads, N"


@pytest.mark.parametrize(
    ("facts", "task", "shown"),
    [
        (DICE, "P(max(Die[1..10]) = 4)", "(4/6)^10 - (3/6)^10"),
        (DICE, "P(min(Die[1..3]) >= 3)", "P(Die ≥ 3)^3"),
        (DICE, "P(sum(Die[1..10]) >= 50)", "(C(20, 10) - C(10, 1) × C(14, 10)) / 6^10"),
        (DICE, "P(sum(Die[1..3]) = 10)", "27 of the 216 cases"),
        (DICE, "P(distinct(Die[1..3]) = 3)", "6/6 × 5/6 × 4/6"),
        (DICE, "P(distinct(Die[1..3]) != 2)", "126 of the 216 cases"),
        (DICE, "P(distinct(Die[1..9]) = 2)", "(C(6, 2) × (2^9 - C(2, 1) × 1^9)) / 6^9"),
        ("Day in {1..365}; uniform: Day; trials: Day", "P(distinct(Day[1..23]) < 23)", "(C(365, 23) × 23!) / 365^23"),
        ("X in {1..3}; trials: X; P(X > 2) = p", "P(max(X[1..10]) > 2)", "1 - (1 - p)^10"),
        ("urn: X from {1..20}", "P(max(X[1..3]) >= 17)", "1 - C(16, 3) / C(20, 3)"),
        ("urn: X from {1..20}", "P(min(X[1..3]) = 5)", "C(15, 2) / C(20, 3)"),
        ("urn: X from {1..20}", "P(X[1] < X[2])", "190 of the 380 cases"),
        ("urn: X from {1..20}", "P(sum(X[1..2]) is even)", "90 of the 190 cases"),
        (POLYA, "P(white[2])", "5/12 × 7/14 + 7/12 × 5/14"),
        (POLYA, "P(white[2] | white[1])", "7 of the 14 that are then in the urn"),
        (MOVED, "P(B = red)", "2/7 × 1/10 + 3/7 × 3/5 + 4/7 × 3/10"),
        (MOVED, "P(K = 2 | B = red)", "P(B = red | K = 2) P(K = 2) / P(B = red)"),
        ("P(rain) = 0.3; urn: Ball from (4 if rain else 2) red, 3 black", "P(red[2])", "4/7 × 3/10"),
        (TOSSES, "P(count(heads[1..N]) = 2)", "P(count(heads[1..3]) = 2) P(N = 3)"),
        (TOSSES, "P(N = 3 | count(heads[1..N]) = 2)", "Bayes' theorem"),
        (
            "trials: a; trials: b; P(a) = P(b) = 0.6; independent: a, b",
            "P(count(a[1..2]) > count(b[1..2]))",
            "exclusive",
        ),
    ],
)
def test_the_working_is_a_teachers(facts, task, shown):
    result = Problem(facts).solve(task)
    assert result.by == "proof"
    assert shown in result.to_text()
    assert result.to_text(lang="zh") and result.to_text(detail="axioms")


@pytest.mark.parametrize(
    ("facts", "task", "value"),
    [
        ("urn: Ball from r red, b black, add c", "P(red[1] | red[2])", "(r + c) / (r + b + c)"),
        ("urn: Ball from r red, b black", "P(1 red, 1 black)", "2 * r * b / ((r + b) * (r + b - 1))"),
        ("urn: Sweet from 6 orange, n - 6 other; P(orange[1], orange[2]) = 1/3", "n", "10"),
    ],
)
def test_an_urn_in_letters(facts, task, value):
    assert sympy.cancel(Problem(facts).solve(task).value - sympy.sympify(value)) == 0


@pytest.mark.parametrize(
    "task", ["P(sum(Die[1..90000]) = 300000)", "P(sum(Die[1..900]) = 3000, max(Die[1..900]) > distinct(Die[3..800]))"]
)
def test_too_much_work_is_refused(task):
    with pytest.raises(InputError, match="too many"):
        Problem(DICE).solve(task)


def test_no_series_is_taken_to_be_independent_of_another():
    facts, task = "trials: a; trials: b; P(a) = P(b) = 1/2", "P(a[2], b[2])"
    assert "state independent: a, b." in " ".join(str(Problem(facts).solve(task)).split())
    assert Problem(facts, "independent: a, b").solve(task).value == Fraction(1, 4)


def test_an_urn_that_may_hold_too_few_is_refused():
    problem = Problem("N in {0..3}; uniform: N; urn: Ball from N red, 1 black")
    with pytest.raises(InputError, match="may hold only 1, and then there is no draw 2"):
        problem.solve("P(red[2])")
    assert problem.solve("P(red[2] | N >= 1)").value == Fraction(23, 36)


def test_the_draws_depend_on_all_else_only_through_the_counts():
    facts = "N in {1, 2}; uniform: N; urn: Ball from N red, 3 - N black; P(rain) = 0.5"
    result = Problem(facts).solve("P(rain | red[1])")
    assert (result.low, result.high) == (Fraction(1, 3), Fraction(2, 3))
