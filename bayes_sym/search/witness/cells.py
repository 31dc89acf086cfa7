"""A witness read straight from a table's joint cells. It needs no solver."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from ...clock import tick
from ...kernel.diagram import FALSE, TRUE, Diagram, diagram
from ...kernel.evaluator import Distribution, Points
from ...kernel.polynomial import normal
from ...problem.facts import Fact
from ...terms.base import Term
from ...terms.events import OMEGA, Event, Or, Variable, conjunction, variables
from ...terms.quantities import Prob, number, parameters
from ...terms.statements import Row
from ..knowledge import Given, Knowledge
from .tree import trees


class Joint:
    """The cells of one table, with an outcome in each. They exclude each other and add up to 1."""

    def __init__(self, cells: Sequence[Given], shares: Sequence[Fraction], covered: Diagram) -> None:
        self.cells, self.shares, self.covered = cells, shares, covered
        self.variables = list({variable: None for cell in cells for variable in variables(cell.prob)})
        self.outcomes = [self._outcome(diagram(cell.prob.event)) for cell in cells]

    def _outcome(self, shape: Diagram) -> dict[Variable, int]:
        outcome = dict.fromkeys(self.variables, 0)
        while shape.branches:
            mask, child = next(branch for branch in shape.branches if branch[1] is not FALSE)
            outcome[shape.variable], shape = mask.bit_length() - 1, child
        return outcome

    @cached_property
    def points(self) -> Points:
        return Points(list(zip(self.shares, self.outcomes, strict=True)), {})

    @cached_property
    def listed(self) -> Event:
        """That one of the cells happens."""
        return Or(*(cell.prob.event for cell in self.cells))

    def as_tree(self) -> Iterator[Row]:
        """The same distribution, as each variable's probabilities given the variables before it."""
        above: Mapping[tuple[int, ...], Fraction] = {(): Fraction(1)}
        for depth, variable in enumerate(self.variables):
            here: dict[tuple[int, ...], Fraction] = {}
            for share, outcome in zip(self.shares, self.outcomes, strict=True):
                path = tuple(outcome[member] for member in self.variables[: depth + 1])
                here[path] = here.get(path, 0) + share
            for path, share in here.items():
                if share:
                    given = conjunction(
                        member.events[at] for member, at in zip(self.variables, path[:-1], strict=False)
                    )
                    yield Row(Prob(variable.events[path[-1]], given), number(share / above[path[:-1]]))
            above = here


def joints(knowledge: Knowledge) -> dict[int, Joint]:
    """The tables that give a whole joint distribution, by their lines."""
    if Joint not in knowledge.shared:
        tables: dict[int, list[Given]] = {}
        for given in knowledge.givens:
            if given.fact.kind == "table":
                tables.setdefault(given.fact.line, []).append(given)
        knowledge.shared[Joint] = {line: joint for line, cells in tables.items() if (joint := _joint(cells))}
    return knowledge.shared[Joint]


def _joint(cells: list[Given]) -> Joint | None:
    if not all(cell.prob.given is OMEGA and cell.is_direct for cell in cells):
        return None
    shares = [Fraction(normal(cell.value).constant or 0) for cell in cells]
    if sum(shares) != 1 or any(diagram(cell.prob.event) is FALSE for cell in cells):
        return None
    # In the order of the diagram's own tests, what is left after each cell stays a small diagram.
    cells, shares = map(
        list, zip(*sorted(zip(cells, shares, strict=True), key=lambda pair: _path(pair[0])), strict=True)
    )
    left = TRUE
    for cell in cells:
        tick()
        if not (shape := diagram(cell.prob.event)) <= left:
            return None
        left &= ~shape
    return Joint(cells, shares, ~left)


def _path(cell: Given) -> list[tuple[float, int]]:
    shape, path = diagram(cell.prob.event), []
    while shape.branches:
        mask, child = next(branch for branch in shape.branches if branch[1] is not FALSE)
        path.append((shape.rank, mask.bit_length()))
        shape = child
    return path


def cell_witnesses(knowledge: Knowledge, terms: Iterable[Term]) -> Iterator[Distribution]:
    """Distributions that agree with the cells. The caller checks them against every fact."""
    tables, asked = joints(knowledge), list(terms)
    if not tables:
        return
    others = [fact for fact in knowledge.facts if fact.kind != "table" or fact.line not in tables]
    rest = [*asked, *(statement for fact in others for statement in fact.statements)]
    first, *more = tables.values()
    if not more and not any(parameters(term) or not set(variables(term)) <= set(first.variables) for term in rest):
        yield first.points
        return
    if cell_witnesses not in knowledge.shared:
        grown = [Fact(line, tuple(joint.as_tree())) for line, joint in tables.items()]
        knowledge.shared[cell_witnesses] = Knowledge([*grown, *others])
    yield from trees(knowledge.shared[cell_witnesses], asked)
