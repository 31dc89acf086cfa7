"""A bound with a square root in it, from bounds that have none."""

from collections.abc import Callable

from ...kernel.polynomial import normal
from ...kernel.theorem import SIGNS, Signed, assume, by_contradiction, combine, multiply, signed, square_root
from ...language import Text
from ...terms.arithmetic import ZERO, Pow, Relation, Sqrt, number
from ...terms.quantities import parameters, probabilities
from ...theory.tools.algebra import constant, contradict
from ...theory.tools.powers import without_squares
from ...verdict.evidence import Proof
from ..proofs import concluded


def by_squaring(goal: Relation, prove: Callable[[Relation], Proof | None]) -> Proof | None:
    """x ≥ a + k sqrt(n) is u ≥ k sqrt(n) for u = x - a. That follows from u² and, if k > 0, from the sign of u."""
    bound, side = normal(goal.right), {">": 1, ">=": 1, "<": -1, "<=": -1}.get(goal.sign)
    if not side or bound.degree != 1 or len(bound.atoms) != 1 or probabilities(goal.right) or parameters(goal.right):
        return None
    (atom,) = bound.atoms
    if not isinstance(atom.term, Sqrt) or not (radicand := normal(atom.term.operand).constant):
        return None
    offset, weight = bound.terms.get((), 0), side * bound.terms[atom,]
    shifted = goal.left - number(offset) if offset > 0 else goal.left + number(-offset) if offset else goal.left
    part = shifted if side > 0 else number(offset) - goal.left
    strict = "" if goal.sign in "<>" else "="
    needed = [Relation((">" if weight > 0 else "<") + strict, Pow(2, part), number(weight**2 * radicand))]
    if weight > 0:
        needed.append(Relation(">=", part, ZERO))
    proofs = []
    for claim in needed:
        if (proof := prove(claim)) is None:
            return None
        proofs.append(proof)
    squared, root_sign = square_root(atom.term, constant(radicand))
    denial, total = assume(signed(goal).negation), normal(part) + root_sign.poly * weight
    if weight > 0:
        other = combine(Signed(total, SIGNS[">" if strict else ">="]), [(-side, denial), (2, proofs[1].theorem)])
    else:
        other = combine(Signed(total, SIGNS["<" if strict else "<="]), [(side, denial), (2 * weight, root_sign)])
    falsehood = contradict(proofs[0].theorem, without_squares(multiply(denial, other), atom, squared))
    theorem = by_contradiction(goal, falsehood)
    return concluded(Proof(theorem, list(map(concluded, proofs))), Text("taking square roots"))
