"""Variables, and the events that are built from them."""

import operator
import pickle
from unittest.mock import patch

import pytest
from terms.formed import DIE, A, B, C, X, bad_input, ill_formed, x

from bayes_sym.terms import Outside
from bayes_sym.terms.arithmetic import ONE
from bayes_sym.terms.base import IllFormed, Term
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.events import (
    EMPTY,
    OMEGA,
    And,
    Compare,
    Count,
    Each,
    Family,
    In,
    Is,
    Minus,
    Not,
    Or,
    Value,
    Variable,
    YesNo,
    as_event,
    conjunction,
    conjuncts,
    disjunction,
    event_named,
    events,
    opposite,
    variables,
)
from bayes_sym.terms.quantities import P

FIRST, SECOND, _ = X.events


def test_a_variable_has_distinct_values():
    assert (DIE.name, DIE.values, DIE.numbers, X.numbers) == ("Die", ("1", "2", "3"), (1, 2, 3), None)
    assert X.cases == X.events == (Is(X, 0), Is(X, 1), Is(X, 2)) and X.proper is X
    assert Variable("Only", ["it"]).values == ("it",)
    for values in ([], "ab"):
        bad_input("Z needs a list", Variable, "Z", values)
    bad_input("the value 1 is listed twice", Variable, "Z", [0, 1, "1"])
    for values in [(), (7,), ("a", "a")]:
        with pytest.raises(IllFormed):
            Term.__new__(Variable, "Z", values)
    with pytest.raises(TypeError):
        X.positions["a"] = 1


def test_an_event_is_about_values_that_its_variable_has():
    for kind, *fields in [
        (Is, X, 3),
        (Is, X, -1),
        (In, X, (0, 3)),
        (In, X, (2.0, 2)),
        (Compare, "≈", X, DIE),
        (Compare, "=", X, ONE),
        (Compare, "=", ONE, X),
        (Compare, "=", A, ONE),
    ]:
        ill_formed(kind, *fields)
    assert Compare("=", X, DIE).parts == (X, DIE) and Compare("<", Value(DIE), ONE).sign == "<"
    for variable in (DIE, Variable("Large", range(1, 20))):
        assert variable.equals(2) is variable.events[1]
        bad_input(f"0 is not a value of {variable.name}", variable.equals, 0)


def test_a_plain_event_is_a_yes_no_variable():
    assert A.variable.fields == ("A", ("yes", "no")) and A.variable.events == A.cases == (A, ~A)
    assert (A.label, SECOND.label, (~A).cases) == ("A", "b", (~A, A))
    assert events("A, B C") == events(["A", "B", "C"]) == (A, B, C) and events(["A B"]) == (event_named("A B"),)
    assert YesNo.in_use("A") is A.variable and YesNo.in_use("never named") is None
    assert pickle.loads(pickle.dumps(A)) is A
    with pytest.raises(NotImplementedError):
        Family("H", "k").cases  # noqa: B018


def test_python_s_operators():
    built = [A & B & A, ~A, A - B, X & A, A & X, A - X]
    assert built == [
        And(A, B),
        Not(A),
        Minus(A, B),
        And(Each("", X), A),
        And(A, Each("", X)),
        Minus(A, Each("", X)),
    ]
    assert ((X | A).event, (A | X).condition, repr(A | B), Or(X, A).parts) == (
        Each("", X),
        Each("", X),
        "A | B",
        (Each("", X), A),
    )
    for operation, *operands in [(bool, A), (bool, A | B)]:
        bad_input("`and`; Or(A, B)", operation, *operands)
    for operands in [(A | B, C), (A, B | C)]:
        bad_input("second bar; Or(A, B)", operator.or_, *operands)
    bad_input("True or False; equals", as_event, X == "a")
    bad_input("'A' is not an event; events(", as_event, "A")


def test_joining_and_taking_apart():
    assert [conjunction(parts) for parts in ([], [A], [A, A], [And(A, A)], iter([A & B, C, A]), [Or(A, B)])] == [
        OMEGA,
        A,
        A,
        A,
        And(A, B, C),
        Or(A, B),
    ]
    assert [disjunction(parts) for parts in ([], [A, A], [Or(A, B), C, A], [A & B])] == [EMPTY, A, Or(A, B, C), A & B]
    assert conjuncts(And(A, And(B - ~C, Or(A, B)), FIRST - SECOND)) == [A, B, C, Or(A, B), FIRST, ~SECOND]
    assert (opposite(A), opposite(~A), OMEGA.parts, EMPTY.parts, Count(A, B).events) == (~A, A, (), (), (A, B))


def test_the_variables_of_a_term():
    term = x * P(Or(In(X, (0,)), A) | Compare("<", Value(Draw(DIE, 1)), Count(B, Draw(X, 2).events[0]))) + P(C.variable)
    assert variables(term) is variables(term)
    assert list(variables(term)) == [X, A.variable, DIE, B.variable, Draw(X, 2), C.variable]
    assert P(In(X, (0,)), A | DIE).free_symbols == {X, A, DIE}


def test_the_operators_of_a_variable_have_their_meaning_given_outside():
    with patch.object(Outside, "applied", lambda *call: call):
        assert [DIE + 2, DIE - 2, DIE * 2, DIE / 2, DIE**2, DIE % 2, DIE < 2, DIE <= 2, DIE > 2, DIE >= 2] == [
            (sign, DIE, 2) for sign in ("+", "-", "*", "/", "^", "mod", "<", "<=", ">", ">=")
        ]
        reflected = [2 + DIE, 2 - DIE, 2 * DIE, 2 / DIE, 2**DIE]
        assert reflected == [(sign, 2, DIE) for sign in "+-*/^"]
        assert [abs(DIE), -DIE, as_event(x)] == [("abs", DIE), ("negative", DIE), ("each", x)]
    bad_input("not an event; make events", as_event, Family("H", "k"))
    for compare in (operator.lt, operator.le, operator.gt, operator.ge):
        bad_input("the bar binds; add brackets", compare, A | B, 1)


def test_which_labels_are_numbers():
    assert [Variable("V", [label]).numbers for label in ("²", "5-", "-5", "1" * 5000)] == [
        None,
        None,
        (-5,),
        (10**5000 // 9,),
    ]
    assert X.places == {} and A.variable.events == (A, ~A)
