"""The lemmas as rewrite rules. Each lists the ways in which it applies to one term."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, wraps
from itertools import combinations, islice
from typing import Any, NamedTuple

from ..kernel.diagram import FALSE, diagram
from ..kernel.theorem import Theorem
from ..language import Text
from ..lemmas import additive, conditional
from ..lemmas.guards import Guards
from ..lemmas.independence import drop_condition, independent_product
from ..lemmas.venn import unnamed
from ..terms.events import OMEGA, Conditionable, Event, Or, conjunction, conjuncts, opposite, variables
from ..terms.quantities import Div, Prob, Quantity
from .knowledge import Knowledge

MOST_PARTS = 5
Way = Callable[[], Theorem]  # calls the lemma, which may find that a condition is not shown


class Context(NamedTuple):
    guards: Guards
    knowledge: Knowledge
    causes: Sequence[Conditionable]  # what one might sum over


class Rule(NamedTuple):
    """`ways(term, context, **options)` gives nothing where the rule does not apply. `needs` then says why."""

    name: str
    title: Text
    needs: Text
    ways: Callable[..., Iterable[Way]]

    def __repr__(self) -> str:
        return f"rules.{self.name.replace('-', '_')}"


def _splits(event: Event, chosen: Event | None = None) -> Iterator[tuple[Event, Event]]:
    """The event as "first and second", in each way, or with the chosen first part."""
    parts = conjuncts(unnamed(event))
    if chosen is not None:
        rest = [part for part in parts if not diagram(chosen) <= diagram(part)]
        if rest and diagram(event) <= diagram(chosen):
            yield chosen, conjunction(rest)
        return
    for size in range(len(parts) - 1, 0, -1):
        for first in islice(combinations(parts, size), 2 * MOST_PARTS):
            yield conjunction(first), conjunction(part for part in parts if part not in first)


def _on_probabilities(ways: Callable[..., Iterable[Way]]) -> Callable[..., Iterable[Way]]:
    @wraps(ways)
    def guarded(term: Quantity, context: Context, **options: Any) -> Iterable[Way]:
        return ways(term, context, **options) if isinstance(term, Prob) else ()

    return guarded


@_on_probabilities
def _definition(prob: Prob, context: Context) -> Iterator[Way]:
    if prob.given is not OMEGA:
        yield partial(conditional.definition, prob, context.guards)


@_on_probabilities
def _product_rule(prob: Prob, context: Context, given: Event | None = None) -> Iterator[Way]:
    for first, second in _splits(prob.event, given):
        yield partial(conditional.product_rule, prob, first, second, context.guards)


@_on_probabilities
def _chain_rule(prob: Prob, context: Context, order: Sequence[Event] | None = None) -> Iterator[Way]:
    parts = list(order or conjuncts(unnamed(prob.event)))
    if len(parts) > 2 and diagram(conjunction(parts)) is diagram(prob.event):
        yield partial(conditional.chain_rule, prob, parts, context.guards)


@_on_probabilities
def _total_probability(prob: Prob, context: Context, over: Conditionable | None = None) -> Iterator[Way]:
    for cause in context.causes if over is None else [over]:
        cases = [case for case in cause.cases if diagram(case) & diagram(prob.given) is not FALSE]
        if len(cases) > 1 and (over is not None or not set(variables(cause)) <= set(variables(prob.event))):
            yield partial(conditional.total_probability, prob, cases, context.guards)


@_on_probabilities
def _bayes(prob: Prob, context: Context, evidence: Event | None = None) -> Iterator[Way]:
    if prob.given is not OMEGA and (evidence is None or diagram(evidence) is diagram(prob.given)):
        yield partial(conditional.bayes, prob, prob.given, OMEGA, context.guards)
    for seen, background in _splits(prob.given, evidence):
        yield partial(conditional.bayes, prob, seen, background, context.guards)


def _odds_form(term: Quantity, context: Context) -> Iterator[Way]:
    if isinstance(term, Div) and all(isinstance(side, Prob) and side.given is not OMEGA for side in term.args):
        first, second = term.args
        if first.given is second.given:
            yield partial(conditional.odds_form, first.event, second.event, first.given, context.guards)


@_on_probabilities
def _complement(prob: Prob, context: Context) -> Iterator[Way]:
    yield partial(additive.complement, prob, context.guards)


@_on_probabilities
def _addition(prob: Prob, context: Context, over: Conditionable | None = None) -> Iterator[Way]:
    event = unnamed(prob.event)
    if over is None and isinstance(event, Or) and len(event.args) <= MOST_PARTS:
        yield partial(additive.addition, prob, event.args, context.guards)
    for cause in context.causes if over is None else [over]:
        if over is not None or not set(variables(cause)) <= set(variables(prob)):
            yield partial(
                additive.sum_of_parts, prob, [conjunction([event, case]) for case in cause.cases], context.guards
            )


@_on_probabilities
def _difference(prob: Prob, context: Context) -> Iterator[Way]:
    for whole, last in _splits(prob.event):
        if len(conjuncts(last)) == 1:
            yield partial(additive.difference, prob, whole, opposite(last), context.guards)


@_on_probabilities
def _independence(prob: Prob, context: Context) -> Iterator[Way]:
    for first, second in _splits(prob.event) if context.knowledge.structures else ():
        if split := context.knowledge.split(first, second, prob.given):
            yield partial(independent_product, prob, [split], context.guards)
    for dropped, kept in [(prob.given, OMEGA), *_splits(prob.given)] if prob.given is not OMEGA else ():
        if split := context.knowledge.split(prob.event, dropped, kept):
            yield partial(drop_condition, prob, split, context.guards)


bayes = Rule("bayes", Text("Bayes' theorem"), Text("a conditional probability"), _bayes)
total_probability = Rule(
    "total-probability", Text("total probability"), Text("a probability, and something to sum over"), _total_probability
)
independence = Rule("independence", Text("independence"), Text("events that a fact makes independent"), _independence)
chain_rule = Rule(
    "chain-rule", Text("chain rule"), Text("the probability that three or more events all happen"), _chain_rule
)
product_rule = Rule(
    "product-rule", Text("product rule"), Text("the probability that two events both happen"), _product_rule
)
definition = Rule("definition", Text("definition"), Text("a conditional probability"), _definition)
addition = Rule(
    "addition", Text("addition rule"), Text("the probability of a union, or something to sum over"), _addition
)
difference = Rule(
    "difference", Text("difference rule"), Text("the probability that two events both happen"), _difference
)
complement = Rule("complement", Text("complement"), Text("a probability"), _complement)
odds_form = Rule("odds-form", Text("odds form"), Text("a ratio of two probabilities under one condition"), _odds_form)

LEMMAS = (
    bayes,
    total_probability,
    independence,
    chain_rule,
    product_rule,
    definition,
    addition,
    difference,
    complement,
    odds_form,
)
