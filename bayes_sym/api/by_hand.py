"""Deriving by hand: the user picks each rule, and the kernel checks each step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from inspect import signature
from typing import Any, NamedTuple, Self, TypeGuard

from .. import rules
from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..explain.answer import Answer
from ..kernel.polynomial import normal
from ..kernel.theorem import Claim, Theorem, hypotheses
from ..kernel.workspace import Workspace
from ..language import InputError, Joined, Text
from ..language.errors import choices_are
from ..printing.pages.answers import answer_blocks
from ..printing.pages.model import Document, Formula, Formulas
from ..printing.pages.options import Options
from ..reading.names.misuse import require_closed
from ..solve.by_hand.backwards import backwards
from ..solve.by_hand.rules import Provided, WithFacts, rule_of
from ..solve.facts.index import FactIndex
from ..solve.proofs import cost, worked
from ..solve.rewriting.identities import applications, causes_in, unwanted
from ..solve.search import Search, plain_rewriter
from ..terms.arithmetic import ZERO, Quantity, Relation, Statement, equation
from ..terms.quantities import Measure, measures
from ..theory.course import LEMMAS
from ..theory.tools.chain import Chain, Context, Position, Rule, at_place, places
from ..theory.tools.guards import NotShown
from ..verdict.certify import certify
from ..verdict.evidence import Proofs
from ..verdict.tasks import Prove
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

    def __repr__(self) -> str:
        return f"{self.rule!r}{', backwards' if self.backwards else ''}: {self.gives}"


class Suggestions(list[Suggestion]):
    def __repr__(self) -> str:
        return "\n".join(map(repr, self))


class Derivation(Printable):
    """A chain of equal expressions. `apply` gives a longer one and leaves this one as it is.

    `goal` is the expression to reach, for `suggest` to aim at. Without one, it aims at what `facts` give.
    """

    def __init__(self, start: Quantity | str, goal: Quantity | str | None = None, facts: Problem | None = None) -> None:
        self.facts = facts or Problem()
        self.start, self.goal = self.facts.expression(start), None if goal is None else self.facts.expression(goal)
        require_closed(self.start)
        self._part, self.inputs = self.facts.sheet.parts[0], self.facts.sheet.inputs
        self._facts = self.facts.facts_for(self._part, self._terms(self.start))[0]
        self._workspace, self._index = Workspace(), FactIndex(self._facts)
        self._chain = Chain(self.start)
        self._known: list[Theorem] = []
        self._answer: Answer | None = None

    @property
    def current(self) -> Quantity:
        return self._chain.current

    @property
    def claim(self) -> Relation:
        """start = current."""
        return equation(self.start, self.current)

    def _terms(self, line: Quantity) -> list[Quantity]:
        return [line] if self.goal is None else [line, self.goal]

    @property
    def assumes(self) -> list[str]:
        return Result(self._answer).assumes if self._answer else []

    @property
    def is_done(self) -> bool:
        """Whether the goal is reached, or without one, whether no probability is left."""
        with self._workspace:
            return not measures(self.current) if self.goal is None else normal(self.goal) == normal(self.current)

    def _context(self) -> Context:
        terms = [*self._terms(self.current), *self._facts.stated[:MOST_CONTEXT]]
        return WithFacts(Provided(self._index, self._known), causes_in(terms), self._index.split)

    def apply(
        self, rule: "Rule | Suggestion | Result | Derivation", at: Any = None, backwards: bool = False, **options: Any
    ) -> Self:
        """One more step, at the first place where the rule applies.

        `at` chooses the place: a part of the current line, or n for its n-th probability or mean, from 1.
        """
        with self._workspace:
            return self._applied(rule, at, backwards, options)

    def _applied(self, rule: Any, at: Any, backwards: bool, options: dict[str, Any]) -> Self:
        if isinstance(rule, Suggestion):
            for theorem, context in self._uses(rule.rule, rule.backwards):
                if theorem.right is rule.gives:
                    return self._extended(rule.rule, theorem, context)
            raise InputError(Text("this suggestion was made for another line"))
        context = self._context()
        if not isinstance(rule, Rule):
            claim = _proved_equation(rule)
            rule, backwards = rule_of(claim.mirrored if backwards else claim), False
        takes = [name for name, each in signature(rule.where).parameters.items() if each.kind != each.KEYWORD_ONLY][2:]
        if strange := options.keys() - takes:
            hint = choices_are(["at", "backwards", *takes])
            raise InputError(Text("{rule} has no option {name}", rule=repr(rule), name=min(strange)), hint)
        if options.get("to") is not None:
            options["to"] = self.facts.expression(options["to"])
        chosen, hint = self._places(at), Text("it needs {needs}", needs=rule.needs)
        if backwards:
            hint = Text("it needs the formula that it gives going forwards")
        with suppress(OutOfTime), time_limit(DEFAULT_TIMEOUT):
            for path, part in chosen:
                try:
                    for theorem in self._theorems(rule, path, part, backwards, context, options):
                        return self._extended(rule, theorem, context)
                except NotShown as error:
                    hint = Text("it needs {needs}, which does not follow", needs=error.condition)
        raise _does_not_apply(rule, chosen[0][1], hint)

    def _places(self, at: Any) -> list[tuple[Position, Quantity]]:
        found = list(places(self.current))
        if isinstance(at, int):
            found = [place for place in found if isinstance(place[1], Measure)][at - 1 : at] if at > 0 else []
        elif at is not None:
            wanted = normal(self.facts.expression(at))
            found = [(path, part) for path, part in found if normal(part) == wanted]
        if not found:
            raise InputError(Text("{place} is no place in {term}", place=str(at), term=self.current))
        return found

    def _theorems(
        self,
        rule: Rule,
        path: Position,
        part: Quantity,
        is_backwards: bool,
        context: Context,
        options: Mapping[str, Any],
    ) -> Iterator[Theorem]:
        forwards = (rule(part, context, **arguments) for arguments in rule.ways(part, context, **options))
        for theorem in backwards(rule, part, context, options) if is_backwards else forwards:
            if theorem.right is not part:
                yield at_place(self.current, path, theorem, context.guards)

    def _extended(self, rule: Rule, theorem: Theorem, context: Context) -> Self:
        longer, chain = copy(self), copy(self._chain)
        chain.steps = list(chain.steps)
        longer._chain = chain.then(rule.name, theorem, rule.title)
        longer._known = guards = context.guards.for_lines(chain.steps)
        assumed = hypotheses(chain.theorem, *guards) - self._facts.assumable
        provided = sorted(filter(_is_proviso, assumed), key=str)
        witness = Search(self._index, [longer.claim, *provided], provided).witness
        if witness is None:
            needs = Joined(provided) if provided else Text("facts that can hold")
            raise _does_not_apply(rule, self.current, Text("it needs {needs}, which cannot be", needs=needs))
        question, evidence = Prove((longer.claim,), tuple(provided)), Proofs([chain.proof()], witness, guards)
        outcome = certify(self._facts, question, evidence)
        longer._answer = Answer(outcome, self._workspace, spelling=self._part.spelling)
        return longer

    def suggest(self) -> Suggestions:
        """The steps that apply now, with those that lead to the goal first."""
        with self._workspace:
            return self._ranked(self._context())

    def _ranked(self, context: Context) -> Suggestions:
        found: dict[object, Suggestion] = {}
        with suppress(OutOfTime), time_limit(DEFAULT_TIMEOUT):
            for suggestion in self._suggestions(context):
                found.setdefault((suggestion.rule.name, normal(suggestion.gives)), suggestion)
        lines = [self.start, *(step.theorem.right for step in self._chain.steps)]
        earlier = set(map(normal, lines)) - {normal(self.current)}
        return Suggestions(
            sorted(found.values(), key=lambda s: (normal(s.gives) in earlier, *self._distance(s.gives, context)))
        )

    def _suggestions(self, context: Context) -> Iterator[Suggestion]:
        for is_backwards in (False, True):
            for rule in LEMMAS if is_backwards else SUGGESTED:
                yield from (Suggestion(rule, each.right, is_backwards) for each, _ in self._uses(rule, is_backwards))

    def _uses(self, rule: Rule, is_backwards: bool) -> Iterator[tuple[Theorem, Context]]:
        for path, part in places(self.current):
            if (is_backwards and isinstance(part, Measure)) or (path and rule in (rules.substitute, rules.simplify)):
                continue
            # Each place gets its own guards, so that one suggestion's provisos do not leak into the next.
            context = self._context()
            with suppress(NotShown):
                yield from ((each, context) for each in self._theorems(rule, path, part, is_backwards, context, {}))

    def _distance(self, quantity: Quantity, context: Context) -> tuple[float, ...]:
        """Without a goal, the steps that the solver would still need. With one, the unwanted probabilities."""
        probs = measures(quantity)
        if self.goal is None:
            values = list(map(plain_rewriter(self._index).evaluate, probs))
            return values.count(None), cost(*worked(filter(None, values))), len(probs)
        wanted = set(map(normal, measures(self.goal)))
        left = unwanted(quantity, wanted)
        outlooks = ([len(unwanted(t.right, wanted)) for _, t in applications(prob, context)] for prob in left)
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


def _does_not_apply(rule: Rule, term: Quantity, hint: Text) -> InputError:
    return InputError(Text("{rule} does not apply to {term}", rule=rule.name, term=term), hint)


def _is_proviso(claim: Claim) -> TypeGuard[Relation]:
    """A step may assume only that something has a meaning."""
    return isinstance(claim, Relation) and claim.right is ZERO and claim.sign in (">", "!=", ">=")


def _proved_equation(proved: Any) -> Relation:
    if isinstance(proved, Derivation):
        return proved.claim
    task = proved.answer.task if isinstance(proved, Result) and proved.status == "proved" else None
    claims: Sequence[Statement] = task.question.statements if task and isinstance(task.question, Prove) else ()
    if len(claims) != 1 or not isinstance(claims[0], Relation) or claims[0].sign != "=":
        hint = Text("take one from bayes_sym.rules, or an equation that prove has proved")
        raise InputError(Text("this is not a rule"), hint)
    return claims[0]
