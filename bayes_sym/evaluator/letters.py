"""Probabilities as polynomials, in a network whose tables have parameters in them."""

from collections.abc import Mapping

from ..kernel.polynomial import Poly, normal
from ..kernel.refusal import Refusal
from ..terms.draws import source_of
from ..terms.events import Event, Variable, variables
from ..terms.quantities import Prob
from ..terms.statements import gaps
from ..terms.tabled import Tabled
from .entries import entry_of
from .model import Model


def in_letters(model: Model, event: Event) -> Poly:
    """P(event) in every distribution that satisfies the facts, whatever the parameters are.

    A row for a condition that cannot happen may be anything, as it is only ever multiplied by 0.
    """
    network, shape = model.network, model.shape(variables(event))
    if shape is None or model.broken or gaps(Prob(event)):
        raise Refusal("facts that give the factorisation", event)
    if any(source_of(v) is not v for own in shape[0] for v in (*network.parents[own], *variables(event))):
        raise Refusal("an event that depends on no later draw", event)
    given: dict[Variable, dict[int, Poly]] = {variable: {} for variable in shape[0]}
    for statement in model.stated:
        if isinstance(statement, Tabled) and network.has_table(statement) and statement.variable in given:
            given[statement.variable] = {at: Poly.of(statement.share(at)) for at in range(len(statement.weights))}
        elif (entry := entry_of(statement)) and entry.variable in given:
            start = network.row(entry.variable, entry.row)
            if start is not None and entry.mask.bit_count() == 1:
                given[entry.variable].setdefault(start + entry.mask.bit_length() - 1, normal(entry.value))
    tables = {v: _filled(own, len(v.values), len(network.factors[v].values)) for v, own in given.items()}
    return Poly.of(network.with_entries(tables, event))


def _filled(given: Mapping[int, Poly], size: int, length: int) -> list[Poly]:
    found = []
    for start in range(0, length, size):
        row = [given.get(at) for at in range(start, start + size)]
        rest = Poly.of(1) - Poly.sum((1, entry) for entry in row if entry is not None)
        if row.count(None) > 1 and rest.terms:
            raise Refusal("facts that give every row", row)
        found += [rest if entry is None else entry for entry in row]
    return found
