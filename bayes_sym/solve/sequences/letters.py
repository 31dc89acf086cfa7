"""What a solver knows of letters: which are whole, which the facts fix, and what it would need to assume of them."""

from fractions import Fraction
from math import lcm

from ...evaluator.first_steps import Horizon
from ...kernel.induction import whole
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import SIGNS, Signed, Theorem, assume, by_contradiction, joined
from ...kernel.workspace import remembered
from ...terms.arithmetic import ZERO, Num, Quantity, Relation, equation
from ...terms.quantities import measures, parameters
from ...terms.statements import nonzero
from ...terms.steps import Onward, Whole
from ...theory.tools.algebra import multiplied, of_atom, ratio, scale, unchanged
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, substituted_in
from ...theory.tools.powers import at_least
from ...theory.tools.writing import written
from ...verdict.evidence import Proof
from ..algebra.line import clash, value_at
from ..algebra.polynomials import factors
from ..facts.index import FactIndex
from ..proofs import value_of
from ..rewriting.arithmetic import lowest_terms, work_out
from ..rewriting.rewriter import Rewriter, fixed_parameters


@remembered
def wishes(index: FactIndex) -> list[Relation]:
    """Provisos for want of which a value was not found."""
    return []


def wished_for(solver: Rewriter, proviso: Relation) -> NotShown:
    wishes(solver.index).append(proviso)
    return NotShown(proviso)


def is_whole(solver: Rewriter, number: Quantity) -> Theorem:
    claims = [Whole(letter) for letter in parameters(number)]
    if missing := [claim for claim in claims if claim not in solver.index.facts.assumable]:
        raise Refusal("a whole letter", missing[0])
    return assume(claims[0]) if claims == [Whole(number)] else whole(number, map(assume, claims))


def horizon(solver: Rewriter, number: Quantity, least: int) -> Horizon:
    if (enough := at_least(solver, number, least)) is None:
        poly = normal(number)
        offset = int(poly.terms.get((), 0))
        raise wished_for(solver, Relation(">=", written(poly - offset), Num(least - offset)))
    return Horizon(number, is_whole(solver, number), enough)


def not_zero(solver: Rewriter, poly: Poly) -> Theorem:
    """Factor by factor, so that a proviso is as plain as it can be."""
    signs = []
    for factor, power in factors(poly):
        term = written(factor * lcm(*(weight.denominator for weight in factor.terms.values())))
        try:
            own = _on_the_unit_interval(solver, term) or solver.nonzero(term)
        except NotShown:
            raise wished_for(solver, nonzero(term)) from None
        signs += [own] * power
    found = multiplied(signs)
    return scale(found, ratio(poly, found.poly) or 1)


def _on_the_unit_interval(solver: Rewriter, quantity: Quantity) -> Theorem | None:
    """The sign of a polynomial in a probability p, such as the chance to leave some states."""
    poly = normal(quantity)
    if len(poly.atoms) != 1 or poly.degree < 2:
        return None
    letter = of_atom(poly.atoms[0])
    signs = [solver.sign_from_parameters(written(own), (">", ">=")) for own in (letter, Poly.of(1) - letter)]
    goal = Signed(poly, SIGNS[">" if value_at(poly, Fraction(1, 2)) > 0 else "<"])
    falsehood = clash([*filter(None, signs), assume(goal.negation)]) if all(signs) else None
    return falsehood and by_contradiction(goal, falsehood)


def with_values(solver: Rewriter, term: Quantity, used: dict[Proof, None]) -> Theorem:
    """The term, with a value for each measure that is no unknown. Their proofs are added to `used`."""
    wanted = [own for own in measures(term) if not isinstance(own, Onward)]
    proofs = [solver.evaluate(own) for own in wanted]
    if None in proofs:
        raise NotShown(equation(wanted[proofs.index(None)], ZERO))
    known = list(filter(None, proofs))
    found = substituted_in(term, list(map(value_of, known, wanted)), solver) if known else None
    fixed = fixed_parameters(solver.index)
    own = [fixed[letter] for letter in parameters(found.right if found else term) if letter in fixed] if fixed else []
    used.update(dict.fromkeys([*known, *own]))
    if own:
        second = substituted_in(found.right if found else term, [proof.theorem for proof in own], solver)
        found = joined(found, second) if found else second
    return found or unchanged(term)


def in_numbers(solver: Rewriter, theorem: Theorem, used: dict[Proof, None]) -> Theorem:
    """An equation, with values put into its right side."""
    if not (fixed_parameters(solver.index) or any(type(own) is not Onward for own in measures(theorem.right))):
        return theorem
    return joined(theorem, with_values(solver, theorem.right, used))


def simplest(solver: Rewriter, theorem: Theorem) -> Theorem:
    """An equation whose right side is a value, with that worked out."""
    chain = Chain(theorem.left).then("algebra", theorem)
    work_out(chain, solver)
    lowest_terms(chain)
    return chain.theorem
