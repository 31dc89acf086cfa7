"""Polynomials from tables with parameters in them, against plain enumeration at other values of the parameters."""

import random
from fractions import Fraction
from unittest.mock import patch

from built import network_of
from plain import amount, chance_of, eq, graph_of, random_event, refused, world_of

from bayes_sym.evaluator.letters import in_letters
from bayes_sym.evaluator.model import Model
from bayes_sym.kernel.polynomial import normal
from bayes_sym.terms.arithmetic import ONE, ZERO, Div, Num, Parameter
from bayes_sym.terms.draws import Draw, Trials
from bayes_sym.terms.events import Compare, In, Value, Variable
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Row
from bayes_sym.terms.tabled import Tabled

X, Y, Z = Variable("X", ["0", "1"]), Variable("Y", list("abc")), Variable("Z", list("ab"))
(X0, X1), (A, B, C), p, q = X.events, Y.events, Parameter("p"), Parameter("q")
GRAPH = graph_of({X: (), Y: (X,), Z: (X,)})
ROWS = [
    eq(P(X1), p),
    Row(Prob(B, X0), q),
    Row(Prob(C, X0), 1 - q),
    Row(Prob(A, X1), p * q),
    Row(Prob(C, X1), Num(1, 4)),
]
TABLE = Tabled((1, 4, 2, 3), 5, Z, X)


def tables_at(p, q):
    ys = [0 * q, q, 1 - q, p * q, Fraction(3, 4) - p * q, Fraction(1, 4)]
    return {X: ((), [1 - p, p]), Y: ((X,), ys), Z: ((X,), (1, 4, 2, 3), 5)}


def model_of(*facts, at=(Fraction(1, 3), Fraction(1, 5))):
    return Model(facts, network_of(tables_at(*at), dict(zip((p, q), at, strict=True))))


def test_the_polynomial_holds_for_other_values_too():
    chance, other = random.Random(1), {p: Fraction(2, 7), q: Fraction(3, 11)}
    world = world_of(tables_at(*other.values()) | {Z: ((X,), [Fraction(n, 5) for n in TABLE.weights])})
    # What is 0 in the network need not be so elsewhere, and a fact about several values is no entry.
    model = model_of(
        eq(Prob(In(Y, (1, 2)), X0), ONE), eq(P(Z.events[0]), Num(1, 5) + p / 5), GRAPH, TABLE, *ROWS, at=(0, 0)
    )
    for event in [X1, *(random_event(chance, [X, Y, Z]) for _ in range(20))]:
        terms = in_letters(model, event).terms.items()
        value = sum(amount(Num(1) if not own else _product(own), other) * weight for own, weight in terms)
        assert value == chance_of(event, world)


def _product(atoms):
    return atoms[0].term * _product(atoms[1:]) if atoms else ONE


def test_what_is_left_of_a_row_goes_to_its_one_blank_or_is_nothing():
    sure = model_of(GRAPH, *ROWS[:1], Row(Prob(C, X0), ONE), *ROWS[3:], at=(Fraction(1, 3), 0))
    assert in_letters(sure, B & X0) == normal(ZERO)
    assert in_letters(sure, C & X0) == normal(1 - p)


def test_a_missing_entry_stands_for_itself():
    assert in_letters(model_of(GRAPH, *ROWS[1:]), B & X0) == normal(q * P(X0))
    no_entry = model_of(GRAPH, *ROWS[:4])
    assert in_letters(no_entry, B & X1) == normal(p * Prob(B, X1))
    assert in_letters(no_entry, C & X1) == normal(p * (1 - p * q - Prob(B, X1)))


def test_only_a_few_entries_may_be_missing():
    def no_rows(size):
        wide = Variable("W", list(map(str, range(size))))
        return Model([graph_of({wide: ()})], network_of({wide: ((), (1,) * size, size)})), wide.events[0]

    model, first = no_rows(7)
    assert in_letters(model, first) == normal(P(first))
    refused(in_letters, *no_rows(8))


def test_the_facts_have_to_hold_and_to_give_the_factorisation():
    refused(in_letters, model_of(TABLE, *ROWS), A & Z.events[0])
    refused(in_letters, model_of(GRAPH, *ROWS, eq(p, q)), A)
    refused(in_letters, model_of(GRAPH, *ROWS), Compare("=", Div(ONE, Value(X)), ONE))
    refused(in_letters, model_of(Trials(X, Group()), ROWS[0]), Draw(X, 2).events[0])
    later, half = Draw(X, 2), ((), (1, 1), 2)
    network = network_of({X: half, later: ((X,), (1,) * 4, 2), Z: ((later,), (1,) * 4, 2)})
    rows = [Row(Prob(Z.events[0], case), Num(1, 2)) for case in later.events]
    with patch.object(Model, "shape", return_value=([X, Z], [])):
        refused(in_letters, Model([Trials(X, Group()), eq(P(X0), Num(1, 2)), *rows], network), Z.events[0])


def test_only_the_tables_of_the_network_count():
    assert in_letters(model_of(GRAPH, TABLE, *ROWS), X1) == normal(p)
    marginal = Tabled((4, 11), 15, Z)
    assert in_letters(model_of(GRAPH, TABLE, marginal, *ROWS), Z.events[0]) == normal((1 + p) / 5)
