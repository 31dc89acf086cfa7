"""`bounded`: the facts leave the value open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...clock import OutOfTime, seconds_left, time_limit
from ...conversion import as_value
from ...evaluator.distribution import Distribution
from ...evaluator.reals import Real, sign
from ...terms.arithmetic import Quantity, Relation, number
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Bound, Bounds, Evidence
from ..certificates.regions import TooLarge
from ..claims import proof_of, prove_or_refute
from ..proofs import concluded
from ..search import Search
from ..witnesses.points import EFFORTS
from .extremes import Extreme, Extremes

MOST_DESCENTS = 4


def bounds(search: Search, quantity: Quantity, position: int, seen: tuple[Distribution, Distribution]) -> Evidence:
    """`seen` are two distributions in which the quantity differs."""
    try:
        extremes = Extremes(search, quantity, seen[0])
        low, high = (_end(search, quantity, extremes, side, seen) for side in (1, -1))
    except (TooLarge, NotShown):
        low = high = Bound(None, None)
    return Bounds(position, low, high, seen, search.rewriter.for_lines(end.proof for end in (low, high) if end.proof))


def _end(search: Search, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]) -> Bound:
    outer = None
    # Time is kept back for the other end, and for saying what was proved.
    with suppress(OutOfTime), time_limit(seconds_left() * (0.6 if side > 0 else 0.9)):
        for value, witness, is_reached in _guesses(search, quantity, extremes, side, seen):
            if value is None:
                if witness:
                    return Bound(None, witness)
                continue
            relation = ">" if side > 0 else "<"
            if is_reached or witness is None:
                relation += "="
            bound = as_value(value) if isinstance(value, Real) else extremes.system.styled(number(value))
            if proof := proof_of(search, Relation(relation, quantity, bound), EFFORTS[:-1]):
                if witness:
                    return Bound(concluded(proof), witness)
                outer = proof
    return Bound(outer, None)


def _guesses(
    search: Search, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]
) -> Iterator[Extreme]:
    yield from extremes.guesses(side, seen)
    # Where the facts leave only a few values, going from one to a lower one finds the least.
    best = seen[0] if sign(seen[1].value(quantity) - seen[0].value(quantity)) == side else seen[1]
    for _ in range(MOST_DESCENTS):
        if isinstance(value := best.value(quantity), Real):
            break
        found = prove_or_refute(search, Relation(">=" if side > 0 else "<=", quantity, number(value)), EFFORTS[:2])
        if not isinstance(found, Distribution):
            yield Extreme(value, best, True)
            break
        best = found
    yield from extremes.narrowed(side, [*seen, best])
