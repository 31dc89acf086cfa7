"""Observations with their options applied: the totals, the weight, what is missing, and the counts for one task."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ....language import InputError, Text
from ....terms.arithmetic import Num
from ....terms.events import Variable
from ..cells import MISSING, is_missing, tidy
from ..numbers import read_amount, require_one_kind_of_comma
from ..options import Options
from ..totals import is_total, total_or_value
from .cells import Cell, Cells
from .fields import Field, field_of, fill_in_or_missing
from .margins import margins
from .observations import Groups, Observations
from .sample import Sample
from .survey import MOST_VALUES, Survey
from .weights import named_weight, refuse_unweighted_groups, weight_of_groups

MOST_COUNTS = 50_000  # cells that are not empty, in one task
Weight = int | Fraction


class Tally(NamedTuple):
    counts: dict[Cell, Weight]
    weight: str | None
    rows: int
    dropped: int
    lacking: list[str]  # the columns for want of which rows were dropped


class Dataset:
    def __init__(self, rows: Observations, options: Options) -> None:
        self.rows, self.options = rows, options
        self.missing = MISSING if options.missing is None else frozenset(map(tidy, options.missing))
        self.sample = Sample(rows, self.missing)
        self.margins = margins(self.sample, options)
        self.sample.drop(self.margins)
        self.survey = Survey(self.sample if self.margins else rows)
        named = named_weight(self.sample, options)
        # A weight that only the shape shows is still a variable for a task that asks about it.
        self.weight = named or (weight_of_groups(self.sample) if options.weight is None else None)
        self.columns = {name: at for at, name in enumerate(rows.columns) if name != named}
        self.unrounded: dict[str, Num] = {}
        self.fields: dict[str, Field | InputError] = {}  # a column that cannot be used fails only a task that uses it

    def read(self, names: Sequence[str]) -> None:
        """Find the values of these columns, in as few readings as can be."""
        if fresh := [name for name in names if name not in self.fields]:
            self.survey.cover([*names, *filter(None, [self.weight])])
            self.fields.update((name, self._field_or_fault(name, self.missing)) for name in fresh)

    def _field_or_fault(self, name: str, missing: frozenset[str]) -> Field | InputError:
        if isinstance(cells := self.survey.cells[name], InputError):
            return cells
        try:
            return field_of(name, [*self.rows.categories.get(name, ()), *cells], missing, self.rows, self.options)
        except InputError as error:
            found = error.cause.holes.get("found")
            return error.at(found and self.rows.place(name, found))

    def field(self, column: Variable) -> Field:
        """A word such as null is not missing where the problem lists it among the column's values."""
        self.read([column.name])
        field = self.fields[column.name]
        if self.options.missing is None and (values := MISSING.intersection(column.values)):
            field = self._field_or_fault(column.name, MISSING - values)
        if isinstance(field, InputError):
            raise InputError(field.cause, field.hint, field.place)
        return field

    def _cells(self, name: str) -> Counter[str]:
        return cells if isinstance(cells := self.survey.cells[name], Counter) else Counter()

    def drops_more(self, columns: Sequence[Variable], more: Sequence[Variable]) -> bool:
        """Whether a row that has all of the first columns lacks one of the others."""
        others = [column for column in more if column not in columns]
        if not (gappy := [c for c in others if not self.field(c).labels.keys() >= self._cells(c.name).keys()]):
            return False
        known = [self.field(column).labels for column in (*columns, *gappy)]
        for batch in self.survey.groups([column.name for column in (*columns, *gappy)]):
            for key, _ in batch:
                present = [cell in labels for cell, labels in zip(key, known, strict=True)]
                if all(present[: len(columns)]) and not all(present):
                    return True
        return False

    def tally(self, cells: Cells) -> Tally:
        names = [column.name for column in cells.columns]
        weight = None if self.weight in names else self.weight
        if self.options.missing is None and (outline := self.sample.outline()):
            cause = Text("a blank under {name} could repeat the label above it, or be missing", name=outline)
            raise fill_in_or_missing(cause, self.rows, self.options, self.rows.place(outline, ""))
        if self.options.weight is None and not self.weight:
            refuse_unweighted_groups(self.sample, names, self.options)
        positions = [self.field(column).positions(column) for column in cells.columns]
        if weight:
            require_one_kind_of_comma(list(map(tidy, self._cells(weight))), self.rows.decimal_comma)
        weight_of = lru_cache(MOST_VALUES)(self._weight_of)
        counts: dict[Cell, Weight] = dict.fromkeys(cells.every_cell(), 0)
        rows, dropped, lacking = 0, 0, set[str | None]()
        for batch in self._groups(cells.columns, weight):
            for key, count in batch:
                places = zip(cells.columns, positions, key, strict=False)
                outcome = {column: known[cell] for column, known, cell in places if cell in known}
                each = weight_of(key[-1]) if weight else 1
                rows += count
                if len(outcome) < len(names) or each is None:
                    if any(cell not in self._cells(name) for name, cell in zip(names, key, strict=False)):
                        cause = Text("these records have changed since they were first read")
                        raise InputError(cause, Text("make the problem again"))
                    dropped += count
                    lacking.update(column.name for column in cells.columns if column not in outcome)
                    lacking.add(weight if each is None else None)
                elif each:
                    cell = cells.cell(outcome)
                    counts[cell] = counts.get(cell, 0) + count * each
            if len(counts) > MOST_COUNTS:
                hint = Text("the limit is {limit}; ask about fewer columns at once", limit=MOST_COUNTS)
                raise InputError(Text("this task tells too many kinds of row apart"), hint)
        if weight:
            self._refuse_totals(cells, counts)
        lacked = [name for name in self.rows.columns if name in lacking]
        return Tally(dict(sorted(counts.items())), weight, rows, dropped, lacked)

    def _groups(self, columns: Sequence[Variable], weight: str | None) -> Iterator[Groups]:
        names = [column.name for column in columns]
        yield from self.survey.groups([*names, weight] if weight else names)
        # Where every column holds ticks, a row of blanks is an observation in which nothing happened.
        if not weight and all(self.field(column).mark for column in columns) and self.rows.blank_rows:
            self.read(list(self.columns))
            if all(isinstance(field, Field) and field.mark for field in self.fields.values()):
                if len(self.columns) == 1:
                    cause = Text("a blank row could be a row without a tick, or no row at all")
                    raise InputError(cause, Text("add a column that names each row"))
                yield [(("",) * len(names), self.rows.blank_rows)]

    @property
    def if_no_weight(self) -> Text:
        line = self.options.offer("weight", "none")
        return Text("if {name} is no weight, write\n    {line}", name=self.weight, line=line)

    def _weight_of(self, cell: str) -> Weight | None:
        if is_missing(text := tidy(cell), self.missing):
            return None
        try:
            if (figure := read_amount(text, self.rows.decimal_comma)) is None:
                cause = Text("the weight {found} is not a number", found=text[:200])
                raise InputError(cause, self.if_no_weight)
            if figure.value.top < 0:
                raise InputError(Text("the weight {found} is negative", found=text))
        except InputError as error:
            raise error.at(self.rows.place(self.weight or "", text)) from None
        if figure.is_unrounded and not self.unrounded:
            self.unrounded[text] = figure.value
        return figure.value.top if figure.value.bottom == 1 else figure.value.value

    def _refuse_totals(self, cells: Cells, counts: dict[Cell, Weight]) -> None:
        """A value such as Sum that has half of all the weight is likely to be the total of the others."""
        for place, column in enumerate(cells.listed):
            for at, label in enumerate(column.values):
                share = (
                    sum(n for cell, n in counts.items() if cell[place] == at) if is_total(label, self.options) else 0
                )
                if share and 2 * share == sum(counts.values()):
                    raise total_or_value([label], self.options, bool(self.margins), self.rows.place(column.name, label))
