"""Each named theorem says what a textbook does."""

from plain import eq

from bayes_sym.language import Text
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import ForEvery
from bayes_sym.verdict.theorems import A_I, A_J, DIE, HYPOTHESES, THEOREMS, B, X, finite, finite_instances

STATED = {
    "complement": ("P(not A) = 1 - P(A)", ""),
    "addition": ("P(A or B) = P(A) + P(B) - P(A and B)", ""),
    "counting": ("P(Die = 1 or Die = 2) = 2/6", "; ".join(f"P(Die = {face}) = P(Die = 1)" for face in range(2, 7))),
    "product-rule": ("P(A and B) = P(A) P(B | A)", "P(A) > 0"),
    "chain-rule": ("P(A and B and C) = P(A) P(B | A) P(C | A and B)", "P(A and B) > 0"),
    "bayes-two-events": (
        "P(A | B) = P(B | A) P(A) / (P(B | A) P(A) + P(B | not A) P(not A))",
        "P(A) > 0; P(not A) > 0; P(B) > 0",
    ),
    "odds-form": (
        "P(A | B) / P(not A | B) = (P(B | A) / P(B | not A)) (P(A) / P(not A))",
        "P(A) > 0; P(not A and B) > 0",
    ),
    "bayes-background": ("P(A | B and C) = P(C | B and A) P(A | B) / P(C | B)", "P(B and C) > 0; P(A and B) > 0"),
    "linearity": ("E(aX + bY) = a E(X) + b E(Y)", ""),
    "variance": ("Var(X) = E(X^2) - E(X)^2", ""),
}


def test_the_statements_and_their_provisos():
    for name, wanted in STATED.items():
        assert (str(THEOREMS[name].statement), "; ".join(map(str, THEOREMS[name].provided))) == wanted
    total, every = Sum(A_J, P(B | A_J) * P(A_J)), ForEvery(A_J, P(A_J) > 0)
    assert THEOREMS["total-probability"][1:3] == (eq(P(B), total), (every,))
    assert THEOREMS["bayes"][1:3] == (eq(P(A_I | B), P(B | A_I) * P(A_I) / total), (every, P(B) > 0))
    assert THEOREMS["total-expectation"][1:3] == (eq(Mean(X), Sum(A_J, Mean(X, A_J) * P(A_J))), (every,))
    assert (A_I.fields, A_J.fields, HYPOTHESES.fields) == (("i", HYPOTHESES), ("j", HYPOTHESES), ("A", "k"))


def test_a_theorem_whose_letters_are_not_plain_events_says_what_they_are():
    assert [name for name, each in THEOREMS.items() if each.setting] == [
        "counting",
        "total-probability",
        "bayes",
        "linearity",
        "total-expectation",
    ]
    assert THEOREMS["bayes"].setting.holes == {"events": HYPOTHESES} and THEOREMS["addition"].setting is None
    assert len({str(each.title) for each in THEOREMS.values() if isinstance(each.title, Text)}) == len(THEOREMS)


def test_a_family_is_read_as_a_variable_with_two_values():
    cases = finite(HYPOTHESES)
    assert (cases.name, cases.values) == ("A", ("1", "2"))
    assert finite_instances(ForEvery(A_J, P(A_I) > P(A_J))) == [P(i) > P(j) for i in cases.events for j in cases.events]
    assert finite_instances(P(DIE) > 0) == [P(face) > 0 for face in DIE.events]
