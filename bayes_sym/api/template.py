"""What a problem is read from. Each of its variants is read from it again."""

import sys
from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..problem.sheet import Part, Sheet
from ..reading.decoding import lines_of, read_text, text_of
from ..reading.names.scope import Scope
from ..reading.sheet import read_sheet
from ..reading.syntax.line import Line
from ..terms import limits
from ..verdict.facts import Fact
from .collector import collecting_seldom

if TYPE_CHECKING:
    from ..reading.variants import Variants


class Template:
    """`built` are the facts that were made in Python."""

    def __init__(self, lines: Sequence[Line], file: str, built: Sequence[Fact] = ()) -> None:
        self.lines, self.file, self.built = lines, file, built

    @classmethod
    def of_text(cls, text: str, file: str, folder: Path | None) -> Self:
        return cls(lines_of(text, file, folder), file)

    @classmethod
    def of_file(cls, path: str | PathLike[str]) -> Self:
        return cls.of_text(read_text(Path(path)), str(path), Path(path).parent)

    @classmethod
    def of_standard_input(cls) -> Self:
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        return cls.of_text(text_of(data, "-"), "-", Path())

    @cached_property
    def variants(self) -> "Variants":
        from ..reading.variants import Variants

        return Variants(self.lines)

    @collecting_seldom()
    def read(self, variant: int | None = None) -> tuple[Sheet, Scope]:
        """With no variant, each `vary:` line has its first value."""
        scope = Scope()
        for fact in self.built:
            scope.adopt(*fact.statements)
        choices = () if variant is None else self.variants.choices(variant)
        sheet = read_sheet(self.lines, self.file, scope, Part(entries=list(self.built)), choices)
        sheet.template, sheet.variant = self, variant
        sheet.inputs = [path.absolute() for path in (Path(self.file), *sheet.inputs)]
        return sheet, scope
