"""Mistakes with means and variances, as edits of a formula: those that undo each, and those that make it."""

from collections.abc import Iterator
from itertools import combinations

from ..terms.arithmetic import Add, Mul, Neg, Pow, Quantity, product, total
from ..terms.means import Covariance, Mean, Variance
from ..terms.quantities import measures
from ..terms.random_numbers import unaliased
from ..theory.tools.chain import edited
from ..theory.tools.outcomes import expanded, product_of, weighted_total


def squares_swapped(term: Quantity) -> Iterator[Quantity]:
    """E(X^2) for E(X)^2, or the other way round. It undoes itself."""

    def other(part: Quantity) -> Iterator[Quantity]:
        match part:
            case Mean(Pow(2, number), given):
                yield Pow(2, Mean(number, given))
            case Pow(2, Mean(number, given)):
                yield Mean(Pow(2, number), given)
            case Mul(parts=(Mean(number, given) as first, second)) if first is second:
                yield Mean(Pow(2, number), given)

    return edited(term, other)


def with_squared_factors(term: Quantity) -> Iterator[Quantity]:
    """a^2 Var(X) for a Var(X), or for a Var(X) + b."""

    def squared(part: Quantity) -> Quantity:
        if isinstance(part, Neg) and measures(part):
            return squared(part.operand)
        if isinstance(part, Mul) and len(spreads := [each for each in part.parts if isinstance(each, Variance)]) == 1:
            return Mul(Pow(2, product(each for each in part.parts if each not in spreads)), *spreads)
        return part

    def other(part: Quantity) -> Iterator[Quantity]:
        if any(isinstance(measure, Variance) for measure in measures(part)):
            yield squared(part)
            if isinstance(part, Add):
                yield total(squared(each) for each in part.parts if measures(each))

    return edited(term, other)


def scaled_like_a_mean(term: Quantity) -> Iterator[Quantity]:
    """a Var(X) for Var(aX + b), with b left out or kept."""

    def other(part: Quantity) -> Iterator[Quantity]:
        if isinstance(part, Variance):
            terms = expanded(unaliased(part.number))
            spreads = [(weight, Variance(product_of(own), part.given)) for own, weight in terms.items() if own]
            yield weighted_total(spreads)
            if () in terms:
                yield weighted_total([*spreads, (terms[()], product_of(()))])

    return edited(term, other)


def with_covariances(term: Quantity) -> Iterator[Quantity]:
    """E(XY) for E(X) E(Y), and the covariance that a sum of two variances lacks."""

    def other(part: Quantity) -> Iterator[Quantity]:
        if not isinstance(part, Add | Mul):
            return
        for first, second in combinations(part.parts, 2):
            rest = [each for each in part.parts if isinstance(each, Quantity) and each not in (first, second)]
            match part, first, second:
                case Mul(), Mean(x, given), Mean(y, same) if given is same and x is not y:
                    yield product([Mean(Mul(x, y), given), *rest])
                case Add(), Variance(x, given), Variance(y, same) if given is same:
                    yield from (part + 2 * Covariance(x, y, given), part - 2 * Covariance(x, y, given))

    return edited(term, other)
