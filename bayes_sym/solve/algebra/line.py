"""Decides claims about one unknown, as a chart of signs does: cut the line until each factor keeps its sign."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import comb

import sympy

from ...clock import tick, watched
from ...conversion import roots_of
from ...evaluator.reals import EPSILON, Number, Real, sign
from ...evaluator.roots import polynomial_at
from ...kernel.polynomial import Atom, Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, assume, by_contradiction, combine, conjoin, multiply
from ...kernel.workspace import remembered
from ...theory.tools.algebra import absurd, coefficients, constant, contradict, eliminate, of_atom
from .polynomials import factors, to_ring

DIGITS = 30
TINY = Fraction(1, 10**DIGITS)
MOST_CUTS = 80  # in a row, each within the last

End = Rational | None  # of an open interval


def close_to(number: Number) -> Rational:
    """Close enough for a search to go by, and far quicker to compute with. A family is taken at one small ε."""
    return _digits(number.expression) if isinstance(number, Real) else number


@remembered
@watched
def _digits(constant: sympy.Expr) -> Fraction:
    small = constant.xreplace({EPSILON: sympy.Rational(1, 10**7)})
    return Fraction(int(small.evalf(2 * DIGITS) * 10 ** (2 * DIGITS)), 10 ** (2 * DIGITS))


def bound_sign(side: int, is_reached: bool) -> str:
    """`side` is 1 for a lower bound and -1 for an upper one."""
    return (">" if side > 0 else "<") + ("=" if is_reached else "")


def compare(first: Number, second: Number) -> int:
    return _rough_sign(close_to(first) - close_to(second), first, second)


def sign_at(poly: Poly, point: Number) -> int:
    return _rough_sign(value_at(poly, close_to(point)), point)


def _rough_sign(value: Rational, *sources: Number) -> int:
    is_rounded = any(isinstance(source, Real) for source in sources)
    return 0 if is_rounded and -TINY < value < TINY else sign(value)


@remembered
def numbers(poly: Poly) -> list[Rational]:
    """The coefficients of a polynomial in one unknown, highest first."""
    parts = coefficients(poly, poly.atoms[0]) if poly.atoms else [poly]
    return [part.constant or 0 for part in reversed(parts)]


def value_at(poly: Poly, point: Number) -> Number:
    return polynomial_at(numbers(poly), point)


def _derivative(poly: Poly) -> Poly:
    return Poly({monomial[1:]: weight * len(monomial) for monomial, weight in poly.terms.items() if monomial})


def slope_of(top: Poly, bottom: Poly) -> Poly:
    """It has the sign of the derivative of top / bottom."""
    return _derivative(top) * bottom - top * _derivative(bottom)


def real_roots(polys: Iterable[Poly]) -> list[Number]:
    """From the least, each once."""
    irreducible = {factor: None for poly in polys for factor, _ in factors(poly)}
    return sorted((root for factor in irreducible for root in _roots(factor)), key=close_to)


@remembered
@watched
def _roots(factor: Poly) -> list[Number]:
    if factor.degree == 1:
        lead, rest = numbers(factor)
        return [Fraction(-rest, lead)]
    return roots_of(to_ring(factor, factor.atoms).as_expr().as_poly())


def between(low: Number | None, high: Number | None) -> Fraction:
    """A simple fraction strictly between two numbers. None is as far as one likes."""
    left: Rational | None = None  # the nearest points tried on either side
    right: Rational | None = None
    while True:
        point = Fraction(_middle(left, right))
        if low is not None and compare(point, low) <= 0:
            left = point
        elif high is not None and compare(point, high) >= 0:
            right = point
        else:
            return point


def _middle(low: End, high: End) -> Rational:
    if low is None:
        return 0 if high is None else high - max(1, high, -high)
    return low + max(1, low, -low) if high is None else Fraction(low + high, 2)


def by_cases(poly: Poly, refute: Callable[[Theorem], Theorem | None]) -> Theorem | None:
    """Falsehood, from falsehood under each sign of a polynomial."""
    excluded = []
    for relation in "=<>":
        case = Signed(poly, SIGNS[relation])
        if (falsehood := refute(assume(case))) is None:
            return None
        excluded.append(by_contradiction(case.negation, falsehood))
    return reduce(conjoin, excluded)


def clash(theorems: Sequence[Theorem]) -> Theorem | None:
    """Falsehood, if no number satisfies all these theorems about one unknown."""
    if falsehood := next(filter(None, map(absurd, theorems)), None):
        return falsehood
    varying = [theorem for theorem in theorems if theorem.poly.degree]
    atoms = {atom for theorem in varying for atom in theorem.poly.atoms}
    return Interval(atoms.pop()).refute(varying) if len(atoms) == 1 else None


class Interval:
    """Where the unknown is supposed to lie. `above` and `below` say that its distances to the ends are positive."""

    def __init__(self, atom: Atom, above: Theorem | None = None, below: Theorem | None = None, depth: int = 0) -> None:
        self.atom, self.above, self.below, self.depth = atom, above, below, depth
        self.low: End = None if above is None else -above.poly.terms.get((), 0)
        self.high: End = None if below is None else below.poly.terms.get((), 0)

    def cut(
        self, point: Rational, on: Callable[[Theorem], Theorem | None], within: Callable[["Interval"], Theorem | None]
    ) -> Theorem | None:
        """Falsehood, from falsehood at a point and on each side of it."""

        def refute(case: Theorem) -> Theorem | None:
            if case.signs == IS_ZERO:
                return on(case)
            if case.signs == SIGNS[">"]:
                return within(Interval(self.atom, case, self.below, self.depth + 1))
            below = combine(Signed(-case.poly, SIGNS[">"]), [(-1, case)])
            return within(Interval(self.atom, self.above, below, self.depth + 1))

        return by_cases(of_atom(self.atom) - point, refute) if self.depth < MOST_CUTS else None

    def refute(self, theorems: Sequence[Theorem]) -> Theorem | None:
        tick()
        irreducible = {factor: None for theorem in theorems for factor, _ in factors(theorem.poly)}
        known = {factor: theorem for factor in irreducible if (theorem := self.sign_of(factor))}
        if falsehood := _by_factors(theorems, known):
            return falsehood
        open_ = [factor for factor in irreducible if factor not in known]
        for factor in open_:
            # An irrational root cannot be cut at, but every sign of its factor can be tried.
            if factor.degree > 1 and (found := by_cases(factor, lambda c: _by_factors(theorems, known | {c.poly: c}))):
                return found
        if not open_ or (len(open_) == 1 and open_[0].degree > 1 and self._has_one_root(open_[0])):
            return None
        point = next((_roots(factor)[0] for factor in open_ if factor.degree == 1), _middle(self.low, self.high))

        def at_the_point(case: Theorem) -> Theorem | None:
            return next(filter(None, (absurd(eliminate(theorem, self.atom, case)) for theorem in theorems)), None)

        return self.cut(point, at_the_point, lambda part: part.refute(theorems))

    def _weights(self, poly: Poly) -> list[Rational]:
        """The polynomial as Σ w[k] u^k v^(n - k). Here u is the distance to an end, and v is 1 or that to the other."""
        start, way = (self.high, -1) if self.low is None else (self.low, 1)
        own, size = numbers(poly)[::-1], poly.degree + 1
        if start is None:
            return [1, -1]
        shifted = [way**k * sum(own[n] * comb(n, k) * start ** (n - k) for n in range(k, size)) for k in range(size)]
        if self.low is None or self.high is None:
            return shifted
        width = Fraction(self.high - self.low)
        scaled = [weight / width ** (size - 1 - k) for k, weight in enumerate(shifted)]
        return [sum(scaled[n] * comb(size - 1 - n, k - n) for n in range(k + 1)) for k in range(size)]

    def _has_one_root(self, poly: Poly) -> bool:
        """Descartes' rule of signs."""
        signs = [weight > 0 for weight in self._weights(poly) if weight]
        return bool(self.above or self.below) and sum(map(bool.__ne__, signs, signs[1:])) == 1

    def sign_of(self, poly: Poly) -> Theorem | None:
        """That the polynomial is positive here, or negative, where its weights show it."""
        if poly.constant is not None:
            return constant(poly.constant)
        weights = self._weights(poly)
        if min(weights) < 0 < max(weights):
            return None
        first, second = [*filter(None, (self.above, self.below)), constant(1)][:2]
        terms = [
            (weight, reduce(multiply, [first] * k + [second] * (poly.degree - k)))
            for k, weight in enumerate(weights)
            if weight
        ]
        return combine(Signed(poly, SIGNS[">" if max(weights) > 0 else "<"]), terms)


def _by_factors(theorems: Sequence[Theorem], known: dict[Poly, Theorem]) -> Theorem | None:
    """Falsehood, if the signs of some theorem's factors give it another sign than it claims."""
    for theorem in theorems:
        if all(factor in known for factor, _ in factors(theorem.poly)):
            product = reduce(multiply, (known[factor] for factor, power in factors(theorem.poly) for _ in range(power)))
            if not (both := contradict(theorem, product)).signs:
                return both
    return None
