"""Updating in Python, one observation at a time."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sympy

from ..document.model import Document, Options
from ..kernel.belief import Belief, Evidence, hypothesis_variable
from ..kernel.diagram import constraints
from ..kernel.refusal import Refusal
from ..language import Text
from ..problem.sheet import Part
from ..problem.tasks import Ask, Task, Update
from ..reading.line import Line
from ..reading.resolver import Resolver
from ..reading.statements.draws import Numbering, read_observation, repeated
from ..reading.statements.tasks import require_stated
from ..reading.syntax import Parser
from ..search.evaluation.answers import model_of, refusing_wide
from ..search.tasks.every_value import key_of_case
from ..terms.events import Conditionable, Each, Event, Variable, as_event, conjunction
from ..terms.quantities import Prob
from .output import Printable
from .result import Result

if TYPE_CHECKING:
    from .problem import Problem


class _Subject:
    """What all the stages of one updating share."""

    def __init__(self, problem: "Problem", hypothesis: Conditionable | str) -> None:
        self.problem, self.scope = problem, problem.scope.child()
        self.resolver = Resolver(Line("", "<python>"), self.scope)
        if isinstance(hypothesis, str):
            resolver, node = self._parsed(hypothesis)
            found = resolver.events.conditionable(node)
            hypothesis = resolver.event(node) if isinstance(found, Event) else found
        self.hypothesis = hypothesis if isinstance(hypothesis, Variable) else as_event(hypothesis)
        self.numbering = Numbering(self.resolver, self.hypothesis)
        self._require_stated(self.hypothesis)
        self.observations: dict[Any, tuple[Event, Variable | None, int]] = {}

    def _parsed(self, text: str) -> tuple[Resolver, Any]:
        parser = Parser(Line(text, "<python>"))
        node = parser.union()
        parser.finish(Text("give one observation at a time"))
        return Resolver(parser.line, self.scope), node

    def _require_stated(self, term: Conditionable) -> None:
        require_stated(Task(Update(term, ())), self.scope)

    def read(self, observation: Event | str) -> tuple[Event, Variable | None, int]:
        """The event and, if it is about the next draw of a variable, that variable and the mask of its values."""
        event = read_observation(*self._parsed(observation)) if isinstance(observation, str) else as_event(observation)
        self._require_stated(event)
        drawn, masks = self.numbering.drawn(event), constraints(event).masks
        source = drawn[0] if drawn and masks else None
        self.resolver.draws.require_numbers(event)
        self.observations[observation] = event, source, 0 if source is None else masks[source]
        return self.observations[observation]

    @property
    def part(self) -> Part:
        return Part(spelling=self.scope.spelling, sources=self.scope.sources)

    def prior(self) -> Belief | None:
        # The facts of records depend on which columns a task uses.
        if self.scope.sources or (variable := hypothesis_variable(self.hypothesis)) is None:
            return None
        with suppress(Refusal), refusing_wide():
            model = model_of(self.problem.knowledge(self.part, [self.hypothesis])[0])
            return Evidence(model, variable).prior if model else None
        return None


class Updating(Printable):
    """A hypothesis after the observations so far. `after` gives a new one and leaves this one as it is."""

    def __init__(self, problem: "Problem", hypothesis: Conditionable | str) -> None:
        self._subject = _Subject(problem, hypothesis)
        self._belief = self._subject.prior()
        self._history: tuple[Any, ...] = ()  # the last observation, and the history before it

    def after(self, observation: Event | str) -> "Updating":
        subject, belief = self._subject, self._belief
        event, source, mask = subject.observations.get(observation) or subject.read(observation)
        later = Updating.__new__(Updating)
        later._subject, later._history = subject, (event, self._history)
        later._belief = belief and (belief.after(event) if source is None else belief.after_next(source, mask))
        if belief and not later._belief:
            # This may be a slip, such as a draw too many, and then it is refused here and now.
            later._observations()
        return later

    def _observations(self) -> tuple[Event, ...]:
        events, history = [], self._history
        while history:
            event, history = history
            events.append(event)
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
        cases = self._subject.hypothesis.cases
        if self._belief is None:
            return self._posterior().values
        if (shares := self._belief.shares(cases)) is None:
            return None
        return {key_of_case(case): sympy.Rational(share) for case, share in zip(cases, shares, strict=True)}

    def document(self, options: Options) -> Document:
        return self.result.document(options)
