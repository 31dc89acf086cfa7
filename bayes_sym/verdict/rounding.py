"""What a step of a chain of working claims, where its decimals may be rounded."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import isqrt
from typing import NamedTuple

from ..evaluator.distribution import CONSTANTS, Distribution, Undefined
from ..evaluator.reals import Number, sign
from ..kernel.theorem import Theorem
from ..terms.arithmetic import Add, Div, Mul, Neg, Num, Pow, Quantity, Relation, Sqrt, number
from ..terms.base import replace, subterms
from ..terms.numerals import CUT_OFF, DECIMAL, SCALES
from ..terms.quantities import Measure

HALF = Fraction(1, 2)
EQUALITIES = ("=", "≈")
_DECIMAL = re.compile(rf"[+-]?({DECIMAL})([%‰]?){CUT_OFF}?")
_ROOT_SCALE = 10**40  # the ends of a square root's span are whole multiples of its inverse

Span = tuple[Fraction, Fraction]


class Transition(NamedTuple):
    """One step: `before sign after`, where the sign may be ≈.

    A rounded decimal in `after` may be off by `slack` units of its last digit. With 0, it is taken as written.
    """

    before: Quantity
    sign: str
    after: Quantity
    slack: Fraction = HALF

    @property
    def exactly(self) -> Relation:
        return Relation("=" if self.sign == "≈" else self.sign, self.before, self.after)

    @property
    def may_be_rounded(self) -> bool:
        return self.sign == "≈" or any(self.stands_for(each) != (each.value,) * 2 for each in numerals(self.after))

    def stands_for(self, numeral: Num) -> Span:
        """After ≈, any decimal may be rounded, and so may a whole number alone. After =, it needs two digits."""
        value, unit = numeral.value, last_unit(numeral)
        if is_cut_off(numeral):
            beyond = max(self.slack - HALF, Fraction(0)) * unit
            return value - beyond, value + unit + beyond
        if numeral is unsigned(self.after) and numeral.bottom == 1 and not numeral.text:
            unit = Fraction(1)
        if self.sign == "≈" or (self.sign == "=" and significant_digits(numeral) > 1):
            return value - self.slack * unit, value + self.slack * unit
        return value, value


def numerals(term: Quantity) -> list[Num]:
    return [part for part in subterms(term, stop=Measure) if isinstance(part, Num)]


def unsigned(term: Quantity) -> Num | None:
    """The numeral of a term that is just one, with or without a minus sign before it."""
    match term:
        case Num():
            return term
        case Neg(Num() as size):
            return size
        case Div(Neg(Num(top, 1, "")), Num(bottom, 1, "")) if bottom > 0:
            return Num(top, bottom)
    return None


def is_cut_off(numeral: Num) -> bool:
    return numeral.text.endswith(CUT_OFF)


def significant_digits(numeral: Num) -> int:
    """Of a decimal. Fractions, whole numbers and recurring decimals are exact, and have none."""
    found = _DECIMAL.fullmatch(numeral.text)
    return len(Decimal(found[1]).as_tuple().digits) if found else 0


def last_unit(numeral: Num) -> Fraction:
    """The place value of a decimal's last digit."""
    if not (found := _DECIMAL.fullmatch(numeral.text)):
        return Fraction(0)
    return Fraction(10) ** int(Decimal(found[1]).as_tuple().exponent) / SCALES.get(found[2], 1)


def span(move: Transition, value: Callable[[Quantity], Number]) -> Span:
    """The least and greatest value that the right side may stand for."""
    return _span(move.after, move, value)


def _span(term: Quantity, move: Transition, value: Callable[[Quantity], Number]) -> Span:
    if isinstance(term, Num):
        return move.stands_for(term)
    if not isinstance(term, Add | Neg | Mul | Div | Pow | Sqrt):
        if not isinstance(exact := value(term), int | Fraction):
            raise Undefined
        return Fraction(exact), Fraction(exact)
    parts = [_span(part, move, value) for part in term.parts]
    (low, high), *rest = parts
    if isinstance(term, Add):
        return sum((part[0] for part in rest), low), sum((part[1] for part in rest), high)
    if isinstance(term, Neg):
        return -high, -low
    if isinstance(term, Pow):
        ends = [end**term.exponent for end in (low, high, min(max(Fraction(0), low), high))]
        return min(ends), max(ends)
    if isinstance(term, Sqrt):
        below, above = (isqrt(int(max(end, Fraction(0)) * _ROOT_SCALE**2)) for end in (low, high))
        return Fraction(below, _ROOT_SCALE), Fraction(above + 1, _ROOT_SCALE)
    for other in rest:
        if isinstance(term, Div) and other[0] <= 0 <= other[1]:
            raise Undefined
        ends = [a / b if isinstance(term, Div) else a * b for a, b in product((low, high), other)]
        low, high = min(ends), max(ends)
    return low, high


def within_rounding(move: Transition, values: Sequence[Theorem]) -> list[Relation]:
    """The two bounds that a rounded step claims. `values` fix the probabilities and parameters in its right side."""
    fixed = {
        claim.left: claim.right
        for claim in (theorem.claim for theorem in values)
        if isinstance(claim, Relation) and claim.sign == "="
    }
    low, high = span(move, lambda part: CONSTANTS.value(fixed.get(part, part)))
    return [Relation(">=", move.before, number(low)), Relation("<=", move.before, number(high))]


def fails_in(move: Transition, witness: Distribution) -> bool:
    if not move.may_be_rounded:
        return not witness.holds(move.exactly)
    low, high = span(move, witness.value)
    return sign(witness.value(move.before) - low) < 0 or sign(witness.value(move.before) - high) > 0


def last_equalities(moves: Sequence[Transition]) -> Sequence[Transition]:
    """The steps since the last inequality."""
    start = len(moves)
    while start and moves[start - 1].sign in EQUALITIES:
        start -= 1
    return moves[start:]


def readings(moves: Sequence[Transition]) -> list[Transition]:
    """The last step goes on from the line above or, as a calculator does, from the value that was not yet rounded."""
    run = last_equalities(moves)
    return [moves[-1], moves[-1]._replace(before=run[0].before)] if len(run) > 1 else [moves[-1]]


def conclusion(moves: Sequence[Transition], witness: Distribution) -> Transition | None:
    """What a chain with rounding in it says of the number that it ends in: that it is right to a unit of its last
    digit. After a rounding to one digit there are no more digits to show, so only the exact value is right."""
    run = last_equalities(moves)
    if len(run) < 2 or (size := unsigned(last := run[-1].after)) is None:
        return None
    if all(witness.holds(move.exactly) for move in run[:-1]):
        return None
    is_coarse = any(move.sign == "≈" and fails_in(move._replace(sign="="), witness) for move in run[:-1])
    if is_coarse or not (last_unit(size) or run[-1].sign == "≈"):
        return Transition(run[0].before, "=", number(size.value if size is last else -size.value))
    return Transition(run[0].before, "≈", last, Fraction(1))


def is_inexact_inequality(move: Transition) -> bool:
    """Whether 1/3 > 0.333… depends on the digits that were left off."""
    return move.sign not in EQUALITIES and any(map(is_cut_off, numerals(move.before) + numerals(move.after)))


def is_misquoted(move: Transition, meant: Quantity, witness: Distribution) -> bool:
    """Whether the step is exact with another number for one of its decimals, which is no rounding of that number."""
    changes = {(old, new) for old, new in zip(numerals(move.after), numerals(meant), strict=False) if old is not new}
    if len(changes) != 1 or isinstance(move.after, Num):
        return False
    ((written, right),) = changes
    low, high = move.stands_for(written)
    has_same_form = replace(meant, {right: written}, Measure) is replace(move.after, {right: written}, Measure)
    return has_same_form and not low <= right.value <= high and witness.holds(move._replace(after=meant).exactly)
