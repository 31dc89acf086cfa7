"""The posterior after each observation, as one line for each hypothesis."""

from math import ceil, log10

from ....language import Text
from ....terms.arithmetic import Quantity
from ....terms.quantities import Prob
from ..grids import MOST_ROWS
from ..model import Drawing, Grid, Inline, Label, Mark, Paragraph, Plain, Shape, Stroke
from .subject import CannotDraw, Subject, as_fraction, require_few, require_width

LEFT, TOP, WIDE, HIGH = 2.8, 0.8, 26.0, 12.0
MOST_OBSERVATIONS = 2000
MOST_MARKED = 30
BAR = 20  # characters for a probability of 1
# Each line differs from the others in its marks and its dashes, as well as in colour.
_LOOKS = [
    ("circle", "blue", True, ()),
    ("square", "red", False, (0.6, 0.25)),
    ("triangle", "green", True, (0.15, 0.2)),
    ("diamond", "orange", True, (0.8, 0.2, 0.15, 0.2)),
    ("circle", "pink", False, (0.35, 0.35)),
    ("square", "ink", True, (1.2, 0.3)),
]


def posterior_chart(subject: Subject) -> Drawing:
    cases, observations = subject.question.hypothesis.cases, subject.question.observations
    require_few(len(cases), len(_LOOKS))
    if len(observations) > MOST_OBSERVATIONS:
        raise CannotDraw(Text("there are more than {limit} observations", limit=MOST_OBSERVATIONS))
    values = [*(subject.value(Prob(case)) for case in cases), *subject.answers]
    series = [values[at :: len(cases)] for at in range(len(cases))]
    names: list[Inline] = [Text("prior"), *observations]
    shapes = _axes(subject, names)
    key = LEFT + WIDE + 2.2
    for row, (case, line, (shape, colour, is_filled, dashes)) in enumerate(zip(cases, series, _LOOKS, strict=False)):
        points = [(_x(at, len(line)), TOP + HIGH * (1 - float(as_fraction(value)))) for at, value in enumerate(line)]
        y, fill = TOP + 0.6 + 1.6 * row, colour if is_filled else "paper"
        shapes += [Stroke(points, colour, 0.11, dashes), Stroke([(key, y), (key + 3, y)], colour, 0.11, dashes)]
        marked = points[:: ceil(len(points) / MOST_MARKED)]
        shapes += [Mark([*marked, (key + 1.5, y)], shape, 0.27, colour, fill), Label((key + 3.5, y), case)]
    width = key + 3.5 + max(map(subject.width, cases))
    require_width(width)
    caption = Text("The probability of each hypothesis after each observation.")
    plain: list[Plain] = [_table(subject, names, series), Paragraph(caption)]
    return Drawing(
        width,
        max(shape.at[1] for shape in shapes if isinstance(shape, Label)) + 0.8,
        shapes,
        plain,
        caption,
        subject.spelling,
    )


def _x(at: int, count: int) -> float:
    return LEFT + 1 + (WIDE - 2) * at / (count - 1)


def _axes(subject: Subject, names: list[Inline]) -> list[Shape]:
    shapes: list[Shape] = []
    for quarter in range(5):
        y = TOP + HIGH * (1 - quarter / 4)
        shapes += [
            Stroke([(LEFT, y), (LEFT + WIDE, y)], "rule" if quarter else "ink"),
            Label((LEFT - 0.4, y), f"{quarter / 4:g}", "end"),
        ]
    bottom, last = TOP + HIGH, len(names) - 1
    ticks = dict(enumerate(names))
    if max(map(subject.width, names)) + 0.4 > min((WIDE - 2) / last, 2 * LEFT + 2):
        unit = 10 ** max(0, int(log10(last)) - 1)
        step = next(unit * factor for factor in (1, 2, 5, 10) if last / (unit * factor) <= 12)
        ticks = {at: str(at) for at in range(0, last + 1, step)}
        shapes.append(Label((LEFT + WIDE / 2, bottom + 2.6), Text("number of observations"), "middle"))
    for at, name in ticks.items():
        x = _x(at, len(names))
        shapes += [Stroke([(x, bottom), (x, bottom + 0.3)]), Label((x, bottom + 1.1), name, "middle")]
    return shapes


def _table(subject: Subject, names: list[Inline], series: list[list[Quantity]]) -> Grid:
    def cell(value: Quantity) -> Inline:
        length = BAR * 2 // len(series) if len(series) > 2 else BAR
        return subject.bar_in_text(value, round(length * as_fraction(value)), length)

    last = len(names) - 1
    shown = sorted({*range(0, last, ceil(len(names) / MOST_ROWS)), last})
    rows = [[names[at], *(cell(line[at]) for line in series)] for at in shown]
    return Grid(["", *subject.question.hypothesis.cases], rows, [], subject.spelling)
