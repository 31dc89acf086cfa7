"""Opens the file that a line names, in whichever format it is."""

from pathlib import Path

from ... import limits
from ...language import InputError, Text
from ..line import Line, nearest
from . import markdown
from .delimited import Delimited, TextFile
from .grid import Grid
from .options import Options

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def path_of(line: Line, options: Options) -> Path:
    if line.folder is None:
        raise line.error(Text("no file may be read from here"))
    return line.folder / options.path


def open_grid(path: Path, options: Options) -> Grid:
    try:
        if not path.is_file():
            names = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
            meant = nearest(path.name, names)
            hint = (
                Text("did you mean {name}?", name=meant) if meant else Text("a path starts from the problem's folder")
            )
            raise InputError(Text("there is no file {path}", path=options.path), hint)
        return _by_format(path, options)
    except OSError as error:
        raise InputError(Text("{path} cannot be read: {why}", path=options.path, why=error.strerror)) from None


def _by_format(path: Path, options: Options) -> Grid:
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == _ZIP:
        from .workbook import Sheet

        return Sheet(path, options.path, options.sheet)
    if magic == _OLD_EXCEL:
        cause = Text("{path} is an old Excel file, or has a password", path=options.path)
        raise InputError(cause, Text("save it as CSV, TSV, Markdown or xlsx"))
    if options.sheet is not None:
        raise InputError(Text("{path} is not an xlsx workbook, so it has no sheets", path=options.path))
    text = TextFile(path)
    start = [Line(line) for line in text.start(5)]
    is_markdown = any(markdown.is_row(line) and markdown.is_rule(line) for line in start)
    if is_markdown or path.suffix.lower() in (".md", ".markdown") or (start and all(map(markdown.is_row, start))):
        return _markdown(text, options.path)
    return Delimited(text, options.path)


def _markdown(text: TextFile, name: str) -> Grid:
    if text.path.stat().st_size > limits.FILE_BYTES:
        hint = Text("the limit is {limit} bytes; save it as CSV", limit=limits.FILE_BYTES)
        raise InputError(Text("{path} is too large", path=name), hint)
    with text.opened() as file:
        lines = [Line(line.rstrip("\n"), str(text.path), number) for number, line in enumerate(text.lines(file), 1)]
    return Grid(str(text.path), list(markdown.rows_of(markdown.only_table(lines))), name)
