"""Looks for an identity that makes a goal plain: M × goal = a sum of terms that cannot be negative.

Each term is a product of premises, squares and probabilities, and so is each term of M. Finding the weights is a
linear program. At degree 1 this is Farkas' lemma, and it decides every linear question.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

from ...clock import tick
from ...kernel.polynomial import Monomial, Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Signed
from ...theory.tools.algebra import of_atom
from ..algebra.programs import solve_program
from ..algebra.simplex import Unbounded
from ..sizes import FEW_ATOMS
from .premise import Premise
from .regions import Regions, TooLarge

MOST_ROWS = (500, 1000, 2000, 6000)  # at each effort
MOST_COLUMNS = 30_000
MOST_FACTORS = 3


class Square(NamedTuple):
    base: Poly


class Product(NamedTuple):
    """One term of the identity, but for its weight. A premise with ≠ stands in it squared."""

    premises: tuple[Premise, ...] = ()
    monomial: Monomial = ()
    square: Square | None = None


class Certificate(NamedTuple):
    """(Σ multiplier) × goal = Σ terms, in the coordinates of `regions`."""

    multiplier: Sequence[tuple[Rational, Product]]
    terms: Sequence[tuple[Rational, Product]]
    regions: Regions

    @property
    def premises(self) -> list[Premise]:
        return list({id(p): p for _, product in (*self.terms, *self.multiplier) for p in product.premises}.values())


class _Column(NamedTuple):
    poly: Poly
    product: Product | None  # None for "the regions add up to 1", which goes without saying
    cost: int
    is_strict: bool = False
    times_goal: bool = False


def affordable_degree(regions: Regions, least: int, effort: int) -> int | None:
    """The highest degree, up to `effort` above the least, whose program is small enough at this effort."""
    unknowns, degrees = len(regions.unknowns), range(least + effort, least - 1, -1)
    return next((d for d in degrees if d == 1 or comb(unknowns + d, d) <= MOST_ROWS[effort]), None)


class Program:
    """The linear program for one degree. `squares` are polynomials whose squares may help."""

    def __init__(
        self, premises: Sequence[Premise], regions: Regions, degree: int, squares: Sequence[Poly] = ()
    ) -> None:
        self.regions, self.degree, self.squares = regions, degree, squares
        self.atoms = regions.unknowns
        if degree > 1 and comb(len(self.atoms) + degree, degree) > MOST_ROWS[-1]:
            raise TooLarge
        self.equations: list[tuple[Premise, Poly]] = []
        self.inequalities: list[tuple[Premise, Poly]] = []
        for premise in premises:
            power = 2 if premise.theorem.signs == SIGNS["!="] else 1
            if premise.theorem.poly.degree * power <= degree:
                lowered = regions.lowered(premise.theorem.poly) ** power
                (self.equations if premise.is_equation else self.inequalities).append((premise, lowered))

    def prove(self, goal: Signed, exactly: bool = False) -> Certificate | None:
        """For a goal with =, > or ≥. One with = is only sought as a combination of the equations."""
        lowered, is_equation = self.regions.lowered(goal.poly), goal.signs == IS_ZERO
        columns = list(self._equation_columns())
        if not is_equation:
            columns += self._sign_columns(self.degree)
        for column in self._sign_columns(self.degree - lowered.degree):
            is_strict = column.is_strict and 0 in goal.signs
            columns.append(_Column(-(column.poly * lowered), column.product, 3 * column.cost, is_strict, True))
        entries = [{**column.poly.terms, None: 1} if column.is_strict else column.poly.terms for column in columns]
        weights = self._solved(columns, entries, {None: 1}, exactly)
        if weights is None:
            return None
        used = [(weight, columns[at]) for at, weight in weights.items()]
        unit = next((weight for weight, column in used if column.times_goal), 1)
        multiplier = [(weight / unit, c.product) for weight, c in used if c.product and c.times_goal]
        return Certificate(
            multiplier,
            [(weight / unit, c.product) for weight, c in used if c.product and not c.times_goal],
            self.regions,
        )

    def best_bound(self, top: Poly, bottom: Poly, by_equations: bool = False) -> Fraction | None:
        """The greatest b for which top - b × bottom ≥ 0 has a certificate with no multiplier."""
        columns = [*self._equation_columns(), *(() if by_equations else self._sign_columns(self.degree))]
        entries = [self.regions.lowered(bottom).terms, *(column.poly.terms for column in columns)]
        free = [0, *(at for at, column in enumerate(columns, 1) if _is_free(column))]
        try:
            weights = solve_program(entries, self.regions.lowered(top).terms, {0: -1}, free)
        except Unbounded:
            return None
        return None if weights is None else weights.get(0, Fraction(0))

    def _solved(
        self, columns: list[_Column], entries: list[dict], right: dict, exactly: bool
    ) -> dict[int, Fraction] | None:
        """An equation's weight is split into two signs, so that using it has a cost and a short proof wins."""
        if len(columns) > MOST_COLUMNS:
            raise TooLarge
        twins = [at for at, column in enumerate(columns) if column.product and _is_free(column)]
        free = [at for at, column in enumerate(columns) if not column.product]
        costs = [columns[at].cost for at in (*range(len(columns)), *twins)]
        entries = entries + [(-columns[at].poly).terms for at in twins]
        found = solve_program(entries, right, dict(enumerate(costs)), free, exactly)
        if found is None:
            return None
        weights = {at: weight for at, weight in found.items() if at < len(columns)}
        for position, at in enumerate(twins, len(columns)):
            if position in found:
                weights[at] = weights.get(at, Fraction(0)) - found[position]
        return {at: weight for at, weight in sorted(weights.items()) if weight}

    def _monomials(self, degree: int, signed: bool = False) -> Iterator[Monomial]:
        """Up to this degree. With `signed`, only those that cannot be negative."""
        for size in range(degree + 1):
            for monomial in combinations_with_replacement(self.atoms, size):
                if not signed or all(monomial.count(atom) % 2 == 0 for atom in self.regions.loose):
                    yield tuple(sorted(monomial))

    def _equation_columns(self) -> Iterator[_Column]:
        for total in self.regions.totals:
            yield from (_Column(_times(total - 1, m), None, 0) for m in self._monomials(self.degree - 1))
        for premise, poly in self.equations:
            for monomial in self._monomials(self.degree - poly.degree) if poly.terms else ():
                cost = _cost(premise) + len(monomial)
                yield _Column(_times(poly, monomial), Product((premise,), monomial), cost)

    def _sign_columns(self, degree: int) -> Iterator[_Column]:
        """Products that are positive, and then those that are at least not negative."""
        strict = [pair for pair in self.inequalities if 0 not in pair[0].theorem.signs]
        for premises, poly in _products(strict, degree, combinations_with_replacement):
            yield _Column(poly, Product(premises), sum(map(_cost, premises)), is_strict=True)
        # A premise that is a sum of regions adds nothing here to the regions themselves.
        telling = [(premise, poly) for premise, poly in self.inequalities if not self._is_plain(poly)]
        for premises, poly in _products(telling, degree, combinations):
            for monomial in self._monomials(degree - poly.degree, signed=True):
                if monomial or any(0 in premise.theorem.signs for premise in premises):
                    yield _Column(
                        _times(poly, monomial), Product(premises, monomial), sum(map(_cost, premises)) + len(monomial)
                    )
        for base in self.squares:
            squared = self.regions.lowered(base) ** 2
            for monomial in self._monomials(degree - squared.degree, signed=True):
                yield _Column(_times(squared, monomial), Product((), monomial, Square(base)), 4 + len(monomial))

    def _is_plain(self, poly: Poly) -> bool:
        return all(weight > 0 for weight in poly.terms.values()) and self.regions.coordinates.keys() >= set(poly.atoms)


def _products(
    pairs: Sequence[tuple[Premise, Poly]], degree: int, choose: type
) -> Iterator[tuple[tuple[Premise, ...], Poly]]:
    for size in range(min(degree, MOST_FACTORS) + 1):
        if comb(len(pairs) + size, size) > MOST_COLUMNS and size > 1:
            return
        for chosen in choose(pairs, size):
            if sum(poly.degree for _, poly in chosen) <= degree:
                product = Poly.of(1)
                for _, poly in chosen:
                    product *= poly
                yield tuple(premise for premise, _ in chosen), product


def _times(poly: Poly, monomial: Monomial) -> Poly:
    tick()
    return Poly({tuple(sorted(term + monomial)): weight for term, weight in poly.terms.items()}) if monomial else poly


def _cost(premise: Premise) -> int:
    return 1 + 2 * len(premise.theorem.poly.atoms)


def _is_free(column: _Column) -> bool:
    return column.product is None or any(premise.is_equation for premise in column.product.premises)


def differences(regions: Regions) -> list[Poly]:
    """The squares that most often help are those of x - y."""
    atoms = regions.unknowns if len(regions.unknowns) <= FEW_ATOMS else []
    return [of_atom(first) - of_atom(second) for first, second in combinations(atoms, 2)]
