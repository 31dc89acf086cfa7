"""Networks against the product of their tables, outcome by outcome."""

import random
from fractions import Fraction
from unittest.mock import patch

from built import assert_agrees, assert_value, network_of, undefined
from plain import (
    are_independent,
    eq,
    outcomes_of,
    random_event,
    random_parents,
    random_tables,
    refused,
    world_of,
)

from bayes_sym.evaluator import network as networks
from bayes_sym.evaluator.distribution import Distribution
from bayes_sym.evaluator.network import ConditionalTable, Network
from bayes_sym.evaluator.reals import EPSILON, exact, sign, square_root
from bayes_sym.kernel.diagram import constraints
from bayes_sym.terms.arithmetic import Div, Num, Parameter
from bayes_sym.terms.events import OMEGA, And, Compare, Count, Each, Family, In, Or, Value, Variable, events
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Graph, Group, Independence, Row
from bayes_sym.terms.tabled import Tabled

A, B, C = events("A B C")
a, b, c = (event.variable for event in (A, B, C))
X, Y = Variable("X", ["x1", "x2", "x3"]), Variable("Y", ["y1", "y2", "y3"])
CHAIN = {a: ((), (1, 3), 4), b: ((a,), (1, 2, 3, 0), 3), c: ((b,), (1, 4, 2, 3), 5)}


def random_network(chance):
    variables = chance.sample([a, b, X, Y], 4)
    tables = random_tables(chance, random_parents(chance, variables), zeros=chance.random() < 0.8)
    return variables, tables, network_of(tables), world_of(tables)


def test_any_event_given_any_other():
    chance = random.Random(1)
    for _ in range(60):
        variables, _, network, world = random_network(chance)
        for depth in (0, 0, 2):
            event = random_event(chance, variables, depth)
            given = And(*(random_event(chance, variables, depth) for _ in range(chance.randint(0, 2))))
            assert_agrees(network, world, event, given, chance.sample(variables, chance.randint(0, 2)))


def test_an_event_that_is_one_variable_s_value_and_more():
    tables = random_tables(random.Random(4), {a: (), b: (a,), c: (b,), X: (c,)}, zeros=False)
    assert_agrees(network_of(tables), world_of(tables), A & Or(B, C), X.events[0], [])


def test_a_row_has_no_meaning_where_its_condition_is_impossible():
    chance = random.Random(2)
    for _ in range(25):
        _, tables, network, world = random_network(chance)
        for variable, (parents, _) in tables.items():
            for row in outcomes_of(parents)[:5]:
                given = And(*(parent.events[at] for parent, at in row.items()))
                assert_value(network, Prob(chance.choice(variable.events), given), world)


def test_values_that_never_occur_together():
    same, unlike = (1, 0, 0, 1), (1, 0, 0, 1, 0, 1, 1, 0)
    tables = {a: ((), (1, 1), 2), b: ((a,), same), c: ((a, b), unlike), X: ((c,), (1, 0, 0, 0, 1, 0))}
    network = network_of({**tables, Y: ((X,), (1, 1, 1) * 3, 3)})
    for prob in (P(C | A & ~B), P(X.events[0] | ~C), P(Y.events[0] | X.events[1]), P(Y.events[0] | X.events[2])):
        undefined(network.value, prob)
    undefined(network.value, P(Y.events[0] | X.events[0] & Or(A - B, B - A)))


def test_the_rows_of_a_chain_are_read_with_no_elimination():
    network = network_of({**CHAIN, X: ((c,), (1, 1, 0) * 2, 2), Y: ((X,), (1, 1, 1) * 3, 3)})
    wide = network_of({a: CHAIN[a], b: ((), (1, 1), 2), c: ((a, b), (1, 0) * 4), X: ((c,), (1, 1, 1) * 2, 3)})
    sparse = network_of({a: CHAIN[a], b: CHAIN[b], c: ((b,), (1, 0, 0, 1)), X: ((c,), (1, 0, 0) * 2)})
    with patch.object(networks, "sum_of_product", None):
        assert sparse.value(P(X.events[0] | ~C)) == 1
        rows = [P(A), P(B | ~A), P(C | ~B), P(X.events[1] | C), P(Y.events[1] | X.events[1])]
        assert [1 / network.value(row) for row in rows] == [4, 1, Fraction(5, 2), 2, 3]
        assert (wide.value(P(C | A & B)), wide.value(P(X.events[0] | C))) == (1, Fraction(1, 3))


def test_where_a_row_starts():
    network = network_of({a: CHAIN[a], X: ((), (1, 0, 0)), Y: ((a, X), (1, 0, 0) * 6)})
    assert [network.row(Y, {X: 1 << at, a: 2}) for at in range(3)] == [9, 12, 15] and network.row(X, {}) == 0
    for variable, masks in [(b, {}), (X, {a: 1}), (Y, {a: 1}), (Y, {a: 1, X: 3}), (Y, {a: 1, b: 1})]:
        assert network.row(variable, masks) is None


def test_algebraic_numbers_and_families():
    root, p = square_root(Fraction(1, 2)), Parameter("p")
    network = network_of({a: ((), (root, 1 - root)), b: ((a,), (root, 1 - root, 0, 1)), c: CHAIN[c]}, {p: 3})
    assert (network.value(P(B)), network.value(P(A | B)), network.value(p)) == (Fraction(1, 2), 1, 3)
    assert network.holds(eq(P(B | A), P(A))) and not network.is_rational and not network.is_family
    undefined(network.value, P(C | B - A))
    certain = network_of({a: ((), (root, 1 - root)), b: ((a,), (0, 1, 0 * root, 1)), c: CHAIN[c]})
    undefined(certain.value, P(C | B))
    small = exact(EPSILON)
    family = network_of({a: ((), (small, 1 - small)), b: ((), (root, 1 - root))})
    assert family.is_family and sign(family.value(P(A & B)) - small * root) == 0
    assert network_of(CHAIN).is_rational
    disguised = square_root(Fraction(3, 2) + 2 * root) - root  # this is 1
    assert network_of({X: ((), (disguised / 2, Fraction(1, 2), 0))}).holds(eq(P(X.events[0]), P(X.events[1])))
    refused(network_of, {a: ((), (1 + root, -root))})
    refused(network_of, {a: ((), (root, root))})
    refused(network_of, {a: ((), (root, 1 - root)), b: ((a,), (root, 1 - root, root, root))})


def test_the_tables_make_a_distribution():
    for entries, scale in [
        ((1, 1, 2), 3),
        ((1, 1, 0), 3),
        ((4, -1, 0), 3),
        ((3, 0), 3),
        ((1, 1, 1) * 2, 3),
        ((0, 0, 0), 0),
        ((0.5, 0.5, 0), 1),
        ((1, 1, 0), 2.0),
    ]:
        refused(Network, {X: ConditionalTable((), entries, scale)}, {})
    refused(network_of, {a: CHAIN[a], b: ((a,), (1, 2, 2, 2), 3)})
    refused(network_of, {b: CHAIN[b], a: CHAIN[a]})
    refused(network_of, {a: CHAIN[a], b: ((a, a), (1, 0) * 4)})
    halves = network_of({a: ((), (Fraction(1, 2), Fraction(3, 2)), 2)})
    assert halves.joint([a], constraints(OMEGA)) == ([1, 3], 4)


def test_an_event_is_about_the_network_s_variables():
    for event in (X.events[0], A & X.events[0], Or(A, X.events[0]), Each("i", Family("H", "k"))):
        refused(network_of(CHAIN).value, P(event))


def test_independence_and_graphs():
    chance, verdicts = random.Random(3), []
    for _ in range(20):
        variables, _, network, world = random_network(chance)
        first, second, third = chance.sample(variables, 3)
        verdicts.append(are_independent(world, [[first], [second]], OMEGA, [third]))
        assert network.holds(Independence(OMEGA, Group(third), Group(first), Group(second))) == verdicts[-1]
        assert network.holds(Graph(((third, first), (third, second)), first, second, third)) == verdicts[-1]
    assert 4 < sum(verdicts) < 16
    assert not network_of(CHAIN).holds(Graph((), a, c))
    refused(network_of(CHAIN).holds, Graph((), X, a))


def test_its_own_tables_and_graph_hold_with_no_elimination():
    network, own = network_of(CHAIN), Tabled((1, 4, 2, 3), 5, c, b)
    with patch.object(Network, "value", None):
        assert network.holds(own) and network.holds(Independence(OMEGA, Group(b), Group(a), Group(c)))
        assert network.holds(Graph(((a, b), (b, c)), a, b, c))
    scaled, other = Tabled((2, 8, 4, 6), 10, c, b), Tabled((1, 4, 2, 3), 5, c, a)
    assert network.holds(scaled) and not network.holds(other)
    assert [network.has_table(table) for table in (own, scaled, other)] == [True, False, False]


def test_the_log_sees_the_variables_that_are_summed_out():
    network, seen = network_of(CHAIN), []
    network.joint([c], constraints(A), lambda variable, *_: seen.append(variable))
    network.relative([b], C, lambda variable, *_: seen.append(variable))
    assert seen == [b, a]


def test_what_the_evidence_cuts_off_is_worked_on_only_if_it_may_be_impossible():
    network = network_of({**CHAIN, X: ((c,), (1, 1, 0, 0, 1, 1), 2)})
    with patch.object(networks, "sum_of_product", wraps=networks.sum_of_product) as summing:
        assert network.relative([c], B & X.events[1]) == [1, 4]
        assert [[factor.scope for factor in call.args[0]] for call in summing.mock_calls] == [
            [(a, b)],
            [(b, c), (c, X)],
        ]
    assert network.relative([c], ~A & ~B) == network.relative([c], In(b, ())) == [0, 0]


def test_a_network_keeps_its_own_copy_of_the_tables():
    parents, entries = [a], [1, 2, 3, 0]
    network = network_of({a: CHAIN[a], b: (parents, entries, 3)})
    entries[:2], parents[:] = (3, 0), []
    assert network.value(P(B | A)) == Fraction(1, 3)


def test_a_typed_entry_is_looked_up_in_its_table():
    cause, effect = Variable("Cause", [0, 1]), Variable("Effect", [0, 1, 2])
    tables = {cause: ((), (0, 1), 1), effect: ((cause,), (1, 2, 7, 5, 1, 4), 10)}
    (never, always), network = cause.events, network_of(tables)
    some, last = In(effect, (0, 2)), effect.events[2]
    with patch.object(network, "value", None):
        assert network.holds(Row(Prob(last, never), Num(7, 10))) and network.holds(eq(Prob(some, always), Num(9, 10)))
    assert network.holds(Row(Prob(last, never), Num(1, 2))) and not network.holds(eq(Prob(last, never), Num(7, 10)))
    assert not network.holds(Row(Prob(last, always), Num(1, 2)))
    assert not network.holds(Row(Prob(Compare("=", Div(Num(1), Value(effect)), Num(1)), always), Num(1, 10)))
    root = square_root(Fraction(1, 2))
    irrational = network_of({effect: ((), (root, Fraction(3, 4) - root, Fraction(1, 4)))})
    assert irrational.holds(eq(Prob(In(effect, (0, 1))), Num(3, 4)))


def test_a_row_whose_condition_may_have_no_value_is_false():
    cause = Variable("Cause", [0, 1])
    network = network_of({cause: ((), (1, 1), 2), a: ((cause,), (1, 1, 1, 1), 2)})
    assert not network.holds(Row(Prob(A, Compare("=", 1 / Value(cause), Num(1))), Num(1, 2)))


def test_a_table_with_no_scale_has_each_row_over_its_own_total():
    table = networks.table_of(Tabled((1, 3, 2, 0), 0, b, a))
    assert table == ConditionalTable((a,), (Fraction(1, 4), Fraction(3, 4), 1, 0))


def test_a_count_of_many_events_is_built_up_part_by_part():
    tables = random_tables(random.Random(5), {a: (), b: (a,), c: (b,)}, zeros=False) | {X: ((), (1, 0, 0))}
    count, world, root = Count(A, B & C), world_of(tables), square_root(Fraction(1, 2))
    with patch("bayes_sym.evaluator.distribution.MOST_CELLS", 1):
        for most, is_built_up in [(4, True), (3, False)]:
            with (
                patch.object(networks, "MOST_CELLS", most),
                patch.object(Distribution, "_wide_law", autospec=True, side_effect=Distribution._wide_law) as by_cases,
            ):
                assert_value(network_of(tables), Mean(count, Or(A, C)), world)
            assert by_cases.called != is_built_up
        assert_value(network_of(tables), Mean(Count(A)), world)
        for impossible in (X.events[1], A & ~A):
            assert network_of(tables).law(count, impossible) == ([], [])
        irrational = network_of(dict.fromkeys([a, b], ((), (root, 1 - root))))
        assert irrational.value(Mean(Count(A, B))) ** 2 == 2
