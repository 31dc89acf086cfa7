"""CSV and TSV files, read a piece at a time."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from ...language import InputError, Place, Text
from .grid import EMPTY_LINE, Block, Grid, TextRow, as_block

LONGEST_LINE = 1_000_000  # characters
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_PIECE = 1 << 17
_TAIL = 8


def encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(_PIECE)
        # Plain ASCII says nothing about the encoding, and a large file may begin with a lot of it.
        pieces = chain([start], iter(partial(file.read, _PIECE), b""))
        sample = next((piece + file.read(_PIECE) for piece in pieces if not piece.isascii()), start)
    if sample.isascii() and b"\0" not in sample:
        return "ascii"
    import chardet

    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


class TextFile:
    def __init__(self, path: Path) -> None:
        self.path, self.encoding = path, encoding_of(path)

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                yield file
        except UnicodeError:
            cause = Text("this file is not text in UTF-8, UTF-16, GB18030 or Windows-1252")
            raise InputError(cause, Text("save it again with the encoding UTF-8"), Place(str(self.path))) from None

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
    present = [separator for separator in ",;\t|" if separator in sample] or [","]
    if len(present) == 1:
        return present[0]
    import clevercsv

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=present)
    return (dialect and dialect.delimiter) or present[0]


class Delimited(Grid):
    def __init__(self, text: TextFile, name: str) -> None:
        super().__init__(str(text.path), name=name)
        self.text = text
        sample = "".join(line[:400].rstrip("\n") + "\n" for line in text.start(40))
        self.separator = separator_of(sample)
        self.decimal_comma = self.separator == ";"

    def _parsed(self, lines: Iterator[str]) -> Any:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True)

    def rows(self) -> Iterator[TextRow]:
        with self.text.opened() as file:
            # A quotation that is never closed swallows this last, blank line too.
            reader, number = self._parsed(chain(self.text.lines(file), ["\n"])), 1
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

    def blocks(self, header: TextRow, width: int) -> Iterator[Block | None]:
        with self.text.opened() as file:
            lines = self.text.lines(file)
            for _ in range(header.number - 1):
                next(lines)
            next(self._parsed(lines))
            has_repeats = True
            while text := file.read(_PIECE):
                text += next(lines, "") if text[-1] != "\n" else ""
                if has_repeats and len(text) >= _PIECE and "\0" not in text:
                    # The last lines keep their order, as a note or a total is told by standing at the end.
                    listed = text.split("\n")
                    times = Counter(listed[:-_TAIL])
                    has_repeats = 0 < 4 * len(times) < len(listed)
                    if has_repeats and (block := self._distinct(times, width)):
                        yield block
                        text = "\n".join(listed[-_TAIL:])
                yield self._split(text, width) or self._quoted(text, lines, width)

    def _distinct(self, times: Counter[str], width: int) -> Block | None:
        """Lines that repeat are parsed once, provided that each is a whole row."""
        with suppress(csv.Error):
            rows = [row or [EMPTY_LINE] for row in self._parsed(chain(times, ["\n"]))]
            if len(rows) == len(times) + 1:
                return as_block(rows[:-1], width, list(times.values()))
        return None

    def _split(self, text: str, width: int) -> Block | None:
        """Lines with no quotes and no short rows, cut up without making a list for each."""
        if '"' in text or "\0" in text or text[-1] != "\n":
            return None
        separator, count = self.separator, text.count("\n")
        cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
        if len(cells) != count * (width + 1) + 1 or cells[width :: width + 1].count("\n") != count:
            return None
        return Block([cells[at : -1 : width + 1] for at in range(width)])

    def _quoted(self, text: str, rest: Iterator[str], width: int) -> Block | None:
        lines = StringIO(text).readlines()
        end = iter(["\n"])
        reader = self._parsed(chain(lines, rest, end))
        try:
            rows = [row or [EMPTY_LINE] for row in islice(reader, len(lines))]
        except csv.Error:
            return None
        is_unclosed = next(end, None) is None and rows[-1] != [EMPTY_LINE]
        return None if is_unclosed or "\0" in text else as_block(rows, width)


def _unclosed(place: Place) -> InputError:
    return InputError(Text("this quotation mark is never closed"), Text('write " inside a quoted cell as ""'), place)
