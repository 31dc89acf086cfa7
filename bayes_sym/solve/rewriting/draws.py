"""The moves for repeated draws: the binomial, multinomial and hypergeometric forms, and what leads to them."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import comb, prod
from typing import cast

from ...evaluator.distribution import CONSTANTS
from ...evaluator.draws import hypergeometric, multinomial, separate_draws
from ...evaluator.elimination import TooWide
from ...evaluator.schemes import Scheme
from ...evaluator.sequences import Totals, Ways, spans, ways
from ...evaluator.urns import scheme_given
from ...kernel.diagram import COMPARISONS, FALSE, Diagram, among, constraints, diagram, one_of, positions
from ...kernel.independence import cells, defining_triples, is_one_way
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, named
from ...language import Text
from ...terms.arithmetic import (
    NEGATED,
    ONE,
    ZERO,
    Alias,
    Choose,
    Div,
    Neg,
    Num,
    Pow,
    Quantity,
    equation,
    product,
    total,
)
from ...terms.base import Term, find
from ...terms.draws import TAKEN_OUT, Draw, Occurrences, Sampling, Trials, Urn, has_later_draws, source_of
from ...terms.events import (
    OMEGA,
    Compare,
    Event,
    Minus,
    Or,
    Variable,
    conjunction,
    conjuncts,
    opposite,
    variables,
)
from ...terms.quantities import Prob, parameters, probabilities
from ...terms.statements import Independence, Row
from ...theory.addition import additivity, complement
from ...theory.independence import drop_condition, independence_of
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain, Split
from ...theory.tools.guards import NotShown
from ...theory.tools.venn import unnamed
from .counting import by_counting, has_counts
from .moves import by_complement, by_definition, by_product
from .rewriter import Move, Rewriter
from .splitting import Cases, by_total, cases_of, stated_cases

MOST_TERMS = 400
MOST_IN_TURN = 8  # draws whose probability is written as one fraction after another
MOST_SEQUENCES = 3  # that are written out one by one
MOST_VALUES = 4  # of a count, that are written out one by one

WITHOUT_REPLACEMENT = Text("drawing without replacement")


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
        if self.solver.counts:
            yield from by_counting(self.solver, prob, only_if_preferred=True)
        if others is not OMEGA:
            yield from self._with_others(prob, drawn, others)
        elif (statement := self._governing(background)) is None:
            yield from (by_total(self.solver, prob, cases) for cases in self._cases(prob, drawn, background))
            yield from by_definition(self.solver, prob)
        else:
            with suppress(TooWide):
                yield from (
                    self._formula(prob, statement) if seen is OMEGA else self._after(prob, seen, background, statement)
                )

    def _governing(self, given: Event) -> Sampling | None:
        if self.trials:
            return self.trials if is_one_way(Independence(OMEGA, self.trials.each), given) else None
        return next((urn for urn in self.urns if diagram(urn.given) is diagram(given)), None)

    def _cases(self, prob: Prob, drawn: Event, background: Event) -> Iterator[Cases]:
        if self.urns:
            yield from stated_cases(self.solver, drawn, background)
        causes = (
            self.trials.each.members if self.trials else {v: None for urn in self.urns for v in variables(urn.given)}
        )
        given = diagram(prob.given)
        yield from (cases_of(cause) for cause in causes if not any(given <= diagram(case) for case in cause.cases))

    def _with_others(self, prob: Prob, drawn: Event, others: Event) -> Iterator[Move]:
        yield by_product(self.solver, prob, others, drawn)
        urn = self._governing(others)
        if urn and prob.given is OMEGA and (scheme := _taken_out(urn, others)):
            # The urn's condition may be impossible, so the line is written with the joint probability.
            def make() -> tuple[Theorem, Text]:
                row = hypergeometric(assume(urn), Prob(drawn, others))
                written = _from_urn(drawn, ways(self.source, constraints(drawn)), scheme)
                return restate(equation(prob, Prob(others) * written), row), WITHOUT_REPLACEMENT

            yield Move("hypergeometric", [Prob(others)], make)

    def _formula(self, prob: Prob, statement: Sampling) -> Iterator[Move]:
        yield from self._implied(prob, statement)
        found, other = ways(self.source, constraints(prob.event)), _opposite(unnamed(prob.event))
        if len(found.counts) > 1:
            is_shorter = 2 * len(ways(self.source, constraints(other)).counts) <= len(found.counts)
            yield from self._by_values(prob, statement, other if is_shorter else None)
            if is_shorter:
                yield by_complement(self.solver, prob, other)
        if len(found.counts) > MOST_TERMS:
            return
        if isinstance(statement, Urn):
            if (scheme := _taken_out(statement, prob.given)) is None:
                return
            reason = _urn_reason(prob.event, found)

            def from_urn() -> tuple[Theorem, Text]:
                written = _from_urn(prob.event, found, scheme)
                return restate(equation(prob, written), self._axiom(prob, statement)), reason

            yield Move("hypergeometric", [], from_urn, in_passing=reason)
            return
        rates = [Prob(one_of(self.source, kind), prob.given) for kind in found.kinds]
        formula = total(product([*_orders(*way), *_powers(rates, way[0])]) for way in found.counts.items())
        rule, reason = _trials_rule(found, prob.given)

        def from_trials() -> tuple[Theorem, Text]:
            return combine(equation(prob, formula), [(1, self._axiom(prob, statement))]), reason

        in_passing = reason if rule != "independence" else _in_a_word(prob.given)
        is_routine = not isinstance(formula, Prob)
        yield Move(rule, probabilities(formula), from_trials, in_passing=in_passing, is_routine=is_routine)

    def _by_values(self, prob: Prob, statement: Sampling, other: Event | None) -> Iterator[Move]:
        """P(X ≥ 2) as P(X = 2) + P(X = 3), or by the `other` event as 1 - P(X = 0) - P(X = 1)."""
        event = unnamed(prob.event) if other is None else other
        values = [Prob(case, prob.given) for case in _values_in(event, _taken_out(statement, prob.given))]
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

    def _implied(self, prob: Prob, statement: Sampling) -> Iterator[Move]:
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

    def _axiom(self, prob: Prob, statement: Sampling) -> Theorem:
        if isinstance(statement, Urn):
            return self.solver.from_row(hypergeometric(assume(statement), prob))
        return multinomial(assume(statement), prob, self.solver.possible(prob.given))

    def _after(self, prob: Prob, seen: Event, background: Event, statement: Sampling) -> Iterator[Move]:
        """Draws that follow others, in one case of the condition."""
        own, earlier = (spans(self.source, constraints(event).variables) for event in (prob.event, seen))
        if any(a[0] <= b[-1] and b[0] <= a[-1] for a in own for b in earlier):
            yield from by_definition(self.solver, prob)
        elif isinstance(statement, Trials):

            def make() -> tuple[Theorem, Text]:
                claim = independence_of(prob.event, seen, background)
                split = Split(separate_draws(assume(statement), claim), prob.event, seen, background, [0])
                return drop_condition(prob, split, self.solver), _trials_rule(None, background)[1]

            yield Move("independence", [Prob(prob.event, background)], make, in_passing=_in_a_word(background))
        else:
            yield from self._from_what_is_left(prob, seen, background, statement)
            yield from by_definition(self.solver, prob)

    def _from_what_is_left(self, prob: Prob, seen: Event, background: Event, urn: Urn) -> Iterator[Move]:
        gone = ways(self.source, constraints(seen))
        scheme = _taken_out(urn, background)
        if scheme is None or len(gone.counts) != 1 or ways(self.source, constraints(prob.event)).draws != 1:
            return

        def make() -> tuple[Theorem, Text] | None:
            both, before = (hypergeometric(assume(urn), Prob(e, background)) for e in (prob.event & seen, seen))
            top, bottom = (cast(Row, row.claim).value for row in (both, before))
            if bottom is ZERO:
                return None
            share, left = CONSTANTS.value(top / bottom), sum(scheme.weights) - gone.draws
            if (share * left).denominator > 1:
                return None
            row = combine(Row(prob, Num(int(share * left), left)), [(1, both), (-share, before)])
            reason = Text("{favourable} of the {left} that are left", favourable=int(share * left), left=left)
            return self.solver.from_row(row), reason

        yield Move("hypergeometric", [], make, in_passing=WITHOUT_REPLACEMENT)


def _taken_out(statement: Sampling, given: Event) -> Scheme | None:
    """The urn under this condition, if it holds known numbers of balls and they do not go back."""
    if isinstance(statement, Urn) and statement.added is TAKEN_OUT and not parameters(statement):
        with suppress(Refusal):
            return scheme_given(statement, diagram(given), {})
    return None


def _opposite(event: Event) -> Event:
    if isinstance(event, Or):
        return conjunction(map(opposite, event.parts))
    return Compare(NEGATED[event.sign], *event.parts) if isinstance(event, Compare) else opposite(event)


def _values_in(event: Event, scheme: Scheme | None) -> list[Event]:
    """For a comparison of one count with a number, that the count has each value for which it holds and can."""
    if not (isinstance(event, Compare) and isinstance(event.right, Num)):
        return []
    count = event.left.meaning if isinstance(event.left, Alias) else event.left
    if not isinstance(count, Occurrences):
        return []
    draws = count.last - count.first + 1
    possible = range(draws + 1)
    if scheme and (single := constraints(count.event).single):
        balls = sum(scheme.weights[at] for at in positions(single[1]))
        possible = range(max(0, draws - sum(scheme.weights) + balls), min(draws, balls) + 1)
    values = (value for value in possible if COMPARISONS[event.sign](value, event.right.value))
    return [Compare("=", event.left, Num(value)) for value in itertools.islice(values, MOST_VALUES + 1)]


def _choices(totals: Totals) -> list[Choose]:
    """The multinomial coefficient, as binomial ones."""
    present = [share for share in totals if share]
    return [Choose(sum(present[at:]), share) for at, share in enumerate(present[:-1])]


def _is_any_order(totals: Totals, count: int) -> bool:
    return count == prod(comb(choice.total, choice.chosen) for choice in _choices(totals))


def _orders(totals: Totals, count: int) -> Sequence[Quantity]:
    return [] if count == 1 else _choices(totals) if _is_any_order(totals, count) else [Num(count)]


def _powers(rates: Sequence[Quantity], totals: Totals) -> list[Quantity]:
    return [rate if power == 1 else Pow(power, rate) for rate, power in zip(rates, totals, strict=True) if power]


def _trials_rule(found: Ways | None, given: Event) -> tuple[str, Text]:
    if found and found.draws == 1:
        return "trials", Text("the draws are alike")
    if found and any(count > 1 and _is_any_order(totals, count) for totals, count in found.counts.items()):
        if len(found.kinds) == 2:
            return "binomial", Text("binomial formula")
        return "multinomial", Text("multinomial formula")
    if given is OMEGA:
        return "independence", Text("the draws are independent")
    return "independence", Text("the draws are independent given {given}", given=given)


def _in_a_word(given: Event) -> Text:
    return Text("independent trials") if given is OMEGA else Text("conditional independence")


def _urn_reason(event: Event, found: Ways) -> Text:
    if found.draws == 1:
        return Text("by symmetry, as for the first draw") if has_later_draws(event) else Text("counting")
    return Text("counting selections") if has_counts(event) else WITHOUT_REPLACEMENT


def _sequences(event: Event, found: Ways) -> list[tuple[int, ...]]:
    """The kind of each numbered draw, in each way that the event can happen, if those are few."""
    draws = sorted(variables(event), key=lambda draw: draw.index if isinstance(draw, Draw) else 1)
    if (
        has_counts(event)
        or sum(found.counts.values()) > MOST_SEQUENCES
        or not found.draws == len(draws) <= MOST_IN_TURN
    ):
        return []
    started: list[tuple[tuple[int, ...], Diagram]] = [((), diagram(event))]
    for draw in draws:
        longer = (
            ((*kinds, at), left & among(draw, kind)) for kinds, left in started for at, kind in enumerate(found.kinds)
        )
        started = [(kinds, left) for kinds, left in longer if left is not FALSE]
    return [kinds for kinds, _ in started]


def _from_urn(event: Event, found: Ways, urn: Scheme) -> Quantity:
    """Fraction after fraction for a few numbered draws, and binomial coefficients for counts."""
    balls, size = [sum(urn.weights[at] for at in positions(kind)) for kind in found.kinds], sum(urn.weights)
    feasible = {totals: count for totals, count in found.counts.items() if all(map(int.__le__, totals, balls))}
    is_any_order = all(_is_any_order(*way) for way in feasible.items())
    terms = []
    if sequences := _sequences(event, found):
        tops = ([balls[kind] - kinds[:at].count(kind) for at, kind in enumerate(kinds)] for kinds in sequences)
        return total(product(Num(top, size - at) for at, top in enumerate(own)) for own in tops if min(own) > 0)
    if found.draws == 1 or (found.draws <= MOST_IN_TURN and not (is_any_order and has_counts(event))):
        for totals, count in feasible.items():
            left = [own - taken for own, share in zip(balls, totals, strict=True) for taken in range(share)]
            orders = [Num(count)] if count > 1 else []
            terms.append(product([*orders, *(Num(top, size - at) for at, top in enumerate(left))]))
        return total(terms)
    counted = [single[1] for count in find(event, Occurrences) if (single := constraints(count.event).single)]
    order = sorted(range(len(balls)), key=lambda at: found.kinds[at] not in counted)
    for totals, count in feasible.items():
        factors: list[Quantity] = [Choose(balls[at], totals[at]) for at in order if totals[at]]
        share = [] if _is_any_order(totals, count) else [Div(Num(count), product(_choices(totals)))]
        terms.append(product([*share, *factors]))
    return Div(total(terms), Choose(size, found.draws)) if terms else total(terms)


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
        for event in dict.fromkeys([*source.events, *events]):
            with suppress(TooWide):
                yield hypergeometric(fact, Prob(event, statement.given))
    elif isinstance(statement, Trials):
        for case, event in itertools.product(cells(statement.each.members), filter(has_later_draws, events)):
            with suppress(NotShown, TooWide):
                axiom = multinomial(fact, Prob(event, case), solver.possible(case))
                # With its rates put in, the equation is linear.
                known = solver.substituted(Chain(axiom.left).then(axiom.rule, axiom))
                yield named(axiom.rule, known.theorem) if known else axiom
