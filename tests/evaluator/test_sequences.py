"""Counting the sequences of draws in an event, against the list of all sequences."""

import random
from fractions import Fraction
from math import comb, perm
from unittest.mock import patch

import pytest
from built import stops_in_time
from plain import chance_of, draws_of, random_count, random_event, refused, urn_of, with_trials, with_urns

from bayes_sym.evaluator import sequences
from bayes_sym.evaluator.elimination import TooWide
from bayes_sym.evaluator.sequences import Ways, blocks_of, reach, spans, ways
from bayes_sym.kernel.diagram import constraints, diagram, positions, summary
from bayes_sym.terms.arithmetic import Num
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Summary, Tally
from bayes_sym.terms.events import EMPTY, OMEGA, And, Compare, In, Or, Value, Variable

COIN, BALL = Variable("Coin", ["heads", "tails"]), Variable("Ball", ["red", "green", "blue"])
(HEADS, TAILS), (RED, GREEN, BLUE) = COIN.events, BALL.events


def counted(source, event):
    return ways(source, constraints(event))


def count_is(sign, first, last, event, wanted):
    return Compare(sign, Occurrences(first, last, event), Num(wanted))


def assert_counts(source, contents, draws, events, with_replacement=True):
    first = [(Fraction(balls, sum(contents)), {source: at}) for at, balls in enumerate(contents)]
    emptied = with_urns(first, draws, [urn_of(contents, source, OMEGA)])
    replaced = with_trials(first, source, draws) if with_replacement else ()
    for event in events:
        found = counted(source, event)
        balls = [sum(contents[at] for at in positions(kind)) for kind in found.kinds]
        assert sorted(at for values in found.values for at in values) == list(range(len(contents)))
        assert found.weighted(perm, balls) == chance_of(event, emptied) * perm(sum(contents), found.draws)
        if replaced:
            assert found.weighted(pow, balls) == chance_of(event, replaced) * sum(contents) ** found.draws


def test_events_about_single_draws():
    chance, draws = random.Random(1), draws_of(BALL, 3)
    events = [And(*(random_event(chance, draws, chance.randint(0, 2)) for _ in "12")) for _ in range(60)]
    assert_counts(BALL, (3, 2, 4), 3, events)


def test_long_counts_with_single_draws():
    chance = random.Random(2)

    def events(source, count):
        for _ in range(count):
            parts = [random_count(chance, source, 8), random_event(chance, draws_of(source, 8), 1)]
            parts.append(chance.choice([random_count(chance, source, 8), *parts]))
            yield chance.choice([And(*parts), And(*parts[:2]), Or(*parts), Or(*parts[:2]) & parts[2]])

    assert_counts(COIN, (7, 2), 8, events(COIN, 25), with_replacement=False)
    assert_counts(BALL, (1, 6, 1), 8, events(BALL, 25), with_replacement=False)


def test_counts_that_are_pinned():
    two = count_is("=", 1, 7, HEADS, 2)
    third, flipped = Draw(COIN, 3).events[0], Compare("=", Num(2), two.left)
    events = [two, ~two, two & third, Or(two, third), flipped, two & count_is("=", 2, 8, TAILS, 4)]
    events += [count_is("=", 1, 7, event, wanted) for event in (HEADS & TAILS, In(COIN, (0, 1))) for wanted in (0, 7)]
    assert_counts(COIN, (5, 4), 8, [*events, count_is(">=", 1, 7, HEADS, 2), count_is("=", 1, 7, HEADS, -1)])


def test_the_kinds_are_those_that_the_event_tells_apart():
    assert counted(BALL, GREEN & Draw(BALL, 5).events[1]) == Ways([5, 2], {(0, 2): 1})
    assert counted(BALL, OMEGA) == Ways([7], {(0,): 1}) and counted(BALL, EMPTY) == Ways([7], {})
    assert list(counted(BALL, Or(RED, Draw(BALL, 2).events[0])).counts.items()) == [((1, 1), 2), ((2, 0), 1)]
    assert counted(BALL, EMPTY).draws == 0


def test_a_tally_of_many_draws_is_one_way():
    with patch.object(sequences, "MOST_WAYS", 1):
        found = counted(BALL, Tally((300, 200, 100), RED, GREEN, BLUE))
    with patch.object(sequences, "MOST_WAYS", 2):
        assert counted(COIN, HEADS & count_is("=", 1, 9, HEADS, 2)).counts == {(2, 7): 8}
    assert found == Ways([1, 2, 4], {(300, 200, 100): comb(600, 300) * comb(300, 200)})


def test_too_many_ways_are_not_listed():
    with pytest.raises(TooWide) as raised:
        counted(BALL, count_is("<=", 1, 706, RED, 705) & count_is("<=", 1, 706, GREEN, 705))
    assert raised.value.args[0] > raised.value.args[1] == 250_000
    with pytest.raises(TooWide), patch.object(sequences, "MOST_WAYS", 20):
        counted(COIN, count_is(">", 1, 9, HEADS, 3) & count_is(">", 10, 18, HEADS, 3))
    stops_in_time(ways, COIN, constraints(HEADS))


def test_the_draws_that_an_event_is_about():
    long = Compare("=", Occurrences(3, 9, RED), Occurrences(2, 4, BLUE))
    assert spans(BALL, [BALL, Draw(BALL, 12), summary(long.left)]) == [range(1, 2), range(12, 13), range(3, 10)]
    refused(spans, BALL, [BALL, COIN])
    refused(spans, BALL, [Summary(long.left, range(3))])
    refused(counted, BALL, Compare("=", Fold("distinct", range(1, 9), BALL), Num(2)))
    refused(counted, COIN, long)
    refused(counted, COIN, RED)


def test_large_counts_are_exact():
    found = counted(COIN, count_is(">", 1, 200, HEADS, 90))
    assert found.counts == {(heads, 200 - heads): comb(200, heads) for heads in range(91, 201)}


def test_that_no_draw_goes_past_a_value_is_said_of_each():
    die = Variable("Die", [3, 1, 4, 2])
    world = with_trials([(Fraction(at + 1, 10), {die: at}) for at in range(4)], die, 4)
    largest, least = (Fold(name, range(first, 4), Value(die)) for name, first in (("max", 1), ("min", 2)))
    either = Or(Draw(die, 4).events[0], Draw(die, 2).events[1])
    with patch("bayes_sym.kernel.diagram.MOST_SPELLED_OUT", 1):
        for top, bottom in [(1, 1), (2, 2), (3, 2), (4, 3), (4, 4), (2, 3)]:
            event = And(Compare("<=", largest, Num(top)), Compare(">=", least, Num(bottom)), either, ~die.events[3])
            found = counted(die, event)
            rates = [sum(Fraction(at + 1, 10) for at in values) for values in found.values]
            assert found.weighted(pow, rates) == chance_of(event, world)
        for fold, sign, bound in [(largest, ">=", 2), (largest, "!=", 2), (least, "<=", 3), (least, "=", 3)]:
            refused(counted, die, Compare(sign, fold, Num(bound)))
        refused(counted, die, Compare("=", Fold("sum", range(1, 4), Value(die)), Num(12)))


def test_draws_in_the_same_stretches_are_one_block():
    assert blocks_of([range(1, 6, 2), range(2, 5)], {7: 1}, 3) == {(1, 3): 2, (2, 3): 2, (3, 3): 1, (0, 1): 1}


def test_the_values_that_a_variable_has_in_an_event():
    assert reach(diagram(Or(HEADS & GREEN, TAILS & BLUE)), BALL) == 6
    assert reach(diagram(Or(HEADS, GREEN)), BALL) == 7


def test_too_many_shares_of_a_block_are_not_listed():
    with pytest.raises(TooWide), patch.object(sequences, "MOST_WAYS", 5):
        sequences._splits(5, [5, 5])
