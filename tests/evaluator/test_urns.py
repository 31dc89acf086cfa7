"""Urns whose counts hold variables and parameters."""

from fractions import Fraction

from plain import refused, urn_of

from bayes_sym.evaluator.reals import square_root
from bayes_sym.evaluator.schemes import Scheme
from bayes_sym.evaluator.urns import counted_by, counts_given, scheme_given
from bayes_sym.kernel.diagram import TRUE, diagram
from bayes_sym.terms.arithmetic import Add, Num, Parameter, Sqrt
from bayes_sym.terms.events import Compare, Count, Value, Variable, events
from bayes_sym.terms.random_numbers import Choice

BALL, K, M = Variable("Ball", ["red", "white"]), Variable("K", ["0", "1", "2"]), Variable("M", ["1", "2"])
(RAIN,), n, c, k = events("rain"), Parameter("n"), Parameter("c"), Value(K)


def test_what_the_counts_depend_on():
    assert counted_by(urn_of((2, n), BALL)) == []
    assert counted_by(urn_of((n + k, k - k + 1), BALL, added=Count(RAIN))) == [RAIN.variable, K]
    assert counted_by(urn_of((k - k, 1), BALL)) == []
    assert counted_by(urn_of((Choice(RAIN, Num(1), Num(2)), 1), BALL)) == [RAIN.variable]


def test_the_condition_has_to_fix_each_count():
    urn = urn_of((n + k, k + Value(M)), BALL, added=c)
    assert counts_given(urn, diagram(K.events[2] & M.events[0])) == [c, Add(n, Num(2)), Num(3)]
    assert counts_given(urn_of((1, k + Value(M)), BALL), diagram(Compare("=", k + Value(M), Num(2))))[2] is Num(2)
    assert counts_given(urn_of((Num(1) + Num(1), n), BALL), TRUE)[1:] == [Num(1) + Num(1), n]
    chosen = urn_of((Choice(RAIN, n, k), 1), BALL)
    assert counted_by(chosen) == [RAIN.variable, K]
    assert scheme_given(chosen, diagram(RAIN & K.events[1]), {n: 7}) == Scheme((7, 1), -1)
    refused(counts_given, urn_of((Sqrt(n + k), 1), BALL), diagram(K.events[2]))
    refused(counts_given, urn, diagram(K.events[2]))
    refused(counts_given, urn, diagram(K.events[2] & K.events[1]))


def test_only_whole_numbers_of_balls_make_an_urn():
    urn, given = urn_of((n, 1 - k), BALL, added=c), diagram(K.events[0])
    assert scheme_given(urn, given, {n: Fraction(0), c: Fraction(0)}) == Scheme((0, 1), 0)
    assert list(map(type, scheme_given(urn, given, {n: Fraction(3), c: 1}).weights)) == [int, int]
    assert scheme_given(urn_of((n, 2), BALL), TRUE, {n: 5}) == Scheme((5, 2), -1)
    for balls, added in [(-1, 0), (Fraction(1, 2), 0), (square_root(2), 0), (1, -1), (1, Fraction(3, 2))]:
        assert scheme_given(urn, given, {n: balls, c: added}) is None
    assert scheme_given(urn, diagram(K.events[1]), {n: 0, c: 1}) is None
    assert scheme_given(urn, diagram(K.events[2]), {n: 3, c: 1}) is None
