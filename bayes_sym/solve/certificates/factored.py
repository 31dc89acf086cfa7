"""The sign of a difference, from the signs of its factors."""

from collections.abc import Callable
from functools import reduce

from ...kernel.theorem import SIGNS, Signed, multiply, square
from ...language import Text
from ...terms.arithmetic import ZERO, Quantity, Relation
from ...terms.quantities import Prob
from ...theory.tools.algebra import constant, ratio, restate
from ...theory.tools.chain import Chain
from ...theory.tools.writing import SIGN_OF, power_of, scaled
from ...verdict.evidence import Item, Proof
from ..algebra.polynomials import factor_count, factors
from ..sizes import FEW_ATOMS
from .basis import Basis
from .polynomial_system import PolynomialSystem


def by_factors(system: PolynomialSystem, goal: Signed, prove: Callable[[Signed], Proof | None]) -> Proof | None:
    """For a goal with > or ≥. `prove` takes on each factor."""
    chain, poly = Chain(system.difference(goal.poly)), goal.poly
    if factor_count(poly) < 2 and len(poly.atoms) <= FEW_ATOMS:
        basis = Basis(system, system.regions([poly]), [], poly)
        if step := basis.step(chain.start):
            chain, poly = chain.then(*step[:3]), basis.of(poly)
    if factor_count(poly) < 2:
        return None
    whole, items, parts = constant(1), list[Item](), list[Quantity]()
    for factor, power in sorted(factors(poly), key=lambda pair: len(pair[0].terms)):
        if power % 2 == 0 and goal.signs == SIGNS[">="]:
            whole = multiply(whole, square(factor ** (power // 2)))
        else:
            proof = prove(Signed(factor, goal.signs)) or prove(Signed(factor := -factor, goal.signs))
            if proof is None or not proof.theorem.signs:
                return proof
            items += [] if isinstance(system.written(factor), Prob) and 0 in goal.signs else proof.items
            whole = reduce(multiply, [proof.theorem] * power, whole)
        parts.append(power_of(system.difference(factor), power))
    weight = ratio(poly, whole.poly) or 0
    if weight <= 0:
        return None
    chain.rearranged("algebra", scaled(weight, parts), Text("factoring"))
    reason = Text("no factor is negative") if 0 in goal.signs else Text("each factor is positive")
    chain.then("algebra", restate(Relation(SIGN_OF[goal.signs], chain.current, ZERO), whole), reason)
    return Proof(restate(goal, chain.theorem), [*items, *chain.steps])
