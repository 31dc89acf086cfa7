"""The pieces of an explanation."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..language import Run, Text
from ..terms.base import Term
from ..verdict.rounding import Transition
from ..verdict.working import Line


class Shown(NamedTuple):
    """A checked line, with its place on the page."""

    line: Line
    is_answer: bool = False  # and so also shown as a decimal
    label: int | None = None  # its number, where lines cite each other


Cell = Term | Text | Run | str


class Table(NamedTuple):
    heads: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    foot: Sequence[Cell] = ()
    answers: int | None = None  # the column that has what was asked for


Piece = Shown | Table | Text


class Remark(NamedTuple):
    line: int
    kind: str


class Diagnosis(NamedTuple):
    """What a marker makes of a chain of working. The correction has been certified."""

    mistake: str | None = None
    description: Text | None = None
    corrected: Transition | None = None
    coincidences: Mapping[int, Text] = {}  # by the position of the step
    has_fixed_sides: bool = False  # whether the facts fix both sides of the wrong step
