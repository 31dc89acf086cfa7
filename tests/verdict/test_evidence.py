"""What evidence does not have is empty."""

from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import ONE, ZERO, equation
from bayes_sym.verdict.evidence import (
    Bounds,
    Contradiction,
    Counterexample,
    Evaluation,
    FirstToHold,
    Proof,
    Proofs,
    Step,
    Steps,
)


def test_the_defaults():
    assert (Step("algebra", None).reason, Proofs([], None)[2:], Contradiction(None)[1:]) == (
        None,
        ((),) * 3,
        (None, ()),
    )
    assert Steps([], None)[2:] == ((), None, {}) and Bounds(0, None, None, None).guards == ()
    assert (
        Counterexample(None).proofs == Evaluation(None).formulas == () and FirstToHold([], [], None).is_never is False
    )
    proof = Proof(assume(equation(ONE, ZERO)))
    assert (proof.items, proof.fact, proof.value) == ((), None, ZERO)
