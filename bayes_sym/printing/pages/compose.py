"""A whole sheet as blocks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, cast

from ...language import Text
from ...problem.sheet import Figure, Note, Part, Sheet, Variation, Worth
from ...verdict.tasks import Prove, Task
from .givens import given_blocks
from .model import Block, Heading, Inline, Paragraph
from .options import Options

Entry = Task | Note | Figure
BlocksOf = Callable[[Entry, Part], Iterable[Block]]


def sheet_blocks(
    sheet: Sheet, blocks_of: BlocksOf, options: Options, title: Inline | None = None, is_for_students: bool = False
) -> Iterator[Block]:
    """The title, parts and facts. `blocks_of` says how each task, note and figure is shown."""
    if title := title or title_of(sheet):
        yield Heading(0, title)
    for part in sheet.parts:
        if part.label is not None:
            yield part_heading(part)
        for is_shown, run in groupby(_in_order(part.entries), key=lambda entry: isinstance(entry, Entry)):
            if not is_shown:
                yield from given_blocks(list(run), part.spelling, options, every_fact=is_for_students)
                continue
            for entry in run:
                if isinstance(entry, Task):
                    yield from _task_blocks(entry, part, blocks_of, is_for_students)
                else:
                    yield from blocks_of(entry, part)


def _in_order(entries: Sequence[Any]) -> list[Any]:
    """What the names stand for comes after the opening words, and before anything that uses them."""
    meanings = [entry for entry in entries if isinstance(entry, Note) and entry.kind == "where"]
    rest = [
        entry
        for entry in entries
        if not isinstance(entry, Variation | Worth) and not (isinstance(entry, Note) and entry.kind in ("ask", "where"))
    ]
    opening = next((at for at, entry in enumerate(rest) if not isinstance(entry, Note)), len(rest))
    return [*rest[:opening], *meanings, *rest[opening:]]


def _task_blocks(task: Task, part: Part, blocks_of: BlocksOf, is_for_students: bool) -> Iterator[Block]:
    """A task's first block is its heading. Its words take that place, and only the key has the formula too."""
    heading, *rest = blocks_of(task, part)
    wording, text = part.wording(task), cast(Heading, heading).text
    if wording.ask:
        if not is_for_students:
            sentence = text if isinstance(task.question, Prove) else Text("{claim}.", claim=text)
            rest.insert(0, Paragraph(sentence, part.spelling))
        (words,) = blocks_of(wording.ask, part)
        text = cast(Paragraph, words).text
    if is_for_students or wording.marks is not None:
        text = Text("{task} ({marks})", task=text, marks=marks_in_words(wording.out_of))
    yield cast(Heading, heading)._replace(text=text)
    yield from rest


def marks_text(marks: Fraction | float) -> str:
    return f"{float(marks):.4f}".rstrip("0").rstrip(".")


def marks_in_words(marks: Fraction) -> Text:
    return Text("1 mark") if marks == 1 else Text("{count} marks", count=marks_text(marks))


def part_heading(part: Part) -> Heading:
    """A label such as 例1 says itself what it is."""
    if part.label and not part.label.isascii():
        return Heading(1, Text("{name}: {meaning}", name=part.label, meaning=part.title) if part.title else part.label)
    if part.title:
        return Heading(1, Text("Part {label}: {title}", label=part.label, title=part.title))
    return Heading(1, Text("Part {label}", label=part.label))


def title_of(sheet: Sheet) -> Inline:
    if sheet.variant is None:
        return sheet.title
    if sheet.title:
        return Text("{title} (variant {number})", title=sheet.title, number=sheet.variant)
    return Text("Variant {number}", number=sheet.variant)
