"""The values that a wait can take."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from ..evaluator.processes import Process, Reaction, process_of
from ..evaluator.residuals import Node, after
from ..evaluator.translation import Translation
from ..kernel.polynomial import Rational, normal
from ..kernel.refusal import Refusal
from ..terms import limits
from ..terms.arithmetic import Alias, Quantity, Statement
from ..terms.arithmetic import number as numeral
from ..terms.base import find, replace
from ..terms.events import Event, variables
from ..terms.random_numbers import takes, unaliased
from ..terms.steps import all_letters
from ..terms.waiting import has_wait, waits_in

MOST_DRAWS_WAITED = 2000


def values_of(number: Quantity, statements: Sequence[Statement]) -> tuple[Rational, ...]:
    """Of a wait, or of arithmetic on one. Empty if they cannot be listed."""
    found = {normal(term).constant for term, _ in by_its_wait(unaliased(number), statements)}
    return () if None in found else tuple(sorted(cast(set[Rational], found)))


def by_its_wait(number: Quantity, statements: Sequence[Statement]) -> list[tuple[Quantity, Event]]:
    """What the number is for each value of its one wait, or of the one name that holds it."""
    names = [own for own in find(number, Alias, stop=(Alias, Event)) if has_wait(own)]
    if len(waits := names or waits_in(number)) != 1:
        return []
    values = values_of(names[0], statements) if names else _draws(waits[0], statements) or ()
    cases = [(replace(number, {waits[0]: numeral(at)}), takes(waits[0], at)) for at in values]
    return [] if any(variables(term) for term, _ in cases) else cases


def _draws(wait: Quantity, statements: Sequence[Statement]) -> tuple[int, ...] | None:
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
