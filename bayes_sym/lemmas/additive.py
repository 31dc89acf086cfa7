"""Lemmas that add and subtract probabilities. Each holds under a condition as it does without one."""

from collections.abc import Sequence
from itertools import combinations

from ..kernel.axioms import additivity, certain, definition, nonnegative
from ..kernel.diagram import FALSE, diagram
from ..kernel.polynomial import Poly, Rational, normal
from ..kernel.theorem import NOUGHT, Signed, Theorem, combine, meet, named, reciprocal, rewrite, signed
from ..terms.events import OMEGA, Event, conjunction, opposite
from ..terms.quantities import ONE, ZERO, Add, Div, Neg, Num, Prob, Quantity, probabilities, total
from ..terms.statements import Relation, Row, equation
from .algebra import atom_of, restate, transitive
from .guards import Guards, joint_form, monotone
from .venn import both, regions, within


def linear(rule: str, goal: Relation, guards: Guards, parts: Theorem | None = None) -> Theorem:
    """A linear equation between probabilities under one condition C.

    Times P(C) it is one between joint probabilities, which `parts` states or the regions of the Venn diagram show.
    """
    poly, given = signed(goal).poly, goal.left.given
    probs = {atom_of(normal(prob)): prob for prob in probabilities(goal)}
    weights = [(weight, probs[monomial[0]]) for monomial, weight in poly.terms.items() if monomial]
    unit = poly.terms.get((), 0)
    joints = [(weight, prob.joint) for weight, prob in weights] + [(unit, Prob(given))]
    claim = Signed(Poly.sum([(weight, normal(prob)) for weight, prob in joints]), NOUGHT)
    joint = restate(claim, parts) if parts else _by_regions(claim, joints)
    if given is OMEGA:
        return named(rule, combine(goal, [(1, joint), (-unit, certain())]))
    condition = guards.possible(given)
    steps: list[tuple[Rational | Quantity, Theorem]] = [
        (weight, definition(prob, condition)) for weight, prob in weights
    ]
    steps += [(Div(ONE, Prob(given)), joint), (-unit, reciprocal(Prob(given), condition))]
    return named(rule, combine(goal, steps))


def _by_regions(claim: Signed, joints: Sequence[tuple[Rational, Prob]]) -> Theorem:
    cut = regions(prob.event for _, prob in joints) or []
    return combine(claim, [(weight, additivity(prob.event, within(prob.event, cut))) for weight, prob in joints])


def sum_of_parts(prob: Prob, parts: Sequence[Event], guards: Guards) -> Theorem:
    """P(A) = P(A1) + … + P(An), for exclusive parts. With no parts, P(∅) = 0."""
    terms = [Prob(part, prob.given) for part in parts]
    axiom = additivity(prob.joint.event, [term.joint.event for term in terms])
    if prob.given is OMEGA:
        return named("addition", axiom)
    return linear("addition", equation(prob, total(terms)), guards, axiom)


def complement(prob: Prob, guards: Guards, rest: Sequence[Event] | None = None) -> Theorem:
    """P(A) = 1 - P(not A), with "not A" in exclusive parts if `rest` lists them. With none, P(Ω) = 1."""
    terms = [Prob(part, prob.given) for part in ([opposite(prob.event)] if rest is None else rest)]
    axiom = additivity(prob.given, [term.joint.event for term in (prob, *terms)])
    return linear("complement", equation(prob, total([ONE, *map(Neg, terms)])), guards, axiom)


def addition(prob: Prob, events: Sequence[Event], guards: Guards) -> Theorem:
    """P(A or B) = P(A) + P(B) - P(A and B), and inclusion-exclusion for more events."""
    terms: list[Quantity] = []
    for size in range(1, len(events) + 1):
        for chosen in combinations(events, size):
            if diagram(overlap := conjunction(chosen)) is not FALSE:
                terms.append(Prob(overlap, prob.given) if size % 2 else Neg(Prob(overlap, prob.given)))
    return linear("addition", equation(prob, total(terms)), guards)


def overlap(prob: Prob, first: Event, second: Event, either: Event, guards: Guards) -> Theorem:
    """P(A and B) = P(A) + P(B) - P(A or B)."""
    a, b, union = (Prob(event, prob.given) for event in (first, second, either))
    return linear("addition", equation(prob, Add(a, b, Neg(union))), guards)


def difference(prob: Prob, whole: Event, removed: Event, guards: Guards) -> Theorem:
    """P(A and not B) = P(A) - P(A and B)."""
    formula = Add(Prob(whole, prob.given), Neg(Prob(both(whole, removed), prob.given)))
    return linear("difference", equation(prob, formula), guards)


def within_null(prob: Prob, null: Theorem, guards: Guards) -> Theorem:
    """P(A) = 0, where A lies within an event of probability 0."""
    joint = prob.joint
    at_most = transitive(monotone(joint.event, null.claim.left.event), null)
    nought = restate(equation(joint, ZERO), meet(at_most, nonnegative(joint.event)))
    return linear("null-event", equation(prob, ZERO), guards, nought)


def null_joint(prob: Prob, nought: Theorem, guards: Guards) -> Theorem:
    """P(A and B) = 0, from P(A | B) = 0 or from a row of a table that says so."""
    goal = equation(prob.joint, ZERO)
    if prob.given is OMEGA or isinstance(nought.claim, Row):
        return restate(goal, nought)
    form = joint_form(prob, guards.possible(prob.given))
    return combine(goal, [(1, form), (Prob(prob.given), restate(equation(prob, ZERO), nought))])


def counting(prob: Prob, favourable: int, possible: int, values: Sequence[Theorem], guards: Guards) -> Theorem:
    """P(A | B) = (cases of A and B) / (cases of B), from the values of P(A and B) and P(B)."""
    goal = equation(prob, Num(favourable, possible))
    if prob.given is OMEGA:
        return named("counting", restate(goal, values[0]))
    quotient = definition(prob, guards.possible(prob.given))
    return named("counting", restate(goal, transitive(quotient, rewrite(quotient.claim.right, values))))
