"""Everyday algebra, from the kernel's few rules."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce

from ...kernel.polynomial import Atom, Monomial, Poly, Rational, normal
from ...kernel.theorem import (
    IS_ZERO,
    SIGNS,
    Claim,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    joined,
    multiply,
    product_signs,
    sign_of,
    signed,
    square,
)
from ...terms.arithmetic import Quantity, Relation

Weighted = list[tuple[Poly | Quantity | Rational, Theorem]]


def ratio(poly: Poly, other: Poly) -> Rational | None:
    """The non-zero number c with poly = c × other, if there is one."""
    if poly.terms.keys() != other.terms.keys():
        return None
    if poly == other:
        return 1
    monomial = next(iter(poly.terms))
    factor = Fraction(poly.terms[monomial], other.terms[monomial])
    return whole_if_possible(factor) if poly == other * factor else None


def restate(goal: Claim, theorem: Theorem) -> Theorem:
    """The same fact in other words: rearranged, or scaled by a number."""
    if theorem.claim is goal:
        return theorem
    return combine(goal, [(ratio(signed(goal).poly, theorem.poly) or 1, theorem)])


def scale(theorem: Theorem, factor: Rational) -> Theorem:
    signs = product_signs(theorem.signs, frozenset({sign_of(factor)}))
    return combine(Signed(theorem.poly * factor, signs), [(factor, theorem)])


def constant(value: Rational) -> Theorem:
    """The sign of a number."""
    return combine(Signed(Poly.of(value), frozenset({sign_of(value)})))


def unchanged(term: Quantity) -> Theorem:
    return combine(Relation("=", term, term))


def by_its_value(value: Theorem, sign: Theorem) -> Theorem:
    """The sign of x, from x = v and the sign of v."""
    return combine(Signed(normal(value.left), sign.signs), [(1, sign), (1, value)])


def transitive(first: Theorem, second: Theorem) -> Theorem:
    """a ≤ c from a ≤ b and b = c, and so on."""
    signs = {first.relation.sign, second.relation.sign} - {"="}
    if not signs and first.right is second.left:
        return joined(first, second)
    sign = min(signs, key=len, default="=")
    return combine(Relation(sign, first.left, second.right), [(1, first), (1, second)])


def absurd(theorem: Theorem) -> Theorem | None:
    """Falsehood, if the theorem gives a number a sign that it does not have."""
    if not theorem.signs:
        return theorem
    value = theorem.poly.constant
    return None if value is None or sign_of(value) in theorem.signs else conjoin(theorem, constant(value))


def contradict(first: Theorem, second: Theorem) -> Theorem:
    """Both theorems at once, where their polynomials differ only by a number's factor."""
    return conjoin(first, scale(second, ratio(first.poly, second.poly) or 1))


def divide_out(goal: Claim, factor: Theorem, product: Theorem) -> Theorem:
    """The sign of x, from those of y and of xy."""
    return by_contradiction(goal, contradict(product, multiply(assume(signed(goal).negation), factor)))


def positive_square(nonzero: Theorem) -> Theorem:
    return conjoin(square(nonzero.poly), multiply(nonzero, nonzero))


def from_its_square(goal: Claim, squared: Theorem) -> Theorem:
    """x = 0, from x² = 0."""
    denial = assume(signed(goal).negation)
    return by_contradiction(goal, conjoin(squared, multiply(denial, denial)))


def multiplied(factors: Iterable[Theorem]) -> Theorem:
    """The sign of a product, from those of its factors."""
    return reduce(multiply, factors, constant(1))


def with_sides(theorem: Theorem, left: Theorem, right: Theorem) -> Theorem:
    """The relation between what these two equations make of its sides."""
    return combine(Relation(theorem.relation.sign, left.right, right.right), [(1, theorem), (-1, left), (1, right)])


def from_sides(goal: Relation, theorem: Theorem, left: Theorem, right: Theorem) -> Theorem:
    """The other way round: the goal, from the relation between what these two equations make of its sides."""
    return combine(goal, [(1, theorem), (1, left), (-1, right)])


def coefficients(poly: Poly, atom: Atom) -> list[Poly]:
    """The coefficient of each power of the atom, from the power 0."""
    found: dict[int, dict[Monomial, Rational]] = {0: {}}
    for monomial, coefficient in poly.terms.items():
        power = monomial.count(atom)
        rest = tuple([other for other in monomial if other != atom]) if power else monomial
        found.setdefault(power, {})[rest] = coefficient
    return [Poly(found.get(power, {})) for power in range(max(found) + 1)]


def _pseudo_division(poly: Poly, atom: Atom, rest: Poly, lead: Poly) -> tuple[Poly, Poly, int]:
    """Q, R and k with lead^k × poly = Q × (lead × atom + rest) + R, where R lacks the atom."""
    *lower, remainder = coefficients(poly, atom)
    quotient, power, lead_term = Poly.of(0), Poly.of(1), lead * Poly({(atom,): 1})
    for coefficient in reversed(lower):
        power *= lead
        quotient, remainder = quotient * lead_term + remainder, power * coefficient - remainder * rest
    return quotient, remainder, len(lower)


def long_division(poly: Poly, atom: Atom, divisor: Poly) -> tuple[Poly, Poly]:
    """Quotient and remainder, where the divisor is a number times the atom, plus terms without it."""
    rest, lead = coefficients(divisor, atom)
    unit = Fraction(1, lead.constant or 0)
    quotient, remainder, _ = _pseudo_division(poly, atom, rest * whole_if_possible(unit), Poly.of(1))
    return quotient * whole_if_possible(unit), remainder


def whole_if_possible(number: Rational) -> Rational:
    """Whole numbers are far faster to compute with than fractions."""
    return number.numerator if number.denominator == 1 else number


def eliminate(theorem: Theorem, atom: Atom, equation: Theorem, leading: Theorem | None = None) -> Theorem:
    """The theorem without the atom, by an equation c × atom + r = 0. If c is no number, `leading` gives its sign."""
    if not any(atom in monomial for monomial in theorem.poly.terms):
        return theorem
    if leading is None:
        quotient, remainder = long_division(theorem.poly, atom, equation.poly)
    else:
        rest, lead = coefficients(equation.poly, atom)
        quotient, remainder, count = _pseudo_division(theorem.poly, atom, rest, lead)
        if len(leading.signs) > 1 and theorem.signs not in (IS_ZERO, SIGNS["!="]):
            # An inequality may only be multiplied by what has a known sign, so take an even power.
            if count % 2:
                quotient, remainder = quotient * lead, remainder * lead
            leading, count = positive_square(leading), (count + 1) // 2
        for _ in range(count):
            theorem = multiply(theorem, leading)
    return combine(Signed(remainder, theorem.signs), [(1, theorem), (-quotient, equation)])


def modulo(goal: Claim, equations: Iterable[tuple[Atom, Theorem]], start: Theorem | None = None) -> Theorem:
    """The goal, which is `start`, or an identity, once each equation has been used in turn to replace its atom."""
    rest = signed(goal).poly - start.poly if start else signed(goal).poly
    weighted: list[tuple[Poly | int, Theorem]] = [(1, start)] if start else []
    for atom, equation in equations:
        quotient, rest = long_division(rest, atom, equation.poly)
        if quotient.terms:
            weighted.append((quotient, equation))
    return combine(goal, weighted)


def substituted(poly: Poly, values: Mapping[Atom, Poly]) -> Poly:
    """The polynomial with other polynomials put for atoms."""
    parts = []
    for monomial, coefficient in poly.terms.items():
        part = Poly({tuple([atom for atom in monomial if atom not in values]): 1})
        for atom in monomial:
            if atom in values:
                part *= values[atom]
        parts.append((coefficient, part))
    return Poly.sum(parts)


def with_positive_sign(theorem: Theorem) -> Theorem:
    """The theorem with the sign =, ≠, > or ≥."""
    return scale(theorem, -1) if theorem.signs in (SIGNS["<"], SIGNS["<="]) else theorem


def of_atom(atom: Atom) -> Poly:
    return Poly({(atom,): 1})


def atom_of(poly: Poly) -> Atom:
    """The atom of a polynomial that is just one."""
    ((atom,),) = poly.terms
    return atom
