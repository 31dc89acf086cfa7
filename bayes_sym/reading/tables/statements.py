"""The lines `table:` and `records:`."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ...language import Text
from ..line import Line
from ..scope import Scope
from ..statements import Reader
from . import markdown
from .grid import Grid, Transposed
from .options import RECORDS_WORDS, TABLE_WORDS, Options, read_options
from .table import lay_out, table_entries


class GridReader(Reader):
    """A line that names a file, or has Markdown rows below it."""

    declares_last = True  # so that a variable which another line declares keeps that line's values

    def _grid(self, options: Options, following: deque[Line]) -> Grid:
        line = self.line
        if options.path:
            from .files import open_grid, path_of

            self.path = path_of(line, options)
            grid = open_grid(self.path, options)
        elif options.sheet is None and (rows := markdown.take_table(following)):
            grid = Grid(line.file, list(markdown.rows_of(rows)))
        else:
            hint = Text("name a file, or write Markdown rows below, each starting with |")
            raise line.error(Text("there is no table here"), hint)
        return Transposed(grid) if options.transposed else grid


class TableReader(GridReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, self.options = line, read_options(line, start, TABLE_WORDS)
        self.layout = lay_out(self._grid(self.options, following), self.options, line)

    def mention(self, scope: Scope) -> None:
        self.layout.mention(scope)

    def declare(self, scope: Scope) -> None:
        self.layout.declare(scope)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return table_entries(self.layout, self.options, self.line, scope)


class RecordsReader(GridReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        from .dataset import Dataset
        from .observations import FileRows
        from .records import Records

        self.line, options = line, read_options(line, start, RECORDS_WORDS)
        self.records = Records(Dataset(FileRows(self._grid(options, following), options.has_totals), options), line)

    def declare(self, scope: Scope) -> None:
        scope.sources.append(self.records)
