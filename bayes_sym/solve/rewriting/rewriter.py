"""Tries each move in turn, and allows a detour only when the straight way fails."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple, Self, cast

from ...clock import tick
from ...kernel import axioms
from ...kernel.diagram import FALSE
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Signed, Theorem, assume, combine, multiply, reciprocal, rewrite
from ...language import Joined, Text
from ...terms.arithmetic import ONE, Div, Num, Quantity, Relation, Sqrt, equation
from ...terms.base import find
from ...terms.cached import cached_property
from ...terms.events import OMEGA, Conditionable, variables
from ...terms.quantities import Prob, Sum, probabilities
from ...terms.statements import Row
from ...theory.tools.algebra import Weighted, restate
from ...theory.tools.chain import Chain, Context
from ...theory.tools.guards import Guards, NotShown, joint_form, positive, substituted_in
from ...theory.tools.writing import written
from ...verdict.evidence import Proof
from ...verdict.facts import Fact
from ..facts.index import FactIndex, GivenValue, Key, key_of
from ..proofs import continued, value_of, worked
from .arithmetic import work_out
from .nonzero import nonzero_formula

MOST_DETOURS = 2
DEEPEST = 150
PATIENCE = 400  # failed goals in one search, after which the general methods are the better bet


class TooLong(Exception):
    """The search has met more goals than its caller allowed."""


class Move(NamedTuple):
    """One way to get a probability. Once all of `needs` have values, `make` gives a theorem and the reason to print."""

    rule: str
    needs: Sequence[Prob]
    make: Callable[[], tuple[Theorem, Text | None] | None]
    detours: int = 0
    ready: Sequence[Proof] = ()  # what to put into the formula, where that is not each probability's value


class _Failure(NamedTuple):
    detours: int
    blockers: frozenset[Key]  # goals that were still open, and might have helped


class Rewriter(Guards):
    """Finds values from the facts and the given assumptions. The values show which conditions are not zero."""

    def __init__(self, index: FactIndex, assumed: Sequence[Theorem] = (), counts: bool = True) -> None:
        super().__init__([*map(assume, index.facts.conditions), *assumed])
        for statement in index.facts.statements:
            if isinstance(statement, Relation) and statement.sign in ("!=", "<", ">"):
                self.learn(assume(statement))
        self.index = index
        self.assumed = list(assumed)
        self.counts = counts
        self.context = Context(self, split=index.split)
        self.solved: dict[Key, Proof] = {}
        self.preferred: dict[Key, Conditionable] = {}  # what to sum over, where Bayes' theorem has already chosen
        self._quoted: set[Key] = set()
        self._failed: dict[Key, _Failure] = {}
        self._open: dict[Key, set[Key]] = {}
        self.most_goals = inf
        self._detours = 0
        self._patience = 0

    @property
    def goals(self) -> int:
        """How many have been met so far."""
        return len(self.solved) + len(self._failed)

    def moves(self, prob: Prob) -> Iterable[Move]:
        raise NotImplementedError

    def sign_from_parameters(self, quantity: Quantity, signs: Iterable[str]) -> Theorem | None:
        """One of these signs, where the axioms and the facts about parameters alone show it."""
        raise NotImplementedError

    @cached_property
    def uncounted(self) -> Self:
        """The solver that proves a count right, by the rules that counting abbreviates."""
        return type(self)(self.index, self.assumed, counts=False)

    def afresh(self) -> Self:
        """A solver with the same assumptions and guards, but with no value worked out yet."""
        other = type(self)(self.index, self.assumed)
        for theorem in self.known.values():
            other.learn(theorem)
        return other

    def record(self, prob: Prob, known: Proof) -> None:
        """Take a value that was found in another way."""
        self.solved[key_of(prob)] = known
        self._failed.clear()

    def take_as_given(self, condition: Theorem) -> None:
        self.assumed.append(self.learn(condition))
        self._failed.clear()
        self.__dict__.pop("uncounted", None)

    def value(self, prob: Prob) -> Proof | None:
        if self._open:
            return self._solve(prob)
        self._patience = PATIENCE
        for self._detours in range(MOST_DETOURS + 1):
            if found := self._solve(prob):
                return found
        return None

    def evaluate(self, quantity: Quantity) -> Proof | None:
        """The value of any expression, if each probability in it has one."""
        if isinstance(quantity, Prob):
            return self.value(quantity)
        return self.substituted(Chain(quantity))

    def by_move(self, prob: Prob, moves: Iterable[Move]) -> Proof | None:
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

    def substituted(self, chain: Chain, ready: Sequence[Proof] = ()) -> Proof | None:
        """Finish a chain by putting in the value of each probability on its last line."""
        while sums := find(chain.current, Sum, stop=(Sum, Prob)):
            written_out = [combine(equation(part, part.written_out)) for part in sums]
            chain.then("sum", rewrite(chain.current, written_out), Text("writing out the sum"))
        used: dict[Quantity, Proof] = {known.theorem.left: known for known in ready}
        for prob in () if ready else probabilities(chain.current):
            if (known := self.value(prob)) is None:
                return None
            used[prob] = self._quoted_as(prob, known)
        if used:
            equations = [value_of(known, term) for term, known in used.items()]
            change = substituted_in(chain.current, equations, self)
            chain.then("substitute", change, substitution_reason(list(used.values())))
        work_out(chain, self)
        return chain.proof(*worked(used.values()))

    def _quoted_as(self, prob: Prob, known: Proof) -> Proof:
        """The first formula that uses a value decides its spelling: P(AB) or P(BA)."""
        if known.fact is None and (key := key_of(prob)) not in self._quoted:
            self._quoted.add(key)
            if known.theorem.left is not prob:
                before, chain = continued(known, prob)
                known = self.solved[key] = chain.proof(*before)
        return known

    def _solve(self, prob: Prob) -> Proof | None:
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
        if self.goals > self.most_goals:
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

    def _attempt(self, prob: Prob, key: Key) -> Proof | None:
        try:
            if prob.given is not OMEGA:
                self.possible(prob.given)
        except NotShown:
            return None
        givens = self.index.by_key.get(key, ())
        if givens and givens[0].is_direct:
            return self._direct(givens[0])
        if self._patience <= 0 or len(self._open) > DEEPEST:
            return None
        return self.by_move(prob, self.moves(prob))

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

    def _direct(self, given: GivenValue) -> Proof:
        chain, rescaled = Chain(given.prob), given.fact.rescaled
        if isinstance(rescaled, Quantity):
            theorem = restate(equation(given.prob, rescaled), self.stated(given))
            chain.then("normalise", theorem, Text("rescaled, so that the table adds up to 1"))
        else:
            chain.then("substitute", self.stated(given), fact_reason(given.fact))
        if not isinstance(chain.current, Num) and normal(chain.current).constant is not None:
            work_out(chain, self)
        return Proof(chain.theorem, chain.steps, given.fact if len(chain.steps) == 1 else None)

    def _factor_sign(self, factor: Poly) -> Theorem | None:
        """By the facts that are about parameters alone, such as b > 0, or by the size of a square root."""
        has_root = any(isinstance(atom.term, Sqrt) for atom in factor.atoms)
        if not has_root and all(map(variables, self.index.facts.statements)):
            return None
        return self.sign_from_parameters(written(factor), ("<", ">"))

    def otherwise(self, condition: Relation) -> Theorem:
        """Show a condition by working out its value."""
        quantity = condition.left
        if not probabilities(quantity):
            return nonzero_formula(condition, self, self._factor_sign)
        known = self.evaluate(quantity)
        if known is None or normal(known.value).constant == 0:
            raise NotShown(condition)
        sign = self.show(Relation(condition.sign, known.value, condition.right))
        found = combine(Signed(normal(quantity), sign.signs), [(1, sign), (1, value_of(known, quantity))])
        if not isinstance(quantity, Prob):
            return found
        if quantity.given is OMEGA:
            return positive(quantity.event, found)
        given = self.possible(quantity.given)
        weighted = [(1, multiply(found, given)), (1, joint_form(quantity, given))]
        self.learn(positive(quantity.joint.event, combine(Signed(normal(quantity.joint), found.signs), weighted)))
        return self._by_parts(quantity) or found


def substitution_reason(used: Sequence[Proof]) -> Text:
    facts = [known.fact for known in used if known.fact]
    if not facts:
        return Text("from above")
    origins = list({str(fact.origin): fact.origin for fact in facts}.values())
    if all(fact.origin for fact in facts):
        source = Text("from {origins}", origins=Joined(origins)) if len(origins) < 3 else Text("from the table")
        return source if len(facts) == len(used) else Text("{source}, and from above", source=source)
    if len(facts) < len(used):
        return Text("given, and from above")
    return Text("equally likely") if all(fact.kind == "uniform" for fact in facts) else Text("given")


def fact_reason(fact: Fact) -> Text:
    if fact.origin:
        return Text("from {origins}", origins=fact.origin)
    reasons = {
        "uniform": Text("equally likely"),
        "exclusive": Text("exclusive events"),
        "implies": Text("one implies the other"),
    }
    return reasons.get(fact.kind, Text("given"))
