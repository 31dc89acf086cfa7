"""A quantity's least and greatest value, each with a distribution that attains it or a family that nears it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from ...clock import OutOfTime, seconds_left, time_limit
from ...conversion import conjugates
from ...evaluator.distribution import Distribution, Undefined
from ...evaluator.reals import EPSILON, Number, Real, exact, limit, sign
from ...kernel.polynomial import Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Signed
from ...terms.arithmetic import Quantity
from ...theory.tools.algebra import of_atom, substituted
from ..algebra.simplex import Unbounded
from ..certificates.certificate import Program, differences
from ..certificates.regions import TooLarge
from ..certificates.slices import Slices, pivot_of
from ..elimination.formula import as_ratio
from ..search import Search
from ..witnesses.assembly import Point
from ..witnesses.curves import curves
from ..witnesses.linear import UNIT, Cone, coordinates_of, linear_point
from ..witnesses.points import EFFORTS, constraints_of, points
from ..witnesses.smt import NoPoint, smt_point
from .narrowing import least
from .sweep import least_values

STEP_SECONDS = 0.5


class Extreme(NamedTuple):
    """A guess at a bound: None for no bound. The witness is None if nothing shows it to be tight."""

    value: Number | None
    witness: Distribution | None
    is_reached: bool = False


class Extremes:
    def __init__(self, search: Search, quantity: Quantity, witness: Distribution) -> None:
        self.search, self.quantity = search, quantity
        self.system = search.system([quantity])
        self.top, self.bottom = as_ratio(self.system, quantity)
        if sign(witness.value(self.system.written(self.bottom))) < 0:
            self.top, self.bottom = -self.top, -self.bottom
        self.regions = self.system.regions([self.top, self.bottom])
        self.constraints = constraints_of(self.system)
        self.closure = [Signed(poly, signs | IS_ZERO) for poly, signs in self.constraints if signs != SIGNS["!="]]

    def guesses(self, side: int, seen: Sequence[Distribution]) -> Iterator[Extreme]:
        """`side` is 1 for the least value and -1 for the greatest."""
        if self.system.is_linear and max(self.top.degree, self.bottom.degree) <= 1:
            yield self._linear(side)
            return
        if swept := self._swept(side):
            yield swept
        base = max(self.top.degree, self.bottom.degree, *(poly.degree for poly, _ in self.constraints))
        squares = differences(self.regions)
        values = [value for witness in seen if not isinstance(value := witness.value(self.quantity), Real)]
        squares += [self.top - self.bottom * value for value in values]
        tried: list[Fraction | None] = [None]
        for degree in range(base, base + 3):
            with suppress(TooLarge):
                bound = Program(self.system.premises, self.regions, degree, squares).best_bound(
                    self.top * side, self.bottom
                )
                if bound not in tried and bound is not None:
                    tried.append(bound)
                    yield self.tight(bound * side, side)
        if len(tried) == 1:
            ends = self._points([*self.closure, Signed(self.bottom, IS_ZERO), Signed(self.top * side, SIGNS["<"])])
            yield Extreme(None, next(filter(None, (self._family({**end, UNIT: 1}, None, side) for end in ends)), None))

    def _swept(self, side: int) -> Extreme | None:
        if (pivot := pivot_of(self.system, self.top, self.bottom)) is None:
            return None
        found = least_values(Slices(self.system, pivot, self.top, self.bottom), self.top * side, self.bottom)
        if not found:
            return None
        value = side * found[0].value
        for each in found:
            point = each.best.at(each.pivot)
            if not isinstance(value, Real) and not isinstance(each.pivot, Real):
                on_bound = [*self.constraints, Signed(self.top - self.bottom * value, IS_ZERO)]
                fixed = [Signed(substituted(poly, {pivot: Poly.of(each.pivot)}), signs) for poly, signs in on_bound]
                point = linear_point([*fixed, Signed(of_atom(pivot) - each.pivot, IS_ZERO)], self.regions)
            if point is not None and (reached := self._nearing(point, value, side)):
                return Extreme(value, reached, True)
        families = (self._nearing(point, value, side) for each in found if (point := each.family()) is not None)
        return Extreme(value, next(filter(None, families), None))

    def narrowed(self, side: int, seen: Sequence[Distribution]) -> Iterator[Extreme]:
        """A slower guess, which does not need a certificate to suggest it."""
        values = [side * value for witness in seen if not isinstance(value := witness.value(self.quantity), Real)]
        found = None
        with suppress(NoPoint, OutOfTime), time_limit(seconds_left() / 3):
            found = least(lambda limit: self._below(side, limit), Fraction(min(values))) if values else None
        if found:
            value = None if found.value is None else side * found.value
            if value is not None and (reached := self._reaching(value)):
                yield Extreme(value, reached, True)
                return
            equations = [poly for poly, signs in self.constraints if signs == IS_ZERO]
            families = (self._nearing(point, value, side) for point in curves(equations, self.regions, found.point))
            yield Extreme(value, next(filter(None, families), None))

    def _below(self, side: int, limit: Fraction) -> Point | None:
        more = Signed(self.bottom, SIGNS[">"]), Signed(self.top * side - self.bottom * limit, SIGNS["<="])
        return smt_point([*self.constraints, *more], self.regions, STEP_SECONDS)

    def _linear(self, side: int) -> Extreme:
        """Charnes and Cooper: scale the regions so that the denominator is 1, and the ratio is linear."""
        cone = Cone(self.closure, self.regions)
        cone.add("bottom", self.bottom, 1)
        top = self.regions.lowered(self.top * side).terms
        try:
            end = cone.minimise(top) or {}
        except Unbounded:
            cone.right["bottom"] = 0
            cone.add("top", self.top, -side)
            return Extreme(None, self._family(_with_unit(cone.minimise({}) or {}), None, side))
        value = side * sum(weight * end.get(monomial, 0) for monomial, weight in top.items())
        if reached := self._reaching(value):
            return Extreme(value, reached, True)
        return Extreme(value, self._family(_with_unit(end), value, side))

    def tight(self, value: Number, side: int) -> Extreme:
        if reached := self._reaching(value):
            return Extreme(value, reached, True)
        if isinstance(value, Real):
            return Extreme(value, None)
        on_bound = [*self.closure, Signed(self.top - self.bottom * value, IS_ZERO)]
        ends = (end for more in ([Signed(self.bottom, SIGNS[">"])], []) for end in self._points([*on_bound, *more]))
        return Extreme(value, next(filter(None, (self._family({**end, UNIT: 1}, value, side) for end in ends)), None))

    def _points(self, constraints: Sequence[Signed]) -> Iterator[Point]:
        with suppress(NoPoint):
            for effort in EFFORTS[:-1]:
                yield from points(constraints, self.regions, effort)

    def _reaching(self, value: Number) -> Distribution | None:
        on_bound = [Signed(self.top - self.bottom * value, IS_ZERO)] if not isinstance(value, Real) else self._at(value)
        for point in self._points([*self.constraints, *on_bound]):
            if (found := self.search.distribution(self.system, self.regions, point)) and not sign(
                found.value(self.quantity) - value
            ):
                return found
        return None

    def _at(self, value: Real) -> list[Signed]:
        """That the quantity is a root of a quadratic, on this value's side of the two roots' mean."""
        a, b, c = conjugates(value)[0]
        side = sign(value + Fraction(b, 2 * a))
        return [
            Signed(self.top**2 * a + self.top * self.bottom * b + self.bottom**2 * c, IS_ZERO),
            Signed((self.top + self.bottom * Fraction(b, 2 * a)) * side, SIGNS[">"]),
        ]

    def _family(self, end: Mapping[Any, Any], value: Rational | None, side: int) -> Distribution | None:
        """Go from a point on the edge, or at infinity, a little way towards one inside."""
        inside, epsilon = next(self._points(self.constraints), None), exact(EPSILON)
        if inside is None:
            return None
        unit, point = end[UNIT], {}
        for atom in self.regions.terms:
            edge, inner = end.get(atom, 0), inside.get(atom, 0)
            point[atom] = (1 - epsilon) * edge / Fraction(unit) + epsilon * inner if unit else inner + edge / epsilon
        return self._nearing(point, value, side)

    def _nearing(self, point: Point, value: Number | None, side: int) -> Distribution | None:
        with suppress(Undefined):
            if family := self.search.distribution(self.system, self.regions, point):
                nears = limit(varying := family.value(self.quantity))
                if (
                    (nears is None and sign(varying) == -side)
                    if value is None
                    else (nears is not None and not sign(nears - value))
                ):
                    return family
        return None


def _with_unit(solution: dict[Any, Fraction]) -> dict[Any, Fraction | int]:
    return {**coordinates_of(solution), UNIT: solution.get(UNIT, 0)}
