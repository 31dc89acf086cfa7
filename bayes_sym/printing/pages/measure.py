"""How wide text is: in a terminal's columns, and in ems of a book face."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...language.maths import COMPARISON, Maths
from ...language.symbols import SPACES

# Computer Modern's widths, rounded up.
_NARROW = {**dict.fromkeys("ijl.,:;!'|[]", 0.3), **dict.fromkeys(" fI-", 0.36), **dict.fromkeys("rst()", 0.4)}
_EMS = {**dict.fromkeys("abdghknopquvxy", 0.54), **dict.fromkeys("cez", 0.45), **dict.fromkeys("0123456789/", 0.5)}
_EMS |= {**_NARROW, "w": 0.73, "m": 0.84, "%": 0.84, "M": 0.95, "W": 1.05, "…": 1.2}
_SYMBOL_EMS = {",": 0.47, "-": 0.78, ":": 0.86, "=": 1.35}


def columns(text: str) -> int:
    """Two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


@lru_cache(4096)
def ems(text: str) -> float:
    return sum(_EMS.get(character) or (0.0, 0.78, 1.0)[columns(character)] for character in text)


def maths_ems(maths: Maths) -> float:
    """About how wide a displayed formula is. It errs on the wide side."""
    kind, text, parts, _, level = maths
    match kind:
        case "row":
            return sum(map(maths_ems, parts))
        case "symbol":
            return 1.7 if maths.is_large else _SYMBOL_EMS.get(text) or ems(text)
        case "sign":
            return 0.85 if text == "∣" else 1.35 if level == COMPARISON else 1.25
        case "space":
            return SPACES[text] if text else 0
        case "connective":
            return ems(text) + 0.7
        case "group":
            return maths_ems(parts[1])
    widths = list(map(maths_ems, parts))
    match kind:
        case "fraction" | "binomial":
            return max(widths) + (1.6 if kind == "binomial" else 0.25)
        case "script":
            return widths[0] + 0.8 * max(widths[1:]) + 0.05
        case "fenced":
            return sum(widths) + parts[1].is_tall
        case "root" | "sized":
            return sum(widths) + 1
    return sum(widths) if parts else ems(text)


def maths_height(maths: Maths) -> float:
    """About how high a displayed formula is, in ems."""
    heights = list(map(maths_height, maths.parts))
    if maths.kind in ("fraction", "binomial"):
        return min(sum(heights), 4) + 0.2
    if maths.kind == "script" and maths.parts[0].is_large:
        return 3.2
    return max(heights, default=1.1) + 0.15 * (maths.kind in ("script", "accent", "root"))


def inline_ems(pieces: Iterable[str | Maths]) -> float:
    return sum(ems(piece) if isinstance(piece, str) else maths_ems(piece) for piece in pieces)


def widest_cell(widths: Sequence[float], room: float, gap: float, least: float) -> float:
    """The width at which to wrap the cells of a table's widest columns, so that the table fits."""
    left = room - gap * len(widths)
    for done, width in enumerate(sorted(widths)):
        if width > (share := left / (len(widths) - done)):
            return max(share, least)
        left -= width
    return room
