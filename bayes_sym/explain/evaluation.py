"""What is shown of an answer that was evaluated, and so has no derivation."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import cast

from ..evaluator.model import Model
from ..evaluator.network import Network
from ..evaluator.repeated import Repeated
from ..kernel.independence import product_equations
from ..kernel.polynomial import normal
from ..language import Joined, Text
from ..terms.arithmetic import Quantity, Relation, Statement, equation, number
from ..terms.events import OMEGA, variables
from ..terms.means import Moment
from ..terms.quantities import Prob, measures, parameters
from ..terms.statements import Independence, own_conditions
from ..verdict.outcome import Outcome
from ..verdict.tasks import posterior_of
from ..verdict.working import Line
from .factors import factor_tables
from .items import Piece, Shown
from .means import by_one_draw, means_behind, table_behind
from .steps import STEP_BY_STEP, chain_of, step_by_step

MOST_EVALUATED = 12  # lines

TOO_LARGE = Text(
    "The model is too large to print line by line. The facts give its factorisation and all the rows that matter, "
    "so it is evaluated exactly."
)


def evaluated_lines(outcome: Outcome, quantities: Iterable[Quantity], are_answers: bool = True) -> list[Piece]:
    """Those of the quantities that have a value."""
    chosen = islice(quantities, MOST_EVALUATED)
    return [Shown(outcome.evaluated(each), are_answers) for each in chosen if outcome.value_of(each) is not None]


def evaluated_values(outcome: Outcome, model: Model) -> Iterator[Piece]:
    chain = chain_of(outcome.question.terms[0]) if outcome.facts.chains else None
    if outcome.asides:
        yield from _despite_gaps(outcome)
        return
    yield STEP_BY_STEP if chain else TOO_LARGE
    if posterior := posterior_of(outcome.question):
        quantities: Sequence[Quantity] = [Prob(case, posterior[1]) for case in posterior[0].cases[:MOST_EVALUATED]]
    else:
        quantities = outcome.quantities
    if isinstance(first := quantities[0], Prob) and chain:
        yield from step_by_step(outcome, first, chain)
    elif isinstance(first, Prob):
        over = variables(first.event)
        yield from (
            factor_tables(model, over, first.given) if len(over) == 1 else factor_tables(model, (), first.joint.event)
        )
    elif isinstance(first, Moment) and (lines := by_one_draw(outcome, first)):
        yield from lines
    elif isinstance(first, Moment):
        if len(quantities) == 1:
            yield from table_behind(first, model)
        yield from evaluated_lines(outcome, means_behind(first), are_answers=False)
    else:
        yield from evaluated_lines(outcome, measures(first), are_answers=False)
    yield from evaluated_lines(outcome, quantities)


def _despite_gaps(outcome: Outcome) -> Iterator[Piece]:
    """The network has numbers of its own for the letters and the missing rows, so its tables are not shown."""
    asked = cast(Sequence[Prob], outcome.quantities[:MOST_EVALUATED])
    yield Text("The joint distribution is the product of the tables, and each other variable is summed out in turn.")
    if any(map(parameters, outcome.values)):
        parts = {part: None for prob in asked if prob.given is not OMEGA for part in (prob.joint, Prob(prob.given))}
        yield from evaluated_lines(outcome, (own for own in parts if not _is_own_value(outcome, own)), False)
    else:
        yield Text("Some rows are not given as numbers, but whatever they are, the answer is the same.")
    yield from evaluated_lines(outcome, asked)


def _is_own_value(outcome: Outcome, prob: Prob) -> bool:
    value = outcome.value_of(prob)
    return value is not None and normal(value) == normal(prob)


def evaluated_bounds(outcome: Outcome, model: Model) -> Iterator[Piece]:
    rows = model.open_rows(cast(Prob, outcome.quantities[outcome.position])) or []
    yield Text(
        "The tables have no entry for {rows}. The answer is least and greatest where each such row gives all that is "
        "left of it to one value, so each of those ways is evaluated exactly.",
        rows=Joined(model.entry(row, row.free[0]) for row in rows),
    )
    for bound, witness in zip(outcome.bounds, outcome.witnesses, strict=True):
        corner = cast(Network, witness.root if isinstance(witness, Repeated) else witness)
        facts = []
        for row in rows:
            weights = corner.factors[row.variable].values[row.start :]
            at = row.free[0] if len(row.free) == 2 else max(row.free, key=weights.__getitem__)
            facts.append(equation(model.entry(row, at), number(Fraction(weights[at], corner.scales[row.variable]))))
        yield Shown(Line("evaluation", cast(Relation, bound)), is_answer=True)
        yield Text("This bound is reached when {facts}.", facts=Joined(facts))


def evaluated_claims(outcome: Outcome, statements: Sequence[Statement]) -> list[Piece]:
    """The sides of the relation that fails, or of all that hold."""
    relations: Iterable[Statement] = [outcome.failing] if outcome.failing is not None else statements
    spelled_out = (r for s in relations for r in (product_equations(s) if isinstance(s, Independence) else [s]))
    sides = (side for relation in spelled_out if isinstance(relation, Relation) for side in _sides(relation))
    return [TOO_LARGE, *evaluated_lines(outcome, sides)]


def _sides(relation: Relation) -> list[Quantity]:
    return [side for side in relation.parts if measures(side)] or [relation.left]


def evaluated_conflict(outcome: Outcome, false: Statement) -> list[Piece]:
    if false not in outcome.facts.stated:
        return [Shown(outcome.evaluated(condition.left)) for condition in own_conditions([false])[:1]]
    terms = (*(condition.left for condition in own_conditions([false])), *measures(false))
    return [TOO_LARGE, *evaluated_lines(outcome, filter(variables, terms), are_answers=False)]
