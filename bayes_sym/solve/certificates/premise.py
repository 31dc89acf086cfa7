"""A polynomial fact, with the working that leads to it from the problem's own lines."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.theorem import IS_ZERO, Theorem
from ...language import Text
from ...verdict.evidence import Item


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
        return self.theorem.signs == IS_ZERO
