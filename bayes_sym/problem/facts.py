"""Facts, with where they came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import Any, NamedTuple, Protocol

from ..evaluator.entries import entry_of
from ..evaluator.separation import ancestors
from ..kernel.workspace import in_a_new_workspace
from ..language import Text
from ..terms.arithmetic import Relation, Statement
from ..terms.base import Term
from ..terms.draws import Trials, Urn, source_of
from ..terms.events import Variable, variables
from ..terms.quantities import measures
from ..terms.statements import Graph, Group, Row
from ..terms.tabled import Tabled
from ..verdict.facts import Fact, Facts


def statements_of(facts: Iterable[Fact]) -> list[Statement]:
    return [statement for fact in facts for statement in fact.statements]


@in_a_new_workspace
def facts_of(facts: Iterable[Fact]) -> Facts:
    """The facts of a task. A part's graph has all the arrows above it, and takes the place of the graph there.

    A typed row of a node's table becomes a `Row`, which does not say that its condition can happen.
    """
    listed = _with_all_else(list(facts))
    drawn = (fact for fact in listed if fact.kind != "chain")
    graphs = [statement for statement in statements_of(drawn) if isinstance(statement, Graph)]
    if not graphs:
        return Facts(listed)
    graph, outdated = graphs[-1], set(graphs) - {graphs[-1]}
    return Facts(
        Fact(fact.line, tuple([_as_row(own, graph) for own in fact.statements if own not in outdated]), *fact[2:])
        for fact in listed
    )


def _with_all_else(facts: list[Fact]) -> list[Fact]:
    """An urn's draws depend only through the variables in its counts on all that is no effect of theirs."""
    urns = [own for fact in facts if fact.kind == "urn" for own in fact.statements if isinstance(own, Urn)]
    if not (changing := {urn: _sources(urn.parts[3:]) for urn in urns if _sources(urn.parts[3:])}):
        return facts
    stated = statements_of(facts)
    causes: dict[Variable, set[Variable]] = {source: set() for source in _sources(stated)}
    effects: dict[Variable, set[Variable]] = {source: set() for source in causes}
    for above, below in (link for statement in stated for link in _links(statement)):
        for cause, effect in product(_sources([above]), _sources([below])):
            causes[effect].add(cause)
            effects[cause].add(effect)
    changes: dict[Statement, Statement] = {}
    for urn, counted in changing.items():
        earlier = ancestors({**causes, urn.source: ()}, [*counted, *_sources([urn.given])]).keys() - {urn.source}
        later = ancestors({cause: own - earlier for cause, own in effects.items()}, [urn.source])
        changes[urn] = Urn(
            urn.source, urn.given, Group(*(v for v in causes if v not in later)), urn.added, *urn.contents
        )
    return [fact._replace(statements=tuple(changes.get(own, own) for own in fact.statements)) for fact in facts]


def _sources(terms: Iterable[Term]) -> dict[Variable, None]:
    return {source_of(variable): None for term in terms for variable in variables(term)}


def _links(statement: Statement) -> Iterator[tuple[Term, Term]]:
    """What the statement describes, after what it does so in terms of."""
    if isinstance(statement, Graph):
        yield from statement.edges
    elif isinstance(statement, Tabled | Trials | Urn):
        yield from ((part, statement.parts[0]) for part in statement.parts[1:])
    else:
        yield from ((own.parts[-1], part) for own in measures(statement) for part in own.parts[:-1])


def _as_row(statement: Statement, graph: Graph) -> Statement:
    entry = entry_of(statement) if isinstance(statement, Relation) else None
    if not (entry and entry.row and entry.row.keys() == set(graph.parents.get(entry.variable, ()))):
        return statement
    return Row(entry.prob, entry.value) if max(map(int.bit_count, entry.row.values())) == 1 else statement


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


def cycle_in(parents: Mapping[Any, Iterable[Any]]) -> list[Any]:
    """Nodes that lead back to the first of them, if there are some."""
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        return error.args[1]
    return []
