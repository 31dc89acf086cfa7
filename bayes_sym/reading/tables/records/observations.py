"""Rows of observations, wherever they are kept, and those of a grid."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from ....language import InputError, Place, Text
from ..cells import label_of, tidy
from ..grids.grid import Grid, TextRow
from ..grids.headers import headed, require_distinct, skipped
from ..numbers import magnitude
from ..options import Options
from ..totals import is_total, total_or_value

SAMPLE_ROWS = 1_000
SAMPLE_CELLS = 50_000
BATCH = 10_000  # groups
Groups = Collection[tuple[tuple[str, ...], int]]  # cells as they stand, and how many rows have them


class Observations:
    """`sample` holds the first rows, column by column. Under the empty name are the rows' own names, if any."""

    name: Text | str
    columns: Sequence[str]
    sample: Mapping[str, Sequence[str]]
    is_whole: bool  # whether the sample is all of the rows
    decimal_comma = False
    nulls: Collection[str] = ()  # the columns in which a blank was a data frame's null
    categories: Mapping[str, Sequence[str]] = {}  # values that a column declares, though no row may have them
    faults: Mapping[str, InputError] = {}  # columns that cannot be grouped by

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterable[Groups]:
        """The rows, grouped by these columns, in batches that may repeat a group. It may stop past `most` groups."""
        raise NotImplementedError

    @property
    def blank_rows(self) -> int:
        """How many rows have no cell filled. They are in no group."""
        return 0

    def place(self, column: str, cell: str) -> Place | None:
        """Where a cell first stands."""
        return None

    def remarks(self) -> list[Text]:
        """What was skipped, for the account of how the rows were read."""
        return []


def sample_size(width: int) -> int:
    return max(20, min(SAMPLE_ROWS, SAMPLE_CELLS // max(width, 1)))


class GridRows(Observations):
    """Each grouping reads a file again, so memory does not grow with its length."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options, self.decimal_comma = grid, options, grid.decimal_comma
        self.name = grid.name or Text("this table")
        self.titles, self.header, body = headed(grid)
        named = [(label_of(self.header.cell(at)), at) for at in self.header.filled]
        require_distinct((name, grid.place(self.header, at)) for name, at in named)
        start = list(islice((row for row in body if row.filled and not row.is_note), sample_size(len(named))))
        if not start:
            raise grid.error(self.header, 0, Text("this table has a header and no rows"))
        self.columns, self.is_whole = [name for name, _ in named], len(start) < sample_size(len(named))
        self.nulls = self.columns if grid.has_nulls else ()
        # A first column with no name holds the rows' names, as pandas and R write them.
        self.first = min(named[0][1], *(row.filled[0] for row in start))
        self.positions = dict(named if self.first == named[0][1] else [("", self.first), *named])
        self.sample = {name: [row.cell(at) for row in start] for name, at in self.positions.items()}
        self._used = set(self.positions.values())
        self.notes: dict[str, None] = {}
        if self._could_be_a_record(start):
            cause = Text("this row could be the header, or the first record")
            raise grid.error(self.header, self.first, cause, Text("put a row of column names above the records"))

    def _could_be_a_record(self, start: Sequence[TextRow]) -> bool:
        """Whether the header is like the rows in each column: a value that recurs, a number, or one of many names."""
        rows, recur, figures = [row for row in start if row.cells != self.header.cells], 0, 0
        for at in self.header.filled:
            name, cells = self.header.cell(at), [row.cell(at) for row in rows]
            is_numeric = [magnitude(cell, self.decimal_comma) is not None for cell in (name, *cells[:1])]
            if all(is_numeric):
                figures += 1
            elif name in cells:
                recur += 1
            elif any(is_numeric) or len(set(cells)) < len(cells):
                return False
        return recur > 0 and (figures > 0 or recur == len(self.columns) > 1)

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterator[Groups]:
        keys, named = [self.positions[name] for name in columns], self.header.filled
        width, others = named[-1] + 1, [at for at in reversed(named) if at > self.first]
        is_ragged, last_name = len(self.positions) < width, self.header.cells[named[-1]]
        counts: Counter[tuple[str, ...]] = Counter()
        tail: deque[Sequence[str]] = deque(maxlen=20)
        for cells, times in self.grid.counted(self.header, keys):
            tail.append(cells)
            if len(cells) < width:
                cells = [*cells, *[""] * (width - len(cells))]
            if is_ragged or len(cells) > width or cells[width - 1] == last_name:
                self._refuse_a_stray_cell_or_header(cells)
            if (others and cells[others[0]].strip()) or self._is_record(cells, others):
                counts[tuple([cells[at] for at in keys])] += times
                if len(counts) > BATCH:
                    yield counts.items()
                    counts = Counter()
        self._refuse_a_footer([TextRow(0, cells) for cells in tail])
        yield counts.items()

    def _is_record(self, cells: Sequence[str], others: Sequence[int]) -> bool:
        if any(cells[at].strip() for at in others):
            return True
        row = TextRow(0, cells)
        if others and row.is_note and len(self.notes) < 5:
            self.notes[row.text] = None
        return bool(row.filled) and not (others and row.is_note)

    def _refuse_a_stray_cell_or_header(self, cells: Sequence[str]) -> None:
        """A second header is left where two files were joined."""
        stray = [at for at, cell in enumerate(cells) if at not in self._used and tidy(cell)]
        width = len(self.header.cells)
        if stray or (len(self.columns) > 1 and list(cells[:width]) == list(self.header.cells)):
            text = TextRow(0, cells).text
            row = next((row for row in self.grid.below(self.header) if row.text == text), self.header)
            if stray:
                raise self.grid.too_many_cells(row, stray[0])
            raise self.grid.error(row, self.first, Text("this row repeats the header"), Text("remove it"))

    def _refuse_a_footer(self, tail: list[TextRow]) -> None:
        """Some words alone after a blank row; or a total, in a file that is too long for its sums to be checked."""
        rows = [row for row in tail if not row.is_note]
        while rows and not rows[-1].filled:
            rows.pop()
        name, first = rows[-1].cell(self.first) if rows else "", next(iter(self.positions))
        if not self.is_whole and is_total(name, self.options) and self.sample[first].count(name) < 2:
            error = total_or_value([name], self.options, False, self.place(first, name))
            raise InputError(error.cause, Text("remove the row, or write totals none to keep it"), error.place)
        words: list[str] = []
        while len(self.positions) > 1 and rows and rows[-1].filled in ([], [self.first]):
            if not (row := rows.pop()).filled and words:
                cause = Text("{found} could be a note, or a row whose other cells are empty", found=words[0])
                raise InputError(cause, Text("remove the note, or the blank row above it"), self.place(first, words[0]))
            if " " in row.text or len(row.text.encode()) > 15:
                words.append(row.text)

    @cached_property
    def blank_rows(self) -> int:
        """An empty line is no row, unless there is only one column. Rows that have names are never blank."""
        rows = self.grid.below(self.header) if "" not in self.positions else ()
        return sum(not row.filled and (bool(row.cells) or len(self.columns) == 1) for row in rows)

    def place(self, column: str, cell: str) -> Place | None:
        at = self.positions[column]
        return next((self.grid.place(row, at) for row in self.grid.below(self.header) if row.cell(at) == cell), None)

    def remarks(self) -> list[Text]:
        return [*self.grid.remarks, *skipped([*self.titles, *self.notes])]
