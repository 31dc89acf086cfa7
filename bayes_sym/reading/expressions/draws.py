"""Syntax to numbered draws, counts and folds: `white[2]`, `3 white, 2 black`, `count(win[1..7])`, `max(Die[1..3])`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from ...evaluator.model import whole_variable
from ...kernel.diagram import FALSE, diagram, is_long, outcomes, summary
from ...kernel.independence import is_one_way
from ...language import InputError, Joined, Text
from ...language.errors import the_limit_is, write_it_as
from ...terms.arithmetic import Add, Num, Quantity, Relation, Statement, total
from ...terms.base import Term, find, subterms
from ...terms.draws import FOLDS, Draw, Fold, Occurrences, Statistic, Tally, UpTo, WholeSeries, at_draw, source_of
from ...terms.events import OMEGA, And, Compare, Conditionable, Count, Event, Variable, conjunction, variables
from ...terms.functions import Greatest, Least
from ...terms.quantities import Prob, is_random, parameters, probabilities
from ...terms.random_numbers import takes
from ...terms.statements import Group, Independence
from ...terms.steps import ChainStep
from ...terms.waiting import Streak, Through, Unending
from ..names.compounds import without_counter
from ..names.misuse import wrong_arguments
from ..syntax.line import placed
from ..syntax.nodes import Node, items
from .constants import empty_range, require_no_gap
from .context import Context
from .effort import require_few_cases, too_many_values
from .steps import StepReader

MOST_DRAWS = 100_000
MOST_ENDS = 500  # values of N in count(heads[1..N])
MOST_PAIRS = 400_000  # of values of long statistics in one comparison
_OVER_DRAWS = (Tally, Statistic, Unending)


class DrawReader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.scope = context.scope
        self.steps = StepReader(context)

    def source(self, term: Term, node: Node) -> Variable:
        """The drawn variable that a term with no index is about."""
        mentioned = variables(term)
        is_drawn = len(mentioned) == 1 and mentioned[0].name in (*self.scope.drawings, *self.scope.chains)
        if not is_drawn or _is_numbered(term):
            cause = Text(
                "{found} is about draws, but nothing says that {name} is drawn",
                found=self.context.source(node),
                name=term,
            )
            name = mentioned[0].name if len(mentioned) == 1 and mentioned[0].name else "Ball"
            hint = Text("state trials: {name}, or urn: {name} from …", name=name)
            raise self.context.error(node, cause, hint)
        return mentioned[0]

    def within_reach(self, source: Variable, index: int, node: Node | None = None) -> int:
        error, place = None, node and self.context.line.place(node.start)
        sizes = [drawing.size for drawing in self.scope.drawings[source.name] if drawing.size is not None]
        if index < 1:
            error = InputError(Text("draws are numbered from 1"))
        elif sizes and index > min(sizes):
            error = no_such_draw(index, min(sizes))
        elif index > MOST_DRAWS:
            error = InputError(Text("there are too many draws"), the_limit_is(MOST_DRAWS))
        if error:
            raise error.at(place)
        if index > self.scope.last_draws.get(source.name, (1,))[0]:
            self.scope.last_draws[source.name] = index, place
        return index

    def _whole(self, node: Node) -> int:
        return self.context.numbers.whole(node, Text("the number of a draw"))

    def draw(self, term: Term, node: Node) -> Variable:
        source, index = self.source(term, node), node.children[1]
        if index.kind == "range":
            name = "sum" if isinstance(term, Quantity | Variable) and source.numbers else "count"
            hint = Text("write {choices}", choices=f"{name}({self.context.source(node)}) = 2")
            raise self.context.error(
                node, Text("a range of draws stands only inside count, sum, max, min or distinct"), hint
            )
        return self.steps.step(source, index) or Draw(source, self.within_reach(source, self._whole(index), node))

    def numbered(self, term: Term, node: Node) -> Any:
        return at_draw(term, self.draw(term, node))

    # count( ), sum( ), max( ), min( ) and distinct( )

    def count(self, arguments: Sequence[Node]) -> Quantity:
        parts = list(map(self._counted, arguments))
        if len(listed := [part for part in parts if isinstance(part, Event)]) == len(parts):
            return Count(*listed)
        return total(Count(part) if isinstance(part, Event) else part for part in parts)

    def _counted(self, node: Node) -> Event | Quantity:
        ranges = list(_ranges(node))
        if len(ranges) != 1:
            return self.context.events.read(node)
        event = self.context.event(_without(node, ranges[0]))
        self.source(event, node)
        return self._over(Occurrences(1, 1, event), ranges[0], node)

    def is_fold(self, call: Node) -> bool:
        return call.text.lower() in FOLDS and (call.text.lower() == "distinct" or any(_ranges(call.children[0])))

    def fold(self, call: Node) -> Quantity:
        """Of several arguments, the sum of their sums or the largest of their largest."""
        name, arguments = call.text.lower(), items(call.children[0])
        if name == "distinct" and not (len(arguments) == 1 and any(_ranges(arguments[0]))):
            raise wrong_arguments(call.text, write_it_as("distinct(Day[1..23])"))
        parts = [
            self._folded(name, node) if any(_ranges(node)) else self.context.inner.read(node) for node in arguments
        ]
        return {"sum": Add, "max": Greatest, "min": Least}[name](*parts) if parts[1:] else parts[0]

    def _folded(self, name: str, node: Node) -> Quantity:
        first, *more = _ranges(node)
        ends = {self.context.source(own.children[1]) for own in (first, *more)}
        inside = reduce(_without, (first, *more), node)
        variable = self.context.values.variable(inside) if name == "distinct" else None
        body: Term = variable if variable and not variable.numbers else self.context.inner.read(inside)
        if len(ends) > 1 or len(variables(body)) > 1 or parameters(body):
            cause = Text(
                "{found} is about more than one range of one variable's draws", found=self.context.source(node)
            )
            raise self.context.error(node, cause, Text("take each range on its own, as sum(X[1..3]) + sum(Y[1..3])"))
        self.source(body, node)
        with placed(self.context.line, node.start):
            require_no_gap(body)
        return self._over(Fold(name, range(1, 2), body), first, node)

    def _over(self, statistic: Statistic, index: Node, node: Node) -> Quantity:
        """The statistic, of the draws in the index's range."""
        if (found := self.steps.over(statistic, index.children[1])) is not None:
            return found
        source, (start, *rest, end) = statistic.variable.source, index.children[1].children
        first, last = self._whole(start), self.context.number(end)
        require_few_cases(last)
        if not is_random(last):
            last = Num(self._whole(end))
        elif parameters(last) or any(value % 1 for value in outcomes(last)):
            raise self.context.error(end, Text("{found} is not always a whole number", found=last))
        elif bare := self._bare(last):
            raise self.any_draw(last, bare[0]).at(self.context.line.place(end.start))
        least, most = min(outcomes(last)), int(max(outcomes(last)))
        if rest or first > most:
            raise empty_range().at(self.context.line.place(node.start))
        if first > least and statistic.name in ("max", "min"):
            raise self.context.error(node, Text("this range is empty when {zero}", zero=takes(last, least)))
        if is_random(last) and len(outcomes(last)) > MOST_ENDS:
            raise too_many_values(MOST_ENDS).at(self.context.line.place(end.start))
        whole = statistic.over(range(self.within_reach(source, first, node), self.within_reach(source, most, node) + 1))
        return UpTo(whole, last) if is_random(last) else whole

    def check_size(self, comparison: Compare) -> None:
        """Long statistics are compared value by value."""
        found = [part for part in find(comparison, Statistic, stop=Statistic) if is_long(part)]
        sizes = sorted(len(summary(statistic).values) for statistic in found) if found[1:] else [0]
        if sum(sizes[:-1]) * sizes[-1] > MOST_PAIRS:
            hint = Text("the limit is {limit} pairs of values", limit=f"{MOST_PAIRS:,}")
            raise InputError(Text("there are too many draws to compare"), hint)

    # 3 white, 2 black

    def is_count(self, node: Node) -> bool:
        return (
            node.kind == "multiply"
            and (node.children[0].kind == "number" or node.children[0].text in self.scope.constants)
            and all(sign.kind == "beside" for sign in node.signs)
            and self.context.source(node) not in self.scope.values
        )

    def with_counts(self, node: Node) -> Event | None:
        """A list of events, if counts are among them. All counts of one variable are about the same draws."""
        if self.steps.is_streak(node) and not self.is_count(node):
            return self._streak(node)
        members = list(_members(node))
        if not any(map(self.is_count, members)):
            return None
        found: dict[Any, list[tuple[int, Event, Node]]] = {}
        for member in members:
            if self.is_count(member):
                count, event = self._one_count(member)
                found.setdefault(self.source(event, member), []).append((count, event, member))
                continue
            if member.kind in ("or", "not") and any(
                self.is_count(inner) for c in member.children for inner in _members(c)
            ):
                cause = Text("{found} could take one count or the whole list", found=self.context.source(member))
                raise self.context.error(
                    member, cause, Text("add brackets, as (3 white, 2 black) or (4 white, 1 black)")
                )
            found[self.context.events.operand(member)] = []
        return conjunction(self._tally(key, counts) if counts else key for key, counts in found.items())

    def glued_streak(self, node: Node) -> Event | None:
        """`n次阳性`, which has no space after its letter."""
        letter, rest = node.text[0], node.text[1:]
        if not (self.scope.drawings and letter in "ijklmn" and rest[:1] > "\u2e7f") or self.scope.has(node.text):
            return None
        if not self.scope.is_event(without_counter(rest, self.scope)):
            return None
        parts = node._replace(text=letter, end=node.start + 1), node._replace(text=rest, start=node.start + 1)
        return self._streak(node._replace(kind="multiply", children=parts))

    def _streak(self, node: Node) -> Event | None:
        if (count := self.steps.in_letters(node.children[0])) is None:
            return None
        self.source(event := self._counted_event(node), node)
        return Streak("=", Through("sum", 1, False, Count(event), count), count)

    def _one_count(self, node: Node) -> tuple[int, Event]:
        return self.context.numbers.whole(node.children[0], Text("a count of draws")), self._counted_event(node)

    def _counted_event(self, node: Node) -> Event:
        words = list(node.children[1:])
        if words[0].kind == "name" and (name := without_counter(words[0].text, self.scope)) != words[0].text:
            words = [words[0]._replace(text=name), *words[1:]] if name else words[1:] or words
        rest = (
            node._replace(start=words[0].start, children=tuple(words), signs=node.signs[1 - len(words) :])
            if words[1:]
            else words[0]
        )
        return self.context.event(rest)

    def _tally(self, source: Variable, counts: Sequence[tuple[int, Event, Node]]) -> Tally:
        if source.name in self.scope.chains:
            raise any_step(counts[0][1], source).at(self.context.line.place(counts[0][2].start))
        seen = FALSE
        for _, event, node in counts:
            if seen & diagram(event) is not FALSE:
                hint = Text("add the counts up, or number the draws, as white[1], white[2]")
                raise self.context.error(node, Text("{event} is counted twice", event=event), hint)
            seen |= diagram(event)
        self.within_reach(source, sum(count for count, _, _ in counts), counts[0][2])
        return Tally(tuple(count for count, _, _ in counts), *(event for _, event, _ in counts))

    # Draws with no number

    def _bare(self, term: Term) -> list[Variable]:
        return [variable for variable in unnumbered(term) if variable.name in self.scope.drawings]

    def any_draw(self, term: Term, source: Variable) -> InputError:
        cause = Text("{found} could be about any draw", found=term)
        return InputError(cause, Text("number the draws, as {example}", example=Draw(source, 2).events[0]))

    def require_numbers(self, term: Prob | Event) -> None:
        """Two draws with no number could be one draw or two."""
        for joined in (part for part in subterms(term, stop=_OVER_DRAWS) if isinstance(part, And | Prob)):
            for source in self._bare(joined):
                parts = [part for side in joined.parts for part in _joined(side) if source in self._bare(part)]
                if len(parts) > 1:
                    apart = [
                        at_draw(part, Draw(source, at)) if len(variables(part)) == 1 else part
                        for at, part in enumerate(parts, 1)
                    ]
                    cause = Text("{events} could be about one draw or several", events=Joined(parts))
                    raise InputError(cause, Text("number the draws, as {example}", example=", ".join(map(str, apart))))

    def conditions(self, source: Variable) -> list[list[Conditionable]]:
        """What follows the bar, in each line that says how the variable is drawn."""
        found = []
        for line, nodes, *_ in self.scope.drawings[source.name]:
            context = type(self.context)(line, self.scope)
            members = list(map(context.conditionable, nodes))
            for member, node in zip(members, nodes, strict=True):
                if source in map(source_of, variables(member)):
                    raise context.error(node, Text("how {name} is drawn depends on its own draws", name=source))
                if bare := self._bare(member):
                    raise self.any_draw(member, bare[0]).at(line.place(node.start))
            found.append(members)
        return found

    def as_stated(self, statement: Statement) -> list[Statement]:
        """In an independence, a drawn variable with no number is its whole series of draws."""
        if not isinstance(statement, Independence) or not self._bare(statement):
            return [statement]
        members = [member for group in statement.groups for member in group.members]
        series = {member: source for member in members if self._bare(member) and (source := whole_variable(member))}
        others = [statement.given, statement.each, *(member for member in members if member not in series)]
        for source in (source for term in others for source in self._bare(term)):
            cause = Text("in {found}, a draw with no number could be the first draw or every draw", found=statement)
            example = Draw(source, 1).events[0]
            hint = Text(
                "number it, as {example}, or write {name} alone for all its draws", example=example, name=source
            )
            raise InputError(cause, hint)
        sources = [*series.values(), *{source_of(variable) for term in others for variable in variables(term)}]
        for source in (source for source in series.values() if sources.count(source) > 1):
            hint = Text("trials: already says that the draws are independent of each other")
            raise InputError(Text("{event} is in this list twice", event=source), hint)
        groups = (Group(*(series.get(own, own) for own in group.members)) for group in statement.groups)
        first_draws = Independence(statement.given, statement.each, *groups)
        return [WholeSeries(first_draws), first_draws]

    def require_rates(self, statement: Statement) -> None:
        """In a fact, a draw with no number describes every draw. That has a meaning in just two forms."""
        for part in probabilities(statement) if isinstance(statement, Relation) else [statement]:
            for source in self._bare(part):
                if not (
                    isinstance(part, Prob) and variables(part.event) == (source,) and self._is_case(part.given, source)
                ):
                    cause = Text("in {found}, a draw with no number could be the first draw or every draw", found=part)
                    hint = Text(
                        "number it, as {example}; otherwise write only {rate}, or that given one case of its condition",
                        example=Draw(source, 1).events[0],
                        rate=Prob(source.events[0]),
                    )
                    raise InputError(cause, hint)

    def _is_case(self, given: Event, source: Variable) -> bool:
        return given is OMEGA or any(
            is_one_way(Independence(OMEGA, Group(*members)), given) for members in self.conditions(source)
        )


def no_such_draw(index: int, size: int) -> InputError:
    cause = Text("there is no draw {index} from an urn of {size}", index=index, size=size)
    return InputError(cause, Text("for draws with replacement, state trials:"))


def repeated(event: Event) -> InputError:
    hint = Text("for repeated draws, state trials: and number the draws, as white[1], white[2]")
    return InputError(Text("{event} is in this list twice", event=event), hint)


def any_step(term: Term, source: Variable) -> InputError:
    hint = Text("number the steps, as {example}", example=ChainStep(source, "", 2).events[0])
    return InputError(Text("{found} could be about any step", found=term), hint)


def unnumbered(term: Term) -> list[Variable]:
    """The variables that a term mentions with no index, outside any count."""
    parts = (part for part in subterms(term, stop=_OVER_DRAWS) if not isinstance(part, _OVER_DRAWS))
    mentioned = (getattr(part, "variable", part) for part in parts)
    return list({v: None for v in mentioned if isinstance(v, Variable) and not isinstance(v, Draw | ChainStep)})


def _is_numbered(term: Term) -> bool:
    return any(isinstance(getattr(part, "variable", part), Draw | ChainStep) for part in subterms(term))


def _joined(event: Event) -> list[Event]:
    """What "and" joins. A difference, such as Even \\ two, is plainly about one draw."""
    return [inner for part in event.parts for inner in _joined(part)] if isinstance(event, And) else [event]


def _members(node: Node) -> Iterator[Node]:
    if node.kind in ("comma", "and"):
        for child in node.children:
            yield from _members(child)
    else:
        yield node


def _ranges(node: Node) -> Iterator[Node]:
    if node.kind == "index" and node.children[1].kind == "range":
        yield node
    elif node.kind != "call":
        for child in node.children:
            yield from _ranges(child)


def _without(node: Node, index: Node) -> Node:
    return (
        index.children[0] if node == index else node._replace(children=tuple(_without(c, index) for c in node.children))
    )
