"""Figures that must add up. Sums fill the gaps that they can, and one that fails becomes a fact that cannot hold."""

from collections import deque
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from ....language import Text
from ....terms.arithmetic import ONE, Num, Relation, number, total
from ....terms.numerals import exact_decimal
from ....theory.tools.writing import as_percentage

NEARLY = Fraction(1, 20)  # how far off a sum of rounded probabilities may be
Spot = tuple[int, int]  # a row and a column
Figures = dict[Spot, Num]  # those that are known


class Sum(NamedTuple):
    """The parts add up to the figure at `whole`, or with none to 1. `at_most` leaves room for parts not listed."""

    parts: Sequence[Spot]
    whole: Spot | None
    what: Text
    at_most: bool = False


class Clash(NamedTuple):
    statement: Relation
    what: Text
    sentence: Text


def like(value: Fraction, models: Sequence[Num]) -> Num:
    """A number that was worked out, spelled as those that it came from."""
    if any(model.text.endswith("%") for model in models) and (percentage := as_percentage(value)):
        return percentage
    is_decimal = value.denominator > 1 and any(model.text for model in models)
    return number(value, (is_decimal and exact_decimal(value, 20)) or "")


def added(parts: Sequence[Num]) -> Num:
    common = lcm(*{part.bottom for part in parts})
    return like(Fraction(sum(part.top * (common // part.bottom) for part in parts), common), parts)


def fill(figures: Figures, sums: Sequence[Sum]) -> list[Spot]:
    """Work out each figure that is the only gap in a sum. Returns where they are."""
    watching: dict[Spot, list[int]] = {}
    gaps = [{spot for spot in (*one.parts, one.whole) if spot and spot not in figures} for one in sums]
    for at, spots in enumerate(gaps):
        if sums[at].whole:
            for spot in spots:
                watching.setdefault(spot, []).append(at)
    filled, ready = [], deque(at for at, spots in enumerate(gaps) if len(spots) == 1 and sums[at].whole)
    while ready:
        at = ready.popleft()
        if not gaps[at]:
            continue
        (gap,), (parts, whole, *_) = gaps[at], sums[at]
        known = [figures[spot] for spot in parts if spot != gap]
        value = added(known)
        if whole and gap != whole:
            value = like(figures[whole].value - value.value, [*known, figures[whole]])
        if value.top >= 0:
            figures[gap] = value
            filled.append(gap)
            for other in watching[gap]:
                gaps[other].remove(gap)
                if len(gaps[other]) == 1:
                    ready.append(other)
    return filled


def clashes(figures: Figures, sums: Iterable[Sum]) -> Iterable[Clash]:
    for parts, whole, what, at_most in sums:
        known = [figures[spot] for spot in parts if spot in figures]
        if not known or (whole and whole not in figures):
            continue
        found, wanted = added(known), figures[whole] if whole else ONE
        if at_most or len(known) < len(parts):
            if found.value > wanted.value:
                sentence = Text(
                    "The sum of {what} is {found}, which is more than {wanted}.", what=what, found=found, wanted=wanted
                )
                yield Clash(Relation("<=", total(known), wanted), what, sentence)
        elif found.value != wanted.value:
            sentence = Text("The sum of {what} is {found}, not {wanted}.", what=what, found=found, wanted=wanted)
            yield Clash(Relation("=", total(known), wanted), what, sentence)
