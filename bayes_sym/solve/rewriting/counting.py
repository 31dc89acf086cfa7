"""When probabilities are counts: equally likely outcomes, or a table of cases."""

from collections.abc import Iterator
from math import comb, prod

from ...evaluator.sequences import Totals
from ...kernel import axioms
from ...kernel.diagram import TRUE, diagram, union
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, combine
from ...language import Text
from ...terms.arithmetic import ZERO, Choose, equation, number
from ...terms.base import Term, subterms
from ...terms.draws import Draw, Occurrences, Statistic, Tally, Trials, has_later_draws, numbers_of_draws, source_of
from ...terms.events import OMEGA, And, Is, Minus, Not, Or, Variable, conjunction, variables
from ...terms.quantities import Prob
from ...theory.addition import within_null
from ...theory.counting import counted, counting_reason
from ...theory.tools.venn import paths, unnamed
from ...verdict.facts import Population
from ..facts.cells import Joint, joints
from ..facts.index import FactIndex
from ..proofs import value_of
from ..sizes import MOST_COUNTED, listed
from .rewriter import Move, Rewriter

MOST_IN_A_GRID = 100  # cases that a reader can go through


def by_counting(solver: Rewriter, prob: Prob, only_if_preferred: bool = False) -> Iterator[Move]:
    population = (_fair_draws if has_later_draws(prob) else population_for)(prob, solver.index)
    if population is None or (only_if_preferred and not population.preferred):
        return
    if only_if_preferred and population.size > MOST_IN_A_GRID and _is_part_by_part(prob, solver.index):
        return

    def make() -> tuple[Theorem, Text] | None:
        values = list(filter(None, (share(term, solver) for term in (prob.joint, Prob(prob.given)))))
        shares = [normal(value.right).constant for value in values]
        counts = [amount * population.size for amount in shares if amount is not None]
        if len(counts) < 2 or any(count % 1 for count in counts):
            return None
        favourable, cases = map(int, counts)
        return counted(prob, favourable, cases, values, solver.context), counting_reason(prob, favourable, cases)

    yield Move("counting", [], make, in_passing=Text("counting"))


def _is_part_by_part(prob: Prob, index: FactIndex) -> bool:
    """As "a six on any of three dice" is, which no one finds by going through the 216 cases."""
    event = unnamed(prob.event)
    if prob.given is not OMEGA or not isinstance(event, And | Or):
        return False
    own = [variables(part) for part in event.parts]
    is_apart = all(len(each) == 1 and source_of(each[0]) in index.uniform for each in own)
    return is_apart and len(set(own)) == len(own)


def population_for(prob: Prob, index: FactIndex) -> Population | None:
    """The equally likely cases among which the probability is a share."""
    named = variables(prob)
    for population in index.populations:
        if population.variables.issuperset(named):
            return population
    if not all(variable in index.uniform for variable in named):
        return None
    cases = [variable.events[0] for variable in named]
    if all(index.split(cases[at], conjunction(cases[at + 1 :]), OMEGA) for at in range(len(cases) - 1)):
        return Population(frozenset(named), prod(len(variable.values) for variable in named), True)
    return None


def _fair_draws(prob: Prob, index: FactIndex) -> Population | None:
    """The sequences of a few fair draws, such as the 36 ways in which two dice fall, are equally likely cases."""
    (source, *others), drawn = {source_of(draw) for draw in variables(prob)}, draws_in(prob)
    trials = index.drawings.get(source, [None])[0]
    is_fair = isinstance(trials, Trials) and not trials.each.members and source in index.uniform
    if others or not is_fair or has_counts(prob) or (size := len(source.values) ** len(drawn)) > MOST_COUNTED:
        return None
    return Population(frozenset(Draw(source, at).proper for at in drawn), size, preferred=len(drawn) > 1)


def draws_in(term: Term) -> set[int]:
    """The numbers of the draws that a term about one variable speaks of."""
    found: set[int] = set()
    for part in subterms(term, stop=(Statistic, Variable, Is)):
        if isinstance(part, Statistic):
            found.update(part.draws)
        elif isinstance(variable := getattr(part, "variable", part), Variable):
            found.update(numbers_of_draws(variable))
    return found


def has_counts(event: Term) -> bool:
    return any(isinstance(part, Tally | Occurrences) for part in subterms(event))


def share(prob: Prob, solver: Rewriter) -> Theorem | None:
    """The value of an unconditional probability, added up case by case. A count does not print this working."""
    shape = diagram(prob.event)
    if shape is TRUE:
        return axioms.certain(prob.event)
    if known := solver.solved.get((shape, TRUE)):
        return value_of(known, prob)
    for joint in joints(solver.index).values():
        if set(variables(prob)) <= set(joint.variables) and (found := _sum_of_cells(prob, joint, solver)):
            return found
    if (boxes := listed(paths(shape), MOST_COUNTED)) is None:
        return None
    values = []
    for box in map(Prob, boxes):
        known = solver.uncounted.value(box)
        if known is None or normal(known.value).constant is None:
            return None
        values.append(value_of(known, box))
    amount = sum(normal(value.right).constant or 0 for value in values)
    return combine(
        equation(prob, number(amount)), [(1, axioms.additivity(prob.event, boxes)), *((1, value) for value in values)]
    )


def _sum_of_cells(prob: Prob, joint: Joint, solver: Rewriter) -> Theorem | None:
    """The sum of the table's cells that lie in the event, unless the event cuts through a cell."""
    shape = diagram(prob.event)
    if prob not in joint.sums:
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
        joint.sums[prob] = combine(goal, [(1, axioms.additivity(prob.event, parts)), *values])
    return joint.sums[prob]


def _nothing_else(joint: Joint, solver: Rewriter) -> Theorem:
    """The cells that a table lists add up to 1, so those that it leaves out are empty."""
    if None not in joint.sums:
        listed = joint.listed
        split = axioms.additivity(OMEGA, [*listed.parts, Not(listed)])
        values = [(-1, solver.stated(cell)) for cell in joint.cells]
        joint.sums[None] = combine(equation(Prob(Not(listed)), ZERO), [(-1, split), (1, axioms.certain()), *values])
    return joint.sums[None]


def choices(totals: Totals) -> list[Choose]:
    """The multinomial coefficient, as binomial ones."""
    present = [share for share in totals if share]
    return [Choose(sum(present[at:]), share) for at, share in enumerate(present[:-1])]


def is_any_order(totals: Totals, count: int) -> bool:
    return count == prod(comb(choice.total, choice.chosen) for choice in choices(totals))
