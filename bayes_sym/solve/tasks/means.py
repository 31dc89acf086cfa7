"""Tasks about means: one whose derivation is too long to read, and one whose table has to be solved for."""

from contextlib import suppress
from math import inf

from ...terms.events import variables
from ...terms.quantities import Prob
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Evaluation, Evidence, Proof
from ...verdict.tasks import Ask, Prove
from ..certificates.regions import TooLarge
from ..constants import constant_value
from ..elimination.unknowns import with_unknowns
from ..facts.means import given_moments, moments
from ..proofs import cost
from ..rewriting.rewriter import TooLong
from ..search import plain_rewriter
from ..witnesses.points import EFFORTS
from .ask import by_textbook_rules
from .evaluation import of_any_model
from .query import Query
from .size import MOST_GOALS

MOST_LINES = 70  # of the working for one mean or variance
MOST_VALUES = 5  # of a variable whose table is solved for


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


def with_the_table_first(query: Query[Ask]) -> Evidence | None:
    """Where given means fix a short table, a teacher solves for its entries, and goes on from those."""
    search = query.search
    if not given_moments(query.facts) or search.witness is None or all(map(search.rewriter.evaluate, query.quantities)):
        return None
    short = (variable for variable in variables(query.question.quantity) if len(variable.values) <= MOST_VALUES)
    entries = [Prob(event) for variable in short for event in variable.events]
    with suppress(NotShown, TooLarge):
        missing = [prob for prob in entries if not search.rewriter.value(prob)]
        if not missing or not all(isinstance(constant_value(search, prob, EFFORTS[:1]), Proof) for prob in missing):
            return None
        for prob in missing:
            if not search.rewriter.value(prob) and (proof := with_unknowns(search, prob)):
                search.rewriter.record(prob, proof)
    return by_textbook_rules(query)
