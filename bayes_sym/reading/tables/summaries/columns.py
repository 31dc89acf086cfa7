"""Columns of figures, each a formula in the row's value. Both layouts come down to these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....kernel.diagram import FALSE, TRUE, diagram
from ....language import Text
from ....terms.base import replace
from ....terms.events import OMEGA, Each, Event, conjunction, conjuncts
from ....terms.quantities import Prob, free_indices
from .sums import Sum


class Column(NamedTuple):
    """`formula` holds the row's value as `each`. A column that is neither written nor of totals is only worked out."""

    formula: Prob
    each: Each
    is_count: bool
    name: str = ""
    is_total: bool = False

    def at(self, case: Event) -> Prob:
        """The formula for one row. For the row of totals, the case is the whole sample space."""
        event, given = (conjunction(conjuncts(replace(side, {self.each: case}))) for side in self.formula.parts)
        return Prob(event, given)

    @property
    def role(self) -> str:
        """Whether the rows split the event (`event`), are the condition (`given`), or do something else."""
        sides = [[part for part in conjuncts(side) if free_indices(part)] for side in self.formula.parts]
        return "event" if sides == [[self.each], []] else "given" if sides == [[], [self.each]] else "other"

    @property
    def part(self) -> Event:
        """What the event says besides the row's value."""
        return self.at(OMEGA).event

    @property
    def family(self) -> tuple[bool, str, Event]:
        """Columns of one family can be added along a row."""
        return self.is_count, self.role, self.at(OMEGA).given

    def whole(self) -> "Column":
        """The column that its family adds up to."""
        return Column(Prob(self.each if self.role == "event" else OMEGA, self.formula.given), self.each, self.is_count)


class Family(NamedTuple):
    """Positions of columns: `parts` exclude each other, and make up `whole` if they are exhaustive."""

    parts: list[int]
    whole: int | None
    is_exhaustive: bool


def families(columns: list[Column]) -> list[Family]:
    """The columns that add up along a row. A missing column for their sum is appended."""
    members: dict[tuple[bool, str, Event], list[int]] = {}
    for at, column in enumerate(columns):
        if column.role != "other":
            members.setdefault(column.family, []).append(at)
    found = []
    for listed in members.values():
        parts = [at for at in listed if columns[at].part is not OMEGA]
        whole = next((at for at in listed if at not in parts), None)
        left, overlaps = TRUE, False
        for shape in (diagram(columns[at].part) for at in parts):
            overlaps |= not shape <= left
            left &= ~shape
        if whole is not None and columns[whole].is_total:
            left, overlaps = FALSE, False
        if overlaps:
            found += [Family([at], whole, False) for at in parts]
            continue
        if left is FALSE and whole is None:
            whole = len(columns)
            columns.append(columns[parts[0]].whole())
        found.append(Family(parts, whole, left is FALSE))
    return found


def sums_of(columns: Sequence[Column], found: Sequence[Family], labels: Sequence[str]) -> Iterator[Sum]:
    """The sums that hold between figures. The row after the last is that of totals."""
    rows = range(len(labels))
    for parts, whole, is_exhaustive in found:
        if is_exhaustive and whole is not None:
            yield from (Sum([(row, at) for at in parts], (row, whole), row_name(labels[row])) for row in rows)
    for at, column in enumerate(columns):
        if column.role == "event":
            yield Sum([(row, at) for row in rows], (len(labels), at), column_name(column))
    for parts, whole, is_exhaustive in found:
        if is_exhaustive and whole is not None:
            yield Sum([(len(labels), at) for at in parts], (len(labels), whole), Text("the row of totals"))


def distributions(columns: Sequence[Column], found: Sequence[Family], labels: Sequence[str]) -> Iterator[Sum]:
    """The probabilities that must add up to 1, or to no more than 1."""
    rows = range(len(labels))
    for parts, _, is_exhaustive in found:
        if not parts or columns[parts[0]].is_count:
            continue
        if columns[parts[0]].role == "given":
            for row in rows:
                yield Sum([(row, at) for at in parts], None, row_name(labels[row]), not is_exhaustive)
        else:
            what = Text("the table's cells") if len(parts) > 1 else column_name(columns[parts[0]])
            yield Sum([(row, at) for row in rows for at in parts], None, what, not is_exhaustive)
    for at, column in enumerate(columns):
        if column.is_count or not column.name:
            continue
        if column.role == "event" and column.part is OMEGA:
            yield Sum([(row, at) for row in rows], None, column_name(column))
        elif column.role == "other" or column.part is OMEGA:
            yield from (Sum([(row, at)], None, row_name(labels[row]), column.role == "other") for row in rows)
        if column.part is OMEGA:
            yield Sum([(len(labels), at)], None, Text("the row of totals"))


def row_name(label: str) -> Text:
    return Text("the row for {label}", label=label)


def column_name(column: Column) -> Text:
    return Text("the column {name}", name=column.name) if column.name else Text("the rows' sums")
