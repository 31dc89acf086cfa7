"""A whole problem file, line by line and then part by part."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .. import limits
from ..language import InputError, Place, Text
from ..problem.facts import Fact
from ..problem.sheet import Part, Sheet
from .line import Line
from .scope import Scope
from .statements import Reader
from .statements.dispatch import reader_for
from .statements.tasks import require_stated
from .statements.teaching import PartReader, TitleReader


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
        raise InputError(Text("this file cannot be read: {why}", why=error.strerror), place=Place(str(path))) from None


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


def read_sheet(lines: Sequence[Line], file: str, scope: Scope, first: Part | None = None) -> Sheet:
    """Read lines into a sheet. `scope` ends up as that of the lines above the first part, which go into `first`."""
    readers = readers_of(lines)
    for reader in readers:
        reader.mention(scope)
    sheet = Sheet(file, [first or Part()])
    groups: list[list[Reader]] = [[]]
    for reader in readers:
        if isinstance(reader, TitleReader):
            if sheet.title:
                raise reader.line.error(Text("there is already a title"))
            sheet.title = reader.title
        elif isinstance(reader, PartReader):
            if any(part.label == reader.label for part in sheet.parts):
                raise reader.line.error(Text("there is already a part {label}", label=reader.label))
            sheet.parts.append(Part(reader.label, reader.heading))
            groups.append([])
        else:
            groups[-1].append(reader)
    for part, group in zip(sheet.parts, groups, strict=True):
        fill_part(part, group, scope if part.label is None else scope.child())
    return sheet


def fill_part(part: Part, readers: Sequence[Reader], scope: Scope) -> None:
    for reader in readers:
        with placed(reader.line):
            reader.declare(scope)
    for reader in readers:
        with placed(reader.line):
            part.entries += reader.entries(scope)
    for entry in part.entries:
        if isinstance(entry, Fact):
            scope.state(entry.statements)
    for task in part.tasks:
        require_stated(task, scope)
    part.spelling, part.sources = scope.spelling, scope.sources
