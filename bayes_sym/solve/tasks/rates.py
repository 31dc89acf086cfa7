"""Where no fact gives the chance of a trial, a teacher names it, solves for it, and goes on from that number."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, without_letter
from ...kernel.workspace import remembered
from ...terms.arithmetic import Relation, Statement, equation
from ...terms.draws import Trials, source_of
from ...terms.events import variables
from ...terms.quantities import Prob, parameters
from ...terms.steps import is_unending
from ...verdict.evidence import Contradiction, Evidence, Proof, Proofs, Step, Supposing
from ...verdict.facts import Fact, Facts
from ...verdict.tasks import Ask, Question
from ..facts.index import FactIndex, index_of, spare_letters
from ..proofs import continued
from ..search import plain_rewriter
from .carrying import as_a_fact, continued_for, on_lemmas, without
from .query import Query

Solve = Callable[[FactIndex, Question], Evidence]


def with_rates_found(query: Query[Any], solve: Solve) -> Evidence | None:
    facts, index = query.facts, query.index
    plain = (own for own in facts.stated if isinstance(own, Trials) and not own.each.members)
    chances = (Prob(event) for trials in plain for event in trials.source.events[:-1])
    rates = [prob for prob in chances if not plain_rewriter(index).value(prob)]
    letters = spare_letters((*facts.stated, *query.question.terms))
    if not 0 < len(rates) <= len(letters):
        return None
    proofs, namings = list[Proof](), tuple(map(equation, rates, letters))
    for rate in rates:
        found = _by_naming((index, namings, rate, solve))
        if not isinstance(found, Proofs) or query.question == Ask(rate):
            return found
        proofs += found.proofs
    sources = {variable for rate in rates for variable in variables(rate)}
    waits = (own for own in facts.stated if is_unending(own) and not parameters(own))
    spent = [own for own in waits if sources.issuperset(map(source_of, variables(own)))]
    lemmas = [proof.theorem for proof in proofs]
    known = _with_rates((index, tuple(spent), tuple(lemmas)))
    return on_lemmas(solve(known, query.question), facts, lemmas, proofs, [])


@remembered
def _with_rates(key: tuple[FactIndex, tuple[Statement, ...], tuple[Theorem, ...]]) -> FactIndex:
    index, spent, lemmas = key
    return index_of(Facts([*without(index.facts, spent), *map(as_a_fact, lemmas)]))


@remembered
def _by_naming(key: tuple[FactIndex, tuple[Relation, ...], Prob, Solve]) -> Proofs | Contradiction | None:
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
    before, _ = continued(proof, proof.theorem.left)
    return Proof(theorem, [Supposing("let", namings, before, guards), Step("algebra", theorem)])
