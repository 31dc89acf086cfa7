"""CSV and TSV files, read a piece at a time."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from ....language import InputError, Place, Text
from ...decoding import decode, encoding_of, not_text_in
from .grid import Counted, Grid, TextRow

LONGEST_LINE = 1_000_000  # characters
FEW_CHARACTERS = 1 << 20  # Python reads these in the time that Polars takes to start
_SAMPLE = 1 << 17


class TextFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        # Four zero bytes are text in every encoding, so they test only its name.
        self.encoding = decode(bytes(4), str(path), encoding).encoding if encoding else encoding_of(self._sample())

    def _sample(self) -> bytes:
        """Plain ASCII says nothing about the encoding, and a large file may begin with a lot of it."""
        with self.path.open("rb") as file:
            for piece in iter(partial(file.read, _SAMPLE), b""):
                if b"\0" in piece:
                    return piece
                if not piece.isascii():
                    return piece + file.read(_SAMPLE) + file.readline(4 * LONGEST_LINE)
        return b""

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                if file.read(1) != "\ufeff":
                    file.seek(0)
                yield file
        except UnicodeError:
            raise not_text_in(self.encoding, Place(str(self.path))) from None

    def lines(self, file: TextIO) -> Iterator[str]:
        for line in iter(partial(file.readline, LONGEST_LINE + 1), ""):
            if len(line) > LONGEST_LINE:
                hint = Text("the limit is {limit} characters", limit=LONGEST_LINE)
                raise InputError(Text("a line of this file is too long"), hint, Place(str(self.path)))
            if "\0" in line:
                hint = Text("save it as CSV, TSV, Markdown or xlsx")
                raise InputError(Text("this file is not text"), hint, Place(str(self.path)))
            yield line

    def start(self, count: int) -> list[str]:
        """The first lines that are not blank."""
        with self.opened() as file:
            return list(islice(filter(str.strip, self.lines(file)), count))


def separator_of(sample: str) -> str:
    bare = re.sub(r'"(?:[^"]|"")*"', '"', sample)
    if not re.search(r"[,;\t|]", bare) and _has_spaces_between_cells(bare):
        return " "
    present = [separator for separator in ",;\t|" if separator in sample] or [","]
    if len(present) == 1:
        return present[0]
    import clevercsv

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=present)
    return (dialect and dialect.delimiter) or present[0]


def _has_spaces_between_cells(sample: str) -> bool:
    """As R writes it, where quotes or a column of numbers show that the lines are not one column of phrases."""
    header, *rows = [line.split() for line in sample.splitlines()] or [[]]
    if len(set(map(len, rows))) != 1 or len(rows[0]) < 2 or len(rows[0]) - len(header) not in (0, 1):
        return False
    has_numbers = any(all(cell[0].isdigit() for cell in column) for column in zip(*rows, strict=True))
    has_names = len(header) == len(rows[0]) or len({row[0] for row in rows}) == len(rows)
    return (set(header) == {'"'} and (len(header) > 1 or rows[0][0] == '"')) or (
        len(rows[0]) > 2 and has_numbers and has_names
    )


class Delimited(Grid):
    def __init__(self, text: TextFile, name: str) -> None:
        super().__init__(str(text.path), name=name)
        self.text = text
        self.separator = separator_of("".join(line[:400].rstrip("\n") + "\n" for line in text.start(40)))
        self.decimal_comma = self.separator == ";"

    def rows(self) -> Iterator[TextRow]:
        with self.text.opened() as file:
            yield from self._parsed(self.text.lines(file))

    def _parsed(self, lines: Iterable[str]) -> Iterator[TextRow]:
        # A quotation that is never closed swallows this last, blank line too.
        reader = csv.reader(chain(lines, ["\n"]), delimiter=self.separator, skipinitialspace=True)
        number = 1
        try:
            row = TextRow(number, next(reader))
            number = reader.line_num + 1
            for cells in reader:
                yield row
                row, number = TextRow(number, cells), reader.line_num + 1
        except csv.Error:
            raise _unclosed(Place(self.file, number)) from None
        if row.cells:
            raise _unclosed(self.place(row, len(row.cells) - 1))

    def mended(self, header: TextRow) -> TextRow:
        """A header as typed by hand, where the comma of N(run, Weather) is in no quotes."""
        cells: list[str] = []
        opened: int | None = None
        for cell in header.cells:
            cells.append(cell)
            if opened is not None and cell.count(")") > cell.count("("):
                cells[opened:], opened = [f"{self.separator} ".join(cells[opened:])], None
            elif cell.count("(") > cell.count(")"):
                opened = len(cells) - 1
        return header._replace(cells=cells)

    def counted(self, header: TextRow, keys: Sequence[int]) -> Iterator[Counted]:
        """Polars groups all but the end of a long file. From a piece that is not strict CSV, rows come one by one."""
        start = list(islice(self.below(header), 200))
        with self.text.opened() as file:
            deque(islice(self.text.lines(file), start[0].number - 1), maxlen=0)
            if len(text := file.read(FEW_CHARACTERS)) == FEW_CHARACTERS:
                from .grouping import Grouping

                text = yield from Grouping(self.separator, header, start, keys).counted(text, file)
            rest = chain(self.text.lines(StringIO(text + file.readline(LONGEST_LINE))), self.text.lines(file))
            try:
                yield from ((row.cells, 1) for row in self._parsed(rest))
            except InputError:
                deque(self.rows(), maxlen=0)  # the same fault, with its line counted from the top
                raise


def _unclosed(place: Place) -> InputError:
    return InputError(Text("this quotation mark is never closed"), Text('write " inside a quoted cell as ""'), place)
