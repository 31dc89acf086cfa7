"""Verdicts from theorems and witnesses."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..evaluator.distribution import CONSTANTS, Distribution
from ..evaluator.reals import limit, sign
from ..kernel.independence import product_equations
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import Theorem, genuine, hypotheses
from ..terms.arithmetic import Num, Quantity, Relation, Statement
from ..terms.base import Term
from ..terms.quantities import is_constant, measures, parameters
from ..terms.statements import Independence, own_conditions
from .evidence import Bound, Bounds, Contradiction, Counterexample, Proof, Proofs
from .facts import Facts
from .theorems import finite_instances
from .working import Argument, Scope

Verdict = tuple[str, dict[str, Any]]  # a status, and the other fields of its outcome


def solved(facts: Facts, quantities: Sequence[Quantity], evidence: Proofs) -> Verdict:
    """Each quantity has one value: a number, or a formula in the parameters wherever it has a meaning."""
    proofs, values = tuple(evidence.proofs), []
    if len(proofs) != len(quantities):
        raise Refusal(f"{len(quantities)} values", len(proofs))
    for quantity, proof in zip(quantities, proofs, strict=True):
        if (claim := _value(proof.theorem)).left is not quantity:
            raise Refusal(f"a value for {quantity}", claim)
        values.append(claim.right)
    allowed = [*own_conditions([*quantities, *values]), *(_proviso(facts, own) for own in evidence.provisos)]
    require_witness(facts, allowed, evidence.witness)
    scope = Scope(facts, allowed, evidence.guards)
    asides = tuple(evidence.asides)
    for theorem in asides:
        scope.take(theorem)
    return "solved", {**checked_working(scope, proofs), "values": tuple(values), "asides": tuple(map(_value, asides))}


def _proviso(facts: Facts, claim: Relation) -> Relation:
    """It leaves out only a few of the parameters' values, so the formula is still the answer."""
    is_early = claim.sign == ">=" and isinstance(claim.right, Num) and set(facts.wholes) >= set(parameters(claim))
    is_early = is_early and any(weight > 0 for atoms, weight in normal(claim.left).terms.items() if atoms)
    if measures(claim) or not (is_early or claim.sign == "!="):
        raise Refusal("a proviso that a formula is not 0, or that a whole letter is large enough", claim)
    return claim


def _value(theorem: Theorem) -> Relation:
    claim = genuine(theorem).relation
    if claim.sign != "=" or measures(claim.right) or claim.left in parameters(claim.right):
        raise Refusal("a number, or a formula in other parameters", claim)
    return claim


def proved(facts: Facts, statements: Sequence[Statement], allowed: Sequence[Statement], evidence: Proofs) -> Verdict:
    """The witness reads each family as a variable."""
    require_witness(facts, [case for statement in allowed for case in finite_instances(statement)], evidence.witness)
    proofs = tuple(evidence.proofs)
    claims = {genuine(proof.theorem).claim for proof in proofs}
    for statement in statements:
        if statement not in claims and not (
            isinstance(statement, Independence) and claims.issuperset(product_equations(statement))
        ):
            raise Refusal(f"a proof of {statement}", "none")
    return "proved", checked_working(Scope(facts, allowed, evidence.guards), proofs)


def refuted(facts: Facts, statements: Sequence[Statement], evidence: Counterexample) -> Verdict:
    allowed, counterexample = own_conditions(statements), evidence.distribution
    require_witness(facts, allowed, counterexample)
    if (failing := first_false(statements, counterexample)) is None:
        raise Refusal("a distribution in which the claim fails", "one in which it holds")
    working = checked_working(Scope(facts, allowed, evidence.guards), evidence.proofs) if evidence.proofs else {}
    return "refuted", {**working, "by": "counterexample", "witnesses": (counterexample,), "failing": failing}


def first_false(statements: Iterable[Statement], distribution: Distribution) -> Statement | None:
    """Of an independence, the first equation that fails."""
    false = next((statement for statement in statements if not distribution.holds(statement)), None)
    return first_false(product_equations(false), distribution) if isinstance(false, Independence) else false


def bounded(facts: Facts, quantity: Quantity, evidence: Bounds) -> Verdict:
    """Unless both bounds are shown to be the best, the outcome is `unknown`, with those that are proved."""
    allowed, ends = own_conditions([quantity]), (evidence.low, evidence.high)
    for witness in (seen := tuple(evidence.seen)):
        require_witness(facts, allowed, witness)
    if not sign(seen[0].value(quantity) - seen[1].value(quantity)):
        raise Refusal("two distributions in which the value differs", quantity)
    bounds = tuple(_bound(facts, quantity, end, side) for end, side in zip(ends, (1, -1), strict=True))
    working = checked_working(Scope(facts, allowed, evidence.guards), [end.proof for end in ends if end.proof])
    details = {**working, "bounds": bounds, "position": evidence.position}
    if all(end.witness for end in ends):
        return "bounded", {**details, "witnesses": tuple(end.witness for end in ends)}
    return "unknown", {**details, "by": None, "cause": "bounds", "witnesses": seen}


def _bound(facts: Facts, quantity: Quantity, bound: Bound, side: int) -> Relation | None:
    weak, strict = (">=", ">") if side > 0 else ("<=", "<")
    claim = genuine(bound.proof.theorem).relation if bound.proof else None
    if claim is not None and not (claim.left is quantity and claim.sign in (weak, strict) and is_constant(claim.right)):
        raise Refusal(f"{quantity} {weak} a constant", claim)
    if bound.witness is None:
        return claim
    is_reached = claim is not None and claim.sign == weak
    require_witness(facts, own_conditions([quantity]), bound.witness, may_be_family=not is_reached)
    value = bound.witness.value(quantity)
    if claim is None:
        if limit(value) is not None or sign(value) != -side:
            raise Refusal("a family on which the quantity grows without bound", value)
        return None
    attained = limit(value)
    if attained is None or sign(attained - CONSTANTS.value(claim.right)):
        raise Refusal(f"a witness for the bound {claim.right}", value)
    return claim


def contradicted(facts: Facts, task: Sequence[Term], evidence: Contradiction) -> Verdict:
    """The facts cannot hold. Or they can, but not together with the task's own conditions."""
    falsehood = require_false(evidence.proof.theorem)
    if evidence.witness is None:
        working, conflict = checked_working(Scope(facts, [], evidence.guards), [evidence.proof]), hypotheses(falsehood)
        return "inconsistent", {**working, "conflict": frozenset(conflict), "conflict_lines": facts.lines_of(conflict)}
    require_witness(facts, [], evidence.witness)
    conflict, allowed = hypotheses(falsehood) - facts.assumable, own_conditions(task)
    if not conflict.issubset(allowed):
        raise Refusal("hypotheses among the facts and the task's own conditions", conflict)
    # The conditions are false, so a line that leans on one stands in a block that supposes it.
    scope = Scope(facts, [], evidence.guards)
    argument = Argument(None, tuple(map(scope.item, evidence.proof.items)))
    return "undefined", {**checked_working(scope, []), "arguments": (argument,), "conflict": frozenset(conflict)}


def require_false(theorem: Theorem) -> Theorem:
    if genuine(theorem).signs:
        raise Refusal("a contradiction", theorem)
    return theorem


def require_witness(
    facts: Facts, more: Iterable[Statement], witness: Distribution, may_be_family: bool = False
) -> None:
    if not isinstance(witness, Distribution) or (witness.is_family and not may_be_family):
        raise Refusal("one distribution", type(witness).__name__)
    if not (facts.hold_in(witness) and all(map(witness.holds, more))):
        raise Refusal("a witness that satisfies every fact and condition", "one that does not")


def checked_working(scope: Scope, proofs: Iterable[Proof]) -> dict[str, Any]:
    arguments = tuple(map(scope.argument, proofs))
    return {"by": "proof", "arguments": arguments, "assumes": scope.assumed(), "theorems": tuple(scope.printed)}
