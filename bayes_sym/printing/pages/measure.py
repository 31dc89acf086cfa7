"""How wide text is: in a terminal's columns, and in ems of a book face."""

import unicodedata
from collections.abc import Sequence

# Computer Modern's widths, rounded up.
_NARROW = {**dict.fromkeys("ijl.,:;!'|[]", 0.3), **dict.fromkeys(" fI-", 0.36), **dict.fromkeys("rst()", 0.4)}
_EMS = {**dict.fromkeys("abdghknopquvxy", 0.54), **dict.fromkeys("cez", 0.45), **dict.fromkeys("0123456789/", 0.5)}
_EMS |= {**_NARROW, "w": 0.73, "m": 0.84, "%": 0.84, "M": 0.95, "W": 1.05, "…": 1.2}


def columns(text: str) -> int:
    """Two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def ems(text: str) -> float:
    return sum(_EMS.get(character) or (0.0, 0.78, 1.0)[columns(character)] for character in text)


def widest_cell(widths: Sequence[float], room: float, gap: float, least: float) -> float:
    """The width at which to wrap the cells of a table's widest columns, so that the table fits."""
    left = room - gap * len(widths)
    for done, width in enumerate(sorted(widths)):
        if width > (share := left / (len(widths) - done)):
            return max(share, least)
        left -= width
    return room
