"""A certificate as a proof that a student can follow."""

from functools import partial

from ...kernel.polynomial import normal
from ...kernel.theorem import Signed, Theorem, hypotheses
from ...terms.arithmetic import Quantity
from ...theory.tools.algebra import ratio
from ...verdict.evidence import Item, Proof
from ..proofs import Worded
from .certificate import Certificate, Product
from .identity import certified
from .linear_argument import LinearLines
from .named_argument import by_named_steps
from .polynomial_system import PolynomialSystem
from .product_argument import ProductLines

Sides = tuple[Quantity, Quantity]


def argued(system: PolynomialSystem, certificate: Certificate, goal: Signed, sides: Sides | None = None) -> Proof:
    """`sides` are those of the claim as it was written."""
    theorem = certified(certificate, goal)
    return Proof(
        theorem, Worded(partial(_working, system, certificate, goal, theorem, sides)) if system.is_printed else ()
    )


def _working(
    system: PolynomialSystem, certificate: Certificate, goal: Signed, theorem: Theorem, sides: Sides | None
) -> list[Item]:
    used = hypotheses(theorem) if certificate.regions.nulls else set()
    nulls = [p for p in system.premises if used and system.as_null(p) and hypotheses(p.theorem) <= used]
    earlier = [item for premise in (*certificate.premises, *nulls) for item in system.working(premise)]
    if sides is None or not ratio(goal.poly, normal(sides[0]) - normal(sides[1])):
        sides = system.in_words(theorem).relation.parts
    return [*earlier, *_lines(system, certificate, goal, sides)]


def _lines(system: PolynomialSystem, certificate: Certificate, goal: Signed, sides: Sides) -> list[Item]:
    multiplier, terms, regions = certificate
    is_plain = all(product == Product() for _, product in multiplier)
    if multiplier and is_plain and (named := by_named_steps(system, regions, sides, goal.poly, terms)) is not None:
        return named
    is_linear = (
        goal.poly.degree <= 1
        and all(len(product.premises) + len(product.monomial) <= 1 and not product.square for _, product in terms)
        and all(premise.theorem.poly.degree <= 1 for premise in certificate.premises)
    )
    if is_linear and is_plain:
        linear = LinearLines(system, regions)
        if multiplier and (lines := linear.of_a_multiple(goal.poly, terms)):
            return lines
        return linear.showing(goal.poly, terms) if multiplier else linear.contradiction(terms)
    products = ProductLines(system, certificate)
    return products.showing(goal) if multiplier else products.contradiction()
