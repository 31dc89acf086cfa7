"""The moves for repeated draws: the binomial and multinomial forms, and what leads to them."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import comb

from ...evaluator.draws import is_case, multinomial, separate_draws
from ...evaluator.elimination import TooWide
from ...evaluator.sequences import Totals, Ways, spans, ways
from ...kernel.diagram import COMPARISONS, TRUE, constraints, diagram, one_of, positions
from ...kernel.independence import cells, defining_triples
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, named
from ...language import Text
from ...terms.arithmetic import ONE, Alias, Neg, Num, Quantity, equation, number, product, total
from ...terms.base import Term, find
from ...terms.draws import Draw, Occurrences, Sampling, Trials, Urn, at_draw, has_later_draws, source_of
from ...terms.events import OMEGA, Compare, Event, Minus, Or, Variable, conjunction, conjuncts, variables
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Independence
from ...theory.addition import additivity, complement
from ...theory.independence import drop_condition, independence_of, independent_product
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain, Split
from ...theory.tools.guards import NotShown
from ...theory.tools.venn import both, other_case, tiles, unnamed
from ...theory.tools.writing import power_of
from .counting import by_counting, choices, has_counts, is_any_order
from .moves import (
    as_likely_as,
    by_complement,
    by_definition,
    by_independence,
    by_product,
    by_sum,
    dropping_conditions,
    with_evidence,
)
from .rewriter import Move, Rewriter
from .splitting import Cases, by_total, cases_of, stated_cases
from .statistics import by_a_statistic
from .urns import Filled, Way, filled, fillers, from_an_urn, from_what_is_left

MOST_TERMS = 400
MOST_VALUES = 4  # of a count, that are written out one by one


def apart(event: Event, source: Variable) -> tuple[Event, Event]:
    """What the event says about the variable's draws alone, and the rest of it."""
    parts = conjuncts(event)
    own = [part for part in parts if {source_of(variable) for variable in variables(part)} == {source}]
    return conjunction(own), conjunction(part for part in parts if part not in set(own))


class DrawMoves:
    """For one drawn variable, with the statements that say how it is drawn."""

    def __init__(self, solver: Rewriter, statements: Sequence[Sampling]) -> None:
        self.solver, self.statements = solver, statements
        self.source = statements[0].source
        self.urns = [statement for statement in statements if isinstance(statement, Urn)]
        self.trials = statements[0] if isinstance(statements[0], Trials) else None

    def of(self, prob: Prob) -> Iterator[Move]:
        (drawn, others), (seen, background) = apart(prob.event, self.source), apart(prob.given, self.source)
        if drawn is OMEGA or (self.trials and not has_later_draws(prob)):
            return
        way = self._governing(background) if others is OMEGA else None
        if way and seen is OMEGA:
            yield from by_a_statistic(self.solver, prob, way)
        if self.solver.counts:
            yield from by_counting(self.solver, prob, only_if_preferred=True)
        if others is not OMEGA:
            yield from self._with_others(prob, drawn, others)
        elif way is None:
            yield from self._in_each_case(prob, drawn, background)
        else:
            # What has no formula is left to evaluation.
            with suppress(TooWide, Refusal):
                yield from self._formula(prob, way) if seen is OMEGA else self._after(prob, seen, background, way)

    def _governing(self, given: Event) -> Way | None:
        if self.trials:
            return self.trials if is_case(self.trials, given) else None
        return next(filter(None, (filled(urn, given) for urn in self.urns)), None)

    def _in_each_case(self, prob: Prob, drawn: Event, background: Event) -> Iterator[Move]:
        index = self.solver.index
        if index.whole_series:
            yield from dropping_conditions(self.solver, prob)
        if background is prob.given and self.source in index.ancestors(variables(background)):
            yield with_evidence(self.solver, prob, background, OMEGA)
        yield from (by_total(self.solver, prob, cases) for cases in self._cases(prob, drawn, background))
        yield from by_definition(self.solver, prob)

    def _cases(self, prob: Prob, drawn: Event, background: Event) -> Iterator[Cases]:
        if self.urns:
            yield from stated_cases(self.solver, drawn, background)
        within = (cause for urn in self.urns for cause in (*variables(urn.given), *fillers(urn)))
        given = diagram(prob.given)
        for cases in map(cases_of, self.trials.each.members if self.trials else dict.fromkeys(within)):
            if not any(given <= diagram(case) for case in cases):
                yield cases

    def _with_others(self, prob: Prob, drawn: Event, others: Event) -> Iterator[Move]:
        if self.solver.index.whole_series:
            is_first = diagram(conjuncts(prob.event)[0]) is diagram(conjuncts(drawn)[0])
            yield from by_independence(self.solver, prob, [drawn, others] if is_first else [others, drawn])
        if self.source in self.solver.index.ancestors(variables(others)):
            return
        yield by_product(self.solver, prob, others, drawn)
        if isinstance(urn := self._governing(others), Filled) and prob.given is OMEGA:
            # The urn's condition may be impossible, so the line is written with the joint probability.
            def make() -> tuple[Theorem, Text] | None:
                with suppress(TooWide, Refusal):
                    row = urn.axiom(self.solver, Prob(drawn, others))
                    written = urn.formula(drawn, ways(self.source, constraints(drawn)))
                    return restate(equation(prob, Prob(others) * written), row), urn.reason
                return None

            yield Move("hypergeometric", [Prob(others)], make)

    def _formula(self, prob: Prob, statement: Way) -> Iterator[Move]:
        yield from self._implied(prob, statement)
        if isinstance(union := unnamed(prob.event), Or) and len(union.parts) <= MOST_VALUES:
            # Exclusive sequences are added as listed. An urn's formula does that, if they are of one length.
            is_listed = isinstance(statement, Trials) or len({len(variables(part)) for part in union.parts}) > 1
            if is_listed and tiles(diagram(union), TRUE, union.parts) == list(union.parts):
                yield by_sum(self.solver, prob, union.parts)
        if isinstance(statement, Trials):
            yield from self._stretch_by_stretch(prob, statement)
        found, other = ways(self.source, constraints(prob.event)), other_case(unnamed(prob.event))
        if len(found.counts) > 1:
            is_shorter = self._is_shorter(other, found)
            yield from self._by_values(prob, statement, other if is_shorter else None)
            if is_shorter:
                yield by_complement(self.solver, prob, other)
        if len(found.counts) > MOST_TERMS:
            return
        if isinstance(statement, Filled):
            yield from from_an_urn(self.solver, prob, statement, found)
            return
        rates = [Prob(one_of(self.source, kind), prob.given) for kind in found.kinds]
        counted = (count.event for count in find(prob.event, Occurrences))
        first = constraints(next(counted, OMEGA if has_counts(prob) else conjuncts(prob.event)[0])).single
        order = sorted(range(len(rates)), key=lambda at: not (first and found.kinds[at] == first[1]))
        terms = list(found.counts.items()) if has_counts(prob) else sorted(found.counts.items(), reverse=True)
        formula = total(product([*_orders(*way), *_powers(rates, way[0], order)]) for way in terms)
        rule, reason = _trials_rule(found, prob.given)

        def from_trials() -> tuple[Theorem, Text]:
            return combine(equation(prob, formula), [(1, self._axiom(prob, statement))]), reason

        in_passing = reason if rule != "independence" else _in_a_word(prob.given)
        is_routine = not isinstance(formula, Prob)
        yield Move(rule, probabilities(formula), from_trials, in_passing=in_passing, is_routine=is_routine)

    def _is_shorter(self, other: Event, found: Ways) -> bool:
        # Any totals that the event lacks are its complement's, which may be too many to go through.
        totals = comb(found.draws + len(found.kinds) - 1, found.draws)
        if totals > 2 * len(found.counts):
            return False
        against = ways(self.source, constraints(other)).counts
        if has_counts(other):
            return 2 * len(against) <= len(found.counts)
        # Sequences are written out, so it is they that count.
        return len(against) <= len(found.counts) and 2 * sum(against.values()) <= sum(found.counts.values())

    def _stretch_by_stretch(self, prob: Prob, trials: Trials) -> Iterator[Move]:
        """Two wins in the first four games, and then a win: a count keeps its own formula."""
        first, *others = conjuncts(unnamed(prob.event))
        rest = conjunction(others)
        if others and has_counts(prob.event) and self._are_apart(first, rest):

            def make() -> tuple[Theorem, Text]:
                fact = separate_draws(assume(trials), independence_of(first, rest, prob.given))
                theorem = independent_product(prob, [Split(fact, first, rest, prob.given, [0])], self.solver)
                return theorem, _trials_rule(None, prob.given)[1]

            yield Move("independence", [Prob(part, prob.given) for part in (first, rest)], make)

    def _are_apart(self, first: Event, second: Event) -> bool:
        own, other = (spans(self.source, constraints(event).variables) for event in (first, second))
        return not any(a[0] <= b[-1] and b[0] <= a[-1] for a in own for b in other)

    def _by_values(self, prob: Prob, statement: Way, other: Event | None) -> Iterator[Move]:
        """P(X ≥ 2) as P(X = 2) + P(X = 3), or by the `other` event as 1 - P(X = 0) - P(X = 1)."""
        event = unnamed(prob.event) if other is None else other
        values = [
            Prob(case, prob.given)
            for case in _values_in(event, statement.numbers if isinstance(statement, Filled) else None)
        ]
        if not (other is None) < len(values) <= MOST_VALUES:
            return

        def make() -> tuple[Theorem, Text] | None:
            # The diagrams do not know which values make up a long count, but its formula does.
            whole = self._axiom(Prob(event, prob.given), statement)
            with suppress(Refusal):
                split = combine(
                    equation(whole.left, total(values)),
                    [(1, whole), *((-1, self._axiom(value, statement)) for value in values)],
                )
                if other is None:
                    return restate(equation(prob, split.right), split), Text("sum over exclusive cases")
                rest = complement(prob, self.solver.context, rest=[other])
                goal = equation(prob, total([ONE, *map(Neg, values)]))
                return combine(goal, [(1, rest), (-1, split)]), complement.title
            return None

        yield Move("addition" if other is None else "complement", values, make)

    def _implied(self, prob: Prob, statement: Way) -> Iterator[Move]:
        """At least two and at least one is at least two. The diagrams do not know that of long counts."""
        parts = conjuncts(prob.event)
        for part in parts if len(parts) == 2 and all(isinstance(part, Compare) for part in parts) else ():
            whole, rest = Prob(part, prob.given), Prob(Minus(part, prob.event), prob.given)
            if diagram(part) is not diagram(prob.event) and not ways(self.source, constraints(rest.event)).counts:

                def make(whole: Prob = whole, rest: Prob = rest) -> tuple[Theorem, Text]:
                    split = additivity(whole, self.solver.context, parts=[prob.event, rest.event])
                    theorem = combine(equation(prob, whole), [(-1, split), (-1, self._axiom(rest, statement))])
                    return theorem, Text("one implies the other")

                yield Move("addition", [whole], make)

    def _axiom(self, prob: Prob, statement: Way) -> Theorem:
        if isinstance(statement, Filled):
            return self.solver.from_row(statement.axiom(self.solver, prob))
        return multinomial(assume(statement), prob, self.solver.possible(prob.given))

    def _after(self, prob: Prob, seen: Event, background: Event, statement: Way) -> Iterator[Move]:
        """Draws that follow others, in one case of the condition."""
        if not self._are_apart(prob.event, seen):
            if isinstance(statement, Trials) and (left := _left_to_count(unnamed(prob.event), seen)) is not None:
                reason = Text("independence, once {given} is put in", given=seen)
                yield as_likely_as(self.solver, prob, Prob(left, background), reason)
            yield from by_definition(self.solver, prob)
        elif isinstance(statement, Trials):

            def make() -> tuple[Theorem, Text]:
                claim = independence_of(prob.event, seen, background)
                split = Split(separate_draws(assume(statement), claim), prob.event, seen, background, [0])
                return drop_condition(prob, split, self.solver), _trials_rule(None, background)[1]

            yield Move("independence", [Prob(prob.event, background)], make, in_passing=_in_a_word(background))
        else:
            yield from from_what_is_left(self.solver, prob, seen, background, statement)
            yield from by_definition(self.solver, prob)


def _left_to_count(event: Event, seen: Event) -> Event | None:
    """After a first win, two wins in three games are one win in the other two."""
    if not (type(event) is Compare and isinstance(event.right, Num)):
        return None
    count = event.left.meaning if isinstance(event.left, Alias) else event.left
    if not isinstance(count, Occurrences) or count.first == count.last or len(variables(seen)) != 1:
        return None
    for index, rest in ((count.first, count.draws[1:]), (count.last, count.draws[:-1])):
        counted = diagram(at_draw(count.event, Draw(count.variable.source, index)))
        for outcome, found in ((counted, 1), (~counted, 0)):
            if diagram(seen) <= outcome:
                return Compare(event.sign, count.over(rest), number(event.right.value - found))
    return None


def _values_in(event: Event, urn: Sequence[int] | None) -> list[Event]:
    """For comparisons of one count with numbers, that the count has each value for which they hold and can."""
    tests = [part for part in conjuncts(event) if isinstance(part, Compare)]
    compared = {side for test in tests for side in test.parts if not isinstance(side, Num)}
    if len(tests) < len(conjuncts(event)) or len(compared) != 1:
        return []
    (name,) = compared
    count = name.meaning if isinstance(name, Alias) else name
    if not isinstance(count, Occurrences):
        return []
    draws = count.last - count.first + 1
    possible = range(draws + 1)
    if urn and (single := constraints(count.event).single):
        balls = sum(urn[at] for at in positions(single[1]))
        possible = range(max(0, draws - sum(urn) + balls), min(draws, balls) + 1)

    def holds(test: Compare, value: int) -> bool:
        return bool(COMPARISONS[test.sign](*(side.value if isinstance(side, Num) else value for side in test.parts)))

    values = (value for value in possible if all(holds(test, value) for test in tests))
    return [Compare("=", name, Num(value)) for value in itertools.islice(values, MOST_VALUES + 1)]


def _orders(totals: Totals, count: int) -> Sequence[Quantity]:
    return [] if count == 1 else choices(totals) if is_any_order(totals, count) else [Num(count)]


def _powers(rates: Sequence[Quantity], totals: Totals, order: Iterable[int]) -> list[Quantity]:
    return [power_of(rates[at], totals[at]) for at in order if totals[at]]


def _trials_rule(found: Ways | None, given: Event) -> tuple[str, Text]:
    if found and found.draws == 1:
        return "trials", Text("the draws are alike")
    if found and any(count > 1 and is_any_order(totals, count) for totals, count in found.counts.items()):
        if len(found.kinds) == 2:
            return "binomial", Text("binomial formula")
        return "multinomial", Text("multinomial formula")
    if found and len(found.counts) == 1 and (count := sum(found.counts.values())) > 1:
        return "independence", Text("{count} orders, each with independent draws", count=count)
    if given is OMEGA:
        return "independence", Text("the draws are independent")
    return "independence", Text("the draws are independent given {given}", given=given)


def _in_a_word(given: Event) -> Text:
    return Text("independent trials") if given is OMEGA else Text("conditional independence")


def _events_of(source: Variable, terms: Iterable[Term]) -> list[Event]:
    """What the terms say about the variable's draws."""
    events: list[Event] = []
    for term in terms:
        if isinstance(term, Independence):
            events += (e for a, b, c, _ in defining_triples(term) for e in (a & b & c, a & c, b & c, c))
        else:
            events += (event for prob in probabilities(term) for event in (prob.joint.event, prob.given))
    found = {diagram(drawn): drawn for event in events if (drawn := apart(event, source)[0]) is not OMEGA}
    return list(found.values())


def equations_of(statement: Sampling, terms: Sequence[Term], solver: Rewriter) -> Iterator[Theorem]:
    """What a way of drawing says about the draws in these terms and in the facts."""
    fact, source = assume(statement), statement.source
    events = _events_of(source, [*terms, *solver.index.facts.statements])
    if isinstance(statement, Urn):
        # The draws go the same way whatever else is given, of all that is no effect of theirs.
        others = (variable for term in terms for variable in variables(term) if variable in statement.others.members)
        over = dict.fromkeys([*fillers(statement), *others])
        cases = [both(statement.given, case) for case in cases_of(*over)] if over else []
        for case, event in itertools.product(cases or [statement.given], dict.fromkeys([*source.events, *events])):
            with suppress(NotShown, TooWide, Refusal):
                if urn := filled(statement, case):
                    yield urn.axiom(solver, Prob(event, case))
    elif isinstance(statement, Trials):
        for case, event in itertools.product(cells(statement.each.members), filter(has_later_draws, events)):
            with suppress(NotShown, TooWide, Refusal):
                axiom = multinomial(fact, Prob(event, case), solver.possible(case))
                # With its rates put in, the equation is linear.
                known = solver.substituted(Chain(axiom.left).then(axiom.rule, axiom))
                yield named(axiom.rule, known.theorem) if known else axiom
