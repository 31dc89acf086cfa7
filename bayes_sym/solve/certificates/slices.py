"""Facts that are linear once one probability has a value, as independence is once P(A) has.

Each value then has a linear argument, whose weights are polynomials in it. A few such arguments cover all values.
"""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from itertools import islice

from ...evaluator.distribution import CONSTANTS
from ...evaluator.reals import Real, sign
from ...kernel import axioms
from ...kernel.polynomial import Atom, Poly, normal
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
    without_letter,
)
from ...language import Text
from ...terms.arithmetic import MIRRORED, Div, Mul, Parameter, Relation, equation
from ...terms.events import OMEGA
from ...terms.quantities import Prob, is_constant
from ...terms.statements import possible
from ...theory.independence import product_equation_of
from ...theory.tools.algebra import (
    Weighted,
    absurd,
    coefficients,
    constant,
    divide_out,
    eliminate,
    long_division,
    of_atom,
    restate,
    scale,
    unchanged,
)
from ...theory.tools.chain import Split
from ...theory.tools.guards import Guards, joint_form
from ...theory.tools.writing import written
from ...verdict.evidence import Proof, Step
from ..algebra.isolation import by_isolation
from ..algebra.line import clash, value_at
from ..algebra.parametric import Column, Sample, Solved, holds_at, samples, solved_near
from ..algebra.simplex import Unbounded
from ..sizes import FEW_REGIONS
from .identity import by_regions
from .independence import conditional_splits, in_proportion
from .polynomial_system import PolynomialSystem, in_products
from .premise import Premise
from .prover import prove, refute

MOST_ARGUMENTS = 40
MOST_RATIOS = 2
RATIO = Parameter("\0ratio")
STRICT = "strict"  # the row in which the weights of strict inequalities add up to 1

Known = Sequence[Theorem]  # about the pivot alone


def pivot_of(system: PolynomialSystem, *more: Poly) -> Atom | None:
    polys = [*(premise.theorem.poly for premise in system.premises), *more]
    for atom in dict.fromkeys(atom for poly in polys for atom in in_products(poly)):
        if all(len(monomial) - monomial.count(atom) <= 1 for poly in polys for monomial in poly.terms):
            return atom if len(system.regions(more).unknowns) <= FEW_REGIONS else None
    return None


class Slices:
    """`rows` are all that holds, each a theorem with its polynomial as a column over the regions and 1."""

    def __init__(self, system: PolynomialSystem, pivot: Atom, *more: Poly) -> None:
        self.system, self.pivot, self.regions = system, pivot, system.regions(more)
        theorems = [constant(1), *(axioms.nonnegative(self.regions.event(atom)) for atom in self.regions.coordinates)]
        own = (premise.theorem for premise in system.premises if premise.theorem.signs != SIGNS["!="])
        self.rows: list[tuple[Theorem | None, Column]] = [(theorem, self.column(theorem.poly)) for theorem in own]
        self.stated = len(self.rows)
        self.rows += [(theorem, _column(theorem.poly)) for theorem in theorems]
        # These hold by the regions alone, so they need no theorem.
        self.rows += [(None, _column(total - 1)) for total in self.regions.totals]
        self.rows.append((None, {**_column(self.regions.lowered(of_atom(pivot))), (): -of_atom(pivot)}))
        self._earlier: list[Solved] = []
        self._count = 0

    def column(self, poly: Poly) -> Column:
        found: dict[Hashable, Poly] = {}
        for power, part in enumerate(coefficients(poly, self.pivot)):
            for monomial, weight in self.regions.lowered(part).terms.items():
                found[monomial] = found.get(monomial, Poly({})) + of_atom(self.pivot) ** power * weight
        return found

    @property
    def _free(self) -> list[int]:
        return [at for at, (theorem, _) in enumerate(self.rows) if theorem is None or theorem.signs == IS_ZERO]

    def refutation(self, at: Sample) -> Solved | None:
        """Weights under which the rows add up to 0, though one of them is positive."""
        strict = [at for at, (theorem, _) in enumerate(self.rows) if theorem and theorem.signs == SIGNS[">"]]
        columns = [{**own, STRICT: Poly.of(1)} if at in strict else own for at, (_, own) in enumerate(self.rows)]
        # Strict facts are used where they can be, as the argument then also holds where the others are only just met.
        cost = {at: 1 for at, (theorem, _) in enumerate(self.rows) if theorem and theorem.poly.constant}
        return solved_near(self.pivot, at, columns, {STRICT: Poly.of(1)}, cost, self._free)

    def least(self, at: Sample, top: Poly, bottom: Poly) -> Solved | None:
        """Weights that make top - v × bottom of the rows, for the greatest v. That is the last weight."""
        columns, last = [*(column for _, column in self.rows), self.column(bottom)], len(self.rows)
        try:
            return solved_near(self.pivot, at, columns, self.column(top), {last: -1}, [*self._free, last])
        except Unbounded:
            return None

    def refute(
        self, known: Known = (), otherwise: Callable[[Sample, Known], Theorem | None] | None = None
    ) -> Theorem | None:
        """Falsehood, for the values of the pivot that `known` allows. `otherwise` takes those that the rows allow."""
        conditions = [signed(theorem.claim) for theorem in known]
        at = next((sample for sample in samples(conditions) if holds_at(conditions, sample.point)), None)
        if at is None:
            return clash(known)
        self._count += 1
        if self._count > MOST_ARGUMENTS:
            return None
        found = next((earlier for earlier in self._earlier if holds_at(earlier.conditions, at.point)), None)
        if found is None and not isinstance(at.point, Real) and (found := self.refutation(at)):
            self._earlier.append(found)
        if found is None:
            return otherwise(at, known) if otherwise else None
        shown = self._all_hold(found, known, lambda more: self.refute(more, otherwise))
        if shown is None:
            return None
        # The weights of the strict rows add up to the scale, so they cannot all be 0.
        strict = [w for at, w in found.weights.items() if (t := self.rows[at][0]) and t.signs == SIGNS[">"]]
        zeros = []
        for weight in strict:
            positive = assume(Signed(weight, SIGNS[">"])) if weight.degree else constant(weight.constant or 0)
            falsehood = absurd(self._summed(found, {**shown, weight: positive}, Poly({}), ">"))
            if falsehood is None or not weight.degree:
                return falsehood
            zeros.append((1, by_contradiction(Signed(weight, SIGNS["<="]), falsehood)))
        total = combine(Signed(found.scale, SIGNS["<="]), zeros)
        return absurd(total) or conjoin(total, shown[found.scale])

    def _all_hold(
        self, found: Solved, known: Known, refute: Callable[[Known], Theorem | None]
    ) -> dict[Poly, Theorem] | None:
        """A solution's conditions. The values at which one fails need another argument."""
        shown: dict[Poly, Theorem] = {}
        for condition in reversed(found.conditions):
            if condition.poly.degree and condition.poly not in shown:
                if (falsehood := refute([*known, *shown.values(), assume(condition.negation)])) is None:
                    return None
                shown[condition.poly] = by_contradiction(condition, falsehood)
        return shown

    def _summed(self, found: Solved, shown: dict[Poly, Theorem], target: Poly, sign: str = ">=") -> Theorem:
        """The sign of the target, which the weighted rows add up to."""
        weighted: Weighted = []
        point = next((theorem for theorem in shown.values() if theorem.signs == IS_ZERO), None)
        for at, weight in found.weights.items():
            if at < len(self.rows) and (theorem := self.rows[at][0]):
                if point:
                    theorem = self._at_the_point(theorem, at, point)
                is_plain = theorem.signs == IS_ZERO or not weight.degree
                weighted.append((weight, theorem) if is_plain else (1, multiply(shown[weight], theorem)))
        if point:
            weighted.append((found.weights.get(len(self.rows) - 1, 0), point))
        whole = Poly.sum((1, theorem.poly * Poly.of(weight)) for weight, theorem in weighted)
        return by_regions(self.regions, Signed(target, SIGNS[sign]), combine(Signed(whole, SIGNS[sign]), weighted))

    def _at_the_point(self, theorem: Theorem, row: int, point: Theorem) -> Theorem:
        """A region that is the pivot itself stays, as its row is not about the pivot's value."""
        return eliminate(theorem, self.pivot, point) if row < self.stated else theorem

    def bound(self, goal: Relation, top: Poly, bottom: Theorem, ratio: Theorem) -> Theorem | None:
        """goal.left ≥ or > an irrational number. `ratio` is goal.left × bottom = top, and `bottom` is positive."""
        denial, limit = assume(signed(goal).negation), CONSTANTS.value(goal.right)
        earlier: list[Solved] = []

        def least(found: Solved) -> Poly:
            return found.weights.get(len(self.rows), Poly({}))

        def fits(found: Solved, at: Sample) -> bool:
            gap = value_at(least(found), at.point) - limit * value_at(found.scale, at.point)
            return holds_at(found.conditions, at.point) and sign(gap) in SIGNS[goal.sign]

        def otherwise(at: Sample, known: Known) -> Theorem | None:
            found = next((each for each in earlier if fits(each, at)), None)
            if found is None and not isinstance(at.point, Real):
                found = self.least(at, top, bottom.poly)
            if found is None or not fits(found, at):
                return None
            earlier.append(found)
            if (shown := self._all_hold(found, known, lambda more: self.refute(more, otherwise))) is None:
                return None
            divisor = shown.get(found.scale) or constant(found.scale.constant or 0)
            own, value = Guards([divisor]), Div(written(least(found)), written(found.scale))

            def prove(claim: Relation, supposed: Known) -> Theorem | None:
                cleared = [own.clear(t, value) for t in (assume(signed(claim).negation), *supposed)]
                falsehood = self.refute([*known, *shown.values(), *cleared], otherwise)
                return falsehood and by_contradiction(claim, falsehood)

            if (above := by_isolation(Relation(goal.sign, value, goal.right), prove)) is None:
                return None
            point = next((theorem for theorem in shown.values() if theorem.signs == IS_ZERO), None)
            target = top * found.scale - least(found) * bottom.poly
            rest = long_division(target, self.pivot, point.poly) if point else (Poly({}), target)
            linear = self._summed(found, shown, rest[1])
            same = own.identity(equation(Mul(value, value.bottom), value.top))
            weighted: Weighted = [
                (1, linear),
                (found.scale, ratio),
                (-bottom.poly, same),
                *([(rest[0], point)] if point else []),
            ]
            gap, factor = normal(goal.left) - normal(value), multiply(divisor, bottom)
            at_least = divide_out(
                Signed(gap, SIGNS[">="]), factor, combine(Signed(gap * factor.poly, SIGNS[">="]), weighted)
            )
            return conjoin(denial, combine(goal, [(1, at_least), (1, above)]))

        falsehood = self.refute((), otherwise)
        return falsehood and by_contradiction(goal, falsehood)


def by_slices(system: PolynomialSystem, goal: Relation) -> Proof | None:
    """The last resort, as its cases are too many to print."""
    theorem, pivot = _along_an_atom(system, goal)
    name = None if pivot is None else system.spell(pivot)
    for split in islice(conditional_splits(system.structures), MOST_RATIOS) if pivot is None else ():
        if theorem := _along_a_ratio(system, split, goal):
            name = Prob(split.second, split.given)
            break
    if theorem is None:
        return None
    reason = Text("for each value of {pivot}, the facts are linear", pivot=name)
    return Proof(theorem, [Step("algebra", theorem, reason)])


def _along_an_atom(system: PolynomialSystem, goal: Relation) -> tuple[Theorem | None, Atom | None]:
    is_irrational = is_constant(goal.right) and normal(goal.right).constant is None
    if is_irrational and goal.sign in (">", ">=", "<", "<="):
        return _irrational(system, goal)
    supposed = system.supposing(system.negated(goal))
    pivot = pivot_of(supposed)
    falsehood = None if pivot is None else Slices(supposed, pivot).refute()
    return falsehood and by_contradiction(goal, falsehood), pivot


def with_a_ratio(system: PolynomialSystem, split: Split, *more: Theorem) -> PolynomialSystem:
    """A and B are independent given C where B has one share, `RATIO`, of C and of A and C. Other products are left out.

    Its theorems suppose that C is possible, and that the ratio is P(B | C).
    """
    prob, condition = Prob(split.second, split.given), assume(signed(possible(split.given)))
    naming = assume(equation(prob, RATIO))
    share = Signed(normal(prob.joint) - normal(RATIO) * condition.poly, IS_ZERO)
    theorems = [
        combine(share, [(1, joint_form(prob, condition)), (condition.poly, naming)]),
        in_proportion(product_equation_of(split), split.first, condition, naming),
    ]
    return _linear_part(system, [*theorems, *more])


def _linear_part(system: PolynomialSystem, more: Sequence[Theorem]) -> PolynomialSystem:
    other = copy(system)
    other.premises = [Premise(theorem, Text("this case")) for theorem in more]
    other.premises += [premise for premise in system.premises if premise.theorem.poly.degree <= 1]
    return other


def _along_a_ratio(system: PolynomialSystem, split: Split, goal: Relation) -> Theorem | None:
    """Where the condition has probability 0, the ratio has no meaning and the independence says nothing."""
    denial, case = assume(signed(goal).negation), possible(split.given)
    theorem = _along_an_atom(with_a_ratio(system, split, assume(signed(case))), goal)[0]
    if theorem is None:
        return None
    theorem = without_letter(theorem, equation(Prob(split.second, split.given), RATIO))
    null = conjoin(by_contradiction(signed(case).negation, conjoin(denial, theorem)), axioms.nonnegative(split.given))
    rest = _linear_part(system, [null])
    if proof := refute(rest, 0):
        return by_contradiction(goal, proof.theorem)
    proof = prove(rest, goal, 0)
    return by_contradiction(goal, conjoin(denial, proof.theorem)) if proof else None


def _irrational(system: PolynomialSystem, goal: Relation) -> tuple[Theorem | None, Atom | None]:
    """An upper bound is a lower one on the negative."""
    quantity, side = goal.left, 1 if goal.sign.startswith(">") else -1
    if not isinstance(quantity, Prob):
        return None, None
    is_plain = quantity.given is OMEGA
    bottom = constant(1) if is_plain else system.solver.possible(quantity.given)
    ratio = unchanged(quantity) if is_plain else scale(joint_form(quantity, bottom), -side)
    top = normal(quantity.joint) * side
    if (pivot := pivot_of(system, top, bottom.poly)) is None or system.factoring:
        return None, None
    turned = goal if side > 0 else Relation(MIRRORED[goal.sign], -goal.left, -goal.right)
    theorem = Slices(system, pivot, top, bottom.poly).bound(turned, top, bottom, ratio)
    return theorem and restate(goal, theorem), pivot


def _column(poly: Poly) -> dict[Hashable, Poly]:
    return {monomial: Poly.of(weight) for monomial, weight in poly.terms.items()}
