"""Names a mistake, but only when undoing it makes the step true."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ...clock import tick
from ...kernel.evaluator import Distribution, Undefined
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.working import HALF, Move, fails_in, last_unit, numerals
from ...lemmas.guards import NotShown
from ...terms.base import replace
from ...terms.events import conjuncts, variables
from ...terms.quantities import ONE, Add, Mul, Num, Prob, Quantity, parameters, probabilities
from ...terms.statements import conditions
from ..general.premise import Proof
from ..general.setting import only
from ..inquiry import Inquiry
from ..tasks.general_value import constant_value
from ..witness.points import EFFORTS
from .edits import UNDOING, at_each_place
from .misquoted import swaps
from .slips import made
from .steps import Passed, follows

MOST_EDITS = 200


class Mistake(NamedTuple):
    kind: str
    corrected: Move | None


def name_mistake(inquiry: Inquiry, move: Move, counterexample: Distribution) -> Mistake | None:
    # An edit that is true whatever the numbers is a likelier story than one that happens to fit these.
    if found := _fitting(inquiry, move, counterexample):
        return found
    # Of two that give the same value, it is the one that also gives the written form.
    for kind in UNDOING if move.after.args and not probabilities(move.after) else ():
        if _is_made(kind, inquiry, move, counterexample, in_form=True):
            return Mistake(kind, _with_value(inquiry, move))
    for kind in UNDOING:
        for undone in _undone(kind, move):
            if _is_true(inquiry, undone, counterexample):
                return Mistake(kind, undone)
        if not probabilities(move.after) and _is_made(kind, inquiry, move, counterexample):
            return Mistake(kind, _with_value(inquiry, move))
    for kind in UNDOING if probabilities(move.after) else ():
        if _is_made(kind, inquiry, move, counterexample):
            return Mistake(kind, _with_value(inquiry, move))
    is_near = _is_near(move, counterexample) and (corrected := _with_value(inquiry, move))
    # A near miss on a given number is a wrong value. On one that had to be worked out, it is bad rounding.
    is_given = isinstance(move.before, Prob) and (known := inquiry.textbook.value(move.before)) and known.fact
    if not (is_near and isinstance(move.after, Num) and not is_given):
        for undone in _with_right_values(inquiry, move):
            if _is_true(inquiry, undone, counterexample):
                return Mistake("wrong-value", undone)
    for written, meant, undone in swaps(inquiry, move, counterexample) if probabilities(move.before) else ():
        if _is_true(inquiry, undone, counterexample):
            return Mistake("rounding" if abs(written.value - meant) < last_unit(written) else "wrong-value", undone)
    if is_near:
        return Mistake("rounding", corrected or None)
    return (
        Mistake("arithmetic", _with_value(inquiry, move))
        if _is_numeric(move.before) and _is_numeric(move.after)
        else None
    )


def _is_made(kind: str, inquiry: Inquiry, move: Move, example: Distribution, in_form: bool = False) -> bool:
    """Whether the step would be true of what the mistake makes of a lone probability."""
    if not isinstance(move.before, Prob):
        return False
    # A lone number shows no sum.
    causes = [] if isinstance(move.after, Num) else list(inquiry.knowledge.ancestors(variables(move.before)))
    slips = list(islice(made(kind, move.before, causes), MOST_EDITS))
    if in_form:
        numeric = {slipped: replace(slipped, dict.fromkeys(probabilities(slipped), ONE)) for slipped in slips}
        slips = [slipped for slipped in slips if _outline(numeric[slipped]) == _outline(move.after)]
    return any(_is_true(inquiry, move._replace(before=slipped), example) for slipped in slips)


def coincidence(inquiry: Inquiry, move: Move) -> str | None:
    """The mistake that a true step fits, if it holds only for these numbers while its correction holds for all."""
    found = inquiry.knowledge.shared.setdefault(coincidence, {})
    if move not in found and move.sign == "=" and (general := _without_numbers(inquiry, move)):
        other = general.knowledge is not inquiry.knowledge and follows(general, move, EFFORTS[:1])
        mistake = _fitting(inquiry, move, other) if isinstance(other, Distribution) else None
        found[move] = mistake.kind if mistake else None
    return found.get(move)


def _without_numbers(inquiry: Inquiry, move: Move) -> Inquiry | None:
    """The inquiry into a step between formulas, on only those facts that give no probability a value."""
    if not probabilities(move.after) or not probabilities(move.before):
        return None
    knowledge = inquiry.knowledge
    if _without_numbers not in knowledge.shared:
        # A probability of 0 or 1 says that events exclude or imply each other, which is no accident of the numbers.
        numeric = {g.statement for g in knowledge.givens if g.is_direct and normal(g.value).constant not in (0, 1)}
        shape = only(knowledge, [s for s in knowledge.statements if s not in numeric]) if numeric else knowledge
        knowledge.shared[_without_numbers] = shape
    general = Inquiry(knowledge.shared[_without_numbers], [move.before, move.after])
    return general if general.witness else None


def _fitting(inquiry: Inquiry, move: Move, example: Distribution) -> Mistake | None:
    if general := _without_numbers(inquiry, move):
        for kind in UNDOING:
            for undone in _undone(kind, move):
                if _is_true(general, undone, example) and _is_true(inquiry, undone, inquiry.example):
                    return Mistake(kind, undone)
    return None


def _undone(kind: str, move: Move) -> Iterator[Move]:
    events = {
        part: None
        for prob in probabilities(move.before) + probabilities(move.after)
        for side in prob.args
        for part in conjuncts(side)
    }
    edited = dict.fromkeys(islice(UNDOING[kind](move.after, list(events)), MOST_EDITS))
    # An edit that only gives the left side back is true, but shows no correction.
    for after in sorted(edited, key=lambda after: normal(after) == normal(move.before)):
        if after is not move.after:
            yield move._replace(after=after)


def _is_true(inquiry: Inquiry, move: Move, example: Distribution) -> bool:
    tick()
    sides = move.before, move.after
    with suppress(Undefined, Refusal, NotShown):
        # Most edits already fail in the example, which is far quicker to see than anything else.
        if all(map(example.holds, conditions(move.exactly))) and fails_in(move, example):
            return False
        trial = Inquiry(inquiry.knowledge, [*inquiry.terms, *sides], [*inquiry.conditions, *conditions(move.exactly)])
        return trial.witness is not None and isinstance(follows(trial, move, EFFORTS[:2]), Passed)
    return False


def _is_numeric(term: Quantity) -> bool:
    return not (probabilities(term) or parameters(term))


def _is_near(move: Move, counterexample: Distribution) -> bool:
    """Whether the step would hold if each decimal could be off by a whole unit, or a lone one were after ≈."""
    looser = move._replace(slack=Fraction(1))
    if move.sign == "=" and isinstance(move.after, Num) and not looser.may_be_rounded:
        looser = move._replace(sign="≈", slack=HALF)
    with suppress(Undefined):
        return any(map(last_unit, numerals(move.after))) and not fails_in(looser, counterexample)
    return False


def _value(inquiry: Inquiry, quantity: Quantity) -> Quantity | None:
    """As the facts have it, where they do."""
    with suppress(NotShown):
        if known := inquiry.textbook.evaluate(quantity):
            return known.value
    proof = constant_value(inquiry, quantity, inquiry.example, EFFORTS[:1])
    return proof.theorem.claim.right if isinstance(proof, Proof) else None


def _with_value(inquiry: Inquiry, move: Move) -> Move | None:
    value = _value(inquiry, move.before)
    return None if value is None else Move(move.before, "=", value)


def _with_right_values(inquiry: Inquiry, move: Move) -> Iterator[Move]:
    """The step with the right value for each probability that it replaces by a number."""
    gone = [
        prob for prob in probabilities(move.before) if normal(prob) not in set(map(normal, probabilities(move.after)))
    ]
    values = {prob: value for prob in gone if (value := _value(inquiry, prob)) is not None}
    right = replace(move.before, values, stop=Prob)
    if values and _outline(right) == _outline(move.after):
        yield Move(move.before, "=", right)

    def others(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Num):
            yield from (value for value in dict.fromkeys(values.values()) if value is not part)

    yield from (move._replace(after=after) for after in islice(at_each_place(move.after, others), MOST_EDITS))


def _outline(term: Quantity) -> object:
    """The shape of an expression, whatever its numbers and the order of its terms and factors."""
    if isinstance(term, Num):
        return Num
    if isinstance(term, Prob) or not term.args:
        return normal(term)
    parts = map(_outline, term.args)
    return type(term), frozenset(Counter(parts).items()) if isinstance(term, Add | Mul) else tuple(parts)
