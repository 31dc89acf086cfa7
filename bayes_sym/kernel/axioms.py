"""The axioms of probability, and the definitions of conditional probability and independence."""

from collections.abc import Collection, Sequence

from ..terms.arithmetic import ONE, ZERO, Div, Relation, equation, total
from ..terms.events import OMEGA, Each, Event, Family, conjunction
from ..terms.quantities import Prob, Sum, free_indices
from ..terms.statements import Independence
from .diagram import FALSE, TRUE, diagram
from .independence import product_equation, statement_covers
from .polynomial import normal
from .refusal import Refusal
from .theorem import SIGNS, Theorem, admit, require


def nonnegative(event: Event) -> Theorem:
    """P(A) ≥ 0."""
    return admit(Relation(">=", Prob(event), ZERO), "non-negativity")


def certain(event: Event = OMEGA) -> Theorem:
    """P(Ω) = 1."""
    if diagram(event) is not TRUE:
        raise Refusal("the whole sample space", event)
    return admit(equation(Prob(event), ONE), "certainty")


def additivity(whole: Event, parts: Sequence[Event]) -> Theorem:
    """P(A) = P(A1) + … + P(An), where the parts are disjoint and make up A."""
    left, parts = diagram(whole), tuple(parts)
    for part in parts:
        if not diagram(part) <= left:
            raise Refusal(f"disjoint parts of {whole}", part)
        left &= ~diagram(part)
    if left is not FALSE:
        raise Refusal(f"parts that make up all of {whole}", list(parts))
    return admit(equation(Prob(whole), total(map(Prob, parts))), "additivity")


def additivity_over(event: Event, each: Each) -> Theorem:
    """P(B) = Σ_i P(B and A_i), over a partition into any number of events."""
    if not isinstance(each.over, Family):
        raise Refusal("an index over a partition", each)
    if each in free_indices(event):
        raise Refusal("an event whose index the sum does not capture", event)
    return admit(equation(Prob(event), Sum(each, Prob(conjunction([event, each])))), "additivity")


def definition(prob: Prob, nonzero: Theorem) -> Theorem:
    """P(A | B) = P(A and B) / P(B), given that P(B) ≠ 0."""
    require(nonzero, normal(Prob(prob.given)), SIGNS["!="], "a theorem that the condition is possible")
    return admit(equation(prob, Div(prob.joint, Prob(prob.given))), "definition", [nonzero])


def independence(fact: Theorem, first: Event, second: Event, given: Event, side: Collection[int]) -> Theorem:
    """P(A and B and C) P(C) = P(A and C) P(B and C), where the fact makes A and B independent given C.

    `side` lists the fact's groups that A is about. B is about the others.
    """
    if not (isinstance(fact.claim, Independence) and statement_covers(fact.claim, first, second, given, side)):
        raise Refusal(f"a fact that makes {first} and {second} independent given {given}", fact)
    return admit(product_equation(first, second, given), "independence", [fact])
