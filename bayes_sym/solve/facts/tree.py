"""A witness built from the given probabilities, as one would fill in a tree. It needs no solver."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import floor, prod

from ...clock import tick
from ...evaluator.distribution import Distribution, Points, Undefined
from ...evaluator.entries import Entry, entry_of
from ...evaluator.network import ConditionalTable, Network, table_of
from ...evaluator.reals import Number, Real, sign
from ...evaluator.repeated import causes_of, extended
from ...evaluator.separation import ancestors
from ...evaluator.urns import scheme_given
from ...kernel.diagram import constraints, diagram, positions
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import signed
from ...kernel.workspace import remembered
from ...terms.arithmetic import Num, Parameter, Relation, Statement, divide
from ...terms.base import Term
from ...terms.draws import Sampling, Summary, Trials, Urn, source_of
from ...terms.events import OMEGA, Variable, conjunction, variables
from ...terms.quantities import Prob, free_indices, parameters
from ...terms.statements import Graph, Row
from ...terms.steps import Whole
from ...terms.tabled import Tabled, common_scale
from ...theory.tools.venn import paths
from ...verdict.facts import Facts
from ..algebra.simplex import simplex
from ..sizes import listed
from .index import mentioned

LARGEST_TABLE = 1_000_000
MOST_LINKED = 100  # values of a variable whose probabilities are given only in terms of each other
TRIALS = 24
EARLY = range(TRIALS, TRIALS + 6)  # the trials in which whole letters are at or near their least
_PRIMES = (7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def trees(facts: Facts, terms: Iterable[Term], trials: Iterable[int] = range(TRIALS)) -> Iterator[Distribution]:
    """Networks that agree with each fact of the form P(X = x | values of others) = v. The rest may hold by luck.

    The first shares what the facts leave open equally. Parameters take values with no relation between them.
    """
    tree = tree_of(facts)
    extra = tree.lacking(terms)
    for trial in trials:
        if network := tree.network(trial, extra):
            yield extended(network, facts.stated)
        if not (tree.unknowns or extra or tree.is_open):
            return


@remembered
def tree_of(facts: Facts) -> "Tree":
    return Tree(facts.stated)


class Tree:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.entries: dict[Variable, list[Entry]] = {}
        self.tables: dict[Variable, ConditionalTable] = {}
        self.links: dict[Variable, list[Relation]] = {}
        self._above: dict[Variable, dict[Variable, None]] = {}
        self._settled: set[Variable] = set()  # variables whose parents a graph, a table or a way of drawing names
        self.unknowns: dict[Parameter, None] = {}
        self.drawings: dict[Variable, list[Sampling]] = {}
        self.wholes: list[Parameter] = []
        self._bounds: list[Relation] = []
        entries: list[Entry] = []
        compound: list[Entry] = []
        for statement in statements:
            if entry := entry_of(statement):
                entries.append(entry)
            else:
                self._take(statement)
                compound += _path_by_path(statement)
        for entry in entries:
            self._enter(entry)
        for entry in compound:
            if source_of(entry.variable) not in ancestors(self._above, map(source_of, entry.row)):
                self._enter(entry)
        self._place_later_draws()
        order = _parents_first(self._above)
        self.parents = {v: self.tables[v].parents if v in self.tables else tuple(self._above.get(v, ())) for v in order}
        self.is_usable = bool(order or not self._above) and all(
            child in self.tables or prod([len(v.values) for v in (child, *parents)]) <= LARGEST_TABLE
            for child, parents in self.parents.items()
        )
        self.things = {*self._above, *self.parents, *self.unknowns}
        self.is_open = False  # whether the facts leave some row open
        self._made: dict[tuple[int, tuple[Term, ...]], Network | None] = {}

    def _take(self, statement: Statement) -> None:
        """Any statement but a single entry."""
        own = statement.parts if isinstance(statement, Graph | Tabled) else variables(statement)
        for variable in own:
            if variable not in self._above:
                self._above.setdefault(source_of(variable), {})
        match statement:
            case Tabled():
                self.tables.setdefault(statement.variable, table_of(statement))
                self._settle(statement.variable, statement.parents)
            case Graph():
                for child, parents in statement.parents.items():
                    self._settle(child, parents)
            case Trials(source) | Urn(source):
                self.drawings.setdefault(source, []).append(statement)
                self._settle(source, causes_of([statement]))
                self.unknowns.update(dict.fromkeys(parameters(statement)))
            case Whole(Parameter() as letter):
                self.wholes.append(letter)
            case _:
                self.unknowns.update(dict.fromkeys(parameters(statement)))
                self._bounds += [statement] if isinstance(statement, Relation) and not own else []
                if isinstance(statement, Relation) and statement.sign == "=" and len(own) == 1:
                    self.links.setdefault(own[0], []).append(statement)

    def _settle(self, child: Variable, parents: Iterable[Variable]) -> None:
        self._settled.add(child)
        self._add_parents(child, parents)

    def _add_parents(self, child: Variable, parents: Iterable[Variable]) -> None:
        for parent in parents:
            self._above[child][parent] = None
            if source_of(parent) is not parent:
                self._above.setdefault(parent, {source_of(parent): None})

    def _place_later_draws(self) -> None:
        """A later draw or a statistic that something depends on is a node, below all else that it goes with."""
        earlier: dict[Variable, dict[Variable, None]] = {}
        for node in [node for node in self._above if source_of(node) is not node] if self.drawings else ():
            above = earlier.setdefault(source := source_of(node), {**self._above[source], source: None})
            self._above[node], above[node] = dict(above), None

    def _enter(self, entry: Entry) -> None:
        variable, row = source_of(entry.variable), entry.row
        above = self._above.setdefault(variable, {})
        if isinstance(entry.variable, Summary):
            return
        if not isinstance(entry.value, Num):
            self.unknowns.update(dict.fromkeys(parameters(entry.value)))
        if not row.keys() <= above.keys():
            for parent in row:
                self._above.setdefault(source_of(parent), {})
            if variable in self._settled or any(
                variable is v or variable in self._above[v] for v in map(source_of, row)
            ):
                return
            self._add_parents(variable, row)
        self.entries.setdefault(variable, []).append(entry)

    def lacking(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        """What the terms mention and the facts do not."""
        return tuple({thing: None for term in terms for thing in mentioned(term) if thing not in self.things})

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
        values |= {letter: self._whole_value(letter, trial, at) for at, letter in enumerate(self.wholes)}
        constants, tables = Points([(1, {})], values), dict[Variable, ConditionalTable]()
        loose = {thing: () for thing in extra if isinstance(thing, Variable)}
        for variable, parents in {**self.parents, **loose}.items():
            if variable in self.tables:
                tables[variable] = self.tables[variable]
                continue
            if (source := source_of(variable)) is not variable and source in self.drawings:
                drawn = extended(Network(tables, values), self.drawings[source])
                tables[variable] = _conditional(drawn.relative([*parents, variable], OMEGA), parents, variable)
                continue
            entries, size, scale = list[Number](), len(variable.values), self._scale(variable)
            is_linked = variable in self.links and not parents and size <= MOST_LINKED
            for fixed in self._rows(variable, parents, constants, scale):
                fixed = fixed if values or _is_row(fixed, size, scale) else {}
                row = _filled(fixed, size, scale, chance if trial else None)
                self.is_open |= len(fixed) < size - 1 and variable not in loose
                entries += _nearest(row, fixed, self.links[variable]) if is_linked else row
            tables[variable] = ConditionalTable(parents, entries, scale)
        return Network(tables, values)

    def _whole_value(self, letter: Parameter, trial: int, position: int) -> Fraction:
        """Counting up from the least value that the facts on it alone allow, and at first not too near that."""
        alone = [bound for bound in self._bounds if parameters(bound) == [letter]]
        linear = (poly for poly, _ in map(signed, alone) if poly.degree == 1 and poly.atoms == normal(letter).atoms)
        ends = {floor(Fraction(-poly.terms.get((), 0), poly.terms[tuple(poly.atoms)])) for poly in linear} or {0}
        place = (trial - TRIALS) // (position + 1) % 3 if trial in EARLY else 3 + trial + position * (1 + trial % 3)
        near = sorted({end + more for end in ends for more in range(place + 2)})
        allowed = [own for own in near if all(map(Points([(1, {})], {letter: own}).holds, alone))] or near
        return Fraction(allowed[place % len(allowed)])

    def _scale(self, variable: Variable) -> int:
        """What makes the given numbers whole, which are many times quicker than fractions."""
        if variable in self.links or variable in self.drawings:
            return 1
        given = self.entries.get(variable, ())
        return common_scale([entry.value.bottom for entry in given if isinstance(entry.value, Num)]) or 1

    def _rows(
        self, variable: Variable, parents: Sequence[Variable], constants: Points, scale: int
    ) -> list[dict[int, Number]]:
        """For each row, the given entries times the scale. One about fewer parents fills every row that it covers."""
        rows: list[dict[int, Number]] = [{} for _ in range(prod([len(parent.values) for parent in parents]))]
        for urn in (own for own in self.drawings.get(variable, ()) if isinstance(own, Urn)):
            for row, cases in zip(rows, product(*(parent.events for parent in parents)), strict=True):
                case = diagram(conjunction(cases))
                if case <= diagram(urn.given) and (scheme := scheme_given(urn, case, constants.parameters)):
                    row.update(
                        enumerate(Fraction(balls, sum(scheme.weights)) for balls in scheme.weights) if not row else ()
                    )
        entries = sorted(self.entries.get(variable, ()), key=lambda entry: (-len(entry.row), entry.mask.bit_count()))
        tick()
        for _, mask, fixed, written, _ in entries:
            places, inside = [0], positions(mask)
            if isinstance(written, Num) and scale % written.bottom == 0:
                value: Number = written.top * (scale // written.bottom)
            else:
                value = constants.value(written) * scale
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


def _path_by_path(statement: Statement) -> Iterator[Entry]:
    """An entry under a condition such as `X + Y = 3` holds for each way in which that can happen."""
    if (
        isinstance(statement, Row | Relation)
        and isinstance(prob := statement.parts[0], Prob)
        and prob.given is not OMEGA
    ):
        whole = entry_of(statement.with_parts(Prob(prob.event), statement.parts[1]))
        ways = listed(paths(diagram(prob.given))) if whole and not free_indices(prob) else None
        for way in ways or ():
            if whole and not constraints(way).tests:
                yield whole._replace(row=constraints(way).masks)


def _conditional(joint: Sequence[Number], parents: Sequence[Variable], variable: Variable) -> ConditionalTable:
    size = len(variable.values)
    rows = (row if any(row) else [1] * size for row in zip(*[iter(joint)] * size, strict=True))
    return ConditionalTable(
        tuple(parents), [divide(weight, whole) for row in rows for whole in [sum(row)] for weight in row]
    )


def _is_row(fixed: Mapping[int, Number], size: int, scale: int) -> bool:
    """Entries that make no distribution are left out. They may be for a condition that cannot happen."""
    left = sign(scale - sum(fixed.values()))
    return (left == 0 or (left > 0 and len(fixed) < size)) and -1 not in map(sign, fixed.values())


def _filled(fixed: Mapping[int, Number], size: int, scale: int, chance: random.Random | None) -> list[Number]:
    blank = size - len(fixed)
    rest = scale - sum(fixed.values()) if blank else 0
    if blank <= 1:
        return [fixed.get(at, rest) for at in range(size)]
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
    equations = [({at: 1}, row[at]) for at in fixed]
    equations += [(dict.fromkeys(range(len(row)), 1), 1), *filter(None, map(linear_form, links))]
    # The nearest point lies along the equations' own normals, with these multipliers.
    normals = [weights for weights, _ in equations]
    columns = [dict(enumerate(_dot(normal, other) for other in normals)) for normal in normals]
    gaps = dict(enumerate(whole - _dot(weights, dict(enumerate(row))) for weights, whole in equations))
    found = simplex(columns, gaps, {}, range(len(columns))) or {}
    return [entry + sum(step * normals[n].get(at, 0) for n, step in found.items()) for at, entry in enumerate(row)]


def _dot(first: Mapping[int, Number], second: Mapping[int, Number]) -> Number:
    return sum(weight * second.get(at, 0) for at, weight in first.items())


def linear_form(link: Statement) -> tuple[dict[int, Number], Number] | None:
    """A fact about one variable, as a weight on each value's probability and their total."""
    poly, weights = signed(link).poly, dict[int, Number]()
    for atom in poly.atoms:
        prob = atom.term
        single = constraints(prob.event).single if isinstance(prob, Prob) and prob.given is OMEGA else None
        if single is None or poly.degree != 1:
            return None
        for at in positions(single[1]):
            weights[at] = weights.get(at, 0) + poly.terms[atom,]
    return (weights, -poly.terms.get((), 0)) if weights else None


def _trial_value(chance: random.Random, trial: int, count: int) -> Fraction:
    """Mostly a probability, at first so small that all of them fit in one row; later also a count, as m in 1/m."""
    prime = chance.choice(_PRIMES) * chance.choice(_PRIMES[3:])
    value = Fraction(chance.randrange(1, prime), prime * (count if trial % 3 == 0 else 1))
    return 1 / value if trial > 1 and chance.random() < 0.4 else value
