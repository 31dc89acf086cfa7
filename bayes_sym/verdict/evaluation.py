"""Verdicts by exact evaluation, where the facts leave just one distribution of all that the task is about."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..clock import tick
from ..evaluator.belief import Belief, Observed, prior_belief
from ..evaluator.distribution import Undefined
from ..evaluator.model import Model
from ..evaluator.network import Network
from ..kernel.refusal import Refusal
from ..kernel.workspace import in_a_new_workspace
from ..terms.arithmetic import Num, Statement, number
from ..terms.draws import Sampling
from ..terms.events import OMEGA, Event, Variable, conjunction, variables
from ..terms.quantities import Prob, parameters
from ..terms.statements import own_conditions
from .facts import Facts
from .proofs import Verdict, first_false
from .tasks import Ask, Latest, Prove, Update, posterior_of, quantities_of


@in_a_new_workspace
def by_evaluation(facts: Facts, question: Ask | Prove | Update, network: Network) -> Verdict:
    model = facts.model(network)
    details: dict[str, Any] = {"by": "evaluation", "model": model}
    if model.broken:
        return _inconsistent(facts, model, details)
    model.require(question.terms)
    if isinstance(question, Prove):
        if (zero := first_false(own_conditions(question.statements), model.distribution)) is not None:
            return "undefined", {**details, "failing": zero}
        failing = first_false(question.statements, model.distribution)
        return "proved" if failing is None else "refuted", {**details, "failing": failing}
    try:
        return "solved", {**details, "values": tuple(_values(question, model))}
    except Undefined:
        last = [Prob(OMEGA, conjunction(question.observations))] if isinstance(question, Update) else []
        # Conditions are listed innermost first, so the first that fails has a value.
        zero = first_false(own_conditions(last or quantities_of(question)), model.distribution)
        return "undefined", {**details, "failing": zero}


def _values(question: Ask | Update, model: Model) -> list[Num]:
    if isinstance(question, Update):
        cases, values = question.hypothesis.cases, list[Num]()
        for stage in stages_of(model, question):
            if isinstance(stage, Belief):
                values += map(number, stage.shares(cases))
            else:
                values += [model.value(Prob(case, stage)) for case in cases]
        return values
    hypothesis, given = posterior_of(question) or (None, OMEGA)
    if isinstance(hypothesis, Variable):
        weights, whole = model.distribution.posterior(hypothesis, given)
        return [number(Fraction(weight, whole)) for weight in weights]
    return list(map(model.value, quantities_of(question)))


def false_fact(model: Model) -> tuple[Statement, list[Statement]] | None:
    """A fact that is false of variables which other facts fix, and those others."""
    for statement in model.broken:
        tick()
        is_plain = not isinstance(statement, Sampling) and not parameters(statement)
        if is_plain and (basis := model.basis(variables(statement))) is not None:
            return statement, basis
    return None


def _inconsistent(facts: Facts, model: Model, details: dict[str, Any]) -> Verdict:
    if (found := false_fact(model)) is None:
        raise Refusal("a network in which the facts hold", model.broken[0])
    conflict = frozenset([found[0], *found[1]])
    lines = tuple(sorted({fact.line for fact in facts.listed if not conflict.isdisjoint(fact.statements)}))
    return "inconsistent", {**details, "failing": found[0], "conflict": conflict, "conflict_lines": lines}


def by_belief(facts: Facts, question: Latest, belief: Belief) -> Verdict:
    model = belief.likelihoods.model
    if belief.observed is not question.observed or model is not facts.model(model.network):
        raise Refusal("a belief after these observations, from these facts", belief.observed)
    if variables(question.hypothesis) != (belief.likelihoods.hypothesis,):
        raise Refusal(f"a belief about {question.hypothesis}", belief.likelihoods.hypothesis)
    try:
        return "solved", {"by": "evaluation", "values": tuple(map(number, belief.shares(question.hypothesis.cases)))}
    except Undefined:
        return "undefined", {"by": "evaluation"}


def stages_of(model: Model, question: Update) -> Iterator[Belief | Event]:
    """After each observation, the belief while there is one, and from then on all that has been observed."""
    belief = prior_belief(model, question.hypothesis)
    for count, event in enumerate(question.observations, 1):
        tick()
        belief = belief and belief.after(Observed(event, belief.observed))
        yield belief or conjunction(question.observations[:count])
