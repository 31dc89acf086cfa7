"""`trials:`, `urn:` and `update:`."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence

from ...kernel.diagram import FALSE, diagram
from ...language import InputError, Text
from ...terms.base import Term, replace, subterms
from ...terms.draws import Draw, Tally, Trials, Urn, at_draw, source_of
from ...terms.events import Event, Is, Variable, YesNo, as_event, conjunction, variables
from ...terms.statements import Group
from ...verdict.facts import Fact
from ...verdict.tasks import Update
from ..draws import unnumbered
from ..line import Line, suggestion
from ..mentions import mention
from ..names import without_counter
from ..resolver import Resolver
from ..scope import Drawing, Scope
from ..syntax import Node, Parser, items
from ..tokens import Token, tokenise
from .facts import FactReader
from .tasks import TaskReader

MOST_BALLS = 10**12
MOST_POSTERIORS = 1_000_000


class DrawingReader(FactReader):
    """A line that says how the variable `name` is drawn, under the conditions in `nodes`."""

    name: Node

    def _name(self, parser: Parser, example: str) -> None:
        token = parser.token
        if token.kind not in ("name", "quoted"):
            raise parser.unexpected(Text("write it as {example}", example=example))
        self.line, self.name = parser.line, Node(parser.take().kind, token.start, token.end, token.text)

    def _conditions(self, parser: Parser, example: str) -> None:
        self.nodes = ()
        if parser.accept("|"):
            if parser.ahead().kind in ("name", "quoted"):
                parser.accept_word("each")
            self.nodes = items(parser.commas())
        self.end = parser.token.start
        parser.finish(Text("write it as {example}", example=example))

    def _register(self, scope: Scope, size: int | None = None) -> None:
        before = scope.drawings.get(self.name.text, ())
        if before and None in (size, before[0].size):
            cause = Text(
                "line {line} already says how {name} is drawn", line=before[0].line.number, name=self.name.text
            )
            raise self.line.error(cause, offset=self.name.start)
        self.position = len(before)
        scope.drawings[self.name.text] = (*before, Drawing(self.line, tuple(self.nodes), size))


class TrialsReader(DrawingReader):
    kind = "trials"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, example = Parser(line, start), "trials: Ball | Bucket"
        self._name(parser, example)
        self._conditions(parser, example)

    def mention(self, scope: Scope) -> None:
        super().mention(scope)
        mention(scope, self.name._replace(kind="quoted"), in_event=True)

    def declare(self, scope: Scope) -> None:
        self._register(scope)

    def entries(self, scope: Scope) -> Iterable[Fact]:
        resolver = Resolver(self.line, scope)
        source = resolver.events.conditionable(self.name._replace(kind="quoted"))
        if isinstance(source, Is) and isinstance(source.variable, YesNo):
            source = source.variable
        if not isinstance(source, Variable):
            hint = Text("declare one, as {example}", example="Ball in {white, black}")
            if len(owners := variables(source)) == 1 and owners[0].name:
                hint = Text("write {choices}", choices=f"trials: {owners[0]}")
            raise resolver.error(self.name, Text("{name} is not a variable", name=self.name.text), hint)
        return [self.fact([Trials(source, Group(*resolver.draws.conditions(source)[0]))])]


class UrnReader(DrawingReader):
    kind = "urn"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, tokens=tokenise(line, start, is_event=True))  # 3C2 is three of C2
        example = "urn: Ball from 7 white, 3 black"
        hint = Text("write it as {example}", example=example)
        self._name(parser, example)
        if not parser.accept_word("from"):
            raise parser.unexpected(hint)
        self.counts: dict[str, Token] = {}
        while not self.counts or parser.accept(",") or parser.accept("and"):
            is_varied = parser.token.kind == "name" and parser.ahead().kind in ("name", "quoted")
            count = parser.take() if is_varied else parser.expect("number", hint)
            if parser.token.kind not in ("name", "quoted"):
                raise parser.unexpected(hint)
            if (value := parser.take()).text in self.counts:
                raise line.error(Text("the value {value} is listed twice", value=value.text), offset=value.start)
            self.counts[value.text] = count
        self._conditions(parser, example)

    def _count(self, count: Token, scope: Scope) -> int:
        text = str(scope.constants.get(count.text, count.text))
        if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= MOST_BALLS):
            cause = Text("an urn holds a whole number of each value, up to {limit}", limit=MOST_BALLS)
            raise self.line.error(cause, offset=count.start)
        return int(text)

    def declare(self, scope: Scope) -> None:
        """The variable has the values of all its urns together, unless a line of its own declares it."""
        name = self.name.text
        counters = {value[0] for value in self.counts if without_counter(value, scope) not in (value, "")}
        self.contents = {
            value[1:] or value if value[0] in counters else value: self._count(count, scope)
            for value, count in self.counts.items()
        }
        if not any(self.contents.values()):
            raise self.line.error(Text("this urn is empty"))
        self._register(scope, sum(self.contents.values()))
        if name not in scope.variables or name in scope.provisional:
            before = scope.variables[name].values if name in scope.variables else ()
            scope.declare(Variable(name, dict.fromkeys([*before, *self.contents])))
            scope.provisional.add(name)

    def entries(self, scope: Scope) -> Iterator[Fact]:
        scope.provisional.discard(self.name.text)
        resolver, source = Resolver(self.line, scope), scope.variables[self.name.text]
        for value in self.contents.keys() - source.positions.keys():
            raise InputError(
                Text("{value} is not a value of {name}", value=value, name=source), suggestion(value, source.values)
            )
        given = conjunction(map(resolver.event, self.nodes))
        earlier = resolver.draws.conditions(source)[: self.position]
        for drawing, members in zip(scope.drawings[source.name], earlier, strict=False):
            if diagram(given) & diagram(conjunction(map(as_event, members))) is not FALSE:
                cause = Text("line {line} already says how {name} is drawn", line=drawing.line.number, name=source)
                raise InputError(cause, Text("give each urn a condition that excludes the others, as | Box = one"))
        yield self.fact([Urn(tuple(self.contents.get(value, 0) for value in source.values), source, given)])


class UpdateReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start, stop_words=("after",))
        self.line, self.hypothesis = line, parser.union()
        if not parser.accept_word("after"):
            raise parser.unexpected(Text("write it as {example}", example="update: Bucket after white, black"))
        parser.stop_words = ()
        self.observations = items(parser.commas())
        self.end = parser.token.start
        parser.finish()

    def mention(self, scope: Scope) -> None:
        for node in (self.hypothesis, *self.observations):
            mention(scope, node, in_event=True)

    def question(self, scope: Scope) -> Update:
        resolver = Resolver(self.line, scope)
        hypothesis = resolver.events.conditionable(self.hypothesis)
        if isinstance(hypothesis, Event):
            hypothesis = resolver.event(self.hypothesis)
        if len(hypothesis.cases) * len(self.observations) > MOST_POSTERIORS:
            raise InputError(Text("there are too many values"), Text("the limit is {limit}", limit=MOST_POSTERIORS))
        numbering, seen = Numbering(resolver, hypothesis), dict[Event, None]()
        for node in self.observations:
            try:
                event = numbering.next(read_observation(resolver, node))
            except InputError as error:
                raise error.at(self.line.place(node.start)) from None
            if event in seen:
                raise repeated(event).at(self.line.place(node.start))
            seen[event] = None
        return Update(hypothesis, tuple(seen))


def read_observation(resolver: Resolver, node: Node) -> Event:
    if resolver.draws.is_count(node):
        cause = Text("{found} could be one observation or several", found=resolver.source(node))
        raise resolver.error(
            node, cause, Text("list the draws, as white, white, black, or bracket counts, as (2 white, 1 black)")
        )
    return resolver.event(node)


def repeated(event: Event) -> InputError:
    hint = Text("for repeated draws, state trials: and number the draws, as white[1], white[2]")
    return InputError(Text("{event} is in this list twice", event=event), hint)


class Numbering:
    """Gives each observation with no number, and each list of counts, the draws after the last that was observed."""

    def __init__(self, resolver: Resolver, hypothesis: Term) -> None:
        self.resolver = resolver
        self.last: Counter[Variable] = Counter()
        self.drawn(hypothesis, allow=False)

    def _batch(self, tally: Tally) -> Event:
        source = tally.variable.source
        self.resolver.draws.within_reach(source, self.last[source] + tally.variable.index)
        return tally.after(self.last[source]) if self.last[source] else tally

    def drawn(self, term: Term, allow: bool = True) -> Sequence[Variable]:
        found = [variable for variable in unnumbered(term) if variable.name in self.resolver.scope.drawings]
        if found and not (allow and len(variables(term)) == 1):
            cause = Text("{found} could be about any draw", found=term)
            raise InputError(cause, Text("number the draws, as {example}", example=Draw(found[0], 2).events[0]))
        return found

    def next(self, event: Event) -> Event:
        batches = {part: self._batch(part) for part in subterms(event, stop=Tally) if isinstance(part, Tally)}
        event = replace(event, batches) if batches else event
        for source in self.drawn(event):
            self.resolver.draws.require_numbers(event)
            event = at_draw(event, Draw(source, self.resolver.draws.within_reach(source, self.last[source] + 1)))
        for variable in variables(event):
            source = source_of(variable)
            self.last[source] = max(self.last[source], variable.index if isinstance(variable, Draw) else 1)
        return event
