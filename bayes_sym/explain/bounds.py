"""The working for a value that the facts leave open, and the sentences on its bounds."""

from collections.abc import Iterator, Sequence

from ..conversion import as_value
from ..evaluator.distribution import Distribution
from ..kernel.polynomial import normal
from ..language import Joined, Text
from ..terms.arithmetic import ZERO, Quantity, Relation, Statement, equation
from ..terms.events import OMEGA, And, Not, opposite
from ..terms.quantities import Prob
from ..theory.tools.writing import are_decimals, in_decimals
from ..verdict.outcome import Outcome
from ..verdict.working import Line
from .distributions import as_facts, possible_ones
from .hints import what_is_lacking
from .items import Piece, Shown
from .working import Working, says_no_more

MOST_NAMED = 8
SIDES = (Text("lower"), Text("upper"))


def bounds_working(working: Working, outcome: Outcome) -> Iterator[Piece]:
    """On a board, the verdict states each bound and says when it is reached."""
    arguments = iter(outcome.arguments)
    for bound, witness in zip(outcome.bounds, outcome.witnesses, strict=True):
        if bound is not None:
            pieces = working.of_a_claim(next(arguments))
            match pieces:
                case [_, *_, Shown(last)] if not working.is_full and says_no_more(last):
                    pieces.pop()  # the verdict says it
            yield from pieces
        if working.is_full:
            yield _how_tight(outcome, bound, witness)
    # With no bound at all there is nothing to prove, but a result always has a step.
    if working.is_full and not outcome.arguments:
        yield Shown(Line("algebra", equation(_asked(outcome), _asked(outcome))))


def _asked(outcome: Outcome) -> Quantity:
    return outcome.quantities[outcome.position]


def _example(outcome: Outcome, witness: Distribution) -> Joined:
    kept = possible_ones(as_facts(outcome.facts, witness, [_asked(outcome)]))
    if are_decimals(outcome.facts.statements) and not witness.is_family:
        kept = list(map(in_decimals, kept))
    return Joined(kept if len(kept) <= MOST_NAMED else [*kept[:MOST_NAMED], "…"])


def _how_tight(outcome: Outcome, bound: Relation | None, witness: Distribution) -> Text:
    quantity, facts = _asked(outcome), _example(outcome, witness)
    if not witness.is_family:
        return Text("This bound is reached when {facts}.", facts=facts)
    value = equation(quantity, as_value(witness.value(quantity)))
    family = Text("for any small ε > 0 the facts allow {facts}, and then {value}", facts=facts, value=value)
    if bound is None:
        return Text("There is no bound on this side: {family}.", family=family)
    return Text("This bound is not reached, but no better one holds: {family}.", family=family)


def when_bounded(outcome: Outcome, hints: Sequence[Outcome]) -> Iterator[Text]:
    """Of the hints, one whose value is a bound says when that is reached."""
    yield _range(outcome)
    ends = [next((hint for hint in hints[::-1] if _reaches(hint, bound)), None) for bound in outcome.bounds]
    if not outcome.model:
        yield from _tightness(outcome, ends)
    yield from what_is_lacking(outcome, [hint for hint in hints if hint not in ends])


def _added(hint: Outcome) -> Statement:
    return hint.facts.listed[-1].statements[0]


def _reaches(hint: Outcome, bound: Relation | None) -> bool:
    return bound is not None and isinstance(_added(hint), Relation) and normal(hint.values[0]) == normal(bound.right)


def _range(outcome: Outcome) -> Text:
    quantity, (low, high) = _asked(outcome), outcome.bounds
    bounds: Relation | Text | None = high if low is None else low
    if bounds is None:
        return Text("The facts put no bound on {quantity}.", quantity=quantity)
    if low is not None and high is not None and high.sign == "<":
        bounds = Text("{before} < {after}", before=low.mirrored, after=high.right)
    elif low is not None and high is not None:
        bounds = Text("{before} ≤ {after}", before=low.mirrored, after=high.right)
    return Text("The facts do not fix {quantity}. All that follows is {bounds}.", quantity=quantity, bounds=bounds)


def _tightness(outcome: Outcome, ends: Sequence[Outcome | None]) -> Iterator[Text]:
    quantity = _asked(outcome)
    when = [_in_words(_added(end)) if end else None for end in ends]
    if all(when):
        yield Text("The lower bound is reached when {low}, and the upper when {high}.", low=when[0], high=when[1])
    elif None not in outcome.bounds and not any(outcome.reached):
        yield Text("Neither bound is reached, but {quantity} comes as close to each as one likes.", quantity=quantity)
    else:
        for side, bound, own, witness in zip(SIDES, outcome.bounds, when, outcome.witnesses, strict=True):
            if bound is not None and witness.is_family:
                yield Text(
                    "The {side} bound is not reached, but {quantity} comes as close to it as one likes.",
                    side=side,
                    quantity=quantity,
                )
            elif bound is not None:
                facts = own or _example(outcome, witness)
                yield Text("The {side} bound is reached when {facts}.", side=side, facts=facts)


def _in_words(fact: Statement) -> Text:
    match fact:
        case Relation("=", Prob(And(parts=(first, Not() as second)), given), value) if given is OMEGA and value is ZERO:
            if not isinstance(first, Not):
                return Text("{first} implies {second}", first=first, second=opposite(second))
    return Text("{claim}", claim=fact)
