"""The sign of a product, from the signs of its factors."""

from collections.abc import Callable

from ...kernel.theorem import SIGNS, Signed, multiply, square
from ...language import Text
from ...terms.arithmetic import ZERO, Pow, Quantity, Relation
from ...theory.tools.algebra import constant, ratio, restate
from ...theory.tools.chain import Chain
from ...theory.tools.writing import SIGN_OF, scaled
from ...verdict.evidence import Item, Proof
from ..algebra.polynomials import factors
from .polynomial_system import PolynomialSystem


def by_factors(system: PolynomialSystem, goal: Signed, prove: Callable[[Signed], Proof | None]) -> Proof | None:
    """For a goal with > or ≥. `prove` takes on each factor."""
    if goal.poly.degree < 2 or sum(power for _, power in factors(goal.poly)) < 2:
        return None
    whole, items, parts = constant(1), list[Item](), list[Quantity]()
    for factor, power in factors(goal.poly):
        if power % 2 == 0 and goal.signs == SIGNS[">="]:
            whole = multiply(whole, square(factor ** (power // 2)))
        else:
            proof = prove(Signed(factor, goal.signs)) or prove(Signed(factor := -factor, goal.signs))
            if proof is None or not proof.theorem.signs:
                return proof
            items += proof.items
            for _ in range(power):
                whole = multiply(whole, proof.theorem)
        parts.append(system.difference(factor) if power == 1 else Pow(power, system.difference(factor)))
    weight = ratio(goal.poly, whole.poly) or 0
    if weight <= 0:
        return None
    chain = Chain(system.difference(goal.poly)).rearranged("algebra", scaled(weight, parts), Text("factoring"))
    reason = Text("no factor is negative") if 0 in goal.signs else Text("each factor is positive")
    chain.then("algebra", restate(Relation(SIGN_OF[goal.signs], chain.current, ZERO), whole), reason)
    return Proof(restate(goal, whole), [*items, *chain.steps])
