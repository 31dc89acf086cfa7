"""Where Chinese textbooks write a term otherwise: P(AB), P(B|Ā), C₆³. Any other term is set as in `notation`."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ...explain.statements import independence_in_words, trials_in_words, urn_in_words
from ...language import Text
from ...language.characters import starts_with_han
from ...language.maths import (
    ATOM,
    COMPARISON,
    INTERSECTION,
    MACRON,
    NEGATION,
    UNION,
    Maths,
    accent,
    fenced,
    joined,
    leaf,
    row,
    script,
    sign,
    space,
    symbol,
)
from ...problem.spelling import AS_LOWERED, AS_RAISED, Spelling, numbered_spellings
from ...terms.arithmetic import NEGATED, Alias, Choose, Parameter, Sqrt
from ...terms.base import Term
from ...terms.defined import Arrangements
from ...terms.draws import Trials, Urn
from ...terms.events import EMPTY, OMEGA, And, Compare, Each, Event, Family, Is, Minus, Named, Not, Or
from ...terms.statements import Independence
from .arithmetic import BESIDE
from .atoms import digits
from .base import relation
from .events import CONNECTIVES, is_between, side_by_side
from .notation import Notation

_STEMS = "甲乙丙丁戊己庚辛壬癸"
_LETTER = f"[A-Z{_STEMS}](?:_?[0-9]+|[₀-₉]+)?"
_ONE_LETTER = re.compile(rf"{_LETTER}(?:\[[0-9.]+\])?")
_WORDS = {"count": "计数", "odds": "几率", "first": "首次", "least": "最小的"}
_CLAUSES = {"if": "若", "else": "否则", "for": "其中", "is even": "为偶数", "is odd": "为奇数"}
_DISTRIBUTIONS = {"Bernoulli": "两点分布", "uniform": "均匀分布"}
_TIGHT = ("P(", "E(", "D(", "(")
_CAP, _CUP = sign("∩").typed_as("∩"), sign("∪").typed_as("∪")


class ChineseNotation(Notation):
    lang, variance = "zh", "D"
    bar, member = sign("∣").typed_as("|"), sign("∈")

    def __init__(self, spelling: Spelling | None = None, elide: bool = False) -> None:
        super().__init__(spelling, elide)
        names = self.spelling.names | self.spelling.quoted
        self._like_products = [name for name in names if re.fullmatch(f"(?:{_LETTER}){{2,}}", name)]

    def word(self, word: str) -> Maths:
        is_free = word in _WORDS and _WORDS[word] not in self.spelling.names
        return leaf("words", _WORDS[word]) if is_free else super().word(word)

    def clause(self, word: str) -> Maths:
        return leaf("connective", _CLAUSES[word], UNION).typed_as(f" {_CLAUSES[word]} ")

    def distribution(self, family: str) -> Maths:
        return symbol("B") if family == "Binomial" else leaf("words", _DISTRIBUTIONS[family])

    # Events

    def _is_letter(self, event: Term) -> bool:
        if isinstance(event, Each):
            return isinstance(event.over, Family)
        return isinstance(event, Is | Named) and bool(_ONE_LETTER.fullmatch(self.show(event)))

    def _is_lettered(self, event: Term) -> bool:
        """Whether it is built of letters alone, and so is written with the signs of sets."""
        if isinstance(event, And | Or | Not | Minus):
            return all(map(self._is_lettered, event.parts))
        return self._is_letter(event)

    def _Not(self, event: Not) -> Maths:
        operand, inner = event.operand, self.tree(event.operand)
        if type(operand) is Compare:
            return relation(self.tree(operand.left), NEGATED[operand.sign], self.tree(operand.right))
        if isinstance(operand, Is) and inner.level == COMPARISON:
            return super()._Not(event)
        if self._is_letter(operand):
            return accent("overline", inner)._replace(typed=inner.typed[0] + MACRON + inner.typed[1:], level=ATOM)
        is_word = isinstance(operand, Is | Named) and starts_with_han(inner.typed)
        if is_word and self.spelling.negation == "bar" and inner.kind == "words" and inner.typed.isalpha():
            return accent("overline", inner).typed_as("".join(character + MACRON for character in inner.typed))
        denied = self._denied(operand)
        return denied if is_word or inner.level == COMPARISON else accent("overline", inner).typed_as(denied.typed)

    def _run_together(self, parts: Sequence[Event]) -> bool:
        bare = [part.operand if isinstance(part, Not) else part for part in parts]
        if not all(map(self._is_letter, bare)) or len(set(parts)) < len(parts):
            return False
        names = list(map(self.show, bare))
        # BA[1] would number both, and HT is how people write two tosses.
        if len({name.endswith("]") for name in names}) > 1 or {"H", "T"} <= set(names):
            return False
        return not any(name in "".join(names) for name in self._like_products)

    def _in_order(self, parts: Sequence[Event]) -> list[Event]:
        """AB and never BA. Where all are numbered, the numbers say what came first."""
        names = {part: self.show(part.operand if isinstance(part, Not) else part) for part in parts}
        numbers = {part: int(re.sub("[^0-9]", "", normalize("NFKD", name)) or 0) for part, name in names.items()}
        by_letter = sorted(parts, key=lambda part: (_STEMS.find(names[part][0]), names[part][0], numbers[part]))
        return sorted(by_letter, key=numbers.__getitem__) if all(numbers.values()) else by_letter

    def _And(self, event: And) -> Maths:
        if event is OMEGA or is_between(event):
            return super()._And(event)
        if self._run_together(event.parts):
            factors = self.listed(self._in_order(event.parts))
            if any(isinstance(part, Each) for part in event.parts):
                return joined(factors, space(""), INTERSECTION)  # A_iB would be read as one subscript
            return side_by_side(factors)
        parts = self.listed(event.parts, lambda part: self.within(part, NEGATION))
        return joined(parts, self._connective(event, "且", _CAP, self.spelling.both in ("∩", "&")), INTERSECTION)

    def _Or(self, event: Or) -> Maths:
        if event is EMPTY:
            return super()._Or(event)
        parts = self.listed(event.parts, self._alternative)
        return joined(parts, self._connective(event, "或", _CUP, self.spelling.either == "∪"))

    def _alternative(self, event: Event) -> Maths:
        is_product = isinstance(event, And) and self._run_together(event.parts)
        return self.within(event, INTERSECTION if is_product else NEGATION)

    def _connective(self, event: And | Or, word: str, set_sign: Maths, file_has_sign: bool) -> Maths:
        """Beside a number it is the word, with room: `X = 1 或 X = 2`."""
        if any(self.tree(part).level == COMPARISON for part in event.parts):
            return CONNECTIVES[word].typed_as(f" {word} ")
        return set_sign if file_has_sign or self._is_lettered(event) else CONNECTIVES[word]

    def _side(self, event: Event, commas: bool) -> Maths:
        return super()._side(event, not self._is_lettered(event) and (commas or self.spelling.both in ("and", "")))

    def _counted(self, count: int, event: Event) -> Maths:
        counted = super()._counted(count, event)
        number, _, kind = counted.parts
        return row(number, kind) if starts_with_han(kind.typed) else counted

    # Numbers

    def _between(self, before: Term | None, factor: Maths) -> Maths:
        between = super()._between(before, factor)
        is_tight = between is BESIDE and factor.typed.startswith(_TIGHT) and not isinstance(before, Parameter | Alias)
        return space("", "", BESIDE.level) if is_tight else between

    def _indexed(self, letter: str, total: str, chosen: str) -> Maths | None:
        """C₆³, unless that could be a power of one of the file's names."""
        if not self.spelling.names.isdisjoint(numbered_spellings(letter, total)):
            return None
        whole = script(leaf("word", letter), digits(total), digits(chosen))
        return whole.typed_as(letter + total.translate(AS_LOWERED) + chosen.translate(AS_RAISED))

    def _Choose(self, term: Choose) -> Maths:
        return self._indexed("C", str(term.total), str(term.chosen)) or super()._Choose(term)

    def _Arrangements(self, term: Arrangements) -> Maths:
        found = re.fullmatch(r"(.)_([0-9]+)\^([0-9]+)", term.name)
        return (found and self._indexed(*found.groups())) or super()._Arrangements(term)

    def _Sqrt(self, term: Sqrt) -> Maths:
        return super()._Sqrt(term).typed_as("√" + fenced(self.tree(term.operand)).typed)

    # Statements

    def _in_words(self, sentence: Text) -> Maths:
        pieces = (leaf("words", piece) if isinstance(piece, str) else piece for piece in self.pieces(sentence))
        return row(*pieces, level=COMPARISON)

    def _Independence(self, statement: Independence) -> Maths:
        return self._in_words(independence_in_words(statement))

    def _Trials(self, trials: Trials) -> Maths:
        return self._in_words(trials_in_words(trials))

    def _Urn(self, urn: Urn) -> Maths:
        return self._in_words(urn_in_words(urn, needs_name=urn.source in self.spelling.qualified))


def notation_for(spelling: Spelling, lang: str, elide: bool = True) -> Notation:
    return (ChineseNotation if lang == "zh" else Notation)(spelling, elide)
