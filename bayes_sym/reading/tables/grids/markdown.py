"""The rows of a Markdown table."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from ....language import InputError, Text
from ...syntax.line import Line
from ..options import cut
from .grid import TextRow

_RULE = re.compile(r"[-–—=\s|｜:+]*+")
_DASHES = re.compile(r"--|——|==|:-|-:")
_MARKS = re.compile(r"\\.|[|｜()（）]")
_EMPHASIS = re.compile(r"(\*\*|__|`|\*)(.+)\1")
_ESCAPED = re.compile(r"\\([|_*#&\\])")


def _cells(text: str) -> list[tuple[int, str]]:
    return cut(text, "|｜", _MARKS)


def is_row(line: Line) -> bool:
    return line.text.lstrip().startswith(("|", "｜")) or is_rule(line)


def is_rule(line: Line, under_header: bool = False) -> bool:
    """A line of dashes. Only under the header is one dash a cell enough, as elsewhere it could be a value."""
    text = line.text
    if not (_RULE.fullmatch(text) and any(bar in text for bar in "|｜+")):
        return False
    cells = [cell.strip() for _, cell in _cells(text.strip().strip("|｜"))]
    return bool(_DASHES.search(text)) or (under_header and set(cells) == {"-"})


def take_table(lines: deque[Line]) -> list[Line]:
    """Take the table that these lines start with, if they do. Blank lines and comments among its rows are skipped."""
    rows: list[Line] = []
    is_bare = False  # written without the outer bars, which only the rule under its header shows
    while lines:
        text = lines[0].text.strip()
        if not rows and text and not is_row(lines[0]):
            is_bare = len(lines) > 1 and is_rule(lines[1], under_header=True)
        if is_row(lines[0]) or (is_bare and len(_cells(text)) > 1):
            rows.append(lines.popleft())
        elif not text or text.startswith("#"):
            is_bare = is_bare and not rows
            lines.popleft()
        else:
            break
    return rows


def only_table(document: Sequence[Line]) -> list[Line]:
    """The lines of the table in a document, without the text around it."""
    lines, tables = deque(document), []
    while lines:
        if table := take_table(lines):
            tables.append(table)
        elif lines:
            lines.popleft()
    if len(tables) > 1:
        raise _second_table(tables[1][0])
    return tables[0] if tables else []


def _second_table(line: Line) -> InputError:
    return line.error(Text("a second table starts here"), Text("give each table its own table: line, or its own file"))


def rows_of(lines: Sequence[Line]) -> Iterator[TextRow]:
    rules = {at: None for at, line in enumerate(lines) if is_rule(line, under_header=at == 1)}
    first = next((at for at in range(len(lines)) if at not in rules), None)
    for at in rules:
        # A rule may stand above the totals, but one under a row that follows a gap marks a new header.
        if at > 2 and lines[at - 1].number > lines[at - 2].number + 1 and lines[at].number == lines[at - 1].number + 1:
            raise _second_table(lines[at - 1])
    for at, line in enumerate(lines):
        if at not in rules:
            yield _row(line, is_ruled=at == first and at + 1 in rules)


def _row(line: Line, is_ruled: bool) -> TextRow:
    pieces = _cells(line.text)
    if not pieces[0][1].strip():
        del pieces[0]
    if pieces and re.fullmatch(r"\s*(?:#.*)?", pieces[-1][1]):
        del pieces[-1]
    starts = [start + len(text) - len(text.lstrip()) for start, text in pieces]
    return TextRow(line.number, [_plain(text.strip()) for _, text in pieces], starts, is_ruled)


def _plain(cell: str) -> str:
    for _ in range(2):
        emphasis = _EMPHASIS.fullmatch(cell)
        cell = emphasis[2] if emphasis else cell
    return _ESCAPED.sub(r"\1", cell)
