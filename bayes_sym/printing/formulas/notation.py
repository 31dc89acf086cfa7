"""The formula tree of each kind of term. A new kind needs one method here, named after its class, and nothing else."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from string import ascii_lowercase
from typing import Any, cast

import sympy

from ...conversion import as_quantity
from ...language.maths import (
    ATOM,
    COMPARISON,
    INTERSECTION,
    MACRON,
    NEGATION,
    NOTHING,
    POWER,
    PRODUCT,
    QUOTIENT,
    SUM,
    TIMES,
    UNION,
    Maths,
    accent,
    binomial,
    fenced,
    fraction,
    grouped,
    joined,
    leaf,
    root,
    row,
    script,
    sign,
    space,
    symbol,
    within,
)
from ...language.symbols import GREEK
from ...language.text import pieces
from ...problem.spelling import CAPITAL, Spelling, is_plain_name, numbered_spellings, quoted
from ...terms.arithmetic import (
    ONE,
    ZERO,
    Add,
    Alias,
    Choose,
    Div,
    Letter,
    Mul,
    Neg,
    Num,
    Operation,
    Parameter,
    Pow,
    Relation,
    Root,
    Sqrt,
    UserSymbol,
)
from ...terms.base import Term
from ...terms.defined import Arrangements, Odds, odds
from ...terms.draws import (
    TAKEN_OUT,
    Draw,
    Fold,
    Numbered,
    Statistic,
    Summary,
    Tally,
    Trials,
    UpTo,
    Urn,
    WholeSeries,
    at_draw,
    source_of,
)
from ...terms.events import (
    EMPTY,
    OMEGA,
    And,
    Compare,
    Count,
    Each,
    Event,
    Family,
    In,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Value,
    Variable,
    YesNo,
    conjunction,
    variables,
)
from ...terms.formulas import Distributed, ForEach
from ...terms.functions import Absolute, Combinations, Greatest, Least, Power, Remainder
from ...terms.means import At, Covariance, Deviation, Mean, Moment, Values, Variance
from ...terms.numerals import integer_text
from ...terms.quantities import Prob, Sum, is_random
from ...terms.random_numbers import Among, Choice, Parity, Tabulated, Unlisted
from ...terms.statements import ForEvery, Graph, Group, Independence, IndependentNumbers, Provided, Row
from ...terms.steps import NO_HORIZON, ChainStep, LeastWhole, Markov, Onward, StepCount, TransitionEntry, Whole
from ...terms.tabled import Tabled
from ...terms.waiting import First, Never, SoFar, Streak, Through
from . import atoms
from .atoms import digits, numeral

LONGEST_LIST = 24
LONGEST_INTEGER = 60

SIGNS = {"=": sign("="), "!=": sign("≠"), "<": sign("<"), "<=": sign("≤"), ">": sign(">"), ">=": sign("≥")}
SIGNS["≈"] = sign("≈")
CONNECTIVES = {
    **{word: leaf("connective", word, UNION).typed_as(f" {word} ") for word in ("and", "or")},
    **{word: leaf("connective", word, UNION) for word in "且或"},
    **{"&": sign("∩", "&"), "∩": sign("∩"), "∪": sign("∪"), "\\": sign("∖", "\\")},
}
PLUS, MINUS, DOTS = sign("+"), sign("-"), symbol("…")
THIN, BESIDE = space(","), space(",", level=PRODUCT)
_P = symbol("P")
NEGATIONS = ("不", "未", "没", "没有", "无")


class Notation:
    """Terms in a file's own spelling. With `elide`, very long sums, lists and integers lose their middle."""

    lang, variance = "en", "Var"
    bar, member = sign("∣", "|"), sign("∈", "in")

    def __init__(self, spelling: Spelling | None = None, elide: bool = False) -> None:
        self.spelling, self.elide = spelling or Spelling(), elide
        self._span: Maths | None = None  # the numbers of the draws, inside a count
        self._made: dict[Term, Maths] = {}

    def tree(self, term: Term) -> Maths:
        if (made := self._made.get(term)) is None:
            made = self._made[term] = getattr(self, f"_{type(term).__name__}")(term)
        return made

    def show(self, term: Term) -> str:
        """In plain text."""
        return self.tree(term).typed

    def pieces(self, sentence: Any) -> Iterator[str | Maths]:
        """The words and formulas of a sentence, in order."""
        for piece in pieces(sentence, self.lang, is_on_page=True):
            yield self.tree(piece) if isinstance(piece, Term) else piece

    def plain(self, sentence: Any) -> str:
        return "".join([piece if isinstance(piece, str) else piece.typed for piece in self.pieces(sentence)])

    def within(self, term: Term, level: int) -> Maths:
        return within(self.tree(term), level)

    def listed(self, items: Sequence[Any], tree: Callable[[Any], Maths] | None = None) -> list[Maths]:
        tree = tree or self.tree
        if self.elide and len(items) > LONGEST_LIST:
            return [*map(tree, items[:3]), DOTS, tree(items[-1])]
        return list(map(tree, items))

    def name(self, name: str) -> Maths:
        return atoms.name(name, name if is_plain_name(name) and name not in self.spelling.quoted else quoted(name))

    def parameter(self, name: str) -> Maths:
        return symbol(GREEK[name]).typed_as(self.name(name).typed) if name in GREEK else self.name(name)

    def word(self, word: str) -> Maths:
        return leaf("word", word)

    def call(self, word: str, *arguments: Maths) -> Maths:
        return row(self.word(word), fenced(joined(arguments)))

    def clause(self, word: str) -> Maths:
        """A word between two formulas."""
        return leaf("connective", word, UNION).typed_as(f" {word} ")

    # Variables and their draws

    def _Variable(self, variable: Variable) -> Maths:
        return self.name(variable.name) if variable.name else _set(self.listed(variable.values, self.name))

    _YesNo = _Variable

    def _numbered(self, name: Maths, draw: Draw | ChainStep) -> Maths:
        """Typeset, the number is a subscript, unless that would look like another name."""
        index = self._span or (digits(draw.index) if isinstance(draw, Draw) else self._tight(draw.number))
        bracketed = row(name, fenced(index, symbol("["), symbol("]")))
        if name.typed[-1].isdigit() or not self.spelling.names.isdisjoint(numbered_spellings(name.typed, index.typed)):
            return bracketed
        return script(name, index).typed_as(bracketed.typed)

    def _Draw(self, draw: Draw | ChainStep) -> Maths:
        return self._numbered(self.tree(draw.source), draw)

    _ChainStep = _NthDraw = _Draw

    def _tight(self, number: Term) -> Maths:
        return (tree := self.tree(number)).typed_as(tree.typed.replace(" + ", "+").replace(" - ", "-"))

    def _over(self, name: str, body: Term, span: Maths) -> Maths:
        inside, source = type(self)(self.spelling, self.elide), variables(body)[0]
        inside._span = span
        name, body = ("count", body.parts[0]) if name == "sum" and type(body) is Count else (name, body)
        return self.call(name, inside.tree(at_draw(body, Draw(getattr(source, "source", source), 1))))

    def _Through(self, term: Through) -> Maths:
        return self._over(term.name, term.body, row(digits(f"{term.first}.."), self._tight(term.last)))

    def _StepCount(self, term: StepCount) -> Maths:
        first, last = (cast(ChainStep, variables(term.parts[at])[0]).offset for at in (0, -1))
        return self._over("sum", Count(term.parts[0]), digits(f"{first}..{last}"))

    def _Streak(self, event: Streak) -> Maths:
        counted = self._counted(1, cast(Event, event.left.parts[0].parts[0]))
        return row(self.tree(event.right), THIN, counted.parts[-1])

    def _First(self, term: First) -> Maths:
        return self.call("first", self.tree(term.event))

    def _SoFar(self, term: SoFar) -> Maths:
        return self.tree(term.number) if isinstance(term.number, Count) else self.call("sum", self.tree(term.number))

    def _Never(self, event: Never) -> Maths:
        return relation(self.tree(event.wait), "=", symbol("∞"))

    def _Onward(self, term: Onward) -> Maths:
        name = symbol(term.name)
        if term.index:
            index = numeral(term.index) if term.index.isdigit() else self.name(term.index)
            name = script(name, index).typed_as(f"{term.name}_{index.typed}")
        return name if term.horizon is NO_HORIZON else row(name, fenced(self.tree(term.horizon)))

    def _LeastWhole(self, term: LeastWhole) -> Maths:
        return row(self.word("least"), THIN, self.tree(term.letter))

    def _Whole(self, statement: Whole) -> Maths:
        return row(self.tree(statement.number), sign("∈"), symbol("ℤ"), level=COMPARISON)

    def _Markov(self, statement: Markov) -> Maths:
        return self._headed("chain", self.tree(statement.source), [])

    def _TransitionEntry(self, entry: TransitionEntry) -> Maths:
        now, later = (ChainStep(entry.source, "n", more).events for more in (0, 1))
        return self.tree(Row(Prob(later[entry.after], now[entry.before]), entry.value))

    def _Combinations(self, term: Combinations) -> Maths:
        return binomial(self.tree(term.total), self.tree(term.chosen))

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

    def _Summary(self, variable: Summary) -> Maths:
        return self.tree(variable.statistic)

    def _Tally(self, tally: Tally) -> Maths:
        return joined([self._counted(*pair) for pair in zip(tally.counts, tally.parts, strict=True)])

    def _counted(self, count: int, event: Event) -> Maths:
        is_word = isinstance(event, Not) and isinstance(event.operand, Is) and isinstance(event.operand.variable, YesNo)
        return row(digits(count), THIN, self.tree(event) if is_word else self.within(event, ATOM))

    def _Trials(self, trials: Trials) -> Maths:
        return self._headed("trials", self.tree(trials.source), self.listed(trials.each.members))

    def _Urn(self, urn: Urn) -> Maths:
        pairs = [pair for pair in zip(urn.contents, urn.source.values, strict=True) if pair[0] is not ZERO]
        balls = self.listed(pairs, lambda pair: row(self.tree(pair[0]), THIN, self.name(pair[1])))
        added = [] if urn.added is TAKEN_OUT else [row(leaf("word", "add"), THIN, self.tree(urn.added))]
        body = row(self.tree(urn.source), THIN, leaf("word", "from"), THIN, joined([*balls, *added]))
        return self._headed("urn", body, [] if urn.given is OMEGA else [self.tree(urn.given)])

    def _WholeSeries(self, statement: WholeSeries) -> Maths:
        return self.tree(statement.independence)

    def _headed(self, keyword: str, body: Maths, conditions: Sequence[Maths]) -> Maths:
        return row(leaf("word", keyword), symbol(":"), THIN, self._given(body, conditions), level=COMPARISON)

    def _given(self, body: Maths, conditions: Sequence[Maths]) -> Maths:
        return row(body, self.bar, joined(conditions), level=UNION) if conditions else body

    def _Family(self, family: Family) -> Maths:
        first, last = (script(symbol(family.name), index) for index in (digits(1), symbol(family.size)))
        return joined([first, DOTS, last], level=ATOM)

    # Events

    def _label(self, variable: Variable, position: int) -> Maths:
        label = variable.values[position]
        is_number = variable.numbers is not None or (label.isascii() and label.isdigit())
        return numeral(label) if is_number else self.name(label)

    def _Is(self, event: Is) -> Maths:
        variable = event.variable
        source = variable.source if isinstance(variable, ChainStep) else source_of(variable)
        label = Is(source, event.position).label if isinstance(variable, Draw | ChainStep) else event.label
        is_named = source.name and not isinstance(source, YesNo)
        if is_named and (source in self.spelling.qualified or label[:1] in "+-.0123456789"):
            return relation(self.tree(variable), "=", self._label(variable, event.position))
        return (
            self._numbered(self.name(label), variable) if isinstance(variable, Draw | ChainStep) else self.name(label)
        )

    def _In(self, event: In) -> Maths:
        if not event.variable.name:
            return self.tree(Or(*(Is(event.variable, position) for position in event.positions)))
        labels = self.listed(event.positions, lambda position: self._label(event.variable, position))
        return row(self.tree(event.variable), self.member, _set(labels), level=COMPARISON)

    def _Each(self, each: Each) -> Maths:
        if isinstance(each.over, Family):
            member = script(symbol(each.over.name), symbol(each.index))
            return relation(self.tree(each.over), "=", member) if isinstance(each.over, Values) else member
        if isinstance(each.over, Tabulated) and isinstance(each.over.number, Mul):
            return joined([self.within(part, POWER) for part in each.over.number.parts], TIMES, PRODUCT)  # not XY
        return self.tree(each.over)

    def _Compare(self, event: Compare | Relation) -> Maths:
        left, right = (fenced(self.tree(side)) if isinstance(side, Choice) else self.tree(side) for side in event.parts)
        return relation(left, event.sign, right)

    def _Parity(self, event: Parity) -> Maths:
        if not (isinstance(event.left, Remainder) and event.left.bottom is Num(2) and event.right in (ZERO, ONE)):
            return self._Compare(event)
        words = self.clause("is odd" if event.right is ONE else "is even")
        return row(self.within(event.left.top, SUM), words.typed_as(words.typed.rstrip()), level=COMPARISON)

    def _Among(self, event: Among) -> Maths:
        sides = [part.parts for part in event.parts if isinstance(part, Compare) and part.sign == "="]
        if len(sides) < len(event.parts) or len({left for left, _ in sides}) != 1:
            return self._Or(event)
        values = _set(self.listed([right for _, right in sides]))
        return row(self.within(sides[0][0], SUM), self.member, values, level=COMPARISON)

    def _Named(self, term: Named | Alias) -> Maths:
        return self.name(term.name)

    def _Numbered(self, term: Numbered) -> Maths:
        return self._numbered(self.name(term.name), term.draw)

    def _Not(self, event: Not) -> Maths:
        operand, way = event.operand, self.spelling.negation
        inner = self.tree(operand)
        if isinstance(operand, Is) and inner.level == COMPARISON:
            return relation(self.tree(operand.variable), "!=", self._label(operand.variable, operand.position))
        if way == "bar":
            barred = accent("overline", inner)
            if self._is_capital(operand):
                return barred.typed_as(inner.typed[0] + MACRON + inner.typed[1:])
            return barred.typed_as("¬" + within(inner, ATOM).typed)
        inner = within(inner, ATOM)
        if way == "'":
            return row(inner, symbol(way), level=POWER)
        if way in ("^c", "ᶜ"):
            return script(inner, upper=symbol("c")).typed_as(inner.typed + way)
        if way == "非":
            return self._denied(operand)
        mark = leaf("words", "not ") if way == "not" else symbol("¬").typed_as(way)
        return row(mark, inner, level=NEGATION)

    def _denied(self, event: Event) -> Maths:
        """With the file's own word, as in 不合格 and 未中奖."""
        mark, inner = (
            next((mark for mark in NEGATIONS if (event, mark) in self.spelling.prefixes), "非"),
            self.tree(event),
        )
        is_bare = isinstance(event, Is | Named) and inner.level == ATOM and not inner.typed.startswith('"')
        return row(leaf("words", mark), inner if is_bare else fenced(inner), level=NEGATION)

    def _is_capital(self, event: Event) -> bool:
        return isinstance(event, Is | Named) and bool(CAPITAL.fullmatch(self.show(event)))

    def _And(self, event: And) -> Maths:
        if event is OMEGA:
            return symbol("Ω")
        if is_between(event):
            low, high = cast(Sequence[Compare], event.parts)
            return relation(self.tree(low), high.sign, self.tree(high.right))
        way = self.spelling.both
        if not way and self._run_together(event.parts):
            return side_by_side(list(map(self.tree, event.parts)))
        joint = CONNECTIVES[{"": "∩", ",": "and"}.get(way, way)]
        return joined(self.listed(event.parts, lambda part: self.within(part, NEGATION)), joint, INTERSECTION)

    def _run_together(self, parts: Sequence[Event]) -> bool:
        """Whether `AB` can be written for these."""
        marks_after = self.spelling.negation in ("bar", "'", "^c", "ᶜ")
        bare = [part.operand if marks_after and isinstance(part, Not) else part for part in parts]
        return all(map(self._is_capital, bare)) and "".join(map(self.show, bare)) not in self.spelling.quoted

    def _Or(self, event: Or) -> Maths:
        if event is EMPTY:
            return symbol("∅")
        # "and" binds tighter, but a reader should not have to know that.
        level = INTERSECTION if not self.spelling.both else NEGATION
        parts = self.listed(event.parts, lambda part: self.within(part, level))
        return joined(parts, CONNECTIVES[self.spelling.either])

    def _Minus(self, event: Minus) -> Maths:
        return joined([self.within(part, NEGATION) for part in event.parts], CONNECTIVES["\\"])

    # Probabilities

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

    # Means, and numbers built from variables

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

    def _Tabulated(self, term: Tabulated | Values) -> Maths:
        return self.tree(term.number)

    _Values = _Tabulated

    def _Unlisted(self, term: Unlisted) -> Maths:
        return self.name(term.name)

    def _Greatest(self, term: Greatest) -> Maths:
        return row(leaf("function", "max"), fenced(joined(self.listed(term.parts))))

    def _Least(self, term: Least) -> Maths:
        return row(leaf("function", "min"), fenced(joined(self.listed(term.parts))))

    def _Absolute(self, term: Absolute) -> Maths:
        inner = self.tree(term.operand)
        return fenced(inner, symbol("|"), symbol("|")).typed_as(f"abs({inner.typed})")

    def _Remainder(self, term: Remainder) -> Maths:
        top, bottom = self.within(term.top, POWER), self.within(term.bottom, POWER)
        return row(top, Notation.clause(self, "mod"), bottom, level=COMPARISON)

    def _Power(self, term: Power) -> Maths:
        return script(self._base(term.base), upper=self.tree(term.exponent))

    def _Choice(self, term: Choice) -> Maths:
        then, otherwise = self.within(term.then, SUM), self.within(term.otherwise, SUM)
        condition = self.within(term.condition, ATOM if isinstance(term.condition, Tally) else UNION)
        return row(then, self.clause("if"), condition, self.clause("else"), otherwise, level=COMPARISON)

    # Numbers

    def _integer(self, value: int) -> Maths:
        text = integer_text(value)
        if self.elide and len(text) > LONGEST_INTEGER:
            return row(digits(text[:12]), DOTS, digits(text[-12:]))
        return digits(text)

    def _Num(self, term: Num) -> Maths:
        if term.text:
            size = numeral(term.text.lstrip("+-"))
        elif term.bottom == 1:
            size = self._integer(abs(term.top))
        else:
            size = fraction(self._integer(abs(term.top)), self._integer(term.bottom))
        return negative(size) if term.top < 0 else size

    def _Parameter(self, term: Parameter) -> Maths:
        return self.parameter(term.name)

    def _UserSymbol(self, term: UserSymbol) -> Maths:
        return self.parameter(term.symbol.name)

    _Alias = _Named

    def _Letter(self, term: Letter) -> Maths:
        return self.tree(term.meaning) if self.spelling.spells_out_letters else self.parameter(term.name)

    def _Value(self, term: Value) -> Maths:
        return self.tree(term.variable)

    def _Count(self, term: Count) -> Maths:
        return self.call("count", *self.listed(term.parts))

    def _Choose(self, term: Choose) -> Maths:
        return binomial(digits(term.total), digits(term.chosen))

    def _Arrangements(self, term: Arrangements) -> Maths:
        letter, _, indices = term.name.partition("_")
        if indices:
            return script(symbol(letter), *map(digits, indices.split("^")))
        return row(*(digits(each) if each.isdigit() else symbol(each) for each in term.name), level=POWER)

    def _Root(self, term: Root) -> Maths:
        polynomial = self.tree(as_quantity(sympy.Poly(term.coefficients, sympy.Symbol("x")).as_expr()))
        return row(script(leaf("word", "root"), digits(term.position + 1)), fenced(polynomial))

    # Arithmetic

    def _Add(self, term: Add) -> Maths:
        def signed(part: Term) -> Maths:
            if isinstance(part, Neg):
                return row(MINUS, self.within(part.operand, QUOTIENT))
            return row(PLUS, self.tree(part) if isinstance(part, Sum) else self.within(part, QUOTIENT))

        first, *rest = term.parts
        start = self.within(first, QUOTIENT if isinstance(first, Add) else SUM)
        return row(start, *(row(PLUS, part) if part is DOTS else part for part in self.listed(rest, signed)), level=SUM)

    def _Neg(self, term: Neg) -> Maths:
        return negative(self.within(term.operand, QUOTIENT))

    def _Mul(self, term: Mul) -> Maths:
        parts = term.parts
        factors = self.listed(parts, lambda part: self.within(part, QUOTIENT if isinstance(part, Num) else PRODUCT))
        # Side by side is for symbols. Numbers need the sign, or 2 × 1/5 would read as a mixed number.
        has_signs = any(map(_leads_with_numeral, parts[1:])) or all(map(_is_numeric, parts))
        has_signs = has_signs or (isinstance(parts[0], Mul) and _leads_with_numeral(term))
        found = [self.tree(parts[0]) if isinstance(parts[0], Neg) else factors[0]]
        befores = parts if len(factors) == len(parts) else [None] * 4
        for before, after, factor in zip(befores, parts[1:], factors[1:], strict=False):
            is_close = len(parts) < 4 and not has_signs and self._runs_into(before, after)
            found += [NOTHING if is_close else TIMES if has_signs else self._between(before, factor), factor]
        if isinstance(parts[0], Neg):
            return row(*found, level=SUM)
        return row(*found, level=QUOTIENT if any(map(_is_ratio, parts)) else PRODUCT)

    def _between(self, before: Term | None, factor: Maths) -> Maths:
        """What stands between two factors that need no sign as a rule."""
        text = factor.typed
        if isinstance(before, Neg) and _is_ratio(before.operand):
            before = before.operand
        if isinstance(before, Num) and (before.value in (0, 1) or factor.kind == "group"):
            return TIMES
        # In plain text `1/2 p`, `P (`, `x P(` and `2 x1` would read as something else.
        is_function = isinstance(before, Parameter) and before.name in ("P", "Pr", "C", "x", "X") and text[0] in "(P"
        if _is_ratio(before) or is_function or (text[0] in "xX" and text[1:2].isdigit()):
            return BESIDE.typed_as(TIMES.typed)
        # `2x` and `ad`. Two parameters keep their space, as `pq` could be one name.
        is_short = isinstance(before, Letter) and len(self.show(before)) == 1
        is_whole = isinstance(before, Num) and not before.text
        is_letter = text[0] in ascii_lowercase and text[0] != "e" and text[1:2] in ("", "^")
        return NOTHING if is_letter and (is_short or is_whole) else BESIDE

    def _runs_into(self, before: Term | None, after: Term) -> bool:
        """`2X`, `aX` and `XY`. In `2E1`, `aE (` and `DX` the letters would say something else."""
        base = after.base if isinstance(after, Pow) else after
        if before is None or not (_is_a_variable(base) and re.fullmatch("[A-CF-Zξη][0-9]*", name := self.show(base))):
            return False
        if isinstance(before, Num):
            return not _is_ratio(before) and before.value not in (0, 1) and before.text[-1:] not in ("%", "‰")
        pattern = "[a-z]" if isinstance(before, Parameter) else "[A-CF-Zξη][0-9]*" if _is_a_variable(before) else None
        own = self.show(before)
        return bool(pattern and re.fullmatch(pattern, own)) and own + name not in self.spelling.names

    def _Div(self, term: Div) -> Maths:
        top, bottom = (self._with_slashes(side) for side in term.parts)
        return fraction(grouped(top, POWER) if _is_numeric(term.top) else top, bottom)

    def _with_slashes(self, term: Term) -> Maths:
        """Fractions above or below a bar are easier to read with a slash than in small type."""
        whole = self.tree(term)
        if len(whole.typed) > LONGEST_INTEGER:
            return whole
        if whole.kind == "fraction" and _is_ratio(term):
            return joined(whole.parts, symbol("/"), QUOTIENT)
        if isinstance(term, Num) and _is_ratio(term):
            return negative(self._with_slashes(Num(-term.top, term.bottom)))
        if isinstance(term, Mul) and len(term.parts) < 6 and all(isinstance(n, Num) and n.top >= 0 for n in term.parts):
            factors = [self._with_slashes(part) for part in term.parts]
            factors = [fenced(each).typed_as(each.typed) if each.level == QUOTIENT else each for each in factors]
            return joined(factors, TIMES, whole.level)
        return whole

    def _Pow(self, term: Pow) -> Maths:
        return script(self._base(term.base), upper=digits(term.exponent))

    def _base(self, base: Term) -> Maths:
        """Books read E(X - 1)^2 in two ways."""
        if isinstance(base, Moment) and (self.lang == "zh" or not _is_a_variable(base.numbers[0])):
            return fenced(self.tree(base), symbol("["), symbol("]"))
        return self.within(base, ATOM)

    def _Sqrt(self, term: Sqrt) -> Maths:
        return root(self.tree(term.operand))

    # Statements

    _Relation = _Compare

    def assumption(self, statement: Term) -> str:
        """A line for a program to read. A bound has the keyboard's sign, as in `n >= 2`."""
        if isinstance(statement, Relation) and statement.sign in ("<=", ">="):
            return f"{self.show(statement.left)} {statement.sign} {self.show(statement.right)}"
        return self.show(statement)

    def _Row(self, statement: Row) -> Maths:
        return relation(self.tree(statement.prob), "=", self.tree(statement.value))

    def _Provided(self, statement: Provided) -> Maths:
        return relation(self.tree(statement.measure), statement.sign, self.tree(statement.value))

    def _ForEach(self, fact: ForEach) -> Maths:
        ranges = [row(self.tree(letter), self.member, self._all_of(letter)) for letter in fact.letters]
        return row(self.tree(fact.body), self.clause("for"), joined(ranges), level=COMPARISON)

    def _all_of(self, letter: Variable) -> Maths:
        numbers, labels = letter.numbers or (), partial(self._label, letter)
        if len(numbers) > 6 and all(type(low) is int and high - low == 1 for low, high in pairwise(numbers)):
            return _set([labels(0), labels(1), DOTS, labels(len(numbers) - 1)])
        return _set(self.listed(range(len(letter.values)), labels))

    def _Distributed(self, fact: Distributed) -> Maths:
        arguments, name = list(map(self.tree, fact.arguments)), self.distribution(fact.family)
        if fact.family != "uniform":
            family = row(name, fenced(joined(arguments)))
        elif arguments:
            family = row(name, THIN, _set([joined(arguments, digits(".."))]))
        else:
            family = row(name, THIN, _set(self.listed(fact.positions, lambda at: self._label(fact.variable, at))))
        body = row(self.tree(fact.variable), sign("∼", "~"), family, level=COMPARISON)
        return self._given(body, [] if fact.given is OMEGA else [self.tree(fact.given)])

    def distribution(self, family: str) -> Maths:
        return leaf("word", family)

    def _IndependentNumbers(self, fact: IndependentNumbers) -> Maths:
        return self.tree(fact.statement)

    def _Tabled(self, table: Tabled) -> Maths:
        head = Prob(Each("", table.variable), conjunction(Each("", parent) for parent in table.parents))
        entries = self.listed(range(len(table.weights)), lambda place: self.tree(table.entry(place)))
        return relation(self.tree(head), "=", fenced(joined(entries)))

    def _ForEvery(self, statement: ForEvery) -> Maths:
        every = fenced(row(symbol("∀"), self.parameter(statement.each.index)))
        return row(self.tree(statement.body), THIN, every, level=COMPARISON)

    def _Group(self, group: Group) -> Maths:
        if len(group.members) == 1:
            return self.within(group.members[0], NEGATION)
        return fenced(joined(self.listed(group.members)))

    def _Independence(self, statement: Independence) -> Maths:
        conditions = [] if statement.given is OMEGA else [self.tree(statement.given)]
        members = statement.each.members
        conditions += [self.tree(member) for member in members if not isinstance(member, Event)]
        if events := [self.tree(member) for member in members if isinstance(member, Event)]:
            conditions.append(row(leaf("word", "each"), THIN, joined(events)))
        return self.call("independent", self._given(joined(self.listed(statement.groups)), conditions))

    def _Graph(self, graph: Graph) -> Maths:
        edges = self.listed(graph.edges, lambda edge: joined(self.listed(edge), sign("→", "->")))
        return joined(edges, row(symbol(","), space(";", level=UNION)))


def is_between(event: And) -> bool:
    """Whether it reads as 2 ≤ X < 5."""
    match event.parts:
        case (Compare("<" | "<=", Num(), middle) as low, Compare("<" | "<=", again, Num()) as high):
            return middle is again and type(low) is type(high) is Compare
    return False


def relation(left: Maths, spelling: str, right: Maths) -> Maths:
    return row(left, SIGNS[spelling], right, level=COMPARISON)


def negative(size: Maths) -> Maths:
    return row(symbol("-"), size, level=SUM)


def _set(members: Sequence[Maths]) -> Maths:
    return fenced(joined(members), symbol("{"), symbol("}"))


def side_by_side(events: Sequence[Maths]) -> Maths:
    """A little space keeps the bars of two neighbours apart."""
    found = [events[0]]
    for event in events[1:]:
        found += [THIN.typed_as(""), event] if found[-1].kind == event.kind == "accent" else [event]
    return row(*found, level=INTERSECTION)


def _leads_with_numeral(term: Term) -> bool:
    while isinstance(term, Pow | Power | Mul | Div):
        term = term.parts[0]
    return isinstance(term, Num | Arrangements)


def _is_numeric(term: Term) -> bool:
    if isinstance(term, Add | Neg | Mul | Div | Pow | Power):
        return all(map(_is_numeric, term.parts))
    return isinstance(term, Num | Choose | Arrangements)


def _is_a_variable(term: Term) -> bool:
    return isinstance(term, Value | Unlisted) or (isinstance(term, Alias) and is_random(term))


def _is_ratio(term: Term | None) -> bool:
    return isinstance(term, Num) and term.bottom > 1 and not term.text
