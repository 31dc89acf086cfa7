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
from .model import Model, OpenRow

MOST_MISSING = 6  # entries that no fact gives, as each can double the length of the polynomial


def in_letters(model: Model, event: Event) -> Poly:
    """P(event) in every distribution that satisfies the facts, whatever the parameters are.

    An entry that no fact gives stands for itself. A row for a condition that cannot happen may be anything, as it is
    only ever multiplied by 0.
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
    missing = list[Prob]()
    tables = {variable: _filled(model, variable, own, missing) for variable, own in given.items()}
    return Poly.of(network.with_entries(tables, event))


def _filled(model: Model, variable: Variable, given: Mapping[int, Poly], missing: list[Prob]) -> list[Poly]:
    size, found = len(variable.values), list[Poly]()
    for start in range(0, len(model.network.factors[variable].values), size):
        row = {at: given[start + at] for at in range(size) if start + at in given}
        blank = OpenRow(variable, start, tuple(at for at in range(size) if at not in row))
        for at in blank.free[:-1] if _rest(row).terms else ():
            missing.append(model.entry(blank, at))
            if len(missing) > MOST_MISSING:
                raise Refusal("facts that give nearly every row", missing)
            row[at] = normal(missing[-1])
        rest = _rest(row)
        found += [row.get(at, rest) for at in range(size)]
    return found


def _rest(row: Mapping[int, Poly]) -> Poly:
    return Poly.of(1) - Poly.sum((1, entry) for entry in row.values())
