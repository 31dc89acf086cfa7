"""The values that a wait can take."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial

from ..evaluator.processes import Process, Reaction, process_of
from ..evaluator.residuals import Node, after
from ..evaluator.translation import Translation
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..terms import limits
from ..terms.arithmetic import Quantity, Statement
from ..terms.steps import all_letters
from ..terms.waiting import has_wait

MOST_DRAWS_WAITED = 2000


def values_of(wait: Quantity, statements: Sequence[Statement]) -> tuple[int, ...] | None:
    """None if it has no largest."""
    with suppress(Refusal):
        if has_wait(wait) and not all_letters(wait):
            process = process_of(wait, statements)
            translation = Translation(process.series, process.first)
            return _ends(process, translation, translation.wait(wait))
    return None


def _ends(process: Process, translation: Translation, wait: Node) -> tuple[int, ...] | None:
    """The draws at which the wait can end, if it has to."""
    states, found, seen = frozenset((place, wait) for _, place in process.cases), list[int](), set[object]()
    for number in range(process.first, MOST_DRAWS_WAITED):
        if not states or states in seen or len(states) > limits.STATES or len(seen) * len(states) > 20 * limits.STATES:
            break
        seen.add(states)
        later: set[tuple[Hashable, Node]] = set()
        for place, left in states:
            moves = list(process.moves(place, partial(_waiting, left), translation))
            if not moves:
                return None
            later.update((move.place, move.reaction.left) for move in moves if normal(move.weight).constant != 0)
        states = frozenset(state for state in later if state[1] is not True)
        found += [number] if len(states) < len(later) else []
    return None if states else tuple(found)


def _waiting(wait: Node, outcome: int) -> Reaction:
    return Reaction(left := after(wait, outcome), left is True)
