"""What all strategies do with a proof: quote it, go on from it, and weigh it against another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import Theorem, joined
from ..language import Text
from ..terms.arithmetic import Num, Quantity, Relation, equation
from ..terms.base import subterms
from ..terms.events import Is
from ..terms.quantities import probabilities
from ..theory.tools.algebra import restate
from ..theory.tools.chain import Chain
from ..theory.tools.writing import terms_shown
from ..verdict.evidence import Item, Legend, Proof, Step, Supposing

LEGEND_WEIGHT = 10
IN_A_LINE = 10  # the events and numbers that fill one


class Worded(Sequence[Item]):
    """Lines that are written when they are first read. Most proofs only settle a question, and are never printed."""

    def __init__(self, write: Callable[[], Sequence[Item]]) -> None:
        self._write = write

    @cached_property
    def _items(self) -> Sequence[Item]:
        return self._write()

    def __getitem__(self, at: Any) -> Any:
        return self._items[at]

    def __len__(self) -> int:
        return len(self._items)


def cost(*proofs: Proof, is_quoted: Callable[[Proof], bool] = lambda _: False) -> float:
    """How much there is to read, in lines of a board. Substeps and what is only quoted take none. The least wins."""
    stack, seen, found = list[Item](proofs), set[Proof](), 0.0
    while stack:
        match item := stack.pop():
            case Proof() if item not in seen and (item in proofs or not is_quoted(item)):
                seen.add(item)
                stack += item.items
            case Supposing():
                stack += item.items
            case Step("algebra" | "additivity" | "non-negativity", theorem) if isinstance(theorem.claim, Relation):
                # With no named theorem to go by, a reader has to check each probability in the line.
                found += max(2, len(probabilities(theorem.claim)))
            case Step("arithmetic"):
                found += 0.25
            case Step(_, theorem) if isinstance(theorem.claim, Relation):
                found += 0.5 + sum(isinstance(part, Is | Num) for part in subterms(theorem.right)) / IN_A_LINE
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


def worked_out(proofs: Iterable[Proof]) -> set[Poly]:
    """What these proofs, and those that they build on in print, give values for."""
    stack, seen = worked(proofs), set[Proof]()
    while stack:
        if (proof := stack.pop()) not in seen:
            seen.add(proof)
            stack += (item for item in proof.items if isinstance(item, Proof))
            stack += _terms_of_a_sum([item for item in proof.items if isinstance(item, Step)])
    return {normal(proof.theorem.left) for proof in seen if isinstance(proof.theorem.claim, Relation)}


def _terms_of_a_sum(steps: Sequence[Step]) -> Iterator[Proof]:
    """Values that were worked inside a line, and then stand in the next, as each term of a binomial sum does."""
    for step, stage in pairwise(steps):
        if stage.rule == "arithmetic" and (terms := terms_shown(stage.theorem.right)):
            inner = (item for item in step.substeps if isinstance(item, Proof))
            yield from (each for each in inner if isinstance(each.value, Num) and each.value.value in terms)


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


def continued_in_letters(proof: Proof, term: Quantity) -> tuple[list[Item], Chain]:
    """As `continued`, without the line that says that a letter is itself."""
    before, chain = continued(proof, term)
    chain.steps = [step for step in chain.steps if step.theorem.left is not step.theorem.right]
    return before, chain


def extended(chain: Chain, proof: Proof) -> Proof:
    """The chain, going on with the working for the quantity that it has come to."""
    before, rest = continued(proof, chain.current)
    steps = [step._replace(theorem=joined(chain.theorem, step.theorem)) for step in rest.steps]
    return Proof(steps[-1].theorem, [*before, *chain.steps, *steps])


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
