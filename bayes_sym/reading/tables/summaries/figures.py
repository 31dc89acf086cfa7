"""A table's figures as facts."""

from collections.abc import Iterator, Sequence

from ....language import InputError, Joined, Text
from ....terms.arithmetic import ZERO, Div, Mul, Num, Quantity, Statement, equation, number
from ....terms.events import OMEGA, Event, variables
from ....terms.quantities import Prob
from ....terms.statements import Row, possible
from ....verdict.facts import Fact, Population
from .columns import Column, column_name, distributions, families, row_name, sums_of
from .sums import NEARLY, Clash, Figures, Spot, Sum, added, clashes, fill

MOST_NAMED = 5  # sums or cells that the account of a table lists one by one


class Table:
    """Checks and fills the figures, then states them. Row `len(cases)` is that of totals, written or not."""

    def __init__(
        self,
        columns: Sequence[Column],
        cases: Sequence[Event],
        labels: Sequence[str],
        figures: Figures,
        normalise: bool,
    ) -> None:
        self.columns, self.cases, self.labels, self.figures = list(columns), cases, labels, dict(figures)
        self.last = len(cases)
        self.written = set(figures)
        self.account: list[Text] = []
        self.families = families(self.columns)
        self.sums = list(sums_of(self.columns, self.families, labels))
        self.certainties = list(distributions(self.columns, self.families, labels))
        self.rescaled: dict[Spot, Quantity] = {}
        self.clashes: list[Clash] = []
        self._read_totals_of_conditionals()
        if normalise:
            self._normalise()
        # What is wrong as written is named before anything that follows from it.
        self.clashes += clashes(self.figures, [*self.sums, *self.certainties])
        self.filled = [] if self.clashes else fill(self.figures, self.sums)
        self.clashes = self.clashes or list(clashes(self.figures, [*self.sums, *self.certainties]))
        self.account += [clash.sentence for clash in self.clashes[:MOST_NAMED]]
        counts = [at for at, column in enumerate(self.columns) if column.is_count]
        self.sizes = next((at for at in counts if self.columns[at].part is OMEGA), None)  # the column N(row)
        self.size = None if self.sizes is None else self.figures.get((self.last, self.sizes))
        self.has_counts = bool(counts)

    def _read_totals_of_conditionals(self) -> None:
        """Under P(run | Weather), a total is the plain sum of the column, or else P(run) over all rows."""
        for at, column in enumerate(self.columns):
            if column.role == "event" or (stated := self.figures.get((self.last, at))) is None:
                continue
            cells = [self.figures[row, at] for row in range(self.last) if (row, at) in self.figures]
            is_sum = len(cells) == self.last and added(cells).value == stated.value
            if is_sum or stated.value > 1 or column.role == "other":
                self.sums.insert(0, self._sum_down(at))
                self.written.remove((self.last, at))
            elif not column.is_total:
                claim = equation(column.at(OMEGA), stated)
                self.account.append(Text("The row of totals gives {claim}.", claim=claim))
        plain = {one.whole for one in self.sums if one.whole and one.whole[0] == self.last} - self.written
        plain = {spot for spot in plain if spot in self.figures}
        self.certainties = [one for one in self.certainties if plain.isdisjoint(one.parts)]

    def _sum_down(self, at: int) -> Sum:
        return Sum([(row, at) for row in range(self.last)], (self.last, at), column_name(self.columns[at]))

    def _normalise(self) -> None:
        """Rescale each distribution whose figures are all known."""
        sentences, before = [], dict(self.figures)
        for parts, _, what, at_most in self.certainties:
            if at_most or any(map(self._is_total, parts)) or not all(spot in self.figures for spot in parts):
                continue
            found = added([self.figures[spot] for spot in parts])
            if found.value not in (0, 1):
                sentences.append(
                    Text("The sum of {what} is {found}, so each is divided by that.", what=what, found=found)
                )
                for spot in parts:
                    self.rescaled[spot] = Div(self.figures[spot], found)
                    self.figures[spot] = number(self.figures[spot].value / found.value)
        self.account += sentences[:MOST_NAMED] or [Text("There was nothing to rescale.")]
        if len(sentences) > MOST_NAMED:
            self.account.append(Text("So are {count} more.", count=len(sentences) - MOST_NAMED))
        self._drop_rounded_totals(before)

    def _drop_rounded_totals(self, before: Figures) -> None:
        """A total of rescaled figures need only be near their sum, before or after. One further off is still wrong."""
        changed, after = set(self.rescaled), dict(self.figures)
        for one in self.sums:
            whole = one.whole
            if not (
                whole and self._is_total(whole) and changed.intersection(one.parts) and after.keys() >= set(one.parts)
            ):
                continue
            changed.add(whole)
            before[whole], after[whole] = (added([side[spot] for spot in one.parts]) for side in (before, after))
            if (stated := self.figures.pop(whole, None)) is not None:
                self.written.discard(whole)
                if all(abs(stated.value - side[whole].value) > NEARLY for side in (before, after)):
                    self.clashes += clashes({**{spot: before[spot] for spot in one.parts}, whole: stated}, [one])

    def _is_total(self, spot: Spot) -> bool:
        column = self.columns[spot[1]]
        return spot[0] == self.last or column.is_total or not column.name

    def prob(self, spot: Spot) -> Prob:
        return self.columns[spot[1]].at(self.cases[spot[0]] if spot[0] < self.last else OMEGA)

    def facts(self, line: int) -> list[Fact]:
        if self.clashes:
            clash, what, _ = self.clashes[0]
            return [Fact(line, (clash,), "table", origin=what)]
        if self.size is not None and not self.size.top:
            raise InputError(Text("every count in this table is 0"))
        origins = [*map(row_name, self.labels), Text("the row of totals")]
        filled, population = set(self.filled), self._population()
        facts = []
        for spot, statement in self._statements():
            origin = origins[spot[0]]
            if spot in filled:
                origin = Text("{row} and the totals", row=origin)
            counted = population if self.columns[spot[1]].is_count else None
            facts.append(Fact(line, (statement,), "table", "", origin, counted, self.rescaled.get(spot)))
        return facts

    @property
    def _is_tree(self) -> bool:
        """Whether each row's own count is a column, so that the other counts are shares of it."""
        return self.sizes is not None and not self._is_total((0, self.sizes))

    def _population(self) -> Population | None:
        if self.size is None:
            return None
        about = {variable for column in self.columns if column.is_count for variable in variables(column.formula)}
        return Population(frozenset(about), self.size.top, preferred=not self._is_tree)

    def _stated(self) -> list[Spot]:
        """Every known cell, and the totals that say more than the cells do."""
        summed = {one.whole for one in self.sums if all(spot in self.figures for spot in one.parts)}
        open_sums = {one.whole for one in self.sums} - summed
        needed = []
        for spot in sorted(self.figures, key=lambda spot: spot[::-1]):
            if not self._is_total(spot):
                needed.append(spot)
            elif self.prob(spot).event is not OMEGA:
                is_plain_sum = spot[0] == self.last and self.columns[spot[1]].role != "event"
                if spot in self.written if is_plain_sum else spot in open_sums:
                    needed.append(spot)
        return needed

    def _statements(self) -> Iterator[tuple[Spot, Statement]]:
        unit: Spot | None = None  # with no total, counts are in proportion to this one
        spots = self._stated()
        if self.size is None:
            counts = [spot for spot in spots if self.columns[spot[1]].is_count and self.figures[spot].top]
            unit = min(counts, key=lambda spot: spot[1] != self.sizes, default=None)
        for spot in spots:
            prob, value = self.prob(spot), self.figures[spot]
            if not self.columns[spot[1]].is_count:
                yield spot, equation(prob, value) if prob.given is OMEGA else Row(prob, value)
            elif share := self._share_of_row(spot):
                yield spot, share
            elif self.size is not None:
                yield spot, equation(prob, Num(value.top, self.size.top))
            elif unit is None or not value.top:
                yield spot, equation(prob, ZERO)
            elif spot == unit:
                yield spot, possible(prob.event)
            else:
                yield spot, equation(prob, Mul(Num(value.top, self.figures[unit].top), self.prob(unit)))

    def _share_of_row(self, spot: Spot) -> Row | None:
        row, at = spot
        if self.sizes is None or not self._is_tree or at == self.sizes or row == self.last:
            return None
        if (size := self.figures.get((row, self.sizes))) is None or not size.top:
            return None
        return Row(Prob(self.columns[at].part, self.cases[row]), Num(self.figures[spot].top, size.top))

    def gaps(self) -> list[Text]:
        """What became of the unknown cells."""
        cells = [(row, at) for at in range(len(self.columns)) for row in range(self.last)]
        unknown = sum(spot not in self.figures and not self._is_total(spot) for spot in cells)
        filled = [spot for spot in self.filled if not self._is_total(spot)]
        named = [
            Text(
                "{value} for {row} under {column}",
                value=self.figures[spot],
                row=self.labels[spot[0]],
                column=self.columns[spot[1]].name,
            )
            for spot in filled[:MOST_NAMED]
        ]
        if len(filled) > MOST_NAMED:
            named.append(Text("{count} more", count=len(filled) - MOST_NAMED))
        sentences = [Text("The totals give {cells}.", cells=Joined(named))] if named else []
        if unknown:
            sentences.append(Text("Unknown cells: {count}.", count=unknown))
        return sentences
