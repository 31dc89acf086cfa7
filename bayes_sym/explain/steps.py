"""An evaluation of a chain's numbered steps, as a table of its distribution step by step."""

from collections.abc import Iterator
from typing import cast

from ..language import Text
from ..terms.arithmetic import Num
from ..terms.base import Term
from ..terms.events import OMEGA, Variable, variables
from ..terms.quantities import Prob
from ..terms.steps import ChainStep, Markov
from ..verdict.outcome import Outcome
from .items import Cell, Piece, Shown, Table
from .tables import brief

MOST_STEPS = 8
MOST_VALUES = 8

STEP_BY_STEP = Text("Total probability over one step gives the next. That is done in exact fractions, step by step.")


def chain_of(term: Term) -> Variable | None:
    """The chain, if the term is about its steps alone."""
    sources = {own.source if isinstance(own, ChainStep) else None for own in variables(term)}
    return sources.pop() if len(sources) == 1 else None


def step_by_step(outcome: Outcome, prob: Prob, chain: Variable) -> Iterator[Piece]:
    """The table, for an event about one step given only earlier ones. For any other, the two sides of the quotient."""
    first = next(own.first for own in outcome.facts.chains if isinstance(own, Markov) and own.source is chain)
    steps = cast(tuple[ChainStep, ...], variables(prob.event))
    start = max((cast(ChainStep, own).offset for own in variables(prob.given)), default=first)
    if len(steps) != 1 or start >= steps[0].offset or len(chain.values) > MOST_VALUES:
        parts = [prob.joint, Prob(prob.given)] if prob.given is not OMEGA else []
        yield from (
            Shown(outcome.evaluated(own), True) for own in parts if outcome.model and outcome.model.fixes([own])
        )
        return
    source, numbers = steps[0].source, range(start, steps[0].offset + 1)
    shown = numbers if len(numbers) <= MOST_STEPS else [*numbers[:4], None, *numbers[-2:]]
    rows: list[list[Cell]] = []
    for number in shown:
        if number is None:
            rows.append(["…"] * len(rows[0]))
            continue
        probs = [Prob(event, prob.given) for event in ChainStep(source, "", number).events]
        if not (outcome.model and outcome.model.fixes(probs)):
            return
        values = [cast(Num, outcome.value_of(own)) for own in probs]
        rows.append([Num(number), *(own if own.bottom < 10**4 else brief(own.value) for own in values)])
    letter = ChainStep(source, "n", 0)
    yield Table([letter.number, *(Prob(event, prob.given) for event in letter.events)], rows)
