"""The moves for the sum, the largest, the least and the number of different values of some draws."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from math import comb, perm
from typing import Any, NamedTuple

from ...evaluator.distribution import CONSTANTS
from ...evaluator.draws import folded, multinomial
from ...evaluator.elimination import TooWide
from ...kernel.diagram import FALSE, diagram, is_long, outcomes, scores, summary, values_in
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, assume
from ...language import Text
from ...terms.arithmetic import ZERO, Alias, Choose, Div, Neg, Num, Pow, Quantity, equation, number, product, total
from ...terms.base import Term, find, replace, subterms
from ...terms.defined import all_arrangements
from ...terms.draws import Fold, Sampling, Statistic, Trials, UpTo, has_later_draws, source_of
from ...terms.events import OMEGA, Compare, Event, Is, Random, Variable, conjunction, variables
from ...terms.quantities import Prob
from ...terms.random_numbers import takes, unaliased
from ...theory.counting import counting_reason
from ...theory.tools.algebra import restate
from ...theory.tools.venn import unnamed
from ..sizes import MOST_COUNTED
from .counting import draws_in, has_counts
from .moves import by_complement, by_difference, by_sum, with_evidence
from .rewriter import Move, Rewriter
from .splitting import by_total
from .urns import MOST_IN_TURN, Filled, Way

MOST_TERMS = 12  # of a sum by inclusion and exclusion, or over the values of a number
FEW_VALUES = 3
FEW_DRAWS = 4  # whose cases are counted, where those are equally likely


class Asked(NamedTuple):
    """An event about one statistic, as the run of its values from `low` to `high`."""

    prob: Prob
    name: Quantity  # as it was typed
    fold: Fold
    numbers: Sequence[Any]
    low: int
    high: int

    def compared(self, sign: str, position: int) -> Event:
        return Compare(sign, self.name, number(self.numbers[position]))


def by_a_statistic(solver: Rewriter, prob: Prob, way: Way) -> Iterator[Move]:
    """For an event about the draws alone, in one case of how they are drawn."""
    asked = _asked(prob)
    if asked and asked.fold.name in ("max", "min") and (len(asked.fold.draws) > 2 or isinstance(way, Filled)):
        yield from _extreme(solver, asked, way)
    elif asked and asked.fold.name == "distinct" and isinstance(way, Trials):
        yield from _different(solver, asked, way)
    elif asked and asked.fold.name == "sum" and isinstance(way, Trials) and len(asked.fold.draws) > FEW_DRAWS:
        yield from _total(solver, asked, way)
    if is_counted(prob.event, way):
        yield _counted(solver, prob, way)


def _numbers_in(event: Event) -> list[Term]:
    """The variables and the numbers built from them that it compares, by the names that they were given."""
    kinds = Alias, Random, Is, Variable
    return list({part: None for part in subterms(event, stop=kinds) if isinstance(part, kinds) and variables(part)})


def _positions(shape: Any, statistic: Statistic) -> tuple[Sequence[Any], Sequence[int]]:
    """The values of the statistic, and the positions of those at which an event about it alone happens."""
    if is_long(statistic):
        return summary(statistic).numbers, values_in(summary(statistic), shape)
    cases = sorted(outcomes(statistic).items(), key=lambda pair: pair[0])
    return [value for value, _ in cases], [at for at, (_, case) in enumerate(cases) if case <= shape]


def _asked(prob: Prob) -> Asked | None:
    match _numbers_in(prob.event):
        case [Quantity() as name] if isinstance(fold := unaliased(name), Fold):
            numbers, inside = _positions(diagram(prob.event), fold)
            if inside and inside[-1] - inside[0] == len(inside) - 1:
                return Asked(prob, name, fold, numbers, inside[0], inside[-1])
    return None


def _difference(solver: Rewriter, prob: Prob, whole: Event, part: Event) -> Move:
    """As a sum does, its line takes in the formula of each term."""
    return by_difference(solver, prob, whole, [part], Text("the whole, less a part"))._replace(rule="addition")


def _by_formula(solver: Rewriter, prob: Prob, way: Way, formula: Quantity, reason: Text) -> Move:
    """The formula is in numbers, and has to agree with the exact count."""

    def make() -> tuple[Theorem, Text] | None:
        with suppress(TooWide):
            return restate(equation(prob, formula), _exactly(solver, prob, way)), reason
        return None

    return Move("counting", [], make, in_passing=reason)


def _exactly(solver: Rewriter, prob: Prob, way: Way) -> Theorem:
    if isinstance(way, Filled):
        return solver.from_row(way.axiom(solver, prob))
    return folded(assume(way), prob, solver.possible(prob.given), _rates(solver, prob, way))


def _rates(solver: Rewriter, prob: Prob, trials: Trials) -> list[Theorem]:
    found = (solver.value(Prob(event, prob.given)) for event in trials.source.events)
    return [known.theorem for known in found if known]


def _are_alike(solver: Rewriter, prob: Prob, trials: Trials) -> bool:
    size = len(trials.source.values)
    return [normal(rate.right).constant for rate in _rates(solver, prob, trials)] == [Fraction(1, size)] * size


def _is_fair(solver: Rewriter, asked: Asked, trials: Trials) -> bool:
    """Whether each value is as likely as any other, and scores differently."""
    return len(set(scores(asked.fold))) == len(trials.source.values) and _are_alike(solver, asked.prob, trials)


# The largest and the least


def _extreme(solver: Rewriter, asked: Asked, way: Way) -> Iterator[Move]:
    """The largest is at most m just when every draw is."""
    prob, _, fold, numbers, low, high = asked
    sign, inner, outer = ("<=", low - 1, high) if fold.name == "max" else (">=", high + 1, low)
    each = Compare(sign, fold.body, number(numbers[outer]))
    balls = way.numbers if isinstance(way, Filled) else None
    within = sum(balls[at] for at in values_in(fold.variable.source, diagram(each))) if balls else 0
    level = [balls[at] for at, score in enumerate(scores(fold)) if score == numbers[outer]] if balls else []
    draws = len(fold.draws)
    if balls and within < draws:
        yield _by_formula(solver, prob, way, ZERO, Text("only {count} have {each}", count=Num(within), each=each))
    elif balls and low == high and sum(level) == 1:
        formula = Div(Choose(within - 1, draws - 1), Choose(sum(balls), draws))
        reason = Text("one is {value}, and the rest are among {count} others", value=each.right, count=Num(within - 1))
        yield _by_formula(solver, prob, way, formula, reason)
    elif inner in range(len(numbers)) and outer in (0, len(numbers) - 1):
        yield by_complement(solver, prob, asked.compared(sign, inner))
    elif inner in range(len(numbers)):
        yield _difference(solver, prob, asked.compared(sign, outer), asked.compared(sign, inner))
    elif balls:
        formula = Div(Choose(within, draws), Choose(sum(balls), draws))
        yield _by_formula(
            solver, prob, way, formula, Text("all are among the {count} with {each}", count=Num(within), each=each)
        )
    elif isinstance(way, Trials):
        rate = Prob(each, prob.given)

        def make() -> tuple[Theorem, Text]:
            axiom = multinomial(assume(way), prob, solver.possible(prob.given))
            reason = Text("each of the independent draws has {each}", each=each)
            return restate(equation(prob, Pow(draws, rate)), axiom), reason

        yield Move("independence", [rate], make, in_passing=Text("independent trials"))


# The number of different values


def _different(solver: Rewriter, asked: Asked, trials: Trials) -> Iterator[Move]:
    prob, _, fold, numbers, low, high = asked
    draws, size = len(fold.draws), len(trials.source.values)
    others = [at for at in range(len(numbers)) if not low <= at <= high]
    if not _is_fair(solver, asked, trials):
        return
    if len(others) <= min(high - low, FEW_VALUES):
        yield by_complement(solver, prob, *(asked.compared("=", at) for at in others))
    elif 0 < high - low < FEW_VALUES:
        yield by_sum(solver, prob, [asked.compared("=", at) for at in range(low, high + 1)])
    elif low == high and numbers[low] == draws <= MOST_IN_TURN:
        formula = product(Num(size - before, size) for before in range(draws))
        yield _by_formula(solver, prob, trials, formula, Text("each draw differs from all before it"))
    elif low == high and numbers[low] == draws:
        formula = Div(product([Choose(size, draws), all_arrangements(draws)]), Pow(draws, Num(size)))
        yield _by_formula(solver, prob, trials, formula, Text("counting: choose the values, and put them in order"))
    elif low == high == 0:
        formula = Div(Num(size), Pow(draws, Num(size)))
        yield _by_formula(solver, prob, trials, formula, Text("counting"))
    elif low == high and (used := int(numbers[low])) <= MOST_TERMS:
        onto = _alternating(used, [Pow(draws, Num(used - left_out)) for left_out in range(used)])
        formula = Div(product([Choose(size, used), onto]) if used < size else onto, Pow(draws, Num(size)))
        yield _by_formula(
            solver, prob, trials, formula, Text("inclusion and exclusion, over the values that are left out")
        )


def _alternating(size: int, terms: Sequence[Quantity]) -> Quantity:
    """The first term, less the second for each one of `size` things, plus the third for each pair, and so on."""
    weighted = (product([Choose(size, at), term]) if at else term for at, term in enumerate(terms))
    return total(Neg(term) if at % 2 else term for at, term in enumerate(weighted))


# The sum


def _total(solver: Rewriter, asked: Asked, trials: Trials) -> Iterator[Move]:
    """Share out what the sum is above its least among the draws, and take away the ways that give one too much."""
    prob, _, fold, numbers, low, high = asked
    draws, size, last = len(fold.draws), len(trials.source.values), len(numbers) - 1
    if last != draws * (size - 1) or not _is_fair(solver, asked, trials):
        return
    if low == high or low == 0 or high == last:
        # The sums are symmetric about their middle. For a tail, one more share takes what is not used.
        spare, bars = (min(low, last - low), draws - 1) if low == high else (high - low, draws)
        if low < high and 2 * spare > last:
            yield by_complement(solver, prob, asked.compared(">", high) if low == 0 else asked.compared("<", low))
        elif spare // size < MOST_TERMS:
            ways = _alternating(draws, [Choose(left + bars, bars) for left in range(spare, -1, -size)])
            reason = Text("counting the ways to make the sum, by inclusion and exclusion")
            yield _by_formula(solver, prob, trials, Div(ways, Pow(draws, Num(size))), reason)
    else:
        yield _difference(solver, prob, asked.compared("<=", high), asked.compared("<", low))


# Equally likely cases


def is_counted(event: Event, drawn: Sampling | Filled) -> bool:
    """Whether a teacher would count the cases, were they equally likely: a few draws, which are compared or added."""
    if isinstance(drawn, Filled):
        may_be_fair = set(drawn.numbers or ()) == {1}
    else:
        may_be_fair = isinstance(drawn, Trials) and len(drawn.source.values) ** len(draws_in(event)) > MOST_COUNTED
    is_joint = any(len(draws_in(part)) > 1 for part in find(event, Compare))
    return may_be_fair and is_joint and not has_counts(event) and len(draws_in(event)) <= FEW_DRAWS


def _counted(solver: Rewriter, prob: Prob, way: Way) -> Move:
    draws, parts = draws_in(prob.event), _numbers_in(prob.event)
    folds = [unaliased(part) for part in parts if isinstance(part, Quantity)]
    is_unordered = len(folds) == len(parts) and all(isinstance(own, Fold) and set(own.draws) == draws for own in folds)
    if isinstance(way, Filled):
        cases = (comb if is_unordered else perm)(len(way.counts), len(draws))
    else:
        cases = len(way.source.values) ** len(draws)

    def make() -> tuple[Theorem, Text] | None:
        with suppress(TooWide):
            if isinstance(way, Filled) or _are_alike(solver, prob, way):
                exact = _exactly(solver, prob, way)
                favourable = int(CONSTANTS.value(exact.right) * cases)
                return restate(equation(prob, Num(favourable, cases)), exact), counting_reason(prob, favourable, cases)
        return None

    return Move("counting", [], make, in_passing=Text("counting"))


# Two series, and a series that ends at a random draw


def across_series(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if not (solver.index.drawings and has_later_draws(prob)):
        return
    if any(set(variables(prob.event)) <= set(variables(stopped.last)) for stopped in find(prob.given, UpTo)):
        yield with_evidence(solver, prob, prob.given, OMEGA)
    for stopped in find(prob.event, UpTo)[:1]:
        ends = [end for end, case in outcomes(stopped.last).items() if case & diagram(prob.given) is not FALSE]
        if len(ends) == 1:
            yield from _ended(solver, prob, stopped, ends[0])
        elif len(ends) <= MOST_TERMS:
            yield by_total(solver, prob, [takes(stopped.last, end) for end in sorted(ends)])
        return
    is_compared = isinstance(unnamed(prob.event), Compare) and has_later_draws(prob.event)
    if is_compared and 1 < len(pairs := _pairs(prob.event)) <= MOST_TERMS:
        yield by_sum(solver, prob, pairs)


def _ended(solver: Rewriter, prob: Prob, stopped: UpTo, end: Any) -> Iterator[Move]:
    """The moves for the same event, with the last draw as the number that the condition makes it."""
    event = replace(_without_names(prob.event), {_without_names(stopped): stopped.statistic.up_to(end)})
    for move in solver.moves(Prob(event, prob.given)):

        def make(move: Move = move) -> tuple[Theorem, Text | None] | None:
            made = move.make()
            return made and (restate(equation(prob, made[0].right), made[0]), made[1])

        yield move._replace(make=make)


def _without_names(term: Any) -> Any:
    term = unnamed(term) if isinstance(term, Event) else term
    while names := [own for own in find(term, Alias, stop=Statistic) if variables(own)]:
        term = replace(term, {own: own.meaning for own in names})
    return term


def _pairs(event: Event) -> list[Event]:
    """A comparison of two numbers from different variables, as each value of one with what it leaves to the other."""
    parts = [part for part in _numbers_in(_without_names(event)) if isinstance(part, Quantity)]
    sources = [{source_of(variable) for variable in variables(part)} for part in parts]
    if len(parts) != 2 or sources[0] & sources[1] or max(len(outcomes(part)) for part in parts) > 3 * MOST_TERMS:
        return []
    (first, second), found = parts, []
    values = sorted(outcomes(second))
    for value, case in sorted(outcomes(first).items(), key=lambda pair: pair[0]):
        fitting = {other for other in values if case & outcomes(second)[other] <= diagram(event)}
        for fits, group in groupby(values, fitting.__contains__):
            if fits:
                found.append(conjunction([takes(first, value), *_run(second, list(group), values)]))
    return found


def _run(random: Quantity, run: Sequence[Any], values: Sequence[Any]) -> list[Event]:
    if len(run) == 1:
        return [takes(random, run[0])]
    return [Compare(sign, random, number(run[at])) for sign, at in ((">=", 0), ("<=", -1)) if run[at] != values[at]]
