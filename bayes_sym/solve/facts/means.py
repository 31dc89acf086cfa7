"""What the facts say about numbers built from variables: their means, their named distributions and independence."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...evaluator.draws import more_draws, separate_draws
from ...evaluator.separation import graph_implies, separation
from ...kernel.diagram import Diagram, diagram, outcomes, support
from ...kernel.expectation import members_of, valued_cases
from ...kernel.independence import statement_covers
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, square_root
from ...kernel.workspace import remembered
from ...terms.arithmetic import ONE, Pow, Quantity, Relation, Statement, equation
from ...terms.base import Term, find, subterms
from ...terms.draws import Trials, WholeSeries
from ...terms.events import Each, Event, Random, Value, Variable, conjunction, variables
from ...terms.formulas import Distributed
from ...terms.means import Deviation, Mean, Moment, Variance
from ...terms.quantities import Measure, Prob, measures
from ...terms.random_numbers import Unlisted, is_listed
from ...terms.statements import Graph, Group, Independence, IndependentNumbers, Provided
from ...theory.tools.chain import Split
from ...theory.tools.guards import Guards
from ...theory.variance import not_negative
from ...verdict.facts import Fact, Facts


def moments(term: Term) -> list[Moment]:
    return [measure for measure in measures(term) if isinstance(measure, Moment)]


def unlisted(term: Term) -> list[Unlisted]:
    return find(term, Unlisted, stop=Prob)


def without_a_root(fact: Relation, guards: Guards) -> Theorem:
    """The fact, or Var(X) = 2^2 for SD(X) = 2."""
    if fact.sign != "=" or not isinstance(deviation := fact.left, Deviation):
        return assume(fact)
    spread = Variance(deviation.number, deviation.given)
    squared, _ = square_root(deviation.meaning, not_negative(spread, guards))
    goal = equation(spread, Pow(2, fact.right))
    return combine(goal, [(-1, squared), (deviation + fact.right, assume(fact))])


class GivenMoment(NamedTuple):
    """A statement that gives a mean or a variance as a number, or as a formula."""

    moment: Moment
    value: Quantity
    statement: Statement
    fact: Fact


@remembered
def given_moments(facts: Facts) -> dict[Poly, GivenMoment]:
    """Of two for one quantity, that with the plainer value."""
    found = []
    for statement in facts.stated:
        if isinstance(statement, Relation | Provided) and statement.sign == "=":
            for moment, value in (statement.parts, statement.parts[::-1]):
                if isinstance(moment, Moment) and isinstance(value, Quantity):
                    found.append(GivenMoment(moment, value, statement, facts.source[statement]))
    return {normal(given.moment): given for given in sorted(found, key=lambda given: not measures(given.value))}


@remembered
def binomials(facts: Facts) -> dict[tuple[Variable, Diagram], tuple[Quantity, Quantity]]:
    """The number of trials and the chance of success, for each variable and condition that `~` gives them for."""
    found = {}
    for stated in (formula for fact in facts.listed for formula in fact.formula):
        if isinstance(stated, Distributed) and stated.family in ("Binomial", "Bernoulli"):
            arguments = (ONE, *stated.arguments)[-2:]
            over = list({member: None for argument in arguments for member in members_of(argument)})
            for (trials, case), (chance, _) in zip(
                *(valued_cases(Mean(each), over) for each in arguments), strict=True
            ):
                found[stated.variable, diagram(conjunction([stated.given, case]))] = trials, chance
    return found


def split_of_values(facts: Facts, first: Each, second: Event, given: Event) -> Split | None:
    """A fact that makes the values of a number independent of another's, or of an event."""
    for theorem in _independences(facts, first, second, given):
        claim = theorem.claim.statement if isinstance(theorem.claim, IndependentNumbers) else theorem.claim
        assert isinstance(claim, Independence)
        own = {*_tested(first), *variables(first), *unlisted(first)}
        side = [at for at, group in enumerate(claim.groups) if not own.isdisjoint(_members(group))]
        if statement_covers(claim, first, second, given, side):
            return Split(theorem, first, second, given, side)
    return None


def _members(group: Group) -> list[Term]:
    return [*group.members, *variables(group), *unlisted(group)]


def _independences(facts: Facts, first: Each, second: Event, given: Event) -> Iterator[Theorem]:
    sides = _tested(first), _tested(second)
    wanted = Independence(given, Group(), *(Group(*side) for side in sides))
    for statement in facts.stated:
        with suppress(Refusal):
            if isinstance(statement, Independence | IndependentNumbers):
                yield assume(statement)
            elif isinstance(statement, WholeSeries):
                yield more_draws(assume(statement), [*sides[0], *sides[1]])
            elif isinstance(statement, Trials) and all(sides):
                yield separate_draws(assume(statement), wanted)
            elif isinstance(statement, Graph) and all(sides) and graph_implies(statement.parents, wanted):
                yield separation(assume(statement), wanted)


def _tested(values: Event) -> list[Variable]:
    """The variables and draws that settle a number, as far as it is listed."""
    if not isinstance(values, Each):
        return support(diagram(values))
    found: list[Variable] = []
    for part in subterms(values.over, stop=(Random, Measure)):
        if isinstance(part, Value):
            found.append(part.variable.proper)
        elif isinstance(part, Random) and is_listed(part):
            found += (variable for shape in outcomes(part).values() for variable in support(shape))
    return list(dict.fromkeys(found))
