"""Solves a few equations in a few letters, in the lines that one would write on a board."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import gcd, lcm

from ...clock import watched
from ...conversion import as_quantity, as_value
from ...evaluator.reals import Number
from ...evaluator.roots import only_root
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, combine, sign_of
from ...language import Text
from ...terms.arithmetic import ONE, ZERO, Div, Mul, Parameter, Pow, Quantity, equation
from ...terms.base import subterms
from ...terms.quantities import parameters
from ...theory.tools.algebra import atom_of, coefficients, divide_out, long_division, restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, substituted_in
from ...theory.tools.writing import are_decimals, in_decimals, written
from ...verdict.evidence import Step
from ..rewriting.arithmetic import work_out
from ..rewriting.rewriter import Rewriter

MARGIN = Fraction(1, 10**6)  # the kernel isolates a root between strict bounds


class Equations:
    """`limits` proves that a letter is at least 0 and at most 1. `value` suggests a root, which is then proved."""

    def __init__(
        self,
        solver: Rewriter,
        limits: Callable[[Parameter], tuple[Theorem, Theorem]],
        value: Callable[[Parameter], Number],
    ) -> None:
        self.solver, self.limits, self.value = solver, limits, value
        self.values: dict[Parameter, Theorem] = {}

    def solve(self, stated: Sequence[Theorem], letters: Sequence[Parameter]) -> Iterator[Step]:
        """The working, which leaves each letter's theorem in `values`. There are as many equations as letters."""
        if len(letters) == 1:
            *steps, last = self._for_one(stated[0], letters[0])
            self.values[letters[0]] = last.theorem
            yield from (*steps, last)
            return
        source, letter = self._plainest(stated, letters)
        (formula,) = self._for_one(source, letter)
        others = [self._put_in(theorem, formula.theorem) for theorem in stated if theorem is not source]
        yield formula
        reason = Text("putting in {letter}", letter=letter)
        yield from (Step("substitute", theorem, reason) for theorem in others if theorem not in stated)
        yield from self.solve(others, [other for other in letters if other is not letter])
        chain = Chain(letter).then("algebra", formula.theorem)
        self.finish(chain)
        self.values[letter] = chain.theorem
        yield from chain.steps[1:]

    def finish(self, chain: Chain) -> None:
        """Put the letters' values into the last line of a chain."""
        if used := [self.values[letter] for letter in parameters(chain.current) if letter in self.values]:
            chain.then("substitute", substituted_in(chain.current, used, self.solver), Text("from above"))
            work_out(chain, self.solver)

    def _parts(self, theorem: Theorem, letter: Parameter) -> list[Poly]:
        return coefficients(self.solver.clear(theorem, theorem.relation).poly, atom_of(normal(letter)))

    def _plainest(self, stated: Sequence[Theorem], letters: Sequence[Parameter]) -> tuple[Theorem, Parameter]:
        """An equation that gives one letter in terms of the others, without dividing by them."""
        for theorem, letter in product(sorted(stated, key=lambda theorem: theorem.poly.degree), reversed(letters)):
            if len(parts := self._parts(theorem, letter)) == 2 and parts[1].constant:
                return theorem, letter
        raise NotShown(stated[0].relation)

    def _put_in(self, theorem: Theorem, formula: Theorem) -> Theorem:
        if formula.left not in parameters(theorem.relation):
            return theorem
        left, right = (substituted_in(side, [formula], self.solver) for side in theorem.relation.parts)
        return combine(equation(left.right, right.right), [(1, theorem), (-1, left), (1, right)])

    def _for_one(self, stated: Theorem, letter: Parameter) -> Iterator[Step]:
        cleared, atom = self.solver.clear(stated, stated.relation), atom_of(normal(letter))
        if len(coefficients(cleared.poly, atom)) > 2:
            tidy = self._without_edges(cleared, letter)
            reason = Text("multiplying out") if tidy is cleared else Text("cancelling what is not 0")
            cleared = restate(equation(_in_falling_powers(tidy.poly), ZERO), tidy)
            if not _is_power(stated):
                yield Step("algebra", cleared, reason)
        parts = coefficients(cleared.poly, atom)
        if len(parts) == 2:
            solution = self._linear(cleared, letter, parts)
            if are_decimals([stated.relation]):
                solution = restate(in_decimals(solution.relation), solution)
            yield Step("algebra", solution, Text("solving for {letter}", letter=letter))
            return
        numbers = [part.constant for part in reversed(parts) if part.constant is not None]
        if len(parts) < 3 or len(numbers) < len(parts):
            raise NotShown(stated.relation)
        at_least, at_most = self.limits(letter)
        above = combine(Signed(normal(letter) + MARGIN, SIGNS[">"]), [(1, at_least)])
        below = combine(Signed(normal(letter) - 1 - MARGIN, SIGNS["<"]), [(1, at_most)])
        root = only_root(equation(letter, as_value(self.value(letter))), numbers, cleared, above, below)
        yield Step("algebra", root, Text("the only root from 0 to 1"))

    @watched
    def _linear(self, cleared: Theorem, letter: Parameter, parts: Sequence[Poly]) -> Theorem:
        lead = written(parts[1])
        value = -written(parts[0]).to_sympy() / lead.to_sympy()
        value = as_quantity(value.expand() if parts[1].constant else value.factor())
        difference = self.solver.identity(equation(Mul(lead, letter - value), written(cleared.poly)))
        scaled = combine(Signed(normal(difference.left), IS_ZERO), [(1, difference), (1, cleared)])
        return divide_out(equation(letter, value), self.solver.nonzero(lead), scaled)

    def _without_edges(self, theorem: Theorem, letter: Parameter) -> Theorem:
        """Without the factors x and 1 - x, where those are known not to be 0."""
        for factor in (letter, ONE - letter):
            with suppress(NotShown):
                while theorem.poly.degree > 1:
                    quotient, remainder = long_division(theorem.poly, atom_of(normal(letter)), normal(factor))
                    if remainder.terms:
                        break
                    theorem = divide_out(Signed(quotient, IS_ZERO), self.solver.nonzero(factor), theorem)
        return theorem


def _is_power(stated: Theorem) -> bool:
    """Whether it reads like 1 - (1 - x)^4 = 80/81, which multiplying out would only obscure."""
    kinds = Counter(map(type, subterms(stated.relation)))
    return kinds[Pow] == kinds[Parameter] == 1 and not kinds[Div]


def _in_falling_powers(poly: Poly) -> Quantity:
    """With whole coefficients that have no common factor, of which the first is positive."""
    terms = sorted(poly.terms.items(), key=lambda term: -len(term[0]))
    weights = [Fraction(weight) for _, weight in terms]
    unit = Fraction(gcd(*(w.numerator for w in weights)), lcm(*(w.denominator for w in weights))) * sign_of(weights[0])
    return written(Poly({monomial: weight / unit for monomial, weight in terms}))
