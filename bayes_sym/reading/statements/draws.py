"""`trials:` and `update:`."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence

from ...language import Text
from ...language.errors import write_it_as
from ...terms.base import Term, find, replace, subterms
from ...terms.draws import Draw, Tally, Trials, at_draw, source_of
from ...terms.events import Event, Is, Named, Variable, YesNo, variables
from ...terms.statements import Group
from ...terms.waiting import Unending
from ...verdict.facts import Fact
from ...verdict.tasks import Update
from ..expressions.draws import repeated
from ..expressions.effort import too_many_values
from ..expressions.resolver import Resolver
from ..expressions.unnumbered import any_draw, bare, conditions, require_numbers
from ..names.mentions import mention
from ..names.scope import DrawingLine, Scope
from ..syntax.line import Line, placed
from ..syntax.nodes import NAMES, Node, items
from ..syntax.parser import Parser
from .facts import FactReader
from .tasks import TaskReader

MOST_POSTERIORS = 1_000_000


class DrawingReader(FactReader):
    """A line that says how the variable `name` is drawn, under the conditions in `nodes`."""

    name: Node

    def _name(self, parser: Parser, example: str) -> None:
        self.line, self.name = parser.line, parser.name(write_it_as(example))

    def _conditions(self, parser: Parser, example: str) -> None:
        self.nodes = ()
        if parser.accept("|"):
            if parser.ahead().kind in NAMES:
                parser.accept_word("each")
            self.nodes = items(parser.commas())
        self.end = parser.finish(write_it_as(example))

    def mention(self, scope: Scope) -> None:
        super().mention(scope)
        if self.kind != "urn":
            mention(scope, self.name._replace(kind="quoted"), in_event=True)

    def _require_new(self, scope: Scope, is_urn: bool) -> None:
        before = scope.drawings.get(self.name.text, ())
        line = before[0].line if before and not (is_urn and before[0].is_urn) else scope.chains.get(self.name.text)
        if line:
            cause = Text("line {line} already says how {name} is drawn", line=line.number, name=self.name.text)
            raise self.line.error(cause, offset=self.name.start)

    def _source(self, resolver: Resolver) -> Variable:
        source = resolver.events.conditionable(self.name._replace(kind="quoted"))
        if isinstance(source, Is) and isinstance(source.variable, YesNo):
            source = source.variable
        if not isinstance(source, Variable):
            hint = Text("declare one, as {example}", example="Ball in {white, black}")
            if len(owners := variables(source)) == 1 and owners[0].name:
                hint = Text("write {choices}", choices=f"{self.kind}: {owners[0]}")
            raise resolver.error(self.name, Text("{name} is not a variable", name=self.name.text), hint)
        return source

    def _register(self, scope: Scope, is_urn: bool = False, size: int | None = None) -> None:
        self._require_new(scope, is_urn)
        before = scope.drawings.get(self.name.text, ())
        self.position = len(before)
        scope.drawings[self.name.text] = (*before, DrawingLine(self.line, tuple(self.nodes), is_urn, size))


class TrialsReader(DrawingReader):
    kind = "trials"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, example = Parser(line, start), "trials: Ball | Bucket"
        self._name(parser, example)
        self._conditions(parser, example)

    def declare(self, scope: Scope) -> None:
        self._register(scope)

    def entries(self, scope: Scope) -> Iterable[Fact]:
        resolver = Resolver(self.line, scope)
        source = self._source(resolver)
        return [self.fact([Trials(source, Group(*conditions(source, resolver)[0]))])]


class UpdateReader(TaskReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start, stop_words=("after",))
        self.line, self.hypothesis = line, parser.union()
        if not parser.accept_word("after"):
            raise parser.unexpected(write_it_as("update: Bucket after white, black"))
        parser.stop_words = ()
        self.observations = items(parser.commas())
        self.end = parser.finish()

    def mention(self, scope: Scope) -> None:
        for node in (self.hypothesis, *self.observations):
            mention(scope, node, in_event=True)

    def question(self, scope: Scope) -> Update:
        resolver = Resolver(self.line, scope)
        hypothesis = resolver.conditionable(self.hypothesis)
        if len(hypothesis.cases) * len(self.observations) > MOST_POSTERIORS:
            raise too_many_values(MOST_POSTERIORS)
        numbering, seen = Numbering(resolver, hypothesis), dict[Event, None]()
        for node in self.observations:
            with placed(self.line, node.start):
                if (event := numbering.next(read_observation(resolver, node))) in seen:
                    raise repeated(event)
            seen[event] = None
        return Update(hypothesis, tuple(seen))


def read_observation(resolver: Resolver, node: Node) -> Event:
    if resolver.events.tallies.is_count(node):
        cause = Text("{found} could be one observation or several", found=resolver.source(node))
        raise resolver.error(
            node, cause, Text("list the draws, as white, white, black, or bracket counts, as (2 white, 1 black)")
        )
    return resolver.event(node)


class Numbering:
    """Gives each observation with no number, and each list of counts, the draws after the last that was observed."""

    def __init__(self, resolver: Resolver, hypothesis: Term) -> None:
        self.resolver = resolver
        self.last: Counter[Variable] = Counter()
        self.open_ended: set[Variable] = set()  # those whose last draw has no known number, as after a wait
        self.drawn(hypothesis, allow=False)

    def _batch(self, tally: Tally) -> Event:
        source = tally.variable.source
        self._next_draws(tally, source, tally.variable.index)
        return tally.after(self.last[source]) if self.last[source] else tally

    def _next_draws(self, event: Event, source: Variable, count: int) -> int:
        """The number of the last of them."""
        if source in self.open_ended:
            raise any_draw(event, source)
        return self.resolver.draws.within_reach(source, self.last[source] + count)

    def drawn(self, term: Term, allow: bool = True) -> Sequence[Variable]:
        found = bare(term, self.resolver.scope)
        if found and not (allow and len(variables(term)) == 1):
            raise any_draw(term, found[0])
        return found

    def next(self, event: Event) -> Event:
        batches = {part: self._batch(part) for part in subterms(event, stop=Tally) if isinstance(part, Tally)}
        if any(moved is not tally for tally, moved in batches.items()):
            event = replace(_without_names_of_counts(event), batches)
        for source in self.drawn(event):
            require_numbers(event, self.resolver.scope)
            event = at_draw(event, Draw(source, self._next_draws(event, source, 1)))
        for variable in variables(event):
            source = source_of(variable)
            self.last[source] = max(self.last[source], variable.index if isinstance(variable, Draw) else 1)
        for part in find(event, Unending):
            self.open_ended.update(map(source_of, variables(part)))
        return event


def _without_names_of_counts(event: Event) -> Event:
    """Such a name stands for the first draws, so it cannot be shown for later ones."""
    while names := [name for name in find(event, Named, stop=Named) if find(name, Tally)]:
        event = replace(event, {name: name.meaning for name in names})
    return event
