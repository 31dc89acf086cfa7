"""Guesses a bound where the facts are not linear, by halving an interval with z3. Proof comes after."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import mpmath
import sympy

from ...clock import watched
from ...evaluator.reals import Number, Real, exact
from ..witnesses.assembly import Point
from ..witnesses.smt import NoPoint

FARTHEST = 2**20  # past which a quantity is taken to have no bound
PLAINLY_RATIONAL = Fraction(1, 10**5)  # an interval's width, times the square of its simplest fraction's denominator
DIGITS = 30
LARGEST_COEFFICIENT = 10**7


class Narrowed(NamedTuple):
    """The least value, or None if there is none, with a point at which the quantity is nearly that."""

    value: Number | None
    point: Point


def least(below: Callable[[Fraction], Point | None], high: Fraction) -> Narrowed | None:
    """`below` gives a point where the quantity is at most so much, raises `NoPoint`, or gives up with None."""
    low, point, step = None, below(high), Fraction(1)
    while point is not None and (low is None or high - low > Fraction(1, 10**DIGITS)):
        if low is None and step > FARTHEST:
            return Narrowed(None, point)
        if low is not None and (high - low) * (guess := simplest(low, high)).denominator ** 2 < PLAINLY_RATIONAL:
            return Narrowed(guess, point)
        trial = high - step if low is None else simplest((2 * low + high) / 3, (low + 2 * high) / 3)
        try:
            point, high, step = below(trial), trial, 4 * step
        except NoPoint:
            low = trial
    root = point and _quadratic(high)
    return Narrowed(root, point) if point and root else None


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`."""
    whole = floor(low)
    if whole == low or whole + 1 <= high:
        return Fraction(ceil(low))
    return whole + 1 / simplest(1 / (high - whole), 1 / (low - whole))


@watched
def _quadratic(near: Fraction) -> Real | None:
    with mpmath.workdps(DIGITS + 4):
        value = mpmath.mpf(near.numerator) / near.denominator
        tolerance = LARGEST_COEFFICIENT / 10**DIGITS
        found = mpmath.pslq([value**2, value, 1], tolerance, LARGEST_COEFFICIENT, maxsteps=10_000)
    roots = sympy.Poly(found, sympy.Dummy()).real_roots() if found else []
    root = exact(min(roots, key=lambda root: abs(root - sympy.Rational(near)).evalf(DIGITS))) if roots else None
    return root if isinstance(root, Real) else None
