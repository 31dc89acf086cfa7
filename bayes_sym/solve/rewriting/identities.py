"""An equation proved by a few named lemmas, which reads better than any algebra."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...clock import watched
from ...conversion import as_quantity
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import Parameter, Quantity, Relation, equation
from ...terms.base import Term, replace
from ...terms.events import OMEGA, Conditionable, Or, YesNo, conjuncts, variables
from ...terms.quantities import Measure, Prob, measures, probabilities
from ...theory.addition import complement
from ...theory.course import LEMMAS
from ...theory.definition import definition
from ...theory.independence import independence
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain, Context, Rule
from ...theory.tools.guards import Guards, NotShown, substituted_in
from ...theory.tools.venn import other_case
from ...verdict.evidence import Proof, Step
from ..facts.means import moments
from .rewriter import Rewriter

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
        for arguments in rule.ways(term, context):
            with suppress(NotShown):
                yield rule, rule(term, context, **arguments)


def unwanted(quantity: Quantity, familiar: set[Poly]) -> list[Measure]:
    return [prob for prob in measures(quantity) if normal(prob) not in familiar]


def by_named_lemmas(solver: Rewriter, goal: Relation) -> Proof | None:
    """Rewrite the shorter side, or else the one with more conditions."""
    if goal.sign != "=" or moments(goal):
        return None
    start, target = sorted(goal.parts, key=_size)
    chain = _rewritten(solver, start, target)
    return Proof(restate(goal, chain.theorem), chain.steps) if chain else None


def _size(side: Quantity) -> tuple[int, int]:
    return len(probabilities(side)), -sum(len(conjuncts(prob.given)) for prob in probabilities(side))


def _rewritten(solver: Rewriter, start: Quantity, target: Quantity) -> Chain | None:
    """Each step takes the lemma that leaves fewest probabilities that the target lacks."""
    familiar = set(map(normal, probabilities(target)))
    if not probabilities(start) or len(familiar) > MOST_PROBABILITIES:
        return None
    guards = Guards(solver.known.values())
    context, chain = Context(guards, causes_in([target]), solver.index.split), Chain(start)
    for _ in range(MOST_STEPS):
        if not (left := unwanted(chain.current, familiar)):
            break
        options = applications(left[0], context)
        best = None
        for rule, theorem in options:
            count = len(unwanted(theorem.right, familiar))
            if best is None or count < best[0]:
                best = count, rule, theorem
            if not count:
                break
        if best is None or (best[0] >= len(probabilities(best[2].right)) and best[1] is not independence):
            best = _by_neither(left[0], context, familiar)
        if best is None:
            return None
        chain.then(best[1].name, substituted_in(chain.current, [best[2]], guards), best[1].title)
    if not chain.steps or unwanted(chain.current, familiar):
        return None
    if normal(chain.current) == normal(target):
        # To name the very theorem that is to be proved would be no proof.
        if len(chain.steps) == 1 and isinstance(start, Prob) and (own := _own_proof(chain, context)):
            chain = own
        chain.written(target)
    else:
        try:
            chain.then("algebra", guards.identity(equation(chain.current, target)), Text("simplifying"))
        except NotShown:
            return None
    for theorem in guards.known.values():
        solver.learn(theorem)
    return chain


def _by_neither(prob: Quantity, context: Context, familiar: set[Poly]) -> tuple[int, Rule, Theorem] | None:
    """A union as the complement of "neither", if independence then leaves nothing unwanted."""
    if isinstance(prob, Prob) and isinstance(prob.event, Or):
        neither = Prob(other_case(prob.event), prob.given)
        if any(not unwanted(found.right, familiar) for _, found in applications(neither, context, [independence])):
            return 1, complement, complement(prob, context, rest=[neither.event])
    return None


def _own_proof(chain: Chain, context: Context) -> Chain | None:
    """The steps of the lemma that is a chain's one step."""
    (step,) = chain.steps
    rule = next(rule for rule in LEMMAS if rule.name == step.rule)
    for arguments in rule.ways(chain.start, context):
        with suppress(NotShown):
            if (own := rule.proof(chain.start, context, **arguments)).current is chain.current:
                return own if rule not in (independence, definition) else None
    return None


def by_the_definition(solver: Rewriter, goal: Relation) -> Proof | None:
    """Write out each conditional probability, and bring both sides to one fraction in lowest terms."""
    probs = probabilities(goal)
    if goal.sign != "=" or all(prob.given is OMEGA for prob in probs) or len(probs) > MOST_PROBABILITIES:
        return None
    steps: list[Step] = []
    try:
        theorem = Guards(solver.known.values()).identity(goal)
        for side in goal.parts:
            chain = by_definitions(side, solver)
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


def by_definitions(quantity: Quantity, solver: Rewriter) -> Chain:
    unfolded = [definition(prob, solver.context) for prob in probabilities(quantity) if prob.given is not OMEGA]
    return Chain(quantity).then("definition", substituted_in(quantity, unfolded, solver), definition.title)


@watched
def one_fraction(quantity: Quantity) -> Quantity:
    spellings = {normal(prob): prob for prob in reversed(measures(quantity))}
    stand_ins = {prob: Parameter(f"\0{position}") for position, prob in enumerate(spellings.values())}
    plain = replace(quantity, {prob: stand_ins[spellings[normal(prob)]] for prob in measures(quantity)})
    return replace(as_quantity(plain.to_sympy().factor()), {name: prob for prob, name in stand_ins.items()})
