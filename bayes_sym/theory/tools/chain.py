"""Working of the form a = b = c ≤ d, and the rules that take it from one line to the next."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, NamedTuple, Self

from ...kernel.diagram import diagram
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, combine, named, sum_both_sides, symmetric
from ...language import Text
from ...terms.arithmetic import Alias, Operation, Quantity, Relation, Sqrt, equation
from ...terms.base import find, replace
from ...terms.events import Conditionable, Event, conjunction, conjuncts
from ...terms.quantities import Measure, Prob, Sum
from ...verdict.evidence import Item, Proof, Step
from .algebra import restate, transitive, unchanged
from .guards import Guards, substituted_in
from .reasons import together
from .venn import unnamed

MOST_SPLITS = 10  # of one size

Arguments = dict[str, Any]
Position = tuple[int, ...]  # of a part, of that part's part, and so on


class Split(NamedTuple):
    """Two events that a fact makes independent given a third. `side` lists the groups that the first is about."""

    fact: Theorem
    first: Event
    second: Event
    given: Event
    side: Collection[int]


@dataclass(frozen=True)
class Context:
    """What a rule may ask of the problem."""

    guards: Guards
    causes: Sequence[Conditionable] = ()  # what one might sum over
    split: Callable[[Event, Event, Event], Split | None] | None = None


class Rule(NamedTuple):
    """A theorem, ready to rewrite a term with.

    `where(term, context, **options)` gives the arguments of `proof` for each way in which it applies to the term.
    Where there is none, `needs` says why.
    """

    name: str
    title: Text
    needs: Text
    where: Callable[..., Iterable[Arguments]]
    proof: Callable[..., "Chain"]
    kind: type = Prob  # of the terms that it rewrites

    def __call__(self, term: Quantity, context: Context, **arguments: Any) -> Theorem:
        return named(self.name, self.proof(term, context, **arguments).theorem)

    def ways(self, term: Quantity, context: Context, **options: Any) -> Iterable[Arguments]:
        return self.where(term, context, **options) if isinstance(term, self.kind) else ()

    def __repr__(self) -> str:
        return f"rules.{self.name.replace('-', '_')}"


def theorem(
    name: str, title: Text, needs: Text, where: Callable[..., Iterable[Arguments]], kind: type = Prob
) -> Callable[[Callable[..., "Chain"]], Rule]:
    """Makes a rule of a proof."""
    return lambda proof: Rule(name, title, needs, where, proof, kind)


class Chain:
    """Each step claims the relation of the start to that line."""

    def __init__(self, start: Quantity, context: Context | None = None) -> None:
        self.start = self.current = start
        self._context = context
        self.steps: list[Step] = []

    @property
    def context(self) -> Context:
        return self._context or Context(Guards())

    @property
    def theorem(self) -> Theorem:
        return self.steps[-1].theorem if self.steps else unchanged(self.start)

    def then(self, rule: str, theorem: Theorem, reason: Text | None = None) -> Self:
        """Go on by a theorem about the current line. One that changes nothing is not a step."""
        if theorem.right is not self.current:
            self.current = theorem.right
            self.steps.append(Step(rule, transitive(self.theorem, theorem) if self.steps else theorem, reason))
        return self

    def apply(self, rule: Rule, at: Quantity | None = None, everywhere: bool = False, **options: Any) -> Self:
        """Go on by a rule, at the first place where it applies, or at all of them."""
        found: list[tuple[Position, Chain]] = []
        for place, part in places(self.current):
            if (at is None or part is at) and (proof := self._use(rule, part, options)):
                found.append((place, proof))
                if not everywhere:
                    break
        if not found:
            raise Refusal(f"a place for {rule!r}", self.current)
        theorems, own = [named(rule.name, proof.theorem) for _, proof in found], found[0][1].steps
        if everywhere:
            change = substituted_in(self.current, theorems, self.context.guards)
        else:
            change = at_place(self.current, found[0][0], theorems[0], self.context.guards)
        # A rule that is proved in one step, as an axiom is, gives that step's own reason.
        return self.then(rule.name, change, own[0].reason if len(own) == len(found) == 1 else rule.title)

    def _use(self, rule: Rule, part: Quantity, options: Arguments) -> "Chain | None":
        if isinstance(part, Sum) and part.is_open and (inner := self._use(rule, part.body, options)):
            return Chain(part, self.context).then(rule.name, sum_both_sides(inner.theorem, part.each), rule.title)
        ways = rule.ways(part, self.context, **options)
        return next((rule.proof(part, self.context, **arguments) for arguments in ways), None)

    def rearranged(self, rule: str, quantity: Quantity, reason: Text | None = None) -> Self:
        """Go on to what is the same polynomial as the current line."""
        if quantity is not self.current:
            self.current, before = quantity, self.theorem
            claim = Relation(before.relation.sign, self.start, quantity)
            self.steps.append(Step(rule, combine(claim, [(1, before)]), reason))
        return self

    def written(self, quantity: Quantity) -> Self:
        """The same step, with its line written in another way."""
        if quantity is not self.current:
            last = self.steps[-1]
            self.rearranged(last.rule, quantity)
            self.steps[-2:] = [last._replace(theorem=self.theorem)]
        return self

    def in_passing(self, substeps: Iterable[Item]) -> Self:
        """The last step rests on this working too, which a board does not show."""
        self.steps[-1] = self.steps[-1]._replace(substeps=(*substeps, *self.steps[-1].substeps))
        return self

    def shortened(self, rule: str | None = None) -> Self:
        """The last two steps as one, with the reasons of both."""
        *self.steps, first, second = self.steps
        reason = together([second.reason], main=first.reason)
        self.steps.append(Step(rule or second.rule, second.theorem, reason, (first, *second.substeps)))
        return self

    def cancel(self, factor: Quantity, to: Quantity) -> Self:
        change = self.context.guards.cancelled(equation(self.current, to), factor)
        return self.then("algebra", change, Text("{factor} cancels", factor=factor))

    def reversed(self, rule: str) -> Self:
        """End in the same equation, read from right to left."""
        self.steps.append(Step(rule, symmetric(self.theorem)))
        self.start, self.current = self.current, self.start
        return self

    def proof(self, *before: Item) -> Proof:
        return Proof(self.theorem, [*before, *self.steps])


def places(term: Quantity, place: Position = ()) -> Iterator[tuple[Position, Quantity]]:
    """Each part of an expression, outermost first and from the left."""
    yield place, term
    if isinstance(term, Operation | Sqrt) and not isinstance(term, Alias):
        for position, part in enumerate(term.parts):
            yield from places(part, (*place, position))


def put(term: Any, place: Position, new: Quantity) -> Quantity:
    if not place:
        return new
    return term.with_parts(
        *(put(part, place[1:], new) if at == place[0] else part for at, part in enumerate(term.parts))
    )


def at_place(whole: Quantity, place: Position, theorem: Theorem, guards: Guards) -> Theorem:
    """whole = whole with the theorem used at this place alone, though the same part may stand elsewhere too."""
    if not place and theorem.left is whole:
        return theorem
    if replace(whole, {theorem.left: theorem.right}, stop=Sum) is put(whole, place, theorem.right):
        return substituted_in(whole, [theorem], guards)
    mark = Alias("here", theorem.left)
    changed = substituted_in(put(whole, place, mark), [restate(equation(mark, theorem.right), theorem)], guards)
    return restate(equation(whole, changed.right), changed)


def splits(event: Event, chosen: Event | None = None) -> Iterator[tuple[Event, Event]]:
    """The event as "first and second", in each way, or with the chosen first part."""
    parts = conjuncts(unnamed(event))
    if chosen is not None:
        rest = [part for part in parts if not diagram(chosen) <= diagram(part)]
        if rest and diagram(event) <= diagram(chosen):
            yield chosen, conjunction(rest)
        return
    for size in range(len(parts) - 1, 0, -1):
        for first in islice(combinations(parts, size), MOST_SPLITS):
            yield conjunction(first), conjunction(part for part in parts if part not in first)


def edited(term: Quantity, change: Callable[[Quantity], Iterable[Quantity]]) -> Iterator[Quantity]:
    """The term with one part changed: in all places where that part stands, and then in each place alone."""
    for part in find(term, Quantity, stop=Measure):
        for changed in change(part):
            yield replace(term, {part: changed}, stop=Measure)
            if len(own := [place for place, other in places(term) if other is part]) > 1:
                yield from (put(term, place, changed) for place in own)
