"""Certifies the verdict on a chain of working, in which decimals may be rounded."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

from ..terms.numerals import SCALES
from ..terms.quantities import Add, Div, Mul, Neg, Num, Pow, Quantity, number
from ..terms.statements import Relation, Statement
from .certify import CONSTANTS, Facts, Outcome, Working, _checked, _false, _outcome, _witnessed, own_conditions
from .evaluator import Distribution, Undefined
from .reals import Number, sign
from .refusal import Refusal
from .theorem import Theorem

HALF = Fraction(1, 2)


class Move(NamedTuple):
    """One step: `before sign after`, where the sign may be ≈."""

    before: Quantity
    sign: str
    after: Quantity

    @property
    def exactly(self) -> Relation:
        return Relation("=" if self.sign == "≈" else self.sign, self.before, self.after)

    @property
    def may_be_rounded(self) -> bool:
        """After ≈, anything. After =, one decimal with two or more significant digits."""
        if self.sign == "=" and isinstance(self.after, Num) and (decimal := _decimal(self.after)):
            return len(decimal[0].as_tuple().digits) > 1
        return self.sign == "≈"


def _decimal(numeral: Num) -> tuple[Decimal, int] | None:
    text = numeral.text.rstrip("%‰")
    return (Decimal(text), SCALES.get(numeral.text[-1], 1)) if text.isascii() and text else None


def last_unit(numeral: Num) -> Fraction:
    """The place value of a decimal's last digit. Fractions and whole numbers are exact, and have none."""
    decimal = _decimal(numeral)
    return Fraction(10) ** int(decimal[0].as_tuple().exponent) / decimal[1] if decimal else Fraction(0)


def span(term: Quantity, value: Callable[[Quantity], Number], slack: Fraction = HALF) -> tuple[Fraction, Fraction]:
    """The least and greatest value of a term, when each decimal may be off by `slack` units of its last digit."""
    if isinstance(term, Num) and term.bottom == 1 and not term.text:
        return term.value - slack, term.value + slack
    return _span(term, value, slack)


def _span(term: Quantity, value: Callable[[Quantity], Number], slack: Fraction) -> tuple[Fraction, Fraction]:
    if isinstance(term, Num):
        return term.value - slack * last_unit(term), term.value + slack * last_unit(term)
    if not isinstance(term, Add | Neg | Mul | Div | Pow):
        if not isinstance(exact := value(term), int | Fraction):
            raise Undefined
        return Fraction(exact), Fraction(exact)
    parts = [_span(part, value, slack) for part in term.args]
    (low, high), *rest = parts
    if isinstance(term, Add):
        return sum((part[0] for part in rest), low), sum((part[1] for part in rest), high)
    if isinstance(term, Neg):
        return -high, -low
    if isinstance(term, Pow):
        ends = [end**term.exponent for end in (low, high, min(max(Fraction(0), low), high))]
        return min(ends), max(ends)
    for other in rest:
        if isinstance(term, Div) and other[0] <= 0 <= other[1]:
            raise Undefined
        ends = [a / b if isinstance(term, Div) else a * b for a, b in product((low, high), other)]
        low, high = min(ends), max(ends)
    return low, high


def within_rounding(move: Move, values: Sequence[Theorem], slack: Fraction = HALF) -> list[Relation]:
    """The two bounds that a rounded step claims. `values` fix the probabilities and parameters in its right side."""
    fixed = {
        claim.left: claim.right
        for claim in (theorem.claim for theorem in values)
        if isinstance(claim, Relation) and claim.sign == "="
    }
    low, high = span(move.after, lambda part: CONSTANTS.value(fixed.get(part, part)), slack)
    return [Relation(">=", move.before, number(low)), Relation("<=", move.before, number(high))]


def fails_in(move: Move, witness: Distribution, slack: Fraction = HALF) -> bool:
    if not move.may_be_rounded:
        return not witness.holds(move.exactly)
    low, high = span(move.after, witness.value, slack)
    return sign(witness.value(move.before) - low) < 0 or sign(witness.value(move.before) - high) > 0


def _follow(
    facts: Facts,
    moves: Sequence[Move],
    proofs: Sequence[Sequence[Theorem]],
    allowed: Sequence[Relation],
    working: Working,
) -> tuple[Statement, ...]:
    proofs = list(map(tuple, proofs))
    for move, theorems in zip(moves, proofs, strict=True):
        claims = {theorem.claim for theorem in theorems}
        if move.exactly not in claims and not (
            move.may_be_rounded and claims.issuperset(within_rounding(move, theorems))
        ):
            raise Refusal(f"a proof of the step {move.exactly}", list(theorems))
    return _checked(facts, allowed, [theorem for theorems in proofs for theorem in theorems], working)


def _conditions(moves: Sequence[Move]) -> list[Relation]:
    if any(earlier.after is not later.before for earlier, later in pairwise(moves)):
        raise Refusal("steps that each go on from the one before", moves)
    return own_conditions([moves[0].before, *(move.after for move in moves)])


def correct(
    facts: Facts, moves: Sequence[Move], proofs: Sequence[Sequence[Theorem]], witness: Distribution, working: Working
) -> Outcome:
    """Each step follows. The conditions that later lines bring in are assumed, and are listed as such."""
    allowed = _conditions(moves)
    _witnessed(facts, allowed, witness)
    return _outcome("correct", assumes=_follow(facts, moves, proofs, allowed, working))


def wrong(
    facts: Facts, moves: Sequence[Move], proofs: Sequence[Sequence[Theorem]], witness: Distribution, working: Working
) -> Outcome:
    """All steps follow but the last, which fails in the witness."""
    allowed = _conditions(moves)
    _witnessed(facts, allowed, witness)
    if not fails_in(moves[-1], witness):
        raise Refusal("a distribution in which the step fails", "one in which it holds")
    assumes = _follow(facts, moves[:-1], proofs, allowed, working)
    return _outcome("wrong", "counterexample", assumes=assumes, counterexample=witness)


def meaningless(
    facts: Facts,
    moves: Sequence[Move],
    proofs: Sequence[Sequence[Theorem]],
    absurd: Theorem,
    witness: Distribution,
    working: Working,
) -> Outcome:
    """All steps follow but the last, which brings in a condition that must be zero."""
    allowed = _conditions(moves)
    earlier = own_conditions([move.before for move in moves])
    _false(absurd)
    _witnessed(facts, earlier, witness)
    _checked(facts, allowed, [absurd], Working())
    return _outcome("wrong", assumes=_follow(facts, moves[:-1], proofs, earlier, working))
