"""The lemmas that might give a probability, in the order that a teacher would think of them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ...kernel.diagram import FALSE, TRUE, diagram, positions, support
from ...kernel.independence import fixed_values, one_value
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem
from ...language import Joined, Text
from ...lemmas import additive, conditional, independence
from ...lemmas.algebra import restate
from ...lemmas.independence import Split
from ...lemmas.venn import both, in_order, paths, tiles, unnamed, without
from ...terms.draws import has_later_draws
from ...terms.events import (
    OMEGA,
    Conditionable,
    Event,
    Not,
    Or,
    Variable,
    YesNo,
    conjunction,
    conjuncts,
    opposite,
    variables,
)
from ...terms.quantities import ZERO, Prob, probabilities
from ...terms.statements import Graph, Row, equation, possible
from ..knowledge import key_of
from .counting import by_counting
from .known import fact_reason
from .move import Move
from .overlaps import is_on_a_tree, overlaps
from .proportions import by_proportions

if TYPE_CHECKING:
    from .solver import Textbook

MOST_PATHS = 1500
MOST_IN_A_UNION = 4


class Moves:
    def __init__(self, solver: "Textbook") -> None:
        self.solver = solver
        self.knowledge = solver.knowledge
        self.draws = []
        if self.knowledge.drawings:
            from .draws import DrawMoves

            self.draws = [DrawMoves(self, statements) for statements in self.knowledge.drawings.values()]

    def of(self, prob: Prob) -> Iterator[Move]:
        inside, given = key_of(prob)
        if inside is FALSE or inside is given:
            yield self._plain(prob, inside is given)
            return
        parts = self.parts(prob)
        yield from self._from_a_fact(prob)
        yield from self._null(prob)
        for draws in self.draws:
            yield from draws.of(prob)
        if self.solver.counts:
            yield from by_counting(prob, self.solver, only_if_preferred=True)
        yield from self._tiled(prob)
        yield from self._dropping_conditions(prob)
        yield from self._independent_parts(prob, parts)
        if is_cause := self.knowledge.may_branch_at(prob.event):
            yield from self.bayes(prob)
        if isinstance(unnamed(prob.given), Or):
            yield from self.definition(prob)
        yield from self._by_connective(prob)
        if not (has_branches := is_on_a_tree(prob, parts, self.knowledge)):
            yield from overlaps(prob, parts, self.solver, 0)
        causes = self.causes(prob)
        # With many hidden causes, summing over each in turn would list the joint distribution.
        if len(causes) > 2:
            yield from self.products(prob)
        yield from (self.total(prob, cause) for cause in causes[:3])
        if len(causes) <= 2:
            yield from self.products(prob)
        yield from self.definition(prob)
        if not is_cause:
            yield from self.bayes(prob)
        yield from self._by_cases(prob)
        yield from by_proportions(prob, self.solver)
        if has_branches:
            yield from overlaps(prob, parts, self.solver, 1)
        yield from self._detours(prob)

    def parts(self, prob: Prob) -> list[Event]:
        """The event's conjuncts, but for those that the condition implies."""
        given = diagram(prob.given)
        return [part for part in conjuncts(unnamed(prob.event)) if not given <= diagram(part)]

    def _plain(self, prob: Prob, is_certain: bool) -> Move:
        if is_certain:
            reason = Text("the event is certain") if prob.given is OMEGA else Text("the condition implies the event")
            return Move("certainty", [], lambda: (additive.complement(prob, self.solver, []), reason))
        reason = Text("the event is impossible") if prob.given is OMEGA else Text("the condition rules the event out")
        return Move("null-event", [], lambda: (additive.sum_of_parts(prob, [], self.solver), reason))

    def _from_a_fact(self, prob: Prob) -> Iterator[Move]:
        """A fact such as P(A) = 2 P(B)."""
        for given in self.knowledge.by_key.get(key_of(prob), ()):

            def make(given=given) -> tuple[Theorem, Text]:  # type: ignore[no-untyped-def]
                return restate(equation(prob, given.value), self.solver.stated(given)), fact_reason(given.fact)

            yield Move("substitute", probabilities(given.value), make)

    def null_theorem(self, event: Event) -> Theorem | None:
        """That an event which holds this one has probability 0, by a fact or by a value already found."""
        shape = diagram(event)
        for null in (event, *conjuncts(event)):
            known = self.solver.solved.get((diagram(null), TRUE))
            if known and normal(known.value).constant == 0:
                return restate(equation(Prob(null), ZERO), known.theorem)
        for given in self.knowledge.nulls:
            if shape <= diagram(given.prob.joint.event):
                return additive.null_joint(given.prob, self.knowledge.theorem(given.statement), self.solver)
        return None

    def _null(self, prob: Prob) -> Iterator[Move]:
        if null := self.null_theorem(prob.joint.event):
            stated = (g for g in self.knowledge.nulls if key_of(g.prob)[0] is diagram(null.claim.left.event))
            reason = Text("as {null}", null=next((equation(g.prob, g.value) for g in stated), null.claim))
            yield Move("null-event", [], lambda: (additive.within_null(prob, null, self.solver), reason))

    def _tiled(self, prob: Prob) -> Iterator[Move]:
        """The event, or its complement, is made of exclusive events whose probabilities are given."""
        inside, given = key_of(prob)
        index = self.knowledge.by_condition
        candidates = [g.prob.event for variable in variables(prob.event) for g in index.get((given, variable), ())]
        sums, rests = tiles(inside, given, candidates), tiles(given & ~inside, given, candidates)
        if sums and not (rests and len(rests) < len(sums) / 2):
            yield self._sum(prob, sums)
        if rests:
            yield Move("complement", [], lambda: (additive.complement(prob, self.solver, rests), Text("complement")))

    def _sum(self, prob: Prob, parts: Sequence[Event], detours: int = 0) -> Move:
        needs, reason = [Prob(part, prob.given) for part in parts], Text("sum over exclusive cases")
        return Move("addition", needs, lambda: (additive.sum_of_parts(prob, parts, self.solver), reason), detours)

    def _dropping_conditions(self, prob: Prob) -> Iterator[Move]:
        if prob.given is OMEGA or not self.knowledge.structures:
            return
        stated = conjuncts(prob.given)
        for split in self._droppable(prob.event, stated):

            def make(split: Split = split) -> tuple[Theorem, Text]:
                return independence.drop_condition(prob, split, self.solver), _independence_reason(split.given)

            yield Move("independence", [Prob(prob.event, split.given)], make)

    def _droppable(self, event: Event, stated: list[Event]) -> Iterator[Split]:
        def keeping(kept: Sequence[Event]) -> Split | None:
            dropped = [part for part in stated if part not in kept]
            return self.knowledge.split(event, conjunction(dropped), conjunction(kept)) if dropped else None

        for structure in self.knowledge.structures:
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

    def _independent_parts(self, prob: Prob, parts: list[Event]) -> Iterator[Move]:
        splits, head = [], 1
        while head < len(parts) and self.knowledge.structures:
            if split := self.knowledge.split(conjunction(parts[:head]), conjunction(parts[head:]), prob.given):
                splits.append(split)
                parts, head = parts[head:], 1
            else:
                head += 1
        if splits:
            needs = [Prob(event, prob.given) for event in (*(split.first for split in splits), splits[-1].second)]
            reason = _independence_reason(prob.given)
            yield Move(
                "independence", needs, lambda: (independence.independent_product(prob, splits, self.solver), reason)
            )

    def bayes(self, prob: Prob, forced: bool = False) -> Iterator[Move]:
        """Evidence is what lies downstream of the event. The rest of the condition is background."""
        own = set(variables(prob.event))
        stated = conjuncts(prob.given)
        effects = [
            part
            for part in stated
            if own & self.knowledge.ancestors(variables(part)) and own.isdisjoint(variables(part))
        ]
        if forced and not effects:
            effects = stated
        if not effects:
            return
        evidence, background = conjunction(effects), conjunction(part for part in stated if part not in effects)
        marginal = Prob(evidence, background)
        self.solver.preferred.setdefault(key_of(marginal), next(iter(own)) if len(own) == 1 else prob.event)
        yield self.bayes_rule(prob, evidence, background)

    def bayes_rule(self, prob: Prob, evidence: Event, background: Event) -> Move:
        def make() -> tuple[Theorem, Text]:
            theorem = conditional.bayes(prob, evidence, background, self.solver)
            if background is not OMEGA:
                return theorem, Text("Bayes' theorem, given {background}", background=background)
            return theorem, Text("Bayes' theorem, as {condition}", condition=possible(evidence))

        needs = [Prob(prob.event, background), Prob(evidence, both(background, prob.event)), Prob(evidence, background)]
        return Move("bayes", needs, make)

    def _by_connective(self, prob: Prob) -> Iterator[Move]:
        event = unnamed(prob.event)
        if isinstance(event, Not):
            yield self.complement(prob, opposite(event))
        elif isinstance(event, Or):
            events, given = event.args, diagram(prob.given)
            if tiles(diagram(event) & given, given, events) == list(events):
                yield self._sum(prob, events)
                return
            neither = conjunction(map(opposite, events))
            is_denial = all(isinstance(part, Not) for part in events)
            if is_denial or (len(events) > 2 and self.knowledge.split(events[0], Or(*events[1:]), prob.given)):
                yield self.complement(prob, neither)
            if len(events) <= MOST_IN_A_UNION:
                needs = [Prob(part, prob.given) for part in events]
                yield Move(
                    "addition", needs, lambda: (additive.addition(prob, events, self.solver), Text("addition rule"))
                )
            yield self.complement(prob, neither)

    def complement(self, prob: Prob, other: Event, detours: int = 0) -> Move:
        needs = [Prob(other, prob.given)]
        return Move(
            "complement", needs, lambda: (additive.complement(prob, self.solver, [other]), Text("complement")), detours
        )

    def causes(self, prob: Prob) -> list[Conditionable]:
        """What the facts describe the event in terms of, and that neither it nor its condition has settled."""
        own = variables(prob.event)
        settled = {*own, *fixed_values(prob.given)}
        hidden = {
            parent: None for child in own for parent in self.knowledge.parents.get(child, ()) if parent not in settled
        }
        found: list[Conditionable] = sorted(hidden, key=lambda cause: -self.knowledge.depth(cause.events[0]))
        preferred = self.solver.preferred.get(key_of(prob))
        if preferred is not None and not settled.issuperset(variables(preferred)):
            found = [preferred, *(cause for cause in found if cause is not preferred)]
        for variable in own:
            found += [event for event in self.knowledge.compound_conditions.get(variable, ()) if event not in found]
        return found

    def total(self, prob: Prob, cause: Conditionable, detours: int = 0) -> Move:
        given = diagram(prob.given)
        cases = [case for case in cause.cases if diagram(case) & given is not FALSE]

        def make() -> tuple[Theorem, Text] | None:
            null = {}
            for case in cases:
                weight = self.solver.value(Prob(case, prob.given))
                if weight is None or len(cases) < 2:
                    return None
                if normal(weight.value).constant == 0:
                    null[case] = additive.null_joint(Prob(case, prob.given), weight.theorem, self.solver)
                elif not self.solver.value(Prob(prob.event, both(prob.given, case))):
                    return None
            theorem = conditional.total_probability(prob, cases, self.solver, null)
            is_named = isinstance(cause, Variable) and cause.name and not isinstance(cause, YesNo)
            reason = Text("total probability over {cause}", cause=cause) if is_named else Text("total probability")
            if null:
                dropped = Joined(nought.claim for nought in islice(null.values(), 3))
                reason = Text("{reason}, as {dropped}", reason=reason, dropped=dropped)
            return theorem, reason

        return Move("total-probability", [], make, detours)

    def products(self, prob: Prob, first: Event | None = None) -> Iterator[Move]:
        parts = sorted(self.parts(prob), key=self.knowledge.depth)
        if len(parts) < 2:
            return
        if first is not None:
            rest = [part for part in parts if not diagram(first) <= diagram(part)]
            if rest and diagram(prob.event) <= diagram(first):
                yield self.product(prob, first, conjunction(rest), 0)
            return
        # With no conditional among the facts, a product is unlikely to help.
        detours = 0 if self.knowledge.depth(parts[-1]) else 1
        if len(parts) > 2:
            needs = [Prob(part, both(prob.given, *parts[:count])) for count, part in enumerate(parts)]
            yield Move(
                "chain-rule",
                needs,
                lambda: (conditional.chain_rule(prob, parts, self.solver), Text("chain rule")),
                detours,
            )
        orders = [(without(parts, last), last) for last in reversed(parts[-4:])]
        given = [
            order for order in orders if key_of(Prob(order[1], both(prob.given, order[0]))) in self.knowledge.by_key
        ]
        yield from (self.product(prob, others, last) for others, last in given)
        for order in orders:
            if order not in given:
                yield self.product(prob, *order, detours if order is orders[0] and len(parts) == 2 else 1)

    def product(self, prob: Prob, first: Event, second: Event, detours: int = 0) -> Move:
        def make() -> tuple[Theorem, Text] | None:
            if null := self.null_theorem(both(prob.given, first)):
                return additive.within_null(prob, null, self.solver), Text("as {null}", null=null.claim)
            row = next(iter(self.knowledge.by_key.get(key_of(tail), ())), None)
            if row and isinstance(row.statement, Row) and prob.given is OMEGA and not self.solver.value(tail):
                # The row's condition may be impossible, so the line is written with the joint probability.
                theorem = self.knowledge.theorem(row.statement)
                return restate(equation(prob, Prob(first) * row.value), theorem), fact_reason(row.fact)
            if self.solver.value(tail):
                return conditional.product_rule(prob, first, second, self.solver), Text("product rule")
            return None

        tail = Prob(second, both(prob.given, first))
        return Move("product-rule", [Prob(first, prob.given)], make, detours)

    def definition(self, prob: Prob) -> Iterator[Move]:
        if prob.given is not OMEGA:
            reason = Text("definition, as {condition}", condition=possible(prob.given))
            needs = [Prob(both(prob.event, prob.given)), Prob(prob.given)]
            yield Move("definition", needs, lambda: (conditional.definition(prob, self.solver), reason))

    def _by_cases(self, prob: Prob) -> Iterator[Move]:
        """List the exclusive ways in which the event can happen."""
        shape = diagram(prob.event)
        mentioned = support(shape)
        if has_later_draws(prob.event) or not all(isinstance(variable, Variable) for variable in mentioned):
            return
        if len(mentioned) == 1:
            inside = positions(next(mask for mask, child in shape.branches if child is TRUE))
            cases = [mentioned[0].events[position] for position in inside]
        else:
            places = {variable: at for at, variable in enumerate(variables(prob.event))}
            cases = [in_order(path, places) for path in islice(paths(shape), MOST_PATHS + 1)]
            if len(cases) > 2 and len(others := list(islice(paths(~shape), 2))) == 1:
                yield self.complement(prob, in_order(others[0], places))
        if 1 < len(cases) <= MOST_PATHS:
            yield self._sum(prob, cases)
        elif len(cases) == 1 and cases[0] is not prob.event and len(conjuncts(cases[0])) > len(self.parts(prob)):
            yield from self._independent_parts(prob, conjuncts(cases[0]))

    def _detours(self, prob: Prob) -> Iterator[Move]:
        solver = self.solver
        if not isinstance(unnamed(prob.event), Not):
            yield self.complement(prob, opposite(prob.event), 1)
        for other in self.knowledge.conditioned_on.get(diagram(prob.event), ())[:4] if prob.given is OMEGA else ():

            def divided(other: Event = other) -> tuple[Theorem, Text]:
                return conditional.solved_for_factor(prob, other, solver), Text("product rule, rearranged")

            yield Move("product-rule", [Prob(other, prob.event).joint], divided, 1)
        for cause in self.causes(prob)[:2]:
            if one_value(diagram(cause.cases[0])) is not None:
                yield self._sum(prob, [both(case, prob.event) for case in cause.cases], 1)


def _independence_reason(given: Event) -> Text:
    return Text("independence") if given is OMEGA else Text("independence given {given}", given=given)
