"""Tries each move in turn, and allows a detour only when the straight way fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import islice
from math import inf
from typing import NamedTuple, Self, TypeGuard

from ...clock import tick
from ...kernel.diagram import FALSE, TRUE, Diagram, diagram
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Theorem, assume, combine, rewrite
from ...kernel.workspace import remembered
from ...language import Text
from ...terms.arithmetic import Alias, Choose, Num, Parameter, Quantity, Relation, equation
from ...terms.base import find, subterms
from ...terms.defined import Odds
from ...terms.events import OMEGA, Conditionable, variables
from ...terms.means import Moment
from ...terms.quantities import Measure, Prob, Sum, measures, parameters
from ...terms.statements import conditions, nonzero
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain, Context
from ...theory.tools.guards import NotShown, substituted_in
from ...verdict.evidence import Proof, Step
from ..facts.index import FactIndex, GivenValue, Key, key_of
from ..facts.means import given_moments
from ..proofs import continued, cost, extended, worked
from ..sizes import FEW_FACTS
from .arithmetic import work_out
from .conditions import ValueGuards
from .substitution import (
    NUMBER,
    Renamed,
    Small,
    as_a_sum,
    as_small_step,
    fact_reason,
    put_in,
    rename,
    small_among,
    with_plain_fractions,
)

MOST_DETOURS = 2
DEEPEST = 150
PATIENCE = 400  # failed goals in one search, after which the general methods are the better bet
CURIOSITY, GLANCE = 100, 25  # goals met in looking for shorter ways: in a task, and for one move
DEEPEST_CHOICE = 2
SHORT = 5  # the cost of working that is not worth trying to better
MUCH_SHORTER = 0.8


class TooLong(Exception):
    """The search has met more goals than its caller allowed."""


class Move(NamedTuple):
    """One way to get a probability. Once all of `needs` have values, `make` gives a theorem and the reason to print."""

    rule: str
    needs: Sequence[Prob]
    make: Callable[[], tuple[Theorem, Text | None] | None]
    detours: int = 0
    ready: Sequence[Proof] = ()  # what to put into the formula, where that is not each probability's value
    in_passing: Text | None = None  # for a step that is small enough to stand inside another's line: its short reason
    is_routine: bool = False  # whether a board leaves out the formula, and starts with its numbers
    is_last_resort: bool = False  # and so never taken for being shorter


def move_of(rule: str, theorem: Callable[[], Theorem | None], reason: Text, is_routine: bool = False) -> Move:
    return Move(rule, [], lambda: (found, reason) if (found := theorem()) else None, is_routine=is_routine)


class _Failure(NamedTuple):
    detours: int
    blockers: frozenset[Key]  # goals that were still open, and might have helped


@remembered
def fixed_parameters(index: FactIndex) -> dict[Parameter, Proof]:
    """Filled in before a task is begun, as roots that are apart for a letter may meet at its value."""
    return {}


class Rewriter(ValueGuards):
    """Finds values from the facts and the given assumptions."""

    def __init__(self, index: FactIndex, assumed: Sequence[Theorem] = (), counts: bool = True) -> None:
        super().__init__(index, assumed)
        self.counts = counts
        self.context = Context(self, split=index.split)
        self.solved: dict[Key, Proof] = {}
        self.preferred: dict[Key, Conditionable] = {}  # what to sum over, where Bayes' theorem has already chosen
        self.shown: set[Poly] = set()  # what earlier tasks have worked out, and a page will only quote
        self._within_a_condition: dict[Diagram, Prob] = {}  # conditional values, by their joints
        self._named: dict[Alias, Proof | None] = {}
        self._moments: dict[Poly, Proof | None] = {}  # None while one is being worked out
        self._quoted: set[Key] = set()
        self._divided: set[Key] = set()  # the numerators of what is asked for, which have lines of their own
        self._failed: dict[Key, _Failure] = {}
        self._open: dict[Key, set[Key]] = {}
        self.most_goals = inf
        self.curiosity = 0  # how many more goals it may meet in looking for shorter ways
        self._detours = 0
        self._patience = 0

    @property
    def goals(self) -> int:
        """How many have been met so far."""
        return len(self.solved) + len(self._failed)

    def moves(self, prob: Prob | Moment) -> Iterable[Move]:
        raise NotImplementedError

    @cached_property
    def uncounted(self) -> Self:
        """The solver that proves a count right, by the rules that counting abbreviates."""
        return type(self)(self.index, self.assumed, counts=False)

    def afresh(self) -> Self:
        """A solver with the same assumptions and guards, but with no value worked out yet."""
        other = type(self)(self.index, self.assumed)
        other.shown, other.curiosity = self.shown, self.curiosity
        for theorem in self.known.values():
            other.learn(theorem)
        return other

    def start_a_task(self, asked: Sequence[Quantity] = ()) -> Self:
        """Only working that is to be printed is worth shortening, and only on a problem of a textbook's size."""
        self.curiosity = CURIOSITY if len(self.index.facts.statements) <= FEW_FACTS else 0
        if len(asked) == 1 and isinstance(prob := asked[0], Prob) and prob.given is not OMEGA:
            self._divided.add(key_of(prob.joint))
        return self

    @contextmanager
    def within(self, goals: int) -> Iterator[None]:
        """Raises `TooLong` if a block meets more goals than these."""
        before, self.most_goals = self.most_goals, min(self.most_goals, self.goals + goals)
        try:
            yield
        finally:
            self.most_goals = before

    def record(self, measure: Measure, known: Proof) -> None:
        """Take a value that was found in another way."""
        if isinstance(measure, Prob):
            self.solved[key_of(measure)] = known
        else:
            self._moments[normal(measure)] = known
        self._failed.clear()
        self._moments = {key: own for key, own in self._moments.items() if not (own and parameters(own.value))}

    def forget_failures(self) -> None:
        """So that the next attempt at each says again what it lacks."""
        self._failed.clear()

    def forget_formulas(self) -> None:
        """So that they are worked again as a task needs them, with any numbers that their letters now have."""
        self.solved = {key: own for key, own in self.solved.items() if not parameters(own.value)}
        self._named, self._moments = {}, {}
        self._failed.clear()
        self.__dict__.pop("uncounted", None)

    def take_as_given(self, condition: Theorem) -> None:
        self.assumed.append(self.learn(condition))
        self._failed.clear()
        self.__dict__.pop("uncounted", None)

    def otherwise(self, condition: Relation) -> Theorem:
        """A and B can happen if B can and P(A | B) > 0, where P(B) has no value or formulas are slow to multiply."""
        joint = condition.left
        if condition.sign == ">" and isinstance(joint, Prob) and joint.given is OMEGA:
            prob = self._within_a_condition.get(diagram(joint.event))
            if prob and key_of(prob) in self.solved:
                with suppress(NotShown):
                    super().otherwise(nonzero(prob))
                    return self.possible(joint.event)
        return super().otherwise(condition)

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
        if isinstance(quantity, Moment):
            return self._moment(quantity)
        if isinstance(quantity, Parameter) and (known := self.number_for(quantity)):
            return known
        if fact := self.index.stating(quantity):
            theorem = restate(equation(quantity, fact.value), assume(fact.statement))
            return Proof(theorem, [Step("substitute", theorem, fact_reason(fact.fact))], fact.fact)
        if not _is_named(quantity):
            return self.substituted(Chain(quantity))
        if not self._named.get(quantity):
            chain = Chain(quantity).rearranged("let", quantity.meaning, Text("definition of {name}", name=quantity))
            self._named[quantity] = self.substituted(chain)
        return self._named[quantity]

    def _moment(self, moment: Moment) -> Proof | None:
        if (key := normal(moment)) not in self._moments:
            tick()
            self._moments[key] = found = None
            try:
                with suppress(NotShown):
                    if all(map(self.show, conditions(moment))):
                        found = self.by_move(moment, self.moves(moment))
            finally:
                del self._moments[key]
            if found is None:
                return None
            given = given_moments(self.index.facts).get(key)
            is_quoted = given and len(found.items) == 1 and found.value is given.value
            self._moments[key] = Proof(found.theorem, found.items, given.fact) if given and is_quoted else found
        return self._moments[key]

    def is_shown(self, proof: Proof) -> bool:
        return (
            bool(self.shown) and isinstance(proof.theorem.claim, Relation) and normal(proof.theorem.left) in self.shown
        )

    def is_at_hand(self, prob: Prob, or_shown: bool = True) -> bool:
        """Whether a fact gives its value, or an earlier task has."""
        is_given = any(given.is_direct for given in self.index.by_key.get(key_of(prob), ()))
        return is_given or (or_shown and normal(prob) in self.shown)

    def by_move(self, prob: Prob | Moment, moves: Iterable[Move]) -> Proof | None:
        """The value by the first of these moves that works."""
        for move in moves:
            if move.detours > self._detours and self._open:
                continue
            self._detours -= move.detours
            try:
                if all(map(self.value, move.needs)) and (made := move.make()):
                    chain = Chain(prob).then(move.rule, *made)
                    first = chain.steps[-1] if chain.steps else None
                    if found := self.substituted(chain, move.ready, move.is_routine):
                        return as_small_step(found, first, move.in_passing) if first and move.in_passing else found
            except NotShown:
                continue
            finally:
                self._detours += move.detours
        return None

    def substituted(self, chain: Chain, ready: Sequence[Proof] = (), is_routine: bool = False) -> Proof | None:
        """Finish a chain by putting in the value of each probability on its last line."""
        while sums := find(chain.current, Sum, stop=(Sum, Measure)):
            written_out = [combine(equation(part, part.written_out)) for part in sums]
            chain.then("sum", rewrite(chain.current, written_out), Text("writing out the sum"))
        used = {known.theorem.left: known for known in ready} if ready else self._values_in(chain)
        if used is None:
            return None
        new = {term: known for term, known in used.items() if not self.is_shown(known)}
        small = {term: each for term, each in small_among(chain, new).items() if not self._has_a_line(term, each)}
        if chain.steps and not small and (same := new.get(chain.current)) and not same.fact:
            return extended(chain, same)
        for term, known in used.items():
            if isinstance(term, Prob) and term not in small and not ready:
                used[term] = self._quoted_as(term, known)
        if used and _wanted(chain.current):
            formula = len(chain.steps) - 1
            put_in(chain, used, small, self)
            if is_routine and len(chain.steps) > 1:
                chain.shortened()
            elif formula >= 0:
                chain.steps[formula] = as_a_sum(chain.steps[formula])
        letters = self._put_in_letters(chain)
        work_out(chain, self)
        if any(step.rule == "total-probability" for step in chain.steps):
            used = dict(sorted(used.items(), key=lambda pair: len(variables(pair[0]))))  # the cases' own come first
        needed = (each for term, known in used.items() for each in (known.items if term in small else [known]))
        return chain.proof(*letters, *worked(dict.fromkeys(each for each in needed if isinstance(each, Proof))))

    def number_for(self, letter: Parameter) -> Proof | None:
        known = fixed_parameters(self.index).get(letter)
        # A formula in a whole letter gets all its numbers at once, at the end.
        return known if known and isinstance(known.value, Num) and not self.index.facts.wholes else None

    def _put_in_letters(self, chain: Chain) -> list[Proof]:
        """The numbers for those that the facts fix. It gives their proofs."""
        used = list(filter(None, map(self.number_for, parameters(chain.current))))
        if not used or measures(chain.current):
            return []
        theorem = substituted_in(chain.current, [known.theorem for known in used], self)
        chain.then("substitute", theorem).written(with_plain_fractions(chain.current))
        return used

    def _has_a_line(self, term: Quantity, small: Small) -> bool:
        """Then it is not worked again inside another."""
        if not isinstance(term, Prob):
            return False
        return key_of(term) in self._quoted or (small.size > NUMBER and key_of(term) in self._divided)

    def _values_in(self, chain: Chain) -> dict[Quantity, Proof] | None:
        """Where a probability is just another one, the chain goes on to that."""
        found: dict[Quantity, Proof] = {}
        for term in _wanted(chain.current):
            if (known := self.evaluate(term)) is None:
                return None
            found[term] = known
        renamed = {term: each for term, each in found.items() if isinstance(each, Renamed) and not self.is_shown(each)}
        if not renamed:
            return found
        rename(chain, renamed, self)
        return self._values_in(chain)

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
            if prob.given is not OMEGA and ((key[1], TRUE) not in self.solved or parameters(found.value)):
                self._within_a_condition.setdefault(key[0], prob)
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
        moves, known = iter(self.moves(prob)), len(self.solved)
        found = self.by_move(prob, moves)
        if found is None or len(self._open) > DEEPEST_CHOICE or self.curiosity <= 0:
            return found
        # What was found before this goal is needed anyway.
        earlier = set(islice(self.solved.values(), known))
        length = partial(cost, is_quoted=lambda proof: proof in earlier or self.is_shown(proof))
        return self._shortest(prob, found, (move for move in moves if not move.is_last_resort), length)

    def _shortest(self, prob: Prob, best: Proof, moves: Iterator[Move], length: Callable[[Proof], float]) -> Proof:
        """A move that comes later is less natural, so it has to be much shorter. One that is not leaves no trace."""
        patience = self._patience
        while self.curiosity > 0 and length(best) > SHORT and (move := next(moves, None)):
            before, goals = (dict(self.solved), dict(self._failed), set(self._quoted)), self.goals
            other = None
            with suppress(TooLong), self.within(min(self.curiosity, GLANCE)):
                other = self.by_move(prob, [move])
            self._patience = patience
            self.curiosity -= 1 + self.goals - goals
            if other and length(other) <= MUCH_SHORTER * length(best):
                best = other
            else:
                self.solved, self._failed, self._quoted = before
        return best

    def _direct(self, given: GivenValue) -> Proof:
        chain, rescaled = Chain(given.prob), given.fact.rescaled
        if isinstance(rescaled, Quantity):
            theorem = restate(equation(given.prob, rescaled), self.stated(given))
            chain.then("normalise", theorem, Text("rescaled, so that the table adds up to 1"))
        else:
            chain.then("substitute", self.stated(given), fact_reason(given.fact))
        letters = [] if isinstance(chain.current, Num) else self._put_in_letters(chain)
        if letters and find(given.value, Choose):
            chain.shortened()
        numbers = chain.theorem
        if not isinstance(chain.current, Num) and (letters or normal(chain.current).constant is not None):
            work_out(chain, self)
        if letters and isinstance(given.value, Parameter):
            return Small(chain.theorem, [*letters, *chain.steps], numbers=numbers, reason=None, size=NUMBER)
        return Proof(chain.theorem, [*letters, *chain.steps], given.fact if len(chain.steps) == 1 else None)


def _is_named(term: object) -> TypeGuard[Alias]:
    """A name from `let`, or odds. It is unfolded once, in working of its own."""
    return isinstance(term, Alias) and type(term) in (Alias, Odds) and bool(measures(term))


def _wanted(term: Quantity) -> list[Quantity]:
    """What a line needs the values of."""
    found: dict[Quantity, None] = {}
    for part in subterms(term, stop=(Measure, Alias)):
        if isinstance(part, Measure) or _is_named(part):
            found[part] = None
        elif isinstance(part, Alias):
            found.update(dict.fromkeys(measures(part)))
    return list(found)
