"""The axioms on sequences: their equations hold of values found by listing paths, and their wrong uses are refused."""

import itertools
from fractions import Fraction

import pytest

from bayes_sym import Problem
from bayes_sym.evaluator.distribution import CONSTANTS
from bayes_sym.evaluator.elimination import TooManyStates
from bayes_sym.evaluator.first_steps import (
    Horizon,
    binomial,
    by_values,
    exchangeable,
    first_steps,
    implied,
    transitions,
)
from bayes_sym.evaluator.linear import fixed_point
from bayes_sym.evaluator.processes import MissingRow
from bayes_sym.evaluator.repeated import extended
from bayes_sym.evaluator.unending import Continued
from bayes_sym.evaluator.walks import MayNotEnd
from bayes_sym.kernel import axioms
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import assume, combine, hypotheses
from bayes_sym.kernel.workspace import in_a_new_workspace
from bayes_sym.solve.facts.tree import Tree
from bayes_sym.terms.arithmetic import ONE, ZERO, Num, Parameter, Relation, equation
from bayes_sym.terms.base import replace
from bayes_sym.terms.draws import Sampling
from bayes_sym.terms.events import OMEGA, Compare, Each, variables
from bayes_sym.terms.means import OUTCOMES
from bayes_sym.terms.quantities import Prob, measures
from bayes_sym.terms.statements import Row, possible
from bayes_sym.terms.steps import Whole, with_letter

n, k = Parameter("n"), Parameter("k")
INF = float("inf")
DIE = "D in {1, 2, 3}\ntrials: D\nP(D = 1) = 1/2\nP(D = 2) = 1/3\n"
URN = 'urn: D from 2 "1", 1 "2", 2 "3"\n'
CHAIN = """D in {1, 2, 3}
chain: D
P(D[FIRST] = 1) = 1/4
P(D[FIRST] = 2) = 3/4
P(D[n+1] = 1 | D[n] = 1) = 1/2
P(D[n+1] = 3 | D[n] = 1) = 1/2
P(D[n+1] = 1 | D[n] = 2) = 1/3
P(D[n+1] = 2 | D[n] = 2) = 1/6
P(D[n+1] = 2 | D[n] = 3) = 1
"""
TABLE = {None: "1/4 3/4 0", 1: "1/2 0 1/2", 2: "1/3 1/6 1/2", 3: "0 1 0"}
LENGTH = 5


def read(text, task):
    problem = Problem.parse(f"{text}\n{task} = ?")
    part = problem.sheet.parts[0]
    quantity = part.tasks[0].question.quantity
    return problem.facts_for(part, [quantity])[0], quantity


def world(facts, letter=3):
    network = Tree([with_letter(own, n, Num(letter)) for own in facts.stated]).network(0)
    base = extended(network, facts.stated)
    base.parameters[n] = network.parameters[n] = letter
    return Continued(base, (*facts.stated, *facts.chains))


def paths(text):
    for path in itertools.product((1, 2, 3), repeat=LENGTH):
        chance = Fraction(1)
        for at, value in enumerate(path):
            if text is URN:
                chance *= Fraction(max((2, 1, 2)[value - 1] - path[:at].count(value), 0), 5 - at)
            else:
                row = "1/2 1/3 1/6" if text is DIE else TABLE[path[at - 1] if at else None]
                chance *= Fraction(row.split()[value - 1])
        yield path, chance


def wait(path, first, test):
    return next((at + first for at in range(LENGTH) if test(path[: at + 1])), INF)


def cases(first):
    """Each is decided within five draws. In them, n is 3."""

    def one(path):
        return wait(path, first, lambda seen: seen[-1] == 1)

    def pair(path):
        return wait(path, first, lambda seen: seen.count(2) + seen.count(3) == 2)

    def until(test):
        return lambda path: wait(path, first, test)

    def draws(path, start, last):
        return path[start - first : last - first + 1]

    lead = until(lambda seen: abs(seen.count(1) - seen.count(2)) == 2)
    full = until(lambda seen: sum(seen) >= 5)
    return {
        "P(A = n)": lambda path: one(path) == 3,
        "P(A != 2, A <= n + 1)": lambda path: one(path) != 2 and one(path) <= 4,
        "P(n - 1 < A)": lambda path: one(path) > 2,
        "P(A > 0 - 1)": lambda path: True,
        "P(A < B, B <= 4)": lambda path: one(path) < pair(path) <= 4,
        "P(A + 1 >= B, A <= 3)": lambda path: one(path) + 1 >= pair(path) and one(path) <= 3,
        "P(A - B = 1, A <= 4)": lambda path: one(path) - pair(path) == 1 and one(path) <= 4,
        "P(2 min(A, B) = 4 or not (max(A, B) > 3))": lambda p: min(one(p), pair(p)) == 2 or max(one(p), pair(p)) <= 3,
        "P((A <= 4) \\ (A is odd))": lambda path: one(path) in (0, 2, 4),
        "P((A + 1) mod 3 = 1, A <= 4)": lambda path: one(path) in (0, 3),
        "P(first(abs(count(D = 1) - count(D = 2)) = 2) <= 4)": lambda path: lead(path) <= 4,
        "P(first(max(count(D = 1), count(D = 2), count(D = 3)) = 2) = 3)": lambda path: (
            until(lambda seen: max(map(seen.count, (1, 2, 3))) == 2)(path) == 3
        ),
        "P(first(min(count(D = 1), count(D = 2)) > 0) < 4)": lambda p: until(lambda s: {1, 2} <= set(s))(p) < 4,
        "P(first(count(D = 3) is odd and D != 3) <= 3)": lambda path: (
            until(lambda seen: seen.count(3) % 2 and seen[-1] != 3)(path) <= 3
        ),
        "E(first(sum(D) >= 5))": full,
        "E(first(sum(D) >= 5)^2 - 2 min(A, 3))": lambda path: full(path) ** 2 - 2 * min(one(path), 3),
        "E(min(A, n) if D[2] = 2 else 7)": lambda path: min(one(path), 3) if draws(path, 2, 2) == (2,) else 7,
        "P(count(D[1..n] = 1) >= n - 1, A < 9)": lambda path: draws(path, 1, 3).count(1) >= 2,
        "P(sum(D[2..n+1]) < 6, A < 9 or A >= 9)": lambda path: sum(draws(path, 2, 4)) < 6,
        "P(sum(D[1..n]) is even, A >= 0)": lambda path: sum(draws(path, 1, 3)) % 2 == 0,
        "P(max(D[1..n]) = 2, A >= 0)": lambda path: max(draws(path, 1, 3)) == 2,
        "P(2 - min(D[2..n]) < 0, A >= 0)": lambda path: min(draws(path, 2, 3)) > 2,
        "E(sum(D[2..n]) × D[n] × min(A, 2))": lambda p: sum(draws(p, 2, 3)) * draws(p, 3, 3)[0] * min(one(p), 2),
    }


LETS = "let A = first(D = 1)\nlet B = first(count(D > 1) = 2)\n"
PROCESSES = [(DIE, 1), (URN, 1), (CHAIN.replace("FIRST", "0"), 0), (CHAIN.replace("FIRST", "1"), 1)]


def walked(facts, measure, signs=None, letter=None, least=3):
    """With honest theorems on the signs of weights, and the measure's letter n for the horizon."""

    def sign(weight):
        value = world(facts).value(weight)
        return assume(Relation("!=" if value else "=", weight, ZERO))

    def horizons(walk):
        return [Horizon(own, assume(Whole(own)), assume(Relation(">=", own, Num(bound)))) for own, bound in
                ((letter or n, walk.translation.least), (k, walk.translation.least - (least < 3)))]  # fmt: skip

    def names(walk):
        return {state: ("x", str(at)) for at, state in enumerate(walk.states)}

    return first_steps([assume(own) for own in (*facts.stated, *facts.chains)], measure, signs or sign, names, horizons)


def solved(steps, facts):
    """The measure at n = 3, from the axioms' equations alone."""
    by_left = {own.left: own.right for own in (*steps.equations.values(), *steps.bases.values())}
    numbers, known = world(facts), {}

    def value(unknown):
        if unknown not in known:
            side = by_left.get(unknown)
            if side is None:
                earlier = Num(CONSTANTS.value(unknown.horizon) - 1)
                side = with_letter(by_left[unknown.with_parts(k + 1)], k, earlier)
            known[unknown] = put(side)
        return known[unknown]

    def put(side):
        own = [each for each in measures(side) if not isinstance(each, Prob)]
        values = {each: value(each) for each in own}
        return numbers.value(replace(side, {each: Num(v.numerator, v.denominator) for each, v in values.items()}))

    return put(with_letter(steps.start.right, n, Num(3)))


def test_values_and_equations_agree_with_listing_the_paths():
    for text, first in PROCESSES:
        listed = list(paths(text))
        for task, number in cases(first).items():
            expected = sum(chance * number(path) for path, chance in listed if chance)
            facts, measure = read(text + LETS, task)
            check(facts, measure, expected, text is URN, task)


@in_a_new_workspace
def check(facts, measure, expected, is_urn, task):
    assert world(facts).value(measure) == expected, task
    if not (is_urn and facts.wholes):
        assert solved(walked(facts, measure), facts) == expected, task


@in_a_new_workspace
def value(text, task):
    facts, measure = read(text, task)
    return world(facts).value(measure)


def test_waits_with_no_largest_value():
    assert [value(DIE + LETS, task) for task in ("E(A)", "E(A^2)", "P(A is odd)", "E(A | A > 2)")] == [
        2,
        6,
        Fraction(2, 3),
        4,
    ]
    assert value(DIE, "P(first(D = 2) < first(D = 3))") == Fraction(2, 3)
    two = "trials: a\ntrials: b\nP(a) = 0.4\nP(b) = 0.5\nindependent: a, b"
    assert (value(two, "P(first(a) <= first(b))"), value(two, "E(first(a and b))")) == (Fraction(4, 7), 5)
    coins = "P(C) = 1/3\ntrials: h | C\nP(h | C) = 1/2\nP(h | not C) = 1/4"
    assert (value(coins, "E(first(h))"), value(coins, "P(C | first(h) = 1)")) == (Fraction(10, 3), Fraction(1, 2))
    boxes = "P(C) = 1/3\nurn: B from 1 w, 1 b | C\nurn: B from 1 w, 3 b | not C"
    assert value(boxes, "E(first(w))") == Fraction(1, 2) + Fraction(5, 3)


LOOP = """R in {a, b, c, d}
chain: R
P(a[0]) = 1
P(b[n+1] | a[n]) = 1/4
P(d[n+1] | a[n]) = 3/4
P(c[n+1] | b[n]) = 1
P(b[n+1] | c[n]) = 1
"""


@in_a_new_workspace
def test_a_false_solution_of_the_equations_is_not_let_in():
    """x_b = x_c holds of any number. Such states get their value outright, by what never stopping means."""
    for task, stuck, answer in [
        ("first(d) < first(count(d) = 1) + 9", ZERO, 0.75),
        ("first(d) <= first(count(d) = 1)", ONE, 1),
    ]:
        facts, measure = read(LOOP, f"P({task})")
        steps = walked(facts, measure)
        assert [own.right for state, own in steps.equations.items() if state.place in (1, 2)][-2:] == [stuck, stuck]
        assert world(facts).value(measure) == answer
    loose = next(own for state, own in steps.equations.items() if state.place == 1)
    with pytest.raises(Refusal):
        combine(equation(loose.left, Num(1, 2)), [(1, own) for own in steps.equations.values()])


@in_a_new_workspace
def test_a_mean_has_equations_only_if_its_wait_can_end_from_every_state():
    for text, task in [
        (LOOP, "E(first(d))"),
        (URN, "E(first(count(D = 2) = 2))"),
        ("trials: h\nP(h) = 0", "E(first(h))"),
    ]:
        with pytest.raises(MayNotEnd):
            walked(*read(text, task))
    facts, mean = read(DIE, "E(first(D = 1))")
    with pytest.raises(MayNotEnd) as caught:
        walked(facts, mean, signs=lambda weight: None)
    assert len(caught.value.doubted) == 1  # the chance to stay is not asked about
    assert str(walked(facts, mean).ends.claim) == "P(first(D = 1) = ∞) = 0"
    assert walked(*read(DIE, "E(2 first(D = 1))")).ends is None
    with pytest.raises(Refusal, match="finitely many values"):
        axioms.expectation(mean, [Each("i", OUTCOMES)])


@in_a_new_workspace
def test_what_a_walk_rests_on_is_among_its_hypotheses():
    facts, measure = read(LOOP, "P(first(d) > n)")
    steps = walked(facts, measure)
    assert hypotheses(steps.start) >= {*facts.chains, Whole(n), Relation(">=", n, ZERO), facts.stated[0]}
    assert all(Whole(k) in hypotheses(steps.equations[state]) for state in steps.bases)
    for wrong in [{"letter": k}, {"least": 0}, {"signs": lambda weight: assume(possible(OMEGA))}]:
        with pytest.raises(Refusal):
            walked(facts, measure, **wrong)


@in_a_new_workspace
def test_what_cannot_be_followed():
    with pytest.raises(MissingRow):
        walked(*read(LOOP, "P(first(b) < first(c))"))
    with pytest.raises(TooManyStates):
        walked(*read(DIE, "P(first(count(D = 1) > count(D = 2)) < first(count(D = 1) > count(D = 2) + 1))"))
    two = "trials: a\ntrials: b\nP(a) = 0.4\nP(b) = 0.5\n"
    refused = [
        (two, "P(first(a) < first(b))"),
        (two + "P(C) = 0.5\nindependent: a, b | C", "P(first(a) < first(b))"),
        (DIE + "P(C) = 0.5", "P(C, first(D = 1) = 2)"),
        (DIE, "P(first(D = 1) × first(D = 2) = 2)"),
        (DIE, "P(first(D = 1) + first(D = 2) = 3)"),
        (DIE, "P(first(D = 1) > n, first(D = 2) > 2n)"),
        (DIE, "P(first(D = 1) > 1.5)"),
        (DIE, "E(2^first(D = 1))"),
        (URN, "P(first(D = 1) > n)"),
        ("P(C) = 1/3\nurn: B from 1 w, 1 b | C", "E(first(w))"),
    ]
    for text, task in refused:
        with pytest.raises(Refusal):
            walked(*read(text, task))


def enough(number, least):
    return Horizon(number, assume(Whole(number)), assume(Relation(">=", number, Num(least))))


@in_a_new_workspace
def test_the_rows_of_a_table_hold_at_every_step():
    facts, prob = read(CHAIN.replace("FIRST", "1"), "P(D[n] = 1)")
    stated, (step,) = list(map(assume, facts.chains)), variables(prob)
    row = transitions(stated, step, 1, enough(n, 1))
    assert [str(own.claim) for own in row.values()] == [
        f"P(D[n+1] = {after} | D[n] = 2) = {value}" for after, value in enumerate(TABLE[2].split(), 1)
    ]
    assert isinstance(row[0].claim, Row) and len(hypotheses(row[0])) == 5
    assert list(transitions(stated[:1] + stated[-1:], step, 0, enough(n, 1))) == [0]
    for arguments in [
        (stated, step, 1, enough(n, 0)),
        (stated, step, 1, enough(k, 1)),
        (stated[:-1], step, 1, enough(n, 1)),
    ]:
        with pytest.raises(Refusal):
            transitions(*arguments)


def holds(theorem, facts):
    return all(world(facts, letter).holds(theorem.claim) for letter in (1, 2, 4))


@in_a_new_workspace
def test_the_binomial_formula_in_letters():
    facts, prob = read(DIE, "P(count(D[1..n] = 2) = 1)")
    trials, count = assume(next(own for own in facts.stated if isinstance(own, Sampling))), prob.event.left

    def proofs(hit):
        return [assume(possible(OMEGA)), assume(Whole(n)), assume(Whole(hit)), assume(Relation(">=", n, ZERO))]

    for hit, missed in [(ZERO, n), (Num(2), n - 2), (n - 1, ONE), (n, ZERO)]:
        assert holds(binomial(trials, count, [hit, missed], OMEGA, proofs(hit)), facts)
    wrong = [[*proofs(ONE)[:at], assume(Whole(k)), *proofs(ONE)[at + 1 :]] for at in range(4)]
    for arguments in [
        (trials, count, [ONE, n], OMEGA, proofs(ONE)),
        (trials, n, [ONE, n - 1], OMEGA, proofs(ONE)),
        (assume(Whole(n)), count, [ONE, n - 1], OMEGA, proofs(ONE)),
        *((trials, count, [ONE, n - 1], OMEGA, own) for own in wrong),
    ]:
        with pytest.raises(Refusal):
            binomial(*arguments)
    assert all(holds(by_values(Compare(sign, count, Num(2)), OMEGA), facts) for sign in ("<", "<="))
    for event in [
        Compare(">", count, ONE),
        Compare("<", count, Num(3, 2)),
        Compare("<", count, n),
        Compare("<", n, ONE),
    ]:
        with pytest.raises(Refusal):
            by_values(event, OMEGA)


@in_a_new_workspace
def test_one_lower_bound_implies_another_just_where_it_does():
    facts, prob = read(DIE, "P(first(D = 1) > n)")
    number, made = prob.event.left, 0
    for first, second, gap, sign in itertools.product(
        (">", ">=", "=", "<"), (">", ">=", "=", "<"), (0, 1), (">", ">=")
    ):
        order = assume(Relation(sign, Num(gap), ZERO))
        if CONSTANTS.holds(order.claim):
            try:
                theorem = implied(Compare(first, number, n + gap), Compare(second, number, n), OMEGA, order)
            except Refusal:
                continue
            made += 1
            assert holds(theorem, facts)
    assert made == 14


@in_a_new_workspace
def test_each_draw_is_like_the_first():
    for text, task in itertools.product(
        (DIE, URN), ("P(D[n] > 1)", "E(D[n])", "E(sum(D[1..n]))", "E(count(D[1..n] = 1))")
    ):
        facts, measure = read(text, task)
        fact, size = assume(next(own for own in facts.stated if isinstance(own, Sampling))), [assume(n <= 5)]
        size = [combine(Relation(">=", Num(5), n), [(-1, size[0])])]
        assert holds(exchangeable(fact, measure, enough(n, 1), size), facts)
        wrong = [
            (fact, measure, enough(n, 0), size),
            (fact, measure, enough(k, 1), size),
            (size[0], measure, enough(n, 1), size),
        ]
        for arguments in wrong + [(fact, measure, enough(n, 1), [])] * (text is URN):
            with pytest.raises(Refusal):
                exchangeable(*arguments)
    for task in ("E(max(D[1..n]))", "E(sum(D[2..n]))", "P(D[n] = 1 | D[1] = 1)", "P(D[n] = 1, first(D = 2) > 3)"):
        with pytest.raises(Refusal):
            exchangeable(fact, read(URN, task)[1], enough(n, 1), size)


def test_linear_equations():
    half = Fraction(1, 2)
    found = fixed_point(
        {"a": {"b": half, "c": half}, "b": {"a": half, None: half}, "c": {"c": half, "a": Fraction(1, 4)}}
    )
    assert found == {"a": half, "b": Fraction(3, 4), "c": Fraction(1, 4)}
    with pytest.raises(ZeroDivisionError):
        fixed_point({"a": {"b": 1}, "b": {"a": 1}})
