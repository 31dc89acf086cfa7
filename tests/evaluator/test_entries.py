"""Which facts give one entry of a table."""

from plain import eq

from bayes_sym.evaluator.entries import entry_of
from bayes_sym.terms.arithmetic import Num, Parameter
from bayes_sym.terms.events import OMEGA, In, Or, Variable, events
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Graph, Row

A, B, C = events("A B C")
X, HALF, p = Variable("X", ["a", "b", "c"]), Num(1, 2), Parameter("p")


def test_an_entry_is_one_variable_given_values_of_others():
    assert entry_of(eq(P(A), HALF)) == (A.variable, 1, {}, HALF, P(A))
    assert entry_of(eq(1 - p, P(~A | B))) == (A.variable, 2, {B.variable: 1}, 1 - p, P(~A | B))
    prob = P(In(X, (0, 2)) | B & ~C)
    assert entry_of(Row(prob, p)) == (X, 5, {B.variable: 1, C.variable: 2}, p, prob)


def test_no_other_fact_is_an_entry():
    probs = [P(A & B), P(OMEGA), P(A & Or(B, C)), P(A | Or(B, C)), P(X.events[0] | ~X.events[1]), P(A | B & ~B)]
    others = [P(A) >= HALF, eq(P(A), P(B)), eq(P(A), 1 - P(B)), eq(2 * P(A), 1), eq(p, HALF), Graph(())]
    assert {entry_of(fact) for fact in [*others, *(eq(prob, HALF) for prob in probs)]} == {None}
