"""For each well-known mistake, the expressions that undoing it would give."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations

from ...kernel.diagram import FALSE, diagram, union
from ...language import Text
from ...lemmas.venn import both, without
from ...terms.base import replace, subterms
from ...terms.events import OMEGA, And, Event, Or, conjunction, conjuncts, disjunction, opposite, variables
from ...terms.quantities import ONE, Add, Mul, Neg, Prob, Quantity, probabilities, product, total

Edit = Callable[[Quantity, Sequence[Event]], Iterator[Quantity]]  # also gets the events that the step mentions
MOST_TERMS = 8


def at_each_place(term: Quantity, change: Callable[[Quantity], Iterator[Quantity]]) -> Iterator[Quantity]:
    """The term with one part changed: in all places where that part stands, and then in each place alone."""
    parts = [part for part in subterms(term, stop=Prob) if isinstance(part, Quantity)]
    for part in dict.fromkeys(parts):
        for changed in change(part):
            yield replace(term, {part: changed}, stop=Prob)
            if parts.count(part) > 1:
                yield from _singly(term, part, changed)


def _singly(term: Quantity, part: Quantity, changed: Quantity) -> Iterator[Quantity]:
    if term is part:
        yield changed
    elif not isinstance(term, Prob):
        for at, arg in enumerate(term.args):
            yield from (
                term.with_args(*term.args[:at], new, *term.args[at + 1 :]) for new in _singly(arg, part, changed)
            )


def _conditionals(term: Quantity) -> list[Prob]:
    return [prob for prob in probabilities(term) if prob.given is not OMEGA]


def _transposed(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def swap(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob) and part.given is not OMEGA:
            yield Prob(part.given, part.event)

    yield from at_each_place(term, swap)
    # With no prior in it, a ratio of likelihoods also comes right when all are swapped. But that is not the mistake.
    if len(_conditionals(term)) < len(probabilities(term)):
        yield replace(term, {prob: Prob(prob.given, prob.event) for prob in _conditionals(term)})


def _with_base_rates(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def weighted(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob) and part.given is not OMEGA:
            yield Mul(part, Prob(part.given))

    if not isinstance(term, Prob):
        yield replace(term, {prob: next(weighted(prob)) for prob in _conditionals(term)})
        yield from at_each_place(term, weighted)


def _joint_and_conditional(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def other(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Prob):
            parts = conjuncts(part.event)[:MOST_TERMS]
            for size in range(1, len(parts)):
                for moved in combinations(parts, size):
                    yield Prob(conjunction(p for p in parts if p not in moved), conjunction([*moved, part.given]))
            if part.given is not OMEGA:
                yield part.joint

    yield from at_each_place(term, other)
    joints = [prob for prob in probabilities(term) if isinstance(prob.event, And) and prob.given is OMEGA]
    for side in (0, -1):
        yield replace(
            term,
            {p: Prob(without(p.event.args, p.event.args[side]), p.event.args[side]) for p in joints},
        )


def half_complements(prob: Prob) -> Iterator[Prob]:
    """What 1 - P(…) is often wrongly taken for."""
    if prob.given is not OMEGA:
        yield from (Prob(prob.event, opposite(prob.given)), Prob(opposite(prob.event), opposite(prob.given)))
    if isinstance(prob.event, And | Or):
        parts = prob.event.args
        for flipped in (*([part] for part in parts), parts):
            yield Prob(type(prob.event)(*(opposite(p) if p in flipped else p for p in parts)), prob.given)


def _complements(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def other(part: Quantity) -> Iterator[Quantity]:
        match part.args:
            case (first, Neg(Prob() as prob)) if isinstance(part, Add) and first is ONE:
                yield from half_complements(prob)
            case (event, given) if isinstance(part, Prob) and given is not OMEGA:
                yield from (Prob(opposite(event), opposite(given)), Prob(event, opposite(given)))

    return at_each_place(term, other)


def _pairs(parts: Sequence[Quantity]) -> Iterator[tuple[list[Prob], list[Quantity]]]:
    """Two or more probabilities under one condition, with the other parts."""
    places = [at for at, part in enumerate(parts) if isinstance(part, Prob)][:MOST_TERMS]
    for chosen in (*combinations(places, 2), *([places] if len(places) > 2 else [])):
        if len({parts[at].given for at in chosen}) == 1:
            yield [parts[at] for at in chosen], [part for at, part in enumerate(parts) if at not in chosen]


def _without_independence(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def joined(part: Quantity) -> Iterator[Quantity]:
        for chosen, rest in _pairs(part.args) if isinstance(part, Mul) else ():
            yield product([Prob(conjunction(prob.event for prob in chosen), chosen[0].given), *rest])
        if isinstance(part, Prob):
            own = set(variables(part))
            yield from (Prob(part.event, both(part.given, e)) for e in events if own.isdisjoint(variables(e)))

    yield from at_each_place(term, joined)
    products = [part for part in subterms(term, stop=Prob) if isinstance(part, Mul)]
    yield replace(term, {part: next(joined(part), part) for part in products})
    # 1 - P(A) stands for P(not A) in a product.
    complements = {
        p: Prob(opposite(p.args[1].operand.event), p.args[1].operand.given)
        for m in products
        for p in m.args
        if _is_complement(p)
    }
    if complements:
        yield from _without_independence(replace(term, complements), [])


def _is_complement(term: Quantity) -> bool:
    match term.args:
        case (first, Neg(Prob())):
            return isinstance(term, Add) and first is ONE
    return False


def _without_exclusion(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def joined(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Add):
            for chosen, rest in _pairs(part.args):
                if len(chosen) == 2:
                    yield total(
                        [*chosen, Neg(Prob(conjunction(prob.event for prob in chosen), chosen[0].given)), *rest]
                    )
                yield total([Prob(disjunction(prob.event for prob in chosen), chosen[0].given), *rest])
            for chosen, rest in _pairs([arg.operand if isinstance(arg, Neg) else Neg(arg) for arg in part.args]):
                kept = [arg.operand if isinstance(arg, Neg) else Neg(arg) for arg in rest]
                yield total([*kept, Neg(Prob(disjunction(prob.event for prob in chosen), chosen[0].given))])

    return at_each_place(term, joined)


def _branch(term: Quantity) -> Iterator[tuple[Event, Event, Event]]:
    """The event, the case and the background of a term such as P(B | A) P(A), or P(B and A)."""
    factors = term.args if isinstance(term, Mul) else ()
    if len(factors) == 2 and all(isinstance(factor, Prob) for factor in factors):
        for likelihood, prior in permutations(term.args):
            if diagram(likelihood.given) is diagram(prior.joint.event):
                yield likelihood.event, prior.event, prior.given
    elif isinstance(term, Prob) and isinstance(term.event, And) and len(term.event.args) == 2:
        yield from ((event, case, term.given) for event, case in permutations(term.event.args))


def _with_all_branches(term: Quantity, events: Sequence[Event]) -> Iterator[Quantity]:
    def completed(part: Quantity) -> Iterator[Quantity]:
        terms = part.args if isinstance(part, Add) else [part]
        for event, _, given in _branch(terms[0]):
            cases = [case for t in terms for e, case, g in _branch(t) if (e, g) == (event, given)]
            if len(cases) == len(terms) and (left := ~union(map(diagram, cases))) is not FALSE:
                own = [
                    case for variable in variables(cases[0])[:1] for case in variable.events if diagram(case) <= left
                ]
                missing = own if union(map(diagram, own)) is left else [opposite(disjunction(cases))]
                yield total([*terms, *(Mul(Prob(event, both(given, case)), Prob(case, given)) for case in missing)])
                yield Prob(event, given)

    return at_each_place(term, completed)


UNDOING: dict[str, Edit] = {
    "transposed-conditional": _transposed,
    "base-rate-neglect": _with_base_rates,
    "joint-for-conditional": _joint_and_conditional,
    "wrong-complement": _complements,
    "assumed-independence": _without_independence,
    "assumed-exclusive": _without_exclusion,
    "missing-branch": _with_all_branches,
}
DESCRIPTIONS = {
    "transposed-conditional": Text("the two sides of the bar are swapped"),
    "base-rate-neglect": Text("a conditional probability is not weighted by the probability of its condition"),
    "joint-for-conditional": Text("a joint probability is confused with a conditional one"),
    "wrong-complement": Text("the complement is taken of the wrong thing"),
    "assumed-independence": Text("events are treated as independent, which the facts do not say"),
    "assumed-exclusive": Text("events are treated as exclusive, which the facts do not say"),
    "missing-branch": Text("a case is missing from the sum"),
    "wrong-value": Text("a wrong number is put for a probability"),
    "rounding": Text("the last digit is wrongly rounded"),
    "arithmetic": Text("a slip in the arithmetic"),
}
