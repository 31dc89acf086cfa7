"""Equally likely cases: a probability is the share of them in which the event happens."""

from collections.abc import Sequence
from fractions import Fraction

from ..kernel import axioms
from ..kernel.theorem import Theorem, combine, joined, named, rewrite
from ..language import Text
from ..terms.arithmetic import Mul, Num, equation
from ..terms.events import OMEGA, And, Event, Or, variables
from ..terms.quantities import Prob
from ..verdict.evidence import Proof, Step
from .addition import additivity
from .tools.algebra import restate
from .tools.chain import Chain, Context
from .tools.venn import within


def equally_likely(prob: Prob, cases: Sequence[Event], alike: Sequence[Theorem]) -> Proof:
    """For a union of cases, from theorems that each later case is as likely as the first."""
    first, size, inside = Prob(cases[0]), len(cases), within(prob.event, cases)
    whole = Chain(Prob(OMEGA)).apply(additivity, parts=cases)
    whole.then("substitute", rewrite(whole.current, alike), Text("equally likely")).written(Mul(Num(size), first))
    weighted = [(Fraction(-1, size), whole.theorem), (Fraction(1, size), axioms.certain())]
    each = Step("algebra", combine(equation(first, Num(1, size)), weighted), Text("as {null}", null=axioms.certain()))
    count = Chain(prob).apply(additivity, parts=inside)
    shares = rewrite(count.current, [each.theorem, *(joined(theorem, each.theorem) for theorem in alike)])
    count.then("counting", shares, counting_reason(prob, len(inside), size)).written(Num(len(inside), size))
    return count.proof(*whole.steps, each)


def counted(prob: Prob, favourable: int, cases: int, values: Sequence[Theorem], context: Context) -> Theorem:
    """P(A | B) = (cases of A and B) / (cases of B), from the values of P(A and B) and P(B)."""
    goal = equation(prob, Num(favourable, cases))
    if prob.given is OMEGA:
        return named("counting", restate(goal, values[0]))
    quotient = axioms.definition(prob, context.guards.possible(prob.given))
    return named("counting", restate(goal, joined(quotient, rewrite(quotient.right, values))))


def counting_reason(prob: Prob, favourable: int, cases: int) -> Text:
    if prob.given is OMEGA:
        return Text("counting: {favourable} of the {cases} cases", favourable=favourable, cases=cases)
    if len(variables(prob.given)) > 2 or isinstance(prob.given, And | Or):
        return Text(
            "counting: {favourable} of the {cases} cases that meet the condition", favourable=favourable, cases=cases
        )
    return Text(
        "counting: {favourable} of the {cases} cases with {given}", favourable=favourable, cases=cases, given=prob.given
    )
