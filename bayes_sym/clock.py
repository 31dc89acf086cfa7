"""A deadline that long loops check, so that a search ends in time on any platform and in any thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    """The deadline has passed."""


def tick() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime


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
