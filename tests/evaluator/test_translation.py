"""An event or a number, followed draw by draw, comes out as it does by its definition on the whole path."""

import random
from fractions import Fraction
from itertools import product
from math import inf

from plain import COMPARE, OPERATIONS, refused

from bayes_sym.conversion import as_quantity
from bayes_sym.evaluator.residuals import Clock, Ends, Timer, after, timed
from bayes_sym.evaluator.translation import Translation, expanded
from bayes_sym.kernel.polynomial import Poly, normal
from bayes_sym.terms.arithmetic import Alias, Num, Parameter
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Statistic, Tally
from bayes_sym.terms.events import And, Compare, Count, Each, In, Is, Minus, Named, Not, Or, Value, Variable
from bayes_sym.terms.functions import Absolute, Greatest, Least, Power, Remainder
from bayes_sym.terms.quantities import P
from bayes_sym.terms.random_numbers import Choice
from bayes_sym.terms.steps import ChainStep, NthDraw
from bayes_sym.terms.waiting import First, Never, SoFar, Through

DIE, COIN, n = Variable("Die", [1, 2, 3]), Variable("Coin", ["heads", "tails"]), Parameter("n")
(ONE, TWO, THREE), HEADS, die = DIE.events, COIN.events[0], Value(DIE)
A, B = First(ONE), First(Or(TWO, And(THREE, HEADS)))
ones, twos, threes = (SoFar(Count(event)) for event in DIE.events)
PATHS = [random.Random(seed).choices(range(6), k=12) for seed in range(16)] + [
    [0, 1, 0, 1, 2, 4],
    [4, 4, 4, 4, 4, 0, 2],
]
N = 3
FOLDS = {"sum": sum, "max": max, "min": min}


def that(left, sign, right):
    return Compare(sign, as_quantity(left), as_quantity(right))


def mod(top, bottom):
    return Remainder(top, as_quantity(bottom))


def through(name, first, last, body=die):
    return Through(name, first, False, body, as_quantity(last))


def meaning(term, path, first, now=1):
    """An outcome is twice the position of the die, plus that of the coin. `now` is the number of the current draw."""

    def inner(part, at=now):
        return meaning(part, path, first, at)

    match term:
        case Variable():
            at = term.index if isinstance(term, Draw) else inner(term.number) if isinstance(term, ChainStep) else now
            return divmod(path[int(at) - first], 2)[getattr(term, "source", term) is COIN]
        case Is(variable, position):
            return inner(variable) == position
        case Value(variable):
            return inner(variable) + 1
        case Num():
            return term.value
        case Parameter():
            return N
        case First(event):
            return next((at for at in range(first, first + len(path)) if inner(event, at)), inf)
        case SoFar(number):
            return sum(inner(number, at) for at in range(first, now + 1))
        case Through(name, start, _, body, last):
            return FOLDS[name](inner(body, at) for at in range(start, int(inner(last)) + 1))
        case Statistic():
            return FOLDS[term.name](inner(term.body, at) for at in term.draws)
        case Named() | Tally():
            return inner(term.meaning)
    parts = list(map(inner, term.parts))
    match term:
        case Compare(sign):
            return COMPARE[sign](*parts)
        case Remainder():
            return parts[0] % parts[1]
        case Minus():
            return parts[0] and not parts[1]
    return {**OPERATIONS, And: all, Or: any, Not: lambda p: not p[0], Count: sum, Never: lambda p: p == [inf]}[
        type(term)
    ](parts)


def assert_followed(events, firsts=(1, 0)):
    for (at, event), first in product(enumerate(events), firsts):
        translation, is_true, decided = Translation([DIE, COIN], first), bool((at + first) % 2), 0
        start = timed(translation.event(event) if is_true else translation.event(Not(event)), N)
        for path in PATHS:
            node, draws = start, iter(path)
            while not isinstance(node, bool) and (outcome := next(draws, None)) is not None:
                node = after(node, outcome)
            if isinstance(node, bool):
                decided += 1
                assert node == (meaning(event, path, first) == is_true), (event, first, path)
        assert decided > len(PATHS) / 2, event


def test_waits_against_numbers_and_each_other():
    assert_followed(
        [
            *(that(A, sign, n - 1) for sign in ("=", "<", ">=")),
            *(that(A, sign, bound) for sign in (">", ">=", "=") for bound in (-1, 0, 1)),
            that(4, "<", 2 * A),
            that(A / 2, "<", 1),
            that(A + 1, "<", B),
            that(2 * A, ">=", 2 * B + 4),
            that(B, "=", Alias("A", A)),
            that(Least(A, B + 1, n), "=", 2),
            that(Greatest(A, Num(2), Least(A, B) + 2), "<=", 3),
            Never(A),
            Not(Never(A + 1)),
        ]
    )


def test_the_remainder_of_a_wait():
    assert_followed([that(mod(A, 1), "=", 0)])
    assert_followed([that(mod(A, 3), "=", 1), that(mod(A + 1, 3), "<", 1), that(2, ">", 2 * mod(A - 1, 4))])


def test_connectives_and_single_draws():
    second, last, early = Draw(DIE, 2), NthDraw(DIE, "n", 0), that(A, "<", 3)
    events = [And(early, second.events[1]), Or(last.events[0], early), Minus(early, Named("E", that(B, "=", 1)))]
    events += [
        that(1, "<", 2),
        that(2, "<", 1),
        that(Value(last), ">", 1),
        Not(And(early, ChainStep(DIE, "", 3).events[0])),
    ]
    assert_followed(events)
    assert_followed([ONE, Tally((1, 1), ONE, TWO), that(die + Count(HEADS), "=", 2)], firsts=[1])


def test_sums_over_draws():
    count = through("sum", 1, n, Count(ONE))
    assert_followed(
        [
            that(count, ">=", n - 1),
            that(2 * count, "<", n),
            that(through("sum", 2, n + 1), "<", 6),
            that(through("sum", 2, n + 1), ">=", 2 * n),
            that(through("sum", 2, 2 + n - n), "=", 1),
            that(through("sum", 1, n) - 2 * count, ">", 4),
            that(Occurrences(2, 4, ONE), "=", Occurrences(2, 4, HEADS)),
            that(mod(through("sum", 2, n), 3), "=", 0),
            that(2 * mod(Alias("S", Fold("sum", range(1, 4), die)), 3), "!=", 4),
        ]
    )


def test_the_largest_and_the_least():
    events = [that(through(name, 2, n), sign, 2) for name in ("max", "min") for sign in ("<", "=", ">")]
    assert_followed([*events, that(4 - 2 * through("min", 1, n), "<", 0), that(2, "<=", through("max", 2, n))])
    assert_followed([that(through("max", 1, n, die / 2) / 2, ">", Fraction(1, 2))])


def test_waits_for_the_counts_so_far():
    tests = [
        that(ones, "=", 2),
        Not(that(SoFar(die), "<", 5)),
        that(2 * ones - twos, ">=", 1),
        And(that(mod(Alias("K", threes), 2), "=", 1), Not(THREE)),
        that(Absolute(ones - twos), "=", 2),
        Not(that(Greatest(ones, twos, threes), "<", 2)),
        that(Least(ones, twos), ">", 0),
        that(0 * Absolute(die - 2) + SoFar(Absolute(die - 2)), ">", 1),
        that(SoFar(Absolute(die - 2) + Greatest(die, Num(2)) + Least(die, Num(2))), ">", 9),
    ]
    assert_followed([that(First(test), sign, 3) for test in tests for sign in "=<"], firsts=[1])


def test_numbers_as_totals_over_draws():
    leaves = [A, Least(A, B + 1), Value(Draw(DIE, 2)), through("sum", 2, n), Occurrences(1, 3, ONE)]
    for leaf, first, path in product(
        [*leaves, Count(Draw(DIE, 2).events[0], Draw(COIN, 2).events[0])], (0, 1), PATHS[:5]
    ):
        event, gain = Translation([DIE, COIN], first).factor(leaf)
        gain, total, draws = gain._replace(wait=timed(gain.wait, N)), 0, iter(path)
        while gain:
            brought, gain = gain.after(next(draws))
            total += brought
        assert event is True and total == meaning(leaf, path, first)
    translation = Translation([DIE], 1)
    assert translation.factor(Count(Never(A))) == (Ends(translation.wait(A), False), None)


def test_at_the_least_horizon_every_clock_has_a_draw_to_run():
    translation = Translation([DIE], 1)
    assert translation.wait(Num(2)) == Timer(2) and (translation.horizon, translation.least) == (None, None)
    for offset, least in [(3, -2), (-1, 2), (1, 2)]:
        assert translation.wait(2 * n + offset) == Clock(offset)
        assert (translation.horizon, translation.least) == (normal(2 * n), least)
    translation = Translation([DIE], 1)
    translation.event(that(through("max", 3, n), "=", 2))
    assert translation.least == 3


def test_the_outcomes_that_nothing_tells_apart():
    translation = Translation([DIE], 1)
    assert translation.kinds() == [[0, 1, 2]]
    translation.wait(First(In(DIE, (0, 2))))
    assert translation.kinds() == [[0, 2], [1]]


def test_a_number_as_a_polynomial_in_its_random_parts():
    count = Occurrences(1, 2, ONE)
    found = expanded(n * A * A + P(HEADS) * count + 2 * count + 1 / n + Least(A, B))
    assert found == {(A, A): normal(n), (count,): normal(P(HEADS) + 2), (): normal(1 / n), (Least(A, B),): Poly.of(1)}
    assert expanded(Count(ONE, HEADS)) == {(Count(ONE),): Poly.of(1), (Count(HEADS),): Poly.of(1)}
    assert expanded(Choice(ONE, n, Num(0))) == {(Count(ONE),): normal(n)}
    refused(expanded, 1 / (A + n))


def test_what_cannot_be_followed():
    total, second, doubtful = through("sum", 1, n), Draw(DIE, 2), 1 / (die - 1)
    B = First(TWO)  # of the die alone, or each would be refused for the coin
    of_waits = [
        A * B,
        A * B + A,
        A + B,
        2 * A - B,
        A - B - First(THREE),
        A - B - n,
        A - B + Num(1, 2),
        A - Num(3, 2),
        n * A,
    ]
    of_waits += [
        mod(A, 2) - n,
        mod(A, 2) - B,
        mod(A, n),
        Least(A - 1, B),
        Least(2 * A, B),
        Least(A, Num(0)),
        Absolute(A),
    ]
    of_waits += [Power(Num(2), A), Least(A, n) - 2 * n, A - A, A - total, 0 * doubtful + A]
    of_sums = [
        total - through("sum", 2, n),
        total - through("sum", 1, n + 1),
        total - through("max", 1, n),
        total - n * n,
    ]
    of_sums += [
        through("max", 1, n) - through("max", 1, n, -die),
        mod(through("max", 1, n), 2),
        through("max", 1, n) - n,
    ]
    of_sums += [through("distinct", 1, n), through("sum", 0, n), Fold("sum", range(1, 6, 2), die), die + Value(second)]
    of_sums += [mod(total, 2) - own for own in (2, -1, n, total)]
    of_sums += [through("sum", 1, n, doubtful), through("sum", 1, n, A), through("sum", 1, n, Count(HEADS))]
    tests = [second.events[0], ChainStep(DIE, "n", 0).events[0], that(die, "=", Value(second)), Never(A), HEADS]
    tests += [
        Compare("=", DIE, second),
        that(ones, "=", die),
        that(ones + 0 * doubtful, "=", 1),
        that(mod(ones, 2), "<", 1),
    ]
    for number in [*of_waits, *of_sums, *map(First, tests), die - n, die - P(HEADS)]:
        refused(Translation([DIE], 1).event, that(number, "=", 0))
    for number in (Absolute(A - B), Greatest(A - 3, Num(0)), mod(A, -3), through("max", 0, n), mod(A, n - n)):
        refused(Translation([DIE], 1).event, that(number, ">", 0))
    for leaf in (through("max", 1, n), through("sum", 0, n), Count(ONE, second.events[0])):
        refused(Translation([DIE], 1).factor, leaf)
    refused(Translation([DIE], 1).event, Each("", ONE & second.events[0]))


def test_what_may_have_no_value_is_not_followed():
    refused(Translation([DIE], 1).wait, First(that(ones + 0 * (1 / twos), "=", 1)))
    refused(Translation([DIE], 1).factor, through("sum", 1, n, 1 / (die - 1)))


def test_a_letter_stands_for_a_share_of_the_draws():
    longer, count = (through("sum", 1, last, Count(ONE)) for last in (2 * n, n))
    assert Translation([DIE], 1).event(that(2 * longer, "=", 2 * n)) == Translation([DIE], 1).event(
        that(2 * count, "=", n)
    )
