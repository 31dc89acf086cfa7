"""Terms in the notation that users type. Brackets are decided here, for LaTeX too."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import Any

import sympy

from ...conversion import as_quantity
from ...problem.spelling import CAPITAL, Spelling, is_plain_name
from ...terms.arithmetic import (
    Add,
    Alias,
    Choose,
    Div,
    Letter,
    Mul,
    Neg,
    Num,
    Parameter,
    Pow,
    Relation,
    Root,
    Sqrt,
    UserSymbol,
)
from ...terms.base import Term
from ...terms.defined import Arrangements, Odds, odds
from ...terms.draws import Draw, Occurrences, Tally, Trials, Urn, at_draw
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
)
from ...terms.numerals import integer_text
from ...terms.quantities import Prob, Sum
from ...terms.statements import ForEvery, Graph, Group, Independence, Row
from ...terms.tabled import Tabled

# How tightly a printed piece holds together.
UNION, INTERSECTION, NEGATION, COMPARISON, SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(9)
Printed = tuple[str, int]

LONGEST_LIST = 24
LONGEST_INTEGER = 60


class Notation:
    """Prints a term. With `elide`, very long sums, lists and integers lose their middle."""

    WORDS = {"and": " and ", "or": " or ", "&": " & ", "∩": " ∩ ", "∪": " ∪ ", "且": "且", "或": "或", "\\": " \\ "}
    SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
    TIMES, BAR, DOTS, COMMA, MEMBER, SPACE = " × ", " | ", "…", ", ", " in ", " "
    WHOLE, NOTHING = "Ω", "∅"

    def __init__(self, spelling: Spelling | None = None, elide: bool = False) -> None:
        self.spelling = spelling or Spelling()
        self.elide = elide
        self._span = ""  # the numbers of the draws, inside a count

    def show(self, term: Term) -> str:
        return self.printed(term)[0]

    def printed(self, term: Term) -> Printed:
        return getattr(self, f"_{type(term).__name__}")(term)

    def within(self, term: Term, level: int) -> str:
        text, own = self.printed(term)
        if isinstance(term, Mul) and isinstance(term.parts[0], Neg):
            own = SUM
        return text if own >= level else self.brackets(text)

    def pieces(self, term: Term) -> list[str]:
        """The printed term, cut where a line may break: before each sign of a sum, or each factor of a product."""
        if isinstance(term, Add):
            return self._terms(term)
        return self._factors(term) if isinstance(term, Mul) else [self.show(term)]

    def listed(self, items: Sequence[Any], show: Callable[[Any], str]) -> list[str]:
        if self.elide and len(items) > LONGEST_LIST:
            return [*map(show, items[:3]), self.DOTS, show(items[-1])]
        return list(map(show, items))

    # The pieces that LaTeX sets differently.

    def brackets(self, text: str) -> str:
        return f"({text})"

    def braces(self, text: str) -> str:
        return f"{{{text}}}"

    def name(self, name: str) -> str:
        return name if is_plain_name(name) and name not in self.spelling.quoted else quote(name)

    def symbol(self, name: str) -> str:
        return self.name(name)

    def word(self, word: str) -> str:
        return word

    def numeral(self, text: str) -> Printed:
        return text, POWER if text.endswith(("%", "‰")) or "e" in text.lower() else ATOM

    def ratio(self, top: str, bottom: str) -> Printed:
        return f"{top}/{bottom}", QUOTIENT

    def subscript(self, base: str, index: str) -> str:
        return f"{base}_{index}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{exponent}"

    def overlined(self, event: Event) -> str | None:
        return f"{self.show(event)[0]}\u0304{self.show(event)[1:]}" if self._is_capital(event) else None

    # Events

    def _Variable(self, variable: Variable) -> Printed:
        if variable.name:
            return self.name(variable.name), ATOM
        return self.braces(self.COMMA.join(self.listed(variable.values, self.name))), ATOM

    _YesNo = _Variable

    def _numbering(self, draw: Draw) -> str:
        return self._span or str(draw.index)

    def _Draw(self, draw: Draw) -> Printed:
        return f"{self.show(draw.source)}[{self._numbering(draw)}]", ATOM

    def _Occurrences(self, count: Occurrences) -> Printed:
        self._span = f"{count.first}..{count.last}"
        text, self._span = self.show(at_draw(count.event, count.variable)), ""
        return f"{self.word('count')}({text})", ATOM

    def _Tally(self, tally: Tally) -> Printed:
        return self.COMMA.join(self._counted(*pair) for pair in zip(tally.counts, tally.parts, strict=True)), UNION

    def _counted(self, count: int, event: Event) -> str:
        is_word = isinstance(event, Not) and isinstance(event.operand, Is) and isinstance(event.operand.variable, YesNo)
        return f"{count}{self.SPACE}{self.show(event) if is_word else self.within(event, ATOM)}"

    def _Trials(self, trials: Trials) -> Printed:
        return self._headed("trials", self.show(trials.source), self.COMMA.join(map(self.show, trials.each.members)))

    def _Urn(self, urn: Urn) -> Printed:
        pairs = zip(urn.contents, urn.source.values, strict=True)
        balls = self.COMMA.join(f"{count}{self.SPACE}{self.name(value)}" for count, value in pairs if count)
        body = self.SPACE.join([self.show(urn.source), self.word("from"), balls])
        return self._headed("urn", body, "" if urn.given is OMEGA else self.show(urn.given))

    def _headed(self, keyword: str, body: str, after: str) -> Printed:
        return f"{self.word(keyword)}:{self.SPACE}{body}{self.BAR if after else ''}{after}", COMPARISON

    def _Tabled(self, table: Tabled) -> Printed:
        head = Prob(Each("", table.variable), conjunction(Each("", parent) for parent in table.parents))
        entries = self.listed(table.weights, lambda weight: self.show(table.entry(weight)))
        return f"{self.show(head)} = {self.brackets(self.COMMA.join(entries))}", COMPARISON

    def _Odds(self, term: Odds) -> Printed:
        """Once values are put in for its probabilities, it is a plain quotient."""
        top = term.meaning.parts[0] if isinstance(term.meaning, Div) else None
        if isinstance(top, Prob) and odds(top) is term:
            return self.word("odds") + self.show(top).removeprefix("P"), ATOM
        return self.printed(term.meaning)

    def _Arrangements(self, term: Arrangements) -> Printed:
        letter, _, indices = term.name.partition("_")
        if not indices:
            return term.name, POWER
        total, chosen = indices.split("^")
        return self.raised(self.subscript(letter, total), chosen), POWER

    def _UserSymbol(self, term: UserSymbol) -> Printed:
        return self.symbol(term.symbol.name), ATOM

    def _Family(self, family: Family) -> Printed:
        first, last = (self.subscript(family.name, index) for index in ("1", family.size))
        return self.COMMA.join([first, self.DOTS, last]), ATOM

    def _label(self, variable: Variable, position: int) -> str:
        label = variable.values[position]
        is_number = variable.numbers is not None or (label.isascii() and label.isdigit())
        return self.numeral(label)[0] if is_number else self.name(label)

    def _Is(self, event: Is) -> Printed:
        variable = event.variable
        if isinstance(variable, Draw):
            text, level = self.printed(Is(variable.source, event.position))
            if level == ATOM:
                return f"{text}[{self._numbering(variable)}]", ATOM
            return self.show(variable) + text.removeprefix(self.show(variable.source)), level
        if isinstance(variable, YesNo) or not variable.name:
            return self.name(event.label), ATOM
        if variable in self.spelling.qualified or event.label[:1] in "+-.0123456789":
            return f"{self.show(variable)} = {self._label(variable, event.position)}", COMPARISON
        return self.name(event.label), ATOM

    def _In(self, event: In) -> Printed:
        if not event.variable.name:
            return self.printed(Or(*(Is(event.variable, position) for position in event.positions)))
        labels = self.listed(event.positions, lambda position: self._label(event.variable, position))
        return self.show(event.variable) + self.MEMBER + self.braces(self.COMMA.join(labels)), COMPARISON

    def _Each(self, each: Each) -> Printed:
        if isinstance(each.over, Family):
            return self.subscript(each.over.name, each.index), ATOM
        return self.printed(each.over)

    def _Compare(self, event: Compare | Relation) -> Printed:
        return f"{self.show(event.left)} {self.SIGNS[event.sign]} {self.show(event.right)}", COMPARISON

    def _Named(self, term: Named | Alias) -> Printed:
        return self.name(term.name), ATOM

    def _Not(self, event: Not) -> Printed:
        operand, way = event.operand, self.spelling.negation
        if isinstance(operand, Is) and self.printed(operand)[1] == COMPARISON:
            label = self._label(operand.variable, operand.position)
            return f"{self.show(operand.variable)} {self.SIGNS['!=']} {label}", COMPARISON
        if way == "bar" and (text := self.overlined(operand)):
            return text, POWER
        inner = self.within(operand, ATOM)
        if way in ("'", "^c", "ᶜ"):
            return self.suffixed(inner, way), POWER
        if way == "非":
            way = next(
                (mark for mark in ("不", "未", "没", "没有", "无") if (operand, mark) in self.spelling.prefixes), way
            )
            is_bare = isinstance(operand, Is | Named) and not inner.startswith('"')
            return self.prefixed(way, inner if is_bare else self.brackets(self.show(operand))), NEGATION
        return self.prefixed("¬" if way == "bar" else way, inner), NEGATION

    def suffixed(self, text: str, mark: str) -> str:
        return text + mark

    def prefixed(self, mark: str, text: str) -> str:
        return f"not {text}" if mark == "not" else mark + text

    def _is_capital(self, event: Event) -> bool:
        return isinstance(event, Is | Named) and bool(CAPITAL.fullmatch(Notation(self.spelling).show(event)))

    def _And(self, event: And) -> Printed:
        if event is OMEGA:
            return self.WHOLE, ATOM
        way = self.spelling.both
        if not way and self._run_together(event.parts):
            return "".join(map(self.show, event.parts)), INTERSECTION
        joint = self.WORDS[{"": "∩", ",": "and"}.get(way, way)]
        return joint.join(self.listed(event.parts, lambda part: self.within(part, NEGATION))), INTERSECTION

    def _run_together(self, parts: Sequence[Event]) -> bool:
        """Whether `AB` can be written for these."""
        marks_after = self.spelling.negation in ("bar", "'", "^c", "ᶜ")
        bare = [part.operand if marks_after and isinstance(part, Not) else part for part in parts]
        return all(map(self._is_capital, bare)) and "".join(map(str, bare)) not in self.spelling.quoted

    def _Or(self, event: Or) -> Printed:
        if event is EMPTY:
            return self.NOTHING, ATOM
        # "and" binds tighter, but a reader should not have to know that.
        level = INTERSECTION if not self.spelling.both else NEGATION
        parts = self.listed(event.parts, lambda part: self.within(part, level))
        return self.WORDS[self.spelling.either].join(parts), UNION

    def _Minus(self, event: Minus) -> Printed:
        return self.within(event.left, NEGATION) + self.WORDS["\\"] + self.within(event.right, NEGATION), UNION

    def _side(self, event: Event, commas: bool) -> str:
        if commas and isinstance(event, And) and event is not OMEGA and len(set(event.parts)) == len(event.parts):
            return self.COMMA.join(self.listed(event.parts, lambda part: self.within(part, INTERSECTION)))
        return self.show(event)

    # Quantities

    def _Prob(self, prob: Prob) -> Printed:
        commas = self.spelling.both == ","
        text = self._side(prob.event, commas)
        if prob.given is not OMEGA:
            text += self.BAR + self._side(prob.given, commas or self.spelling.comma_after_bar)
        return f"P({text})", ATOM

    def _integer(self, value: int) -> str:
        text = integer_text(value)
        return f"{text[:12]}{self.DOTS}{text[-12:]}" if self.elide and len(text) > LONGEST_INTEGER else text

    def _Num(self, term: Num) -> Printed:
        if term.text:
            text, level = self.numeral(term.text.lstrip("+-"))
        elif term.bottom == 1:
            text, level = self._integer(abs(term.top)), ATOM
        else:
            text, level = self.ratio(self._integer(abs(term.top)), self._integer(term.bottom))
        return (f"-{text}", SUM) if term.top < 0 else (text, level)

    def _Parameter(self, term: Parameter) -> Printed:
        return self.symbol(term.name), ATOM

    _Alias = _Named

    def _Letter(self, term: Letter) -> Printed:
        return self.printed(term.meaning) if self.spelling.spells_out_letters else (self.symbol(term.name), ATOM)

    def _Value(self, term: Value) -> Printed:
        return self.printed(term.variable)

    def _Count(self, term: Count) -> Printed:
        return f"{self.word('count')}({self.COMMA.join(self.listed(term.parts, self.show))})", ATOM

    def _terms(self, term: Add) -> list[str]:
        def signed(part: Term) -> str:
            if isinstance(part, Neg):
                return " - " + self.within(part.operand, QUOTIENT)
            return " + " + (self.show(part) if isinstance(part, Sum) else self.within(part, QUOTIENT))

        first, *rest = term.parts
        start = self.within(first, QUOTIENT) if isinstance(first, Add) else self.show(first)
        return [start, *(f" + {text}" if text == self.DOTS else text for text in self.listed(rest, signed))]

    def _Add(self, term: Add) -> Printed:
        return "".join(self._terms(term)), SUM

    def _Neg(self, term: Neg) -> Printed:
        return "-" + self.within(term.operand, QUOTIENT), SUM

    def _factor(self, factor: Term) -> str:
        return self.within(factor, QUOTIENT if isinstance(factor, Num) else PRODUCT)

    def _factors(self, term: Mul) -> list[str]:
        texts = self.listed(term.parts, self._factor)
        # Side by side is for symbols. Numbers need the sign, or 2 × 1/5 would read as a mixed number.
        explicit = any(map(_leads_with_numeral, term.parts[1:])) or all(map(_is_numeric, term.parts))
        explicit = explicit or (isinstance(term.parts[0], Mul) and _leads_with_numeral(term))
        pieces = [self.show(term.parts[0])] if isinstance(term.parts[0], Neg) else texts[:1]
        for position, text in enumerate(texts[1:]):
            before = term.parts[position] if len(texts) == len(term.parts) else None
            if explicit or self._needs_sign(before, text):
                pieces.append(self.TIMES + text)
            elif self._runs_on(before, text):
                pieces[-1] += text
            else:
                pieces.append(self.SPACE + text)
        return pieces

    def _runs_on(self, before: Term | None, text: str) -> bool:
        """Whether to write `2x` or `ad`. Two parameters keep their space, as `pq` could be one name."""
        is_letter = text[0] in ascii_lowercase and text[0] != "e" and text[1:2] in ("", "^")
        if isinstance(before, Letter):
            return is_letter and len(self.show(before)) == 1
        return is_letter and isinstance(before, Num) and before.bottom == 1 and not before.text

    def _needs_sign(self, before: Term | None, text: str) -> bool:
        if text[0] in "xX" and text[1:2].isdigit():
            return True
        if isinstance(before, Num):
            return before.value in (0, 1) or (before.bottom > 1 and not before.text)
        # `P (`, `C (` and `x P(` would read as something else.
        return isinstance(before, Parameter) and before.name in ("P", "Pr", "C", "x", "X") and text[0] in "(P"

    def _Mul(self, term: Mul) -> Printed:
        has_ratio = any(isinstance(part, Num) and part.bottom > 1 and not part.text for part in term.parts)
        return "".join(self._factors(term)), QUOTIENT if has_ratio else PRODUCT

    def _Div(self, term: Div) -> Printed:
        top = self.within(term.top, POWER if _is_numeric(term.top) else PRODUCT)
        bottom = self.within(term.bottom, POWER)
        is_short = not any(character in top + bottom for character in " /")
        return top + ("/" if is_short else " / ") + bottom, QUOTIENT

    def _Pow(self, term: Pow) -> Printed:
        return self.raised(self.within(term.base, ATOM), str(term.exponent)), POWER

    def _Sqrt(self, term: Sqrt) -> Printed:
        return f"sqrt({self.show(term.operand)})", ATOM

    def _Root(self, term: Root) -> Printed:
        polynomial = self.show(as_quantity(sympy.Poly(term.coefficients, sympy.Symbol("x")).as_expr()))
        return self.subscript(self.word("root"), str(term.position + 1)) + self.brackets(polynomial), ATOM

    def _Choose(self, term: Choose) -> Printed:
        return f"C({term.total}, {term.chosen})", ATOM

    def _Sum(self, term: Sum) -> Printed:
        index = term.each.index if term.is_open else self.within(term.each, ATOM)
        return f"Σ_{index} {self.within(term.body, QUOTIENT)}", SUM

    # Statements

    _Relation = _Compare

    def _Row(self, row: Row) -> Printed:
        return self.printed(Relation("=", row.prob, row.value))

    def _ForEvery(self, statement: ForEvery) -> Printed:
        index = self.symbol(statement.each.index)
        return f"{self.show(statement.body)}{self.SPACE}{self.brackets(self.every(index))}", COMPARISON

    def every(self, index: str) -> str:
        return f"∀{index}"

    def _Group(self, group: Group) -> Printed:
        if len(group.members) == 1:
            return self.within(group.members[0], NEGATION), ATOM
        return self.brackets(self.COMMA.join(self.listed(group.members, self.show))), ATOM

    def _Independence(self, statement: Independence) -> Printed:
        text = self.COMMA.join(self.listed(statement.groups, self.show))
        after = [] if statement.given is OMEGA else [self.show(statement.given)]
        members = sorted(statement.each.members, key=lambda member: isinstance(member, Event))
        first_event = next((member for member in members if isinstance(member, Event)), None)
        for member in members:
            after.append((self.word("each") + self.SPACE) * (member is first_event) + self.show(member))
        return f"{self.word('independent')}({text}{self.BAR * bool(after)}{self.COMMA.join(after)})", ATOM

    def _Graph(self, graph: Graph) -> Printed:
        return self.COMMA.join(self.listed(graph.edges, lambda edge: self.arrow(*map(self.show, edge)))), UNION

    def arrow(self, parent: str, child: str) -> str:
        return f"{parent} -> {child}"


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _leads_with_numeral(term: Term) -> bool:
    while isinstance(term, Pow | Mul | Div):
        term = term.parts[0]
    return isinstance(term, Num | Arrangements)


def _is_numeric(term: Term) -> bool:
    if isinstance(term, Add | Neg | Mul | Div | Pow):
        return all(map(_is_numeric, term.parts))
    return isinstance(term, Num | Choose | Arrangements)
