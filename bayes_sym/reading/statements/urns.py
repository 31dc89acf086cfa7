"""`urn:`."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ...evaluator.reals import Real
from ...kernel.diagram import FALSE, diagram, outcomes
from ...kernel.polynomial import normal
from ...language import InputError, Text
from ...language.errors import write_it_as
from ...problem.facts import cycle_in
from ...terms.arithmetic import ZERO, Num, Quantity, Relation, Statement, total
from ...terms.draws import TAKEN_OUT, Sampling, Urn, source_of
from ...terms.events import Compare, Event, Variable, as_event, conjunction, variables
from ...terms.quantities import Prob, is_random, measures, parameters
from ...terms.statements import Group
from ...theory.tools.writing import written
from ...verdict.facts import Fact
from ...verdict.tasks import Task
from ..expressions.constants import constant_value
from ..expressions.draws import no_such_draw
from ..expressions.effort import require_few_cases
from ..expressions.resolver import Resolver
from ..expressions.unnumbered import any_draw, bare, conditions
from ..expressions.values import with_values
from ..names.compounds import without_counter
from ..names.mentions import mention_number
from ..names.scope import Scope
from ..syntax.keywords import CLAUSES
from ..syntax.line import Line
from ..syntax.nodes import NAMES, Node
from ..syntax.parser import Parser
from ..syntax.tokens import Token, tokenise
from .draws import DrawingReader

MOST_BALLS = 10**12
EXAMPLE = "urn: Ball from 7 white, 3 black"


class _Balls(NamedTuple):
    """Those with one value. `start` is where it stands on the line."""

    label: str
    number: Node | int
    start: int


class UrnReader(DrawingReader):
    kind = "urn"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, tokens=tokenise(line, start, is_event=True))  # 3C2 is three of C2
        self.hint = write_it_as(EXAMPLE)
        self._name(parser, EXAMPLE)
        if not parser.accept_word("from"):
            raise parser.unexpected(self.hint)
        self.counts: list[tuple[Token, Node]] = []  # each value, with how many have it
        self.added: Node | None = None
        self.one_of_each = parser.value_set() if parser.token.kind == "{" else None
        while not (self.counts or self.one_of_each) or parser.accept(",") or parser.accept("and"):
            if (self.counts or self.one_of_each) and parser.accept_word("add"):
                self.added = parser.sum()
                break
            if self.one_of_each:
                raise parser.unexpected(self.hint)
            self._balls(parser)
        self._conditions(parser, EXAMPLE)

    def _balls(self, parser: Parser) -> None:
        """A count, and then the one word that is its value."""
        tokens, depth = list[Token](), 0
        while parser.token.kind != "end" and (depth or parser.token.kind not in (",", "and", "|")):
            depth += parser.token.nesting
            tokens.append(parser.take())
        if len(tokens) < 2:
            raise parser.unexpected(self.hint)
        *count, value = tokens
        if value.kind not in NAMES:
            is_numeral = value.kind == "number" and count[-1].kind in ("number", "name", ")")
            typed = f'"{value.text}"' if is_numeral else f"{{{self.line.text[count[0].start : value.end]}}}"
            hint = Text("write {choices}", choices=typed) if is_numeral or count[-1].text == ".." else self.hint
            raise self.line.error(Text("{found} is not a value", found=value.text), hint, value.start)
        # In `3 red balls` or `3 red 2 blue`, the first word is no letter that the count is a multiple of.
        words = [
            own
            for at, own in enumerate(count[1:])
            if own.kind == "name"
            and count[at].kind == "number"
            and count[at].end < own.start
            and CLAUSES.english(own.text) not in ("if", "else", "mod")
        ]
        if words or any(CLAUSES.english(own.text) == "add" for own in count):
            found = self.line.text[count[0].start : value.end]
            raise self.line.error(
                Text("{found} is not one count and one value", found=found), self.hint, count[0].start
            )
        inner = Parser(self.line, tokens=[*count, Token("end", "", value.start, value.start)])
        self.counts.append((value, inner.all_as(Parser.sum, self.hint)))

    def mention(self, scope: Scope) -> None:
        super().mention(scope)
        for node in filter(None, (*(count for _, count in self.counts), self.added)):
            mention_number(scope, node)

    def declare(self, scope: Scope) -> None:
        """The variable has the values of all its urns together, unless a line of its own declares it."""
        name, self.contents = self.name.text, list[_Balls]()
        if self.one_of_each:
            labels = Counter(self._labels(self.one_of_each, scope))
            self.contents += (_Balls(label, count, self.one_of_each.start) for label, count in labels.items())
        counters = {own.text[0] for own, _ in self.counts if without_counter(own.text, scope) not in (own.text, "")}
        for value, node in self.counts:
            label = value.text[1:] if value.text[0] in counters and value.text[1:] else value.text
            text = str(scope.constants.get(node.text, node.text))
            is_plain = node.kind in ("number", "name") and text.isascii() and text.isdigit() and len(text) < 13
            self.contents.append(_Balls(label, int(text) if is_plain else node, value.start))
        plain = [balls.number for balls in self.contents if isinstance(balls.number, int)]
        is_sized = len(plain) == len(self.contents) and not self.added
        self._register(scope, is_urn=True, size=sum(plain) if is_sized and any(plain) else None)
        if name not in scope.variables or name in scope.provisional:
            before = scope.variables[name].values if name in scope.variables else ()
            scope.declare(with_values(name, [*before, *(balls.label for balls in self.contents)]))
            scope.provisional.add(name)

    def _labels(self, values: Node, scope: Scope) -> list[str]:
        for end in (end for child in values.children if child.kind == "range" for end in child.children):
            if names := list(filter(scope.is_variable, scope.names_behind(end))):
                example = f"urn: {self.name.text} from {{1..3}} | {min(names)} = 3"
                hint = Text("state an urn for each value of the variable, as {example}", example=example)
                raise self.line.error(
                    Text("the values in an urn cannot depend on {name}", name=min(names)), hint, end.start
                )
        return Resolver(self.line, scope).values.labels(values)

    def _count(self, resolver: Resolver, node: Node | int) -> Quantity:
        if isinstance(node, int):
            return Num(node)
        count = resolver.number(node)
        if measures(count):
            raise self._no_count(node)
        if drawn := bare(count, resolver.scope):
            raise any_draw(count, drawn[0]).at(self.line.place(node.start))
        resolver.scope.wholes.update(letter.name for letter in parameters(count))
        require_few_cases(count)
        value: Any = constant_value(count)
        values: Collection[Any] = [value] if value is not None else () if parameters(count) else outcomes(count)
        if any(isinstance(own, Real) or own % 1 or own > MOST_BALLS for own in values) or (values and max(values) < 0):
            raise self._no_count(node)
        return count if value is None else Num(int(value))

    def _no_count(self, node: Node) -> InputError:
        cause = Text("an urn holds a whole number of each value, up to {limit}", limit=MOST_BALLS)
        return self.line.error(cause, offset=node.start)

    def _by_position(self, resolver: Resolver, source: Variable) -> dict[int, Node | int]:
        """`1/2` and `0.5` are one value, and so are `个白球` and `白球`."""
        found: dict[int, Node | int] = {}
        for label, number, start in self.contents:
            if (position := resolver.values.required_position(source, label)) in found:
                raise self.line.error(Text("the value {value} is listed twice", value=label), offset=start)
            found[position] = number
        return found

    def entries(self, scope: Scope) -> Iterator[Fact]:
        scope.provisional.discard(self.name.text)
        resolver, source = Resolver(self.line, scope), scope.variables[self.name.text]
        contents = self._by_position(resolver, source)
        given = conjunction(map(resolver.event, self.nodes))
        earlier = conditions(source, resolver)[: self.position]
        for drawing, members in zip(scope.drawings[source.name], earlier, strict=False):
            if diagram(given) & diagram(conjunction(map(as_event, members))) is not FALSE:
                cause = Text("line {line} already says how {name} is drawn", line=drawing.line.number, name=source)
                raise InputError(cause, Text("give each urn a condition that excludes the others, as | Box = one"))
        counts = [self._count(resolver, contents.get(at, 0)) for at in range(len(source.values))]
        if all(count is ZERO for count in counts):
            raise self.line.error(Text("this urn is empty"))
        added = self._count(resolver, self.added) if self.added else TAKEN_OUT
        limits = (_not_negative(count, given) for count in (*counts, *([added] if self.added else ())))
        yield self.fact([Urn(source, given, Group(), added, *counts), *(own for own in limits if own is not None)])


def _not_negative(count: Quantity, given: Event) -> Statement | None:
    """That a count is not negative, where that does not go without saying."""
    if not is_random(count):
        return Relation(">=", count, ZERO) if parameters(count) else None
    too_few = conjunction([given, Compare("<", count, ZERO)])
    return None if parameters(count) or diagram(too_few) is FALSE else Relation("=", Prob(too_few), ZERO)


def add_sizes(entries: list[Any], scope: Scope) -> None:
    """An urn holds a ball for each draw that is spoken of. Of an urn in letters, that is a fact."""
    scope.drawing_facts += [entry for entry in entries if isinstance(entry, Fact) and entry.kind in ("urn", "trials")]
    needed = [fact for fact in _sizes(scope) if fact not in scope.drawing_facts]
    at = next((at for at, entry in enumerate(entries) if isinstance(entry, Task)), len(entries))
    entries[at:at] = needed
    scope.drawing_facts += needed


def _sizes(scope: Scope) -> Iterator[Fact]:
    drawings = {own: fact for fact in scope.drawing_facts for own in fact.statements if isinstance(own, Sampling)}
    _require_no_circle(list(drawings), scope)
    for urn, fact in drawings.items():
        if not isinstance(urn, Urn):
            continue
        last, place = scope.last_draws.get(urn.source.name, (1, None)) if urn.added is TAKEN_OUT else (1, None)
        fixed = sum(count.top for count in urn.contents if isinstance(count, Num))
        whole = total(urn.contents)
        if is_random(whole):
            size = None if parameters(whole) or last <= fixed else max(outcomes(whole))
        elif (size := normal(whole).constant) is None:
            enough = Relation(">=", written(normal(whole)), Num(last))
            yield Fact(fact.line, (enough,), "urn", fact.text if last > max(fixed, 1) else "")
        if size is not None and last > size:
            raise no_such_draw(last, int(size)).at(place or scope.drawings[urn.source.name][0].line.place())


def _require_no_circle(drawings: Sequence[Sampling], scope: Scope) -> None:
    above: dict[Variable, set[Variable]] = {}
    for own in drawings:
        above.setdefault(own.source, set()).update(source_of(v) for part in own.parts[1:] for v in variables(part))
    if cycle := cycle_in(above):
        cause = Text("how {name} is drawn depends on its own draws", name=cycle[0])
        raise scope.drawings[cycle[0].name][0].line.error(cause)
