"""Where no fact gives the chance that a sequence starts from, a teacher names it and solves for it first."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from ...kernel.independence import cells
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, without_letter
from ...kernel.workspace import remembered
from ...terms.arithmetic import Quantity, Relation, Statement, equation
from ...terms.draws import Trials
from ...terms.events import Event
from ...terms.quantities import Prob, measures, parameters
from ...terms.steps import ChainStep, Markov, is_unending
from ...verdict.evidence import Contradiction, Evaluation, Evidence, Proof, Proofs, Step, Supposing
from ...verdict.facts import Fact, Facts
from ...verdict.tasks import Ask, Question
from ..carrying import as_a_fact, continued_for, on_lemmas, without
from ..facts.index import LETTERS, FactIndex, index_of, spare_letters
from ..proofs import continued
from ..search import plain_rewriter
from .ask import by_textbook_rules
from .query import Query

Solve = Callable[[FactIndex, Question], Evidence]


def with_rates_found(query: Query[Any], solve: Solve) -> Evidence | None:
    facts, index, proofs = query.facts, query.index, list[Proof]()
    if not (namings := _namings(query)):
        return None
    for rate in (naming.left for naming in namings):
        found = _by_naming((index, namings, rate, solve))
        if not isinstance(found, Proofs) or query.question == Ask(rate):
            return found
        proofs += found.proofs
    # These have nothing more to give. The witness is still checked against them.
    spent = [] if any(map(parameters, facts.stated)) else list(filter(is_unending, facts.stated))
    lemmas = [proof.theorem for proof in proofs]
    known = _with_rates((index, tuple(spent), tuple(lemmas)))
    evidence: Evidence | None = solve(known, query.question)
    if isinstance(evidence, Evaluation) and isinstance(query.question, Ask):  # which cannot rest on a lemma
        evidence = by_textbook_rules(Query(known, query.question))
    return on_lemmas(evidence, facts, lemmas, proofs, [])


def with_rates_named(query: Query[Any], solve: Solve) -> Evidence | None:
    """The facts may leave the chance a choice of values, and the answer none, as p (1 - p) = 0.21 does a variance."""
    question = query.question
    if isinstance(question, Ask) and not question.method and query.quantities == [question.quantity]:
        return _by_naming((query.index, namings, question.quantity, solve)) if (namings := _namings(query)) else None
    return None


def _namings(query: Query[Any]) -> tuple[Relation, ...]:
    """A letter for each chance that rewriting does not give."""
    facts = query.facts
    if not any(isinstance(own, Relation) and measures(own) for own in facts.stated):
        return ()
    rates = open_chances(query.index)
    letters = spare_letters((*facts.stated, *query.question.terms))
    return tuple(map(equation, rates, letters)) if len(rates) <= len(letters) else ()


def open_chances(index: FactIndex) -> list[Prob]:
    return [prob for prob in _first_chances(index.facts) if not plain_rewriter(index).value(prob)]


def _first_chances(facts: Facts) -> list[Prob]:
    """Those of a trial, or of its causes if it has any, and of a chain's first step, where letters are enough."""
    starts: list[Sequence[Event]] = []
    for own in (*facts.stated, *facts.chains):
        if isinstance(own, Trials):
            starts.append(list(cells(own.each.members)) if own.each.members else own.source.events)
        elif isinstance(own, Markov):
            starts.append(ChainStep(own.source, "", own.first).events)
    return list({Prob(event): None for cases in starts if len(cases) <= len(LETTERS) for event in cases[:-1]})


@remembered
def _with_rates(key: tuple[FactIndex, tuple[Statement, ...], tuple[Theorem, ...]]) -> FactIndex:
    index, spent, lemmas = key
    return index_of(Facts([*without(index.facts, spent), *map(as_a_fact, lemmas)]))


@remembered
def _by_naming(key: tuple[FactIndex, tuple[Relation, ...], Quantity, Solve]) -> Proofs | Contradiction | None:
    index, namings, rate, solve = key
    found = solve(index_of(Facts([*index.facts.listed, Fact(0, namings, "let")])), Ask(rate))
    with suppress(Refusal):
        match found:
            case Proofs([proof], witness, guards) if not parameters(proof.value):
                return Proofs([_unnamed(proof, namings, guards)], continued_for(index.facts, witness))
            case Contradiction(proof, None, guards):
                return Contradiction(_unnamed(proof, namings, guards))
    return None


def _unnamed(proof: Proof, namings: Sequence[Relation], guards: Sequence[Theorem]) -> Proof:
    theorem = reduce(without_letter, namings, proof.theorem)
    if not theorem.signs:
        return Proof(theorem, [Supposing("let", namings, proof.items, guards)])
    before, chain = continued(proof, proof.theorem.left)
    before += (step for step in chain.steps[:-1] if step.theorem.claim not in namings)
    return Proof(theorem, [Supposing("let", namings, before, guards), Step("algebra", theorem)])
