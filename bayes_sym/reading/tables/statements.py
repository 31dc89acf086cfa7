"""The lines `table:` and `records:`."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ...language import Text
from ..line import Line
from ..scope import Scope
from ..statements import Reader
from . import markdown
from .grid import Grid
from .options import TABLE_WORDS, Options, read_options
from .table import lay_out, table_entries


class TableReader(Reader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, self.options = line, read_options(line, start, TABLE_WORDS)
        self.layout = lay_out(_grid(line, start, self.options, following), self.options, line)

    def mention(self, scope: Scope) -> None:
        self.layout.mention(scope)

    def declare(self, scope: Scope) -> None:
        self.layout.declare(scope)

    def entries(self, scope: Scope) -> Iterable[Any]:
        return table_entries(self.layout, self.options, self.line, scope)


def _grid(line: Line, start: int, options: Options, following: deque[Line]) -> Grid:
    return Grid(line.file, list(markdown.rows_of(_rows_below(line, following))))


def _rows_below(line: Line, following: deque[Line]) -> list[Line]:
    """The Markdown rows under a line. Blank lines and comments among them are skipped."""
    rows: list[Line] = []
    is_bare = False  # written without the outer bars, which only the rule under its header shows
    while following:
        text = following[0].text.strip()
        if not rows and text and not markdown.is_row(following[0]):
            is_bare = any(map(markdown.is_rule, islice(following, 1, 2)))
        if markdown.is_row(following[0]) or (is_bare and markdown.has_cells(following[0])):
            rows.append(following.popleft())
        elif not text or text.startswith("#"):
            is_bare = is_bare and not rows
            following.popleft()
        else:
            break
    if not rows:
        hint = Text("name a file, or write Markdown rows below, each starting with |")
        raise line.error(Text("there is no table here"), hint)
    return rows
