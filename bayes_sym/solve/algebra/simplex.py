"""The simplex method in whole numbers. SymPy's own returns points for infeasible systems."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from ...clock import tick
from ...kernel.polynomial import Poly, Rational

Column = Mapping[Any, Rational]  # by the name of each row
Solution = dict[int, Fraction]
_Row = dict[int, int]
_RIGHT, _ARTIFICIAL, _OBJECTIVE = -1, -2, -3


class Unbounded(Exception):
    """The cost has no least value."""


def simplex(
    columns: Sequence[Column], right: Column, cost: Mapping[int, Rational], free: Collection[int]
) -> Solution | None:
    """The cheapest x with Σ x[j] columns[j] = right and x[j] ≥ 0 unless j is free. Zeros are left out."""
    rows: dict[Hashable, dict[int, Rational]] = {}
    for position, column in (*enumerate(columns), (_RIGHT, right)):
        for name, entry in column.items():
            rows.setdefault(name, {})[position] = entry
    tableau = _Tableau(free)
    if not (all(map(tableau.add, sorted(map(_whole, rows.values()), key=len))) and tableau.make_feasible()):
        return None
    tableau.minimise(cost)
    return {basic: Fraction(row[_RIGHT], row[basic]) for basic, row in tableau.rows.items() if _RIGHT in row}


def _whole(row: Mapping[int, Rational]) -> _Row:
    scale = lcm(*(entry.denominator for entry in row.values()))
    return {at: entry.numerator * (scale // entry.denominator) for at, entry in row.items() if entry}


def _cancel(row: _Row, pivot: _Row, column: int) -> _Row:
    """A positive multiple of the row, less a multiple of the pivot row, with nothing in the column."""
    common = gcd(pivot[column], row[column])
    keep, take = pivot[column] // common, row[column] // common
    result = dict(row) if keep == 1 else {at: entry * keep for at, entry in row.items()}
    for at, entry in pivot.items():
        if value := result.get(at, 0) - take * entry:
            result[at] = value
        else:
            del result[at]
    common = gcd(*result.values())
    return {at: entry // common for at, entry in result.items()} if common > 1 else result


class _Tableau:
    """Each row is kept under its basic column, whose entry is positive and which no other row has."""

    def __init__(self, free: Collection[int]) -> None:
        self.rows: dict[int, _Row] = {}
        self.free = set(free)

    def _reduced(self, row: _Row) -> _Row:
        for basic in [at for at in row if at in self.rows]:
            row = _cancel(row, self.rows[basic], basic)
        return row

    def _enter(self, column: int, row: _Row) -> None:
        tick()
        if row[column] < 0:
            row = {at: -entry for at, entry in row.items()}
        for basic, other in self.rows.items():
            if column in other:
                self.rows[basic] = _cancel(other, row, column)
        self.rows[column] = row

    def add(self, row: _Row) -> bool:
        row = self._reduced(row)
        if unknowns := [at for at in row if at != _RIGHT]:
            self._enter(max(unknowns, key=lambda at: (at in self.free, at)), row)
        return bool(unknowns) or not row

    def make_feasible(self) -> bool:
        short = [basic for basic, row in self.rows.items() if basic not in self.free and row.get(_RIGHT, 0) < 0]
        if not short:
            return True
        for basic in short:
            self.rows[basic][_ARTIFICIAL] = self.rows[basic][_RIGHT]
        self._enter(_ARTIFICIAL, self.rows.pop(short[0]))
        self.minimise({_ARTIFICIAL: 1})
        left = self.rows.pop(_ARTIFICIAL, {})
        if _RIGHT in left:
            return False
        for row in (left, *self.rows.values()):
            row.pop(_ARTIFICIAL, None)
        return self.add(left)

    def minimise(self, cost: Mapping[int, Rational]) -> None:
        objective, stalls = self._reduced(_whole({**cost, _OBJECTIVE: 1})), 0
        if any(at in self.free for at in objective):
            raise Unbounded
        while better := [at for at, entry in objective.items() if entry < 0 and at >= 0]:
            # The steepest column is fastest. Bland's rule takes over when it might be going round in circles.
            column = min(better, key=objective.__getitem__) if stalls < 30 else min(better)
            limits = [
                (Fraction(row.get(_RIGHT, 0), row[column]), basic)
                for basic, row in self.rows.items()
                if row.get(column, 0) > 0 and basic not in self.free
            ]
            if not limits:
                raise Unbounded
            step, leaving = min(limits)
            stalls = 0 if step else stalls + 1
            self._enter(column, self.rows.pop(leaving))
            objective = _cancel(objective, self.rows[column], column)


def combination(polys: Sequence[Poly], target: Poly) -> Solution | None:
    """Weights, of any sign, that make the target of these polynomials."""
    return simplex([poly.terms for poly in polys], target.terms, {}, range(len(polys)))
