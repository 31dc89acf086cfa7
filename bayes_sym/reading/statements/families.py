"""The named distributions, each as a table, and the names that are refused."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import log10
from typing import NamedTuple

from ...language import InputError, Text
from ...terms import limits
from ...terms.arithmetic import ONE, Add, Choose, Neg, Num, Quantity, decimal_if_exact, number, product
from ...terms.numerals import too_large
from ...theory.tools.writing import power_of
from ..expressions.constants import constant_value, whole_range, whole_value
from ..syntax.keywords import DISTRIBUTIONS
from ..syntax.line import suggestion

_CONTINUOUS = "n norm normal gaussian exp exponential beta gamma t chi2 正态分布 指数分布"
_WITH_AN_URN = "h hyp hg hgeom hypergeom hypergeometric 超几何分布"
_WITH_FIRST = "g ge geo geom geometric fs nb nbin negbin negativebinomial 几何分布 负二项分布"
_POISSON = "p po poi pois poisson π 泊松分布"

Table = Mapping[Fraction | int, Quantity]  # the probability of each value


class Family(NamedTuple):
    """`table` takes the arguments, with no variable left in them."""

    example: str
    arguments: int
    table: Callable[..., Table]


def chances(term: Quantity) -> tuple[Quantity, Quantity]:
    """Of a success, and of a failure."""
    value = constant_value(term)
    if not isinstance(value, int | Fraction):
        return term, Add(ONE, Neg(term))
    if not 0 <= value <= 1:
        raise InputError(Text("{found} is not a probability", found=term), Text("it has to be from 0 to 1"))
    spelled = decimal_if_exact if isinstance(term, Num) and term.text else number
    return term if isinstance(term, Num) else number(value), spelled(1 - Fraction(value))


def _binomial(trials: Quantity, chance: Quantity) -> Table:
    count, (success, failure) = whole_value(trials, Text("the number of trials")), chances(chance)
    if count < 0:
        raise InputError(Text("the number of trials cannot be negative"))
    if count > limits.TRIALS:
        hint = Text("the limit is {limit}; for more, state trials: and use count( )", limit=limits.TRIALS)
        raise InputError(Text("there are too many draws"), hint)
    if isinstance(success, Num) and count * log10(success.value.denominator) > limits.NUMBER_DIGITS:
        raise too_large()

    def term(hits: int) -> Quantity:
        powers = ((success, hits), (failure, count - hits))
        factors = [power_of(base, power) for base, power in powers if power]
        return product([Choose(count, hits), *factors] if 0 < hits < count else factors)

    return {hits: term(hits) for hits in range(count + 1)}


def _from_to(low: Quantity, high: Quantity) -> Table:
    values = whole_range(*(whole_value(end, Text("each end of a range")) for end in (low, high)))
    return dict.fromkeys(values, Num(1, len(values)))


FAMILIES = {
    "Binomial": Family("X ~ Binomial(10, 0.3)", 2, _binomial),
    "Bernoulli": Family("X ~ Bernoulli(0.3)", 1, lambda chance: _binomial(ONE, chance)),
    "uniform": Family("X ~ uniform {1..6}", 2, _from_to),
}


def _not_a_family(word: str, typed: str) -> InputError:
    finite = Text("a variable here has finitely many values")
    if word in _POISSON.split():
        return InputError(Text("the Poisson distribution is not supported"), finite)
    if word in _CONTINUOUS.split():
        return InputError(Text("continuous distributions are not supported"), finite)
    if word in _WITH_AN_URN.split():
        example = "urn: Ball from 4 red, 6 other; let X = count(red[1..3])"
    elif word in _WITH_FIRST.split():
        example = "trials: hit; P(hit) = 1/6; let X = first(hit)"
    else:
        return InputError(Text("there is no such distribution"), suggestion(typed, FAMILIES))
    cause = Text("books disagree on the arguments of {name}", name=typed)
    return InputError(cause, Text("say what is drawn, as {example}", example=example))


def family_named(typed: str) -> str:
    word = DISTRIBUTIONS.english(typed.replace("-", "").replace("_", ""))
    if family := next((name for name in FAMILIES if name.lower() == word), None):
        return family
    raise _not_a_family(word, typed)
