"""How likely an event about the draws of one variable is, under any scheme."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product, starmap

from ..clock import tick
from ..kernel.diagram import FALSE, TRUE, Constraints, Diagram, among, intersection, nodes, positions, scores, support
from ..kernel.refusal import Refusal
from ..kernel.workspace import remembered
from ..terms.arithmetic import are_whole, divide
from ..terms.draws import Summary
from ..terms.events import Variable
from .distribution import Weights, happens
from .elimination import WIDEST_TABLE, TooWide
from .fold import Block, Measure, Table, folded
from .laws import size_of
from .schemes import Scheme
from .sequences import Ways, blocks_of, is_counted, observed, reach, spans, ways

FEW_VALUES = 64  # of a count, for which the formula is quicker than the count's whole table
FEW_SINGLES = 6  # draws in a fold, each of which doubles its work


class TooFew(Refusal):
    """An urn does not hold a ball for each draw."""

    def __init__(self, draws: int, balls: int) -> None:
        super().__init__(f"an urn of at least {draws}", balls)
        self.draws, self.balls = draws, balls


class Chances:
    """The probability of the event together with each way that `over` can go. All are about the draws of `source`."""

    def __init__(self, source: Variable, over: Sequence[Variable], event: Constraints) -> None:
        self.source, self.over, self.event = source, over, event
        self.last = max((stretch[-1] for stretch in spans(source, [*over, *event.variables])), default=0)
        self.allowed, self.shape = observed(event)
        self.tested: list[Variable] = list(dict.fromkeys([*over, *support(self.shape)]))

    def under(self, scheme: Scheme) -> Weights:
        if self.last > scheme.most_draws:
            raise TooFew(self.last, sum(scheme.weights))
        are_single = self.tested and not any(isinstance(variable, Summary) for variable in self.tested)
        if not self.over and are_single and scheme.added == 0 and are_whole(scheme.weights):
            return self._followed(scheme.weights)
        if not self.over and is_counted(self.tested):
            if self._by_complement:
                (whole, scale), (rest, other) = (own.under(scheme) for own in self._by_complement)
                return [whole[0] * other - rest[0] * scale], scale * other
            if self._wide and are_whole(scheme.weights) and len(self.tested) <= FEW_SINGLES:
                try:
                    return self._folded(scheme)
                except TooWide:
                    pass
            top, bottom = scheme.chance(self._ways)
            return [top], bottom
        if self.over and not are_whole(scheme.weights):
            cases = product(*([among(v, 1 << at) for at in range(len(v.values))] for v in self.over))
            events = (Constraints.of([*case, *self.event.tests], self.event.masks) for case in cases)
            return [
                divide(top, scale)
                for event in events
                for (top,), scale in [Chances(self.source, (), event).under(scheme)]
            ], 1
        return self._folded(scheme)

    def _followed(self, weights: Sequence[int]) -> Weights:
        """Independent draws: the chance at each node of the diagram is the average of those that it leads to."""
        shape = intersection([*self.event.tests, *starmap(among, self.event.masks.items())])
        whole, listed = sum(weights), sorted(nodes(shape), key=lambda node: -node.rank)
        found = {FALSE: 0, TRUE: whole ** len({node.variable for node in listed})}
        for node in listed:
            tick()
            shares = (found[child] * sum([weights[at] for at in positions(mask)]) for mask, child in node.branches)
            found[node] = sum(shares) // whole
        return [found[shape]], found[TRUE]

    @cached_property
    def _ways(self) -> Ways:
        return ways(self.source, self.event)

    @cached_property
    def _wide(self) -> list[Variable]:
        return [v for v in self.tested if isinstance(v, Summary) and reach(self.shape, v).bit_count() > FEW_VALUES]

    @cached_property
    def _by_complement(self) -> "list[Chances]":
        """At least one success in 10,000 is all but none."""
        masks, tests = self.event
        for count in self._wide:
            if count in masks and (rest := ((1 << len(count.values)) - 1) ^ masks[count]).bit_count() <= FEW_VALUES:
                others = {variable: mask for variable, mask in masks.items() if variable is not count}
                return [
                    Chances(self.source, (), Constraints.of([*tests, *more], others))
                    for more in ([], [among(count, rest)])
                ]
        return []

    @cached_property
    def _plan(self) -> tuple[tuple[Block, ...], tuple[Measure, ...]]:
        blocks = blocks_of(spans(self.source, self.tested), self.allowed, (1 << len(self.source.values)) - 1)
        measures = []
        for at, variable in enumerate(self.tested):
            name, own = _measured(
                variable, range(len(variable.values)) if variable in self.over else _runs(variable, self.shape)
            )
            measures.append(Measure(name, sum(1 << b for b, (covers, _) in enumerate(blocks) if covers >> at & 1), own))
        return tuple(Block(size, mask) for (_, mask), size in blocks.items()), tuple(measures)

    def _folded(self, scheme: Scheme) -> Weights:
        if not are_whole(scheme.weights):
            raise Refusal("rational probabilities", scheme.weights)
        if (size := size_of(self.over)) > WIDEST_TABLE:
            raise TooWide(size, WIDEST_TABLE)
        found, scale = _remembered_fold((scheme, *self._plan))
        columns: list[Sequence[int]] = list(zip(*found, strict=True))
        for at, (variable, measure) in enumerate(zip(self.tested, self._plan[1], strict=True)):
            if found and isinstance(variable, Summary) and measure.name in ("sum", "distinct"):
                columns[at] = list(map(_places(variable).__getitem__, columns[at]))
        cells = [0] * len(found)
        for variable, column in zip(self.over, columns, strict=False):
            cells = [cell * len(variable.values) + at for cell, at in zip(cells, column, strict=True)]
        table = [0] * size
        for at, (cell, weight) in enumerate(zip(cells, found.values(), strict=True)):
            outcome = (
                {v: column[at] for v, column in zip(self.tested, columns, strict=True)} if self.shape.branches else {}
            )
            if happens(self.shape, outcome):
                table[cell] += weight
        return table, scale


@remembered
def _remembered_fold(key: tuple[Scheme, tuple[Block, ...], tuple[Measure, ...]]) -> tuple[Table, int]:
    return folded(*key)


@remembered
def _places(variable: Summary) -> dict[object, int]:
    return {value: at for at, value in enumerate(variable.numbers)}


def _measured(variable: Variable, standing_for: Sequence[int]) -> tuple[str, tuple[object, ...]]:
    """What to fold. Of a single draw or an extreme, that is the position which stands for its own."""
    if not isinstance(variable, Summary):
        return "sum", tuple(standing_for)
    name, own = variable.statistic.name, scores(variable.statistic)
    if name in ("sum", "distinct"):
        return name, tuple(own)
    places = _places(variable)
    return name, tuple([standing_for[places[score]] for score in own])


def _runs(variable: Variable, shape: Diagram) -> list[int]:
    """For each position, the first of the run around it whose values the event does not tell apart."""
    starts = 0
    for node in nodes(shape):
        for mask, _ in node.branches if node.variable is variable else ():
            starts |= mask ^ mask << 1
    return [start for start, end in pairwise(positions(starts)) for _ in range(start, end)]
