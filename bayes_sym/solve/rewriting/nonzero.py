"""That a formula in the parameters is not zero, because it is a factor of something that is not."""

from collections.abc import Callable

from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, assume, by_contradiction, combine
from ...terms.arithmetic import Relation
from ...terms.quantities import probabilities
from ...theory.tools.algebra import absurd, contradict, multiplied
from ...theory.tools.guards import Guards, NotShown
from ..algebra.polynomials import factors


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
