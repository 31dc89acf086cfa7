"""The facts that bear on one task, and witnesses for all of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ...kernel.evaluator import Distribution, Undefined
from ...kernel.refusal import Refusal
from ...kernel.theorem import Signed, Theorem
from ...lemmas.guards import NotShown
from ...terms.base import Term
from ...terms.draws import source_of
from ...terms.events import variables
from ...terms.quantities import parameters
from ...terms.statements import Relation, Statement, conditions
from ..knowledge import Knowledge
from ..textbook.solver import Textbook
from ..witness.assembly import Point, assembled, together
from ..witness.points import EFFORTS, constraints_of, points
from ..witness.smt import NoPoint
from .prover import prove, refute, with_fixed_values
from .regions import Regions, TooLarge, connected
from .system import System

if TYPE_CHECKING:
    from ..inquiry import Inquiry

MOST_FOR_A_CONDITION = 40


def mentioned(term: Term) -> tuple[Term, ...]:
    return (*map(source_of, variables(term)), *parameters(term))


def components(knowledge: Knowledge) -> list[list[Statement]]:
    """The statements, in groups that have no variable or parameter in common."""
    if components not in knowledge.shared:
        links = {statement: mentioned(statement) for statement in knowledge.statements}
        knowledge.shared[components] = connected(links, links)
    return knowledge.shared[components]


def only(knowledge: Knowledge, statements: Sequence[Statement]) -> Knowledge:
    return Knowledge(knowledge.source[statement]._replace(statements=(statement,)) for statement in statements)


def _first_draws(witness: Distribution) -> Distribution:
    while hasattr(witness, "base"):
        witness = witness.base
    return witness


class Setting:
    def __init__(self, inquiry: "Inquiry") -> None:
        self.inquiry, self.knowledge = inquiry, inquiry.knowledge
        asked = {thing for term in (*inquiry.terms, *inquiry.conditions) for thing in mentioned(term)}
        self.relevant: list[Statement] = []
        self.others: list[list[Statement]] = []
        for group in components(self.knowledge):
            if any(not asked.isdisjoint(mentioned(statement)) for statement in group):
                self.relevant += group
            else:
                self.others.append(group)

    def system(self, goals: Sequence[Term], keep_parameters: bool = False, solver: Textbook | None = None) -> System:
        solver = solver or self.inquiry.textbook
        needed = [condition for statement in self.relevant for condition in conditions(statement)]
        statements = dict.fromkeys([*self.relevant, *needed, *(theorem.claim for theorem in solver.assumed)])
        return with_fixed_values(System(solver, list(statements), [*goals, *self.inquiry.terms], keep_parameters))

    def plainly(self, solver: Textbook, condition: Relation) -> Theorem | None:
        """A condition's proof, if a short search finds one."""
        if self.relevant and len(self.relevant) <= MOST_FOR_A_CONDITION:
            with suppress(TooLarge, NotShown):
                needed = [c for statement in self.relevant for c in conditions(statement)]
                system = System(solver, list(dict.fromkeys([*self.relevant, *needed])), [condition])
                if len(system.variables) <= 6 and (proof := prove(system, condition, 0)):
                    return proof.theorem
        return None

    @cached_property
    def _rest(self) -> list[Distribution] | None:
        """Witnesses for the facts that have nothing to do with the task."""
        from ..inquiry import Inquiry

        if not self.others:
            return []
        statements = [statement for group in self.others for statement in group]
        if whole := next(Inquiry(only(self.knowledge, statements), []).direct_witnesses(), None):
            return [whole]
        found = []
        for group in self.others:
            if (Distribution, group[0]) not in self.knowledge.shared:
                inquiry = Inquiry(only(self.knowledge, group), group, [])
                inquiry.general.relevant, inquiry.general.others = group, []
                self.knowledge.shared[Distribution, group[0]] = inquiry.witness
            if (witness := self.knowledge.shared[Distribution, group[0]]) is None:
                return None
            found.append(witness)
        return found

    def distribution(self, system: System, regions: Regions, point: Point) -> Distribution | None:
        """The point as a distribution, if all facts and conditions hold in it."""
        with suppress(Undefined, Refusal):
            found = assembled(system, regions, point)
            if self._rest:
                every = [*system.variables, *(v for statement in self.knowledge.stated for v in variables(statement))]
                found = together([found, *map(_first_draws, self._rest)], every, {})
            found = self.knowledge.extended(found)
            if self._rest is not None and self.inquiry.fits(found):
                return found
        return None

    def distributions(
        self, system: System, more: Sequence[Signed], effort: int, small: bool = False
    ) -> Iterator[Distribution]:
        regions = system.regions(poly for poly, _ in more)
        for point in points([*constraints_of(system), *more], regions, effort, small):
            if found := self.distribution(system, regions, point):
                yield found

    def witness(self) -> Distribution | None:
        with suppress(TooLarge, NotShown, NoPoint):
            system = self.system([])
            for effort in EFFORTS if self._rest is not None else ():
                if found := next(self.distributions(system, [], effort), None):
                    return found
                if system.is_linear or (effort and refute(system, effort - 1)):
                    break
        return None
