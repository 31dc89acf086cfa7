"""How records were read: what holds for the whole file, said once, and then what each task counted."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from ....language import Joined, Text
from ....problem.facts import Reading
from ....terms.arithmetic import Num, number
from ....terms.base import Term
from ....terms.events import Variable, YesNo
from ....terms.numerals import exact_decimal
from ..numbers import unrounding_remarks
from .cells import Cells
from .dataset import Dataset, Tally, Weight
from .fields import Field
from .observations import GridRows

FEW = 10  # records with no more rows or columns are printed whole
Shown = Term | Text | str


class Account:
    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.small = _whole(data)
        self._told: set[str] = set()
        self._explained: set[str] = set()
        self._plain: dict[tuple[str, ...], Reading] = {}

    def of_file(self) -> Reading:
        data = self.data
        if data.options.transposed:
            sentences = [Text("In {source}, each column is one record.", source=data.rows.name)]
        else:
            sentences = [Text("In {source}, each row is one record.", source=data.rows.name)]
        if data.weight:
            sentences.append(Text("Its weight is given by {name}.", name=data.weight))
        else:
            sentences.append(Text("Each counts once."))
        if data.margins:
            sentences.append(Text("Set aside as totals: {names}.", names=Joined(dict.fromkeys(data.margins.values()))))
        remarks = list(self._remarks(data.fields))
        self._explained.update(data.fields)
        self._told.update(map(str, remarks))
        heads, *rows = self.small or [()]
        return Reading([*sentences, *remarks], heads, rows)

    def _remarks(self, names: Iterable[str]) -> Iterator[Text]:
        fields = [field for name in names if isinstance(field := self.data.fields[name], Field)]
        for mark in dict.fromkeys(field.mark for field in fields if field.mark):
            marked = Joined(field.variable for field in fields if field.mark == mark)
            yield Text("For {names}, {mark} means yes and a blank means no.", names=marked, mark=mark)
        if truths := [field.variable for field in fields if isinstance(field.variable, YesNo) and not field.mark]:
            yield Text("For {names}, true means yes and false means no.", names=Joined(truths))
        yield from (field.remark for field in fields if field.remark)
        yield from unrounding_remarks(self.data.unrounded)
        yield from self.data.rows.remarks()

    def of_task(self, cells: Cells, tally: Tally) -> Reading:
        if tally.dropped:
            kept = Text(
                "Dropped for lack of {names}: {dropped} of the {count} records.",
                names=Joined(tally.lacking, Text(" or ")),
                dropped=tally.dropped,
                count=tally.rows,
            )
        else:
            kept = Text("Records: {count}, with none dropped.", count=tally.rows)
        sentences = [kept]
        if self.data.weight and not tally.weight:
            sentences.append(Text("Each counts once."))
        if tally.dropped or tally.weight:
            sentences.append(
                Text("Counts are out of a total of {total}.", total=as_numeral(sum(tally.counts.values())))
            )
        fresh = [column.name for column in cells.columns if column.name not in self._explained]
        sentences += (remark for remark in self._remarks(fresh) if str(remark) not in self._told)
        if self.small:
            # Tasks that say the same share one reading, which a page then prints once.
            return self._plain.setdefault(tuple(map(str, sentences)), Reading(sentences))
        return Reading(sentences, *_shown(cells, tally))


def _whole(data: Dataset) -> Sequence[Sequence[str]]:
    """The header and the rows of a file as they are written, if a reader could count them."""
    columns = [[name, *cells] for name, cells in data.rows.sample.items()]
    if not isinstance(data.rows, GridRows) or max(len(columns), len(columns[0]) - 1) > FEW:
        return ()
    return columns if data.options.transposed else list(zip(*columns, strict=True))


def as_numeral(count: Weight) -> Num:
    return number(count, (count.denominator > 1 and exact_decimal(Fraction(count), 20)) or "")


def _shown(cells: Cells, tally: Tally) -> tuple[list[Shown], list[list[Shown]]]:
    """The counts, as a two-way table where they make a small one."""
    if len(cells.listed) == 2 and cells.every_cell() and len(cells.listed[1].values) <= FEW:
        down, across = cells.listed
        places = range(len(across.values))
        rows = [
            [_label(down, row), *(as_numeral(tally.counts[row, at]) for at in places)]
            for row in range(len(down.values))
        ]
        return [f"{down.name} \\ {across.name}", *(_label(across, at) for at in places)], rows
    rows = [
        [*map(_label, cells.listed, cell), *([cells.tested(cell)] if cells.tests else []), as_numeral(count)]
        for cell, count in tally.counts.items()
    ]
    return [*cells.listed, *([Text("case")] if cells.tests else []), Text("count")], rows


def _label(column: Variable, position: int) -> Shown:
    return (Text("yes"), Text("no"))[position] if isinstance(column, YesNo) else column.values[position]
