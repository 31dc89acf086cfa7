"""The lines `table:` and `records:`."""

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from ...language import Text
from ..line import Line
from ..scope import Scope
from ..statements import Reader
from . import markdown
from .grid import Grid, Transposed
from .options import RECORDS_WORDS, TABLE_WORDS, Options, read_options
from .table import lay_out, table_entries

if TYPE_CHECKING:
    from .observations import Observations


class HeldLine(Line):
    """Stands for a `table:` or `records:` line whose rows are in memory, as those of a data frame are."""

    rows: "Grid | Observations"
    options: Options

    def holding(self, rows: "Grid | Observations", options: Options) -> Self:
        self.rows, self.options = rows, options
        return self


class GridReader(Reader):
    """A line that names a file, or has Markdown rows below it."""

    declares_last = True  # so that a variable which another line declares keeps that line's values
    words: tuple[str, ...]

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line = line
        self.options = line.options if isinstance(line, HeldLine) else read_options(line, start, self.words)
        rows = line.rows if isinstance(line, HeldLine) else self._grid(following)
        self.take(Transposed(rows) if self.options.transposed and isinstance(rows, Grid) else rows)

    def take(self, rows: Any) -> None:
        raise NotImplementedError

    def _grid(self, following: deque[Line]) -> Grid:
        if self.options.path:
            from .files import open_grid, path_of

            self.path = path_of(self.line, self.options)
            return open_grid(self.path, self.options)
        if self.options.sheet is None and (rows := markdown.take_table(following)):
            return Grid(self.line.file, list(markdown.rows_of(rows)))
        hint = Text("name a file, or write Markdown rows below, each starting with |")
        raise self.line.error(Text("there is no table here"), hint)


class TableReader(GridReader):
    words = TABLE_WORDS

    def take(self, rows: Grid) -> None:
        self.layout = lay_out(rows, self.options, self.line)

    def mention(self, scope: Scope) -> None:
        self.layout.mention(scope)

    def declare(self, scope: Scope) -> None:
        self.layout.declare(scope)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return table_entries(self.layout, self.options, self.line, scope)


class RecordsReader(GridReader):
    words = RECORDS_WORDS

    def take(self, rows: "Grid | Observations") -> None:
        from .dataset import Dataset
        from .observations import FileRows
        from .records import Records

        observations = FileRows(rows, self.options.has_totals) if isinstance(rows, Grid) else rows
        self.records = Records(Dataset(observations, self.options), self.line)

    def declare(self, scope: Scope) -> None:
        scope.sources.append(self.records)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return [self.records.account.of_file()]
