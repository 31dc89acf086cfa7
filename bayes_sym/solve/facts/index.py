"""One set of facts, indexed for the search. All tasks on the same facts share it."""

from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from ...evaluator.draws import more_draws
from ...evaluator.repeated import causes_of
from ...evaluator.separation import ancestors, graph_implies
from ...kernel.diagram import Diagram, diagram
from ...kernel.independence import depends_on, statement_covers
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import assume
from ...kernel.workspace import remembered
from ...terms.arithmetic import ONE, Alias, Div, Num, Parameter, Quantity, Relation, Statement
from ...terms.base import Term, find, replace
from ...terms.draws import Sampling, Urn, WholeSeries, source_of
from ...terms.events import OMEGA, Each, Event, Variable, conjunction, conjuncts, variables
from ...terms.functions import Power
from ...terms.means import Values
from ...terms.quantities import Measure, Prob, measures, parameters, probabilities
from ...terms.random_numbers import Unlisted
from ...terms.statements import Graph, Independence, Row
from ...terms.steps import all_letters
from ...theory.independence import independence_of
from ...theory.tools.chain import Split
from ...verdict.facts import Fact, Facts, Population
from ..sizes import Thing
from .means import given_moments, split_of_values, unlisted

LETTERS = "xyzuvw"  # for unknowns

Key = tuple[Diagram, Diagram]


def key_of(prob: Prob) -> Key:
    given = diagram(prob.given)
    return diagram(prob.event) & given, given


def mentioned(term: Term) -> tuple[Variable | Parameter | Unlisted, ...]:
    return (*map(source_of, variables(term)), *parameters(term), *unlisted(term))


def spare_letters(terms: Iterable[Term]) -> list[Parameter]:
    taken = {thing.name for term in terms for thing in mentioned(term)}
    return [Parameter(name) for name in LETTERS if name not in taken]


def connected(links: Mapping[Thing, Iterable[object]]) -> list[list[Thing]]:
    """The keys, in groups that are joined by shared links."""
    holders: dict[object, list[Thing]] = {}
    order = {thing: position for position, thing in enumerate(links)}
    for thing in order:
        for link in links[thing]:
            holders.setdefault(link, []).append(thing)
    groups, seen = [], set()
    for first in order:
        if first not in seen:
            seen.add(first)
            groups.append(group := [first])
            for thing in group:
                for link in links[thing]:
                    fresh = [other for other in holders.pop(link, ()) if other not in seen]
                    seen.update(fresh)
                    group += dict.fromkeys(fresh)
    return [sorted(group, key=order.__getitem__) for group in groups]


class GivenValue(NamedTuple):
    """A statement that gives one probability as a number, or as a formula."""

    prob: Prob
    value: Quantity
    statement: Statement
    fact: Fact

    @property
    def is_direct(self) -> bool:
        return isinstance(self.value, Num) or not measures(self.value)


class GivenRatio(NamedTuple):
    value: Quantity
    statement: Statement
    fact: Fact


class FactIndex:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def only(self, statements: Iterable[Statement], *more: Fact) -> "FactIndex":
        kept = (self.facts.source[statement]._replace(statements=(statement,)) for statement in statements)
        return FactIndex(Facts([*more, *kept]))

    @cached_property
    def components(self) -> list[list[Statement]]:
        """The statements, in groups that have no variable or parameter in common."""
        return connected({statement: mentioned(statement) for statement in self.facts.statements})

    @cached_property
    def has_unlisted(self) -> bool:
        return any(map(unlisted, self.facts.stated))

    def related(self, terms: Sequence[Term]) -> tuple[list[Statement], list[list[Statement]]]:
        """The statements that bear on the terms, and the groups of those that do not.

        Unlisted variables get their values last, so what is said of them always counts as bearing on the terms.
        """
        asked = {thing for term in terms for thing in mentioned(term)}
        if self.facts.wholes:
            asked.update(letter for term in terms for letter in all_letters(term))
        relevant, others = list[Statement](), list[list[Statement]]()
        for group in self.components:
            if any(not asked.isdisjoint(mentioned(own)) or (self.has_unlisted and unlisted(own)) for own in group):
                relevant += group
            else:
                others.append(group)
        return relevant, others

    @cached_property
    def drawings(self) -> dict[Variable, list[Sampling]]:
        """For each variable that is drawn, the statements that say how."""
        found: dict[Variable, list[Sampling]] = {}
        for statement in self.facts.stated:
            if isinstance(statement, Sampling):
                found.setdefault(statement.source, []).append(statement)
        return found

    @cached_property
    def givens(self) -> list[GivenValue]:
        return [
            given for statement in self.facts.statements for given in _givens(statement, self.facts.source[statement])
        ]

    @cached_property
    def by_key(self) -> dict[Key, list[GivenValue]]:
        found: dict[Key, list[GivenValue]] = {}
        for given in sorted(self.givens, key=lambda given: not given.is_direct):
            found.setdefault(key_of(given.prob), []).append(given)
        return found

    @cached_property
    def by_condition(self) -> dict[tuple[Diagram, Variable], list[GivenValue]]:
        """The direct givens under each condition that mention each variable."""
        found: dict[tuple[Diagram, Variable], list[GivenValue]] = {}
        for given in self.givens:
            if given.is_direct:
                for variable in variables(given.prob.event):
                    found.setdefault((diagram(given.prob.given), variable), []).append(given)
        return found

    @cached_property
    def conditioned_on(self) -> dict[Diagram, list[Event]]:
        """The events whose probability is given under each condition."""
        found: dict[Diagram, list[Event]] = {}
        for given in self.givens:
            found.setdefault(diagram(given.prob.given), []).append(given.prob.event)
        return found

    @cached_property
    def _condition_parts(self) -> set[Diagram]:
        conditions = {given.prob.given for given in self.givens}
        return {diagram(part) for condition in conditions for part in (condition, *conjuncts(condition))}

    def may_branch_at(self, event: Event) -> bool:
        """Whether the facts give probabilities under this condition, alone or with more, or might by independence."""
        if self.structures or self.drawings or diagram(event) in self._condition_parts:
            return True
        return self._condition_parts.issuperset(map(diagram, conjuncts(event)))

    @cached_property
    def conditions_on(self) -> dict[Variable, list[Event]]:
        """For each variable, the conditions under which the facts describe it."""
        pairs = [(variables(given.prob.event), given.prob.given) for given in self.givens]
        pairs += [((own.source,), own.given) for own in self.facts.stated if isinstance(own, Urn)]
        found: dict[Variable, dict[Diagram, Event]] = {}
        for described, condition in pairs:
            for variable in described if condition is not OMEGA else ():
                found.setdefault(source_of(variable), {}).setdefault(diagram(condition), condition)
        return {variable: list(conditions.values()) for variable, conditions in found.items()}

    @cached_property
    def _equations(self) -> list[Relation]:
        return [each for each in self.facts.statements if isinstance(each, Relation) and each.sign == "="]

    @cached_property
    def _ratios(self) -> dict[Poly, GivenRatio]:
        return {
            normal(each.left): GivenRatio(each.right, each, self.facts.source[each])
            for each in self._equations
            if isinstance(each.left, Div | Alias) and probabilities(each.left) and not measures(each.right)
        }

    @property
    def has_ratios(self) -> bool:
        return bool(self._ratios)

    def stating(self, quantity: Quantity) -> GivenRatio | None:
        """The fact that gives a ratio of probabilities outright, as odds are given."""
        return self._ratios.get(normal(quantity)) if self._ratios else None

    @cached_property
    def has_values(self) -> bool:
        """Whether rewriting has anything to start from: a given value, a way of drawing, or proportions."""
        if self.drawings or self._ratios or given_moments(self.facts) or any(own.is_direct for own in self.givens):
            return True
        return any(len(variables(equation)) == 1 for equation in self._equations)

    @cached_property
    def has_powers(self) -> bool:
        """Whether a fact has a letter in an exponent, and so is no polynomial in it."""
        return bool(self.facts.wholes) and any(find(own, Power, stop=Measure) for own in self.facts.stated)

    @cached_property
    def nulls(self) -> list[GivenValue]:
        return [given for given in self.givens if isinstance(given.value, Num) and not given.value.top]

    @cached_property
    def certainties(self) -> list[GivenValue]:
        """Such as P(XY = 0) = 1, which empties cells of a joint table."""
        certain = (given for given in self.givens if given.value is ONE and given.prob.given is OMEGA)
        return [given for given in certain if len(variables(given.prob)) > 1]

    @cached_property
    def populations(self) -> list[Population]:
        return list({fact.population: None for fact in self.facts.listed if fact.population})

    @cached_property
    def uniform(self) -> set[Variable]:
        """The variables whose values are all said to be equally likely."""
        populations = [fact.population for fact in self.facts.listed if fact.kind == "uniform" and fact.population]
        return {variable for population in populations for variable in population.variables}

    @cached_property
    def structures(self) -> list[Independence | Graph]:
        return [statement for statement in self.facts.stated if isinstance(statement, Independence | Graph)]

    @cached_property
    def whole_series(self) -> list[WholeSeries]:
        return [statement for statement in self.facts.stated if isinstance(statement, WholeSeries)]

    @cached_property
    def parents(self) -> dict[Variable, dict[Variable, None]]:
        """For each variable, those that the facts describe it in terms of. There may be cycles."""
        links = [(variables(given.prob.event), variables(given.prob.given)) for given in self.givens]
        for structure in self.structures:
            if isinstance(structure, Graph):
                links += [((child,), parents) for child, parents in structure.parents.items()]
            else:
                above = variables(structure.given) + variables(structure.each)
                links += [(variables(group), above) for group in structure.groups]
        links += [((source,), causes_of(statements)) for source, statements in self.drawings.items()]
        found: dict[Variable, dict[Variable, None]] = {
            source_of(variable): {} for statement in self.facts.stated for variable in variables(statement)
        }
        for members, above in dict.fromkeys(links):
            children = dict.fromkeys(map(source_of, members))
            for child in children:
                found[child].update((v, None) for v in map(source_of, above) if v not in children)
        return found

    def ancestors(self, start: Iterable[Variable]) -> KeysView[Variable]:
        """All that lies strictly above these variables."""
        return ancestors(self.parents, (v for child in start for v in self.parents.get(source_of(child), ()))).keys()

    def depth(self, event: Event) -> int:
        """Sorts causes before their effects."""
        return len(self.ancestors(variables(event)))

    def split(self, first: Event, second: Event, given: Event) -> Split | None:
        """A fact that makes two events independent given a third."""
        if isinstance(first, Each) and isinstance(first.over, Values):
            return split_of_values(self.facts, first, second, given)
        for structure in self.structures:
            side: Sequence[int] = ()
            if isinstance(structure, Graph):
                covers = graph_implies(structure.parents, independence_of(first, second, given))
            else:
                side = _groups_of(structure, first)
                covers = bool(side) and statement_covers(structure, first, second, given, side)
            if covers:
                return Split(assume(structure), first, second, given, side)
        for series in self.whole_series:
            drawn = [*depends_on(first), *depends_on(second)]
            wider = cast(Independence, (theorem := more_draws(assume(series), drawn)).claim)
            side = _groups_of(series.independence, conjunction([source_of(v).events[0] for v in variables(first)]))
            if side and statement_covers(wider, first, second, given, side):
                return Split(theorem, first, second, given, side)
        return None


@remembered
def index_of(facts: Facts) -> FactIndex:
    return FactIndex(facts)


def with_replaced(facts: Facts, changes: Mapping[Any, Term]) -> Facts:
    return Facts(
        fact._replace(statements=tuple(replace(own, changes) for own in fact.statements)) for fact in facts.listed
    )


def _groups_of(statement: Independence, event: Event) -> list[int]:
    groups = list(enumerate(statement.groups))
    shape, own = diagram(event), set(variables(event))
    exact = [
        at for at, group in groups if any(isinstance(m, Event) and diagram(m) in (shape, ~shape) for m in group.members)
    ]
    return exact[:1] or [at for at, group in groups if not own.isdisjoint(variables(group))]


def _givens(statement: Statement, fact: Fact) -> Iterator[GivenValue]:
    if isinstance(statement, Row):
        yield GivenValue(statement.prob, statement.value, statement, fact)
    elif isinstance(statement, Relation) and statement.sign == "=":
        for prob, value in (statement.parts, statement.parts[::-1]):
            if isinstance(prob, Prob):
                yield GivenValue(prob, value, statement, fact)
