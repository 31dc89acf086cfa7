"""The search itself: try each move in a teacher's order, and allow a detour only when the straight way fails."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from ...clock import tick
from ...derivation.steps import Chain
from ...kernel.axioms import definition
from ...kernel.diagram import FALSE
from ...kernel.polynomial import normal
from ...kernel.theorem import Signed, Theorem, combine, multiply, reciprocal, rewrite
from ...language import Text
from ...lemmas.algebra import restate
from ...lemmas.conditional import Weighted
from ...lemmas.guards import Guards, NotShown, carry_denominators, joint_form, positive
from ...terms.base import subterms
from ...terms.events import OMEGA, Conditionable
from ...terms.quantities import ONE, Div, Num, Prob, Quantity, Sum, probabilities
from ...terms.statements import Relation, Row, equation
from ..knowledge import Given, Key, Knowledge, key_of
from .arithmetic import work_out
from .formulas import nonzero_formula
from .known import Known, fact_reason, substitution_reason
from .move import Move
from .moves import Moves

MOST_DETOURS = 2
DEEPEST = 150
PATIENCE = 400  # failed goals in one search, after which the general methods are the better bet


class TooLong(Exception):
    """The search has met more goals than its caller allowed."""


class _Failure(NamedTuple):
    detours: int
    blockers: frozenset[Key]  # goals that were still open, and might have helped


class Textbook(Guards):
    """Finds values from the facts and the given assumptions. The values show which conditions are not zero."""

    def __init__(self, knowledge: Knowledge, assumed: Sequence[Theorem] = (), counts: bool = True) -> None:
        super().__init__([*map(knowledge.theorem, knowledge.conditions), *assumed])
        for statement in knowledge.statements:
            if isinstance(statement, Relation) and statement.sign in ("!=", "<", ">"):
                self.learn(knowledge.theorem(statement))
        self.knowledge = knowledge
        self.assumed = list(assumed)
        self.counts = counts
        self.moves = Moves(self)
        self.solved: dict[Key, Known] = {}
        self.preferred: dict[Key, Conditionable] = {}  # what to sum over, where Bayes' theorem has already chosen
        self._failed: dict[Key, _Failure] = {}
        self._open: dict[Key, set[Key]] = {}
        self.most_goals = inf
        self._detours = 0
        self._patience = 0

    @cached_property
    def uncounted(self) -> "Textbook":
        """The solver that proves a count right, by the rules that counting abbreviates."""
        return Textbook(self.knowledge, self.assumed, counts=False)

    def afresh(self) -> "Textbook":
        """A solver with the same assumptions and guards, but with no value worked out yet."""
        other = Textbook(self.knowledge, self.assumed)
        for theorem in self.known.values():
            other.learn(theorem)
        return other

    def record(self, prob: Prob, known: Known) -> None:
        """Take a value that was found in another way."""
        self.solved[key_of(prob)] = known
        self._failed.clear()

    def take_as_given(self, condition: Theorem) -> None:
        self.assumed.append(self.learn(condition))
        self._failed.clear()
        self.__dict__.pop("uncounted", None)

    def value(self, prob: Prob) -> Known | None:
        if self._open:
            return self._solve(prob)
        self._patience = PATIENCE
        for self._detours in range(MOST_DETOURS + 1):
            if found := self._solve(prob):
                return found
        return None

    def evaluate(self, quantity: Quantity) -> Known | None:
        """The value of any expression, if each probability in it has one."""
        if isinstance(quantity, Prob):
            return self.value(quantity)
        return self.substituted(Chain(quantity))

    def by_move(self, prob: Prob, moves: Iterable[Move]) -> Known | None:
        """The value by the first of these moves that works."""
        for move in moves:
            if move.detours > self._detours and self._open:
                continue
            self._detours -= move.detours
            try:
                if all(map(self.value, move.needs)) and (made := move.make()):
                    chain = Chain(prob).then(move.rule, *made)
                    if found := self.substituted(chain, move.ready):
                        return found
            except NotShown:
                continue
            finally:
                self._detours += move.detours
        return None

    def substituted(self, chain: Chain, ready: Sequence[Known] = ()) -> Known | None:
        """Finish a chain by putting in the value of each probability on its last line."""
        while sums := [part for part in subterms(chain.current, stop=Sum) if isinstance(part, Sum)]:
            written_out = [combine(equation(part, part.written_out)) for part in sums]
            chain.then("sum", rewrite(chain.current, written_out), Text("writing out the sum"))
        used: dict[Quantity, Known] = {known.theorem.claim.left: known for known in ready}
        for prob in () if ready else probabilities(chain.current):
            if (known := self.value(prob)) is None:
                return None
            used[prob] = known.quoted_as(prob)
        if used:
            equations = [known.as_value_of(term) for term, known in used.items()]
            carry_denominators(self, chain.current, equations)
            chain.then("substitute", rewrite(chain.current, equations), substitution_reason(list(used.values())))
        work_out(chain, self)
        return Known(chain.theorem, chain.steps, list(used.values()))

    def _solve(self, prob: Prob) -> Known | None:
        key = key_of(prob)
        if key in self.solved:
            return self.solved[key]
        failure = self._failed.get(key)
        if key in self._open or key[1] is FALSE:
            self._blocked({key})
            return None
        if failure and failure.detours >= self._detours and self.solved.keys().isdisjoint(failure.blockers):
            self._blocked(failure.blockers)
            return None
        tick()
        if len(self.solved) + len(self._failed) > self.most_goals:
            raise TooLong
        self._open[key] = set()
        try:
            found = self._attempt(prob, key)
        finally:
            blockers = self._open.pop(key)
        if found:
            self.solved[key] = found
            return found
        if self._patience > 0:
            self._failed[key] = _Failure(self._detours, frozenset(blockers))
        self._patience -= 1
        self._blocked(blockers)
        return None

    def _blocked(self, blockers: Iterable[Key]) -> None:
        if self._open:
            next(reversed(self._open.values())).update(key for key in blockers if key in self._open)

    def _attempt(self, prob: Prob, key: Key) -> Known | None:
        try:
            if prob.given is not OMEGA:
                self.possible(prob.given)
        except NotShown:
            return None
        givens = self.knowledge.by_key.get(key, ())
        if givens and givens[0].is_direct:
            return self._direct(givens[0])
        if self._patience <= 0 or len(self._open) > DEEPEST:
            return None
        return self.by_move(prob, self.moves.of(prob))

    def stated(self, given: Given) -> Theorem:
        """The given as an equation prob = value. A table's row becomes one once its condition is possible."""
        theorem = self.knowledge.theorem(given.statement)
        if isinstance(given.statement, Row):
            return self.from_row(theorem)
        return restate(equation(given.prob, given.value), theorem)

    def from_row(self, row: Theorem) -> Theorem:
        prob, goal = row.claim.prob, equation(*row.claim.args)
        if prob.given is OMEGA:
            return restate(goal, row)
        condition = self.possible(prob.given)
        given = Prob(prob.given)
        weighted: Weighted = [(1, definition(prob, condition)), (Div(ONE, given), row)]
        return combine(goal, [*weighted, (goal.right, reciprocal(given, condition))])

    def _direct(self, given: Given) -> Known:
        chain, rescaled = Chain(given.prob), given.fact.rescaled
        if isinstance(rescaled, Quantity):
            theorem = restate(equation(given.prob, rescaled), self.stated(given))
            chain.then("normalise", theorem, Text("rescaled, so that the table adds up to 1"))
        else:
            chain.then("substitute", self.stated(given), fact_reason(given.fact))
        if not isinstance(chain.current, Num) and normal(chain.current).constant is not None:
            work_out(chain, self)
        return Known(chain.theorem, chain.steps, fact=given.fact if len(chain.steps) == 1 else None)

    def otherwise(self, condition: Relation) -> Theorem:
        """Show a condition by working out its value."""
        quantity = condition.left
        if not probabilities(quantity):
            return nonzero_formula(condition, self)
        known = self.evaluate(quantity)
        if known is None or normal(known.value).constant == 0:
            raise NotShown(condition)
        sign = self.show(Relation(condition.sign, known.value, condition.right))
        found = combine(Signed(normal(quantity), sign.signs), [(1, sign), (1, known.as_value_of(quantity))])
        if not isinstance(quantity, Prob):
            return found
        if quantity.given is OMEGA:
            return positive(quantity.event, found)
        given = self.possible(quantity.given)
        weighted = [(1, multiply(found, given)), (1, joint_form(quantity, given))]
        self.learn(positive(quantity.joint.event, combine(Signed(normal(quantity.joint), found.signs), weighted)))
        return self._by_parts(quantity) or found
