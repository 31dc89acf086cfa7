"""Statements, and what a term needs in order to have a meaning."""

import pytest
from plain import eq, ne
from terms.formed import A, B, C, X, ill_formed, x, y

from bayes_sym.terms.arithmetic import ONE, ZERO, Num, Sqrt
from bayes_sym.terms.events import OMEGA, Compare, Count, Each, Family
from bayes_sym.terms.means import Covariance, Mean
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import Graph, Group, Independence, Provided, Row, conditions, own_conditions, possible
from bayes_sym.terms.waiting import First, Never

a, b, c = (event.variable for event in (A, B, C))


def test_a_row_needs_no_condition_to_be_possible():
    assert (Row(P(A | B), x).relation, Row(P(A), x).relation) == (eq(P(A & B), x * P(B)), eq(P(A), x))
    assert conditions(Row(P(A | B), 1 / x)) == (ne(x, 0),)


def test_a_graph_s_edges_join_its_nodes():
    graph = Graph(((a, c), (b, c)), c, a, b)
    assert list(graph.parents.items()) == [(c, (a, b)), (a, ()), (b, ())]
    with pytest.raises(TypeError):
        graph.parents[a] = (b,)
    for edge in [(a, X), (a,), (a, b, a), frozenset({a, b})]:
        ill_formed(Graph, ((a, b), edge), a, b)


def test_conditions_come_innermost_first():
    term = Sqrt(1 / y) / P(A | B) + P(C | B) / Num(2) + P(A) / ZERO
    assert conditions(term) == conditions(term) == (ne(y, 0), 1 / y >= 0, P(B) > 0, P(A | B) > 0, ne(0, 0))
    each, member = Each("", X), Each("i", Family("H", "k"))
    assert conditions(Sum(each, P(A | each))) == tuple(map(possible, X.events))
    assert conditions(Sum(member, P(A | member))) == (P(member) > 0,)
    assert conditions(1 / x + Sqrt(y) + Sum(member, P(A | member))) == (ne(x, 0), y >= 0, P(member) > 0)
    assert conditions(P(Compare("<", 1 / Count(A), ONE))) == (eq(P(Compare("=", Count(A), ZERO)), 0),)


def test_a_task_s_own_conditions():
    given_b, plain = (Independence(given, Group(X), Group(A), Group(A, C)) for given in (B, OMEGA))
    assert own_conditions([plain, 1 / x, given_b, P(B | A), 2 / x]) == [ne(x, 0), P(B) > 0, P(A) > 0]
    assert [group.members for group in plain.groups] == [(A,), (A, C)]


def test_a_mean_needs_its_waits_to_end():
    assert conditions(Mean(2 * First(A), B)) == (P(B) > 0, eq(P(Never(First(A)) & B), 0))


def test_the_condition_of_a_fact_that_is_provided():
    assert Provided("=", Covariance(Count(A), Count(A), B), x).given is B
