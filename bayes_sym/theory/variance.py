"""Variance and covariance are defined by means, so their laws follow from those of the mean."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import (
    SIGNS,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    named,
)
from ..language import Text
from ..terms.arithmetic import ZERO, Mul, Pow, Quantity, Relation, equation
from ..terms.events import Event
from ..terms.means import Covariance, Mean, Spread, Variance, centred
from ..terms.random_numbers import unaliased
from .expectation import independent_means, linearity, values_of
from .tools.algebra import Weighted, divide_out, restate
from .tools.chain import Arguments, Chain, Context, Split, theorem
from .tools.guards import Guards
from .tools.outcomes import by_outcomes, expanded, mean_of_square, product_of, weighted_total

OF_A_MULTIPLE = Text("a variance ignores a shift, and takes the square of a factor")


def _any(spread: Spread, context: Context) -> Iterator[Arguments]:
    if isinstance(spread, Variance | Covariance):
        yield {}


def in_means(spread: Variance | Covariance) -> Quantity:
    given = spread.given
    if isinstance(spread, Variance):
        return Mean(Pow(2, spread.number), given) - Pow(2, Mean(spread.number, given))
    return Mean(Mul(*spread.numbers), given) - Mul(*(Mean(number, given) for number in spread.numbers))


@theorem("variance", Text("variance formula"), Text("a variance or a covariance"), _any, Spread)
def variance(spread: Variance | Covariance, context: Context) -> Chain:
    """Var(X) = E(X^2) - E(X)^2, and Cov(X, Y) = E(XY) - E(X) E(Y)."""
    found = by_outcomes(equation(spread, in_means(spread)), spread.given, context.guards)
    return Chain(spread, context).then("variance", found, formula_for(spread))


def formula_for(spread: Variance | Covariance) -> Text:
    return variance.title if isinstance(spread, Variance) else Text("covariance formula")


def variance_in_steps(spread: Variance, context: Context) -> Chain:
    """The same, as a book has it."""
    number, mean = spread.number, Mean(spread.number, spread.given)
    chain = Chain(spread, context).rearranged("definition", spread.meaning, Text("definition of the variance"))
    opened = Mean(number**2 - 2 * mean * number + mean**2, spread.given)
    chain.then(
        "algebra", by_outcomes(equation(spread.meaning, opened), opened.given, context.guards), Text("multiplying out")
    )
    square = Mean(number**2, spread.given)
    chain.apply(linearity).written(square - 2 * mean * mean + mean**2)
    return chain.rearranged("algebra", square - mean**2)


def independence_of_numbers(first: Quantity, second: Quantity, given: Event, context: Context) -> Split | None:
    return context.split(*values_of(first, second), given) if context.split and first is not second else None


def uncorrelated(covariance: Covariance, context: Context, split: Split) -> Theorem:
    """Cov(X, Y) = 0, where X and Y are independent."""
    factored = independent_means(Mean(Mul(*covariance.numbers), covariance.given), context, split=split)
    return named(
        "independence", combine(equation(covariance, ZERO), [(1, variance(covariance, context)), (1, factored)])
    )


Terms = Sequence[tuple[Poly, Quantity]]  # of a sum, each with its constant factor


def _random_terms(number: Quantity) -> Terms:
    return [(weight, product_of(own)) for own, weight in expanded(number).items() if own]


def _combination(spread: Spread, context: Context) -> Iterator[Arguments]:
    if not isinstance(spread, Variance | Covariance):
        return
    for numbers in dict.fromkeys([spread.numbers, tuple(map(unaliased, spread.numbers))]):
        sides = list(map(_random_terms, numbers))
        is_plain = all(
            len(own) == len(expanded(number)) == 1 and own[0][0].constant == 1
            for number, own in zip(numbers, sides, strict=True)
        )
        if not is_plain or (len(sides) == 2 and sides[0] == sides[1]):
            yield {"first": sides[0], "second": sides[-1]}
            return


@theorem(
    "variance-of-sum", Text("variance of a sum"), Text("the variance of a sum, or of a multiple"), _combination, Spread
)
def variance_of_sum(spread: Variance | Covariance, context: Context, first: Terms, second: Terms) -> Chain:
    """Var(aX + bY + c) = a^2 Var(X) + b^2 Var(Y) + 2ab Cov(X, Y), and the like for a covariance.

    The covariance of independent terms is 0, and is left out.
    """
    given, weights = spread.given, dict[Variance | Covariance, Poly]()
    for (a, x), (b, y) in sorted(product(first, second), key=lambda pair: pair[0][1] is not pair[1][1]):
        term = Variance(x, given) if x is y else Covariance(x, y, given)
        term = Covariance(y, x, given) if Covariance(y, x, given) in weights else term
        weights[term] = a * b + weights.get(term, 0)
    zeros: list[tuple[Poly | int, Theorem]] = []
    for term in list(weights):
        if isinstance(term, Covariance) and (split := independence_of_numbers(term.first, term.second, given, context)):
            zeros.append((weights.pop(term), uncorrelated(term, context, split)))
    formula = weighted_total((weight, term) for term, weight in weights.items())
    if isinstance(spread, Covariance):
        reason = Text("covariance is linear in each part")
    elif len(first) < 2:
        reason = OF_A_MULTIPLE
    else:
        reason = (
            Text("variance of a sum of independent terms") if len(weights) == len(first) else Text("variance of a sum")
        )
    found = by_outcomes(equation(spread, formula), given, context.guards, zeros)
    return Chain(spread, context).then("variance-of-sum", found, reason)


def not_negative(spread: Variance, guards: Guards) -> Theorem:
    """Var(X) ≥ 0."""
    sign = mean_of_square(centred(spread.number, spread.given), spread.given, guards)
    return named("variance", restate(Relation(">=", spread, ZERO), sign))


def cauchy_schwarz(covariance: Covariance, guards: Guards) -> Theorem:
    """Cov(X, Y)^2 ≤ Var(X) Var(Y), as no aX + bY has a negative variance."""
    x, y, given = covariance.first, covariance.second, covariance.given
    of_x, of_y = Variance(x, given), Variance(y, given)
    goal, gap = Relation("<=", covariance**2, of_x * of_y), normal(of_x * of_y - covariance**2)
    denial = assume(Signed(-gap, SIGNS[">"]))

    def of(number: Quantity, value: Poly) -> Theorem:
        sign = not_negative(Variance(number, given), guards)
        same = by_outcomes(Signed(sign.poly - value, SIGNS["="]), given, guards)
        return combine(Signed(value, SIGNS[">="]), [(1, sign), (-1, same)])

    # Were the claim false, both variances would be 0.
    zeros = []
    for spread, number in ((of_x, of_x * y - covariance * x), (of_y, of_y * x - covariance * y)):
        turned = restate(Signed(-gap * normal(spread), SIGNS["<="]), of(number, gap * normal(spread)))
        zeros.append(
            conjoin(divide_out(Signed(normal(spread), SIGNS["<="]), denial, turned), not_negative(spread, guards))
        )
    last = of(x - covariance * y, normal(of_x - 2 * covariance**2 + covariance**2 * of_y))
    weighted: Weighted = [(-1, last), (1, zeros[0]), (covariance**2 - 2 * of_x, zeros[1])]
    return named(
        "cauchy-schwarz",
        by_contradiction(
            goal, conjoin(denial, restate(Signed(-gap, SIGNS["<="]), combine(Signed(-gap * 2, SIGNS["<="]), weighted)))
        ),
    )
