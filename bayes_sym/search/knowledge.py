"""One set of facts, indexed for the search. All tasks on the same facts share it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..kernel.certify import Facts
from ..kernel.diagram import Diagram, diagram
from ..kernel.evaluator import Distribution
from ..kernel.independence import fixed_values, graph_covers, statement_covers
from ..kernel.theorem import Theorem, assume
from ..lemmas.independence import Split
from ..problem.facts import Fact, Population, under_one_graph
from ..terms.draws import Trials, Urn, source_of
from ..terms.events import Event, Variable, conjuncts, variables
from ..terms.quantities import Num, Prob, Quantity, probabilities
from ..terms.statements import Graph, Independence, Relation, Row, Statement, conditions
from ..terms.tabled import Tabled

Key = tuple[Diagram, Diagram]


def key_of(prob: Prob) -> Key:
    given = diagram(prob.given)
    return diagram(prob.event) & given, given


class Given(NamedTuple):
    """A statement that gives one probability as a number, or as a formula."""

    prob: Prob
    value: Quantity
    statement: Statement
    fact: Fact

    @property
    def is_direct(self) -> bool:
        return isinstance(self.value, Num) or not probabilities(self.value)


class Knowledge:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = under_one_graph(facts)
        self.stated = tuple({statement: None for fact in self.facts for statement in fact.statements})
        self.shared: dict[Any, Any] = {}  # work that does not depend on the task, kept by those who do it
        self._assumed: dict[Statement, Theorem] = {}

    @cached_property
    def source(self) -> dict[Statement, Fact]:
        return {
            row: fact for fact in reversed(self.facts) for stated in fact.statements for row in _spelled_out(stated)
        }

    @cached_property
    def certified(self) -> Facts:
        """The facts for proofs, in which a whole table is its rows. Evaluation has no need of those."""
        return Facts({row: None for statement in self.stated for row in _spelled_out(statement)})

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.certified.stated

    @cached_property
    def drawings(self) -> dict[Variable, list[Trials | Urn]]:
        """For each variable that is drawn, the statements that say how."""
        found: dict[Variable, list[Trials | Urn]] = {}
        for statement in self.stated:
            if isinstance(statement, Trials | Urn):
                found.setdefault(statement.source, []).append(statement)
        return found

    @cached_property
    def is_network(self) -> bool:
        return any(isinstance(statement, Graph | Tabled) for statement in self.stated)

    def extended(self, witness: Distribution) -> Distribution:
        """A distribution of first draws and all else, with later draws made as the facts say."""
        if not self.drawings:
            return witness
        from ..kernel.repeated import extended

        return extended(witness, self.stated)

    def theorem(self, statement: Statement) -> Theorem:
        if statement not in self._assumed:
            self._assumed[statement] = assume(statement)
        return self._assumed[statement]

    @cached_property
    def conditions(self) -> dict[Relation, Fact]:
        """The conditions that the facts make non-zero, each with the first fact that does."""
        found: dict[Relation, Fact] = {}
        for statement in self.statements:
            for condition in conditions(statement):
                found.setdefault(condition, self.source[statement])
        return found

    def fact_of(self, claim: Any) -> Fact | None:
        return self.source.get(claim) or self.conditions.get(claim)

    @cached_property
    def givens(self) -> list[Given]:
        return [given for statement in self.statements for given in _givens(statement, self.source[statement])]

    @cached_property
    def by_key(self) -> dict[Key, list[Given]]:
        found: dict[Key, list[Given]] = {}
        for given in sorted(self.givens, key=lambda given: not given.is_direct):
            found.setdefault(key_of(given.prob), []).append(given)
        return found

    @cached_property
    def by_condition(self) -> dict[tuple[Diagram, Variable], list[Given]]:
        """The direct givens under each condition that mention each variable."""
        found: dict[tuple[Diagram, Variable], list[Given]] = {}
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
    def compound_conditions(self) -> dict[Variable, list[Event]]:
        """For each variable, the conditions on it that are more than a list of values, such as `A or B`."""
        found: dict[Variable, list[Event]] = {}
        for prob in (given.prob for given in self.givens):
            if len(fixed_values(prob.given)) < len(conjuncts(prob.given)):
                for variable in variables(prob.event):
                    found.setdefault(variable, []).append(prob.given)
        return found

    @cached_property
    def nulls(self) -> list[Given]:
        return [given for given in self.givens if isinstance(given.value, Num) and not given.value.top]

    @cached_property
    def populations(self) -> list[Population]:
        return list({fact.population: None for fact in self.facts if fact.population})

    @cached_property
    def uniform(self) -> set[Variable]:
        """The variables whose values are all said to be equally likely."""
        populations = [fact.population for fact in self.facts if fact.kind == "uniform" and fact.population]
        return {variable for population in populations for variable in population.variables}

    @cached_property
    def structures(self) -> list[Independence | Graph]:
        return [statement for statement in self.stated if isinstance(statement, Independence | Graph)]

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
        links += [((source,), variables(own)) for source, statements in self.drawings.items() for own in statements]
        found: dict[Variable, dict[Variable, None]] = {}
        for members, above in dict.fromkeys(links):
            children = dict.fromkeys(map(source_of, members))
            for child in children:
                found.setdefault(child, {}).update((v, None) for v in map(source_of, above) if v not in children)
        return found

    def ancestors(self, start: Iterable[Variable]) -> set[Variable]:
        """All that lies strictly above these variables."""
        found: set[Variable] = set()
        stack = list(map(source_of, start))
        while stack:
            fresh = self.parents.get(stack.pop(), {}).keys() - found
            found |= fresh
            stack += fresh
        return found

    def depth(self, event: Event) -> int:
        """Sorts causes before their effects."""
        return len(self.ancestors(variables(event)))

    def split(self, first: Event, second: Event, given: Event) -> Split | None:
        """A fact that makes two events independent given a third."""
        for structure in self.structures:
            side: Sequence[int] = ()
            if isinstance(structure, Graph):
                covers = graph_covers(structure.parents, first, second, given)
            else:
                side = _groups_of(structure, first)
                covers = bool(side) and statement_covers(structure, first, second, given, side)
            if covers:
                return Split(self.theorem(structure), first, second, given, side)
        return None


def _spelled_out(statement: Statement) -> Sequence[Statement]:
    return statement.rows if isinstance(statement, Tabled) else (statement,)


def _groups_of(statement: Independence, event: Event) -> list[int]:
    groups = list(enumerate(statement.groups))
    shape, own = diagram(event), set(variables(event))
    exact = [
        at for at, group in groups if any(isinstance(m, Event) and diagram(m) in (shape, ~shape) for m in group.members)
    ]
    return exact[:1] or [at for at, group in groups if not own.isdisjoint(variables(group))]


def _givens(statement: Statement, fact: Fact) -> Iterator[Given]:
    if isinstance(statement, Row):
        yield Given(statement.prob, statement.value, statement, fact)
    elif isinstance(statement, Relation) and statement.sign == "=":
        for prob, value in (statement.args, reversed(statement.args)):
            if isinstance(prob, Prob):
                yield Given(prob, value, statement, fact)
