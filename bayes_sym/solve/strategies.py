"""For each kind of question, the strategies in the order in which they are tried."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ..evaluator.elimination import TooManyStates
from ..terms.steps import LeastWhole, is_unending
from ..verdict.evidence import Evidence, NotFound
from ..verdict.tasks import Ask, Check, Derive, Prove, Question, Update
from .facts.index import FactIndex
from .tasks.ask import by_textbook_rules, values_or_bounds
from .tasks.check import step_by_step
from .tasks.derive import from_the_definition
from .tasks.evaluation import of_a_large_model, of_any_model
from .tasks.impossible import impossible
from .tasks.means import of_long_means, with_the_table_first
from .tasks.parameters import with_parameters_fixed
from .tasks.priors import with_moments_found, with_priors_found
from .tasks.prove import proofs_or_counterexample
from .tasks.query import Query
from .tasks.rates import with_rates_found, with_rates_named
from .tasks.update import in_turn

Strategy = Callable[[Query[Any]], Evidence | None]

STRATEGIES: Mapping[type, Sequence[Strategy]] = {
    Ask: (
        of_a_large_model,
        with_parameters_fixed,
        impossible,
        with_priors_found,
        with_the_table_first,
        of_long_means,
        with_moments_found,
        by_textbook_rules,
        of_any_model,
        values_or_bounds,
    ),
    Prove: (of_a_large_model, with_parameters_fixed, impossible, of_long_means, proofs_or_counterexample, of_any_model),
    Update: (
        of_a_large_model,
        with_parameters_fixed,
        impossible,
        with_priors_found,
        in_turn,
        of_any_model,
        values_or_bounds,
    ),
    Check: (with_parameters_fixed, step_by_step, impossible),
    Derive: (from_the_definition,),
}


def _is_about_sequences(index: FactIndex, question: Question) -> bool:
    facts = index.facts
    if isinstance(question, Derive):
        return False
    return bool(facts.wholes or facts.chains or facts.has_waits or any(map(is_unending, question.terms)))


def _for_sequences(question: Question) -> Sequence[Strategy]:
    from .tasks import least, lemmas, sequences, wholes

    usual = STRATEGIES[type(question)]
    first: list[Strategy] = [
        partial(with_rates_found, solve=solve),
        partial(lemmas.through_formulas, solve=solve),
        with_parameters_fixed,
    ]
    if isinstance(question, Ask) and isinstance(question.quantity, LeastWhole):
        return *first, least.first_to_hold, impossible
    if isinstance(question, Ask) and any(map(is_unending, question.terms)):
        return *first, sequences.with_provisos, impossible
    return (
        *first,
        *usual,
        *([sequences.failing_early] if isinstance(question, Prove) else []),
        wholes.with_no_whole_value,
    )


def _strategies(index: FactIndex, question: Question) -> Sequence[Strategy]:
    if _is_about_sequences(index, question):
        return _for_sequences(question)
    if index.drawings and not isinstance(question, Derive):
        usual = STRATEGIES[type(question)]
        return partial(with_rates_found, solve=solve), *usual, partial(with_rates_named, solve=solve)
    return STRATEGIES[type(question)]


def solve(index: FactIndex, question: Question) -> Evidence:
    """The first evidence that a strategy finds, or else the first cause that one gives for finding none."""
    query, causes = Query(index, question), list[NotFound]()
    for strategy in _strategies(index, question):
        try:
            evidence = strategy(query)
        except TooManyStates:
            return NotFound("states")
        if isinstance(evidence, NotFound):
            causes.append(evidence)
        elif evidence is not None:
            return evidence
    return causes[0] if causes else NotFound("witness")
