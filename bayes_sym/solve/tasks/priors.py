"""What a teacher solves for first, where the facts give it only through its effects.

These strategies find no evidence, but the rewriter has the numbers afterwards.
"""

from contextlib import suppress
from typing import Any

from ...terms.events import Variable, variables
from ...terms.means import Moment
from ...terms.quantities import Prob, measures
from ...theory.tools.guards import NotShown
from ...verdict.tasks import Ask
from ..elimination.unknowns import MOST_LETTERS
from ..facts.means import moments
from .query import Query
from .size import involved_in
from .values import MOST_TO_COMPARE, fill_in


def with_priors_found(query: Query[Any]) -> None:
    search = query.search
    if search.witness is None or len(search.relevant) > MOST_TO_COMPARE:
        return
    with suppress(NotShown):
        solver = search.rewriter
        priors = [Prob(case) for own in _roots(query) for case in own.events[:-1] if not solver.value(Prob(case))]
        wanted = (measure for term in search.terms for measure in measures(term))
        if 0 < len(priors) <= MOST_LETTERS and not all(map(solver.evaluate, wanted)):
            fill_in(query, priors)


def _roots(query: Query[Any]) -> list[Variable]:
    """The causes. For a table or a mean, independent events too: one value has equations of its own."""
    index, terms = query.index, query.search.terms
    involved = involved_in(index, terms)
    found = [cause for effect in involved for cause in index.parents[effect]]
    if len(terms) > 1 or moments(terms[0]):
        found += (own for structure in index.structures for own in variables(structure) if own in involved)
    return [own for own in dict.fromkeys(found) if not index.parents[own]]


def with_moments_found(query: Query[Ask]) -> None:
    """As the covariance is, for a correlation."""
    quantity = query.question.quantity
    if query.search.witness and moments(quantity) and not isinstance(quantity, Moment):
        with suppress(NotShown):
            if not query.search.rewriter.evaluate(quantity):
                fill_in(query, measures(quantity))
