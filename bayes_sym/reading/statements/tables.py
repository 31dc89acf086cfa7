"""The lines `table:` and `records:`."""

from collections import deque
from collections.abc import Iterable
from typing import Any, Self

from ...language import Text
from ..names.scope import Scope
from ..syntax.line import Line
from ..tables.grids.grid import Grid
from ..tables.grids.headers import Transposed
from ..tables.grids.pasted import take_rows
from ..tables.options import RECORDS_WORDS, TABLE_WORDS, Options, read_options
from ..tables.summaries.header import body_of, layout_of
from ..tables.summaries.table import table_entries
from . import Reader


class HeldLine(Line):
    """Stands for a `table:` or `records:` line whose rows are in memory: a grid, or a data frame's observations."""

    rows: Any
    options: Options

    def holding(self, rows: Any, options: Options) -> Self:
        self.rows, self.options = rows, options
        return self


class GridReader(Reader):
    """A line that names a file, or has rows below it. What only some files need is imported when one does."""

    declares_last = True  # so that a variable which another line declares keeps that line's values
    words: tuple[str, ...]

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line = line
        self.options = line.options if isinstance(line, HeldLine) else read_options(line, start, self.words)
        rows = line.rows if isinstance(line, HeldLine) else self._grid(following)
        self.take(Transposed(rows) if self.options.transposed else rows)

    def take(self, rows: Any) -> None:
        raise NotImplementedError

    def _grid(self, following: deque[Line]) -> Grid:
        if self.options.path:
            from ..tables.grids.files import open_grid
            from ..tables.paths import path_of

            self.path = path_of(self.options)
            return open_grid(self.options)
        if self.options.sheet is None and (rows := take_rows(following)):
            return Grid(self.line.file, rows)
        hint = Text("name a file, or put the rows below, with | or tabs between their cells")
        raise self.line.error(Text("there is no table here"), hint)


class TableReader(GridReader):
    words = TABLE_WORDS

    def take(self, rows: Grid) -> None:
        self.body = body_of(rows, self.options)
        self.layout = layout_of(self.body)

    def mention(self, scope: Scope) -> None:
        if self.layout:
            self.layout.mention(scope)

    def declare(self, scope: Scope) -> None:
        if not self.layout:
            from ..tables.summaries.proposal import unexplained

            raise unexplained(self.body, scope)  # only now are the tasks' names known
        self.layout.declare(scope)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return table_entries(self.layout, scope) if self.layout else ()


class RecordsReader(GridReader):
    words = RECORDS_WORDS

    def take(self, rows: Any) -> None:
        from ..tables.records.source import Records

        self.records = Records(rows, self.options)

    def declare(self, scope: Scope) -> None:
        scope.sources.append(self.records)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return [self.records.account.of_file()]
