"""Names that are several letters run together, as `AB̄`, `甲乙` or `A非B`, and letters that are typed for signs."""

import re
import unicodedata
from typing import NamedTuple

LETTER_SIGNS = {"U": "or", "u": "or", "v": "or", "n": "and"}
LOOK_ALIKES = {"I": "|", "l": "|", "V": "∪"}
NEGATIONS = ("没有", "不是", "非", "不", "未", "没", "无")
MACRONS = "\u0304\u0305"

_MARK = "|".join(NEGATIONS)
_CAPITAL = rf"({_MARK}|)([A-Z甲乙丙丁戊己庚辛壬癸])([{MACRONS}]?)([0-9]+|[₀-₉]+|_[0-9]+|)([{MACRONS}]?)"
_ONE_LETTER = rf"()([^\W\d])([{MACRONS}])([0-9]*)()"


class Letter(NamedTuple):
    """`mark` is "bar", or the word that denies it, or empty."""

    name: str
    mark: str


def run_together(name: str) -> list[Letter]:
    """`AB̄1` or `A非B` as its letters. Any other name gives nothing."""
    if name.isascii() and not name.isupper():
        return []
    if len(name) == 1 and name.isascii():
        return [Letter(name, "")]
    spread = unicodedata.normalize("NFD", name)
    parts = re.findall(_CAPITAL, spread)
    if sum(map(len, map("".join, parts))) != len(spread):
        parts = re.findall(_ONE_LETTER, spread) if not name.isascii() else []
    if sum(map(len, map("".join, parts))) != len(spread) or any(part[0] and (part[2] or part[4]) for part in parts):
        return []
    return [Letter(letter + digits, "bar" if a or b else mark) for mark, letter, a, digits, b in parts]


def lettered(name: str) -> list[Letter]:
    """The same, for a name with no word in it."""
    parts = run_together(name)
    return parts if all(part.mark in ("", "bar") for part in parts) else []
