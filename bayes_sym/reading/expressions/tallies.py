"""Syntax to lists of counts: `3 white, 2 black`, and `n heads`."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...kernel.diagram import FALSE, diagram
from ...language import Text
from ...language.characters import starts_east_asian
from ...terms.draws import Tally
from ...terms.events import Count, Event, Variable, conjunction
from ...terms.waiting import Streak, Through
from ..names.compounds import without_counter
from ..syntax.nodes import Node
from .context import Context
from .draws import DrawReader
from .unnumbered import any_step


def _members(node: Node) -> Iterator[Node]:
    if node.kind in ("comma", "and"):
        for child in node.children:
            yield from _members(child)
    else:
        yield node


class TallyReader:
    def __init__(self, context: Context, draws: DrawReader) -> None:
        self.context, self.scope, self.draws = context, context.scope, draws

    def is_count(self, node: Node) -> bool:
        return (
            node.kind == "multiply"
            and (node.children[0].kind == "number" or node.children[0].text in self.scope.constants)
            and all(sign.kind == "beside" for sign in node.signs)
            and self.context.source(node) not in self.scope.values
        )

    def with_counts(self, node: Node) -> Event | None:
        """A list of events, if counts are among them. All counts of one variable are about the same draws."""
        if self.draws.steps.is_streak(node) and not self.is_count(node):
            return self._streak(node)
        members = list(_members(node))
        if not any(map(self.is_count, members)):
            return None
        found: dict[Any, list[tuple[int, Event, Node]]] = {}
        for member in members:
            if self.is_count(member):
                count, event = self._one_count(member)
                found.setdefault(self.draws.source(event, member), []).append((count, event, member))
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
        if not (self.scope.drawings and letter in "ijklmn" and starts_east_asian(rest)) or self.scope.has(node.text):
            return None
        if not self.scope.is_event(without_counter(rest, self.scope)):
            return None
        parts = node._replace(text=letter, end=node.start + 1), node._replace(text=rest, start=node.start + 1)
        return self._streak(node._replace(kind="multiply", children=parts))

    def _streak(self, node: Node) -> Event | None:
        if (count := self.draws.steps.in_letters(node.children[0])) is None:
            return None
        self.draws.source(event := self._counted_event(node), node)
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
        self.draws.within_reach(source, sum(count for count, _, _ in counts), counts[0][2])
        return Tally(tuple(count for count, _, _ in counts), *(event for _, event, _ in counts))
