"""Formulas in a fixed subset of LaTeX, read into a tree. Writers print the tree, so nothing else gets through."""

import re
from functools import lru_cache
from typing import NamedTuple

from .errors import InputError
from .symbols import ACCENTS, FENCES, FONTS, FRACTIONS, FUNCTIONS, SIZES, SPACES, SYMBOLS, TEXTS
from .text import Text

DEEPEST = 100
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|.", re.DOTALL)
_ESCAPED = {f"\\{character}": character for character in "#$%&_{}"}
_IN_TEXT = _ESCAPED | {r"\textasciicircum": "^", "\\ ": " ", r"\,": " "}
_IGNORED = (r"\displaystyle", r"\limits")
_DELIMITERS = frozenset([*"()[]/.", *FENCES.values()])


class Maths(NamedTuple):
    """`text` is a symbol's character, some words, or the command that is applied to `parts`."""

    kind: str  # symbol, words, function, space, sized, row, fraction, root, accent, font, fenced or script
    text: str = ""
    parts: tuple["Maths", ...] = ()


NOTHING = Maths("row")


@lru_cache(4096)
def read_maths(source: str) -> Maths:
    return _Reader(source).row(None)


def _unknown(command: str) -> InputError:
    hint = Text("a note may use the common commands of probability, such as {examples}", examples=r"\frac, \mid, \cap")
    return InputError(Text("{command} is not a command that a formula may use", command=command), hint)


def _unbalanced() -> InputError:
    return InputError(Text("a bracket or an argument is missing in this formula"))


class _Reader:
    def __init__(self, source: str) -> None:
        self.tokens = _TOKEN.findall(source)[::-1]
        self.depth = 0

    def peek(self) -> str | None:
        while self.tokens and (self.tokens[-1].isspace() or self.tokens[-1] in _IGNORED):
            self.tokens.pop()
        return self.tokens[-1] if self.tokens else None

    def take(self) -> str:
        if self.peek() is None:
            raise _unbalanced()
        return self.tokens.pop()

    def row(self, closer: str | None) -> Maths:
        parts: list[Maths] = []
        while (token := self.peek()) != closer:
            parts.append(self.scripts(parts.pop() if parts else NOTHING) if token in ("_", "^") else self.atom())
        if closer:
            self.take()
        return Maths("row", "", tuple(parts))

    def scripts(self, base: Maths) -> Maths:
        found: dict[str, Maths] = {}
        while self.peek() in ("_", "^"):
            if (mark := self.take()) in found:
                raise _unbalanced()
            found[mark] = self.atom()
        return Maths("script", "", (base, found.get("_", NOTHING), found.get("^", NOTHING)))

    def atom(self) -> Maths:
        self.depth += 1
        if self.depth > DEEPEST:
            raise InputError(Text("this is nested too deeply"))
        token = self.take()
        if token in ("}", "_", "^", r"\right"):
            raise _unbalanced()
        if token[0] == "\\":
            found = self.command(token[1:])
        elif token == "{":
            found = self.row("}")
        else:
            found = Maths("space", " ") if token == "~" else Maths("symbol", token)
        self.depth -= 1
        return found

    def command(self, name: str) -> Maths:
        if name in SYMBOLS or f"\\{name}" in _ESCAPED or name == "|":
            return Maths("symbol", "‖" if name == "|" else SYMBOLS.get(name, name))
        if name in SPACES or name in FUNCTIONS:
            return Maths("space" if name in SPACES else "function", name)
        if name in TEXTS:
            return Maths("words", self.words())
        if name in FRACTIONS:
            return Maths("fraction", name, (self.atom(), self.atom()))
        if name in ACCENTS or name in FONTS:
            return Maths("accent" if name in ACCENTS else "font", name, (self.atom(),))
        if name in SIZES:
            return Maths("sized", name, (self.delimiter(),))
        if name == "sqrt":
            degree = NOTHING
            if self.peek() == "[":
                self.take()
                degree = self.row("]")
            return Maths("root", "", (degree, self.atom()))
        if name == "left":
            return Maths("fenced", "", (self.delimiter(), self.row(r"\right"), self.delimiter()))
        raise _unknown("\\" + name)

    def delimiter(self) -> Maths:
        found = self.atom()
        if found.kind != "symbol" or found.text not in _DELIMITERS:
            raise _unbalanced()
        return found

    def words(self) -> str:
        if self.take() != "{":
            raise _unbalanced()
        text, depth = "", 1
        while depth:
            if not self.tokens:
                raise _unbalanced()
            token = self.tokens.pop()
            if token in ("{", "}"):
                depth += 1 if token == "{" else -1
            elif token[0] == "\\" and token not in _IN_TEXT:
                raise _unknown(token)
            else:
                text += _IN_TEXT.get(token, token)
        return text
