"""The verdict on a chain of working. The conditions that later lines bring in are assumed, and are listed as such."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from ..evaluator.distribution import Distribution
from ..kernel.refusal import Refusal
from ..kernel.theorem import Claim, Theorem, assume, hypotheses
from ..terms.statements import own_conditions
from .evidence import Step, Steps
from .facts import Facts
from .outcome import Passed
from .proofs import Verdict, checked_working, require_false, require_witness
from .rounding import (
    Transition,
    conclusion,
    fails_in,
    is_inexact_inequality,
    is_misquoted,
    readings,
    within_rounding,
)
from .tasks import Check
from .working import Scope


def moves_of(question: Check) -> list[Transition]:
    pairs = zip(question.terms, question.links, strict=False)
    return [Transition(before, link.sign, link.quantity) for before, link in pairs]


def checked_chain(facts: Facts, question: Check, evidence: Steps) -> Verdict:
    every, proofs = moves_of(question), list(map(tuple, evidence.passed))
    fault, witness = evidence.fault, evidence.witness
    for at, meant in evidence.misquoted.items():
        if not is_misquoted(every[at], meant, witness):
            raise Refusal("the number that a decimal misquotes", meant)
        every[at] = every[at]._replace(slack=Fraction(0))
    moves = every[: len(proofs) + 1]
    if any(map(is_inexact_inequality, moves)):
        raise Refusal("inequalities between exact numbers", moves)
    allowed = own_conditions([question.start, *(move.after for move in moves)])
    steps = [readings(moves[:end]) for end in range(1, len(moves))]
    details: dict[str, Any] = {"position": len(moves) - 1}
    needed: set[Claim] = set()
    if isinstance(fault, Theorem):
        needed = hypotheses(require_false(fault)) - facts.assumable
        if not needed.issubset(allowed):
            raise Refusal("hypotheses among the facts and the chain's own conditions", needed)
        allowed = own_conditions([move.before for move in moves])
        details |= {"conflict": frozenset(needed.difference(allowed))}
    elif fault is not None:
        require_witness(facts, allowed, fault)
        details |= {"by": "counterexample", "witnesses": (fault,), "failed": _failed(moves, fault)}
    else:
        steps.append(readings(moves))
        if end := conclusion(moves, witness):
            steps.append([end])
    require_witness(facts, allowed, witness)
    if len(proofs) != len(steps):
        raise Refusal(f"proofs of {len(steps)} steps", len(proofs))
    scope = Scope(facts, allowed, evidence.guards)
    for condition in needed.intersection(allowed):
        scope.take(assume(condition))
    passed = tuple(map(partial(_passed, scope), steps, proofs))[: len(every)]
    return "correct" if fault is None else "wrong", {**checked_working(scope, []), **details, "passed": passed}


def _passed(scope: Scope, ways: Sequence[Transition], theorems: Sequence[Theorem]) -> Passed:
    """The step is proved in one of its readings."""
    claims = dict(zip(map(scope.take, theorems), theorems, strict=True))
    for move in ways:
        if move.exactly in claims:
            return Passed(move, scope.line(Step("check", claims[move.exactly])))
    for move in ways:
        if move.may_be_rounded and claims.keys() >= set(within_rounding(move, theorems)):
            return Passed(move, None)
    raise Refusal(f"a proof of the step {ways[0].exactly}", list(theorems))


def _failed(moves: Sequence[Transition], counterexample: Distribution) -> Transition:
    """The last step fails in every reading, or else the conclusion does."""
    if all(fails_in(move, counterexample) for move in readings(moves)):
        return moves[-1]
    end = conclusion(moves, counterexample)
    if not (end and fails_in(end, counterexample)):
        raise Refusal("a distribution in which the step fails", "one in which it holds")
    return end
