"""The pieces of a derivation. A step holds a theorem, and what is printed is that theorem's own claim."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..kernel.theorem import Theorem, combine
from ..language import Text
from ..lemmas.algebra import transitive
from ..terms.base import Term
from ..terms.quantities import Quantity
from ..terms.statements import Relation, equation


class Step(NamedTuple):
    rule: str
    theorem: Theorem
    reason: Text | None = None
    supposed: bool = False  # holds only under a supposition that is about to be refuted
    final: bool = False  # an answer, which is also shown as a decimal
    tabulated: bool = False  # a table shows it, so a page does not repeat it


Cell = Theorem | Term | Text | str


class Table(NamedTuple):
    """A theorem in a cell shows its right side."""

    heads: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    foot: Sequence[Cell] = ()


Item = Step | Table | Text


def theorems_in(items: Iterable[Item], supposed: bool = False) -> Iterator[Theorem]:
    for item in items:
        if isinstance(item, Step) and item.supposed == supposed:
            yield item.theorem
        elif isinstance(item, Table) and not supposed:
            yield from (cell for row in (*item.rows, item.foot) for cell in row if isinstance(cell, Theorem))


def without_repeats(items: Iterable[Item]) -> list[Item]:
    """Working that several arguments share is printed once."""
    found: dict[object, Item] = {}
    for item in items:
        key = item.theorem.claim if isinstance(item, Step) and not (item.supposed or item.final) else object()
        found.setdefault(key, item)
    return list(found.values())


class Chain:
    """Working of the form a = b = c ≤ d. Each step claims the relation of the start to that line."""

    def __init__(self, start: Quantity) -> None:
        self.start = self.current = start
        self.steps: list[Step] = []

    @property
    def theorem(self) -> Theorem:
        return self.steps[-1].theorem if self.steps else combine(equation(self.start, self.start))

    def then(self, rule: str, theorem: Theorem, reason: Text | None = None) -> "Chain":
        """Go on by a theorem about the current line. One that changes nothing is not a step."""
        if theorem.claim.right is not self.current:
            self.current = theorem.claim.right
            self.steps.append(Step(rule, transitive(self.theorem, theorem) if self.steps else theorem, reason))
        return self

    def rearranged(self, rule: str, quantity: Quantity, reason: Text | None = None) -> "Chain":
        """Go on to what is the same polynomial as the current line."""
        if quantity is not self.current:
            self.current, before = quantity, self.theorem
            claim = Relation(before.claim.sign, self.start, quantity)
            self.steps.append(Step(rule, combine(claim, [(1, before)]), reason))
        return self
