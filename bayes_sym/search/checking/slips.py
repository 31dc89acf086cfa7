"""For each well-known mistake, what a probability becomes when it is made. A line of numbers can only show it so."""

from collections.abc import Iterator, Sequence

from ...lemmas.venn import both
from ...terms.events import OMEGA, And, Conditionable, Event, Or, variables
from ...terms.quantities import ONE, ZERO, Prob, Quantity, product, total
from .edits import MOST_TERMS, half_complements


def made(kind: str, prob: Prob, causes: Sequence[Conditionable]) -> Iterator[Quantity]:
    """`causes` are what a sum may have run over."""
    event, given = prob.args
    parts = [Prob(part, given) for part in event.args] if isinstance(event, And | Or) else []
    if kind == "transposed-conditional" and given is not OMEGA:
        yield Prob(given, event)
    elif kind == "joint-for-conditional" and given is not OMEGA:
        yield prob.joint
    elif kind == "wrong-complement":
        yield from (ONE - other for other in half_complements(prob))
    elif kind == "assumed-independence" and parts:
        yield product(parts) if isinstance(event, And) else ONE - product(ONE - part for part in parts)
    elif kind == "assumed-independence" and given is not OMEGA:
        yield Prob(event)
    elif kind == "assumed-exclusive" and parts:
        yield ZERO if isinstance(event, And) else total(parts)
    elif kind in ("base-rate-neglect", "missing-branch"):
        for cause in causes:
            if len(cause.cases) <= MOST_TERMS:
                yield from _sums(kind == "missing-branch", prob, cause)


def _sums(is_weighted: bool, prob: Prob, cause: Conditionable) -> Iterator[Quantity]:
    """Total probability or Bayes' theorem, with no priors or else with one case left out."""
    is_posterior = variables(prob.event) == variables(cause)
    effect, background = (prob.given, OMEGA) if is_posterior else prob.args

    def branch(case: Event) -> Quantity:
        likelihood = Prob(effect, both(background, case))
        return likelihood * Prob(case, background) if is_weighted else likelihood

    branches = list(map(branch, cause.cases))
    fewer = [total(other for other in branches if other is not left_out) for left_out in branches]
    sums = fewer if is_weighted else [total(branches), total(branches) / len(branches)]
    if effect is not OMEGA:
        yield from (branch(prob.event) / each if is_posterior else each for each in sums)
