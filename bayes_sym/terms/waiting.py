"""Numbers that no fixed count of draws settles: the wait for an event, and a count up to a letter."""

from .arithmetic import Operation, Quantity
from .base import Term, subterms
from .events import Compare, Count, Event, Random
from .functions import Function
from .quantities import Measure


class Unending(Random):
    """Inside it, a variable with no number stands for each of its draws or steps in turn."""

    has_list = False


class First(Unending):
    """The number of the first draw or step at which the event holds. If there is none, it is after every number."""

    event: Event


class SoFar(Unending):
    """Inside a `First`: the total of the number over the draws up to the current one."""

    number: Quantity


class Through(Unending):
    """`count(six[1..n])`: a statistic whose last draw or step is a formula in whole letters."""

    name: str
    first: int
    is_of_a_chain: bool
    body: Term
    last: Quantity

    @property
    def counted(self) -> Event | None:
        """The event, if this is just how often one happens."""
        is_count = self.name == "sum" and type(self.body) is Count and len(self.body.parts) == 1
        return self.body.fields[0] if is_count else None


class Streak(Compare):
    """`count(heads[1..n]) = n`, typed as `n heads`."""


class Never(Event):
    """The wait does not end."""

    wait: Quantity


def is_open_ended(term: Term) -> bool:
    if not term.parts:
        return False
    if "_is_open_ended" not in term.__dict__:
        term.__dict__["_is_open_ended"] = any(isinstance(part, Unending) for part in subterms(term))
    return term.__dict__["_is_open_ended"]


def has_wait(term: Term) -> bool:
    return is_open_ended(term) and any(isinstance(part, First) for part in subterms(term, stop=(Event, Measure)))


def waits_in(number: Quantity) -> list[Quantity]:
    """The waits that have to end, for the number to have a value. Of `min(X, Y)`, that is only the shorter."""
    if not has_wait(number):
        return []
    if isinstance(number, First | Function):
        return [number]
    return [wait for part in number.parts for wait in waits_in(part)] if isinstance(number, Operation) else []
