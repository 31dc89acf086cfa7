"""The work on one task: its assumptions, its solver and its witnesses."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..derivation.steps import Item, theorems_in
from ..kernel.certify import Working, own_conditions
from ..kernel.evaluator import Distribution
from ..kernel.theorem import Theorem, assume
from ..lemmas.guards import NotShown
from ..terms.base import Term
from ..terms.statements import Statement
from .knowledge import Knowledge
from .textbook.solver import Textbook
from .witness.tree import trees


class Inquiry:
    def __init__(self, knowledge: Knowledge, terms: Sequence[Term]) -> None:
        self.knowledge = knowledge
        self.terms = terms
        self.conditions = own_conditions(terms)

    @cached_property
    def textbook(self) -> Textbook:
        """The solver. It assumes just those of the task's conditions that it cannot prove."""
        if Textbook not in self.knowledge.shared:
            self.knowledge.shared[Textbook] = Textbook(self.knowledge)
        solver: Textbook = self.knowledge.shared[Textbook]
        for condition in self.conditions:
            try:
                solver.show(condition)
            except NotShown:
                if not solver.assumed:
                    solver = Textbook(self.knowledge)
                solver.take_as_given(assume(condition))
        return solver

    def fits(self, witness: Distribution, more: Iterable[Statement] = ()) -> bool:
        return all(map(witness.holds, (*self.conditions, *more))) and self.knowledge.certified.hold_in(witness)

    def tree_witnesses(self, more: Sequence[Statement] = ()) -> Iterator[Distribution]:
        return (tree for tree in trees(self.knowledge, self.terms) if self.fits(tree, more))

    def witness(self, more: Sequence[Statement] = ()) -> Distribution | None:
        """A distribution in which the facts, the task's conditions and `more` all hold."""
        return next(self.tree_witnesses(more), None)

    def working(self, items: Iterable[Item], *theorems: Theorem) -> Working:
        """The printed lines, with the theorems that give them a meaning."""
        listed = list(items)
        lines, supposed = list(theorems_in(listed)), list(theorems_in(listed, supposed=True))
        return Working(lines, self.textbook.for_lines([*theorems, *lines, *supposed]), supposed)
