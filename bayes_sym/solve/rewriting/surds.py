"""Square roots of numbers in their simplest form, as a standard deviation or a correlation needs."""

from contextlib import suppress

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...kernel.polynomial import Rational, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, assume, by_contradiction, combine, conjoin, square_root
from ...terms.arithmetic import Add, Mul, Pow, Quantity, Sqrt, equation
from ...terms.base import find
from ...terms.quantities import is_constant
from ...theory.tools.algebra import atom_of, constant, contradict, divide_out, eliminate, from_its_square, unchanged
from ...theory.tools.chain import Chain
from ...theory.tools.guards import Guards, NotShown, substituted_in
from ...theory.tools.writing import are_decimals, in_decimals

MOST_DIGITS = 40  # of a radicand, whose square factors are looked for


def simplify_surds(chain: Chain, guards: Guards) -> None:
    """A product or quotient of roots becomes one root. In a sum, each is simplified on its own."""
    roots = find(chain.current, Sqrt)
    if not (roots and is_constant(chain.current)):
        return
    radicands = [normal(root.operand).constant for root in roots]
    if any(each is None or max(each.numerator, each.denominator) > 10**MOST_DIGITS for each in radicands):
        return
    for parts in ([chain.current], roots):
        with suppress(NotShown, Refusal):
            chain.then("algebra", substituted_in(chain.current, [_simplest(part, guards) for part in parts], guards))
            return


@watched
def _form(term: Quantity) -> Quantity:
    value = sympy.radsimp(term.to_sympy())
    value = value.expand() if isinstance(term, Add | Mul | Pow) else value
    return in_decimals(as_quantity(value)) if value.is_Rational and are_decimals([term]) else as_quantity(value)


def _simplest(term: Quantity, guards: Guards) -> Theorem:
    """By multiplying out, or else as two numbers with one square and one sign are equal."""
    goal = equation(term, simplest := _form(term))
    if str(simplest) == str(term):
        return unchanged(term)
    for root in find(goal, Sqrt):
        if radicand := normal(root.operand).constant:
            guards.learn(_positive(root, radicand))
    with suppress(NotShown):
        return guards.identity(goal)
    same = guards.identity(equation(Pow(2, term), Pow(2, simplest)))
    left, right = normal(term), normal(simplest)
    if not right.terms:
        return from_its_square(goal, same)
    signs = guards.nonzero(term), guards.nonzero(simplest)
    return divide_out(goal, combine(Signed(left + right, signs[1].signs), [(1, each) for each in signs]), same)


def _positive(root: Sqrt, radicand: Rational) -> Theorem:
    squared, sign = square_root(root, constant(radicand))
    zero = assume(Signed(sign.poly, IS_ZERO))
    falsehood = contradict(constant(radicand), eliminate(squared, atom_of(sign.poly), zero))
    return conjoin(sign, by_contradiction(Signed(sign.poly, SIGNS["!="]), falsehood))
