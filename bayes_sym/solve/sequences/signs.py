"""The sign of a formula with a letter in an exponent."""

from contextlib import suppress
from functools import partial

from ...kernel.polynomial import normal
from ...kernel.theorem import SIGNS, Claim, Signed, Theorem, combine, multiply, product_signs
from ...language import Text
from ...terms.arithmetic import ZERO, Add, Div, Neg, Parameter, Quantity, Relation, equation
from ...theory.tools.algebra import from_sides
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import at_least, has_powers, not_negative, sign_of_a_sum
from ...verdict.evidence import Proof, Step
from ..algebra.exponentials import in_lowest_terms
from ..proofs import worked
from ..rewriting.rewriter import Rewriter
from .letters import with_values


def _positive(solver: Rewriter, term: Quantity) -> Theorem | None:
    with suppress(NotShown):
        if (found := at_least(solver, term, 1) if isinstance(term, Parameter) else None) is not None:
            return combine(Relation(">", term, ZERO), [(1, found)])
        return found if -1 not in (found := solver.nonzero(term)).signs else None
    return None


def by_bounds(solver: Rewriter, goal: Claim) -> Theorem | None:
    return sign_of_a_sum(solver, goal, partial(_positive, solver))


def strict_sign(solver: Rewriter, quantity: Quantity) -> Theorem | None:
    claims = [Relation(sign, quantity, ZERO) for sign in "><"]
    if any(atom.term is quantity for atom in normal(quantity).atoms) and not isinstance(quantity, Parameter):
        return None  # a lone power has its sign from its base, and `by_bounds` would only ask for it again
    if not has_powers(normal(quantity)):
        return next(filter(None, (not_negative(solver, claim) for claim in claims)), None)
    return next(filter(None, (by_bounds(solver, claim) for claim in claims)), None)


def in_formulas(solver: Rewriter, claim: Relation) -> Proof | None:
    """Work out both sides, and compare the formulas."""
    used: dict[Proof, None] = {}
    left, right = (with_values(solver, side, used) for side in claim.parts)
    plain, gap = Relation(claim.sign, left.right, right.right), Add(left.right, Neg(right.right))
    if claim.sign == "=":
        found: Theorem | None = solver.identity(plain)
    elif (found := by_bounds(solver, plain)) is None and isinstance(lowest := in_lowest_terms(gap), Div):
        inverse, same = solver.inverse(lowest.bottom), solver.identity(equation(gap, lowest))
        above = by_bounds(solver, Signed(normal(lowest.top), product_signs(SIGNS[claim.sign], inverse.signs)))
        found = above and combine(plain, [(1, multiply(above, inverse)), (1, same)])
    if found is None:
        return None
    theorem = from_sides(claim, found, left, right)
    reason = Text("simplifying") if claim.sign == "=" else Text("by the size of each power")
    steps = [] if plain is claim or plain.left is plain.right else [Step("algebra", found, reason)]
    return Proof(theorem, [*worked(used), *steps])
