"""The grid of natural frequencies: 100 days, 61 with a run, 4 of those in rain."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, lcm
from typing import NamedTuple

from ....language import Run, Text
from ....terms.arithmetic import number
from ....terms.events import OMEGA, Each, Event, Not, conjunction, opposite
from ....terms.quantities import free_indices
from ..givens import sentences
from ..model import Drawing, Grid, Inline, Label, Mark, Outline, Paragraph, Plain, Shape
from .subject import CannotDraw, Subject, require_few, require_width

MOST_DOTS = 2000
ROOM = 42  # ems, within which the key stands beside the grid
ROUND_TOTALS = (100, 1000)


class _Look(NamedTuple):
    shape: str
    colour: str
    is_filled: bool
    sign: str  # in a terminal


_FILLED = [
    _Look("square", "blue", True, "■"),
    _Look("circle", "orange", True, "●"),
    _Look("triangle", "green", True, "▲"),
    _Look("diamond", "red", True, "◆"),
]
_MISSED, _REST = _Look("square", "blue", False, "□"), _Look("circle", "rule", False, "·")


def frequency_grid(subject: Subject) -> Drawing:
    groups = _groups(subject)
    shares = [subject.share(event) for event, _ in groups]
    sizes = [fact.population.size for fact in subject.facts if fact.population]
    counts = whole_counts(shares, sizes)
    if counts is None:
        raise CannotDraw(
            Text("one group is too rare to show among {total} cases", total=ROUND_TOTALS[-1]),
            *_table(subject, groups, shares),
        )
    total = sum(counts)
    caption = _caption(
        subject, counts, is_exact=all(count == share * total for count, share in zip(counts, shares, strict=True))
    )
    across = 10 if total <= 100 else 20 if total <= 400 else 40 if total <= 1000 else 50
    pitch, rows = min(1.3, 23 / across), ceil(total / across)
    figures = max(subject.width(str(count)) for count in counts)
    dots_width, key_width = min(across, total) * pitch, 2 + figures + max(subject.width(event) for event, _ in groups)
    left, top = (dots_width + 1.5, 0.0) if dots_width + key_width < ROOM else (0.0, rows * pitch + 0.6)
    shapes: list[Shape] = []
    key: list[list[Inline]] = []
    first = 0
    for row, ((event, look), count) in enumerate(zip(groups, counts, strict=True)):
        centres = [((at % across + 0.5) * pitch, (at // across + 0.5) * pitch) for at in range(first, first + count)]
        first, y, fill = first + count, top + 0.65 + 1.6 * row, look.colour if look.is_filled else None
        colour = "faint" if look is _REST else look.colour
        if count:
            shapes.append(Mark(centres, look.shape, pitch * (0.2 if look is _REST else 0.36), colour, fill))
        shapes += [Mark([(left + 0.4, y)], look.shape, 0.24 if look is _REST else 0.4, colour, fill)]
        shapes += [Label((left + 1.3 + figures, y), str(count), "end"), Label((left + 2 + figures, y), event)]
        key.append([look.sign, str(count).rjust(len(str(max(counts)))), event])
    width = max(dots_width, left + key_width)
    require_width(width)
    signs = [look.sign for (_, look), count in zip(groups, counts, strict=True) for _ in range(count)]
    dots = [[Run(" ".join(signs[at : at + across]))] for at in range(0, total, across)]
    plain: list[Plain] = [
        Outline(dots, subject.spelling),
        Outline(key, subject.spelling),
        Paragraph(caption, subject.spelling),
    ]
    return Drawing(width, max(rows * pitch, top + 1.6 * len(groups)), shapes, plain, caption, subject.spelling)


def _groups(subject: Subject) -> list[tuple[Event, _Look]]:
    """The cases with the condition come first, and are filled."""
    event, given = subject.asked.parts
    if free_indices(given) or (free_indices(event) and not isinstance(event, Each)):
        raise CannotDraw(Text("its task is not one probability"))
    if given is OMEGA and not isinstance(event, Each):
        return [(event, _FILLED[0]), (opposite(event), _REST)]
    cases = event.over.cases if isinstance(event, Each) else event.cases
    require_few(len(cases), len(_FILLED))
    filled = [(_both(case, given), look) for case, look in zip(cases, _FILLED, strict=False)]
    if given is OMEGA:
        return filled
    if len(cases) == 2:
        hollow = [(_both(case, opposite(given)), look) for case, look in zip(cases, (_MISSED, _REST), strict=True)]
        try:
            subject.share(hollow[0][0])
            return filled + hollow
        except CannotDraw:
            pass  # the facts say nothing of how the other cases divide
    return [*filled, (opposite(given), _REST)]


def _both(first: Event, second: Event) -> Event:
    """A negation goes last: "not D and T" could be misread."""
    return conjunction(sorted([first, second], key=lambda event: isinstance(event, Not)))


def whole_counts(shares: Sequence[Fraction], sizes: Sequence[int] = ()) -> list[int] | None:
    """Exact counts if a grid can hold them. Else rounded ones that keep their total and leave no group empty."""
    least = lcm(*(share.denominator for share in shares))
    for total in (*sizes, *ROUND_TOTALS, least * max(1, 100 // least // 10 * 10)):
        if total % least == 0 and total <= MOST_DOTS:
            return [int(share * total) for share in shares]
    total = ROUND_TOTALS[-1]
    counts = [floor(share * total) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda at: counts[at] - shares[at] * total)
    for at in by_remainder[: total - sum(counts)]:
        counts[at] += 1
    return counts if all(count or not share for count, share in zip(counts, shares, strict=True)) else None


def _caption(subject: Subject, counts: Sequence[int], is_exact: bool) -> Inline:
    (event, given), total = subject.asked.parts, sum(counts)
    if given is OMEGA and isinstance(event, Each):
        sentence = Text("{total} cases in all.", total=total)
    elif given is OMEGA or isinstance(event, Each):
        counted, groups = (given, len(event.over.cases)) if isinstance(event, Each) else (event, 1)
        count = sum(counts[:groups])
        sentence = Text("Of {total} cases, {event} holds in {count}.", total=total, count=count, event=counted)
    else:
        sentence = Text(
            "Of {total} cases, {given} holds in {count}, and {event} in {both} of those.",
            total=total,
            count=sum(counts[:2]),
            given=given,
            both=counts[0],
            event=event,
        )
    return sentence if is_exact else sentences([sentence, Text("The counts are rounded.")])


def _table(subject: Subject, groups: Sequence[tuple[Event, _Look]], shares: Sequence[Fraction]) -> list[Grid]:
    """The natural frequencies without the picture, where they are of a size to read."""
    least = lcm(*(share.denominator for share in shares))
    total = next((10**power for power in range(13) if 10**power % least == 0), least)
    rows = [[event, number(share * total)] for (event, _), share in zip(groups, shares, strict=True)]
    return (
        [Grid(["", Text("cases")], rows, [Text("total"), number(total)], subject.spelling)] if total <= 10**12 else []
    )
