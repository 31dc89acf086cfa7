"""Formulas with a letter in an exponent, written as a textbook would."""

import numbers
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...kernel.polynomial import Atom, Poly, normal
from ...terms.arithmetic import ONE, ZERO, Add, Div, Mul, Neg, Num, Quantity, number, product
from ...terms.base import Unknown, find
from ...terms.functions import Combinations, Power
from ...theory.tools.writing import signed_total, size, written

NEAREST = (0, 1, -1, 2, -2, 3, -3)


def power_term(weight: Any, base: Any, exponent: Poly, may_fall: bool = False) -> Quantity:
    """weight × base^exponent, where the exponent takes in what it can of the weight. Those are fractions or SymPy's."""
    if base == 1:
        return formula(weight)
    shift = _shift(weight, base, may_fall)
    size, power = formula(weight / base**shift), Power(formula(base), written(exponent + shift))
    if is_negative := max(normal(size).terms.values(), default=0) < 0 or isinstance(size, Neg):
        size = formula(-weight / base**shift)
    term = power if size is ONE else Mul(*(size.parts if isinstance(size, Mul) else [size]), power)
    return Neg(term) if is_negative else term


def _shift(weight: Any, base: Any, may_fall: bool) -> int:
    if not isinstance(base, numbers.Rational):
        shifts = [shift for shift in NEAREST if shift >= 0 or may_fall] if base.free_symbols else [0]
        return min(shifts, key=lambda shift: sympy.count_ops(sympy.factor(weight / base**shift)))
    if not isinstance(weight, numbers.Rational):
        is_plain = len(weight.free_symbols) < 2 and not sympy.denom(weight).free_symbols
        weight = sympy.factor(weight).as_coeff_Mul()[0] if is_plain else 1
    size: Any = abs(base)
    return next((shift for shift in NEAREST if size and abs(weight) == size**shift), 0)


def formula(expression: Any) -> Quantity:
    if isinstance(expression, numbers.Rational):
        return as_quantity(expression)
    if not expression.free_symbols:
        return as_quantity(sympy.together(expression.expand()))
    forms = [as_quantity(sympy.factor(expression)), as_quantity(sympy.cancel(expression))]
    return min(forms, key=size)


@watched
def factored(term: Quantity) -> Quantity:
    return as_quantity(sympy.factor(term.to_sympy())) if len(normal(term).terms) > 1 else term


def summed(terms: Iterable[Quantity]) -> Quantity:
    flat = (part for term in terms for part in (term.parts if isinstance(term, Add) else [term]))
    return signed_total(
        Neg(number(-own.value)) if isinstance(own, Num) and own.top < 0 else own for own in flat if own is not ZERO
    )


@watched
def in_lowest_terms(term: Quantity) -> Quantity:
    """Over one denominator, with like powers gathered."""
    marks: dict[tuple[Any, Poly], Any] = {}

    def expression(poly: Poly) -> Any:
        return sympy.Add(
            *(sympy.Rational(weight) * prod(map(of_an_atom, atoms)) for atoms, weight in poly.terms.items())
        )

    def of_an_atom(atom: Atom) -> Any:
        match atom.term:
            case Div(_, bottom):
                return 1 / expression(normal(bottom))
            case Power(base, exponent):
                own, poly = expression(normal(base)), normal(exponent)
                if own == 0:
                    return marks.setdefault((own, poly), sympy.Dummy())
                parts = [(Poly({atoms: 1}), weight) for atoms, weight in poly.terms.items() if atoms]
                return prod(
                    [marks.setdefault((own, part), sympy.Dummy()) ** weight for part, weight in parts]
                ) * own ** poly.terms.get((), 0)
        return Unknown(atom.term) if isinstance(atom.term, Combinations) else atom.term.to_sympy()

    whole = sympy.cancel(sympy.together(expression(normal(term))))
    if not whole.has(*marks.values()) or not marks:
        return formula(whole)
    above, below = (sympy.Poly(side, *marks.values()).terms() for side in sympy.fraction(whole))
    if below[1:]:
        return Div(_gathered(above, marks), _gathered(below, marks))
    ((powers, weight),) = below
    return _gathered([([a - b for a, b in zip(own, powers, strict=True)], size / weight) for own, size in above], marks)


def _gathered(terms: Iterable[tuple[Sequence[int], Any]], marks: Iterable[tuple[Any, Poly]]) -> Quantity:
    found: list[Quantity] = []
    for powers, weight in terms:
        plain, others = dict[Poly, Any](), dict[Any, Poly]()
        for (base, exponent), times in zip(marks, powers, strict=True):
            if times and base.is_Rational and base != 0:
                plain[exponent] = plain.get(exponent, 1) * base**times
            elif times:
                others[base] = others.get(base, Poly.of(0)) + exponent * times
        pairs = [*((base, exponent) for exponent, base in plain.items()), *others.items()]
        if not pairs:
            found.insert(1 if len(found) == 1 and not _falls(found[0]) else 0, formula(weight))
            continue
        first, *rest = (
            power_term(weight, *pairs[0], may_fall=True),
            *(power_term(sympy.S.One, *pair) for pair in pairs[1:]),
        )
        found.append(Neg(product([first.operand, *rest])) if isinstance(first, Neg) else product([first, *rest]))
    return summed(found)


def _falls(term: Quantity) -> bool:
    """Books write 1 + (1/2)^n, but 2^n + 1."""
    return any(-1 < (normal(own.base).constant or 0) < 1 for own in find(term, Power))
