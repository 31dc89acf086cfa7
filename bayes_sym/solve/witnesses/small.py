"""Points with small whole weights, tried by the thousand. They make the counterexamples that are easiest to check."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from ...kernel.theorem import Signed
from ..certificates.regions import Regions
from ..sizes import FEW_REGIONS
from .assembly import Point

SAMPLES = 3000
_PARAMETER_VALUES = (0, 1, 2, -1, 3, 0.5, 0.25, 0.75)


@lru_cache(16)
def _weights(sizes: tuple[int, ...], loose: int) -> tuple[Any, Any]:
    """Rows of whole weights for each diagram, lightest first, and values for the parameters."""
    import numpy

    chance = numpy.random.default_rng(0)
    tops = chance.choice([2, 2, 3, 3, 4, 6, 10], (SAMPLES, 1))
    weights = chance.integers(0, tops, (SAMPLES, sum(sizes)))
    weights[chance.random(weights.shape) >= chance.uniform(0.4, 1.6, (SAMPLES, 1))] = 0
    weights[::4] = chance.integers(1, tops[::4] + 1, weights[::4].shape)
    blocks = numpy.split(weights, numpy.cumsum(sizes)[:-1], axis=1) if sizes else []
    for block in blocks:
        block[block.sum(axis=1) == 0, 0] = 1
    # In a small diagram, a counterexample convinces more if every region can happen.
    penalty = 3 * (weights == 0).sum(axis=1) if sum(sizes) <= 8 else 0
    order = numpy.argsort(weights.sum(axis=1) + penalty, kind="stable")
    return [block[order] for block in blocks], chance.choice(_PARAMETER_VALUES, (SAMPLES, loose))


def small_point(constraints: Sequence[Signed], regions: Regions) -> Point | None:
    if len(regions.coordinates) > FEW_REGIONS or not all(regions.blocks):
        return None
    import numpy

    blocks, loose = _weights(tuple(map(len, regions.blocks)), len(regions.loose))
    values = dict(zip(regions.loose, loose.T, strict=True))
    for atoms, block in zip(regions.blocks, blocks, strict=True):
        values.update(zip(atoms, (block / block.sum(axis=1, keepdims=True)).T, strict=True))
    values |= {atom: sum(values[part] for part in form.atoms) for atom, form in regions.forms.items()}
    fits = numpy.ones(SAMPLES, dtype=bool)
    for poly, signs in constraints:
        scale = max((max(weight, -weight) for weight in poly.terms.values()), default=1)
        total: Any = sum(
            (float(weight / scale) * prod(values[atom] for atom in m) for m, weight in poly.terms.items()),
            numpy.zeros(SAMPLES),
        )
        fits &= numpy.isin(numpy.where(abs(total) > 1e-12, numpy.sign(total), 0), list(signs))
        if not fits.any():
            return None
    row = int(fits.argmax())
    point = {atom: Fraction(float(value)) for atom, value in zip(regions.loose, loose[row], strict=True)}
    for atoms, block in zip(regions.blocks, blocks, strict=True):
        point |= {
            atom: Fraction(int(weight), int(block[row].sum())) for atom, weight in zip(atoms, block[row], strict=True)
        }
    return point
