"""A chain as one writes it on a board: the arithmetic of a line stays on that line, as far as there is room."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import cast

from ...explain.items import Shown
from ...language import Text
from ...terms.arithmetic import Num, Quantity, Relation
from ...terms.base import Term, subterms
from ...terms.quantities import measures
from ...theory.tools.reasons import together
from ...theory.tools.writing import terms_shown

WIDEST_ROW = 72  # in columns of text, as are the rest
WIDEST_WITH_REASON = 96
WIDEST_LEFT = 36  # a longer left side has a line of its own
LONGEST_FORMULA = 260  # a longer one is left out, and its reason goes with its numbers
LONGEST_NUMBER = 10**9  # above or below the line, in a stage that only helps the reader along

Row = list[Shown]  # the first has the reason for all


def right_of(step: Shown) -> Quantity:
    return cast(Relation, step.line.claim).right


def packed(steps: Sequence[Shown], width: Callable[[Term | Text], int], margin: int, tail: int = 0) -> list[Row]:
    """For equations with one left side. `margin` and `tail` are the widths of what stands before and after them."""
    sizes = {id(step): 3 + width(right_of(step)) for step in steps}
    sizes[id(steps[-1])] += tail
    left = margin + width(cast(Relation, steps[0].line.claim).left)
    longest_reason = max((width(step.line.reason) for step in steps if step.line.reason), default=0)
    hanging = left if left <= WIDEST_LEFT else margin + 3
    # The reasons stand to the right of the widest line, so any line may be as wide as one that has to be.
    needed = hanging + max(sizes[id(step)] for step in steps if step.line.rule != "arithmetic" or step is steps[0])
    room = min(WIDEST_ROW, max(WIDEST_WITH_REASON - longest_reason, needed))

    def fits(row: Row, indent: int = hanging) -> bool:
        return indent + sum(sizes[id(step)] for step in row) <= room

    stages = [step for step, after in pairwise(steps) if _is_stage(step, after)]
    kept = [step for step in steps if not any(step is stage for stage in stages)]
    helpful = [step for step in steps if step in kept or _has_short_numbers(step)]
    if all(map(_goes_on, steps[1:])):
        # The whole chain on one line. It may lose its stage only if it has no formula to be set apart from.
        for row in (helpful, *([] if measures(right_of(steps[0])) else [kept])):
            reason = together((step.line.reason for step in row[1:]), main=row[0].line.reason)
            if fits(row, left) and (not reason or width(reason) <= max(longest_reason, WIDEST_WITH_REASON - room)):
                return [_with_reason(row, reason)]
    rows: list[Row] = []
    for at, step in enumerate(helpful):
        rest = helpful[at : at + 2] if step not in kept else [step]
        if step not in kept and not fits(rest) and not terms_shown(right_of(step)):
            continue
        if rows and step.line.reason is None and step.line.rule == "arithmetic" and fits([*rows[-1], *rest]):
            rows[-1].append(step)
        elif step.line.rule == "substitute" and rows and sizes[id(rows[-1][0])] > LONGEST_FORMULA:
            rows[-1] = _with_reason([step], together([step.line.reason], main=rows[-1][0].line.reason))
            sizes[id(rows[-1][0])] = sizes[id(step)]
        else:
            rows.append([step])
    return rows


def _is_stage(step: Shown, after: Shown) -> bool:
    return step.line.rule == after.line.rule == "arithmetic" and step.line.reason is None


def _has_short_numbers(step: Shown) -> bool:
    numerals = (part for part in subterms(right_of(step)) if isinstance(part, Num))
    return all(max(abs(part.top), part.bottom) < LONGEST_NUMBER for part in numerals)


def _goes_on(step: Shown) -> bool:
    return step.line.rule == "substitute" or step.line.reason is None


def _with_reason(row: Row, reason: Text | None) -> Row:
    return [row[0]._replace(line=row[0].line._replace(reason=reason)), *row[1:]]
