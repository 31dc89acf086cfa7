"""The axioms of probability, and the definitions of conditional probability, independence and expectation."""

from collections.abc import Collection, Sequence

from ..terms.arithmetic import ONE, ZERO, Div, Mul, Relation, equation, total
from ..terms.base import subterms
from ..terms.events import OMEGA, Each, Event, Family, conjunction
from ..terms.means import Mean
from ..terms.quantities import Measure, Prob, Sum, free_indices
from ..terms.statements import Independence, IndependentNumbers
from ..terms.waiting import First
from .diagram import FALSE, TRUE, diagram
from .expectation import Member, in_parts, valued_cases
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
    claim = fact.claim.statement if isinstance(fact.claim, IndependentNumbers) else fact.claim
    if not (isinstance(claim, Independence) and statement_covers(claim, first, second, given, side)):
        raise Refusal(f"a fact that makes {first} and {second} independent given {given}", fact)
    return admit(product_equation(first, second, given), "independence", [fact])


def expectation(mean: Mean, over: Sequence[Member]) -> Theorem:
    """E(X | C) = Σ value × P(case | C), over cases that each leave the number one value."""
    over = tuple(over)
    if any(isinstance(part, First) for part in subterms(mean.number, stop=(Event, Measure))):
        raise Refusal("a number with finitely many values", mean.number)
    indices = [member for member in over if isinstance(member, Each)]
    if len(set(indices).difference(free_indices(mean))) < len(indices):
        raise Refusal("different indices, which the sum does not capture", indices)
    formula = total(Mul(value, Prob(case, mean.given)) for value, case in valued_cases(mean, over))
    for each in reversed(indices):
        formula = Sum(each, formula)
    return admit(equation(mean, formula), "expectation")


def of_parts(mean: Mean) -> Theorem:
    """E(count(A, B)) = E(count(A) + count(B)): the two numbers are one."""
    return admit(equation(mean, Mean(in_parts(mean.number), mean.given)), "indicators")
