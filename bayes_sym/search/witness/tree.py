"""A witness built from the given probabilities, as one would fill in a tree. It needs no solver."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import prod
from operator import mul

from ...clock import tick
from ...kernel.diagram import constraints, positions
from ...kernel.entries import Entry, entry_of
from ...kernel.evaluator import Distribution, Points, Undefined
from ...kernel.network import Network, Table
from ...kernel.reals import Number, Real
from ...kernel.refusal import Refusal
from ...kernel.theorem import signed
from ...terms.base import Term
from ...terms.draws import Draw, Trials, Urn, source_of
from ...terms.events import OMEGA, Variable, variables
from ...terms.quantities import Num, Parameter, Prob, parameters
from ...terms.statements import Graph, Relation, Statement
from ...terms.tabled import Tabled
from ..knowledge import Knowledge

LARGEST_TABLE = 1_000_000
MOST_LINKED = 100  # values of a variable whose probabilities are given only in terms of each other
TRIALS = 24
_PRIMES = (7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def trees(knowledge: Knowledge, terms: Iterable[Term]) -> Iterator[Distribution]:
    """Networks that agree with each fact of the form P(X = x | values of others) = v. The rest may hold by luck.

    The first shares what the facts leave open equally. Parameters take values with no relation between them.
    """
    tree = tree_of(knowledge)
    mentioned = (thing for term in terms for thing in (*map(source_of, variables(term)), *parameters(term)))
    extra = tuple({thing: None for thing in mentioned if thing not in tree.things})
    for trial in range(TRIALS):
        if network := tree.network(trial, extra):
            yield knowledge.extended(network)
        if not (tree.unknowns or extra or tree.is_open):
            return


def tree_of(knowledge: Knowledge) -> "Tree":
    if Tree not in knowledge.shared:
        knowledge.shared[Tree] = Tree(knowledge.stated)
    return knowledge.shared[Tree]


class Tree:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.entries: dict[Variable, list[Entry]] = {}
        self.tables: dict[Variable, Table] = {}
        self.links: dict[Variable, list[Relation]] = {}
        self._above: dict[Variable, dict[Variable, None]] = {}
        self._settled: set[Variable] = set()  # variables whose parents a graph, a table or a way of drawing names
        self.unknowns: dict[Parameter, None] = {}
        entries: list[Entry] = []
        for statement in statements:
            entries += [entry] if (entry := entry_of(statement)) else self._take(statement)
        for entry in entries:
            self._enter(entry)
        order = _parents_first(self._above)
        self.parents = {v: self.tables[v].parents if v in self.tables else tuple(self._above.get(v, ())) for v in order}
        self.is_usable = bool(order or not self._above) and all(
            child in self.tables or prod([len(v.values) for v in (child, *parents)]) <= LARGEST_TABLE
            for child, parents in self.parents.items()
        )
        self.tabled_entries = sum(len(table.entries) for table in self.tables.values())
        self.things = {*self._above, *self.parents, *self.unknowns}
        self.is_open = True
        self._made: dict[tuple[int, tuple[Term, ...]], Network | None] = {}

    def _take(self, statement: Statement) -> Iterator[Entry]:
        """Any statement but a single entry."""
        mentioned = statement.args if isinstance(statement, Graph | Tabled) else variables(statement)
        for variable in mentioned:
            if variable not in self._above:
                self._above.setdefault(source_of(variable), {})
        match statement:
            case Tabled():
                table = Table(statement.parents, statement.weights, statement.scale)
                self.tables.setdefault(statement.variable, table)
                self._settle(statement.variable, table.parents)
            case Graph():
                for child, parents in statement.parents.items():
                    self._settle(child, parents)
            case Trials(source, each):
                self._settle(source, variables(each))
            case Urn(contents, source, given):
                self._settle(source, variables(given))
                for at, balls in enumerate(contents if not constraints(given).tests else ()):
                    yield Entry(source, 1 << at, constraints(given).masks, Num(balls, sum(contents)))
            case _:
                self.unknowns.update(dict.fromkeys(parameters(statement)))
                if isinstance(statement, Relation) and statement.sign == "=" and len(mentioned) == 1:
                    self.links.setdefault(mentioned[0], []).append(statement)

    def _settle(self, child: Variable, parents: Iterable[Variable]) -> None:
        self._settled.add(child)
        self._above[child].update(dict.fromkeys(parents))

    def _enter(self, entry: Entry) -> None:
        variable, row = source_of(entry.variable), entry.row
        above = self._above.setdefault(variable, {})
        if not isinstance(entry.value, Num):
            self.unknowns.update(dict.fromkeys(parameters(entry.value)))
        if not row.keys() <= above.keys():
            for parent in row:
                self._above.setdefault(source_of(parent), {})
            if variable in self._settled or any(isinstance(v, Draw) or variable in self._above[v] for v in row):
                return
            above.update(dict.fromkeys(row))
        self.entries.setdefault(variable, []).append(entry)

    def network(self, trial: int, extra: tuple[Term, ...] = ()) -> Network | None:
        if self.is_usable and (trial, extra) not in self._made:
            try:
                self._made[trial, extra] = self._build(trial, extra)
            except (Undefined, Refusal):
                self._made[trial, extra] = None
        return self._made.get((trial, extra))

    def _build(self, trial: int, extra: Sequence[Term]) -> Network:
        """The network itself refuses rows that are no distributions."""
        chance = random.Random(trial)
        unknowns = [*self.unknowns, *(thing for thing in extra if isinstance(thing, Parameter))]
        values = {unknown: _trial_value(chance, trial, len(unknowns)) for unknown in unknowns}
        constants, tables, self.is_open = Points([(1, {})], values), {}, False
        loose = {thing: () for thing in extra if isinstance(thing, Variable)}
        for variable, parents in {**self.parents, **loose}.items():
            if variable in self.tables:
                tables[variable] = self.tables[variable]
                continue
            entries: list[Number] = []
            for fixed in self._rows(variable, parents, constants):
                row = self._filled(fixed, len(variable.values), chance if trial else None)
                is_linked = variable in self.links and not parents and len(row) <= MOST_LINKED
                entries += _nearest(row, fixed, self.links[variable]) if is_linked else row
            tables[variable] = Table(parents, entries)
        return Network(tables, values)

    def _rows(self, variable: Variable, parents: Sequence[Variable], constants: Points) -> list[dict[int, Number]]:
        """For each row, the entries that the facts give. One about fewer parents fills every row that it covers."""
        rows: list[dict[int, Number]] = [{} for _ in range(prod([len(parent.values) for parent in parents]))]
        entries = sorted(self.entries.get(variable, ()), key=lambda entry: (-len(entry.row), entry.mask.bit_count()))
        tick()
        for _, mask, fixed, written in entries:
            places, inside = [0], positions(mask)
            value = written.value if isinstance(written, Num) else constants.value(written)
            for parent in parents:
                size = len(parent.values)
                covered = positions(fixed[parent]) if parent in fixed else range(size)
                places = [place * size + at for place in places for at in covered]
            for row in map(rows.__getitem__, places):
                if len(inside) == 1:
                    row.setdefault(inside[0], value)
                elif blank := [position for position in inside if position not in row]:
                    rest = value - sum(row.get(position, 0) for position in inside)
                    row.update(dict.fromkeys(blank, rest / Fraction(len(blank))))
        return rows

    def _filled(self, fixed: Mapping[int, Number], size: int, chance: random.Random | None) -> list[Number]:
        blank = size - len(fixed)
        rest = 1 - sum(fixed.values()) if blank else 0
        if blank <= 1:
            return [fixed.get(at, rest) for at in range(size)]
        self.is_open = True
        weights = [chance.randint(1, 9) if chance else 1 for _ in range(blank)]
        whole, shares = sum(weights), iter(weights)
        return [fixed[at] if at in fixed else rest * Fraction(next(shares), whole) for at in range(size)]


def _parents_first(above: Mapping[Variable, Mapping[Variable, None]]) -> list[Variable]:
    """Empty if there is a cycle. Facts mostly come in such an order, and only what is out of it has to be sorted."""
    placed: dict[Variable, None] = {}
    for variable, parents in above.items():
        if parents.keys() <= placed.keys():
            placed[variable] = None
    rest = {
        variable: [p for p in parents if p not in placed]
        for variable, parents in above.items()
        if variable not in placed
    }
    try:
        return [*placed, *TopologicalSorter(rest).static_order()]
    except CycleError:
        return []


def _nearest(row: list[Number], fixed: Iterable[int], links: Sequence[Relation]) -> list[Number]:
    """The nearest row with the same fixed entries and total in which linear facts such as P(a) = 2 P(b) hold."""
    if any(isinstance(entry, Real) for entry in row):
        return row
    size = len(row)
    equations = [([Fraction(at == own) for at in range(size)], row[own]) for own in fixed]
    equations += [([Fraction(1)] * size, 1), *filter(None, (linear_form(link, size) for link in links))]
    basis: list[tuple[list[Fraction], Number]] = []
    for weights, total in equations:
        tick()
        for other, other_total in basis:
            if overlap := sum(map(mul, weights, other)):
                share = overlap / sum(map(mul, other, other))
                weights, total = (
                    [a - share * b for a, b in zip(weights, other, strict=True)],
                    total - share * other_total,
                )
        if any(weights):
            basis.append((weights, total))
            step = (total - sum(map(mul, weights, row))) / sum(map(mul, weights, weights))
            row = [entry + step * weight for entry, weight in zip(row, weights, strict=True)]
    return row


def linear_form(link: Statement, size: int) -> tuple[list[Fraction], Number] | None:
    """The fact as a weight on each value's probability, and their total."""
    poly = signed(link).poly
    if poly.degree != 1 or not all(isinstance(atom.term, Prob) and atom.term.given is OMEGA for atom in poly.atoms):
        return None
    weights = [Fraction(0)] * size
    for atom in poly.atoms:
        masks, tests = constraints(atom.term.event)
        if tests or len(masks) != 1:
            return None
        for at in positions(*masks.values()):
            weights[at] += poly.terms[atom,]
    return weights, -poly.terms.get((), 0)


def _trial_value(chance: random.Random, trial: int, count: int) -> Fraction:
    """Mostly a probability, at first so small that all of them fit in one row; later also a count, as m in 1/m."""
    prime = chance.choice(_PRIMES) * chance.choice(_PRIMES[3:])
    value = Fraction(chance.randrange(1, prime), prime * (count if trial % 3 == 0 else 1))
    return 1 / value if trial > 1 and chance.random() < 0.4 else value
