"""What the tasks so far have shown, so that a later one can quote it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from ..kernel.polynomial import normal
from ..language import Text
from ..terms.arithmetic import Num, Quantity, Relation, Statement
from ..terms.quantities import measures
from ..theory.tools.writing import terms_shown
from ..verdict.facts import Facts
from ..verdict.working import Argument, Line
from .items import Piece, Shown

Note = TypeVar("Note")

ORDINALS = (Text("the first task"), Text("the second task"), Text("the third task"), Text("the fourth task"))


class Values(Generic[Note]):
    """Equations that give a quantity its value, each with a note. A value is quicker to compare than a quantity."""

    def __init__(self) -> None:
        self._by_value: dict[object, list[tuple[Quantity, Note]]] = {}

    def add(self, claim: Statement, note: Note) -> None:
        if isinstance(claim, Relation) and claim.sign == "=" and not measures(claim.right):
            self._by_value.setdefault(_key(claim.right), []).append((claim.left, note))

    def notes(self, claim: Statement) -> list[Note]:
        """Of those that say the same as this claim, in whatever spelling."""
        if not (isinstance(claim, Relation) and claim.sign == "="):
            return []
        listed = self._by_value.get(_key(claim.right), ())
        return [note for left, note in listed if left is claim.left or normal(left) == normal(claim.left)]


def _key(value: Quantity) -> object:
    return value.value if isinstance(value, Num) else value


def claims_shown(pieces: Iterable[Piece]) -> Iterator[Statement]:
    """Those of the lines, and the values that were worked inside a line and stand as the terms of the next."""
    lines = [piece.line for piece in pieces if isinstance(piece, Shown) and not piece.line.is_supposed]
    yield from (line.claim for line in lines)
    for line, stage in pairwise(lines):
        if stage.rule == "arithmetic" and isinstance(stage.claim, Relation):
            terms = terms_shown(stage.claim.right)
            for inner in line.substeps:
                match inner:
                    case Argument(Line(claim=Relation(right=Num() as value) as claim)) if value.value in terms:
                        yield claim


class Origin(NamedTuple):
    number: int  # of the task, on the page
    part: str | None
    facts: Facts


class Page:
    def __init__(self) -> None:
        self._values, self._tasks = Values[Origin](), 0
        self.long_formulas: set[object] = set()  # their patterns

    def add_task(self, part: str | None, facts: Facts, shown: Iterable[Statement]) -> None:
        self._tasks += 1
        for claim in shown:
            self._values.add(claim, Origin(self._tasks, part, facts))

    def source(self, part: str | None, facts: Facts, claim: Statement) -> Text | None:
        """Where the claim was worked out, from facts that hold here too."""
        for origin in self._values.notes(claim):
            if origin.facts is facts or set(origin.facts.stated) <= set(facts.stated):
                return Text("from {source}", source=_in_words(origin, part))
        return None


def _in_words(origin: Origin, part: str | None) -> Text:
    if origin.part is not None:
        return Text("above") if origin.part == part else Text("part {label}", label=origin.part)
    return (
        ORDINALS[origin.number - 1] if origin.number <= len(ORDINALS) else Text("task {number}", number=origin.number)
    )
