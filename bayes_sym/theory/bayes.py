"""Bayes' theorem, from the definition of conditional probability, the product rule and total probability."""

from collections.abc import Iterator

from ..kernel.diagram import diagram
from ..kernel.polynomial import normal
from ..kernel.theorem import Signed, Theorem, combine, named, reciprocal, rewrite
from ..language import Text
from ..terms.arithmetic import ONE, Add, Div, Mul, equation
from ..terms.events import OMEGA, Conditionable, Event
from ..terms.quantities import Prob
from .addition import complement
from .definition import definition
from .product_rule import chain_rule, product_rule
from .tools.chain import Arguments, Chain, Context, splits, theorem
from .tools.venn import both
from .total_probability import total_probability


def _evidence(prob: Prob, context: Context, evidence: Event | None = None) -> Iterator[Arguments]:
    """The evidence is the whole condition, or a part of it, and then the rest stays as background."""
    if prob.given is not OMEGA and (evidence is None or diagram(evidence) is diagram(prob.given)):
        yield {"evidence": prob.given}
    for seen, background in splits(prob.given, evidence):
        yield {"evidence": seen, "background": background}


@theorem("bayes", Text("Bayes' theorem"), Text("a conditional probability"), _evidence)
def bayes(posterior: Prob, context: Context, evidence: Event, background: Event = OMEGA) -> Chain:
    """P(H | E) = P(E | H) P(H) / P(E)."""
    if background is not OMEGA:
        return bayes_with_background(posterior, context, evidence, background)
    chain = Chain(posterior, context).apply(definition)
    return chain.apply(product_rule, given=posterior.event, then=evidence, prior_last=True)


def bayes_over_cases(posterior: Prob, context: Context, hypotheses: Conditionable) -> Chain:
    """P(Hi | E) = P(E | Hi) P(Hi) / Σ P(E | Hj) P(Hj)."""
    chain = bayes.proof(posterior, context, evidence=posterior.given)
    return chain.apply(total_probability, at=Prob(posterior.given), over=hypotheses)


def bayes_with_background(posterior: Prob, context: Context, evidence: Event, background: Event) -> Chain:
    """P(H | B and E) = P(E | B and H) P(H | B) / P(E | B). The posterior P(H | B) is the next prior."""
    hypothesis = posterior.event
    prior, likelihood = Prob(hypothesis, background), Prob(evidence, both(background, hypothesis))
    chain = Chain(posterior, context).apply(definition)
    chain.apply(chain_rule, order=[background, hypothesis, evidence])
    chain.apply(product_rule, at=Prob(posterior.given), given=background, then=evidence)
    return chain.cancel(Prob(background), to=likelihood * prior / Prob(evidence, background))


def _odds(odds: Div, context: Context) -> Iterator[Arguments]:
    match odds:
        case Div(Prob(first, evidence), Prob(second, same)) if evidence is same is not OMEGA:
            yield {"first": first, "second": second, "evidence": evidence}


@theorem("odds-form", Text("odds form"), Text("a ratio of two probabilities under one condition"), _odds, Div)
def odds_form(odds: Div, context: Context, first: Event, second: Event, evidence: Event) -> Chain:
    """The posterior odds are the likelihood ratio times the prior odds."""
    formula = Mul(Prob(evidence, first) / Prob(evidence, second), Prob(first) / Prob(second))
    chain = Chain(odds, context).apply(bayes, everywhere=True, evidence=evidence)
    cancelled = context.guards.identity(equation(chain.current, formula))
    return chain.then("algebra", cancelled, Text("{factor} cancels", factor=Prob(evidence)))


def from_odds(prob: Prob, against: Prob, context: Context) -> Theorem:
    """P(A) = odds / (1 + odds)."""
    guards = context.guards
    odds, below = Div(prob, against), guards.nonzero(against)
    inverse, whole = normal(Div(ONE, against)), complement(prob, context, rest=[against.event])
    scaled = combine(equation(Add(ONE, odds), Div(ONE, against)), [(inverse, whole), (-1, reciprocal(against, below))])
    sign = guards.inverse(against)
    guards.learn(combine(Signed(normal(Add(ONE, odds)), sign.signs), [(1, sign), (1, scaled)]))
    back = rewrite(Div(odds, Add(ONE, odds)), [scaled])
    goal = equation(prob, back.left)
    return named("odds-form", combine(goal, [(1, guards.identity(equation(prob, back.right))), (-1, back)]))
