"""Finds the named steps from one side of a linear claim to the other: the addition rule, a part and the whole, …

An event is the set of its regions, as a bit mask, so a step is plainly safe if the claim still holds in each region.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count
from math import inf
from typing import NamedTuple, cast

from ...clock import tick
from ...kernel.diagram import diagram
from ...kernel.polynomial import Monomial, Rational
from ...language import Text
from ...terms.events import OMEGA, And, Event, Minus, Named, Not, Or, conjunction, conjuncts, disjunction, opposite
from ...theory.tools.venn import both, regions, unnamed
from ..sizes import FEW_EVENTS

MOST_REGIONS = 64
MOST_LINES = 150  # that the search goes on from
MOST_SEEN = 1500  # lines in all
MOST_PARTS = 9  # that are still to be accounted for
MOST_STEPS = 7

Key = int | Monomial  # an event's regions, or else a product or a parameter, which no step takes apart


class Part(NamedTuple):
    weight: Rational
    key: Key
    event: Event | None = None


Sum = tuple[Part, ...]


class Move(NamedTuple):
    """The parts `old` give way to `new`."""

    rule: str
    reason: Text
    old: Sum
    new: Sum
    cost: float = 1

    def after(self, line: Sum) -> Sum:
        found: dict[Key, Part] = {}
        replaced: dict[Key, Sum] = {old.key: () for old in self.old} | {self.old[0].key: self.new}
        for part in line:
            for own in replaced.get(part.key, (part,)):
                earlier = found.get(own.key)
                found[own.key] = own if earlier is None else earlier._replace(weight=earlier.weight + own.weight)
        return tuple(part for part in found.values() if part.weight)


ADDITION = "addition", Text("addition rule")
EXCLUSIVE = "addition", Text("sum over exclusive cases")
DIFFERENCE = "difference", Text("difference rule")
COMPLEMENT = "complement", Text("complement")
MONOTONE = "monotonicity", Text("a part is at most the whole")
AT_MOST_ONE = "monotonicity", Text("a probability is at most 1")
NOT_NEGATIVE = "non-negativity", Text("no probability is negative")
NULL = "null-event", Text("the rest has probability 0")
BOOLE = NOT_NEGATIVE[0], Text("{first}; {second}", first=ADDITION[1], second=NOT_NEGATIVE[1])
BONFERRONI = AT_MOST_ONE[0], Text("{first}; {second}", first=ADDITION[1], second=AT_MOST_ONE[1])
ESTIMATES = ("monotonicity", "non-negativity")


class Venn:
    """The regions of some events, of which those in `nulls` have probability 0."""

    def __init__(self, cut: Sequence[Event], nulls: Iterable[Event]) -> None:
        self.cut, self.shapes = cut, [diagram(region) for region in cut]
        self._masks: dict[Event, int] = {}
        self.whole = self.possible = self.mask(OMEGA)
        for null in nulls:
            self.possible &= ~self.mask(null)

    @staticmethod
    def of(events: Iterable[Event], nulls: Sequence[Event]) -> "Venn | None":
        cut = regions((leaf for event in (*events, *nulls) for leaf in _leaves(event)), MOST_REGIONS)
        return None if cut is None else Venn(cut, nulls)

    def mask(self, event: Event) -> int:
        if event not in self._masks:
            shape = diagram(event)
            self._masks[event] = sum(1 << at for at, region in enumerate(self.shapes) if region <= shape)
        return self._masks[event]

    def part(self, weight: Rational, event: Event) -> Part:
        return Part(weight, self.mask(event), event)

    def values(self, parts: Iterable[Part], within: int) -> list[Rational]:
        """What a sum of events comes to in each of these regions."""
        own = [(part.weight, part.key) for part in parts if isinstance(part.key, int)]
        places = (at for at in range(len(self.shapes)) if within >> at & 1)
        return [sum([weight for weight, mask in own if mask >> at & 1]) for at in places]


def _leaves(event: Event) -> list[Event]:
    if isinstance(event, And | Or | Not | Minus | Named):
        return [leaf for part in event.parts if isinstance(part, Event) for leaf in _leaves(part)]
    return [event]


def named_steps(venn: Venn, start: Sum, end: Sum, given: Sum, way: int) -> tuple[list[Move], list[Move]] | None:
    """Steps on from the start and back from the end, until way × (start - end) is `given` plus a number."""
    queue: list[tuple[float, int, float, Sum, Sum, tuple[tuple[int, Move], ...]]] = [(0, 0, 0, start, end, ())]
    seen, serial = dict[frozenset, float](), count(1)
    for _ in range(MOST_LINES):
        if not queue or len(seen) > MOST_SEEN:
            break
        tick()
        _, _, spent, first, last, taken = heappop(queue)
        rest = _rest(first, last, given, way)
        if len(rest) > MOST_PARTS:
            continue
        if rest.keys() <= {venn.whole}:
            return [move for side, move in taken if side > 0], [move for side, move in taken if side < 0]
        for side, line in ((1, first), (-1, last)) if len(taken) < MOST_STEPS else ():
            for move in _moves(venn, line, rest, way * side):
                lines = (move.after(first), last) if side > 0 else (first, move.after(last))
                left = _rest(*lines, given, way)
                # A reader follows a step on from the start more easily than one that leads up to the end.
                total = spent + move.cost + (0.4 if side < 0 else 0)
                if seen.get(state := frozenset((key, part.weight) for key, part in left.items()), inf) <= total:
                    continue
                if move.rule in ESTIMATES and min(venn.values(left.values(), venn.possible)) < 0:
                    continue
                seen[state] = total
                estimate = total + 0.6 * len(left.keys() - {venn.whole})
                heappush(queue, (estimate, next(serial), total, *lines, (*taken, (side, move))))
    return None


def _rest(first: Sum, last: Sum, given: Sum, way: int) -> dict[Key, Part]:
    found: dict[Key, Part] = {}
    for factor, parts in ((way, first), (-way, last), (-1, given)):
        for weight, key, event in parts:
            earlier = found.get(key)
            found[key] = Part(factor * weight + (earlier.weight if earlier else 0), key, event)
    return {key: part for key, part in found.items() if part.weight}


def _moves(venn: Venn, line: Sum, rest: dict[Key, Part], way: int) -> Iterator[Move]:
    """For each event that has to go from the line. `way` is 1 if the line may only get smaller."""
    spare = [
        part
        for part in line
        if part.event not in (None, OMEGA) and part.key in rest and rest[part.key].weight * part.weight * way > 0
    ]
    others = {part.key: part.event for part in rest.values() if part.event is not None} | {venn.whole: OMEGA}
    for part in spare:
        assert part.event is not None
        amounts = [part.weight]
        if part.weight**2 > 1 and part.weight.denominator == 1:
            amounts.append(1 if part.weight > 0 else -1)
        known = [event for key, event in others.items() if key != part.key]
        ways = [*identities(venn, part.event, known), *_inequalities(venn, part.event, known, part.weight * way > 0)]
        for (rule, reason), new, cost in ways:
            for amount in amounts:
                parts = [own._replace(weight=own.weight * amount) for own in new if own.key]
                kept = part._replace(weight=part.weight - amount)
                yield Move(rule, reason, (part,), (*parts, kept), cost)
    for first, second in combinations(spare, 2):
        yield from _joined(venn, first, second, others)


Way = tuple[tuple[str, Text], Sequence[Part], float]


def _inequalities(venn: Venn, event: Event, known: Sequence[Event], is_down: bool) -> Iterator[Way]:
    own = venn.mask(event)
    if not own & venn.possible:
        yield NULL, [], 0.5
    elif is_down:
        yield NOT_NEGATIVE, [], 1
    if isinstance(plain := unnamed(event), And if is_down else Or) and len(plain.parts) > 2:
        # A long union or intersection loses one member at a time, by two rules in one line.
        *others, last = cast(And | Or, plain).parts
        parts = [venn.part(1, (conjunction if is_down else disjunction)(others)), venn.part(1, last)]
        yield (BONFERRONI, [*parts, venn.part(-1, OMEGA)], 0.3) if is_down else (BOOLE, parts, 0.3)
    for other in known:
        inner, outer = (venn.mask(other), own) if is_down else (own, venn.mask(other))
        if not (inner ^ outer) & venn.possible:
            yield NULL, [venn.part(1, other)], 1
        elif not inner & ~outer & venn.possible:
            yield AT_MOST_ONE if other is OMEGA else MONOTONE, [venn.part(1, other)], 1


def identities(venn: Venn, event: Event, known: Sequence[Event]) -> Iterator[Way]:
    """The ways to write an event's probability in others, by a named rule. It tries to bring in those `known`."""
    own, part, plain = venn.mask(event), venn.part, unnamed(event)
    members = list(plain.parts) if isinstance(plain, Or) else conjuncts(plain)
    join, meet = (disjunction, conjunction) if isinstance(plain, Or) else (conjunction, disjunction)
    pairs = [(join(members[:-1]), members[-1])] if len(members) > 1 else []
    pairs += [
        (member, join(other for other in members if other is not member)) for member in members[:-1] if len(members) > 2
    ]
    for first, second in pairs:
        yield _addition(venn, [part(1, first), part(1, second), part(-1, meet([first, second]))])
    if 2 < len(members) <= FEW_EVENTS:
        chosen = (some for size in range(1, len(members) + 1) for some in combinations(members, size))
        terms = [part((-1) ** (len(some) + 1), conjunction(some)) for some in chosen]
        if not isinstance(plain, Or):
            *terms, last = terms
            terms = [
                part(last.weight, disjunction(members)),
                *(t._replace(weight=-t.weight * last.weight) for t in terms),
            ]
        yield ADDITION, terms, 1.2
    for first, second in combinations(known, 2):
        a, b = venn.mask(first), venn.mask(second)
        if own == a | b:
            yield _addition(venn, [part(1, first), part(1, second), part(-1, both(first, second))])
        elif own == a & b:
            yield _addition(venn, [part(1, first), part(1, second), part(-1, disjunction([first, second]))])
    for other in known:
        mask = venn.mask(other)
        if other is OMEGA:
            rests = [opposite(event), *([meet(map(opposite, members))] if len(members) > 1 else [])]
            yield COMPLEMENT, [part(1, OMEGA), part(-1, min(rests, key=_negations))], 1.2
        elif not own & ~mask:
            yield DIFFERENCE, [part(1, other), part(-1, _less(venn, other, event, known))], 1.2
        elif not mask & ~own:
            yield EXCLUSIVE, [part(1, other), part(1, _less(venn, event, other, known))], 1.2
        elif own & mask:
            sums = [part(1, disjunction([event, other])), part(1, both(event, other)), part(-1, other)]
            yield ADDITION, sums, 1.5


def _addition(venn: Venn, parts: Sequence[Part]) -> Way:
    return (ADDITION, parts, 1) if parts[-1].key else (EXCLUSIVE, parts[:-1], 1)


def _negations(event: Event) -> int:
    return isinstance(event, Not) + sum(_negations(part) for part in event.parts if isinstance(part, Event))


def _less(venn: Venn, whole: Event, part: Event, known: Sequence[Event]) -> Event:
    """The whole without a part of it, in few words."""
    mask = venn.mask(whole) & ~venn.mask(part)
    extra = [member for member in conjuncts(unnamed(part)) if venn.mask(whole) & ~venn.mask(member)]
    plain = both(whole, opposite(conjunction(extra)))
    return next((event for event in known if venn.mask(event) == mask), plain)


def _joined(venn: Venn, first: Part, second: Part, known: dict[Key, Event]) -> Iterator[Move]:
    """Two probabilities, as those of their union and their intersection, or as that of their difference."""
    assert first.event is not None and second.event is not None
    weight, a, b = first.weight, venn.mask(first.event), venn.mask(second.event)
    if weight == second.weight and a & ~b and b & ~a:
        union, overlap = known.get(a | b), known.get(a & b)
        new = [venn.part(weight, disjunction([first.event, second.event]) if union is None else union)]
        new += [venn.part(weight, both(first.event, second.event) if overlap is None else overlap)] if a & b else []
        yield Move(*(ADDITION if a & b else EXCLUSIVE), (first, second), tuple(new), 1.1)
    elif weight == -second.weight and not (a & ~b and b & ~a):
        whole, part = (first.event, second.event) if a & ~b else (second.event, first.event)
        rest = _less(venn, whole, part, list(known.values()))
        yield Move(*DIFFERENCE, (first, second), (venn.part(weight if a & ~b else -weight, rest),), 1.3)
