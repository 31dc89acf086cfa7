"""Tells a wrong number from a rounded one. Slack alone would let 0.94 pass for a given 0.95."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...clock import tick
from ...kernel.evaluator import Distribution, Undefined
from ...kernel.refusal import Refusal
from ...kernel.working import Move, fails_in, last_unit, numerals
from ...terms.base import subterms
from ...terms.quantities import Num, Prob, Quantity, number
from ..inquiry import Inquiry
from .edits import at_each_place

MOST_GIVENS = 40


class Swap(NamedTuple):
    """A step that is exact in the witness once `meant` stands for `written`."""

    written: Num
    meant: Fraction
    corrected: Move


def as_meant(inquiry: Inquiry, move: Move) -> Move:
    """The step with no slack, if it is off by a number of the problem that was put in wrongly and not just rounded."""
    witness = inquiry.example
    with suppress(Undefined, Refusal):
        if move.may_be_rounded and not witness.holds(move.exactly) and not fails_in(move, witness):
            found = [(move.stands_for(swap.written), swap.meant) for swap in swaps(inquiry, move, witness)]
            if found and not any(low <= meant <= high for (low, high), meant in found):
                return move._replace(slack=Fraction(0))
    return move


def swaps(inquiry: Inquiry, move: Move, witness: Distribution) -> Iterator[Swap]:
    if isinstance(move.after, Num):
        return
    known = dict.fromkeys(_known_values(inquiry, move, witness))
    for written in filter(last_unit, dict.fromkeys(numerals(move.after))):
        for meant in known:
            for after in at_each_place(move.after, partial(_put, number(meant), written)):
                tick()
                if witness.holds((corrected := move._replace(after=after)).exactly):
                    yield Swap(written, meant, corrected)


def _put(meant: Num, written: Num, part: Quantity) -> Iterator[Quantity]:
    if part is written:
        yield meant


def _known_values(inquiry: Inquiry, move: Move, witness: Distribution) -> Iterator[Fraction]:
    """The given numbers and their complements, and the values of the parts of the line above."""
    for given in inquiry.knowledge.givens[:MOST_GIVENS]:
        if isinstance(given.value, Num):
            yield from (given.value.value, 1 - given.value.value)
    for part in subterms(move.before, stop=Prob):
        for term in (part, part.joint, Prob(part.given)) if isinstance(part, Prob) else (part,):
            if isinstance(term, Quantity):
                with suppress(Undefined, Refusal):
                    if isinstance(value := witness.value(term), int | Fraction):
                        yield Fraction(value)
