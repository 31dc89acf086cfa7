"""A fact such as E(X) = 30, on any number of draws, is first turned into an equation in the parameters."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from ...evaluator.distribution import Distribution
from ...evaluator.unending import Continued
from ...kernel.polynomial import Poly
from ...kernel.theorem import IS_ZERO, Signed, Theorem, assume, combine, cut, hypotheses
from ...language import Joined, Text
from ...terms.arithmetic import Relation, Statement
from ...terms.base import Term, replace
from ...terms.statements import conditions
from ...terms.steps import is_unending
from ...theory.tools.algebra import restate, with_sides
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Contradiction, Counterexample, Evidence, NotFound, Proof, Proofs, Steps
from ...verdict.facts import Fact, Facts
from ...verdict.tasks import Question
from ..facts.index import FactIndex, index_of
from ..proofs import worked
from ..search import plain_rewriter
from ..sequences.letters import with_values
from .query import Query


def through_formulas(query: Query[Any], solve: Callable[[FactIndex, Question], Evidence]) -> Evidence | None:
    if not query.facts.has_waits:
        return None
    found = in_parameters(
        query.facts, list(filter(is_unending, query.facts.stated)), (), lambda index: solve(index, query.question)
    )
    return found or NotFound("sequence")


def _without(facts: Facts, statements: Collection[Statement]) -> list[Fact]:
    return [
        fact._replace(statements=tuple(own for own in fact.statements if own not in statements))
        for fact in facts.listed
    ]


def in_parameters(
    facts: Facts,
    heavy: Sequence[Statement],
    unused: Sequence[Statement],
    search: Callable[[FactIndex], Evidence | None],
) -> Evidence | None:
    """What the search finds with a formula for each measure in the heavy facts, and without the unused ones."""
    solver = plain_rewriter(index_of(Facts(_without(facts, heavy))))
    used, lemmas = dict[Proof, None](), dict[Statement, Theorem]()
    try:
        for statement in heavy:
            if not isinstance(statement, Relation):
                return None
            sides = (with_values(solver, side, used) for side in statement.parts)
            lemmas[statement] = with_sides(assume(statement), *sides)
        working = Proof(combine(Signed(Poly.of(0), IS_ZERO)), worked(used))
        guards = solver.for_lines([working, *lemmas.values()])
        needed = [restate(own, solver.show(own)) for lemma in lemmas.values() for own in conditions(lemma.relation)]
    except NotShown:
        return None
    derived = [Fact(facts.source[own].line, (lemma.relation,), origin=Text("above")) for own, lemma in lemmas.items()]
    found = Carried(partial(_resting_on, [*lemmas.values(), *needed]), facts, {}).of(
        search(index_of(Facts([*_without(facts, [*heavy, *unused]), *derived])))
    )
    if isinstance(found, Proofs):
        first, *rest = found.proofs
        return found._replace(
            proofs=[Proof(first.theorem, [working, *first.items]), *rest], guards=[*found.guards, *guards]
        )
    if isinstance(found, Contradiction):
        return found._replace(
            proof=Proof(found.proof.theorem, [working, *found.proof.items]), guards=[*found.guards, *guards]
        )
    return found if isinstance(found, Steps | Counterexample) else None


def _resting_on(lemmas: Sequence[Theorem], theorem: Theorem) -> Theorem:
    own = hypotheses(theorem)
    return cut(theorem, *(lemma for lemma in lemmas if lemma.claim in own))


class Carried:
    """Carries evidence that was found on other facts over to these, theorem by theorem."""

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
                return Continued(
                    thing.base if isinstance(thing, Continued) else thing, (*self.facts.stated, *self.facts.chains)
                )
            case Text():
                return Text.filled(thing.template, {name: self.of(hole) for name, hole in thing.holes.items()})
            case Joined():
                return Joined(self.of(list(thing.items)), thing.last)
            case list() | tuple():
                parts = list(map(self.of, thing))
                return thing._make(parts) if hasattr(thing, "_make") else parts
        return thing
