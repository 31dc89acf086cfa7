"""Guesses a bound where the facts are linear for each value of one probability, by following the best point."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from ...evaluator.reals import EPSILON, Number, Real, exact, sign
from ...kernel.polynomial import Poly
from ...kernel.theorem import IS_ZERO, SIGNS, Signed
from ...terms.arithmetic import divide
from ..algebra.line import TINY, between, close_to, compare, real_roots, sign_at, slope_of, value_at
from ..algebra.parametric import Sample, Solved, holds_at, samples, solved_near
from ..algebra.polynomials import cofactors
from ..certificates.slices import MOST_ARGUMENTS, Slices
from ..witnesses.assembly import Point
from ..witnesses.linear import UNIT

MARGIN = "margin"


class Path(NamedTuple):
    """A point for each value of the pivot: each coordinate over the one named `UNIT`."""

    coordinates: dict[Hashable, Poly]
    conditions: list[Signed]

    def at(self, pivot: Number) -> Point | None:
        """Common factors are cancelled first, so that it has a value at an end too."""
        found = {}
        for name, poly in self.coordinates.items():
            if isinstance(name, tuple) and len(name) == 1:
                _, top, bottom = cofactors(poly, self.coordinates[UNIT])
                if not sign(below := value_at(bottom, pivot)):
                    return None
                found[name[0]] = divide(value_at(top, pivot), below)
        return found


class Least(NamedTuple):
    """The quantity has this value where the pivot has that one, or as it comes near from the side `way`."""

    value: Number
    formula: tuple[Poly, Poly]  # a numerator and a denominator
    pivot: Number
    way: int
    best: Path
    inner: Path  # on which every strict inequality holds

    def family(self) -> Point | None:
        epsilon = exact(EPSILON)
        best, inner = (path.at(self.pivot + self.way * epsilon) for path in (self.best, self.inner))
        if best is None or inner is None:
            return None
        share = epsilon**3
        return {atom: (1 - share) * best.get(atom, 0) + share * inner.get(atom, 0) for atom in {**best, **inner}}


def least_values(slices: Slices, top: Poly, bottom: Poly) -> list[Least]:
    """Wherever top / bottom is least. Empty if it has no least value, or none was found."""
    conditions: list[Signed] = []
    refuted: list[Solved] = []
    pieces: list[Sample] = []
    found: list[Least] = []
    for _ in range(MOST_ARGUMENTS):
        open_ = (
            at
            for at in samples(conditions)
            if not isinstance(at.point, Real)
            and not any(_contains(piece, at.point) for piece in pieces)
            and not any(holds_at(each.conditions, at.point) for each in refuted)
        )
        at = next(open_, None)
        if at is None:
            found.sort(key=lambda each: each.value)
            best_ones = [each for each in found if each.value - found[0].value < TINY]
            return [each._replace(value=_at(each.formula[0], each.formula[1], each.pivot)) for each in best_ones]
        if refutation := slices.refutation(at):
            refuted.append(refutation)
            conditions += refutation.conditions
            continue
        bound = slices.least(at, top, bottom)
        best, inner = (bound and _path(slices, at, bottom, top)), _path(slices, at, Poly.of(1), None)
        if not (bound and best and inner):
            return []
        conditions += (needed := [*bound.conditions, *best.conditions, *inner.conditions])
        pieces.append(own := next(each for each in samples(needed) if _contains(each, at.point)))
        value = cofactors(bound.weights.get(len(slices.rows), Poly({})), bound.scale)[1:]
        for pivot, way in _candidates(own, *value):
            if sign_at(value[1], pivot):
                found.append(Least(_at(*value, close_to(pivot)), value, pivot, way, best, inner))
            elif sign_at(value[0], pivot) * sign_at(value[1], own.point) < 0:
                return []
    return []


def _at(top: Poly, bottom: Poly, pivot: Number) -> Number:
    return divide(value_at(top, pivot), value_at(bottom, pivot))


def _contains(sample: Sample, point: Number) -> bool:
    if sample.is_alone:
        return not compare(sample.point, point)
    is_above = sample.low is None or compare(point, sample.low) > 0
    return is_above and (sample.high is None or compare(point, sample.high) < 0)


def _candidates(piece: Sample, top: Poly, bottom: Poly) -> Iterator[tuple[Number, int]]:
    if piece.is_alone:
        yield piece.point, 0
        return
    slope = slope_of(top, bottom)
    turns = real_roots([slope]) if slope.terms else [between(piece.low, piece.high)]
    yield from ((point, 0) for point in turns if _contains(piece, point))
    yield from ((end, way) for end, way in ((piece.low, 1), (piece.high, -1)) if end is not None)


def _path(slices: Slices, at: Sample, one: Poly, objective: Poly | None) -> Path | None:
    """Scaled so that `one` is 1. With no objective, the strict inequalities hold by as much as they can."""
    columns: dict[Hashable, dict[Hashable, Poly]] = {UNIT: {}, MARGIN: {}}
    for row, (theorem, column) in enumerate(slices.rows):
        for name, poly in column.items():
            columns.setdefault(name, {})[row] = poly
        if theorem and theorem.signs != IS_ZERO:
            columns["slack", row] = {row: Poly.of(-1)}
            if objective is None and theorem.signs == SIGNS[">"]:
                columns[MARGIN][row] = Poly.of(-1)
    for name, poly in slices.column(one).items():
        columns.setdefault(name, {})["one"] = poly
    costs: Mapping[Hashable, Poly] = {MARGIN: Poly.of(-1)} if objective is None else slices.column(objective)
    cost = {place: value_at(costs[name], at.point) for place, name in enumerate(columns) if name in costs}
    free = [place for place, name in enumerate(columns) if isinstance(name, tuple) and len(name) < 2]
    found = solved_near(slices.pivot, at, list(columns.values()), {"one": Poly.of(1)}, cost, free)
    names = list(columns)
    return found and Path({names[place]: weight for place, weight in found.weights.items()}, found.conditions)
