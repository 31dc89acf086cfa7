"""What all strategies do with a proof: quote it, go on from it, and weigh it against another."""

from collections.abc import Iterable

from ..kernel.theorem import Theorem
from ..language import Text
from ..terms.arithmetic import Quantity, Relation, equation
from ..terms.quantities import probabilities
from ..theory.tools.algebra import restate
from ..theory.tools.chain import Chain
from ..verdict.evidence import Item, Legend, Proof, Step, Supposing

LEGEND_WEIGHT = 10


def cost(*proofs: Proof) -> int:
    """How much there is to read. The least wins."""
    stack, seen, found = list[Item](proofs), set[Proof](), 0
    while stack:
        match item := stack.pop():
            case Proof() if item not in seen:
                seen.add(item)
                stack += item.items
            case Supposing():
                stack += item.items
            case Step("algebra" | "additivity" | "non-negativity", theorem) if isinstance(theorem.claim, Relation):
                # With no named theorem to go by, a reader has to check each probability in the line.
                found += max(2, len(probabilities(theorem.claim)))
            case Step():
                found += 1
            case Legend():
                found += LEGEND_WEIGHT
    return found


def value_of(proof: Proof, term: Quantity) -> Theorem:
    """The proof's equation, about another spelling of its left side."""
    return restate(equation(term, proof.value), proof.theorem)


def worked(proofs: Iterable[Proof]) -> list[Proof]:
    """Those with working to show, as a given value has none."""
    return [proof for proof in proofs if proof.fact is None]


def continued(proof: Proof, term: Quantity) -> tuple[list[Item], Chain]:
    """What comes before a value's last chain, and that chain: about another spelling, and ready to go on."""
    before, chain = list(proof.items), Chain(term)
    while before and isinstance(last := before[-1], Proof) and last.theorem.claim is proof.theorem.claim:
        before[-1:] = last.items
    while before and isinstance(step := before[-1], Step) and _is_equation_for(step.theorem, proof.theorem.left):
        before.pop()
        chain.steps.insert(0, step._replace(theorem=restate(equation(term, step.theorem.right), step.theorem)))
    if not chain.steps or chain.steps[-1].theorem.right is not proof.value:
        chain.steps.append(Step("algebra", value_of(proof, term), Text("hence") if before else None))
    chain.current = proof.value
    return before, chain


def _is_equation_for(theorem: Theorem, term: Quantity) -> bool:
    return isinstance(theorem.claim, Relation) and theorem.claim.sign == "=" and theorem.left is term


def concluded(proof: Proof, reason: Text | None = None) -> Proof:
    """The proof, ending in a line that states its claim."""
    last: Item | None = proof
    while isinstance(last, Proof):
        last = last.items[-1] if last.items else None
    if isinstance(last, Step) and last.theorem.claim is proof.theorem.claim:
        return proof
    reason = reason or (Text("hence") if proof.items else Text("simplifying"))
    return Proof(proof.theorem, [*proof.items, Step("algebra", proof.theorem, reason)])
