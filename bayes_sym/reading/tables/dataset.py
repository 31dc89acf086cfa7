"""Observations with their options applied: the weight, what is missing, and the counts for one task."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...language import InputError, Joined, Text
from ...terms.events import Variable, YesNo
from ..line import suggestion
from .cells import MISSING, is_total, read_figure
from .fields import Field, field_of
from .grid import tidy
from .observations import Groups, Observations, totals_among_records
from .options import Options, written
from .survey import MOST_VALUES, Survey
from .tally import Cell, Cells

MOST_COUNTS = 50_000  # cells that are not empty, in one task
WEIGHTS = frozenset({"freq", "frequency", "count", "n", "频数", "人数"})
Weight = int | Fraction


class Tally(NamedTuple):
    counts: dict[Cell, Weight]
    rows: int
    dropped: int
    lacking: list[str]  # the columns for want of which rows were dropped


class Dataset:
    def __init__(self, rows: Observations, options: Options) -> None:
        self.rows, self.options = rows, options
        self.missing = frozenset(MISSING if options.missing is None else map(tidy, options.missing))
        self.weight = self._weight_column()
        self.columns = {name: at for at, name in enumerate(rows.columns) if name != self.weight}
        self.survey = Survey(rows)
        self.fields: dict[str, Field | InputError] = {}  # a column that cannot be used fails only a task that uses it

    def _weight_column(self) -> str | None:
        named, columns = self.options.weight, self.rows.columns
        if named and named not in columns:
            raise InputError(Text("there is no column {name}", name=named), suggestion(named, columns))
        found = [name for name in columns if name.casefold() in WEIGHTS and name != "N"] if named is None else [named]
        if len(found) > 1:
            choices = Joined([*(f"weight {name}" for name in found), "weight none"], Text(" or "))
            cause = Text("{names} could each be the weight", names=Joined(found))
            raise InputError(cause, Text("write {choices}", choices=choices))
        return found[0] if found and found[0] else None

    def read(self, names: Sequence[str]) -> None:
        """Find the values of these columns, in as few readings as can be."""
        if all(name in self.fields for name in names):
            return
        self.survey.cover([*names, *filter(None, [self.weight])])
        for name in names:
            if name not in self.fields:
                self.fields[name] = self._field_or_fault(name)

    def _field_or_fault(self, name: str) -> Field | InputError:
        if (cells := self.survey.cells[name]) is None:
            hint = Text("the limit is {limit}; round the column, or group its values", limit=MOST_VALUES)
            return InputError(Text("the column {name} has too many distinct values", name=name), hint)
        try:
            return field_of(name, cells, self.missing, self.rows.decimal_comma, self.rows.is_text(name))
        except InputError as error:
            found = error.cause.holes.get("found")
            return error.at(found and self.rows.place(name, found))

    def field(self, name: str) -> Field:
        self.read([name])
        if isinstance(field := self.fields[name], InputError):
            raise InputError(field.cause, field.hint, field.place)
        return field

    def _cells(self, name: str) -> Counter[str]:
        return self.survey.cells[name] or Counter()

    def drops_more(self, columns: Sequence[Variable], more: Sequence[Variable]) -> bool:
        """Whether a row that has all of the first columns lacks one of the others."""
        names = [column.name for column in columns]
        others = [column.name for column in more if column.name not in names]
        if not (gappy := [name for name in others if len(self.field(name).labels) < len(self._cells(name))]):
            return False
        known = [self.field(name).labels for name in (*names, *gappy)]
        for batch in self.survey.groups([*names, *gappy]):
            for key, _ in batch:
                present = [cell in labels for cell, labels in zip(key, known, strict=True)]
                if all(present[: len(names)]) and not all(present):
                    return True
        return False

    def tally(self, cells: Cells) -> Tally:
        names = [column.name for column in cells.columns]
        is_unweighted = not self.weight and self.options.weight is None
        if is_unweighted and "N" in self.columns and "N" not in names and self.rows.has_figures("N"):
            cause = Text("the column {name} could be each row's weight, or a variable", name="N")
            raise InputError(cause, Text("write {choices}", choices=Joined(["weight N", "weight none"], Text(" or "))))
        for name in names if is_unweighted else ():
            self._refuse_a_summary(name)
        positions = [self.field(column.name).positions(column) for column in cells.columns]
        weight_of = lru_cache(MOST_VALUES)(self._weight_of)
        counts: dict[Cell, Weight] = dict.fromkeys(cells.every_cell(), 0)
        rows, dropped, lacking = 0, 0, set[str]()
        for batch in self._groups(names):
            for key, count in batch:
                outcome = {
                    c: known[cell]
                    for c, known, cell in zip(cells.columns, positions, key, strict=False)
                    if cell in known
                }
                weight = weight_of(key[-1]) if self.weight else 1
                rows += count
                if len(outcome) < len(names) or weight is None:
                    if any(cell not in self._cells(name) for name, cell in zip(names, key, strict=False)):
                        raise InputError(
                            Text("these records have changed since they were first read"),
                            Text("make the problem again"),
                        )
                    dropped += count
                    lacking.update(column.name for column in cells.columns if column not in outcome)
                    lacking.update([self.weight] if self.weight and weight is None else [])
                elif weight:
                    cell = cells.cell(outcome)
                    counts[cell] = counts.get(cell, 0) + count * weight
            if len(counts) > MOST_COUNTS:
                hint = Text("the limit is {limit}; ask about fewer columns at once", limit=MOST_COUNTS)
                raise InputError(Text("this task tells too many kinds of row apart"), hint)
        self._refuse_totals(cells, counts)
        return Tally(dict(sorted(counts.items())), rows, dropped, [n for n in self.rows.columns if n in lacking])

    def _groups(self, names: Sequence[str]) -> Iterator[Groups]:
        yield from self.survey.groups([*names, self.weight] if self.weight else names)
        # Where every column holds ticks, a row of blanks is an observation in which nothing happened.
        if self.rows.blank_rows and not self.weight and all(self.field(name).mark for name in names):
            self.read(list(self.columns))
            if all(isinstance(field, Field) and field.mark for field in self.fields.values()):
                if len(self.columns) == 1:
                    cause = Text("a blank row could be a row without a tick, or no row at all")
                    raise InputError(cause, Text("add a column that names each row"))
                yield [(("",) * len(names), self.rows.blank_rows)]

    def _weight_of(self, cell: str) -> Weight | None:
        if (text := tidy(cell)) in self.missing:
            return None
        try:
            if (figure := read_figure(text, self.rows.decimal_comma)) is None:
                cause = Text("the weight {found} is not a number", found=text[:200])
                raise InputError(cause, Text("write weight none if {name} is not each row's weight", name=self.weight))
            if figure.value.top < 0:
                raise InputError(Text("the weight {found} is negative", found=text))
        except InputError as error:
            raise error.at(self.rows.place(self.weight or "", text)) from None
        return figure.value.top if figure.value.bottom == 1 else figure.value.value

    def _refuse_a_summary(self, name: str) -> None:
        field, cells = self.field(name), self._cells(name)
        others = [other for other in self.rows.columns if other != name]
        if not others or field.variable.numbers or isinstance(field.variable, YesNo):
            return
        never_repeats = sum(cells[cell] for cell in field.labels) == len(field.variable.values)
        if never_repeats and all(map(self.rows.has_figures, others)):
            cause = Text(
                "no label of {name} repeats, so each row could be one observation or a summary of many", name=name
            )
            hint = Text(
                "add {weighted} or weight none, or read a summary with table:", weighted=f"weight {written(others[0])}"
            )
            raise InputError(cause, hint)

    def _refuse_totals(self, cells: Cells, counts: dict[Cell, Weight]) -> None:
        """A value such as Sum that has half of all the weight is likely to be the total of the others."""
        for place, column in enumerate(cells.listed if self.weight and self.options.has_totals else ()):
            for at in (at for at, label in enumerate(column.values) if is_total(label)):
                if 2 * sum(count for cell, count in counts.items() if cell[place] == at) == sum(counts.values()):
                    label = column.values[at]
                    raise totals_among_records(label, self.rows.place(column.name, label))
