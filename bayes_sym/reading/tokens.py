"""A line cut into tokens. Each spelling of a sign becomes one kind, and the token remembers which it was."""

import re
import unicodedata
from typing import NamedTuple

from ..language import InputError, Text
from ..terms.latex import GREEK_NAMES
from ..terms.numerals import CUT_OFF, DECIMAL
from ..terms.spelling import RAISED, RESERVED, is_name_character
from .line import Line


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


_SPELLINGS = {
    "and": "& && ∩ ∧ 且 并且 \\cap \\land \\wedge",
    "or": "∪ ∨ 或 或者 \\cup \\lor \\vee",
    "not": "~ ¬ \\neg \\lnot",
    "'": "' ᶜ ^c ^C ^{c} ^{C} ^\\complement",
    "|": "| \\mid \\vert",
    "\\": "\\ \\setminus \\backslash",
    "in": "∈ \\in",
    "*": "* × · \\times \\cdot",
    "/": "/ ÷ \\div",
    "^": "^ **",
    "!=": "!= ≠ \\ne \\neq",
    "<=": "<= ≤ \\le \\leq \\leqslant",
    ">=": ">= ≥ \\ge \\geq \\geqslant",
    "≈": "≈ ~= \\approx",
    "implies": "⊂ ⊆ ⇒ \\subset \\subseteq \\implies \\Rightarrow",
    "->": "-> → \\to \\rightarrow",
    "{": "{ \\{",
    "}": "} \\}",
    "..": ".. ... …",
    "Σ": "Σ \\sum",
    "name": "∅ \\emptyset \\varnothing",
    "frac": "\\frac \\dfrac \\tfrac",
    "bar": "\\bar \\overline",
    "sqrt": "\\sqrt √",
    "space": "$ \\left \\right \\big \\bigl \\bigr \\Big \\, \\; \\! \\quad \\displaystyle",
    **{sign: sign for sign in ["(", ")", "[", "]", ",", "+", "-", "=", "<", ">", "?", ":"]},
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_SIGNS = "|".join(
    re.escape(sign) + (r"(?![A-Za-z])" if sign[0] in "\\^" and sign[-1].isalpha() else "")
    for sign in sorted(_KINDS, key=len, reverse=True)
)
_NOT_IN_NAMES = re.escape("".join(sign for sign in _KINDS if len(sign) == 1 and not sign.isascii()) + RAISED + "⁻‰¼½¾")
_LETTER = rf"(?:[A-Za-z_]|(?!并且)[^\x00-\x7f\s{_NOT_IN_NAMES}⅐-⅞])"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<name>{_LETTER}(?:{_LETTER}|[0-9])*(?:(?<=_)\{{\w+\}})?)
    |(?P<cut>[0-9]*\.[0-9]+\s?(?:[…⋯]+|\.{{3,}}+|\\[lc]?dots)(?![0-9]))
    |(?P<number>{DECIMAL}(?:\s?(?:\\?%|‰))?|[¼-¾⅐-⅞])
    |(?P<command>\\(?:text|mathrm|mathbb|operatorname)\{{(?P<word>[^{{}}]*)\}}|\\(?:Pr|{"|".join(GREEK_NAMES)})(?![A-Za-z]))
    |(?P<unknown>(?<=\s)(?!{_SIGNS.replace("|" + re.escape(chr(92)) + "|", "|")})\\[a-z]{{2,}})
    |(?P<sign>{_SIGNS})
    |(?P<quoted>"(?:[^"]|"")*")
    |(?P<raised>⁻?[{RAISED}]+)
    |(?P<end>\#.*|$)
    |(?P<other>.))""",
    re.VERBOSE,
)
_TIMES = re.compile(r"[xX](?=\s*(?:\.?[0-9]|Pr?\s*[({]))")
_LOWERED = str.maketrans(RAISED + "⁻", "0123456789-")


def tokenise(line: Line, start: int = 0, end: int | None = None) -> list[Token]:
    """The tokens of the line, or of a part of it. The last has the kind `end`."""
    text, tokens = line.folded[:end], list[Token]()
    if "\\)" in text:
        text = text.replace("\\(", "  ").replace("\\)", "  ")
    depth, event_depth = 0, 0  # event_depth is the depth of the open P( ), inside which x is never "times"
    while True:
        if (match := _TOKEN.match(text, start)) is None:
            return [*tokens, Token("end", "", len(text), len(text))]
        kind = match.lastgroup or ""
        word, begin, start = match[kind], match.start(kind), match.end()
        if kind == "name":
            if (
                word[0] in "xX"
                and not event_depth
                and tokens
                and tokens[-1].kind in ("number", ")")
                and _TIMES.match(text, begin)
            ):
                kind, start = "x", begin + 1
            else:
                kind, word = _name(line, word, begin)
        elif kind == "sign":
            kind = _KINDS[word]
            word = "∅" if kind == "name" else word
            if kind in "({[":
                depth += 1
                event_depth = event_depth or (depth if tokens and tokens[-1].text in ("P", "Pr") else 0)
            elif kind in ")}]":
                event_depth, depth = 0 if depth == event_depth else event_depth, depth - 1
        elif kind == "number":
            word = word.replace("\\", "").replace(" ", "")
        elif kind == "cut":
            kind, word = "number", re.split(r"(?<=[0-9])(?![0-9]|\.[0-9])", word)[0] + CUT_OFF
        elif kind == "command":
            word = (word[1:] if match["word"] is None else match["word"]).strip()
            kind = word.lower() if word.lower() in RESERVED else "name"
        elif kind == "quoted":
            word = unicodedata.normalize("NFC", line.text[begin + 1 : start - 1].replace('""', '"'))
            if not word:
                raise line.error(Text("a name cannot be empty"), offset=begin)
        elif kind == "raised":
            word = word.translate(_LOWERED)
        elif kind == "end":
            return [*tokens, Token("end", "", begin, begin)]
        else:
            raise _stray(line, word, begin)
        if kind != "space":
            tokens.append(Token(kind, word, begin, start))


def _name(line: Line, word: str, start: int) -> tuple[str, str]:
    word = word.replace("{", "").replace("}", "")
    if not word.isascii():
        for offset, character in enumerate(word):
            if not is_name_character(character):
                raise _stray(line, character, start + offset)
        return "name", unicodedata.normalize("NFC", word)
    lower = word.lower()
    return ("|" if lower == "given" else lower, lower) if lower in RESERVED else ("name", word)


def _stray(line: Line, found: str, offset: int) -> InputError:
    if found == '"':
        return line.error(Text("this quotation mark is never closed"), Text('write a name as "any text"'), offset)
    if found in ".。;":
        hint = Text("write one statement a line, with no full stop or semicolon")
    else:
        hint = Text('a name with other characters goes in quotes, as "R&D #1"')
    shown = found if found.isprintable() else f"U+{ord(found):04X}"
    return line.error(Text("{found} is not part of the notation", found=shown), hint, offset)
