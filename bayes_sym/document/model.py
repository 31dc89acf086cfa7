"""The blocks of a document. Terms stay terms and sentences stay `Text`, for each writer to set in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from ..language import Text
from ..terms.base import Term
from ..terms.spelling import Spelling

Inline = Text | Term | str  # a `str` is a user's text


class Options(NamedTuple):
    lang: str = "en"
    detail: str = "steps"  # or: answer, axioms
    digits: int = 3
    fragment: bool = False


class Heading(NamedTuple):
    level: int
    text: Inline
    spelling: Spelling


class Paragraph(NamedTuple):
    text: Inline
    spelling: Spelling


class Formula(NamedTuple):
    """A line `left sign right`. Without `left` it continues the line above, and without `sign` it is `left` alone."""

    left: Term | None
    sign: str = ""
    right: Term | None = None
    also: tuple[str, Term] | None = None  # such as ≈ 0.0656
    reason: Text | None = None
    label: str = ""


class Formulas(NamedTuple):
    lines: Sequence[Formula]
    spelling: Spelling


class Grid(NamedTuple):
    heads: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    foot: Sequence[Inline]
    spelling: Spelling


Block = Heading | Paragraph | Formulas | Grid


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    options: Options
