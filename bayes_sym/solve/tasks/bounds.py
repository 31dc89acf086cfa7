"""`bounded`: the facts leave the value open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt

from ...clock import OutOfTime, seconds_left, time_limit
from ...conversion import as_value
from ...evaluator.distribution import CONSTANTS, Distribution, Undefined
from ...evaluator.reals import EPSILON, Number, Real, exact, limit, sign
from ...evaluator.unlisted import WithUnlisted
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem
from ...terms.arithmetic import Quantity, Relation, number
from ...terms.base import find
from ...terms.means import Variance
from ...terms.quantities import parameters
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Bound, Bounds, Evidence, Proof
from ..algebra.line import bound_sign
from ..certificates.regions import TooLarge
from ..certificates.slices import by_slices
from ..claims import proof_of, prove_or_refute
from ..elimination.ranges import bounds_in_letters
from ..proofs import concluded
from ..search import Search
from ..witnesses.points import EFFORTS
from ..witnesses.unlisted import stretched
from .extremes import Extreme, Extremes

MOST_DESCENTS = 4
FEW_LETTERS = 3
HUGE = 10**100


def bounds(search: Search, quantity: Quantity, position: int, seen: tuple[Distribution, Distribution]) -> Evidence:
    """`seen` are two distributions in which the quantity differs."""
    if search.index.has_powers:
        return Bounds(position, Bound(None, None), Bound(None, None), seen)
    try:
        extremes = Extremes(search, quantity, seen[0])
        lettered = _in_letters(search, quantity, extremes)
        low, high = (lettered.get(side) or _end(search, quantity, extremes, side, seen) for side in (1, -1))
    except (TooLarge, NotShown):
        low = high = Bound(None, None)
    return Bounds(position, low, high, seen, _guards(search, [end.proof for end in (low, high) if end.proof]))


def _guards(search: Search, proofs: Sequence[Proof]) -> list[Theorem]:
    """A certificate may divide by a formula that only another certificate shows not to be 0."""
    tried = set[Relation]()
    while True:
        try:
            return search.rewriter.for_lines(proofs)
        except NotShown as missing:
            if missing.condition in tried or not (proof := proof_of(search, missing.condition, EFFORTS[:1])):
                raise
            tried.add(missing.condition)
            search.rewriter.learn(proof.theorem)


def _calls_for_letters(search: Search, extremes: Extremes) -> bool:
    """Plain events have their bounds by named steps. Parameters, products and proportions call for algebra."""
    if any(find(term, Variance) for term in search.terms):
        return True
    polys = [premise.theorem.poly for premise in extremes.system.premises if premise.rule or premise.is_equation]
    has_parameters = any(map(parameters, (*search.relevant, *search.terms)))
    return has_parameters or bool(extremes.system.structures) or any(len(poly.atoms) > 1 for poly in polys)


def _in_letters(search: Search, quantity: Quantity, extremes: Extremes) -> dict[int, Bound]:
    """The bounds that algebra gives, each with a witness that no better one holds."""

    def tight(proof: Proof, side: int) -> Extreme:
        return extremes.tight(CONSTANTS.value(proof.value), side)

    def is_best(proof: Proof, side: int) -> bool:
        found = tight(proof, side)
        return found.witness is not None and found.is_reached == (0 in proof.theorem.signs)

    if not _calls_for_letters(search, extremes):
        return {}
    # Several letters come down to one where they are all there is, as with events that are all independent.
    most_letters = FEW_LETTERS if extremes.system.factoring else 1
    with suppress(OutOfTime), time_limit(seconds_left() / 3):
        proofs = zip((1, -1), bounds_in_letters(search, quantity, is_best, most_letters), strict=True)
        return {side: Bound(proof, tight(proof, side).witness) for side, proof in proofs if proof}
    return {}


def _end(search: Search, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]) -> Bound:
    def proof(value: Number, is_reached: bool) -> Proof | None:
        bound = as_value(value) if isinstance(value, Real) else extremes.system.styled(number(value))
        goal = Relation(bound_sign(side, is_reached), quantity, bound)
        return (
            proof_of(search, goal, EFFORTS[:1])
            or by_slices(extremes.system, goal)
            or proof_of(search, goal, EFFORTS[1:-1])
        )

    outer = []
    # Time is kept back for the other end, and for saying what was proved.
    with suppress(OutOfTime), time_limit(seconds_left() * (0.55 if side > 0 else 0.85)):
        for value, witness, is_reached in _guesses(search, quantity, extremes, side, seen):
            if witness is None:
                outer += [] if value is None else [value]
            elif value is None:
                return Bound(None, witness)
            elif found := proof(value, is_reached):
                return Bound(concluded(found), witness)
    with suppress(OutOfTime), time_limit(seconds_left() * 0.2):
        return Bound(proof(outer[0], is_reached=True) if outer else None, None)
    return Bound(None, None)


def _without_end(search: Search, quantity: Quantity, side: int, seen: Sequence[Distribution]) -> Iterator[Extreme]:
    """Variables with no list of values can be as large as the facts let them."""
    for by in (own for witness in seen if isinstance(witness, WithUnlisted) for own in stretched(witness)):
        with suppress(Undefined, Refusal):
            # A fraction is tried first, as arithmetic with ε is a hundred times slower.
            if sign((trial := by(HUGE)).value(quantity) * side + isqrt(HUGE)) > 0 or not search.fits(trial):
                continue
            family = by(1 / exact(EPSILON))
            if limit(value := family.value(quantity)) is None and sign(value) == -side and search.fits(family):
                yield Extreme(None, family)


def _guesses(
    search: Search, quantity: Quantity, extremes: Extremes, side: int, seen: Sequence[Distribution]
) -> Iterator[Extreme]:
    yield from _without_end(search, quantity, side, seen)
    yield from extremes.guesses(side, seen)
    # Where the facts leave only a few values, going from one to a lower one finds the least.
    best = seen[0] if sign(seen[1].value(quantity) - seen[0].value(quantity)) == side else seen[1]
    for _ in range(MOST_DESCENTS):
        if isinstance(value := best.value(quantity), Real):
            break
        found = prove_or_refute(
            search, Relation(bound_sign(side, is_reached=True), quantity, number(value)), EFFORTS[:2]
        )
        if not isinstance(found, Distribution):
            yield Extreme(value, best, True)
            break
        best = found
    yield from extremes.narrowed(side, [*seen, best])
