"""The search on one task: its assumptions, its rewriter, its polynomial systems and its witnesses."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ..evaluator.distribution import Distribution, Undefined
from ..evaluator.repeated import Repeated, extended
from ..evaluator.unlisted import Way, WithUnlisted
from ..kernel.refusal import Refusal
from ..kernel.theorem import Signed, Theorem, assume
from ..kernel.workspace import remembered
from ..terms.arithmetic import ONE, ZERO, Quantity, Relation, Statement
from ..terms.base import IllFormed, Term, replace
from ..terms.draws import Urn, source_of
from ..terms.events import OMEGA, Value, Variable, variables
from ..terms.means import Moment
from ..terms.quantities import Prob, measures, parameters
from ..terms.random_numbers import Unlisted
from ..terms.statements import conditions, own_conditions
from ..terms.steps import is_unending
from ..theory.tools.guards import NotShown
from ..verdict.evidence import Proof
from .certificates.polynomial_system import PolynomialSystem
from .certificates.prover import prove, refute, with_fixed_values
from .certificates.regions import Regions, TooLarge
from .facts.cells import cell_witnesses
from .facts.index import FactIndex, Key, with_replaced
from .facts.means import unlisted
from .facts.tree import EARLY, TRIALS, trees
from .rewriting.means import moves_for_moment
from .rewriting.order import moves_for
from .rewriting.rewriter import Move, Rewriter
from .sizes import FEW_FACTS
from .witnesses.assembly import Point, assembled, together
from .witnesses.fixed_letters import with_those_values
from .witnesses.linear import linearised_points
from .witnesses.points import EFFORTS, constraints_of, points
from .witnesses.small import Samples
from .witnesses.smt import NoPoint
from .witnesses.unlisted import GRID, with_moments, with_plain_values

FEW_VARIABLES = 6


class Solver(Rewriter):
    """Rewriting in a teacher's order, which turns to certificates for the sign of a formula."""

    def moves(self, prob: Prob | Moment) -> Iterable[Move]:
        return moves_for(self, prob) if isinstance(prob, Prob) else moves_for_moment(self, prob)

    # Few files need the part on sequences, so the others do not wait for it to load.

    def _attempt(self, prob: Prob, key: Key) -> Proof | None:
        if not is_unending(prob):
            return super()._attempt(prob, key)
        from .sequences.values import probability_of

        return probability_of(self, prob)

    def _moment(self, moment: Moment) -> Proof | None:
        if not is_unending(moment):
            return super()._moment(moment)
        from .sequences.means import mean_of

        return mean_of(self, moment)

    def otherwise(self, condition: Relation) -> Theorem:
        if not (self.index.facts.wholes or is_unending(condition)):
            return super().otherwise(condition)
        from .sequences.values import shown

        return shown(self, condition) or super().otherwise(condition)

    def sign_from_parameters(self, quantity: Quantity, signs: Iterable[str]) -> Theorem | None:
        return _sign_from_parameters((self, quantity, tuple(signs)))


@remembered
def _sign_from_parameters(key: tuple[Rewriter, Quantity, tuple[str, ...]]) -> Theorem | None:
    solver, quantity, signs = key
    statements = solver.index.facts.statements
    plain = [s for s in statements if isinstance(s, Relation) and not measures(s) and not conditions(s)]
    with suppress(TooLarge, NotShown):
        system = PolynomialSystem(solver, plain, [quantity], keep_parameters=True, is_printed=False)
        for sign in signs:
            if proof := prove(system, Relation(sign, quantity, ZERO), 0):
                return proof.theorem
    return None


@remembered
def plain_rewriter(index: FactIndex) -> Rewriter:
    """It assumes nothing, so all tasks on these facts share its work."""
    return Solver(index)


@remembered
def _earlier_witnesses(index: FactIndex) -> list[Distribution]:
    return []


class Search:
    def __init__(
        self,
        index: FactIndex,
        terms: Sequence[Term],
        conditions: Sequence[Relation] | None = None,
        provisos: Sequence[Relation] = (),
    ) -> None:
        """`terms` are what the task speaks of. Unless others are given, their conditions may be assumed."""
        self.index, self.terms, self.provisos = index, terms, provisos
        self.conditions = own_conditions(terms) if conditions is None else conditions
        self.is_printed = True  # whether its certificates need lines
        self.is_generic = False  # whether the witness came with no relation between its parameters

    @staticmethod
    def among(index: FactIndex, statements: Sequence[Statement]) -> "Search":
        """A search on some of the facts, for their own sake."""
        search = Search(index.only(statements), statements, [])
        search._related = list(statements), []
        return search

    @cached_property
    def _related(self) -> tuple[list[Statement], list[list[Statement]]]:
        return self.index.related([*self.terms, *self.conditions])

    @property
    def relevant(self) -> list[Statement]:
        return self._related[0]

    @cached_property
    def rewriter(self) -> Rewriter:
        """It assumes just those of the task's conditions that it cannot prove."""
        solver = plain_rewriter(self.index).afresh() if self.provisos else plain_rewriter(self.index)
        for proviso in self.provisos:
            solver.take_as_given(assume(proviso))
        for condition in self.conditions:
            try:
                solver.show(condition)
            except NotShown:
                if theorem := self._plainly(solver, condition):
                    solver.learn(theorem)
                    continue
                solver = solver if solver.assumed else solver.afresh()
                solver.take_as_given(assume(condition))
        return solver

    def _plainly(self, solver: Rewriter, condition: Relation) -> Theorem | None:
        """A condition's proof, if a short search finds one."""
        named = {variable for term in (*self.relevant[:FEW_FACTS], condition) for variable in variables(term)}
        if 0 < len(self.relevant) <= FEW_FACTS and len(named) <= FEW_VARIABLES:
            with suppress(TooLarge, NotShown):
                system = PolynomialSystem(solver, self._statements(), [condition], is_printed=False)
                if proof := prove(system, condition, 0):
                    return proof.theorem
        return None

    def _statements(self, *more: Statement) -> list[Statement]:
        needed = (condition for statement in self.relevant for condition in conditions(statement))
        return list(dict.fromkeys([*self.relevant, *needed, *more]))

    def system(self, goals: Sequence[Term], keep_parameters: bool = False, by_tables: bool = True) -> PolynomialSystem:
        if any(map(is_unending, goals)):
            raise TooLarge
        statements = self._statements(*(theorem.relation for theorem in self.rewriter.assumed))
        statements = [own for own in statements if not is_unending(own)]
        terms = [own for own in self.terms if not is_unending(own)]
        return with_fixed_values(
            PolynomialSystem(self.rewriter, statements, [*goals, *terms], keep_parameters, by_tables, self.is_printed)
        )

    @cached_property
    def _unlisted(self) -> list[Unlisted]:
        terms = (*self.terms, *(self.index.facts.stated if self.index.has_unlisted else ()))
        return list({variable: None for term in terms for variable in unlisted(term)})

    @cached_property
    def _is_unending(self) -> bool:
        return any(map(is_unending, self.terms))

    def continued(self, witness: Distribution) -> Distribution:
        if not self._is_unending:
            return witness
        from ..evaluator.unending import Continued

        return Continued(witness, (*self.index.facts.stated, *self.index.facts.chains))

    def fits(self, witness: Distribution, more: Iterable[Statement] = ()) -> bool:
        if self._is_unending and not witness.is_endless:
            return False
        if self._unlisted and not isinstance(witness, WithUnlisted):
            return False
        with suppress(Refusal):
            return all(map(witness.holds, (*self.provisos, *self.conditions, *more))) and self.index.facts.hold_in(
                witness
            )
        return False

    def direct_witnesses(self, more: Sequence[Statement] = ()) -> Iterator[Distribution]:
        """Those that can be read from the facts, with no solver."""
        facts = self.index.facts
        from_cells = (extended(witness, facts.stated) for witness in cell_witnesses(self.index, self.terms))
        trials = range(EARLY.stop if facts.wholes and not more else TRIALS)
        found: Iterator[Distribution] = map(
            self.continued, itertools.chain(from_cells, trees(facts, self.terms, trials))
        )
        if self._unlisted:
            found = itertools.chain.from_iterable(with_plain_values(base, self._unlisted) for base in found)
        return (witness for witness in found if self.fits(witness, more))

    @cached_property
    def witness(self) -> Distribution | None:
        """A distribution in which the facts and the task's conditions hold."""
        earlier = _earlier_witnesses(self.index)
        letters = {letter for term in self.terms for letter in parameters(term)}
        # What no fact mentions has a value only in a witness that was made for it.
        is_new = any(source_of(own) not in self.index.parents for term in self.terms for own in variables(term))
        found = next(
            (own for own in earlier if not is_new and own.parameters.keys() >= letters and self.fits(own)), None
        )
        # A direct witness would meet a relation between probabilities only by luck.
        if found is None and any(isinstance(fact, Relation) for fact in self.index.facts.stated):
            found = self.sampled()
        if found is None and (found := next(self.direct_witnesses(), None)):
            # A whole letter may have hit on the one value that the facts allow.
            self.is_generic = not self.index.facts.wholes or self._has_another(found)
        elif found is None and (found := self._solved_witness()):
            earlier[:] = [found, *earlier[:3]]
        return found

    @cached_property
    def _samples(self) -> Samples:
        """None where the facts give numbers, which small weights would hardly hit."""
        stated = self.index.facts.stated
        has_numbers = any(given.is_direct and given.value not in (ZERO, ONE) for given in self.index.givens)
        if has_numbers or len(stated) > FEW_FACTS or any(map(parameters, stated)):
            return Samples()
        return Samples([*self.conditions, *stated], self.terms)

    def sampled(self, *more: Relation) -> Distribution | None:
        """A witness with small weights, if one is soon found."""
        found = self._samples.first(more)
        return found if found and self.fits(found, more) else None

    def _has_another(self, found: Distribution) -> bool:
        stated = self.index.facts.stated
        has_urn = any(isinstance(own, Urn) and parameters(own) for own in stated)
        if not any(isinstance(own, Relation) and own.sign != ">=" and (has_urn or parameters(own)) for own in stated):
            return True
        others = itertools.islice(self.direct_witnesses(), 1, 3)
        return any(all(own.value(n) != found.value(n) for n in self.index.facts.wholes) for own in others)

    @property
    def example(self) -> Distribution:
        """The witness, for work that began only because there is one."""
        if self.witness is None:
            raise Refusal("a witness", "none")
        return self.witness

    def _solved_witness(self) -> Distribution | None:
        direct = with_those_values(plain_rewriter(self.index), self.terms)
        if found := next(filter(self.fits, map(self.continued, direct)), None):
            return found
        with suppress(TooLarge, NotShown, NoPoint):
            system = self.system([])
            for effort in EFFORTS if self._rest is not None else ():
                if found := next(self.distributions(system, [], effort), None):
                    return found
                if system.is_linear or (effort and refute(system, effort - 1)):
                    break
        return self._on_a_grid(self._unlisted[0]) if len(self._unlisted) == 1 else None

    def _on_a_grid(self, variable: Unlisted) -> Distribution | None:
        """Two values meet a mean and a variance. For higher powers, the variable is given a list."""
        listed = Variable(f"\0{variable.name}", GRID)
        changes = {variable: Value(listed)}
        with suppress(IllFormed, Refusal):
            index = FactIndex(with_replaced(self.index.facts, changes))
            if base := Search(index, [replace(term, changes) for term in self.terms]).witness:
                chances = zip(GRID, map(base.probability, listed.events), strict=True)
                found = WithUnlisted(
                    base, [Way(OMEGA, chance, {variable: value}) for value, chance in chances if chance]
                )
                return found if self.fits(found) else None
        return None

    @cached_property
    def _rest(self) -> list[Distribution] | None:
        """Witnesses for the facts that have nothing to do with the task."""
        others = self._related[1]
        if not others:
            return []
        statements = [statement for group in others for statement in group]
        if whole := next(Search(self.index.only(statements), []).direct_witnesses(), None):
            return [whole]
        found = [_witness_among((self.index, tuple(group))) for group in others]
        return None if None in found else list(filter(None, found))

    def distribution(self, system: PolynomialSystem, regions: Regions, point: Point) -> Distribution | None:
        """The point as a distribution, if all facts and conditions hold in it."""
        with suppress(Undefined, Refusal):
            found = assembled(system, regions, point)
            if self._rest:
                every = [*system.variables, *(v for statement in self.index.facts.stated for v in variables(statement))]
                found = together([found, *map(_first_draws, self._rest)], every, {})
            found = extended(found, self.index.facts.stated)
            if self._unlisted:
                found = with_moments(found, system.moments, point)
            if self._rest is not None and self.fits(found := self.continued(found)):
                return found
        return None

    def generic_distributions(self, system: PolynomialSystem) -> Iterator[Distribution]:
        """A few in which the parameters have values with no more relation between them than they need."""
        regions = system.regions()
        found = linearised_points(constraints_of(system), regions, 8, seed=1)
        return filter(None, (self.distribution(system, regions, point) for point in found))

    def distributions(
        self, system: PolynomialSystem, more: Sequence[Signed], effort: int, small: bool = False
    ) -> Iterator[Distribution]:
        regions = system.regions(poly for poly, _ in more)
        for point in points([*constraints_of(system), *more], regions, effort, small):
            if found := self.distribution(system, regions, point):
                yield found


@remembered
def _witness_among(key: tuple[FactIndex, tuple[Statement, ...]]) -> Distribution | None:
    return Search.among(*key).witness


def _first_draws(witness: Distribution) -> Distribution:
    return witness.root if isinstance(witness, Repeated) else witness
