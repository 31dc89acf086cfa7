"""Whether a derivation would be too long to read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import prod

from ...evaluator.elimination import TooWide
from ...evaluator.separation import ancestors, graph_implies
from ...evaluator.sequences import ways
from ...kernel.diagram import constraints
from ...kernel.refusal import Refusal
from ...kernel.theorem import assume
from ...terms.arithmetic import Div, Quantity
from ...terms.base import Term, find
from ...terms.draws import Fold, Sampling, Urn, source_of
from ...terms.events import Each, Event, Variable, conjunction, conjuncts, variables
from ...terms.quantities import Prob, free_indices, instance, parameters, probabilities
from ...terms.statements import Graph, Independence, conditions
from ...terms.steps import ChainStep
from ...terms.tabled import Tabled
from ...verdict.tasks import Ask, Prove, Question, Update
from ..facts.index import FactIndex
from ..proofs import cost
from ..rewriting.rewriter import TooLong
from ..rewriting.statistics import is_counted
from ..rewriting.urns import filled
from ..search import Solver, plain_rewriter
from ..sizes import MOST_COUNTED

MOST_VARIABLES = 24
MOST_CHAINED = 8  # steps, past which a table of them reads better
MOST_VALUES = 3000  # of one variable
MOST_TABLED = 150  # entries in whole tables, such as those of a network file
MOST_CASES = 500  # ways that one or two unobserved variables can go
FEW_CASES, FEW_NODES = 8, 5
MOST_GOALS = 250  # probabilities to work out on the way, where more variables are unobserved
MOST_IN_LETTERS = 60
FEW_STEPS, STEPS_FOR_EACH, MOST_STEPS = 25, 5, 160  # for each variable, between those bounds
MOST_TERMS = 60  # of a binomial or hypergeometric sum
MOST_DRAWS = 20_000  # past this, each line would hold numbers of many thousand digits
MOST_FOLDED = 400  # draws in a sum, a maximum or the like
MOST_ROWS = 40  # of the table of such a number
MOST_OBSERVATIONS = 24
MOST_POSTERIORS = 200


def is_large(index: FactIndex, question: Question) -> bool:
    if isinstance(question, Update):
        count = len(question.observations)
        if count > MOST_OBSERVATIONS or count * len(question.hypothesis.cases) > MOST_POSTERIORS:
            return True
        # The first observation leaves the most unobserved, and the last brings in the most.
        givens = question.observations[0], conjunction(question.observations)
        return any(_is_long(index, Prob(Each("", question.hypothesis), given)) for given in givens)
    if not isinstance(question, Ask | Prove) or (isinstance(question, Ask) and question.method):
        return False
    return any(_is_long(index, part) for term in question.terms for part in _parts(index, term))


def _parts(index: FactIndex, term: Term) -> Sequence[Term]:
    if not isinstance(term, Independence):
        return [term] if isinstance(term, Prob) else probabilities(term)
    graphs = (statement for statement in index.structures if isinstance(statement, Graph))
    return [] if any(graph_implies(graph.parents, term) for graph in graphs) else [term]


def involved_in(index: FactIndex, terms: Iterable[Term]) -> dict[Variable, None]:
    """The variables of the terms that the facts mention, and all that they are described in terms of."""
    sources = (source_of(variable) for term in terms for variable in variables(term))
    return ancestors(index.parents, (source for source in sources if source in index.parents))


def _is_long(index: FactIndex, term: Term) -> bool:
    if sum(len(table.weights) for table in index.facts.stated if type(table) is Tabled) > MOST_TABLED:
        return True
    involved = involved_in(index, [term])
    if len(involved) > MOST_VARIABLES or any(len(variable.values) > MOST_VALUES for variable in involved):
        return True
    is_about_one = isinstance(term, Prob) and len(variables(term.event)) == 1
    if is_about_one and sum(isinstance(variable, ChainStep) for variable in involved) > MOST_CHAINED:
        return True
    parts = [part for side in term.parts for part in conjuncts(side)] if isinstance(term, Prob) else []
    if any(_has_many_terms(own[0], parts) for source, own in index.drawings.items() if source in involved):
        return True
    observed = {variables(part)[0] for part in parts if _is_one_value(part)}
    hidden = [v for v in involved if v not in observed and v not in index.drawings]
    cases = prod(len(variable.values) for variable in hidden)
    if index.populations and index.uniform.issuperset(involved):
        return cases > MOST_COUNTED
    if isinstance(term, Prob) and _sums_posteriors(term, hidden) and cases > MOST_TERMS:
        return True
    is_a_web = Graph in map(type, index.structures) and (len(hidden) == 2 or len(involved) > FEW_NODES)
    if (len(hidden) <= 2 and (cases > MOST_CASES or not is_a_web)) or not isinstance(term, Prob):
        return cases > MOST_CASES
    return bool(index.structures) and (cases > FEW_CASES or len(involved) > FEW_NODES) and _has_many_steps(index, term)


def _sums_posteriors(prob: Prob, hidden: Sequence[Variable]) -> bool:
    """As P(Bias > 50 | 140 heads) does, each by Bayes' theorem."""
    is_many = not (free_indices(prob) or _is_one_value(prob.event)) and set(variables(prob.event)) <= set(hidden)
    return is_many and any(source_of(variable) is not variable for variable in variables(prob.given))


def _has_many_steps(index: FactIndex, prob: Prob) -> bool:
    """A chain is short to derive and a web is long, so the only way to tell is to begin."""
    for each in free_indices(prob):
        prob = instance(prob, each, each.over.cases[0])
    solver = plain_rewriter(index).start_a_task()
    most = min(MOST_STEPS, max(FEW_STEPS, STEPS_FOR_EACH * len(involved_in(index, [prob]))))
    with suppress(TooLong), solver.within(MOST_GOALS):
        return (known := solver.value(prob)) is not None and cost(known) > most
    return True


def is_short(index: FactIndex, prob: Prob) -> bool:
    """Whether rewriting soon gives the value, with its condition taken to be possible.

    A polynomial that is reached through quotients of polynomials is a detour.
    """
    solver = Solver(index, list(map(assume, conditions(prob))))
    with suppress(TooLong), solver.within(MOST_IN_LETTERS):
        if (known := solver.value(prob)) is not None:
            return _is_quotient(known.value) or not any(_is_quotient(own.value) for own in solver.solved.values())
    return False


def _is_quotient(value: Quantity) -> bool:
    return isinstance(value, Div) and bool(parameters(value.parts[1]))


def _is_one_value(event: Event) -> bool:
    if len(variables(event)) != 1 or isinstance(event, Each):
        return False
    single = constraints(event).single
    return single is not None and single[1].bit_count() == 1


def _has_many_terms(drawing: Sampling, parts: Sequence[Event]) -> bool:
    source = drawing.source
    own = [part for part in parts if {source_of(variable) for variable in variables(part)} == {source}]
    if folds := [fold for part in own for fold in find(part, Fold)]:
        is_table = any(isinstance(part, Each) and len(part.over.cases) > MOST_ROWS for part in own)
        return is_table or any(len(fold.draws) > MOST_FOLDED for fold in folds)
    if len(own) > 2 * MOST_OBSERVATIONS:
        return True
    urn = filled(drawing, drawing.given) if isinstance(drawing, Urn) else None
    try:
        events = (part for part in own if not (isinstance(part, Each) or is_counted(part, urn or drawing)))
        found = (ways(source, constraints(event)) for event in events)
        return any(len(each.counts) > MOST_TERMS or each.draws > MOST_DRAWS for each in found)
    except TooWide:
        return True
    except Refusal:
        return False
