"""The laws of powers and square roots, as far as it takes to see that two formulas are equal."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Protocol, cast

from ...clock import tick
from ...kernel.induction import power_order, power_step, power_sum
from ...kernel.polynomial import Atom, Monomial, Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import SIGNS, Claim, Signed, Theorem, combine, multiply, reciprocal, signed, square_root
from ...terms.arithmetic import ZERO, Div, Num, Quantity, Relation, Sqrt, number
from ...terms.base import subterms
from ...terms.functions import Power
from ...terms.quantities import Measure
from .algebra import coefficients, constant, eliminate, multiplied, of_atom, scale
from .writing import written


class Signs(Protocol):
    known: dict[Poly, Theorem]

    def nonzero(self, quantity: Quantity) -> Theorem: ...

    def show(self, condition: Relation) -> Theorem: ...


def has_powers(poly: Poly) -> bool:
    """Whether a letter stands in an exponent."""
    return any(isinstance(part, Power) for atom in poly.atoms for part in subterms(atom.term, stop=Measure))


def least_of(known: Signs, letter: Atom) -> Theorem | None:
    """The best theorem that letter - c is not negative."""
    bounds = [
        own
        for poly, own in known.known.items()
        if poly.atoms == [letter] and poly.degree == 1 and poly.terms[letter,] == 1
    ]
    return min((own for own in bounds if -1 not in own.signs), key=lambda own: own.poly.terms.get((), 0), default=None)


def not_negative(known: Signs, goal: Claim) -> Theorem | None:
    """A weak inequality that follows from the least value of each letter."""
    poly = signed(goal).poly
    if (stated := known.known.get(poly)) and stated.signs <= signed(goal).signs:
        return combine(goal, [(1, stated)])
    bounds = [least_of(known, atom) for atom in poly.atoms]
    with suppress(Refusal):
        if poly.degree <= 1 and all(bounds):
            return combine(
                goal, [(poly.terms[atom,], own) for atom, own in zip(poly.atoms, bounds, strict=True) if own]
            )
    return None


def at_least(known: Signs, number: Quantity, least: int = 0) -> Theorem | None:
    return not_negative(known, Relation(">=", number, Num(least)))


def lowered(theorem: Theorem, known: Signs, nonzero: Callable[[Quantity], Theorem | None]) -> Theorem:
    """An equation or its denial, with no quotient, no square of a root, and one power for each base and letter."""
    while step := next(filter(None, (_lowered(theorem, atom, known, nonzero) for atom in theorem.poly.atoms)), None):
        tick()
        theorem = step
    return theorem


def _lowered(
    theorem: Theorem, atom: Atom, known: Signs, nonzero: Callable[[Quantity], Theorem | None]
) -> Theorem | None:
    match atom.term:
        case Div(_, bottom):
            below = known.nonzero(bottom)
            return eliminate(theorem, atom, reciprocal(bottom, below), below)
        case Sqrt(operand) as root if len(coefficients(theorem.poly, atom)) > 2:
            squared, _ = square_root(root, known.show(Relation(">=", operand, ZERO)))
            return without_squares(theorem, atom, squared)
        case Power(base, exponent) if not normal(base).constant:
            return _one_power(theorem, atom, base, normal(exponent), known, nonzero(base))
    return None


def without_squares(theorem: Theorem, root: Atom, squared: Theorem) -> Theorem:
    """With the radicand put for each square of a root, by the theorem that they are equal."""
    while len(powers := coefficients(theorem.poly, root)) > 2:
        quotient = powers[-1] * of_atom(root) ** (len(powers) - 3)
        rest = Signed(theorem.poly - quotient * squared.poly, theorem.signs)
        theorem = combine(rest, [(1, theorem), (-quotient, squared)])
    return theorem


def _one_power(
    theorem: Theorem, atom: Atom, base: Quantity, exponent: Poly, known: Signs, nonzero: Theorem | None
) -> Theorem | None:
    offset = exponent.terms.get((), 0)
    letters, others = exponent - offset, (own.term for own in theorem.poly.atoms if isinstance(own.term, Power))
    gaps = [(normal(own.exponent) - letters).constant for own in others if normal(own.base) == normal(base)]
    lowest = 0 if nonzero else min(gap for gap in (*gaps, 0) if gap is not None)
    if normal(base).constant == 0 and at_least(known, written(exponent), 1):
        lowest = offset - 1
    if offset % 1 or lowest % 1:
        return None
    if offset > lowest and (reason := nonzero or at_least(known, written(letters + lowest))):
        return eliminate(
            theorem, atom, power_step(Power(base, written(letters + lowest)), int(offset - lowest), reason)
        )
    if offset < lowest and nonzero:
        law = power_step(Power(base, written(exponent)), more := int(lowest - offset), nonzero)
        return eliminate(theorem, atom, law, scale(multiplied([nonzero] * more), -1))
    if len(letters.terms) > 1 or max(letters.terms.values()) > 1:
        first = Poly({next(iter(letters.terms)): 1})
        parts = base, written(first), written(exponent - first)
        signs = [
            nonzero if nonzero and -1 not in nonzero.signs else None,
            *(at_least(known, part) for part in parts[1:]),
        ]
        if all(signs):
            return eliminate(theorem, atom, power_sum(Power(base, parts[1]), parts[2], list(filter(None, signs))))
    return None


def sign_of_a_sum(known: Signs, goal: Claim, positive: Callable[[Quantity], Theorem | None]) -> Theorem | None:
    """An inequality in powers such as (5/6)^n, by what each term is at most or at least."""
    poly, signs = signed(goal)
    side = 1 if signs <= SIGNS[">="] else -1
    weighted = []
    for monomial, weight in poly.terms.items():
        if monomial:
            if (bound := _bound(known, monomial, weight * side > 0, positive)) is None:
                return None
            weighted.append((weight, bound))
    with suppress(Refusal):
        return combine(goal, weighted)
    return None


def _bound(
    known: Signs, monomial: Monomial, is_lower: bool, positive: Callable[[Quantity], Theorem | None]
) -> Theorem | None:
    """A theorem on the sign of the monomial less some number."""
    powers = [atom.term.bottom if isinstance(atom.term, Div) else atom.term for atom in monomial]
    exponents = {
        own.exponent if isinstance(own, Power) and isinstance(own.base, Num) and own.base.top > 0 else None
        for own in powers
    }
    if (
        len(exponents) == 1
        and (letter := exponents.pop()) is not None
        and (least := least_of(known, normal(letter).atoms[0]))
    ):
        bases = (cast(Num, cast(Power, own).base).value for own in powers)
        base = prod(1 / own if isinstance(atom.term, Div) else own for atom, own in zip(monomial, bases, strict=True))
        order = (
            power_order(Power(number(base), written(least.poly)), least)
            if normal(letter).atoms == least.poly.atoms
            else None
        )
        if order and (base > 1) == is_lower and monomial in order.poly.terms:
            return scale(order, Fraction(1, order.poly.terms[monomial]))
    if not is_lower:
        return None
    found = constant(1)
    for atom in monomial:
        if (own := positive(atom.term)) is None:
            return None
        found = multiply(found, own)
    return found
