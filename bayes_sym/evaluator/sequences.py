"""How many sequences of draws make an event happen. They are counted in blocks of like draws, and never listed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from math import comb, prod
from operator import add

from ..clock import tick
from ..kernel.diagram import (
    FALSE,
    TRUE,
    Constraints,
    Diagram,
    among,
    follow,
    intersection,
    nodes,
    positions,
    restricted,
    scores,
    summary,
    support,
)
from ..kernel.refusal import Refusal
from ..terms.draws import Draw, Occurrences, Summary, numbers_of_draws, source_of
from ..terms.events import Variable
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


def spans(source: Variable, tested: Iterable[Variable]) -> list[range]:
    """The draws that each of these is about."""
    listed = list(tested)
    for variable in listed:
        is_own = not isinstance(variable, Summary) or variable is summary(variable.statistic)
        if source_of(variable) is not source or not is_own:
            raise Refusal(f"an event about the draws of {source} alone", variable)
    return list(map(numbers_of_draws, listed))


def observed(event: Constraints) -> tuple[dict[int, int], Diagram]:
    """The values left to single draws, by their numbers, and the rest of the event."""
    masks = {v: mask for v, mask in event.masks.items() if isinstance(v, Summary)}
    allowed = {numbers_of_draws(v)[0]: mask for v, mask in event.masks.items() if v not in masks}
    return allowed, intersection([*event.tests, *starmap(among, masks.items())])


def blocks_of(stretches: Sequence[range], allowed: Mapping[int, int], whole: int) -> Counter[tuple[int, int]]:
    """How many draws are in the same stretches, as a mask, and have the same values left to them."""
    pieces = [range(at, at + 1) for stretch in (allowed, *(s for s in stretches if s.step > 1)) for at in stretch]
    blocks: Counter[tuple[int, int]] = Counter()
    for start, end in pairwise(sorted({cut for s in (*stretches, *pieces) for cut in (s[0], s[-1] + 1)})):
        covers = sum(1 << at for at, stretch in enumerate(stretches) if start in stretch)
        if covers or start in allowed:
            blocks[covers, allowed.get(start, whole)] += end - start
    return blocks


def is_counted(tested: Iterable[Variable]) -> bool:
    return all(isinstance(v.statistic, Occurrences) for v in tested if isinstance(v, Summary))


def reach(shape: Diagram, variable: Variable) -> int:
    """A mask with all the values that the variable has in the event."""
    mask = 0
    for node in nodes(shape):
        if node.variable is variable:
            mask |= sum(own for own, child in node.branches if child is not FALSE)
    return mask if shape <= among(variable, mask) else (1 << len(variable.values)) - 1


def ways(source: Variable, event: Constraints) -> Ways:
    """For an event about single draws and counts, or that no draw goes past a value."""
    spans(source, event.variables)
    whole, (allowed, shape) = (1 << len(source.values)) - 1, observed(_draw_by_draw(source, event))
    counts = [tested for tested in support(shape) if isinstance(tested, Summary)]
    singles = [tested for tested in support(shape) if tested not in counts]
    if not is_counted(counts):
        raise Refusal("an event about single draws and counts", event)
    counted = [sum(1 << at for at, score in enumerate(scores(count.statistic)) if score) for count in counts]
    branches = [mask for node in nodes(shape) if node.variable in singles for mask, _ in node.branches]
    kinds = _kinds(whole, {*allowed.values(), *counted, *branches})
    # The most draws that may be among those counted, and the most that may be outside them.
    limits = []
    for count in counts:
        mask = reach(shape, count)  # a count that the event depends on has every value from 0 up
        limits += [mask.bit_length() - 1, len(count.statistic.draws) - (mask & -mask).bit_length() + 1]
    sides = [(at, side) for at, mask in enumerate(counted) for side in (mask, ~mask)]
    # A state is what is left of the diagram, the draws so far on each side of each count, and the total of each kind.
    states = {(shape, (0,) * len(sides), (0,) * len(kinds)): 1}
    for (covers, mask), size in blocks_of(spans(source, [*counts, *singles]), allowed, whole).items():
        draw = singles[covers.bit_length() - 1 - len(counts)] if covers >> len(counts) else None
        feeds = [[bool(covers >> at & 1 and kind & side) for kind in kinds] for at, side in sides]
        after: Counter[tuple[Diagram, Totals, Totals]] = Counter()
        for (node, so_far, totals), number in states.items():
            caps = [size if kind & mask else 0 for kind in kinds]
            for limit, fed, reached in zip(limits, feeds, so_far, strict=True):
                caps = [min(cap, limit - reached) if is_fed else cap for cap, is_fed in zip(caps, fed, strict=True)]
            for taken, orders in _splits(size, caps):
                rest = node if draw is None else restricted(node, draw, kinds[taken.index(1)].bit_length() - 1)
                if rest is not FALSE:
                    gains = (sum(share for share, is_fed in zip(taken, fed, strict=True) if is_fed) for fed in feeds)
                    after[rest, tuple(map(add, so_far, gains)), tuple(map(add, totals, taken))] += number * orders
            _within_limit(len(after))
        states = after
    found: Counter[Totals] = Counter()
    for (node, so_far, totals), number in states.items():
        tick()
        while node.branches:
            node = follow(node, so_far[2 * counts.index(node.variable)])
        if node is TRUE:
            found[totals] += number
    return Ways(kinds, dict(sorted(found.items())))


def _draw_by_draw(source: Variable, event: Constraints) -> Constraints:
    """The largest is at most m just when every draw is, and so for the least."""
    masks, each = dict(event.masks), list[Diagram]()
    for variable, mask in event.masks.items():
        if isinstance(variable, Summary) and (name := variable.statistic.name) in ("max", "min"):
            lowest = mask if name == "max" else ((1 << len(variable.values)) - 1) ^ mask
            if lowest & (lowest + 1) == 0:
                allowed = {variable.numbers[at] for at in positions(masks.pop(variable))}
                left = sum(1 << at for at, score in enumerate(scores(variable.statistic)) if score in allowed)
                each += [among(Draw(source, index), left) for index in variable.statistic.draws]
    return Constraints.of([*each, *event.tests], masks) if each else event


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
