"""What is left of an event about a series once its first draw is known.

An outcome is a number: the place of a draw's value in a list. `after(node, outcome)` is the same node from the next
draw on. A node that is decided is True or False, and a wait that is over is True. Nodes are tuples, which hash quickly,
and `kind` keeps two classes apart.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from ..kernel.theorem import Signs, sign_of

Scores = tuple[Fraction | int, ...]  # a number for each outcome
Node = Any  # one of the classes below, or a bool


# Tests, which hold or fail at each draw


class Among(NamedTuple):
    mask: int
    kind: str = "among"


class Total(NamedTuple):
    """The sign of the running total less the bound, or with a modulus, of its remainder. It skips the first draws."""

    signs: Signs
    scores: Scores
    bound: Fraction | int
    skipped: int = 0
    modulus: int = 0
    kind: str = "total"


# Waits, which end at some draw or never


class Until(NamedTuple):
    test: Node
    kind: str = "until"


class Timer(NamedTuple):
    draws: int
    kind: str = "timer"


class Clock(NamedTuple):
    """A timer for h + extra draws, for any h. A draw takes it from h + 1 to h, so it looks the same."""

    extra: int
    kind: str = "clock"


class Delay(NamedTuple):
    wait: Node
    draws: int
    kind: str = "delay"


# Events


class Race(NamedTuple):
    """The sign of one wait less another. Two that never end are equal."""

    signs: Signs
    left: Node
    right: Node
    kind: str = "race"


class At(NamedTuple):
    """The test, at the draw where a timer or a clock ends."""

    wait: Node
    test: Node
    kind: str = "at"


class Residue(NamedTuple):
    wait: Node
    modulus: int
    wanted: frozenset[int]
    kind: str = "residue"


class Ends(NamedTuple):
    wait: Node
    does: bool
    kind: str = "ends"


class Junction(NamedTuple):
    """Of tests or events, "and" or "or". Of waits, the last or the first to end."""

    is_all: bool
    parts: frozenset[Node]
    kind: str = "junction"


def junction(is_all: bool, parts: Iterable[Node]) -> Node:
    left = frozenset(parts) - {is_all}
    if (not is_all) in left:
        return not is_all
    return Junction(is_all, left) if len(left) > 1 else next(iter(left), is_all)


def settled(total: Total) -> Node:
    """A total that only rises, or only falls, may be decided for good."""
    if total.modulus:
        return total._replace(bound=total.bound % total.modulus)
    now = -sign_of(total.bound)
    later = set(range(-1 if min(total.scores) < 0 else now, 2 if max(total.scores) > 0 else now + 1))
    return total if later & total.signs and later - total.signs else later <= total.signs


def holds(test: Node, outcome: int) -> bool:
    match test:
        case Among(mask):
            return bool(mask >> outcome & 1)
        case Total(signs, scores, bound, skipped, modulus):
            gap = (0 if skipped else scores[outcome]) - bound
            return sign_of(gap % modulus if modulus else gap) in signs
        case Junction(is_all, parts):
            return (all if is_all else any)(holds(part, outcome) for part in parts)
    return test


def after(part: Node, outcome: int) -> Node:
    match part:
        case Until(test):
            return holds(test, outcome) or (part if isinstance(test, Among) else Until(after(test, outcome)))
        case Race(signs, left, right):
            left, right = after(left, outcome), after(right, outcome)
            if left is True or right is True:
                return (right is True) - (left is True) in signs
            return Race(signs, left, right)
        case Junction(is_all, parts):
            return junction(is_all, [after(own, outcome) for own in parts])
        case Total(_, scores, bound, skipped):
            return (
                part._replace(skipped=skipped - 1) if skipped else settled(part._replace(bound=bound - scores[outcome]))
            )
        case Timer(draws):
            return draws == 1 or Timer(draws - 1)
        case Delay(wait, draws):
            return Timer(draws) if (wait := after(wait, outcome)) is True else Delay(wait, draws)
        case At(wait, test):
            if (wait := after(wait, outcome)) is True:
                return holds(test, outcome)
            return test if isinstance(test := after(test, outcome), bool) else At(wait, test)
        case Residue(wait, modulus, wanted):
            if (wait := after(wait, outcome)) is True:
                return 1 % modulus in wanted
            return Residue(wait, modulus, frozenset((own - 1) % modulus for own in wanted))
        case Ends(wait, does):
            return does if (wait := after(wait, outcome)) is True else Ends(wait, does)
    return part


def timed(part: Node, horizon: int) -> Node:
    """With a timer for each clock."""
    match part:
        case Clock(extra):
            return Timer(horizon + extra)
        case Junction(is_all, parts):
            return junction(is_all, [timed(own, horizon) for own in parts])
        case Race(signs, left, right):
            return Race(signs, timed(left, horizon), timed(right, horizon))
        case At() | Residue() | Ends() | Delay():
            return part._replace(wait=timed(part.wait, horizon))
    return part


def in_the_end(part: Node) -> bool | None:
    """How an event comes out if no test of a wait ever holds again. None if that does not say."""
    match part:
        case Race(signs, left, right):
            first, second = _length(left), _length(right)
            return (first > second) - (first < second) in signs
        case Ends(wait, does):
            return (_length(wait) < inf) == does
        case Junction(is_all, parts):
            found = set(map(in_the_end, parts))
            return (not is_all) if (not is_all) in found else None if None in found else is_all
    return part if isinstance(part, bool) else None


def is_bounded(wait: Node) -> bool:
    return _length(wait) < inf


def _length(wait: Node) -> float:
    match wait:
        case Timer(draws):
            return draws
        case Delay(inner, draws):
            return _length(inner) + draws
        case Junction(is_all, parts):
            return (max if is_all else min)(map(_length, parts))
    return inf


class Gain(NamedTuple):
    """The total of the scores until the wait ends, and of `last` at the draw where it does."""

    wait: Node
    scores: Scores
    last: Scores
    skipped: int = 0

    def after(self, outcome: int) -> tuple[Fraction | int, "Gain | None"]:
        """What this draw brings, and the rest."""
        wait = after(self.wait, outcome)
        brought = 0 if self.skipped else (self.last if wait is True else self.scores)[outcome]
        return brought, None if wait is True else Gain(wait, self.scores, self.last, max(self.skipped - 1, 0))
