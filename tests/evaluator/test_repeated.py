"""A distribution carried on to later draws, against the list of all sequences."""

import random
from fractions import Fraction

from built import assert_agrees, assert_value, network_of, stops_in_time
from plain import (
    draws_of,
    eq,
    random_count,
    random_event,
    random_tables,
    refused,
    urn_of,
    with_trials,
    with_urns,
    world_of,
)

from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.reals import EPSILON, exact, square_root
from bayes_sym.evaluator.repeated import extended
from bayes_sym.terms.arithmetic import Num, Parameter
from bayes_sym.terms.draws import Draw, Occurrences, Trials
from bayes_sym.terms.events import OMEGA, And, Compare, In, Or, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence

BALL, BOX = Variable("Ball", ["white", "black", "red"]), Variable("Box", ["one", "two", "three"])
(WHITE, BLACK, _), (ONE, TWO, THREE), (RAIN, HEADS) = BALL.events, BOX.events, events("rain heads")
WEATHER, COIN = RAIN.variable, HEADS.variable
SECOND, THIRD = (Draw(BALL, index).events[0] for index in (2, 3))
TRIALS = Trials(BALL, Group(BOX))


def boxes(*rows, prior=(1, 1, 1)):
    weights = [Fraction(weight, sum(row)) for row in rows for weight in row]
    return {BOX: ((), [Fraction(weight, sum(prior)) for weight in prior]), BALL: ((BOX,), weights)}


def either_base(chance, tables):
    return network_of(tables) if chance.random() < 0.7 else Points(world_of(tables), {})


def assert_all_agree(chance, distribution, world, variables, times):
    for _ in range(times):
        event = random_event(chance, variables, chance.randint(0, 2))
        given = And(*(random_event(chance, variables, chance.randint(0, 1)) for _ in "12"))
        assert_agrees(distribution, world, event, given, chance.sample(variables, chance.choice([0, 1, 1, 2])))


def test_trials_in_each_case():
    chance = random.Random(1)
    for each in [[BOX], [], [ONE], [BOX, WEATHER], [Or(ONE, RAIN)], [WEATHER, TWO], [BOX, RAIN]]:
        tables = random_tables(chance, {WEATHER: (), BOX: (WEATHER,), BALL: (BOX, WEATHER)}, zeros=len(each) > 1)
        distribution = extended(either_base(chance, tables), [P(RAIN) > 0, Trials(BALL, Group(*each))])
        world = with_trials(world_of(tables), BALL, 3, each)
        assert_all_agree(chance, distribution, world, [WEATHER, BOX, *draws_of(BALL, 3)], 10)


def test_the_rows_of_one_case_are_pooled():
    tables = random_tables(random.Random(5), {WEATHER: (), BOX: (), BALL: (BOX, WEATHER)}, zeros=False)
    for each in ([TWO], [WEATHER, TWO], [BOX, RAIN]):
        distribution = extended(network_of(tables), [Trials(BALL, Group(*each))])
        assert_value(distribution, P(SECOND | THREE & RAIN), with_trials(world_of(tables), BALL, 2, each))


def test_an_urn_in_each_case():
    chance = random.Random(2)
    urns = [urn_of((2, 1, 0), BALL, ONE), urn_of((1, 2, 2), BALL, ~ONE)]
    for _ in range(4):
        tables = {**boxes((2, 1, 0), (1, 2, 2), (1, 2, 2)), **random_tables(chance, {WEATHER: (BALL,)})}
        distribution, world = extended(either_base(chance, tables), urns), with_urns(world_of(tables), 3, urns)
        assert all(map(distribution.holds, urns))
        assert_all_agree(chance, distribution, world, [WEATHER, BOX, *draws_of(BALL, 3)], 10)
    refused(distribution.value, P(Draw(BALL, 4).events[0] & SECOND))


def test_long_counts_of_two_variables():
    chance = random.Random(3)
    tables = random_tables(chance, {WEATHER: (), COIN: (WEATHER,)}, zeros=False)
    distribution = extended(network_of(tables), [Trials(COIN, Group(RAIN))])
    world = with_trials(world_of(tables), COIN, 7, [RAIN])
    always, never = (Compare("=", Occurrences(1, 7, In(COIN, some)), Num(7)) for some in ((0, 1), ()))
    later = Compare("=", Occurrences(2, 8, In(COIN, (0, 1))), Num(7))
    assert [distribution.value(P(event)) for event in (always, never, later)] == [1, 0, 1]
    assert distribution.value(P(Or(always, later) & Or(~always, later))) == 1
    for _ in range(6):
        count, other = random_count(chance, COIN, 7), random_event(chance, [WEATHER, *draws_of(COIN, 2)], 1)
        assert_value(distribution, Prob(chance.choice([count & other, Or(count, other)])), world)
    both = extended(network_of({**tables, **boxes(*[(1, 1, 0)] * 3)}), [Trials(COIN, Group(RAIN)), TRIALS])
    heads, white = (Compare("=", Occurrences(1, 7, event), Num(7)) for event in (HEADS, WHITE))
    assert both.value(P(Or(heads, white))) == 1 - (1 - distribution.value(P(heads))) * Fraction(127, 128)


def test_two_variables_that_are_both_drawn():
    chance = random.Random(4)
    tables = random_tables(chance, {WEATHER: (), COIN: (WEATHER,), BALL: (COIN,)}, zeros=False)
    statements = [Trials(COIN, Group(WEATHER)), Trials(BALL, Group(Draw(COIN, 2)))]
    world = with_trials(with_trials(world_of(tables), COIN, 2, [WEATHER]), BALL, 2, [Draw(COIN, 2)])
    distribution = extended(network_of(tables), statements)
    assert all(map(distribution.holds, statements))
    assert_all_agree(chance, distribution, world, [WEATHER, *draws_of(COIN, 2), *draws_of(BALL, 2)], 15)


def test_a_first_draw_may_be_the_condition_of_other_draws():
    statements = [TRIALS, Trials(BOX, Group())]
    assert all(map(extended(network_of(boxes(*[(1, 1, 0)] * 3)), statements).holds, statements))


def test_no_statement_is_taken_on_trust_once_its_draws_are_made_anew():
    base = Points(world_of(boxes((1, 0, 0), (0, 1, 0), (0, 0, 1))), {})
    unconditional = Trials(BALL, Group())
    refused(extended(extended(base, [unconditional]), [TRIALS]).holds, unconditional)
    on_later = Trials(BALL, Group(Draw(BOX, 2)))
    refused(extended(base, [on_later, Trials(BOX, Group(BALL))]).holds, on_later)


def test_statements_about_first_and_later_draws():
    p = Parameter("p")
    distribution = extended(network_of(boxes((1, 1, 0), (1, 0, 3), (3, 1, 0)), {p: Fraction(1, 2)}), [TRIALS])
    assert distribution.holds(TRIALS) and not distribution.is_family
    assert distribution.holds(eq(P(WHITE), p)) and distribution.holds(eq(P(WHITE), P(SECOND)))
    assert not distribution.holds(P(WHITE) > p) and not distribution.holds(P(SECOND) > p)
    assert distribution.holds(Independence(OMEGA, Group(BOX), Group(WHITE), Group(SECOND)))
    assert not distribution.holds(Independence(OMEGA, Group(), Group(WHITE), Group(SECOND)))
    refused(distribution.holds, Trials(BALL, Group()))
    refused(distribution.holds, Trials(BOX, Group()))
    stops_in_time(distribution.value, P(THIRD))


def test_an_urn_holds_if_the_first_draw_is_from_it():
    urn, wider = urn_of((1, 1, 0), BALL, ONE), urn_of((2, 2, 0), BALL, ~TWO)
    even, uneven = (1, 1, 0), (2, 1, 1)
    assert extended(network_of(boxes(even, uneven, uneven)), [urn]).holds(urn)
    assert not extended(network_of(boxes(uneven, even, even)), [urn]).holds(urn)
    assert not extended(network_of(boxes(even, even, uneven)), [wider]).holds(wider)
    overlapping = extended(network_of(boxes(even, even, even)), [urn, wider])
    assert overlapping.holds(urn) and not overlapping.holds(wider)
    other = urn_of((2, 0, 0), BALL, ONE)
    assert not extended(network_of(boxes(even, even, even)), [urn, other]).holds(other)
    misfit = extended(network_of(boxes(even, even, even)), [other])
    assert misfit.value(P(SECOND | BLACK & ONE)) == Fraction(1, 2) and not misfit.holds(other)
    assert extended(network_of(boxes(uneven, even, even, prior=(0, 1, 1))), [urn, wider]).holds(wider)
    # Where no urn's condition holds, each draw is like the first.
    partial = extended(network_of(boxes(even, uneven, uneven)), [urn])
    assert [partial.value(P(WHITE & SECOND | box)) for box in (ONE, TWO)] == [0, Fraction(1, 4)]


def test_algebraic_rates_and_families():
    root, small = square_root(Fraction(1, 2)), exact(EPSILON)
    tossed = [Trials(COIN, Group())]
    distribution = extended(network_of({COIN: ((), (root, 1 - root))}), tossed)
    assert distribution.value(P(Draw(COIN, 2).events[0] & Draw(COIN, 3).events[0])) == Fraction(1, 2)
    assert extended(network_of({COIN: ((), (small, 1 - small))}), tossed).is_family
    mixed = extended(network_of({BALL: ((), (Fraction(1, 2), root / 2, (1 - root) / 2))}), [Trials(BALL, Group())])
    assert mixed.holds(eq(P(WHITE & Draw(BALL, 2).events[1] & Draw(BALL, 3).events[1]), Num(1, 16)))


def test_there_is_one_way_of_drawing():
    base, urn = network_of(boxes(*[(1, 1, 0)] * 3)), urn_of((1, 1, 0), BALL, ONE)
    assert extended(base, [P(WHITE) > 0]) is base
    for statements in ([TRIALS, urn], [urn, TRIALS], [TRIALS, Trials(BALL, Group())], [Trials(BALL, Group(BLACK))]):
        refused(extended, base, statements)
    refused(extended, Points([(1, {})], {}), [urn_of((1, 1, 0), BALL, SECOND & THREE)])


def test_an_urn_may_be_emptied():
    urn = urn_of((5, 3), COIN, OMEGA)
    distribution = extended(network_of({COIN: ((), (5, 3), 8)}), [urn])
    every, five = (Compare("=", Occurrences(1, 8, event), Num(n)) for event, n in [(In(COIN, (0, 1)), 8), (HEADS, 5)])
    assert distribution.value(P(every)) == distribution.value(P(five)) == 1


def test_a_base_that_lists_only_some_outcomes():
    points = [(Fraction(1, 3), {BOX: box, BALL: ball}) for box, ball in [(0, 0), (0, 1), (1, 2)]]
    distribution, world = extended(Points(points, {}), [TRIALS]), with_trials(points, BALL, 3, [BOX])
    assert_agrees(distribution, world, ONE & Or(BLACK, THIRD), SECOND & Draw(BALL, 3).events[1], [BOX])
    assert_agrees(distribution, world, ONE & Or(BLACK, THIRD), SECOND, [BALL])
