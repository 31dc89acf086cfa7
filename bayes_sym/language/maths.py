"""The formula tree, which every format prints. Terms become one, and so does what users write between dollar signs.

| Kind | `text` | `parts` |
|---|---|---|
| symbol | One character. A letter is in italics. | |
| number | Digits, perhaps with a point or a % | |
| words | Any text | |
| word, function | An upright name, as `count`; one that LaTeX knows, as `log` | |
| sign, connective | What stands between two things, as `+` or `and`. A line may break before it. | |
| space | Its LaTeX command. A line may break at it. | |
| row | | Things side by side |
| fenced, group | | A bracket, the inside and a bracket. A group's brackets are needed only in plain text. |
| sized | The LaTeX command | A large bracket with no partner |
| fraction, binomial | | The top and the bottom |
| root | | The degree and the inside |
| script | | The base, the subscript and the superscript |
| accent, font | The LaTeX command | The inside |
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .symbols import LARGE, RELATIONS

# How tightly a formula holds together.
UNION, INTERSECTION, NEGATION, COMPARISON, SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(9)
_SIGN_LEVELS = dict.fromkeys([*RELATIONS.values(), "=", ":"], COMPARISON)
_SIGN_LEVELS |= dict.fromkeys("+-−±∓", SUM) | dict.fromkeys("∣∩∪∖∧∨", UNION)
MACRON = "\u0304"


class Maths(NamedTuple):
    kind: str
    text: str
    parts: tuple["Maths", ...]
    typed: str  # the formula in plain text
    level: int = ATOM  # of a sign, that of what it joins

    def typed_as(self, typed: str) -> "Maths":
        """The same where it is typeset, and spelled otherwise in plain text."""
        return Maths(self.kind, self.text, self.parts, typed, self.level)

    @property
    def is_large(self) -> bool:
        return self.kind == "symbol" and self.text in LARGE.values()

    @property
    def starts_with_sign(self) -> bool:
        """Such a line needs something empty before it, for the sign to have its space."""
        first = next((part for part in self.parts if part.typed.strip()), None) if self.kind == "row" else None
        return first.starts_with_sign if first else self.kind == "sign"

    @property
    def is_tall(self) -> bool:
        """Whether brackets around it have to grow."""
        return self.kind in ("fraction", "binomial") or self.is_large or any(part.is_tall for part in self.parts)


def as_text(pieces: Iterable[str | Maths]) -> Iterator[str | Maths]:
    """In a sentence, a name or a number on its own needs no formula."""
    for piece in pieces:
        yield piece.text if isinstance(piece, Maths) and piece.kind in ("words", "number") else piece


def leaf(kind: str, text: str, level: int = ATOM) -> Maths:
    return Maths(kind, text, (), text, level)


def symbol(character: str) -> Maths:
    return Maths("symbol", character, (), character)


def sign(character: str, typed: str = "") -> Maths:
    return Maths("sign", character, (), f" {typed or character} ", _SIGN_LEVELS.get(character, PRODUCT))


def space(command: str, typed: str = " ", level: int = ATOM) -> Maths:
    return Maths("space", command, (), typed, level)


def row(*parts: Maths, level: int = ATOM) -> Maths:
    return Maths("row", "", parts, "".join([part.typed for part in parts]), level)


NOTHING = row()
OPEN, CLOSE = symbol("("), symbol(")")
COMMA = row(symbol(","), space("", level=UNION))
TIMES = sign("×")


def joined(parts: Sequence[Maths], joint: Maths = COMMA, level: int = UNION) -> Maths:
    return row(*[piece for part in parts for piece in (joint, part)][1:], level=level)


def fenced(inner: Maths, left: Maths = OPEN, right: Maths = CLOSE) -> Maths:
    return Maths("fenced", "", (left, inner, right), left.typed + inner.typed + right.typed)


def grouped(maths: Maths, level: int) -> Maths:
    """For a place that holds a typeset formula together, as that above a bar does."""
    return maths if maths.level >= level else Maths("group", "", (OPEN, maths, CLOSE), f"({maths.typed})")


def within(maths: Maths, level: int) -> Maths:
    """In brackets, if it holds less tightly than its place needs. A fraction holds better with a bar than a slash."""
    if maths.level >= level:
        return maths
    if maths.level == QUOTIENT and level <= (POWER if maths.kind == "fraction" else PRODUCT):
        return grouped(maths, level)
    return fenced(maths)


def slash(top: Maths, bottom: Maths) -> str:
    both = top.typed + bottom.typed
    return " / " if " " in both or "/" in both else "/"


def fraction(top: Maths, bottom: Maths) -> Maths:
    top, bottom = grouped(top, PRODUCT), grouped(bottom, POWER)
    return Maths("fraction", "", (top, bottom), top.typed + slash(top, bottom) + bottom.typed, QUOTIENT)


def binomial(total: Maths, chosen: Maths) -> Maths:
    return Maths("binomial", "", (total, chosen), f"C({total.typed}, {chosen.typed})")


def root(inner: Maths, degree: Maths = NOTHING) -> Maths:
    typed = f"{grouped(inner, ATOM).typed}^(1/{grouped(degree, ATOM).typed})" if degree.typed else ""
    return Maths("root", "", (degree, inner), typed or f"sqrt({inner.typed})", POWER)


def script(base: Maths, lower: Maths = NOTHING, upper: Maths = NOTHING) -> Maths:
    typed = base.typed
    for mark, index in (("_", lower), ("^", upper)):
        if index.typed:
            typed += mark + grouped(index, ATOM).typed
    return Maths("script", "", (base, lower, upper), typed, POWER if upper.typed else ATOM)


def accent(command: str, inner: Maths) -> Maths:
    mark = {"hat": "\u0302", "tilde": "\u0303"}.get(command, MACRON)
    if len(inner.typed) == 1:
        return Maths("accent", command, (inner,), inner.typed + mark, POWER)
    typed = "¬" + within(inner, ATOM).typed if mark == MACRON else f"{command}({inner.typed})"
    return Maths("accent", command, (inner,), typed, NEGATION)
