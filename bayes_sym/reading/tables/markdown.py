"""The rows of a Markdown table."""

import re
from collections.abc import Iterable, Iterator

from ..line import Line
from .grid import TextRow

_RULE = re.compile(r"[\s|｜:+]*+[-–—=][-–—=\s|｜:+]*+")
_MARKS = re.compile(r"\\.|[|｜()（）]")
_EMPHASIS = re.compile(r"(\*\*|__|`|\*)(.+)\1")
_ESCAPED = re.compile(r"\\([|_*#&\\])")


def cut(text: str, separators: str = "|｜", marks: re.Pattern[str] = _MARKS) -> list[tuple[int, str]]:
    """The pieces between separators, with their offsets. One inside a pair of parentheses separates nothing."""
    cuts, opened = [-1], []
    for mark in marks.finditer(text):
        if mark[0] in "(（":
            opened.append(len(cuts))
        elif mark[0] in ")）":
            del cuts[opened.pop() if opened else len(cuts) :]
        elif mark[0] in separators:
            cuts.append(mark.start())
    return [(start + 1, text[start + 1 : end]) for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def is_row(line: Line) -> bool:
    return line.text.lstrip().startswith(("|", "｜")) or ("|" in line.text and bool(_RULE.fullmatch(line.text)))


def has_cells(line: Line) -> bool:
    """Whether it could be a row of a table that is written without the outer bars."""
    return len(cut(line.text)) > 1


def is_rule(line: Line) -> bool:
    return ("--" in line.text or ":-" in line.text) and bool(_RULE.fullmatch(line.text))


def rows_of(lines: Iterable[Line]) -> Iterator[TextRow]:
    waiting, is_first = None, True
    for line in lines:
        if is_rule(line) or (is_first and waiting and _RULE.fullmatch(line.text)):
            waiting = waiting and waiting._replace(is_ruled=is_first)
            continue
        if waiting:
            yield waiting
            is_first = False
        waiting = _row(line)
    if waiting:
        yield waiting


def _row(line: Line) -> TextRow:
    pieces = cut(line.text)
    if not pieces[0][1].strip():
        del pieces[0]
    if pieces and re.fullmatch(r"\s*(?:#.*)?", pieces[-1][1]):
        del pieces[-1]
    starts = [start + len(text) - len(text.lstrip()) for start, text in pieces]
    return TextRow(line.number, [_plain(text.strip()) for _, text in pieces], starts)


def _plain(cell: str) -> str:
    for _ in range(2):
        emphasis = _EMPHASIS.fullmatch(cell)
        cell = emphasis[2] if emphasis else cell
    return _ESCAPED.sub(r"\1", cell)
