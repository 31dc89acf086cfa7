"""Syntax to numbered draws and counts: `white[2]`, `3 white, 2 black` and `count(win[1..7])`."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..kernel.diagram import FALSE, diagram, long_counts
from ..kernel.independence import is_one_way
from ..language import InputError, Joined, Text
from ..terms.arithmetic import Quantity, Relation, Statement, total
from ..terms.base import Term, subterms
from ..terms.draws import Draw, Occurrences, Tally, at_draw
from ..terms.events import OMEGA, And, Compare, Conditionable, Count, Event, Variable, conjunction, variables
from ..terms.quantities import Prob, probabilities
from ..terms.statements import Group, Independence
from .context import Context
from .names import without_counter
from .syntax import Node

MOST_DRAWS = 100_000
MOST_SPELLED_OUT = 200  # draws in a count that is compared with another variable


class DrawReader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.scope = context.scope

    def source(self, term: Term, node: Node) -> Variable:
        """The drawn variable that a term with no index is about."""
        mentioned = variables(term)
        if len(mentioned) != 1 or mentioned[0].name not in self.scope.drawings or _is_numbered(term):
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
        error = None
        sizes = [drawing.size for drawing in self.scope.drawings[source.name] if drawing.size is not None]
        if index < 1:
            error = InputError(Text("draws are numbered from 1"))
        elif sizes and index > min(sizes):
            cause = Text("there is no draw {index} from an urn of {size}", index=index, size=min(sizes))
            error = InputError(cause, Text("for draws with replacement, state trials:"))
        elif index > MOST_DRAWS:
            error = InputError(Text("there are too many draws"), Text("the limit is {limit}", limit=MOST_DRAWS))
        if error:
            raise error.at(node and self.context.line.place(node.start))
        return index

    def _whole(self, node: Node) -> int:
        return self.context.numbers.whole(node, Text("the number of a draw"))

    def draw(self, term: Term, node: Node) -> Draw:
        source, index = self.source(term, node), node.children[1]
        if index.kind == "range":
            hint = Text("write {choices}", choices=f"count({self.context.source(node)}) = 2")
            raise self.context.error(node, Text("a range of draws stands only inside count( )"), hint)
        return Draw(source, self.within_reach(source, self._whole(index), node))

    def numbered(self, term: Term, node: Node) -> Any:
        return at_draw(term, self.draw(term, node))

    # count( )

    def count(self, arguments: Sequence[Node]) -> Quantity:
        parts = list(map(self._counted, arguments))
        if len(listed := [part for part in parts if isinstance(part, Event)]) == len(parts):
            return Count(*listed)
        return total(part if isinstance(part, Occurrences) else Count(part) for part in parts)

    def _counted(self, node: Node) -> Event | Occurrences:
        ranges = list(_ranges(node))
        if len(ranges) != 1:
            return self.context.events.read(node)
        event, ends = self.context.event(_without(node, ranges[0])), ranges[0].children[1].children
        source, first, last = self.source(event, node), self._whole(ends[0]), self._whole(ends[-1])
        if len(ends) > 2 or first > last:
            raise self.context.error(node, Text("this range is empty"), Text("write the least value first, as 1..6"))
        return Occurrences(self.within_reach(source, first, node), self.within_reach(source, last, node), event)

    def check_size(self, comparison: Compare) -> None:
        counts = [part for part in subterms(comparison) if isinstance(part, Occurrences)]
        if sum(count.last - count.first + 1 for count in counts) > MOST_SPELLED_OUT and not long_counts(comparison):
            hint = Text("the limit is {limit} where a count is compared with another variable", limit=MOST_SPELLED_OUT)
            raise InputError(Text("there are too many draws"), hint)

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

    def _one_count(self, node: Node) -> tuple[int, Event]:
        count = self.context.numbers.whole(node.children[0], Text("a count of draws"))
        words = list(node.children[1:])
        if words[0].kind == "name" and (name := without_counter(words[0].text, self.scope)) != words[0].text:
            words = [words[0]._replace(text=name), *words[1:]] if name else words[1:] or words
        rest = (
            node._replace(start=words[0].start, children=tuple(words), signs=node.signs[1 - len(words) :])
            if words[1:]
            else words[0]
        )
        return count, self.context.event(rest)

    def _tally(self, source: Variable, counts: Sequence[tuple[int, Event, Node]]) -> Tally:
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

    def require_numbers(self, term: Prob | Event) -> None:
        """Two draws with no number could be one draw or two."""
        for joined in (part for part in subterms(term, stop=(Tally, Occurrences)) if isinstance(part, And | Prob)):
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
        for line, nodes, _ in self.scope.drawings[source.name]:
            context = type(self.context)(line, self.scope)
            members = list(map(context.events.conditionable, nodes))
            for member, node in zip(members, nodes, strict=True):
                if any(isinstance(v, Draw) or v.name in self.scope.drawings for v in variables(member)):
                    raise context.error(node, Text("a draw cannot be the condition of other draws"))
            found.append(
                [context.event(node) if isinstance(m, Event) else m for m, node in zip(members, nodes, strict=True)]
            )
        return found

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


def unnumbered(term: Term) -> list[Variable]:
    """The variables that a term mentions with no index, outside any count."""
    parts = (part for part in subterms(term, stop=(Tally, Occurrences)) if not isinstance(part, Tally | Occurrences))
    mentioned = (getattr(part, "variable", part) for part in parts)
    return list({v: None for v in mentioned if isinstance(v, Variable) and not isinstance(v, Draw)})


def _is_numbered(term: Term) -> bool:
    return any(isinstance(getattr(part, "variable", part), Draw) for part in subterms(term))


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
        index.children[0] if node is index else node._replace(children=tuple(_without(c, index) for c in node.children))
    )
