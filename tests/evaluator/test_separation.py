"""What a graph is taken to say, against worlds in which it holds."""

import random
from fractions import Fraction
from itertools import combinations

from plain import are_independent, assert_made, outcomes_of, random_parents, random_tables, refused, world_of

from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.separation import ancestors, graph_implies, markov_conditions, separated, separation
from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.events import OMEGA, And, Family, Or, Variable, events
from bayes_sym.terms.statements import Graph, Group, Independence

A, B, C, D = events("A B C D")
a, b, c, d = (event.variable for event in (A, B, C, D))
X, ONLY = Variable("X", ["x1", "x2", "x3"]), Variable("Only", ["it"])
X1 = X.events[0]
FORK, CHAIN = {X: (), a: (X,), b: (X,), c: (a, b), d: ()}, Graph(((a, b), (b, c)), a, b, c)


def stated(given, each, *groups):
    return Independence(given, Group(*each), *(Group(*group) for group in groups))


def test_separation_is_independence_in_a_network_with_no_coincidences():
    chance, verdicts = random.Random(3), []
    for _ in range(12):
        parents = random_parents(chance, [a, b, c, d])
        world = world_of(random_tables(chance, parents, zeros=False))
        for first, second in combinations(parents, 2):
            observed = {v for v in parents if v not in (first, second) and chance.random() < 0.5}
            verdicts.append(separated(parents, [{first}, {second}], observed))
            assert verdicts[-1] == are_independent(world, [[first], [second]], OMEGA, list(observed))
    assert 15 < sum(verdicts) < 60
    assert list(ancestors(FORK, [c])) == [c, a, b, X]


def test_separation_of_several_groups():
    assert separated(FORK, [{a}, {b, X}, {d}], {X}) and separated(FORK, [{a, b}, {d}], set())
    assert not separated(FORK, [{d}, {a}, {b}], {X, c}) and not separated(FORK, [{a}, {a}], {X})
    assert not separated(FORK, [{d}, {ONLY}], set()) and not separated(FORK, [{d}, {a}], {ONLY})


def test_a_graph_needs_its_observed_variables_to_have_values():
    assert graph_implies(FORK, stated(X1, [], [A], [~B])) and graph_implies(FORK, stated(X1, [], [A], [b]))
    assert graph_implies(FORK, stated(OMEGA, [Draw(X, 1), ~D], [A], [B]))
    assert graph_implies(FORK, stated(OMEGA, [A, B], [X], [C]))
    for given in (OMEGA, ~X1, X1 & C, Or(X1, D)):
        assert not graph_implies(FORK, stated(given, [], [A], [B]))
    for each in ([X1], [~X1], [X, C], [X, c], [Family("H", "k")]):
        assert not graph_implies(FORK, stated(OMEGA, each, [A], [B]))
    assert not graph_implies(FORK, stated(OMEGA, [And(A, Or(A, B))], [X], [C]))


def test_separation_needs_a_graph_that_blocks_every_path():
    graph, blocked = assume(CHAIN), Independence(OMEGA, Group(B), Group(A), Group(C))
    assert_made(separation(graph, blocked), blocked, "d-separation", graph)
    refused(separation, graph, Independence(OMEGA, Group(), Group(A), Group(C)))
    refused(separation, assume(blocked), blocked)


def test_what_a_graph_says():
    assert markov_conditions(Graph(((a, b), (b, c)), c, b, a)) == [Independence(OMEGA, Group(b), Group(c), Group(a))]
    parity = [(Fraction(1, 4), {**outcome, c: outcome[a] ^ outcome[b]}) for outcome in outcomes_of([a, b])]
    assert Points(parity, {}).holds(Graph((), a, c)) and not Points(parity, {}).holds(Graph((), a, b, c))
