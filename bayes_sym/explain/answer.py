"""The answer to one task: its outcome, and all that explains it. Each part is made when it is first read.

That happens in a workspace of its own, so that the text does not depend on when it is read.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from ..clock import DEFAULT_TIMEOUT
from ..evaluator.separation import graph_implies
from ..kernel.workspace import Workspace, in_a_new_workspace
from ..language import Text
from ..problem.facts import Reading
from ..problem.spelling import Spelling
from ..terms.arithmetic import Quantity, Relation, Statement, equation
from ..terms.cached import cached_property
from ..terms.quantities import probabilities
from ..terms.statements import Graph, Independence
from ..verdict.outcome import Outcome
from ..verdict.tasks import Ask, Check, Derive, Prove, Task, Update
from ..verdict.theorems import THEOREMS
from ..verdict.working import Line
from .chains import passed_steps, remarks_on, wrong_step
from .distributions import as_facts
from .evaluation import TOO_LARGE, evaluated_claims, evaluated_conflict, evaluated_values
from .hints import what_is_lacking
from .items import Diagnosis, Piece, Remark, Shown
from .paths import blocked_paths
from .tables import Columns, bayes_rows, columns_of, ends, value_table
from .unfolding import Inferences, inferences_of
from .updating import update_working
from .verdicts import (
    how_tight,
    when_bounded,
    when_inconsistent,
    when_proved,
    when_refuted,
    when_undefined,
    when_unknown,
)
from .working import Working, every_claim, every_value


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
            return [cast(Relation, outcome.evaluated(prob).claim) for prob in probabilities(false)]
        return as_facts(outcome.facts, outcome.witnesses[0], [false, *outcome.question.terms]) or [false.negation]

    @property
    def steps(self) -> list[Shown]:
        return [piece for piece in self.working if isinstance(piece, Shown)]

    @cached_property
    @in_a_new_workspace
    def working(self) -> list[Piece]:
        outcome = self.outcome
        match self.status, outcome.question:
            case "solved", Update() as question:
                return list(update_working(outcome, question))
            case "solved", Ask(asked):
                return _values(outcome, asked)
            case "bounded", _:
                return list(_bounds(outcome))
            case (("proved" | "refuted"), Prove(statements)) if outcome.model:
                return evaluated_claims(outcome, statements)
            case "proved", Prove(statements):
                return _claims(outcome, statements)
            case (("correct" | "wrong"), Check() as question):
                return list(passed_steps(outcome, question))
            case "inconsistent", _ if outcome.failing is not None:
                return evaluated_conflict(outcome, outcome.failing)
            case "undefined", _ if isinstance(outcome.failing, Relation):
                return [TOO_LARGE, Shown(outcome.evaluated(outcome.failing.left))]
        return [] if self.status == "unknown" else list(Working().from_the_ground(outcome.arguments))

    @cached_property
    @in_a_new_workspace
    def verdict(self) -> list[Piece]:
        outcome = self.outcome
        match self.status, outcome.question:
            case "bounded", _:
                return [when_bounded(outcome), *what_is_lacking(outcome, self.hints)]
            case "proved", Derive(name):
                return [Shown(Line(name, THEOREMS[name].statement))]
            case "proved", Prove(statements, None):
                return [when_proved(outcome, statements, self.working)]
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


def _values(outcome: Outcome, asked: Quantity) -> list[Piece]:
    rows = bayes_rows(outcome, ends(len(outcome.values)))
    pieces = evaluated_values(outcome, outcome.model) if outcome.model else every_value(outcome.arguments, bool(rows))
    return [*pieces, value_table(outcome, asked, rows)] if outcome.labels else list(pieces)


def _bounds(outcome: Outcome) -> Iterator[Piece]:
    working, arguments = Working(), iter(outcome.arguments)
    for bound, witness in zip(outcome.bounds, outcome.witnesses, strict=True):
        if bound is not None:
            yield from working.of_a_claim(next(arguments))
        yield how_tight(outcome, bound, witness)
    # With no bound at all there is nothing to prove, but a result always has a step.
    if not outcome.arguments:
        quantity = outcome.quantities[outcome.position]
        yield Shown(Line("algebra", equation(quantity, quantity)), is_folded=True)


def _claims(outcome: Outcome, statements: Sequence[Statement]) -> list[Piece]:
    pieces: list[Piece] = []
    for piece in every_claim(outcome, statements):
        match piece:
            case Shown(Line("d-separation", Independence() as claim)):
                graphs = (graph.parents for graph in outcome.facts.stated if isinstance(graph, Graph))
                if parents := next((graph for graph in graphs if graph_implies(graph, claim)), None):
                    pieces += blocked_paths(parents, claim)
        pieces.append(piece)
    return pieces or [Text("There is nothing to show: one of these can go only one way.")]
