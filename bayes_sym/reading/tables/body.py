"""A table's rows: their labels, their figures, and which of them holds totals."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ...language import InputError, Text
from ...terms.quantities import Num
from .cells import UNKNOWN, is_total, not_a_number, read_figure
from .grid import Grid, TextRow, headed
from .sums import Figures

MOST_ROWS = 20_000
MOST_CELLS = 50_000


class Body:
    """Columns are counted from the one after the labels. The row of totals, if there is one, comes last."""

    def __init__(self, grid: Grid, has_totals: bool) -> None:
        self.grid, self.has_totals = grid, has_totals
        self.titles, self.header, below = headed(grid)
        rows = self._without_notes(list(self._limited(below)))
        if not rows:
            raise grid.error(self.header, 0, Text("this table has a header and no rows"))
        self.first = min(row.filled[0] for row in (self.header, *rows))
        self.totals = self._totals_row(rows) if has_totals else None
        self.rows = [row for row in rows if row is not self.totals]
        self.units: dict[int, str] = {}

    def _limited(self, rows: Iterable[TextRow]) -> Iterator[TextRow]:
        count, width = 0, len(self.header.filled)
        for row in rows:
            if row.filled:
                count += 1
                if count > MOST_ROWS or count * (width - 1) > MOST_CELLS:
                    hint = Text(
                        "the limits are {rows} rows and {cells} cells; for one row per observation, use records:",
                        rows=MOST_ROWS,
                        cells=MOST_CELLS,
                    )
                    raise self.grid.error(row, 0, Text("this table is too large"), hint)
                yield row

    def _without_notes(self, rows: list[TextRow]) -> list[TextRow]:
        """Lone cells under the table are notes, unless they could be rows whose figures are all unknown."""
        end = len(rows)
        while end and len(rows[end - 1].filled) == 1:
            end -= 1
        if not end or end == len(rows):
            return rows
        last, lone = rows[end - 1], rows[end]
        if not (self.has_totals and is_total(last.cell(last.filled[0]))):
            stands_apart = lone.number > last.number + 1 or len(lone.cells) == 1 < len(last.cells)
            if (stands_apart or lone.cell(lone.filled[0]).count(" ") > 1) and not lone.is_note:
                cause = Text("{found} could be a note, or a row of unknown figures", found=lone.cell(lone.filled[0]))
                raise self.grid.error(lone, lone.filled[0], cause, Text("remove the note, or put ? in the row's cells"))
            end = next((at for at in range(end, len(rows)) if rows[at].is_note), len(rows))
        self.titles += [row.cell(row.filled[0]) for row in rows[end:]]
        return rows[:end]

    def _totals_row(self, rows: Sequence[TextRow]) -> TextRow | None:
        found = [row for row in rows if is_total(row.cell(self.first))]
        if len(found) > 1 or (found and len(rows) == 1):
            raise self.grid.error(found[-1], self.first, *misplaced_total(found[-1].cell(self.first)))
        return found[0] if found else None

    @cached_property
    def names(self) -> list[str]:
        """The header as it stands, from the corner on."""
        return [self.header.cell(at) for at in range(self.first, self.header.filled[-1] + 1)]

    @cached_property
    def width(self) -> int:
        """How many columns of figures there are, with or without a name."""
        return max(row.filled[-1] for row in (self.header, *self.rows)) - self.first

    @cached_property
    def labels(self) -> list[str]:
        for row in self.rows:
            if not row.cell(self.first):
                hint = Text("name the row in the first column; a row of totals is named Total")
                raise self.grid.error(row, self.first, Text("this row has no label"), hint)
        return [row.cell(self.first) for row in self.rows]

    @property
    def all_rows(self) -> list[TextRow]:
        return [*self.rows, self.totals] if self.totals else self.rows

    def is_empty(self, column: int) -> bool:
        return not any(row.cell(self.first + 1 + column) for row in self.all_rows)

    def require_width(self, width: int) -> None:
        for row in self.all_rows:
            if (last := row.filled[-1]) > self.first + width:
                raise self.grid.too_many_cells(row, last)

    def figures(self, columns: Sequence[int]) -> Figures:
        """The known figures of these columns, each under its place in `columns`."""
        found: Figures = {}
        for row_at, row in enumerate(self.all_rows):
            for column_at, column in enumerate(columns):
                if (cell := row.cell(self.first + 1 + column)) not in UNKNOWN:
                    try:
                        if figure := self._figure(cell, column, row is self.totals):
                            found[row_at, column_at] = figure
                    except InputError as error:
                        raise error.at(self.grid.place(row, self.first + 1 + column)) from None
        return found

    def _figure(self, cell: str, column: int, is_total: bool) -> Num | None:
        if (figure := read_figure(cell, self.grid.decimal_comma)) is None:
            if is_total and not cell.strip("-–—/"):
                return None
            raise not_a_number(cell)
        if figure.value.top < 0:
            raise InputError(Text("{found} is negative", found=cell), Text("a cell holds a count or a probability"))
        if figure.unit and figure.value.value != 1:
            unit = self.units.setdefault(column, figure.unit)
            if unit.casefold().rstrip("s.") != figure.unit.casefold().rstrip("s."):
                cause = Text("this column has two units, {first} and {second}", first=unit, second=figure.unit)
                raise InputError(cause, Text("count in one unit, or leave the units out"))
        return figure.value

    def error(self, row: int, column: int, cause: Text, hint: Text | None = None) -> InputError:
        return self.grid.error(self.all_rows[row], self.first + 1 + column, cause, hint)


def misplaced_total(label: str) -> tuple[Text, Text]:
    cause = Text("{label} could be a total, or a value", label=label)
    return cause, Text("keep one row and one column of totals, or write totals none to keep them as values")
