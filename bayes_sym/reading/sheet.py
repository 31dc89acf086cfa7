"""A whole problem file, line by line and then part by part."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import chain
from typing import Any

from ..kernel.refusal import Refusal
from ..kernel.workspace import in_a_new_workspace
from ..language import InputError, Text
from ..problem.sheet import Part, Sheet
from ..verdict.facts import Fact
from ..verdict.tasks import Task
from .expressions.effort import in_time
from .names.mentions import settle
from .names.scope import Scope
from .names.slips import refuse_new_events
from .names.stated import require_stated
from .statements import Reader
from .statements.around_tasks import FigureReader, require_tasks
from .statements.dispatch import reader_for
from .statements.distributions import DistributionReader, declare_distributed
from .statements.notes import PartReader, TitleReader
from .statements.tasks import CheckReader
from .statements.vary import VaryReader
from .syntax.line import Line, placed
from .syntax.openings import Vocabulary
from .syntax.splitting import LABEL
from .varying import Varying


def readers_of(lines: Iterable[Line], choices: Sequence[int] = ()) -> list[Reader]:
    waiting, readers, varying = deque(lines), [], Varying(choices)
    vocabulary = Vocabulary(tuple(waiting))
    while waiting:
        with placed(line := waiting.popleft()):
            varying.fill_cells(line, waiting)
            if reader := reader_for(varying.spelled_out(line), waiting, vocabulary):
                varying.follow(reader)
                readers.append(reader)
    return readers


def read_sheet(
    lines: Sequence[Line], file: str, scope: Scope, first: Part | None = None, choices: Sequence[int] = ()
) -> Sheet:
    """Read lines into a sheet. `scope` ends up as that of the lines above the first part, which go into `first`.

    `choices` gives, for each `vary:` line, the position of the value to take.
    """
    readers = readers_of(lines, choices)
    for reader in readers:
        reader.mention(scope)
    sheet = Sheet(
        file, [first or Part()], inputs=[path for reader in readers if (path := getattr(reader, "path", None))]
    )
    groups: list[list[Reader]] = [[]]
    for reader in readers:
        if isinstance(reader, TitleReader):
            titled = sheet.parts[-1] if len(sheet.parts) > 1 else sheet
            if titled.title:
                raise reader.line.error(Text("there is already a title"))
            titled.title = reader.title
        elif isinstance(reader, PartReader):
            if any(part.label == reader.label for part in sheet.parts):
                raise reader.line.error(Text("there is already a part {label}", label=reader.label))
            sheet.parts.append(Part(reader.label))
            groups.append([reader])
        else:
            groups[-1].append(reader)
    if any(group[0].line.keyword == LABEL for group in groups[1:]):
        from .statements.labels import check_labels

        check_labels(groups[1:])
    for part, group in zip(sheet.parts, groups, strict=True):
        require_tasks(group)
        fill_part(part, group, scope if part.label is None else scope.child())
    _spell_alike(sheet.parts)
    return sheet


def _spell_alike(parts: Sequence[Part]) -> None:
    """The file's first spelling of each connective holds in all its parts."""
    first = {word: spelling for part in reversed(parts) for word, spelling in part.scope.spelled.items()}
    for part in parts:
        if part.scope.spelled != first:
            part.scope.spelled = dict(first)
            part.spelling = part.scope.spelling


def _turn_to_declare(reader: Reader) -> int:
    """A varied number may be the size of a declaration, and a table looks at what is declared already."""
    return 0 if isinstance(reader, VaryReader) else 2 if getattr(reader, "declares_last", False) else 1


@in_a_new_workspace
def fill_part(part: Part, readers: Sequence[Reader], scope: Scope) -> None:
    for reader in sorted(readers, key=_turn_to_declare):
        with placed(reader.line):
            reader.declare(scope)
    settle(scope)
    for source in scope.sources:
        source.declare(scope)
    if scope.promised:
        declare_distributed([reader for reader in readers if isinstance(reader, DistributionReader)], scope)
    # Working may use only the parameters that the facts have, wherever those stand.
    entries = {reader: _entries(reader, scope) for reader in readers if not isinstance(reader, CheckReader)}
    for entry in chain(part.entries, *entries.values()):
        if isinstance(entry, Fact):
            scope.state(entry.formula or entry.statements)
    for entry in chain(*entries.values()):
        if isinstance(entry, Task):
            require_stated(entry, scope)
    refuse_new_events(scope)
    for reader in readers:
        if isinstance(reader, FigureReader):
            above = (entry for entry in reversed(part.entries) if isinstance(entry, Task))
            part.entries.append(reader.figure(next(above, None)))
        else:
            part.entries += entries[reader] if reader in entries else _entries(reader, scope)
    if any(fact.kind in ("graph", "network") for fact in part.facts):
        from .statements.graphs import join_graphs

        join_graphs(part.entries, scope, readers[0].line.file)
    if scope.drawings:
        from .statements.urns import add_sizes

        add_sizes(part.entries, scope)
    if scope.chains or scope.wholes or scope.has_waits:
        from .statements.transitions import finish_steps

        finish_steps(part.entries, scope)
    part.spelling, part.sources, part.scope = scope.spelling, scope.sources, scope


def _entries(reader: Reader, scope: Scope) -> list[Any]:
    # A file of data takes as long as it takes.
    with placed(reader.line), nullcontext() if scope.sources or hasattr(reader, "path") else in_time():
        try:
            return list(reader.entries(scope))
        except Refusal:
            if not (scope.has_waits or scope.wholes):
                raise
            raise InputError(Text("a wait, or a count up to a letter, cannot stand here")) from None
