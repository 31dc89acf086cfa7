"""Arguments outcome by outcome: what holds of some numbers at each outcome holds of their means."""

from collections.abc import Iterable
from typing import cast

from ...clock import tick
from ...kernel import axioms
from ...kernel.diagram import FALSE, diagram
from ...kernel.polynomial import Atom, Monomial, Poly, Rational, normal
from ...kernel.theorem import Claim, Theorem, combine, multiply, reciprocal, signed, square, sum_both_sides
from ...kernel.workspace import tables
from ...terms.arithmetic import (
    ONE,
    ZERO,
    Add,
    Alias,
    Div,
    Mul,
    Neg,
    Parameter,
    Pow,
    Quantity,
    Relation,
    equation,
    product,
)
from ...terms.base import find
from ...terms.events import OMEGA, Each, Event, Random, Value
from ...terms.means import OUTCOMES, At, Mean
from ...terms.quantities import Measure, Prob, Sum, is_random
from ...terms.statements import possible
from .algebra import Weighted, atom_of, restate
from .guards import Guards, NotShown
from .writing import power_of, scaled, signed_total, written

OUTCOME = Each("i", OUTCOMES)
Factors = tuple[Quantity, ...]  # of a product of numbers that depend on the outcome. A constant term has none.


def all_outcomes(given: Event, guards: Guards) -> Theorem:
    """Σ P(ω_i | C) = 1."""
    chance, split = Prob(OUTCOME, given), axioms.additivity_over(given, OUTCOME)
    goal = equation(Sum(OUTCOME, chance), ONE)
    if given is OMEGA:
        return combine(goal, [(-1, split), (1, axioms.certain())])
    condition = guards.possible(given)
    defined = sum_both_sides(axioms.definition(chance, condition), OUTCOME)
    return combine(
        goal, [(1, defined), (-normal(Div(ONE, Prob(given))), split), (1, reciprocal(Prob(given), condition))]
    )


def by_outcomes(goal: Claim, given: Event, guards: Guards, known: Iterable[tuple[Poly | int, Theorem]] = ()) -> Theorem:
    """An equation between means under one condition, which is an identity once each is a sum over the outcomes.

    `known` are equations, with their weights, that it needs besides.
    """
    whole, weighted = all_outcomes(given, guards), Weighted(known)
    rest = signed(goal).poly - Poly.sum((1, theorem.poly * Poly.of(weight)) for weight, theorem in weighted)
    equations: dict[Atom, Theorem | None] = {atom_of(normal(whole.left)): whole}
    while True:
        for atom in rest.atoms:
            if atom not in equations:
                is_own = isinstance(atom.term, Mean) and diagram(atom.term.given) is diagram(given)
                equations[atom] = axioms.expectation(cast(Mean, atom.term), [OUTCOME]) if is_own else None
        weights: dict[Theorem, dict[Monomial, Rational]] = {}
        for monomial, coefficient in rest.terms.items():
            for at, atom in enumerate(monomial):
                if theorem := equations[atom]:
                    weights.setdefault(theorem, {})[monomial[:at] + monomial[at + 1 :]] = coefficient
                    break
        if not weights:
            return combine(goal, weighted)
        weighted += [(Poly(weight), theorem) for theorem, weight in weights.items()]
        rest = Poly.sum([(1, rest), *((-1, theorem.poly * Poly(weight)) for theorem, weight in weights.items())])


def mean_of_square(number: Quantity, given: Event, guards: Guards) -> Theorem:
    """E(X^2) ≥ 0, as no term of its sum is negative."""
    if diagram(given) is FALSE:
        raise NotShown(possible(given))
    mean, chance = Mean(Pow(2, number), given), Prob(OUTCOME, given)
    sign = axioms.nonnegative(chance.joint.event)
    if given is not OMEGA:
        quotient, defined = (
            multiply(sign, guards.inverse(Prob(given))),
            axioms.definition(chance, guards.possible(given)),
        )
        sign = combine(Relation(">=", chance, ZERO), [(1, quotient), (1, defined)])
    term = multiply(square(normal(At(number, OUTCOME))), sign)
    summed = sum_both_sides(restate(Relation(">=", Mul(At(mean.number, OUTCOME), chance), ZERO), term), OUTCOME)
    return combine(Relation(">=", mean, ZERO), [(1, summed), (1, axioms.expectation(mean, [OUTCOME]))])


def expanded(number: Quantity, keeps_names: bool = True) -> dict[Factors, Poly]:
    """The number multiplied out, as the constant that each product in it has. Like products are spelled alike."""
    stand_ins: dict[Quantity, Parameter] = tables()[expanded]
    factors: dict[Atom, Quantity] = {}

    def with_stand_ins(term: Quantity) -> Quantity:
        tick()
        if not is_random(term):
            return term
        is_arithmetic = isinstance(term, Add | Mul | Neg | Pow) or (
            isinstance(term, Div) and not is_random(term.bottom)
        )
        if is_arithmetic or (isinstance(term, Alias) and not keeps_names):
            return term.with_parts(*map(with_stand_ins, cast(Factors, term.parts)))
        if isinstance(term, Value) and not keeps_names:
            term = Value(term.variable.proper)
        stand_in = stand_ins.setdefault(term, Parameter(f"\0factor {len(stand_ins)}"))
        factors[atom_of(normal(stand_in))] = term
        return stand_in

    found: dict[Factors, dict[Monomial, Rational]] = {}
    for monomial, coefficient in normal(with_stand_ins(number)).terms.items():
        own = tuple([factors[atom] for atom in monomial if atom in factors])
        found.setdefault(own, {})[tuple([atom for atom in monomial if atom not in factors])] = coefficient
    return {own: Poly(weight) for own, weight in found.items()}


def product_of(factors: Factors) -> Quantity:
    return product(power_of(factor, factors.count(factor)) for factor in dict.fromkeys(factors))


def is_plain_product(number: Quantity) -> bool:
    """Whether linearity leaves its mean as it is."""
    return [product_of(own) for own in expanded(number, keeps_names=False) if own] == [number]


def random_parts(number: Quantity) -> list[Random]:
    """What the number does arithmetic on."""
    return find(number, Random, stop=(Random, Measure))


def weighted_total(terms: Iterable[tuple[Poly, Quantity]]) -> Quantity:
    """Each term after its weight, with no stray 1."""
    found = []
    for weight, term in terms:
        factors = [] if term is ONE else [term]
        if weight.constant is not None:
            found += [scaled(weight.constant, factors)] if weight.constant else []
        elif isinstance(spelled := written(weight), Neg):
            found.append(Neg(product([spelled.operand, *factors])))
        else:
            found.append(product([spelled, *factors]))
    return signed_total(found)
