"""The value of a quantity that the textbook rules do not reach: a witness suggests it, and then it is proved."""

from contextlib import suppress
from fractions import Fraction
from itertools import count, islice

import sympy

from ...derivation.steps import Chain, Item, Step, without_repeats
from ...kernel.evaluator import Distribution
from ...kernel.reals import Number, Real, exact, sign
from ...kernel.theorem import only_root, rewrite
from ...language import Text
from ...lemmas.conditional import definition
from ...lemmas.guards import NotShown, carry_denominators
from ...lemmas.writing import scaled, signed_total
from ...terms.events import OMEGA
from ...terms.quantities import ZERO, Parameter, Pow, Prob, Quantity, number, parameters, probabilities
from ...terms.statements import Relation, equation
from ..decide import decide
from ..general.formula import guess_formula
from ..general.premise import Proof
from ..general.prover import prove
from ..general.regions import TooLarge
from ..inquiry import Inquiry
from ..textbook.arithmetic import work_out
from ..textbook.known import Known
from ..textbook.unknowns import solved_for
from ..witness.linear import linearised_points
from ..witness.points import EFFORTS, constraints_of
from .counterexample import as_value

MOST_TO_COMPARE = 20  # facts


def constant_value(
    inquiry: Inquiry, quantity: Quantity, witness: Distribution, efforts: range = EFFORTS
) -> Proof | Distribution | None:
    """A proof that the quantity always has the witness's value, or a distribution in which it has another."""
    if isinstance(quantity, Parameter) and (proof := solved_for(inquiry, quantity, witness)):
        return proof
    value = witness.value(quantity)
    if isinstance(value, Real):
        return _algebraic(inquiry, quantity, value, efforts)
    return decide(inquiry, equation(quantity, number(value)), efforts)


def _algebraic(inquiry: Inquiry, quantity: Quantity, value: Real, efforts: range) -> Proof | Distribution | None:
    polynomial = sympy.minimal_polynomial(value.expression, polys=True)
    coefficients = list(map(int, polynomial.all_coeffs()))
    powers = [
        [quantity if power == 1 else Pow(power, quantity)] * (power > 0) for power in reversed(range(len(coefficients)))
    ]
    vanishes = equation(
        signed_total(scaled(c, factors) for c, factors in zip(coefficients, powers, strict=True) if c), ZERO
    )
    roots = [exact(root) for root in polynomial.real_roots()]
    at = next(position for position, root in enumerate(roots) if not sign(root - value))
    low = _separating(value, roots[at - 1] if at else None, -1)
    high = _separating(value, roots[at + 1] if at + 1 < len(roots) else None, 1)
    proofs = []
    for goal in (vanishes, Relation(">", quantity, number(low)), Relation("<", quantity, number(high))):
        if not isinstance(found := decide(inquiry, goal, efforts), Proof):
            return found
        proofs.append(found)
    theorem = only_root(equation(quantity, as_value(value)), coefficients, *(proof.theorem for proof in proofs))
    items = [item for proof in proofs for item in proof.concluded()]
    return Proof(
        theorem, without_repeats([*items, Step("algebra", theorem, Text("the only root between those bounds"))])
    )


def _separating(value: Real, neighbour: Number | None, side: int) -> Fraction:
    """A simple fraction between a root and the next one. The further out it is, the easier the bound is to prove."""
    whole = int(sympy.floor(value.expression))
    if neighbour is None:
        return Fraction(max(whole + 1, 2) if side > 0 else min(whole, -1))
    for bottom in count(1):
        near = int(sympy.floor(value.expression * bottom)) + (side > 0)
        for top in (near + side, near):
            if sign(neighbour - Fraction(top, bottom)) == side:
                return Fraction(top, bottom)
    raise ValueError(neighbour)


def formula_value(
    inquiry: Inquiry, quantity: Quantity, witness: Distribution
) -> tuple[Inquiry, Proof, Distribution] | None:
    """A formula in the parameters, with the inquiry that also assumes its denominators."""
    if not any(map(parameters, inquiry.general.relevant)):
        return None
    system = inquiry.general.system([quantity], keep_parameters=True)
    regions = system.regions()
    found = linearised_points(constraints_of(system), regions, 8, seed=1)
    generic = filter(None, (inquiry.general.distribution(system, regions, point) for point in found))
    # A witness on the edge of what the facts allow can mislead the guess, so a few are tried.
    guesses = (guess_formula(system, quantity, guide) for guide in (*islice(generic, 2), witness))
    tried = []
    for formula in guesses:
        if formula is not None and formula not in tried:
            tried.append(formula)
            provided = Inquiry(inquiry.knowledge, [*inquiry.terms, formula])
            if provided.witness and isinstance(proof := decide(provided, equation(quantity, formula)), Proof):
                return provided, proof, provided.witness
    return None


def by_parts(inquiry: Inquiry, quantity: Quantity, witness: Distribution) -> Known | None:
    """By the definition, where a linear argument fixes each joint probability and each condition on its own."""
    solver, used = inquiry.textbook, []
    with suppress(TooLarge, NotShown):
        unfolded = [definition(prob, solver) for prob in probabilities(quantity) if prob.given is not OMEGA]
        carry_denominators(solver, quantity, unfolded)
        chain = Chain(quantity).then("definition", rewrite(quantity, unfolded), Text("definition"))
        for prob in probabilities(chain.current):
            value, known = witness.value(prob), solver.value(prob)
            if isinstance(value, Real) or parameters(quantity):
                return None
            system = inquiry.general.system([prob])
            proof = prove(system, equation(prob, system.styled(number(value))), 0)
            steps = [item for item in proof.concluded() if isinstance(item, Step)] if proof else []
            if proof and len(steps) >= len(proof.items) and not (known and len(known.working(set())) <= len(steps) + 2):
                known = Known(proof.theorem, steps)
            if known is None or parameters(known.value):
                return None
            used.append(Known(known.as_value_of(prob), known.steps, known.children, known.fact))
        if chain.current is quantity and isinstance(quantity, Prob):
            return Known(
                used[0].theorem, used[0].steps[-1:], [Known(used[0].theorem, used[0].steps[:-1], used[0].children)]
            )
        return solver.substituted(chain, used) if used else None
    return None


def shorter(inquiry: Inquiry, quantity: Quantity, known: Known, witness: Distribution) -> Known:
    other = by_parts(inquiry, quantity, witness) if len(inquiry.general.relevant) <= MOST_TO_COMPARE else None
    return other if other and 1.3 * len(other.working(set())) < len(known.working(set())) else known


def with_fixed_parameters(inquiry: Inquiry, known: Known, witness: Distribution) -> tuple[list[Item], Known]:
    """Put into a formula the parameters that the facts fix. Also gives the working that fixes them."""
    fixed = [constant_value(inquiry, parameter, witness, EFFORTS[:2]) for parameter in parameters(known.value)]
    proofs = [proof for proof in fixed if isinstance(proof, Proof)]
    chain = known.as_chain(known.theorem.claim.left)
    if proofs:
        chain.then("substitute", rewrite(known.value, [proof.theorem for proof in proofs]), Text("from above"))
        work_out(chain, inquiry.textbook)
    if parameters(chain.current) and isinstance(
        proof := constant_value(inquiry, chain.current, witness, EFFORTS[:2]), Proof
    ):
        proofs.append(proof)
        chain.then("substitute", proof.theorem, Text("from above"))
    return [item for proof in proofs for item in proof.concluded()], Known(chain.theorem, chain.steps, known.children)
