"""A student's answer file. Only its `variant`, `check:`, `part` and `let` lines count. It opens no other file."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import numeric

from ..language import InputError, Text
from ..problem.sheet import Part
from ..problem.tasks import Task
from .line import Line, suggestion
from .scope import Scope
from .sheet import placed
from .statements import Reader
from .statements.declarations import LetReader
from .statements.dispatch import KEYWORDS, reader_for
from .statements.tasks import CheckReader
from .statements.teaching import PartReader

_KEYWORD = re.compile(r"\s*(\w+)\s*:|\s*\|")
_GOES_ON = re.compile(r"\s*(?:[=<>≈≠≤≥#]|!=|~=|\\|$)")

_VARIANT = re.compile(
    r"\b(?:variant|version)\s*(?:no\.?|number)?[\s:#]*([0-9]{1,30})\b|第\s*(\w{1,30}?)\s*套|^\s*variant[\s:]+(\w+)\s*$",
    re.IGNORECASE,
)


def variant_in(lines: Sequence[Line]) -> tuple[int, Line] | None:
    """The number in `variant 7` or `第 7 套`, which may stand in a heading that was copied from the sheet."""
    found: tuple[int, Line] | None = None
    for line in lines:
        for match in _VARIANT.finditer(line.folded):
            text = match[match.lastindex or 0]
            if len(text) > 30 or not (text.isdecimal() or (len(text) == 1 and text in "一二三四五六七八九十")):
                raise line.error(Text("there is no variant {number}", number=text), NAME_IT, match.start())
            number = int(text) if text.isdecimal() else int(numeric(text))
            if found and found[0] != number:
                raise line.error(Text("line {line} names another variant", line=found[1].number), offset=match.start())
            found = number, line
    return found


NAME_IT = Text("add the line variant 7, with the number on the sheet")


class Working(NamedTuple):
    """What stands under one part's label: the chains that were read, and the faults of the lines that were not."""

    chains: list[Task]
    faults: list[InputError]


def read_answers(lines: Sequence[Line], parts: Sequence[Part]) -> dict[str | None, Working]:
    """Names mean what they do in the teacher's part of the same label."""
    scopes = {part.label: part.scope for part in parts}
    readers: dict[str | None, list[Reader]] = {label: [] for label in scopes}
    found = {label: Working([], []) for label in scopes}
    label: str | None = None
    for item in _readers(lines):
        if isinstance(item, PartReader):
            label = next((own for own in scopes if own and own.lower() == item.label.lower()), item.label)
            label = item.label if item.label in scopes else label
            if label not in scopes:
                hint = suggestion(label, [own for own in scopes if own])
                found[None].faults.append(item.line.error(Text("there is no part {label}", label=label), hint))
        elif label in scopes and isinstance(item, InputError):
            found[label].faults.append(item)
        elif label in scopes and isinstance(item, Reader):
            readers[label].append(item)
    for label, own in readers.items():
        if own:
            shared = [reader for reader in readers[None] if isinstance(reader, LetReader) and label is not None]
            _resolve([*shared, *own], scopes[label].child(), found[label])
    return found


def _readers(lines: Sequence[Line]) -> Iterator[Reader | InputError]:
    waiting = deque(line._replace(folder=None) for line in lines)
    while waiting:
        line = waiting.popleft()
        keyword = _KEYWORD.match(line.folded)
        name = keyword and (keyword[1] or "table").lower()
        if name != "check" and (name in KEYWORDS or _VARIANT.search(line.folded.partition("#")[0])):
            continue
        try:
            with placed(line):
                reader = reader_for(line, waiting)
        except InputError as error:
            while waiting and _GOES_ON.match(waiting[0].folded):
                waiting.popleft()
            yield error
        else:
            if isinstance(reader, CheckReader | PartReader | LetReader):
                yield reader


def _resolve(readers: Sequence[Reader], scope: Scope, working: Working) -> None:
    taken = {*scope.names, *scope.constants}
    for reader in readers:
        if isinstance(reader, CheckReader):
            reader.mention(scope)
        elif isinstance(reader, LetReader) and reader.name.text not in taken:
            taken.add(reader.name.text)
            reader.mention(scope)
            reader.declare(scope)
    for reader in readers:
        if isinstance(reader, CheckReader):
            try:
                with placed(reader.line):
                    working.chains.extend(reader.entries(scope))
            except InputError as error:
                working.faults.append(error)
