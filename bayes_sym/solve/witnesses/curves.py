"""Families in ε that keep to non-linear equations, and pass a point near the edge of what the facts allow."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod

import sympy

from ...clock import watched
from ...evaluator.reals import EPSILON, Number, exact, expression_of
from ...kernel.polynomial import Atom, Poly
from ..certificates.regions import Regions
from .assembly import Point

MOST_COORDINATES = 10
SIMPLE = 200  # the largest denominator of a coordinate on the edge
Solutions = dict[sympy.Symbol, sympy.Expr]


def curves(equations: Sequence[Poly], regions: Regions, near: Point) -> Iterator[Point]:
    """Some coordinates run from the edge towards `near`, and the equations give the others."""
    atoms = regions.unknowns
    symbols = {atom: sympy.Dummy() for atom in atoms}
    polys = (*(total - 1 for total in regions.totals), *map(regions.lowered, equations))
    vanishing = [_expression(poly, symbols) for poly in polys]
    at = {symbols[atom]: _rational(near.get(atom, 0)) for atom in atoms}
    tried = []
    for start in range(len(atoms)) if len(atoms) <= MOST_COORDINATES else ():
        solved = _solved(vanishing, [symbols[atom] for atom in (*atoms[start:], *atoms[:start])], near=at)
        if solved is not None and solved.keys() not in tried:
            tried.append(solved.keys())
            for paths in _paths({symbol: value for symbol, value in at.items() if symbol not in solved}):
                values = {atom: solved.get(symbol, symbol).xreplace(paths) for atom, symbol in symbols.items()}
                if not any(map(_has_no_value, values.values())):
                    yield {atom: exact(value) for atom, value in values.items()}


@watched
def _has_no_value(value: sympy.Expr) -> bool:
    return value.has(sympy.zoo, sympy.nan) or value.as_numer_denom()[1].expand() == 0


def _expression(poly: Poly, symbols: Mapping[Atom, sympy.Symbol]) -> sympy.Expr:
    return sympy.Add(*(expression_of(c) * prod(symbols[atom] for atom in m) for m, c in poly.terms.items()))


def _rational(number: Number) -> sympy.Rational:
    value = expression_of(number)
    return value if value.is_Rational else sympy.Rational(value.evalf(40))


@watched
def _solved(equations: Sequence[sympy.Expr], order: Sequence[sympy.Symbol], near: Solutions) -> Solutions | None:
    """For each equation, the first coordinate in which its factor that vanishes at the point is linear."""
    solved: Solutions = {}
    for equation in equations:
        if factors := sympy.factor_list(sympy.cancel(equation.xreplace(solved).as_numer_denom())[1])[1]:
            factor = min((factor for factor, _ in factors), key=lambda factor: abs(factor.xreplace(near)))
            linear = (s for s in order if sympy.degree(factor, s) == 1 and factor.diff(s).xreplace(near) != 0)
            if (symbol := next(linear, None)) is None:
                return None
            value = {symbol: -factor.xreplace({symbol: sympy.S.Zero}) / factor.diff(symbol)}
            solved = {other: earlier.xreplace(value) for other, earlier in solved.items()} | value
    return solved


def _paths(near: Solutions) -> Iterator[Solutions]:
    """Each gap to the nearest simple fraction closes as ε. Much smaller ones may have to close faster."""
    edge = {s: expression_of(Fraction(value.p, value.q).limit_denominator(SIMPLE)) for s, value in near.items()}
    gaps = {symbol: near[symbol] - edge[symbol] for symbol in near}
    largest = max(map(abs, gaps.values()), default=0) or 1
    yield {symbol: edge[symbol] + sympy.sign(gap) * EPSILON for symbol, gap in gaps.items()}
    yield {symbol: edge[symbol] + gap / largest * EPSILON for symbol, gap in gaps.items()}
    ranks = sorted(map(abs, gaps.values()), reverse=True)
    yield {s: edge[s] + sympy.sign(gap) * EPSILON ** (ranks.index(abs(gap)) + 1) for s, gap in gaps.items()}
