"""The cells into which one task sorts the records: just those that it tells apart."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from ....evaluator.distribution import happens
from ....kernel.diagram import diagram
from ....language import InputError, Joined, Text
from ....terms.arithmetic import NEGATED
from ....terms.base import Term, find, subterms
from ....terms.events import Compare, Event, In, Is, Variable, conjunction, opposite, variables
from ....terms.means import Moment
from ....terms.tabled import Tabled
from ....theory.tools.venn import both

FEW_VALUES = 12  # a column with no more is counted value by value
FEW_CELLS = 64  # with no more, the empty cells are listed too
MOST_PAIRS = 500_000  # of values, in a comparison of two columns
MOST_COMBINATIONS = 20_000  # in a comparison of more
MOST_AVERAGED = 300_000  # combinations of values, of the columns in a task with a mean

Cell = tuple[int, ...]


class Cells:
    """A cell gives a value to each variable of `listed`, and then says whether each of `tests` fails.

    A column of many values is only tested, as by `mass > 4500`, unless the task asks about its every value
    or its mean.
    """

    def __init__(self, columns: Sequence[Variable], terms: Sequence[Term]) -> None:
        self.columns = columns
        atoms = {
            part: None
            for term in terms
            for part in subterms(term, stop=(Compare, In, Is))
            if isinstance(part, Compare | In | Is | Variable)
        }
        whole = {column for column in columns if len(column.values) <= FEW_VALUES}
        for atom in atoms:
            if isinstance(atom, Variable) or not set(columns).issuperset(variables(atom)):
                whole.update(variables(atom))
        averaged = (number for term in terms for moment in find(term, Moment) for number in moment.numbers)
        whole.update(variable for number in averaged for variable in variables(number))
        # A mean over many cells is evaluated, which takes whole tables.
        self.is_tabled = (
            any(find(term, Moment) for term in terms)
            and prod(len(own.values) for own in columns if own in whole) > FEW_CELLS
        )
        if self.is_tabled:
            whole.update(columns)
            if prod(len(column.values) for column in columns) > MOST_AVERAGED:
                cause = Text(
                    "{names} have too many combinations of values for a mean",
                    names=Joined(column.name for column in columns),
                )
                raise InputError(
                    cause, Text("the limit is {limit}; work it out in a column of its own", limit=MOST_AVERAGED)
                )
        self.listed = [column for column in columns if column in whole]
        tests = [atom for atom in atoms if not whole.issuperset(variables(atom))]
        for test in tests:
            sizes = [len(variable.values) for variable in variables(test)]
            if prod(sizes) > (limit := MOST_PAIRS if len(sizes) <= 2 else MOST_COMBINATIONS):
                cause = Text("{test} compares too many combinations of values", test=test)
                raise InputError(cause, Text("the limit is {limit}; work it out in a column of its own", limit=limit))
        self.tests = list({diagram(test): test for test in tests if isinstance(test, Event)}.values())
        self._shapes = list(map(diagram, self.tests))

    def cell(self, outcome: Mapping[Variable, int]) -> Cell:
        return (*map(outcome.__getitem__, self.listed), *(not happens(shape, outcome) for shape in self._shapes))

    def every_cell(self) -> list[Cell]:
        """All cells, empty or not, if they are few."""
        sizes = [len(variable.values) for variable in self.listed]
        return list(product(*map(range, sizes))) if not self.tests and prod(sizes) <= FEW_CELLS else []

    def tables(self, counts: Mapping[Cell, Fraction | int]) -> Iterator[Tabled]:
        """The same counts, as each column's table given those before it. A row that no record has says nothing."""
        unit, sizes = lcm(*(count.denominator for count in counts.values())), [len(own.values) for own in self.listed]
        for depth, (column, size) in enumerate(zip(self.listed, sizes, strict=True), 1):
            weights = [0] * prod(sizes[:depth])
            for cell, count in counts.items():
                weights[sum(at * prod(sizes[before + 1 : depth]) for before, at in enumerate(cell[:depth]))] += int(
                    count * unit
                )
            for start in range(0, len(weights), size):
                weights[start] += not any(weights[start : start + size])
            yield Tabled(tuple(weights), 0, column, *self.listed[: depth - 1])

    def values(self, cell: Cell) -> list[Event]:
        return [variable.events[at] for variable, at in zip(self.listed, cell, strict=False)]

    def tested(self, cell: Cell) -> Event:
        results = list(zip(self.tests, cell[len(self.listed) :], strict=True))
        return both(
            *(test for test, fails in results if not fails), *(_denied(test) for test, fails in results if fails)
        )

    def event(self, cell: Cell) -> Event:
        return conjunction([*self.values(cell), self.tested(cell)] if self.tests else self.values(cell))


def _denied(test: Event) -> Event:
    if isinstance(test, Compare) and len(variables(test)) == 1:
        return Compare(NEGATED[test.sign], test.left, test.right)
    return opposite(test)
