"""A whole sheet as blocks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from ..language import Text
from ..problem.sheet import Figure, Note, Part, Sheet, Variation
from ..problem.tasks import Task
from .givens import given_blocks
from .model import Block, Heading, Inline, Options

Shown = Task | Note | Figure


def sheet_blocks(
    sheet: Sheet,
    blocks_of: Callable[[Shown, Part], Iterable[Block]],
    options: Options,
    title: Inline | None = None,
    every_fact: bool = False,
) -> Iterator[Block]:
    """The title, parts and facts. `blocks_of` says how each task, note and figure is shown."""
    if title := title or title_of(sheet):
        yield Heading(0, title)
    for part in sheet.parts:
        if part.label is not None:
            yield Heading(1, Text("Part {label}", label=part.label))
        entries = (entry for entry in part.entries if not isinstance(entry, Variation))
        for is_shown, run in groupby(entries, key=lambda entry: isinstance(entry, Shown)):
            if is_shown:
                yield from (block for entry in run for block in blocks_of(entry, part))
            else:
                yield from given_blocks(list(run), part.spelling, options, every_fact)


def title_of(sheet: Sheet) -> Inline:
    if sheet.variant is None:
        return sheet.title
    if sheet.title:
        return Text("{title} (variant {number})", title=sheet.title, number=sheet.variant)
    return Text("Variant {number}", number=sheet.variant)
