"""When probabilities are counts: equally likely outcomes, or a table of cases."""

from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import TYPE_CHECKING

from ...kernel.axioms import additivity, certain
from ...kernel.diagram import TRUE, diagram, union
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, combine
from ...language import Text
from ...lemmas.additive import counting, within_null
from ...lemmas.venn import paths
from ...problem.facts import Population
from ...terms.draws import has_later_draws
from ...terms.events import OMEGA, Minus, Not, conjunction, variables
from ...terms.quantities import ZERO, Prob, number
from ...terms.statements import equation
from ..knowledge import Knowledge
from ..witness.cells import Joint, joints
from .move import Move

if TYPE_CHECKING:
    from .solver import Textbook

MOST_BOXES = 3000


def by_counting(prob: Prob, solver: "Textbook", only_if_preferred: bool = False) -> Iterator[Move]:
    if has_later_draws(prob):
        population = next(filter(None, (draws.population(prob) for draws in solver.moves.draws)), None)
    else:
        population = population_for(prob, solver.knowledge)
    if population is None or (only_if_preferred and not population.preferred):
        return

    def make() -> tuple[Theorem, Text] | None:
        values = list(filter(None, (share(term, solver) for term in (prob.joint, Prob(prob.given)))))
        shares = [normal(value.claim.right).constant for value in values]
        counts = [amount * population.size for amount in shares if amount is not None]
        if len(counts) < 2 or any(count % 1 for count in counts):
            return None
        favourable, cases = map(int, counts)
        theorem = counting(prob, favourable, cases, values, solver)
        if prob.given is OMEGA:
            return theorem, Text("counting: {favourable} of the {cases} cases", favourable=favourable, cases=cases)
        reason = Text(
            "counting: {favourable} of the {cases} cases with {given}",
            favourable=favourable,
            cases=cases,
            given=prob.given,
        )
        return theorem, reason

    yield Move("counting", [], make)


def population_for(prob: Prob, knowledge: Knowledge) -> Population | None:
    """The equally likely cases among which the probability is a share."""
    mentioned = variables(prob)
    for population in knowledge.populations:
        if population.variables.issuperset(mentioned):
            return population
    if not all(variable in knowledge.uniform for variable in mentioned):
        return None
    cases = [variable.events[0] for variable in mentioned]
    if all(knowledge.split(cases[at], conjunction(cases[at + 1 :]), OMEGA) for at in range(len(cases) - 1)):
        return Population(frozenset(mentioned), prod(len(variable.values) for variable in mentioned), True)
    return None


def share(prob: Prob, solver: "Textbook") -> Theorem | None:
    """The value of an unconditional probability, added up case by case. A count does not print this working."""
    shape = diagram(prob.event)
    if shape is TRUE:
        return certain(prob.event)
    if known := solver.solved.get((shape, TRUE)):
        return known.as_value_of(prob)
    for joint in joints(solver.knowledge).values():
        if set(variables(prob)) <= set(joint.variables) and (found := _sum_of_cells(prob, joint, solver)):
            return found
    boxes = list(islice(paths(shape), MOST_BOXES + 1))
    if len(boxes) > MOST_BOXES:
        return None
    values = []
    for box in map(Prob, boxes):
        known = solver.uncounted.value(box)
        if known is None or normal(known.value).constant is None:
            return None
        values.append(known.as_value_of(box))
    amount = sum(normal(value.claim.right).constant or 0 for value in values)
    return combine(
        equation(prob, number(amount)), [(1, additivity(prob.event, boxes)), *((1, value) for value in values)]
    )


def _sum_of_cells(prob: Prob, joint: Joint, solver: "Textbook") -> Theorem | None:
    """The sum of the table's cells that lie in the event, unless the event cuts through a cell."""
    shared, shape = solver.knowledge.shared, diagram(prob.event)
    if (joint, prob) not in shared:
        inside = sorted(joint.points.inside(shape))
        cells = [joint.cells[at] for at in inside]
        parts = [cell.prob.event for cell in cells]
        if not all(diagram(part) <= shape for part in parts) or shape & joint.covered is not union(map(diagram, parts)):
            return None
        values = [(1, solver.stated(cell)) for cell in cells]
        if not shape <= joint.covered:
            parts.append(Minus(prob.event, joint.listed))
            values.append((1, within_null(Prob(parts[-1]), _nothing_else(joint, solver), solver)))
        goal = equation(prob, number(sum(joint.shares[at] for at in inside)))
        shared[joint, prob] = combine(goal, [(1, additivity(prob.event, parts)), *values])
    return shared[joint, prob]


def _nothing_else(joint: Joint, solver: "Textbook") -> Theorem:
    """The cells that a table lists add up to 1, so those that it leaves out are empty."""
    shared = solver.knowledge.shared
    if (joint, None) not in shared:
        listed = joint.listed
        split = additivity(OMEGA, [*listed.args, Not(listed)])
        values = [(-1, solver.stated(cell)) for cell in joint.cells]
        shared[joint, None] = combine(equation(Prob(Not(listed)), ZERO), [(-1, split), (1, certain()), *values])
    return shared[joint, None]
