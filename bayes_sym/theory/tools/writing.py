"""Polynomials written as terms again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import lcm

from ...kernel.polynomial import Atom, Monomial, Poly, Rational
from ...kernel.theorem import SIGNS, Claim, Signed
from ...terms.arithmetic import (
    MIRRORED,
    ZERO,
    Add,
    Div,
    Neg,
    Num,
    Pow,
    Quantity,
    Relation,
    Statement,
    number,
    product,
    total,
)
from ...terms.base import T, Term, replace, subterms
from ...terms.numerals import SCALES, exact_decimal
from ...terms.quantities import Measure

SHORT_SUM = 30  # characters in its terms
MOST_PLACES = 6  # of the decimal that a fraction turns into

Speller = Callable[[Atom], Quantity]
SIGN_OF = {signs: sign for sign, signs in SIGNS.items()}


def _as_first_met(atom: Atom) -> Quantity:
    return atom.term


def scaled(weight: Rational, factors: Iterable[Quantity]) -> Quantity:
    """A weight times factors, with no stray 1. A negative one is a `Neg`, which a sum prints as a subtraction."""
    listed = list(factors)
    size = weight if weight > 0 else -weight
    term = product(listed if size == 1 else [number(size), *listed])
    return term if weight > 0 else Neg(term)


def power_of(base: Quantity, exponent: int) -> Quantity:
    return base if exponent == 1 else Pow(exponent, base)


def signed_total(terms: Iterable[Quantity]) -> Quantity:
    """A sum that starts with a positive term if it has one."""
    listed = list(terms)
    lead = next((at for at, term in enumerate(listed) if not isinstance(term, Neg)), 0)
    return total([*listed[lead : lead + 1], *listed[:lead], *listed[lead + 1 :]])


def _monomial(monomial: Monomial, weight: Rational, spell: Speller, order: Mapping[Term, int]) -> Quantity:
    factors = [power_of(spell(atom), len(list(repeats))) for atom, repeats in groupby(monomial)]
    inverses = [factor for factor in factors if isinstance(factor, Div)]
    if len(inverses) != 1:
        # To the kernel, 1/(a b) is not 1/a × 1/b.
        return scaled(weight, sorted(factors, key=lambda factor: _rank(factor, order)))
    above = [factor for factor in factors if factor is not inverses[0]]
    quotient = Div(scaled(weight if weight > 0 else -weight, above), inverses[0].bottom)
    return quotient if weight > 0 else Neg(quotient)


def _rank(factor: Quantity, order: Mapping[Term, int]) -> tuple[bool, int, str]:
    base = factor.base if isinstance(factor, Pow) else factor
    return isinstance(base, Measure), order.get(base, 0), str(base)


def written(poly: Poly, spell: Speller = _as_first_met, order: Mapping[Term, int] | None = None) -> Quantity:
    """The terms keep their order, but for a number, which goes last. `order` ranks the factors within each."""
    terms = sorted(poly.terms.items(), key=lambda term: not term[0])
    return signed_total(_monomial(monomial, weight, spell, order or {}) for monomial, weight in terms)


def written_claim(claim: Claim, spell: Speller = _as_first_met) -> Statement:
    """A claim as a statement, with its negative terms moved to the right. Falsehood is 0 ≠ 0."""
    if not isinstance(claim, Signed):
        return claim
    if claim.signs not in SIGN_OF:
        return Relation("=" if claim.signs else "!=", ZERO, ZERO)
    left = Poly({monomial: weight for monomial, weight in claim.poly.terms.items() if weight > 0})
    right, sign = left - claim.poly, SIGN_OF[claim.signs]
    if left.constant is not None and right.constant is None:
        left, right, sign = right, left, MIRRORED[sign]
    return Relation(sign, written(left, spell), written(right, spell))


def terms_shown(stage: Quantity) -> set[Fraction]:
    """The terms of a sum of numbers that is so short that a board always has it."""
    terms = [part.operand if isinstance(part, Neg) else part for part in stage.parts] if isinstance(stage, Add) else []
    numerals = [term for term in terms if isinstance(term, Num) and max(abs(term.top), term.bottom) < 10**9]
    is_short = (
        len(numerals) == len(terms)
        and sum(len(term.text or f"{term.top}/{term.bottom}") for term in numerals) <= SHORT_SUM
    )
    return {term.value for term in numerals} if is_short else set()


def are_decimals(terms: Iterable[Term]) -> bool:
    """Whether there are numbers that are not whole, and all of them were typed as decimals."""
    numerals = [part for term in terms for part in _fractions(term)]
    return bool(numerals) and all(part.text.isascii() and part.text for part in numerals)


def in_decimals(term: T) -> T:
    """With each fraction as a decimal, where that is exact."""
    plain = (part for part in _fractions(term) if not part.text)
    return replace(term, {part: number(part.value, exact_decimal(part.value) or "") for part in plain}, stop=Measure)


def all_in_decimals(term: T) -> T:
    """In decimals, if every number can be."""
    return in_decimals(term) if all(map(_as_decimal, _fractions(term))) else term


def in_one_style(term: T) -> T:
    """All in decimals, where one number is a decimal or a percentage and every other can be. Or else in fractions."""
    numerals = _fractions(term)
    if not any(part.text for part in numerals):
        return term
    decimals = {part: _as_decimal(part) for part in numerals}
    if all(decimals.values()) and any(_is_decimal(part) for part in numerals):
        return replace(term, {part: number(part.value, text or "") for part, text in decimals.items()}, stop=Measure)
    return in_fractions(term)


def as_percentage(value: Fraction) -> Num | None:
    """If that is exact."""
    return number(value, f"{percent}%") if (percent := exact_decimal(100 * value)) else None


def in_fractions(term: T) -> T:
    return replace(term, {part: number(part.value) for part in _fractions(term) if part.text}, stop=Measure)


def _is_decimal(numeral: Num) -> bool:
    """Not a recurring one, nor a fraction that is one character."""
    return bool(numeral.text) and numeral.text.rstrip("‰").isascii()


def _as_decimal(numeral: Num) -> str | None:
    if _is_decimal(numeral):
        return exact_decimal(numeral.value) if numeral.text[-1] in SCALES else numeral.text
    return exact_decimal(numeral.value, MOST_PLACES)


def _fractions(term: Term) -> list[Num]:
    return [part for part in subterms(term, stop=Measure) if isinstance(part, Num) and part.bottom > 1]


def size(term: Term) -> int:
    return sum(1 for _ in subterms(term))


def over_one_denominator(numerals: Sequence[Num], most: int) -> dict[Num, Num]:
    """Each over the least denominator that serves for all, unless that is 1 or above `most`. 0 stays as it is."""
    common = lcm(*(numeral.bottom for numeral in numerals))
    return {n: Num(n.top * common // n.bottom, common) for n in numerals if n.top and 1 < common <= most}
