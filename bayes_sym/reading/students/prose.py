"""Tells the mathematics in a student's line from the words around it. The parser reads what is found."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...clock import tick
from ...language.characters import HAN

_NUMBER_NEXT = r"(?=\s*(?:\.?[0-9]|\\d?frac))"
_OPERAND_NEXT = r"(?=\s*(?:\.?[0-9]|[(√]|P\s*\())"
_ABOUT = r"(?:about|approx(?:imately|\.)?|roughly|around|大?约为|大?约是|约等于|大?约)"
_AFTER_OPERAND = r"(?<=[0-9)%…])\s*"
# What a word or a piece of markup says, where it can say nothing else.
_REWRITTEN = [
    (r"\\(?:begin|end)\{\w+\*?\}|\\boxed|\\\\|\\[\[\]()]|\\q?quad|&(?=\s*[=\\≈])|[$`]", " "),
    (r"(?<![\w)\s])\*\*|^\s*\*\*|\*\*(?![\w(.\s])|\*\*\s*$|(?<=\s)\*\*(?=\S)|(?<=\S)\*\*(?=\s|\.(?![0-9]))", " "),
    (r"^\s*>(?=\s*P\s*\()", " "),
    (r"[≃≅≒]|\\approx\b|~=|=\s*[~≈]|(?<=[0-9)\s])~(?=\s*\.?[0-9])", "≈"),
    (r"(?<=[0-9])\s*per\s?cent\b", "%"),
    (r"百分之([0-9.]+)", r"\1%"),
    (rf"(?:\banswer|\bans\b|答案)\s*(?::|is\b|是|为){_NUMBER_NEXT}", "answer ="),
    (rf"(?:=|(?<=\))\s*is\b|{_AFTER_OPERAND},?\s*(?:or\b|which is\b|即|(?={_ABOUT})))\s*{_ABOUT}{_NUMBER_NEXT}", "≈"),
    (rf"(?<=\))\s*(?:is\b|equals\b|为|是|等于){_NUMBER_NEXT}", "="),
    (rf"(?<=[0-9%])\s*,?\s*(?:or\b|即){_NUMBER_NEXT}", "="),
    (rf"{_AFTER_OPERAND}(?:times\b|乘以?){_OPERAND_NEXT}", " × "),
    (rf"{_AFTER_OPERAND}(?:divided by\b|out of\b|除以){_OPERAND_NEXT}", " ÷ "),
    (rf"{_AFTER_OPERAND}(?:plus\b|加上?){_OPERAND_NEXT}", " + "),
    (rf"{_AFTER_OPERAND}(?:minus\b|减去?){_OPERAND_NEXT}", " - "),
]
_LETTERS = rf"[^\W\d_{HAN}¼-¾⅐-⅞²³¹⁰-⁹]"
_PIECE = re.compile(
    rf"""(?P<space>\s+)
    |(?P<comment>\#.*)
    |(?P<arrow>=+>|-+>|\\(?:[Rr]ightarrow|implies|therefore|because)\b|(?<!\d)\.{{2,}}|[-=_*]{{3,}})
    |(?P<relation>==|[<>!]=|[=<>≈≠≤≥]|\\(?:neq?|leq?|geq?)\b)
    |(?P<operator>[-+*/×·÷^]|\\(?:times|cdot|div)\b|(?<=\))\.(?=\(|P\()|(?<=[0-9)]\ )\.(?=\ (?:[0-9(]|P\())
        |(?:(?<=[0-9])|(?<=[0-9]\ )):(?=\ ?[0-9])|(?<=[0-9]\ )in(?=\ [0-9]))
    |(?P<number>\.?[0-9]+(?:[.,][0-9]+)*(?:\ ?(?:\.{{3,}}|…+))?)
    |(?P<open>[(\[{{])
    |(?P<close>[)\]}}])
    |(?P<word>[{HAN}]+|{_LETTERS}(?:{_LETTERS}|[0-9_]|(?<=\w\w)[-'](?={_LETTERS}))*|"[^"]*")
    |(?P<symbol>\\[A-Za-z]+|\\.|[%‰√Σ_¼-¾⅐-⅞²³¹⁰-⁹⁻\u0300-\u036f]|(?<=[0-9)])!(?=\s*[-+*/×·÷=)0-9(]))
    |(?P<stop>.)""",
    re.VERBOSE,
)
_ITEM = r"[0-9]{1,2}|[A-Za-z]|[ivx]{2,4}"
_LABEL = re.compile(
    rf"""(?:part|question|problem|exercise|task|q)[\s.]*\(?({_ITEM})\b\)?[.:]?(?![0-9])|(?:第|部分)\s*(\w{{1,3}}?)\s*(?:小?[题问]|部分|\b)
    |part\s+\(?(\w+)\)?\s*(?=[:\#]|$)
    |(?:\(({_ITEM})\)|({_ITEM})(?:\)|[.:](?![0-9.])|,(?=\s*(?:[PED]|[{HAN}])))|([①-⑳⑴-⒇]))(?!\s*(?:[+*/×·÷^=]|\.[0-9]))""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_A_LABEL = ("", ":", ";", ".", "。", "解", "答", "solution", "answer")
_CALL = re.compile(
    r"(?i:P|Pr|Prob|ℙ|odds|sqrt|sum|count|Var|SD|Cov|σ|期望|方差|标准差|协方差)\s*[(\[{]|[A-Za-z][(\[{]|根号\("
)
_CALLS = re.compile(
    r"(?i:P|Pr|Prob|ℙ|odds|sqrt|sum|E|D|Var|SD|Cov)\s*\((?:[^()]|\([^()]*\))*\)|\\[A-Za-z]+|\w*[CAP][_0-9₀-₉]\w*"
)
_PRECISION = re.compile(r"(?i:s\.?f|d\.?p|st|nd|rd|th)\b")
_LONE_NUMBER = re.compile(r"\s*[0-9./%]+\s*")
_NEW_CHAIN = re.compile(r"\s*(?:[Pp]r?|E|D|Var|SD|Cov)\s*\((?:[^()]|\([^()]*\))*\)\s*[=≈]")


class Piece(NamedTuple):
    """`kind` is relation, operator, operand, call (an operand such as P(A)), word, stop or label."""

    kind: str
    start: int
    end: int
    text: str

    @property
    def is_maths(self) -> bool:
        return self.kind in ("relation", "operator", "operand", "call")


def rewritten(text: str) -> str:
    text = re.sub(r"\s{40,}", " " * 40, text)  # the patterns take a long time over a long gap
    for pattern, meaning in _REWRITTEN:
        text = re.sub(pattern, meaning, text, flags=re.IGNORECASE)
    return text


def starts_a_chain(text: str) -> bool:
    return bool(_NEW_CHAIN.match(text))


class Sentence:
    """One line, in pieces. A bracket of mathematics is one operand. `names` are those that stand for numbers."""

    def __init__(self, text: str, names: Collection[str], goes_on: bool) -> None:
        """`goes_on` says that the next line starts with a sign."""
        self.text, self.names, self.goes_on = text, names, goes_on
        self.ends = _bracket_ends(text)
        self.asides: set[int] = set()  # the ends of the brackets that hold words
        self.last = Piece("stop", 0, 0, "")

    def __iter__(self) -> Iterator[Piece]:
        heading = re.match(r"\s*#+\s*", self.text)
        at = heading.end() if heading and _LABEL.match(self.text, heading.end()) else 0
        while found := _PIECE.match(self.text, at):
            tick()
            if found.lastgroup == "space":
                at = found.end()
                continue
            self.last = self._label(at) or self._piece(found)
            yield self.last
            at = self.last.end

    def _label(self, at: int) -> Piece | None:
        if not (found := _LABEL.match(self.text, at)):
            return None
        is_first = self.last.kind == "label" or self.last.text.lower() in _BEFORE_A_LABEL
        is_apart = self.last.kind != "operator" and self.last.end < at and self.text[at] == "("
        if is_first or (is_apart and starts_a_chain(self.text[found.end() :])):
            return Piece("label", at, found.end(), found[found.lastindex or 0])
        return None

    def _piece(self, found: re.Match[str]) -> Piece:
        kind, (start, end) = found.lastgroup or "", found.span()
        if kind == "word" and (call := _CALL.match(self.text, start)) and not self._is_times(found):
            kind, end = "call", self.ends[call.end() - 1]
        elif kind == "word":
            kind = "operator" if self._is_times(found) else "operand" if self._is_name(found) else "word"
            end = start + 1 if kind == "operator" else end
        elif kind == "open" and not self._is_aside(start):
            kind, end = "operand", self.ends[start]
        elif kind == "open":
            self.asides.add(self.ends[start])
        elif kind in ("number", "symbol") or (kind == "close" and self.last.is_maths and end not in self.asides):
            kind = "operand"
        piece = Piece(kind, start, end, self.text[start:end])
        return piece if piece.is_maths or kind == "word" else piece._replace(kind="stop")

    def _is_times(self, word: re.Match[str]) -> bool:
        is_next = re.compile(r"[xX]\s*(?:[.0-9(]|P\s*\(|[CA][_₀-₉])").match(self.text, word.start())
        return bool(is_next) and self.last.kind in ("operand", "call")

    def _is_name(self, word: re.Match[str]) -> bool:
        """A word that the problem lacks is mathematics too where it touches some, so that the chain is refused."""
        text = word[0]
        if text in self.names or self.last.kind in ("relation", "operator"):
            return True
        if text[0] <= "\u33ff" and self.last.is_maths and self.last.end == word.start():
            return not _PRECISION.match(self.text, word.start())
        if set(text) <= set(self.names) or re.fullmatch(r"[CAP][_0-9₀-₉]\w*", text):
            return True
        return bool(re.compile(r"\s*(?:[+*/×·÷^≈]|=(?!>))").match(self.text, word.end()))

    def _is_aside(self, start: int) -> bool:
        """`(3 s.f.)`, `(as P(T) > 0)`, or the `(16%)` of `0.16 (16%)`."""
        end = self.ends[start]
        before_sign = re.compile(r"\s*[-+*/×·÷^=≈]").match(self.text, end)
        if self.last.kind in ("relation", "operator") or (self.last.text[:1] in ("\\", "{") and self.last.is_maths):
            return False
        inside = _CALLS.sub("", self.text[start + 1 : end - 1])
        if _LONE_NUMBER.fullmatch(inside):
            is_last = not re.compile(r"\s*(?:[(0-9=≈+*/×·÷^-]|\.[0-9]|[Px])").match(self.text, end)
            return self.last.is_maths and self.last.end < start and is_last and not self.goes_on
        words = [word for word in re.findall(rf"[{HAN}]+|{_LETTERS}+", inside) if word not in ("x", "X")]
        has_words = any(word not in self.names and not set(word) <= set(self.names) for word in words)
        return bool(re.search("[=≈<>]", inside)) or (has_words and not before_sign)


def _bracket_ends(text: str) -> dict[int, int]:
    """Where each bracket ends. One that is never closed takes the rest of the line."""
    ends, opened = dict[int, int](), list[int]()
    for found in re.finditer(r'"[^"]*"|[()\[\]{}]', text):
        if found[0] in "([{":
            opened.append(found.start())
        elif found[0] in ")]}" and opened:
            ends[opened.pop()] = found.end()
    return defaultdict(lambda: len(text), ends)
