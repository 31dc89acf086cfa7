"""For each kind of question, the strategies in the order in which they are tried."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..verdict.evidence import Evidence, NotFound
from ..verdict.tasks import Ask, Check, Derive, Prove, Question, Update
from .facts.index import FactIndex
from .tasks.ask import by_textbook_rules, values_or_bounds
from .tasks.check import step_by_step
from .tasks.derive import from_the_definition
from .tasks.evaluation import of_a_large_model, of_any_model
from .tasks.impossible import impossible
from .tasks.prove import proofs_or_counterexample
from .tasks.query import Query
from .tasks.update import in_turn

STRATEGIES: Mapping[type, Sequence[Callable[[Query[Any]], Evidence | None]]] = {
    Ask: (of_a_large_model, impossible, by_textbook_rules, of_any_model, values_or_bounds),
    Prove: (of_a_large_model, impossible, proofs_or_counterexample, of_any_model),
    Update: (of_a_large_model, impossible, in_turn, of_any_model, values_or_bounds),
    Check: (step_by_step, impossible),
    Derive: (from_the_definition,),
}


def solve(index: FactIndex, question: Question) -> Evidence:
    """The first evidence that a strategy finds, or else the first cause that one gives for finding none."""
    query, causes = Query(index, question), list[NotFound]()
    for strategy in STRATEGIES[type(question)]:
        evidence = strategy(query)
        if isinstance(evidence, NotFound):
            causes.append(evidence)
        elif evidence is not None:
            return evidence
    return causes[0] if causes else NotFound("witness")
