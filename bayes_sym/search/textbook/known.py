"""A value that has been worked out, and the order in which its working is printed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...derivation.steps import Chain, Step
from ...kernel.theorem import Theorem
from ...language import Joined, Text
from ...lemmas.algebra import restate
from ...terms.quantities import Quantity, probabilities
from ...terms.statements import equation

if TYPE_CHECKING:
    from ...problem.facts import Fact


class Known:
    """`theorem` says term = value. `steps` lead there from the values of `children`. A plain given keeps its fact."""

    def __init__(
        self, theorem: Theorem, steps: Sequence[Step], children: Sequence["Known"] = (), fact: "Fact | None" = None
    ) -> None:
        self.theorem = theorem
        self.steps = steps
        self.children = children
        self.fact = fact
        self._is_quoted = False

    @property
    def value(self) -> Quantity:
        return self.theorem.claim.right

    def as_value_of(self, term: Quantity) -> Theorem:
        """The theorem, about another spelling of the same probability."""
        return restate(equation(term, self.value), self.theorem)

    def quoted_as(self, term: Quantity) -> "Known":
        """The first formula that uses the value decides its spelling: P(AB) or P(BA)."""
        if not (self._is_quoted or self.fact or self.theorem.claim.left is term):
            self.steps, self.theorem = self.as_chain(term).steps, self.as_value_of(term)
        self._is_quoted = True
        return self

    def as_chain(self, term: Quantity) -> Chain:
        """The steps, about another spelling of the same probability, and ready to go on."""
        chain = Chain(term)
        for step in self.steps:
            chain.steps.append(step._replace(theorem=restate(equation(term, step.theorem.claim.right), step.theorem)))
        chain.current = self.value
        return chain

    def working(self, shown: set["Known"]) -> list[Step]:
        """The formula first, then what it needs, from the ground up, and then the formula with its values."""
        shown.add(self)
        needed = [step for child in self.children for step in child.from_the_ground(shown)]
        opening = int(len(self.steps) > 1 and bool(probabilities(self.steps[0].theorem.claim.right)))
        return [*self.steps[:opening], *needed, *self.steps[opening:]]

    def from_the_ground(self, shown: set["Known"]) -> Iterator[Step]:
        if self not in shown and self.fact is None:
            shown.add(self)
            for child in self.children:
                yield from child.from_the_ground(shown)
            yield from self.steps


def substitution_reason(used: Sequence[Known]) -> Text:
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


def fact_reason(fact: "Fact") -> Text:
    if fact.origin:
        return Text("from {origins}", origins=fact.origin)
    reasons = {
        "uniform": Text("equally likely"),
        "exclusive": Text("exclusive events"),
        "implies": Text("one implies the other"),
    }
    return reasons.get(fact.kind, Text("given"))
