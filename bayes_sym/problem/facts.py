"""Facts, with where they came from."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from ..language import Text
from ..terms.base import Term
from ..terms.events import Variable
from ..terms.statements import Statement


class Population(NamedTuple):
    """The probabilities of events about these variables are counts out of `size`. It lets a derivation count."""

    variables: frozenset[Variable]
    size: int
    preferred: bool = False  # whether counting is the first thing that a teacher would do


class Fact(NamedTuple):
    line: int
    statements: tuple[Statement, ...]
    kind: str = "given"  # or: uniform, exclusive, implies, independent, graph, table
    text: str = ""  # as written, where it has a line of its own
    origin: Text | None = None  # such as "the row for rain"
    population: Population | None = None
    rescaled: Term | None = None  # the quotient that `normalise` turned into this fact's value


class Reading(NamedTuple):
    """How a table or another source was read, and the part of it to show. Every output includes it."""

    account: Sequence[Text]
    heads: Sequence[Term | Text | str] = ()
    rows: Sequence[Sequence[Term | Text | str]] = ()


class Source(Protocol):
    """Facts that depend on the task, as records do: a task uses only the rows that have its columns."""

    def declare(self, scope: Any) -> None:
        """Declare, in a scope of the reading stage, the columns that its lines name."""

    def has(self, thing: Term) -> bool:
        """Whether a variable is one of the columns."""

    def facts_for(self, terms: Sequence[Term], typed: Sequence[Fact] = ()) -> tuple[tuple[Fact, ...], Reading | None]:
        """The facts for a task made of these terms, beside those that were typed.

        The same tuple again lets the solver reuse its work.
        """
