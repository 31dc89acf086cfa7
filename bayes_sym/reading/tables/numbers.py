"""Numbers as people and programs write them in cells."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ...conversion import numeral
from ...language import InputError, Text
from ...terms.arithmetic import Num, number
from ...terms.numerals import DOT, read_numeral
from ..expressions.constants import constant_value
from ..expressions.resolver import Resolver
from ..names.scope import Scope
from ..syntax.line import FOLDED, Line
from ..syntax.parser import Parser

LONGEST_NUMBER = 200  # characters
STORED_DIGITS = 15  # that a spreadsheet keeps
LARGEST_DENOMINATOR = 10**6  # of a fraction that is recovered from them

_NUMBER = re.compile(
    rf"([+-]?[.,]?\d(?:[\d.,' {DOT}]*[\d{DOT}])?(?:[eE][+-]?\d{{1,3}}(?!\d))?)(?: ?/ ?(\d+)| ?([%‰]))?\.? ?(.*)"
)
_UNIT = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*\.?")
# These change the number, or look like digits, so they cannot be set aside as units.
_NOT_A_UNIT = re.compile(
    r"(?:[kmbeoli]|o+|bn|mn|mio|pct|pc|per|percent\w*|permille|prozent|or|to|and|plus"
    r"|(?:hundred|thousand|million|billion|dozen|lakh|crore)s?"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|[十百千万萬亿億成半多余]|.*(?:以上|以下|左右)",
    re.IGNORECASE,
)
_EITHER_COMMA = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_PLAINLY_DECIMAL = r"[+-]?(?:0{0}\d+|\d+{0}(?:\d\d?|\d{{4,}})) ?%?"


class Figure(NamedTuple):
    value: Num
    unit: str = ""
    is_unrounded: bool = False  # whether the value is the fraction of which the cell has all the stored digits


def read_figure(cell: str, decimal_comma: bool = False) -> Figure | None:
    """The number in a cell, with any unit after it, or None if the cell is not a number."""
    if len(cell) > LONGEST_NUMBER:
        return None
    if cell.isascii() and cell.isdigit():
        return Figure(Num(int(cell)))
    text = cell.translate(FOLDED)
    if len(text) == 1 and "⁄" in (spread := unicodedata.normalize("NFKD", text)):
        text = spread.replace("⁄", "/")
    if not (match := _NUMBER.fullmatch(text)):
        return None
    digits, bottom, scale, unit = match.groups()
    if unit and (not _UNIT.fullmatch(unit) or not unit[0].isalpha() or _NOT_A_UNIT.match(unit)):
        return None
    plain = _with_point(digits, decimal_comma)
    value = None if plain is None else numeral(plain + (f"/{bottom}" if bottom else scale or ""))
    return None if value is None else Figure(value, unit)


def _with_point(digits: str, decimal_comma: bool) -> str | None:
    """The digits with a decimal point and no separators between thousands, which must come in groups of three."""
    whole, point, rest = digits.partition("," if decimal_comma else ".")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*", whole):
        joined = re.sub(r"[.,' ]", "", whole)
        if decimal_comma and not point and whole.count(".") == 1:
            cause = Text("{found} could be {whole} or a decimal", found=digits, whole=joined)
            decimal = digits.replace(".", ",")
            raise InputError(
                cause, Text("in a file with semicolons, write {whole} or {decimal}", whole=joined, decimal=decimal)
            )
        whole = joined
    plain = f"{whole}.{rest}" if point else whole
    return plain if read_numeral(plain) is not None else None


def require_one_kind_of_comma(cells: Collection[str], decimal_comma: bool) -> None:
    """1,250 is read by the file's separator, unless a number beside it is written the other way."""
    if found := next(filter(_EITHER_COMMA.fullmatch, cells), None):
        other_way = re.compile(_PLAINLY_DECIMAL.format(r"\." if decimal_comma else ","))
        if other := next(filter(other_way.fullmatch, cells), None):
            cause = Text(
                "beside {other}, {found} could be {whole} or {decimal}",
                other=other,
                found=found,
                whole=found.replace(",", ""),
                decimal=found.replace(",", "."),
            )
            raise InputError(cause, Text("write decimals with a point, and thousands with no comma"))


def read_amount(cell: str, decimal_comma: bool) -> Figure | None:
    """A count or a probability, which may show its working, as in 20/100 = 0.20. The first side is the value."""
    first, *others = [side.strip() for side in re.split("[=＝≈]", cell)]
    if not others or len(cell) > LONGEST_NUMBER:
        figure = read_figure(cell, decimal_comma)
        return figure and _unrounded(figure)
    if (figure := _read_side(first, decimal_comma)) is None:
        return None
    for side in others:
        if (other := _read_side(re.sub(r" ?(?:\.\.\.|[…⋯]+)", "", side), decimal_comma)) is None:
            return None
        if not _agrees(figure.value.value, other.value):
            cause = Text("{first} is not {second}", first=first, second=side)
            raise InputError(cause, Text("put the exact value first, and any rounded one after it"))
    return figure


def _read_side(text: str, decimal_comma: bool) -> Figure | None:
    if figure := read_figure(text, decimal_comma):
        return figure
    try:
        node = Parser(line := Line(text)).all_as(Parser.sum)
        value = constant_value(Resolver(line, Scope()).numbers.read(node))
    except InputError:
        return None
    return Figure(number(value)) if isinstance(value, Fraction | int) else None


def _agrees(value: Fraction, written: Num) -> bool:
    """Whether a number is the value, or the value rounded or cut off where its decimal ends."""
    if not written.text or DOT in written.text:
        return value == written.value
    last_place = read_numeral(re.sub(r"0(?=[%‰]?$)", "1", re.sub(r"\d", "0", written.text))) or 0
    return value == written.value or -last_place / 2 <= value - written.value < last_place


def _unrounded(figure: Figure) -> Figure:
    """A program writes 1/3 as 0.333333333333333. There is a digit fewer where the last is 0."""
    stored = figure.value.value
    if len(re.sub(r"[eE].*|\D", "", figure.value.text).lstrip("0")) < STORED_DIGITS - 1:
        return figure
    fraction = stored.limit_denominator(LARGEST_DENOMINATOR)
    is_near = 0 < abs(fraction - stored) <= abs(stored) * 5 / 10**STORED_DIGITS
    return Figure(number(fraction), figure.unit, True) if is_near else figure


def unrounding_remarks(unrounded: Mapping[str, Num]) -> list[Text]:
    """The first of the cells that were read so, as an example."""
    return [
        Text(
            "Long decimals were read as the fractions that they round: {digits} as {fraction}.",
            digits=digits,
            fraction=fraction,
        )
        for digits, fraction in list(unrounded.items())[:1]
    ]


def stored_number(value: float) -> str:
    """A number that a spreadsheet stored, at the digits that it keeps."""
    text = str(value) if isinstance(value, int) else f"{value + 0.0:.{STORED_DIGITS}g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-20 < abs(value) < 1e20 else text


def not_a_number(cell: str) -> InputError:
    if re.fullmatch(r"[\d.]*,[\d,.]*%?", cell):
        hint = Text("a comma is a decimal comma in a file with semicolons, and otherwise stands between thousands")
    else:
        hint = Text("write a number such as 20, 0.2, 20% or 1/5, or ? if it is unknown")
    return InputError(Text("{found} is not a number", found=cell[:LONGEST_NUMBER]), hint)


def is_whole(value: Num) -> bool:
    return value.bottom == 1 and not value.text.endswith(("%", "‰"))


def numeric_labels(cells: Sequence[str], decimal_comma: bool) -> list[str] | None:
    """The cells as numerals of the notation, if all of them are plain numbers."""
    require_one_kind_of_comma(cells, decimal_comma)
    if decimal_comma and not any("," in cell for cell in cells):
        # Beside 0.5 or 39.1, the point in 1.234 is a decimal point too.
        decimal_comma = not any(map(re.compile(_PLAINLY_DECIMAL.format(r"\.")).fullmatch, cells))
    found = []
    for cell in cells:
        figure = read_figure(cell, decimal_comma)
        if figure is None or figure.unit:
            return None
        value = figure.value
        if cell.isascii() and cell.isdigit():
            found.append(cell)  # 007 keeps its zeros
        else:
            found.append(value.text or (f"{value.top}/{value.bottom}" if "/" in cell else str(value.top)))
    return found


def magnitude(cell: str, decimal_comma: bool) -> float | None:
    """Roughly the number in a cell, if it holds one. It serves to judge a table's shape, and never in a result."""
    if len(cell) < STORED_DIGITS and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", cell):
        return float(cell)
    for comma in (decimal_comma, not decimal_comma):
        with suppress(InputError):
            if figure := read_amount(cell, comma):
                return roughly(figure.value)
    return None


def roughly(value: Num) -> float:
    return value.top / value.bottom if abs(value.top) < value.bottom * 10**300 else 1e300
