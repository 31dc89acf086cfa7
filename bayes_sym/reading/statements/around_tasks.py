"""`marks:` and `figure:`, which belong to the task below and the task above."""

from collections import deque
from collections.abc import Iterable, Sequence

from ...language import Text
from ...language.errors import write_it_as
from ...problem.sheet import FIGURES, Figure, Worth
from ...terms.arithmetic import Num
from ...terms.numerals import read_numeral
from ...verdict.tasks import Ask, Task, Update
from ..names.scope import Scope
from ..syntax import keywords
from ..syntax.line import Line, suggestion
from . import Reader
from .notes import WordingReader
from .tasks import TaskReader

MOST_MARKS = 1000


class MarksReader(Reader):
    kind = "marks"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        super().__init__(line, start, following)
        self.text = line.folded[start:].partition("#")[0].strip().rstrip("分。").strip()

    def entries(self, scope: Scope) -> Iterable[Worth]:
        marks = varied.value if isinstance(varied := scope.constants.get(self.text), Num) else read_numeral(self.text)
        if marks is None or not 0 <= marks <= MOST_MARKS or self.text.endswith(("%", "‰")):
            cause = Text("marks are a number from 0 to {limit}", limit=MOST_MARKS)
            raise self.line.error(cause, write_it_as("marks: 3"), self.start)
        return [Worth(marks)]


def require_tasks(readers: Sequence[Reader]) -> None:
    """Each `ask:` and `marks:` of a part has a task of its own below it."""
    free: set[str] = set()  # what the task below has not been given yet
    for reader in reversed(readers):
        if isinstance(reader, TaskReader):
            free = {"ask", "marks"}
        elif isinstance(reader, WordingReader | MarksReader):
            if reader.kind not in free:
                raise reader.line.error(
                    Text("no task follows this line"), Text("put it above its task, in the same part")
                )
            free.remove(reader.kind)


class FigureReader(Reader):
    """The sheet's reader gives it the task above."""

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        super().__init__(line, start, following)
        self.kind = keywords.FIGURES.english(line.folded[start:].partition("#")[0].strip())
        if self.kind not in FIGURES:
            raise line.error(Text("there is no such figure"), suggestion(self.kind, FIGURES), start)

    def figure(self, task: Task | None) -> Figure:
        if self.kind == "update" and not (task and isinstance(task.question, Update)):
            raise self.line.error(Text("this figure draws an update: task"), Text("put it under that task"))
        if not (task and isinstance(task.question, Ask | Update)):
            raise self.line.error(Text("this figure draws a task such as P(A | B) = ?"), Text("put it under that task"))
        return Figure(self.kind, task)
