"""How many sequences of draws make an event happen. They are counted in blocks of like draws, and never listed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb, prod
from operator import add
from typing import Any

from ..clock import tick
from ..kernel.diagram import (
    FALSE,
    TRUE,
    Constraints,
    Diagram,
    constraints,
    diagram,
    intersection,
    long_counts,
    nodes,
    positions,
    restricted,
    support,
)
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Num
from ..terms.base import replace
from ..terms.cached import cached_property
from ..terms.draws import Draw, Occurrences
from ..terms.events import Compare, Variable, variables
from .elimination import TooWide
from .reals import Number

MOST_WAYS = 250_000
Totals = tuple[int, ...]


@dataclass(frozen=True)
class Ways:
    """`kinds` are the sets of values, as masks, that the event tells apart.

    `counts` has the number of sequences of kinds, over the draws that the event is about, for each total of each kind.
    """

    kinds: Sequence[int]
    counts: dict[Totals, int]

    def weighted(self, weight: Callable[[Number, int], Number], amounts: Sequence[Number]) -> Number:
        """The sum over the sequences of the product over the kinds of `weight(the kind's amount, its total)`."""
        return sum(prod(map(weight, amounts, totals), start=count) for totals, count in self.counts.items())

    @cached_property
    def values(self) -> list[list[int]]:
        """The positions of the values of each kind."""
        return list(map(positions, self.kinds))

    @property
    def draws(self) -> int:
        return sum(next(iter(self.counts), ()))


def source_of_test(tested: Any) -> Variable | None:
    """The variable whose draws a diagram's variable is about: itself, unless it is a later draw or a long count."""
    if isinstance(tested, Compare):
        return variables(long_counts(tested)[0].event)[0]
    return tested.source if isinstance(tested, Draw) else tested


def spans(source: Variable, event: Constraints) -> list[tuple[int, int]]:
    """The first and last index of each stretch of draws that the event is about."""
    if any(source_of_test(tested) is not source for tested in event.variables):
        raise Refusal(f"an event about the draws of {source} alone", event)
    found = []
    for tested in event.variables:
        if isinstance(tested, Compare):
            found += [(count.first, count.last) for count in long_counts(tested)]
        else:
            found.append((_index(tested), _index(tested)))
    return found


def _index(draw: Variable) -> int:
    return draw.index if isinstance(draw, Draw) else 1


def ways(source: Variable, event: Constraints) -> Ways:
    whole, stretches = (1 << len(source.values)) - 1, spans(source, event)
    shape = intersection(event.tests)
    tested = support(shape)
    singles = {_index(draw): draw for draw in tested if isinstance(draw, Variable)}
    comparisons = [test for test in tested if isinstance(test, Compare)]
    counters = {count: _mask(count, whole) for test in comparisons for count in long_counts(test)}
    allowed = {_index(draw): mask for draw, mask in event.masks.items()}
    branches = [mask for node in nodes(shape) if isinstance(node.variable, Variable) for mask, _ in node.branches]
    kinds = _kinds(whole, {*allowed.values(), *counters.values(), *branches})
    needed = {
        test.left: int(test.right.value)
        for test in comparisons
        if test.sign == "=" and test.left in counters and isinstance(test.right, Num) and shape <= diagram(test)
    }
    blocks: Counter[tuple[Variable | None, int, tuple[bool, ...]]] = Counter()
    for start, end in pairwise(sorted({cut for first, last in stretches for cut in (first, last + 1)})):
        covers = tuple(count.first <= start <= count.last for count in counters)
        if any(covers) or start in singles or start in allowed:
            blocks[singles.get(start), allowed.get(start, whole), covers] += end - start
    # A state is what is left of the diagram, each count so far, and the total of each kind.
    states = {(shape, (0,) * len(counters), (0,) * len(kinds)): 1}
    for (draw, mask, covers), size in blocks.items():
        feeds = [
            [bool(cover and kind & own) for kind in kinds] for cover, own in zip(covers, counters.values(), strict=True)
        ]
        after: Counter[tuple[Diagram, Totals, Totals]] = Counter()
        for (node, so_far, totals), count in states.items():
            caps = [size if kind & mask else 0 for kind in kinds]
            for counter, fed, reached in zip(counters, feeds, so_far, strict=True):
                if counter in needed:
                    caps = [
                        min(cap, needed[counter] - reached) if is_fed else cap
                        for cap, is_fed in zip(caps, fed, strict=True)
                    ]
            for taken, orders in _splits(size, caps):
                rest = node if draw is None else restricted(node, draw, kinds[taken.index(1)].bit_length() - 1)
                if rest is not FALSE:
                    gains = (sum(number for number, is_fed in zip(taken, fed, strict=True) if is_fed) for fed in feeds)
                    after[rest, tuple(map(add, so_far, gains)), tuple(map(add, totals, taken))] += count * orders
            _within_limit(len(after))
        states = after
    found: Counter[Totals] = Counter()
    for (node, so_far, totals), count in states.items():
        if _happens(node, dict(zip(counters, map(Num, so_far), strict=True))):
            found[totals] += count
    return Ways(kinds, dict(sorted(found.items())))


def _mask(count: Occurrences, whole: int) -> int:
    masks, tests = constraints(count.event)
    return 0 if tests else next(iter(masks.values()), whole)


def _kinds(whole: int, masks: set[int]) -> list[int]:
    kinds = [whole]
    for mask in masks:
        kinds = [part for kind in kinds for part in (kind & mask, kind & ~mask) if part]
    return sorted(kinds, key=lambda kind: kind & -kind)


def _within_limit(size: int) -> None:
    tick()
    if size > MOST_WAYS:
        raise TooWide(size, MOST_WAYS)


def _splits(size: int, caps: Sequence[int]) -> list[tuple[Totals, int]]:
    """Each way to share the draws among the kinds within the caps, with its multinomial coefficient."""
    if size == 1:
        return [((0,) * at + (1,) + (0,) * (len(caps) - at - 1), 1) for at, cap in enumerate(caps) if cap > 0]
    found: list[tuple[Totals, int, int]] = [((), 1, size)]
    room = sum(caps)
    for cap in caps:
        room -= cap
        shares = [range(max(0, left - room), min(cap, left) + 1) for _, _, left in found]
        _within_limit(sum(map(len, shares)))
        found = [
            ((*taken, share), orders * choices, left - share)
            for (taken, orders, left), span in zip(found, shares, strict=True)
            for share, choices in _binomials(left, span)
        ]
    return [(taken, orders) for taken, orders, _ in found]


def _binomials(total: int, span: range) -> Iterator[tuple[int, int]]:
    choices = comb(total, span.start) if span else 0
    for chosen in span:
        yield chosen, choices
        choices = choices * (total - chosen) // (chosen + 1)


def _happens(node: Diagram, counts: dict[Occurrences, Num]) -> bool:
    tick()
    while node.branches:
        node = restricted(node, node.variable, 0 if diagram(replace(node.variable, counts)) is TRUE else 1)
    return node is TRUE
