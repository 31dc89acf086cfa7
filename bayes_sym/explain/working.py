"""The order in which a reader meets the lines of an argument. Working that several arguments share is shown once."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import cast

from ..language import Joined, Text
from ..terms.arithmetic import Relation, Statement
from ..terms.quantities import probabilities
from ..verdict.evidence import Legend
from ..verdict.outcome import Outcome
from ..verdict.working import Argument, Block, Checked, Line
from .items import Piece, Shown, Table

MOST_WORKED = 4  # values, or equations of an independence, that are worked in print
MOST_LINES = 10  # for those equations


class Working:
    def __init__(self) -> None:
        self._seen: set[Argument | Statement] = set()

    def from_the_ground(self, items: Iterable[Checked]) -> Iterator[Piece]:
        is_later_case = False
        for item in items:
            match item:
                case Argument() if item not in self._seen:
                    self._seen.add(item)
                    yield from self.from_the_ground(item.items)
                case Line() if item.is_supposed:
                    yield Shown(item)
                case Line() if item.claim not in self._seen:
                    self._seen.add(item.claim)
                    yield Shown(item)
                case Block():
                    yield _opening(item, is_later_case)
                    yield from self.from_the_ground(item.items)
                    is_later_case = is_later_case or item.kind == "case"
                case Legend(letters):
                    yield Table([Text("letter"), Text("probability")], [(each, each.meaning) for each in letters])
                case Text():
                    yield item

    def of_a_value(self, argument: Argument) -> list[Piece]:
        """The formula first, then what it needs, from the ground up, and then the formula with its values."""
        self._seen.add(argument)
        answer = cast(Line, argument.conclusion)
        items = [item for item in argument.items if item is not answer]
        needed = list(takewhile(lambda item: isinstance(item, Argument), items))
        match items[len(needed) :]:
            case [Line(_, Relation("=", left, right)) as formula, *rest] if probabilities(right):
                if left is cast(Relation, answer.claim).left:
                    items = [formula, *needed, *rest]
        return [*self.from_the_ground(items), Shown(answer, is_answer=True)]

    def of_a_claim(self, argument: Argument) -> list[Piece]:
        pieces = list(self.from_the_ground([argument]))
        return [*pieces, *self.from_the_ground(filter(None, [argument.conclusion]))]


def _opening(block: Block, is_later_case: bool) -> Text:
    claims = block.suppositions
    if block.kind == "let":
        return Text("Let {definitions}.", definitions=Joined(cast(Relation, claim).mirrored for claim in claims))
    if block.kind != "case":
        return Text("Suppose that {claim}.", claim=Joined(claims))
    if is_later_case:
        return Text("From here on let {case}.", case=Joined(claims))
    return Text("First let {case}.", case=Joined(claims))


def folded(pieces: Iterable[Piece], but: Container[Line] = ()) -> list[Piece]:
    """The lines alone, which JSON lists and a page leaves out. None is shown without what it supposes."""
    lines = [piece for piece in pieces if isinstance(piece, Shown)]
    return [piece._replace(is_folded=piece.line.is_supposed or piece.line not in but) for piece in lines]


def own_lines(argument: Argument) -> list[Line]:
    return [item for item in argument.items if isinstance(item, Line)]


def every_value(arguments: Sequence[Argument], has_table_of_bayes: bool) -> Iterator[Piece]:
    """The first value is worked. Of the others a table shows the most."""
    working = Working()
    for position, argument in enumerate(arguments):
        pieces = working.of_a_value(argument)
        if position == 0 or (len(arguments) <= MOST_WORKED and not has_table_of_bayes):
            yield from pieces
        else:
            lines = [piece.line for piece in pieces if isinstance(piece, Shown)]
            needed = set(lines).difference(own_lines(argument)) if len(arguments) <= MOST_WORKED else ()
            yield from folded(pieces, but=needed)


def every_claim(outcome: Outcome, statements: Sequence[Statement]) -> Iterator[Piece]:
    working, equations, lines, is_cut = Working(), 0, 0, False
    for argument in outcome.arguments:
        pieces = working.of_a_claim(argument)
        if argument.conclusion and argument.conclusion.claim in statements:
            yield from pieces
        elif equations < MOST_WORKED and lines < MOST_LINES:
            equations, lines = equations + 1, lines + len(pieces)
            yield from pieces
        elif not is_cut:
            is_cut = True
            yield Text("The other equations follow in the same way.")
