"""Records as a source of facts: for each task, the counts of the rows that have its columns."""

from collections.abc import Iterable, Iterator, Sequence

from ....language import InputError, Joined, Text
from ....problem.facts import Reading, statements_of
from ....terms.arithmetic import Div, Num, Quantity, Statement, equation
from ....terms.base import Term
from ....terms.events import Variable, YesNo, conjuncts, variables
from ....terms.quantities import Prob, parameters
from ....verdict.facts import Fact, Population
from ...names.scope import Scope
from ...syntax.line import nearest
from ..grids.grid import Grid
from ..options import Options, written
from .account import Account, as_numeral
from .cells import Cells
from .dataset import Dataset, Tally
from .fields import Field, look_alikes, missing_or_value
from .observations import GridRows, Observations

MOST_LISTED = 30  # values, in a hint


class Records:
    def __init__(self, rows: Grid | Observations, options: Options) -> None:
        self.data = Dataset(GridRows(rows, options) if isinstance(rows, Grid) else rows, options)
        self.line, self.account = options.line, Account(self.data)
        self._declared: set[Variable] = set()  # the variables whose values no line lists
        self._drawn: dict[object, tuple[tuple[Fact, ...], Reading]] = {}

    def has(self, thing: Term) -> bool:
        return isinstance(thing, Variable) and thing.name in self.data.columns

    def declare(self, scope: Scope) -> None:
        """Only the columns that are named are read, unless a name that stands alone could be a value of any."""
        data = self.data
        names = [name for name in data.columns if name in scope.words]
        loose = [name for name in scope.event_names if name not in data.columns and not scope.is_declared(name)]
        if any(YesNo(name) not in scope.stated for name in loose):
            names += (c for c in data.columns if data.sample.has_labels(c) or any(c in name for name in loose))
        self._declare(names, scope)
        unexplained = [
            word
            for word in sorted(scope.words - scope.parameter_names - scope.event_names)
            if word not in data.columns and not scope.is_declared(word)
        ]
        if data.weight in unexplained:
            raise self.line.error(Text("the column {name} is each row's weight", name=data.weight), data.if_no_weight)
        for name, field in data.fields.items():
            dropped = field.dropped if isinstance(field, Field) else ()
            if word := next((word for word in dropped if word in scope.words and not scope.is_declared(word)), None):
                raise missing_or_value(name, word, data.rows, data.options)
        # The error for a misspelt column can suggest only what is declared.
        self._declare([meant for word in unexplained if (meant := nearest(word, data.columns))], scope)

    def _declare(self, names: Sequence[str], scope: Scope) -> None:
        fresh = [name for name in dict.fromkeys(names) if name not in scope.variables]
        self.data.read(names if fresh else [])
        for name in fresh:
            field, is_named = self.data.fields[name], name in scope.words
            is_taken = name in scope.definitions or YesNo(name) in scope.stated
            if is_named and isinstance(field, Field) and field.doubt and not field.is_sure_as_condition:
                field = field.doubt
            if isinstance(field, Field) and not is_taken:
                scope.written_in_full.add(scope.declare(field.variable))
                self._declared.add(field.variable)
            elif is_named and name in scope.definitions:
                raise self.line.error(Text("{name} is a column, and already has a meaning", name=name))
            elif is_named and isinstance(field, InputError):
                raise InputError(field.cause, field.hint, field.place or self.line.place())

    def facts_for(self, terms: Sequence[Term], typed: Sequence[Fact] = ()) -> tuple[tuple[Fact, ...], Reading | None]:
        statements = statements_of(typed)
        needed = [*terms[:1], *self._linked(terms[:1], statements)]
        later = [*terms[1:], *self._linked(terms, statements)]
        is_working = all(isinstance(term, Quantity) for term in terms) and self._columns_in(needed)
        if not (columns := self._columns_in(needed if is_working else [*needed, *later])):
            return self._for_typed_facts(statements) if terms else ((), None)
        self.data.read([column.name for column in self._columns_in([*needed, *later, *statements])])
        for column in self._columns_in(later):
            if self.data.drops_more(columns, [column]):
                cause = Text("a later line uses {name}, and so would drop more rows than the first", name=column.name)
                raise InputError(cause, Text("keep to the first line's columns, or remove the rows that lack it"))
        # A typed fact about other columns is checked against the records, unless that would cost the task rows.
        beside = [s for s in statements if not self.data.drops_more(columns, self._columns_in([s]))]
        return self._counts_for([*needed, *later, *beside])

    def _for_typed_facts(self, statements: Sequence[Statement]) -> tuple[tuple[Fact, ...], Reading | None]:
        return self._counts_for(statements) if self._columns_in(statements) else ((), None)

    def _columns_in(self, terms: Iterable[Term]) -> list[Variable]:
        found = {variable: None for term in terms for variable in variables(term) if self.has(variable)}
        return sorted(found, key=lambda variable: self.data.columns[variable.name])

    def _linked(self, terms: Sequence[Term], statements: Sequence[Statement]) -> list[Statement]:
        """The typed facts that the terms rest on: those about their events and parameters that are not columns."""

        def others(term: Term) -> list[Term]:
            return [thing for thing in (*variables(term), *parameters(term)) if not self.has(thing)]

        waiting = [thing for term in terms for thing in others(term)]
        if not waiting:
            return []
        about: dict[Term, list[Statement]] = {}
        for statement in statements:
            for thing in others(statement):
                about.setdefault(thing, []).append(statement)
        found: dict[Statement, None] = {}
        while waiting:
            for statement in about.pop(waiting.pop(), ()):
                if statement not in found:
                    found[statement] = None
                    waiting += others(statement)
        return list(found)

    def _counts_for(self, terms: Sequence[Term]) -> tuple[tuple[Fact, ...], Reading]:
        cells = Cells(self._columns_in(terms), terms)
        for column in cells.columns:
            self._refuse_two_readings(column, terms)
        key = (tuple(cells.columns), tuple(cells.listed), tuple(cells.tests), cells.is_tabled)
        if key not in self._drawn:
            for column in self._declared.intersection(cells.columns):
                self._refuse_look_alikes(column)
            tally = self.data.tally(cells)
            facts = tuple(self._facts(cells, tally))
            self._drawn[key] = facts, self.account.of_task(cells, tally)
        return self._drawn[key]

    def _refuse_two_readings(self, column: Variable, terms: Sequence[Term]) -> None:
        field = self.data.field(column)
        about = [term for term in terms if column in variables(term)]
        is_condition = all(isinstance(t, Prob) and field.variable.events[0] in conjuncts(t.given) for t in about)
        if field.doubt and not (field.is_sure_as_condition and is_condition):
            raise InputError(field.doubt.cause, field.doubt.hint, field.doubt.place)

    def _refuse_look_alikes(self, column: Variable) -> None:
        if pair := look_alikes(column):
            cause = Text(
                "in {name}, {first} and {second} could be one value or two",
                name=column.name,
                first=pair[0],
                second=pair[1],
            )
            values = ", ".join(map(written, column.values)) if len(column.values) <= MOST_LISTED else "…"
            hint = Text("spell them alike, or add the line\n    {line}", line=f"{written(column.name)} in {{{values}}}")
            raise InputError(cause, hint, self.data.rows.place(column.name, pair[1]))

    def _facts(self, cells: Cells, tally: Tally) -> Iterator[Fact]:
        if not (total := sum(tally.counts.values())):
            names = Joined(column.name for column in cells.columns)
            raise InputError(Text("no row that counts has a value for {names}", names=names))
        is_whole = all(count.denominator == 1 for count in tally.counts.values())
        population = Population(frozenset(cells.columns), int(total), preferred=True) if is_whole else None
        origin = Text("the records")
        if cells.is_tabled:
            yield Fact(self.line.number, tuple(cells.tables(tally.counts)), "table", "", origin)
            return
        for cell, count in tally.counts.items():
            share: Quantity = Num(int(count), int(total)) if is_whole else as_numeral(count)
            if not is_whole and total != 1:
                share = Div(share, as_numeral(total))
            yield Fact(self.line.number, (equation(Prob(cells.event(cell)), share),), "table", "", origin, population)
