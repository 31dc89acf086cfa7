"""`= ?`, `prove:`, `derive:` and `check:`."""

import re
from collections import deque
from collections.abc import Iterable

from ...language import InputError, Text
from ...problem.tasks import METHODS, THEOREMS, Ask, Check, Derive, Link, Prove, Question, Task, Update
from ...terms.base import Term
from ...terms.draws import source_of
from ...terms.events import variables
from ...terms.quantities import parameters
from ..line import Line, suggestion
from ..resolver import Resolver
from ..scope import Scope
from ..syntax import RELATIONS, Node, Parser
from ..tokens import Token
from . import Reader
from .facts import IndependenceSyntax, implication

_CONTINUES = re.compile(r"\s*(?:[=<>≈≠≤≥]|!=|~=|\\(?:approx|ne|neq|le|leq|ge|geq)\b)")
_SKIPPED = re.compile(r"\s*(?:#|$)")


class TaskReader(Reader):
    end: int

    def question(self, scope: Scope) -> Question:
        raise NotImplementedError

    def entries(self, scope: Scope) -> Iterable[Task]:
        return [Task(self.question(scope), self.line.text[: self.end].strip(), self.line.place())]


class AskReader(TaskReader):
    """Takes over from a parser that stands before the `= ?`, if there is one."""

    def __init__(self, parser: Parser, node: Node) -> None:
        self.line, self.node = parser.line, node
        self.method: str | None = None
        self.first: Node | None = None
        if parser.token.kind != "end" and parser.token.text.lower() != "by":
            parser.expect("=")
            parser.expect("?")
        if parser.accept_word("by"):
            self.method = _hyphenated(parser, METHODS, Text("there is no such method"))
            if self.method == "product-rule" and parser.accept_word("from"):
                self.first = parser.commas()
        self.end = parser.token.start
        parser.finish(Text("only a method may follow, as = ? by bayes"))

    def mention(self, scope: Scope) -> None:
        scope.mention(self.node)

    def question(self, scope: Scope) -> Ask:
        resolver = Resolver(self.line, scope)
        first = None if self.first is None else resolver.event(self.first)
        return Ask(resolver.numbers.read(self.node), self.method, first)


def _hyphenated(parser: Parser, choices: Iterable[str], cause: Text) -> str:
    """A name such as `product-rule`, with a hyphen, a space or an underscore."""
    start, words = parser.token.start, list[str]()
    while parser.token.kind in ("name", "-", "'") and not (words and parser.token.text.lower() == "from"):
        if (token := parser.take()).kind == "name":
            words.append(token.text.lower().replace("_", "-"))
    if (name := "-".join(words)) not in choices:
        raise parser.line.error(cause, Text("the choices are {names}", names=", ".join(choices)), start)
    return name


def require_stated(task: Task, scope: Scope) -> None:
    """A `= ?` about something that no fact mentions is far more likely a slip than a question."""
    if not isinstance(task.question, Ask | Update):
        return
    asked: list[Term] = [source_of(variable) for term in task.question.terms for variable in variables(term)]
    asked += (parameter for term in task.question.terms for parameter in parameters(term))
    for thing in asked:
        if thing not in scope.stated and not any(source.has(thing) for source in scope.sources):
            place, found = task.place, re.search(rf"(?<!\w){re.escape(thing.name)}(?!\w)", task.text)
            if place and found:
                place = place._replace(column=place.column + found.start())
            hint = suggestion(thing.name, scope.names) or Text("state a fact about it first")
            raise InputError(Text("no fact or declaration mentions {name}", name=thing.name), hint, place)


class ProveReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.independence = line, None
        if parser.ahead().kind == "(" and parser.accept_word("independent"):
            parser.take()
            self.independence = IndependenceSyntax(parser)
            self.nodes = self.independence.nodes
            parser.expect(")")
        else:
            self.nodes = [parser.union()]
            if parser.accept("implies"):
                self.nodes.append(parser.union())
        self.end = parser.token.start
        parser.finish()

    def mention(self, scope: Scope) -> None:
        for node in self.nodes:
            scope.mention(node, in_event=len(self.nodes) > 1)

    def question(self, scope: Scope) -> Prove:
        resolver = Resolver(self.line, scope)
        if self.independence:
            return Prove((self.independence.statement(resolver),))
        return Prove(
            tuple(implication(resolver, self.nodes) if len(self.nodes) > 1 else resolver.relations(self.nodes[0]))
        )


class DeriveReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.theorem = line, _hyphenated(parser, THEOREMS, Text("there is no such theorem"))
        self.end = parser.token.start
        parser.finish()

    def question(self, scope: Scope) -> Derive:
        return Derive(self.theorem)


class CheckReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.first = line, parser.sum()
        self.links: list[tuple[Line, Token, Node]] = []
        self._take_links(parser)
        self.end = parser.token.start
        while following and (_SKIPPED.match(text := following[0].folded) or _CONTINUES.match(text)):
            self._take_links(Parser(following.popleft()))
        if not self.links:
            raise line.error(Text("there is no step to check"), Text("go on with =, on this line or the next"))

    def _take_links(self, parser: Parser) -> None:
        while parser.token.kind in RELATIONS:
            self.links.append((parser.line, parser.take(), parser.sum()))
        parser.finish()

    def mention(self, scope: Scope) -> None:
        for node in (self.first, *(node for _, _, node in self.links)):
            scope.mention(node)

    def question(self, scope: Scope) -> Check:
        links = [
            Link(sign.kind, Resolver(line, scope, is_working=True).quantity(node), line.number)
            for line, sign, node in self.links
        ]
        return Check(Resolver(self.line, scope).quantity(self.first), tuple(links))
