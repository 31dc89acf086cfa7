"""The answer to one task: its outcome, and all that explains it. Each part is made when it is first read.

That happens in a workspace of its own, so that the text does not depend on when it is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from ..clock import DEFAULT_TIMEOUT
from ..kernel.workspace import Workspace, in_a_new_workspace
from ..language import Text
from ..problem.facts import Reading
from ..problem.spelling import Spelling
from ..solve.facts.means import unlisted
from ..terms.arithmetic import Relation, equation
from ..terms.cached import cached_property
from ..terms.events import Variable, variables
from ..terms.quantities import measures
from ..verdict.outcome import Outcome
from ..verdict.tasks import Ask, Check, Derive, Prove, Task, Update
from ..verdict.theorems import THEOREMS
from ..verdict.working import Line
from .bounds import bounds_working, when_bounded
from .chains import passed_steps, remarks_on, wrong_step
from .claims import claim_working, comparisons, when_proved
from .distributions import as_facts
from .evaluation import TOO_LARGE, evaluated_bounds, evaluated_claims, evaluated_conflict, evaluated_values
from .items import Diagnosis, Piece, Remark, Shown
from .page import Page, claims_shown
from .tables import Columns, bayes_rows, columns_of, ends, value_table
from .unfolding import Inferences, inferences_of
from .updating import update_working
from .verdicts import (
    when_inconsistent,
    when_refuted,
    when_undefined,
    when_unknown,
)
from .working import Working, every_value

MOST_QUOTED = 100  # values of a table, which later tasks may quote


@dataclass
class Answer:
    outcome: Outcome
    workspace: Workspace  # in which its theorems were made
    task: Task | None = None
    part: str | None = None
    spelling: Spelling = field(default_factory=Spelling)
    readings: Sequence[Reading] = ()  # how the sources that this task used were read
    timeout: float = DEFAULT_TIMEOUT
    hints: Sequence[Outcome] = ()  # each with one more fact, which settles what is bounded
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    rejection: Exception | None = None  # why `certify` refused what the search found, for a report of the fault

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no theorems, so they are unfolded first."""
        return {**vars(self), "inferences": self.inferences, "rejection": None}

    @property
    def status(self) -> str:
        return self.outcome.status

    @property
    def line(self) -> int | None:
        """Of the wrong step."""
        question = self.outcome.question
        return (
            question.links[self.outcome.position].line
            if isinstance(question, Check) and self.status == "wrong"
            else None
        )

    @cached_property
    def inferences(self) -> Inferences:
        with self.workspace:
            return inferences_of(self.outcome.theorems)

    @cached_property
    @in_a_new_workspace
    def columns(self) -> Columns:
        return columns_of(self.outcome)

    @cached_property
    def remarks(self) -> dict[Remark, Text]:
        question = self.outcome.question
        return remarks_on(self.outcome, question, self.diagnosis) if isinstance(question, Check) else {}

    @cached_property
    @in_a_new_workspace
    def counterexample(self) -> list[Relation]:
        """Facts that fix one distribution in which the claim or the step fails."""
        outcome, false = self.outcome, self.outcome.failing
        if outcome.failed and not self.diagnosis.has_fixed_sides:
            return as_facts(outcome.facts, outcome.witnesses[0], [outcome.failed.before, outcome.failed.after])
        if self.status != "refuted" or not isinstance(false, Relation):
            return []
        if outcome.model:
            return [cast(Relation, outcome.evaluated(prob).claim) for prob in measures(false)]
        return as_facts(outcome.facts, outcome.witnesses[0], [false, *outcome.question.terms]) or [false.negation]

    @property
    def newly_listed(self) -> list[Variable]:
        """The variables that have values in the counterexample, and none in the problem."""
        terms = (*self.outcome.question.terms, *self.outcome.facts.stated) if self.counterexample else ()
        names = {variable.name for term in terms for variable in unlisted(term)}
        return list({own: None for fact in self.counterexample for own in variables(fact) if own.name in names})

    @property
    def steps(self) -> list[Shown]:
        return [piece for piece in self.working if isinstance(piece, Shown)]

    @cached_property
    def working(self) -> list[Piece]:
        """Every checked line."""
        return self._pieces(Working(is_full=True))

    def on_a_page(self, page: Page, is_full: bool = False, has_priors_first: bool = False) -> list[Piece]:
        """The working as it follows what the page has shown, which it is then added to."""
        outcome = self.outcome
        # What a user has claimed or worked by hand keeps its own order, and all its lines.
        has_priors_first &= isinstance(outcome.question, Ask | Update | Derive) or bool(comparisons(outcome))
        if is_full or self.task is None:
            pieces = self._pieces(Working(True, has_priors_first=has_priors_first))
        else:
            source = partial(page.source, self.part, outcome.facts)
            pieces = self._pieces(Working(False, source, has_priors_first, page.long_formulas))
        shown = list(claims_shown(pieces))
        if outcome.labels and len(outcome.values) <= MOST_QUOTED and not outcome.model:
            shown += [*map(equation, outcome.quantities, outcome.values), *outcome.asides]
        page.add_task(self.part, outcome.facts, shown if isinstance(outcome.question, Ask | Update | Prove) else ())
        return pieces

    @in_a_new_workspace
    def _pieces(self, working: Working) -> list[Piece]:
        outcome = self.outcome
        match self.status, outcome.question:
            case "solved", Update() as question:
                return list(update_working(working, outcome, question))
            case "solved", Ask() as question:
                return _values(working, outcome, question)
            case "bounded", _ if outcome.model:
                return list(evaluated_bounds(outcome, outcome.model))
            case "bounded", _:
                return list(bounds_working(working, outcome))
            case (("proved" | "refuted"), Prove(statements)) if outcome.model:
                return evaluated_claims(outcome, statements)
            case "proved", Prove(statements):
                return claim_working(working, outcome, statements)
            case (("correct" | "wrong"), Check() as question):
                return list(passed_steps(outcome, question))
            case "inconsistent", _ if outcome.failing is not None:
                return evaluated_conflict(outcome, outcome.failing)
            case "undefined", _ if isinstance(outcome.failing, Relation):
                return [TOO_LARGE, Shown(outcome.evaluated(outcome.failing.left))]
        return [] if self.status == "unknown" else list(working.from_the_ground(outcome.arguments))

    @cached_property
    @in_a_new_workspace
    def verdict(self) -> list[Piece]:
        outcome = self.outcome
        match self.status, outcome.question:
            case "bounded", _:
                return list(when_bounded(outcome, self.hints))
            case "proved", Derive(name):
                return [Shown(Line(name, THEOREMS[name].statement))]
            case "proved", Prove(statements, None):
                return [when_proved(outcome, statements)]
            case "refuted", Prove(statements):
                return list(when_refuted(outcome, statements, self.counterexample))
            case "correct", _:
                return [Text("Correct: every step follows from the facts."), *self.remarks.values()]
            case "wrong", Check() as question:
                return [*wrong_step(outcome, question, self.diagnosis, self.counterexample), *self.remarks.values()]
            case "undefined", question:
                return [when_undefined(outcome, () if outcome.model else outcome.quantities or question.terms)]
            case "inconsistent", _:
                return list(when_inconsistent(outcome))
            case "unknown", _:
                return list(when_unknown(outcome, self.timeout))
        return []


def _values(working: Working, outcome: Outcome, question: Ask) -> list[Piece]:
    rows = bayes_rows(outcome, ends(len(outcome.values)))
    if outcome.model:
        pieces = list(evaluated_values(outcome, outcome.model))
    elif outcome.labels:
        pieces = list(every_value(working, outcome.arguments, bool(rows)))
    else:
        pieces = working.of_a_value(outcome.arguments[0], may_quote=not question.method)
    return [*pieces, value_table(outcome, question.quantity, rows)] if outcome.labels else pieces
