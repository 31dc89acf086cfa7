"""A witness built from the given probabilities, as one would fill in a tree. It needs no solver."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import prod

from ...clock import tick
from ...kernel.diagram import FALSE, TRUE, diagram, positions
from ...kernel.evaluator import Points, Undefined
from ...kernel.independence import fixed_values
from ...kernel.network import Network, Table
from ...kernel.reals import Number, sign
from ...terms.base import Term
from ...terms.events import Variable, conjuncts, variables
from ...terms.quantities import Parameter, parameters
from ...terms.statements import Graph
from ..knowledge import Given, Knowledge

LARGEST_TABLE = 1_000_000
TRIALS = 24
_PRIMES = (7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def trees(knowledge: Knowledge, terms: Iterable[Term]) -> Iterator[Network]:
    """Networks that agree with each fact of the form P(X = x | values of others) = v. The rest may hold by luck.

    The first shares what the facts leave open equally. Parameters take values with no relation between them.
    """
    if "tree" not in knowledge.shared:
        knowledge.shared["tree"] = _Tree(knowledge)
    tree: _Tree = knowledge.shared["tree"]
    extra = [thing for term in terms for thing in (*variables(term), *parameters(term)) if thing not in tree.things]
    for trial in range(TRIALS if tree.unknowns or extra or tree.is_open else 1):
        if network := tree.network(trial, tuple(dict.fromkeys(extra))):
            yield network


class _Tree:
    def __init__(self, knowledge: Knowledge) -> None:
        self.entries: dict[Variable, list[tuple[dict[Variable, int], list[int], Given]]] = {}
        above: dict[Variable, dict[Variable, None]] = {v: {} for s in knowledge.statements for v in variables(s)}
        for given in knowledge.givens:
            shape, row = diagram(given.prob.event), fixed_values(given.prob.given)
            masks = {child: mask for mask, child in shape.branches}
            is_entry = masks.keys() == {TRUE, FALSE} and len(row) == len(conjuncts(given.prob.given))
            if is_entry and given.is_direct and shape.variable in above and shape.variable not in row:
                self.entries.setdefault(shape.variable, []).append((row, positions(masks[TRUE]), given))
                above[shape.variable].update(dict.fromkeys(row))
        for graph in (structure for structure in knowledge.structures if isinstance(structure, Graph)):
            for child, parents in graph.parents.items():
                above[child].update(dict.fromkeys(parents))
        try:
            self.parents = {variable: tuple(above[variable]) for variable in TopologicalSorter(above).static_order()}
        except CycleError:
            self.parents = {}
        self.is_usable = len(self.parents) == len(above) and all(
            prod(len(v.values) for v in (child, *parents)) <= LARGEST_TABLE for child, parents in self.parents.items()
        )
        self.unknowns = list({p: None for statement in knowledge.statements for p in parameters(statement)})
        self.things = {*above, *self.unknowns}
        self.is_open = True
        self._made: dict[tuple[int, tuple[Term, ...]], Network | None] = {}

    def network(self, trial: int, extra: tuple[Term, ...]) -> Network | None:
        if self.is_usable and (trial, extra) not in self._made:
            try:
                self._made[trial, extra] = self._build(trial, extra)
            except Undefined:
                self._made[trial, extra] = None
        return self._made.get((trial, extra))

    def _build(self, trial: int, extra: Sequence[Term]) -> Network | None:
        chance = random.Random(trial)
        unknowns = [*self.unknowns, *(thing for thing in extra if isinstance(thing, Parameter))]
        values = {unknown: _trial_value(chance, trial, len(unknowns)) for unknown in unknowns}
        constants, tables, self.is_open = Points([(1, {})], values), {}, False
        loose = {thing: () for thing in extra if isinstance(thing, Variable)}
        for variable, parents in {**self.parents, **loose}.items():
            entries: list[Number] = []
            for fixed in self._rows(variable, parents, constants):
                if (row := self._filled(fixed, len(variable.values), chance if trial else None)) is None:
                    return None
                entries += row
            tables[variable] = Table(parents, entries)
        return Network(tables, values)

    def _rows(self, variable: Variable, parents: Sequence[Variable], constants: Points) -> list[dict[int, Number]]:
        """For each row, the entries that the facts give. One about fewer parents fills every row that it covers."""
        rows: list[dict[int, Number]] = [{} for _ in range(prod(len(parent.values) for parent in parents))]
        for fixed, inside, given in sorted(
            self.entries.get(variable, ()), key=lambda entry: (-len(entry[0]), len(entry[1]))
        ):
            tick()
            places, value = [0], constants.value(given.value)
            for parent in parents:
                size = len(parent.values)
                places = [
                    place * size + at
                    for place in places
                    for at in ([fixed[parent]] if parent in fixed else range(size))
                ]
            for row in map(rows.__getitem__, places):
                if blank := [position for position in inside if position not in row]:
                    rest = value - sum(row.get(position, 0) for position in inside) if len(inside) > 1 else value
                    row.update(dict.fromkeys(blank, rest / Fraction(len(blank)) if len(blank) > 1 else rest))
        return rows

    def _filled(self, fixed: Mapping[int, Number], size: int, chance: random.Random | None) -> list[Number] | None:
        rest, blank = 1 - sum(fixed.values()), size - len(fixed)
        if sign(rest) < 0 or (sign(rest) and not blank) or any(sign(value) < 0 for value in fixed.values()):
            return None
        self.is_open |= blank > 1
        weights = [chance.randint(1, 9) if chance else 1 for _ in range(blank)]
        whole = sum(weights)
        shares = iter(weights)
        return [
            fixed[at] if at in fixed else rest if blank == 1 else rest * Fraction(next(shares), whole)
            for at in range(size)
        ]


def _trial_value(chance: random.Random, trial: int, count: int) -> Fraction:
    """Mostly a probability, small enough at first that all of them fit in one row; later also a count, such as m in 1/m."""
    prime = chance.choice(_PRIMES) * chance.choice(_PRIMES[3:])
    value = Fraction(chance.randrange(1, prime), prime * (count if trial % 3 == 0 else 1))
    return 1 / value if trial > 1 and chance.random() < 0.4 else value
