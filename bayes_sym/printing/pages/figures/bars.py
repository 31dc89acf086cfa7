"""A distribution as bars, one for each value."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import ceil

from ....language import Run, Text
from ....terms.arithmetic import Quantity, decimal_if_exact
from ....terms.numerals import read_numeral
from ....verdict.tasks import indices_of
from ..decimals import as_decimal
from ..model import Drawing, Grid, Inline, Label, Paragraph, Plain, Shape, Stroke
from .subject import CannotDraw, Subject, as_fraction, require_few, require_width

LEFT, TOP, HIGH = 3.4, 1.6, 11.0
NARROWEST, WIDEST = 14.0, 40.0  # of the axis
MOST_BARS = 1001
MOST_LINES = 25  # of the chart in plain text
BAR = 30  # characters for the highest


def bar_chart(subject: Subject) -> Drawing:
    asked, indices = subject.asked, indices_of(subject.question)
    if indices != [asked.event]:
        raise CannotDraw(Text("its task is not the distribution of one variable"))
    require_few(len(subject.labels), MOST_BARS)
    labels, values = list(subject.labels), subject.answers[-len(subject.labels) :]
    heights, places = list(map(as_fraction, values)), _places(labels)
    names = [_name(subject, value) for value in values]
    widest = max(map(subject.width, labels)) + 0.6
    step = max(3.0, widest, max(map(subject.width, names)) + 0.4)
    is_roomy = step * (max(places) + 1) <= WIDEST
    wide = max(NARROWEST, step * (max(places) + 1)) if is_roomy else WIDEST
    step, unit = wide / (max(places) + 1), _unit(max(heights))
    top = unit * -(-max(heights) // unit)
    if step < widest and read_numeral(labels[0]) is None:
        raise CannotDraw(Text("it would be too wide to read"))
    shapes = list(_scale(0.4 if is_roomy else wide, unit, top))
    every = next(size for size in _round_numbers() if size * step >= widest)
    for label, place, height, name in zip(labels, places, heights, names, strict=True):
        x, y, half = LEFT + step * (place + 0.5), TOP + HIGH * float(1 - height / top), step * 0.36
        if height:
            corners = [(x - half, TOP + HIGH), (x - half, y), (x + half, y), (x + half, TOP + HIGH)]
            shapes.append(Stroke(corners, "blue", min(0.06, half / 2), fill="shade"))
        if is_roomy:
            shapes.append(Label((x, y - 0.8), name, "middle"))
        if _tick_of(label, place) % every == 0:
            shapes.append(Label((x, TOP + HIGH + 1.0), label, "middle"))
    shapes += [
        Stroke([(LEFT, TOP + HIGH), (LEFT + wide, TOP + HIGH)]),
        Label((LEFT + wide / 2, TOP + HIGH + 2.5), asked.event, "middle"),
    ]
    require_width(width := LEFT + wide + 1)
    caption = Text("The height of each bar is {prob}.", prob=asked)
    plain: list[Plain] = [_in_text(subject, labels, values, heights), Paragraph(caption, subject.spelling)]
    return Drawing(width, TOP + HIGH + 3.4, shapes, plain, caption, subject.spelling)


def _places(labels: Sequence[str]) -> list[float]:
    """Numbers stand on a true scale, in units of their least gap, unless that would leave the bars too thin."""
    numbers = [number for label in labels if (number := read_numeral(label)) is not None]
    if len(numbers) == len(labels) > 1 and (gap := min(high - low for low, high in pairwise(sorted(numbers)))):
        places = [float((number - min(numbers)) / gap) for number in numbers]
        if max(places) < max(3 * len(labels), 12):
            return places
    return [float(at) for at in range(len(labels))]


def _tick_of(label: str, place: float) -> float:
    """Where not every value has room for its label, those that do are round."""
    number = read_numeral(label)
    return float(number) if number is not None and number.denominator == 1 and abs(number) <= 2 * MOST_BARS else place


def _round_numbers() -> Iterator[int]:
    return (factor * 10**power for power in count() for factor in (1, 2, 5))


def _unit(highest: Fraction) -> Fraction:
    return next(unit for size in _round_numbers() if highest <= 6 * (unit := Fraction(size, 10**5)))


def _scale(wide: float, unit: Fraction, top: Fraction) -> Iterator[Shape]:
    """Its lines are short where they would run through the numbers above the bars."""
    yield Stroke([(LEFT, TOP), (LEFT, TOP + HIGH)], "rule")
    for at in range(int(top / unit) + 1):
        y = TOP + HIGH * float(1 - at * unit / top)
        yield Stroke([(LEFT, y), (LEFT + wide, y)], "rule")
        yield Label((LEFT - 0.4, y), decimal_if_exact(at * unit), "end", "faint")


def _name(subject: Subject, value: Quantity) -> Inline:
    """Exact if that is short."""
    return value if subject.width(value) < 4 else Run("≈", as_decimal(value, subject.options.digits)[1])


def _in_text(subject: Subject, labels: Sequence[str], values: Sequence[Quantity], heights: Sequence[Fraction]) -> Grid:
    lengths = [round(BAR * height / max(heights)) for height in heights]
    seen = [at for at, length in enumerate(lengths) if length or len(labels) <= MOST_LINES]
    shown = seen[:: ceil(len(seen) / MOST_LINES)]
    rows = [[labels[at], subject.bar_in_text(values[at], lengths[at], BAR)] for at in shown]
    return Grid([subject.asked.event, subject.asked], rows, [], subject.spelling)
