"""Facts as they were typed, for a page to show. What they say is their rows, and no check reads these."""

from dataclasses import field
from typing import TYPE_CHECKING, Self

from .arithmetic import Quantity, Statement
from .base import Term
from .events import Event, Variable


class ForEach(Term, init=False, rest=Variable):
    """`P(X = k) = c k for k in {1..4}`. Each letter is a variable."""

    body: Statement
    parts: tuple[Term, ...] = field(init=False)

    if TYPE_CHECKING:

        def __new__(cls, body: Statement, *letters: Variable) -> Self: ...

    @property
    def letters(self) -> tuple[Variable, ...]:
        return self.fields[1:]


class Distributed(Term, init=False, rest=Quantity):
    """`X ~ Binomial(10, 0.3) | A`. A uniform one has the ends of a range for arguments, or else `positions`."""

    family: str
    positions: tuple[int, ...]
    variable: Variable
    given: Event

    if TYPE_CHECKING:

        def __new__(
            cls, family: str, positions: tuple[int, ...], variable: Variable, given: Event, *arguments: Quantity
        ) -> Self: ...

    @property
    def arguments(self) -> tuple[Quantity, ...]:
        return self.fields[4:]
