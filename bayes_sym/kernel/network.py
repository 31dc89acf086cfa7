"""A distribution given as one table for each variable, evaluated by variable elimination."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..terms.events import Event, Variable, conjuncts
from ..terms.quantities import Parameter, Prob
from ..terms.statements import Graph, Independence, Statement
from .diagram import FALSE, TRUE, Diagram, diagram, follow, positions, support
from .elimination import Factor, sum_of_product
from .evaluator import Distribution, divide
from .independence import ancestors, fixed_values, graph_implies, one_value
from .reals import Number, Real, sign
from .refusal import Refusal


class Table(NamedTuple):
    """P(variable | parents), flat: the variable's value changes fastest, then the last parent's."""

    parents: tuple[Variable, ...]
    entries: Sequence[Number]


class Network(Distribution):
    """Tables are listed parents first."""

    def __init__(self, tables: Mapping[Variable, Table], parameters: Mapping[Parameter, Number]) -> None:
        self.tables = dict(tables)
        self.parents: dict[Variable, tuple[Variable, ...]] = {}
        self._weights: dict[Variable, Sequence[Number]] = {}
        self._scales: dict[Variable, int] = {}
        self._never_zero: set[Variable] = set()
        for variable, table in self.tables.items():
            self._add(variable, table)
        super().__init__(parameters, (entry for table in self.tables.values() for entry in table.entries))

    def _add(self, variable: Variable, table: Table) -> None:
        parents, weights, size, scale = table.parents, table.entries, len(variable.values), 1
        if not self.parents.keys() >= set(parents) or len(set(parents)) < len(parents):
            raise Refusal("distinct parents, listed before their child", variable)
        # Whole numbers multiply up to a hundred times faster than fractions.
        if not any(isinstance(entry, Real) for entry in weights):
            scale = math.lcm(*{entry.denominator for entry in weights})
            weights = [entry.numerator * (scale // entry.denominator) for entry in weights]
        lowest = min(map(sign, weights), default=-1)
        is_whole = len(weights) == size * math.prod(len(parent.values) for parent in parents)
        if (
            not is_whole
            or lowest < 0
            or any(sign(sum(weights[at : at + size]) - scale) for at in range(0, len(weights), size))
        ):
            raise Refusal("a full table whose rows are distributions", variable)
        self.parents[variable], self._weights[variable], self._scales[variable] = parents, weights, scale
        if lowest > 0 and self._never_zero.issuperset(parents):
            self._never_zero.add(variable)

    def conditional(self, prob: Prob) -> Number:
        """A row of a table is read off, so that checking every row does not take quadratic time."""
        shape, given = diagram(prob.event), fixed_values(prob.given)
        variable, position = shape.variable, one_value(shape)
        is_row = position is not None and len(given) == len(conjuncts(prob.given))
        if not (is_row and given.keys() == set(self.parents.get(variable, ())) <= self._never_zero):
            return super().conditional(prob)
        row = 0
        for parent in self.parents[variable]:
            row = row * len(parent.values) + given[parent]
        return self.tables[variable].entries[row * len(variable.values) + (position or 0)]

    def _decide(self, statement: Statement) -> bool:
        if isinstance(statement, Independence) and graph_implies(self.parents, statement):
            return True
        if isinstance(statement, Graph) and all(
            node in self.parents and set(self.parents[node]) <= set(allowed)
            for node, allowed in statement.parents.items()
        ):
            return True
        return super()._decide(statement)

    def probability(self, event: Event) -> Number:
        shapes = [shape for shape in map(diagram, conjuncts(event)) if shape is not TRUE]
        if FALSE in shapes:
            return 0
        mentioned = [variable for shape in shapes for variable in support(shape)]
        if not self.parents.keys() >= set(mentioned):
            raise Refusal("an event about the network's variables", event)
        domains: dict[Any, Sequence[int]] = {v: range(len(v.values)) for v in ancestors(self.parents, mentioned)}
        nodes, tests = list(domains), []
        for shape in shapes:
            masks = {child: mask for mask, child in shape.branches}
            if masks.keys() == {TRUE, FALSE}:
                domains[shape.variable] = [at for at in positions(masks[TRUE]) if at in domains[shape.variable]]
            else:
                tests.append(shape)
        factors = [self._restricted(node, domains) for node in nodes]
        factors += [factor for shape in dict.fromkeys(tests) for factor in _indicator(shape, domains)]
        weight = sum_of_product(factors, {variable: len(domain) for variable, domain in domains.items()})
        return divide(weight, math.prod(self._scales[node] for node in nodes))

    def _restricted(self, variable: Variable, domains: Mapping[Variable, Sequence[int]]) -> Factor:
        scope, places = (*self.parents[variable], variable), [0]
        for member in scope:
            size = len(member.values)
            places = [place * size + position for place in places for position in domains[member]]
        return Factor(scope, list(map(self._weights[variable].__getitem__, places)))


def _indicator(shape: Diagram, domains: dict[Hashable, Sequence[int]]) -> Iterator[Factor]:
    """Factors whose product is 1 inside the event: a walk down its diagram, with a new variable for each stop."""
    here, stop = [shape], (shape, None)
    domains[stop] = range(1)
    for variable in support(shape):
        steps = [follow(node, at) if node.variable is variable else node for node in here for at in domains[variable]]
        here, before, stop = [node for node in dict.fromkeys(steps) if node is not FALSE], stop, (shape, variable)
        domains[stop] = range(len(here))
        yield Factor((before, variable, stop), [int(step is node) for step in steps for node in here])
