"""The levels of a probability tree: what branches first, and what next."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....terms.arithmetic import Statement
from ....terms.base import Term
from ....terms.draws import Urn
from ....terms.events import (
    And,
    Conditionable,
    Each,
    Event,
    In,
    Is,
    Minus,
    Not,
    Or,
    YesNo,
    as_event,
    variables,
)
from ....terms.quantities import Prob, probabilities

MOST_LEVELS = 5
MOST_BRANCHES = 12


def candidates(asked: Prob, statements: Sequence[Statement]) -> Iterator[list[Conditionable]]:
    """Orders to try. The first follows the facts from causes to effects, as a textbook does."""
    own = list(dict.fromkeys([*_splits(asked.given), *_splits(asked.event)]))
    causes = _causes(statements)
    ancestors = list(dict.fromkeys(cause for level in own for cause in _ancestors(level, causes)))
    ancestors = [cause for cause in ancestors if cause not in map(_source, own)]
    for levels in [[*ancestors, *own], own] if ancestors else [own]:
        yield sorted(levels, key=lambda level: (len(_ancestors(level, causes)), _draw_number(level)))
    yield own[::-1]


def _splits(event: Event) -> list[Conditionable]:
    """Ways to branch that between them decide the event."""
    if isinstance(event, Each):
        return [event.over.events[0] if isinstance(event.over, YesNo) else event.over]
    if isinstance(event, Is | In) and not isinstance(event.variable, YesNo):
        return [event.variable if len(event.variable.values) <= MOST_BRANCHES // 2 else event]
    if isinstance(event, And | Or | Not | Minus):
        return [split for part in event.parts for split in _splits(as_event(part))]
    return [event]


def _source(level: Term) -> Term:
    """The level under the name that facts use: any draw is its variable, and a yes/no variable is its event."""
    if isinstance(level, Is) and isinstance(getattr(level.variable, "source", level.variable), YesNo):
        level = level.variable
    source: Any = getattr(level, "source", level)
    return source.events[0] if isinstance(source, YesNo) else source


def _draw_number(level: Term) -> int:
    return max((getattr(variable, "index", 0) for variable in variables(level)), default=0)


def _causes(statements: Sequence[Statement]) -> dict[Term, list[Conditionable]]:
    found: dict[Term, dict[Conditionable, None]] = {}
    for statement in statements:
        pairs = [(_splits(prob.event), prob.given) for prob in probabilities(statement)]
        if isinstance(statement, Urn):
            pairs.append(([statement.source], statement.given))
        for effects, given in pairs:
            for effect in effects:
                found.setdefault(_source(effect), {}).update(dict.fromkeys(_splits(given)))
    return {effect: list(causes) for effect, causes in found.items()}


def _ancestors(level: Term, causes: dict[Term, list[Conditionable]]) -> list[Conditionable]:
    found = list(causes.get(_source(level), ()))
    for cause in found:
        if len(found) > MOST_LEVELS:
            break
        found += [further for further in causes.get(_source(cause), ()) if further not in found]
    return found
