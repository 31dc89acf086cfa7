"""Linear programs whose entries are polynomials in one unknown. What solves one at a point solves it nearby too."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import sympy
from sympy.polys.matrices import DomainMatrix

from ...clock import watched
from ...evaluator.reals import Number, sign
from ...kernel.polynomial import Atom, Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Signed
from ...theory.tools.algebra import of_atom
from .line import between, real_roots, sign_at, value_at
from .polynomials import content, from_ring
from .simplex import simplex

Column = Mapping[Hashable, Poly]


class Sample(NamedTuple):
    """A point that stands for all between `low` and `high`, or else for itself alone."""

    point: Number
    low: Number | None = None
    high: Number | None = None
    is_alone: bool = True


class Solved(NamedTuple):
    """Each column's weight, times `scale`. It is a solution wherever `conditions` hold."""

    weights: dict[int, Poly]
    scale: Poly
    conditions: list[Signed]


def holds_at(conditions: Sequence[Signed], point: Number) -> bool:
    return all(sign_at(poly, point) in signs for poly, signs in conditions)


def samples(conditions: Sequence[Signed]) -> Iterator[Sample]:
    """One for each piece of the line on which no polynomial changes its sign: the intervals, and then their ends."""
    cuts = real_roots(poly for poly, _ in conditions)
    for low, high in zip([None, *cuts], [*cuts, None], strict=True):
        # A simple fraction is likely to be special to the program, and its solution would hold nowhere else.
        first = between(low, high)
        yield Sample(first + (between(first, high) - first) * Fraction(37, 211), low, high, is_alone=False)
    yield from map(Sample, cuts)


def solved_near(
    atom: Atom,
    at: Sample,
    columns: Sequence[Column],
    right: Column,
    cost: Mapping[int, Rational],
    free: Collection[int],
) -> Solved | None:
    """The cheapest solution at a rational point, as a formula if the point stands for an interval."""

    def numbers(column: Column) -> dict[Hashable, Rational]:
        return {row: value for row, poly in column.items() if (value := value_at(poly, at.point))}

    found = simplex(list(map(numbers, columns)), numbers(right), cost, free)
    if found is None:
        return None
    formulas = None if at.is_alone else _formulas(atom, [columns[used] for used in found], right)
    if formulas is None:
        weights = {used: Poly.of(weight) for used, weight in found.items()}
        return Solved(weights, Poly.of(1), [Signed(of_atom(atom) - at.point, IS_ZERO)])
    *own, scale = (poly * sign(value_at(formulas[-1], at.point)) for poly in formulas)
    weights = dict(zip(found, own, strict=True))
    conditions = [Signed(weight, SIGNS[">="]) for used, weight in weights.items() if used not in free and weight.degree]
    return Solved(weights, scale, [*conditions, Signed(scale, SIGNS[">"])])


@watched
def _formulas(atom: Atom, columns: Sequence[Column], right: Column) -> list[Poly] | None:
    """Weights with no common factor that make a multiple of the right side, and then that multiple."""
    every = [*columns, {row: -poly for row, poly in right.items()}]
    rows = list({row: None for column in every for row in column})
    # Whole numbers are several times as fast as fractions.
    ring = sympy.ring("x", sympy.ZZ)[0]
    entries = []
    for row in rows:
        polys = [column.get(row, Poly({})) for column in every]
        unit = 1 / content(*polys)
        entries.append([ring.from_dict({(len(m),): int(w * unit) for m, w in poly.terms.items()}) for poly in polys])
    kernel = DomainMatrix(entries, (len(rows), len(every)), ring.to_domain()).to_sparse().nullspace().to_list()
    if len(kernel) != 1 or not kernel[0][-1]:
        return None
    common = ring.zero
    for entry in kernel[0]:
        common = common.gcd(entry)
    return [from_ring(entry // common, [atom]) for entry in kernel[0]]
