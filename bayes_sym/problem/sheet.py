"""A whole problem file."""

from dataclasses import dataclass, field, replace
from typing import Any

from ..language import InputError, Place, Text
from ..terms.events import Variable
from ..terms.spelling import Spelling
from .facts import Fact, Reading, Source
from .tasks import Task


@dataclass
class Part:
    """The lines above the first `part`, which have no label and hold everywhere, or one labelled part."""

    label: str | None = None
    heading: str = ""
    spelling: Spelling = field(default_factory=Spelling)
    entries: list[Any] = field(default_factory=list)  # in the file's order
    sources: list[Source] = field(default_factory=list)

    @property
    def facts(self) -> list[Fact]:
        return [entry for entry in self.entries if isinstance(entry, Fact)]

    @property
    def tasks(self) -> list[Task]:
        return [entry for entry in self.entries if isinstance(entry, Task)]

    @property
    def readings(self) -> list[Reading]:
        return [entry for entry in self.entries if isinstance(entry, Reading)]

    @property
    def declared(self) -> list[Variable]:
        return [entry for entry in self.entries if isinstance(entry, Variable)]


@dataclass
class Sheet:
    file: str
    parts: list[Part]
    title: str = ""

    def only(self, label: str) -> "Sheet":
        """One part, under the facts that hold everywhere."""
        top, *parts = self.parts
        chosen = [part for part in parts if part.label == label]
        if not chosen:
            hint = (
                Text("the choices are {names}", names=", ".join(str(part.label) for part in parts)) if parts else None
            )
            raise InputError(Text("there is no part {label}", label=label), hint, Place(self.file))
        shared = replace(top, entries=[entry for entry in top.entries if not isinstance(entry, Task)])
        return replace(self, parts=[shared, *chosen])
