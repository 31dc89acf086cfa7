"""The moves for draws from an urn, whose counts may be numbers or letters, and whose balls may go back with more."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from ...evaluator.distribution import CONSTANTS
from ...evaluator.draws import hypergeometric, hypergeometric_in_letters, is_case
from ...evaluator.sequences import Ways, spans, ways
from ...evaluator.urns import counts_given
from ...kernel.diagram import FALSE, Diagram, among, constraints, diagram, one_of, support
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine
from ...language import Text
from ...terms.arithmetic import ZERO, Alias, Choose, Div, Num, Quantity, equation, product, total
from ...terms.base import Term, find, subterms
from ...terms.draws import TAKEN_OUT, Draw, Occurrences, Trials, Urn, at_draw, has_later_draws, numbers_of_draws
from ...terms.events import Count, Event, Random, Value, variables
from ...terms.quantities import Prob, parameters
from ...terms.random_numbers import Choice
from ...terms.statements import Row
from ...theory.tools.algebra import restate
from ...theory.tools.guards import NotShown
from ...theory.tools.writing import written
from .counting import choices, has_counts, is_any_order
from .moves import by_sum
from .rewriter import Move, Rewriter

MOST_IN_TURN = 8  # draws whose probability is written as one fraction after another
MOST_SEQUENCES = 3  # that are written out one by one

WITHOUT_REPLACEMENT = Text("drawing without replacement")
AS_IT_GROWS = Text("each draw is from the urn as it then is")


class Filled(NamedTuple):
    """An urn, under a condition that says what is in it."""

    urn: Urn
    added: Quantity
    counts: Sequence[Quantity]

    @property
    def numbers(self) -> list[int] | None:
        """The counts, if they are all numbers and the balls do not go back."""
        is_plain = self.urn.added is TAKEN_OUT and not parameters(self.urn)
        return [int(normal(count).constant or 0) for count in self.counts] if is_plain else None

    @property
    def reason(self) -> Text:
        return WITHOUT_REPLACEMENT if self.urn.added is TAKEN_OUT else AS_IT_GROWS

    def axiom(self, solver: Rewriter, prob: Prob) -> Theorem:
        """A row, which says nothing where the condition cannot happen."""
        stretches = spans(self.urn.source, constraints(prob.event).variables) if self.urn.added is TAKEN_OUT else []
        spare = written(normal(total(self.counts)) - max((span[-1] for span in stretches), default=1))
        if not parameters(self.urn) and cast(int, normal(spare).constant) >= 0:
            return hypergeometric(assume(self.urn), prob)
        if (enough := solver.sign_from_parameters(spare, [">="])) is None:
            raise NotShown(spare >= ZERO)
        return hypergeometric_in_letters(assume(self.urn), prob, enough)

    def formula(self, event: Event, found: Ways) -> Quantity:
        """Fraction after fraction for a few numbered draws, and binomial coefficients for counts."""
        if sequences := _sequences(event, found):
            return total(product(own) for kinds in sequences if (own := self._in_turn(found, kinds)))
        is_selection = has_counts(event) and all(is_any_order(*way) for way in found.counts.items())
        if self.numbers and found.draws > 1 and (found.draws > MOST_IN_TURN or is_selection):
            return _selections(event, found, self.numbers)
        terms = []
        for totals, count in found.counts.items():
            if fractions := self._in_turn(found, [kind for kind, share in enumerate(totals) for _ in range(share)]):
                orders: Sequence[Quantity] = choices(totals) if is_selection else [Num(count)] if count > 1 else []
                terms.append(product([*orders, *fractions]))
        return total(terms)

    def _in_turn(self, found: Ways, kinds: Sequence[int]) -> list[Quantity]:
        """The chance of each of these draws after those before it. Nothing, if they cannot all happen."""
        balls = [normal(total(self.counts[at] for at in values)) for values in found.values]
        size, added, fractions = normal(total(self.counts)), normal(self.added), list[Quantity]()
        for kind in kinds:
            top, bottom = balls[kind].constant, size.constant
            if top == 0:
                return []
            fractions.append(Num(int(top), int(bottom)) if top and bottom else Div(written(balls[kind]), written(size)))
            balls[kind], size = balls[kind] + added, size + added
        return fractions


Way = Trials | Filled  # of drawing, in one case


def filled(urn: Urn, given: Event) -> Filled | None:
    with suppress(Refusal):
        if is_case(urn, given):
            added, *counts = counts_given(urn, diagram(given))
            numbers = [normal(count).constant for count in counts]
            if all(own is None or own >= 0 for own in numbers) and any(own != 0 for own in numbers):
                return Filled(urn, added, counts)
    return None


def fillers(urn: Urn) -> list[Term]:
    """What its counts are built from, by the names that they were given."""
    found: list[Term] = []
    for count in (urn.added, *urn.contents):
        for part in subterms(count, stop=(Alias, Random)):
            if isinstance(part, Choice):
                found += [part.condition, *(own for own in part.parts[1:] if variables(own))]
            elif isinstance(part, Value) or (isinstance(part, Alias) and parameters(part)):
                found += variables(part)
            elif type(part) is Count and len(part.events) == 1:
                found += part.events
            elif isinstance(part, Alias | Random) and variables(part):
                found.append(part)
    return list(dict.fromkeys(found))


def from_an_urn(solver: Rewriter, prob: Prob, urn: Filled, found: Ways) -> Iterator[Move]:
    source, is_growing = urn.urn.source, urn.urn.added is not TAKEN_OUT
    if is_growing and support(diagram(prob.event)) == [Draw(source, 2)]:
        # That the second draw is like the first is what such a question is asked to show.
        yield by_sum(
            solver, prob, [at_draw(one_of(source, kind), Draw(source, 1)) & prob.event for kind in found.kinds]
        )
    if found.draws == 1:
        reason = Text("by symmetry, as for the first draw") if has_later_draws(prob.event) else Text("counting")
    else:
        reason = Text("counting selections") if has_counts(prob.event) and urn.numbers else urn.reason

    def make() -> tuple[Theorem, Text]:
        axiom = solver.from_row(urn.axiom(solver, prob))
        return restate(equation(prob, urn.formula(prob.event, found)), axiom), reason

    yield Move("hypergeometric", [], make, in_passing=reason)


def from_what_is_left(solver: Rewriter, prob: Prob, seen: Event, background: Event, urn: Filled) -> Iterator[Move]:
    """One draw, after others of which the condition says how many were of each kind."""
    source, is_growing = urn.urn.source, urn.urn.added is not TAKEN_OUT
    gone, own = (ways(source, constraints(event)) for event in (seen, prob.event))
    if len(gone.counts) != 1 or own.draws != 1:
        return
    if is_growing and numbers_of_draws(constraints(prob.event).variables[0])[0] != gone.draws + 1:
        return
    left = (normal(total(urn.counts)) + normal(urn.added) * gone.draws).constant

    def make() -> tuple[Theorem, Text] | None:
        both, before = (urn.axiom(solver, Prob(event, background)) for event in (prob.event & seen, seen))
        top, bottom = (cast(Row, row.claim).value for row in (both, before))
        if bottom is ZERO or not left or (favourable := (share := CONSTANTS.value(top / bottom)) * left) % 1:
            return None
        row = combine(Row(prob, Num(int(favourable), int(left))), [(1, both), (-share, before)])
        if is_growing:
            reason = Text(
                "{favourable} of the {left} that are then in the urn", favourable=int(favourable), left=int(left)
            )
        else:
            reason = Text("{favourable} of the {left} that are left", favourable=int(favourable), left=int(left))
        return solver.from_row(row), reason

    if not parameters(urn.urn):
        yield Move("hypergeometric", [], make, in_passing=urn.reason)


def _sequences(event: Event, found: Ways) -> list[tuple[int, ...]]:
    """The kind of each numbered draw, in each way that the event can happen, if those are few."""
    draws = sorted(support(diagram(event)), key=lambda draw: numbers_of_draws(draw)[0])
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


def _selections(event: Event, found: Ways, counts: Sequence[int]) -> Quantity:
    balls, terms = [sum(counts[at] for at in values) for values in found.values], []
    counted = [single[1] for count in find(event, Occurrences) if (single := constraints(count.event).single)]
    order = sorted(range(len(balls)), key=lambda at: found.kinds[at] not in counted)
    for totals, count in found.counts.items():
        if all(map(int.__le__, totals, balls)):
            share = [] if is_any_order(totals, count) else [Div(Num(count), product(choices(totals)))]
            terms.append(product([*share, *(Choose(balls[at], totals[at]) for at in order if totals[at])]))
    return Div(total(terms), Choose(sum(counts), found.draws)) if terms else ZERO
