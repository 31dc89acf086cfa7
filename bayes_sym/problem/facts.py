"""Facts, with where they came from."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from ..evaluator.entries import entry_of
from ..kernel.workspace import in_a_new_workspace
from ..language import Text
from ..terms.arithmetic import Relation, Statement
from ..terms.base import Term
from ..terms.quantities import Prob
from ..terms.statements import Graph, Row
from ..verdict.facts import Fact, Facts


@in_a_new_workspace
def facts_of(facts: Iterable[Fact]) -> Facts:
    """The facts of a task. A part's graph has all the arrows above it, and takes the place of the graph there.

    A typed row of a node's table becomes a `Row`, which does not say that its condition can happen.
    """
    listed = list(facts)
    graphs = [statement for fact in listed for statement in fact.statements if isinstance(statement, Graph)]
    if not graphs:
        return Facts(listed)
    graph, outdated = graphs[-1], set(graphs) - {graphs[-1]}
    return Facts(
        fact._replace(statements=tuple(_as_row(own, graph) for own in fact.statements if own not in outdated))
        for fact in listed
    )


def _as_row(statement: Statement, graph: Graph) -> Statement:
    entry = entry_of(statement) if isinstance(statement, Relation) else None
    if not (entry and entry.row and entry.row.keys() == set(graph.parents.get(entry.variable, ()))):
        return statement
    if any(mask.bit_count() != 1 for mask in entry.row.values()):
        return statement
    return Row(next(side for side in statement.parts if isinstance(side, Prob)), entry.value)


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
