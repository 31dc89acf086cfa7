"""`= ?`, `prove:`, `derive:` and `check:`."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence

from ...language import InputError, Text
from ...language.errors import choices_are
from ...terms.quantities import parameters
from ...terms.steps import all_letters
from ...verdict.tasks import METHODS, Ask, Check, Derive, Link, Prove, Question, Task
from ...verdict.theorems import THEOREMS
from ..expressions.ratios import check_sides
from ..expressions.resolver import Resolver
from ..names.mentions import mention, settle
from ..names.scope import Scope
from ..names.slips import refuse_new_events
from ..syntax.keywords import CLAUSES, RULES, STATEMENTS
from ..syntax.line import Line, placed
from ..syntax.nodes import Node, items
from ..syntax.openings import Vocabulary
from ..syntax.parser import RELATIONS, Parser
from ..syntax.splitting import split_line
from ..syntax.tokens import Token
from . import Reader
from .facts import IndependenceSyntax, implication
from .sentences import sentence_in

_CONTINUES = re.compile(r"\s*(?:[=<>≈≠≤≥]|!=|~=|\\(?:approx|ne|neq|le|leq|ge|geq)\b)")
_SKIPPED = re.compile(r"\s*(?:#|$)")


class TaskReader(Reader):
    end: int

    def question(self, scope: Scope) -> Question:
        raise NotImplementedError

    def entries(self, scope: Scope) -> Iterable[Task]:
        settle(scope)
        return [Task(self.question(scope), self.line.text[: self.end].strip(), self.line.place())]


class AskReader(TaskReader):
    """Takes over from a parser that stands before the `= ?`, if there is one."""

    def __init__(self, parser: Parser, node: Node) -> None:
        self.line, self.node = parser.line, node
        self.method: str | None = None
        self.first: Node | None = None
        self.over: Sequence[Node] = ()
        if not (parser.token.kind in ("end", ",") or parser.accept("?") or parser.word_by()):
            parser.expect("=")
            parser.expect("?")
        comma = parser.accept(",")
        if word := parser.word_by():
            if rest := parser.token.text[len(word) :]:
                parser.token = parser.token._replace(text=rest)
            else:
                parser.take()
            self.method = _read_name(parser, method_named)
            if self.method == "product-rule" and parser.accept_word("from"):
                self.first = parser.commas()
            elif self.method.startswith("total-") and parser.accept_word("over"):
                self.over = items(parser.commas())
        hint = Text("only a method may follow, as = ? by bayes")
        if comma and not word:
            raise parser.unexpected(hint)
        self.end = parser.finish(hint)

    def mention(self, scope: Scope) -> None:
        mention(scope, self.node)
        for node in self.over:
            scope.note_words(node)

    def question(self, scope: Scope) -> Ask:
        resolver = Resolver(self.line, scope)
        first = None if self.first is None else resolver.event(self.first)
        return Ask(resolver.numbers.read(self.node), self.method, first, tuple(map(resolver.cause, self.over)))


class FindReader(AskReader):
    """`求P(A)` and `find P(A)`."""

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        ending = re.compile(r"的值[\s.。]*$").search(line.folded, start)
        parser = Parser(line, start, ending.start() if ending else None, stop_words=("by",))
        super().__init__(parser, parser.ratio())


def _read_name(parser: Parser, named: Callable[[str], str]) -> str:
    """That of a method or a theorem, which may be several words."""
    start, words = parser.token.start, list[str]()
    while parser.token.kind in ("name", "-", "'"):
        if words and CLAUSES.english(parser.token.text) in ("from", "over"):
            break
        if (token := parser.take()).kind == "name":
            words.append(token.text)
    with placed(parser.line, start):
        return named(" ".join(words))


def method_named(typed: str) -> str:
    return _rule_named(typed, METHODS, Text("there is no such method"))


def theorem_named(typed: str) -> str:
    return _rule_named(typed, THEOREMS, Text("there is no such theorem"))


def _rule_named(typed: str, choices: Collection[str], cause: Text) -> str:
    """A name such as `product-rule`, with a hyphen, a space or an underscore, or in Chinese."""
    if (name := RULES.english(re.sub("[-_'’ ]+", "-", typed).strip("-"))) not in choices:
        raise InputError(cause, choices_are(choices))
    return name


class ProveReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, self.independence, self.nodes = line, None, []
        self.sentence, self.end = sentence_in(line, start), len(line.text.partition("#")[0])
        if self.sentence:
            return
        parser = Parser(line, start)
        if parser.ahead().kind in ("(", ":") and STATEMENTS.english(parser.token.text) == "independent":
            parser.take()
            if parser.token.kind == ":":
                hint = Text("write {choices}", choices="independent(A, B | C)")
                raise line.error(Text("{expected} should come here", expected="("), hint, parser.token.start)
            parser.take()
            self.independence = IndependenceSyntax(parser)
            self.nodes = self.independence.nodes
            parser.expect(")")
        else:
            self.nodes = [parser.union()]
            if parser.accept("implies"):
                self.nodes.append(parser.union())
        self.end = parser.finish()

    def mention(self, scope: Scope) -> None:
        if self.sentence:
            self.sentence.mention(scope)
        for node in self.nodes:
            mention(scope, node, in_event=len(self.nodes) > 1)

    def question(self, scope: Scope) -> Prove:
        resolver = Resolver(self.line, scope)
        if self.sentence:
            return Prove(tuple(self.sentence.statements(resolver)))
        if self.independence:
            return Prove((self.independence.statement(resolver),))
        return Prove(
            tuple(implication(resolver, self.nodes) if len(self.nodes) > 1 else resolver.relations(self.nodes[0]))
        )


class DeriveReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.theorem = line, _read_name(parser, theorem_named)
        self.end = parser.finish()

    def question(self, scope: Scope) -> Derive:
        return Derive(self.theorem)


class CheckReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.first = line, parser.ratio()
        self.links: list[tuple[Line, Token, Node]] = []
        self._take_links(parser)
        self.end = parser.token.start
        while following and (_SKIPPED.match(text := following[0].folded) or _CONTINUES.match(text)):
            statements = split_line(following.popleft(), Vocabulary())
            following.extendleft(reversed(statements[1:]))
            for step in statements[:1]:
                self._take_links(Parser(step))
        if not self.links:
            raise line.error(Text("there is no step to check"), Text("go on with =, on this line or the next"))

    def _take_links(self, parser: Parser) -> None:
        while parser.token.kind in RELATIONS:
            self.links.append((parser.line, parser.take(), parser.ratio()))
        parser.finish()

    def mention(self, scope: Scope) -> None:
        for node in (self.first, *(node for _, _, node in self.links)):
            mention(scope, node)

    def question(self, scope: Scope) -> Check:
        scope.new_events.clear()  # any that another chain left, when it could not be read
        first = Resolver(self.line, scope)
        sides = [(first, self.first, start := first.quantity(self.first))]
        for line, _, node in self.links:
            resolver = Resolver(line, scope, is_working=True)
            sides.append((resolver, node, quantity := resolver.quantity(node)))
            for parameter in parameters(quantity):
                if parameter not in scope.stated and parameter not in all_letters(start):
                    cause = Text(
                        "{name} is new here: no fact mentions it, nor the start of the working", name=parameter
                    )
                    hint = Text("remove it, or say what it stands for with let")
                    raise line.error(cause, hint, max(line.folded.find(parameter.name, node.start), node.start))
        check_sides(sides)
        refuse_new_events(scope)
        pairs = zip(self.links, sides[1:], strict=True)
        return Check(start, tuple(Link(sign.kind, side[2], line.number) for (line, sign, _), side in pairs))
