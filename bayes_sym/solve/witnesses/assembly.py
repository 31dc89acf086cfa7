"""A distribution put together from the probabilities of regions."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import cast

from ...evaluator.distribution import Distribution, Points
from ...evaluator.network import ConditionalTable, Network
from ...evaluator.reals import Number, sign
from ...kernel.polynomial import Atom
from ...terms.arithmetic import Parameter
from ...terms.draws import source_of
from ...terms.events import Variable
from ...theory.tools.algebra import coefficients
from ...theory.tools.venn import some_outcome
from ..certificates.polynomial_system import PolynomialSystem
from ..certificates.regions import Regions

Point = Mapping[Atom, Number]  # a value for each coordinate; one that is left out is 0
Outcomes = list[tuple[Number, dict[Variable, int]]]
MOST_POINTS = 256


def assembled(system: PolynomialSystem, regions: Regions, point: Point) -> Distribution:
    """The separate Venn diagrams are independent of each other."""
    blocks = [
        [(point[a], some_outcome(regions.event(a))) for a in block if sign(point.get(a, 0))] for block in regions.blocks
    ]
    values = {term: point.get(atom, 0) for atom, term in system.terms.items() if isinstance(term, Parameter)}
    if system.definitions:
        for atom, definition, _ in reversed(system.definitions):
            rest, lead = map(system.written, coefficients(definition.theorem.poly, atom))
            values[cast(Parameter, system.terms[atom])] = _joined(blocks, values, system).value(-rest / lead)
    return _joined(blocks, values, system)


def _joined(blocks: Sequence[Outcomes], values: Mapping[Parameter, Number], system: PolynomialSystem) -> Distribution:
    if prod(map(len, blocks)) > MOST_POINTS and len(blocks) > 1:
        return together([Points(block, {}) for block in blocks], system.variables, values)
    points: Outcomes = [(1, {})]
    for block in blocks:
        points = [(weight * other, outcome | more) for weight, outcome in points for other, more in block]
    return Points(points, values)


def together(
    parts: Sequence[Distribution], variables: Sequence[Variable], values: Mapping[Parameter, Number]
) -> Network:
    """Independent distributions on separate variables, as one. A list of outcomes hangs from a hidden variable.

    Later draws are left out, as the way of drawing gives them.
    """
    tables: dict[Variable, ConditionalTable] = {}
    for position, part in enumerate(parts):
        values = {**values, **part.parameters}
        if isinstance(part, Network):
            tables |= part.tables
        elif isinstance(part, Points):
            hidden = Variable(f"\0outcome {position}", range(len(part.points)))
            tables[hidden] = ConditionalTable((), [weight for weight, _ in part.points])
            for variable in {v: None for _, outcome in part.points for v in outcome if source_of(v) is v}:
                size = len(variable.values)
                chosen = [outcome.get(variable, size - 1) for _, outcome in part.points]
                tables[variable] = ConditionalTable(
                    (hidden,), [int(at == value) for value in chosen for at in range(size)]
                )
    for variable in map(source_of, variables):
        tables.setdefault(variable, ConditionalTable((), [0] * (len(variable.values) - 1) + [Fraction(1)]))
    return Network(tables, values)
