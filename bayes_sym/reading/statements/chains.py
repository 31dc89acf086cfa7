"""`chain:`, the rows of its table, and `least n:`."""

import re
from collections import deque
from collections.abc import Iterable

from ...language import Text
from ...language.errors import write_it_as
from ...terms.arithmetic import Parameter
from ...terms.steps import LeastWhole, Markov, all_letters
from ...verdict.facts import Fact
from ...verdict.tasks import Ask
from ..expressions.resolver import Resolver
from ..names.mentions import mention
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.openings import SUCH_THAT
from ..syntax.parser import Parser
from .draws import DrawingReader
from .tasks import TaskReader


class ChainReader(DrawingReader):
    kind = "chain"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self._name(parser, "chain: Weather")
        self.nodes, self.end = (), parser.finish(write_it_as("chain: Weather"))

    def declare(self, scope: Scope) -> None:
        self._require_new(scope, is_urn=False)
        scope.chains[self.name.text] = self.line

    def entries(self, scope: Scope) -> Iterable[Fact]:
        """From which step it counts is known only once all facts are."""
        return [self.fact([])._replace(formula=(Markov(1, self._source(Resolver(self.line, scope))),))]


class LeastReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        hint = write_it_as("least n: P(count(six[1..n]) >= 1) > 0.9")
        if not (found := re.compile(rf"\s*([A-Za-z][A-Za-z0-9_]*){SUCH_THAT}").match(line.folded, start)):
            raise line.error(Text("a letter and a colon should come here"), hint, start)
        self.line, self.letter = line, Parser(line, *found.span(1)).name(hint)
        parser = Parser(line, found.end())
        self.node = parser.union()
        self.end = parser.finish(hint)

    def mention(self, scope: Scope) -> None:
        mention(scope, self.letter)
        mention(scope, self.node)

    def question(self, scope: Scope) -> Ask:
        resolver = Resolver(self.line, scope)
        letter, relations = resolver.quantity(self.letter), resolver.relations(self.node)
        if not isinstance(letter, Parameter):
            raise resolver.error(self.letter, Text("{name} already has a meaning", name=self.letter.text))
        if relations[1:]:
            raise resolver.error(self.node, Text("least takes one relation"))
        if letter not in all_letters(relations[0]) and scope.uses[letter.name] == 1 and letter not in scope.stated:
            raise resolver.error(self.letter, Text("{name} is not in this fact", name=letter))
        scope.wholes.add(letter.name)
        return Ask(LeastWhole(letter, relations[0]))
