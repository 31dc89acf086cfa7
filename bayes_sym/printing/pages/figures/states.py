"""The values of a chain, with an arrow for each entry of its table."""

import cmath

from ....evaluator.processes import completed, rows_of
from ....kernel.polynomial import normal
from ....language import Text
from ....terms.arithmetic import Div, Num, Quantity, are_whole
from ....terms.base import Term
from ....terms.events import Variable, variables
from ....terms.steps import TransitionEntry
from ..model import Drawing, Grid, Label, Mark, Point, Shape, Stroke
from .subject import CannotDraw, Subject, require_few, require_width

MOST_STATES = 7
BEND = 0.9  # ems, of an arrow
PIECES = 24


def state_diagram(subject: Subject) -> Drawing:
    source, rows = _table(subject)
    events, size = source.events, len(source.values)
    names: list[Term] = (
        [Num(int(own)) for own in source.numbers] if source.numbers and are_whole(source.numbers) else list(events)
    )
    radius = max(1.2, *(subject.width(name) / 2 + 0.4 for name in names))
    gap = 2 * radius + max(4.5, *(subject.width(value) + 2 for row in rows.values() for value in row.values()))
    if is_line := all(abs(before - after) <= 1 for before, row in rows.items() for after in row):
        centres = [complex(at * gap, 0) for at in range(size)]
    else:
        reach = 1.7 * gap / abs(1 - cmath.rect(1, cmath.tau / size))
        centres = [cmath.rect(reach, cmath.tau * (at / size - 0.25)) for at in range(size)]
    curves: list[tuple[list[complex], complex, Quantity]] = []
    for before, row in rows.items():
        for after, value in row.items():
            if before == after:
                outwards = (-1 if before == 0 else 1 if before == size - 1 else -1j) if is_line else centres[before]
                points, middle, side = _loop(centres[before], outwards / abs(outwards), radius)
            else:
                points, middle, side = _arc(centres[before], centres[after], radius, is_line or size < 4)
            room = abs(side.real) * subject.width(value) / 2 + abs(side.imag) * _height(value) + 0.3
            curves.append((points, middle + side * room, value))
    corners = [own + radius * turn for own in centres for turn in (1 + 1j, -1 - 1j)]
    corners += [at + turn * complex(subject.width(value) / 2, 1.2) for _, at, value in curves for turn in (1, -1)]
    corners += [point for points, _, _ in curves for point in points]
    origin = complex(min(own.real for own in corners) - 0.3, min(own.imag for own in corners) - 0.3)
    width, height = (max(getattr(own - origin, axis) for own in corners) + 0.3 for axis in ("real", "imag"))
    require_width(width)

    def placed(point: complex) -> Point:
        return (point - origin).real, (point - origin).imag

    shapes: list[Shape] = [Mark(list(map(placed, centres)), "circle", radius, "blue", "shade")]
    shapes += (Label(placed(centre), name, "middle") for centre, name in zip(centres, names, strict=True))
    for points, at, value in curves:
        shapes += [Stroke(list(map(placed, points))), Stroke(list(map(placed, _head(points))), fill="ink")]
        shapes.append(Label(placed(at), value, "middle"))
    lines = [[events[before], events[after], value] for before, row in rows.items() for after, value in row.items()]
    plain = Grid([Text("from"), Text("to"), Text("probability")], lines, [], subject.spelling)
    caption = Text("The steps of the chain {name}.", name=source)
    return Drawing(width, height, shapes, [plain], caption, subject.spelling)


def _table(subject: Subject) -> tuple[Variable, dict[int, dict[int, Quantity]]]:
    """Of the chain that the task is about, with the entries that follow from the others and without zeros."""
    asked = {getattr(own, "source", own) for term in subject.question.terms for own in variables(term)}
    entries = [own for own in subject.statements if isinstance(own, TransitionEntry) and own.source in asked]
    if not entries:
        raise CannotDraw(Text("its task is not about a chain"))
    source = entries[0].source
    require_few(size := len(source.values), MOST_STATES)
    rows = {
        at: completed(row, size)[0]
        for at, row in sorted(rows_of(own for own in entries if own.source is source).items())
    }
    return source, {
        at: {after: row[after] for after in sorted(row) if normal(row[after]).terms} for at, row in rows.items()
    }


def _height(value: Quantity) -> float:
    """Half of it. A fraction stands on two lines."""
    return 0.9 if isinstance(value, Div) or (isinstance(value, Num) and value.bottom > 1 and not value.text) else 0.5


def _arc(start: complex, end: complex, radius: float, is_clear: bool) -> tuple[list[complex], complex, complex]:
    """An arrow's points, where its label goes, and on which side. Where arrows may cross, that is near its start."""
    side = (end - start) / abs(end - start) * -1j
    shares = (at / PIECES for at in range(PIECES + 1))
    points = [start + (end - start) * share + side * BEND * 4 * share * (1 - share) for share in shares]
    label = points[PIECES // 2 if is_clear else PIECES // 3]
    return _outside(_outside(points, end, radius)[::-1], start, radius)[::-1], label, side


def _loop(centre: complex, outwards: complex, radius: float) -> tuple[list[complex], complex, complex]:
    middle = centre + outwards * (radius + 0.5)
    points = [middle - outwards * cmath.rect(0.9, cmath.tau * at / PIECES) for at in range(PIECES + 1)]
    return _outside(_outside(points, centre, radius)[::-1], centre, radius), middle + outwards * 0.9, outwards


def _outside(points: list[complex], centre: complex, radius: float) -> list[complex]:
    """The curve, cut off where its end enters the circle."""
    while abs(points[-1] - centre) < radius:
        points, inside = points[:-1], points[-1]
    share = (abs(points[-1] - centre) - radius) / (abs(points[-1] - centre) - abs(inside - centre))
    return [*points, points[-1] + (inside - points[-1]) * share]


def _head(points: list[complex]) -> list[complex]:
    tip, back = points[-1], (points[-3] - points[-1]) / abs(points[-3] - points[-1])
    return [tip, tip + back * complex(0.55, 0.2), tip + back * complex(0.55, -0.2), tip]
