"""That a formula in the parameters is not zero: as a factor of something that is not, or by its letters' ranges."""

from collections.abc import Callable, Mapping
from itertools import product

from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, assume, by_contradiction, combine, multiply
from ...terms.arithmetic import Relation
from ...terms.quantities import probabilities
from ...theory.tools.algebra import absurd, coefficients, contradict, multiplied, substituted
from ...theory.tools.guards import Guards, NotShown
from ..algebra.polynomials import factors

MOST_LETTERS = 6


def nonzero_formula(condition: Relation, guards: Guards, by_signs: Callable[[Poly], Theorem | None]) -> Theorem:
    if condition.sign == ">=":
        raise NotShown(condition)
    goal = Signed(normal(condition.left), SIGNS["!="])
    vanishes = guards.clear(assume(goal.negation), condition.left)
    if falsehood := absurd(vanishes):
        return by_contradiction(goal, falsehood)
    if vanishes.poly.constant is not None:
        raise NotShown(condition)
    known = _nonzero_factors(guards)
    signs = []
    for factor, power in factors(vanishes.poly):
        own = _factor_of(factor, known[factor]) if factor in known else by_signs(factor)
        if own is None:
            raise NotShown(condition)
        signs += [own] * power
    return by_contradiction(goal, contradict(vanishes, multiplied(signs)))


def _nonzero_factors(guards: Guards) -> dict[Poly, Theorem]:
    """Each irreducible factor of a formula that is known not to be zero, with that formula's theorem."""
    found = {}
    for theorem in list(guards.known.values()):
        atoms = [atom.term for atom in theorem.poly.atoms]
        if 0 not in theorem.signs and atoms and not any(map(probabilities, atoms)):
            for term in atoms:
                theorem = guards.clear(theorem, term)
            found.update({factor: theorem for factor, _ in factors(theorem.poly)})
    return found


def _factor_of(factor: Poly, whole: Theorem) -> Theorem:
    rest = Poly.of(1)
    for other, power in factors(whole.poly):
        rest *= other ** (power - 1 if other == factor else power)
    goal = Signed(factor, SIGNS["!="])
    vanishes = combine(Signed(factor * rest, IS_ZERO), [(rest, assume(goal.negation))])
    return by_contradiction(goal, contradict(whole, vanishes))


def by_corners(poly: Poly, chances: Mapping[Atom, tuple[Theorem, Theorem]]) -> Theorem | None:
    """The sign of a formula that is linear in each letter t, from t ≥ 0 and 1 - t ≥ 0. It is least at a corner."""
    if len(poly.atoms) > MOST_LETTERS or any(len(coefficients(poly, own)) > 2 for own in poly.atoms):
        return None
    corners = product(map(Poly.of, (0, 1)), repeat=len(poly.atoms))
    values = [substituted(poly, dict(zip(poly.atoms, corner, strict=True))).constant or 0 for corner in corners]
    for side, sign in ((1, ">"), (-1, "<")):
        if (least := min(side * value for value in values)) > 0:
            return combine(Signed(poly, SIGNS[sign]), [(side, _not_negative(poly * side - least, chances))])
    return None


def _not_negative(poly: Poly, chances: Mapping[Atom, tuple[Theorem, Theorem]]) -> Theorem:
    """f(t) = (1 - t) f(0) + t f(1)."""
    goal = Signed(poly, SIGNS[">="])
    if poly.constant is not None:
        return combine(goal)
    at_0, slope = coefficients(poly, letter := poly.atoms[0])
    ends = (_not_negative(at_0 + slope, chances), _not_negative(at_0, chances))
    return combine(goal, [(1, multiply(*pair)) for pair in zip(chances[letter], ends, strict=True)])
