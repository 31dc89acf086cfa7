"""Rows of observations, wherever they are kept, and those of a file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count, islice
from operator import not_
from typing import Protocol

from ...language import InputError, Place, Text
from .cells import MISSING, Figure, is_total, label_of, read_figure
from .grid import EMPTY_LINE, Block, Grid, Transposed, headed, is_note, require_distinct, skipped, tidy

FEW = 10  # records with no more rows or columns are printed whole
Groups = Collection[tuple[tuple[str, ...], int]]  # cells as they stand, and how many rows have them


class Observations(Protocol):
    name: Text | str
    columns: Sequence[str]
    decimal_comma: bool
    blank_rows: int  # rows with no cell filled and no label, which are in no group

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterable[Groups]:
        """The rows, grouped by these columns, in batches that may repeat a group. It may stop past `most` groups."""

    def has_labels(self, column: str) -> bool:
        """Whether the column holds names. This and the next are told without reading all of it."""

    def has_figures(self, column: str) -> bool:
        """Whether the column holds nothing but numbers, with or without units."""

    def is_text(self, column: str) -> bool:
        """Whether a blank in the column could mean "no". In a column typed as true or false, it is missing."""

    def place(self, column: str, cell: str) -> Place | None:
        """Where a cell first stands."""

    def remarks(self) -> list[Text]:
        """What was skipped, for the account of how the rows were read."""

    def whole(self) -> Sequence[Sequence[str]]:
        """The header and the rows as they are written, if they are few enough to print."""


class FileRows:
    """Each grouping reads the file again, so memory does not grow with its length."""

    def __init__(self, grid: Grid, has_totals: bool) -> None:
        self.has_totals = has_totals
        self.grid, self.decimal_comma = grid, grid.decimal_comma
        self.name: Text | str = grid.name or Text("this table")
        self.titles, self.header, body = headed(grid)
        self.start = list(islice((row for row in body if row.filled and not row.is_note), 200))
        if not self.start:
            raise grid.error(self.header, 0, Text("this table has a header and no rows"))
        named = [(label_of(self.header.cell(at)), at) for at in self.header.filled]
        require_distinct((name, grid.place(self.header, at)) for name, at in named)
        self.positions, self.width = dict(named), named[-1][1] + 1
        self.columns: Sequence[str] = list(self.positions)
        # A first column with no name holds the rows' labels, as pandas and R write them.
        self.first = min(named[0][1], *(row.filled[0] for row in self.start))
        self.unnamed = [at for at in range(self.width) if at != self.first and not self.header.cell(at)]
        self.notes: list[str] = []
        self.blank_rows = 0
        others = [row for row in self.start if row.cells != self.header.cells]
        if len(named) > 1 and all(any(row.cell(at) == name for row in others) for name, at in named):
            cause = Text("this row could be the header, or the first record")
            raise grid.error(self.header, self.first, cause, Text("put a row of column names above the records"))

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterator[Groups]:
        places = [self.positions[name] for name in columns]
        for block in self._blocks():
            keys = zip(*(block.columns[at] for at in places), strict=True)
            yield Counter(keys).items() if block.times is None else list(zip(keys, block.times, strict=True))

    def _blocks(self) -> Iterator[Block]:
        """The rows that are observations."""
        margins, last = _Margins(self.first), ""
        for block in self.grid.blocks(self.header, self.width):
            if block is None or any(tidy(cell) for at in self.unnamed for cell in set(block.columns[at])):
                raise self._fault()
            block = margins.removed(block)
            self._refuse_a_second_header(block.columns)
            last = tidy(block.columns[self.first][-1]) if block.columns[0] else last
            yield block
        if self.has_totals and is_total(last) and last.casefold() not in ("all", "sum") and self._is_rare(last):
            raise totals_among_records(last, self._find(self.first, last))
        if footer := margins.footer:
            cause = Text("{found} could be a note, or a row whose other cells are empty", found=footer)
            raise InputError(cause, Text("remove the note, or the blank row above it"), self._find(self.first, footer))
        self.notes, self.blank_rows = margins.notes, margins.blank_rows if self.header.cell(self.first) else 0

    def _is_rare(self, label: str) -> bool:
        return sum(row.cell(self.first) == label for row in self.start) < 2

    def _refuse_a_second_header(self, columns: Sequence[Sequence[str]]) -> None:
        """As where two files were joined."""
        cells = tuple(self.header.cells[: self.width])
        if self.width > 1 and cells[-1] in columns[-1] and cells in zip(*columns, strict=True):
            row = next(row for row in self.grid.below(self.header) if tuple(row.cells[: self.width]) == cells)
            raise self.grid.error(row, self.first, Text("this row repeats the header"), Text("remove it"))

    def _fault(self) -> InputError:
        unnamed = set(self.unnamed)
        for row in self.grid.below(self.header):
            if stray := [at for at in row.filled if at >= self.width or at in unnamed]:
                return self.grid.too_many_cells(row, stray[0])
        return InputError(Text("this file changed while it was being read"), place=Place(self.grid.file))

    def _figures(self, column: str) -> list[Figure | None]:
        cells = {row.cell(self.positions[column]) for row in self.start}.difference(MISSING)
        return [read_figure(cell.replace(",", "").replace(".", ""), False) for cell in cells]

    def has_labels(self, column: str) -> bool:
        figures = self._figures(column)
        return not figures or any(figure is None or figure.unit for figure in figures)

    def has_figures(self, column: str) -> bool:
        return all(self._figures(column))

    def is_text(self, column: str) -> bool:
        return True

    def place(self, column: str, cell: str) -> Place | None:
        return self._find(self.positions[column], cell)

    def _find(self, at: int, cell: str) -> Place | None:
        return next((self.grid.place(row, at) for row in self.grid.below(self.header) if row.cell(at) == cell), None)

    def remarks(self) -> list[Text]:
        return [*self.grid.remarks, *skipped([*self.titles, *self.notes])]

    def whole(self) -> Sequence[Sequence[str]]:
        if max(len(self.start), self.width - self.first) > FEW:
            return ()
        rows = [[row.cell(at) for at in range(self.first, self.width)] for row in (self.header, *self.start)]
        return list(zip(*rows, strict=True)) if isinstance(self.grid, Transposed) else rows


class _Margins:
    """Takes the blank rows and the notes out of blocks. `first` is the position of the first column in use."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.notes: list[str] = []
        self.blank_rows = 0
        self.footer = ""  # some words alone after a blank row, with no fuller row after them so far
        self._follows_blank = False

    def removed(self, block: Block) -> Block:
        columns, skip, before = block.columns, set(), -1
        for at in self._lone_rows(columns):
            if at > before + 1:
                self._follows_blank, self.footer = False, ""
            cell, before = tidy(columns[self.first][at]), at
            if not cell:
                skip.add(at)
                self._follows_blank = True
                if columns[0][at] != EMPTY_LINE or len(columns) == 1:
                    self.blank_rows += block.times[at] if block.times else 1
            elif is_note(cell):
                skip.add(at)
                self.notes += [cell] * (len(self.notes) < 5)
            elif self._follows_blank and (" " in cell or len(cell.encode()) > 15):
                self.footer = cell
        if before < len(columns[0]) - 1:
            self._follows_blank, self.footer = False, ""
        return block.without(skip) if skip else block

    def _lone_rows(self, columns: Sequence[Sequence[str]]) -> list[int]:
        """The rows with nothing past their first cell. With only one column, the blank rows."""
        second, *others = columns[self.first + 1 :] or columns[-1:]
        if all(map(str.strip, set(second))):
            return []
        rows = list(compress(count(), map(not_, map(str.strip, second))))
        for column in others:
            rows = [at for at in rows if not column[at].strip()]
        return rows


def totals_among_records(label: str, place: Place | None) -> InputError:
    cause = Text("{label} could be a total, or a value", label=label)
    hint = Text("remove the row, or write totals none to keep it; a summary needs a weight, or table:")
    return InputError(cause, hint, place)
