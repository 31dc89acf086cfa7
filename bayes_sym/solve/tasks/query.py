"""One question on one set of facts, with what its strategies share."""

from collections.abc import Sequence
from functools import cached_property
from typing import Generic, TypeVar

from ...kernel.theorem import Theorem
from ...terms.arithmetic import Quantity
from ...verdict.evidence import Proof, Proofs
from ...verdict.tasks import Check, Question, quantities_of
from ..claims import Decision
from ..facts.index import FactIndex
from ..proofs import worked_out
from ..search import Search, plain_rewriter

Asked = TypeVar("Asked", bound=Question, covariant=True)


class Query(Generic[Asked]):
    def __init__(self, index: FactIndex, question: Asked) -> None:
        self.index, self.facts, self.question = index, index.facts, question
        self.decisions: dict[Quantity, Decision] = {}  # whether a short search finds each quantity constant

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities_of(self.question)

    @cached_property
    def search(self) -> Search:
        if isinstance(self.question, Check):
            return Search(self.index, [self.question.start])
        plain_rewriter(self.index).start_a_task(self.quantities)
        return Search(self.index, self.quantities or self.question.terms)

    def proofs(self, proofs: Sequence[Proof], asides: Sequence[Theorem] = ()) -> Proofs:
        """From here on, later tasks may count on a page to have shown this working."""
        plain_rewriter(self.index).shown.update(worked_out(proofs))
        return Proofs(proofs, self.search.example, self.search.rewriter.for_lines([*proofs, *asides]), asides)
