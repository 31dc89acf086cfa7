"""Which rows, or which columns, are totals. Their numbers count as well as their names."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import isclose
from typing import NamedTuple

from ...language import InputError, Place, Text
from .options import Options, written

FEW_LINES = 6  # among no more, a sum's parts need not stand next to it
EXACT = 1e-12
Vector = Sequence[float | None]  # the cells of a row or a column

_TOTAL = re.compile(
    r"(?:(?:grand|row|col|column|marginal|overall|sub)[ _.-]?)?(?:totals?|sums?)(?: result)?(?: ?[(（].*[)）])?"
    r"|all|overall|[σ∑]|[行列]?[合总總小共][计計](?:结果)?|[总總]和",
    re.IGNORECASE,
)
_WORD_FOR_TOTAL = re.compile(
    r"(?<![a-z])(?:(?:sub)?totals?|sum|all|overall|altogether|margin(?:al)?s?|combined|gesamt|summe)(?![a-z])"
    r"|[Σ∑]|[合总總小共][计計]|[总總](?:和|.{0,4}[数數量])|[汇匯][总總]|全[部体體]|一共",
    re.IGNORECASE,
)


def is_total(name: str, options: Options) -> bool:
    """Whether the name is that of a total whatever the numbers are, so that a wrong total is caught."""
    if options.totals is None or name in options.totals:
        return bool(options.totals and options.totals[name])
    return bool(_TOTAL.fullmatch((name if name.isascii() else name.replace(" ", "")).rstrip(":：.")))


def may_be_total(name: str, options: Options) -> bool:
    """Whether the name leaves it to the numbers: Total days is a total, and Total loss is a value."""
    return is_total(name, options) or (not is_value(name, options) and bool(_WORD_FOR_TOTAL.search(name)))


def is_value(name: str, options: Options) -> bool:
    """Whether the line says that it is no total."""
    return options.totals is None or options.totals.get(name) is False


class Totals(NamedTuple):
    """Positions of lines. The doubtful are among the values, for want of a word from the user."""

    values: list[int]
    total: int | None
    subtotals: list[int]
    doubtful: list[int]

    @property
    def set_aside(self) -> list[int]:
        return self.subtotals if self.total is None else [*self.subtotals, self.total]


def find_totals(names: Sequence[str], lines: Sequence[Vector], options: Options, slack: float = EXACT) -> Totals:
    named = dict.fromkeys(at for at, name in enumerate(names) if may_be_total(name, options))
    plain = [line for at, line in enumerate(lines) if at not in named]
    for at in list(named):
        is_subtotal = any(is_sum(lines[at], run, slack) for run in _runs(at, lines, named))
        if not (is_total(names[at], options) or (len(plain) > 1 and (is_subtotal or _covers(lines[at], plain)))):
            del named[at]
            plain.append(lines[at])
    total: int | None = None
    subtotals, doubtful = [], []
    for at in named:
        matches = agreement(lines[at], plain, slack)
        is_of_all = bool(matches) and all(matches)
        parts = (run for run in (*_runs(at, lines, named), *_subsets(plain, 2)) if len(run) < len(plain))
        if (is_of_all and total is not None) or (not is_of_all and any(is_sum(lines[at], run, slack) for run in parts)):
            subtotals.append(at)
        elif total is None and plain and (is_total(names[at], options) or 0 < len(matches) <= 2 * sum(matches)):
            total = at
        else:
            doubtful.append(at)
    values = [at for at in range(len(lines)) if at not in named or at in doubtful]
    return Totals(values, total, subtotals, doubtful)


def _runs(at: int, lines: Sequence[Vector], named: dict[int, None]) -> Iterator[list[Vector]]:
    """The lines on each side, as far as the next that is named like a total."""
    for step in (-1, 1):
        end = at + step
        while 0 <= end < len(lines) and end not in named:
            end += step
        if run := [lines[other] for other in range(at + step, end, step)]:
            yield run


def _subsets(lines: Sequence[Vector], least: int) -> Iterator[Sequence[Vector]]:
    sizes = range(least, len(lines) + 1) if len(lines) < FEW_LINES else ()
    return (group for size in sizes for group in combinations(lines, size))


def _covers(line: Vector, parts: Sequence[Vector]) -> bool:
    return all(cell is None or cell >= (part[at] or 0) for part in parts for at, cell in enumerate(line))


def agreement(line: Vector, parts: Sequence[Vector], slack: float = EXACT) -> list[bool]:
    """For each cell that is known, with all of those beside it, whether it is their sum."""
    return [
        isclose(cell, sum(filter(None, beside)), rel_tol=slack)
        for cell, *beside in zip(line, *parts, strict=True)
        if cell is not None and None not in beside
    ]


def is_sum(line: Vector, parts: Sequence[Vector], slack: float = EXACT, least: int = 1) -> bool:
    matches = agreement(line, parts, slack)
    return len(matches) >= least and all(matches)


def unnamed_sums(lines: Sequence[Vector], totals: Totals, slack: float) -> list[int]:
    """The values of two or more cells, each the sum of at least two others. A total of them all clears them."""
    if totals.total is not None and is_sum(lines[totals.total], [lines[at] for at in totals.values], slack):
        return []
    filled = {at: lines[at] for at in totals.values if len(lines[at]) > 1 and any(lines[at])}
    others = list(filled.values())
    found = []
    for place, (at, line) in enumerate(filled.items()):
        if len(others) > FEW_LINES:
            groups = [_run_up_to(line, others, place, step, slack) for step in (-1, 1)]
        else:
            has_zeros = len(others) == 2 < len(totals.values)  # the second part may be all zeros
            groups = list(_subsets(others[:place] + others[place + 1 :], 1 if has_zeros else 2))
        if any(is_sum(line, group, slack, least=2) for group in groups if group):
            found.append(at)
    return found


def _run_up_to(line: Vector, lines: Sequence[Vector], at: int, step: int, slack: float) -> Sequence[Vector]:
    """The two or more lines on one side that fit into this one. They wrap round, for a total in the middle."""
    left, run = (1 + slack) * sum(filter(None, line)), []
    for distance in range(1, len(lines)):
        other = lines[(at + step * distance) % len(lines)]
        left -= sum(part for cell, part in zip(line, other, strict=True) if part and cell is not None) or left / 2
        if left < 0:
            break
        run.append(other)
    return run if len(run) > 1 else []


def total_or_value(names: Sequence[str], options: Options, has_other: bool, place: Place | None) -> InputError:
    """`has_other` tells of a total that is not in doubt, which `totals none` would turn into a value."""
    names = list(dict.fromkeys(names))[:20]
    if (options.totals or {}).get(names[0]):
        return InputError(Text("{label} is not the sum of any rows or columns beside it", label=names[0]), place=place)

    def line(are_totals: bool) -> str:
        choices = (options.totals or {}) | dict.fromkeys(names, are_totals)
        if not has_other and not any(choices.values()):
            return options.offer("totals", "none")
        return options.offer("totals", ", ".join(("" if so else "not ") + written(n) for n, so in choices.items()))

    hint = Text("for a total, write\n    {total}\n  and for a value,\n    {value}", total=line(True), value=line(False))
    return InputError(Text("{label} could be a total, or a value", label=", ".join(names)), hint, place)
