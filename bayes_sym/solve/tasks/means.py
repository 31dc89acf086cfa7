"""Tasks about means: one whose derivation is too long to read, and one whose table has to be solved for."""

from contextlib import suppress

from ...terms.events import variables
from ...terms.means import Moment
from ...terms.quantities import Prob, parameters
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Evaluation, Evidence, Proof
from ...verdict.tasks import Ask, Prove
from ..certificates.regions import TooLarge
from ..constants import constant_value
from ..elimination.unknowns import with_unknowns
from ..facts.means import binomials, given_moments, moments
from ..proofs import cost
from ..rewriting.rewriter import TooLong
from ..search import Search, plain_rewriter
from ..witnesses.points import EFFORTS
from .ask import by_textbook_rules
from .evaluation import of_any_model
from .query import Query
from .size import MOST_GOALS
from .values import with_fixed_parameters

MOST_LINES = 70  # of the working for one mean or variance
MOST_VALUES = 5  # of a variable whose table is solved for


def of_long_means(query: Query[Ask | Prove]) -> Evaluation | None:
    """A table of many values or of a wide network is slow to give up on, so the search for it is cut short."""
    question = query.question
    wanted = [moment for term in query.quantities or question.terms for moment in moments(term)]
    if not wanted or (isinstance(question, Ask) and question.method):
        return None
    solver = plain_rewriter(query.index).start_a_task()

    def is_short(moment: Moment) -> bool:
        with suppress(TooLong), solver.within(MOST_GOALS):
            known = solver.evaluate(moment)
            return known is not None and cost(known, is_quoted=solver.is_shown) <= MOST_LINES
        return False

    return None if all(map(is_short, wanted)) else of_any_model(query)


def with_the_table_first(query: Query[Ask]) -> Evidence | None:
    """Where the facts fix a short table, a teacher solves for its entries, and goes on from those numbers."""
    search, quantity = query.search, query.question.quantity
    if search.witness is None or not (given_moments(query.facts) or (moments(quantity) and not search.is_generic)):
        return None
    named = {variable for variable, _ in binomials(query.facts)}
    short = (own for own in variables(quantity) if len(own.values) <= MOST_VALUES and own not in named)
    with suppress(NotShown, TooLarge):
        solver = search.rewriter
        entries = {prob: solver.value(prob) for variable in short for prob in map(Prob, variable.events)}
        open_ = [prob for prob, known in entries.items() if known is None or parameters(known.value)]
        if not open_ or (None in entries.values() and all(map(solver.evaluate, query.quantities))):
            return None
        if not all(isinstance(constant_value(search, prob, EFFORTS[:1]), Proof) for prob in open_):
            return None
        wider = Search(query.index, [*search.terms, *open_], search.conditions)  # so that they may get letters
        wider.witness, wider.rewriter = search.example, solver
        for prob in open_:
            known = solver.value(prob)
            if proof := with_fixed_parameters(search, known) if known else with_unknowns(wider, prob):
                solver.record(prob, proof)
        return by_textbook_rules(query)
    return None
