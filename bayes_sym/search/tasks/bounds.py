"""`bounded`: the facts leave the value open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...clock import OutOfTime, seconds_left, time_limit
from ...derivation.answer import Answer, unknown
from ...derivation.steps import Item, Step, without_repeats
from ...kernel import certify
from ...kernel.evaluator import Distribution
from ...kernel.reals import Real, sign
from ...kernel.theorem import combine
from ...language import Joined, Text
from ...terms.quantities import Num, Prob, Quantity, number
from ...terms.statements import Relation, equation
from ..decide import decide
from ..general.extremes import Extreme, Extremes
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..witness.points import EFFORTS
from .counterexample import as_facts, as_value
from .lacking import what_is_lacking

MOST_DESCENTS = 4
MOST_NAMED = 8


class _End(NamedTuple):
    proof: Proof | None
    witness: Distribution | None


def bounds(inquiry: Inquiry, quantity: Quantity, seen: Sequence[Distribution]) -> Answer:
    """`seen` are two distributions in which the quantity differs."""
    extremes = Extremes(inquiry, quantity, seen[0])
    ends = [_end(inquiry, quantity, extremes, side, seen) for side in (1, -1)]
    tight = [(proof, witness) for proof, witness in ends if witness]
    if len(tight) < len(ends):
        return _outer_bounds(inquiry, quantity, ends, seen)
    items: list[Item] = []
    for proof, witness in tight:
        items += [*(proof.concluded() if proof else []), _tightness(inquiry, quantity, proof, witness)]
    items = without_repeats(items)
    low, high = (certify.Bound(proof and proof.theorem, witness) for proof, witness in tight)
    working = inquiry.working(items, *(bound.theorem for bound in (low, high) if bound.theorem))
    outcome = certify.bounded(inquiry.knowledge.certified, quantity, low, high, working)
    claims = [bound.theorem.claim for bound in (low, high) if bound.theorem]
    verdict = Text(
        "The facts do not fix {quantity}. All that follows is {bounds}.", quantity=quantity, bounds=Joined(claims)
    )
    if not claims:
        verdict = Text("The facts put no bound on {quantity}.", quantity=quantity)
    # With no bound at all there is nothing to prove, but a result always has a step.
    if not any(isinstance(item, Step) for item in items):
        items.insert(0, Step("algebra", combine(equation(quantity, quantity)), tabulated=True))
    return Answer(outcome, items, [verdict, *what_is_lacking(inquiry, quantity, low.witness, high.witness)])


def _end(inquiry: Inquiry, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]) -> _End:
    outer = None
    # Time is kept back for the other end, and for saying what was proved.
    with suppress(OutOfTime), time_limit(seconds_left() * (0.6 if side > 0 else 0.9)):
        for value, witness, is_reached in _guesses(inquiry, quantity, extremes, side, seen):
            if value is None:
                if witness:
                    return _End(None, witness)
                continue
            relation = (">" if side > 0 else "<") + "=" * (is_reached or witness is None)
            bound = as_value(value) if isinstance(value, Real) else extremes.system.styled(number(value))
            proof = decide(inquiry, Relation(relation, quantity, bound), EFFORTS[:-1])
            if isinstance(proof, Proof):
                if witness:
                    return _End(proof, witness)
                outer = proof
    return _End(outer, None)


def _guesses(
    inquiry: Inquiry, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]
) -> Iterator[Extreme]:
    yield from extremes.guesses(side, seen)
    # Where the facts leave only a few values, going from one to a lower one finds the least.
    best = seen[0] if sign(seen[1].value(quantity) - seen[0].value(quantity)) == side else seen[1]
    for _ in range(MOST_DESCENTS):
        if isinstance(value := best.value(quantity), Real):
            break
        found = decide(inquiry, Relation(">=" if side > 0 else "<=", quantity, number(value)), EFFORTS[:2])
        if not isinstance(found, Distribution):
            yield Extreme(value, best, True)
            break
        best = found
    yield from extremes.narrowed(side, [*seen, best])


def _tightness(inquiry: Inquiry, quantity: Quantity, proof: Proof | None, witness: Distribution) -> Text:
    facts = Joined(_not_nought(as_facts(inquiry, witness, [quantity])))
    if not witness.is_family:
        return Text("This bound is reached when {facts}.", facts=facts)
    value = equation(quantity, as_value(witness.value(quantity)))
    family = Text("for any small ε > 0 the facts allow {facts}, and then {value}", facts=facts, value=value)
    if proof is None:
        return Text("There is no bound on this side: {family}.", family=family)
    return Text("This bound is not reached, but no better one holds: {family}.", family=family)


def _not_nought(facts: Sequence[Relation]) -> list[Relation | str]:
    kept = [
        fact
        for fact in facts
        if not (isinstance(fact.left, Prob) and isinstance(fact.right, Num) and not fact.right.top)
    ]
    return [*kept[:MOST_NAMED], *["…"] * (len(kept) > MOST_NAMED)]


def _outer_bounds(inquiry: Inquiry, quantity: Quantity, ends: Sequence[_End], seen: Sequence[Distribution]) -> Answer:
    values = Joined(as_value(witness.value(quantity)) for witness in seen)
    tried = [
        Text(
            "The facts do not fix {quantity}: they allow {values}. Its exact bounds were not found.",
            quantity=quantity,
            values=values,
        )
    ]
    if theorems := [end.proof.theorem for end in ends if end.proof]:
        claims = [theorem.claim for theorem in theorems]
        certify.proved(inquiry.knowledge.certified, claims, theorems, seen[0], inquiry.working([], *theorems))
        tried.append(Text("It is proved that {bounds}.", bounds=Joined(claims)))
    return unknown(*tried)
