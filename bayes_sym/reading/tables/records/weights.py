"""Whether each row is one observation or a group of them, and which column then says how many."""

import re
from collections.abc import Collection, Sequence
from math import isclose

from ....language import InputError, Joined, Run, Text
from ...syntax.line import suggestion
from ..options import Options, written
from .sample import Sample

MOST_CANDIDATES = 20  # columns that are tried as the weight
# These are the weight in any file.
_ALWAYS = re.compile(r"(?i:freq|frequency|count)|n|频数|人数")
# These count rows, so they are the weight of grouped data, and in doubt in any other.
_COUNT = re.compile(
    r"(?i:counts|cnt|freqs|frequencies|tally|count(?:_star|_all)?(?:\(\W*\d?\))?|count (?:of|-) .*|proportion"
    r"|rel(?:ative|\.)?[ _]freq\w*)|N|计数(?:项[:：].*)?|频次|频率|人次|例数|权重|頻數|人數"
    r"|(?i:count|freq|frequency|频数|人数) ?[(（].*[)）]"
)
# These may also be something that was measured. The first three are what pandas and Polars write.
_MAYBE = re.compile(
    r"size|len|0|f|(?i:num|number|total|occurrences|times"
    r"|(?:(?:number|no\.?) of )?(?:cases|people|persons|students|patients|respondents)"
    r"|prop|share|percent(?:age)?|pct|%|p|prob|probability)|\w*人数|数量|次数|个数|天数|件数|比例|占比|百分比|概率"
)
_SHARE = re.compile(r"(?i:pro[pb]|share|perc|pct|%|p$|rel)|.*[率比]")  # which of those are not counts


def named_weight(sample: Sample, options: Options) -> str | None:
    """The column that the line names, or that is the weight whatever the rows are like."""
    columns = sample.rows.columns
    if options.weight and options.weight not in columns:
        raise InputError(Text("there is no column {name}", name=options.weight), suggestion(options.weight, columns))
    if options.weight is not None:
        return options.weight or None
    found = [name for name in filter(_ALWAYS.fullmatch, columns) if sample.has_a_number(name)]
    found = [name for name in found if not sample.counts_up(name)]
    if len(found) > 1:
        raise _in_doubt(Text("{names} could each be the weight", names=Joined(found)), found, options)
    return found[0] if found else None


def weight_of_groups(sample: Sample) -> str | None:
    """In grouped data, the one column whose name says that it is the weight. Counts go before shares."""
    found = []
    for name in filter(_is_named, sample.rows.columns):
        if _COUNT.fullmatch(name):
            is_grouped = _never_repeat(sample, name) or sample.is_unique(_others(sample, name))
        else:
            is_grouped = _never_repeat(sample, name) and not _describes_individuals(sample, name)
        if is_grouped and _fits(sample, name) and not sample.counts_up(name):
            found.append(name)
    found = [name for name in found if not _SHARE.match(name)] or found
    return found[0] if len(found) == 1 else None


def refuse_unweighted_groups(sample: Sample, used: Collection[str], options: Options) -> None:
    """Rows count once only where no column that the task leaves alone could say how many they are."""
    unused = [name for name in sample.rows.columns if name not in used and sample.has_a_number(name)]
    for name in unused:
        if _ALWAYS.fullmatch(name) or _COUNT.fullmatch(name) or _ends_a_group_by(sample, name):
            cause = Text("the column {name} could be each row's weight, or a variable", name=name)
            raise _in_doubt(cause, [name], options)
    is_summary = list(used) == [name for name in sample.rows.columns if not sample.numbers(name)] and len(used) == 1
    found = []
    for name in list(filter(sample.numbers, unused))[:MOST_CANDIDATES]:
        numbers = set(sample.numbers(name) or ()) - {None}
        is_count = _are_counts(sample, name) and not numbers <= {0, 1}
        could_weigh = is_summary or is_count or _are_shares(sample, name) or _is_named(name)
        if could_weigh and len(numbers) > 1 and not sample.is_id(name) and _never_repeat(sample, name, used):
            found.append(name)
    if found:
        cause = Text("no labels repeat, so each row could be one observation, or as many as {name} says", name=found[0])
        raise _in_doubt(cause, found[:3], options)


def _is_named(name: str) -> bool:
    return bool(_COUNT.fullmatch(name) or _MAYBE.fullmatch(name))


def _fits(sample: Sample, name: str) -> bool:
    return _are_shares(sample, name) if _SHARE.match(name) else _are_counts(sample, name)


def _are_counts(sample: Sample, name: str) -> bool:
    numbers = sample.numbers(name)
    return bool(numbers) and all(number > 0 and number.is_integer() for number in numbers or () if number)


def _are_shares(sample: Sample, name: str) -> bool:
    numbers = list(filter(None, sample.numbers(name) or ()))
    if len(numbers) < 2 or min(numbers) < 0:
        return False
    total = sum(numbers)
    return (
        isclose(total, 1, rel_tol=0.02)
        or isclose(total, 100, rel_tol=0.005)
        or (total < 1 and not sample.rows.is_whole)
    )


def _others(sample: Sample, weight: str, used: Collection[str] = ()) -> list[str]:
    """The columns that tell groups apart. One that runs 1, 2, 3 is an id only until a task asks about it."""
    return [name for name in sample.cells if name != weight and (name in used or not sample.is_id(name))]


def _never_repeat(sample: Sample, weight: str, used: Collection[str] = ()) -> bool:
    """Whether the labels never repeat in combination. Numbers are labels where they are codes, or head a tally."""
    others = [name for name in _others(sample, weight, used) if not (sample.numbers(name) and sample.is_named_id(name))]
    labels = [name for name in others if not sample.numbers(name) or sample.runs(name)]
    if labels and sample.is_unique(labels):
        return True
    if keys := [name for name in others if name in labels or sample.is_code(name)]:
        return sample.is_dense(keys) and sample.is_unique(keys)
    return any(map(sample.rises, others)) if others else _is_named(weight) and len(sample.cells) > 1


def _describes_individuals(sample: Sample, weight: str) -> bool:
    """Whether the rows have names, or numbers that are neither labels nor counts."""
    others = _others(sample, weight)
    is_measured = any(sample.numbers(name) and not (sample.is_code(name) or _is_named(name)) for name in others)
    return (is_measured and len(others) > 1) or _has_names(sample)


def _has_names(sample: Sample) -> bool:
    return any(sample.is_named_id(name) and not sample.numbers(name) for name in sample.rows.columns)


def _ends_a_group_by(sample: Sample, name: str) -> bool:
    """Whether a last column with a count's name follows labels and whole numbers in which no two rows agree."""
    if name != sample.rows.columns[-1] or not _MAYBE.fullmatch(name) or not _fits(sample, name) or _has_names(sample):
        return False
    others = _others(sample, name)
    return all(_are_counts(sample, other) for other in others if sample.numbers(other)) and sample.is_unique(others)


def _in_doubt(cause: Text, names: Sequence[str], options: Options) -> InputError:
    lines = [Run("\n    ", options.offer("weight", written(name))) for name in names]
    hint = Text(
        "for groups, write{lines}\n  and to count each row once,\n    {once}\n  or read a summary with table:",
        lines=Run(*lines),
        once=options.offer("weight", "none"),
    )
    return InputError(cause, hint)
