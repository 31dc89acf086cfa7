"""`vary:`."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from ...language import Text
from ...language.characters import HAN
from ...language.errors import write_it_as
from ...problem.sheet import Variation
from ...terms import limits
from ...terms.arithmetic import Num, number
from ...terms.events import YesNo
from ..expressions.effort import too_many_values
from ..expressions.resolver import Resolver
from ..names.misuse import declared_twice
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.parser import Parser
from . import Reader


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
        if word := min(filter(re.compile(glued(self.name)).search, scope.words - scope.own_names), default=None):
            cause = Text("{found} may have the number {name} in it", found=word, name=self.name)
            raise self.line.error(cause, Text("move this line above it, or put quotes around a name"))
        return [Variation(self.name, self.values, self.line.number)]
