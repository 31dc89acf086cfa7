"""Events cut into the regions of their Venn diagram, and regions put into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from ...clock import tick
from ...kernel.diagram import FALSE, TRUE, Diagram, diagram, one_of, restricted, support, union
from ...kernel.workspace import remembered
from ...terms.arithmetic import MIRRORED, NEGATED, Num
from ...terms.draws import Draw, Summary, has_later_draws, source_of
from ...terms.events import (
    OMEGA,
    And,
    Compare,
    Event,
    Is,
    Named,
    Not,
    Or,
    Variable,
    conjunction,
    conjuncts,
    disjunction,
    opposite,
    variables,
)

MOST_WORDS = 8


def both(*events: Event) -> Event:
    """The intersection, in few words: `wind` for `wind and not rain`, and `A and B` for `A and (not A or B)`."""
    return _in_few_words(events)


@remembered
def _in_few_words(events: tuple[Event, ...]) -> Event:
    parts = list(dict.fromkeys(part for event in events for part in conjuncts(event)))
    if len({variable for part in parts for variable in variables(part)}) < sum(len(variables(part)) for part in parts):
        for part in reversed(parts):
            if any(other is not part and diagram(other) <= diagram(part) for other in parts):
                parts.remove(part)
        whole = diagram(conjunction(parts))
        parts = [_reachable(part, whole) if isinstance(part, Or) and whole is not FALSE else part for part in parts]
    if any(map(has_later_draws, parts)) and all(len(variables(part)) == 1 for part in parts):
        parts = _in_order_of_drawing(parts)
    return conjunction(parts)


def _in_order_of_drawing(parts: Sequence[Event]) -> list[Event]:
    """Parts about one variable's draws change places among themselves."""
    drawn = [variables(part)[0] for part in parts]
    source = next(source_of(each) for each in drawn if isinstance(each, Draw))
    own = {part: each for part, each in zip(parts, drawn, strict=True) if source_of(each) is source}
    in_turn = iter(sorted(own, key=lambda part: getattr(own[part], "index", 1)))
    return [next(in_turn) if part in own else part for part in parts]


def _reachable(either: Or, whole: Diagram) -> Event:
    return disjunction(event for event in either.parts if diagram(event) & whole is not FALSE)


def without(parts: Iterable[Event], part: Event) -> Event:
    return conjunction(other for other in parts if other is not part)


def other_case(event: Event) -> Event:
    """The opposite, in its own words: X > 1 for X ≤ 1, "neither" for "or", and the other of two values."""
    if isinstance(event, Or) and event.parts:
        return conjunction(map(other_case, event.parts))
    if isinstance(event, And) and event.parts and all(isinstance(part, Not) for part in event.parts):
        return disjunction(map(opposite, event.parts))
    if type(event) is Compare:
        sign, (left, right) = NEGATED[event.sign], event.parts
        return Compare(MIRRORED[sign], right, left) if isinstance(left, Num) else Compare(sign, left, right)
    if isinstance(event, Is) and len(cases := event.variable.events) == 2 and event in cases:
        return cases[1 - cases.index(event)]
    return opposite(event)


def unnamed(event: Event) -> Event:
    while isinstance(event, Named):
        event = event.meaning
    return event


def paths(shape: Diagram, start: tuple[Event, ...] = ()) -> Iterator[Event]:
    """Disjoint intersections that make up an event."""
    tick()
    if shape is TRUE:
        yield conjunction(start)
    for mask, child in shape.branches:
        yield from paths(child, (*start, one_of(shape.variable, mask)))


def some_outcome(event: Event) -> dict[Variable, int]:
    node, outcome = diagram(event), {}
    while node.branches:
        mask, child = next(branch for branch in reversed(node.branches) if branch[1] is not FALSE)
        if isinstance(node.variable, Variable) and not isinstance(
            node.variable, Summary
        ):  # that follows from the draws
            outcome[node.variable] = (mask & -mask).bit_length() - 1
        node = child
    return outcome


def in_order(event: Event, places: Mapping[Variable, int]) -> Event:
    """An intersection with its parts in the reader's order. That of a diagram is an accident of the search."""
    return conjunction(sorted(conjuncts(event), key=lambda part: [places.get(v, 0) for v in variables(part)]))


def regions(events: Iterable[Event], most: int | None = None) -> list[Event] | None:
    """The non-empty regions that the events tell apart, or None if there are more than `most`."""
    found: list[tuple[Diagram, tuple[Event, ...]]] = [(TRUE, ())]
    for shape, event in {diagram(event): event for event in events}.items():
        # From the end, where what is left over lies: the cells of a table then take one step each.
        for position in reversed(range(len(found))):
            region, words = found[position]
            inside = region & shape
            if inside is not FALSE and inside is not region:
                said = words[: MOST_WORDS + 1]
                found[position : position + 1] = (inside, (*said, event)), (region & ~shape, (*said, opposite(event)))
            if inside is shape:
                break
        if most is not None and len(found) > most:
            return None
    return [both(*words) if len(words) <= MOST_WORDS else _spelled_out(region) for region, words in found]


def _spelled_out(shape: Diagram, made: dict[Diagram, Event] | None = None) -> Event:
    """The event in words, nested, so that it stays small where its paths are many."""
    made = {TRUE: OMEGA} if made is None else made
    if shape not in made:
        branches = [(mask, child) for mask, child in shape.branches if child is not FALSE]
        made[shape] = disjunction(
            conjunction([one_of(shape.variable, mask), _spelled_out(child, made)]) for mask, child in branches
        )
    return made[shape]


def tiles(shape: Diagram, given: Diagram, candidates: Sequence[Event]) -> list[Event] | None:
    """Exclusive events among the candidates that make up the shape, within the condition."""
    found = []
    for event in candidates:
        tile = diagram(event) & given
        if tile is not FALSE and tile <= shape:
            found.append(event)
            shape &= ~tile
    return found if shape is FALSE else None


def within(event: Event, parts: Sequence[Event]) -> list[Event]:
    """The parts that lie inside the event, where each lies wholly inside or outside it."""
    shape = diagram(event)
    return [part for part in parts if diagram(part) <= shape]


def given_that(event: Event, values: Mapping[Variable, int]) -> Event | None:
    """What is left of an event once these variables have their values, if that can be said naming each other once."""
    shape = diagram(event)
    for variable, position in values.items():
        shape = restricted(shape, variable, position)
    tested = support(shape)
    if not 0 < len(tested) <= MOST_WORDS or not set(tested) <= set(variables(event)):
        return None
    return _naming_each_once(shape, [variable for variable in variables(event) if variable in tested])


def _naming_each_once(shape: Diagram, tested: Sequence[Variable]) -> Event | None:
    """As parts in series and in parallel: the event, or its opposite, is two events about different variables."""
    first, *others = tested
    if not others:
        return one_of(first, next(mask for mask, child in shape.branches if child is TRUE))
    for chosen in (chosen for size in range(len(others)) for chosen in combinations(others, size)):
        sides = [first, *chosen], [variable for variable in others if variable not in chosen]
        for whole, join in ((shape, conjunction), (~shape, disjunction)):
            halves = _whatever(whole, sides[1]), _whatever(whole, sides[0])
            if halves[0] & halves[1] is whole:
                pairs = zip(halves, sides, strict=True)
                found = [_naming_each_once(half if whole is shape else ~half, side) for half, side in pairs]
                return None if found[0] is None or found[1] is None else join([found[0], found[1]])
    return None


def _whatever(shape: Diagram, ignored: Iterable[Variable]) -> Diagram:
    """That the event happens for some values of these variables."""
    for variable in ignored:
        shape = union(restricted(shape, variable, position) for position in range(len(variable.values)))
    return shape
