"""The ways in which a theorem might give a probability."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ...kernel.diagram import TRUE, diagram, positions, support
from ...kernel.independence import fixed_values, one_value
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, assume, combine, named
from ...language import Text
from ...terms.arithmetic import ZERO, Quantity, equation
from ...terms.base import find
from ...terms.draws import Draw, Trials, has_later_draws
from ...terms.events import (
    OMEGA,
    Count,
    Event,
    Is,
    Not,
    Or,
    Variable,
    YesNo,
    conjunction,
    conjuncts,
    opposite,
    variables,
)
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Graph, Row
from ...theory.addition import addition, additivity, certainty, complement, difference, null_joint, within_null
from ...theory.bayes import bayes
from ...theory.definition import definition
from ...theory.independence import drop_condition, independent_product
from ...theory.product_rule import chain_rule, product_rule, solved_for_factor
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Split
from ...theory.tools.guards import event_of
from ...theory.tools.venn import both, given_that, in_order, other_case, paths, tiles, unnamed, without
from ..facts.index import GivenValue, key_of
from ..sizes import FEW_EVENTS, MOST_LISTED
from .rewriter import Move, Rewriter
from .splitting import causes_of, stated_cases
from .substitution import fact_reason


def parts_of(prob: Prob) -> list[Event]:
    """The event's conjuncts, but for those that the condition implies."""
    given = diagram(prob.given)
    return [part for part in conjuncts(unnamed(prob.event)) if not given <= diagram(part)]


def when_plain(solver: Rewriter, prob: Prob, is_certain: bool) -> Move:
    if is_certain:
        reason = Text("the event is certain") if prob.given is OMEGA else Text("the condition implies the event")
        return Move("certainty", [], lambda: (certainty(prob, solver.context), reason), in_passing=reason)
    reason = Text("the event is impossible") if prob.given is OMEGA else Text("the condition rules the event out")
    return Move("null-event", [], lambda: (additivity(prob, solver.context, parts=[]), reason), in_passing=reason)


def from_a_fact(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """A fact such as P(A) = 2 P(B)."""
    for given in solver.index.by_key.get(key_of(prob), ()):

        def make(given: GivenValue = given) -> tuple[Theorem, Text]:
            return restate(equation(prob, given.value), solver.stated(given)), fact_reason(given.fact)

        yield Move("substitute", probabilities(given.value), make)


def null_theorem(solver: Rewriter, event: Event) -> Theorem | None:
    """That an event which holds this one has probability 0, by a fact or by a value already found."""
    shape = diagram(event)
    for null in (event, *conjuncts(event)):
        known = solver.solved.get((diagram(null), TRUE))
        if known and normal(known.value).constant == 0:
            return restate(equation(Prob(null), ZERO), known.theorem)
    for given in solver.index.nulls:
        if shape <= diagram(given.prob.joint.event):
            return null_joint(given.prob, assume(given.statement), solver)
    for given in solver.index.certainties:
        if shape <= diagram(other := other_case(given.prob.event)):
            rest = complement(Prob(other), solver.context, rest=[given.prob.event])
            return combine(equation(Prob(other), ZERO), [(1, rest), (-1, solver.stated(given))])
    return None


def when_null(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if null := null_theorem(solver, prob.joint.event):
        shape = diagram(event_of(null))
        stated = [g for g in solver.index.nulls if key_of(g.prob)[0] is shape]
        stated += (g for g in solver.index.certainties if key_of(g.prob)[0] is ~shape)
        reason = Text("as {null}", null=next((g.statement for g in stated), null))
        yield Move("null-event", [], lambda: (within_null(prob, null, solver), reason), in_passing=reason)


def from_its_opposite(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """An earlier task has found the complement."""
    if not solver.shown or (isinstance(other := other_case(prob.event), Not) and len(conjuncts(prob.event)) > 1):
        return
    if normal(Prob(other, prob.given)) in solver.shown:
        # In the words that it had there.
        earlier = solver.solved.get(key_of(Prob(other, prob.given)))
        if earlier and isinstance(said := earlier.theorem.left, Prob) and said.given is prob.given:
            other = said.event
        yield by_complement(solver, prob, other)


def from_the_first_draw(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """A later draw, of which nothing else is known, goes as the first does. An earlier task has worked that."""
    match prob.event:
        case Is(Draw() as draw, at) if prob.given is OMEGA and draw.index > 1 and solver.index.parents.get(draw.source):
            if normal(first := Prob(Is(Draw(draw.source, 1), at))) in solver.shown:
                is_alike = isinstance(solver.index.drawings[draw.source][0], Trials)
                reason = Text("the draws are alike") if is_alike else Text("by symmetry, as for the first draw")
                yield as_likely_as(solver, prob, first, reason)._replace(in_passing=reason)


def as_likely_as(solver: Rewriter, prob: Prob, other: Prob, reason: Text) -> Move:
    """For a step that a reader sees at once. What proves it is that both sides work out the same."""

    def make() -> tuple[Theorem, Text] | None:
        own, known = solver.uncounted.value(prob) if solver.counts else None, solver.value(other)
        if own is None or known is None or normal(own.value) != normal(known.value):
            return None
        return combine(equation(prob, other), [(1, own.theorem), (-1, known.theorem)]), reason

    return Move("independence", [other], make)


def by_tiles(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """The event, or its complement, is made of exclusive events whose probabilities are given."""
    inside, given = key_of(prob)
    given_under = solver.index.by_condition
    candidates = [each for variable in variables(prob.event) for each in given_under.get((given, variable), ())]
    events = [each.prob.event for each in candidates]
    sums, rests = tiles(inside, given, events), tiles(given & ~inside, given, events)
    if sums and not (rests and len(rests) < len(sums) / 2):
        # The cells of a table are added up at once.
        is_tabled = len(sums) > 2 and len(variables(sums[0])) > 1 and candidates[0].fact.kind == "table"
        yield by_sum(solver, prob, sums)._replace(is_routine=is_tabled)
    if rests:
        yield by_complement(solver, prob, *rests)


def within_a_range(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """P(X = 3) = P(X ≤ 3) - P(X ≤ 2), where the facts give those."""
    inside, given = key_of(prob)
    own = variables(prob.event)
    stated = solver.index.by_condition.get((given, own[0]), ()) if len(own) == 1 else ()
    shapes = {diagram(each.prob.event) & given: each.prob.event for each in stated}
    for shape, whole in shapes.items():
        if inside <= shape and (less := shapes.get(shape & ~inside)) is not None:
            yield by_difference(solver, prob, whole, [less])


def by_sum(solver: Rewriter, prob: Prob, parts: Sequence[Event], detours: int = 0) -> Move:
    needs, reason = [Prob(part, prob.given) for part in parts], Text("sum over exclusive cases")
    return Move("addition", needs, lambda: (additivity(prob, solver.context, parts=parts), reason), detours)


def by_addition(solver: Rewriter, prob: Prob, events: Sequence[Event]) -> Move:
    needs = [Prob(event, prob.given) for event in events]
    return Move("addition", needs, lambda: (addition(prob, solver.context, events=events), addition.title))


def by_difference(
    solver: Rewriter, prob: Prob, whole: Event, less: Sequence[Event], reason: Text = difference.title
) -> Move:
    needs = [Prob(event, prob.given) for event in (whole, *less)]
    return Move("difference", needs, lambda: (difference(prob, solver.context, whole=whole, less=less), reason))


def dropping_conditions(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """What the condition says about the event's own parts is put into the event first."""
    if prob.given is OMEGA or not solver.index.structures:
        return
    event, fixed = prob.event, fixed_values(prob.given)
    if not fixed.keys().isdisjoint(variables(event)) and (left := given_that(event, fixed)) is not None:
        event = left
    for split in _droppable(solver, event, conjuncts(prob.given)):
        is_plain = event is prob.event

        def make(split: Split = split, is_plain: bool = is_plain) -> tuple[Theorem, Text]:
            theorem = drop_condition(Prob(event, prob.given), split, solver)
            if is_plain:
                return theorem, _independence_reason(split.given)
            reason = Text("independence, once {given} is put in", given=prob.given)
            return restate(equation(prob, theorem.right), theorem), reason

        in_passing = _in_a_word(split.given) if is_plain else None
        yield Move("independence", [Prob(event, split.given)], make, in_passing=in_passing)


def _droppable(solver: Rewriter, event: Event, stated: list[Event]) -> Iterator[Split]:
    def keeping(kept: Sequence[Event]) -> Split | None:
        dropped = [part for part in stated if part not in kept]
        return solver.index.split(event, conjunction(dropped), conjunction(kept)) if dropped else None

    for structure in solver.index.structures:
        if isinstance(structure, Graph):
            above = {parent for variable in variables(event) for parent in structure.parents.get(variable, ())}
        else:
            above = {*variables(structure.given), *variables(structure.each)}
        kept = [part for part in stated if above.issuperset(variables(part))]
        found = keeping(kept)
        if not found and isinstance(structure, Graph):
            kept = stated
            for part in stated:
                if fewer := keeping([other for other in kept if other is not part]):
                    found, kept = fewer, [other for other in kept if other is not part]
        if found:
            yield found


def by_independence(solver: Rewriter, prob: Prob, parts: list[Event]) -> Iterator[Move]:
    found, head = [], 1
    while head < len(parts) and solver.index.structures:
        if split := solver.index.split(conjunction(parts[:head]), conjunction(parts[head:]), prob.given):
            found.append(split)
            parts, head = parts[head:], 1
        else:
            head += 1
    if found:
        needs = [Prob(event, prob.given) for event in (*(split.first for split in found), found[-1].second)]
        reason = _independence_reason(prob.given)
        yield Move(
            "independence",
            needs,
            lambda: (independent_product(prob, found, solver), reason),
            in_passing=_in_a_word(prob.given),
        )


def by_bayes(solver: Rewriter, prob: Prob, forced: bool = False) -> Iterator[Move]:
    """Evidence is what lies downstream of the event. The rest of the condition is background."""
    own = set(variables(prob.event))
    stated = conjuncts(prob.given)
    effects = [
        part for part in stated if own & solver.index.ancestors(variables(part)) and own.isdisjoint(variables(part))
    ]
    if forced and not effects:
        effects = stated
    if not effects:
        return
    evidence, background = conjunction(effects), conjunction(part for part in stated if part not in effects)
    marginal = Prob(evidence, background)
    solver.preferred.setdefault(key_of(marginal), next(iter(own)) if len(own) == 1 else prob.event)
    yield with_evidence(solver, prob, evidence, background)


def with_evidence(solver: Rewriter, prob: Prob, evidence: Event, background: Event) -> Move:
    def make() -> tuple[Theorem, Text]:
        return bayes(prob, solver.context, evidence=evidence, background=background), bayes.title

    needs = [Prob(prob.event, background), Prob(evidence, both(background, prob.event)), Prob(evidence, background)]
    return Move("bayes", needs, make)


def by_connective(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    event = unnamed(prob.event)
    if isinstance(event, Not):
        yield by_complement(solver, prob, opposite(event))
    elif isinstance(event, Or):
        events, given = event.parts, diagram(prob.given)
        if tiles(diagram(event) & given, given, events) == list(events):
            yield by_sum(solver, prob, events)
            return
        neither = other_case(event)
        is_denial = all(isinstance(part, Not) for part in events)
        if is_denial or (len(events) > 2 and solver.index.split(events[0], Or(*events[1:]), prob.given)):
            yield by_complement(solver, prob, neither)
        if len(events) <= FEW_EVENTS:
            yield by_addition(solver, prob, events)
        yield by_complement(solver, prob, neither)


def by_complement(solver: Rewriter, prob: Prob, *others: Event, detours: int = 0) -> Move:
    def make() -> tuple[Theorem, Text]:
        return complement(prob, solver.context, rest=others), complement.title

    needs = [Prob(other, prob.given) for other in others]
    return Move("complement", needs, make, detours, in_passing=complement.title if len(others) == 1 else None)


def by_branches(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """An effect together with one of several causes: the sum of those branches of the tree."""
    parts = parts_of(prob)
    for cause in parts if len(parts) == 2 else ():
        effect = without(parts, cause)
        for cases in stated_cases(solver, effect, prob.given, cause):
            yield by_sum(solver, prob, [conjunction([case, effect]) for case in cases])


def by_products(solver: Rewriter, prob: Prob, first: Event | None = None) -> Iterator[Move]:
    parts = sorted(parts_of(prob), key=solver.index.depth)
    if len(parts) < 2:
        return
    if first is not None:
        rest = [part for part in parts if not diagram(first) <= diagram(part)]
        if rest and diagram(prob.event) <= diagram(first):
            yield by_product(solver, prob, first, conjunction(rest), 0)
        return
    # With no conditional among the facts, a product is unlikely to help.
    detours = 0 if solver.index.depth(parts[-1]) else 1
    if len(parts) > 2:
        needs = [Prob(part, both(prob.given, *parts[:count])) for count, part in enumerate(parts)]
        yield Move(
            "chain-rule",
            needs,
            lambda: (chain_rule(prob, solver.context, order=parts), chain_rule.title),
            detours,
            in_passing=chain_rule.title,
        )
    orders = [(without(parts, last), last) for last in reversed(parts[-4:])]

    def is_stated(last: Event, others: Event) -> bool:
        return key_of(Prob(last, both(prob.given, others))) in solver.index.by_key

    given = [(others, last) for others, last in orders if is_stated(last, others)]
    given = given or [(others, last) for others, last in orders if is_stated(opposite(last), others)]
    yield from (by_product(solver, prob, others, last) for others, last in given)
    for order in orders:
        if order not in given:
            yield by_product(solver, prob, *order, detours if order is orders[0] and len(parts) == 2 else 1)


def by_product(solver: Rewriter, prob: Prob, first: Event, second: Event, detours: int = 0) -> Move:
    def make() -> tuple[Theorem, Text] | None:
        if null := null_theorem(solver, both(prob.given, first)):
            return within_null(prob, null, solver), Text("as {null}", null=null)
        row = next(iter(solver.index.by_key.get(key_of(tail), ())), None)
        if row and isinstance(row.statement, Row) and prob.given is OMEGA and not solver.value(tail):
            # The row's condition may be impossible, so the line is written with the joint probability.
            theorem = assume(row.statement)
            return restate(equation(prob, Prob(first) * row.value), theorem), fact_reason(row.fact)
        if solver.value(tail):
            return product_rule(prob, solver.context, given=first, then=second), Text("product rule")
        return None

    tail = Prob(second, both(prob.given, first))
    return Move("product-rule", [Prob(first, prob.given)], make, detours, in_passing=product_rule.title)


def by_definition(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if prob.given is not OMEGA:
        needs = [Prob(both(prob.event, prob.given)), Prob(prob.given)]
        yield Move("definition", needs, lambda: (definition(prob, solver.context), definition.title))


def within_a_condition(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """P(A | B and C) = P(A and B | C) / P(B | C), where the facts are all given C."""
    stated = conjuncts(prob.given)
    for part in stated if 1 < len(stated) <= FEW_EVENTS else ():
        if diagram(background := without(stated, part)) in solver.index.conditioned_on:
            top, bottom = Prob(both(prob.event, part), background), Prob(part, background)

            def make(formula: Quantity = top / bottom) -> tuple[Theorem, Text]:
                return named("definition", solver.identity(equation(prob, formula))), definition.title

            yield Move("definition", [top, bottom], make, 1)


def by_cases(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """List the exclusive ways in which the event can happen."""
    shape = diagram(prob.event)
    tested = support(shape)
    if has_later_draws(prob.event) or not all(isinstance(variable, Variable) for variable in tested):
        return
    if len(tested) == 1:
        inside = positions(next(mask for mask, child in shape.branches if child is TRUE))
        cases = [tested[0].events[position] for position in inside]
    else:
        order = {variable: at for at, variable in enumerate(variables(prob.event))}
        cases = [in_order(path, order) for path in islice(paths(shape), MOST_LISTED + 1)]
        if len(cases) > 2 and len(others := list(islice(paths(~shape), 2))) == 1:
            yield by_complement(solver, prob, in_order(others[0], order))
        if find(prob.event, Count) and len(order) <= FEW_EVENTS and all(isinstance(each, YesNo) for each in order):
            # "At least two of three" is each way that two happen, and then all three.
            every = [conjunction(way) for way in product(*(variable.events for variable in order))]
            inside_it = [way for way in every if diagram(way) <= shape]
            if len(inside_it) <= FEW_EVENTS + 1:
                cases = sorted(inside_it, key=lambda way: -sum(isinstance(part, Not) for part in conjuncts(way)))
    if 1 < len(cases) <= MOST_LISTED:
        yield by_sum(solver, prob, cases)._replace(is_last_resort=True)
    elif len(cases) == 1 and cases[0] is not prob.event and len(conjuncts(cases[0])) > len(parts_of(prob)):
        yield from by_independence(solver, prob, cell := conjuncts(cases[0]))
        for part in cell if solver.index.certainties else ():
            rest = without(cell, part)
            yield by_difference(solver, prob, rest, [both(rest, other_case(part))])


def detours(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if isinstance(prob.event, Is) and 2 < len(cases := prob.event.variable.events) <= MOST_LISTED:
        others = [case for case in cases if case is not prob.event]
        if all(key_of(own := Prob(case, prob.given)) in solver.solved or solver.is_at_hand(own) for case in others):
            yield by_complement(solver, prob, *others)
    if not isinstance(unnamed(prob.event), Not):
        yield by_complement(solver, prob, other_case(prob.event), detours=1)
    for other in solver.index.conditioned_on.get(diagram(prob.event), ())[:4] if prob.given is OMEGA else ():

        def divided(other: Event = other) -> tuple[Theorem, Text]:
            return solved_for_factor(prob, other, solver), Text("product rule, rearranged")

        yield Move("product-rule", [Prob(other, prob.event).joint], divided, 1)
    for cause in causes_of(solver, prob)[:2]:
        if one_value(diagram(cause.cases[0])) is not None:
            yield by_sum(solver, prob, [both(case, prob.event) for case in cause.cases], 1)


def _independence_reason(given: Event) -> Text:
    return Text("independence") if given is OMEGA else Text("independence given {given}", given=given)


def _in_a_word(given: Event) -> Text:
    return Text("independence") if given is OMEGA else Text("conditional independence")
