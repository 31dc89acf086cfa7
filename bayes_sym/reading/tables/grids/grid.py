"""Rows of text from any source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from ....language import InputError, Place, Text
from ..cells import tidy

_NOTE = re.compile(r"(?:sources?|notes?|注|备注|说明|(?:数据|资料)?来源)\s*[:：]|[#*†] ?\w+ \w|```", re.IGNORECASE)
Counted = tuple[Sequence[str], int]  # a row's cells, and how many rows it stands for


class TextRow(NamedTuple):
    """`starts` holds each cell's offset in its line, where that is known. Otherwise a place counts cells."""

    number: int
    cells: Sequence[str]
    starts: Sequence[int] = ()
    is_ruled: bool = False  # marked as the header, as by the rule under it in Markdown

    @property
    def filled(self) -> list[int]:
        return [at for at, cell in enumerate(self.cells) if tidy(cell)]

    def cell(self, at: int) -> str:
        return tidy(self.cells[at]) if at < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(map(self.cell, self.filled))

    @property
    def is_note(self) -> bool:
        return len(self.filled) == 1 and bool(_NOTE.match(self.text))


class Grid:
    """Rows that can be read again and again. `name` is what the output calls them, if they have a file."""

    decimal_comma = False
    has_nulls = False  # whether its blanks are a data frame's nulls

    def __init__(self, file: str, rows: Iterable[TextRow] = (), name: str = "") -> None:
        self.file, self.name = file, name
        self._rows = rows
        self.remarks: list[Text] = []  # on the format, for the account of how it was read
        self.merged: set[Place] = set()  # the cells that repeat the one that they are merged with

    def rows(self) -> Iterator[TextRow]:
        return iter(self._rows)

    def mended(self, header: TextRow) -> TextRow:
        return header

    def below(self, header: TextRow) -> Iterator[TextRow]:
        return dropwhile(lambda row: row.number <= header.number, self.rows())

    def counted(self, header: TextRow, keys: Sequence[int]) -> Iterator[Counted]:
        """The rows below the header. Ordinary rows that agree in the columns `keys` may stand as one of them."""
        return ((row.cells, 1) for row in self.below(header))

    def place(self, row: TextRow, at: int = 0) -> Place:
        return Place(self.file, row.number, (row.starts[min(at, len(row.starts) - 1)] if row.starts else at) + 1)

    def error(self, row: TextRow, at: int, cause: Text, hint: Text | None = None) -> InputError:
        return InputError(cause, hint, self.place(row, at))

    def too_many_cells(self, row: TextRow, at: int) -> InputError:
        cause = Text("this row has more filled cells than the header: {found} is under no name", found=row.cell(at))
        return self.error(row, at, cause, Text("name every column, and put quotes round a cell that holds a separator"))
