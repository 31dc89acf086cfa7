"""The kernel's polynomials in SymPy's polynomial rings, for factoring and elimination."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import Any

import sympy

from ...clock import watched
from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.workspace import remembered
from ...terms.arithmetic import Add, Alias, Div, Mul, Neg, Pow, Quantity


@lru_cache(64)
def _ring(size: int) -> Any:
    return sympy.ring([f"x{position}" for position in range(size)], sympy.QQ)[0]


def to_ring(poly: Poly, atoms: Sequence[Atom]) -> Any:
    terms = {
        tuple(map(monomial.count, atoms)): sympy.QQ(c.numerator, c.denominator) for monomial, c in poly.terms.items()
    }
    return _ring(len(atoms)).from_dict(terms)


def from_ring(element: Any, atoms: Sequence[Atom]) -> Poly:
    terms = {}
    for powers, coefficient in element.items():
        monomial = tuple(sorted(atom for atom, power in zip(atoms, powers, strict=True) for _ in range(power)))
        top, bottom = int(coefficient.numerator), int(coefficient.denominator)
        terms[monomial] = top if bottom == 1 else Fraction(top, bottom)
    return Poly(terms)


@remembered
@watched
def factors(poly: Poly) -> list[tuple[Poly, int]]:
    """The irreducible factors with their powers, leaving out the number in front. Equal factors compare equal."""
    atoms = sorted(poly.atoms)
    if not atoms:
        return []
    return [(from_ring(factor, atoms), power) for factor, power in to_ring(poly, atoms).factor_list()[1]]


def factor_count(poly: Poly) -> int:
    return sum(power for _, power in factors(poly))


@watched
def resultant(first: Poly, second: Poly, atom: Atom) -> Poly:
    others = sorted({*first.atoms, *second.atoms} - {atom})
    if not others:
        return Poly.of(0)
    return from_ring(to_ring(first, [atom, *others]).resultant(to_ring(second, [atom, *others])), others)


@watched
def cofactors(first: Poly, second: Poly) -> tuple[Poly, Poly, Poly]:
    """The greatest common divisor, and what is left of each without it."""
    if first.degree and second.degree:
        atoms = sorted({*first.atoms, *second.atoms})
        common, left, right = (from_ring(p, atoms) for p in to_ring(first, atoms).cofactors(to_ring(second, atoms)))
        if common.degree:
            return common, left, right
    return Poly.of(1), first, second


def content(*polys: Poly) -> Fraction:
    """The positive number that leaves whole coefficients with no common factor."""
    weights = [weight for poly in polys for weight in poly.terms.values()]
    return Fraction(gcd(*(w.numerator for w in weights)) or 1, lcm(*(w.denominator for w in weights)))


def as_fraction(term: Quantity) -> tuple[Poly, Poly]:
    """A numerator and a denominator with no common factor. Only a denominator that is no number counts as one."""
    top, bottom = Poly.of(0 if isinstance(term, Add) else 1), Poly.of(1)
    match term:
        case Add():
            for above, below in map(as_fraction, term.parts):
                _, own, other = cofactors(bottom, below)
                top, bottom = top * other + above * own, bottom * other
        case Mul():
            for above, below in map(as_fraction, term.parts):
                top, bottom = top * above, bottom * below
        case Div(dividend, divisor):
            (top, bottom), (above, below) = as_fraction(dividend), as_fraction(divisor)
            top, bottom = top * below, bottom * above
        case Pow(exponent, base):
            top, bottom = (part**exponent for part in as_fraction(base))
        case Neg(inner) | Alias(_, inner):
            top, bottom = as_fraction(inner)
            return -top if isinstance(term, Neg) else top, bottom
        case _:
            top = normal(term)
    _, top, bottom = cofactors(top, bottom)
    return (top * Fraction(1, number), Poly.of(1)) if (number := bottom.constant) else (top, bottom)
