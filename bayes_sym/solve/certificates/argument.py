"""A certificate as a proof that a student can follow."""

from ...kernel.theorem import Signed, hypotheses
from ...verdict.evidence import Proof
from ..sizes import FEW_REGIONS
from .certificate import Certificate, Product
from .identity import certified
from .linear_argument import LinearLines
from .polynomial_system import PolynomialSystem
from .product_argument import ProductLines


def argued(system: PolynomialSystem, certificate: Certificate, goal: Signed) -> Proof:
    multiplier, terms, regions = certificate
    theorem = certified(certificate, goal)
    is_linear = (
        goal.poly.degree <= 1
        and all(len(product.premises) + len(product.monomial) <= 1 and not product.square for _, product in terms)
        and all(product == Product() for _, product in multiplier)
        and all(premise.theorem.poly.degree <= 1 for premise in certificate.premises)
    )
    # Where the regions are the whole argument, they are shown.
    is_bare_identity = not terms and 2 < len(regions.coordinates) <= FEW_REGIONS
    if is_linear and not is_bare_identity:
        linear = LinearLines(system, regions)
        lines = linear.showing(goal.poly, terms) if multiplier else linear.contradiction(terms)
    else:
        products = ProductLines(system, certificate)
        lines = products.showing(goal) if multiplier else products.contradiction()
    used = hypotheses(theorem) if regions.nulls else set()
    nulls = [p for p in system.premises if used and system.as_null(p) and hypotheses(p.theorem) <= used]
    earlier = [item for premise in (*certificate.premises, *nulls) for item in system.working(premise)]
    return Proof(theorem, [*earlier, *lines])
