"""A whole problem file, line by line and then part by part."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .. import limits
from ..language import InputError, Place, Text
from ..language.errors import system_reason
from ..problem.facts import Fact
from ..problem.sheet import Part, Sheet, Variation
from ..problem.tasks import Task
from .line import Line
from .scope import Scope
from .statements import Reader
from .statements.dispatch import reader_for
from .statements.tasks import require_stated
from .statements.teaching import FigureReader, PartReader, TitleReader, VaryReader


def decode(data: bytes, file: str) -> str:
    """The text of a problem file."""
    if len(data) > limits.FILE_BYTES:
        hint = Text("the limit is {limit} bytes; put data in a file for records:", limit=limits.FILE_BYTES)
        raise InputError(Text("this file is too large"), hint, Place(file))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(file, data.count(b"\n", 0, error.start) + 1)
        raise InputError(
            Text("this file is not UTF-8 text"), Text("save it again with the encoding UTF-8"), place
        ) from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limits.FILE_BYTES + 1), str(path))
    except OSError as error:
        cause = Text("this file cannot be read: {why}", why=system_reason(error))
        raise InputError(cause, place=Place(str(path))) from None


def lines_of(text: str, file: str, folder: Path | None) -> list[Line]:
    return [Line(line, file, number, folder) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1)]


def readers_of(lines: Iterable[Line]) -> list[Reader]:
    waiting, readers = deque(lines), []
    while waiting:
        with placed(line := waiting.popleft()):
            if reader := reader_for(line, waiting):
                readers.append(reader)
    return readers


@contextmanager
def placed(line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(line.place()) from None


def read_sheet(
    lines: Sequence[Line], file: str, scope: Scope, first: Part | None = None, choices: Mapping[int, int] | None = None
) -> Sheet:
    """Read lines into a sheet. `scope` ends up as that of the lines above the first part, which go into `first`.

    `choices` gives, for the number of each `vary:` line, the position of the value to take.
    """
    readers = readers_of(lines)
    for reader in readers:
        reader.mention(scope)
        if choices and isinstance(reader, VaryReader):
            reader.choice = choices.get(reader.line.number, 0)
    sheet = Sheet(
        file, [first or Part()], inputs=[path for reader in readers if (path := getattr(reader, "path", None))]
    )
    groups: list[list[Reader]] = [[]]
    for reader in readers:
        if isinstance(reader, TitleReader):
            if sheet.title:
                raise reader.line.error(Text("there is already a title"))
            sheet.title = reader.title
        elif isinstance(reader, PartReader):
            if any(part.label == reader.label for part in sheet.parts):
                raise reader.line.error(Text("there is already a part {label}", label=reader.label))
            sheet.parts.append(Part(reader.label))
            groups.append([reader])
        else:
            groups[-1].append(reader)
    for part, group in zip(sheet.parts, groups, strict=True):
        fill_part(part, group, scope if part.label is None else scope.child())
    return sheet


def variations_of(lines: Sequence[Line], only: str | None) -> Iterator[Variation]:
    """The `vary:` lines alone, as the rest of the file may have no meaning at their first values."""
    label = None
    for reader in readers_of(lines):
        if isinstance(reader, PartReader):
            label = reader.label
        elif isinstance(reader, VaryReader) and (only is None or label in (None, only)):
            with placed(reader.line):
                reader.declare(scope := Scope())
                yield from reader.entries(scope)


def _turn_to_declare(reader: Reader) -> int:
    """A varied number may be the size of a declaration, and a table looks at what is declared already."""
    return 0 if isinstance(reader, VaryReader) else 2 if getattr(reader, "declares_last", False) else 1


def fill_part(part: Part, readers: Sequence[Reader], scope: Scope) -> None:
    for reader in sorted(readers, key=_turn_to_declare):
        with placed(reader.line):
            reader.declare(scope)
    for source in scope.sources:
        source.declare(scope)
    for reader in readers:
        with placed(reader.line):
            if isinstance(reader, FigureReader):
                above = (entry for entry in reversed(part.entries) if isinstance(entry, Task))
                part.entries.append(reader.figure(next(above, None)))
            else:
                part.entries += reader.entries(scope)
    for entry in part.entries:
        if isinstance(entry, Fact):
            scope.state(entry.statements)
    for task in part.tasks:
        require_stated(task, scope)
    part.spelling, part.sources, part.scope = scope.spelling, scope.sources, scope
