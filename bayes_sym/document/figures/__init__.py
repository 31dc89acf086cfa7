"""Figures, each laid out once in ems. Every number in one is a certified answer."""

from collections.abc import Callable, Sequence

from ...derivation.answer import Answer
from ...language import Text
from ...problem.facts import Fact
from ...terms.quantities import Quantity
from ..model import Block, Options, Paragraph
from .frequencies import frequency_grid
from .posteriors import posterior_chart
from .subject import CannotDraw, Subject
from .tree import tree

_DRAWERS = {"tree": tree, "grid": frequency_grid, "update": posterior_chart}
_NAMES = {"tree": Text("The tree"), "grid": Text("The grid"), "update": Text("The chart")}


def figure_blocks(
    kind: str, answer: Answer, facts: Sequence[Fact], ask: Callable[[Quantity], Answer], options: Options
) -> list[Block]:
    try:
        return [_DRAWERS[kind](Subject(answer, facts, ask, options))]
    except CannotDraw as refusal:
        sentence = Text("{figure} is not drawn, as {reason}.", figure=_NAMES[kind], reason=refusal.reason)
        return [Paragraph(sentence, answer.spelling), *refusal.instead]
