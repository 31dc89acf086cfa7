"""What stands before a statement: the label of a part, a keyword with its colon, or a word such as `已知` or `find`."""

import re
from collections.abc import Iterable
from functools import cached_property

from ...language import Text
from ...language.characters import HAN, starts_east_asian
from .keywords import OPENERS, PREDICATES, STATEMENTS
from .line import Line

_NUMBER = "(?:[0-9]{1,2}[a-z]?|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}|[Ⅰ-Ⅻⅰ-ⅻ一二三四五六七八九十])"
_LABEL = rf"""(?x)\s*
    (?: (?:[1-9][0-9]?\.?)? (?:\({_NUMBER}\))++ | {_NUMBER}\) | [①-⒛] | 第\ ?{_NUMBER}\ ?(?:小?[问题]|部分)
      | (?:Q|(?i:question|problem|exercise)\ ?|例|问题?|题) [0-9]{{1,3}} (?!\w) \)?
      | (?P<dotted>[1-9][0-9]?|[a-z]|[一二三四五六七八九十]) (?=[.,](?![.0-9])) )
    (?P<stop>\s?[.:,](?![.0-9]))? \s*"""
_MAY_BE_LABEL = re.compile(r"\s*(?:[(0-9①-⒛第例问题Q]|[^\s(]{1,4}[.),]|[PpEeq]\w+ ?[0-9])")
# What follows the start of a formula, and so does not start a statement.
_GOES_ON = (
    r"\s*(?:[-+*/^=<>≤≥≠≈×·÷∩∪&|'⊂⊆⇒∈²³!:且或]|(?:and|or|in|implies)\b|x\b\s*(?:\.?[0-9]|Pr?\s*[({]|[CA]_)"
    r"|\\(?:\s|c[au]p|times|cdot|div|[lgn]eq?\b|in\b|subset|setminus))"
)
_REST_OF_A_RATIO = "[^#=]*=[^#;]*:"  # as in `a : b = 1 : 2`
_NO_CONNECTIVE = r"(?!(?i:in|implies|and|or)\b)"
SUCH_THAT = r"\s*(?::|,?\s*(?:(?i:such\ that|so\ that|for\ which|with)\b|使得?|满足))"
_OPENING = re.compile(
    rf"""\s*(?: (?P<colon>(?!(?:{STATEMENTS.spellings["where"][0]}|求?最小)\w)\w+)\s*:
    | (?P<least>(?i:(?:find\ )?(?:the\ )?(?:{STATEMENTS.pattern("least")})))(?:\s+|(?<![A-Za-z]))
      (?=[A-Za-z][A-Za-z0-9_]*{SUCH_THAT}|[a-z]\ +(?:P|E|Var)\()
    | (?P<let>(?i:let))\s+{_NO_CONNECTIVE}(?=[\w"])
    | (?P<part>(?i:{STATEMENTS.pattern("part")}))\s+{_NO_CONNECTIVE}(?=\(?\w+\)?\s*(?:[:\#;]|$))
    | (?P<where>(?i:where)\s+|{STATEMENTS.spellings["where"][0]}\s*)(?=(?:\w+|"[^"]*")\s*:(?!\s*\w+\s*=[^\#;]*:))
    | (?P<english>[A-Za-z]+)\s+(?:that\s+)?
    | (?P<chinese>(?=[^\x00-\x7f])\w+) )""",
    re.VERBOSE,
)


class Vocabulary:
    """The words of a file, to tell `已知率`, which it has as a name, from `已知天气`."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines = lines

    def _found(self, pattern: str) -> set[str]:
        return {word for line in self.lines for word in re.findall(pattern, line.folded)}

    @cached_property
    def inside(self) -> set[str]:
        """Those that stand within a statement."""
        return self._found(r"[-+*/=<>(|:{且或]\s*((?:(?![且或])\w)+)")

    @cached_property
    def alone(self) -> set[str]:
        """Those that are a whole side of a relation."""
        return self._found(r"(?:^(?=\s*\w+\s*[=<>])|[=<>])\s*(\w+)\s*(?=$|[=<>#])")


def opening(text: str, at: int, vocabulary: Vocabulary) -> tuple[str, int]:
    """A statement's keyword, in English, and where the rest starts. A word that has a colon and is no keyword stays."""
    if not (found := _OPENING.match(text, at)):
        return "", at
    kind = found.lastgroup or ""
    if kind in ("let", "least", "part", "where"):
        return kind, found.end()
    if kind == "chinese":
        return _chinese(text, found, vocabulary) or ("", at)
    word = OPENERS.english(STATEMENTS.english(found[kind]))
    if kind == "english":
        is_opener = word in OPENERS.spellings and not re.compile(_GOES_ON).match(text, found.end())
        return (word, found.end()) if is_opener and found[kind] not in vocabulary.alone else ("", at)
    if word in STATEMENTS.spellings:
        return word, found.end()
    is_ratio = re.compile(rf"{_REST_OF_A_RATIO}|\s*\w+\s*=\s*\?").match(text, found.end())
    return ("", at) if is_ratio else (found[kind], found.end())


def _chinese(text: str, found: re.Match[str], vocabulary: Vocabulary) -> tuple[str, int] | None:
    """No space follows the keyword. A name that the file has wins, as does `设备` over `设 备`."""
    run = found["chinese"]
    if not (typed := re.match(OPENERS.pattern(*OPENERS.spellings), run)):
        return None
    word, start, rest = OPENERS.english(typed[0]), found.start("chinese") + typed.end(), run[typed.end() :]
    if re.compile(_GOES_ON).match(text, start):
        return None
    if rest and not re.compile(r"(?:[Pp]r?|E|D|Var|Cov)[({\[]").match(text, start):
        is_sentence = re.search(f"^事件|^随机变量|^[甲乙丙丁]$|{PREDICATES.pattern(*PREDICATES.spellings)}", rest)
        is_one_word = typed.end() == 1 and starts_east_asian(rest) and not is_sentence and rest not in vocabulary.inside
        if (is_one_word or run in vocabulary.inside) and typed[0] not in "并且":
            return None
    if word == "let" and not re.compile(r'\s*(?:\w+|"[^"]*")\s*=').match(text, start):
        word = "given"
    return word, start


def label_end(line: Line, text: str, at: int, vocabulary: Vocabulary) -> int | None:
    """Where a label such as `(a)` or `1.` ends, if one stands here before a statement or alone."""
    if not (_MAY_BE_LABEL.match(text, at) and (found := re.compile(_LABEL).match(text, at))):
        return None
    typed, rest = found[0].strip(), text[found.end() : found.end() + 200]
    is_close, stop = not found[0][-1].isspace(), line.text[found.end("stop") - 1] if found["stop"] else ""
    if stop in (",", "，") or re.match(_GOES_ON, rest):
        return None
    # `2.P(A) = 0.6` has a dot for times, `a、b` is a list, and `Q1 P(A)` may be a product.
    if found["dotted"] and is_close and stop == "." and not re.search(f"[?:{HAN}]", rest):
        return None
    if stop == "、" and typed[0].islower():
        return None
    is_ratio = stop == ":" and re.match(r"\s*Q[0-9]", rest) and re.match(_REST_OF_A_RATIO, rest)
    if typed[0] == "Q" and (
        is_ratio or any(typed.strip(" .:)") in own for own in (vocabulary.inside, vocabulary.alone))
    ):
        return None
    if is_close and rest[:1] == "(" and line.text[found.end() - 1] == ")":
        if typed.isupper():
            return None
        cause = Text("{found} could be the label of a part, or a factor", found=f"{typed}(")
        raise line.two_readings(found.end() - len(typed), cause, f"{typed} (", f"{typed} × (")
    return found.end()
