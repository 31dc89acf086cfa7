"""The kernel's polynomials in SymPy's polynomial rings, for factoring and elimination."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import sympy

from ..clock import tick
from ..kernel.polynomial import Atom, Poly


@cache
def _ring(size: int, order: str) -> Any:
    return sympy.ring([f"x{position}" for position in range(size)], sympy.QQ, order)[0]


def to_ring(poly: Poly, atoms: Sequence[Atom], order: str = "lex") -> Any:
    terms = {
        tuple(map(monomial.count, atoms)): sympy.QQ(c.numerator, c.denominator) for monomial, c in poly.terms.items()
    }
    return _ring(len(atoms), order).from_dict(terms)


def from_ring(element: Any, atoms: Sequence[Atom]) -> Poly:
    terms = {}
    for powers, coefficient in element.items():
        monomial = tuple(sorted(atom for atom, power in zip(atoms, powers, strict=True) for _ in range(power)))
        top, bottom = int(coefficient.numerator), int(coefficient.denominator)
        terms[monomial] = top if bottom == 1 else Fraction(top, bottom)
    return Poly(terms)


@lru_cache(maxsize=1000)
def factors(poly: Poly) -> list[tuple[Poly, int]]:
    """The irreducible factors with their powers, leaving out the number in front. Equal factors compare equal."""
    tick()
    atoms = sorted(poly.atoms)
    if not atoms:
        return []
    return [(from_ring(factor, atoms), power) for factor, power in to_ring(poly, atoms).factor_list()[1]]
