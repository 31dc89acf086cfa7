"""A deadline that long loops check, so that a search ends in time on any platform and in any thread."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from math import inf
from time import monotonic
from types import FrameType
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
DEFAULT_TIMEOUT = 10.0  # seconds for each task
_GENERATOR = 0x20  # the flag of its code
_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    """The deadline has passed."""


def tick() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime


def ticking(things: Iterable[Returned]) -> Iterator[Returned]:
    for thing in things:
        tick()
        yield thing


def seconds_left() -> float:
    tick()
    return _deadline.get() - monotonic()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Shorten the deadline for a block. An outer deadline still holds."""
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def watched(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For a function that calls SymPy, whose loops do not look at the clock: each call inside SymPy does so instead."""

    @wraps(function)
    def timed(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        tick()
        before = sys.gettrace()
        if _deadline.get() == inf or before is _tick_in_sympy:
            return function(*arguments, **keywords)
        sys.settrace(_tick_in_sympy)
        try:
            return function(*arguments, **keywords)
        finally:
            sys.settrace(before)

    return timed


def _tick_in_sympy(frame: FrameType, event: str, argument: object) -> None:
    """Only in a call that this package made: not in an import, nor in a generator that may just be closing."""
    if monotonic() > _deadline.get() and not frame.f_code.co_flags & _GENERATOR:
        caller: FrameType | None = frame
        while caller and caller.f_globals.get("__name__", "").startswith(("sympy.", "mpmath.")):
            caller = caller.f_back
        if caller is not frame and caller and caller.f_globals.get("__name__", "").startswith(__package__ or ""):
            raise OutOfTime
