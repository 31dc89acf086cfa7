"""Random chains and stopping rules, against matrix powers and a solver written apart from the package."""

import random
from fractions import Fraction

import pytest
import sympy

from bayes_sym import Problem

N = sympy.Symbol("n")


def shares(chance, size):
    weights = [chance.choice([0, 0, 1, 1, 2, 3]) for _ in range(size)]
    weights[chance.randrange(size)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def random_chain(chance):
    size, first = chance.randint(2, 4), chance.randint(0, 1)
    start, table = shares(chance, size), [shares(chance, size) for _ in range(size)]
    lines = [f"X in {{0..{size - 1}}}", "chain: X"]
    lines += [f"P(X[{first}] = {at}) = {share}" for at, share in enumerate(start) if share]
    lines += [
        f"P(X[n+1] = {after} | X[n] = {before}) = {share}"
        for before, row in enumerate(table)
        for after, share in enumerate(row)
        if share
    ]
    return lines, first, start, table


def stepped(law, table, steps=1):
    for _ in range(steps):
        law = [sum(share * row[after] for share, row in zip(law, table, strict=True)) for after in range(len(law))]
    return law


def gauss(rows, sides):
    rows = [[*row, side] for row, side in zip(rows, sides, strict=True)]
    for at in range(len(rows)):
        rows[at:] = sorted(rows[at:], key=lambda row: not row[at])
        rows[at] = [Fraction(entry) / rows[at][at] for entry in rows[at]]
        rows = [
            row if row is rows[at] else [a - row[at] * b for a, b in zip(row, rows[at], strict=True)] for row in rows
        ]
    return [row[-1] for row in rows]


def until_a_stop(start, moves, prize, cost=0):
    """The mean of the prize where it stops, plus the cost of each move. `prize` is None where it goes on."""
    states = list(start)
    for state in states:
        states += [own for own in (moves(state) if prize(state) is None else ()) if own not in states]
    live = [state for state in states if prize(state) is not None]
    for _ in states:
        live += [state for state in states if state not in live and any(own in live for own in moves(state))]
    if cost and len(live) < len(states):
        return None
    rows = [[(a == b) - (moves(a).get(b, 0) if prize(a) is None else 0) for b in live] for a in live]
    values = dict(zip(live, gauss(rows, [cost if prize(a) is None else prize(a) for a in live]), strict=True))
    return sum(share * values.get(state, 0) for state, share in start.items())


def answers(lines, tasks):
    return Problem.parse("\n".join([*lines, *(f"{task} = ?" for task in tasks)])).run(timeout=60)


def assert_is(result, value):
    assert (result.status, result.value) == (("undefined", None) if value is None else ("solved", value))


def assert_follows(result, sequence):
    """At each n that its provisos allow."""
    least = max((int(str(own).split()[-1]) for own in result.assumes if str(own).startswith("n ")), default=0)
    for number, value in sequence.items():
        assert number < least or abs(result.value.subs(N, number).evalf(40) - value) < 1e-30


@pytest.mark.parametrize("seed", range(12))
def test_a_chain(seed):
    chance = random.Random(seed)
    lines, first, start, table = random_chain(chance)
    a, b = chance.sample(range(len(start)), 2)
    tasks = [f"P(X[4] = {a})", f"P(first(X = {a}) < first(X = {b}))", f"E(first(X = {a}))", f"P(X[n] = {a})"]
    tasks += [f"P(first(X = {a}) > n)", f"E(count(X[1..n] = {a}))"]
    fourth, race, wait, nth, longer, visits = answers(lines, tasks)
    laws = {number: stepped(start, table, number - first)[a] for number in range(first, 9)}
    begin = {at: share for at, share in enumerate(start) if share}

    def moves(state):
        return {after: share for after, share in enumerate(table[state]) if share}

    assert_is(fourth, laws[4])
    assert_is(race, until_a_stop(begin, moves, {a: 1, b: 0}.get))
    assert_is(wait, until_a_stop(begin, moves, {a: first}.get, cost=1))
    kept = [[0 if before == a else share for share in row] for before, row in enumerate(table)]
    left = {number: sum(law := stepped(start, kept, number - first)) - law[a] for number in range(first, 9)}
    counts = {number: sum(laws[own] for own in range(1, number + 1)) for number in range(1, 9)}
    for result, sequence, matrix in [(nth, laws, table), (longer, left, kept), (visits, counts, table)]:
        if result.status == "solved":
            assert_follows(result, sequence)
        else:
            factors = sympy.Matrix(matrix).charpoly().factor_list()[1]
            assert any(own.degree() > 2 or (own.degree() == 2 and own.discriminant() < 0) for own, _ in factors)


RULES = {
    "count(a) = 2": lambda a, b, c, last: a == 2,
    "count(a) = 2 or count(b) = 2": lambda a, b, c, last: 2 in (a, b),
    "count(a) >= 1 and count(b) >= 1": lambda a, b, c, last: a >= 1 and b >= 1,
    "count(a) + count(c) >= 3": lambda a, b, c, last: a + c >= 3,
    "b and count(a) >= 1": lambda a, b, c, last: last == 1 and a >= 1,
    "c": lambda a, b, c, last: last == 2,
    "not a": lambda a, b, c, last: last in (1, 2),
}


@pytest.mark.parametrize("seed", range(12))
def test_stopping_rules(seed):
    chance = random.Random(seed)
    balls, is_urn = [chance.randint(1, 3) for _ in range(3)], seed % 2
    lines = ["urn: D from {} a, {} b, {} c".format(*balls)]
    if not is_urn:
        lines = ["D in {a, b, c}", "trials: D", f"P(a) = {balls[0]}/{sum(balls)}", f"P(b) = {balls[1]}/{sum(balls)}"]
    one, other = chance.sample(sorted(RULES), 2)
    tasks = [f"P(first({one}) < first({other}))", f"E(first({one}))", f"P(first({one}) <= 3)"]
    race, wait, soon = answers([*lines], tasks)

    def moves(state):
        """With replacement, no rule tells counts above 3 apart."""
        left = [whole - is_urn * drawn for whole, drawn in zip(balls, state, strict=False)]
        later = ((*(min(own + (at == kind), 3) for at, own in enumerate(state[:3])), kind) for kind in range(3))
        return {own: Fraction(count, sum(left)) for own, count in zip(later, left, strict=True) if count}

    def winner(state):
        return 0 if RULES[other](*state) else 1 if RULES[one](*state) else None

    def within(state, draws):
        if RULES[one](*state) or not draws:
            return int(RULES[one](*state))
        return sum(share * within(own, draws - 1) for own, share in moves(state).items())

    start = (0, 0, 0, None)
    assert_is(race, until_a_stop({start: 1}, moves, winner))
    assert_is(wait, until_a_stop({start: 1}, moves, lambda state: 0 if RULES[one](*state) else None, cost=1))
    assert_is(soon, within(start, 3))
