"""Deriving by hand: the user picks each rule, and the kernel checks each step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from inspect import signature
from pathlib import Path as File
from typing import Any, NamedTuple, Self

from .. import rules
from ..clock import OutOfTime, time_limit
from ..derivation.answer import Answer
from ..derivation.steps import Chain
from ..document.answers import answer_blocks
from ..document.model import Document, Formula, Formulas, Options
from ..kernel import certify
from ..kernel.polynomial import normal
from ..kernel.theorem import Theorem, hypotheses
from ..language import InputError, Joined, Text
from ..lemmas.guards import Assuming, NotShown
from ..problem.tasks import Prove
from ..search.by_hand.rewriting import Path, at_place, backwards, forwards, places
from ..search.by_hand.rules import rule_of
from ..search.inquiry import Inquiry, working_of
from ..search.judge import DEFAULT_TIMEOUT
from ..search.knowledge import Knowledge
from ..search.named_lemmas import applications, causes_in, strangers
from ..search.rules import LEMMAS, Context, Rule
from ..search.textbook.known import Known
from ..terms.quantities import Prob, Quantity, free_indices, probabilities
from ..terms.statements import Relation, Statement
from .output import Printable
from .problem import Problem
from .result import Result

SUGGESTED = (rules.substitute, rules.counting, *LEMMAS, rules.simplify)
MOST_CONTEXT = 30  # facts whose variables are offered for summing over


class Suggestion(NamedTuple):
    """A step that applies now. `Derivation.apply` takes it."""

    rule: Rule
    gives: Quantity
    backwards: bool
    theorem: Theorem

    def __repr__(self) -> str:
        return f"{self.rule!r}{', backwards' * self.backwards}: {self.gives}"


class Suggestions(list[Suggestion]):
    def __repr__(self) -> str:
        return "\n".join(map(repr, self))


class _Provided(Assuming):
    """Proves from the facts what it can, and assumes the rest, which is then printed."""

    def __init__(self, knowledge: Knowledge, known: Sequence[Theorem]) -> None:
        super().__init__(known)
        self.solver = Inquiry(knowledge, []).plain_textbook

    def otherwise(self, condition: Relation) -> Theorem:
        with suppress(NotShown):
            return self.solver.show(condition)
        return super().otherwise(condition)


class Derivation(Printable):
    """A chain of equal expressions. `apply` gives a longer one and leaves this one as it is.

    `goal` is the expression to reach, for `suggest` to aim at. Without one, it aims at what `facts` give.
    """

    def __init__(self, start: Quantity | str, goal: Quantity | str | None = None, facts: Problem | None = None) -> None:
        self.facts = facts or Problem()
        self.start, self.goal = self.facts.expression(start), None if goal is None else self.facts.expression(goal)
        for each in free_indices(self.start):
            hint = Text("name one of its values, as {example}, or sum over it", example=each.over.cases[0])
            raise InputError(Text("{name} is a variable, not an event", name=each.over), hint)
        self._part = self.facts.sheet.parts[0]
        self._knowledge = self.facts.knowledge(self._part, [self.start, *filter(None, [self.goal])])[0]
        self._chain = Chain(self.start)
        self._known: list[Theorem] = []
        self._answer: Answer | None = None

    @property
    def current(self) -> Quantity:
        return self._chain.current

    @property
    def claim(self) -> Relation:
        """start = current."""
        return self._chain.theorem.claim

    @property
    def assumes(self) -> list[str]:
        return Result(self._answer).assumes if self._answer else []

    @property
    def inputs(self) -> list[File]:
        return self.facts.sheet.inputs

    @property
    def is_done(self) -> bool:
        """Whether the goal is reached, or without one, whether no probability is left."""
        return not probabilities(self.current) if self.goal is None else normal(self.goal) == normal(self.current)

    def _context(self) -> Context:
        terms = [self.current, *filter(None, [self.goal]), *self._knowledge.stated[:MOST_CONTEXT]]
        return Context(_Provided(self._knowledge, self._known), self._knowledge, causes_in(terms))

    def apply(
        self, rule: "Rule | Suggestion | Result | Derivation", at: Any = None, backwards: bool = False, **options: Any
    ) -> Self:
        """One more step, at the first place where the rule applies.

        `at` chooses the place: a part of the current line, or n for its n-th probability, from 1.
        """
        context = self._context()
        if isinstance(rule, Suggestion):
            if rule.theorem.claim.left is not self.current:
                raise InputError(Text("this suggestion was made for another line"))
            return self._extended(rule.rule, rule.theorem, context)
        if not isinstance(rule, Rule):
            claim = _proved_equation(rule)
            rule, backwards = rule_of(claim.mirrored if backwards else claim), False
        if strange := options.keys() - list(signature(rule.ways).parameters)[2:]:
            takes = list(signature(rule.ways).parameters)[2:]
            hint = Text("the choices are {names}", names=", ".join(["at", "backwards", *takes]))
            raise InputError(Text("{rule} has no option {name}", rule=repr(rule), name=min(strange)), hint)
        if isinstance(options.get("to"), str):
            options["to"] = self.facts.expression(options["to"])
        failure = InputError(
            Text(
                "{rule} does not apply to {term}",
                rule=rule.name,
                term=self.current if at is None else self._places(at)[0][1],
            ),
            Text("it needs the formula that it gives going forwards")
            if backwards
            else Text("it needs {needs}", needs=rule.needs),
        )
        with suppress(OutOfTime), time_limit(DEFAULT_TIMEOUT):
            for path, part in self._places(at):
                try:
                    for theorem in self._theorems(rule, path, part, backwards, context, options):
                        return self._extended(rule, theorem, context)
                except NotShown as error:
                    failure = InputError(
                        failure.cause, Text("it needs {needs}, which does not follow", needs=error.condition)
                    )
        raise failure

    def _places(self, at: Any) -> list[tuple[Path, Quantity]]:
        found = list(places(self.current))
        if isinstance(at, int):
            found = [place for place in found if isinstance(place[1], Prob)][at - 1 : at] if at > 0 else []
        elif at is not None:
            wanted = normal(self.facts.expression(at))
            found = [(path, part) for path, part in found if normal(part) == wanted]
        if not found:
            raise InputError(Text("{place} is no place in {term}", place=str(at), term=self.current))
        return found

    def _theorems(
        self, rule: Rule, path: Path, part: Quantity, is_backwards: bool, context: Context, options: Mapping[str, Any]
    ) -> Iterator[Theorem]:
        for theorem in (backwards if is_backwards else forwards)(rule, part, context, options):
            if theorem.claim.right is not part:
                yield at_place(self.current, path, theorem, context)

    def _extended(self, rule: Rule, theorem: Theorem, context: Context) -> Self:
        longer, chain = copy(self), copy(self._chain)
        chain.steps = list(chain.steps)
        longer._chain = chain.then(rule.name, theorem, rule.title)
        working = working_of(chain.steps, context.guards)
        longer._known = list(working.guards)
        facts = self._knowledge.certified.statements
        assumed = hypotheses(*working.lines, *working.guards) - facts
        provided = sorted((claim for claim in assumed if isinstance(claim, Relation)), key=str)
        witness = Inquiry(self._knowledge, [chain.theorem.claim, *provided], provided).witness
        if witness is None:
            needs = Joined(provided) if provided else Text("facts that can hold")
            raise InputError(
                Text("{rule} does not apply to {term}", rule=rule.name, term=self.current),
                Text("it needs {needs}, which cannot be", needs=needs),
            )
        outcome = certify.derived(self._knowledge.certified, [chain.theorem], provided, witness, working)
        longer._answer = Answer(outcome, chain.steps, spelling=self._part.spelling)
        return longer

    def suggest(self) -> Suggestions:
        """The steps that apply now, with those that lead to the goal first."""
        context = self._context()
        found: dict[object, Suggestion] = {}
        with suppress(OutOfTime), time_limit(DEFAULT_TIMEOUT):
            for suggestion in self._suggestions(context):
                found.setdefault((suggestion.rule.name, normal(suggestion.gives)), suggestion)
        earlier = {normal(step.theorem.claim.right) for step in self._chain.steps[:-1]} | {normal(self.start)} - {
            normal(self.current)
        }
        return Suggestions(
            sorted(found.values(), key=lambda s: (normal(s.gives) in earlier, *self._distance(s.gives, context)))
        )

    def _suggestions(self, context: Context) -> Iterator[Suggestion]:
        for is_backwards in (False, True):
            for rule in LEMMAS if is_backwards else SUGGESTED:
                for path, part in places(self.current):
                    if (is_backwards and isinstance(part, Prob)) or (
                        path and rule in (rules.substitute, rules.simplify)
                    ):
                        continue
                    with suppress(NotShown):
                        # Each search gets its own guards, so that one suggestion's provisos do not leak into the next.
                        for theorem in self._theorems(rule, path, part, is_backwards, self._context(), {}):
                            yield Suggestion(rule, theorem.claim.right, is_backwards, theorem)

    def _distance(self, quantity: Quantity, context: Context) -> tuple[int, ...]:
        """Without a goal, the steps that the solver would still need. With one, the unwanted probabilities."""
        probs = probabilities(quantity)
        if self.goal is None:
            values = list(map(Inquiry(self._knowledge, []).plain_textbook.value, probs))
            shown: set[Known] = set()
            return (
                values.count(None),
                sum(1 for known in values if known for _ in known.from_the_ground(shown)),
                len(probs),
            )
        wanted = set(map(normal, probabilities(self.goal)))
        left = strangers(quantity, wanted)
        outlooks = ([len(strangers(t.claim.right, wanted)) for _, t in applications(prob, context)] for prob in left)
        return (
            normal(quantity) != normal(self.goal),
            sum(min([1, *counts]) for counts in outlooks),
            len(left),
            len(probs),
        )

    def document(self, options: Options) -> Document:
        if self._answer is None:
            return Document([Formulas([Formula(self.start)], self._part.spelling)], options)
        return Document(list(answer_blocks(self._answer, options)), options)


def _proved_equation(proved: Any) -> Relation:
    if isinstance(proved, Derivation):
        return proved.claim
    task = proved.answer.task if isinstance(proved, Result) and proved.status == "proved" else None
    claims: Sequence[Statement] = task.question.statements if task and isinstance(task.question, Prove) else ()
    if len(claims) != 1 or not isinstance(claims[0], Relation) or claims[0].sign != "=":
        hint = Text("take one from bayes_sym.rules, or an equation that prove has proved")
        raise InputError(Text("this is not a rule"), hint)
    return claims[0]
