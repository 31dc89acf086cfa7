"""That a formula in the parameters is not zero, because it is a factor of something that is not."""

from typing import TYPE_CHECKING

from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import NOUGHT, Signed, Theorem, assume, by_contradiction, combine, multiply
from ...lemmas.algebra import absurd, clash, constant
from ...lemmas.guards import Guards, NotShown
from ...lemmas.writing import written
from ...terms.events import variables
from ...terms.quantities import Sqrt, probabilities
from ...terms.statements import Relation
from ..polynomials import factors

if TYPE_CHECKING:
    from .solver import Textbook


def nonzero_formula(condition: Relation, guards: "Textbook") -> Theorem:
    if condition.sign == ">=":
        raise NotShown(condition)
    goal = Signed(normal(condition.left), frozenset({-1, 1}))
    vanishes = guards.clear(assume(goal.negation), condition.left)
    if falsehood := absurd(vanishes):
        return by_contradiction(goal, falsehood)
    if vanishes.poly.constant is not None:
        raise NotShown(condition)
    known = _nonzero_factors(guards)
    product = constant(1)
    for factor, power in factors(vanishes.poly):
        own = _factor_of(factor, known[factor]) if factor in known else _by_signs(factor, guards)
        if own is None:
            raise NotShown(condition)
        for _ in range(power):
            product = multiply(product, own)
    return by_contradiction(goal, clash(vanishes, product))


def _by_signs(factor: Poly, solver: "Textbook") -> Theorem | None:
    """By the facts that are about parameters alone, such as b > 0, or by the size of a square root."""
    has_root = any(isinstance(atom.term, Sqrt) for atom in factor.atoms)
    if not has_root and all(map(variables, solver.knowledge.statements)):
        return None
    from ..general.signs import sign_from_parameters

    return sign_from_parameters(solver, written(factor), ("<", ">"))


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
        rest *= other ** (power - (other == factor))
    goal = Signed(factor, frozenset({-1, 1}))
    vanishes = combine(Signed(factor * rest, NOUGHT), [(rest, assume(goal.negation))])
    return by_contradiction(goal, clash(whole, vanishes))
