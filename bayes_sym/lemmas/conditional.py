"""From the definition of conditional probability to Bayes' theorem, in teaching order.

Each lemma takes the probability to rewrite. That probability's own condition is the background of the whole formula.
"""

from collections.abc import Mapping, Sequence

from ..kernel import axioms
from ..kernel.polynomial import Poly, Rational, normal
from ..kernel.theorem import Signed, Theorem, combine, named, reciprocal, rewrite
from ..terms.events import OMEGA, Event, conjunction
from ..terms.quantities import ONE, Add, Div, Mul, Prob, Quantity, product, total
from ..terms.statements import equation
from .additive import complement, sum_of_parts, within_null
from .algebra import restate, transitive
from .guards import Guards, joint_form
from .venn import both

Weighted = list[tuple[Poly | Quantity | Rational, Theorem]]


def definition(prob: Prob, guards: Guards) -> Theorem:
    """P(A | B) = P(A and B) / P(B)."""
    theorem = axioms.definition(prob, guards.possible(prob.given))
    tidy = equation(prob, Div(Prob(both(prob.event, prob.given)), Prob(prob.given)))
    return theorem if tidy is theorem.claim else named("definition", restate(tidy, theorem))


def product_rule(prob: Prob, first: Event, second: Event, guards: Guards) -> Theorem:
    """P(A and B) = P(A) P(B | A)."""
    head, tail = Prob(first, prob.given), Prob(second, both(prob.given, first))
    goal, form = equation(prob, Mul(head, tail)), joint_form(tail, guards.possible(tail.given))
    if prob.given is OMEGA:
        return named("product-rule", combine(goal, [(1, form)]))
    background = guards.possible(prob.given)
    weighted: Weighted = [
        (1, axioms.definition(prob, background)),
        (Div(ONE, Prob(prob.given)), form),
        (-normal(tail), axioms.definition(head, background)),
    ]
    return named("product-rule", combine(goal, weighted))


def chain_rule(prob: Prob, events: Sequence[Event], guards: Guards) -> Theorem:
    """P(A and B and C) = P(A) P(B | A) P(C | A and B), for any number of events."""
    factors: list[Quantity] = []
    weighted: Weighted = []
    for count in range(len(events), 1, -1):
        step = product_rule(
            Prob(conjunction(events[:count]), prob.given), conjunction(events[: count - 1]), events[count - 1], guards
        )
        weighted.append((product(factors), step))
        factors.insert(0, step.claim.right.args[1])
    return named("chain-rule", combine(equation(prob, Mul(Prob(events[0], prob.given), *factors)), weighted))


def total_probability(
    prob: Prob, cases: Sequence[Event], guards: Guards, null: Mapping[Event, Theorem] | None = None
) -> Theorem:
    """P(B) = P(B | A1) P(A1) + … + P(B | An) P(An). A case that `null` shows impossible is dropped."""
    pieces = [conjunction([case, prob.event]) for case in cases]
    weighted: Weighted = [(1, sum_of_parts(prob, pieces, guards))]
    terms = []
    for case, piece in zip(cases, pieces, strict=True):
        if null and case in null:
            weighted.append((1, within_null(Prob(piece, prob.given), null[case], guards)))
        else:
            step = product_rule(Prob(piece, prob.given), case, prob.event, guards)
            weighted.append((1, step))
            terms.append(Mul(*reversed(step.claim.right.args)))
    return named("total-probability", combine(equation(prob, total(terms)), weighted))


def bayes(prob: Prob, evidence: Event, background: Event, guards: Guards) -> Theorem:
    """P(A | B) = P(B | A) P(A) / P(B). With background evidence C, every probability is also given C."""
    together = Prob(conjunction([prob.event, evidence]), background)
    forwards = product_rule(together, prob.event, evidence, guards)
    prior, likelihood = forwards.claim.right.args
    marginal = Prob(evidence, background)
    goal, inverse = equation(prob, Div(Mul(likelihood, prior), marginal)), normal(Div(ONE, marginal))
    weighted: Weighted = [(inverse, forwards)]
    if background is OMEGA:
        weighted.append((1, axioms.definition(prob, guards.possible(evidence))))
    else:
        backwards = product_rule(together, evidence, prob.event, guards)
        weighted += [(-inverse, backwards), (-normal(prob), reciprocal(marginal, guards.nonzero(marginal)))]
    return named("bayes", combine(goal, weighted))


def odds_form(first: Event, second: Event, evidence: Event, guards: Guards) -> Theorem:
    """P(A | B) / P(A' | B) = P(B | A) / P(B | A') × P(A) / P(A')."""
    odds = Div(Prob(first, evidence), Prob(second, evidence))
    formula = Mul(Div(Prob(evidence, first), Prob(evidence, second)), Div(Prob(first), Prob(second)))
    twice = rewrite(odds, [bayes(side, evidence, OMEGA, guards) for side in odds.args])
    return named("odds-form", transitive(twice, guards.identity(equation(twice.claim.right, formula))))


def from_odds(prob: Prob, against: Prob, guards: Guards) -> Theorem:
    """P(A) = odds / (1 + odds)."""
    odds, below = Div(prob, against), guards.nonzero(against)
    inverse, whole = normal(Div(ONE, against)), complement(prob, guards, [against.event])
    scaled = combine(equation(Add(ONE, odds), Div(ONE, against)), [(inverse, whole), (-1, reciprocal(against, below))])
    sign = guards.inverse(against)
    guards.learn(combine(Signed(normal(Add(ONE, odds)), sign.signs), [(1, sign), (1, scaled)]))
    back = rewrite(Div(odds, Add(ONE, odds)), [scaled])
    goal = equation(prob, back.claim.left)
    return named("odds-form", combine(goal, [(1, guards.identity(equation(prob, back.claim.right))), (-1, back)]))


def solved_for_factor(prob: Prob, other: Event, guards: Guards) -> Theorem:
    """P(B) = P(A and B) / P(A | B): the product rule, solved for its first factor."""
    tail = Prob(other, prob.event)
    return named("product-rule", guards.identity(equation(prob, Div(tail.joint, tail))))
