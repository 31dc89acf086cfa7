"""Evidence that was found on other facts, carried over to the problem's own."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from ..evaluator.distribution import Distribution
from ..kernel.theorem import Theorem, assume, cut, hypotheses
from ..language import Joined, Text
from ..terms.arithmetic import Statement
from ..terms.base import Term, replace
from ..verdict.evidence import (
    Bound,
    Bounds,
    Contradiction,
    Counterexample,
    Evidence,
    FirstToHold,
    Proof,
    Proofs,
    Steps,
)
from ..verdict.facts import Fact, Facts
from .proofs import Worded


def without(facts: Facts, statements: Collection[Statement]) -> list[Fact]:
    return [
        fact._replace(statements=tuple(own for own in fact.statements if own not in statements))
        for fact in facts.listed
    ]


def as_a_fact(lemma: Theorem, line: int = 0) -> Fact:
    return Fact(line, (lemma.relation,), origin=Text("above"))


def on_lemmas(
    found: Evidence | None, facts: Facts, lemmas: Sequence[Theorem], working: Sequence[Proof], guards: Sequence[Theorem]
) -> Evidence | None:
    """Evidence that took the lemmas for facts, now resting on their proofs. `working` shows those."""
    match found := Carried(partial(resting_on, lemmas), facts, {}).of(found):
        case Proofs([first, *rest]):
            found = found._replace(proofs=[Proof(first.theorem, [*working, *first.items]), *rest])
        case Bounds(_, low, high):
            found = found._replace(low=_end_after(working, low), high=_end_after(working, high))
        case Contradiction(proof):
            found = found._replace(proof=Proof(proof.theorem, [*working, *proof.items]))
        case FirstToHold(_, items):
            found = found._replace(items=[*working, *items])
        case _:
            return found if isinstance(found, Steps | Counterexample) else None
    return found._replace(guards=[*found.guards, *guards])


def _end_after(working: Sequence[Proof], end: Bound) -> Bound:
    """A wait has no value in a family of distributions, so a bound that is not reached is only an outer one."""
    proof = end.proof and Proof(end.proof.theorem, [*working, *end.proof.items])
    return Bound(proof, None if end.witness and end.witness.is_family and end.witness.is_endless else end.witness)


def resting_on(lemmas: Sequence[Theorem], theorem: Theorem) -> Theorem:
    own = hypotheses(theorem)
    return cut(theorem, *(lemma for lemma in lemmas if lemma.claim in own))


def continued_for(facts: Facts, witness: Distribution) -> Distribution:
    if not (witness.is_endless or facts.has_waits):
        return witness
    from ..evaluator.unending import Continued

    return Continued(witness.base if isinstance(witness, Continued) else witness, (*facts.stated, *facts.chains))


class Carried:
    """Goes through evidence, theorem by theorem."""

    def __init__(self, carried: Callable[[Theorem], Theorem], facts: Facts, changes: Mapping[Term, Term]) -> None:
        self.carried, self.facts, self.changes, self._made = carried, facts, changes, dict[Theorem | Proof, Any]()

    def of(self, thing: Any) -> Any:
        match thing:
            case Theorem() | Proof() if thing in self._made:
                return self._made[thing]
            case Theorem():
                return self._made.setdefault(thing, self.carried(thing))
            case Term():
                return replace(thing, self.changes)
            case Proof():
                return self._made.setdefault(thing, Proof(self.of(thing.theorem), self.of(thing.items)))
            case Distribution():
                return continued_for(self.facts, thing)
            case Text():
                return Text.filled(thing.template, {name: self._hole(hole) for name, hole in thing.holes.items()})
            case Joined():
                return Joined(list(map(self._hole, thing.items)), thing.last)
            case list() | tuple() | Worded():
                parts = list(map(self.of, thing))
                return thing._make(parts) if hasattr(thing, "_make") else parts
        return thing

    def _hole(self, hole: object) -> Any:
        """A sentence that cites a fact rests on it."""
        return self.of(assume(hole) if isinstance(hole, Statement) else hole)
