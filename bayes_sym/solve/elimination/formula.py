"""Guesses a formula in the parameters by elimination, with a witness to choose among factors. Proof comes after."""

from math import prod
from typing import Any

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...evaluator.distribution import Distribution
from ...evaluator.reals import sign
from ...kernel.polynomial import Atom, Poly, normal
from ...terms.arithmetic import Parameter, Quantity, Relation
from ...terms.quantities import measures
from ...theory.tools.algebra import atom_of, coefficients
from ...theory.tools.writing import size
from ..algebra.polynomials import cofactors, factors, resultant
from ..certificates.polynomial_system import PolynomialSystem

UNKNOWN = Parameter("\0unknown")


def as_ratio(system: PolynomialSystem, quantity: Quantity) -> tuple[Poly, Poly]:
    """The quantity as top / bottom in the system's own atoms, with common factors cancelled."""
    negated = system.negated(Relation(">=", quantity, UNKNOWN)).theorem.poly
    rest, bottom = coefficients(negated, atom_of(normal(UNKNOWN)))
    _, rest, bottom = cofactors(rest, bottom)
    return -rest, bottom


@watched
def guess_formula(system: PolynomialSystem, quantity: Quantity, witness: Distribution) -> Quantity | None:
    top, bottom = as_ratio(system, quantity)
    regions, unknown = system.regions([top, bottom]), atom_of(normal(UNKNOWN))

    def vanishes(poly: Poly) -> bool:
        def value(atom: Atom) -> Any:
            return witness.value(quantity if atom == unknown else regions.terms[atom])

        return not sign(sum(weight * prod(map(value, monomial)) for monomial, weight in poly.terms.items()))

    def essential(poly: Poly) -> list[Poly]:
        return [poly] if poly.degree == 1 else [factor for factor, _ in factors(poly) if vanishes(factor)][:1]

    equations = [premise.theorem.poly for premise in system.premises if premise.is_equation]
    polys = [
        found for poly in (*equations, bottom * normal(UNKNOWN) - top) for found in essential(regions.reduced(poly))
    ]
    others = [atom for atom in regions.loose if regions.terms[atom] is quantity or measures(regions.terms[atom])]
    hidden = [*regions.coordinates, *others]
    # Of the parameters that the facts tie together, the later are written in terms of the earlier.
    for atom in (*hidden, *reversed(regions.loose)):
        holders = [poly for poly in polys if atom in poly.atoms]
        pivots = [poly for poly in holders if not vanishes(coefficients(poly, atom)[-1])]
        if atom not in hidden:
            pivots = [poly for poly in pivots if unknown not in poly.atoms and len(coefficients(poly, atom)) == 2]
        if pivots:
            pivot = min(
                pivots,
                key=lambda poly: (unknown in poly.atoms, len(coefficients(poly, atom)), poly.degree, len(poly.terms)),
            )
            polys = [poly for poly in polys if atom not in poly.atoms]
            polys += [
                found for poly in holders if poly is not pivot for found in essential(resultant(poly, pivot, atom))
            ]
    for poly in polys:
        parts = coefficients(poly, unknown)
        if len(parts) == 2 and not vanishes(parts[1]) and set(poly.atoms).isdisjoint(hidden):
            value = sympy.cancel(-system.written(parts[0]).to_sympy() / system.written(parts[1]).to_sympy())
            return min(as_quantity(sympy.factor(value)), as_quantity(value), key=size)
    return None
