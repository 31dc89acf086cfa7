"""What a name may look like, and how one file spells its events."""

import re
import unicodedata
from string import digits
from typing import NamedTuple

from ..terms.base import Term

RESERVED = frozenset({"and", "or", "not", "given", "in", "implies"})
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
AS_RAISED, AS_LOWERED = str.maketrans(digits, RAISED), str.maketrans(digits, LOWERED)
PLAIN_DIGITS = str.maketrans(RAISED + LOWERED + "⁻", digits * 2 + "-")
# Unicode files these under letters, but in the notation they are signs.
SIGN_LETTERS = frozenset("且或Σᶜ")
CAPITAL = re.compile(r"[A-Z][0-9]*")


def is_name_character(character: str) -> bool:
    category = unicodedata.category(character)
    is_letter = category[0] in "LM" or category in ("Nd", "Nl") or character in "_₀₁₂₃₄₅₆₇₈₉\u200c\u200d"
    return is_letter and character not in SIGN_LETTERS


def is_plain_name(name: str) -> bool:
    """Whether the name reads back as itself without quotes."""
    if name.isascii():
        return name.isidentifier() and name.lower() not in RESERVED
    folds = any("\uff01" <= character <= "\uff5e" for character in name)
    return not name[0].isdigit() and not folds and all(map(is_name_character, name))


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def numbered_spellings(stem: str, number: str) -> tuple[str, ...]:
    """The names that are typeset alike: A1, A_1 and A₁."""
    return stem + number, f"{stem}_{number}", stem + number.translate(AS_LOWERED)


class Spelling(NamedTuple):
    """A file's own way of writing events, which its output keeps."""

    both: str = "and"
    either: str = "or"
    negation: str = "not"
    comma_after_bar: bool = False
    qualified: frozenset[Term] = frozenset()  # variables whose values are written `Weather = rain`
    quoted: frozenset[str] = frozenset()  # names that would mean something else without quotes
    prefixes: frozenset[tuple[Term, str]] = frozenset()  # events with their own 不 or 未; others take 非
    variance: str = ""  # Var or D, if the file has one
    spells_out_letters: bool = False  # whether a region's letter prints as the probability that it stands for
    names: frozenset[str] = frozenset()  # all that the file has, so that nothing is printed to look like one

    @property
    def in_words(self) -> "Spelling":
        """The spelling that reads back rightly whatever else a file holds."""
        return Spelling(qualified=self.qualified, quoted=self.quoted, spells_out_letters=True)
