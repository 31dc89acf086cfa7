"""Names and numerals, as they are typed and as a textbook sets them."""

import re
import unicodedata

from ...language.maths import ATOM, POWER, PRODUCT, TIMES, Maths, accent, fraction, leaf, row, script, symbol
from ...language.symbols import GREEK
from ...terms.numerals import CUT_OFF, DOT, VULGAR

_GREEK_LETTERS = frozenset(GREEK.values())
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def name(text: str, typed: str) -> Maths:
    """A letter is a symbol, and digits after it are its subscript. Any other name is words."""
    letter, index = text[0], text[1:].translate(_PLAIN_DIGITS) if text[-1].isdigit() else text[1:]
    if (letter.isascii() and letter.isalpha()) or letter in _GREEK_LETTERS:
        if not index:
            return Maths("symbol", letter, (), typed)
        if index.isascii() and index.isdigit():
            return script(symbol(letter), digits(index)).typed_as(typed)
    return Maths("words", text, (), typed)


def digits(number: int | str) -> Maths:
    return leaf("number", str(number))


def numeral(text: str) -> Maths:
    """Whatever `read_numeral` takes."""
    if text.rstrip("%").replace(".", "").isdigit() and text.isascii():
        return leaf("number", text, POWER if text[-1] == "%" else ATOM)
    return _typeset(text).typed_as(text)


def _typeset(text: str) -> Maths:
    if VULGAR.fullmatch(text):
        return fraction(*map(digits, unicodedata.normalize("NFKD", text).split("⁄")))._replace(level=POWER)
    if text[-1] in ("‰", CUT_OFF) or (DOT in text and text[-1] == "%"):
        return row(numeral(text[:-1].rstrip()), symbol(text[-1]), level=POWER)
    if DOT in text:
        start = text.index(DOT) - 1
        return row(digits(text[:start]), accent("overline", digits(text[start:].replace(DOT, ""))), level=POWER)
    if power := re.fullmatch(r"(.*?[0-9])[eE]\+?(-?)0*([0-9]+)(%?)", text):
        exponent = row(symbol("-"), digits(power[3])) if power[2] else digits(power[3])
        return row(digits(power[1]), TIMES, script(digits(10), upper=exponent), *map(symbol, power[4]), level=PRODUCT)
    return row(symbol(text[0]), numeral(text[1:])) if text[0] in "+-" else digits(text)
