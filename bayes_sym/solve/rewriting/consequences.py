"""That independence carries over to complements and unions. The kernel grants it, but an exercise wants it shown."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ...kernel.diagram import diagram, support
from ...kernel.theorem import Theorem, rewrite, symmetric
from ...language import Text
from ...terms.arithmetic import ONE, Add, Neg, Quantity, Relation, equation
from ...terms.events import OMEGA, Event, conjunction, opposite
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Independence
from ...theory.addition import addition, complement, difference, from_joint
from ...theory.independence import independent_product
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain, Split
from ...theory.tools.guards import Guards
from ...theory.tools.reasons import together
from ...theory.tools.writing import scaled, signed_total
from ...verdict.evidence import Proof
from ..sizes import FEW_EVENTS

Chosen = tuple[int, ...]


def from_defining_equations(split: Split, goal: Relation, guards: Guards) -> Proof | None:
    """From P(A and B) = P(A) P(B) and its like, for each set of the events that the fact names."""
    statement = split.fact.claim
    if not isinstance(statement, Independence) or split.given is not OMEGA:
        return None
    events: list[Any] = [member for group in statement.groups for member in group.members]
    supports = {tuple(support(diagram(event))) for event in events if isinstance(event, Event)}
    if not (len(statement.groups) == len(events) == len(supports) <= FEW_EVENTS and set(map(len, supports)) == {1}):
        return None
    sums = _Sums(split.fact, events, guards)
    whole, factors = sums.of(probabilities(goal)[0]), list(map(sums.of, probabilities(goal.right)))
    if isinstance(whole.right, Prob) and len(events) == 2:
        return None
    independence = Text("independence")
    joint = rewrite(goal.right, factors)
    apart = rewrite(joint.right, sums.products)
    chain = Chain(goal.left).then("addition", whole, _rule_of(whole))
    chain.then("independence", rewrite(chain.current, sums.products), independence)
    if len(chain.steps) > 1:
        chain.rearranged("algebra", apart.right, Text("factoring"))
    chain.then("independence", restate(equation(chain.current, joint.right), symmetric(apart)), independence)
    chain.then(
        "addition", symmetric(joint), together(_rule_of(each) for each in factors if each.left is not each.right)
    )
    return Proof(chain.theorem, chain.steps)


def _rule_of(theorem: Theorem) -> Text:
    """For a probability that is written in those of intersections."""
    match theorem.right:
        case Add(parts=(first, Neg())):
            return complement.title if first is ONE else difference.title
    return addition.title


class _Sums:
    """Writes probabilities in those of the events' intersections. `products` takes the intersections apart."""

    def __init__(self, fact: Theorem, events: Sequence[Event], guards: Guards) -> None:
        self.fact, self.events, self.guards = fact, events, guards
        self.sets = [chosen for size in range(len(events) + 1) for chosen in combinations(range(len(events)), size)]
        self.products = [self._product(chosen) for chosen in self.sets if len(chosen) > 1]

    def of(self, prob: Prob) -> Theorem:
        """Inclusion and exclusion."""
        inside = [chosen for chosen in self.sets if diagram(self._just(chosen)) <= diagram(prob.event)]
        terms: list[Quantity] = []
        for chosen in self.sets:
            if weight := sum((-1) ** (len(chosen) - len(some)) for some in inside if set(some) <= set(chosen)):
                terms.append(scaled(weight, [Prob(self._all(chosen))] if chosen else []))
        return from_joint(equation(prob, signed_total(terms)), OMEGA, self.guards)

    def _all(self, chosen: Chosen) -> Event:
        return conjunction(self.events[at] for at in chosen)

    def _just(self, chosen: Chosen) -> Event:
        return conjunction(event if at in chosen else opposite(event) for at, event in enumerate(self.events))

    def _product(self, chosen: Chosen) -> Theorem:
        parts = [
            Split(self.fact, self.events[at], self._all(chosen[place + 1 :]), OMEGA, [at])
            for place, at in enumerate(chosen[:-1])
        ]
        return independent_product(Prob(self._all(chosen)), parts, self.guards)
