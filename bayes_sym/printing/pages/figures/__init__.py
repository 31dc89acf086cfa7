"""Figures, each laid out once in ems. Every number in one is a certified answer."""

from collections.abc import Callable, Sequence

from ....explain.answer import Answer
from ....kernel.workspace import in_a_new_workspace
from ....language import Text
from ....terms.arithmetic import Quantity
from ....verdict.facts import Fact
from ..model import Block, Paragraph
from ..options import Options
from .bars import bar_chart
from .frequencies import frequency_grid
from .posteriors import posterior_chart
from .states import state_diagram
from .subject import CannotDraw, Subject
from .tree import tree
from .venn import venn_diagram

_DRAWERS = {
    "tree": tree,
    "grid": frequency_grid,
    "update": posterior_chart,
    "venn": venn_diagram,
    "states": state_diagram,
    "bars": bar_chart,
}
_NAMES = {
    "tree": Text("The tree"),
    "grid": Text("The grid"),
    "update": Text("The chart"),
    "states": Text("The state diagram"),
    "bars": Text("The chart"),
    "venn": Text("The Venn diagram"),
}


@in_a_new_workspace
def figure_blocks(
    kind: str, answer: Answer, facts: Sequence[Fact], ask: Callable[[Quantity], Answer], options: Options
) -> list[Block]:
    try:
        if answer.status != "solved" and kind != "states" and (kind != "venn" or answer.status != "bounded"):
            raise CannotDraw(Text("its task has no single answer"))
        return [_DRAWERS[kind](Subject(answer, facts, ask, options))]
    except CannotDraw as refusal:
        sentence = Text("{figure} is not drawn, as {reason}.", figure=_NAMES[kind], reason=refusal.reason)
        return [Paragraph(sentence, answer.spelling), *refusal.instead]
