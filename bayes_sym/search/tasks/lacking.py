"""What a problem lacks, when its facts leave the answer open."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from fractions import Fraction
from itertools import combinations, islice, product

from ...clock import OutOfTime, seconds_left, time_limit
from ...kernel import certify
from ...kernel.evaluator import Distribution, Undefined
from ...kernel.reals import Real, limit, sign
from ...language import Text
from ...lemmas.guards import NotShown
from ...problem.facts import Fact
from ...terms.draws import source_of
from ...terms.events import OMEGA, Conditionable, Variable, YesNo, conjunction, opposite, variables
from ...terms.quantities import Prob, Quantity, number, parameters, probabilities
from ...terms.statements import Group, Independence, Statement, equation
from ..general.premise import Proof
from ..general.regions import TooLarge
from ..inquiry import Inquiry
from ..knowledge import Knowledge, key_of
from ..witness.points import EFFORTS
from .general_value import constant_value

SECONDS = 1.0
MOST_CANDIDATES = 12


def what_is_lacking(inquiry: Inquiry, quantity: Quantity, low: Distribution, high: Distribution) -> list[Text]:
    found = list(_likely_slips(inquiry))
    with suppress(OutOfTime), time_limit(min(SECONDS, seconds_left() / 2)):
        found += islice(_quantities(inquiry, quantity, low, high), 1)
        for statement in islice(_independences(inquiry, quantity), MOST_CANDIDATES):
            if (value := _settled(inquiry, quantity, statement)) is not None:
                found.append(
                    Text(
                        "Stating {fact} would settle it: then {answer}.",
                        fact=statement,
                        answer=equation(quantity, value),
                    )
                )
                break
    return found


def _likely_slips(inquiry: Inquiry) -> Iterator[Text]:
    terms = (*inquiry.knowledge.statements, *inquiry.terms)
    uses = Counter(thing for term in terms for thing in (*map(source_of, variables(term)), *parameters(term)))
    names = {
        name: None
        for thing in uses
        for name in (thing.name, *(thing.values if type(thing) is Variable else ()))
        if name
    }
    for thing, count in uses.items():
        if count == 1 and type(thing) is not Variable and len(thing.name) > 1:
            # T1 and T2 are alike on purpose.
            others = [name for name in names if name.rstrip("0123456789") != thing.name.rstrip("0123456789")]
            if close := get_close_matches(
                thing.name.lower(), by_lower := {name.lower(): name for name in others}, 1, 0.65
            ):
                yield Text("{name} appears only once. Did you mean {other}?", name=thing.name, other=by_lower[close[0]])


def _settled(inquiry: Inquiry, quantity: Quantity, statement: Statement) -> Quantity | None:
    """The quantity's certified value, if one more fact fixes it."""
    knowledge = Knowledge([*inquiry.knowledge.facts, Fact(0, (statement,))])
    trial = Inquiry(knowledge, [quantity])
    with suppress(TooLarge, NotShown):
        if trial.witness and isinstance(proof := constant_value(trial, quantity, trial.witness, EFFORTS[:1]), Proof):
            working = trial.working([], proof.theorem)
            return certify.solved(knowledge.certified, [quantity], [proof.theorem], trial.witness, working).values[0]
    return None


def _quantities(inquiry: Inquiry, quantity: Quantity, low: Distribution, high: Distribution) -> Iterator[Text]:
    asked = (
        {key_of(p) for p in (quantity, Prob(opposite(quantity.event), quantity.given))}
        if isinstance(quantity, Prob)
        else set()
    )
    fresh = (
        c
        for c in dict.fromkeys(_candidates(inquiry, quantity))
        if c is not quantity and not (isinstance(c, Prob) and key_of(c) in asked)
    )
    tried = 0
    for candidate in fresh:
        with suppress(Undefined):
            # What is the same at both bounds cannot tell them apart.
            ends = [limit(witness.value(candidate)) for witness in (low, high)]
            if any(end is None or isinstance(end, Real) for end in ends) or not sign(ends[0] - ends[1]):
                continue
            facts = [equation(candidate, number(Fraction(ends[0] + share * ends[1], 1 + share))) for share in (1, 6)]
            if (value := _settled(inquiry, quantity, facts[0])) is not None and _settled(
                inquiry, quantity, facts[1]
            ) is not None:
                yield Text(
                    "Knowing {quantity} would settle it: {fact} would give {answer}.",
                    quantity=candidate,
                    fact=facts[0],
                    answer=equation(quantity, value),
                )
            if (tried := tried + 1) > MOST_CANDIDATES:
                return


def _candidates(inquiry: Inquiry, quantity: Quantity) -> Iterator[Quantity]:
    """Parameters, priors, the missing rows of conditional tables, and then other probabilities of the task's events."""
    knowledge, relevant = inquiry.knowledge, inquiry.general.relevant
    yield from (parameter for term in (quantity, *relevant) for parameter in parameters(term))
    sources = {source_of(variable): None for term in (quantity, *relevant) for variable in variables(term)}
    mentioned = list(sources)[:MOST_CANDIDATES]
    for variable in sorted(mentioned, key=lambda variable: len(knowledge.parents.get(variable, ()))):
        for cases in islice(
            product(*(parent.events for parent in knowledge.parents.get(variable, ()))), MOST_CANDIDATES
        ):
            yield from (Prob(event, conjunction(cases)) for event in variable.events[:-1][:MOST_CANDIDATES])
    for prob in probabilities(quantity):
        yield prob.joint
        if prob.given is not OMEGA:
            yield from (Prob(prob.given), *(Prob(prob.given, case) for case in prob.event.cases))
    for first, second in combinations(mentioned, 2):
        a, b = first.events[0], second.events[0]
        yield from (Prob(conjunction([a, b])), Prob(b, a), Prob(a, b))


def _independences(inquiry: Inquiry, quantity: Quantity) -> Iterator[Independence]:
    """Independence of the task's events, given what the facts describe them in terms of."""

    def member(variable: Variable) -> Conditionable:
        return variable.events[0] if isinstance(variable, YesNo) else variable

    parents, own = inquiry.knowledge.parents, variables(quantity)
    effects = [variable for variable in own if parents.get(variable)]
    causes = {cause: None for effect in effects for cause in parents[effect] if cause not in effects}
    if len(effects) > 1 and causes:
        yield Independence(OMEGA, Group(*map(member, causes)), *(Group(member(effect)) for effect in effects))
    if len(own) > 1 and not effects:
        yield Independence(OMEGA, Group(), *(Group(member(variable)) for variable in own))
