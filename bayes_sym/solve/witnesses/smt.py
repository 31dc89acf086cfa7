"""Points from z3, for constraints that stay non-linear. They may be irrational."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from threading import Thread
from typing import Any

import mpmath
import sympy

from ...clock import seconds_left, watched
from ...evaluator.reals import Number, exact
from ...kernel.diagram import COMPARISONS
from ...kernel.polynomial import Poly
from ...kernel.theorem import Signed
from ...terms.numerals import fraction_text
from ...theory.tools.writing import SIGN_OF
from ..certificates.regions import Regions
from .assembly import Point

MOST_UNKNOWNS = 70
MOST_WITH_NO_TIMER = 6
DIGITS_A_WEIGHT = 14
STEPS_A_SECOND = 200_000


class NoPoint(Exception):
    """z3 says that there is none. That proves nothing, but further looking would be a waste."""


def smt_point(constraints: Sequence[Signed], regions: Regions, seconds: float) -> Point | None:
    atoms = regions.unknowns
    # z3's timer is a thread, and z3 ends the process if it cannot start one. Its count of steps then stands in, but
    # in a large system one step can take minutes.
    has_timer = _can_start_a_thread()
    if len(atoms) > (MOST_UNKNOWNS if has_timer else MOST_WITH_NO_TIMER):
        return None
    import z3

    context = z3.Context()
    unknowns = {atom: z3.Real(f"x{position}", context) for position, atom in enumerate(atoms)}

    def expression(poly: Poly, of: dict) -> Any:
        terms = [
            z3.Product(z3.RealVal(fraction_text(Fraction(weight)), context), *map(of.get, m))
            for m, weight in poly.terms.items()
        ]
        return z3.Sum(z3.RealVal(0, context), *terms)

    every = unknowns | {atom: expression(form, unknowns) for atom, form in regions.forms.items()}
    seconds = min(seconds, seconds_left())
    if has_timer:
        solver = z3.SolverFor("QF_NRA", ctx=context)
        solver.set("timeout", int(1000 * seconds) + 1)
    else:
        solver = z3.Tactic("qfnra-nlsat", context).solver()
        solver.set("rlimit", int(STEPS_A_SECOND * seconds) + 1)
    solver.add(
        *(unknowns[atom] >= 0 for atom in regions.coordinates),
        *(expression(total, unknowns) == 1 for total in regions.totals),
    )
    solver.add(*(COMPARISONS[SIGN_OF[signs]](expression(poly, every), 0) for poly, signs in constraints))
    verdict = solver.check()
    if verdict == z3.unsat:
        raise NoPoint
    if verdict == z3.unknown:
        # z3 takes Ctrl-C for itself while it runs.
        if "keyboard" in solver.reason_unknown():
            raise KeyboardInterrupt
        return None
    values = [solver.model().eval(unknown, model_completion=True) for unknown in unknowns.values()]
    return dict(zip(unknowns, _numbers(values), strict=True))


def _can_start_a_thread() -> bool:
    try:
        Thread().start()
    except RuntimeError:
        return False
    return True


def _numbers(values: Sequence[Any]) -> Iterator[Number]:
    """Irrational ones in terms of one root where they can be, as arithmetic with several roots is very slow."""
    irrational = [value for value in values if hasattr(value, "poly")]
    base = max(irrational, key=lambda value: len(value.poly()), default=None)
    root: Number = None if base is None else _root(base)
    for value in values:
        if not hasattr(value, "poly"):
            yield value.as_fraction()
        elif weights := _in_powers(value, base):
            yield sum(weight * root**power for power, weight in enumerate(weights))
        else:
            yield _root(value)


@watched
def _root(value: Any) -> Number:
    polynomial = sympy.Poly([int(c.as_fraction()) for c in reversed(value.poly())], sympy.Symbol("x"))
    close = sympy.Rational(value.approx(30).as_fraction())
    return exact(min(polynomial.real_roots(), key=lambda root: abs((root - close).evalf(35))))


@watched
def _in_powers(value: Any, base: Any) -> list[Fraction] | None:
    """A guess from their digits."""
    degree = len(base.poly()) - 1
    digits = DIGITS_A_WEIGHT * (degree + 3)
    with mpmath.workdps(digits):
        near, root = (mpmath.mpmathify(each.approx(digits + 10).as_fraction()) for each in (value, base))
        found = mpmath.pslq([near, *(root**n for n in range(degree))], maxcoeff=10**8, maxsteps=10_000)
    return [Fraction(-weight, found[0]) for weight in found[1:]] if found and found[0] else None
