"""Bounds on the work of reading, as a short line can ask for a great deal."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...clock import OutOfTime, tick, time_limit
from ...language import InputError, Text
from ...language.errors import the_limit_is
from ...terms import limits
from ...terms.base import Term
from ...terms.events import Variable, variables


def require_few_cases(number: Term) -> None:
    """Before a count or an argument is worked out for each value of the variables in it."""
    if any(isinstance(own, Variable) and len(own.values) > limits.CASES for own in variables(number)):
        raise too_many_values(limits.CASES)


@contextmanager
def in_time() -> Iterator[None]:
    """For one line, whose size no other limit could foresee."""
    try:
        with time_limit(limits.LINE_SECONDS):
            yield
    except OutOfTime:
        tick()  # it may be the caller's time that is up
        hint = Text("the limit is {limit} seconds; use fewer values or smaller numbers", limit=limits.LINE_SECONDS)
        raise InputError(Text("this line takes too long to write out"), hint) from None


def too_many_values(limit: int) -> InputError:
    return InputError(Text("there are too many values"), the_limit_is(limit))


def require_few_rows(count: int) -> None:
    if count > limits.ROWS:
        raise InputError(Text("there are too many rows"), the_limit_is(limits.ROWS))
