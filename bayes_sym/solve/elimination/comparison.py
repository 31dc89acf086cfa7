"""An inequality between formulas in the parameters: take the difference, factor it, and read off each sign."""

from collections.abc import Callable
from functools import reduce

from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import SIGNS, Theorem, multiply, square
from ...language import Joined, Text
from ...terms.arithmetic import ZERO, Relation, equation
from ...terms.quantities import parameters
from ...theory.tools.algebra import constant, ratio, restate, scale
from ...theory.tools.writing import size
from ...verdict.evidence import Proof
from ..algebra.polynomials import as_fraction, factor_count
from ..proofs import continued_in_letters
from ..search import Search
from .board import Board
from .equations import Equations


def by_difference(search: Search, goal: Relation, prove: Callable[[Relation], Proof | None]) -> Proof | None:
    """`prove` takes on a factor whose sign depends on several letters."""
    difference = search.rewriter.evaluate(goal.left if goal.right is ZERO else goal.left - goal.right)
    if difference is None or not parameters(difference.value):
        return None
    solver, equations = search.rewriter, Equations(Board(search))
    write, strict = equations.write, ">" if 0 not in SIGNS[goal.sign] else ">="
    before, chain = continued_in_letters(difference, difference.theorem.left)
    top, bottom = as_fraction(chain.current)
    if top.degree + bottom.degree < 2 and chain.current is chain.start:
        return None
    cited: list[Theorem] = []

    def sign(poly: Poly, relation: str) -> Theorem | None:
        weight, own = write.in_factors(poly)
        found = [constant(weight)]
        for factor, power in own:
            claim = Relation(relation, write.expanded(factor), ZERO)
            if power % 2 == 0 and relation == ">=":
                found.append(square(factor ** (power // 2)))
            elif theorem := (len(factor.atoms) == 1 and equations.shown(claim, [])) or _theorem(prove(claim)):
                cited.append(restate(claim, theorem))
                found += [cited[-1]] * power
            else:
                return None
        return reduce(multiply, found)

    if factor_count(top) < 2 and not bottom.degree and len(top.atoms) > 1:
        return None
    if not ((above := sign(top, strict)) and (below := sign(bottom, ">"))):
        return None
    result, whole = write.factored(top), above
    if bottom.degree:
        result = write.quotient(top, bottom)
        solver.learn(scale(below, ratio(normal(result.parts[1]), below.poly) or 1))
        whole = multiply(above, solver.inverse(result.parts[1]))
    if not scale(whole, ratio(normal(result), whole.poly) or 1).signs <= SIGNS[goal.sign]:
        return None
    is_product = factor_count(top) > 1
    if is_product and not bottom.degree and size(chain.current) > size(write.expanded(top)) and not chain.steps[1:]:
        chain.then("algebra", solver.identity(equation(chain.current, write.expanded(top))), Text("collecting terms"))
    if str(result) != str(chain.current):
        reason = Text("factoring") if is_product else Text("simplifying")
        chain.then("algebra", solver.identity(equation(chain.current, result)), reason)
    last = restate(Relation(goal.sign, chain.current, ZERO), whole)
    chain.then("algebra", last, Text("as {null}", null=Joined(cited)) if cited else Text("no square is negative"))
    return Proof(restate(goal, chain.theorem), [*before, *chain.steps])


def _theorem(proof: Proof | None) -> Theorem | None:
    return proof.theorem if proof else None
