"""`X in {…}`, `partition:`, `variable:` and `let`."""

from collections import deque
from collections.abc import Iterable

from ...language import Text
from ...language.errors import write_it_as
from ...terms.base import Term
from ...terms.events import Variable
from ...terms.numerals import read_numeral
from ...terms.random_numbers import Unlisted
from ..expressions.resolver import Resolver
from ..names.mentions import mention, mention_number
from ..names.scope import Definition, Scope
from ..syntax.line import Line
from ..syntax.nodes import NAMES, Node, items
from ..syntax.parser import Parser
from . import Reader


class VariableReader(Reader):
    """Takes a line that the caller has already parsed."""

    def __init__(self, line: Line, node: Node) -> None:
        self.line = line
        self.name, self.values = node.children[0].text, node.children[1]

    def declare(self, scope: Scope) -> None:
        self.variable = scope.declare(Resolver(self.line, scope).values.declared(self.name, self.values))

    def entries(self, scope: Scope) -> Iterable[Variable]:
        return [self.variable]


class PartitionReader(VariableReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        members = parser.value_set() if parser.token.kind == "{" else parser.commas()
        parser.finish()
        self.line, self.name = line, ""
        self.values = members if members.kind == "set" else members._replace(children=items(members))
        for member in self.values.children:
            if member.kind not in NAMES or read_numeral(member.text) is not None:
                hint = Text("for other events, state exclusive: and that their probabilities add up to 1")
                raise line.error(Text("a partition lists new names"), hint, member.start)


class LetReader(Reader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, hint = Parser(line, start), write_it_as("let Weekend = Sat or Sun")
        self.line, self.name = line, parser.leaf() if parser.token.text.isdigit() else parser.name(hint)
        parser.expect("=", hint)
        self.meaning = parser.all_as(Parser.commas)

    def mention(self, scope: Scope) -> None:
        if self.meaning.kind in ("and", "or", "not", "comma", "compare"):
            mention(scope, self.meaning, in_event=True)
        else:
            mention_number(scope, self.meaning)

    def declare(self, scope: Scope) -> None:
        scope.define(self.name.text, Definition(self.line, self.meaning))

    def entries(self, scope: Scope) -> Iterable[Term]:
        meaning = Resolver(self.line, scope).defined(self.name)
        scope.state([meaning])
        return [meaning]


class UnlistedReader(Reader):
    declares_last = True

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, hint = Parser(line, start), write_it_as("variable: X, Y")
        self.line, self.names = line, [parser.name(hint)]
        while parser.accept(",") or parser.accept("and"):
            self.names.append(parser.name(hint))
        parser.finish(hint)

    def declare(self, scope: Scope) -> None:
        """Another line may list the values."""
        for name in self.names:
            if name.text not in scope.variables and name.text not in scope.promised:
                scope.declare_unlisted(Unlisted(name.text))

    def entries(self, scope: Scope) -> Iterable[Unlisted]:
        return [scope.unlisted[name.text] for name in self.names if name.text in scope.unlisted]
