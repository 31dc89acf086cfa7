"""Events cut into the regions of their Venn diagram, and regions put into words."""

from collections.abc import Iterable, Iterator, Sequence

from ..clock import tick
from ..kernel.diagram import FALSE, TRUE, Diagram, diagram, positions
from ..terms.events import Event, In, Variable, conjunction, conjuncts, disjunction, opposite, variables


def both(*events: Event) -> Event:
    """The intersection, leaving out a part that another implies: `wind`, not `wind and not rain`."""
    parts = list(dict.fromkeys(part for event in events for part in conjuncts(event)))
    if len({variable for part in parts for variable in variables(part)}) < sum(len(variables(part)) for part in parts):
        for part in reversed(parts):
            if any(other is not part and diagram(other) <= diagram(part) for other in parts):
                parts.remove(part)
    return conjunction(parts)


def one_of(variable: Variable, mask: int) -> Event:
    """The shortest way to say that the variable has a value in the mask."""
    inside, size = positions(mask), len(variable.values)
    if len(inside) == 1:
        return variable.events[inside[0]]
    if len(inside) == size - 1:
        return opposite(variable.events[(((1 << size) - 1) ^ mask).bit_length() - 1])
    return In(variable, tuple(inside))


def paths(shape: Diagram, start: tuple[Event, ...] = ()) -> Iterator[Event]:
    """Disjoint intersections that make up an event."""
    tick()
    if shape is TRUE:
        yield conjunction(start)
    for mask, child in shape.branches:
        yield from paths(child, (*start, one_of(shape.variable, mask)))


def describe(shape: Diagram) -> Event:
    return disjunction(paths(shape))


def regions(events: Iterable[Event], most: int | None = None) -> list[Event] | None:
    """The non-empty regions that the events tell apart, or None if there are more than `most`."""
    found: dict[Diagram, tuple[Event, ...]] = {TRUE: ()}
    for shape, event in {diagram(event): event for event in events}.items():
        cut = {}
        for region, words in found.items():
            inside = region & shape
            if inside is FALSE or inside is region:
                cut[region] = words
            else:
                cut[inside], cut[region & ~shape] = (*words, event), (*words, opposite(event))
        found = cut
        if most is not None and len(found) > most:
            return None
    return [both(*words) for words in found.values()]


def within(event: Event, parts: Sequence[Event]) -> list[Event]:
    shape = diagram(event)
    return [part for part in parts if diagram(part) <= shape]
