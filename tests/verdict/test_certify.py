"""Each question takes just the kinds of evidence that bear on it."""

from built import assert_outcome, facts_of, network_of
from plain import eq, refused
from verdict.given import HALF, NO_FACTS, A, B, even, proofs, witness

from bayes_sym.kernel import axioms
from bayes_sym.kernel.theorem import assume, combine, conjoin, reciprocal
from bayes_sym.terms.arithmetic import ONE
from bayes_sym.terms.events import OMEGA
from bayes_sym.terms.quantities import P
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import (
    Bound,
    Bounds,
    Contradiction,
    Counterexample,
    Evaluation,
    NotFound,
    Proof,
    Proofs,
    Steps,
)
from bayes_sym.verdict.tasks import Ask, Check, Derive, Latest, Link, Prove, Update
from bayes_sym.verdict.theorems import THEOREMS

NULL, SURE = eq(P(B), 0), ONE > 0


def falsehood():
    return Proof(conjoin(assume(P(B) > 0), assume(NULL)))


def test_nothing_found_is_unknown():
    question = Ask(P(A))
    outcome = certify(facts := facts_of(NULL), question, NotFound("value", 2))
    assert_outcome(outcome, "unknown", None, cause="value", position=2, facts=facts, question=question)
    assert certify(facts, question, NotFound("time")).position == 0


def test_evidence_of_another_kind_is_refused():
    ask, check, update = Ask(P(A)), Check(ONE, (Link("=", ONE, 1),)), Update(A.variable, (B,))
    derive, latest, provided = Derive("bayes"), Latest(A, None), Prove((P(A) > 1,), ())
    steps, evaluation = Steps([[combine(eq(1, 1))]], even()), Evaluation(network_of({}))
    bounds = Bounds(0, Bound(None, None), Bound(None, None), (even(), witness(1, 0, 0, 1)))
    for questions, evidence in [
        ([ask, update, check, derive, latest, provided], Counterexample(even())),
        ([ask, update, Prove((SURE,)), derive, latest], steps),
        ([check, derive, latest], evaluation),
        ([check, Prove((SURE,)), derive, latest], bounds),
        ([check, latest], Proofs([], even())),
        ([derive, latest, provided], Contradiction(falsehood())),
        ([ask], None),
        ([ask], tuple(Proofs([Proof(assume(eq(P(A), HALF)))], even()))),
    ]:
        for question in questions:
            refused(
                certify,
                facts_of(NULL, P(B) > 0) if isinstance(evidence, Contradiction) else NO_FACTS,
                question,
                evidence,
            )
    assert certify(NO_FACTS, update, bounds).cause == "bounds"


def test_any_question_may_be_undefined():
    evidence = Contradiction(falsehood(), witness(0, 1, 0, 1))
    for question in (Ask(P(A | B)), Update(A, (B,)), Prove((P(A | B) > 0,)), Check(P(A | B), (Link("=", ONE, 1),))):
        assert certify(facts_of(NULL), question, evidence).status == "undefined"
    refused(certify, facts_of(NULL), Check(ONE, (Link("=", P(A | B), 1),)), evidence)


def test_a_theorem_is_derived_from_no_facts_and_under_its_own_provisos():
    statement = THEOREMS["complement"].statement
    theorem = combine(statement, [(-1, axioms.additivity(OMEGA, [A, ~A])), (1, axioms.certain())])
    assert certify(facts_of(ONE < 0), Derive("complement"), proofs([theorem], even())).status == "proved"
    refused(certify, facts_of(statement), Derive("complement"), proofs([assume(statement)], even()))
    refused(certify, NO_FACTS, Derive("addition"), proofs([theorem], even()))
    possible = assume(P(A) > 0)
    weighted = [(-P(A), axioms.definition(P(B | A), possible)), (-P(A & B), reciprocal(P(A), possible))]
    product_rule = combine(THEOREMS["product-rule"].statement, weighted)
    assert certify(NO_FACTS, Derive("product-rule"), proofs([product_rule], even(), [possible])).assumes == (P(A) > 0,)
