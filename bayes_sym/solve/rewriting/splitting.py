"""Total probability, and the choice of what to split on."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ...kernel.diagram import FALSE, diagram, outcomes
from ...kernel.independence import fixed_values
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import Quantity, number
from ...terms.base import Term
from ...terms.draws import source_of
from ...terms.events import Compare, Conditionable, Event, Or, YesNo, conjunction, conjuncts, variables
from ...terms.means import Mean
from ...terms.quantities import Prob
from ...theory.addition import null_joint
from ...theory.expectation import total_expectation
from ...theory.tools.venn import both, given_that, other_case, tiles, unnamed
from ...theory.total_probability import total_probability
from ..facts.index import key_of
from .rewriter import Move, Rewriter

MOST_JOINT_CASES = 8  # of several causes at once
MOST_CAUSES = 3


Cases = Sequence[Event]  # which exclude each other, and of which one happens


def cases_of(*over: Term) -> Cases:
    """Every way that these events, variables and numbers can go together."""
    ways = map(conjunction, product(*map(_ways, over))) if len(over) > 1 else _ways(over[0])
    return [both(way) if len(over) > 1 else way for way in ways if diagram(way) is not FALSE]


def _ways(term: Term) -> Sequence[Event]:
    if type(term) is Compare:
        return [term, other_case(term)]
    if isinstance(term, Conditionable):
        return term.cases
    assert isinstance(term, Quantity)
    return [Compare("=", term, number(value)) for value in sorted(outcomes(term))]


def causes_of(solver: Rewriter, prob: Prob) -> list[Conditionable]:
    """What the facts describe the event in terms of, and that neither it nor its condition has settled."""
    own = variables(prob.event)
    settled = {*own, *fixed_values(prob.given)}
    hidden = {parent: None for child in own for parent in solver.index.parents.get(child, ()) if parent not in settled}
    # A cause of another cause comes first, so that no row of a table has to be turned round.
    found = list[Conditionable](sorted(hidden, key=lambda cause: solver.index.depth(cause.events[0])))
    preferred = solver.preferred.get(key_of(prob))
    if preferred is not None and not settled.issuperset(variables(preferred)):
        found = [preferred, *(cause for cause in found if cause is not preferred)]
    return found


def splits_of(solver: Rewriter, prob: Prob) -> Iterator[Cases]:
    """First what Bayes' theorem has chosen, then the cases that the facts condition on, and then each cause."""
    causes, seen = causes_of(solver, prob), set[frozenset[object]]()
    chosen = 1 if causes and causes[0] is solver.preferred.get(key_of(prob)) else 0
    each = [cases_of(cause) for cause in causes[:MOST_CAUSES]]
    stated = list(stated_cases(solver, prob.event, prob.given))
    for cases in (*each[:chosen], *stated, *each[chosen:], *_lone_conditions(solver, prob)):
        if (shapes := frozenset(map(diagram, cases))) not in seen:
            seen.add(shapes)
            yield cases


def _conditions(solver: Rewriter, event: Event, given: Event) -> Iterator[list[Event]]:
    """For each variable of the event, the conditions that the facts have for it, less what is given already."""
    known, own = diagram(given), set(variables(event))
    for variable in dict.fromkeys(map(source_of, variables(event))):
        conditions = solver.index.conditions_on.get(variable, ())
        rests = ([part for part in conjuncts(each) if not known <= diagram(part)] for each in conditions)
        yield [conjunction(rest) for rest in rests if rest and own.isdisjoint(variables(conjunction(rest)))]


def stated_cases(solver: Rewriter, event: Event, given: Event, whole: Event | None = None) -> Iterator[Cases]:
    """Conditions of the facts that make up `whole`, or else all that is given."""
    known = diagram(given)
    for conditions in _conditions(solver, event, given):
        found = tiles(known if whole is None else known & diagram(whole), known, conditions) or ()
        if len(found) > 1 and (len(found) <= MOST_JOINT_CASES or len(conjuncts(found[0])) == 1):
            yield found


def _lone_conditions(solver: Rewriter, prob: Prob) -> Iterator[Cases]:
    """A condition such as `A or B`, against all else."""
    for conditions in _conditions(solver, prob.event, prob.given):
        compound = (each for each in conditions if len(fixed_values(each)) < len(conjuncts(each)))
        yield from map(cases_of, islice(compound, MOST_CAUSES))


def by_total(solver: Rewriter, measure: Prob | Mean, split: Cases) -> Move:
    """Total probability, or total expectation. A case that cannot happen is left out."""
    rule, given = total_probability if isinstance(measure, Prob) else total_expectation, measure.given
    cases = [case for case in split if diagram(case) & diagram(given) is not FALSE]

    def make() -> tuple[Theorem, Text] | None:
        null = {}
        for case in cases:
            weight = solver.value(Prob(case, given))
            if weight is None or len(cases) < 2:
                return None
            if normal(weight.value).constant == 0:
                null[case] = null_joint(Prob(case, given), weight.theorem, solver)
            elif not solver.evaluate(measure.with_parts(measure.parts[0], both(given, case))):
                return None
        theorem = rule(measure, solver.context, cases=cases, null=null)
        if null and isinstance(measure, Prob):
            return theorem, Text("total probability, over the possible cases")
        return theorem, rule.title

    return Move(rule.name, [], make)


def by_a_key_part(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """Where one part of a system stands in several paths, what is left on either outcome is series and parallel."""
    event = unnamed(prob.event)
    if not (solver.index.structures and isinstance(event, Or)):
        return
    for part in variables(event):
        is_shared = sum(part in variables(path) for path in event.parts) > 1
        if is_shared and isinstance(part, YesNo) and all(given_that(event, {part: at}) is not None for at in (0, 1)):
            yield by_total(solver, prob, cases_of(part))
