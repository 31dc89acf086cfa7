"""Solving first-step equations: the weights by which they add up to the answer are found, and the kernel adds them."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

from ...evaluator.linear import fixed_point
from ...kernel.polynomial import Atom, Monomial, Poly, Rational, normal
from ...kernel.theorem import IS_ZERO, Signed, Theorem, combine, reciprocal
from ...terms.arithmetic import ONE, ZERO, Div, Quantity, equation
from ...theory.tools.algebra import atom_of, restate
from ...theory.tools.guards import NotShown
from ...theory.tools.writing import written
from ..algebra.polynomials import from_ring, to_ring
from ..rewriting.rewriter import Rewriter
from .letters import not_zero, simplest

Row = dict[Atom | None, Poly]  # the weight of each unknown, and what is left


def as_row(poly: Poly, unknowns: Collection[Atom]) -> Row:
    found: dict[Atom | None, dict[Monomial, Rational]] = {}
    for monomial, weight in poly.terms.items():
        own = next((atom for atom in monomial if atom in unknowns), None)
        found.setdefault(own, {})[tuple([atom for atom in monomial if atom is not own])] = weight
    return {own: Poly(terms) for own, terms in found.items()}


class System:
    """Each equation has one unknown alone on its left."""

    def __init__(self, equations: Iterable[Theorem]) -> None:
        self.equations = {atom_of(normal(own.left)): own for own in equations}
        self.rows = {atom: as_row(normal(own.right), self.equations) for atom, own in self.equations.items()}

    def summed(self, target: Quantity) -> tuple[Theorem, Poly, Poly]:
        """A theorem that bottom × target = top, with those two."""
        wanted = as_row(normal(target), self.equations)
        polys = [weight for row in (wanted, *self.rows.values()) for own, weight in row.items() if own is not None]
        atoms = sorted({atom for poly in polys for atom in poly.atoms})
        field = to_ring(Poly.of(1), atoms).ring.to_field() if atoms else None

        def element(poly: Poly) -> Any:
            return field(to_ring(poly, atoms)) if field else poly.constant

        columns: dict[Atom, dict[Atom | None, Any]] = {atom: {} for atom in self.rows}
        for atom, row in ((None, wanted), *self.rows.items()):
            for own in (own for own in row if own is not None):
                columns[own][atom] = element(row[own])
        try:
            found = {atom: weight for atom, weight in fixed_point(columns).items() if weight}
        except ZeroDivisionError:
            raise NotShown(equation(target, ZERO)) from None
        if field:
            common = reduce(lambda a, b: a.lcm(b), (own.denom for own in found.values()), field.ring.one)
            bottom = from_ring(common, atoms)
            weights = {atom: from_ring(own.numer * common.quo(own.denom), atoms) for atom, own in found.items()}
        else:
            bottom, weights = Poly.of(1), {atom: Poly.of(own) for atom, own in found.items()}
        rest = [(1, weight * self.rows[atom][None]) for atom, weight in weights.items() if None in self.rows[atom]]
        top = Poly.sum([(1, bottom * wanted.get(None, Poly.of(0))), *rest])
        claim = Signed(bottom * normal(target) - top, IS_ZERO)
        return combine(claim, [(weight, self.equations[atom]) for atom, weight in weights.items()]), top, bottom

    def value(self, solver: Rewriter, target: Quantity) -> Theorem:
        """That the target, which is linear in the unknowns, is a number or a formula."""
        theorem, top, bottom = self.summed(target)
        if bottom.constant is not None:
            return simplest(solver, restate(equation(target, written(top * Fraction(1, bottom.constant))), theorem))
        below, quotient = not_zero(solver, bottom), Div(written(top), written(bottom))
        solver.learn(below)
        inverse = normal(Div(ONE, quotient.bottom))
        weighted = [(inverse, theorem), (-normal(target), reciprocal(quotient.bottom, below))]
        return simplest(solver, combine(equation(target, quotient), weighted))
