"""Which row of a grid is its header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from ....language import InputError, Place, Text
from ....language.errors import the_limit_is
from ..cells import FORMULA, is_missing
from ..numbers import magnitude
from .grid import Grid, TextRow

MOST_COLUMNS = 20_000
MOST_TITLES = 20
MOST_TRANSPOSED = 2_000_000  # cells
# The first cell of a pivot table of counts or sums, in Excel, LibreOffice and WPS.
PIVOT = re.compile(r"(?:count|sum) (?:of|-) |(?:计数|求和|計數|加總)(?:项[:：]| - )", re.IGNORECASE)
NO_NAME = re.compile(r"(?:row|column) labels|[行列](?:标签|標籤)", re.IGNORECASE)  # as Excel heads its variables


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
    at = 0 if _is_over_row_names(filled[0], filled[1:]) else _header_position(filled)
    header = grid.mended(filled[at])
    if header.filled[-1] >= MOST_COLUMNS:
        hint = the_limit_is(MOST_COLUMNS)
        raise grid.error(header, MOST_COLUMNS, Text("there are too many columns"), hint)
    if _is_over_row_names(header, filled[at + 1 :]):
        header = header._replace(cells=["", *header.cells], starts=[*header.starts[:1], *header.starts])
    return Headed([row.text for row in filled[:at]], header, chain(top[top.index(filled[at]) + 1 :], rows))


def _header_position(rows: Sequence[TextRow]) -> int:
    """A title has one filled cell, or is narrower than the table and has a blank row under it."""
    if rows[0].is_ruled:
        return 0
    start, used = 0, [row.filled for row in rows]
    for at, (row, under) in enumerate(pairwise(rows[:-1][:MOST_TITLES]), 1):
        is_wider = used[at][-1] > max(above[-1] for above in used[:at])
        is_full = len(used[at]) >= max(map(len, used[at:])) - 1
        is_header = PIVOT.match(under.text) or (is_wider and is_full and not _has_figures(under))
        if under.number > row.number + 1 and is_header:
            start = at
    for at in range(start, min(len(rows) - 1, MOST_TITLES + 1)):
        filled, below = used[at], used[at + 1]
        has_empty_corner = below == [filled[0] - 1, filled[0]]
        if len(filled) > 1 or has_empty_corner:
            # One stray separator in a single column does not make titles of all the rows above it.
            wide = sum(len(row.cells) > 1 for row in rows[at:])
            return at if at == start or (wide > 1 and 2 * wide >= len(rows) - at) else start
    stands_apart = len(rows) > 2 and rows[1].number - rows[0].number > 1 == rows[2].number - rows[1].number
    return start or int(stands_apart and " " in rows[0].text)


def _has_figures(row: TextRow) -> bool:
    return all(row.cell(at)[0].isdigit() for at in row.filled[1:])


def is_figure(cell: str) -> bool:
    """Whether a table could hold this cell among its figures."""
    return is_missing(cell) or magnitude(cell, False) is not None


def _is_over_row_names(header: TextRow, rows: Sequence[TextRow]) -> bool:
    """As R writes it: every row starts with a name of its own, over which the header has no cell."""
    width, rows = len(header.filled), [row for row in rows if not row.is_note]
    if len(rows) < 2 or header.filled[-1] >= width or any(len(row.cells) <= width for row in rows):
        return False
    names = [row.cell(0) for row in rows]
    if max(row.filled[-1] for row in rows) != width or "" in names or len(set(names)) < len(rows):
        return False
    if "\\" in header.cell(0) or PIVOT.match(header.text) or NO_NAME.search(header.text) or FORMULA.search(header.text):
        return False
    kinds = [[is_figure(row.cell(at)) for row in rows] for at in range(width + 1)]
    if any(all(column[1:]) and not column[0] for column in kinds):
        return False  # the real header is in the next row
    if names == [str(number) for number in range(1, len(rows) + 1)] and len(header.cells) == width:
        return 2 * sum(bool(row.cell(width)) for row in rows) > len(rows)
    is_table = all(map(all, kinds[1:]))
    return width > 1 and all(row.cell(width) for row in rows) and (is_table or len(header.cells) == width)


class Transposed(Grid):
    """A grid with its columns for rows. Places are still those of the file."""

    def __init__(self, grid: Grid) -> None:
        titles, header, body = headed(grid)
        self.original, self.across, width = grid, [], 0
        for row in chain([header], body):
            if row.is_note:
                titles.append(row.text)
            elif row.filled:
                self.across.append(row)
                width = max(width, len(row.cells))
            if width * len(self.across) > MOST_TRANSPOSED:
                hint = Text("the limit is {limit} cells", limit=MOST_TRANSPOSED)
                raise grid.error(row, 0, Text("this table is too large to transpose"), hint)
        columns = enumerate(zip_longest(*(row.cells for row in self.across), fillvalue=""), 1)
        super().__init__(grid.file, [TextRow(number, cells, is_ruled=True) for number, cells in columns], grid.name)
        self.decimal_comma, self.has_nulls, self.merged = grid.decimal_comma, grid.has_nulls, grid.merged
        self.remarks = [*grid.remarks, *skipped(titles)]

    def place(self, row: TextRow, at: int = 0) -> Place:
        return self.original.place(self.across[min(at, len(self.across) - 1)], row.number - 1)


def skipped(titles: Sequence[str]) -> list[Text]:
    return [Text("Skipped as a title or a note: {text}", text=" / ".join(titles)[:200])] if titles else []


def require_distinct(names: Iterable[tuple[str, Place]]) -> None:
    seen = set()
    for name, place in names:
        if name in seen:
            cause = Text("the column name {name} is repeated", name=name)
            raise InputError(cause, Text("give each column its own name"), place)
        seen.add(name)
