"""Whether a quantity is constant: a witness suggests its value, which is then proved or refuted."""

from collections.abc import Sequence

from ..conversion import as_value
from ..evaluator.reals import Real
from ..kernel.induction import power_order
from ..kernel.polynomial import normal
from ..kernel.theorem import Theorem, assume, by_contradiction, signed
from ..language import Text
from ..terms.arithmetic import Parameter, Quantity, Relation, equation, number
from ..terms.base import find
from ..terms.functions import Power
from ..terms.quantities import Measure
from ..theory.tools.algebra import contradict
from ..verdict.evidence import Proof, Step
from .algebra.isolation import by_isolation
from .claims import Decision, proof_of, prove_or_refute
from .elimination.unknowns import with_unknowns
from .proofs import concluded
from .search import Search, plain_rewriter
from .witnesses.fixed_letters import fixed_by_one_fact
from .witnesses.points import EFFORTS


def constant_value(search: Search, quantity: Quantity, efforts: range = EFFORTS) -> Decision:
    """A proof that the quantity always has the witness's value, or a distribution in which it has another."""
    if isinstance(quantity, Parameter) and (
        proof := with_unknowns(search, quantity)
        or fixed_by_one_fact(plain_rewriter(search.index)).get(quantity)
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
    decisions: list[Decision] = []

    def prove(claim: Relation, supposed: Sequence[Theorem]) -> Theorem | None:
        decisions.append(found := prove_or_refute(search, claim, efforts))
        return found.theorem if isinstance(found, Proof) else None

    if (theorem := by_isolation(equation(quantity, as_value(value)), prove)) is None:
        return decisions[-1]
    proofs = [concluded(proof) for proof in decisions if isinstance(proof, Proof)]
    return concluded(Proof(theorem, proofs), Text("the only root between those bounds"))
