"""Square roots of numbers in their simplest form, as a standard deviation or a correlation needs."""

from contextlib import suppress

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import (
    IS_ZERO,
    SIGNS,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    multiply,
    signed,
    square_root,
)
from ...terms.arithmetic import Add, Mul, Pow, Quantity, Sqrt, equation
from ...terms.base import find
from ...terms.quantities import is_constant
from ...theory.tools.algebra import absurd, atom_of, constant, divide_out, restate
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
        return combine(equation(term, term))
    roots = [square_root(root, constant(normal(root.operand).constant or 0)) for root in find(goal, Sqrt)]
    for squared, sign in roots:
        if squared.poly.terms.get(()):
            zero = assume(Signed(sign.poly, IS_ZERO))
            falsehood = absurd(
                combine(Signed(squared.poly - sign.poly**2, IS_ZERO), [(1, squared), (-sign.poly, zero)])
            )
            guards.learn(conjoin(sign, by_contradiction(Signed(sign.poly, SIGNS["!="]), falsehood or zero)))

    def by_squares(claim: Signed) -> Theorem | None:
        denial = guards.clear(assume(claim.negation), goal)
        for squared, sign in roots:
            denial = _without_squares(denial, squared, sign.poly)
        falsehood = absurd(denial)
        return falsehood and by_contradiction(claim, falsehood)

    left, right = normal(term), normal(simplest)
    if plain := by_squares(signed(goal)):
        return restate(goal, plain)
    if (same := by_squares(Signed(left**2 - right**2, IS_ZERO))) is None:
        raise NotShown(goal)
    if not right.terms:
        denial = assume(Signed(left, SIGNS["!="]))
        return by_contradiction(goal, conjoin(same, multiply(denial, denial)))
    signs = guards.nonzero(term), guards.nonzero(simplest)
    return divide_out(goal, combine(Signed(left + right, signs[1].signs), [(1, each) for each in signs]), same)


def _without_squares(theorem: Theorem, squared: Theorem, root: Poly) -> Theorem:
    atom = atom_of(root)
    while high := {m: weight for m, weight in theorem.poly.terms.items() if m.count(atom) > 1}:
        quotient = Poly({m[: m.index(atom)] + m[m.index(atom) + 2 :]: weight for m, weight in high.items()})
        theorem = combine(
            Signed(theorem.poly - squared.poly * quotient, theorem.signs), [(1, theorem), (-quotient, squared)]
        )
    return theorem
