"""Tells a wrong number from a rounded one. Slack alone would let 0.94 pass for a given 0.95."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...clock import tick
from ...evaluator.distribution import Distribution, Undefined
from ...kernel.refusal import Refusal
from ...terms.arithmetic import Num, Quantity, number
from ...terms.base import subterms
from ...terms.quantities import Prob
from ...theory.tools.chain import edited
from ...verdict.rounding import Transition, fails_in, is_misquoted, last_unit, numerals
from ..search import Search
from ..sizes import FEW_FACTS


class Swap(NamedTuple):
    """A step that is exact in the witness once `meant` stands for `written`."""

    written: Num
    meant: Fraction
    corrected: Transition


def as_meant(search: Search, move: Transition) -> Quantity | None:
    """The right side put right, if a number of the problem was put in wrongly and not just rounded."""
    witness = search.example
    with suppress(Undefined, Refusal):
        if move.may_be_rounded and not witness.holds(move.exactly) and not fails_in(move, witness):
            found = [swap.corrected.after for swap in swaps(search, move, witness)]
            if found and all(is_misquoted(move, meant, witness) for meant in found):
                return found[0]
    return None


def swaps(search: Search, move: Transition, witness: Distribution) -> Iterator[Swap]:
    if isinstance(move.after, Num):
        return
    known = dict.fromkeys(_known_values(search, move, witness))
    for written in filter(last_unit, dict.fromkeys(numerals(move.after))):
        for meant in known:
            for after in edited(move.after, partial(_put, number(meant), written)):
                tick()
                if witness.holds((corrected := move._replace(after=after)).exactly):
                    yield Swap(written, meant, corrected)


def _put(meant: Num, written: Num, part: Quantity) -> Iterator[Quantity]:
    if part is written:
        yield meant


def _known_values(search: Search, move: Transition, witness: Distribution) -> Iterator[Fraction]:
    """The given numbers and their complements, and the values of the parts of the line above."""
    for given in search.index.givens[:FEW_FACTS]:
        if isinstance(given.value, Num):
            yield from (given.value.value, 1 - given.value.value)
    for part in subterms(move.before, stop=Prob):
        for term in (part, part.joint, Prob(part.given)) if isinstance(part, Prob) else (part,):
            if isinstance(term, Quantity):
                with suppress(Undefined, Refusal):
                    if isinstance(value := witness.value(term), int | Fraction):
                        yield Fraction(value)
