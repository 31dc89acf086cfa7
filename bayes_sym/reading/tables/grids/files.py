"""Opens the file that a line names, in whichever format it is."""

from ....language import InputError, Text
from ....terms import limits
from ...syntax.line import Line
from ..options import Options
from ..paths import encoding_remarks, file_start, path_of
from . import markdown
from .delimited import Delimited, TextFile
from .grid import Grid

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def open_grid(options: Options) -> Grid:
    path, name = path_of(options), options.path
    with file_start(options) as start:
        if start.startswith(_ZIP):
            from .workbook import Worksheet

            return Worksheet(path, name, options.sheet)
        if start.startswith(_OLD_EXCEL):
            cause = Text("{path} is an old Excel file, or has a password", path=name)
            raise InputError(cause, Text("save it as CSV, TSV, Markdown or xlsx"))
        if options.sheet is not None:
            raise InputError(Text("{path} is not an xlsx workbook, so it has no sheets", path=name))
        text = TextFile(path, options.encoding)
        grid = _markdown(text, name) if _is_markdown(text) else Delimited(text, name)
    grid.remarks += encoding_remarks(text.encoding)
    return grid


def _is_markdown(text: TextFile) -> bool:
    start = [Line(line) for line in text.start(5)]
    has_rows = bool(start) and all(map(markdown.is_row, start))
    return has_rows or any(map(markdown.is_rule, start)) or text.path.suffix.lower() in (".md", ".markdown")


def _markdown(text: TextFile, name: str) -> Grid:
    if text.path.stat().st_size > limits.FILE_BYTES:
        hint = Text("the limit is {limit} bytes; save it as CSV", limit=limits.FILE_BYTES)
        raise InputError(Text("{path} is too large", path=name), hint)
    with text.opened() as file:
        lines = [Line(line.rstrip("\n"), str(text.path), number) for number, line in enumerate(text.lines(file), 1)]
    return Grid(str(text.path), list(markdown.rows_of(markdown.only_table(lines))), name)
