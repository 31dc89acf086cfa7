"""What follows from additivity: differences, complements and unions. Each also holds under a condition."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..kernel import axioms
from ..kernel.diagram import FALSE, diagram
from ..kernel.polynomial import Poly, Rational, normal
from ..kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, combine, conjoin, named, reciprocal, signed
from ..language import Text
from ..terms.arithmetic import ONE, ZERO, Div, Neg, Quantity, Relation, equation, total
from ..terms.events import OMEGA, And, Conditionable, Each, Event, Or, conjunction, conjuncts, opposite, variables
from ..terms.quantities import Prob, probabilities
from ..terms.statements import Row
from .tools.algebra import Weighted, atom_of, divide_out, restate, transitive
from .tools.chain import Arguments, Chain, Context, splits, theorem
from .tools.guards import Guards, event_of, joint_form, monotone
from .tools.venn import both, regions, unnamed, within

MOST_IN_A_UNION = 5


def _by_cases(
    prob: Prob, context: Context, over: Conditionable | None = None, *, parts: Sequence[Event] | None = None
) -> Iterator[Arguments]:
    if parts is not None:
        yield {"parts": parts}
    elif isinstance(over, Each):
        yield {"parts": over}
    elif over is not None:
        yield {"parts": [conjunction([unnamed(prob.event), case]) for case in over.cases]}
    else:
        for cause in context.causes:
            if not set(variables(cause)) <= set(variables(prob)):
                yield from _by_cases(prob, context, cause)


@theorem("additivity", Text("additivity"), Text("something to sum over"), _by_cases)
def additivity(prob: Prob, context: Context, parts: Sequence[Event] | Each) -> Chain:
    """P(A) = P(A1) + … + P(An), for exclusive parts that make up A. With no parts, P(∅) = 0."""
    chain = Chain(prob, context)
    if isinstance(parts, Each):
        return chain.then(
            "additivity", axioms.additivity_over(prob.event, parts), Text("additivity over the partition")
        )
    if prob.given is OMEGA:
        split = axioms.additivity(prob.event, parts)
    else:
        terms = [Prob(part, prob.given) for part in parts]
        axiom = axioms.additivity(prob.joint.event, [term.joint.event for term in terms])
        split = from_joint(equation(prob, total(terms)), prob.given, context.guards, axiom)
    if len(parts) != 2:
        return chain.then("additivity", split, Text("additivity"))
    reason = Text("additivity, as {first} and {second} are exclusive", first=parts[0], second=parts[1])
    return chain.then("additivity", split, reason)


def _sure(prob: Prob, context: Context) -> Iterator[Arguments]:
    if diagram(prob.given) <= diagram(prob.event):
        yield {}


@theorem("certainty", Text("the event is certain"), Text("an event that is certain"), _sure)
def certainty(prob: Prob, context: Context) -> Chain:
    """P(Ω) = 1."""
    if prob.given is OMEGA:
        sure = axioms.certain(prob.event)
    else:
        sure = from_joint(
            equation(prob, ONE), prob.given, context.guards, combine(equation(prob.joint, Prob(prob.given)))
        )
    return Chain(prob, context).then("certainty", sure, Text("the event is certain"))


def _as_a_difference(
    prob: Prob, context: Context, *, whole: Event | None = None, less: Sequence[Event] = ()
) -> Iterator[Arguments]:
    if whole is not None:
        yield {"whole": whole, "less": less}
        return
    for first, last in splits(prob.event):
        if len(conjuncts(last)) == 1:
            yield {"whole": first, "less": [both(first, opposite(last))]}


@theorem("difference", Text("difference rule"), Text("the probability that two events both happen"), _as_a_difference)
def difference(prob: Prob, context: Context, whole: Event, less: Sequence[Event]) -> Chain:
    """P(A and not B) = P(A) - P(A and B): additivity, solved for one of the parts."""
    (split,) = additivity.proof(Prob(whole, prob.given), context, parts=[*less, prob.event]).steps
    formula = total([Prob(whole, prob.given), *(Neg(Prob(part, prob.given)) for part in less)])
    return Chain(prob, context).then(
        "additivity", combine(equation(prob, formula), [(-1, split.theorem)]), split.reason
    )


def _any(prob: Prob, context: Context) -> Iterator[Arguments]:
    yield {"rest": [opposite(prob.event)]}


@theorem("complement", Text("complement"), Text("a probability"), _any)
def complement(prob: Prob, context: Context, rest: Sequence[Event]) -> Chain:
    """P(A) = 1 - P(not A), where `rest` is "not A" in exclusive parts."""
    return Chain(prob, context).apply(difference, whole=OMEGA, less=rest).apply(certainty)


def _union(prob: Prob, context: Context, over: Conditionable | None = None) -> Iterator[Arguments]:
    event = unnamed(prob.event)
    if over is None and isinstance(event, Or) and len(event.parts) <= MOST_IN_A_UNION:
        yield {"events": event.parts}
    yield from ({"events": way["parts"]} for way in _by_cases(prob, context, over))


@theorem("addition", Text("addition rule"), Text("the probability of a union, or something to sum over"), _union)
def addition(prob: Prob, context: Context, events: Sequence[Event]) -> Chain:
    """P(A or B) = P(A) + P(B) - P(A and B), and inclusion and exclusion for more events."""
    chain, terms = Chain(prob, context), list[Quantity]()
    for size in range(1, len(events) + 1):
        overlaps = [conjunction(chosen) for chosen in combinations(events, size)]
        probs = [Prob(overlap, prob.given) for overlap in overlaps if size == 1 or diagram(overlap) is not FALSE]
        if not probs:
            break
        terms += probs if size % 2 else map(Neg, probs)
    if len(terms) == len(events):
        return chain.apply(additivity, parts=events)
    if len(events) > 2:
        return chain.then("addition", from_joint(equation(prob, total(terms)), prob.given, context.guards))
    first, second = events
    rest = And(opposite(first), second)
    chain.apply(additivity, parts=[first, rest])
    chain.apply(difference, at=Prob(rest, prob.given), whole=second, less=[first & second])
    return chain.written(total(terms))


def within_null(prob: Prob, null: Theorem, guards: Guards) -> Theorem:
    """P(A) = 0, where A lies within an event of probability 0."""
    joint = prob.joint
    at_most = transitive(monotone(joint.event, event_of(null)), null)
    zero = restate(equation(joint, ZERO), conjoin(at_most, axioms.nonnegative(joint.event)))
    return named("null-event", zero if prob is joint else from_joint(equation(prob, ZERO), prob.given, guards, zero))


def null_joint(prob: Prob, zero: Theorem, guards: Guards) -> Theorem:
    """P(A and B) = 0, from P(A | B) = 0 or from a row of a table that says so."""
    goal = equation(prob.joint, ZERO)
    if prob.given is OMEGA or isinstance(zero.claim, Row):
        return restate(goal, zero)
    form = joint_form(prob, guards.possible(prob.given))
    return combine(goal, [(1, form), (Prob(prob.given), restate(equation(prob, ZERO), zero))])


def from_joint(goal: Relation, given: Event, guards: Guards, parts: Theorem | None = None) -> Theorem:
    """A linear equation between probabilities under one condition C.

    Times P(C) it is one between joint probabilities, which `parts` states or the regions of the Venn diagram show.
    """
    poly = signed(goal).poly
    probs = {atom_of(normal(prob)): prob for prob in probabilities(goal)}
    weights = [(weight, probs[monomial[0]]) for monomial, weight in poly.terms.items() if monomial]
    unit = poly.terms.get((), 0)
    joints = [(weight, prob.joint) for weight, prob in weights] + [(unit, Prob(given))]
    claim = Signed(Poly.sum([(weight, normal(prob)) for weight, prob in joints]), IS_ZERO)
    joint = restate(claim, parts) if parts else _by_regions(claim, joints)
    if given is OMEGA:
        return combine(goal, [(1, joint), (-unit, axioms.certain())])
    condition = guards.possible(given)
    steps: Weighted = [(weight, axioms.definition(prob, condition)) for weight, prob in weights]
    steps += [(Div(ONE, Prob(given)), joint), (-unit, reciprocal(Prob(given), condition))]
    return combine(goal, steps)


def _by_regions(claim: Signed, joints: Sequence[tuple[Rational, Prob]]) -> Theorem:
    cut = regions(prob.event for _, prob in joints) or []
    return combine(claim, [(weight, axioms.additivity(prob.event, within(prob.event, cut))) for weight, prob in joints])


def at_least_zero(prob: Prob, guards: Guards) -> Theorem:
    """P(A | B) ≥ 0."""
    if prob.given is OMEGA:
        return axioms.nonnegative(prob.event)
    condition = guards.possible(prob.given)
    form = joint_form(prob, condition)
    joint = combine(Signed(normal(form.right), SIGNS[">="]), [(1, axioms.nonnegative(prob.joint.event)), (-1, form)])
    return divide_out(Relation(">=", prob, ZERO), condition, joint)


def at_most_one(prob: Prob, guards: Guards) -> Theorem:
    """P(A | B) ≤ 1."""
    other = Prob(opposite(prob.event), prob.given)
    rest = complement(prob, Context(guards), rest=[other.event])
    return combine(Relation("<=", prob, ONE), [(1, rest), (-1, at_least_zero(other, guards))])
