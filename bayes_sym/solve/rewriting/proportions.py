"""A variable whose probabilities are given in terms of each other, as in P(fair) = 2 P(low)."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import lcm
from typing import Any, cast

from ...kernel import axioms
from ...kernel.diagram import TRUE, constraints, diagram, positions
from ...kernel.independence import one_value
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Theorem, assume, combine, signed
from ...language import Joined, Text
from ...terms.arithmetic import Div, Num, Statement, equation, number, total
from ...terms.events import OMEGA, Event, Variable
from ...terms.quantities import Prob, probabilities
from ...theory.tools.algebra import restate
from ..algebra.simplex import combination
from ..facts.index import FactIndex
from ..facts.tree import MOST_LINKED, linear_form, tree_of
from .rewriter import Move, Rewriter

MOST_SHARES = 8


def by_shares(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """Where the facts give only a ratio, such as 5 : 7 : 8, a value has its share of the whole."""
    variable = _variable_of(prob)
    if variable is None or len(variable.values) > MOST_SHARES or not (facts := _facts_about(variable, solver.index)):
        return
    if any(signed(fact).poly.terms.get(()) for fact in facts) or one_value(diagram(prob.event)) is None:
        return
    found = [_solved(each, facts, variable) for each in (prob, *map(Prob, variable.events))]
    if not all(found):
        return
    theorem = cast(Theorem, found[0])
    values = [cast(Num, each.right).value for each in filter(None, found)]
    whole = lcm(*(value.denominator for value in values))
    share, *shares = (Num(int(value * whole)) for value in values)
    if len(set(shares)) == 1:
        reason = Text("equally likely")
        yield Move("algebra", [], lambda: (theorem, reason), in_passing=reason)
        return
    goal = equation(prob, Div(share, total(shares)))
    ratio = reduce(lambda first, second: Text("{first} : {second}", first=first, second=second), list[Any](shares))
    yield Move("algebra", [], lambda: (restate(goal, theorem), Text("in the ratio {ratio}", ratio=ratio)))


def by_proportions(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if (variable := _variable_of(prob)) is None or not (facts := _facts_about(variable, solver.index)):
        return

    def make() -> tuple[Theorem, Text] | None:
        if (found := _solved(prob, facts, variable)) is None:
            return None
        reason = Text("solving {facts}, as the probabilities add up to 1", facts=Joined(facts))
        return found, reason if len(facts) < 4 else Text("solving the facts about {name}", name=variable)

    yield Move("algebra", [], make)


def _variable_of(prob: Prob) -> Variable | None:
    single = constraints(prob.event).single if prob.given is OMEGA else None
    return single[0] if single and len(single[0].values) <= MOST_LINKED else None


def _facts_about(variable: Variable, index: FactIndex) -> list[Statement]:
    """The linear ones, if any of them links two of its probabilities."""
    links = list(filter(linear_form, tree_of(index.facts).links.get(variable, ())))
    direct = index.by_condition.get((TRUE, variable), ()) if links else ()
    return [*links, *(given.statement for given in direct if linear_form(given.statement))]


def _solved(prob: Prob, facts: Sequence[Statement], variable: Variable) -> Theorem | None:
    events = {each.event: None for term in (prob, Prob(OMEGA), *facts) for each in probabilities(term)}
    equations = [*map(assume, facts), axioms.certain(), *(_in_values(event, variable) for event in events)]
    weights = combination([*(theorem.poly for theorem in equations), Poly.of(1)], normal(prob))
    if weights is None:
        return None
    goal = equation(prob, number(weights.pop(len(equations), 0)))
    return combine(goal, [(weight, equations[at]) for at, weight in weights.items()])


def _in_values(event: Event, variable: Variable) -> Theorem:
    mask = constraints(event).masks.get(variable, (1 << len(variable.values)) - 1)
    return axioms.additivity(event, [variable.events[at] for at in positions(mask)])
