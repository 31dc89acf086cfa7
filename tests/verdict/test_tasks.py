"""What a question asks for, in what order, and under which labels."""

from fractions import Fraction
from unittest.mock import patch

import pytest
from built import stops_in_time

from bayes_sym.language import InputError
from bayes_sym.terms import limits
from bayes_sym.terms.arithmetic import ONE
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.events import OMEGA, Count, Each, Or, Variable, events
from bayes_sym.terms.quantities import P
from bayes_sym.terms.random_numbers import Tabulated
from bayes_sym.verdict.tasks import (
    METHODS,
    Ask,
    BayesTerms,
    Check,
    Derive,
    Latest,
    Link,
    Prove,
    Task,
    Update,
    indices_of,
    labels_of,
    posterior_of,
    quantities_of,
)

A, B, C = events("A B C")
X, Y = Variable("X", ["a", "b"]), Variable("Y", [1, 2, 3])


def test_the_terms_of_a_question():
    check = Check(P(A), (Link("=", P(B), 1), Link("<", ONE, 2)))
    assert (Ask(P(A)).terms, Ask(P(A), "product-rule", B).terms, check.terms) == ((P(A),), (P(A), B), (P(A), P(B), ONE))
    assert (Update(X, (A, B)).terms, Latest(X, None).terms, Derive("bayes").terms) == ((X, A, B), (X,), ())
    assert Ask(P(A))[1:] == (None, None, ()) and Task(check)[1:] == ("", None)
    assert Ask(P(A), "total-probability", None, (B,)).terms == (P(A), B)
    assert (Task(Prove((P(A) > 0, P(B) > 0))).text, Task(check, "typed").text) == ("P(A) > 0, P(B) > 0", "typed")


def test_each_label_names_the_value_in_its_place():
    question = Ask(P(X | Y))
    assert labels_of(question) == ("a, 1", "a, 2", "a, 3", "b, 1", "b, 2", "b, 3")
    assert quantities_of(question) == [P(first | second) for first in X.events for second in Y.events]
    assert (labels_of(Ask(P(A))), quantities_of(Ask(P(A)))) == ((), [P(A)])
    assert (labels_of(Prove((P(X) > 0,))), quantities_of(Prove((P(X) > 0,)))) == ((), [])


def test_an_update_has_every_posterior_after_each_observation():
    assert quantities_of(Update(X, (A, B))) == [P(case | seen) for seen in (A, A & B) for case in X.events]
    assert indices_of(Update(X, (A,))) == indices_of(Latest(X, None)) == [Each("", X)]
    hypotheses = (X, A, A.variable, Draw(A.variable, 2), X.events[1], Or(A, B))
    assert [labels_of(Update(each, ()))[0] for each in hypotheses] == ["a", "A", "A", "A[2]", "b", "A or B"]
    others = (Y.events[0], Draw(X, 2), Draw(X, 2).events[1])
    assert [labels_of(Update(each, ()))[0] for each in others] == ["1", "a", "b"]
    assert labels_of(Update(A, ())) == ("A", "not A")
    assert labels_of(Update(Tabulated((0, Fraction(1, 2)), Count(A) / 2), ())) == ("0", "1/2")
    stops_in_time(quantities_of, Update(X, (A,)))


def test_too_many_values_are_refused_before_they_are_listed():
    with patch.object(limits, "VALUES", 6):
        assert len(indices_of(Ask(P(X | Y)))) == 2
    with patch.object(limits, "VALUES", 2):
        assert len(indices_of(Ask(P(Y)))) == 1
        with pytest.raises(InputError, match=r"too many values\n.*limit is 2"):
            indices_of(Ask(P(X | Y)))


def test_a_posterior_is_of_one_variable_given_an_event():
    assert posterior_of(Ask(P(X | A))) == (X, A) and posterior_of(Ask(P(X))) == (X, OMEGA)
    assert {posterior_of(Ask(each)) for each in (P(X | Y), P(A | X), P(X, A), 1 - P(X))} == {None}


def test_the_terms_of_bayes_theorem():
    assert BayesTerms.of(A, B) == (P(A), P(B | A), P(A & B), P(B))
    terms = BayesTerms.of(A, B, C)
    assert terms == (P(A | C), P(B | A & C), P(A & B | C), P(B | C)) and terms.factor is P(B | A & C) / P(B | C)


def test_the_methods_are_those_of_the_manual():
    assert METHODS[:6] == ("counting", "definition", "product-rule", "total-probability", "bayes", "odds-form")
    assert METHODS[6:] == ("linearity", "total-expectation")
