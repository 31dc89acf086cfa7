"""What users write between dollar signs: a fixed subset of LaTeX, read into a tree. Nothing else gets through."""

import re
from collections.abc import Sequence

from .errors import InputError
from .maths import (
    ATOM,
    COMMA,
    NOTHING,
    OPEN,
    POWER,
    PRODUCT,
    Maths,
    accent,
    binomial,
    fenced,
    fraction,
    grouped,
    leaf,
    root,
    row,
    script,
    sign,
    space,
    symbol,
)
from .symbols import ACCENTS, FENCES, FONTS, FRACTIONS, FUNCTIONS, SIGNS, SIZES, SPACES, SYMBOLS, TEXTS
from .text import Text

DEEPEST = 100
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|.", re.DOTALL)
_ESCAPED = {f"\\{character}": character for character in "#$%&_{}"}
_IN_TEXT = _ESCAPED | {r"\textasciicircum": "^", "\\ ": " ", r"\,": " "}
_IGNORED = (r"\displaystyle", r"\limits")
_DELIMITERS = frozenset([*"()[]/.", *FENCES.values()])
_DIGITS = frozenset("0123456789")


def read_maths(source: str) -> Maths:
    maths = _Reader(source).row(None)
    return maths.typed_as(re.sub(" +", " ", maths.typed).strip())


def _is_joint(maths: Maths) -> bool:
    return maths.kind in ("sign", "space") or maths is COMMA


def _finished(parts: Sequence[Maths]) -> Maths:
    """A row, in which each sign and fraction suits its neighbours."""
    found: list[Maths] = []
    for at, part in enumerate(parts):
        before, after = found[-1:], parts[at + 1 : at + 2]
        if part.kind == "symbol" and part.text in SIGNS and len(parts) > 1:
            is_prefix = part.text in "+-−±" and all(_is_joint(each) or each.text in ("(", "[") for each in before)
            part = part if is_prefix else sign(part.text, "|" if part.text == "∣" else "")
        elif part.kind == "fraction" and not all(_is_joint(each) or each.text in SIGNS for each in (*before, *after)):
            part = grouped(part, POWER)  # 2 1/5 or 1/2x would read as something else
        found.append(part)
    if len(found) == 1:
        return found[0]
    is_call = len(found) == 2 and found[1].kind == "fenced" and found[0].kind in ("symbol", "word", "function")
    return row(*found, level=min([ATOM if is_call else PRODUCT, *(part.level for part in found)])) if found else NOTHING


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
        opened: list[int] = []  # where the round brackets are that have no partner yet
        while (token := self.peek()) != closer:
            if token in ("_", "^"):
                parts.append(self.scripts(parts.pop() if parts and parts[-1] != OPEN else NOTHING))
            elif token == ")" and opened:
                self.take()
                start = opened.pop()
                parts[start:] = [fenced(_finished(parts[start + 1 :]))]
            elif token in _DIGITS:
                parts.append(self.number())
            else:
                if token == "(":
                    opened.append(len(parts))
                    self.require_depth(len(opened))
                parts.append(self.atom())
        if closer:
            self.take()
        return _finished(parts)

    def require_depth(self, more: int) -> None:
        if self.depth + more > DEEPEST:
            raise InputError(Text("this is nested too deeply"))

    def number(self) -> Maths:
        text = ""
        while self.peek() in _DIGITS or (self.peek() == "." and _DIGITS.intersection(self.tokens[-2:])):
            text += self.take()
        if self.peek() == r"\," and self.tokens[-2:-1] in (["%"], [r"\%"]):
            self.take()
        if self.peek() in ("%", r"\%"):
            return leaf("number", text + self.take()[-1], POWER)
        return leaf("number", text)

    def scripts(self, base: Maths) -> Maths:
        found: dict[str, Maths] = {}
        while self.peek() in ("_", "^"):
            if (mark := self.take()) in found:
                raise _unbalanced()
            found[mark] = self.atom()
        whole = script(grouped(base, POWER), found.get("_", NOTHING), found.get("^", NOTHING))
        is_operator = base.is_large or base.kind == "function"
        return whole.typed_as(whole.typed.replace(" ", "") + " ") if is_operator else whole

    def atom(self) -> Maths:
        self.depth += 1
        self.require_depth(0)
        token = self.take()
        if token in ("}", "_", "^", r"\right"):
            raise _unbalanced()
        if token[0] == "\\":
            found = self.command(token[1:])
        elif token == "{":
            found = self.row("}")
        elif token in _DIGITS:
            found = leaf("number", token)
        else:
            found = {"~": space(" "), ",": COMMA}.get(token) or symbol(token)
        self.depth -= 1
        return found

    def command(self, name: str) -> Maths:
        if name in SYMBOLS or f"\\{name}" in _ESCAPED or name == "|":
            return symbol("‖" if name == "|" else SYMBOLS.get(name, name))
        if name in SPACES:
            return space(name)
        if name in FUNCTIONS:
            return leaf("function", name).typed_as(name if self.peek() in ("(", r"\left") else f"{name} ")
        if name in TEXTS:
            return leaf("words", self.words())
        if name in FRACTIONS:
            return (binomial if name == "binom" else fraction)(self.atom(), self.atom())
        if name in ACCENTS:
            return accent(name, self.atom())
        if name in FONTS:
            inner = self.atom()
            if name in ("mathrm", "operatorname") and re.fullmatch("[A-Za-z]+", inner.typed):
                return leaf("word", inner.typed)
            return Maths("font", name, (inner,), inner.typed, inner.level)
        if name in SIZES:
            bracket = self.delimiter()
            return Maths("sized", name.rstrip("lr"), (bracket,), bracket.typed) if bracket.typed else NOTHING
        if name == "sqrt":
            degree = NOTHING
            if self.peek() == "[":
                self.take()
                degree = self.row("]")
            return root(self.atom(), degree)
        if name == "left":
            left = self.delimiter()
            return fenced(self.row(r"\right"), left, self.delimiter())
        raise _unknown("\\" + name)

    def delimiter(self) -> Maths:
        found = self.atom()
        if found.kind != "symbol" or found.text not in _DELIMITERS:
            raise _unbalanced()
        return NOTHING if found.text == "." else found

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
