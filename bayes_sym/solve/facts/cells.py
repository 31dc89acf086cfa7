"""A witness read straight from a table's joint cells. It needs no solver."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from ...clock import tick
from ...evaluator.distribution import Distribution, Points
from ...kernel.diagram import FALSE, TRUE, Diagram, diagram, rank
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem
from ...kernel.workspace import remembered
from ...terms.arithmetic import number
from ...terms.base import Term
from ...terms.events import OMEGA, Or, conjunction, variables
from ...terms.quantities import Prob, parameters
from ...terms.statements import Row
from ...theory.tools.venn import some_outcome
from ...verdict.facts import Fact, Facts
from .index import FactIndex, GivenValue
from .tree import trees


class Joint:
    """The cells of one table, with an outcome in each. They exclude each other and add up to 1."""

    def __init__(self, cells: Sequence[GivenValue], shares: Sequence[Fraction], covered: Diagram) -> None:
        self.cells, self.shares, self.covered = cells, shares, covered
        self.variables = list({variable: None for cell in cells for variable in variables(cell.prob)})
        self.sums: dict[Prob | None, Theorem] = {}  # of the cells in an event, and under None of what no cell covers
        self.outcomes = [dict.fromkeys(self.variables, 0) | some_outcome(cell.prob.event) for cell in cells]

    @cached_property
    def points(self) -> Points:
        return Points(list(zip(self.shares, self.outcomes, strict=True)), {})

    @cached_property
    def listed(self) -> Or:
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


@remembered
def joints(index: FactIndex) -> dict[int, Joint]:
    """The tables that give a whole joint distribution, by their lines."""
    tables: dict[int, list[GivenValue]] = {}
    for given in index.givens:
        if given.fact.kind == "table":
            tables.setdefault(given.fact.line, []).append(given)
    return {line: joint for line, cells in tables.items() if (joint := _joint(cells))}


def _joint(cells: list[GivenValue]) -> Joint | None:
    if not all(cell.prob.given is OMEGA and cell.is_direct and diagram(cell.prob.event) is not FALSE for cell in cells):
        return None
    # In the order of the diagram's own tests, what is left after each cell stays a small diagram.
    cells.sort(key=lambda cell: [(rank(variable), at) for variable, at in some_outcome(cell.prob.event).items()])
    left, shares = TRUE, [Fraction(normal(cell.value).constant or 0) for cell in cells]
    for cell in cells:
        tick()
        if not (shape := diagram(cell.prob.event)) <= left:
            return None
        left &= ~shape
    return Joint(cells, shares, ~left) if sum(shares) == 1 else None


def cell_witnesses(index: FactIndex, terms: Sequence[Term]) -> Iterator[Distribution]:
    """Distributions that agree with the cells. The caller checks them against every fact."""
    if not joints(index):
        return
    rest = [*terms, *(statement for fact in _other_facts(index) for statement in fact.statements)]
    first, *more = joints(index).values()
    if not more and not any(parameters(term) or not set(variables(term)) <= set(first.variables) for term in rest):
        yield first.points
    else:
        yield from trees(_as_trees(index), terms)


def _other_facts(index: FactIndex) -> list[Fact]:
    return [fact for fact in index.facts.listed if fact.kind != "table" or fact.line not in joints(index)]


@remembered
def _as_trees(index: FactIndex) -> Facts:
    return Facts([*(Fact(line, tuple(joint.as_tree())) for line, joint in joints(index).items()), *_other_facts(index)])
