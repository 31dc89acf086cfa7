"""That conditions and denominators are not zero: by the facts, or by working out their values."""

from collections.abc import Iterable, Sequence
from typing import cast

from ...kernel import axioms
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import SIGNS, Signed, Theorem, assume, combine, multiply, reciprocal
from ...terms.arithmetic import ONE, Div, Quantity, Relation, Sqrt, equation
from ...terms.events import OMEGA, variables
from ...terms.means import Variance
from ...terms.quantities import Prob, measures
from ...terms.statements import Row
from ...theory.addition import at_least_zero, at_most_one
from ...theory.tools.algebra import Weighted, by_its_value, restate, with_positive_sign
from ...theory.tools.guards import Guards, NotShown, joint_form, positive
from ...theory.tools.writing import written
from ...theory.variance import not_negative
from ...verdict.evidence import Proof
from ..facts.index import FactIndex, GivenValue
from ..proofs import value_of
from .nonzero import by_corners, nonzero_formula


class ValueGuards(Guards):
    """A subclass finds the values."""

    def __init__(self, index: FactIndex, assumed: Sequence[Theorem]) -> None:
        super().__init__([*map(assume, index.facts.conditions), *assumed])
        for statement in index.facts.statements:
            if isinstance(statement, Relation) and statement.sign in ("!=", "<", ">"):
                self.learn(assume(statement))
            elif isinstance(statement, Relation) and index.facts.wholes and not measures(statement):
                self.learn(with_positive_sign(assume(statement)))
        self.index = index
        self.assumed = list(assumed)
        self._open_letters: set[Quantity] = set()

    def evaluate(self, quantity: Quantity) -> Proof | None:
        raise NotImplementedError

    def sign_from_parameters(self, quantity: Quantity, signs: Iterable[str]) -> Theorem | None:
        """One of these signs, where the axioms and the facts about parameters alone show it."""
        raise NotImplementedError

    def stated(self, given: GivenValue) -> Theorem:
        """The given as an equation prob = value. A table's row becomes one once its condition is possible."""
        theorem = assume(given.statement)
        if isinstance(given.statement, Row):
            return self.from_row(theorem)
        return restate(equation(given.prob, given.value), theorem)

    def from_row(self, row: Theorem) -> Theorem:
        prob, value = cast(Row, row.claim).fields
        goal = equation(prob, value)
        if prob.given is OMEGA:
            return restate(goal, row)
        condition = self.possible(prob.given)
        given = Prob(prob.given)
        weighted: Weighted = [(1, axioms.definition(prob, condition)), (Div(ONE, given), row)]
        return combine(goal, [*weighted, (goal.right, reciprocal(given, condition))])

    def otherwise(self, condition: Relation) -> Theorem:
        """Show a condition by working out its value."""
        quantity = condition.left
        if condition.sign == ">=" and isinstance(quantity, Variance):
            return self.learn(not_negative(quantity, self))
        if condition.sign == "=":
            return self._as_zero(condition)
        if not measures(quantity):
            return nonzero_formula(condition, self, self._factor_sign)
        known = self.evaluate(quantity)
        if known is None or (normal(known.value).constant == 0 and condition.sign != ">="):
            raise NotShown(condition)
        sign = self.show(Relation(condition.sign, known.value, condition.right))
        found = by_its_value(value_of(known, quantity), sign)
        if not isinstance(quantity, Prob):
            return found
        if quantity.given is OMEGA:
            return positive(quantity.event, found)
        given = self.possible(quantity.given)
        weighted = [(1, multiply(found, given)), (1, joint_form(quantity, given))]
        self.learn(positive(quantity.joint.event, combine(Signed(normal(quantity.joint), found.signs), weighted)))
        return self._by_parts(quantity) or found

    def _as_zero(self, condition: Relation) -> Theorem:
        known = self.evaluate(condition.left)
        if known is None or normal(known.value).constant != 0:
            raise NotShown(condition)
        return self.learn(restate(condition, known.theorem))

    def _factor_sign(self, factor: Poly) -> Theorem | None:
        """By its letters being probabilities, by facts such as b > 0, or by the size of a square root."""
        chances = {atom: own for atom in factor.atoms if (own := self._as_a_chance(atom.term))}
        if len(chances) == len(factor.atoms) and (found := by_corners(factor, chances)):
            return found
        has_root = any(isinstance(atom.term, Sqrt) for atom in factor.atoms)
        if not has_root and all(map(variables, self.index.facts.statements)):
            return None
        return self.sign_from_parameters(written(factor), ("<", ">"))

    def _as_a_chance(self, letter: Quantity) -> tuple[Theorem, Theorem] | None:
        """t ≥ 0 and 1 - t ≥ 0, where a fact says that t is a probability."""
        given = next((own for own in self.index.givens if own.value is letter), None)
        if given is None or letter in self._open_letters:
            return None
        # A row says nothing until its condition is possible, and that may rest on this letter.
        self._open_letters.add(letter)
        try:
            value, poly = self.stated(given), normal(letter)
        except NotShown:
            return None
        finally:
            self._open_letters.remove(letter)
        low = combine(Signed(poly, SIGNS[">="]), [(1, at_least_zero(given.prob, self)), (-1, value)])
        return low, combine(Signed(Poly.of(1) - poly, SIGNS[">="]), [(-1, at_most_one(given.prob, self)), (1, value)])
