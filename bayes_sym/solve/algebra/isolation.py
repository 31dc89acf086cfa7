"""A claim against an irrational number, from claims that have none."""

from collections.abc import Callable, Sequence

from ...conversion import conjugates
from ...evaluator.distribution import CONSTANTS
from ...evaluator.reals import sign
from ...evaluator.roots import only_root, polynomial_at
from ...kernel.theorem import Theorem, assume, by_contradiction, combine, conjoin, signed
from ...terms.arithmetic import MIRRORED, ZERO, Quantity, Relation, number
from ...theory.tools.writing import power_of, scaled, signed_total
from .line import between, close_to

Prover = Callable[[Relation, Sequence[Theorem]], Theorem | None]  # of a claim, from further suppositions


def by_isolation(goal: Relation, prove: Prover) -> Theorem | None:
    """x ≥ r, where r is the only root of p from a to b: x > a, and p(x) has the sign of p(b) wherever x < b."""
    unknown, value = goal.left, CONSTANTS.value(goal.right)
    weights, roots, at = conjugates(value)
    before, _, after = [None, *roots, None][at : at + 3]
    # The further out a limit is, the easier it is to prove.
    low = between(before, value if before is not None else min(0, close_to(value)))
    high = between(value if after is not None else max(1, close_to(value)), after)
    limits = [Relation(">", unknown, number(low)), Relation("<", unknown, number(high))]
    turn = goal.sign if sign(polynomial_at(weights, high)) > 0 else MIRRORED[goal.sign]
    denial, found = assume(signed(goal).negation), dict[Relation, Theorem | None]()
    if goal.sign != "=":
        # What the goal denies lies on one side of the root, and so within the limit on the other.
        limit = limits[goal.sign.startswith(">")]
        plain = Relation(MIRRORED[limit.sign], limit.right, goal.right)
        end = polynomial_at(weights, CONSTANTS.value(limit.right))
        own = combine(Relation(">" if end > 0 else "<", _polynomial(weights, limit.right), ZERO))
        ends = between(before, low), between(high, after)
        around = [combine(Relation(relation, limit.right, number(e))) for relation, e in zip("><", ends, strict=True)]
        found[limit] = combine(limit, [(1, denial), (-1, only_root(plain, weights, own, *around))])
    supposed = list(filter(None, found.values()))
    premises = []
    for claim in (Relation(turn, _polynomial(weights, unknown), ZERO), *limits):
        if (theorem := found.get(claim) or prove(claim, supposed)) is None:
            return None
        premises.append(theorem)
    return by_contradiction(goal, conjoin(denial, only_root(goal, weights, *premises)))


def _polynomial(weights: Sequence[int], unknown: Quantity) -> Quantity:
    powers = [[power_of(unknown, power)] if power else [] for power in reversed(range(len(weights)))]
    return signed_total(scaled(weight, factors) for weight, factors in zip(weights, powers, strict=True) if weight)
