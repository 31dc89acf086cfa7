"""`inconsistent` and `undefined`: why a task has no witness."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...evaluator.distribution import CONSTANTS
from ...kernel.polynomial import normal
from ...kernel.theorem import assume, combine, conjoin, hypotheses
from ...kernel.workspace import remembered
from ...language import Text
from ...terms.arithmetic import ZERO, Relation, Statement, equation
from ...terms.events import variables
from ...terms.quantities import Prob, is_constant
from ...terms.steps import is_unending
from ...theory.tools.algebra import absurd, restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import Guards, NotShown, theorems_in
from ...verdict.evidence import Contradiction, Evidence, Item, NotFound, Proof
from ...verdict.facts import rows_of
from ..certificates.prover import refute
from ..certificates.regions import TooLarge
from ..facts.index import FactIndex
from ..facts.means import moments
from ..proofs import value_of
from ..rewriting.arithmetic import work_out
from ..search import Search, plain_rewriter
from ..sizes import FEW_FACTS
from ..witnesses.points import EFFORTS
from .query import Query


def impossible(query: Query[Any]) -> Evidence | None:
    search = query.search
    if search.witness:
        return None
    witness = Search(query.index, search.terms, []).witness if search.conditions else None
    if witness is None:
        return _conflict(query.index) or NotFound("witness")
    if (proof := null_condition(search)) is None:
        return NotFound("sequence" if any(map(is_unending, search.terms)) else "meaning")
    return Contradiction(proof, witness, plain_rewriter(query.index).for_lines([proof]))


def null_condition(search: Search) -> Proof | None:
    """Falsehood, from the facts and the task's conditions."""
    for condition in search.conditions:
        with suppress(NotShown):
            known = plain_rewriter(search.index).evaluate(condition.left)
            if known and normal(known.value).constant and condition.sign == "=":
                value = value_of(known, condition.left)
                return Proof(
                    absurd(combine(equation(ZERO, known.value), [(1, value), (-1, assume(condition))])) or value,
                    [known],
                )
            if known and normal(known.value).constant == 0 and condition.sign not in (">=", "="):
                zero = restate(equation(condition.left, ZERO), known.theorem)
                return Proof(conjoin(assume(condition), zero), [known])
    proof = _refuted(search)
    if proof is None:
        return None
    # The task's conditions are only supposed here, so a line that leans on one is no consequence of the facts.
    needed = hypotheses(*theorems_in([proof]))
    supposed = [condition for condition in search.conditions if condition in needed - search.index.facts.assumable]
    return Proof(proof.theorem, [search.rewriter.supposing("suppose", supposed, proof.items)]) if supposed else proof


def _refuted(search: Search) -> Proof | None:
    with suppress(TooLarge, NotShown):
        if any(map(moments, search.relevant)) and (proof := refute(search.system([], by_tables=False), 0)):
            return proof
        system = search.system([])
        if system.is_linear:
            return refute(system, 0) or refute(system, 0, exactly=True)
        return refute(system, EFFORTS[-1])
    return None


def _contradiction_among(index: FactIndex, statements: Sequence[Statement]) -> Contradiction | None:
    search = Search.among(index, statements)
    proof = None if search.witness else _refuted(search)
    return Contradiction(proof, None, search.rewriter.for_lines([proof])) if proof else None


@remembered
def _conflict(index: FactIndex) -> Contradiction | None:
    """A contradiction between lines of which none can be dropped."""
    facts = index.facts
    for statement in facts.statements:
        if isinstance(statement, Relation) and is_constant(statement) and not CONSTANTS.holds(statement):
            return _false_sum(index, statement)
    found = next(filter(None, (_contradiction_among(index, group) for group in _suspects(index))), None)
    if found is None:
        return None
    lines = facts.lines_of(hypotheses(found.proof.theorem))
    for line in lines if 1 < len(lines) <= FEW_FACTS else ():
        if line in (used := facts.lines_of(hypotheses(found.proof.theorem))):
            kept = (s for fact in facts.listed if fact.line in used and fact.line != line for s in rows_of(fact))
            found = _contradiction_among(index, list(dict.fromkeys(kept))) or found
    return found


def _false_sum(index: FactIndex, statement: Relation) -> Contradiction | None:
    """A statement about numbers alone, such as a table's wrong total."""
    fact, origin = assume(statement), index.facts.source[statement].origin
    if (falsehood := absurd(fact)) is None:
        return _contradiction_among(index, [statement])
    left, right = Chain(statement.left), Chain(statement.right)
    items: list[Item] = []
    for chain in (left, right):
        work_out(chain, Guards())
        items += [step._replace(reason=origin and Text("from {origins}", origins=origin)) for step in chain.steps[-1:]]
    claim = restate(Relation(statement.sign, left.current, right.current), fact)
    return Contradiction(Proof(falsehood, [*items, Text("But it is false that {claim}.", claim=claim)]))


def _suspects(index: FactIndex) -> list[list[Statement]]:
    """Each group of related statements. In a large one, first the statements about one variable under one condition."""
    groups = []
    for group in index.components:
        rows: dict[object, list[Statement]] = {}
        for statement in group if len(group) > FEW_FACTS else ():
            if isinstance(prob := statement.parts[0], Prob):
                rows.setdefault((variables(prob.event), prob.given), []).append(statement)
        groups += [*rows.values(), group]
    return groups
