"""Syntax to numbered draws, counts and folds: `white[2]`, `count(win[1..7])`, `max(Die[1..3])`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from ...kernel.diagram import is_long, outcomes, summary
from ...language import InputError, Text
from ...language.errors import the_limit_is, write_it_as
from ...terms.arithmetic import Add, Num, Quantity, total
from ...terms.base import Term, find, subterms
from ...terms.draws import FOLDS, Draw, Fold, Occurrences, Statistic, UpTo, at_draw
from ...terms.events import Compare, Count, Event, Variable, variables
from ...terms.functions import Greatest, Least
from ...terms.quantities import is_random, parameters
from ...terms.random_numbers import takes
from ...terms.steps import ChainStep
from ..names.misuse import wrong_arguments
from ..syntax.line import placed
from ..syntax.nodes import Node, items
from .constants import empty_range, require_no_gap
from .context import Context
from .effort import require_few_cases, too_many_values
from .steps import StepReader
from .unnumbered import any_draw, bare

MOST_DRAWS = 100_000
MOST_ENDS = 500  # values of N in count(heads[1..N])
MOST_PAIRS = 400_000  # of values of long statistics in one comparison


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
        elif drawn := bare(last, self.scope):
            raise any_draw(last, drawn[0]).at(self.context.line.place(end.start))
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


def no_such_draw(index: int, size: int) -> InputError:
    cause = Text("there is no draw {index} from an urn of {size}", index=index, size=size)
    return InputError(cause, Text("for draws with replacement, state trials:"))


def repeated(event: Event) -> InputError:
    hint = Text("for repeated draws, state trials: and number the draws, as white[1], white[2]")
    return InputError(Text("{event} is in this list twice", event=event), hint)


def _is_numbered(term: Term) -> bool:
    return any(isinstance(getattr(part, "variable", part), Draw | ChainStep) for part in subterms(term))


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
