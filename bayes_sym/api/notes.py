"""The values that notes print. Each is judged as a task of its own."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ..explain.answer import Answer
from ..language import InputError, Joined, Run, Text
from ..printing.pages.answers import in_words
from ..printing.pages.model import Inline, Paragraph
from ..problem.facts import statements_of
from ..problem.sheet import Blank, Note, Part, Sheet
from ..reading.names.stated import require_stated
from ..terms.arithmetic import Add, Num, Parameter, Quantity, Relation
from ..terms.quantities import Prob
from ..theory.tools.writing import as_percentage
from ..verdict.facts import Fact
from ..verdict.tasks import Ask, Task

Judge = Callable[[Task, Part], Any]  # gives a `Result`
_PERCENTAGE = re.compile("[0-9] ?[%％]")


def as_stated(quantity: Quantity, facts: Iterable[Fact]) -> Num | None:
    """The number itself, or the one that a fact gives for it."""
    if isinstance(quantity, Num):
        return quantity
    for statement in statements_of(facts):
        match statement:
            case Relation("=", left, Num() as value) if left is quantity:
                return value
    return None


def blank_value(blank: Blank, sheet: Sheet, part: Part, judge: Judge) -> Inline:
    if isinstance(blank.quantity, Num):
        return blank.quantity
    task = Task(Ask(blank.quantity), place=blank.place)
    require_stated(task, part.scope)
    answer: Answer = judge(task, part).answer
    if answer.status == "inconsistent":
        # The tasks explain the conflict, which an error here would hide.
        return Text("(no value, as the facts conflict)")
    if answer.status != "solved":
        cause = Text("no value was found for {quantity} in this note", quantity=blank.quantity)
        raise InputError(cause, Text("ask {quantity} = ? to see why", quantity=blank.quantity), blank.place)
    stated = as_stated(blank.quantity, sheet.facts_in(part))
    value = answer.outcome.values[0] if stated is None else stated
    if not answer.outcome.assumes:
        return value
    conditions = Joined(map(in_words, answer.outcome.assumes))
    return Text("{value} (provided that {conditions})", value=value, conditions=conditions)


def _beside_percentages(blank: object, value: Any) -> Any:
    """A share that was worked out, as `{1 - p}` is, is written like the others in its sentence."""
    is_share = isinstance(blank, Blank) and isinstance(blank.quantity, Prob | Add)
    if is_share and isinstance(value, Num) and value.text and 0 < value.value < 1 and not value.text.endswith("%"):
        return as_percentage(value.value) or value
    return value


def note_paragraph(note: Note, part: Part, value: Callable[[Blank], Inline]) -> Paragraph:
    pieces = [value(piece) if isinstance(piece, Blank) else piece for piece in note.pieces]
    if any(
        _PERCENTAGE.search(piece.text if isinstance(piece, Num) else piece)
        for piece in pieces
        if isinstance(piece, Num | str)
    ):
        pieces = [_beside_percentages(own, piece) for own, piece in zip(note.pieces, pieces, strict=True)]
    words = Run(*pieces)
    if note.name is not None:
        return Paragraph(Text("{name}: {meaning}", name=Parameter(note.name), meaning=words), part.spelling)
    return Paragraph(words, part.spelling)
