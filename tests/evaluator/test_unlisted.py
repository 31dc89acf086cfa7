import random
from fractions import Fraction

from built import stops_in_time
from plain import amount, eq, random_event, random_number, random_row, random_world, refused

from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.reals import EPSILON, exact
from bayes_sym.evaluator.repeated import extended
from bayes_sym.evaluator.unlisted import Way, WithUnlisted
from bayes_sym.terms.arithmetic import ONE, Num, Parameter
from bayes_sym.terms.base import replace
from bayes_sym.terms.draws import Trials
from bayes_sym.terms.events import EMPTY, OMEGA, Or, Value, Variable, events
from bayes_sym.terms.means import Mean, Values, Variance
from bayes_sym.terms.quantities import P
from bayes_sym.terms.random_numbers import Choice, Unlisted
from bayes_sym.terms.statements import Group, Independence, IndependentNumbers

A, B = events("A B")
U = Variable("U", [0, 1, 3])
X, Y, Z, a = Unlisted("X"), Unlisted("Y"), Unlisted("Z"), Parameter("a")
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
COINS = Points([(Fraction(1, 4), {A.variable: i, B.variable: j}) for i in (0, 1) for j in (0, 1)], {a: 7})


def test_means_against_enumeration():
    chance, checked = random.Random(3), 0
    listed = Variable("x", [-2, 5])
    for _ in range(40):
        world, rows = random_world(chance, [U, A.variable]), [random_row(chance, 2) for _ in "ab"]
        ways = [
            Way(case, rows[at][own], {X: value}) for at, case in enumerate(A.cases) for own, value in enumerate((-2, 5))
        ]
        wider = [(w * rows[each[A.variable]][own], {**each, listed: own}) for w, each in world for own in (0, 1)]
        distribution = WithUnlisted(Points(world, {a: 7}), ways)
        number = random_number(chance, [U], [X, X, a, Mean(X)]) + Choice(A, X, ONE)
        mean = Mean(number, random_event(chance, [U, A.variable], 1))
        try:
            expected = amount(replace(mean, {X: Value(listed)}), {a: 7}, wider)
        except ZeroDivisionError:
            continue
        assert distribution.value(mean) == expected
        checked += 1
    assert checked > 20


def test_all_else_is_as_in_the_base():
    distribution = WithUnlisted(COINS, [Way(OMEGA, 1, {X: 2})])
    assert [distribution.value(each) for each in (P(A & B), a, Mean(Choice(A, a, ONE)), Mean(Y))] == [HALF**2, 7, 4, 0]
    assert distribution.holds(eq(Mean(X), Num(2))) and not distribution.holds(eq(Variance(X), ONE))
    assert distribution.posterior(A.variable, Or(A, B))[0] == [HALF, HALF**2]
    trials = Trials(A.variable, Group())
    assert WithUnlisted(extended(COINS, [trials]), distribution.ways).holds(trials)
    stops_in_time(list, distribution.rows([X], OMEGA))


def test_the_ways_make_a_distribution():
    refused(WithUnlisted, COINS, [Way(OMEGA, HALF, {})])
    refused(WithUnlisted, COINS, [Way(OMEGA, -1, {}), Way(OMEGA, 2, {})])
    refused(WithUnlisted, COINS, [Way(A, 1, {})])
    refused(WithUnlisted, COINS, [Way(OMEGA, 1, {}), Way(A, 1, {})])
    refused(WithUnlisted, COINS, [Way(OMEGA, 1, {X: 0.5})])
    refused(WithUnlisted, COINS, [Way(OMEGA, 1.0, {})])
    assert WithUnlisted(COINS, [Way(OMEGA, 0, {X: 1}), Way(OMEGA, 1, {}), Way(EMPTY, 1, {})]).value(Mean(X)) == 0


def test_the_values_cannot_be_changed_afterwards():
    distribution = WithUnlisted(COINS, [Way(OMEGA, 1, values := {X: 1})])
    values[X] = 0.5
    assert distribution.value(Mean(X)) == 1


def test_epsilon_anywhere_makes_a_family():
    small = exact(EPSILON)
    assert not WithUnlisted(COINS, [Way(OMEGA, 1, {X: 1})]).is_family
    assert WithUnlisted(COINS, [Way(OMEGA, 1, {X: small})]).is_family
    for values in ({}, {X: small}):
        assert WithUnlisted(Points([(small, {}), (1 - small, {})], {}), [Way(OMEGA, 1, values)]).is_family


def apart(*members, given=OMEGA, each=()):
    groups = (Group(Values("x", "k", member) if isinstance(member, Unlisted) else member) for member in members)
    return IndependentNumbers(Independence(given, Group(*each), *groups))


def test_independence_is_decided_by_the_joint_table():
    ways = [Way(OMEGA, p * HALF, {X: x, Y: y, Z: (x + y) % 2}) for x, p in enumerate((HALF, HALF)) for y in (0, 1)]
    distribution = WithUnlisted(COINS, ways)
    assert all(map(distribution.holds, [apart(X, Y), apart(X, Z), apart(X, Y, A), apart(X, Y, B.variable, given=A)]))
    assert not any(map(distribution.holds, [apart(X, Y, Z), apart(X, A, A & B), apart(X, X)]))
    assert distribution.holds(apart(X, X, given=EMPTY))


def test_independence_in_each_case():
    ways = [Way(A, 1, {X: 1, Y: 1}), Way(~A, THIRD, {X: 2}), Way(~A, 2 * THIRD, {X: 3})]
    distribution = WithUnlisted(COINS, ways)
    assert distribution.holds(apart(X, Y, each=[A])) and distribution.holds(apart(X, Y, given=~A))
    assert not distribution.holds(apart(X, Y)) and not distribution.holds(apart(X, Y, each=[B]))
    assert distribution.holds(apart(X, X, given=A)) and not distribution.holds(apart(X, X, each=[A]))
