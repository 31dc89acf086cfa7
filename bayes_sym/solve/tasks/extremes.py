"""A quantity's least and greatest value, each with a distribution that attains it or a family that nears it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ...clock import OutOfTime, seconds_left, time_limit
from ...conversion import conjugates
from ...evaluator.distribution import Distribution, Undefined
from ...evaluator.reals import EPSILON, Number, Real, exact, limit, sign
from ...kernel.polynomial import Poly, Rational, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, assume
from ...terms.arithmetic import Quantity
from ...terms.quantities import Prob
from ...theory.tools.algebra import of_atom, substituted
from ..algebra.line import TINY, close_to
from ..algebra.simplex import Unbounded
from ..certificates.certificate import Program, differences
from ..certificates.independence import conditional_splits
from ..certificates.polynomial_system import PolynomialSystem
from ..certificates.regions import TooLarge
from ..certificates.slices import MOST_RATIOS, Slices, pivot_of, with_a_ratio
from ..elimination.formula import as_ratio
from ..search import Search
from ..witnesses.assembly import Point
from ..witnesses.curves import curves
from ..witnesses.linear import UNIT, Cone, coordinates_of, linear_point
from ..witnesses.points import EFFORTS, constraints_of, points
from ..witnesses.smt import NoPoint, smt_point
from .narrowing import least
from .sweep import Least, least_values

STEP_SECONDS = 0.5
CLOSE = Fraction(1, 10**6)
MOST_ENDS = 3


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
        self._tight: dict[tuple[Rational, int], Extreme] = {}
        self.closure = [Signed(poly, signs | IS_ZERO) for poly, signs in self.constraints if signs != SIGNS["!="]]

    def guesses(self, side: int, seen: Sequence[Distribution]) -> Iterator[Extreme]:
        """`side` is 1 for the least value and -1 for the greatest."""
        if self.system.is_linear and max(self.top.degree, self.bottom.degree) <= 1:
            yield self._linear(side)
            return
        yield from self._sweeps(side)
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

    def _sweeps(self, side: int) -> Iterator[Extreme]:
        if pivot_of(self.system, self.top, self.bottom) is not None:
            yield from filter(None, [self._swept(self.system, side)])
            return
        splits = list(islice(conditional_splits(self.system.structures), MOST_RATIOS))
        products = sum(poly.degree > 1 for poly, _ in self.constraints)
        for split in splits:
            yield from filter(None, [self._swept(with_a_ratio(self.system, split), side, is_exact=products == 1)])
        if products != MOST_RATIOS or len(splits) != MOST_RATIOS:
            return
        # The other independence is linear too where one of its events is certain or impossible.
        found = []
        for split, other in (splits, splits[::-1]):
            for event in (*other.first.cases, *other.second.cases):
                null = assume(Signed(normal(Prob(event, other.given).joint), IS_ZERO))
                found.append(self._least(with_a_ratio(self.system, split, null), side))
        best = min(filter(None, found), key=lambda each: close_to(each[1][0].value), default=None)
        if best:
            yield self._with_a_witness(*best, side)

    def _least(self, system: PolynomialSystem, side: int) -> tuple[Slices, list[Least]] | None:
        if (pivot := pivot_of(system, self.top, self.bottom)) is None:
            return None
        slices = Slices(system, pivot, self.top, self.bottom)
        found = least_values(slices, self.top * side, self.bottom)
        return (slices, found) if found else None

    def _swept(self, system: PolynomialSystem, side: int, is_exact: bool = True) -> Extreme | None:
        """Unless `is_exact`, the system leaves out some of the facts, so its points are no witnesses."""
        if (found := self._least(system, side)) is None:
            return None
        if is_exact:
            return self._with_a_witness(*found, side)
        reached = self._reaching(value := side * found[1][0].value)
        return Extreme(value, reached, reached is not None)

    def _with_a_witness(self, slices: Slices, found: Sequence[Least], side: int) -> Extreme:
        value, system, pivot = side * found[0].value, slices.system, slices.pivot
        for each in found:
            tried: Iterator[Point | None] = (path.at(each.pivot) for path in (each.best, each.inner))
            if not isinstance(value, Real) and not isinstance(each.pivot, Real):
                on_bound = [*constraints_of(system), Signed(self.top - self.bottom * value, IS_ZERO)]
                fixed = [Signed(substituted(poly, {pivot: Poly.of(each.pivot)}), signs) for poly, signs in on_bound]
                tried = iter([linear_point([*fixed, Signed(of_atom(pivot) - each.pivot, IS_ZERO)], slices.regions)])
            for point in tried:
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
            known = Extreme(None, None) if value is None else self.tight(value, side)
            yield known if known.witness else Extreme(value, self._along_a_curve(found.point, value, side))

    def _along_a_curve(self, near: Point, value: Number | None, side: int) -> Distribution | None:
        equations = [poly for poly, signs in self.constraints if signs == IS_ZERO]
        families = (self._nearing(point, value, side) for point in curves(equations, self.regions, near))
        return next(filter(None, families), None)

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
        """With a witness, if one is found."""
        key = close_to(value), side
        if key not in self._tight:
            reached = self._reaching(value)
            self._tight[key] = Extreme(value, reached or self._tending_to(value, side), reached is not None)
        return self._tight[key]

    def _tending_to(self, value: Number, side: int) -> Distribution | None:
        on_bound = [*self.closure, *self._at(value)]
        with suppress(NoPoint):
            # A point that comes close rules out most wrong guesses at once.
            near = self._below(side, side * Fraction(close_to(value)).limit_denominator(10**9) + CLOSE)
            ends = (end for more in ([Signed(self.bottom, SIGNS[">"])], []) for end in self._points([*on_bound, *more]))
            straight = (self._family({**end, UNIT: 1}, value, side) for end in islice(ends, MOST_ENDS))
            return next(filter(None, straight), None) or (near and self._along_a_curve(near, value, side)) or None
        return None

    def _points(self, constraints: Sequence[Signed]) -> Iterator[Point]:
        with suppress(NoPoint):
            for effort in EFFORTS[:-1]:
                yield from points(constraints, self.regions, effort)

    def _reaching(self, value: Number) -> Distribution | None:
        for point in self._points([*self.constraints, *self._at(value)]):
            found = self.search.distribution(self.system, self.regions, point)
            if found and not sign(found.value(self.quantity) - value):
                return found
        return None

    def _at(self, value: Number) -> list[Signed]:
        """That the quantity has this value. For a root of a quadratic: on its side of the two roots' mean."""
        if not isinstance(value, Real):
            return [Signed(self.top - self.bottom * value, IS_ZERO)]
        if len(conjugates(value)[0]) != 3:
            return [Signed(Poly.of(1), IS_ZERO)]
        a, b, c = conjugates(value)[0]
        side = sign(value + Fraction(b, 2 * a))
        return [
            Signed(self.top**2 * a + self.top * self.bottom * b + self.bottom**2 * c, IS_ZERO),
            Signed((self.top + self.bottom * Fraction(b, 2 * a)) * side, SIGNS[">"]),
        ]

    def _family(self, end: Mapping[Any, Any], value: Rational | None, side: int) -> Distribution | None:
        """Go from a point on the edge, or at infinity, a little way towards one inside."""
        if (inside := self._inside) is None:
            return None
        unit, point, epsilon = end[UNIT], {}, exact(EPSILON)
        for atom in self.regions.unknowns:
            edge, inner = end.get(atom, 0), inside.get(atom, 0)
            point[atom] = (1 - epsilon) * edge / Fraction(unit) + epsilon * inner if unit else inner + edge / epsilon
        tried = [point]
        if unit == 1 and not self.system.is_linear and len(self.regions.blocks) > 1:
            # Equations between independent diagrams still hold if only one of them moves.
            tried += [{**end, **{atom: point[atom] for atom in block}} for block in self.regions.blocks]
        return next(filter(None, (self._nearing(each, value, side) for each in tried)), None)

    @cached_property
    def _inside(self) -> Point | None:
        return next(self._points(self.constraints), None)

    def _nearing(self, point: Point, value: Number | None, side: int) -> Distribution | None:
        with suppress(Undefined, Refusal):
            if self._may_hold(point) and (family := self.search.distribution(self.system, self.regions, point)):
                nears = limit(varying := family.value(self.quantity))
                if value is None:
                    return family if nears is None and sign(varying) == -side else None
                if nears is not None and not sign(nears - value):
                    return family
        return None

    def _may_hold(self, point: Point) -> bool:
        """The constraints at one small ε, which is far quicker than at all."""
        near = {atom: close_to(point.get(atom, 0)) for atom in self.regions.unknowns}
        if any(near[atom] < -TINY for atom in self.regions.coordinates):
            return False
        for poly, signs in self.constraints:
            value = self.regions.value_at(poly, near)
            if not -TINY < value < TINY and sign(value) not in signs:
                return False
        return True


def _with_unit(solution: dict[Any, Fraction]) -> dict[Any, Fraction | int]:
    return {**coordinates_of(solution), UNIT: solution.get(UNIT, 0)}
