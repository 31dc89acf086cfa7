"""A line cut into tokens. Each spelling of a sign becomes one kind, and the token remembers which it was."""

import re
import unicodedata
from typing import NamedTuple

from ...language import InputError, Text
from ...language.errors import write_either, write_it_as
from ...language.symbols import GREEK
from ...problem.spelling import LOWERED, PLAIN_DIGITS, RAISED, RESERVED, is_name_character
from ...terms.numerals import DECIMAL, DOT
from .keywords import CLAUSES
from .line import Line
from .numerals import UNENDING, counting_at, unending


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def nesting(self) -> int:
        """1 for a bracket that opens, and -1 for one that closes."""
        return (self.kind in CLOSERS) - (self.kind in CLOSING)


_SPELLINGS = {
    "and": "& && ∩ ∧ 且 并且 \\cap \\land \\wedge",
    "or": "∪ ∨ 或 或者 \\cup \\lor \\vee",
    "not": "~ ¬ \\neg \\lnot",
    "'": "' ᶜ ^c ^C ^{c} ^{C} ^\\complement ^\\prime ^{\\prime} ^{\\complement}",
    "|": "| \\mid \\vert \\lvert \\rvert",
    "\\": "\\ \\setminus \\backslash",
    "in": "∈ \\in",
    "not in": "∉ \\notin",
    "*": "* × · • ✕ ⨯ \\times \\cdot",
    "/": "/ ÷ \\div",
    "^": "^ **",
    "=": "= ==",
    "!=": "!= ≠ \\ne \\neq",
    "<": "< \\lt",
    ">": "> \\gt",
    "<=": "<= ≤ \\le \\leq \\leqslant",
    ">=": ">= ≥ \\ge \\geq \\geqslant",
    "≈": "≈ ~= \\approx",
    "implies": "⊂ ⊆ ⇒ \\subset \\subseteq \\implies \\Rightarrow",
    "->": "-> → \\to \\rightarrow",
    "{": "{ \\{ \\lbrace",
    "}": "} \\} \\rbrace",
    "..": ".. ... … …… ⋯ \\dots \\ldots \\cdots",
    "Σ": "Σ \\sum",
    "name": "∅ \\emptyset \\varnothing",
    "frac": "\\frac \\dfrac \\tfrac",
    "binom": "\\binom \\dbinom \\tbinom",
    "choose": "\\choose",
    "bar": "\\bar \\overline",
    "sqrt": "\\sqrt √",
    "space": "$ \\left \\right \\big \\bigl \\bigr \\Big \\, \\; \\! \\quad \\displaystyle",
    **{sign: sign for sign in ["(", ")", "[", "]", ",", "+", "-", "?", ":", "!"]},
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_WORDS = {word: word for word in RESERVED} | {"given": "|"}
_IN, _IMPLIES = (CLAUSES.spellings[word][0] for word in ("in", "implies"))
_COMMANDS = [sign for sign in _KINDS if sign[0] == "\\" and sign[1:].isalpha()]
_SIGNS = "|".join(
    re.escape(sign) + (r"(?![a-z])" if sign[0] == "^" and sign[-1].isalpha() else "")
    for sign in sorted(_KINDS.keys() - _COMMANDS, key=len, reverse=True)
)
_NOT_IN_NAMES = re.escape(
    "".join(sign for sign in _KINDS if len(sign) == 1 and not sign.isascii()) + RAISED + "⁻‰¼½¾。"
)
_LETTER = rf"(?:[A-Za-z_]|(?!并且)[^\x00-\x7f\s{_NOT_IN_NAMES}⅐-⅞])"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<name>{_LETTER}(?:{_LETTER}|[0-9])*(?:(?<=_)\{{\w+\}})?)
    |(?P<number>{DECIMAL}(?:\s?(?:\\?%|‰|\\text\{{‰\}}))?|[¼-¾⅐-⅞])
    |(?P<command>\\(?:text|mathrm|mathbb|operatorname)\{{(?P<word>[^{{}}]*)\}}|\\[A-Za-z]+)
    |(?P<sign>{_SIGNS})
    |(?P<quoted>"(?:[^"]|"")*")
    |(?P<raised>⁻?[{RAISED}]+)
    |(?P<end>[.。;]?[\s$]*(?:\#.*|$))
    |(?P<other>.))""",
    re.VERBOSE,
)
# Only a line with one of these is searched for the rarer spellings of a number.
_MAY_COUNT = re.compile(rf"[CAP]\}}?[0-9]*[_^{RAISED}{LOWERED}]|[0-9][CAP][0-9]")
_MAY_NOT_END = re.compile(rf"[{DOT}\u0304\u0305˙…⋯\\]|\.\.\.")
_TIMES = re.compile(rf"[xX](?=\s*(?:\.?[0-9]|Pr?\s*[({{]|[CA][_{LOWERED}]))")
_ENDS_A_NUMBER = ("number", "counting", ")", "!")
_PLAIN = frozenset("=|,+-/*<>?")
_NO_TOKEN = Token("", "", 0, 0)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
CLOSING = frozenset(CLOSERS.values())


def tokenise(line: Line, start: int = 0, end: int | None = None, is_event: bool = False) -> list[Token]:
    """The tokens of the line, or of a part of it. The last has the kind `end`."""
    text, tokens = line.folded, list[Token]()
    end = len(text) if end is None else end
    if "\\" in text or "_{" in text:
        text = _without_markup(text)
    may_count = not is_event and _MAY_COUNT.search(text, start, end)
    may_not_end = _MAY_NOT_END.search(text, start, end)
    depth = event_depth = int(is_event)  # event_depth is the depth of the open P( ), inside which x is never "times"
    while match := _TOKEN.match(text, start, end):
        kind = match.lastgroup or ""
        word, begin, start = match[kind], match.start(kind), match.end()
        before = tokens[-1] if tokens else _NO_TOKEN
        if word in _PLAIN and kind == "sign":
            tokens.append(Token(word, word, begin, start))
            continue
        if may_count and not event_depth and (counting := _counting(text, begin, end, before)):
            kind, word, start = "counting", counting[0], counting.end()
        elif may_not_end and word[:1] in "0123456789." and (found := re.compile(UNENDING).match(text, begin, end)):
            kind, word, start = "number", unending(found[0]) or found[0], found.end()
        elif kind == "name" and word.isalnum() and word.isascii() and word[0] not in "xX":
            if (lower := word.lower()) in RESERVED:
                kind, word = _WORDS[lower], lower
        elif kind == "name":
            if word[0] in "xX" and not event_depth and before.kind in _ENDS_A_NUMBER and _TIMES.match(text, begin):
                kind, word, start = "x", re.split("[CA]", word)[0], begin + 1
            elif word[0] == "_" and before.kind == "name" and before.end == begin:
                word, begin = before.text + _name(line, word, begin)[1], tokens.pop().start
            elif word.endswith(_IN) and re.compile(r"\s*\{").match(text, start):
                kind, word, start = (
                    ("in", word, start) if word == _IN else ("name", word[: -len(_IN)], start - len(_IN))
                )
            elif word == _IMPLIES and before.kind in ("name", "quoted", *CLOSING, "'"):
                kind = "implies"
            else:
                kind, word = _name(line, word, begin)
        elif kind == "sign":
            kind = _KINDS[word]
            word = "∅" if kind == "name" else word
            if kind == "!" and (before.end < begin or before.kind not in ("name", *_ENDS_A_NUMBER, *CLOSING)):
                kind = "not" if re.compile(r"[^\W\d]|[(\"]").match(text, start) else kind
        elif kind == "number":
            word = word.replace("\\text{‰}", "‰").replace("\\", "").replace(" ", "")
        elif kind == "command":
            kind, word, start = _command(line, match, begin)
        elif kind == "quoted":
            word = unicodedata.normalize("NFC", line.text[begin + 1 : start - 1].replace('""', '"'))
            if not word:
                raise line.error(Text("a name cannot be empty"), offset=begin)
        elif kind == "raised":
            word = word.translate(PLAIN_DIGITS)
        elif kind == "end":
            return [*tokens, Token("end", "", begin, begin)]
        elif word == "." and before.kind == ")" and re.compile(r"\s*(?:P|\()").match(text, start):
            kind = "*"
        else:
            raise _stray(line, word, begin)
        if kind in CLOSERS:
            depth += 1
            event_depth = event_depth or (depth if before.text in ("P", "Pr") else 0)
        elif kind in CLOSING:
            event_depth, depth = 0 if depth == event_depth else event_depth, depth - 1
        elif word == "!=" and kind == "!=" and before.end == begin and not event_depth:
            if re.compile(r"\s*\?").match(text, start):
                kind, word, start = "!", "!", begin + 1
            else:
                _refuse_factorial(line, tokens)
        if kind == "not in":
            tokens += [Token("not", "not", begin, start), Token("in", word, begin, start)]
        elif kind != "space":
            tokens.append(Token(kind, word, begin, start))
    return [*tokens, Token("end", "", end, end)]


def without_delimiters(text: str) -> str:
    """With spaces for those that LaTeX puts round a formula."""
    return text.replace("\\(", "  ").replace("\\)", "  ") if "\\)" in text else text


def _without_markup(text: str) -> str:
    """LaTeX that says the same as a plainer spelling of the same length, so that columns stay put."""
    text = without_delimiters(text)
    text = re.sub(r"(\\(?:bar|overline)\{\w+)\}(_(?:[0-9]+|\{[0-9]+\}))", r"\1\2}", text)
    return re.sub(r"_\{([0-9]+\.\.[0-9]+)\}", r"[\1] ", text)


def _counting(text: str, start: int, end: int, before: Token) -> re.Match[str] | None:
    """An index before the letter, as in ⁵C₂, belongs to what it follows, if it follows anything."""
    is_attached = before.end == start and before.kind in ("name", "number", "counting", "^", *CLOSING)
    return None if is_attached and text[start : start + 1] not in "CAP\\" else counting_at(text, start, end)


def _name(line: Line, word: str, start: int) -> tuple[str, str]:
    word = word.replace("{", "").replace("}", "")
    if not word.isascii():
        for offset, character in enumerate(word):
            if not is_name_character(character):
                raise _stray(line, character, start + offset)
        word = unicodedata.normalize("NFC", word)
    elif word.startswith("__") and not word.strip("_"):
        return "?", word  # a blank to fill in
    lower = word.lower()
    return (_WORDS[lower], lower) if lower in RESERVED else ("name", word)


def _command(line: Line, match: re.Match[str], start: int) -> tuple[str, str, int]:
    """A backslash that starts no command is the sign of a difference, as in A\\B."""
    typed = match["command"]
    if match["word"] is not None:
        word = re.sub(r"\\([#$%&_])", r"\1", match["word"]).strip()
        kind = (
            _WORDS[word.lower()] if word.lower() in RESERVED else _KINDS.get(word, "name") if word in "且或" else "name"
        )
        return kind if word else "space", word, match.end()
    if (known := typed if typed in _KINDS else re.split("(?<=[a-z])[A-Z]", typed)[0]) in _KINDS:
        return _KINDS[known], "∅" if _KINDS[known] == "name" else known, start + len(known)
    if typed[1:] in ("Pr", "max", "min", "mod", "bmod", *GREEK):
        return "name", typed[1:].replace("bmod", "mod"), match.end()
    if line.text[start - 1 : start].isspace() and typed[1:3].islower() and len(typed) > 2:
        raise _stray(line, typed, start)
    return "\\", "\\", start + 1


def _refuse_factorial(line: Line, tokens: list[Token]) -> None:
    """`2/5!=1/60`. Nobody takes the factorial of 0 or 1 to start a line, nor that of an exponent."""
    last = tokens[-1] if tokens else _NO_TOKEN
    is_number = last.kind == "number" and last.text.isdigit()
    if is_number and (tokens[-2].kind == "^" if len(tokens) > 1 else last.text in ("0", "1")):
        return
    found = re.search(r"(?<!\w)\([0-9 +-]+\)$", line.folded[max(last.end - 40, 0) : last.end])
    if is_number or found:
        number = found[0] if found else last.text
        cause = Text("{found} could end in a factorial, or mean is not equal to", found=f"{number}!=")
        raise line.two_readings(last.end - len(number), cause, f"{number}! =", f"{number} ≠")


def _stray(line: Line, found: str, offset: int) -> InputError:
    text = line.folded
    around = (
        re.compile(r"\w+").findall(text, max(offset - 40, 0), offset)[-1:],
        re.compile(r"\w+").match(text, offset + 1),
    )
    left, right = "".join(around[0]), around[1][0] if around[1] else ""
    is_between = bool(left and right) and text[offset - len(left) : offset] == left
    if found == '"':
        return line.error(Text("this quotation mark is never closed"), write_it_as('"any text"'), offset)
    if found == "。" and is_between and left.isdigit() and right.isdigit():
        hint = Text("write {choices}", choices=f"{left}.{right}")
    elif found == "." and is_between and not left[0].isdigit():
        hint = write_either(f"{left} and {right}", f'"{left}.{right}"')
    elif found == "." and left.isdigit() and (period := re.compile(r"\(([0-9]+)\)").match(text, offset + 1)):
        hint = Text("write {choices}", choices=recurring(f"{left}.", period[1]))
    elif found in (".", "。", ";"):
        hint = Text("write × for times, a comma within brackets, and ; between statements")
    else:
        hint = Text('a name with other characters goes in quotes, as "R&D #1"')
    shown = found if found.isprintable() else f"U+{ord(found):04X}"
    return line.error(Text("{found} is not part of the notation", found=shown), hint, offset)


def recurring(start: str, period: str) -> str:
    return start + period[0] + DOT + (period[1:] + DOT if len(period) > 1 else "")
