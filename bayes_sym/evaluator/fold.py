"""The joint distribution of sums, extremes and numbers of different values among many draws.

No sequence is listed. An extreme comes from the chance that no draw goes past each value. The rest are totals, which
are the digits of one whole number, so that a table of them is a polynomial and joining draws is multiplying.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import groupby, product
from math import comb, gcd, lcm, prod
from operator import itemgetter, mul, sub
from typing import Any, NamedTuple

from ..clock import tick
from ..kernel.diagram import positions
from .elimination import TooWide
from .schemes import Scheme

MOST_STEPS = 10_000_000
BITS_IN_A_STEP = 500

Table = dict[tuple[Any, ...], int]
Polynomial = dict[int, int]  # the coefficient of each power
Kinds = dict[tuple[int, tuple[Any, ...]], int]  # balls, by the blocks that allow them, as a mask, and by their scores


class TooLong(TooWide):
    """The work would take more steps than the limit."""


class Measure(NamedTuple):
    """The sum, max, min or number of distinct scores of the draws in some blocks, given as a mask."""

    name: str
    blocks: int
    scores: tuple[Any, ...]  # of each value


class Block(NamedTuple):
    """Draws that no measure tells apart, with the values that they may show, as a mask."""

    size: int
    allowed: int


def folded(scheme: Scheme, blocks: Sequence[Block], measures: Sequence[Measure]) -> tuple[Table, int]:
    """The weight of each way that the measures can go while the draws show what they may, and that of all draws."""
    order = sorted(range(len(measures)), key=lambda at: measures[at].name not in ("max", "min"))
    allowing = [(1 << len(blocks)) - 1] * len(scheme.weights)
    for b, block in enumerate(blocks):
        for at in positions(~block.allowed & (1 << len(allowing)) - 1):
            allowing[at] ^= 1 << b
    scores = zip(*(measures[at].scores for at in order), strict=True) if measures else [()] * len(allowing)
    kinds: Kinds = {}
    for (mask, own, weight), copies in Counter(zip(allowing, scores, scheme.weights, strict=True)).items():
        if weight and mask:
            kinds[mask, own] = kinds.get((mask, own), 0) + weight * copies
    fold = _Fold(scheme, [block.size for block in blocks])
    table, back = fold.table(kinds, [measures[at] for at in order]), list(map(order.index, range(len(order))))
    return {tuple([key[at] for at in back]): weight for key, weight in table.items()}, fold.whole


class _Digit(NamedTuple):
    """Where a total stands in a power: it is start + unit × (power // place % base)."""

    place: int
    base: int
    start: Any
    unit: Any


class _Class(NamedTuple):
    """Some `copies` of a kind, which differ only in the score that the one measure of distinct scores gives them."""

    blocks: int
    gains: tuple[int, ...]  # what one draw in each block adds to the power
    labels: tuple[Any, ...]  # for each measure of distinct scores; None where no other kind has that score
    balls: int
    copies: int


class _Fold:
    def __init__(self, scheme: Scheme, sizes: Sequence[int]) -> None:
        self.scheme, self.sizes, self.draws = scheme, tuple(sizes), sum(sizes)
        self.whole = scheme.ordered(sum(scheme.weights), self.draws)
        self.steps, self.repeats = 0, 1

    def spend(self, steps: int, ahead: int = 0) -> None:
        """Count the work before it is done. `ahead` is what will at least follow."""
        tick()
        price = 1 + self.whole.bit_length() // BITS_IN_A_STEP
        self.steps += steps * price
        if (needed := self.steps + (ahead + steps * (self.repeats - 1)) * price) > MOST_STEPS:
            raise TooLong(needed, MOST_STEPS)

    def table(self, kinds: Kinds, measures: Sequence[Measure]) -> Table:
        if measures and measures[0].name in ("max", "min"):
            return self._extreme(kinds, measures[0], measures[1:])
        if kinds.keys() == {kind := ((1 << len(self.sizes)) - 1, ())}:
            return {(): self.scheme.ordered(kinds[kind], self.draws)}
        return self._totals(kinds, measures) if kinds else {}

    def _extreme(self, kinds: Kinds, extreme: Measure, others: Sequence[Measure]) -> Table:
        """P(max = m) is P(no draw is above m) - P(no draw is above the value before m)."""
        rising = sorted(kinds, key=lambda kind: kind[1][0], reverse=extreme.name == "min")
        levels = [(level, list(own)) for level, own in groupby(rising, lambda kind: kind[1][0])]
        self.spend(10 * len(levels))
        within: Kinds = {}
        for (blocks, scores), balls in kinds.items():
            if outside := blocks & ~extreme.blocks:
                within[outside, scores[1:]] = within.get((outside, scores[1:]), 0) + balls
        found: Table = {}
        before, repeats = Table(), self.repeats
        for done, (level, own) in enumerate(levels):
            for blocks, scores in own:
                balls, rest = kinds[blocks, scores], scores[1:]
                within[blocks, rest] = within.get((blocks, rest), 0) + balls
                if outside := blocks & ~extreme.blocks:
                    within[outside, rest] -= balls
                    if not within[outside, rest]:
                        del within[outside, rest]
            self.repeats = repeats * (len(levels) - done)
            table = self.table(within, others)
            for key, weight in table.items():
                if weight := weight - before.get(key, 0):
                    found[level, *key] = weight
            before = table
        return found

    def _totals(self, kinds: Kinds, measures: Sequence[Measure]) -> Table:
        self.spend(20 + 10 * len(kinds))
        digits, place, gains = [], 1, [[0] * len(self.sizes) for _ in kinds]
        for at, measure in enumerate(measures):
            covered = [b for b in range(len(self.sizes)) if measure.blocks >> b & 1]
            draws = sum(self.sizes[b] for b in covered)
            low, unit, steps = _lattice([scores[at] if measure.name == "sum" else 0 for _, scores in kinds])
            digits.append(_Digit(place, draws * max(1, *steps) + 1, low * draws, unit))
            for b, (own, step) in product(covered, zip(gains, steps, strict=True)):
                own[b] += step * place
            place *= digits[-1].base
        distinct = [at for at, measure in enumerate(measures) if measure.name == "distinct"]
        owners = Counter((at, scores[at]) for _, scores in kinds for at in distinct)
        alike = Counter(
            (
                blocks,
                tuple(own),
                tuple([(at, scores[at]) if owners[at, scores[at]] > 1 else None for at in distinct]),
                balls,
            )
            for ((blocks, scores), balls), own in zip(kinds.items(), gains, strict=True)
        )
        classes = [
            _Class(*kind, copies)
            for kind, count in alike.items()
            for copies in ([count] if len(distinct) == 1 else [1] * count)
        ]
        if self.scheme.added or distinct:
            found = self._by_values(classes, [(measures[at].blocks, digits[at].place) for at in distinct])
        else:
            found = self._by_draws(classes)
        return {
            tuple([start + unit * (power // place % base) for place, base, start, unit in digits]): weight
            for power, weight in found.items()
        }

    def _by_draws(self, classes: Sequence[_Class]) -> Polynomial:
        """Independent draws: the product of their polynomials."""
        found = {0: 1}
        for b, size in enumerate(self.sizes):
            one: Polynomial = Counter()
            for own in classes:
                if own.blocks >> b & 1:
                    one[own.gains[b]] += own.balls
            block, found, before = self._power(one, size) if one and size > 1 else one, {}, found
            self.spend(len(before) * len(block))
            for power, weight in before.items():
                _add(found, block, power, weight)
        return found

    def _power(self, base: Polynomial, exponent: int) -> Polynomial:
        """A = B^n satisfies B x A' = n x B' A, which gives each coefficient from those before it."""
        low = min(base)
        left = {power - low: weight for power, weight in base.items()}
        right = {power: exponent * power * weight for power, weight in left.items()}
        most = min(exponent * max(left) + 1, comb(exponent + len(left) - 1, len(left) - 1))
        # Times (1 - x)², the two sides have just a few terms for a fair die of any size.
        shorter = [_differenced(_differenced(side)) for side in (left, right)]
        if len(shorter[0].keys() | shorter[1].keys()) < len(left):
            left, right = shorter
        terms = [(power, left.get(power, 0), right.get(power, 0)) for power in left.keys() | right.keys() if power]
        self.spend(most * (len(terms) + 1))
        found, sums, waiting = {}, {0: left[0] ** exponent}, [0]
        while waiting:
            power = heappop(waiting)
            if weight := sums.pop(power) // (power * left[0] or 1):
                found[power + low * exponent] = weight
                for step, own, other in terms:
                    if power + step not in sums:
                        heappush(waiting, power + step)
                    sums[power + step] = sums.get(power + step, 0) + (other - power * own) * weight
        return found

    def _by_values(self, classes: Sequence[_Class], distinct: Sequence[tuple[int, int]]) -> Polynomial:
        """Each class in turn takes some of the draws that are left. A state also has the labels that may come again."""
        classes = sorted(classes, key=lambda own: (own.copies, list(filter(None, own.labels))))
        last = {thing: at for at, own in enumerate(classes) for thing in (*own.labels, *positions(own.blocks))}
        states: dict[tuple[tuple[int, ...], frozenset[Any]], Polynomial] = {(self.sizes, frozenset()): {0: 1}}
        for at, own in enumerate(classes):
            most = own.balls * own.copies if self.scheme.added < 0 else self.draws
            shares = {
                left: [
                    [size] if last.get(b) == at else range(min(size, most) + 1 if own.blocks >> b & 1 else 1)
                    for b, size in enumerate(left)
                ]
                for left, _ in states
            }
            steps = sum((10 + len(table)) * prod(map(len, shares[left])) for (left, _), table in states.items())
            self.spend(steps, steps * (len(classes) - at) // 2)
            before, states, known = states, {}, dict[tuple[int, ...], Polynomial]()
            for (left, seen), table in before.items():
                for taken in product(*shares[left]):
                    if taken not in known:
                        known[taken] = self._taking(own, taken, distinct)
                    shown = [
                        (label, place)
                        for label, (blocks, place) in zip(own.labels, distinct, strict=True)
                        if _within(taken, blocks)
                    ]
                    new = sum([place for label, place in shown if label and label not in seen])
                    kept = frozenset(
                        label for label in seen.union(map(itemgetter(0), shown)) if label and last[label] > at
                    )
                    orders = prod(map(comb, left, taken))
                    for power, weight in known[taken].items():
                        _add(
                            states.setdefault((tuple(map(sub, left, taken)), kept), {}),
                            table,
                            power + new,
                            weight * orders,
                        )
        return states.get(((0,) * len(self.sizes), frozenset()), {})

    def _taking(self, own: _Class, taken: Sequence[int], distinct: Sequence[tuple[int, int]]) -> Polynomial:
        """The ways in which these draws can all come from the class."""
        ordered, gain = self.scheme.ordered, sum(map(mul, taken, own.gains))
        if own.copies == 1:
            pairs = zip(own.labels, distinct, strict=True)
            gain += sum([place for label, (blocks, place) in pairs if not label and _within(taken, blocks)])
            return {gain: ways} if (ways := ordered(own.balls, sum(taken))) else {}
        ((blocks, place),) = distinct
        inside = _within(taken, blocks)
        outside = ordered(max(own.balls * own.copies + self.scheme.added * inside, 0), sum(taken) - inside)
        # By inclusion and exclusion, the ways to use all of j given values are the jth difference of those to use some.
        most, found = min(own.copies, inside), {}
        self.spend(most * most // 4)
        row = [ordered(own.balls * some, inside) for some in range(most + 1)]
        for used in range(most + 1):
            if ways := comb(own.copies, used) * row[0] * outside:
                found[gain + used * place] = ways
            row = list(map(sub, row[1:], row))
        return found


def _lattice(scores: Sequence[Any]) -> tuple[Any, Any, list[int]]:
    """The least score, a unit, and how many units above the least each score is."""
    low = min(scores)
    common = lcm(*[score.denominator for score in scores])
    gaps = [int((score - low) * common) for score in scores]
    unit = gcd(*gaps) or 1
    return low, unit if common == 1 else Fraction(unit, common), [gap // unit for gap in gaps]


def _add(total: Polynomial, more: Polynomial, power: int, times: int) -> None:
    for own, weight in more.items():
        total[own + power] = total.get(own + power, 0) + weight * times


def _differenced(polynomial: Polynomial) -> Polynomial:
    found = dict(polynomial)
    _add(found, polynomial, 1, -1)
    return {power: weight for power, weight in found.items() if weight}


def _within(taken: Sequence[int], blocks: int) -> int:
    return sum([count for b, count in enumerate(taken) if blocks >> b & 1])
