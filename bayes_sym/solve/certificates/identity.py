"""A certificate's theorem, through the kernel."""

from collections.abc import Sequence
from functools import reduce

from ...kernel import axioms
from ...kernel.polynomial import Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Claim, Signed, Theorem, combine, multiply, signed, square
from ...terms.quantities import Prob
from ...theory.tools.algebra import absurd, constant, divide_out, modulo, of_atom, positive_square
from .certificate import Certificate, Product
from .regions import Regions

Terms = Sequence[tuple[Rational, Product]]


def by_regions(regions: Regions, goal: Claim, start: Theorem | None = None) -> Theorem:
    """The goal, which is `start`, or an identity, once every probability is written as a sum of regions."""
    return modulo(goal, regions.equations(signed(goal).poly - (start.poly if start else 0)), start)


def _product_theorem(product: Product, regions: Regions) -> Theorem:
    factors = [positive_square(p.theorem) if -1 in p.theorem.signs else p.theorem for p in product.premises]
    for atom in dict.fromkeys(product.monomial):
        term, power = regions.terms[atom], product.monomial.count(atom)
        if isinstance(term, Prob):
            factors += [axioms.nonnegative(term.event)] * power
        else:
            factors.append(square(of_atom(atom) ** (power // 2)))
    return reduce(multiply, factors, square(product.square.base) if product.square else constant(1))


def sum_theorem(terms: Terms, regions: Regions) -> Theorem:
    """The sign of a weighted sum of products."""
    weighted: list[tuple[Rational | Poly, Theorem]] = []
    for weight, product in terms:
        if product.premises and product.premises[0].is_equation:
            weighted.append((Poly({product.monomial: weight}), product.premises[0].theorem))
        else:
            weighted.append((weight, _product_theorem(product, regions)))
    signs = {theorem.signs for _, theorem in weighted}
    known = SIGNS[">"] if SIGNS[">"] in signs else SIGNS[">="] if signs - {IS_ZERO} else IS_ZERO
    return combine(Signed(Poly.sum((1, theorem.poly * weight) for weight, theorem in weighted), known), weighted)


def certified(certificate: Certificate, goal: Signed) -> Theorem:
    """The goal. With no multiplier, the premises clash, and this is falsehood."""
    multiplier, terms, regions = certificate
    rest = sum_theorem(terms, regions)
    if not multiplier:
        zero = by_regions(regions, Signed(Poly.of(0), rest.signs), rest)
        return absurd(zero) or zero
    factor = sum_theorem(multiplier, regions)
    return divide_out(goal, factor, by_regions(regions, Signed(factor.poly * goal.poly, rest.signs), rest))
