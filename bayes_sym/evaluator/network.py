"""A distribution given as one table for each variable, evaluated by variable elimination."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..kernel.diagram import FALSE, Constraints, Diagram, constraints, follow, positions, support
from ..kernel.refusal import Refusal
from ..kernel.workspace import remembered
from ..terms.arithmetic import Associative, Num, Parameter, Quantity, Statement
from ..terms.events import Count, Event, Variable
from ..terms.quantities import Prob
from ..terms.random_numbers import gap, unaliased
from ..terms.statements import Graph, Independence, Row
from ..terms.tabled import Tabled, common_scale
from .distribution import MOST_CELLS, Distribution, Weights
from .elimination import Factor, Log, sum_of_product
from .entries import entry_of
from .laws import Law, column, outcomes_at, scope_of, size_of
from .reals import Number, Real, sign
from .separation import ancestors, graph_implies


class ConditionalTable(NamedTuple):
    """P(variable | parents) × scale, flat: the variable's value changes fastest, then the last parent's."""

    parents: tuple[Variable, ...]
    entries: Sequence[Number]
    scale: int = 1


@remembered
def table_of(statement: Tabled) -> ConditionalTable:
    if statement.scale:
        return ConditionalTable(statement.parents, statement.weights, statement.scale)
    return ConditionalTable(statement.parents, tuple(map(statement.share, range(len(statement.weights)))))


class Network(Distribution):
    """Tables are listed parents first."""

    def __init__(self, tables: Mapping[Variable, ConditionalTable], parameters: Mapping[Parameter, Number]) -> None:
        self.tables = dict(tables)
        self.parents: dict[Variable, tuple[Variable, ...]] = {}
        self.factors: dict[Variable, Factor] = {}
        self.scales: dict[Variable, int] = {}
        self._reals: list[Real] = []
        self._never_zero: set[Variable] = set()  # their tables have no zero, so their values occur in every mix
        self._live: dict[Variable, Sequence[int]] = {}  # the values that may occur: all others have probability 0
        self._all_occur: set[Variable] = set()  # each of their live values does occur
        for variable, table in self.tables.items():
            self._add(variable, table)
        super().__init__(parameters, self._reals)
        self.is_rational = not self._reals

    def _add(self, variable: Variable, table: ConditionalTable) -> None:
        parents, weights, scale = tuple(table.parents), tuple(table.entries), table.scale
        size = len(variable.values)
        if not self.parents.keys() >= set(parents) or len(set(parents)) < len(parents):
            raise Refusal("distinct parents, listed before their child", variable)
        kinds, sizes = set(map(type, weights)), (*[len(parent.values) for parent in parents], size)
        if len(weights) != math.prod(sizes) or not kinds | {type(scale)} <= {int, Fraction, Real}:
            raise Refusal("a full table of exact numbers", variable)
        if Real in kinds:
            self._reals += weights
        elif kinds != {int} and (common := common_scale(entry.denominator for entry in weights)):
            # Whole numbers multiply up to a hundred times faster than fractions.
            weights = tuple([entry.numerator * (common // entry.denominator) for entry in weights])
            scale *= common
        lowest = min(map(sign, weights)) if Real in kinds else min(weights)
        sums = set(map(sum, zip(*[iter(weights)] * size, strict=True)))
        if lowest < 0 or scale < 1 or (sums != {scale} and any(sign(total - scale) for total in sums)):
            raise Refusal("a table whose rows are distributions", variable)
        self.parents[variable], self.scales[variable] = parents, scale
        self.factors[variable] = Factor((*parents, variable), sizes, weights, lowest > 0)
        if lowest > 0:
            self._never_zero.add(variable)
        if self._never_zero.issuperset(parents) or (len(parents) == 1 and parents[0] in self._all_occur):
            self._all_occur.add(variable)
        self._live[variable] = range(size) if lowest > 0 else self._with_weight(variable)

    def _with_weight(self, variable: Variable) -> list[int]:
        rows, size, weights = [0], len(variable.values), self.factors[variable].values
        for parent in self.parents[variable]:
            rows = [row * len(parent.values) + at for row in rows for at in self._live[parent]]
        return [at for at in range(size) if any(sign(weights[row * size + at]) for row in rows)]

    def row(self, variable: Variable, masks: Mapping[Variable, int]) -> int | None:
        """Where the variable's row starts, if the masks give one value to each parent and say nothing else."""
        parents, row = self.parents.get(variable), 0
        if parents is None or len(parents) != len(masks):
            return None
        for parent in parents:
            if masks.get(parent, 0).bit_count() != 1:
                return None
            row = row * len(parent.values) + masks[parent].bit_length() - 1
        return row * len(variable.values)

    def _is_surely_possible(self, masks: Mapping[Variable, int]) -> bool:
        """Without elimination, so that checking every row of a long chain does not take quadratic time."""
        if self._never_zero.issuperset(masks):
            return True
        return len(masks) == 1 and all(
            variable in self._all_occur and mask.bit_length() - 1 in self._live[variable]
            for variable, mask in masks.items()
        )

    def conditional(self, prob: Prob) -> Number:
        single, given = constraints(prob.event).single, constraints(prob.given)
        if single is None or self._reals:
            return super().conditional(prob)
        variable, mask = single
        start = None if given.tests else self.row(variable, given.masks)
        if start is not None and self._is_surely_possible(given.masks):
            weights = self.factors[variable].values
            return Fraction(sum(weights[start + at] for at in positions(mask)), self.scales[variable])
        weights, total = self.posterior(variable, prob.given)
        return Fraction(sum(weights[at] for at in positions(mask)), total)

    def probability(self, event: Event) -> Number:
        if constraints(event).single and not self._reals:
            return self.conditional(Prob(event))
        return super().probability(event)

    def _decide(self, statement: Statement) -> bool:
        if self.has_table(statement) if isinstance(statement, Tabled) else self._has_entry(statement):
            return True
        if isinstance(statement, Independence) and graph_implies(self.parents, statement):
            return True
        if isinstance(statement, Graph) and all(
            node in self.parents and set(self.parents[node]) <= set(allowed)
            for node, allowed in statement.parents.items()
        ):
            return True
        return super()._decide(statement)

    def _has_entry(self, statement: Statement) -> bool:
        """Whether it gives a number that is in a table. Thousands of typed rows are checked without a fraction."""
        entry = None if self._reals else entry_of(statement)
        if entry is None or not isinstance(value := entry.value, Num):
            return False
        if gap(entry.prob.event) is not None or gap(entry.prob.given) is not None:
            return False
        start = self.row(entry.variable, entry.row)
        if start is None or not (isinstance(statement, Row) or self._is_surely_possible(entry.row)):
            return False
        weights, scale = self.factors[entry.variable].values, self.scales[entry.variable]
        return sum([weights[start + at] for at in positions(entry.mask)]) * value.bottom == value.top * scale

    def has_table(self, statement: Tabled) -> bool:
        return self.tables.get(statement.variable) == table_of(statement)

    def joint(self, over: Sequence[Variable], event: Constraints, log: Log | None = None) -> Weights:
        factors, domains = self._factors(over, event)
        scale = math.prod([self.scales[node] for node in domains if node in self.scales])
        return sum_of_product(factors, domains, over, log), scale

    def relative(self, over: Sequence[Variable], event: Event, log: Log | None = None) -> list[Number]:
        """The joint probabilities up to a positive factor, which spares work on what the evidence cuts off."""
        factors, domains = self._factors(over, constraints(event))
        touching: dict[Hashable, list[Factor]] = {}
        for factor in factors:
            for variable in factor.scope:
                touching.setdefault(variable, []).append(factor)
        linked, stack = {}, list(over)
        while stack:
            for factor in touching.pop(stack.pop(), ()):
                linked[id(factor)] = factor
                stack += [variable for variable in factor.scope if len(domains[variable]) > 1]
        # What is cut off matters only in whether it is possible, and a table with no zero cannot make it impossible.
        cut_off = [factor for factor in factors if not factor.is_positive and id(factor) not in linked]
        is_possible = not cut_off or sign(sum_of_product(cut_off, domains)[0])
        return sum_of_product(list(linked.values()) if is_possible else [_IMPOSSIBLE], domains, over, log)

    def with_entries(self, tables: Mapping[Variable, Sequence[Any]], event: Event) -> Any:
        """The probability, were these the entries of the tables of all that the event descends from."""
        factors, domains = self._factors(list(tables), constraints(event))
        own = {id(self.factors[node]): self.factors[node]._replace(values=entries) for node, entries in tables.items()}
        return sum_of_product([own.get(id(factor), factor) for factor in factors], domains)[0]

    def _wide_law(self, number: Quantity, given: Event) -> tuple[Sequence[Number], Sequence[Number]]:
        """A sum of many parts is built up as their variables are summed out."""
        whole = number.in_parts if type(number := unaliased(number)) is Count else number
        scopes = {part: scope_of(part) for part in whole.parts} if isinstance(whole, Associative) else {}
        if not isinstance(whole, Associative) or self._reals or max(map(size_of, scopes.values())) > MOST_CELLS:
            return super()._wide_law(number, given)
        factors, domains = self._factors(scope_of(whole), constraints(given))
        for part in whole.parts:
            scope, size = scopes[part], size_of(scopes[part])
            values = column(part, outcomes_at(scope, range(size)), size, self.value)
            factors.append(
                Factor(tuple(scope), tuple(len(v.values) for v in scope), [Law(whole, {v: 1}) for v in values])
            )
        weights = sum_of_product(factors, domains)[0].weights
        return list(weights), list(weights.values())

    def _factors(self, over: Sequence[Variable], event: Constraints) -> tuple[list[Factor], dict[Any, Sequence[int]]]:
        """The tables of all that the event and `over` descend from, and those that are 1 just inside the event."""
        mentioned = [*over, *event.variables]
        if not self.parents.keys() >= set(mentioned):
            raise Refusal("an event about the network's variables", mentioned)
        domains: dict[Any, Sequence[int]] = {node: self._live[node] for node in ancestors(self.parents, mentioned)}
        factors, kept = [self.factors[node] for node in domains], {v: range(len(v.values)) for v in over}
        for variable, mask in event.masks.items():
            if variable in kept:
                factors.append(Factor((variable,), (len(kept[variable]),), [mask >> at & 1 for at in kept[variable]]))
            else:
                domains[variable] = [at for at in positions(mask) if at in domains[variable]]
        domains |= kept
        if FALSE in event.tests or not all(domains.values()):
            return [_IMPOSSIBLE], domains
        for shape in event.tests:
            factors += _indicator(shape, domains)
        return factors, domains


_IMPOSSIBLE = Factor((), (), [0])


def _indicator(shape: Diagram, domains: dict[Hashable, Sequence[int]]) -> Iterator[Factor]:
    """Factors whose product is 1 inside the event: a walk down its diagram, with a new variable for each stop."""
    here, stop = [shape], (shape, None)
    domains[stop] = range(1)
    for variable in support(shape):
        values = range(len(variable.values))
        steps = [follow(node, at) if node.variable is variable else node for node in here for at in values]
        before, sizes = stop, (len(here), len(values))
        here, stop = [node for node in dict.fromkeys(steps) if node is not FALSE], (shape, variable)
        domains[stop] = range(len(here))
        yield Factor(
            (before, variable, stop), (*sizes, len(here)), [int(step is node) for step in steps for node in here]
        )
