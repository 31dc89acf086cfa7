"""Two or three events as circles, with the probability of each region that the facts fix."""

from collections.abc import Sequence
from itertools import product
from math import atan2, cos, dist, sin, sqrt, tau

from ....explain.distributions import shares_alike
from ....kernel.diagram import FALSE, diagram
from ....language import Text
from ....terms.arithmetic import Quantity
from ....terms.base import Term, subterms
from ....terms.events import OMEGA, And, Compare, Count, Each, Event, Minus, Named, Not, Or, conjunction, opposite
from ....terms.quantities import Prob, probabilities
from ....theory.tools.writing import are_decimals, in_decimals
from ..model import Drawing, Grid, Inline, Label, Point, Shape, Stroke
from .subject import CannotDraw, Subject, require_width

LEAST_RADIUS = 4.6
CORNERS = 90  # of the polygon that stands for a circle
# In radii, from the middle of the picture: the centres, and where each region has its number.
_CENTRES = {2: [(-0.55, 0.0), (0.55, 0.0)], 3: [(-0.55, -0.32), (0.55, -0.32), (0.0, 0.635)]}
_PLACES = {
    2: {(0,): (-1.0, 0.0), (1,): (1.0, 0.0), (0, 1): (0.0, 0.0)},
    3: {
        (0,): (-1.0, -0.5),
        (1,): (1.0, -0.5),
        (2,): (0.0, 1.12),
        (0, 1): (0.0, -0.64),
        (0, 2): (-0.58, 0.36),
        (1, 2): (0.58, 0.36),
        (0, 1, 2): (0.0, 0.0),
    },
}
ROOM = {2: 0.8, 3: 0.6}  # for a number in the narrowest region, in radii

Region = tuple[int, ...]  # the circles that it lies in


def venn_diagram(subject: Subject) -> Drawing:
    events = _events(subject)
    regions: dict[Region, Event] = {
        tuple(at for at, is_in in enumerate(way) if is_in): conjunction(
            event if is_in else opposite(event) for event, is_in in zip(events, way, strict=True)
        )
        for way in product((True, False), repeat=len(events))
    }
    values = _values(subject, regions)
    fills, caption = _shading(subject, regions)
    radius = max([LEAST_RADIUS, *(subject.width(value) / ROOM[len(events)] for value in values.values())])
    names = max(map(subject.width, events))
    half = max(1.55 * radius + 1.2, 0.3 * radius + names + 0.6, *(subject.width(v) + radius for v in values.values()))
    top = -_CENTRES[len(events)][0][1] * radius + radius + 2.2
    height = top + (_CENTRES[len(events)][-1][1] + 1) * radius + 2.2
    require_width(2 * half)

    def placed(point: Point) -> Point:
        return half + point[0] * radius, top + point[1] * radius

    centres = list(map(placed, _CENTRES[len(events)]))
    frame = [(0.0, 0.0), (2 * half, 0.0), (2 * half, height), (0.0, height), (0.0, 0.0)]
    shapes: list[Shape] = []
    # From the outside in, each region is painted over those around it.
    if set(fills.values()) != {"paper"}:
        for region in sorted(regions, key=len):
            outline = _common([centres[at] for at in region], radius) if region else frame
            shapes.append(Stroke(outline, fills[region], 0.01, fill=fills[region]))
    shapes += [Stroke(frame), *(Stroke(_common([centre], radius), thickness=0.08) for centre in centres)]
    for event, (x, y), side in zip(events, centres, (-1, 1, 0), strict=False):
        shift = side * max(0.0, subject.width(event) / 2 - 0.4 * radius)
        shapes.append(Label((x + shift + side * 0.2 * radius, y + (radius + 1) * (-1 if side else 1)), event, "middle"))
    for region, value in values.items():
        if region:
            shapes.append(Label(placed(_PLACES[len(events)][region]), value, "middle"))
        else:
            shapes.append(Label((2 * half - 0.6, height - 1.0), value, "end"))
    return Drawing(2 * half, height, shapes, _table(subject, regions, values, fills), caption, subject.spelling)


def _events(subject: Subject) -> list[Event]:
    """Those of the task, with those of the facts too if that makes no more than three."""
    own = _circles(subject.question.terms)
    every = _circles([*subject.statements, *subject.question.terms])
    named = _circles(subject.question.terms, are_names_opened=True)
    for events in (every, own, named):
        if len(events) in _CENTRES:
            return events
    raise CannotDraw(Text("its task is not about two or three events"))


def _circles(terms: Sequence[Term], are_names_opened: bool = False) -> list[Event]:
    """The events that the others are made of. An event and its complement are one circle."""
    found: dict[object, Event] = {}
    for prob in (prob for term in terms for prob in probabilities(term)):
        stack: list[Term] = [prob.given, prob.event]
        while stack:
            part = stack.pop()
            counts = [each for each in subterms(part) if type(each) is Count] if isinstance(part, Compare) else []
            is_compound = isinstance(part, Named) and isinstance(part.meaning, And | Or | Minus)
            if counts or isinstance(part, And | Or | Not | Minus) or (is_compound and are_names_opened):
                stack += reversed([event for count in counts for event in count.parts] or part.parts)
            elif isinstance(part, Each):
                return []
            elif isinstance(part, Event) and ~diagram(part) not in found:
                found.setdefault(diagram(part), part)
    return list(found.values())


def _values(subject: Subject, regions: dict[Region, Event]) -> dict[Region, Quantity]:
    values = {}
    for region, event in regions.items():
        try:
            values[region] = subject.value(Prob(event))
        except CannotDraw:
            continue
    is_decimal = are_decimals(subject.statements)
    alike = shares_alike(values.values())
    return {region: in_decimals(value) if is_decimal else alike.get(value, value) for region, value in values.items()}


def _shading(subject: Subject, regions: dict[Region, Event]) -> tuple[dict[Region, str], Inline]:
    """Where the task is one probability of whole regions: its event, and more faintly the rest of its condition."""
    fills = dict.fromkeys(regions, "paper")
    asked = subject.question.terms[0]
    shapes = {region: diagram(event) for region, event in regions.items() if diagram(event) is not FALSE}
    if isinstance(asked, Prob) and all(
        shape <= diagram(side) or shape <= ~diagram(side) for shape in shapes.values() for side in asked.parts
    ):
        for region, shape in shapes.items():
            if shape <= diagram(asked.joint.event):
                fills[region] = "shade"
            elif asked.given is not OMEGA and shape <= diagram(asked.given):
                fills[region] = "mist"
        if asked.given is OMEGA:
            return fills, Text("The shaded regions make up {prob}.", prob=asked)
        return fills, Text("{prob} is the darker regions' share of all that are shaded.", prob=asked)
    return fills, Text("The probability of each region, where the facts fix it.")


def _common(centres: Sequence[Point], radius: float) -> list[Point]:
    """The outline of what the circles have in common, which is convex."""
    turns = [(cos(tau * at / CORNERS), sin(tau * at / CORNERS)) for at in range(CORNERS)]
    points = [(x + radius * dx, y + radius * dy) for x, y in centres for dx, dy in turns]
    for (x, y), (u, v) in ((first, second) for first in centres for second in centres if first != second):
        away = sqrt((radius / dist((x, y), (u, v))) ** 2 - 0.25)
        points.append(((x + u) / 2 + away * (v - y), (y + v) / 2 - away * (u - x)))
    points = [point for point in points if all(dist(point, centre) <= radius + 1e-9 for centre in centres)]
    x, y = (sum(own) / len(own) for own in zip(*centres, strict=True))
    points.sort(key=lambda point: atan2(point[1] - y, point[0] - x))
    return [*points, points[0]]


def _table(
    subject: Subject, regions: dict[Region, Event], values: dict[Region, Quantity], fills: dict[Region, str]
) -> list[Grid]:
    """From the middle outwards."""
    marks: dict[str, Inline] = {"shade": Text("in the event"), "mist": Text("in the condition only"), "paper": ""}
    rows: list[list[Inline]] = [
        [regions[region], values.get(region, "?"), marks[fills[region]]]
        for region in sorted(regions, key=len, reverse=True)
    ]
    heads: list[Inline] = [Text("region"), Text("probability"), ""]
    width = 2 if set(fills.values()) == {"paper"} else 3
    return [Grid(heads[:width], [row[:width] for row in rows], [], subject.spelling)]
