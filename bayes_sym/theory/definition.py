"""The definition of conditional probability, on which all the rest is built."""

from collections.abc import Iterator

from ..kernel import axioms
from ..language import Text
from ..terms.events import OMEGA
from ..terms.quantities import Prob
from ..terms.statements import possible
from .tools.algebra import restate
from .tools.chain import Arguments, Chain, Context, theorem
from .tools.venn import both


def _conditional(prob: Prob, context: Context) -> Iterator[Arguments]:
    if prob.given is not OMEGA:
        yield {}


@theorem("definition", Text("definition"), Text("a conditional probability"), _conditional)
def definition(prob: Prob, context: Context) -> Chain:
    """P(A | B) = P(A and B) / P(B), where P(B) > 0."""
    condition = restate(possible(prob.given), context.guards.possible(prob.given))
    reason = Text("definition, as {condition}", condition=condition)
    chain = Chain(prob, context).then("definition", axioms.definition(prob, condition), reason)
    return chain.written(Prob(both(prob.event, prob.given)) / Prob(prob.given))
