"""What independence lets one do with conditional probabilities."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..kernel import axioms
from ..kernel.polynomial import normal
from ..kernel.theorem import NOUGHT, Signed, Theorem, combine, named, reciprocal, signed
from ..terms.events import OMEGA, Event, conjunction
from ..terms.quantities import ONE, Div, Mul, Prob, Quantity, product
from ..terms.statements import equation
from .algebra import divide_out
from .conditional import Weighted, product_rule
from .guards import Guards


class Split(NamedTuple):
    """Two events that a fact makes independent given a third."""

    fact: Theorem
    first: Event
    second: Event
    given: Event
    side: Collection[int]


def independent_pair(split: Split, guards: Guards) -> Theorem:
    """P(A and B | C) = P(A | C) P(B | C)."""
    axiom = axioms.independence(*split)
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


def independent_product(prob: Prob, splits: Sequence[Split], guards: Guards) -> Theorem:
    """P(A and B and C) = P(A) P(B) P(C), where each split takes the first factor off what is left."""
    factors: list[Quantity] = []
    weighted: Weighted = []
    for split in splits:
        weighted.append((product(factors), independent_pair(split, guards)))
        factors.append(Prob(split.first, prob.given))
    return named("independence", combine(equation(prob, Mul(*factors, Prob(splits[-1].second, prob.given))), weighted))


def drop_condition(prob: Prob, split: Split, guards: Guards) -> Theorem:
    """P(A | B and C) = P(A | C), where A and B are independent given C."""
    pair, dropped = independent_pair(split, guards), Prob(split.second, split.given)
    chained = product_rule(pair.claim.left, split.second, split.first, guards)
    goal = equation(prob, Prob(split.first, split.given))
    scaled = combine(Signed(signed(goal).poly * normal(dropped), NOUGHT), [(1, pair), (-1, chained)])
    return named("independence", divide_out(goal, guards.nonzero(dropped), scaled))
