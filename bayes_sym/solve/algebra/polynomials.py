"""The kernel's polynomials in SymPy's polynomial rings, for factoring and elimination."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy

from ...clock import watched
from ...kernel.polynomial import Atom, Poly
from ...kernel.workspace import remembered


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


@remembered
@watched
def factors(poly: Poly) -> list[tuple[Poly, int]]:
    """The irreducible factors with their powers, leaving out the number in front. Equal factors compare equal."""
    atoms = sorted(poly.atoms)
    if not atoms:
        return []
    return [(from_ring(factor, atoms), power) for factor, power in to_ring(poly, atoms).factor_list()[1]]


@watched
def resultant(first: Poly, second: Poly, atom: Atom) -> Poly:
    others = sorted({*first.atoms, *second.atoms} - {atom})
    if not others:
        return Poly.of(0)
    return from_ring(to_ring(first, [atom, *others]).resultant(to_ring(second, [atom, *others])), others)
