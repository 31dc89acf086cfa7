"""Facts, with where they came from."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from ..kernel.entries import entry_of
from ..language import Text
from ..terms.base import Term
from ..terms.events import Variable
from ..terms.quantities import Prob
from ..terms.statements import Graph, Relation, Row, Statement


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


def under_one_graph(facts: Iterable[Fact]) -> list[Fact]:
    """The facts of a task. A part's graph has all the arrows above it, and takes the place of the graph there.

    A typed row of a node's table becomes a `Row`, which does not say that its condition can happen.
    """
    listed = list(facts)
    graphs = [statement for fact in listed for statement in fact.statements if isinstance(statement, Graph)]
    if not graphs:
        return listed
    graph, outdated = graphs[-1], set(graphs) - {graphs[-1]}
    return [
        fact._replace(statements=tuple(_as_row(own, graph) for own in fact.statements if own not in outdated))
        for fact in listed
    ]


def _as_row(statement: Statement, graph: Graph) -> Statement:
    entry = entry_of(statement) if isinstance(statement, Relation) else None
    if not (entry and entry.row and entry.row.keys() == set(graph.parents.get(entry.variable, ()))):
        return statement
    if any(mask.bit_count() != 1 for mask in entry.row.values()):
        return statement
    return Row(next(side for side in statement.args if isinstance(side, Prob)), entry.value)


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
