"""The work on one task: its assumptions, its solver and its witnesses."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from ..derivation.steps import Item, theorems_in
from ..kernel.certify import Working, own_conditions
from ..kernel.evaluator import Distribution
from ..kernel.refusal import Refusal
from ..kernel.theorem import Theorem, assume
from ..lemmas.guards import Guards, NotShown
from ..terms.base import Term
from ..terms.statements import Relation, Statement
from .knowledge import Knowledge
from .textbook.solver import Textbook
from .witness.cells import cell_witnesses
from .witness.tree import trees

if TYPE_CHECKING:
    from .general.setting import Setting


class Inquiry:
    def __init__(
        self, knowledge: Knowledge, terms: Sequence[Term], conditions: Sequence[Relation] | None = None
    ) -> None:
        """`terms` are what the task speaks of. Unless others are given, their conditions may be assumed."""
        self.knowledge = knowledge
        self.terms = terms
        self.conditions = own_conditions(terms) if conditions is None else conditions
        self.is_generic = False  # whether the witness came with no relation between its parameters

    @cached_property
    def general(self) -> "Setting":
        from .general.setting import Setting

        return Setting(self)

    @property
    def plain_textbook(self) -> Textbook:
        """The solver that assumes nothing, and whose work all tasks share."""
        if Textbook not in self.knowledge.shared:
            self.knowledge.shared[Textbook] = Textbook(self.knowledge)
        return self.knowledge.shared[Textbook]

    @cached_property
    def textbook(self) -> Textbook:
        """The solver for this task. It assumes just those of the task's conditions that it cannot prove."""
        solver = self.plain_textbook
        for condition in self.conditions:
            try:
                solver.show(condition)
            except NotShown:
                if self.knowledge.statements and (theorem := self.general.plainly(solver, condition)):
                    solver.learn(theorem)
                    continue
                if not solver.assumed:
                    proved, solver = solver.known.values(), Textbook(self.knowledge)
                    for theorem in proved:
                        solver.learn(theorem)
                solver.take_as_given(assume(condition))
        return solver

    def fits(self, witness: Distribution, more: Iterable[Statement] = ()) -> bool:
        with suppress(Refusal):
            return all(map(witness.holds, (*self.conditions, *more))) and self.knowledge.certified.hold_in(witness)
        return False

    def direct_witnesses(self, more: Sequence[Statement] = ()) -> Iterator[Distribution]:
        """Those that can be read from the facts, with no solver."""
        found = chain(
            map(self.knowledge.extended, cell_witnesses(self.knowledge, self.terms)), trees(self.knowledge, self.terms)
        )
        return (witness for witness in found if self.fits(witness, more))

    @cached_property
    def witness(self) -> Distribution | None:
        """A distribution in which the facts and the task's conditions hold."""
        earlier = self.knowledge.shared.setdefault(Distribution, [])
        found = next((witness for witness in earlier if self.fits(witness)), None)
        if found is None and (found := next(self.direct_witnesses(), None)):
            self.is_generic = True
        elif found is None and (found := self.general.witness()):
            earlier[:] = [found, *earlier[:3]]
        return found

    @property
    def example(self) -> Distribution:
        """The witness, for work that began only because there is one."""
        if self.witness is None:
            raise Refusal("a witness", "none")
        return self.witness

    def working(self, items: Iterable[Item], *theorems: Theorem) -> Working:
        return working_of(items, self.textbook, theorems)


def working_of(items: Iterable[Item], guards: Guards, theorems: Sequence[Theorem] = ()) -> Working:
    """The printed lines, with the theorems that give them a meaning."""
    listed = list(items)
    lines, supposed = list(theorems_in(listed)), list(theorems_in(listed, supposed=True))
    return Working(lines, guards.for_lines([*theorems, *lines, *supposed]), supposed)
