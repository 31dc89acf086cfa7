"""The tables of one run. Nothing outlives them, so no answer depends on what ran before."""

from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar, Token
from functools import wraps
from threading import RLock
from typing import Any, TypeVar

from ..clock import Parameters

Known = TypeVar("Known")
Found = TypeVar("Found")


class Workspace(defaultdict[object, dict[Any, Any]]):
    """A table for each owner. Diagrams and polynomials can be made only inside `with workspace:`, by one thread."""

    def __init__(self) -> None:
        super().__init__(dict)
        self._entries: list[Token[Workspace]] = []
        self._lock = RLock()

    def __enter__(self) -> None:
        self._lock.acquire()
        self._entries.append(_current.set(self))

    def __exit__(self, *error: object) -> None:
        _current.reset(self._entries.pop())
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Workspace, ()


_current: ContextVar[Workspace] = ContextVar("workspace")
tables = _current.get


def remembered(function: Callable[[Known], Found]) -> Callable[[Known], Found]:
    """Keep the function's results in the workspace."""

    @wraps(function)
    def look_up(key: Known) -> Found:
        table = tables()[function]
        found = table.get(key, table)
        if found is table:
            found = table[key] = function(key)
        return found

    return look_up


def in_a_new_workspace(function: Callable[Parameters, Found]) -> Callable[Parameters, Found]:
    """For work that keeps no diagram and no polynomial."""

    @wraps(function)
    def alone(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Found:
        with Workspace():
            return function(*arguments, **keywords)

    return alone
