"""The blocks of a document. Terms stay terms and sentences stay `Text`, for each writer to set in its own way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...language import Run, Text
from ...language.maths import NOTHING, Maths
from ...problem.spelling import Spelling
from ...terms.base import Term
from ..formulas.base import relation
from ..formulas.chinese import notation_for
from ..formulas.notation import Notation
from .options import Options

Inline = Text | Run | Term | str  # a `str` is a user's text
PLAIN = Spelling()


class Heading(NamedTuple):
    level: int  # 0 for a title, 1 for a part, 2 for a task
    text: Inline
    spelling: Spelling = PLAIN


class Paragraph(NamedTuple):
    text: Inline
    spelling: Spelling = PLAIN


class Formula(NamedTuple):
    """A line `left sign right`. Without `left` it continues the line above, and without `sign` it is `left` alone."""

    left: Term | None
    sign: str = ""
    right: Term | None = None
    also: Sequence[tuple[str, Term]] = ()  # what follows on the same line, such as ≈ 0.0656
    reason: Text | None = None
    label: Inline = ""  # in the margin, as (3) or 解：

    def right_side(self, notation: Notation) -> Maths:
        right = NOTHING if self.right is None else notation.tree(self.right)
        for sign, term in self.also:
            right = relation(right, sign, notation.tree(term))
        return right


class Formulas(NamedTuple):
    lines: Sequence[Formula]
    spelling: Spelling
    is_list: bool = False  # the lines do not follow from each other, so a page may set them side by side


class Grid(NamedTuple):
    heads: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    foot: Sequence[Inline]
    spelling: Spelling


class Outline(NamedTuple):
    """Lines to be shown in a fixed-width font, with their cells aligned."""

    rows: Sequence[Sequence[Inline]]
    spelling: Spelling


Plain = Grid | Paragraph | Outline


class Gap(NamedTuple):
    """Room for a student's working."""

    lines: int


class NewPage(NamedTuple):
    pass


# A drawing is measured in ems, from its top left corner, rightwards and downwards.
Point = tuple[float, float]


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str = "ink"
    thickness: float = 0.05
    dashes: tuple[float, ...] = ()
    fill: str | None = None  # of the shape that the points enclose


class Mark(NamedTuple):
    """Shapes of one kind and size, each about its centre. Without `fill` they are hollow."""

    centres: Sequence[Point]
    shape: str  # circle, square, diamond or triangle
    radius: float
    colour: str
    fill: str | None

    @property
    def thickness(self) -> float:
        return min(self.radius / 4, 0.1)

    def corners(self, centre: Point) -> list[Point]:
        """Of a shape that is not a circle."""
        return [(centre[0] + x * self.radius, centre[1] + y * self.radius) for x, y in _CORNERS[self.shape]]


_CORNERS = {
    "square": [(-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)],
    "diamond": [(0, -1.25), (1.15, 0), (0, 1.25), (-1.15, 0)],
    "triangle": [(0, -1.1), (1.1, 0.9), (-1.1, 0.9)],
}


BASELINE = 0.3  # ems below the middle of a label


class Label(NamedTuple):
    at: Point
    text: Inline
    anchor: str = "start"  # or: middle, end
    colour: str = "ink"


Shape = Stroke | Mark | Label


class Drawing(NamedTuple):
    """A figure, laid out once for TikZ and SVG. `plain` says the same in lines of text."""

    width: float
    height: float
    shapes: Sequence[Shape]
    plain: Sequence[Plain]
    caption: Inline
    spelling: Spelling


# Dark and light differ in greyscale, and blue and orange differ to every eye.
COLOURS = {
    "ink": (0, 0, 0),
    "faint": (110, 110, 110),
    "rule": (205, 205, 205),
    "shade": (200, 222, 240),
    "mist": (240, 240, 240),
    "paper": (255, 255, 255),
    "blue": (0, 84, 147),
    "orange": (230, 159, 0),
    "green": (0, 140, 100),
    "red": (200, 80, 0),
    "pink": (190, 100, 155),
}


class Response(NamedTuple):
    """A number that a student may type, as a decimal, and what she is then told."""

    value: str
    tolerance: str
    is_right: bool
    feedback: Paragraph


class QuizQuestion(NamedTuple):
    """With no responses, it is answered in words and marked by the teacher."""

    category: Sequence[Inline]
    name: Inline
    marks: Fraction
    problem: "Sequence[Block]"
    solution: "Sequence[Block]"
    responses: Sequence[Response] = ()


Block = Heading | Paragraph | Formulas | Grid | Drawing | Outline | Gap | NewPage | QuizQuestion


class Document(NamedTuple):
    blocks: Sequence[Block]
    options: Options

    @property
    def title(self) -> str:
        """The first heading, in plain text."""
        return next(
            (notation.plain(block.text) for block, notation in self.with_notation() if isinstance(block, Heading)), ""
        )

    @property
    def has_page_numbers(self) -> bool:
        """Sheets that are handed out one by one have none."""
        return not any(isinstance(block, NewPage | Gap) for block in self.blocks)

    def with_notation(self) -> Iterator[tuple[Block, Notation]]:
        """Each block, with what makes the formulas of its terms."""
        by_spelling: dict[Spelling, Notation] = {}
        for block in self.blocks:
            spelling = getattr(block, "spelling", PLAIN)
            if spelling not in by_spelling:
                by_spelling[spelling] = notation_for(spelling, self.options.lang)
            yield block, by_spelling[spelling]
