"""One run over a problem: it takes each task to the search, and the search's evidence to `certify`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..clock import OutOfTime, seconds_left, time_limit
from ..evaluator.distribution import Undefined
from ..evaluator.elimination import TooManyStates, TooWide
from ..explain.answer import Answer
from ..explain.chains import is_rounded_too_soon
from ..explain.items import Diagnosis
from ..kernel.refusal import Refusal
from ..kernel.workspace import Workspace
from ..language import InputError
from ..solve.facts.index import index_of
from ..solve.hints import fixed_value, hints
from ..solve.sizes import FEW_FACTS
from ..solve.strategies import solve
from ..solve.tasks.evaluation import of_a_network, refusing_wide
from ..terms.arithmetic import Quantity
from ..terms.base import IllFormed
from ..terms.quantities import is_constant
from ..terms.tabled import Tabled
from ..theory.tools.guards import NotShown
from ..verdict.certify import certify
from ..verdict.evidence import Evidence, NotFound
from ..verdict.facts import Facts
from ..verdict.outcome import Outcome
from ..verdict.rounding import Transition
from ..verdict.tasks import Ask, Check, Link, Question, Task
from .collector import collecting_seldom

SLIPS = (
    Refusal,
    TooManyStates,
    NotShown,
    Undefined,
    IllFormed,
)  # of the search, which the kernel or `certify` has caught
HINT_SECONDS = 3.0
MOST_PUT_OFF = 24  # tasks, so that reading a late one never takes long


class Session:
    """Its tasks share their work. Nothing passes from one session to another but the facts."""

    def __init__(self) -> None:
        self.workspace = Workspace()
        self._put_off: list[tuple[Facts, Task, float]] = []
        self._derived: list[Answer] = []  # the first of those

    def answer(self, facts: Facts, task: Task, timeout: float, spent: float = 0) -> Answer:
        """`spent` is how much of the task's time has gone already."""
        if self._put_off:
            self._caught_up(len(self._put_off))
        return self._answer(facts, task, timeout, spent)

    @collecting_seldom()
    def _answer(self, facts: Facts, task: Task, timeout: float, spent: float = 0) -> Answer:
        question = task.question
        with self.workspace, time_limit(timeout - spent):
            try:
                with refusing_wide():
                    outcome = _outcome(facts, question)
                answer = Answer(outcome, self.workspace, task, timeout=timeout)
                if outcome.status == "bounded" and not outcome.model:
                    answer.hints = _hints(outcome)
                elif isinstance(question, Check) and outcome.status in ("correct", "wrong"):
                    answer.diagnosis = _diagnosis(outcome, question)
                return answer
            except InputError as error:
                raise error.at(task.place) from None
            except OutOfTime:
                cause, rejection = "time", None
            except SLIPS as error:
                cause, rejection = "refused", error
        outcome = certify(facts, question, NotFound(cause))
        return Answer(outcome, self.workspace, task, timeout=timeout, rejection=rejection)

    def evaluated(self, facts: Facts, task: Task, timeout: float) -> Answer | None:
        """A network's value, without a derivation. It leaves some time for one, which may be the shorter way."""
        with suppress(OutOfTime, RecursionError, TooWide, InputError, *SLIPS), Workspace(), time_limit(timeout * 0.8):
            if evidence := of_a_network(facts, task.question):
                outcome = certify(facts, task.question, evidence)
                return Answer(outcome, self.workspace, task) if outcome.status == "solved" else None
        return None

    def later(self, facts: Facts, task: Task, timeout: float) -> Callable[[], Answer]:
        """The answer with its derivation, which is found when it is first read.

        Tasks of a textbook's size are derived in their order, whichever is read first, so that each builds on the last.
        """
        if len(facts.stated) > FEW_FACTS or Tabled in map(type, facts.stated) or len(self._put_off) == MOST_PUT_OFF:
            return lambda: Session().answer(facts, task, timeout)
        self._put_off.append((facts, task, timeout))
        return partial(self._caught_up, len(self._put_off))

    def _caught_up(self, count: int) -> Answer:
        while len(self._derived) < count:
            self._derived.append(self._answer(*self._put_off[len(self._derived)]))
        return self._derived[count - 1]


def _outcome(facts: Facts, question: Question) -> Outcome:
    try:
        evidence = solve(index_of(facts), question)
    except (TooWide, RecursionError):
        evidence = NotFound("size")
    return certify(facts, question, evidence)


def _fixed(facts: Facts, quantity: Quantity, evidence: Evidence | None) -> Outcome | None:
    """The outcome, if it makes the quantity one number."""
    outcome = certify(facts, Ask(quantity), evidence) if evidence else None
    return outcome if outcome and outcome.status == "solved" and is_constant(outcome.values[0]) else None


def _hints(outcome: Outcome) -> list[Outcome]:
    """The verdict stands, whatever becomes of the search for these."""
    facts, quantity, found = outcome.facts, outcome.quantities[outcome.position], []
    with suppress(OutOfTime, *SLIPS), time_limit(min(HINT_SECONDS, seconds_left() / 2)):
        for fact, evidence in hints(index_of(facts), quantity, outcome.witnesses):
            if settled := _fixed(facts.with_one_more(fact), quantity, evidence):
                found.append(settled)
    return found


def _diagnosis(outcome: Outcome, question: Check) -> Diagnosis:
    """The verdict stands, whatever becomes of the search for this."""
    from ..explain.diagnosis import coincidences, likely_mistake
    from ..explain.mistakes import MISTAKES

    facts, index, found = outcome.facts, index_of(outcome.facts), Diagnosis()
    with suppress(OutOfTime, *SLIPS), time_limit(seconds_left() * 0.8):
        found = Diagnosis(coincidences=coincidences(index, outcome, question))
        if (move := outcome.failed) is None:
            return found
        sides = [side for side in (move.before, move.after) if not is_constant(side)]
        found = found._replace(has_fixed_sides=all(_fixed(facts, side, fixed_value(index, side)) for side in sides))
        if is_rounded_too_soon(outcome, question):
            return found._replace(mistake="rounding")
        if fit := likely_mistake(index, outcome, question, move):
            found = found._replace(mistake=fit.kind, description=MISTAKES[fit.kind].description)
            return found._replace(corrected=fit.corrected and _corrected(facts, move.before, fit.corrected))
    return found


def _corrected(facts: Facts, before: Quantity, proposed: Transition) -> Transition | None:
    if proposed.after is before:
        return None
    outcome = _outcome(facts, Check(before, (Link(proposed.sign, proposed.after, 0),)))
    return outcome.passed[0].move if outcome.status == "correct" else None
