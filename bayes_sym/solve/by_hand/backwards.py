"""Rules used backwards, for users who derive by hand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product
from typing import Any

from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, combine, rewrite, symmetric
from ...terms.arithmetic import Add, Div, Mul, Quantity, equation
from ...terms.base import replace
from ...terms.events import conjunction, conjuncts, disjunction, opposite
from ...terms.means import Covariance, Mean, Variance
from ...terms.quantities import Measure, Prob, probabilities
from ...theory.tools.algebra import restate, transitive
from ...theory.tools.chain import Context, Rule
from ...theory.tools.guards import NotShown
from ..facts.means import moments
from ..sizes import FEW_EVENTS


def backwards(rule: Rule, part: Quantity, context: Context, options: Mapping[str, Any]) -> Iterator[Theorem]:
    """Find what the rule would turn into this part, or into some of its terms or factors."""
    for start in dict.fromkeys(_origins(part)):
        for arguments in rule.ways(start, context, **options):
            with suppress(NotShown):
                if (folded := _folded(part, rule(start, context, **arguments))) is not None:
                    yield folded


def _folded(part: Quantity, theorem: Theorem) -> Theorem | None:
    start, formula = theorem.relation.parts
    if normal(formula) == normal(part):
        return restate(equation(part, start), theorem)
    if not (isinstance(part, Add | Mul) and type(formula) is type(part)):
        return None
    wanted, first = Counter(map(normal, formula.parts)), None
    kept: list[Quantity] = []
    for arg in part.parts:
        if wanted[normal(arg)] > 0:
            wanted[normal(arg)] -= 1
            first = len(kept) if first is None else first
        else:
            kept.append(arg)
    if +wanted:
        return None
    grouped = part.with_parts(*kept[:first], formula, *kept[first:])
    return transitive(combine(equation(part, grouped)), rewrite(grouped, [symmetric(theorem)]))


def _moment_origins(part: Quantity) -> Iterator[Quantity]:
    """The means and variances that can be made from the numbers of those in the part."""
    means = [moment for moment in moments(part) if isinstance(moment, Mean)]
    if means:
        yield Mean(replace(part, {mean: mean.number for mean in means}, stop=Measure), means[0].given)
    for mean in means[: 2 * FEW_EVENTS]:
        yield from (Mean(mean.number), Variance(mean.number, mean.given))
    for first, second in combinations(means[:FEW_EVENTS], 2):
        yield Covariance(first.number, second.number, first.given)


def _origins(part: Quantity) -> Iterator[Quantity]:
    """The probabilities that can be made from the events of one or two of those in the part."""
    yield from _moment_origins(part)
    probs = probabilities(part)[: 2 * FEW_EVENTS]
    for chosen in (*([prob] for prob in probs), *combinations(probs, 2), probs):
        events = list({event: None for prob in chosen for side in prob.parts for event in conjuncts(side)})
        if len(events) > FEW_EVENTS:
            continue
        for sides in product((0, 1, 2), repeat=len(events)):
            event, given = ([e for e, side in zip(events, sides, strict=True) if side == wanted] for wanted in (0, 1))
            if event and sides.count(2) <= 1:
                condition = conjunction(given)
                yield from (Prob(conjunction(event), condition), Prob(disjunction(event), condition))
                yield Prob(conjunction([*event[:-1], opposite(event[-1])]), condition)
                yield Prob(opposite(conjunction(event)), condition)
    match part.parts[0] if isinstance(part, Mul) else None:
        case Div(Prob(evidence, first), Prob(same, second)):
            yield Div(Prob(first, evidence), Prob(second, same))
