"""The moves for the mean and the variance of a count or a sum of draws, which go by its indicators or its draws."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from ...kernel import axioms
from ...kernel.diagram import outcomes
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, combine, joined, rewrite
from ...language import Text
from ...terms.arithmetic import ONE, Mul, Num, Pow, Quantity, equation, total
from ...terms.base import replace
from ...terms.draws import Draw, Statistic, at_draw, source_of
from ...terms.events import Count, Event, Value, variables
from ...terms.means import Covariance, Mean, Moment, Variance
from ...terms.quantities import Prob, measures, parameters
from ...terms.random_numbers import unaliased
from ...theory.expectation import as_a_probability, cases_for, expectation, linearity, of_parts
from ...theory.tools.algebra import restate, unchanged
from ...theory.tools.chain import Chain
from ...theory.tools.outcomes import by_outcomes, expanded, random_parts
from ...theory.variance import independence_of_numbers, uncorrelated, variance
from ..proofs import value_of
from ..sizes import FEW_EVENTS
from .rewriter import Move, Rewriter, move_of

MOST_TERMS = 40  # of a sum that linearity takes apart
MOST_ALIKE = 250  # draws whose means are added up
MOST_INDEPENDENT = 30  # draws whose variances are added up, which takes quadratic time
IN_LETTERS = 4  # times as many, where the facts have parameters and so the sum cannot be evaluated instead
FEW_VALUES = 6  # of a count whose variance a teacher would take from its table


def _most(solver: Rewriter, size: int) -> int:
    return size * IN_LETTERS if any(map(parameters, solver.index.facts.stated)) else size


def of_a_count(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    number = unaliased(mean.number)
    if isinstance(number, Statistic):
        yield from _of_like_draws(solver, mean, number)
    if isinstance(number, Count | Statistic) and len(getattr(number, "draws", number.parts)) <= MOST_TERMS:
        reason = Text("linearity, with an indicator for each event") if isinstance(number, Count) else linearity.title
        yield move_of("linearity", partial(_term_by_term, solver, mean), reason)


def _term_by_term(solver: Rewriter, mean: Mean) -> Theorem | None:
    """E(count(A, B)) = P(A) + P(B), and the mean of a sum of draws as the sum of theirs."""
    if (apart := of_parts(mean, solver.context)) is None:
        return None
    whole = cast(Mean, apart.right)
    means = [Mean(part, mean.given) for part in whole.number.parts if isinstance(part, Quantity)]
    found = joined(apart, by_outcomes(equation(whole, total(means)), mean.given, solver))
    indicators = [
        as_a_probability(each, [each.number], solver.context) for each in means if isinstance(each.number, Count)
    ]
    return joined(found, rewrite(found.right, indicators))


def _like_the_first(solver: Rewriter, summed: Theorem, first: Quantity) -> Theorem | None:
    """Each term of the sum has the value of the first. A board does not show that draw by draw."""
    terms, quiet = measures(summed.right), _quiet(solver)
    values: list[Theorem] = []
    for term in (first, *terms):
        if (known := quiet.substituted(_by_tables(solver, term))) is None or (
            values and normal(known.value) != normal(values[0].right)
        ):
            return None
        values.append(value_of(known, term))
    weighted = [(1, summed), (-len(terms), values[0]), *((1, value) for value in values[1:])]
    return combine(equation(summed.left, Mul(Num(len(terms)), first)), weighted)


def _first_of(statistic: Statistic) -> Quantity:
    return at_draw(statistic.body, Draw(statistic.variable.source, statistic.draws[0]))


def _of_like_draws(solver: Rewriter, mean: Mean, statistic: Statistic) -> Iterator[Move]:
    if statistic.name == "sum" and 1 < len(statistic.draws) <= _most(solver, MOST_ALIKE):
        first = _first_of(statistic)
        one = Prob(first.events[0], mean.given) if isinstance(first, Count) else Mean(first, mean.given)

        def make() -> Theorem | None:
            summed = _term_by_term(solver, mean) if solver.evaluate(one) else None
            return summed and _like_the_first(solver, summed, one)

        yield move_of("linearity", make, Text("linearity; the draws are alike"))


def independent_parts(solver: Rewriter, number: Quantity, given: Event) -> list[Quantity]:
    """Those of a count or a sum of draws, if the first two are independent."""
    number = unaliased(number)
    most = _most(solver, MOST_INDEPENDENT) if isinstance(number, Statistic) else MOST_TERMS
    if isinstance(number, Count | Statistic) and len(getattr(number, "draws", number.parts)) <= most:
        terms = cast(Sequence[Quantity], parts.parts if (parts := number.in_parts) else ())
        if terms[1:] and independence_of_numbers(terms[0], terms[1], given, solver.context):
            return list(terms)
    return []


def of_independent_parts(solver: Rewriter, spread: Variance) -> Iterator[Move]:
    given, is_alike = spread.given, isinstance(unaliased(spread.number), Statistic)
    if not (terms := independent_parts(solver, spread.number, given)):
        return

    def make() -> Theorem | None:
        if not solver.evaluate(Variance(terms[0], given)) or (summed := _halved(solver, terms, given)) is None:
            return None
        apart, means = axioms.of_parts(spread.meaning), axioms.of_parts(Mean(spread.number, given))
        whole = joined(apart, rewrite(apart.right, [means]))
        if normal(whole.right) != normal(summed.left):
            whole = by_outcomes(equation(spread, summed.left), given, solver, [(1, whole)])
        found = combine(equation(spread, summed.right), [(1, whole), (1, summed)])
        return _like_the_first(solver, found, Variance(terms[0], given)) if is_alike else found

    reason = Text("the draws are alike and independent") if is_alike else Text("variance of a sum of independent terms")
    yield move_of("variance-of-sum", make, reason)


def _halved(solver: Rewriter, terms: Sequence[Quantity], given: Event) -> Theorem | None:
    """The variance of a sum as the sum of the variances, where each half is independent of the other."""
    whole = Variance(total(terms), given)
    if len(terms) == 1:
        return unchanged(whole)
    halves = terms[: len(terms) // 2], terms[len(terms) // 2 :]
    covariance = Covariance(total(halves[0]), total(halves[1]), given)
    split = independence_of_numbers(covariance.first, covariance.second, given, solver.context)
    if (
        not split
        or not (first := _halved(solver, halves[0], given))
        or not (second := _halved(solver, halves[1], given))
    ):
        return None
    zero = uncorrelated(covariance, solver.context, split)
    added = by_outcomes(equation(whole, first.left + second.left), given, solver, [(2, zero)])
    return combine(
        equation(whole, total(Variance(term, given) for term in terms)), [(1, added), (1, first), (1, second)]
    )


def of_indicators(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    """E(count(A)) = P(A), and E(count(A) count(B)) = P(A and B)."""
    factors = mean.number.parts if isinstance(mean.number, Mul | Pow) else [mean.number]
    indicators = [each for each in factors if isinstance(each, Count) and len(each.events) == 1]
    if len(indicators) == len(factors) <= FEW_EVENTS and any(expanded(mean.number)):
        theorem = partial(as_a_probability, mean, indicators, solver.context)
        yield move_of("expectation", theorem, Text("the mean of an indicator"))


def of_one_indicator(solver: Rewriter, spread: Variance) -> Iterator[Move]:
    if isinstance(number := spread.number, Count) and len(number.events) == 1:

        def make() -> Theorem:
            formula = variance(spread, solver.context)
            means = Mean(number, spread.given), Mean(Pow(2, number), spread.given)
            first, second = (as_a_probability(mean, [number], solver.context) for mean in means)
            found = joined(formula, rewrite(formula.right, [first, second]))
            return restate(equation(spread, first.right * (ONE - first.right)), found)

        yield move_of("variance", make, Text("the variance of an indicator"))


def as_for_the_first_draw(solver: Rewriter, moment: Mean | Variance) -> Iterator[Move]:
    drawn, leaves = variables(moment.number), random_parts(moment.number)
    if len(drawn) == 1 and isinstance(draw := drawn[0], Draw) and all(isinstance(leaf, Value) for leaf in leaves):
        first = replace(moment, {Value(draw): Value(Draw(draw.source, 1))}, stop=Event)
        if draw.source not in map(source_of, variables(moment.given)) and first is not moment:
            make = partial(_if_equal, solver, moment, first)
            if isinstance(moment, Variance) or cases_for(moment.number, moment.given):
                yield move_of("trials", make, reason := Text("the draws are alike"))._replace(in_passing=reason)


def of_dependent_draws(solver: Rewriter, spread: Variance) -> Iterator[Move]:
    """n Var(X[1]) + n (n - 1) Cov(X[1], X[2]), where the table would be long. That table is what proves it."""
    number, given = unaliased(spread.number), spread.given
    if not (isinstance(number, Statistic) and number.name == "sum" and 1 < len(number.draws) <= MOST_INDEPENDENT):
        return
    count = Num(len(number.draws))
    first, second = cast(Sequence[Quantity], number.over(number.draws[:2]).spelled_out.parts)
    formula = count * Variance(first, given) + count * (count - ONE) * Covariance(first, second, given)

    make = partial(_if_equal, solver, spread, formula)
    if FEW_VALUES < len(outcomes(number)) <= MOST_INDEPENDENT:
        yield move_of("variance-of-sum", make, Text("variance of a sum; the draws are alike"))


def _quiet(solver: Rewriter) -> Rewriter:
    """For working that is not to be printed."""
    quiet = solver.afresh()
    quiet.curiosity = 0
    return quiet


def _by_tables(solver: Rewriter, term: Quantity) -> Chain:
    chain = Chain(term, solver.context)
    for rule in (variance, expectation):
        with suppress(Refusal):
            chain.apply(rule, everywhere=True)
    return chain


def _if_equal(solver: Rewriter, moment: Moment, formula: Quantity) -> Theorem | None:
    quiet = _quiet(solver)
    known, other = quiet.substituted(_by_tables(solver, moment)), quiet.substituted(_by_tables(solver, formula))
    if not (known and other) or normal(known.value) != normal(other.value):
        return None
    return combine(equation(moment, formula), [(1, known.theorem), (-1, other.theorem)])
