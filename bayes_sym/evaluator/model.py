"""What the facts fix, for models too large to print line by line.

The search proposes a network. If every fact holds in it, and the facts give the factorisation and every table row of
the variables that a task is about, then all distributions that satisfy the facts agree with it on those variables.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from math import isqrt
from typing import NamedTuple

from ..kernel.diagram import constraints
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Num, Parameter, Quantity, Relation, Root, Sqrt, Statement, number
from ..terms.base import Term, subterms
from ..terms.draws import Sampling, Trials, Urn, WholeSeries, has_later_draws, source_of
from ..terms.events import OMEGA, Conditionable, Variable, as_event, conjunction, variables
from ..terms.means import Deviation, Moment
from ..terms.quantities import Measure, Prob, free_indices, measures, parameters
from ..terms.statements import Graph, Independence, gaps
from ..terms.tabled import Tabled
from ..terms.waiting import is_open_ended
from .entries import entry_of
from .laws import outcomes_at
from .network import Network
from .reals import Real
from .repeated import Repeated, extended
from .separation import ancestors, separated

_TABLE = Variable("\0table", ["any"])


class OpenRow(NamedTuple):
    """A row of a variable's table, by where it starts, with the values whose entries no fact gives."""

    variable: Variable
    start: int
    free: tuple[int, ...]

    @property
    def number(self) -> int:
        return self.start // len(self.variable.values)


class _Table(NamedTuple):
    facts: list[Statement]
    blank: Sequence[OpenRow] = ()
    open: Sequence[OpenRow] = ()  # the blank rows that can happen


class Model:
    def __init__(self, statements: Iterable[Statement], network: Network) -> None:
        if type(network) is not Network or not network.is_rational:
            raise Refusal("a network of rational numbers", type(network).__name__)
        stated = self.stated = tuple(statements)
        self.network, self.distribution = network, extended(network, stated)
        self.broken = [statement for statement in stated if not self.distribution.holds(statement)]
        broken = set(self.broken)
        self._true = [statement for statement in stated if statement not in broken]
        self.drawings = [statement for statement in self._true if isinstance(statement, Sampling)]
        self._rank = {variable: at for at, variable in enumerate(network.parents)}

    def basis(self, mentioned: Iterable[Variable]) -> list[Statement] | None:
        """True facts that leave the variables just one joint distribution, if there are such."""
        found = self.shape(mentioned)
        if found is None or any(self._tables[variable].open for variable in found[0]):
            return None
        return [*found[1], *(statement for variable in found[0] for statement in self._tables[variable].facts)]

    def shape(self, mentioned: Iterable[Variable]) -> tuple[list[Variable], list[Statement]] | None:
        """Variables whose tables give the joint distribution of these, and the facts that say so."""
        listed = list(mentioned)
        listed += [v for source in _drawn_again(listed) & self._layers.keys() for v in self._layers[source].causes]
        sources = set(map(source_of, listed))
        if not sources <= self._rank.keys():
            return None
        nodes = ancestors(self.network.parents, sources)
        series = _drawn_again([*listed, *nodes])
        order = sorted((node for node in nodes if source_of(node) is node), key=self._rank.__getitem__)
        if not all(map(self._is_settled, series)):
            return None
        found: list[Statement] = [statement for statement in self.drawings if statement.source in series]
        # Nothing more need be said of one series and what it depends on, if that is all that is asked about.
        is_alone = len(series) == 1 and len(order) == len(nodes)
        if is_alone and sources <= {*series, *self._layers[next(iter(series))].causes}:
            series = set()
        reasons = self._factorisation(order, series) if all(map(self._has_causes_for_parents, series)) else None
        return None if reasons is None else (order, found + reasons)

    def open_rows(self, measure: Prob | Moment) -> list[OpenRow] | None:
        """The rows that no fact gives and that the measure may depend on. None if it may depend on more."""
        *subjects, given = measure.fields
        found = None if has_later_draws(measure) or is_open_ended(measure) else self.shape(variables(measure))
        if found is None or any(map(measures, subjects)) or free_indices(given) or gaps(measure):
            return None
        network, rows = self.network, [row for variable in found[0] for row in self._tables[variable].open]
        # With no zero in an open row, what cannot happen in this network cannot happen at all.
        if not all(network.factors[row.variable].values[row.start + at] for row in rows for at in row.free):
            return None
        if _drawn_again(ancestors(network.parents, found[0])):
            return None
        within = given if given is not OMEGA or isinstance(measure, Moment) or free_indices(measure) else subjects[0]
        seen = {variable for variable, mask in constraints(given).masks.items() if mask.bit_count() == 1}
        weights = {}
        for variable in dict.fromkeys(row.variable for row in rows):
            # A table is like one more parent of its variable, from which the condition may cut the rest off.
            parents = {**network.parents, variable: (*network.parents[variable], _TABLE), _TABLE: ()}
            if not separated(parents, [{_TABLE}, set(variables(measure))], seen):
                weights[variable] = network.relative(network.parents[variable], within)
        return [row for row in rows if row.variable in weights and weights[row.variable][row.number]]

    def blank_rows(self, variable: Variable) -> Sequence[OpenRow]:
        """Where the network's entries are its own, and not the facts'."""
        return self._tables[variable].blank

    def entry(self, row: OpenRow, position: int) -> Prob:
        outcome = outcomes_at(self.network.parents[row.variable], [row.number])
        cases = (parent.events[at] for parent, (at,) in reversed(list(outcome.items())))
        return Prob(row.variable.events[position], conjunction(cases))

    def fixes(self, terms: Iterable[Term]) -> bool:
        if any(map(is_open_ended, listed := list(terms))):
            return False
        mentioned = {variable: None for term in listed for variable in variables(term)}
        if (self.is_whole and self._rank.keys() >= mentioned.keys()) or self.basis(mentioned) is not None:
            return True
        if not all(isinstance(term, Quantity | Relation) for term in listed):
            return False
        return all(self._fixes_alone(measure) for term in listed for measure in measures(term))

    def _fixes_alone(self, measure: Measure) -> bool:
        if self.basis(variables(measure)) is not None:
            return True
        return isinstance(measure, Prob | Moment) and self.open_rows(measure) == []

    @cached_property
    def is_whole(self) -> bool:
        return self.basis(self._rank) is not None

    @cached_property
    def _layers(self) -> dict[Variable, Repeated]:
        whole = self.distribution
        return {layer.source: layer for layer in whole.layers()} if isinstance(whole, Repeated) else {}

    def draws_of(self, source: Variable) -> Repeated | None:
        return self._layers.get(source)

    def _is_settled(self, source: Variable) -> bool:
        """Whether true facts say how the draws are made for each value of their causes."""
        layer = self._layers.get(source)
        if layer is None or not set(self.drawings).issuperset(layer.statements):
            return False
        # A case that spans several values of the causes does not say how later draws go with each of them.
        if isinstance(first := layer.statements[0], Trials):
            return None not in map(whole_variable, first.each.members)
        return len(_urn_rows(layer)) == sum(map(any, layer.firsts))

    def _has_causes_for_parents(self, source: Variable) -> bool:
        return set(self._layers[source].causes) == set(self.network.parents[source])

    def _factorisation(self, order: Sequence[Variable], series: set[Variable]) -> list[Statement] | None:
        """Facts by which each variable is independent of those before it, given its parents.

        Each of `series` stands for all its draws, of which only some statements speak.
        """
        parents, found = self.network.parents, list[Statement]()
        single = list(takewhile(lambda variable: variable not in series, order))
        needed = {variable for at, variable in enumerate(order) if len(parents[variable]) < at or at > len(single)}
        for statement in self._structures:
            if isinstance(statement, Graph):
                shown = needed.intersection(_in_graph(statement, single, self.network))
            elif isinstance(statement, Independence):
                shown = needed.intersection(_in_groups(statement, single, self.network, series))
            else:
                shown = needed.intersection(_in_groups(statement.independence, order, self.network, series))
            if shown:
                needed -= shown
                found.append(statement)
        for source in needed & self._layers.keys():
            urns, before = self._layers[source].statements, order[: order.index(source)]
            if (
                all(_covers(urn, before) for urn in urns)
                and self._is_settled(source)
                and self._has_causes_for_parents(source)
            ):
                needed.remove(source)
                found += urns
        return None if needed else found

    @cached_property
    def _structures(self) -> list[Graph | Independence | WholeSeries]:
        return [statement for statement in self._true if isinstance(statement, Graph | Independence | WholeSeries)]

    @cached_property
    def _tables(self) -> dict[Variable, _Table]:
        network, tables = self.network, dict[Variable, _Table]()
        given: dict[Variable, dict[int, dict[int, Statement]]] = {}  # by where the row starts, and then by value
        for statement in self._true:
            if isinstance(statement, Tabled):
                tables.update({statement.variable: _Table([statement])} if network.has_table(statement) else {})
            elif entry := entry_of(statement):
                start = network.row(entry.variable, entry.row)
                is_constant = isinstance(entry.value, Num) or not parameters(entry.value)
                if start is not None and is_constant and entry.mask.bit_count() == 1:
                    given.setdefault(entry.variable, {}).setdefault(start, {})[entry.mask.bit_length() - 1] = statement
        for source, layer in self._layers.items():
            for outcome, urn in _urn_rows(layer):
                start = network.row(source, {cause: 1 << at for cause, at in outcome.items()})
                if start is not None and urn in self.drawings:
                    given.setdefault(source, {})[start] = dict.fromkeys(range(len(source.values)), urn)
        for variable in network.parents.keys() - tables.keys():
            rows = given.get(variable, {}) if source_of(variable) is variable else None
            facts = [statement for row in (rows or {}).values() for statement in row.values()]
            blank = [] if rows is None else self._blank(variable, rows)
            possible = network.relative(network.parents[variable], OMEGA) if blank else ()
            tables[variable] = _Table(facts, blank, [row for row in blank if possible[row.number]])
        return tables

    def _blank(self, variable: Variable, given: Mapping[int, Collection[int]]) -> list[OpenRow]:
        """The rows of which the facts leave something to share among several values."""
        size, weights, found = len(variable.values), self.network.factors[variable].values, []
        for start in range(0, len(weights), size):
            if len(row := given.get(start, ())) < size - 1:
                free = tuple([at for at in range(size) if at not in row])
                found += [OpenRow(variable, start, free)] if any(weights[start + at] for at in free) else []
        return found

    def can_evaluate(self, task: Sequence[Term]) -> bool:
        """Whether the facts hold, and give a rational value to all that the task is about, or to its square."""
        task = [term.meaning.operand if isinstance(term, Deviation) else term for term in task]
        is_rational = not any(
            isinstance(part, Parameter | Sqrt | Root | Deviation) for term in task for part in subterms(term, Prob)
        )
        return not self.broken and is_rational and self.fixes(task)

    def require(self, task: Sequence[Term]) -> None:
        if not self.can_evaluate(task):
            raise Refusal("facts that hold, and that fix all that the task is about", task)

    def value(self, quantity: Quantity) -> Quantity:
        """The value in every distribution that satisfies the true facts: a number, or the root of one."""
        if isinstance(quantity, Deviation):
            square = self._rational(quantity.meaning.operand)
            root = Fraction(isqrt(square.top), isqrt(square.bottom))
            return number(root) if root**2 == square.value else Sqrt(square)
        return self._rational(quantity)

    def _rational(self, quantity: Quantity) -> Num:
        if parameters(quantity) or not self.fixes([quantity]):
            raise Refusal("a quantity that the facts fix", quantity)
        value = self.distribution.value(quantity)
        if isinstance(value, Real):
            raise Refusal("a rational value", value)
        return number(value)


def _drawn_again(mentioned: Iterable[Variable]) -> set[Variable]:
    return {source_of(variable) for variable in mentioned if source_of(variable) is not variable}


def _covers(statement: Sampling, others: Iterable[Variable]) -> bool:
    return isinstance(statement, Urn) and set(statement.others.members).issuperset(map(source_of, others))


def _urn_rows(layer: Repeated) -> list[tuple[dict[Variable, int], Urn]]:
    """The values of the causes for which an urn, in numbers, says how the draws go."""
    if isinstance(layer.statements[0], Trials):
        return []
    uses = Counter(layer.urns)
    fitting = {urn for urn in uses if urn and not parameters(urn) and (uses[urn] == 1 or _covers(urn, layer.causes))}
    return [(outcome, urn) for outcome, urn in zip(layer.outcomes(), layer.urns, strict=True) if urn in fitting]


def _in_graph(graph: Graph, order: Sequence[Variable], network: Network) -> Iterator[Variable]:
    """A variable's predecessors are no descendants of it, as long as the graph and the network agree on all so far."""
    return takewhile(lambda v: v in graph.parents and set(graph.parents[v]) == set(network.parents[v]), order)


def _in_groups(
    statement: Independence, order: Sequence[Variable], network: Network, series: set[Variable]
) -> Iterator[Variable]:
    """Members whose parents include `each` and the earlier ones of their own group, until a stranger comes."""
    causes = set(map(whole_variable, statement.each.members))
    group_of = {whole_variable(member): at for at, group in enumerate(statement.groups) for member in group.members}
    if statement.given is not OMEGA or None in causes:
        return
    earlier: dict[int, set[Variable]] = {}
    whole = {member for group in statement.groups for member in group.members} - causes
    for variable in order:
        if variable in series and variable not in whole:
            return
        if variable not in causes:
            if variable not in group_of:
                return
            before = earlier.setdefault(group_of[variable], set())
            if causes | before <= set(network.parents[variable]) and series.isdisjoint(before):
                yield variable
            before.add(variable)


def whole_variable(member: Conditionable) -> Variable | None:
    """The variable, if knowing how the member went is just knowing its value."""
    if isinstance(member, Variable):
        return member.proper
    single = constraints(as_event(member)).single
    return single[0] if single and len(single[0].values) == 2 else None
