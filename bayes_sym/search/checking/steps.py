"""Whether one step of a chain follows from the facts."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ...kernel.evaluator import Distribution, Undefined
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem
from ...kernel.working import Move, fails_in, is_inexact_inequality, within_rounding
from ...terms.base import subterms
from ...terms.quantities import Parameter, Prob, Quantity, Sum
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..tasks.general_value import constant_value
from ..witness.points import EFFORTS


class Passed(NamedTuple):
    theorems: list[Theorem]
    is_rounded: bool = False


def unknowns(lines: Iterable[Quantity]) -> list[Quantity]:
    """What the lines do arithmetic on, each once."""
    parts = (part for line in lines for part in subterms(line, stop=(Prob, Sum)))
    return [part for part in dict.fromkeys(parts) if isinstance(part, Prob | Sum | Parameter)]


def follows(inquiry: Inquiry, move: Move, efforts: range = EFFORTS) -> Passed | Distribution | None:
    """The step's proof, or a distribution in which it fails."""
    if is_inexact_inequality(move):
        return None
    exact = decide(inquiry, move.exactly, efforts)
    if isinstance(exact, Proof):
        return Passed([exact.theorem])
    if not move.may_be_rounded:
        return exact
    with suppress(Undefined, Refusal):
        if exact is not None and fails_in(move, exact):
            return exact
        fixed = [constant_value(inquiry, unknown, inquiry.example, efforts) for unknown in unknowns([move.after])]
        theorems = [proof.theorem for proof in fixed if isinstance(proof, Proof)]
        if len(theorems) < len(fixed):
            return next((other for other in fixed if isinstance(other, Distribution) and fails_in(move, other)), None)
        for bound in within_rounding(move, theorems):
            if not isinstance(found := decide(inquiry, bound, efforts), Proof):
                return found
            theorems.append(found.theorem)
        return Passed(theorems, is_rounded=True)
    return None
