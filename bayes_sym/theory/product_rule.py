"""The product rule, which is the definition multiplied out, and the chain rule, which repeats it."""

from collections.abc import Iterator, Sequence
from typing import cast

from ..kernel.diagram import diagram
from ..kernel.theorem import Theorem, named, rewrite, symmetric
from ..language import Text
from ..terms.arithmetic import Div, Mul, Quantity, equation
from ..terms.events import OMEGA, And, Each, Event, conjunction, conjuncts
from ..terms.quantities import Prob
from .definition import definition
from .tools.chain import Arguments, Chain, Context, splits, theorem
from .tools.guards import Guards
from .tools.venn import both, unnamed


def _intersection(
    prob: Prob, context: Context, given: Event | None = None, *, then: Event | None = None, prior_last: bool = False
) -> Iterator[Arguments]:
    if then is None:
        yield from ({"given": first, "then": second} for first, second in splits(prob.event, given))
    elif given is None and isinstance(prob.event, And) and prob.event.parts[1:] == (then,):
        yield {"given": prob.event.parts[0], "then": then, "prior_last": prior_last}
    elif given is None and isinstance(each := conjuncts(prob.event)[-1], Each):
        yield {"given": each, "then": then, "prior_last": prior_last}
    elif given is not None and diagram(prob.event) is diagram(given) & diagram(then):
        yield {"given": given, "then": then, "prior_last": prior_last}


@theorem("product-rule", Text("product rule"), Text("the probability that two events both happen"), _intersection)
def product_rule(prob: Prob, context: Context, given: Event, then: Event, prior_last: bool = False) -> Chain:
    """P(A and B) = P(A) P(B | A). The probability's own condition is the background of both factors."""
    prior, likelihood = Prob(given, prob.given), Prob(then, both(prob.given, given))
    chain = Chain(Mul(likelihood, prior) if prior_last else Mul(prior, likelihood), context)
    chain.apply(definition, everywhere=True)
    if prob.given is OMEGA:
        return chain.cancel(prior, to=prob).reversed("product-rule")
    defined = definition(prob, context)
    chain.cancel(Prob(likelihood.given), to=defined.right).then("definition", symmetric(defined), definition.title)
    return chain.reversed("product-rule")


def _three_or_more(prob: Prob, context: Context, order: Sequence[Event] | None = None) -> Iterator[Arguments]:
    parts = list(order or conjuncts(unnamed(prob.event)))
    if len(parts) > 2 and diagram(conjunction(parts)) & diagram(prob.given) is diagram(prob.joint.event):
        yield {"order": parts}


@theorem("chain-rule", Text("chain rule"), Text("the probability that three or more events all happen"), _three_or_more)
def chain_rule(prob: Prob, context: Context, order: Sequence[Event]) -> Chain:
    """P(A and B and C) = P(A) P(B | A) P(C | A and B). Each further event adds one factor in the same way."""
    chain, head, later = Chain(prob, context), prob, list[Quantity]()
    for count in range(len(order) - 1, 0, -1):
        step = product_rule(head, context, given=conjunction(order[:count]), then=order[count])
        head, factor = cast(tuple[Prob, Prob], step.right.parts)
        later.insert(0, factor)
        chain.then("product-rule", rewrite(chain.current, [step]), product_rule.title).written(Mul(head, *later))
    return chain


def solved_for_factor(prob: Prob, other: Event, guards: Guards) -> Theorem:
    """P(B) = P(A and B) / P(A | B): the product rule, solved for its first factor."""
    tail = Prob(other, prob.event)
    return named("product-rule", guards.identity(equation(prob, Div(tail.joint, tail))))
