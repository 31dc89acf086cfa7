"""Means whose derivation is too long to read, and so are evaluated."""

from contextlib import suppress
from math import inf

from ...verdict.evidence import Evaluation
from ...verdict.tasks import Ask, Prove
from ..facts.means import moments
from ..proofs import cost
from ..rewriting.rewriter import TooLong
from ..search import plain_rewriter
from .evaluation import of_any_model
from .query import Query
from .size import MOST_GOALS

MOST_LINES = 70  # of the working for one mean or variance


def of_long_means(query: Query[Ask | Prove]) -> Evaluation | None:
    """A table of many values or of a wide network is slow to give up on, so the search for it is cut short."""
    question = query.question
    wanted = [moment for term in query.quantities or question.terms for moment in moments(term)]
    if not wanted or (isinstance(question, Ask) and question.method):
        return None
    solver = plain_rewriter(query.index).start_a_task()
    with suppress(TooLong):
        try:
            for moment in wanted:
                solver.most_goals = solver.goals + MOST_GOALS
                if (known := solver.evaluate(moment)) is None or cost(known, is_quoted=solver.is_shown) > MOST_LINES:
                    break
            else:
                return None
        finally:
            solver.most_goals = inf
    return of_any_model(query)
