"""When probabilities are counts: equally likely outcomes, or a table of cases."""

from itertools import islice
from math import prod
from typing import TYPE_CHECKING

from ...kernel.axioms import additivity, certain
from ...kernel.diagram import TRUE, diagram
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, combine
from ...lemmas.venn import paths
from ...problem.facts import Population
from ...terms.events import OMEGA, conjunction, variables
from ...terms.quantities import Prob, number
from ...terms.statements import equation
from ..knowledge import Knowledge

if TYPE_CHECKING:
    from .solver import Textbook

MOST_BOXES = 3000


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
    boxes = list(islice(paths(shape), MOST_BOXES + 1))
    if len(boxes) > MOST_BOXES:
        return None
    values = []
    for box in map(Prob, boxes):
        known = solver.uncounted.value(box)
        if known is None or normal(known.value).constant is None:
            return None
        values.append(known.as_value_of(box))
    amount = sum(normal(value.claim.right).constant for value in values)
    return combine(
        equation(prob, number(amount)), [(1, additivity(prob.event, boxes)), *((1, value) for value in values)]
    )
