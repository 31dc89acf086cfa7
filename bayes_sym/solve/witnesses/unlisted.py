"""Values for the variables of `variable:` that have given means, variances and covariances."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import isqrt, prod

from ...evaluator.distribution import Distribution
from ...evaluator.reals import Number, Real, sign
from ...evaluator.unlisted import Way, WithUnlisted
from ...kernel.diagram import FALSE, TRUE, diagram
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...terms.arithmetic import divide
from ...terms.events import OMEGA, Event, conjunction, opposite
from ...terms.means import Covariance, Mean, Moment, Variance
from ...terms.random_numbers import Unlisted
from ...theory.tools.algebra import atom_of
from ..certificates.moments import Moments
from ..sizes import FEW_EVENTS
from .assembly import Point

GRID = sorted({side * size for side in (1, -1) for size in (*range(7), 8, 10, 15, 20, 50, 100, 1000)})


def with_plain_values(base: Distribution, variables: Sequence[Unlisted]) -> Iterator[Distribution]:
    """For want of a better idea: each variable is 0, or they have two values together, or each by itself."""
    yield WithUnlisted(base, [Way(OMEGA, 1, dict.fromkeys(variables, 0))])
    for pair in ((0, 1), (1, 2), (-1, 0), (-2, 1)):
        yield WithUnlisted(base, [Way(OMEGA, Fraction(1, 2), dict.fromkeys(variables, value)) for value in pair])
        if 1 < len(variables) <= FEW_EVENTS:
            ways = [dict(zip(variables, own, strict=True)) for own in product(pair, repeat=len(variables))]
            yield WithUnlisted(base, [Way(OMEGA, Fraction(1, len(ways)), values) for values in ways])


def with_moments(base: Distribution, moments: Moments, point: Point) -> Distribution:
    """In each case, the variables have the moments that the point gives them."""
    variables = [factor for factor in moments.factors if isinstance(factor, Unlisted)]
    ways, earlier, left = list[Way](), list[Event](), TRUE
    for given in moments.cases if moments.plainest else ():
        if diagram(given) & left is not FALSE:
            case = given if diagram(given) <= left else conjunction([given, *map(opposite, earlier)])
            ways += _ways(variables, given, case, lambda moment: point.get(atom_of(normal(moment)), 0))
            earlier, left = [*earlier, given], left & ~diagram(given)
    rest = [] if left is FALSE else [Way(conjunction(map(opposite, earlier)), 1, {})]
    return WithUnlisted(base, [*ways, *rest])


def _ways(variables: Sequence[Unlisted], given: Event, case: Event, value: Callable[[Moment], Number]) -> Iterator[Way]:
    """Each variable is its mean plus multiples of independent ones with mean 0, by an LDL factorisation."""
    weights: list[list[Number]] = []
    spreads: list[Number] = []
    for at, x in enumerate(variables):
        row: list[Number] = []
        for y, theirs, spread in zip(variables, weights, spreads, strict=False):
            shared = value(Covariance(y, x, given)) - sum(map(prod, zip(row, theirs, spreads, strict=False)))
            row.append(divide(shared, spread) if sign(spread) else 0)
        spreads.append(value(Variance(x, given)) - sum(map(prod, zip(row, row, spreads, strict=True))))
        if sign(spreads[at]) < 0:
            raise Refusal("variances and covariances that can be", x)
        weights.append([*row, 1])
    for chosen in product(*map(_two_values, spreads)):
        steps = [step for step, _ in chosen]
        values = {
            x: value(Mean(x, given)) + sum(map(prod, zip(row, steps, strict=False)))
            for x, row in zip(variables, weights, strict=True)
        }
        yield Way(case, prod(chance for _, chance in chosen), values)


def _two_values(variance: Number) -> list[tuple[Number, Number]]:
    """With their probabilities, for the mean 0 and this variance. No square root is needed."""
    if not sign(variance):
        return [(0, 1)]
    step: Number = 1
    if not isinstance(variance, Real):
        step = Fraction(isqrt(variance.numerator), isqrt(variance.denominator))
    chance = divide(variance, variance + step * step)
    return [(-divide(variance, step), 1 - chance), (step, chance)]


def stretched(witness: WithUnlisted) -> Iterator[Callable[[Number], WithUnlisted]]:
    """Ways for one or two variables to gain a large number times a constant, a fair sign, or another less its mean."""
    variables = list({x: None for way in witness.ways for x in way.values})
    directions: list[Mapping[Unlisted, int]] = [{x: side} for x in variables for side in (1, -1)]
    directions += ({x: 1, y: side} for x, y in combinations(variables, 2) for side in (1, -1))

    def moved(direction: Mapping[Unlisted, int], steps: Sequence[tuple[Way, Number]], large: Number) -> WithUnlisted:
        ways = []
        for way, step in steps:
            values = {x: way.values.get(x, 0) + direction.get(x, 0) * step * large for x in variables}
            ways.append(way._replace(values=values))
        return WithUnlisted(witness.base, ways)

    halves = [way._replace(chance=way.chance * Fraction(1, 2)) for way in witness.ways]
    for direction in directions if len(variables) <= FEW_EVENTS else ():
        yield partial(moved, direction, [(way, 1) for way in witness.ways])
        yield partial(moved, direction, [(way, step) for way in halves for step in (1, -1)])
        for other in variables if len(direction) == 1 else ():
            mean = witness.value(Mean(other))
            yield partial(moved, direction, [(way, way.values.get(other, 0) - mean) for way in witness.ways])
