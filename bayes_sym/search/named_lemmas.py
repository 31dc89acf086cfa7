"""An equation proved by a few named lemmas, which reads better than any algebra."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..derivation.steps import Chain
from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import Theorem, rewrite
from ..language import Text
from ..lemmas.algebra import restate
from ..lemmas.guards import Guards, NotShown
from ..terms.base import Term
from ..terms.events import Conditionable, YesNo, conjuncts, variables
from ..terms.quantities import Prob, Quantity, probabilities
from ..terms.statements import Relation, equation
from .general.premise import Proof
from .rules import LEMMAS, Context, Rule
from .textbook.solver import Textbook

MOST_STEPS = 4
MOST_PROBABILITIES = 40
MOST_CASES = 30


def causes_in(terms: Sequence[Term]) -> list[Conditionable]:
    """The variables, and the compound conditions, that the terms mention."""
    found: dict[Conditionable, None] = {}
    for term in terms:
        found.update(
            {v.events[0] if isinstance(v, YesNo) else v: None for v in variables(term) if len(v.values) <= MOST_CASES}
        )
        found.update(
            {p.given: None for p in probabilities(term) if len(conjuncts(p.given)) == 1 and len(variables(p.given)) > 1}
        )
    return list(found)


def applications(term: Quantity, context: Context, rules: Sequence[Rule] = LEMMAS) -> Iterator[tuple[Rule, Theorem]]:
    for rule in rules:
        for way in rule.ways(term, context):
            with suppress(NotShown):
                yield rule, way()


def strangers(quantity: Quantity, familiar: set[Poly]) -> list[Prob]:
    return [prob for prob in probabilities(quantity) if normal(prob) not in familiar]


def by_named_lemmas(solver: Textbook, goal: Relation) -> Proof | None:
    """Rewrite the shorter side, each time by the lemma that leaves fewest probabilities that the other side lacks."""
    start, target = sorted(goal.args, key=lambda side: len(probabilities(side)))
    familiar = set(map(normal, probabilities(target)))
    if not probabilities(start) or len(familiar) > MOST_PROBABILITIES:
        return None
    guards = Guards(solver.known.values())
    context, chain = Context(guards, solver.knowledge, causes_in([target])), Chain(start)
    for _ in range(MOST_STEPS):
        if not (left := strangers(chain.current, familiar)):
            break
        options = applications(left[0], context)
        best = None
        for rule, theorem in options:
            count = len(strangers(theorem.claim.right, familiar))
            if best is None or count < best[0]:
                best = count, rule, theorem
            if not count:
                break
        if best is None or best[0] >= len(probabilities(best[2].claim.right)):
            return None
        chain.then(best[1].name, rewrite(chain.current, [best[2]]), best[1].title)
    if not chain.steps or strangers(chain.current, familiar):
        return None
    if normal(chain.current) == normal(target):
        last = chain.steps.pop()
        chain.steps.append(last._replace(theorem=restate(equation(start, target), last.theorem)))
    else:
        try:
            chain.then("algebra", guards.identity(equation(chain.current, target)), Text("simplifying"))
        except NotShown:
            return None
    return Proof(restate(goal, chain.theorem), chain.steps)
