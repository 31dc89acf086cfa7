"""`update:`: each posterior is the next prior."""

from ...terms.arithmetic import Quantity
from ...terms.events import OMEGA, conjunction
from ...terms.quantities import Prob
from ...verdict.evidence import Evidence, Proof
from ...verdict.tasks import BayesTerms, Update
from ..constants import constant_value
from ..facts.index import key_of
from ..proofs import concluded
from ..rewriting.moves import with_evidence
from ..search import Search
from .ask import asides
from .evaluation import of_any_model
from .query import Query
from .values import as_answer, with_fixed_parameters


def in_turn(query: Query[Update]) -> Evidence | None:
    search, hypothesis, observations = query.search, *query.question
    if search.witness is None:
        return None
    # Other tasks should not find these posteriors already worked out one observation at a time.
    solver = search.rewriter = search.rewriter.afresh()
    solver.curiosity = 0
    posteriors, entries = list[Proof](), list[Quantity]()
    for prior in map(Prob, hypothesis.cases):
        _recorded(search, prior, solver.value(prior))
    for count, observation in enumerate(observations):
        background, given = conjunction(observations[:count]), conjunction(observations[: count + 1])
        solver.preferred[key_of(Prob(observation, background))] = hypothesis
        for case in hypothesis.cases:
            prob, terms = Prob(case, given), BayesTerms.of(case, observation, background)
            known = solver.by_move(prob, [with_evidence(solver, prob, observation, background)]) or solver.value(prob)
            if known is None and query.index.drawings and (evaluation := of_any_model(query)):
                return evaluation
            if (known := _recorded(search, prob, known)) is None:
                return None
            posteriors.append(known)
            entries += (terms.prior, terms.likelihood, terms.evidence, terms.factor)
    return query.proofs(posteriors, asides(solver, entries))


def _recorded(search: Search, prob: Prob, known: Proof | None) -> Proof | None:
    """Call on the other engines for a value, or for parameters that the facts fix."""
    found = with_fixed_parameters(search, known) if known else constant_value(search, prob)
    if not isinstance(found, Proof):
        return None
    if found is not known or prob.given is not OMEGA:
        search.rewriter.record(prob, found := as_answer(prob, concluded(found)))
    return found
