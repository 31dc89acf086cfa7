"""Only `certify` makes an outcome, and nothing changes it."""

import pickle

from built import facts_of, network_of
from plain import eq, refused
from verdict.given import HALF, NO_FACTS, A, B, even, proofs

from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import ONE
from bayes_sym.terms.events import Or
from bayes_sym.terms.quantities import P
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import Counterexample, Evaluation, NotFound
from bayes_sym.verdict.outcome import SUCCESSES, Outcome
from bayes_sym.verdict.tasks import Ask, Prove
from bayes_sym.verdict.working import Line

FACT = eq(P(A), HALF)


def test_only_certify_makes_an_outcome():
    refused(Outcome)
    refused(type, "Mine", (Outcome,), {})
    refused(setattr, certify(NO_FACTS, Prove((P(A) > 1,)), Counterexample(even())), "status", "proved")


def test_what_an_outcome_does_not_have_is_empty():
    unknown = certify(NO_FACTS, Ask(P(A)), NotFound("time"))
    refuted = certify(NO_FACTS, Prove((P(A) > 1,)), Counterexample(even()))
    for name in (
        "assumes",
        "values",
        "bounds",
        "witnesses",
        "conflict_lines",
        "passed",
        "arguments",
        "theorems",
        "asides",
    ):
        assert getattr(unknown, name) == ()
    assert [unknown.by, unknown.failing, unknown.failed, unknown.model, refuted.cause] == [None] * 5
    assert (refuted.position, refuted.conflict, refuted.reached, unknown.quantities) == (0, set(), [], (P(A),))
    assert SUCCESSES == ("solved", "bounded", "proved", "correct")


def test_a_copy_has_all_but_the_theorems():
    outcome = certify(facts_of(FACT), Ask(P(A)), proofs([assume(FACT)], even()))
    copy = pickle.loads(pickle.dumps(outcome))
    assert (copy.status, copy.values, copy.theorems, copy.facts.listed) == ("solved", (HALF,), (), outcome.facts.listed)
    assert copy.arguments[0].conclusion == outcome.arguments[0].conclusion


def test_a_model_gives_the_other_values_that_the_facts_fix():
    network = network_of({A.variable: ((), (1, 1), 2), B.variable: ((), (1, 1), 2)})
    outcome = certify(facts_of(FACT), Ask(P(A)), Evaluation(network))
    assert outcome.evaluated(2 * P(~A)) == Line("evaluation", eq(2 * P(~A), 1), None, False, None)
    assert outcome.value_of(P(A | A & ~A)) is None
    refused(outcome.evaluated, P(A | A & ~A))
    assert outcome.value_of(P(B)) is None
    refused(outcome.evaluated, P(B))


def test_a_value_that_was_checked_is_known_though_the_model_does_not_fix_it():
    sure = P(Or(A, ~A))
    outcome = certify(NO_FACTS, Ask(sure), Evaluation(network_of({A.variable: ((), (1, 1), 2)})))
    assert not outcome.model.fixes([sure]) and outcome.value_of(sure) is ONE
