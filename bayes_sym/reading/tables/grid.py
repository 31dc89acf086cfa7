"""Rows of text from any source, and where their header is."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, dropwhile, islice, pairwise, zip_longest
from typing import NamedTuple

from ...language import InputError, Place, Text

MOST_COLUMNS = 20_000
MOST_TITLES = 20
MOST_TRANSPOSED = 2_000_000  # cells
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u2060\u00ad\u200e\u200f\x1a"))
_NOTE = re.compile(r"(?:sources?|notes?|注|备注|说明|(?:数据|资料)?来源)\s*[:：]|[#*†] ?\w+ \w|```", re.IGNORECASE)

EMPTY_LINE = "\n"  # in a block, the first cell of a line that has not even separators


def tidy(cell: str) -> str:
    """A cell without the spaces and invisible marks that nobody means."""
    return " ".join((cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE))).split())


def is_note(cell: str) -> bool:
    return bool(_NOTE.match(cell))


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
    def is_note(self) -> bool:
        return len(filled := self.filled) == 1 and is_note(self.cell(filled[0]))


class Block(NamedTuple):
    """Some rows, column by column. With `times`, a row that is repeated stands once, and their order is lost."""

    columns: list[Sequence[str]]
    times: Sequence[int] | None = None

    def without(self, rows: Collection[int]) -> "Block":
        kept = [at not in rows for at in range(len(self.columns[0]))]
        return Block(
            [list(compress(column, kept)) for column in self.columns], self.times and list(compress(self.times, kept))
        )


class Grid:
    """Rows that can be read again and again. `name` is what the output calls them, if they have a file."""

    has_gaps = False  # whether a number that no row has is a blank row

    def __init__(self, file: str, rows: Iterable[TextRow] = (), name: str = "") -> None:
        self.file, self.name = file, name
        self._rows = rows
        self.decimal_comma = False
        self.remarks: list[Text] = []  # on the format, for the account of how it was read

    def rows(self) -> Iterator[TextRow]:
        return iter(self._rows)

    def mended(self, header: TextRow) -> TextRow:
        return header

    def below(self, header: TextRow) -> Iterator[TextRow]:
        return dropwhile(lambda row: row.number <= header.number, self.rows())

    def blocks(self, header: TextRow, width: int) -> Iterator[Block | None]:
        """The rows below the header, many at a time. None stands for a fault, which `below` will show in its place."""
        rows: list[Sequence[str]] = []
        number = header.number
        for row in self.below(header):
            rows += [[]] * (row.number - number - 1) * self.has_gaps + [row.cells]
            number = row.number
            if len(rows) * width > 100_000:
                yield as_block(rows, width)
                rows = []
        if rows:
            yield as_block(rows, width)

    def place(self, row: TextRow, at: int = 0) -> Place:
        return Place(self.file, row.number, (row.starts[min(at, len(row.starts) - 1)] if row.starts else at) + 1)

    def error(self, row: TextRow, at: int, cause: Text, hint: Text | None = None) -> InputError:
        return InputError(cause, hint, self.place(row, at))

    def too_many_cells(self, row: TextRow, at: int) -> InputError:
        cause = Text("this row has more filled cells than the header: {found} is under no name", found=row.cell(at))
        return self.error(row, at, cause, Text("name every column, and put quotes round a cell that holds a separator"))


def as_block(rows: Sequence[Sequence[str]], width: int, times: Sequence[int] | None = None) -> Block | None:
    """Short rows are filled out with blanks. There is no block if a row has too many filled cells."""
    columns: list[Sequence[str]] = list(zip_longest(*rows, fillvalue=""))
    if any(tidy(cell) for column in columns[width:] for cell in set(column)):
        return None
    return Block([*columns[:width], *[[""] * len(rows)] * (width - len(columns))], times)


class Transposed(Grid):
    """A grid with its columns for rows. Places are still those of the file."""

    def __init__(self, grid: Grid) -> None:
        self.titles, header, body = headed(grid)
        self.original, self.across, width = grid, [], 0
        for row in chain([header], body):
            if row.is_note:
                self.titles.append(row.cell(row.filled[0]))
            elif row.filled:
                self.across.append(row)
                width = max(width, len(row.cells))
            if width * len(self.across) > MOST_TRANSPOSED:
                hint = Text("the limit is {limit} cells", limit=MOST_TRANSPOSED)
                raise grid.error(row, 0, Text("this table is too large to transpose"), hint)
        columns = enumerate(zip_longest(*(row.cells for row in self.across), fillvalue=""), 1)
        super().__init__(grid.file, [TextRow(number, cells, is_ruled=True) for number, cells in columns], grid.name)
        self.decimal_comma = grid.decimal_comma
        self.remarks = [*grid.remarks, *skipped(self.titles)]

    def place(self, row: TextRow, at: int = 0) -> Place:
        return self.original.place(self.across[min(at, len(self.across) - 1)], row.number - 1)


class Headed(NamedTuple):
    titles: list[str]
    header: TextRow
    body: Iterator[TextRow]


def headed(grid: Grid) -> Headed:
    """The header, the titles above it, and the rows below it, blank ones included."""
    rows, top, filled = grid.rows(), [], []
    for row in rows:
        if row.filled:
            filled.append(row)
        if filled:
            top.append(row)
        if len(filled) > 2 * MOST_TITLES or len(top) > 50 * MOST_TITLES:
            break
    if not filled:
        raise InputError(Text("this table is empty"), place=Place(grid.file) if grid.name else None)
    at = _header_position(filled)
    header = filled[at]
    if header.filled[-1] >= MOST_COLUMNS:
        hint = Text("the limit is {limit}", limit=MOST_COLUMNS)
        raise grid.error(header, MOST_COLUMNS, Text("there are too many columns"), hint)
    titles = [" ".join(map(row.cell, row.filled)) for row in filled[:at]]
    return Headed(titles, grid.mended(header), chain(islice(top, top.index(header) + 1, None), rows))


def _header_position(rows: Sequence[TextRow]) -> int:
    """A title has one filled cell, or is narrower than the table and has a blank row under it."""
    if rows[0].is_ruled:
        return 0
    start, used = 0, [row.filled for row in rows]
    for at, (row, under) in enumerate(pairwise(rows[:-1][:MOST_TITLES]), 1):
        is_wider = used[at][-1] > max(above[-1] for above in used[:at])
        is_full = len(used[at]) >= max(map(len, used[at:])) - 1
        if under.number > row.number + 1 and is_wider and is_full and not _has_figures(under):
            start = at
    for at in range(start, min(len(rows) - 1, MOST_TITLES + 1)):
        filled, below = used[at], used[at + 1]
        has_empty_corner = below == [filled[0] - 1, filled[0]]
        if len(filled) > 1 or has_empty_corner:
            # One stray separator in a single column does not make titles of all the rows above it.
            wide = sum(len(row.cells) > 1 for row in rows[at:])
            return at if at == start or (wide > 1 and 2 * wide >= len(rows) - at) else start
    stands_apart = len(rows) > 2 and rows[1].number - rows[0].number > 1 == rows[2].number - rows[1].number
    return start or int(stands_apart and " " in rows[0].cell(rows[0].filled[0]))


def _has_figures(row: TextRow) -> bool:
    return all(row.cell(at)[0].isdigit() for at in row.filled[1:])


def skipped(titles: Sequence[str]) -> list[Text]:
    return [Text("Skipped as a title or a note: {text}", text=" / ".join(titles)[:200])] if titles else []


def require_distinct(names: Iterable[tuple[str, Place]]) -> None:
    seen = set()
    for name, place in names:
        if name in seen:
            cause = Text("the column name {name} is repeated", name=name)
            raise InputError(cause, Text("give each column its own name"), place)
        seen.add(name)
