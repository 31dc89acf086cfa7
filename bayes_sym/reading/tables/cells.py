"""What the text of one cell means: a number as people write it, a label, or a word for a total."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ...language import InputError, Text
from ...terms.conversion import numeral
from ...terms.numerals import read_numeral
from ...terms.quantities import Num
from ...terms.spelling import is_plain_name
from ..line import FOLDED

LONGEST_NUMBER = 200  # characters
UNKNOWN = ("", "?", "？")
MISSING = ("", "NA", "N/A", "NaN", "?")
TOTALS = frozenset({"total", "totals", "grand total", "sum", "all", "合计", "总计", "合計", "總計"})

_MATHS = re.compile(r"\$([^$]+)\$|\\\((.+)\\\)")
_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_NUMBER = re.compile(r"([+-]?[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][+-]?\d{1,3}(?!\d))?)(?: ?/ ?(\d+)| ?([%‰]))?\.?( ?)(.*)")
_UNIT = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*\.?")
# These change the number, or look like digits, so they cannot be set aside as units.
_NOT_A_UNIT = re.compile(
    r"(?:[kmbeoli]|o+|bn|mn|mio|pct|pc|per|percent\w*|permille|prozent|(?:hundred|thousand|million|billion|dozen|lakh|crore)s?|or|to|and|plus"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|[十百千万萬亿億成半多余]|.*(?:以上|以下|左右)",
    re.IGNORECASE,
)


class Figure(NamedTuple):
    value: Num
    unit: str = ""


def is_total(label: str) -> bool:
    return label.casefold().rstrip(":：") in TOTALS or label.replace(" ", "") in TOTALS


def _with_point(digits: str, decimal_comma: bool) -> str | None:
    """The digits with a decimal point and no separators between thousands, which must come in groups of three."""
    whole, point, rest = digits.partition("," if decimal_comma else ".")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*", whole):
        if decimal_comma and not point and whole.count(".") == 1:
            cause = Text("{found} could be {whole} or a decimal", found=digits, whole=digits.replace(".", ""))
            hint = Text(
                "in a file with semicolons, write {whole} or {decimal}",
                whole=digits.replace(".", ""),
                decimal=digits.replace(".", ","),
            )
            raise InputError(cause, hint)
        whole = re.sub(r"[.,' ]", "", whole)
    plain = f"{whole}.{rest}" if point else whole
    return plain if read_numeral(plain) is not None else None


def read_figure(cell: str, decimal_comma: bool) -> Figure | None:
    """The number in a cell, with any unit after it, or None if the cell is not a number."""
    if len(cell) > LONGEST_NUMBER:
        return None
    if cell.isascii() and cell.isdigit():
        return Figure(Num(int(cell)))
    text = cell.translate(FOLDED)
    if maths := _MATHS.fullmatch(text):
        text = _FRACTION.sub(r"\1/\2", (maths[1] or maths[2]).strip().replace("\\%", "%"))
    if len(text) == 1 and "⁄" in (spread := unicodedata.normalize("NFKD", text)):
        text = spread.replace("⁄", "/")
    if not (match := _NUMBER.fullmatch(text)):
        return None
    digits, bottom, scale, _, unit = match.groups()
    if unit and (not _UNIT.fullmatch(unit) or not unit[0].isalpha() or _NOT_A_UNIT.match(unit)):
        return None
    plain = _with_point(digits, decimal_comma)
    value = None if plain is None else numeral(plain + (f"/{bottom}" if bottom else scale or ""))
    return None if value is None else Figure(value, unit)


def stored_number(value: float) -> str:
    """A number that a program stored, at the 15 significant digits that a spreadsheet keeps."""
    text = str(value) if isinstance(value, int) else f"{value + 0.0:.15g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-20 < abs(value) < 1e20 else text


def not_a_number(cell: str) -> InputError:
    if re.fullmatch(r"[\d.]*,[\d,.]*%?", cell):
        hint = Text("a comma is a decimal comma in a file with semicolons, and otherwise stands between thousands")
    else:
        hint = Text("write a number such as 20, 0.2, 20% or 1/5, or ? if it is unknown")
    return InputError(Text("{found} is not a number", found=cell[:LONGEST_NUMBER]), hint)


def label_of(cell: str) -> str:
    """A name as the notation would read it: full-width letters and digits are the plain ones."""
    if cell.isascii():
        return cell
    folded = cell.translate(FOLDED)
    return folded if is_plain_name(folded) or folded.replace(".", "").isdecimal() else cell


def numeric_labels(cells: Sequence[str], decimal_comma: bool) -> list[str] | None:
    """The cells as numerals of the notation, if all of them are plain numbers."""
    found = []
    if decimal_comma and not any("," in cell for cell in cells):
        # Beside 0.5 or 39.1, the point in 1.234 is a decimal point too.
        decimal_comma = not any(re.fullmatch(r"[+-]?(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))", cell) for cell in cells)
    for cell in cells:
        figure = read_figure(cell, decimal_comma)
        if figure is None or figure.unit:
            return None
        value = figure.value
        is_code = cell.isascii() and cell.isdigit()  # 007 keeps its noughts
        found.append(
            cell if is_code else value.text or (f"{value.top}/{value.bottom}" if "/" in cell else str(value.top))
        )
    return found
