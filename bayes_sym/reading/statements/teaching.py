"""`title:` and `part`."""

from collections import deque

from ..line import Line
from . import Reader


class TitleReader(Reader):
    @property
    def title(self) -> str:
        return self.line.text[self.start :].strip()


class PartReader(Reader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        super().__init__(line, start, following)
        label = line.folded[start:].partition("#")[0].partition(":")[0]
        has_heading = line.folded[start + len(label) :].startswith(":")
        self.label = label.strip().strip("()")
        self.heading = line.text[start + len(label) + 1 :].strip() if has_heading else ""
