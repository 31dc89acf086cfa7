"""The law of total probability: split the event by cases, and use the product rule on each part."""

from collections.abc import Iterator, Mapping, Sequence

from ..kernel.diagram import FALSE, diagram
from ..kernel.theorem import Theorem, rewrite
from ..language import Text
from ..terms.arithmetic import total
from ..terms.base import Term
from ..terms.events import And, Conditionable, Each, Event, variables
from ..terms.quantities import Prob
from .addition import additivity, within_null
from .product_rule import product_rule
from .tools.chain import Arguments, Chain, Context, theorem


def _cases(prob: Prob, context: Context, over: Conditionable | None = None) -> Iterator[Arguments]:
    if isinstance(over, Each):
        yield {"cases": over}
    else:
        yield from cases_within(prob.given, prob.event, context, over)


def cases_within(given: Event, subject: Term, context: Context, over: Conditionable | None) -> Iterator[Arguments]:
    """Those of `over` that the condition leaves, or else those of each cause that the subject does not settle."""
    for cause in context.causes if over is None else [over]:
        cases = [case for case in cause.cases if diagram(case) & diagram(given) is not FALSE]
        if len(cases) > 1 and (over is not None or not set(variables(cause)) <= set(variables(subject))):
            yield {"cases": cases}


@theorem("total-probability", Text("total probability"), Text("a probability, and something to sum over"), _cases)
def total_probability(
    prob: Prob, context: Context, cases: Sequence[Event] | Each, null: Mapping[Event, Theorem] | None = None
) -> Chain:
    """P(B) = P(B | A1) P(A1) + … + P(B | An) P(An). A case that `null` shows to have probability 0 is left out."""
    chain = Chain(prob, context)
    if isinstance(cases, Each):
        chain.apply(additivity, over=cases)
    else:
        parts = {case: Prob(And(case, prob.event), prob.given) for case in cases}
        chain.apply(additivity, parts=[part.event for part in parts.values()])
        if null:
            zeros = [within_null(parts.pop(case), zero, context.guards) for case, zero in null.items()]
            chain.then("null-event", rewrite(chain.current, zeros)).written(total(parts.values()))
    return chain.apply(product_rule, everywhere=True, then=prob.event, prior_last=True)
