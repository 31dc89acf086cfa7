"""An equation proved by a few named lemmas, which reads better than any algebra."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..derivation.steps import Chain
from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import Theorem, rewrite
from ..language import Text
from ..lemmas.algebra import restate
from ..lemmas.conditional import definition
from ..lemmas.guards import Guards, NotShown, carry_denominators
from ..terms.base import Term, replace
from ..terms.conversion import as_quantity, to_sympy
from ..terms.events import OMEGA, Conditionable, YesNo, conjuncts, variables
from ..terms.quantities import Parameter, Prob, Quantity, probabilities
from ..terms.statements import Relation, equation
from .general.premise import Proof
from .rules import LEMMAS, Context, Rule, independence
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
    """Rewrite the shorter side, or else the one with more conditions."""
    start, target = sorted(goal.args, key=_size)
    chain = _rewritten(solver, start, target)
    return Proof(restate(goal, chain.theorem), chain.steps) if chain else None


def _size(side: Quantity) -> tuple[int, int]:
    return len(probabilities(side)), -sum(len(conjuncts(prob.given)) for prob in probabilities(side))


def _rewritten(solver: Textbook, start: Quantity, target: Quantity) -> Chain | None:
    """Each step takes the lemma that leaves fewest probabilities that the target lacks."""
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
        if best is None or (best[0] >= len(probabilities(best[2].claim.right)) and best[1] is not independence):
            return None
        carry_denominators(guards, chain.current, [best[2]])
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
    for theorem in guards.known.values():
        solver.learn(theorem)
    return chain


def by_the_definition(solver: Textbook, goal: Relation) -> Proof | None:
    """Write out each conditional probability, and bring both sides to one fraction in lowest terms."""
    if all(prob.given is OMEGA for prob in probabilities(goal)) or len(probabilities(goal)) > MOST_PROBABILITIES:
        return None
    guards, steps = Guards(solver.known.values()), []
    try:
        theorem = guards.identity(goal)
        for side in goal.args:
            unfolded = [definition(prob, guards) for prob in probabilities(side) if prob.given is not OMEGA]
            carry_denominators(solver, side, unfolded)
            chain = Chain(side).then("definition", rewrite(side, unfolded), Text("definition"))
            with suppress(NotShown):
                chain.then(
                    "algebra",
                    solver.identity(equation(chain.current, one_fraction(chain.current))),
                    Text("simplifying"),
                )
            steps += chain.steps
    except NotShown:
        return None
    return Proof(theorem, steps)


def one_fraction(quantity: Quantity) -> Quantity:
    spellings = {normal(prob): prob for prob in reversed(probabilities(quantity))}
    stand_ins = {prob: Parameter(f"\0{position}") for position, prob in enumerate(spellings.values())}
    plain = replace(quantity, {prob: stand_ins[spellings[normal(prob)]] for prob in probabilities(quantity)})
    return replace(as_quantity(to_sympy(plain).factor()), {name: prob for prob, name in stand_ins.items()})
