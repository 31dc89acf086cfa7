"""The formulas of facts and claims."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from ...language.maths import COMPARISON, NEGATION, UNION, Maths, fenced, joined, leaf, row, sign, space, symbol
from ...terms.arithmetic import ZERO, Relation
from ...terms.base import Term
from ...terms.draws import TAKEN_OUT, Trials, Urn, WholeSeries
from ...terms.events import OMEGA, Each, Event, Variable, conjunction
from ...terms.formulas import Distributed, ForEach
from ...terms.quantities import Prob
from ...terms.statements import ForEvery, Graph, Group, Independence, IndependentNumbers, Provided, Row
from ...terms.steps import ChainStep, Markov, TransitionEntry, Whole
from ...terms.tabled import Tabled
from .atoms import digits
from .base import DOTS, THIN, braced, relation
from .events import EventNotation


class StatementNotation(EventNotation):
    _Relation = EventNotation._Compare

    def assumption(self, statement: Term) -> str:
        """A line for a program to read. A bound has the keyboard's sign, as in `n >= 2`."""
        if isinstance(statement, Relation) and statement.sign in ("<=", ">="):
            return f"{self.show(statement.left)} {statement.sign} {self.show(statement.right)}"
        return self.show(statement)

    def _Row(self, statement: Row) -> Maths:
        return relation(self.tree(statement.prob), "=", self.tree(statement.value))

    def _Provided(self, statement: Provided) -> Maths:
        return relation(self.tree(statement.measure), statement.sign, self.tree(statement.value))

    def _Whole(self, statement: Whole) -> Maths:
        return row(self.tree(statement.number), sign("∈"), symbol("ℤ"), level=COMPARISON)

    def _ForEach(self, fact: ForEach) -> Maths:
        ranges = [row(self.tree(letter), self.member, self._all_of(letter)) for letter in fact.letters]
        return row(self.tree(fact.body), self.clause("for"), joined(ranges), level=COMPARISON)

    def _all_of(self, letter: Variable) -> Maths:
        numbers, labels = letter.numbers or (), partial(self._label, letter)
        if len(numbers) > 6 and all(type(low) is int and high - low == 1 for low, high in pairwise(numbers)):
            return braced([labels(0), labels(1), DOTS, labels(len(numbers) - 1)])
        return braced(self.listed(range(len(letter.values)), labels))

    def _Distributed(self, fact: Distributed) -> Maths:
        arguments, name = list(map(self.tree, fact.arguments)), self.distribution(fact.family)
        if fact.family != "uniform":
            family = row(name, fenced(joined(arguments)))
        elif arguments:
            family = row(name, THIN, braced([joined(arguments, digits(".."))]))
        else:
            family = row(name, THIN, braced(self.listed(fact.positions, lambda at: self._label(fact.variable, at))))
        body = row(self.tree(fact.variable), sign("∼", "~"), family, level=COMPARISON)
        return self._given(body, [] if fact.given is OMEGA else [self.tree(fact.given)])

    def distribution(self, family: str) -> Maths:
        return leaf("word", family)

    def _Tabled(self, table: Tabled) -> Maths:
        head = Prob(Each("", table.variable), conjunction(Each("", parent) for parent in table.parents))
        entries = self.listed(range(len(table.weights)), lambda place: self.tree(table.entry(place)))
        return relation(self.tree(head), "=", fenced(joined(entries)))

    def _ForEvery(self, statement: ForEvery) -> Maths:
        every = fenced(row(symbol("∀"), self.parameter(statement.each.index)))
        return row(self.tree(statement.body), THIN, every, level=COMPARISON)

    # Independence, and ways of drawing

    def _Group(self, group: Group) -> Maths:
        if len(group.members) == 1:
            return self.within(group.members[0], NEGATION)
        return fenced(joined(self.listed(group.members)))

    def _Independence(self, statement: Independence) -> Maths:
        conditions = [] if statement.given is OMEGA else [self.tree(statement.given)]
        members = statement.each.members
        conditions += [self.tree(member) for member in members if not isinstance(member, Event)]
        if events := [self.tree(member) for member in members if isinstance(member, Event)]:
            conditions.append(row(leaf("word", "each"), THIN, joined(events)))
        return self.call("independent", self._given(joined(self.listed(statement.groups)), conditions))

    def _IndependentNumbers(self, fact: IndependentNumbers) -> Maths:
        return self.tree(fact.statement)

    def _WholeSeries(self, statement: WholeSeries) -> Maths:
        return self.tree(statement.independence)

    def _Graph(self, graph: Graph) -> Maths:
        edges = self.listed(graph.edges, lambda edge: joined(self.listed(edge), sign("→", "->")))
        return joined(edges, row(symbol(","), space(";", level=UNION)))

    def _Trials(self, trials: Trials) -> Maths:
        return self._headed("trials", self.tree(trials.source), self.listed(trials.each.members))

    def _Urn(self, urn: Urn) -> Maths:
        pairs = [pair for pair in zip(urn.contents, urn.source.values, strict=True) if pair[0] is not ZERO]
        balls = self.listed(pairs, lambda pair: row(self.tree(pair[0]), THIN, self.name(pair[1])))
        added = [] if urn.added is TAKEN_OUT else [row(leaf("word", "add"), THIN, self.tree(urn.added))]
        body = row(self.tree(urn.source), THIN, leaf("word", "from"), THIN, joined([*balls, *added]))
        return self._headed("urn", body, [] if urn.given is OMEGA else [self.tree(urn.given)])

    def _Markov(self, statement: Markov) -> Maths:
        return self._headed("chain", self.tree(statement.source), [])

    def _TransitionEntry(self, entry: TransitionEntry) -> Maths:
        now, later = (ChainStep(entry.source, "n", more).events for more in (0, 1))
        return self.tree(Row(Prob(later[entry.after], now[entry.before]), entry.value))

    def _headed(self, keyword: str, body: Maths, conditions: Sequence[Maths]) -> Maths:
        return row(leaf("word", keyword), symbol(":"), THIN, self._given(body, conditions), level=COMPARISON)

    def _given(self, body: Maths, conditions: Sequence[Maths]) -> Maths:
        return row(body, self.bar, joined(conditions), level=UNION) if conditions else body
