"""The text of one cell, without what is only typesetting, and whether it holds anything."""

import re
import unicodedata
from collections.abc import Collection

from ...language.symbols import SYMBOLS
from ...problem.spelling import RESERVED, is_plain_name
from ...terms.numerals import DOT
from ..syntax.line import FOLDED

LONGEST_LATEX = 1_000  # characters in a cell
# What pandas reads as missing, but for None, which is often a value.
MISSING = frozenset(
    {"", "?", "？", "NA", "N/A", "n/a", "<NA>", "#NA", "#N/A N/A", "NULL", "null", "NaN", "nan", "-NaN", "-nan"}
    | {"1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
)
_SPREADSHEET_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#N/?[AVD]|#GETTING_DATA|(?:Err|错误):\d{3}|#{3,}")

FORMULA = re.compile(r"([Nnp](?=\s*\()|\\?Pr|P)\s*[({\[]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u2060\u00ad\u200e\u200f\x1a"))
# Prices are no formulas: in $10-$20, a digit follows the second sign.
_MATHS = re.compile(r"(?<!\$)\$\$?([^$]+)\$\$?(?![\d$])|\\\((.+?)\\\)|\\\[(.+?)\\\]")
_BARE_LATEX = re.compile(r"\\(?:%|[dt]?frac|mid\b|(?:text|math|bar|overline|diagbox)\w*\{)")
_FONT = re.compile(r"\\(?:text|math|mbox|operatorname|boldsymbol|bm)\w*\s*\{([^{}]*)\}")
_FRACTION = re.compile(r"\\[dtc]?frac\s*(\d|\{[^{}]*\})\s*(\d|\{[^{}]*\})")
_REWRITES = [
    (r"\\(?:left|right|displaystyle)\b|\\!", ""),
    (r"\\[,;: ]|\\q?quad\b|~", " "),
    (r"\\(?:diagbox|backslashbox)\{([^{}]*)\}\{([^{}]*)\}", r"\1＼\2"),
    (r"\\(?:bar|overline)\s*(?:\{([A-Za-z])\}|([A-Z]))", "\\1\\2\u0304"),
    (r"\\(?:dot|overline)\{(\d)\}", rf"\1{DOT}"),
    (r"\\overline\{(\d)(\d*\d)\}", rf"\1{DOT}\2{DOT}"),
    (r"([_^])\{(\w+)\}", r"\1\2"),
    (r"\{,\}", ","),
    (r"\\([%{}&_])", r"\1"),
]


def tidy(cell: str) -> str:
    """A cell as it would be printed: without LaTeX, or the spaces and invisible marks that nobody means."""
    if ("\\" in cell or "$" in cell) and len(cell) <= LONGEST_LATEX:
        cell = _MATHS.sub(lambda maths: _typeset(maths[maths.lastindex or 0]), cell)
        if _BARE_LATEX.search(cell):
            cell = _typeset(cell)
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return " ".join(cell.split())


def _typeset(latex: str) -> str:
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    is_formula = FORMULA.search(_FONT.sub(r"\1", latex))
    latex = _FRACTION.sub(_quotient, _FONT.sub(_name if is_formula else r"\1", latex))
    return re.sub(r"\\([A-Za-z]+)", lambda command: SYMBOLS.get(command[1], command[0]), latex)


def _name(font: re.Match[str]) -> str:
    word = font[1].strip()
    if word.lower() in RESERVED:
        return f" {word} "
    return word if not word or is_plain_name(word) else f'"{word}"'


def _quotient(fraction: re.Match[str]) -> str:
    sides = [side.strip("{ }") for side in fraction.groups()]
    # A space keeps the 1 of 1\frac12 from joining the numerator.
    gap = " " if fraction.string[: fraction.start()][-1:].isdigit() else ""
    return gap + "/".join(side if side.isdigit() else f"({side})" for side in sides)


def label_of(cell: str) -> str:
    """A name as the notation would read it: full-width letters and digits are the plain ones."""
    if cell.isascii():
        return cell
    folded = cell.translate(FOLDED)
    return folded if is_plain_name(folded) or folded.replace(".", "").isdecimal() else cell


def is_missing(cell: str, missing: Collection[str] = MISSING) -> bool:
    return cell in missing or bool(_SPREADSHEET_ERROR.fullmatch(cell))
