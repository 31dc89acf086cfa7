"""Values and truth in a listed distribution, against plain enumeration."""

import random
from fractions import Fraction
from unittest.mock import patch

import pytest
from built import assert_agrees, assert_value, network_of, undefined
from plain import (
    COMPARE,
    amount,
    are_independent,
    draws_of,
    eq,
    occurs,
    random_arithmetic,
    random_event,
    random_number,
    random_parents,
    random_tables,
    random_world,
    refused,
    with_trials,
    world_of,
)

from bayes_sym.evaluator.distribution import CONSTANTS, Distribution, Points, happens
from bayes_sym.evaluator.reals import EPSILON, exact, sign
from bayes_sym.evaluator.repeated import extended
from bayes_sym.kernel.diagram import diagram
from bayes_sym.terms.arithmetic import Choose, Num, Parameter, Relation, Root, Sqrt, divide
from bayes_sym.terms.draws import Draw, Occurrences, Trials, UpTo
from bayes_sym.terms.events import OMEGA, Compare, Count, Each, Family, Value, Variable, events
from bayes_sym.terms.functions import Power
from bayes_sym.terms.means import Covariance, Mean, Variance
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import Graph, Group, Independence, Provided, Row
from bayes_sym.terms.steps import ChainStep, Whole
from bayes_sym.terms.tabled import Tabled
from bayes_sym.terms.waiting import First

A, B, C = events("A B C")
X, x = Variable("X", ["a", "b", "c"]), Parameter("x")
VARIABLES, H_I = [A.variable, B.variable, X], Each("i", Family("H", "k"))
HALF = Fraction(1, 2)
# A is certain, and B is as likely as not.
SURE = Points([(HALF, {A.variable: 0, B.variable: 0, X: 0}), (HALF, {A.variable: 0})], {x: 2})


def test_probabilities_and_tables():
    chance = random.Random(1)
    for _ in range(30):
        world, (event, given) = random_world(chance, VARIABLES), (random_event(chance, VARIABLES) for _ in "eg")
        points = Points(world, {})
        assert_agrees(points, world, event, given, chance.sample(VARIABLES, chance.randint(0, 2)))
        inside = [at for at, (_, outcome) in enumerate(world) if occurs(event, outcome)]
        assert points.inside(diagram(event)) == inside
        assert [at for at, (_, outcome) in enumerate(world) if happens(diagram(event), outcome)] == inside


def test_arithmetic_and_relations():
    chance, known = random.Random(2), {x: Fraction(-3, 2)}
    world = random_world(chance, VARIABLES)
    points = Points(world, known)
    for relation, compare in [*COMPARE.items()] * 12:
        left, right = (random_arithmetic(chance, [x, P(A), P(A | B), Choose(4, 2)], depth) for depth in (2, 0))
        assert_value(points, left, world, known)
        try:
            wanted = compare(amount(left, known, world), amount(right, known, world))
        except ZeroDivisionError:
            wanted = False
        assert points.holds(Relation(relation, left, right)) is wanted
    assert (divide(1, 3), divide(HALF, 3), divide(3, HALF)) == (Fraction(1, 3), Fraction(1, 6), 6)


def test_roots_and_sums():
    assert SURE.value(Sqrt(x) ** 2) == SURE.value(x / Sqrt(x) * Sqrt(x)) == 2
    assert SURE.value(Sqrt(x - 2)) == 0 and SURE.holds(eq(Root((1, 0, -2), 0), -Sqrt(x)))
    assert divide(2, SURE.value(Sqrt(x))) ** 2 == 2 == divide(SURE.value(Sqrt(8 * x**0)), 2) ** 2
    undefined(SURE.value, Sqrt(1 - x))
    assert SURE.value(Sum(Each("", X), P(Each("", X)) ** 2)) == HALF


def test_a_variable_left_out_has_its_last_value():
    assert [SURE.value(P(event)) for event in (*X.events, C)] == [HALF, 0, HALF, 0]
    assert [happens(diagram(event), {}) for event in X.events] == [False, False, True]


def test_a_posterior_needs_a_possible_condition():
    assert SURE.posterior(Draw(X, 1), ~B) == ([0, 0, HALF], HALF)
    undefined(SURE.posterior, X, ~A)


def test_what_the_distribution_does_not_fix_is_refused():
    for term in (Parameter("y"), Sum(H_I, x), P(H_I)):
        refused(SURE.value, term)
    refused(happens, diagram(H_I), {})
    refused(SURE.holds, Trials(X, Group()))
    with pytest.raises(NotImplementedError):
        Distribution({}, []).value(P(A))


def test_the_points_make_a_distribution():
    for weights in ([], [HALF], [1, 1], [2, -1], [0.5, 0.5]):
        refused(Points, [(weight, {}) for weight in weights], {})
    for position in (-1, 3):
        refused(Points, [(1, {X: position})], {})
    refused(Points, [(1, {})], {x: 0.5})
    refused(Points, [(1, {})], {x: 1, Parameter("y"): 0.5})


def test_a_family_is_judged_for_all_small_values():
    small = exact(EPSILON)
    family = Points([(small, {A.variable: 0}), (1 - small, {}), (0, {})], {})
    assert family.is_family and Points([(1, {})], {x: small}).is_family and not SURE.is_family
    assert family.holds(P(A) > 0) and family.holds(P(A) < Num(1, 10**9)) and sign(family.value(P(A)) - small) == 0


def test_a_row_is_true_where_its_condition_is_impossible():
    assert SURE.holds(Row(P(B | A), 1 / x)) and SURE.holds(Row(P(B | ~A), x))
    assert not SURE.holds(Row(P(B | A), x)) and not SURE.holds(Row(P(B | ~A), x / 0))
    assert not SURE.holds(eq(P(B | ~A), P(B | ~A)))
    assert SURE.holds(Tabled((2, 2, 1, 3), 4, B.variable, A.variable))
    assert not SURE.holds(Tabled((1, 3, 2, 2), 4, B.variable, A.variable))


def test_independence_and_graphs():
    chance, variables, verdicts = random.Random(3), [*VARIABLES, C.variable], []
    for _ in range(25):
        world = world_of(random_tables(chance, random_parents(chance, variables)))
        points, (first, second, third, fourth) = Points(world, {}), chance.sample(variables, 4)
        for groups, given, each in [
            ([[first], [second], [third]], OMEGA, []),
            ([[first], [second]], fourth.events[0], [third]),
        ]:
            statement = Independence(given, Group(*each), *(Group(*group) for group in groups))
            verdicts.append(are_independent(world, groups, given, each))
            assert points.holds(statement) == verdicts[-1]
        parents = random_parents(chance, variables)
        graph = Graph(tuple((above, v) for v in parents for above in parents[v]), *chance.sample(variables, 4))
        earlier = {v: [u for u in variables[:at] if u not in parents[v]] for at, v in enumerate(variables)}
        verdicts.append(all(are_independent(world, [[v], earlier[v]], OMEGA, parents[v]) for v in variables))
        assert points.holds(graph) == verdicts[-1]
    assert all(5 < verdicts[kind::3].count(True) < 22 for kind in range(3))


def test_the_search_cannot_bring_its_own_kind_of_distribution():
    refused(type, "Agreeable", (Points,), {"__module__": "bayes_sym.solve.mine", "holds": lambda *_: True})


def test_a_probability_is_no_constant():
    refused(CONSTANTS.value, P(A))
    assert CONSTANTS.value(Num(1) / 2) == HALF


def test_means_by_listing_and_by_cases():
    chance, numeric = random.Random(4), [Variable("U", [0, 1, 3]), Variable("V", [2, -1])]
    for most in (1, 6) * 8:
        tables = random_tables(chance, random_parents(chance, numeric))
        world, given = world_of(tables), random_event(chance, numeric, 1)
        number, other = random_number(chance, numeric, [P(numeric[0].events[0])]), Value(numeric[0])
        with patch("bayes_sym.evaluator.distribution.MOST_CELLS", most):
            for distribution in (Points(world, {}), network_of(tables)):
                for term in (Mean(number, given), Variance(other, given), Covariance(other, Value(numeric[1]))):
                    assert_value(distribution, term, world)


def test_a_count_up_to_a_random_draw_has_a_mean():
    last = Variable("N", [0, 1, 2, 3])
    tables = {
        last: ((), [Fraction(own, 6) for own in (1, 2, 3, 0)]),
        A.variable: ((), (Fraction(1, 3), Fraction(2, 3))),
    }
    distribution = extended(network_of(tables), [Trials(A.variable, Group())])
    world = with_trials(world_of(tables), A.variable, 3)
    count, second = UpTo(Occurrences(1, 3, A), Value(last)), draws_of(A.variable, 2)[1].events[0]
    for number in (count, count * count * Value(last), count * Mean(count), count * Count(Compare(">", count, Num(1)))):
        for given in (OMEGA, second, ~last.events[1]):
            assert_value(distribution, Mean(number, given), world)


def test_what_divides_by_zero_in_a_possible_outcome_has_no_meaning():
    always, sometimes = (Compare("=", 1 / Count(event), Num(1)) for event in (A, B))
    assert SURE.value(P(always)) == SURE.value(Mean(1 / Count(B), B)) == 1 and SURE.holds(Row(P(always), Num(1)))
    for term in (P(sometimes), Mean(1 / Count(B)), Mean(Count(B), ~A), Power(x, 1 / x)):
        undefined(SURE.value, term)
    with patch("bayes_sym.evaluator.distribution.MOST_CELLS", 1):
        assert SURE.value(Mean(x / Count(B), B)) == 2
    assert not SURE.holds(Row(P(sometimes), 1 / x)) and SURE.value(Power(x, -x)) == Fraction(1, 4)


def test_a_fact_that_is_provided_is_true_where_its_condition_is_impossible():
    assert SURE.holds(Provided("=", Mean(Count(B), A), 1 / x)) and SURE.holds(Provided("=", Mean(Count(B), ~A), x))
    assert not SURE.holds(Provided(">=", Mean(Count(B), A), x))
    assert not SURE.holds(Provided("=", Mean(Count(B), ~A), x / 0))


def test_which_numbers_are_whole():
    assert [SURE.holds(Whole(own)) for own in (x, x + 1, 1 / x, Sqrt(x))] == [True, True, False, False]


def test_listed_outcomes_say_nothing_of_long_statistics_or_of_series_without_end():
    step, long = ChainStep(A.variable, "n", 0), Occurrences(1, 9, A)
    for term in (P(step.events[0]), Mean(Count(step.events[0])), Mean(First(A)), Mean(long), P(Compare(">", long, x))):
        refused(SURE.value, term)
    refused(SURE.value, P(Compare(">", long, Num(1))))
    assert not SURE.is_endless
