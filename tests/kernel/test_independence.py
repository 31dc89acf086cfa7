"""What a statement of independence is taken to say, against worlds in which it holds."""

import random

from plain import (
    amount,
    are_independent,
    eq,
    occurs,
    outcomes_of,
    random_event,
    random_parents,
    random_tables,
    world_of,
)

from bayes_sym.kernel import independence
from bayes_sym.kernel.diagram import diagram
from bayes_sym.kernel.independence import defining_triples, is_made_of, is_one_way, product_equation, statement_covers
from bayes_sym.terms.arithmetic import Num
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.events import EMPTY, OMEGA, Compare, Count, In, Minus, Named, Not, Or, Variable, events
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Group, Independence

A, B, C, D = events("A B C D")
a, b, c, d = (event.variable for event in (A, B, C, D))
X, ONLY = Variable("X", ["x1", "x2", "x3"]), Variable("Only", ["it"])
X1, X2, X3 = X.events


def stated(given, each, *groups):
    return Independence(given, Group(*each), *(Group(*group) for group in groups))


def is_true(equation, world):
    return amount(equation.left, {}, world) == amount(equation.right, {}, world)


def test_the_product_equation():
    assert product_equation(A, B, OMEGA) is eq(P(A & B), P(A) * P(B))
    assert product_equation(A, B, C) is eq(P(A & B & C) * P(C), P(A & C) * P(B & C))


def test_the_defining_equations_say_just_what_the_statement_does():
    chance, verdicts = random.Random(1), []
    for _ in range(30):
        variables = chance.sample([a, b, c, X], 4)
        world = world_of(random_tables(chance, random_parents(chance, variables)))
        p, q, r, s = chance.sample(variables, 4)
        groups, given, each = chance.choice(
            [([[p], [q], [r]], OMEGA, []), ([[p, q], [r]], s.events[0], []), ([[p], [q]], OMEGA, [r])]
        )
        triples = defining_triples(stated(given, each, *groups))
        verdicts.append(are_independent(world, groups, given, each))
        assert all(is_true(product_equation(*triple[:3]), world) for triple in triples) == verdicts[-1]
    assert 5 < sum(verdicts) < 25
    assert list(defining_triples(stated(C, [], [X], [A], [B])))[:3] == [
        (X1, A, C, range(1)),
        (X2, A, C, range(1)),
        (X1 & A, B, C, range(2)),
    ]
    assert [triple[:2] for triple in defining_triples(stated(OMEGA, [], [A], [X]))] == [(A, X1), (A, X2)]
    assert list(independence.product_equations(stated(C, [], [A], [B]))) == [product_equation(A, B, C)]
    assert list(independence.cells([X1, X2])) == [X1 & ~X2, ~X1 & X2, ~X1 & ~X2]


def test_an_event_is_made_only_of_members_that_settle_it():
    chance, variables, accepted = random.Random(2), [a, b, X], 0
    for _ in range(120):
        members = [chance.choice([*variables, random_event(chance, variables, 0), Or(A, X1)]) for _ in "12"]
        if is_made_of(event := random_event(chance, variables, 1), members):
            seen, accepted = {}, accepted + 1
            for outcome in outcomes_of(variables):
                cell = tuple(occurs(case, outcome) for member in members for case in member.cases)
                assert seen.setdefault(cell, occurs(event, outcome)) == occurs(event, outcome)
    assert accepted > 30
    either = Or(A, B)
    for event in (~A & ~B, either & X1, Or(either, X1), Minus(either, X1), Not(either & X1), Named("E", either & X1)):
        assert is_made_of(event, [either, X1])
    assert is_made_of(Compare("=", Count(A, B, X1), Num(1)), [A, ~B, Draw(X, 1)])
    assert not is_made_of(Compare("=", Count(A, B), Num(1)), [A])
    assert not any(is_made_of(X2, [member]) for member in (X1, ~X1)) and not is_made_of(Compare("=", a, b), [A])


def test_a_statement_covers_events_on_its_two_sides_in_one_case():
    statement = stated(D, [X], [A], [B], [C])
    assert statement_covers(statement, Or(A, C), ~B, X2 & D, [0, 2])
    for first, second, given in [(B, B, X2 & D), (A, C, X2 & D), (A, B, X2), (A, B, D), (A, B, ~X2 & D)]:
        assert not statement_covers(statement, first, second, given, [0, 2])


def test_one_way_is_one_case_of_each_member():
    statement = stated(D, [X, Or(A, B)])
    assert all(is_one_way(statement, given) for given in (X1 & D & Or(A, B), Named("E", X3 & D) & ~A & ~B))
    assert not any(is_one_way(statement, given) for given in (X1 & D & A, X1 & Or(A, B), X1 & D, ~X1 & D & Or(A, B)))
    assert is_one_way(stated(~X2, [X]), ~X2 & X2)
    assert not is_one_way(stated(OMEGA, [X1]), X2) and is_one_way(stated(OMEGA, [X1]), ~X1)


def test_the_values_that_an_event_fixes():
    assert [independence.one_value(diagram(e)) for e in (X3, ~A, ~X3, A & B, OMEGA)] == [2, 1, None, None, None]
    assert independence.fixed_values(X1 & ~A & Or(B, C) & In(d, (0, 1))) == {X: 0, a: 1}
    things = [Draw(X, 1), Draw(X, 1).events[0], A, ONLY.events[0], A & Or(B, ~B) & Or(C, D), EMPTY]
    assert list(map(independence.depends_on, things)) == [{X}, {X}, {a}, set(), {a, c, d}, set()]
