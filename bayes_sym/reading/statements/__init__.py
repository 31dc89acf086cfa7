"""One reader for each kind of line."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ..names.scope import Scope
from ..syntax.line import Line


class Reader:
    """Reads one statement in three rounds, so that the order of lines does not matter.

    The constructor parses the line from `start`, which is past its keyword. It may take lines from `following`.
    """

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line = line
        self.start = start

    def mention(self, scope: Scope) -> None:
        """Say which names the statement uses as events and as parameters."""

    def declare(self, scope: Scope) -> None:
        """Give names their meanings."""

    def entries(self, scope: Scope) -> Iterable[Any]:
        """The facts, tasks and other entries that the statement adds to its part."""
        return ()
