"""Numbers as people spell them. Each becomes the one spelling that `read_numeral` takes."""

import re

from ...problem.spelling import LOWERED, RAISED
from ...terms.numerals import CUT_OFF, DOT, read_numeral

_ACCENT = r"\\(?:overline|bar|dot)\s?(?:\{[0-9]+\}|[0-9])"
_MARKED = rf"(?:{_ACCENT}|[0-9][{DOT}\u0304\u0305˙])"
_DOTS = r"\s?(?:[…⋯]+|\.{3,}+|\\[lc]?dots|\{\\dots\})(?![0-9])"
_SCALE = r"(?:\s?(?:\\?%|‰|\\text\{‰\}))?"
UNENDING = rf"[0-9]*+\.(?:(?:[0-9]*?{_MARKED})++{_SCALE}|[0-9]++(?:{_DOTS}{_SCALE}|%{_DOTS}))"

_LETTER = r"(?:[CAP]|\\(?:mathrm|text)\{[CAP]\})"
_INDEX = r"(?:[0-9]+|(?!c)[a-z]|\{(?!c\})[^{}]+\})"
_BELOW, _ABOVE = rf"(?:_{_INDEX}|[{LOWERED}]+)", rf"(?:\^{_INDEX}|[{RAISED}]+)"
# Each has the total, the letter and the number chosen, in some order.
_COUNTINGS = (
    rf"(?P<letter>{_LETTER})(?P<total>{_BELOW}|[0-9]+)(?P<chosen>{_ABOVE})",
    rf"(?P<letter>{_LETTER})(?P<chosen>{_ABOVE})(?P<total>{_BELOW})",
    rf"(?P<total>[0-9]+|(?:\{{\}})?(?:{_BELOW}|{_ABOVE}))(?P<letter>{_LETTER})(?P<chosen>[0-9]+|{_BELOW})(?![0-9^{RAISED}])",
)


def unending(typed: str) -> str | None:
    """A decimal that recurs, with a dot over each end of its period, or one that was cut off."""
    text = re.sub(_ACCENT, lambda accent: "".join(digit + DOT for digit in accent[0] if digit.isdigit()), typed)
    text = re.sub("[\u0304\u0305˙]", DOT, text)
    scale = "".join(sign for sign in "%‰" if sign in text)
    digits = re.sub(rf"[^0-9.{DOT}]|\.{{3,}}", "", text)
    if DOT not in digits:
        if scale:
            whole, _, places = digits.partition(".")
            shift = 2 if scale == "%" else 3
            digits = f"{whole[:-shift] or 0}.{whole.zfill(shift)[-shift:]}{places}"
        return digits + CUT_OFF
    first, last = digits.index(DOT) + 1, digits.rindex(DOT)
    text = digits[:first] + digits[first:last].replace(DOT, "") + (DOT if last >= first else "") + scale
    return text if read_numeral(text) is not None else None


def counting_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """`C_5^2`, `C₅²`, `C^2_5`, `5C2` or `⁵C₂`, and the same with A or P."""
    matches = (re.compile(pattern).match(text, start, end) for pattern in _COUNTINGS)
    return next(filter(None, matches), None)
