"""A table's header and rows, without its titles and notes."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ....language import InputError, Place, Text
from ....terms.arithmetic import ZERO, Num
from ..cells import is_missing
from ..grids.grid import Grid, TextRow
from ..grids.headers import NO_NAME, PIVOT, headed, is_figure
from ..numbers import Figure, not_a_number, read_amount, require_one_kind_of_comma
from ..options import Options
from ..totals import is_total, may_be_total

MOST_ROWS = 20_000
MOST_CELLS = 50_000


class Head(NamedTuple):
    """The name of a row or a column."""

    text: str
    place: Place


class Body:
    """Columns are counted from the one after the labels."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        self.titles, self.header, below = headed(grid)
        self.rows = self._without_notes(list(self._limited(below)))
        if not self.rows:
            raise grid.error(self.header, 0, Text("this table has a header and no rows"))
        self.first = min(row.filled[0] for row in (self.header, *self.rows))
        self.is_pivot = False
        self._join_two_header_rows()
        # Under a header in words, a lone cell may name the rows' variable, as pandas prints it.
        is_plain = not re.search(r"[\\(]", self.header.text) and not any(is_total(one, options) for one in self.labels)
        if is_plain and len(self.rows[0].filled) == 1 < len(self.rows):
            raise self._note_or_row(self.rows[0])
        self.units: dict[int, str] = {}
        self.unrounded: dict[str, Num] = {}
        self._figures: dict[str, Figure | None] = {}

    def _limited(self, rows: Iterable[TextRow]) -> Iterator[TextRow]:
        count = cells = 0
        for row in rows:
            if filled := row.filled:
                count, cells = count + 1, cells + max(len(self.header.filled), len(filled)) - 1
                if count > MOST_ROWS or cells > MOST_CELLS:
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
        if not is_total(last.cell(last.filled[0]), self.options):
            stands_apart = lone.number > last.number + 1 or len(lone.cells) == 1 < len(last.cells)
            if (stands_apart or lone.text.count(" ") > 1) and not lone.is_note:
                raise self._note_or_row(lone)
            end = next((at for at in range(end, len(rows)) if rows[at].is_note), len(rows))
        self.titles += [row.text for row in rows[end:]]
        return rows[:end]

    def _note_or_row(self, lone: TextRow) -> InputError:
        cause = Text("{found} could be a note, or a row of unknown figures", found=lone.text)
        return self.grid.error(lone, lone.filled[0], cause, Text("remove the note, or put ? in the row's cells"))

    def _join_two_header_rows(self) -> None:
        """A pivot table, or a book, names the columns' variable in a row above its values."""
        upper, lower, first = self.header, self.rows[0], self.first
        values = [at for at in lower.filled if at > first]
        across = {upper.cell(at) for at in values if upper.cell(at) != lower.cell(at)} - {""}
        is_pivot, corner = bool(PIVOT.match(upper.cell(first))), lower.cell(first)
        is_header = (
            is_pivot
            or NO_NAME.match(corner)
            or corner in ("", upper.cell(first))
            or not any(is_figure(lower.cell(at)) for at in values)
        )
        if not is_header or len(values) < 2 or len(across) > 1 or len(self.rows) < 2:
            return
        self.is_pivot, self.rows = is_pivot, self.rows[1:]
        names = [corner or upper.cell(first), "".join(across)]
        if corner and not upper.cell(first) and len(self.rows[0].filled) == 1 < len(self.rows):
            names = [self.rows.pop(0).text, corner]  # pandas gives the rows' variable a row of its own
        down, name = ("" if NO_NAME.fullmatch(name) else name for name in names)
        cells = [under.strip() or over for over, under in zip_longest(upper.cells, lower.cells, fillvalue="")]
        # Under any other caption, such as Average of Age, the cells may be no counts.
        is_two_way = is_pivot or upper.cell(first) in ("", down)
        cells[first] = f"{down}\\{name}" if is_two_way else down
        self.header = lower._replace(cells=cells)
        self.titles += [] if upper.cell(first) in ("", down) else [upper.cell(first)]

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
        return [row.cell(self.first) for row in self.rows]

    @cached_property
    def has_only_figures(self) -> bool:
        rows = [row for row in self.rows if not may_be_total(row.cell(self.first), self.options)]
        return all(is_figure(row.cell(at)) for row in rows for at in row.filled if at > self.first)

    def cells(self, column: int) -> list[str]:
        return [row.cell(self.first + 1 + column) for row in self.rows]

    def figures(self, columns: Iterable[int]) -> list[list[Num | None]]:
        """Column by column, with None for what is unknown."""
        cells = {column: self.cells(column) for column in columns}
        require_one_kind_of_comma([cell for listed in cells.values() for cell in listed], self.grid.decimal_comma)
        found: list[list[Num | None]] = []
        for column, listed in cells.items():
            found.append([])
            for row, cell in enumerate(listed):
                try:
                    found[-1].append(self._figure(cell, row, column))
                except InputError as error:
                    raise error.at(self.place(row, column)) from None
        return found

    def _figure(self, cell: str, row: int, column: int) -> Num | None:
        if cell not in self._figures:
            self._figures[cell] = read_amount(cell, self.grid.decimal_comma)
        if (figure := self._figures[cell]) is None:
            if self.is_pivot and not cell:
                return ZERO
            if is_missing(cell) or (not cell.strip("-–—/") and may_be_total(self.labels[row], self.options)):
                return None
            raise not_a_number(cell)
        if self.grid.merged and self.place(row, column) in self.grid.merged:
            cause = Text("the merged number {found} could be in each of its cells, or shared among them", found=cell)
            raise InputError(cause, Text("give each cell its own number"))
        if figure.value.top < 0:
            raise InputError(Text("{found} is negative", found=cell), Text("a cell holds a count or a probability"))
        if figure.unit and figure.value.value != 1:
            unit = self.units.setdefault(column, figure.unit)
            if unit.casefold().rstrip("s.") != figure.unit.casefold().rstrip("s."):
                cause = Text("this column has two units, {first} and {second}", first=unit, second=figure.unit)
                raise InputError(cause, Text("count in one unit, or leave the units out"))
        if figure.is_unrounded:
            self.unrounded[cell] = figure.value
        return figure.value

    def head(self, row: int) -> Head:
        return Head(self.labels[row], self.place(row))

    def place(self, row: int, column: int = -1) -> Place:
        """Where a figure stands, or else the row's label."""
        return self.grid.place(self.rows[row], self.first + 1 + column)
