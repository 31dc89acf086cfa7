"""What the formulas of all kinds of term are made with: names, lists, signs and a file's own spelling."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...language.maths import COMPARISON, UNION, Maths, fenced, joined, leaf, row, sign, space, symbol, within
from ...language.symbols import GREEK
from ...language.text import pieces
from ...problem.spelling import Spelling, is_plain_name, quoted
from ...terms.base import Term
from . import atoms

LONGEST_LIST = 24

SIGNS = {"=": sign("="), "!=": sign("≠"), "<": sign("<"), "<=": sign("≤"), ">": sign(">"), ">=": sign("≥")}
SIGNS["≈"] = sign("≈")
DOTS = symbol("…")
THIN = space(",")


class BaseNotation:
    """With `elide`, very long sums, lists and integers lose their middle."""

    lang = "en"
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


def relation(left: Maths, spelling: str, right: Maths) -> Maths:
    return row(left, SIGNS[spelling], right, level=COMPARISON)


def braced(members: Sequence[Maths]) -> Maths:
    return fenced(joined(members), symbol("{"), symbol("}"))
