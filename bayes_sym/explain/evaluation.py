"""An evaluation, printed table by table from the evaluator's own tables."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..evaluator.elimination import TooWide
from ..evaluator.model import Model
from ..evaluator.network import Network
from ..evaluator.separation import ancestors
from ..kernel.diagram import constraints, one_of, positions
from ..kernel.independence import product_equations
from ..language import Joined, Run, Text
from ..terms.arithmetic import Quantity, Relation, Statement
from ..terms.draws import Draw
from ..terms.events import Each, Event, Variable, conjunction, variables
from ..terms.numerals import rounded
from ..terms.quantities import Prob, probabilities
from ..terms.statements import Independence, own_conditions
from ..verdict.outcome import Outcome
from ..verdict.tasks import posterior_of
from .items import Cell, Piece, Shown, Table
from .tables import brief

MOST_EVALUATED = 12  # lines
MOST_ENTRIES = 6

TOO_LARGE = Text(
    "The model is too large to print line by line. The facts give its factorisation and every table, "
    "so it is evaluated in exact fractions."
)


def evaluated_lines(outcome: Outcome, quantities: Iterable[Quantity], are_answers: bool = True) -> list[Piece]:
    """Those of the quantities that have a value."""
    chosen = islice(quantities, MOST_EVALUATED)
    return [Shown(outcome.evaluated(each), are_answers) for each in chosen if outcome.value_of(each) is not None]


def evaluated_values(outcome: Outcome, model: Model) -> Iterator[Piece]:
    yield TOO_LARGE
    if posterior := posterior_of(outcome.question):
        quantities: Sequence[Quantity] = [Prob(case, posterior[1]) for case in posterior[0].cases[:MOST_EVALUATED]]
    else:
        quantities = outcome.quantities
    if isinstance(first := quantities[0], Prob):
        over = variables(first.event)
        yield from _tables(model, over, first.given) if len(over) == 1 else _tables(model, (), first.joint.event)
    else:
        yield from evaluated_lines(outcome, probabilities(first), are_answers=False)
    yield from evaluated_lines(outcome, quantities)


def evaluated_claims(outcome: Outcome, statements: Sequence[Statement]) -> list[Piece]:
    """The sides of the relation that fails, or of all that hold."""
    relations: Iterable[Statement] = [outcome.failing] if outcome.failing is not None else statements
    spelled_out = (r for s in relations for r in (product_equations(s) if isinstance(s, Independence) else [s]))
    sides = (side for relation in spelled_out if isinstance(relation, Relation) for side in _sides(relation))
    return [TOO_LARGE, *evaluated_lines(outcome, sides)]


def _sides(relation: Relation) -> list[Quantity]:
    return [side for side in relation.parts if probabilities(side)] or [relation.left]


def evaluated_conflict(outcome: Outcome, false: Statement) -> list[Piece]:
    terms = (*(condition.left for condition in own_conditions([false])), *probabilities(false))
    return [TOO_LARGE, *evaluated_lines(outcome, filter(variables, terms), are_answers=False)]


def _tables(model: Model, over: Sequence[Variable], given: Event) -> Iterator[Piece]:
    """The tables that are multiplied, cut down to the evidence, and those that summing out each variable leaves."""
    network, named = model.network, [*over, *variables(given)]
    if any(isinstance(variable, Draw) for variable in named):
        yield Text(
            "The draws are counted by the multinomial or the hypergeometric formula, in each case of their condition."
        )
        return
    masks, involved = constraints(given).masks, ancestors(network.parents, named)
    nodes = [node for node in network.parents if node in involved]
    yield Text("These {count} tables are multiplied, each cut down to what is observed.", count=len(nodes))
    yield Table([Text("table"), Text("entries")], [_factor(network, node, masks) for node in nodes])
    left: list[tuple[Variable, Sequence[Variable], Sequence[int], int]] = []

    def log(variable: Hashable, scope: Sequence[Hashable], values: Sequence[int]) -> None:
        if isinstance(variable, Variable) and len(values) > 1:
            left.append(
                (variable, [v for v in scope if isinstance(v, Variable)], values[: MOST_ENTRIES + 1], sum(values))
            )

    with suppress(TooWide, OutOfTime), time_limit(DEFAULT_TIMEOUT):
        if over:
            network.relative([variable.proper for variable in over], given, log)
        else:
            network.joint((), constraints(given), log)
    if left:
        yield Text(
            "Each variable that is neither observed nor asked about is summed out in turn, which leaves a new table."
        )
        rows = [
            (variable, Run(Joined(scope, Text(", "))), _listed([Fraction(value, whole or 1) for value in values]))
            for variable, scope, values, whole in left
        ]
        yield Table([Text("summed out"), Text("table over"), Text("entries, scaled to add up to 1")], rows)


def _factor(network: Network, node: Variable, masks: Mapping[Variable, int]) -> tuple[Cell, Cell]:
    scope, sizes, weights, _ = network.factors[node]
    *parents, own = (one_of(member, masks[member]) if member in masks else Each("", member) for member in scope)
    domains = [positions(masks[v]) if v in masks else range(len(v.values)) for v in scope]
    entries = []
    for chosen in islice(itertools.product(*domains), MOST_ENTRIES + 1):
        place = 0
        for size, position in zip(sizes, chosen, strict=True):
            place = place * size + position
        entries.append(Fraction(weights[place], network.scales[node]))
    return Prob(own, conjunction(parents)), _listed(entries)


def _listed(values: Sequence[Fraction]) -> str:
    shown = list(map(brief, values[:MOST_ENTRIES]))
    if any(text.startswith("≈") for text in shown):
        shown = [rounded(value, 4) for value in values[:MOST_ENTRIES]]
        shown[0] = f"≈ {shown[0]}"
    return ", ".join([*shown, "…"] if len(values) > MOST_ENTRIES else shown)
