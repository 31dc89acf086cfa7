"""Rows among records that are no observations: totals and averages."""

import re
from math import isclose

from ....language import InputError, Text
from ..options import Options
from ..totals import Vector, is_total, is_value, may_be_total, total_or_value
from .sample import Sample

_MEAN = re.compile(r"(?:mean|average|avg)\.?|平均[值数分]?|均值", re.IGNORECASE)


def margins(sample: Sample, options: Options) -> dict[int, str]:
    """The rows to set aside, with their names. One that may or may not be a total is refused."""
    labels = [name for name in sample.cells if sample.has_words(name)]
    stated = [name for name, is_so in (options.totals or {}).items() if is_so]
    if stated and not sample.rows.is_whole:
        raise InputError(Text("these records are too many to set a total aside"), Text("remove it from the file"))
    options.require_totals_among(cell for column in labels for cell in sample.cells[column])
    if not sample.rows.is_whole or options.totals is None:
        return {}
    marked: dict[int, tuple[str, str]] = {}  # each row's name, and the column that it stands in
    for column in labels:
        names = {cell for cell in set(sample.cells[column]) if may_be_total(cell, options)}
        marked |= {at: (cell, column) for at, cell in enumerate(sample.cells[column]) if cell in names}
    found = {at: marked.pop(at)[0] for at in list(marked) if marked[at][0] in stated}
    plain = [at for at in range(len(sample)) if at not in found and at not in marked]
    figures = [numbers for name in sample.cells if (numbers := sample.numbers(name)) and not sample.runs(name)]
    if marked and _are_margins(sample, options, marked, plain, figures):
        found |= {at: name for at, (name, _) in marked.items()}
    if len(plain) <= 2:
        return found
    for at in plain:
        name, column = next(((sample.cells[c][at], c) for c in labels if sample.cells[c][at]), ("", ""))
        has_blanks = not all(sample.cells[label][at] for label in labels)
        if _is_summary(name, at, plain, figures, least=1 if has_blanks else 2):
            if not name:
                cause = Text("record {number} is the sum of the others, so it could be a total", number=at + 1)
                hint = Text("name it Total, or keep it with\n    {line}", line=options.offer("totals", "none"))
                raise InputError(cause, hint)
            if sample.cells[column].count(name) == 1 and not is_value(name, options):
                raise total_or_value([name], options, bool(found), sample.rows.place(column, name))
    return found


def _are_margins(
    sample: Sample, options: Options, marked: dict[int, tuple[str, str]], plain: list[int], figures: list[Vector]
) -> bool:
    """Whether the rows that are named like totals add up as totals do. Subtotals count every row once more."""
    names = dict(marked.values())
    is_sure = all(is_total(name, options) and name.casefold() != "all" for name in names)
    sums = [(_sum(column, list(marked)), _sum(column, plain)) for column in figures]
    times = range(1, min(len(marked), 7 if is_sure else 1) + 1)
    agree = len(plain) > 1 and any(rest and isclose(own, rest * k) for own, rest in sums for k in times)
    if agree and is_sure and all(len({sample.cells[column][at] for at in plain}) > 1 for column in names.values()):
        return True
    last = len(sample) - 1
    name, column = marked.get(last) or next(iter(marked.values()))
    is_alone = last in marked and is_total(name, options) and sample.cells[column].count(name) == 1
    is_largest = any(numbers[last] == max(filter(None, numbers), default=0) for numbers in figures)
    if agree or (is_alone and (name.casefold() not in ("all", "sum") or (is_sure and is_largest))):
        raise total_or_value(list(names) if agree else [name], options, False, sample.rows.place(column, name))
    return False


def _is_summary(name: str, at: int, rows: list[int], figures: list[Vector], least: int) -> bool:
    """Whether the row is the sum of the others, or is named as their mean and is that."""
    is_mean = bool(_MEAN.fullmatch(name))
    if not (is_mean or at in (rows[0], rows[-1])):
        return False
    columns = [column for column in figures if not set(column) <= {0, 1, None}]  # ticks add up by chance
    known = [(cell, column) for column in columns if (cell := column[at]) is not None]
    if is_mean:
        return any(isclose(cell * len(rows), _sum(column, rows), rel_tol=0.01) for cell, column in known)
    return (
        len(known) >= least
        and any(cell for cell, _ in known)
        and all(isclose(2 * cell, _sum(column, rows)) for cell, column in known)
    )


def _sum(column: Vector, rows: list[int]) -> float:
    return sum(column[at] or 0 for at in rows)
