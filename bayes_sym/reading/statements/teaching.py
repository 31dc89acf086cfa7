"""`title:`, `note:`, `story:`, `ask:`, `where`, `marks:`, `part`, `figure:` and `vary:`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...language import InputError, Text
from ...language.characters import HAN
from ...language.errors import write_it_as
from ...problem.sheet import FIGURES, Blank, Figure, Note, Variation, Worth
from ...terms import limits
from ...terms.arithmetic import Num, number
from ...terms.events import YesNo
from ...terms.numerals import read_numeral
from ...verdict.tasks import Ask, Task, Update
from ..expressions.effort import too_many_values
from ..expressions.resolver import Resolver
from ..names.mentions import mention
from ..names.misuse import declared_twice
from ..names.scope import Scope
from ..syntax import keywords
from ..syntax.line import Line, placed, suggestion
from ..syntax.nodes import Node
from ..syntax.parser import Parser
from . import Reader
from .tasks import TaskReader

MOST_MARKS = 1000

_NOTE_PIECE = re.compile(
    r"""\\(?P<literal>[${}])
    |\$\$(?P<display>(?:\\.|[^\\$])+)\$\$
    |\$(?P<maths>(?:\\.|[^\\$])*)\$
    |(?P<blank>\{)
    |(?P<text>.[^\\${]*)""",
    re.VERBOSE | re.DOTALL,
)
_IN_BLANK = re.compile(r'"[^"]*"|[{}]')


class TitleReader(Reader):
    @property
    def title(self) -> str:
        return self.line.text[self.start :].strip()


class NoteReader(Reader):
    kind = "note"
    name: str | None = None

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        super().__init__(line, start, following)
        self.pieces = list(self._pieces(len(line.text) - len(line.text[start:].lstrip()), len(line.text.rstrip())))

    def _pieces(self, at: int, end: int) -> Iterator[Any]:
        while found := _NOTE_PIECE.match(self.line.text, at, end):
            at = found.end()
            if found.lastgroup == "blank":
                at = self._closing(found.start())
                parser = Parser(self.line, found.end(), at - 1)
                try:
                    node = parser.all_as(Parser.sum)
                except InputError as error:
                    raise InputError(error.cause, _ABOUT_BRACES, error.place) from None
                yield node
            elif found.lastgroup in ("maths", "display"):
                yield self._maths(found)
            else:
                yield found["literal"] or found["text"]

    def _closing(self, opening: int) -> int:
        depth = 0
        for found in _IN_BLANK.finditer(self.line.text, opening):
            depth += (found[0] == "{") - (found[0] == "}")
            if not depth:
                return found.end()
        raise self.line.error(Text("this bracket is never closed"), _ABOUT_BRACES, opening)

    def _maths(self, found: re.Match[str]) -> Any:
        from ...language.dollars import read_maths

        source, text = found["maths"] or found["display"] or "", self.line.text
        starts_as_price = re.match(r"\s*\.?\d", source)
        ends_as_price = re.match(r"\s*\.?\d", text[found.end() :]) and (
            source[-1:].isspace() or text[found.end()].isdigit()
        )
        is_suffixed = text[found.start() - 1].isdigit() and source[-1:].isdigit()
        if found["maths"] and ((starts_as_price and ends_as_price) or is_suffixed):
            hint = Text(r"write \$ for a dollar sign; for a formula, put a space between it and any number beside it")
            raise self.line.error(Text("these dollar signs could be prices or a formula"), hint, found.start())
        with placed(self.line, found.start()):
            return read_maths(source)

    def mention(self, scope: Scope) -> None:
        for piece in self.pieces:
            if isinstance(piece, Node):
                mention(scope, piece)

    def entries(self, scope: Scope) -> Iterable[Note]:
        resolver = Resolver(self.line, scope)
        pieces = (
            Blank(resolver.quantity(piece), self.line.place(piece.start)) if isinstance(piece, Node) else piece
            for piece in self.pieces
        )
        return [Note(tuple(pieces), self.kind, self.name)] if self.pieces else []


_ABOUT_BRACES = Text(r"braces in a note print a value, as {{P(A | B)}}; write \{{ and \}} for the characters")


class StoryReader(NoteReader):
    kind = "story"


class WordingReader(NoteReader):
    kind = "ask"


class WhereReader(NoteReader):
    kind = "where"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        found = re.compile(r'(?:"[^"]*"|[^:"])*:').match(line.folded, start)
        parser = Parser(line, start, found.end() - 1 if found else None)
        hint = write_it_as("where ill: the person has the illness")
        self.name = parser.name(hint).text
        parser.finish(hint)
        super().__init__(line, found.end() if found else len(line.text), following)
        if not self.pieces:
            raise line.error(Text("the line ends too soon"), hint, len(line.text))

    def entries(self, scope: Scope) -> Iterable[Note]:
        """Students will use this name, so a slip in it would make all their answers unreadable."""
        name = str(self.name)
        if not (scope.is_declared(name) or name in scope.words or name in scope.constants or scope.sources):
            cause = Text("no fact or declaration mentions {name}", name=name)
            raise self.line.error(cause, suggestion(name, [*scope.names, *sorted(scope.words)]), self.start)
        return super().entries(scope)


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


class PartReader(NoteReader):
    """What follows the label's colon is the part's first note."""

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        label = line.folded[start:].partition("#")[0].partition(":")[0]
        end = start + len(label)
        super().__init__(line, end + 1 if line.folded[end:].startswith(":") else len(line.text), following)
        self.label = label.strip().strip("()")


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


def glued(name: str) -> str:
    """A pattern for a varied name that is written as a numeral is, with no space beside it."""
    own, before = re.escape(name), r"(?<![A-Za-z0-9_\\])"
    if not name.isascii():
        return rf"(?<!\w){own}(?=%)"
    combination = rf"{before}{own}(?=[CP](?:[0-9]+|[a-z])\b)|(?<=[0-9][CP]){own}\b|(?<=\b[a-z][CP]){own}\b"
    count = rf"|(?<!\w){own}(?=[{HAN}])" if name.islower() else ""
    return rf"{before}{own}(?=\s?%|,\s*(?:…|\.\.\.))|{combination}{count}"


class VaryReader(Reader):
    """`choice` is the position of the value that the parameter takes."""

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        super().__init__(line, start, following)
        parser, hint = Parser(line, start), write_it_as("vary: p in {1%, 2%, 5%}")
        self.name = parser.name(hint).text
        parser.expect("in", hint)
        self.members = parser.value_set().children
        parser.finish()
        self.words = {token.text for token in parser.tokens[2:]}
        self.choice = 0

    def mention(self, scope: Scope) -> None:
        scope.parameter_names.add(self.name)

    def declare(self, scope: Scope) -> None:
        if self.name in scope.constants or scope.is_declared(self.name):
            raise declared_twice(self.name)
        self.values = self.values_in(scope)
        scope.constants[self.name] = self.values[self.choice]
        scope.event_names.discard(self.name)  # as in P(k red), it only looked like an event

    def values_in(self, scope: Scope) -> Sequence[Num]:
        resolver, found = Resolver(self.line, scope), dict[object, Num]()
        for node in self.members:
            for value in map(number, resolver.values.span(node)) if node.kind == "range" else [resolver.quantity(node)]:
                if not isinstance(value, Num):
                    hint = write_it_as("vary: p in {1%, 0.2, 1/3}")
                    raise resolver.error(node, Text("{found} is not a plain number", found=resolver.source(node)), hint)
                found.setdefault(value.value, value)
            if len(found) > limits.VALUES:
                raise too_many_values(limits.VALUES).at(self.line.place(node.start))
        return list(found.values())

    def entries(self, scope: Scope) -> Iterable[Variation]:
        if YesNo.in_use(self.name) in scope.stated or scope.is_declared(self.name):
            raise self.line.error(Text("{name} already has a meaning", name=self.name))
        for word in filter(re.compile(glued(self.name)).search, scope.words - scope.own_names):
            cause = Text("{found} may have the number {name} in it", found=word, name=self.name)
            raise self.line.error(cause, Text("move this line above it, or put quotes around a name"))
        return [Variation(self.name, self.values, self.line.number)]
