"""A polynomial fact, with the working that leads to it from the problem's own lines."""

from collections.abc import Sequence
from typing import NamedTuple

from ...derivation.steps import Item, Step
from ...kernel.theorem import NOUGHT, Theorem
from ...language import Text


class Premise(NamedTuple):
    """`theorem` has the sign =, ≠, > or ≥. Without a `rule` it needs no line of its own: a fact or `items` state it."""

    theorem: Theorem
    source: Text  # how a reason refers to it
    rule: str | None = None
    reason: Text | None = None
    items: Sequence[Item] = ()
    uses: Sequence["Premise"] = ()
    is_condition: bool = False  # that something is not zero, which no line says outright

    @property
    def is_equation(self) -> bool:
        return self.theorem.signs == NOUGHT


class Proof(NamedTuple):
    theorem: Theorem
    items: Sequence[Item]

    def concluded(self, reason: Text | None = None) -> list[Item]:
        """The lines, ending in the claim."""
        last = self.items[-1] if self.items else None
        if isinstance(last, Step) and last.theorem.claim is self.theorem.claim:
            return list(self.items)
        reason = reason or (Text("hence") if self.items else Text("simplifying"))
        return [*self.items, Step("algebra", self.theorem, reason)]
