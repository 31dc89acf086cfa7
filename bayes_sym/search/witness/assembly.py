"""A distribution put together from the probabilities of regions."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from ...kernel.diagram import FALSE, diagram
from ...kernel.evaluator import Distribution, Points
from ...kernel.network import Network, Table
from ...kernel.polynomial import Atom
from ...kernel.reals import Number, sign
from ...lemmas.algebra import coefficients
from ...terms.events import Event, Variable
from ...terms.quantities import Parameter
from ..general.regions import Regions
from ..general.system import System

Point = Mapping[Atom, Number]  # a value for each coordinate; one that is left out is 0
Outcomes = list[tuple[Number, dict[Variable, int]]]
MOST_POINTS = 256


def some_outcome(event: Event) -> dict[Variable, int]:
    node, outcome = diagram(event), {}
    while node.branches:
        mask, child = next(branch for branch in reversed(node.branches) if branch[1] is not FALSE)
        if isinstance(node.variable, Variable):  # a long count follows from the draws
            outcome[node.variable] = (mask & -mask).bit_length() - 1
        node = child
    return outcome


def assembled(system: System, regions: Regions, point: Point) -> Distribution:
    """The separate Venn diagrams are independent of each other."""
    blocks = [
        [(point[a], some_outcome(regions.terms[a].event)) for a in block if sign(point.get(a, 0))]
        for block in regions.blocks
    ]
    values = {term: point.get(atom, 0) for atom, term in system.terms.items() if isinstance(term, Parameter)}
    if system.definitions:
        for atom, definition, _ in reversed(system.definitions):
            rest, lead = map(system.written, coefficients(definition.theorem.poly, atom))
            values[system.terms[atom]] = _joined(blocks, values, system).value(-rest / lead)
    return _joined(blocks, values, system)


def _joined(blocks: Sequence[Outcomes], values: Mapping[Parameter, Number], system: System) -> Distribution:
    if prod(map(len, blocks)) > MOST_POINTS and len(blocks) > 1:
        return together([Points(block, {}) for block in blocks], system.variables, values)
    points: Outcomes = [(1, {})]
    for block in blocks:
        points = [(weight * other, outcome | more) for weight, outcome in points for other, more in block]
    return Points(points, values)


def together(
    parts: Sequence[Distribution], variables: Sequence[Variable], values: Mapping[Parameter, Number]
) -> Network:
    """Independent distributions on separate variables, as one. A list of outcomes hangs from a hidden variable."""
    tables: dict[Variable, Table] = {}
    for position, part in enumerate(parts):
        values = {**values, **part.parameters}
        if isinstance(part, Network):
            tables |= part.tables
        elif isinstance(part, Points):
            hidden = Variable(f"\0outcome {position}", range(len(part.points)))
            tables[hidden] = Table((), [weight for weight, _ in part.points])
            for variable in {variable: None for _, outcome in part.points for variable in outcome}:
                size = len(variable.values)
                chosen = [outcome.get(variable, size - 1) for _, outcome in part.points]
                tables[variable] = Table((hidden,), [int(at == value) for value in chosen for at in range(size)])
    for variable in variables:
        tables.setdefault(variable, Table((), [0] * (len(variable.values) - 1) + [Fraction(1)]))
    return Network(tables, values)
