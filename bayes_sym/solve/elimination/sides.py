"""One equation or inequality, taken from line to line by doing the same to both sides."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import sympy

from ...clock import watched
from ...evaluator.reals import exact, expression_of
from ...kernel.polynomial import Poly, Rational, normal
from ...kernel.theorem import SIGNS, Signed, Theorem, combine, multiply, signed
from ...language import Text
from ...terms.arithmetic import MIRRORED, ZERO, Div, Mul, Num, Parameter, Pow, Quantity, Relation, equation
from ...terms.base import subterms
from ...terms.quantities import parameters
from ...theory.tools.algebra import atom_of, coefficients, divide_out, ratio, restate
from ...theory.tools.guards import Guards
from ...verdict.evidence import Step
from ..algebra.formulas import Formulas
from ..algebra.line import numbers, value_at
from ..algebra.polynomials import as_fraction, cofactors, content, factor_count, factors

ROOTS = {2: Text("taking square roots"), 3: Text("taking cube roots")}


class Means(NamedTuple):
    guards: Guards
    formulas: Formulas
    shown: Callable[[Relation, Sequence[Theorem]], Theorem | None]  # from what limits the letters, and these too


class Sides:
    def __init__(self, theorem: Theorem, means: Means) -> None:
        self.theorem, self.means, self.write = theorem, means, means.formulas
        self.steps: list[Step] = []

    @property
    def relation(self) -> Relation:
        return self.theorem.relation

    def then(self, theorem: Theorem, reason: Text | None) -> None:
        if str(theorem.claim) != str(self.relation):
            self.steps.append(Step("algebra", theorem, reason))
        self.theorem = theorem

    def _rewritten(self, left: Quantity, right: Quantity, reason: Text) -> None:
        """The same polynomial, or a multiple of it, parted between the sides in another way."""
        factor = ratio(normal(left) - normal(right), self.theorem.poly) or 1
        sign = self.relation.sign if factor > 0 else MIRRORED[self.relation.sign]
        self.then(restate(Relation(sign, left, right), self.theorem), reason)

    def _positive(self, poly: Poly) -> tuple[Poly, Theorem] | None:
        for own in (poly, -poly):
            if theorem := self.means.shown(Relation(">", self.write.expanded(own), ZERO), []):
                return own, theorem
        return None

    def clear_denominators(self) -> bool:
        """False for an inequality with a denominator whose sign is open."""
        relation, guards = self.relation, self.means.guards
        fractions = [as_fraction(side) for side in relation.parts]
        if not any(isinstance(part, Div) and parameters(part.bottom) for part in subterms(relation)):
            return True
        common = fractions[0][1] * cofactors(fractions[0][1], fractions[1][1])[2]
        if not self.write.has_decimals:
            common *= 1 / content(common)
            common *= content(*(top * _quotient(common, bottom) for top, bottom in fractions)).denominator
        sign = None
        if relation.sign not in ("=", "!="):
            if (found := self._positive(common)) is None:
                return False
            common, sign = found
        multiplier = self.write.factored(common)
        left, right = (self.write.times(top, _quotient(common, bottom)) for top, bottom in fractions)
        same = guards.identity(equation(Mul(multiplier, relation.left - relation.right), left - right))
        scaled = (1, multiply(self.theorem, sign)) if sign else (common, self.theorem)
        if common.constant == 1:
            reason = Text("cancelling")
        elif sign:
            reason = Text("multiplying by {factor}, which is positive", factor=multiplier)
        else:
            reason = Text("multiplying by {factor}", factor=multiplier)
        self.then(combine(Relation(relation.sign, left, right), [scaled, (-1, same)]), reason)
        return True

    def cancel(self) -> None:
        """Divide by what both sides share, as far as that is known to be positive."""
        left, right = map(normal, self.relation.parts)
        divisor, sign = Poly.of(1), None
        for factor, power in factors(cofactors(left, right)[0]):
            if found := self._positive(factor):
                for _ in range(power):
                    divisor, sign = divisor * found[0], multiply(sign, found[1]) if sign else found[1]
        if sign:
            claim = Relation(self.relation.sign, *(self.write.factored(_quotient(s, divisor)) for s in (left, right)))
            reason = Text("dividing by {factor}, which is positive", factor=self.write.factored(divisor))
            self.then(divide_out(claim, sign, self.theorem), reason)

    def take_roots(self) -> None:
        """Where it says that a power of one bracket is a number."""
        poly = self.theorem.poly
        if poly.degree < 2 or len(poly.atoms) != 1:
            return
        (atom,), (lead, second, *_), degree = poly.atoms, numbers(poly), poly.degree
        centre = Fraction(-second, lead * degree)
        base = Poly({(atom,): 1}) - centre
        written = [part for part in subterms(self.relation) if isinstance(part, Pow | Mul)]
        if (poly - base**degree * lead).degree or not any(ratio(normal(part), base**degree) for part in written):
            return
        for own in (base, -base):
            if sign := self.means.shown(Relation(">=", bracket := self.write.expanded(own), ZERO), []):
                break
        else:
            return
        power = Fraction(-value_at(poly, centre), ratio(poly - value_at(poly, centre), own**degree) or 1)
        self._rewritten(Pow(degree, bracket), self.write.number(power), Text("collecting terms"))
        root = _root(power, degree) if power >= 0 else None
        if root is not None:
            claim = Relation(self.relation.sign, bracket, self.write.number(root))
            if theorem := self.means.shown(claim, [self.theorem]):
                reason = ROOTS.get(degree) or Text("taking roots")
                self.then(
                    theorem, reason if degree % 2 else Text("{reason}, as {dropped}", reason=reason, dropped=sign)
                )

    def isolate(self, letter: Parameter, nonzero: Theorem | None = None) -> None:
        """For a relation of the first degree in the letter. `nonzero` is about a coefficient that is no number."""
        rest, lead = coefficients(self.theorem.poly, atom_of(normal(letter)))
        if nonzero is not None:
            _, top, bottom = cofactors(-rest, lead)
            is_whole = not bottom.degree
            value = self.write.expanded(_quotient(top, bottom)) if is_whole else self.write.quotient(top, bottom)
            if all(letter in parameters(side) for side in self.relation.parts):
                turn = -1 if self.write.is_negative(lead) else 1
                collected = Mul(self.write.factored(lead * turn), letter), self.write.factored(rest * -turn)
                self._rewritten(*collected, Text("collecting terms"))
                rest, lead = rest * turn, lead * turn
            self.means.guards.learn(nonzero)
            goal = equation(letter, value)
            same = self.means.guards.identity(
                equation(Mul(self.write.expanded(lead), letter - value), self.write.expanded(self.theorem.poly))
            )
            scaled = combine(Signed(signed(goal).poly * lead, self.theorem.signs), [(1, same), (1, self.theorem)])
            nonzero = restate(Signed(lead, SIGNS["!="]), nonzero)
            self.then(divide_out(goal, nonzero, scaled), Text("solving for {letter}", letter=letter))
            return
        weight: Rational = lead.constant or 1
        size = max(weight, -weight)
        value = self.write.expanded(rest * Fraction(-1, weight))
        if rest.degree or size == 1 or self.relation.left is letter or self.relation.right is letter:
            self._rewritten(letter, value, Text("solving for {letter}", letter=letter))
            return
        multiple = self.write.expanded(normal(letter) * size)
        if rest.terms:
            self._rewritten(multiple, self.write.expanded(rest * Fraction(-size, weight)), Text("collecting terms"))
        self._rewritten(letter, value, Text("solving for {letter}", letter=letter))

    def factor(self) -> None:
        """Bring everything to the left, and into factors if it has any."""
        poly = self.write.plainest(self.theorem.poly)
        if factor_count(poly) == 1 or not (self.relation.right is ZERO and _is_product(self)):
            self._rewritten(self.write.expanded(poly, is_falling=True), ZERO, Text("collecting terms"))
            if factor_count(poly) > 1:
                self._rewritten(self.write.factored(poly, is_falling=True), ZERO, Text("factoring"))

    def solve(self, letter: Parameter) -> bool:
        """As far as the one letter standing alone, which is True, or else a polynomial beside 0."""
        if self.clear_denominators():
            if self.theorem.poly.degree > 1:
                self.cancel()
                self.take_roots()
            if self.theorem.poly.degree == 1:
                self.isolate(letter)
                return True
            if self.theorem.poly.degree and not self.is_power:
                self.factor()
        return False

    @property
    def is_power(self) -> bool:
        return (
            isinstance(left := self.relation.left, Pow)
            and normal(left.base).degree == 1
            and (isinstance(self.relation.right, Num))
        )


def _is_product(sides: Sides) -> bool:
    left = sides.relation.left
    return isinstance(left, Mul) and all(normal(part).degree <= 1 for part in left.parts)


def _quotient(poly: Poly, divisor: Poly) -> Poly:
    """Of a division that leaves nothing over."""
    _, top, bottom = cofactors(poly, divisor)
    return top * Fraction(1, bottom.constant or 1)


@watched
def _root(number: Fraction, degree: int) -> Fraction | None:
    root = exact(sympy.root(expression_of(number), degree))
    return root if isinstance(root, Fraction) else None
