"""Sparse linear equations over any exact field."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

from ..clock import tick
from ..terms.arithmetic import divide

Unknown = TypeVar("Unknown", bound=Hashable)


def fixed_point(equations: Mapping[Unknown, Mapping[Unknown | None, Any]]) -> dict[Unknown, Any]:
    """Solve x = Σ weight × y + constant for each x, where the constant's key is None.

    The last unknown is eliminated first. It raises `ZeroDivisionError` where an equation comes to say x = x + c.
    """
    rows = {unknown: dict(row) for unknown, row in equations.items()}
    users: dict[Unknown | None, dict[Unknown, None]] = {}
    for unknown, row in rows.items():
        for other in row:
            users.setdefault(other, {})[unknown] = None
    left = set(rows)
    for unknown in reversed(rows):
        tick()
        left.remove(unknown)
        row = rows[unknown]
        if own := row.pop(unknown, 0):
            if not (rest := 1 - own):
                raise ZeroDivisionError
            row = rows[unknown] = {other: divide(weight, rest) for other, weight in row.items()}
        for user in (user for user in users.get(unknown, ()) if user in left):
            factor = rows[user].pop(unknown)
            for other, weight in row.items():
                rows[user][other] = rows[user][other] + factor * weight if other in rows[user] else factor * weight
                users[other][user] = None
    values: dict[Any, Any] = {}
    for unknown, row in rows.items():
        values[unknown] = sum(weight if other is None else weight * values[other] for other, weight in row.items())
    return values
