"""A fact such as E(X) = 30, on any number of draws, is first turned into an equation in the parameters."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import sympy

from ...evaluator.distribution import Distribution
from ...evaluator.reals import expression_of
from ...evaluator.unending import Continued
from ...kernel.induction import next_whole
from ...kernel.polynomial import Poly
from ...kernel.theorem import IS_ZERO, Signed, Theorem, assume, combine, cut, hypotheses
from ...language import Joined, Text
from ...terms.arithmetic import Num, Parameter, Relation, Statement
from ...terms.draws import Urn, source_of
from ...terms.events import variables
from ...terms.quantities import measures, parameters
from ...terms.statements import conditions
from ...terms.steps import Whole, is_unending
from ...theory.tools.algebra import contradict, restate
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Contradiction, Counterexample, Evidence, NotFound, Proof, Proofs, Steps
from ...verdict.facts import Fact, Facts
from ...verdict.tasks import Question
from ..claims import proof_of
from ..constants import constant_value
from ..facts.index import FactIndex, index_of
from ..proofs import concluded, worked
from ..search import Search, plain_rewriter
from ..sequences.letters import with_values
from ..witnesses.points import EFFORTS
from .query import Query


def through_formulas(query: Query[Any], solve: Callable[[FactIndex, Question], Evidence]) -> Evidence | None:
    if not query.facts.has_waits:
        return None
    found = _in_parameters(
        query.facts, list(filter(is_unending, query.facts.stated)), (), lambda index: solve(index, query.question)
    )
    return found or NotFound("sequence")


def with_no_whole_value(query: Query[Any]) -> Evidence | None:
    """An urn has no distribution where its counts are not whole, so what is said of it goes in as equations."""
    facts = query.facts
    if not facts.wholes or query.search.witness:
        return None
    urns = [own for own in facts.stated if isinstance(own, Urn) and parameters(own)]
    drawn = {urn.source for urn in urns}
    heavy = [own for own in facts.stated if measures(own) and drawn.issuperset(map(source_of, variables(own)))]
    return _in_parameters(
        facts, heavy, [*urns, *map(Whole, facts.wholes)], partial(_between_whole_numbers, facts.wholes)
    )


def _between_whole_numbers(letters: Sequence[Parameter], index: FactIndex) -> Contradiction | None:
    for letter in letters:
        search = Search(index, [letter])
        if not (search.witness and isinstance(value := constant_value(search, letter, EFFORTS[:2]), Proof)):
            continue
        below = int(sympy.floor(expression_of(search.example.value(letter))))
        ends = [Relation(">", value.value, Num(below)), Relation("<", value.value, Num(below + 1))]
        if len(shown := list(filter(None, (proof_of(Search(index.only([]), []), end) for end in ends)))) == 2:
            low, high = (
                combine(Relation(end.sign, letter, end.right), [(1, own.theorem), (1, value.theorem)])
                for end, own in zip(ends, shown, strict=True)
            )
            falsehood = contradict(next_whole(letter, below, assume(Whole(letter)), low), high)
            sentence = Text("So {low} and {high}, but {letter} is a whole number.", low=low, high=high, letter=letter)
            proof = Proof(falsehood, [concluded(value), sentence])
            return Contradiction(proof, None, search.rewriter.for_lines([proof]))
    return None


def _without(facts: Facts, statements: Collection[Statement]) -> list[Fact]:
    return [
        fact._replace(statements=tuple(own for own in fact.statements if own not in statements))
        for fact in facts.listed
    ]


def _in_parameters(
    facts: Facts,
    heavy: Sequence[Statement],
    unused: Sequence[Statement],
    search: Callable[[FactIndex], Evidence | None],
) -> Evidence | None:
    """What the search finds with a formula for each measure in the heavy facts, and without the unused ones."""
    solver, used, lemmas = (
        plain_rewriter(index_of(Facts(_without(facts, heavy)))),
        dict[Proof, None](),
        dict[Statement, Theorem](),
    )
    try:
        for statement in heavy:
            if not isinstance(statement, Relation):
                return None
            left, right = (with_values(solver, side, used) for side in statement.parts)
            lemmas[statement] = combine(
                Relation(statement.sign, left.right, right.right), [(1, assume(statement)), (-1, left), (1, right)]
            )
        working = Proof(combine(Signed(Poly.of(0), IS_ZERO)), worked(used))
        guards = solver.for_lines([working, *lemmas.values()])
        needed = [restate(own, solver.show(own)) for lemma in lemmas.values() for own in conditions(lemma.relation)]
    except NotShown:
        return None
    derived = [Fact(facts.source[own].line, (lemma.relation,), origin=Text("above")) for own, lemma in lemmas.items()]
    found = _Rested([*lemmas.values(), *needed], facts).of(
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


class _Rested:
    """Makes evidence that took the lemmas as facts rest on what they rest on."""

    def __init__(self, lemmas: Sequence[Theorem], facts: Facts) -> None:
        self.lemmas, self.facts, self._made = lemmas, facts, dict[Theorem | Proof, Any]()

    def of(self, thing: Any) -> Any:
        match thing:
            case Theorem() | Proof() if thing in self._made:
                return self._made[thing]
            case Theorem():
                own = hypotheses(thing)
                return self._made.setdefault(thing, cut(thing, *(lemma for lemma in self.lemmas if lemma.claim in own)))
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
