"""The entries of a table of Bayes' theorem, from an outcome."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..evaluator.belief import Belief
from ..kernel.refusal import Refusal
from ..terms.arithmetic import ZERO, Num, Quantity, number
from ..terms.events import Event, conjunction
from ..terms.quantities import Prob
from .evaluation import stages_of
from .outcome import Outcome
from .tasks import BayesTerms, Update, posterior_of


class Effect(NamedTuple):
    """What one observation does to one case of the hypothesis. An entry that has no one value is None."""

    observation: Event
    label: str
    prior: Quantity | None
    likelihood: Quantity | None
    joint: Quantity | None
    evidence: Quantity | None
    factor: Quantity | None
    posterior: Quantity


def effects(outcome: Outcome, wanted: Iterable[int]) -> Iterator[Effect]:
    """For the values at these positions, of an update or a posterior that is solved."""
    question, model = outcome.question, outcome.model
    if posterior := posterior_of(question):
        question = Update(posterior[0], (posterior[1],))
    if not isinstance(question, Update):
        raise Refusal("an update or a posterior", question)
    cases, seen = question.hypothesis.cases, question.observations
    stages = list(stages_of(model, question)) if model and len(seen) > 1 else seen
    for position in wanted:
        at, case = divmod(position, len(cases))
        prior = outcome.values[position - len(cases)] if at else outcome.value_of(Prob(cases[case]))
        value, stage = outcome.values[position], stages[at]
        if isinstance(stage, Belief):
            entries = _from_ratios(prior, value, number(stage.prediction))
        elif model:
            entries = _from_ratios(prior, value, outcome.value_of(Prob(seen[at], conjunction(seen[:at]))))
        else:
            terms = BayesTerms.of(cases[case], seen[at], conjunction(seen[:at]))
            entries = list(map(outcome.value_of, (terms.likelihood, terms.joint, terms.evidence, terms.factor)))
        yield Effect._make([seen[at], outcome.labels[case], prior, *entries, value])


def _from_ratios(*values: Quantity | None) -> list[Quantity | None]:
    """The likelihood, the joint, the evidence and the factor. To evaluate each would take far longer."""
    numbers = [value.value for value in values if isinstance(value, Num)]
    if len(numbers) < len(values):
        return [None] * 4
    prior, posterior, evidence = numbers
    if not prior:
        return [None, ZERO, number(evidence), None]
    return list(map(number, (posterior * evidence / prior, posterior * evidence, evidence, posterior / prior)))
