"""The probability tree, with the paths of the task marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from ....kernel.diagram import diagram
from ....language import Run, Text
from ....terms.arithmetic import ZERO, Num, Quantity
from ....terms.events import OMEGA, Conditionable, Event, conjunction
from ....terms.quantities import Prob, free_indices
from ....theory.tools.writing import as_percentage, over_one_denominator
from ...formulas.notation import Notation
from ..model import Drawing, Inline, Label, Mark, Outline, Paragraph, Plain, Shape, Stroke
from .levels import MOST_BRANCHES, MOST_LEVELS, candidates
from .subject import CannotDraw, Subject, require_width

MOST_PATHS = 32
TALLEST = 50  # ems
ELBOW = 2.2  # the run of a branch's slanting piece
OTHER, CONDITION, WANTED = range(3)
_STROKES = {OTHER: ("faint", 0.05, ()), CONDITION: ("orange", 0.17, (0.55, 0.25)), WANTED: ("blue", 0.17, ())}
_SIGNS = {OTHER: "", CONDITION: "○", WANTED: "●"}


@dataclass
class _Branch:
    event: Event
    chance: Quantity
    children: "list[_Branch]"
    whole: Quantity = ZERO  # the probability of a path that ends here
    role: int = OTHER
    y: float = 0


def tree(subject: Subject) -> Drawing:
    asked, refusals = subject.asked, []
    has_index = bool(free_indices(asked.event))
    marked: tuple[Event | None, Event | None]
    if free_indices(asked.given):
        marked = None, None
    elif asked.given is OMEGA:
        marked = None if has_index else asked.event, None
    else:
        marked = (asked.given, None) if has_index else (conjunction([asked.event, asked.given]), asked.given)
    for levels in candidates(asked, subject.statements):
        try:
            sizes = [len(level.cases) for level in levels]
            if len(levels) > MOST_LEVELS or prod(sizes) > MOST_PATHS or max(sizes) > MOST_BRANCHES + 4:
                raise CannotDraw(Text("it would have too many paths to read"))
            return _drawing(subject, _grow(subject, levels, [], *marked), len(levels), *marked)
        except CannotDraw as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _grow(
    subject: Subject, levels: Sequence[Conditionable], path: list[Event], wanted: Event | None, condition: Event | None
) -> list[_Branch]:
    branches = []
    for case in levels[0].cases:
        chance, so_far = subject.value(Prob(case, conjunction(path))), conjunction([*path, case])
        branch = _Branch(case, chance, [])
        is_possible = not (isinstance(chance, Num) and chance.top == 0)
        if levels[1:] and is_possible:
            branch.children = _grow(subject, levels[1:], [*path, case], wanted, condition)
            branch.role = max(child.role for child in branch.children)
        else:
            branch.whole = subject.value(Prob(so_far))
            if is_possible:
                branch.role = (
                    WANTED if _implies(so_far, wanted) else CONDITION if _implies(so_far, condition) else OTHER
                )
        branches.append(branch)
    for branch, chance in zip(branches, _alike([branch.chance for branch in branches]), strict=True):
        branch.chance = chance
    return branches


def _alike(values: Sequence[Quantity]) -> Sequence[Quantity]:
    """Numbers that add up to 1 in one spelling, so that they are seen to: 4/20 and 16/20, or 90% and 10%."""
    numerals = [value for value in values if isinstance(value, Num)]
    if len(numerals) < len(values):
        return values
    if any(n.text.endswith("%") for n in numerals):
        return [as_percentage(n.value) or n for n in numerals]
    if any(n.text for n in numerals):
        return values
    alike = over_one_denominator(numerals, max(1000, *(n.bottom for n in numerals)))
    return [alike.get(n, n) if n.value < 1 else n for n in numerals]


def _implies(path: Event, event: Event | None) -> bool:
    return event is not None and diagram(path) <= diagram(event)


def _numeral(value: Quantity) -> Inline:
    """A fraction is set with a slash, to fit along a branch."""
    return Notation(elide=True).show(value) if isinstance(value, Num) else value


def _walk(branches: Sequence[_Branch], depth: int = 0) -> Iterator[tuple[int, _Branch]]:
    for branch in branches:
        yield depth, branch
        yield from _walk(branch.children, depth + 1)


def _drawing(
    subject: Subject, roots: list[_Branch], depth: int, wanted: Event | None, condition: Event | None
) -> Drawing:
    everything = list(_walk(roots))
    leaves = [branch for _, branch in everything if not branch.children]
    pitch = min(2.0, TALLEST / len(leaves))
    for row, (leaf, whole) in enumerate(zip(leaves, _alike([leaf.whole for leaf in leaves]), strict=True)):
        leaf.y, leaf.whole = 2.4 + row * pitch, whole
    for _, branch in reversed(everything):
        if branch.children:
            branch.y = (branch.children[0].y + branch.children[-1].y) / 2
    starts, names = [0.2], []
    for level in range(depth):
        here = [branch for at, branch in everything if at == level]
        names.append(starts[-1] + ELBOW + max((subject.width(branch.chance) for branch in here), default=0) + 1.2)
        starts.append(names[-1] + max((subject.width(branch.event) for branch in here), default=0) + 0.6)
    head, wholes = Text("path probability"), starts[-1] + 1.8
    width = wholes + max(subject.width(head), *(subject.width(leaf.whole) for leaf in leaves))
    require_width(width)
    shapes: list[Shape] = [Label((wholes, 0.7), head, colour="faint")]

    def draw(branches: list[_Branch], level: int, x: float, y: float) -> None:
        for branch in sorted(branches, key=lambda branch: branch.role):
            start, end = starts[level], names[level]
            lead = [(x, y)] if start - x > 0.6 else []
            shapes.append(
                Stroke([*lead, (start, y), (start + ELBOW, branch.y), (end, branch.y)], *_STROKES[branch.role])
            )
            shapes.append(Label(((start + ELBOW + end) / 2, branch.y - 0.7), _numeral(branch.chance), "middle"))
            shapes.append(Label((end + 0.3, branch.y), branch.event))
            if branch.children:
                draw(branch.children, level + 1, end + 0.6 + subject.width(branch.event), branch.y)
                continue
            shapes.append(Label((wholes, branch.y), _numeral(branch.whole)))
            if branch.role != OTHER:
                colour = _STROKES[branch.role][0]
                shapes.append(
                    Mark([(wholes - 0.8, branch.y)], "circle", 0.28, colour, colour if branch.role == WANTED else None)
                )

    draw(roots, 0, starts[0], (roots[0].y + roots[-1].y) / 2)
    rest = condition if any(leaf.role == CONDITION for leaf in leaves) else None
    caption, key = _captions(wanted, rest)
    outline = Outline([["", Text("branch"), head], *_outline(roots, "")], subject.spelling)
    plain: list[Plain] = [outline, *([Paragraph(key, subject.spelling)] if key else [])]
    return Drawing(width, leaves[-1].y + 0.8, shapes, plain, caption, subject.spelling)


def _captions(wanted: Event | None, condition: Event | None) -> tuple[Text, Text | None]:
    """For a page, and for a terminal."""
    if wanted is None:
        return Text("The probability of a path is the product along its branches."), None
    if condition is None:
        return Text("Bold paths: {wanted}.", wanted=wanted), Text("● marks {wanted}.", wanted=wanted)
    return (
        Text("Solid bold: {wanted}. Dashed: the other paths with {condition}.", wanted=wanted, condition=condition),
        Text("● marks {wanted}, and ○ the other paths with {condition}.", wanted=wanted, condition=condition),
    )


def _outline(branches: Sequence[_Branch], margin: str) -> Iterator[list[Inline]]:
    for branch in branches:
        is_last = branch is branches[-1]
        name = Run(margin + ("└─ " if is_last else "├─ "), branch.event)
        yield [name, branch.chance, "" if branch.children else Run(branch.whole, " " + _SIGNS[branch.role])]
        yield from _outline(branch.children, margin + ("   " if is_last else "│  "))
