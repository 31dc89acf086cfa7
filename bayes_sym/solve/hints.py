"""Looks for one more fact that would settle a value which the facts leave open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, product
from typing import NamedTuple

from ..evaluator.distribution import Distribution, Undefined
from ..evaluator.reals import limit
from ..terms.arithmetic import Quantity, Relation, Statement, equation, number
from ..terms.draws import source_of
from ..terms.events import OMEGA, Conditionable, Variable, YesNo, conjunction, opposite, variables
from ..terms.quantities import Prob, parameters, probabilities
from ..terms.statements import Group, Independence
from ..theory.tools.guards import NotShown
from ..verdict.evidence import Proof, Proofs
from ..verdict.tasks import Ask
from .certificates.regions import TooLarge
from .constants import constant_value
from .facts.index import FactIndex, key_of
from .search import Search
from .tasks.query import Query
from .witnesses.points import EFFORTS

MOST_CANDIDATES = 12


class Hint(NamedTuple):
    fact: Statement
    evidence: Proofs  # of the value, with that fact


def hints(index: FactIndex, quantity: Quantity, ends: Sequence[Distribution]) -> Iterator[Hint]:
    """A probability to know, and an independence to state. `ends` are the witnesses of the quantity's bounds."""
    search = Search(index, [quantity])
    yield from islice(_quantities(search, quantity, ends), 1)
    statements = islice(_independences(search, quantity), MOST_CANDIDATES)
    yield from islice(filter(None, (_settled(index, quantity, statement) for statement in statements)), 1)


def fixed_value(index: FactIndex, quantity: Quantity) -> Proofs | None:
    """If a short search finds that the facts fix it."""
    query = Query(index, Ask(quantity))
    with suppress(TooLarge, NotShown):
        if query.search.witness and isinstance(proof := constant_value(query.search, quantity, EFFORTS[:1]), Proof):
            return query.proofs([Proof(proof.theorem)])
    return None


def _settled(index: FactIndex, quantity: Quantity, fact: Statement) -> Hint | None:
    evidence = fixed_value(FactIndex(index.facts.with_one_more(fact)), quantity)
    return evidence and Hint(fact, evidence)


def _quantities(search: Search, quantity: Quantity, ends: Sequence[Distribution]) -> Iterator[Hint]:
    candidates = (each for each in dict.fromkeys(_candidates(search, quantity)) if not _is_asked(each, quantity))
    trials = filter(None, (_values_between(candidate, ends) for candidate in candidates))
    for first, second in islice(trials, MOST_CANDIDATES + 1):
        if (hint := _settled(search.index, quantity, first)) and _settled(search.index, quantity, second):
            yield hint


def _is_asked(candidate: Quantity, quantity: Quantity) -> bool:
    if isinstance(candidate, Prob) and isinstance(quantity, Prob):
        return key_of(candidate) in (key_of(quantity), key_of(Prob(opposite(quantity.event), quantity.given)))
    return candidate is quantity


def _values_between(candidate: Quantity, ends: Sequence[Distribution]) -> list[Relation]:
    """Two facts to try. What is the same at both bounds cannot tell them apart."""
    with suppress(Undefined):
        low, high = (limit(witness.value(candidate)) for witness in ends)
        if isinstance(low, int | Fraction) and isinstance(high, int | Fraction) and low != high:
            return [equation(candidate, number(Fraction(low + share * high, 1 + share))) for share in (1, 6)]
    return []


def _candidates(search: Search, quantity: Quantity) -> Iterator[Quantity]:
    """Parameters, priors, the missing rows of conditional tables, and then other probabilities of the task's events."""
    index, relevant = search.index, search.relevant
    yield from (parameter for term in (quantity, *relevant) for parameter in parameters(term))
    sources = {source_of(variable): None for term in (quantity, *relevant) for variable in variables(term)}
    named = list(sources)[:MOST_CANDIDATES]
    for variable in sorted(named, key=lambda variable: len(index.parents.get(variable, ()))):
        for cases in islice(product(*(parent.events for parent in index.parents.get(variable, ()))), MOST_CANDIDATES):
            yield from (Prob(event, conjunction(cases)) for event in variable.events[:-1][:MOST_CANDIDATES])
    for prob in probabilities(quantity):
        yield prob.joint
        if prob.given is not OMEGA:
            yield from (Prob(prob.given), *(Prob(prob.given, case) for case in prob.event.cases))
    for first, second in combinations(named, 2):
        a, b = first.events[0], second.events[0]
        yield from (Prob(conjunction([a, b])), Prob(b, a), Prob(a, b))


def _independences(search: Search, quantity: Quantity) -> Iterator[Independence]:
    """Independence of the task's events, given what the facts describe them in terms of."""

    def member(variable: Variable) -> Conditionable:
        return variable.events[0] if isinstance(variable, YesNo) else variable

    parents, own = search.index.parents, variables(quantity)
    effects = [variable for variable in own if parents.get(variable)]
    causes = {cause: None for effect in effects for cause in parents[effect] if cause not in effects}
    if len(effects) > 1 and causes:
        yield Independence(OMEGA, Group(*map(member, causes)), *(Group(member(effect)) for effect in effects))
    if len(own) > 1 and not effects:
        yield Independence(OMEGA, Group(), *(Group(member(variable)) for variable in own))
