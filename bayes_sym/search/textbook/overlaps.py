"""The probability of an intersection by adding and subtracting, as one reads it from a Venn diagram."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...kernel.theorem import Theorem
from ...language import Text
from ...lemmas import additive
from ...lemmas.venn import both, without
from ...terms.events import Event, Not, Or, opposite
from ...terms.quantities import Prob
from ..knowledge import Knowledge, key_of
from .move import Move

if TYPE_CHECKING:
    from .solver import Textbook

MOST_PARTS = 4


def is_on_a_tree(prob: Prob, parts: Sequence[Event], knowledge: Knowledge) -> bool:
    """Whether a fact speaks of one part given the others, so that the product rule is the natural way."""
    conditions = (both(prob.given, without(parts, part)) for part in parts)
    return len(parts) > MOST_PARTS or (len(parts) > 1 and any(map(knowledge.may_branch_at, conditions)))


def overlaps(prob: Prob, parts: Sequence[Event], solver: "Textbook", detours: int) -> Iterator[Move]:
    """`detours` is what it costs to take a complement apart. Any other difference costs one."""
    if len(parts) < 2:
        return
    if len(parts) == 2 and key_of(union := Prob(Or(*parts), prob.given)) in solver.knowledge.by_key:
        needs = [Prob(part, prob.given) for part in parts]
        yield Move(
            "addition",
            needs,
            lambda: (additive.overlap(prob, parts[0], parts[1], union.event, solver), Text("addition rule")),
        )
    if len(parts) <= MOST_PARTS and all(isinstance(part, Not) for part in parts):
        yield solver.moves.complement(prob, Or(*map(opposite, parts)), detours)
    for part in sorted(parts[:MOST_PARTS], key=lambda part: not isinstance(part, Not)):
        yield _difference(prob, without(parts, part), opposite(part), solver, detours if isinstance(part, Not) else 1)


def _difference(prob: Prob, whole: Event, removed: Event, solver: "Textbook", detours: int) -> Move:
    def make() -> tuple[Theorem, Text]:
        return additive.difference(prob, whole, removed, solver), Text("difference rule")

    return Move("difference", [Prob(whole, prob.given), Prob(both(whole, removed), prob.given)], make, detours)
