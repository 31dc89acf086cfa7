"""The tables that an evaluation of a network multiplies, and those that it leaves on its way."""

import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..evaluator.elimination import TooWide
from ..evaluator.model import Model
from ..evaluator.separation import ancestors
from ..kernel.diagram import constraints, one_of, positions
from ..language import Joined, Run, Text
from ..terms.draws import Draw, Summary, source_of
from ..terms.events import Each, Event, Variable, conjunction, variables
from ..terms.numerals import rounded
from ..terms.quantities import Prob
from .items import Cell, Piece, Table
from .tables import brief

MOST_ENTRIES = 6


def factor_tables(model: Model, over: Sequence[Variable], given: Event) -> Iterator[Piece]:
    """The tables that are multiplied, cut down to the evidence, and those that summing out each variable leaves."""
    network, named = model.network, [*over, *variables(given)]
    involved = ancestors(network.parents, map(source_of, named))
    if any(isinstance(variable, Draw | Summary) for variable in (*named, *involved)):
        yield Text(
            "The sequences of draws are counted by their totals, without being listed, in each case of what they "
            "depend on."
        )
        return
    masks = constraints(given).masks
    nodes = [node for node in network.parents if node in involved]
    yield Text("These {count} tables are multiplied, each cut down to what is observed.", count=len(nodes))
    yield Table([Text("table"), Text("entries")], [_factor(model, node, masks) for node in nodes])
    if any(map(model.blank_rows, nodes)):
        yield Text("A dash is an entry that the facts do not give, and that the answer does not depend on.")
        return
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


def _factor(model: Model, node: Variable, masks: Mapping[Variable, int]) -> tuple[Cell, Cell]:
    network, blank = model.network, {row.start + at for row in model.blank_rows(node) for at in row.free}
    scope, sizes, weights, _ = network.factors[node]
    *parents, own = (one_of(member, masks[member]) if member in masks else Each("", member) for member in scope)
    domains = [positions(masks[v]) if v in masks else range(len(v.values)) for v in scope]
    entries = []
    for chosen in islice(itertools.product(*domains), MOST_ENTRIES + 1):
        place = 0
        for size, position in zip(sizes, chosen, strict=True):
            place = place * size + position
        entries.append(None if place in blank else Fraction(weights[place], network.scales[node]))
    return Prob(own, conjunction(parents)), _listed(entries)


def _listed(values: Sequence[Fraction | None]) -> str:
    shown = ["–" if value is None else brief(value) for value in values[:MOST_ENTRIES]]
    if any(text.startswith("≈") for text in shown):
        shown = ["–" if value is None else rounded(value, 4) for value in values[:MOST_ENTRIES]]
        shown[0] = f"≈ {shown[0]}"
    return ", ".join([*shown, "…"] if len(values) > MOST_ENTRIES else shown)
