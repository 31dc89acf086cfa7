"""A distribution carried on to later draws, against the list of all sequences."""

import random
from fractions import Fraction
from itertools import product
from unittest.mock import patch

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
from bayes_sym.terms.draws import Draw, Occurrences, Trials, WholeSeries
from bayes_sym.terms.events import OMEGA, And, Compare, Count, In, Or, Value, Variable, events
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence

BALL, BOX = Variable("Ball", ["white", "black", "red"]), Variable("Box", ["one", "two", "three"])
(WHITE, BLACK, _), (ONE, TWO, THREE), (RAIN, HEADS) = BALL.events, BOX.events, events("rain heads")
WEATHER, COIN = RAIN.variable, HEADS.variable
SECOND, THIRD = (Draw(BALL, index).events[0] for index in (2, 3))
TRIALS = Trials(BALL, Group(BOX))
AGAIN, FAIR = Draw(COIN, 2).events[0], ((), (Fraction(1, 2), Fraction(1, 2)))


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
        for prob in (P(SECOND | THREE & RAIN), P(SECOND & Or(THREE, RAIN))):
            assert_value(distribution, prob, with_trials(world_of(tables), BALL, 2, each))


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


def test_an_urn_may_be_filled_by_other_variables():
    size, half = Variable("Size", [0, 1, 3]), Fraction(1, 2)
    urn = urn_of((Value(size), 2 - Value(size)), COIN)
    tables = {size: ((), [Fraction(1, 3)] * 3), COIN: ((size,), (0, 1, half, half, half, half))}
    distribution = extended(network_of(tables), [urn])
    assert distribution.holds(urn) and distribution.urns == [urn, urn, None]
    assert [distribution.value(P(HEADS & AGAIN | case)) for case in size.events] == [0, 0, Fraction(1, 4)]
    lettered = urn_of((Parameter("p"), 1), COIN)
    for value in (1, -1):
        assert extended(network_of({COIN: FAIR}, {Parameter("p"): value}), [lettered]).holds(lettered) == (value > 0)


def test_urns_may_overlap_where_they_agree():
    urns = [urn_of((1, 1), COIN, RAIN), urn_of((1, 1), COIN, ONE)]
    distribution = extended(network_of({**boxes(*[(1, 1, 0)] * 3), WEATHER: FAIR, COIN: FAIR}), urns)
    assert distribution.causes == (WEATHER, BOX) and all(map(distribution.holds, urns))


def test_a_later_draw_may_be_a_node_with_children():
    second, urn = Draw(COIN, 2), urn_of((2, 2), COIN)
    for statement, table in [(urn, ((1, 2, 2, 1), 3)), (Trials(COIN, Group()), ((1, 1, 1, 1), 2))]:
        first = world_of({COIN: FAIR})
        drawn = with_urns(first, 3, [urn]) if statement is urn else with_trials(first, COIN, 3)
        rain = [(Fraction(1, 5), Fraction(4, 5)), (1, 0)]
        world = [(w * rain[own[second]][at], {**own, WEATHER: at}) for w, own in drawn for at in (0, 1)]
        tables = {COIN: FAIR, second: ((COIN,), *table), WEATHER: ((second,), [*rain[0], *rain[1]])}
        base = network_of({**boxes(*[(1, 1, 0)] * 3), Draw(BALL, 2): ((BALL,), (1, 1, 0) * 3, 2), **tables})
        distribution = extended(base, [TRIALS, statement])
        assert distribution.anchors == (COIN, second) and distribution.holds(statement)
        assert_all_agree(random.Random(6), distribution, world, [WEATHER, *draws_of(COIN, 3)], 6)
        for event in (RAIN, ~RAIN):
            assert_value(distribution, P(event & HEADS & Draw(COIN, 3).events[0]), world)


def test_the_table_of_a_later_draw_goes_by_the_way_of_drawing():
    second, third, tossed = Draw(COIN, 2), Draw(COIN, 3), [Trials(COIN, Group(WEATHER))]
    below, start = ((COIN,), (1, 1, 1, 1), 2), {WEATHER: FAIR, COIN: FAIR}
    for later in (
        {second: FAIR},
        {second: below, third: FAIR},
        {second: ((WEATHER, COIN), (2, 2, 2, 2, 2, 2, 1, 3), 4)},
    ):
        refused(extended, network_of(start | later), tossed)
    certain = network_of({WEATHER: ((), (1, 0)), COIN: FAIR, second: below, third: below})
    assert extended(certain, tossed).value(P(AGAIN & Draw(COIN, 4).events[0])) == Fraction(1, 4)


def apart(*groups, given=OMEGA, each=()):
    return WholeSeries(Independence(given, Group(*each), *(Group(*group) for group in groups)))


def test_whole_series_are_independent_if_all_that_they_rest_on_is():
    tables, later = {WEATHER: FAIR, COIN: FAIR}, Draw(WEATHER, 2)
    for base in (network_of(tables), Points(world_of(tables), {})):
        both = extended(base, [Trials(COIN, Group()), Trials(WEATHER, Group())])
        for groups in ([[COIN], [WEATHER]], [[COIN, AGAIN], [WEATHER]], [[COIN], [later]]):
            assert both.holds(apart(*groups))
        for statement in (
            apart([COIN], [COIN]),
            apart([COIN], [AGAIN]),
            apart([AGAIN], [WEATHER], [COIN]),
            apart([COIN], [WEATHER], given=AGAIN),
            apart([COIN], [WEATHER], each=[later]),
            apart([COIN], [WEATHER], given=Or(HEADS, RAIN)),
        ):
            refused(both.holds, statement)
    chained = extended(network_of(tables), [Trials(WEATHER, Group()), Trials(COIN, Group(WEATHER))])
    assert chained.holds(apart([COIN], [later], each=[WEATHER]))
    sure = extended(network_of({COIN: ((), (1, 0))}), [Trials(COIN, Group())])
    refused(sure.holds, apart([COIN], [COIN]))
    # The first toss says nothing of the rain, but two of them do.
    tables = {BOX: ((), (1, 1, 1), 3), COIN: ((BOX,), (2, 0, 0, 2, 1, 1), 2), WEATHER: ((BOX,), (0, 1, 0, 1, 1, 0))}
    mixed = extended(network_of(tables), [Trials(COIN, Group(BOX))])
    assert mixed.holds(apart([COIN], [WEATHER]).independence) and mixed.holds(apart([COIN], [WEATHER], each=[BOX]))
    refused(mixed.holds, apart([COIN], [WEATHER]))
    tables = {COIN: FAIR, Draw(COIN, 2): ((COIN,), (1, 1, 1, 1), 2), WEATHER: ((Draw(COIN, 2),), (1, 0, 0, 1))}
    refused(extended(network_of(tables), [Trials(COIN, Group())]).holds, apart([COIN], [WEATHER]))


def test_an_urn_is_the_same_whatever_the_others_do():
    urn = urn_of((1, 1), COIN, others=[WEATHER])
    assert extended(network_of({WEATHER: FAIR, COIN: FAIR}), [urn]).holds(urn)
    refused(extended(network_of({WEATHER: FAIR, COIN: ((WEATHER,), (1, 0, 0, 1))}), [urn]).holds, urn)
    urns = [urn_of((1, 0), COIN, RAIN, others=[WEATHER]), urn_of((0, 1), COIN, ~RAIN, others=[WEATHER])]
    assert all(map(extended(network_of({WEATHER: FAIR, COIN: ((WEATHER,), (1, 0, 0, 1))}), urns).holds, urns))


def test_the_mean_of_a_number_of_many_variables():
    tables = random_tables(random.Random(7), {WEATHER: (), COIN: (WEATHER,)}, zeros=False)
    distribution = extended(network_of(tables), [Trials(COIN, Group(WEATHER))])
    world = with_trials(world_of(tables), COIN, 2, [WEATHER])
    with patch("bayes_sym.evaluator.distribution.MOST_CELLS", 1):
        for event, given in product((HEADS, AGAIN), (OMEGA, ~HEADS, ~AGAIN)):
            assert_value(distribution, Mean(Count(event, RAIN), given), world)
