"""The formulas of variables, their draws, and events."""

from collections.abc import Sequence
from typing import cast

from ...language.maths import (
    ATOM,
    COMPARISON,
    INTERSECTION,
    MACRON,
    NEGATION,
    POWER,
    PRODUCT,
    SUM,
    TIMES,
    UNION,
    Maths,
    accent,
    fenced,
    joined,
    leaf,
    row,
    script,
    sign,
    symbol,
    within,
)
from ...problem.spelling import CAPITAL, numbered_spellings
from ...terms.arithmetic import ONE, ZERO, Mul, Num, Relation
from ...terms.base import Term
from ...terms.draws import Draw, Numbered, Summary, Tally, source_of
from ...terms.events import (
    EMPTY,
    OMEGA,
    And,
    Compare,
    Each,
    Event,
    Family,
    In,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Variable,
    YesNo,
)
from ...terms.functions import Remainder
from ...terms.means import Values
from ...terms.random_numbers import Among, Choice, Parity, Tabulated
from ...terms.steps import ChainStep
from ...terms.waiting import Never, Streak
from .atoms import digits, numeral
from .base import DOTS, THIN, BaseNotation, braced, relation

CONNECTIVES = {
    **{word: leaf("connective", word, UNION).typed_as(f" {word} ") for word in ("and", "or")},
    **{word: leaf("connective", word, UNION) for word in "且或"},
    **{"&": sign("∩", "&"), "∩": sign("∩"), "∪": sign("∪"), "\\": sign("∖", "\\")},
}
NEGATIONS = ("不", "未", "没", "没有", "无")


class EventNotation(BaseNotation):
    def _Variable(self, variable: Variable) -> Maths:
        return self.name(variable.name) if variable.name else braced(self.listed(variable.values, self.name))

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

    def _Summary(self, variable: Summary) -> Maths:
        return self.tree(variable.statistic)

    def _Family(self, family: Family) -> Maths:
        first, last = (script(symbol(family.name), index) for index in (digits(1), symbol(family.size)))
        return joined([first, DOTS, last], level=ATOM)

    def _Tabulated(self, term: Tabulated | Values) -> Maths:
        return self.tree(term.number)

    _Values = _Tabulated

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
        return row(self.tree(event.variable), self.member, braced(labels), level=COMPARISON)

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
        values = braced(self.listed([right for _, right in sides]))
        return row(self.within(sides[0][0], SUM), self.member, values, level=COMPARISON)

    def _Tally(self, tally: Tally) -> Maths:
        return joined([self._counted(*pair) for pair in zip(tally.counts, tally.parts, strict=True)])

    def _Streak(self, event: Streak) -> Maths:
        counted = self._counted(1, cast(Event, event.left.parts[0].parts[0]))
        return row(self.tree(event.right), THIN, counted.parts[-1])

    def _counted(self, count: int, event: Event) -> Maths:
        is_word = isinstance(event, Not) and isinstance(event.operand, Is) and isinstance(event.operand.variable, YesNo)
        return row(digits(count), THIN, self.tree(event) if is_word else self.within(event, ATOM))

    def _Never(self, event: Never) -> Maths:
        return relation(self.tree(event.wait), "=", symbol("∞"))

    def _Named(self, term: Named) -> Maths:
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


def is_between(event: And) -> bool:
    """Whether it reads as 2 ≤ X < 5."""
    match event.parts:
        case (Compare("<" | "<=", Num(), middle) as low, Compare("<" | "<=", again, Num()) as high):
            return middle is again and type(low) is type(high) is Compare
    return False


def side_by_side(events: Sequence[Maths]) -> Maths:
    """A little space keeps the bars of two neighbours apart."""
    found = [events[0]]
    for event in events[1:]:
        found += [THIN.typed_as(""), event] if found[-1].kind == event.kind == "accent" else [event]
    return row(*found, level=INTERSECTION)
