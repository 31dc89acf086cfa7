"""Looks for one more fact that would settle a value which the facts leave open."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, count, islice, product
from typing import NamedTuple

from ..evaluator.distribution import Distribution, Undefined
from ..evaluator.reals import limit
from ..kernel.diagram import diagram
from ..kernel.polynomial import Poly, Rational, normal
from ..terms.arithmetic import ONE, ZERO, Quantity, Relation, Statement, equation, number
from ..terms.draws import source_of
from ..terms.events import (
    OMEGA,
    And,
    Compare,
    Conditionable,
    Count,
    Event,
    Or,
    Variable,
    YesNo,
    conjunction,
    conjuncts,
    disjunction,
    opposite,
    variables,
)
from ..terms.quantities import Prob, parameters, probabilities
from ..terms.statements import Group, Independence
from ..theory.tools.algebra import restate
from ..theory.tools.guards import NotShown
from ..theory.tools.venn import both
from ..theory.tools.writing import are_decimals, in_decimals
from ..verdict.evidence import Proof, Proofs
from ..verdict.tasks import Ask
from .certificates.regions import TooLarge
from .constants import constant_value
from .facts.index import FactIndex, key_of
from .rewriting.rewriter import TooLong
from .search import Search, plain_rewriter
from .tasks.query import Query
from .witnesses.points import EFFORTS

MOST_CANDIDATES = 12
FEW_TRIALS = 4
MOST_GOALS = 120  # that rewriting may meet in one trial


class Hint(NamedTuple):
    fact: Statement
    evidence: Proofs  # of the value, with that fact


def hints(index: FactIndex, quantity: Quantity, ends: Sequence[Distribution]) -> Iterator[Hint]:
    """A probability to know, an independence to state, and for each bound a fact under which it is reached.

    `ends` are the witnesses of the quantity's bounds.
    """
    search = Search(index, [quantity])
    yield from islice(_quantities(search, quantity, ends), 1)
    yield from _first_that_settles(index, quantity, islice(_independences(search, quantity), MOST_CANDIDATES))
    for end, other in (ends, ends[::-1]):
        if not end.is_family:
            facts = islice(_at_an_end(search, quantity, end, other), FEW_TRIALS)
            yield from _first_that_settles(index, quantity, facts)


def _first_that_settles(index: FactIndex, quantity: Quantity, facts: Iterable[Statement]) -> Iterator[Hint]:
    return islice(filter(None, (_settled(index, quantity, fact) for fact in facts)), 1)


def _at_an_end(search: Search, quantity: Quantity, end: Distribution, other: Distribution) -> Iterator[Relation]:
    """What holds at one bound and not at the other: an inequality with no slack, an empty region, a letter's value."""
    stated = [fact for fact in search.relevant if isinstance(fact, Relation)][:MOST_CANDIDATES]
    found = [equation(*fact.parts) for fact in stated if fact.sign in ("<=", ">=")]
    events = dict.fromkeys(prob.event for term in (*stated, quantity) for prob in probabilities(term))
    found += _empty_regions(list(events))
    for candidate in islice(dict.fromkeys(_candidates(search, quantity)), MOST_CANDIDATES):
        with suppress(Undefined):
            if isinstance(value := end.value(candidate), int | Fraction):
                found.append(equation(candidate, _styled(search, value)))
    tried = set[Poly]()
    for fact in found:
        if normal(fact.left) not in tried and end.holds(fact) and not other.holds(fact):
            tried.add(normal(fact.left))
            yield from [] if _is_asked(fact.left, quantity) else [fact]


def _empty_regions(events: Sequence[Event]) -> Iterator[Relation]:
    """That several events never overlap, that one implies another, or that two cover all or exclude each other."""
    for event in events:
        if isinstance(event, And | Or) and len(parts := event.parts) > 2:
            sign, how_many = (">=", 2) if isinstance(event, Or) else ("<=", len(parts) - 2)
            yield equation(Prob(Compare(sign, Count(*parts), number(how_many))), ZERO)
    for first, second in combinations(events, 2):
        if diagram(first) <= diagram(second):
            yield _implication(second, first)
        elif diagram(second) <= diagram(first):
            yield _implication(first, second)
        else:
            yield equation(Prob(disjunction([first, second])), ONE)
            for one, two in ((first, second), (first, opposite(second)), (second, opposite(first))):
                yield equation(Prob(both(one, two)), ZERO)


def _implication(whole: Event, part: Event) -> Relation:
    """That the whole is no more than its part, less what goes without saying."""
    rest = conjunction(each for each in conjuncts(part) if not diagram(whole) <= diagram(each))
    others = (
        each for each in (whole.parts if isinstance(whole, Or) else [whole]) if not diagram(each) <= diagram(rest)
    )
    return equation(Prob(conjunction([disjunction(others), opposite(rest)])), ZERO)


def _styled(search: Search, value: Rational) -> Quantity:
    return in_decimals(number(value)) if are_decimals(search.relevant) else number(value)


def fixed_value(index: FactIndex, quantity: Quantity) -> Proofs | None:
    """If a short search finds that the facts fix it."""
    query = Query(index, Ask(quantity))
    query.search.is_printed = False
    with suppress(TooLarge, NotShown):
        if query.search.witness and isinstance(proof := constant_value(query.search, quantity, EFFORTS[:1]), Proof):
            value = in_decimals(proof.value) if are_decimals(query.search.relevant) else proof.value
            return query.proofs([Proof(restate(equation(quantity, value), proof.theorem))])
    return None


def _settled(index: FactIndex, quantity: Quantity, fact: Statement) -> Hint | None:
    wider = FactIndex(index.facts.with_one_more(fact))
    with suppress(TooLong), plain_rewriter(wider).within(MOST_GOALS):
        if evidence := fixed_value(wider, quantity):
            return Hint(fact, evidence)
    return None


def _quantities(search: Search, quantity: Quantity, ends: Sequence[Distribution]) -> Iterator[Hint]:
    same = {fact.left for fact in search.relevant if isinstance(fact, Relation) and fact.right is quantity}
    candidates = dict.fromkeys(each for each in _candidates(search, quantity) if each not in same)
    useful = (each for each in candidates if not (_is_asked(each, quantity) or _is_of_high_degree(search, each)))
    trials = (_values_between(search, each, ends) for each in useful)
    # Under independence each trial is a search with products.
    for first, second in islice(filter(None, trials), FEW_TRIALS if search.index.structures else MOST_CANDIDATES + 1):
        if (hint := _settled(search.index, quantity, first)) and _settled(search.index, quantity, second):
            yield hint


def _is_of_high_degree(search: Search, candidate: Quantity) -> bool:
    """In a letter, which would then be a root that no one can write down."""
    known = (
        search.rewriter.value(candidate)
        if isinstance(candidate, Prob) and any(map(parameters, search.relevant))
        else None
    )
    return bool(known and len((poly := normal(known.value)).atoms) == 1 and poly.degree > 2)


def _is_asked(candidate: Quantity, quantity: Quantity) -> bool:
    if isinstance(candidate, Prob) and isinstance(quantity, Prob):
        return key_of(candidate) in (key_of(quantity), key_of(Prob(opposite(quantity.event), quantity.given)))
    return candidate is quantity


def _values_between(search: Search, candidate: Quantity, ends: Sequence[Distribution]) -> list[Relation]:
    """Two facts to try. What is the same at both bounds cannot tell them apart."""
    with suppress(Undefined):
        low, high = (limit(witness.value(candidate)) for witness in ends)
        if isinstance(low, int | Fraction) and isinstance(high, int | Fraction) and low != high:
            middle = Fraction(low + high, 2)
            rounded = (round(middle, places) for places in count(1))
            first = next(value for value in rounded if min(low, high) < value < max(low, high))
            return [equation(candidate, _styled(search, value)) for value in (first, (first + 6 * high) / 7)]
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
