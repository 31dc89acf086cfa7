"""Gives each `vary:` line its value, and puts that value where only digits can stand, in the lines below it."""

import re
from collections import deque
from collections.abc import Sequence

from ..language import Text
from ..terms import limits
from ..terms.numerals import read_numeral
from .expressions.effort import too_many_values
from .names.scope import Scope
from .statements import Reader
from .statements.notes import PartReader
from .statements.vary import VaryReader, glued
from .syntax.keywords import STATEMENTS
from .syntax.line import Line
from .syntax.splitting import PATHS, PROSE

_ROW = re.compile(r"\s*(?:#|$)|.*[|｜\t]")
_CELL = re.compile(r"(?<=[|｜\t])[^|｜\t]+")
_NAME = re.compile(r"[^\W\d]\w*")
_HAS_KEYWORD = re.compile(r"[^#]*:")
_LEFT_ALONE = rf'"[^"]*"|#.*|(?<!\w)(?i:{STATEMENTS.pattern(*PROSE, *PATHS, "part", "vary")})(?![A-Za-z])[^:=]*:.*'


class Varying:
    """Follows a file's lines in order. A table is laid out as soon as it is met, before any name has a meaning."""

    def __init__(self, choices: Sequence[int]) -> None:
        self.choices = iter(choices)
        self.top = self.scope = Scope()
        self.count = 0  # of the values so far

    def follow(self, reader: Reader) -> None:
        if isinstance(reader, PartReader):
            self.scope = self.top.child()
        elif isinstance(reader, VaryReader):
            reader.choice = next(self.choices, 0)
            values = reader.values_in(self.scope)
            self.count += len(values)
            if self.count > limits.VARIED:
                raise too_many_values(limits.VARIED).at(reader.line.place())
            self.scope.constants[reader.name] = values[reader.choice]

    def spelled_out(self, line: Line) -> Line:
        """`n%`, `nC2` or `n次`, in which the name would run into what is beside it."""
        for name, value in self.scope.constants.items():
            found = re.compile(f"{_LEFT_ALONE}|(?P<name>{glued(name)})").finditer(line.folded)
            for start, end in reversed([match.span() for match in found if match["name"]]):
                if not re.fullmatch("[0-9.]+", str(value)):
                    raise line.error(Text("{name} cannot stand here as {value}", name=name, value=value), offset=start)
                line = line._replace(text=f"{line.text[:start]}{value}{line.text[end:]}")
        return line

    def fill_cells(self, line: Line, following: deque[Line]) -> None:
        """In the rows under a line with a keyword, but for their header."""
        if not (self.scope.constants and _HAS_KEYWORD.match(line.folded)):
            return
        rows: list[Line] = []
        is_header = True
        while following and _ROW.match(following[0].text):
            row = following.popleft()
            rows.append(row if is_header else row._replace(text=_CELL.sub(self._filled, row.text)))
            is_header = is_header and not _CELL.search(row.text)
        following.extendleft(reversed(rows))

    def _filled(self, cell: re.Match[str]) -> str:
        """`n`, `n%` or `k/n`, where that makes a numeral."""
        filled = _NAME.sub(lambda name: str(self.scope.constants.get(name[0], name[0])), cell[0])
        return cell[0] if read_numeral(filled.strip()) is None else filled
