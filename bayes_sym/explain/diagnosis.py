"""Names a mistake, but only when undoing it makes the step true."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ..clock import tick
from ..evaluator.distribution import Distribution, Undefined
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.workspace import remembered
from ..language import Text
from ..solve.constants import constant_value
from ..solve.facts.index import FactIndex
from ..solve.search import Search
from ..solve.tasks.check import Followed, follows, unknowns
from ..solve.tasks.misquoted import swaps
from ..solve.witnesses.points import EFFORTS
from ..terms.arithmetic import ONE, Add, Mul, Num, Operation, Quantity, Relation, Sqrt
from ..terms.base import replace
from ..terms.events import conjuncts, variables
from ..terms.quantities import Measure, Prob, is_constant, measures, probabilities
from ..terms.statements import conditions, own_conditions
from ..theory.tools.chain import edited
from ..theory.tools.guards import NotShown
from ..verdict.evidence import Proof
from ..verdict.outcome import Outcome
from ..verdict.rounding import HALF, Transition, fails_in, last_unit, numerals
from ..verdict.tasks import Check
from .mistakes import MISTAKES

MOST_EDITS = 200


class Fit(NamedTuple):
    kind: str
    corrected: Transition | None


def coincidences(index: FactIndex, outcome: Outcome, question: Check) -> dict[int, Text]:
    """The mistake that each exact step looks like, where it holds only for these numbers."""
    found = {}
    for at, (move, line) in enumerate(outcome.passed):
        if line and (fit := _coincidence((index, move, tuple(own_conditions(question.terms[: at + 2]))))):
            found[at] = MISTAKES[fit.kind].description
    return found


def likely_mistake(index: FactIndex, outcome: Outcome, question: Check, move: Transition) -> Fit | None:
    search = Search(index, unknowns(question.terms), own_conditions(question.terms[: outcome.position + 2]))
    return _name_mistake(search, move, outcome.witnesses[0])


def _name_mistake(search: Search, move: Transition, counterexample: Distribution) -> Fit | None:
    # An edit that is true whatever the numbers is a likelier story than one that happens to fit these.
    if found := _fitting(search, move, counterexample):
        return found
    # Of two that give the same value, it is the one that also gives the written form.
    if move.after.parts and not measures(move.after):
        for kind in MISTAKES:
            if _is_made(kind, search, move, counterexample, in_form=True):
                return Fit(kind, _with_value(search, move))
    for kind in MISTAKES:
        for undone in _undone(kind, move):
            if _is_true(search, undone, counterexample):
                return Fit(kind, undone)
        if not measures(move.after) and _is_made(kind, search, move, counterexample):
            return Fit(kind, _with_value(search, move))
    if measures(move.after):
        for kind in MISTAKES:
            if _is_made(kind, search, move, counterexample):
                return Fit(kind, _with_value(search, move))
    is_near = _is_near(move, counterexample) and (corrected := _with_value(search, move))
    # A near miss on a given number is a wrong value. On one that had to be worked out, it is bad rounding.
    is_given = isinstance(move.before, Measure) and (known := search.rewriter.evaluate(move.before)) and known.fact
    if not (is_near and isinstance(move.after, Num) and not is_given):
        for undone in _with_right_values(search, move):
            if _is_true(search, undone, counterexample):
                return Fit("wrong-value", undone)
    if measures(move.before):
        for written, meant, undone in swaps(search, move, counterexample):
            if _is_true(search, undone, counterexample):
                return Fit("rounding" if abs(written.value - meant) < last_unit(written) else "wrong-value", undone)
    if is_near:
        return Fit("rounding", corrected or None)
    return (
        Fit("arithmetic", _with_value(search, move)) if is_constant(move.before) and is_constant(move.after) else None
    )


def _is_made(kind: str, search: Search, move: Transition, example: Distribution, in_form: bool = False) -> bool:
    """Whether the step would be true of what the mistake makes of a lone probability, or of means."""
    if isinstance(move.before, Prob):
        # A lone number shows no sum.
        causes = [] if isinstance(move.after, Num) else list(search.index.ancestors(variables(move.before)))
        made = MISTAKES[kind].made(move.before, causes)
    else:
        made = MISTAKES[kind].made_with_means(move.before)
    slips = list(islice(made, MOST_EDITS))
    if in_form:
        numeric = {slipped: replace(slipped, dict.fromkeys(measures(slipped), ONE)) for slipped in slips}
        slips = [slipped for slipped in slips if _outline(numeric[slipped]) == _outline(move.after)]
    return any(_is_true(search, move._replace(before=slipped), example) for slipped in slips)


@remembered
def _coincidence(key: tuple[FactIndex, Transition, tuple[Relation, ...]]) -> Fit | None:
    """The mistake that a true step fits, if it holds only for these numbers while its correction holds for all."""
    index, move, assumed = key
    search = Search(index, unknowns([move.before, move.after]), assumed)
    general = _without_numbers(search, move) if move.sign == "=" else None
    if general is None or general.index is index or not search.witness:
        return None
    other = follows(general, move, EFFORTS[:1])
    return _fitting(search, move, other) if isinstance(other, Distribution) else None


def _without_numbers(search: Search, move: Transition) -> Search | None:
    """The search on a step between formulas, with only those facts that give no probability a value."""
    if not measures(move.after) or not measures(move.before):
        return None
    general = Search(_structure(search.index), [move.before, move.after])
    return general if general.witness else None


@remembered
def _structure(index: FactIndex) -> FactIndex:
    # A probability of 0 or 1 says that events exclude or imply each other, which is no accident of the numbers.
    numeric = {g.statement for g in index.givens if g.is_direct and normal(g.value).constant not in (0, 1)}
    return index.only(s for s in index.facts.statements if s not in numeric) if numeric else index


def _fitting(search: Search, move: Transition, example: Distribution) -> Fit | None:
    if general := _without_numbers(search, move):
        for kind in MISTAKES:
            for undone in _undone(kind, move):
                if _is_true(general, undone, example) and _is_true(search, undone, search.example):
                    return Fit(kind, undone)
    return None


def _undone(kind: str, move: Transition) -> Iterator[Transition]:
    events = {
        part: None
        for prob in probabilities(move.before) + probabilities(move.after)
        for side in prob.parts
        for part in conjuncts(side)
    }
    edited = dict.fromkeys(islice(MISTAKES[kind].undone(move.after, list(events)), MOST_EDITS))
    # An edit that only gives the left side back is true, but shows no correction.
    for after in sorted(edited, key=lambda after: normal(after) == normal(move.before)):
        if after is not move.after:
            yield move._replace(after=after)


def _is_true(search: Search, move: Transition, example: Distribution) -> bool:
    tick()
    sides = move.before, move.after
    with suppress(Undefined, Refusal, NotShown):
        # Most edits already fail in the example, which is far quicker to see than anything else.
        if all(map(example.holds, conditions(move.exactly))) and fails_in(move, example):
            return False
        trial = Search(search.index, [*search.terms, *sides], [*search.conditions, *conditions(move.exactly)])
        return trial.witness is not None and isinstance(follows(trial, move, EFFORTS[:2]), Followed)
    return False


def _is_near(move: Transition, counterexample: Distribution) -> bool:
    """Whether the step would hold if each decimal could be off by a whole unit, or a lone one were after ≈."""
    looser = move._replace(slack=Fraction(1))
    if move.sign == "=" and isinstance(move.after, Num) and not looser.may_be_rounded:
        looser = move._replace(sign="≈", slack=HALF)
    with suppress(Undefined):
        return any(map(last_unit, numerals(move.after))) and not fails_in(looser, counterexample)
    return False


def _value(search: Search, quantity: Quantity) -> Quantity | None:
    """As the facts have it, where they do."""
    with suppress(NotShown):
        if known := search.rewriter.evaluate(quantity):
            return known.value
    proof = constant_value(search, quantity, EFFORTS[:1])
    return proof.value if isinstance(proof, Proof) else None


def _with_value(search: Search, move: Transition) -> Transition | None:
    value = _value(search, move.before)
    return None if value is None else Transition(move.before, "=", value)


def _with_right_values(search: Search, move: Transition) -> Iterator[Transition]:
    """The step with the right value for each probability that it replaces by a number."""
    gone = [prob for prob in measures(move.before) if normal(prob) not in set(map(normal, measures(move.after)))]
    values = {prob: value for prob in gone if (value := _value(search, prob)) is not None}
    right = replace(move.before, values, stop=Measure)
    if values and _outline(right) == _outline(move.after):
        yield Transition(move.before, "=", right)

    def others(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Num):
            yield from (value for value in dict.fromkeys(values.values()) if value is not part)

    yield from (move._replace(after=after) for after in islice(edited(move.after, others), MOST_EDITS))


def _outline(term: Quantity) -> object:
    """The shape of an expression, whatever its numbers and the order of its terms and factors."""
    if isinstance(term, Num):
        return Num
    if not isinstance(term, Operation | Sqrt) or not term.parts:
        return normal(term)
    parts = map(_outline, term.parts)
    return type(term), frozenset(Counter(parts).items()) if isinstance(term, Add | Mul) else tuple(parts)
