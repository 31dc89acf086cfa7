"""The formulas of probabilities, means, and numbers that depend on the outcome."""

from typing import cast

from ...language.maths import (
    ATOM,
    COMPARISON,
    INTERSECTION,
    QUOTIENT,
    SUM,
    UNION,
    Maths,
    fenced,
    joined,
    leaf,
    row,
    script,
    space,
    symbol,
)
from ...terms.arithmetic import Add, Alias, Div, Operation
from ...terms.base import Term
from ...terms.defined import Odds, odds
from ...terms.draws import Draw, Fold, Statistic, Tally, UpTo, at_draw
from ...terms.events import OMEGA, And, Count, Event, Family, Value, variables
from ...terms.means import At, Covariance, Deviation, Mean, Moment, Values, Variance
from ...terms.quantities import Prob, Sum, is_random
from ...terms.random_numbers import Choice, Unlisted
from ...terms.steps import NO_HORIZON, ChainStep, LeastWhole, Onward, StepCount
from ...terms.waiting import First, SoFar, Through
from .atoms import digits, numeral
from .base import THIN
from .events import EventNotation, is_between

_P = symbol("P")


class QuantityNotation(EventNotation):
    variance = "Var"

    def _side(self, event: Event, commas: bool) -> Maths:
        is_a_list = isinstance(event, And) and event is not OMEGA and not is_between(event)
        if commas and is_a_list and len(set(event.parts)) == len(event.parts):
            return joined(self.listed(event.parts, lambda part: self.within(part, INTERSECTION)))
        return self.tree(event)

    def conditional(self, inner: Maths, given: Event) -> Maths:
        """In brackets, with its condition if it has one."""
        if given is OMEGA:
            return fenced(inner)
        return fenced(
            row(inner, self.bar, self._side(given, self.spelling.both == "," or self.spelling.comma_after_bar))
        )

    def _Prob(self, prob: Prob) -> Maths:
        return row(_P, self.conditional(self._side(prob.event, self.spelling.both == ","), prob.given))

    def _Odds(self, term: Odds) -> Maths:
        """Once values are put in for its probabilities, it is a plain quotient."""
        top = term.meaning.parts[0] if isinstance(term.meaning, Div) else None
        if isinstance(top, Prob) and odds(top) is term:
            return row(self.word("odds"), self.tree(top).parts[1])
        return self.tree(term.meaning)

    def _Sum(self, term: Sum) -> Maths:
        each, large = term.each, symbol("∑")
        if isinstance(each.over, Family):
            limits = script(large, row(symbol(each.index), symbol("="), digits(1)), symbol(each.over.size))
        else:
            limits = script(large, self.tree(each.over))
        index = each.index if term.is_open else self.within(each, ATOM).typed
        return row(limits.typed_as(f"Σ_{index}"), space(""), self.within(term.body, QUOTIENT), level=SUM)

    def _Onward(self, term: Onward) -> Maths:
        name = symbol(term.name)
        if term.index:
            index = numeral(term.index) if term.index.isdigit() else self.name(term.index)
            name = script(name, index).typed_as(f"{term.name}_{index.typed}")
        return name if term.horizon is NO_HORIZON else row(name, fenced(self.tree(term.horizon)))

    def _LeastWhole(self, term: LeastWhole) -> Maths:
        return row(self.word("least"), THIN, self.tree(term.letter))

    # Means

    def _moment(self, word: str, moment: Moment) -> Maths:
        name = symbol(word) if len(word) == 1 else leaf("word", word)
        return row(name, self.conditional(joined(list(map(self.tree, moment.numbers))), moment.condition))

    def _Mean(self, mean: Mean) -> Maths:
        return self._moment("E", mean)

    def _Variance(self, variance: Variance) -> Maths:
        word = self.spelling.variance or self.variance
        is_taken = isinstance(variance.number, Add) and not is_random(variance.number)  # D(1 - p) is a product
        return self._moment("Var" if is_taken else word, variance)

    def _Deviation(self, deviation: Deviation) -> Maths:
        return self._moment("SD", deviation)

    def _Covariance(self, covariance: Covariance) -> Maths:
        return self._moment("Cov", covariance)

    def _At(self, term: At) -> Maths:
        family, index = term.each.over, symbol(term.each.index)
        if isinstance(family, Values) and family.number is term.number:
            return script(symbol(family.name), index)
        if isinstance(term.number, Operation) and not isinstance(term.number, Alias):
            parts = (At(part, term.each) if is_random(part) else part for part in term.number.parts)
            return self.tree(term.number.with_parts(*parts))
        if not is_random(term.number):
            return self.tree(term.number)
        return row(self.within(term.number, ATOM), fenced(self.tree(term.each)))

    # Numbers built from variables and their draws

    def _Value(self, term: Value) -> Maths:
        return self.tree(term.variable)

    def _Unlisted(self, term: Unlisted) -> Maths:
        return self.name(term.name)

    def _Count(self, term: Count) -> Maths:
        return self.call("count", *self.listed(term.parts))

    def _Choice(self, term: Choice) -> Maths:
        then, otherwise = self.within(term.then, SUM), self.within(term.otherwise, SUM)
        condition = self.within(term.condition, ATOM if isinstance(term.condition, Tally) else UNION)
        return row(then, self.clause("if"), condition, self.clause("else"), otherwise, level=COMPARISON)

    def _over(self, name: str, body: Term, span: Maths) -> Maths:
        inside, source = type(self)(self.spelling, self.elide), variables(body)[0]
        inside._span = span
        name, body = ("count", body.parts[0]) if name == "sum" and type(body) is Count else (name, body)
        return self.call(name, inside.tree(at_draw(body, Draw(getattr(source, "source", source), 1))))

    def _Occurrences(self, statistic: Statistic, last: Maths | None = None) -> Maths:
        draws = statistic.draws
        span = row(digits(f"{draws[0]}.."), last) if last else digits(f"{draws[0]}..{draws[-1]}")
        return self._over(statistic.name, statistic.body, span)

    def _Fold(self, fold: Fold) -> Maths:
        if fold.draws.step == 1:
            return self._Occurrences(fold)
        return self.call(
            fold.name, *(self.tree(at_draw(fold.body, Draw(fold.variable.source, at))) for at in fold.draws)
        )

    def _UpTo(self, term: UpTo) -> Maths:
        return self._Occurrences(term.statistic, self.tree(term.last))

    def _Through(self, term: Through) -> Maths:
        return self._over(term.name, term.body, row(digits(f"{term.first}.."), self._tight(term.last)))

    def _StepCount(self, term: StepCount) -> Maths:
        first, last = (cast(ChainStep, variables(term.parts[at])[0]).offset for at in (0, -1))
        return self._over("sum", Count(term.parts[0]), digits(f"{first}..{last}"))

    def _First(self, term: First) -> Maths:
        return self.call("first", self.tree(term.event))

    def _SoFar(self, term: SoFar) -> Maths:
        return self.tree(term.number) if isinstance(term.number, Count) else self.call("sum", self.tree(term.number))
