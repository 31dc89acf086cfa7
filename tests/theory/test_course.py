"""Each theorem is true by enumeration, wherever it applies, and `derive:` prints the proof that the solver uses."""

import random
from contextlib import suppress
from itertools import islice

import pytest
from plain import amount, eq, outcomes_of, random_event, random_row, refused

from bayes_sym.kernel.theorem import assume, hypotheses
from bayes_sym.terms.arithmetic import ZERO, Div
from bayes_sym.terms.events import OMEGA, Or, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Graph
from bayes_sym.theory.bayes import bayes
from bayes_sym.theory.course import DERIVATIONS, LEMMAS
from bayes_sym.theory.independence import product_equation_of
from bayes_sym.theory.tools.chain import Context, Split
from bayes_sym.theory.tools.guards import Guards, NotShown
from bayes_sym.verdict.theorems import THEOREMS

A, B, C = events("A B C")
X = Variable("X", ["a", "b", "c"])
VARIABLES = [A.variable, B.variable, C.variable, X]


class Assuming(Guards):
    def otherwise(self, condition):
        return assume(condition)


@pytest.mark.parametrize(
    "rule", [rule for rule in LEMMAS if rule.name != "independence" and rule.kind in (Prob, Div)], ids=repr
)
def test_a_theorem_holds_wherever_it_applies(rule):
    chance, outcomes, used = random.Random(1), outcomes_of(VARIABLES), 0
    world = list(zip(random_row(chance, len(outcomes), zeros=False), outcomes, strict=True))
    for _ in range(25):
        event, other, given = (random_event(chance, VARIABLES, 1) for _ in range(3))
        for term in (
            Prob(event & other),
            Prob(A & event & other, given),
            Prob(Or(event, B), given & C),
            P(A | given) / P(~A | given),
        ):
            context = Context(Assuming(), [X, A])
            for arguments in islice(rule.ways(term, context), 2):
                with suppress(ZeroDivisionError, NotShown):
                    amount(term, {}, world)
                    theorem = rule(term, context, **arguments)
                    assert all(claim.right is ZERO and claim.sign in (">", "!=") for claim in hypotheses(theorem))
                    assert theorem.left is term and amount(theorem.right, {}, world) == amount(term, {}, world)
                    used += 1
    assert used > 10


def test_every_named_theorem_has_its_proof():
    assert list(DERIVATIONS) == list(THEOREMS)


def test_bayes_theorem_is_the_definition_and_then_the_product_rule():
    chain = bayes.proof(P(A | B), Context(Assuming()), evidence=B)
    assert [(step.rule, step.theorem.right) for step in chain.steps] == [
        ("definition", P(A & B) / P(B)),
        ("product-rule", P(B | A) * P(A) / P(B)),
    ]
    assert hypotheses(chain.theorem) == {P(A) > 0, P(B) > 0}


def test_no_theorem_divides_by_what_may_be_zero():
    with pytest.raises(NotShown) as caught:
        bayes(P(A | B), Context(Guards([assume(P(B) > 0)])), evidence=B)
    assert caught.value.condition is (P(A) > 0)


def test_a_graph_gives_the_product_equation_of_what_it_separates():
    a, b, c = VARIABLES[:3]
    graph = assume(Graph(((a, b), (b, c)), a, b, c))
    theorem = product_equation_of(Split(graph, A, C, B, ()))
    assert theorem.claim is eq(P(A & C & B) * P(B), P(A & B) * P(C & B)) and hypotheses(theorem) == {graph.claim}
    refused(product_equation_of, Split(graph, A, C, OMEGA, ()))
