"""A variable whose probabilities are given in terms of each other, as in P(fair) = 2 P(low)."""

from collections.abc import Iterator

from ...kernel import axioms
from ...kernel.diagram import TRUE, constraints, positions
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Theorem, assume, combine
from ...language import Joined, Text
from ...terms.arithmetic import Statement, equation, number
from ...terms.events import OMEGA, Event, Variable
from ...terms.quantities import Prob, probabilities
from ..algebra.simplex import combination
from ..facts.tree import MOST_LINKED, linear_form, tree_of
from .rewriter import Move, Rewriter


def by_proportions(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    index, single = solver.index, constraints(prob.event).single
    if prob.given is not OMEGA or single is None or len((variable := single[0]).values) > MOST_LINKED:
        return
    links = list(filter(linear_form, tree_of(index.facts).links.get(variable, ())))
    if not links:
        return

    def make() -> tuple[Theorem, Text] | None:
        direct = index.by_condition.get((TRUE, variable), ())
        facts: list[Statement] = [*links, *(given.statement for given in direct if linear_form(given.statement))]
        events = {each.event: None for term in (prob, Prob(OMEGA), *facts) for each in probabilities(term)}
        equations = [*map(assume, facts), axioms.certain(), *(_in_values(event, variable) for event in events)]
        weights = combination([*(theorem.poly for theorem in equations), Poly.of(1)], normal(prob))
        if weights is None:
            return None
        goal = equation(prob, number(weights.pop(len(equations), 0)))
        found = combine(goal, [(weight, equations[at]) for at, weight in weights.items()])
        reason = Text("solving {facts}, as the probabilities add up to 1", facts=Joined(facts))
        return found, reason if len(facts) < 4 else Text("solving the facts about {name}", name=variable)

    yield Move("algebra", [], make)


def _in_values(event: Event, variable: Variable) -> Theorem:
    mask = constraints(event).masks.get(variable, (1 << len(variable.values)) - 1)
    return axioms.additivity(event, [variable.events[at] for at in positions(mask)])
