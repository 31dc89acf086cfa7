"""The well-known mistakes, one record each: how to undo it in a formula, and what it makes of a probability."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from ..kernel.diagram import FALSE, diagram, union
from ..language import Text
from ..terms.arithmetic import ONE, ZERO, Add, Mul, Neg, Quantity, product, total
from ..terms.base import find, replace
from ..terms.events import (
    OMEGA,
    And,
    Conditionable,
    Event,
    Or,
    conjunction,
    conjuncts,
    disjunction,
    opposite,
    variables,
)
from ..terms.quantities import Measure, Prob, probabilities
from ..theory.tools.chain import edited
from ..theory.tools.venn import both, without
from .moment_mistakes import scaled_like_a_mean, squares_swapped, with_covariances, with_squared_factors

MOST_TERMS = 8


class Mistake(NamedTuple):
    """`undone` also gets the events that the step mentions, and `made` what a sum may have run over.

    A line of numbers can show a mistake only by what it is equal to, which is what `made` is for.
    `made_with_means` does the same for a line with means or variances.
    """

    name: str
    title: Text
    description: Text
    undone: Callable[[Quantity, Sequence[Event]], Iterable[Quantity]] = lambda term, events: ()
    made: Callable[[Prob, Sequence[Conditionable]], Iterable[Quantity]] = lambda prob, causes: ()
    made_with_means: Callable[[Quantity], Iterable[Quantity]] = lambda term: ()


def _conditionals(term: Quantity) -> list[Prob]:
    return [prob for prob in probabilities(term) if prob.given is not OMEGA]


def _transposed(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def swap(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob) and part.given is not OMEGA:
            yield Prob(part.given, part.event)

    yield from edited(term, swap)
    # With no prior in it, a ratio of likelihoods also comes right when all are swapped. But that is not the mistake.
    if len(_conditionals(term)) < len(probabilities(term)):
        yield replace(term, {prob: Prob(prob.given, prob.event) for prob in _conditionals(term)})


def _with_base_rates(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def weighted(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob) and part.given is not OMEGA:
            yield Mul(part, Prob(part.given))

    if not isinstance(term, Prob):
        yield replace(term, {prob: next(weighted(prob)) for prob in _conditionals(term)})
        yield from edited(term, weighted)


def _joint_and_conditional(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def other(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob):
            parts = conjuncts(part.event)[:MOST_TERMS]
            for size in range(1, len(parts)):
                for moved in combinations(parts, size):
                    yield Prob(conjunction(p for p in parts if p not in moved), conjunction([*moved, part.given]))
            if part.given is not OMEGA:
                yield part.joint

    yield from edited(term, other)
    joints = {p: p.event.parts for p in probabilities(term) if isinstance(p.event, And) and p.given is OMEGA}
    for side in (0, -1):
        yield replace(
            term,
            {p: Prob(without(parts, parts[side]), parts[side]) for p, parts in joints.items()},
        )


def half_complements(prob: Prob) -> Iterator[Prob]:
    """What 1 - P(…) is often wrongly taken for."""
    if prob.given is not OMEGA:
        yield from (Prob(prob.event, opposite(prob.given)), Prob(opposite(prob.event), opposite(prob.given)))
    if isinstance(prob.event, And | Or):
        parts = prob.event.parts
        for flipped in (*([part] for part in parts), parts):
            yield Prob(type(prob.event)(*(opposite(p) if p in flipped else p for p in parts)), prob.given)


def _complements(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def other(part: Quantity) -> Iterator[Quantity]:
        if (prob := _taken_from_one(part)) is not None:
            yield from half_complements(prob)
        elif isinstance(part, Prob) and part.given is not OMEGA:
            yield from (Prob(event, opposite(part.given)) for event in (opposite(part.event), part.event))

    return edited(term, other)


def _pairs(parts: Sequence[Quantity]) -> Iterator[tuple[list[Prob], list[Quantity]]]:
    """Two or more probabilities under one condition, with the other parts."""
    probs = {at: part for at, part in enumerate(parts) if isinstance(part, Prob)}
    places = list(probs)[:MOST_TERMS]
    for chosen in (*combinations(places, 2), *([places] if len(places) > 2 else [])):
        if len({probs[at].given for at in chosen}) == 1:
            yield [probs[at] for at in chosen], [part for at, part in enumerate(parts) if at not in chosen]


def _without_independence(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def joined(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Mul):
            for chosen, rest in _pairs(part.parts):
                yield product([Prob(conjunction(prob.event for prob in chosen), chosen[0].given), *rest])
        if isinstance(part, Prob):
            own = set(variables(part))
            yield from (Prob(part.event, both(part.given, e)) for e in events if own.isdisjoint(variables(e)))

    yield from edited(term, joined)
    yield from with_covariances(term)
    products = find(term, Mul, stop=Measure)
    yield replace(term, {part: next(joined(part), part) for part in products})
    # 1 - P(A) stands for P(not A) in a product.
    taken = {factor: _taken_from_one(factor) for each in products for factor in each.parts}
    complements = {factor: Prob(opposite(p.event), p.given) for factor, p in taken.items() if p is not None}
    if complements:
        yield from _without_independence(replace(term, complements), [])


def _taken_from_one(term: Quantity) -> Prob | None:
    match term.parts:
        case (first, Neg(Prob() as prob)) if isinstance(term, Add) and first is ONE:
            return prob
    return None


def _negated(terms: Iterable[Quantity]) -> list[Quantity]:
    return [term.operand if isinstance(term, Neg) else Neg(term) for term in terms]


def _without_exclusion(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def joined(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Add):
            for chosen, rest in _pairs(part.parts):
                if len(chosen) == 2:
                    yield total(
                        [*chosen, Neg(Prob(conjunction(prob.event for prob in chosen), chosen[0].given)), *rest]
                    )
                yield total([Prob(disjunction(prob.event for prob in chosen), chosen[0].given), *rest])
            for chosen, rest in _pairs(_negated(part.parts)):
                yield total([*_negated(rest), Neg(Prob(disjunction(prob.event for prob in chosen), chosen[0].given))])

    return edited(term, joined)


def _branch(term: Quantity) -> Iterator[tuple[Event, Event, Event]]:
    """The event, the case and the background of a term such as P(B | A) P(A), or P(B and A)."""
    factors = [part for part in term.parts if isinstance(part, Prob)] if isinstance(term, Mul) else []
    if len(factors) == len(term.parts) == 2:
        for likelihood, prior in permutations(factors):
            if diagram(likelihood.given) is diagram(prior.joint.event):
                yield likelihood.event, prior.event, prior.given
    elif isinstance(term, Prob) and isinstance(term.event, And) and len(term.event.parts) == 2:
        yield from ((event, case, term.given) for event, case in permutations(term.event.parts))


def _with_all_branches(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def completed(part: Quantity) -> Iterator[Quantity]:
        terms = part.parts if isinstance(part, Add) else [part]
        for event, _, given in _branch(terms[0]):
            cases = [case for t in terms for e, case, g in _branch(t) if (e, g) == (event, given)]
            if len(cases) == len(terms) and (left := ~union(map(diagram, cases))) is not FALSE:
                own = [
                    case for variable in variables(cases[0])[:1] for case in variable.events if diagram(case) <= left
                ]
                missing = own if union(map(diagram, own)) is left else [opposite(disjunction(cases))]
                yield total([*terms, *(Mul(Prob(event, both(given, case)), Prob(case, given)) for case in missing)])
                yield Prob(event, given)

    return edited(term, completed)


def _parts(prob: Prob) -> list[Prob]:
    return [Prob(part, prob.given) for part in prob.event.parts] if isinstance(prob.event, And | Or) else []


def _as_if_independent(prob: Prob, causes: Sequence[Conditionable]) -> Iterator[Quantity]:
    if parts := _parts(prob):
        yield product(parts) if isinstance(prob.event, And) else ONE - product(ONE - part for part in parts)
    elif prob.given is not OMEGA:
        yield Prob(prob.event)


def _as_if_exclusive(prob: Prob, causes: Sequence[Conditionable]) -> Iterator[Quantity]:
    if parts := _parts(prob):
        yield ZERO if isinstance(prob.event, And) else total(parts)


def _over_each(is_weighted: bool, prob: Prob, causes: Sequence[Conditionable]) -> Iterator[Quantity]:
    return (each for cause in causes if len(cause.cases) <= MOST_TERMS for each in _sums(is_weighted, prob, cause))


def _sums(is_weighted: bool, prob: Prob, cause: Conditionable) -> Iterator[Quantity]:
    """Total probability or Bayes' theorem, with no priors or else with one case left out."""
    is_posterior = variables(prob.event) == variables(cause)
    effect, background = (prob.given, OMEGA) if is_posterior else prob.parts

    def branch(case: Event) -> Quantity:
        likelihood = Prob(effect, both(background, case))
        return likelihood * Prob(case, background) if is_weighted else likelihood

    branches = list(map(branch, cause.cases))
    fewer = [total(other for other in branches if other is not left_out) for left_out in branches]
    sums = fewer if is_weighted else [total(branches), total(branches) / len(branches)]
    if effect is not OMEGA:
        yield from (branch(prob.event) / each if is_posterior else each for each in sums)


_RECORDS = (
    Mistake(
        "transposed-conditional",
        Text("transposed conditional"),
        Text("the two sides of the bar are swapped"),
        _transposed,
        lambda prob, _: [] if prob.given is OMEGA else [Prob(prob.given, prob.event)],
    ),
    Mistake(
        "base-rate-neglect",
        Text("base-rate neglect"),
        Text("a conditional probability is not weighted by the probability of its condition"),
        _with_base_rates,
        partial(_over_each, False),
    ),
    Mistake(
        "joint-for-conditional",
        Text("joint for conditional"),
        Text("a joint probability is confused with a conditional one"),
        _joint_and_conditional,
        lambda prob, _: [] if prob.given is OMEGA else [prob.joint],
    ),
    Mistake(
        "wrong-complement",
        Text("wrong complement"),
        Text("the complement is taken of the wrong thing"),
        _complements,
        lambda prob, _: [ONE - other for other in half_complements(prob)],
    ),
    Mistake(
        "assumed-independence",
        Text("assumed independence"),
        Text("events are treated as independent, which the facts do not say"),
        _without_independence,
        _as_if_independent,
    ),
    Mistake(
        "assumed-exclusive",
        Text("assumed exclusive"),
        Text("events are treated as exclusive, which the facts do not say"),
        _without_exclusion,
        _as_if_exclusive,
    ),
    Mistake(
        "missing-branch",
        Text("missing branch"),
        Text("a case is missing from the sum"),
        _with_all_branches,
        partial(_over_each, True),
    ),
    Mistake(
        "mean-of-square",
        Text("mean of a square"),
        Text("the mean of a square is confused with the square of the mean"),
        lambda term, _: squares_swapped(term),
        made_with_means=squares_swapped,
    ),
    Mistake(
        "variance-scaling",
        Text("scaling a variance"),
        Text("a factor is taken out of a variance without being squared"),
        lambda term, _: with_squared_factors(term),
        made_with_means=scaled_like_a_mean,
    ),
    Mistake("wrong-value", Text("wrong value"), Text("a wrong number is put for a probability")),
    Mistake("rounding", Text("a slip in rounding"), Text("the last digit is wrongly rounded")),
    Mistake("arithmetic", Text("a slip in arithmetic"), Text("a slip in the arithmetic")),
)
MISTAKES = {mistake.name: mistake for mistake in _RECORDS}
