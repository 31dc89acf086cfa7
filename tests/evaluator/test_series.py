"""The chance of an event about one variable's draws, against the list of all sequences."""

import random
from fractions import Fraction
from math import comb, perm
from unittest.mock import patch

import pytest
from built import stops_in_time
from plain import amount, draws_of, occurs, outcomes_of, random_event, random_statistic, refused, urn_of, with_urns

from bayes_sym.evaluator import fold, series
from bayes_sym.evaluator.elimination import TooWide
from bayes_sym.evaluator.reals import square_root
from bayes_sym.evaluator.schemes import Scheme
from bayes_sym.evaluator.series import Chances, TooFew
from bayes_sym.kernel import diagram as diagrams
from bayes_sym.kernel.diagram import constraints, summary
from bayes_sym.terms.arithmetic import Num
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Summary
from bayes_sym.terms.events import OMEGA, And, Compare, Or, Value, Variable

X, COIN = Variable("X", [3, -1, "1/2"]), Variable("Coin", ["heads", "tails"])
HEADS = COIN.events[0]


def chances(source, event, scheme, over=()):
    table, scale = Chances(source, over, constraints(event)).under(scheme)
    return [Fraction(weight, scale) for weight in table]


def position(variable, outcome):
    return variable.numbers.index(amount(variable, outcome)) if isinstance(variable, Summary) else outcome[variable]


def test_any_event_with_any_table():
    for added in (-1, 0, 2):
        assert_any_event(added)


def assert_any_event(added):
    chance, contents, draws = random.Random(added), (3, 1, 2), draws_of(X, 4)
    first = [(Fraction(balls, 6), {X: at}) for at, balls in enumerate(contents)]
    world = with_urns(first, 4, [urn_of(contents, X, added=added)])

    def part():
        sides = random_statistic(chance, X, 4), chance.choice([Num(1), Num(2), Num(3), random_statistic(chance, X, 4)])
        pair = Compare("=", *chance.sample(draws, 2))
        return chance.choice(
            [*[Compare(chance.choice(["=", "<", ">="]), *sides)] * 3, random_event(chance, draws, 0), pair]
        )

    with patch.multiple(diagrams, LONGEST_SPELLED_OUT=1, MOST_SPELLED_OUT=1), patch.object(series, "FEW_VALUES", 1):
        for _ in range(60):
            event = chance.choice([part(), And(part(), part()), Or(part(), part()) & part()])
            over = chance.sample(
                [*draws, *{summary(random_statistic(chance, X, 4)) for _ in "123"}], chance.choice([0, 0, 1, 2])
            )
            inside = [
                (weight, {v: position(v, outcome) for v in over}) for weight, outcome in world if occurs(event, outcome)
            ]
            wanted = [sum(weight for weight, own in inside if own == cell) for cell in outcomes_of(over)]
            assert chances(X, event, Scheme(contents, added), over) == wanted, (event, over)


def heads(sign, bound, draws):
    return Compare(sign, Occurrences(1, draws, HEADS), Num(bound))


def test_a_few_values_of_a_count_or_all_but_a_few_need_no_table():
    rare, second = Scheme((1, 999)), Draw(COIN, 2).events[0]
    with patch.object(series, "folded", None), patch("bayes_sym.evaluator.sequences.MOST_WAYS", 70):
        few = sum(comb(2000, k) * Fraction(1, 1000) ** k * Fraction(999, 1000) ** (2000 - k) for k in range(64))
        assert chances(COIN, heads("<", 64, 2000), rare) == [few] and chances(COIN, heads(">=", 64, 2000), rare) == [
            1 - few
        ]
        assert chances(COIN, heads(">", 1936, 2000), Scheme((999, 1))) == [few]
        assert chances(COIN, heads(">=", 1, 2000) & second, rare) == [Fraction(1, 1000)]


def test_a_wide_count_is_folded_unless_that_is_too_much():
    fair, event = Scheme((1, 1)), heads(">", 100, 201)
    with patch.object(series, "ways", None):
        assert chances(COIN, event, fair) == [Fraction(1, 2)]
    with patch.object(fold, "MOST_STEPS", 0):
        assert chances(COIN, heads("<=", 101, 203), fair) == [Fraction(1, 2)]
    some = Or(*(draw.events[0] for draw in draws_of(COIN, 208)[202:]))
    with patch.object(series, "folded", None):
        assert chances(COIN, event & some, fair) == [Fraction(63, 128)]


def test_irrational_rates_go_by_the_formula():
    root = square_root(Fraction(1, 2))
    scheme, both = Scheme.alike([root, 1 - root]), Draw(COIN, 2).events[0] & Draw(COIN, 3).events[0]
    (first, other), scale = Chances(COIN, [COIN], constraints(both)).under(scheme)
    assert scale == 1 and first * first == Fraction(1, 8) and first + other == Fraction(1, 2)
    either = constraints(Or(*(draw.events[0] for draw in draws_of(COIN, 2))))
    (top,), scale = Chances(COIN, (), either).under(scheme)
    assert (2 * root - top, scale) == (Fraction(1, 2), 1)
    with patch.object(series, "FEW_VALUES", 0):
        assert chances(COIN, heads("=", 8, 8), scheme) == [Fraction(1, 16)]
    refused(chances, COIN, Compare("=", Fold("distinct", range(1, 9), COIN), Num(1)), scheme)


def test_what_the_event_does_not_tell_apart_is_not_folded_apart():
    wide = Variable("Wide", range(1, 2001))
    largest, least = (Fold(name, range(1, 4), Value(wide)) for name in ("max", "min"))
    event = Compare("<=", largest, Num(1500)) & Compare(">", least, Num(500))
    assert chances(wide, event, Scheme((1,) * 2000, -1)) == [Fraction(perm(1000, 3), perm(2000, 3))]
    with pytest.raises(TooWide) as raised:
        chances(wide, OMEGA, Scheme((1,) * 2000), draws_of(wide, 3))
    assert raised.value.args == (2000**3, 5_000_000)


def test_no_more_draws_than_the_urn_holds():
    assert chances(COIN, Draw(COIN, 3).events[0], Scheme((2, 1), -1)) == [Fraction(2, 3)]
    with pytest.raises(TooFew, match="at least 4, found 3") as raised:
        chances(COIN, Draw(COIN, 4).events[0], Scheme((2, 1), -1))
    assert (raised.value.draws, raised.value.balls) == (4, 3)
    refused(chances, COIN, OMEGA, Scheme((2, 1), -1), [summary(Occurrences(1, 4, HEADS))])
    assert chances(COIN, OMEGA, Scheme((0, 0), -1)) == [1]


def test_independent_single_draws_are_followed_down_the_diagram():
    wide = Variable("Wide", range(1, 41))
    first, second, third = map(Value, draws_of(wide, 3))
    event = Compare("<", first, second) & Compare("<", second, third) & Draw(wide, 9).events[0]
    with patch.object(series, "ways", None):
        assert chances(wide, event, Scheme((1,) * 40)) == [Fraction(comb(40, 3), 40**4)]
        stops_in_time(Chances(wide, (), constraints(event)).under, Scheme((1,) * 40))
