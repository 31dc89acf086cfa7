"""A whole problem file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..language import InputError, Place, Text
from ..language.errors import choices_are
from ..terms.arithmetic import Num, Quantity
from ..verdict.facts import Fact
from ..verdict.tasks import Task
from .facts import Reading, Source
from .spelling import Spelling

if TYPE_CHECKING:
    from ..language.maths import Maths

FIGURES = ("tree", "grid", "update", "venn", "states", "bars")


class Blank(NamedTuple):
    """A `{…}` in a note, for the value of a quantity."""

    quantity: Quantity
    place: Place


class Note(NamedTuple):
    pieces: "tuple[str | Maths | Blank, ...]"
    kind: str = "note"  # or: story, ask, where
    name: str | None = None  # what a `where` is about

    @property
    def blanks(self) -> list[Blank]:
        return [piece for piece in self.pieces if isinstance(piece, Blank)]


class Worth(NamedTuple):
    """A `marks:` line."""

    marks: Fraction


class Wording(NamedTuple):
    """What the `ask:` and `marks:` lines above a task say of it."""

    ask: Note | None = None
    marks: Fraction | None = None

    @property
    def out_of(self) -> Fraction:
        return Fraction(1) if self.marks is None else self.marks


class Figure(NamedTuple):
    kind: str
    task: Task


class Variation(NamedTuple):
    """A `vary:` line."""

    name: str
    values: Sequence[Num]
    line: int


@dataclass
class Part:
    """The lines above the first `part`, which have no label and hold everywhere, or one labelled part."""

    label: str | None = None
    spelling: Spelling = field(default_factory=Spelling)
    entries: list[Any] = field(default_factory=list)  # in the file's order
    sources: list[Source] = field(default_factory=list)
    scope: Any = None  # what its names mean, for reading more lines as if they stood in it
    title: str = ""

    def wording(self, task: Task) -> Wording:
        return self._wordings[task]

    @cached_property
    def _wordings(self) -> dict[Task, Wording]:
        found, waiting = {}, Wording()
        for entry in self.entries:
            if isinstance(entry, Task):
                found[entry], waiting = waiting, Wording()
            elif isinstance(entry, Worth):
                waiting = waiting._replace(marks=entry.marks)
            elif isinstance(entry, Note) and entry.kind == "ask":
                waiting = waiting._replace(ask=entry)
        return found

    def of_kind(self, kind: type) -> list[Any]:
        return [entry for entry in self.entries if isinstance(entry, kind)]

    @property
    def facts(self) -> list[Fact]:
        return self.of_kind(Fact)

    @property
    def tasks(self) -> list[Task]:
        return self.of_kind(Task)

    @property
    def readings(self) -> list[Reading]:
        return self.of_kind(Reading)


@dataclass
class Sheet:
    file: str
    parts: list[Part]
    title: str = ""
    inputs: list[Path] = field(default_factory=list)  # its own file, and the tables and networks that it reads
    template: Any = None  # what it was read from
    variant: int | None = None  # if one was asked for

    @property
    def by_label(self) -> dict[str | None, Part]:
        return {part.label: part for part in self.parts}

    def facts_in(self, part: Part) -> list[Fact]:
        """Those that hold everywhere, and then its own."""
        return self.parts[0].facts + (part.facts if part.label is not None else [])

    def only(self, label: str) -> "Sheet":
        """One part, under the facts and notes that stand above all parts."""
        top, *parts = self.parts
        chosen = [part for part in parts if part.label == label]
        if not chosen:
            hint = choices_are(part.label for part in parts) if parts else None
            raise InputError(Text("there is no part {label}", label=label), hint, Place(self.file))
        shared = replace(top, entries=[entry for entry in top.entries if not isinstance(entry, Task | Figure)])
        return replace(self, parts=[shared, *chosen])
