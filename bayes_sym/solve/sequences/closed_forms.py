"""Guessing the closed form of sequences, from the roots of the least recurrence that their first terms obey."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

import sympy

from ...clock import watched
from ...kernel.polynomial import Poly, normal
from ...terms.arithmetic import Parameter, Quantity
from ...theory.tools.writing import written
from ..algebra.exponentials import formula, power_term, summed


class Guess(NamedTuple):
    """`formulas` hold from `skipped` terms in."""

    skipped: int
    roots: list[Quantity]
    formulas: list[Quantity]


def guessed(terms: Sequence[Sequence[Poly]], letter: Parameter, first: int) -> Guess | None:
    """`terms` has a list for each sequence, from number `first` on, with two more terms than there are lists."""
    table = [[_element(own) for own in row] for row in terms]
    reduced = _reduced([*table, [Fraction(1)] * len(table[0])])
    degree = len(reduced)
    roots = _roots([Fraction(1), *(-row[degree] for row in reversed(reduced))])
    if roots is None:
        return None
    skipped = roots.count(0)
    start, ordered = first + skipped, sorted(set(roots) - {0}, key=_place)
    basis = [(root, power) for root in ordered for power in range(roots.count(root))]
    samples = [
        [*(_tidy((start + at) ** power * root**at) for root, power in basis), *(row[skipped + at] for row in table)]
        for at in range(len(basis))
    ]
    weights, formulas = [row[len(basis) :] for row in _reduced(samples)], []
    for column in range(len(table)):
        parts: dict[Any, Any] = {}
        for (root, power), row in zip(basis, weights, strict=True):
            if row[column] != 0:
                parts[root] = parts.get(root, 0) + (row[column] * letter.to_sympy() ** power if power else row[column])
        formulas.append(summed(power_term(weight, root, normal(letter) - start) for root, weight in parts.items()))
    needed = dict.fromkeys(root for (root, _), row in zip(basis, weights, strict=True) if any(row))
    return Guess(skipped, list(map(formula, needed)), formulas)


def _element(poly: Poly) -> Any:
    """A number is a fraction, which is a hundred times quicker than SymPy's. Anything else is an expression."""
    return _tidy(written(poly).to_sympy()) if poly.constant is None else Fraction(poly.constant)


def _tidy(element: Any) -> Any:
    return element if isinstance(element, Fraction) else _in_one_form(element)


@watched
def _in_one_form(expression: Any) -> Any:
    found = sympy.cancel(expression) if expression.free_symbols else sympy.radsimp(sympy.together(expression)).expand()
    return Fraction(found.p, found.q) if found.is_Rational else found


def _reduced(rows: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """In reduced echelon form, as far as the first column that depends on those before it."""
    done, left = list[Sequence[Any]](), list(rows)
    for column in range(len(rows)):
        if (pivot := next((row for row in left if row[column] != 0), None)) is None:
            break
        left.remove(pivot)
        unit = [_tidy(own / pivot[column]) for own in pivot]
        done, left = ([_less(row, unit, row[column]) for row in group] for group in (done, left))
        done.append(unit)
    return done


def _less(row: Sequence[Any], other: Sequence[Any], times: Any) -> Sequence[Any]:
    return [_tidy(a - times * b) for a, b in zip(row, other, strict=True)] if times != 0 else row


def _roots(coefficients: Sequence[Any]) -> list[Any] | None:
    """Each as often as it counts, if all are rational, or real quadratic ones of a polynomial in numbers."""
    for root in (Fraction(1), Fraction(0)):
        *quotient, rest = accumulate(coefficients, lambda before, own: _tidy(before * root + own))  # noqa: B023
        if quotient and rest == 0:
            return None if (others := _roots(quotient)) is None else [root, *others]
    if len(coefficients) < 3:
        return [-own for own in coefficients[1:]]
    return _factored(coefficients)


@watched
def _factored(coefficients: Sequence[Any]) -> list[Any] | None:
    found, polynomial = [], sympy.Poly(coefficients, sympy.Dummy())
    for factor, times in polynomial.clear_denoms(convert=True)[1].factor_list()[1]:
        if factor.degree() == 1:
            found += [-factor.nth(0) / factor.nth(1)] * times
        elif factor.degree() == 2 and not factor.free_symbols_in_domain and factor.discriminant() > 0:
            found += list(sympy.roots(factor)) * times
        elif factor.degree():
            return None
    return [Fraction(root.p, root.q) if root.is_Rational else _tidy(root) for root in found]


def _place(root: Any) -> tuple[Any, ...]:
    """1 comes first, and then the others from the largest."""
    is_number = isinstance(root, Fraction) or root.is_number
    return root != 1, -abs(float(root)) if is_number else -1, is_number and float(root) < 0, str(root)
