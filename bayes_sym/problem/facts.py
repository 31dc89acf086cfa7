"""Facts, with where they came from."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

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

    def facts_for(self, terms: Sequence[Term]) -> tuple[tuple[Fact, ...], Reading | None]:
        """The facts for a task made of these terms. The same tuple again lets the solver reuse its work."""
