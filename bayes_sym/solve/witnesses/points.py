"""The ways to find a point, from the quickest."""

from collections.abc import Iterator, Sequence

from ...kernel.theorem import Signed, signed
from ..certificates.polynomial_system import PolynomialSystem
from ..certificates.regions import Regions
from .assembly import Point
from .linear import linear_point, linearised_points
from .small import small_point
from .smt import smt_point

EFFORTS = range(4)


def constraints_of(system: PolynomialSystem) -> list[Signed]:
    return [signed(premise.theorem.claim) for premise in system.premises]


def points(constraints: Sequence[Signed], regions: Regions, effort: int, small: bool = False) -> Iterator[Point]:
    """What one level of effort adds to those below it. `small` asks for small numbers where they can be had."""
    is_linear = all(poly.degree <= 1 for poly, _ in constraints)
    if effort == 0 and (small or not is_linear) and (point := small_point(constraints, regions)) is not None:
        yield point
    if is_linear:
        if effort == 0 and (point := linear_point(constraints, regions)) is not None:
            yield point
        return
    if effort in (1, 2):
        yield from linearised_points(constraints, regions, 2 if effort == 1 else 12, seed=effort - 1)
    if effort and (point := smt_point(constraints, regions, (0.15, 0.6, 60)[effort - 1])) is not None:
        yield point
