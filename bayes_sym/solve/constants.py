"""Whether a quantity is constant: a witness suggests its value, which is then proved or refuted."""

from fractions import Fraction
from itertools import count

import sympy

from ..clock import watched
from ..conversion import as_value, conjugates
from ..evaluator.reals import Number, Real, sign
from ..evaluator.roots import only_root
from ..kernel.induction import power_order
from ..kernel.polynomial import normal
from ..kernel.theorem import assume, by_contradiction, signed
from ..language import Text
from ..terms.arithmetic import ZERO, Parameter, Quantity, Relation, equation, number
from ..terms.base import find
from ..terms.functions import Power
from ..terms.quantities import Measure
from ..theory.tools.algebra import contradict
from ..theory.tools.writing import power_of, scaled, signed_total
from ..verdict.evidence import Proof, Step
from .claims import Decision, proof_of, prove_or_refute
from .elimination.unknowns import solved_for
from .proofs import concluded
from .search import Search, plain_rewriter
from .witnesses.from_means import fixed_by_means
from .witnesses.points import EFFORTS


def constant_value(search: Search, quantity: Quantity, efforts: range = EFFORTS) -> Decision:
    """A proof that the quantity always has the witness's value, or a distribution in which it has another."""
    if isinstance(quantity, Parameter) and (
        proof := solved_for(search, quantity)
        or fixed_by_means(plain_rewriter(search.index)).get(quantity)
        or _as_an_exponent(search, quantity, efforts)
    ):
        return proof
    value = search.example.value(quantity)
    if isinstance(value, Real):
        return _algebraic(search, quantity, value, efforts)
    return prove_or_refute(search, equation(quantity, number(value)), efforts)


def _as_an_exponent(search: Search, letter: Parameter, efforts: range) -> Proof | None:
    """n = 5, from (1/2)^n = 1/32."""
    for power in (own for statement in search.relevant for own in find(statement, Power, stop=Measure)):
        base = normal(power.base).constant or 0
        if base <= 0 or base == 1 or (normal(power.exponent) - normal(letter)).constant is None:
            continue
        if proof := proof_of(search, equation(power, number(search.example.value(power))), efforts):
            goal = equation(letter, number(search.example.value(letter)))
            apart = power_order(Power(power.base, letter - goal.right), assume(signed(goal).negation))
            theorem = by_contradiction(goal, contradict(apart, proof.theorem))
            return Proof(theorem, [concluded(proof), Step("algebra", theorem, Text("comparing the exponents"))])
    return None


def _algebraic(search: Search, quantity: Quantity, value: Real, efforts: range) -> Decision:
    coefficients, roots, at = conjugates(value)
    powers = [[power_of(quantity, power)] if power else [] for power in reversed(range(len(coefficients)))]
    vanishes = equation(
        signed_total(scaled(c, factors) for c, factors in zip(coefficients, powers, strict=True) if c), ZERO
    )
    low = _separating(value, roots[at - 1] if at else None, -1)
    high = _separating(value, roots[at + 1] if at + 1 < len(roots) else None, 1)
    proofs = []
    for goal in (vanishes, Relation(">", quantity, number(low)), Relation("<", quantity, number(high))):
        if not isinstance(found := prove_or_refute(search, goal, efforts), Proof):
            return found
        proofs.append(found)
    theorem = only_root(equation(quantity, as_value(value)), coefficients, *(proof.theorem for proof in proofs))
    return concluded(Proof(theorem, list(map(concluded, proofs))), Text("the only root between those bounds"))


@watched
def _separating(value: Real, neighbour: Number | None, side: int) -> Fraction:
    """A simple fraction between a root and the next one. The further out it is, the easier the bound is to prove."""
    whole = int(sympy.floor(value.expression))
    if neighbour is None:
        return Fraction(max(whole + 1, 2) if side > 0 else min(whole, -1))
    for bottom in count(1):
        near = int((sympy.ceiling if side > 0 else sympy.floor)(value.expression * bottom))
        for top in (near + side, near):
            if sign(neighbour - Fraction(top, bottom)) == side:
                return Fraction(top, bottom)
    raise ValueError(neighbour)
