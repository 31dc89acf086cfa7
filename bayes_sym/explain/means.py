"""What stands behind a mean or a variance that was evaluated."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from ..clock import OutOfTime, time_limit
from ..evaluator.elimination import TooWide
from ..evaluator.model import Model
from ..language import Text
from ..terms.arithmetic import Mul, Num, Pow, Quantity, equation, number
from ..terms.draws import Draw, Statistic, at_draw
from ..terms.events import Each
from ..terms.means import Covariance, Deviation, Mean, Moment, Variance
from ..terms.quantities import Prob
from ..terms.random_numbers import Tabulated, is_listed, unaliased
from ..verdict.outcome import Outcome
from ..verdict.working import Line
from .items import Piece, Shown, Table
from .tables import brief

SECONDS = 2.0  # for a table that only illustrates


def by_one_draw(outcome: Outcome, moment: Moment) -> list[Piece]:
    """For a sum of draws whose mean or variance is that of the first, times their number."""
    whole = unaliased(moment.numbers[0])
    if not (isinstance(moment, Mean | Variance) and isinstance(whole, Statistic) and whole.name == "sum"):
        return []
    one = moment.with_parts(at_draw(whole.body, Draw(whole.variable.source, whole.draws[0])), moment.given)
    if outcome.value_of(multiple := Num(len(whole.draws)) * one) is not outcome.value_of(moment):
        return []
    reason = (
        Text("linearity; the draws are alike")
        if isinstance(moment, Mean)
        else Text("the draws are alike and uncorrelated")
    )
    lines = [*map(outcome.evaluated, (*means_behind(one), one)), Line("evaluation", equation(moment, multiple), reason)]
    return list(map(Shown, lines))


def table_behind(moment: Moment, model: Model) -> Iterator[Piece]:
    """The distribution of its number."""
    own, table = moment.numbers[0], Counter[Fraction]()
    if not isinstance(moment, Covariance) and is_listed(own):
        with suppress(TooWide, OutOfTime), time_limit(SECONDS):
            for value, weight in zip(*model.distribution.law(own, moment.condition), strict=True):
                table[value] += weight
    if not (values := sorted(value for value, weight in table.items() if weight)):
        return
    each, whole = Each("", Tabulated(tuple(values), own)), table.total()
    yield Text("A mean is the sum of each value times its probability.")
    rows = [
        (brief(value) if brief(value)[0] != "≈" else number(value), brief(Fraction(table[value], whole)))
        for value in values
    ]
    yield Table([each, Prob(each, moment.condition)], rows)


def means_behind(moment: Moment) -> list[Quantity]:
    """What the variance formula needs."""
    match moment:
        case Deviation(own, given):
            return [*means_behind(Variance(own, given)), Variance(own, given)]
        case Variance(own, given):
            return [Mean(own, given), Mean(Pow(2, own), given)]
        case Covariance(first, second, given):
            return [Mean(first, given), Mean(second, given), Mean(Mul(first, second), given)]
    return []
