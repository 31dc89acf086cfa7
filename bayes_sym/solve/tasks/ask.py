"""`… = ?`: a derivation for each value, or bounds on the first that varies."""

from collections.abc import Iterable
from contextlib import suppress

from ...evaluator.distribution import Distribution
from ...kernel.theorem import Theorem
from ...terms.arithmetic import Num, Quantity
from ...terms.events import OMEGA
from ...terms.quantities import Measure, Prob
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Evidence, NotFound, Proof
from ...verdict.tasks import Ask, BayesTerms, Update, posterior_of
from ..facts.index import key_of
from ..proofs import value_of
from ..rewriting.rewriter import Rewriter
from .bounds import bounds
from .query import Query
from .values import best_derivation


def by_textbook_rules(query: Query[Ask]) -> Evidence | None:
    """Where rewriting gives every value, that reads better than evaluation."""
    solver = query.search.rewriter if query.search.witness else None
    with suppress(NotShown):
        if solver and (query.question.method or all(map(solver.evaluate, query.quantities))):
            return values_or_bounds(query)
    return None


def values_or_bounds(query: Query[Ask | Update]) -> Evidence | None:
    if query.search.witness is None:
        return None
    proofs = []
    for position, quantity in enumerate(query.quantities):
        if proof := best_derivation(query, quantity):
            proofs.append(proof)
            _keep(query.search.rewriter, quantity, proof)
        elif isinstance(other := query.decisions[quantity], Distribution):
            return bounds(query.search, quantity, position, (query.search.example, other))
        else:
            return NotFound("value", position)
    hypothesis, given = posterior_of(query.question) or (OMEGA, OMEGA)
    cases = hypothesis.cases if given is not OMEGA else ()
    return query.proofs(
        proofs, asides(query.search.rewriter, (term for c in cases for term in BayesTerms.of(c, given)))
    )


def _keep(solver: Rewriter, quantity: Quantity, proof: Proof) -> None:
    """Later values build on a number that rewriting could not find."""
    is_new = isinstance(quantity, Prob) and key_of(quantity) not in solver.solved
    if isinstance(quantity, Measure) and isinstance(proof.value, Num) and (is_new or not solver.evaluate(quantity)):
        solver.record(quantity, proof)


def asides(solver: Rewriter, quantities: Iterable[Quantity]) -> list[Theorem]:
    """The values for a table, as far as rewriting gives them."""
    found = []
    for quantity in dict.fromkeys(quantities):
        with suppress(NotShown):
            if known := solver.evaluate(quantity):
                found.append(value_of(known, quantity))
    return found
