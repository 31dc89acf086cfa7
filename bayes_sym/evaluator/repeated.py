"""A distribution of the first draw and all else, carried on to every later draw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, starmap
from math import lcm

from ..clock import tick
from ..kernel.diagram import (
    FALSE,
    TRUE,
    Constraints,
    Diagram,
    among,
    constraints,
    diagram,
    intersection,
    positions,
    restricted,
    support,
)
from ..kernel.independence import depends_on
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Quantity, Statement, divide
from ..terms.base import Term
from ..terms.draws import Sampling, Trials, Urn, WholeSeries, source_of
from ..terms.events import OMEGA, Conditionable, Event, Variable, variables
from ..terms.means import Mean
from ..terms.quantities import Prob, parameters
from ..terms.statements import Group, Independence
from .distribution import Distribution, Weights, happens
from .laws import size_of
from .network import Network
from .reals import Number, sign
from .schemes import Scheme
from .separation import graph_implies
from .series import Chances
from .urns import counted_by, scheme_given

NOTHING = Constraints({}, ())


def extended(base: Distribution, statements: Iterable[Statement]) -> Distribution:
    """The distribution, with later draws made as the `trials:` and `urn:` among the statements say."""
    by_source: dict[Variable, list[Sampling]] = {}
    for statement in statements:
        if isinstance(statement, Sampling):
            by_source.setdefault(statement.source, []).append(statement)
    for own in by_source.values():
        base = Repeated(base, own)
    return base


def causes_of(statements: Iterable[Sampling]) -> tuple[Variable, ...]:
    """The variables, draws and statistics whose values settle how a variable is drawn."""
    found: list[Variable] = []
    for own in statements:
        members = own.each.members if isinstance(own, Trials) else [own.given]
        found += [v for member in members for v in depends_on(member)] + (
            counted_by(own) if isinstance(own, Urn) else []
        )
    return tuple(dict.fromkeys(found))


class Repeated(Distribution):
    """The base has the `anchors`: the first draw, and any other draws or statistics that it has as nodes.

    The later draws depend only on those and on `causes`. Where an urn's condition holds they come from that urn.
    Elsewhere each is like the first draw, given the case.
    """

    def __init__(self, base: Distribution, statements: Sequence[Sampling]) -> None:
        super().__init__(base.parameters, [])
        self.base, self.statements, self.source = base, tuple(statements), statements[0].source
        self.is_family, self.causes = base.is_family, causes_of(statements)
        self.root: Distribution = base.root if isinstance(base, Repeated) else base
        nodes = self.root.parents if isinstance(self.root, Network) else {}
        self.anchors = (self.source, *(v for v in nodes if v is not self.source and source_of(v) is self.source))
        urns = [statement for statement in statements if isinstance(statement, Urn)]
        if len(statements) not in (1, len(urns)) or self.source in map(source_of, self.causes):
            raise Refusal("one way of drawing, whose condition is not about the draws", statements)
        rows = _rows(base.joint((*self.causes, *self.anchors), NOTHING)[0], self.anchors)
        self.firsts = [list(map(sum, _rows(row, self.anchors[1:]))) for row in rows] if self.anchors[1:] else rows
        members = statements[0].each.members if isinstance(statements[0], Trials) else ()
        rates = self._pooled(members) if not all(isinstance(member, Variable) for member in members) else self.firsts
        self.schemes = list(map(Scheme.alike, rates))
        self.urns: list[Urn | None] = [None] * len(rows)  # those that the draws come from
        self._false: set[Statement] = set()
        for urn in urns:
            self._draw_from(urn)
        are_below = all(self.source in nodes[anchor] for anchor in self.anchors[1:])
        if self.anchors[1:] and not (are_below and all(map(self._is_drawn, rows, self.schemes))):
            raise Refusal("nodes for later draws whose tables go by the way of drawing", self.anchors)

    def outcomes(self) -> Iterable[dict[Variable, int]]:
        for row in product(*(range(len(cause.values)) for cause in self.causes)):
            yield dict(zip(self.causes, row, strict=True))

    def _pooled(self, members: Sequence[Conditionable]) -> list[Sequence[Number]]:
        """An event's case may span several rows."""
        cases = [tuple(_case(member, row) for member in members) for row in self.outcomes()]
        pools: dict[tuple[int, ...], list[Sequence[Number]]] = {}
        for case, first in zip(cases, self.firsts, strict=True):
            pools.setdefault(case, []).append(first)
        sums = {case: list(map(sum, zip(*pool, strict=True))) for case, pool in pools.items()}
        return [sums[case] for case in cases]

    def _draw_from(self, urn: Urn) -> None:
        for row, (outcome, first) in enumerate(zip(self.outcomes(), self.firsts, strict=True)):
            if happens(diagram(urn.given), outcome) and sign(sum(first)):
                tick()
                scheme = scheme_given(
                    urn, intersection(among(v, 1 << at) for v, at in outcome.items()), self.parameters
                )
                if scheme and not self.urns[row] and _in_proportion(first, scheme.weights):
                    self.urns[row], self.schemes[row] = urn, scheme
                elif (scheme or parameters(urn)) and not (self.urns[row] and scheme == self.schemes[row]):
                    self._false.add(urn)

    def _is_drawn(self, weights: Sequence[Number], scheme: Scheme) -> bool:
        """Whether these weights on the anchors' values are those that the scheme gives them."""
        return not sign(sum(weights)) or _in_proportion(weights, self._anchored(scheme)[0])

    def _anchored(self, scheme: Scheme) -> Weights:
        if self.anchors[1:]:
            return Chances(self.source, self.anchors, NOTHING).under(scheme)
        return scheme.weights, sum(scheme.weights)

    def layers(self) -> Iterator["Repeated"]:
        yield self
        if isinstance(self.base, Repeated):
            yield from self.base.layers()

    def _decide(self, statement: Statement) -> bool:
        if isinstance(statement, WholeSeries):
            return self._are_apart(statement.independence)
        if not isinstance(statement, Sampling):
            return super()._decide(statement) if self._has_later(statement) else self.base._decide(statement)
        layers = list(self.layers())
        at = next((at for at, layer in enumerate(layers) if layer.source is statement.source), None)
        if at is None or statement not in layers[at].statements:
            raise Refusal("a statement by which the later draws were made", statement)
        if any(outer._is_later(cause) for outer in layers[:at] for cause in layers[at].causes):
            raise Refusal("a statement whose condition was not drawn anew", statement)
        if isinstance(statement, Urn) and statement.others.members:
            through = Group(*layers[at].causes)
            self._are_apart(Independence(OMEGA, through, Group(statement.source), statement.others))
        return statement not in layers[at]._false

    def _are_apart(self, statement: Independence) -> bool:
        """Whole series are independent if all that their later draws depend on is. This cannot show them not to be."""
        groups = [list(group.members) for group in statement.groups]
        fixed = [v for member in (statement.given, *statement.each.members) for v in depends_on(member)]
        for layer in self.layers():
            holders = [group for group in groups if layer.source in group]
            outside = [member for group in groups if group not in holders[:1] for member in group]
            if holders and (holders[1:] or any(map(layer._is_later, [*fixed, *_tested(outside)]))):
                raise Refusal(f"the later draws of {layer.source} in just one group", statement)
            for group in holders:
                group += [
                    v for v in (*layer.anchors, *layer.causes) if v not in group and v not in statement.each.members
                ]
        wider = Independence(statement.given, statement.each, *starmap(Group, groups))
        is_plain = isinstance(self.root, Network) and graph_implies(self.root.parents, wider)
        if not (is_plain or self._decide(wider)):
            raise Refusal("series whose first draws and conditions are independent", statement)
        return True

    def _has_later(self, term: Term) -> bool:
        return any(source_of(variable) is self.source and variable is not self.source for variable in variables(term))

    def _is_later(self, tested: Variable) -> bool:
        return source_of(tested) is self.source and tested not in self.anchors

    def conditional(self, prob: Prob) -> Number:
        if not self._has_later(prob):
            return self.base.value(prob)
        single = constraints(prob.event).single
        if single is None or source_of(single[0]) is self.source:
            return super().conditional(prob)
        weights, total = self.posterior(single[0], prob.given)
        return divide(sum(weights[at] for at in positions(single[1])), total)

    def relative(self, over: Sequence[Variable], event: Event) -> Sequence[Number]:
        is_earlier = not any(map(self._is_later, (*over, *constraints(event).variables)))
        return self.base.relative(over, event) if is_earlier else super().relative(over, event)

    def _wide_law(self, number: Quantity, given: Event) -> tuple[Sequence[Number], Sequence[Number]]:
        return (
            super()._wide_law(number, given) if self._has_later(Mean(number, given)) else self.base.law(number, given)
        )

    def probability(self, event: Event) -> Number:
        if not any(map(self._is_later, constraints(event).variables)):
            return self.base.probability(event)
        return super().probability(event)

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        if not any(map(self._is_later, (*over, *event.variables))):
            return self.base.joint(over, event)
        own = [variable for variable in over if source_of(variable) is self.source]
        scope = tuple(dict.fromkeys([*(variable for variable in over if variable not in own), *self.causes]))
        rows, cells, offsets = _places(scope, self.causes), _places(scope, over), _places(own, over)
        parts: dict[int, list[Number]] = defaultdict(lambda: [0] * size_of(over))  # by their scales
        for drawn, rest in self._apart(event):
            weights, scale = self.base.joint((*scope, *self.anchors), rest)
            known: dict[int | None, Chances] = {}
            for row, cell, anchored in zip(rows, cells, _rows(weights, self.anchors), strict=True):
                for way, weight in self._weighted(anchored, self.schemes[row]):
                    tick()
                    if way not in known:
                        known[way] = Chances(self.source, own, self._with_anchors(drawn, way))
                    tops, bottom = known[way].under(self.schemes[row])
                    table = parts[scale * bottom]
                    for offset, top in zip(offsets, tops, strict=True):
                        table[cell + offset] += weight * top
        if len(parts) == 1:
            return parts.popitem()[::-1]
        common, table = lcm(*parts), [0] * size_of(over)
        for scale, part in parts.items():
            table = [total + top * (common // scale) if top else total for total, top in zip(table, part, strict=True)]
        return table, common

    def _weighted(self, anchored: Sequence[Number], scheme: Scheme) -> list[tuple[int | None, Number]]:
        """The base's weights as a multiple of the scheme's: for all the ways that the anchors go, or else for each."""
        if not sign(total := sum(anchored)):
            return []
        weights, scale = self._anchored(scheme)
        if _in_proportion(anchored, weights):
            return [(None, total)]
        return [(at, divide(own * scale, weights[at])) for at, own in enumerate(anchored) if sign(own)]

    def _with_anchors(self, drawn: Constraints, way: int | None) -> Constraints:
        shapes = list(drawn.tests)
        for anchor in reversed(self.anchors):
            if way is not None:
                way, at = divmod(way, len(anchor.values))
                shapes.append(among(anchor, 1 << at))
        return Constraints.of(shapes, drawn.masks)

    def _apart(self, event: Constraints) -> Iterator[tuple[Constraints, Constraints]]:
        """The event as exclusive cases, each of which says one thing about the draws and another about all else."""
        own, others, mixed = list[Diagram](), list[Diagram](), list[Diagram]()
        for test in event.tests:
            sides = {source_of(tested) is self.source for tested in support(test)}
            (mixed if len(sides) > 1 else own if True in sides else others).append(test)
        cases = {(whole := intersection(mixed)): TRUE}  # for what is left to the draws, when that is
        for tested in (v for v in support(whole) if source_of(v) is not self.source):
            before, cases = cases, {}
            for (left, when), at in product(before.items(), range(len(tested.values))):
                if (rest := restricted(left, tested, at)) is not FALSE:
                    cases[rest] = cases.get(rest, FALSE) | when & among(tested, 1 << at)
        masks = {v: mask for v, mask in event.masks.items() if source_of(v) is self.source}
        foreign = {v: mask for v, mask in event.masks.items() if v not in masks}
        for left, when in cases.items():
            yield Constraints.of([*own, left], masks), Constraints.of([*others, when], foreign)


def _case(member: Conditionable, outcome: dict[Variable, int]) -> int:
    if isinstance(member, Variable):
        return outcome[member.proper]
    return next(at for at, case in enumerate(member.cases) if happens(diagram(case), outcome))


def _tested(members: Iterable[Conditionable]) -> list[Variable]:
    return [variable for member in members for variable in depends_on(member)]


def _rows(table: Sequence[Number], over: Sequence[Variable]) -> list[Sequence[Number]]:
    """A flat table, cut into those over its last variables."""
    return list(zip(*[iter(table)] * size_of(over), strict=True))


def _in_proportion(first: Sequence[Number], second: Sequence[Number]) -> bool:
    if first == second:
        return True
    one, other = sum(first), sum(second)
    return not any(sign(gap) for a, b in zip(first, second, strict=True) if (gap := a * other - b * one))


def _places(scope: Sequence[Variable], part: Sequence[Variable]) -> list[int]:
    """For each entry of a flat table over the scope, how far it moves the place in one over the part."""
    strides, stride = {}, 1
    for variable in reversed(part):
        strides[variable], stride = stride, stride * len(variable.values)
    places = [0]
    for variable in scope:
        step = strides.get(variable, 0)
        places = [place + step * at for place in places for at in range(len(variable.values))]
    return places
