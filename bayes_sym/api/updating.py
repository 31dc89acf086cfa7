"""Updating in Python, one observation at a time."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol

import sympy

from ..evaluator.belief import Belief, Observed, prior_belief
from ..kernel.refusal import Refusal
from ..kernel.workspace import in_a_new_workspace
from ..language import Text
from ..printing.pages.model import Document
from ..printing.pages.options import Options
from ..problem.facts import Reading
from ..problem.sheet import Part, Sheet
from ..reading.expressions.draws import repeated
from ..reading.expressions.resolver import Resolver
from ..reading.expressions.unnumbered import require_numbers
from ..reading.names.scope import Scope
from ..reading.names.stated import require_stated
from ..reading.statements.draws import Numbering, read_observation
from ..reading.syntax.line import Line
from ..reading.syntax.nodes import Node
from ..reading.syntax.parser import Parser
from ..solve.tasks.evaluation import model_of, refusing_wide
from ..terms.base import Term
from ..terms.events import Conditionable, Each, Event, Variable, as_event, conjunction
from ..terms.quantities import Prob
from ..verdict.certify import certify
from ..verdict.facts import Facts
from ..verdict.tasks import Ask, Latest, Task, Update
from .output import Printable
from .python_facts import PYTHON, parsed
from .result import Result
from .session import Session


class Answering(Protocol):
    """What updating needs of a `Problem`."""

    sheet: Sheet
    scope: Scope

    def facts_for(self, part: Part, terms: Iterable[Term]) -> tuple[Facts, list[Reading]]: ...

    def answer(self, task: Task, part: Part) -> Result: ...


class _Subject:
    """What all the stages of one updating share."""

    @in_a_new_workspace
    def __init__(self, problem: Answering, hypothesis: Conditionable | str) -> None:
        self.problem, self.scope, self.session = problem, problem.scope.child(), Session()
        self.resolver = Resolver(Line("", PYTHON), self.scope)
        if isinstance(hypothesis, str):
            resolver, node = self._parsed(hypothesis)
            hypothesis = resolver.conditionable(node)
        self.hypothesis = hypothesis if isinstance(hypothesis, Variable) else as_event(hypothesis)
        self.numbering = Numbering(self.resolver, self.hypothesis)
        self._require_stated(self.hypothesis)
        self.observations: dict[Any, tuple[Event, bool]] = {}

    def _parsed(self, text: str) -> tuple[Resolver, Node]:
        return parsed(text, self.scope, Parser.union, Text("give one observation at a time"))

    def _require_stated(self, term: Conditionable) -> None:
        require_stated(Task(Update(term, ())), self.scope)

    def read(self, observation: Event | str) -> tuple[Event, bool]:
        """The event, and whether it is about the next draw of a variable."""
        with self.session.workspace:
            event = (
                read_observation(*self._parsed(observation)) if isinstance(observation, str) else as_event(observation)
            )
            self._require_stated(event)
            require_numbers(event, self.resolver.scope)
            self.observations[observation] = event, bool(self.numbering.drawn(event))
        return self.observations[observation]

    @property
    def part(self) -> Part:
        return Part(spelling=self.scope.spelling, sources=self.scope.sources)

    def prior(self) -> Belief | None:
        # The facts of records depend on which columns a task uses.
        if not self.scope.sources:
            with self.session.workspace, suppress(Refusal), refusing_wide():
                model = model_of(self.problem.facts_for(self.part, [self.hypothesis])[0])
                return prior_belief(model, self.hypothesis) if model else None
        return None


class Updating(Printable):
    """A hypothesis after the observations so far. `after` gives a new one and leaves this one as it is."""

    def __init__(self, problem: Answering, hypothesis: Conditionable | str) -> None:
        self._subject, self.inputs = _Subject(problem, hypothesis), problem.sheet.inputs
        self._belief = self._subject.prior()
        self._observed: Observed | None = None

    def after(self, observation: Event | str) -> "Updating":
        subject, belief = self._subject, self._belief
        event, is_next_draw = subject.observations.get(observation) or subject.read(observation)
        later = Updating.__new__(Updating)
        later.inputs = self.inputs
        later._subject, later._observed = subject, Observed(event, self._observed, is_next_draw)
        later._belief = belief and belief.after(later._observed)
        if belief and not later._belief:
            # This may be a slip, such as a draw too many, and then it is refused here and now.
            later._observations()
        return later

    @in_a_new_workspace
    def _observations(self) -> tuple[Event, ...]:
        events, observed = [], self._observed
        while observed:
            events.append(observed.event)
            observed = observed.earlier
        numbering, seen = Numbering(self._subject.resolver, self._subject.hypothesis), dict[Event, None]()
        for event in map(numbering.next, reversed(events)):
            if event in seen:
                raise repeated(event)
            seen[event] = None
        return tuple(seen)

    def _answer(self, question: Ask | Update, text: str = "") -> Result:
        return self._subject.problem.answer(Task(question, text), self._subject.part)

    @cached_property
    def result(self) -> Result:
        """The whole `update:` task, with its derivation and its table."""
        hypothesis, observations = self._subject.hypothesis, self._observations()
        if not observations:
            return self._posterior()
        return self._answer(
            Update(hypothesis, observations), f"update: {hypothesis} after {', '.join(map(str, observations))}"
        )

    def _posterior(self) -> Result:
        asked = Prob(Each("", self._subject.hypothesis), conjunction(self._observations()))
        return self._answer(Ask(asked))

    @cached_property
    def values(self) -> dict[str, sympy.Expr] | None:
        """The probability of each case now. It is None if there is no one value, and then `result` says why."""
        subject = self._subject
        if self._belief is None:
            return self._posterior().values
        facts, _ = subject.problem.facts_for(subject.part, [subject.hypothesis])
        with subject.session.workspace:
            outcome = certify(facts, Latest(subject.hypothesis, self._observed), self._belief)
        return {label: value.to_sympy() for label, value in zip(outcome.labels, outcome.values, strict=False)} or None

    def document(self, options: Options) -> Document:
        return self.result.document(options)
