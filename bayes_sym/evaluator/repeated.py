"""A distribution of the first draw and all else, carried on to every later draw."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import lcm
from typing import Any

from ..clock import tick
from ..kernel.diagram import Constraints, Diagram, among, constraints, diagram, positions, restricted, support
from ..kernel.independence import depends_on
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Statement, divide
from ..terms.draws import Sampling, Trials, Urn
from ..terms.events import Event, Variable, variables
from ..terms.quantities import Prob
from .distribution import Distribution, Weights, happens
from .reals import Number, sign
from .schemes import Scheme, WithoutReplacement, WithReplacement
from .sequences import Ways, source_of_test, spans, ways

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


class Repeated(Distribution):
    """Later draws depend only on the draws before them and on `causes`: the variables that the statements condition on.

    Where an urn's condition holds they come from that urn. Elsewhere each is like the first draw, given the case.
    """

    def __init__(self, base: Distribution, statements: Sequence[Sampling]) -> None:
        super().__init__(base.parameters, [])
        self.base, self.statements, self.source = base, tuple(statements), statements[0].source
        self.is_family = base.is_family
        members = statements[0].each.members if isinstance(statements[0], Trials) else ()
        urns = [statement for statement in statements if isinstance(statement, Urn)]
        found = [v for member in (*members, *(urn.given for urn in urns)) for v in depends_on(member)]
        self.causes = tuple(dict.fromkeys(found))
        if len(statements) not in (1, len(urns)) or self.source in map(source_of_test, self.causes):
            raise Refusal("one way of drawing, whose condition is not about the draws", statements)
        weights, size = base.joint((*self.causes, self.source), NOTHING)[0], len(self.source.values)
        self.firsts = list(zip(*[iter(weights)] * size, strict=True))
        self.urns: list[Urn | None] = [None] * len(self.firsts)
        rates: Sequence[Sequence[Number]] = self.firsts
        if urns:
            self.urns = [next((urn for urn in urns if happens(diagram(urn.given), row)), None) for row in self._rows()]
        elif any(isinstance(member, Event) for member in members):
            rates = self._pooled(members)
        self.schemes: list[Scheme] = [
            WithoutReplacement(urn.contents) if urn else WithReplacement(own)
            for urn, own in zip(self.urns, rates, strict=True)
        ]

    def _rows(self) -> Iterable[dict[Variable, int]]:
        for row in product(*(range(len(cause.values)) for cause in self.causes)):
            yield dict(zip(self.causes, row, strict=True))

    def _pooled(self, members: Sequence[Any]) -> list[Sequence[Number]]:
        """An event's case may span several rows."""
        cases = [
            tuple(happens(diagram(m), row) if isinstance(m, Event) else row[m.proper] for m in members)
            for row in self._rows()
        ]
        pools: dict[tuple[int, ...], list[Sequence[Number]]] = {}
        for case, first in zip(cases, self.firsts, strict=True):
            pools.setdefault(case, []).append(first)
        sums = {case: list(map(sum, zip(*pool, strict=True))) for case, pool in pools.items()}
        return [sums[case] for case in cases]

    def _decide(self, statement: Statement) -> bool:
        if not isinstance(statement, Sampling):
            is_earlier = not any(map(self._is_later, variables(statement)))
            return self.base._decide(statement) if is_earlier else super()._decide(statement)
        if statement not in self.statements:
            if statement.source is self.source or any(map(self._is_later, variables(statement))):
                raise Refusal(f"a statement that does not rest on the later draws of {self.source}", statement)
            return self.base._decide(statement)
        if not isinstance(statement, Urn):
            return True
        shape, size = diagram(statement.given), sum(statement.contents)
        return all(
            urn.contents == statement.contents
            and not any(
                sign(weight * size - balls * sum(first)) for weight, balls in zip(first, urn.contents, strict=True)
            )
            for row, first, urn in zip(self._rows(), self.firsts, self.urns, strict=True)
            if urn is not None and happens(shape, row) and sign(sum(first))
        )

    def _is_later(self, tested: object) -> bool:
        return tested is not self.source and source_of_test(tested) is self.source

    def conditional(self, prob: Prob) -> Number:
        if not any(map(self._is_later, variables(prob))):
            return self.base.value(prob)
        single = constraints(prob.event).single
        if single is None or source_of_test(single[0]) is self.source:
            return super().conditional(prob)
        weights, total = self.posterior(single[0], prob.given)
        return divide(sum(weights[at] for at in positions(single[1])), total)

    def relative(self, over: Sequence[Variable], event: Event) -> Sequence[Number]:
        is_earlier = not any(map(self._is_later, (*over, *variables(event))))
        return self.base.relative(over, event) if is_earlier else super().relative(over, event)

    def probability(self, event: Event) -> Number:
        if not any(map(self._is_later, constraints(event).variables)):
            return self.base.probability(event)
        return super().probability(event)

    def joint(self, over: Sequence[Variable], event: Constraints) -> Weights:
        if any(source_of_test(variable) is self.source for variable in over):
            return self._joint_by_cases(over, event)
        if not any(map(self._is_later, event.variables)):
            return self.base.joint(over, event)
        own, others = list[Diagram](), list[Diagram]()
        for test in event.tests:
            foreign = [tested for tested in support(test) if source_of_test(tested) is not self.source]
            if 0 < len(foreign) < len(support(test)):
                return self._split_on(over, event, foreign[0])
            (others if foreign else own).append(test)
        masks = {draw: mask for draw, mask in event.masks.items() if source_of_test(draw) is self.source}
        rest = Constraints({v: mask for v, mask in event.masks.items() if v not in masks}, tuple(others))
        return self._joint(over, Constraints(masks, tuple(own)), rest)

    def _split_on(self, over: Sequence[Variable], event: Constraints, tested: Variable) -> Weights:
        """For a part of the event that is about both draws and something else."""
        tables = []
        for at in range(len(tested.values) if isinstance(tested, Variable) else 2):
            shapes = [among(tested, 1 << at), *(restricted(test, tested, at) for test in event.tests)]
            weights, scale = self.joint(over, Constraints.of(shapes, event.masks))
            tables.append([divide(weight, scale) for weight in weights])
        return list(map(sum, zip(*tables, strict=True))), 1

    def _joint(self, over: Sequence[Variable], drawn: Constraints, rest: Constraints) -> Weights:
        """Sum, over the causes and the first draw, the base's probability times that of the draws which follow."""
        source, size = self.source, len(self.source.values)
        last = max(last for _, last in spans(source, drawn))
        if any(last > scheme.most_draws for scheme in self.schemes):
            raise Refusal("no more draws than an urn holds", last)
        scope = tuple(dict.fromkeys([*over, *self.causes]))
        weights, scale = self.base.joint((*scope, source), rest)
        rows, cells = _places(scope, self.causes), _places(scope, over)
        parts: dict[tuple[int, Number], Number] = {}
        for kind in ways(source, drawn).kinds:
            inside = positions(kind)
            found = ways(source, Constraints.of([among(source, kind), *drawn.tests], drawn.masks))
            # With only one kind the event may leave the first draw out, but then any draw may stand for it.
            later = _after_first(found, kind) if found.counts else found
            for at, (row, cell) in enumerate(zip(rows, cells, strict=True)):
                weight = sum([weights[at * size + position] for position in inside])
                if later.counts and sign(weight):
                    tick()
                    top, bottom = self.schemes[row].after(kind).chance(later)
                    parts[cell, bottom] = parts.get((cell, bottom), 0) + weight * top
        common = lcm(*{bottom for _, bottom in parts})
        table: list[Number] = [0] * (max(cells) + 1)
        for (cell, bottom), top in parts.items():
            table[cell] += top * (common // bottom)
        return table, scale * common


def _after_first(found: Ways, first: int) -> Ways:
    """The same sequences without their first draw, which is of one kind in all."""
    less = [int(kind == first) for kind in found.kinds]
    if 1 not in less:
        raise Refusal("a first draw of one kind", found.kinds)
    return Ways(found.kinds, {tuple(map(int.__sub__, totals, less)): count for totals, count in found.counts.items()})


def _places(scope: Sequence[Variable], part: Sequence[Variable]) -> list[int]:
    """For each entry of a flat table over the scope, its place in one over a part of the scope."""
    strides, stride = {}, 1
    for variable in reversed(part):
        strides[variable], stride = stride, stride * len(variable.values)
    places = [0]
    for variable in scope:
        step = strides.get(variable, 0)
        places = [place + step * at for place in places for at in range(len(variable.values))]
    return places
