"""Means in a polynomial system: each is written in probabilities, or else in the plainest means and variances."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import isqrt
from typing import cast

from ...kernel import axioms
from ...kernel.diagram import FALSE, diagram
from ...kernel.polynomial import Atom, normal
from ...kernel.theorem import Theorem, assume, combine
from ...language import Text
from ...terms.arithmetic import ZERO, Mul, Quantity, Relation, equation, total
from ...terms.base import Term, find
from ...terms.events import OMEGA, Event
from ...terms.means import Covariance, Deviation, Mean, Moment, Variance
from ...terms.quantities import Prob
from ...terms.random_numbers import Unlisted
from ...terms.statements import Provided
from ...theory.expectation import (
    cases_for,
    independent_factors,
    independent_means,
    linearity,
    over_its_condition,
    times_its_condition,
    total_expectation,
    without_its_condition,
)
from ...theory.tools.algebra import atom_of, divide_out, eliminate, with_positive_sign
from ...theory.tools.guards import NotShown
from ...theory.tools.outcomes import by_outcomes, expanded, is_plain_product, product_of
from ...theory.tools.venn import regions, within
from ...theory.tools.writing import scaled
from ...theory.variance import cauchy_schwarz, independence_of_numbers, not_negative
from ...verdict.evidence import Proof
from ..facts.means import unlisted
from ..proofs import value_of, worked
from ..sizes import FEW_REGIONS
from .premise import Premise
from .vocabulary import Vocabulary

MOST_FACTORS = 12  # a witness has two values for each


class Moments:
    """With `by_tables`, the mean of a number whose values are listed is a sum of probabilities.

    Any other is reduced to the means, variances and covariances of its `factors`, under each of the `cases`.
    """

    def __init__(self, system: Vocabulary, terms: Sequence[Term], by_tables: bool) -> None:
        self.system, self.solver, self.by_tables = system, system.solver, by_tables
        mentioned = list({moment: None for term in terms for moment in find(term, Moment)})
        for moment in mentioned:
            if isinstance(moment, Deviation):
                system.spell_as(moment.meaning)
        kept = [moment for moment in mentioned if any(map(self._is_kept, moment.numbers))]
        products = (own for moment in kept for number in moment.numbers for own in expanded(number, keeps_names=False))
        self.factors = list({factor: None for own in products for factor in own if self._is_kept(factor)})
        self.cases = self._cases(list(map(self._needed_condition, kept))) if kept else []
        self.plainest: dict[Atom, Moment] = {}
        for given in self.cases if len(self.factors) <= MOST_FACTORS else ():
            own: list[Moment] = [kind(factor, given) for factor in self.factors for kind in (Mean, Variance)]
            own += (
                Covariance(*pair, given)
                for pair in combinations(self.factors, 2)
                if not independence_of_numbers(*pair, given, self.solver.context)
            )
            self.plainest.update((atom_of(normal(moment)), moment) for moment in own)
        self._spreads = [own for own in kept if isinstance(own, Variance) and len(find(own.number, Unlisted)) > 1]
        self._numbers: dict[Atom, Proof | None] = {}
        self._laws: dict[Atom, Theorem | None] = dict.fromkeys(self.plainest)
        for moment in mentioned:  # so that the system has all its terms from the start
            with suppress(NotShown):
                self.unfolded(
                    assume(equation(moment.meaning.operand if isinstance(moment, Deviation) else moment, ZERO))
                )

    def _is_kept(self, number: Quantity) -> bool:
        return not self.by_tables or bool(unlisted(number))

    def _needed_condition(self, moment: Moment) -> Event:
        mean = Mean(total(moment.numbers), moment.condition)
        return OMEGA if any(without_its_condition.ways(mean, self.solver.context)) else moment.condition

    def _cases(self, conditions: Sequence[Event]) -> list[Event]:
        """The regions that the conditions cut, as far as they are known to be possible, or else the conditions."""
        with suppress(NotShown):
            cut = regions(conditions, FEW_REGIONS) or ()
            inside = [region for region in cut if any(diagram(region) <= diagram(given) for given in conditions)]
            if inside and all(map(self.solver.possible, inside)):
                return inside
        return [given for given in dict.fromkeys(conditions) if diagram(given) is not FALSE]

    def unfolded(self, theorem: Theorem) -> tuple[Theorem, list[Premise]]:
        """The theorem without the means that can be reduced, and the known values that were put into its products."""
        used = []
        while reducible := [atom for atom in theorem.poly.atoms if self._law(atom)]:
            atom = min(reducible, key=lambda atom: _is_product(atom.term) and 1 + (not self._number(atom)))
            # A product of sums of probabilities makes the system hard. But a fact that gives the value has to stay.
            is_factor = any(atom in monomial for monomial in theorem.poly.terms if len(monomial) > 1)
            known = self._number(atom) if _is_product(atom.term) else None
            if known and (is_factor or not all(map(self._number, reducible))):
                law = value_of(known, atom.term)
                used.append(Premise(law, Text("{claim}", claim=law), items=worked([known])))
            else:
                law = self._laws[atom] or theorem
            theorem = self.solver.clear(eliminate(theorem, atom, law), law.right)
            self.system.note(law.right)
        for atom in theorem.poly.atoms:
            if isinstance(atom.term, Mean):
                self.system.spell_as(self.plainest.get(atom, atom.term))
        return theorem, used

    def _number(self, atom: Atom) -> Proof | None:
        if atom not in self._numbers:
            known = self.solver.evaluate(atom.term)
            self._numbers[atom] = known if known and normal(known.value).constant is not None else None
        return self._numbers[atom]

    def _law(self, atom: Atom) -> Theorem | None:
        if atom not in self._laws and isinstance(atom.term, Mean) and diagram(atom.term.given) is not FALSE:
            self._laws[atom] = None
            with suppress(NotShown):
                self._laws[atom] = self._reduced(atom.term)
        return self._laws.get(atom)

    def _reduced(self, mean: Mean) -> Theorem | None:
        context, given = self.solver.context, mean.given
        if not _is_product(mean):
            return linearity(mean, context, number=mean.number, keeps_names=False)
        (factors,) = expanded(mean.number, keeps_names=False)
        if not self._is_kept(mean.number):
            return self._table(mean)
        for arguments in without_its_condition.ways(mean, context):
            return without_its_condition(mean, context, **arguments)
        if split := independent_factors(factors, given, context):
            return independent_means(mean, context, split=split)
        if len(cases := within(given, self.cases)) > 1 and not any(diagram(case) is diagram(given) for case in cases):
            return total_expectation(mean, context, cases=cases)
        for x, y in (factors, factors[::-1]) if len(factors) == 2 else ():
            spread = Variance(x, given) if x is y else Covariance(x, y, given)
            if atom_of(normal(spread)) in self.plainest:
                return by_outcomes(equation(mean, spread + Mul(Mean(x, given), Mean(y, given))), given, self.solver)
        return None

    def _table(self, mean: Mean) -> Theorem | None:
        if not (over := cases_for(mean.number, mean.given)):
            return None
        return axioms.expectation(mean, over) if mean.given is OMEGA else over_its_condition(mean, self.solver)

    def provided(self, statement: Provided) -> Theorem | None:
        """The fact, in a form that has a meaning even where its condition is impossible."""
        fact, measure = assume(statement), statement.measure
        with suppress(NotShown):
            goal = Relation(statement.sign, measure, statement.value)
            return divide_out(goal, self.solver.possible(statement.given), fact)
        if not (isinstance(measure, Prob) or (isinstance(measure, Mean) and cases_for(measure.number, measure.given))):
            return None
        joint = times_its_condition(measure)
        return combine(Relation(statement.sign, joint.right, statement.relation.right), [(1, fact), (-1, joint)])

    def premises(self) -> Iterator[Premise]:
        """What holds of all variances and covariances."""
        for atom, moment in self.plainest.items():
            with suppress(NotShown):
                if isinstance(moment, Covariance) and atom in self.system.terms:
                    for number in moment.numbers:
                        self.system.spell_as(Variance(number, moment.given))
                    yield from self._bounds_on(moment)
        for atom, moment in self.plainest.items():
            with suppress(NotShown):
                if isinstance(moment, Variance) and atom in self.system.terms:
                    reason = Text("no variance is negative")
                    yield Premise(not_negative(moment, self.solver), reason, "variance", reason)
        for spread in (*self._spreads, *self._of_squares()):
            with suppress(NotShown):
                yield self._not_negative(spread)

    def _of_squares(self) -> Iterator[Variance]:
        """E(X^4) is at least E(X^2)^2."""
        for mean in [term for term in self.system.terms.values() if isinstance(term, Mean)]:
            for factors in expanded(mean.number, keeps_names=False) if self._is_kept(mean.number) else ():
                if len(factors) > 2 and factors[::2] == factors[1::2]:
                    yield Variance(product_of(factors[::2]), mean.given)

    def _not_negative(self, variance: Variance) -> Premise:
        sign = not_negative(variance, self.solver)
        reason = Text("as {null}", null=sign)
        return Premise(self.unfolded(sign)[0], reason, "variance", reason)

    def _bounds_on(self, covariance: Covariance) -> Iterator[Premise]:
        """Where the ratio t of the deviations is rational, Var(X ± tY) ≥ 0 says as much, and is linear."""
        x, y, given = covariance.first, covariance.second, covariance.given
        known = [self.solver.evaluate(Variance(own, given)) for own in (x, y)]
        top, bottom = (Fraction((each and normal(each.value).constant) or 0) for each in known)
        ratio = top / bottom if top > 0 and bottom > 0 else Fraction(2)
        if (root := Fraction(isqrt(ratio.numerator), isqrt(ratio.denominator))) ** 2 != ratio:
            reason = Text("the Cauchy–Schwarz inequality")
            yield Premise(with_positive_sign(cauchy_schwarz(covariance, self.solver)), reason, "cauchy-schwarz", reason)
            if top and bottom:
                return
            root = Fraction(1)
            if all(atom_of(normal(Mean(own, given))) in self.system.terms for own in (x, y)):
                yield self._not_negative(Variance(Mean(y, given) * x - Mean(x, given) * y, given))
        for side in (1, -1):
            mixed = scaled(root.denominator, [x]) + scaled(side * root.numerator, [y])
            yield self._not_negative(Variance(mixed, given))


def _is_product(mean: Quantity) -> bool:
    return is_plain_product(cast(Mean, mean).number)
