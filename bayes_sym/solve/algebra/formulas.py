"""Polynomials as a reader would write them: expanded, in factors or as a quotient, and in the facts' own numbers."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from ...conversion import as_value
from ...evaluator.reals import Number, Real
from ...kernel.polynomial import Atom, Monomial, Poly, Rational
from ...terms.arithmetic import Div, Mul, Neg, Num, Quantity, number, total
from ...terms.base import T, Term, find
from ...terms.numerals import exact_decimal
from ...terms.quantities import Prob
from ...theory.tools.algebra import ratio
from ...theory.tools.writing import MOST_PLACES, in_decimals, power_of, scaled, signed_total, written
from .polynomials import content, factors


class Formulas:
    """`is_negative` says of a factor that it had better be turned round, as p - 1 into 1 - p."""

    def __init__(
        self,
        facts: Iterable[Term],
        spell: Callable[[Atom], Quantity] = lambda atom: atom.term,
        is_negative: Callable[[Poly], bool] = lambda poly: False,
    ) -> None:
        self.spell, self.is_negative = spell, is_negative
        numerals = [part for fact in facts for part in find(fact, Num, stop=Prob) if part.bottom > 1]
        self.has_decimals = any(part.text and part.text.isascii() for part in numerals)

    def styled(self, term: T) -> T:
        """In decimals, where the facts have them and every number of the term is one."""
        numerals = find(term, Num, stop=Prob) if self.has_decimals else []
        return in_decimals(term) if numerals and all(exact_decimal(n.value, MOST_PLACES) for n in numerals) else term

    def number(self, value: Number) -> Quantity:
        return as_value(value) if isinstance(value, Real) else self.styled(number(value))

    def expanded(self, poly: Poly, is_falling: bool = False) -> Quantity:
        """In falling powers. Unless `is_falling`, a term that is added goes first."""
        if poly.constant is not None:
            return self.number(poly.constant)
        terms = sorted(poly.terms.items(), key=lambda term: self._rank(term[0]))
        parts = [written(Poly(dict([term])), self.spell) for term in terms]
        return self.styled(total(parts) if is_falling else signed_total(parts))

    def _rank(self, monomial: Monomial) -> tuple[int, list[str]]:
        return -len(monomial), sorted(str(self.spell(atom)) for atom in monomial)

    def plainest(self, poly: Poly) -> Poly:
        """The multiple that starts with 1 and goes on in decimals, or else has whole numbers and starts positive."""
        lead = poly.terms[min(poly.terms, key=self._rank)]
        monic = poly * Fraction(1, lead)
        if self.has_decimals and all(exact_decimal(Fraction(weight), MOST_PLACES) for weight in monic.terms.values()):
            return monic
        return monic * (1 / content(monic))

    def in_factors(self, poly: Poly, is_falling: bool = False) -> tuple[Rational, list[tuple[Poly, int]]]:
        """The number in front, and each factor with its power."""
        found, whole = [], Poly.of(1)
        for factor, power in sorted(factors(poly), key=lambda pair: (len(pair[0].terms), pair[0].degree)):
            own = self.plainest(factor)
            found.append((-own if not is_falling and len(own.terms) > 1 and self.is_negative(own) else own, power))
            whole *= found[-1][0] ** power
        return ratio(poly, whole) or 0, found

    def factored(self, poly: Poly, is_falling: bool = False) -> Quantity:
        weight, found = self.in_factors(poly, is_falling)
        if sum(power for _, power in found) < 2:
            return self.expanded(poly, is_falling)
        return self.styled(scaled(weight, [power_of(self.expanded(own, is_falling), n) for own, n in found]))

    def times(self, first: Poly, second: Poly) -> Quantity:
        """A product that is not multiplied out."""
        if first.degree and second.degree:
            return self.factored(first * second)
        weight, poly = (first.constant, second) if second.degree else (second.constant, first)
        if weight is None or weight in (0, 1) or len(poly.terms) < 2 or isinstance(self.factored(poly), Mul | Neg):
            return self.factored(first * second)
        return self.styled(scaled(weight, [self.expanded(poly)]))

    def quotient(self, top: Poly, bottom: Poly) -> Div:
        unit = (-1 if self.is_negative(bottom) else 1) / content(top, bottom)
        if self.has_decimals:
            unit = Fraction(-1 if unit < 0 else 1)
        return Div(self.factored(top * unit), self.factored(bottom * unit))
