"""A variable whose probabilities are given in terms of each other, as in P(fair) = 2 P(low)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from ...kernel.axioms import additivity, certain
from ...kernel.diagram import constraints, diagram, positions
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, signed
from ...language import Joined, Text
from ...lemmas.algebra import atom_of, eliminate, restate
from ...terms.events import OMEGA, Event, Variable
from ...terms.quantities import Prob, number
from ...terms.statements import Statement, equation
from ..witness.tree import MOST_LINKED, linear_form, tree_of
from .move import Move

if TYPE_CHECKING:
    from .solver import Textbook


def by_proportions(prob: Prob, solver: "Textbook") -> Iterator[Move]:
    knowledge, (masks, tests) = solver.knowledge, constraints(prob.event)
    if prob.given is not OMEGA or tests or len(masks) != 1:
        return
    (variable,), size = masks, len(next(iter(masks)).values)
    links = [
        link for link in tree_of(knowledge).links.get(variable, ()) if size <= MOST_LINKED and linear_form(link, size)
    ]
    if not links:
        return

    def make() -> tuple[Theorem, Text] | None:
        direct = knowledge.by_condition.get((diagram(OMEGA), variable), ())
        facts: list[Statement] = [*links, *(given.statement for given in direct if linear_form(given.statement, size))]
        events = {prob.event, OMEGA, *(atom.term.event for fact in facts for atom in signed(fact).poly.atoms)}
        equations = [*map(knowledge.theorem, facts), certain(), *(_in_values(event, variable) for event in events)]
        if (found := _solved_for(prob, equations)) is None:
            return None
        reason = Text("solving {facts}, as the probabilities add up to 1", facts=Joined(facts))
        return found, reason if len(facts) < 4 else Text("solving the facts about {name}", name=variable)

    yield Move("algebra", [], make)


def _in_values(event: Event, variable: Variable) -> Theorem:
    mask = constraints(event).masks.get(variable, (1 << len(variable.values)) - 1)
    return additivity(event, [variable.events[at] for at in positions(mask)])


def _solved_for(prob: Prob, equations: list[Theorem]) -> Theorem | None:
    """Gaussian elimination of every other unknown."""
    wanted = atom_of(normal(prob))
    while equations:
        pivot = equations.pop()
        others = [atom for atom in pivot.poly.atoms if atom != wanted]
        if others:
            equations = [eliminate(theorem, others[0], pivot) for theorem in equations]
        elif pivot.poly.atoms:
            terms = pivot.poly.terms
            return restate(equation(prob, number(-Fraction(terms.get((), 0)) / terms[wanted,])), pivot)
    return None
