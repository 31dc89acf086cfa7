"""Facts as polynomial equations and inequalities in unconditional probabilities and parameters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from fractions import Fraction
from math import isqrt
from typing import Self, cast

from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import (
    IS_ZERO,
    SIGNS,
    Claim,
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
from ...language import Text
from ...terms.arithmetic import ZERO, Num, Parameter, Relation, Sqrt, Statement, equation, product
from ...terms.base import Term, find
from ...terms.draws import Sampling
from ...terms.events import OMEGA, variables
from ...terms.means import Deviation, Mean
from ...terms.quantities import Prob, measures, probabilities
from ...terms.statements import Graph, Independence, Provided, Row, conditions
from ...theory.tools.algebra import absurd, atom_of, coefficients, eliminate, restate, scale, with_positive_sign
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import without_squares
from ..rewriting.draws import equations_of
from ..rewriting.rewriter import Rewriter
from .independence import Factoring, independence_premises
from .moments import Moments
from .premise import Premise
from .regions import Regions
from .vocabulary import Vocabulary


class PolynomialSystem(Vocabulary):
    """The statements, and what else is supposed. `goals` are the terms that will be asked about.

    A parameter that one equation defines is replaced by its definition, unless `keep_parameters`.
    """

    def __init__(
        self,
        solver: Rewriter,
        statements: Sequence[Statement],
        goals: Sequence[Term] = (),
        keep_parameters: bool = False,
        by_tables: bool = True,
        is_printed: bool = True,
    ) -> None:
        super().__init__(solver, statements)
        self.is_printed = is_printed  # whether its proofs need lines
        self.values: dict[Atom, Premise] = {}  # the atoms that are known numbers
        self.definitions: list[tuple[Atom, Premise, Theorem | None]] = []
        relations = [statement for statement in statements if isinstance(statement, Relation | Row)]
        self.structures = structures = [
            statement for statement in statements if isinstance(statement, Independence | Graph)
        ]
        self.variables = list({variable: None for term in (*statements, *goals) for variable in variables(term)})
        for term in (*goals, *relations):
            self.note(term)
        self.moments = Moments(self, [*goals, *statements], by_tables)
        self.factoring = Factoring.of(self, structures)
        self.premises = [premise for statement in relations for premise in self._stated(statement)]
        self.premises += (
            premise
            for statement in statements
            if isinstance(statement, Provided)
            for premise in self._provided(statement)
        )
        self.premises += self._of_fixed_letters()
        self.premises += self.moments.premises()
        if not self.factoring:
            self.premises += (
                premise for structure in structures for premise in independence_premises(self, structure, goals)
            )
        self.premises += self._of_draws(statements, goals)
        self.premises += (premise for root in self._roots(goals) for premise in self._of_root(root))
        if not keep_parameters:
            self._drop_defined_parameters()
        self.premises = self.simplified(self.premises)

    def premise(self, theorem: Theorem, written_as: Term, source: Text) -> Premise:
        """A theorem without denominators, and with what independence says of its probabilities."""
        if theorem.signs not in (IS_ZERO, SIGNS["!="]):
            self._settle_denominators(written_as)
        cleared = self.solver.clear(theorem, written_as)
        plain, used = self.moments.unfolded(cleared)
        if plain is not cleared:
            is_tabled = not any(isinstance(atom.term, Mean) for atom in plain.poly.atoms)
            reason = (
                Text("{source}, by the definition", source=source)
                if is_tabled
                else Text("{source}, by the laws of the mean", source=source)
            )
            premise = Premise(
                with_positive_sign(self.cancelled(plain)),
                source,
                "definition" if is_tabled else "expectation",
                reason,
                items=[item for each in used for item in each.items],
            )
            return self.factoring.applied(premise) if self.factoring else premise
        if cleared is not theorem:
            cleared = self.cancelled(cleared)
        premise = Premise(with_positive_sign(cleared), source)
        if cleared is not theorem:
            is_conditional = any(prob.given is not OMEGA for prob in probabilities(written_as))
            reason = (
                Text("{source}, by the definition", source=source)
                if is_conditional
                else Text("{source}, multiplied out", source=source)
            )
            premise = premise._replace(rule="definition" if is_conditional else "algebra", reason=reason)
        return self.factoring.applied(premise) if self.factoring else premise

    def _settle_denominators(self, term: Term) -> None:
        """An inequality multiplied by a denominator of unknown sign doubles in degree, so try to learn the sign."""
        for condition in conditions(term):
            is_open = condition.sign == "!=" and len((nonzero := self.solver.show(condition)).signs) > 1
            if is_open and (weak := self.solver.sign_from_parameters(condition.left, (">=", "<="))):
                self.solver.learn(conjoin(nonzero, weak))

    def _stated(self, statement: Relation | Row) -> Iterator[Premise]:
        is_fact = statement in self.index.facts.assumable
        theorem = assume(statement) if is_fact else self.solver.show(cast(Relation, statement))
        premise = self.premise(
            theorem, statement.relation if isinstance(statement, Row) else statement, self.source(statement)
        )
        premise = premise._replace(is_condition=statement not in self.index.facts.source)
        prob, value = statement.parts
        # P(B) = 0.8 and P(A and B) = 0.72 say as much as P(A and B) = 0.9 P(B). They read better and simplify products.
        may_gain = premise.is_equation and (self.is_printed or self.structures)
        if may_gain and isinstance(prob, Prob) and prob.given is not OMEGA and isinstance(value, Num):
            condition = self.known(Prob(prob.given))
            if condition and not self.factoring and (joint := self.known(prob.joint)):
                yield from (self.from_known(joint, prob.joint), self.from_known(condition, Prob(prob.given)))
                if normal(joint.value) == normal(condition.value) * normal(value):
                    return
        yield premise

    def _provided(self, statement: Provided) -> Iterator[Premise]:
        if theorem := self.moments.provided(statement):
            self.note(theorem.relation)
            yield self.premise(theorem, theorem.relation, self.source(statement))

    def _of_fixed_letters(self) -> Iterator[Premise]:
        """Rewriting puts in their numbers, so its values would say nothing of the letters themselves."""
        for term in self.terms.values():
            if isinstance(term, Parameter) and (known := self.solver.number_for(term)):
                yield Premise(known.theorem, Text("{claim}", claim=known.theorem), items=[known])

    def _of_draws(self, statements: Iterable[Statement], goals: Sequence[Term]) -> Iterator[Premise]:
        for statement in statements:
            if isinstance(statement, Sampling):
                source = self.source(statement)
                for theorem in equations_of(statement, goals, self.solver):
                    claim = theorem.claim.relation if isinstance(theorem.claim, Row) else theorem.relation
                    self.note(claim)
                    with suppress(NotShown):
                        yield self.premise(theorem, claim, source)._replace(rule=theorem.rule, reason=source)

    def _roots(self, goals: Sequence[Term]) -> list[Sqrt]:
        """All but those that known values will take out of every fact."""
        roots = {atom: term for atom, term in self.terms.items() if isinstance(term, Sqrt)}
        if not roots or any(find(goal, Sqrt) or find(goal, Deviation) for goal in goals):
            return list(roots.values())
        gone = {atom for premise in self.premises for atom in premise.theorem.poly.atoms}
        for premise in self.premises:
            gone.difference_update(self._with_known_roots(premise.theorem)[0].poly.atoms)
        return [root for atom, root in roots.items() if atom not in gone]

    def _of_root(self, root: Sqrt) -> Iterator[Premise]:
        source = Text("the square root")
        squared, sign = square_root(root, self.solver.show(conditions(root)[-1]))
        yield from (self.premise(squared, root, source), Premise(sign, source))
        if radicand := normal(root.operand).constant:
            below = Fraction(isqrt(int(radicand * 10**12)), 10**6)
            for bound, side in ((below, 1), (below + Fraction(1, 10**6), -1)):
                if bound > 0 and bound * bound != radicand:
                    goal = Signed((normal(root) - bound) * side, SIGNS[">"])
                    beyond = combine(Signed(normal(root) + bound, SIGNS[">"]), [(1, sign)])
                    rest = without_squares(multiply(assume(goal.negation), beyond), atom_of(sign.poly), squared)
                    yield Premise(by_contradiction(goal, absurd(rest) or rest), source)

    def _drop_defined_parameters(self) -> None:
        for atom in [atom for atom, term in self.terms.items() if isinstance(term, Parameter)]:
            for premise in self.premises:
                parts = coefficients(premise.theorem.poly, atom)
                if (
                    premise.is_equation
                    and len(parts) == 2
                    and any(isinstance(self.spell(a), Prob) for a in parts[0].atoms)
                ):
                    known = self.solver.known
                    sign = None if parts[1].constant else known.get(parts[1]) or known.get(-parts[1])
                    if parts[1].constant or (sign and 0 not in sign.signs):
                        leading = None if sign is None else sign if sign.poly == parts[1] else scale(sign, -1)
                        self.definitions.append((atom, premise, leading))
                        self.premises = [
                            self._defined(other, self.definitions[-1:])
                            for other in self.premises
                            if other is not premise
                        ]
                        break

    def _defined(self, premise: Premise, definitions: Iterable[tuple[Atom, Premise, Theorem | None]]) -> Premise:
        for atom, definition, leading in definitions:
            theorem = eliminate(premise.theorem, atom, definition.theorem, leading)
            if theorem is not premise.theorem:
                reason = Text(
                    "{source}, with {name} from {other}",
                    source=premise.source,
                    name=self.spell(atom),
                    other=definition.source,
                )
                premise = Premise(
                    with_positive_sign(theorem), premise.source, "substitute", reason, uses=[premise, definition]
                )
        return premise

    def simplified(self, premises: Iterable[Premise]) -> list[Premise]:
        """The premises with known numbers put into their products, less those that then say nothing."""
        listed = list(premises)
        while True:
            for premise in listed:
                atoms = premise.theorem.poly.atoms
                if premise.is_equation and len(atoms) == 1 and premise.theorem.poly.degree == 1:
                    self.values.setdefault(atoms[0], premise)
            before, listed = listed, list(map(self.with_values, listed))
            if all(old is new for old, new in zip(before, listed, strict=True)):
                break
        useful = [
            premise
            for premise in (*listed, *self.values.values())
            if premise.theorem.poly.constant is None or absurd(premise.theorem)
        ]
        distinct = {(premise.theorem.poly, premise.theorem.signs): premise for premise in reversed(useful)}
        return list(reversed(distinct.values()))

    def with_values(self, premise: Premise, also: Sequence[Atom] = ()) -> Premise:
        theorem, used = self._with_known_roots(premise.theorem)
        for atom in dict.fromkeys([*in_products(theorem.poly), *(a for a in also if a in theorem.poly.atoms)]):
            term = self.spell(atom)
            if atom not in self.values and isinstance(term, Prob) and (known := self.known(term)):
                self.values[atom] = self.from_known(known, term)
            if atom in self.values:
                theorem = eliminate(theorem, atom, self.values[atom].theorem)
                used.append(self.values[atom])
        if not used:
            return premise
        if weights := [weight for monomial, weight in theorem.poly.terms.items() if monomial]:
            theorem = scale(theorem, Fraction(1, max(weights[0], -weights[0])))
        return Premise(
            theorem, premise.source, "substitute", Text("putting in the known values"), uses=[premise, *used]
        )

    def _with_known_roots(self, theorem: Theorem) -> tuple[Theorem, list[Premise]]:
        """A product of deviations, as in a correlation, is put in whole: it may be rational where they are not."""
        used = []
        for monomial, weight in theorem.poly.terms.items():
            roots = [atom for atom in monomial if isinstance(atom.term, Sqrt) and measures(atom.term)]
            # A root alone, or its square, has to stay: that is what ties it to its variance.
            is_product = roots and len(set(monomial)) > 1
            known = self.solver.evaluate(product(map(self.spell, roots))) if is_product else None
            if known and normal(known.value).constant is not None:
                times = Poly({tuple(atom for atom in monomial if atom not in roots): weight})
                goal = Signed(theorem.poly - known.theorem.poly * times, theorem.signs)
                theorem = combine(goal, [(1, theorem), (-times, known.theorem)])
                used.append(Premise(known.theorem, Text("{claim}", claim=known.theorem), items=[known]))
        return theorem, used

    def negated(self, goal: Claim) -> Premise:
        """The opposite of a goal, supposed, in the same form as the premises."""
        written_as = ZERO if isinstance(goal, Signed) else goal
        premise = self.premise(assume(signed(goal).negation), written_as, Text("the claim"))
        divisors = [atom_of(normal(Prob(prob.given))) for prob in probabilities(written_as) if prob.given is not OMEGA]
        return self.with_values(self._defined(premise, self.definitions), divisors)

    def regions(self, polys: Iterable[Poly] = ()) -> Regions:
        """Coordinates for the premises and these polynomials."""
        every = (*polys, *(premise.theorem.poly for premise in self.premises))
        mentioned = {atom: None for poly in every for atom in poly.atoms}
        terms = {atom: self.spell(atom) for atom in (*self.terms, *mentioned) if atom in mentioned}
        return Regions(terms, [null for premise in self.premises if (null := self.as_null(premise))])

    def as_null(self, premise: Premise) -> Theorem | None:
        """The premise as P(A) = 0, if that is what it says."""
        terms = premise.theorem.poly.terms
        if not premise.is_equation or len(terms) != 1 or len(monomial := next(iter(terms))) != 1:
            return None
        term = self.spell(monomial[0])
        return restate(equation(term, ZERO), premise.theorem) if isinstance(term, Prob) else None

    @property
    def is_linear(self) -> bool:
        return all(premise.theorem.poly.degree <= 1 for premise in self.premises)

    def supposing(self, *more: Premise) -> Self:
        other = copy(self)
        other.values, other.premises = dict(self.values), [*more, *self.premises]
        other.premises = other.simplified(other.premises)
        return other


def in_products(poly: Poly) -> list[Atom]:
    """The atoms that keep a polynomial from being linear."""
    return list({atom: None for monomial in poly.terms if len(monomial) > 1 for atom in monomial})
