"""Verdicts by exact evaluation, where the facts leave just one distribution of all that the task is about."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from ..clock import tick
from ..evaluator.belief import Belief, Observed, prior_belief
from ..evaluator.corners import corners
from ..evaluator.distribution import Distribution, Undefined
from ..evaluator.elimination import TooWide
from ..evaluator.entries import entry_of
from ..evaluator.letters import in_letters
from ..evaluator.model import Model
from ..evaluator.network import Network
from ..evaluator.reals import Number
from ..evaluator.repeated import extended
from ..kernel.diagram import one_of
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.workspace import in_a_new_workspace
from ..terms.arithmetic import ONE, Div, Num, Quantity, Relation, Statement, equation, number, total
from ..terms.base import Term
from ..terms.draws import Sampling, WholeSeries
from ..terms.events import OMEGA, Event, Variable, conjunction, variables
from ..terms.quantities import Prob, measures, parameters
from ..terms.random_numbers import Tabulated
from ..terms.statements import conditions, gaps, own_conditions, possible
from .evidence import Formula
from .facts import Facts
from .proofs import Verdict, first_false, require_witness
from .tasks import Ask, Latest, Prove, Update, posterior_of, quantities_of


@in_a_new_workspace
def by_evaluation(facts: Facts, question: Ask | Prove | Update, network: Network) -> Verdict:
    model = facts.model(network)
    details: dict[str, Any] = {"by": "evaluation", "model": model}
    if model.broken:
        return _inconsistent(facts, model, details)
    if not isinstance(question, Ask):
        model.require(question.terms)
    elif not model.can_evaluate(question.terms):
        return _by_corners(facts, quantities_of(question), model, details)
    details["assumes"] = _assumed(facts, model, question.terms)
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


@in_a_new_workspace
def by_formulas(facts: Facts, question: Ask, network: Network, formulas: Sequence[Formula]) -> Verdict:
    """The network is the witness."""
    model, quantities, formulas = facts.model(network), quantities_of(question), tuple(formulas)
    asides, needed = dict[Relation, None](), own_conditions(quantities)
    if len(formulas) != len(quantities):
        raise Refusal(f"{len(quantities)} values", len(formulas))
    require_witness(facts, needed, model.distribution)
    for prob, (joint, whole, value, cancelled) in zip(quantities, formulas, strict=True):
        top, bottom = value.parts if isinstance(value, Div) else (value, ONE)
        if not isinstance(prob, Prob) or any(measures(term) or conditions(term) for term in (top, bottom)):
            raise Refusal("a probability, and polynomials in the parameters", prob)
        for event, term, part in [(prob.joint.event, joint, top), (prob.given, whole, bottom)]:
            if not in_letters(model, event) == normal(term) == normal(part) * normal(cancelled):
                raise Refusal(f"the probability of {event}", term)
            if not conditions(term):  # a missing row may have no value
                asides[equation(Prob(event), term)] = None
        asides[equation(prob, value)] = None
    sure = {
        possible(own.left.event)
        for own in asides
        if isinstance(own.left, Prob) and own.left.given is OMEGA and normal(own.right).constant
    }
    unsure = [own for own in needed if own not in facts.assumable and own not in sure]
    values = tuple(formula.value for formula in formulas)
    return "solved", {
        "by": "evaluation",
        "model": model,
        "values": values,
        "asides": tuple(asides),
        "assumes": tuple(unsure),
    }


def _assumed(facts: Facts, model: Model, terms: Sequence[Term]) -> tuple[Statement, ...]:
    """Those of the task's conditions that hold here, but need not."""
    if model.is_whole or model.basis(variable for term in terms for variable in variables(term)) is not None:
        return ()
    unsure = (own for own in own_conditions(terms) if not (model.fixes([own]) or own in facts.assumable))
    return tuple(own for own in unsure if model.distribution.holds(own) and not _is_never_zero(model, own.left))


def _is_never_zero(model: Model, quantity: Quantity) -> bool:
    with suppress(TooWide):
        if isinstance(quantity, Prob) and (rows := model.open_rows(quantity)) is not None:
            return all(value for value, _ in corners(model.network, rows, quantity))
    return False


def _by_corners(facts: Facts, quantities: Sequence[Quantity], model: Model, details: dict[str, Any]) -> Verdict:
    """Bounds on the first value that rows with no facts leave open. Or the values, if they leave none so."""
    values = []
    for position, prob in enumerate(quantities):
        if not isinstance(prob, Prob) or (rows := model.open_rows(prob)) is None:
            raise Refusal("facts that fix or bound all that the task is about", prob)
        details["assumes"], found = _assumed(facts, model, [prob]), list(corners(model.network, rows, prob))
        if not found:
            raise Refusal("a condition that can happen", prob)
        low, high = min(value for value, _ in found), max(value for value, _ in found)
        if low < high:
            details["bounds"] = Relation(">=", prob, number(low)), Relation("<=", prob, number(high))
            witnesses = tuple(_reaching(facts, (own for value, own in found if value == end)) for end in (low, high))
            return "bounded", {**details, "witnesses": witnesses, "position": position}
        values.append(number(low))
    return "solved", {**details, "values": tuple(values), "asides": tuple(map(equation, quantities, values))}


def _reaching(facts: Facts, networks: Iterable[Network]) -> Distribution:
    for network in networks:
        if facts.hold_in(witness := extended(network, facts.stated)):
            return witness
    raise Refusal("a corner at which the bound is reached and the facts hold", "none")


def _values(question: Ask | Update, model: Model) -> list[Quantity]:
    if isinstance(question, Update):
        cases, values = question.hypothesis.cases, list[Quantity]()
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
    if isinstance(hypothesis, Tabulated) and not gaps(Prob(hypothesis.cases[0], given)):
        taken, shares = model.distribution.law(hypothesis.number, given)
        table, whole = Counter[Number](), sum(shares)
        for value, share in zip(taken, shares, strict=True):
            table[value] += share
        return [number(Fraction(table[value], whole)) for value in hypothesis.numbers]
    return list(map(model.value, quantities_of(question)))


def false_fact(model: Model) -> tuple[Statement, list[Statement]] | None:
    """A fact that is false of variables which other facts fix, and those others."""
    if found := false_row(model):
        return found
    for statement in model.broken:
        tick()
        is_plain = not isinstance(statement, Sampling | WholeSeries) and not parameters(statement)
        if is_plain and (basis := model.basis(variables(statement))) is not None:
            return statement, basis
    return None


def false_row(model: Model) -> tuple[Statement, list[Statement]] | None:
    """The sum of a row's entries, where that is over 1, or is under 1 with none left out, and the row can happen."""
    rows: dict[tuple[Variable, Event], dict[int, tuple[Num, Statement]]] = {}
    for statement in model.stated if model.broken else ():
        if (entry := entry_of(statement)) and entry.mask.bit_count() == 1 and isinstance(entry.value, Num):
            given = conjunction(one_of(*pair) for pair in sorted(entry.row.items(), key=lambda pair: pair[0].name))
            rows.setdefault((entry.variable, given), {})[entry.mask.bit_length() - 1] = entry.value, statement
    for (variable, given), row in rows.items():
        values, statements = zip(*row.values(), strict=True)
        whole = sum(value.value for value in values)
        is_false = whole > 1 or (whole < 1 and len(row) == len(variable.values))
        if is_false and (basis := model.basis(variables(given))) is not None and model.distribution.value(Prob(given)):
            return equation(total(Prob(variable.events[at], given) for at in row), total(values)), [*statements, *basis]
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
