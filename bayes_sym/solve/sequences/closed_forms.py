"""Guessing the closed form of sequences, from the roots of the least recurrence that their first terms obey."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sympy
from sympy.polys.matrices import DomainMatrix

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


@watched
def guessed(terms: Sequence[Sequence[Poly]], letter: Parameter, first: int) -> Guess | None:
    """`terms` has a list for each sequence, from number `first` on, with two more terms than there are lists."""
    table = sympy.Matrix([[written(own).to_sympy() for own in row] for row in (*terms, [Poly.of(1)] * len(terms[0]))])
    reduced, pivots = DomainMatrix.from_Matrix(table).to_field().rref()
    degree, x = len(pivots), sympy.Dummy()
    weights = reduced.to_Matrix()[:degree, degree]
    least = sympy.together(x**degree - sum(weight * x**power for power, weight in enumerate(weights)))
    roots: dict[Any, int] = {}
    for factor, times in sympy.factor_list(sympy.numer(least), x)[1]:
        if (found := _roots(sympy.Poly(factor, x))) is None:
            return None
        roots.update(dict.fromkeys(found, times))
    skipped, n = roots.pop(sympy.S.Zero, 0), letter.to_sympy()
    start, ordered = (
        first + skipped,
        sorted(roots, key=lambda root: (root != 1, -abs(root) if root.is_number else -1, str(root))),
    )
    basis = [(root, power) for root in ordered for power in range(roots[root])]
    samples = sympy.Matrix([[(start + at) ** power * root**at for root, power in basis] for at in range(len(basis))])
    found = samples.LUsolve(table[:-1, skipped:degree].T).applyfunc(_tidy)
    formulas = []
    for column in range(len(terms)):
        parts = {
            root: sum(found[at, column] * n**power for at, (own, power) in enumerate(basis) if own == root)
            for root in ordered
        }
        formulas.append(
            summed(power_term(weight, root, normal(letter) - start) for root, weight in parts.items() if weight != 0)
        )
    needed = dict.fromkeys(root for at, (root, _) in enumerate(basis) if any(found[at, :]))
    return Guess(skipped, list(map(formula, needed)), formulas)


def _roots(factor: Any) -> list[Any] | None:
    """Rational ones, or real quadratic ones of a polynomial in numbers."""
    if factor.degree() < 2:
        return [sympy.cancel(-factor.nth(0) / factor.nth(1))] if factor.degree() else []
    if factor.degree() == 2 and not factor.free_symbols_in_domain and factor.discriminant() > 0:
        return list(sympy.roots(factor))
    return None


def _tidy(expression: Any) -> Any:
    if expression.is_Rational:
        return expression
    return sympy.cancel(expression) if expression.free_symbols else sympy.radsimp(sympy.together(expression)).expand()
