"""What independence lets one do with conditional probabilities."""

from collections.abc import Iterator, Sequence

from ..evaluator.separation import separation
from ..kernel import axioms
from ..kernel.polynomial import normal
from ..kernel.theorem import IS_ZERO, Signed, Theorem, combine, named, reciprocal, signed
from ..language import Text
from ..terms.arithmetic import ONE, Div, Mul, Quantity, equation, product
from ..terms.events import OMEGA, Event, conjunction
from ..terms.quantities import Prob
from ..terms.statements import Graph, Group, Independence
from .product_rule import product_rule
from .tools.algebra import Weighted, divide_out
from .tools.chain import Arguments, Chain, Context, Split, splits, theorem
from .tools.guards import Guards


def product_equation_of(split: Split) -> Theorem:
    """P(A and B and C) P(C) = P(A and C) P(B and C), which needs no condition to be possible."""
    fact, first, second, given, side = split
    if isinstance(fact.claim, Graph):
        fact, side = separation(fact, independence_of(first, second, given)), [0]
    return axioms.independence(fact, first, second, given, side)


def independence_of(first: Event, second: Event, given: Event) -> Independence:
    return Independence(given, Group(), Group(first), Group(second))


def independent_pair(split: Split, guards: Guards) -> Theorem:
    """P(A and B | C) = P(A | C) P(B | C)."""
    axiom = product_equation_of(split)
    if split.given is OMEGA:
        return axiom
    whole, a, b = (Prob(event, split.given) for event in (conjunction(split[1:3]), split.first, split.second))
    condition, inverse = guards.possible(split.given), normal(Div(ONE, Prob(split.given)))
    weighted: Weighted = [
        (1, axioms.definition(whole, condition)),
        (-normal(b), axioms.definition(a, condition)),
        (-normal(a.joint) * inverse, axioms.definition(b, condition)),
        (inverse * inverse, axiom),
        (-normal(whole.joint) * inverse, reciprocal(Prob(split.given), condition)),
    ]
    return named("independence", combine(equation(whole, Mul(a, b)), weighted))


def independent_product(prob: Prob, parts: Sequence[Split], guards: Guards) -> Theorem:
    """P(A and B and C) = P(A) P(B) P(C), where each split takes the first factor off what is left."""
    factors: list[Quantity] = []
    weighted: Weighted = []
    for split in parts:
        weighted.append((product(factors), independent_pair(split, guards)))
        factors.append(Prob(split.first, prob.given))
    return named("independence", combine(equation(prob, Mul(*factors, Prob(parts[-1].second, prob.given))), weighted))


def drop_condition(prob: Prob, split: Split, guards: Guards) -> Theorem:
    """P(A | B and C) = P(A | C), where A and B are independent given C."""
    pair, dropped = independent_pair(split, guards), Prob(split.second, split.given)
    chained = product_rule(pair.left, Context(guards), given=split.second, then=split.first)
    goal = equation(prob, Prob(split.first, split.given))
    scaled = combine(Signed(signed(goal).poly * normal(dropped), IS_ZERO), [(1, pair), (-1, chained)])
    return named("independence", divide_out(goal, guards.nonzero(dropped), scaled))


def _independent(prob: Prob, context: Context) -> Iterator[Arguments]:
    if context.split is None:
        return
    for first, second in splits(prob.event):
        if split := context.split(first, second, prob.given):
            yield {"split": split}
    if prob.given is not OMEGA:
        for dropped, kept in [(prob.given, OMEGA), *splits(prob.given)]:
            if split := context.split(prob.event, dropped, kept):
                yield {"split": split}


@theorem("independence", Text("independence"), Text("events that a fact makes independent"), _independent)
def independence(prob: Prob, context: Context, split: Split) -> Chain:
    """An intersection is a product, or a condition is dropped."""
    if split.given is prob.given:
        change = independent_product(prob, [split], context.guards)
    else:
        change = drop_condition(prob, split, context.guards)
    return Chain(prob, context).then("independence", change, Text("independence"))
