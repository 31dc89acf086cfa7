"""`update:`: each posterior is the next prior."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...clock import seconds_left
from ...derivation.answer import Answer, unknown
from ...derivation.steps import Cell, Item, Step, Table, without_repeats
from ...kernel import certify
from ...kernel.belief import predictions, updated
from ...kernel.model import Model
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem
from ...language import Text
from ...lemmas.venn import both
from ...problem.tasks import Ask, Task, Update
from ...terms.events import Each, Event, conjunction
from ...terms.quantities import Div, Num, Prob, Quantity, number, parameters
from ..evaluation.answers import model_of, refusing_wide
from ..evaluation.deferred import Deferred, DeferredColumns
from ..evaluation.size import is_large
from ..evaluation.working import EXPLANATION, MOST_LINES, cell, ends
from ..inquiry import Inquiry
from ..knowledge import Knowledge, key_of
from ..textbook.known import Known
from ..textbook.solver import Textbook
from .ask import finished
from .every_value import key_of_case


class Row(NamedTuple):
    """One observation's effect on one case. An entry that has no one value is empty."""

    observation: Event
    hypothesis: Event
    prior: Theorem | Num | str
    likelihood: Theorem | Num | str
    evidence: Theorem | Num | str
    factor: Theorem | Num | str
    posterior: Theorem | Num


def update(knowledge: Knowledge, question: Update) -> Answer:
    large = is_large(knowledge, question)
    found = _evaluated(knowledge, question) if large else None
    found = found or _derived(knowledge, question) or (None if large else _evaluated(knowledge, question))
    return found or _unsettled(knowledge, question)


def _keys(question: Update) -> list[str]:
    return list(map(key_of_case, question.hypothesis.cases))


def _unsettled(knowledge: Knowledge, question: Update) -> Answer:
    """The outcome of the first posterior that has no one value: impossible evidence, say, or only bounds."""
    from ..judge import judge

    def asked(count: int) -> Answer:
        posterior = Prob(Each("", question.hypothesis), conjunction(question.observations[:count]))
        return judge(knowledge, Task(Ask(posterior)), seconds_left())

    last = asked(len(question.observations))
    if last.status in ("undefined", "inconsistent", "bounded"):
        return last
    for count in range(1, len(question.observations)):
        if (answer := asked(count)).status != "solved":
            return answer
    return unknown(Text("The textbook rules do not reach it.")) if last.status == "solved" else last


def _derived(knowledge: Knowledge, question: Update) -> Answer | None:
    cases, observations = question.hypothesis.cases, question.observations
    givens = [conjunction(observations[:count]) for count in range(len(observations) + 1)]
    quantities = [Prob(case, given) for given in givens[1:] for case in cases]
    inquiry = Inquiry(knowledge, quantities)
    if (witness := inquiry.witness) is None:
        return None
    # Other tasks should not find these posteriors already worked out one observation at a time.
    solver = inquiry.textbook = inquiry.textbook.afresh()
    rows, posteriors, before = [], [], list[Item]()
    for case in cases:
        _settled(inquiry, Prob(case), solver.value(Prob(case)), before)
    for observation, background, given in zip(observations, givens, givens[1:], strict=False):
        solver.preferred[key_of(Prob(observation, background))] = question.hypothesis
        for prob in (Prob(case, given) for case in cases):
            known = solver.by_move(prob, [solver.moves.bayes_rule(prob, observation, background)]) or solver.value(prob)
            if (known := _settled(inquiry, prob, known, before)) is None:
                return None
            # It keeps this spelling, though the next step may ask for P(B | white) and not P(not A | white).
            posteriors.append(finished(prob, known).quoted_as(prob))
            solver.record(prob, posteriors[-1])
            rows.append(_row(solver, prob.event, observation, background, posteriors[-1].theorem))
    items = [*without_repeats(before), *_working(solver, question, posteriors, _table(question, rows))]
    theorems = [known.theorem for known in posteriors]
    outcome = certify.solved(knowledge.certified, quantities, theorems, witness, inquiry.working(items, *theorems))
    return Answer(outcome, items, quantities=quantities, keys=_keys(question), columns=_columns(rows))


def _settled(inquiry: Inquiry, prob: Prob, known: Known | None, before: list[Item]) -> Known | None:
    """Call on the general solver for a value, or for parameters that the facts fix. Its working goes into `before`."""
    if inquiry.witness is None or (known and (inquiry.is_generic or not parameters(known.value))):
        return known
    from ..general.premise import Proof
    from .general_value import constant_value, with_fixed_parameters

    if known:
        working, known = with_fixed_parameters(inquiry, known, inquiry.witness)
    elif isinstance(proof := constant_value(inquiry, prob, inquiry.witness), Proof):
        working, known = (
            proof.concluded(),
            Known(proof.theorem, [Step("algebra", proof.theorem, Text("from above"), tabulated=True)]),
        )
    else:
        return None
    before += working
    inquiry.textbook.record(prob, known)
    return known


def _row(solver: Textbook, case: Event, observation: Event, background: Event, posterior: Theorem) -> Row:
    terms: list[Quantity] = [
        Prob(case, background),
        Prob(observation, both(case, background)),
        Prob(observation, background),
    ]
    values = list(map(solver.value, terms))
    if all(values) and (factor := solver.evaluate(Div(*terms[1:]))):
        terms, values = [*terms, Div(*terms[1:])], [*values, factor]
    cells: list[Any] = [known.as_value_of(term) if known else "" for term, known in zip(terms, values, strict=True)]
    return Row._make([observation, case, *cells, *[""] * (4 - len(cells)), posterior])


def _working(solver: Textbook, question: Update, posteriors: Sequence[Known], table: Table) -> Iterator[Item]:
    """The first observation in full, the second as far as it shows why the table may go on alike, and the end."""
    case, size, shown = question.hypothesis.cases[0], len(question.hypothesis.cases), set[Known]()
    ending = [known.steps[-1] for known in posteriors[-size:]] if len(posteriors) > 2 * size else []
    for position, known in enumerate(posteriors):
        if position == size:
            yield _why(solver, case, *question.observations[:2])
        near = [step for own in (known, *known.children) for step in own.steps] if position == size else []
        for step in known.working(shown):
            if step not in ending:
                yield step._replace(tabulated=position > 0 and step not in near)
    yield table
    yield from (step._replace(reason=None, tabulated=size > MOST_LINES) for step in ending)


def _why(solver: Textbook, case: Event, first: Event, second: Event) -> Text:
    likelihood = Prob(second, both(case, first))
    known = solver.value(likelihood)
    if known is None:
        return Text("This posterior is the next prior.")
    if known.steps and known.steps[0].rule == "independence":
        return Text(
            "This posterior is the next prior. As {second} is independent of {first} given {case}, "
            "its likelihood takes no account of what came before.",
            first=first,
            second=second,
            case=case,
        )
    return Text(
        "This posterior is the next prior. No independence is used: "
        "each likelihood is given all that came before, as in {likelihood}.",
        likelihood=likelihood,
    )


def _value(entry: Theorem | Num | str) -> Quantity | str:
    return entry.claim.right if isinstance(entry, Theorem) else entry


def _effect(factor: Quantity | str) -> Cell:
    value = None if isinstance(factor, str) else normal(factor).constant
    if value is None:
        return ""
    if value in (0, 1):
        return Text("no change") if value else Text("rules out")
    return Text("strengthens") if value > 1 else Text("weakens")


def _table(question: Update, rows: Sequence[Row]) -> Table:
    """Of two cases, one says it all."""
    cases = question.hypothesis.cases
    first: list[Cell] = [Text("observation")] if len(cases) == 2 else [Text("observation"), Text("hypothesis")]
    heads = [
        *first,
        Text("prior of {case}", case=cases[0]) if len(cases) == 2 else Text("prior"),
        *(Text("likelihood"), Text("evidence"), Text("factor"), Text("posterior"), Text("effect")),
    ]
    body = [
        [
            *row[: len(first)],
            *(entry if isinstance(entry, Theorem) else cell(entry) for entry in row[2:]),
            _effect(_value(row.factor)),
        ]
        for row in (rows[::2] if len(cases) == 2 else rows)
    ]
    return Table(heads, body)


def _columns(rows: Sequence[Row]) -> dict[str, Sequence[Quantity | str]]:
    observations, cases, *numbers = zip(*rows, strict=True)
    columns = {name: list(map(_value, column)) for name, column in zip(Row._fields[2:], numbers, strict=True)}
    return {"observation": list(map(str, observations)), "hypothesis": list(map(key_of_case, cases)), **columns}


def _evaluated(knowledge: Knowledge, question: Update) -> Answer | None:
    cases, observations = question.hypothesis.cases, question.observations
    with suppress(Refusal), refusing_wide():
        model = model_of(knowledge)
        if model and (outcome := updated(model, question.hypothesis, observations)).status == "undefined":
            return _unsettled(knowledge, question)
        if model:
            every = range(len(observations))
            givens = (conjunction(observations[:count]) for count in range(1, len(observations) + 1))
            return Answer(
                outcome,
                Deferred(lambda: _evaluated_working(model, question, outcome.values)),
                quantities=Deferred(lambda: (Prob(case, given) for given in givens for case in cases)),
                keys=_keys(question),
                columns=DeferredColumns(
                    lambda: _columns(list(_evaluated_rows(model, question, outcome.values, every)))
                ),
            )
    return None


def _evaluated_rows(model: Model, question: Update, posteriors: Sequence[Num], wanted: Sequence[int]) -> Iterator[Row]:
    """The factor is the posterior over the prior, and the evidence is the likelihood over the factor."""
    cases, size = question.hypothesis.cases, len(question.hypothesis.cases)
    stages = [*model.solved([Prob(case) for case in cases]).values, *posteriors]
    for at, evidence in zip(wanted, predictions(model, *question, wanted), strict=True):
        for place, case in enumerate(cases, at * size):
            prior, posterior = stages[place], stages[place + size]
            factor = posterior.value / prior.value if prior.top else None
            likelihood, ratio = ("", "") if factor is None else (number(factor * evidence), number(factor))
            yield Row(question.observations[at], case, prior, likelihood, number(evidence), ratio, posterior)


def _evaluated_working(model: Model, question: Update, posteriors: Sequence[Num]) -> Iterator[Item]:
    cases, count = question.hypothesis.cases, len(question.observations)
    yield EXPLANATION
    yield Text("Each posterior is the next prior, and each likelihood is given all that came before.")
    rows = list(_evaluated_rows(model, question, posteriors, ends(count)))
    yield _table(question, rows if len(cases) == 2 else [rows[at] for at in ends(len(rows))])
    given = conjunction(question.observations)
    yield from (Step("evaluation", model.theorem(Prob(case, given)), final=True) for case in cases[:MOST_LINES])
