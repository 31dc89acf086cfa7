"""Relations, `implies`, `uniform:`, `exclusive:` and `independent:`."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from ...language import Text
from ...terms import limits
from ...terms.arithmetic import ZERO, Num, Relation, Statement, equation
from ...terms.draws import Draw
from ...terms.events import OMEGA, And, Conditionable, Event, Is, Variable, conjunction, opposite, variables
from ...terms.means import Values
from ...terms.quantities import Prob, measures
from ...terms.random_numbers import Tabulated
from ...terms.statements import Group, Independence, IndependentNumbers, Row
from ...terms.tabled import uniform
from ...verdict.facts import Fact, Population
from ..expressions.ratios import with_probabilities
from ..expressions.resolver import Resolver
from ..expressions.unnumbered import as_stated, require_rates
from ..names.mentions import mention
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.nodes import Node, items
from ..syntax.parser import Parser
from . import Reader

Conditions = Sequence[tuple[Node, bool]]  # each with whether `each` stands before it


class FactReader(Reader):
    """A fact about the events in `nodes`."""

    kind = "given"
    nodes: Sequence[Node]

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.nodes = line, items(parser.commas())
        self.end = parser.finish()
        _refuse_a_list_in_words(line, self.nodes)

    def mention(self, scope: Scope) -> None:
        for node in self.nodes:
            mention(scope, node, in_event=True)

    def statements(self, resolver: Resolver) -> Iterable[Statement]:
        raise NotImplementedError

    def fact(self, statements: Iterable[Statement], population: Population | None = None) -> Fact:
        return Fact(
            self.line.number, tuple(statements), self.kind, self.line.text[: self.end].strip(), None, population
        )

    def entries(self, scope: Scope) -> Iterable[Fact]:
        resolver = Resolver(self.line, scope)
        return [self.checked(self.fact(self.statements(resolver)), resolver)]

    def checked(self, fact: Fact, resolver: Resolver) -> Fact:
        if resolver.scope.chains:
            from .transitions import checked_steps

            fact = checked_steps(fact, resolver.scope)
        if resolver.scope.drawings:
            # The rows of one table under one condition all go the same way.
            rows = {(variables(s.prob.event), s.prob.given): s.prob for s in fact.statements if isinstance(s, Row)}
            others = (statement for statement in fact.statements if not isinstance(statement, Row | Independence))
            for statement in (*others, *(equation(prob, ZERO) for prob in rows.values())):
                require_rates(statement, resolver)
            return fact._replace(
                statements=tuple(own for typed in fact.statements for own in as_stated(typed, resolver.scope))
            )
        return fact


def _refuse_a_list_in_words(line: Line, members: Sequence[Node]) -> None:
    """A sentence ends a list of three with “B and C”, which is also one event."""
    *others, last = members
    is_worded = last.kind == "and" and [line.folded[sign.start : sign.end].lower() for sign in last.signs] == ["and"]
    if others and is_worded and all(own.kind != "and" for own in others):
        first, second = (line.text[own.start : own.end] for own in last.children)
        cause = Text("{source} could be one event or several", source=line.text[last.start : last.end])
        raise line.two_readings(last.start, cause, f"{first}, {second}", f"({first} and {second})")


def require_several(line: Line, members: Sequence[Conditionable]) -> None:
    if len(members) < 2:
        raise line.error(Text("this needs two or more events"), Text("separate them with commas"))
    if len(set(members)) < len(members):
        raise line.error(Text("the same event is listed twice"))


class RelationReader(FactReader):
    """Takes a line that the caller has already parsed, as does the next."""

    def __init__(self, line: Line, *nodes: Node) -> None:
        self.line, self.nodes, self.end = line, nodes, nodes[-1].end

    def mention(self, scope: Scope) -> None:
        mention(scope, self.nodes[0])

    def statements(self, resolver: Resolver) -> Iterable[Relation]:
        links = resolver.relations(self.nodes[0])
        value = links[-1].right
        is_chain = all(link.sign == "=" and link.right is after.left for link, after in pairwise(links))
        if len(links) > 1 and is_chain and links[-1].sign == "=" and not measures(value):
            links = [equation(link.left, value) for link in links]
        return with_probabilities(links)


class ImpliesReader(RelationReader):
    kind = "implies"
    mention = FactReader.mention

    def statements(self, resolver: Resolver) -> Iterable[Relation]:
        return implication(resolver, self.nodes)


def implication(resolver: Resolver, nodes: Sequence[Node]) -> list[Relation]:
    cause, effect = map(resolver.event, nodes)
    return [equation(Prob(conjunction([cause, opposite(effect)])), ZERO)]


class ExclusiveReader(FactReader):
    kind = "exclusive"

    def statements(self, resolver: Resolver) -> Iterable[Relation]:
        return exclusion(self.line, list(map(resolver.event, self.nodes)))


def exclusion(line: Line, events: Sequence[Event]) -> list[Relation]:
    require_several(line, events)
    if len(events) > limits.EXCLUSIVE_EVENTS:
        hint = Text("the limit is {limit}; for more, use partition:", limit=limits.EXCLUSIVE_EVENTS)
        raise line.error(Text("there are too many events"), hint)
    return [equation(Prob(And(*pair)), ZERO) for pair in combinations(events, 2)]


class UniformReader(FactReader):
    kind = "uniform"

    def entries(self, scope: Scope) -> Iterator[Fact]:
        resolver = Resolver(self.line, scope)
        members = list(map(resolver.events.conditionable, self.nodes))
        if isinstance(members[0], Is) and set(members) == set(members[0].variable.events):
            members = [members[0].variable]
        if len(whole := [member for member in members if isinstance(member, Variable)]) == len(members):
            yield from (uniform_fact(self, variable) for variable in whole)
            return
        if all(isinstance(member, Variable | Tabulated) for member in members):
            shares = (equation(Prob(case), Num(1, len(own.cases))) for own in members for case in own.cases)
            yield self.checked(self.fact(shares), resolver)
            return
        events = list(map(resolver.event, self.nodes))
        require_several(self.line, events)
        yield self.checked(self.fact(equation(Prob(a), Prob(b)) for a, b in pairwise(events)), resolver)


def uniform_fact(reader: FactReader, variable: Variable) -> Fact:
    shares = uniform(variable).rows if isinstance(variable, Draw) else [uniform(variable)]
    return reader.fact(shares, Population(frozenset([variable]), len(variable.values), True))._replace(kind="uniform")


class IndependenceSyntax:
    """`A, (B, C) | D, each E, F`, as it follows `independent:` or stands in `independent( )`."""

    def __init__(self, parser: Parser) -> None:
        self.groups = items(parser.commas())
        self.conditions: list[tuple[Node, bool]] = []
        each = False
        while parser.accept("," if self.conditions else "|"):
            is_word = parser.ahead().kind not in ("end", ",", ")", "and", "or", "=")
            each = bool(is_word and parser.accept_word("each")) or each
            self.conditions.append((parser.union(), each))

    @property
    def nodes(self) -> list[Node]:
        return [*self.groups, *(node for node, _ in self.conditions)]

    def statement(self, resolver: Resolver) -> Independence:
        return independence(resolver, self.groups, self.conditions)


def independences(resolver: Resolver, nodes: Sequence[Node], conditions: Conditions) -> list[Statement]:
    """As a fact. Where some variables are unlisted, what it says of the other members is a statement of its own."""
    whole = independence(resolver, nodes, conditions, is_stated=True)
    listed = [[member for member in group.members if not isinstance(member, Values)] for group in whole.groups]
    if (groups := tuple(Group(*members) for members in listed if members)) == whole.groups:
        return [whole]
    return [IndependentNumbers(whole), *([Independence(whole.given, whole.each, *groups)] if groups[1:] else [])]


def independence(
    resolver: Resolver, nodes: Sequence[Node], conditions: Conditions, is_stated: bool = False
) -> Independence:
    def member(node: Node) -> Conditionable:
        number = resolver.unlisted(node) if is_stated else None
        return resolver.conditionable(node) if number is None else Values("x", "k", number)

    groups = [Group(*map(member, items(node.children[0]) if node.kind == "group" else [node])) for node in nodes]
    if len(groups) < 2:
        raise resolver.error(nodes[0], Text("this needs two or more events"), Text("separate them with commas"))
    given, each = list[Event](), list[Conditionable]()
    for node, is_each in conditions:
        condition = resolver.conditionable(node)
        if isinstance(condition, Event) and not is_each:
            given.append(condition)
        else:
            each.append(condition)
    return Independence(conjunction(given) if given else OMEGA, Group(*each), *groups)


class IndependentReader(FactReader):
    kind = "independent"

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser = Parser(line, start)
        self.line, self.syntax = line, IndependenceSyntax(parser)
        self.nodes, self.end = self.syntax.nodes, parser.finish()
        if not line.folded[:start].endswith("("):
            _refuse_a_list_in_words(line, self.syntax.groups)

    def statements(self, resolver: Resolver) -> Iterable[Statement]:
        return independences(resolver, self.syntax.groups, self.syntax.conditions)
