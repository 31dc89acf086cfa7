"""The lines of prose: `title:`, `note:`, `story:`, `ask:`, `where` and `part`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from ...language import InputError, Text
from ...language.errors import write_it_as
from ...problem.sheet import Blank, Note
from ..expressions.resolver import Resolver
from ..names.mentions import mention
from ..names.scope import Scope
from ..syntax.line import Line, placed, suggestion
from ..syntax.nodes import Node
from ..syntax.parser import Parser
from . import Reader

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


class PartReader(NoteReader):
    """What follows the label's colon is the part's first note."""

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        label = line.folded[start:].partition("#")[0].partition(":")[0]
        end = start + len(label)
        super().__init__(line, end + 1 if line.folded[end:].startswith(":") else len(line.text), following)
        self.label = label.strip().strip("()")
