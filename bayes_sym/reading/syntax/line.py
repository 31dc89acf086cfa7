"""A line of input, and errors that point into it."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from ...language import InputError, Place, Text
from ...language.errors import choices_are, write_either

# One character for one, so that columns stay put. NFKC would also turn Aᶜ into Ac and p² into p2.
FOLDED = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
        # The bold and italic letters that come with a formula from Word.
        **{chr(0x1D400 + at): letter for at, letter in enumerate((ascii_uppercase + ascii_lowercase) * 3)},
        **dict.fromkeys("\u3000\u00a0\u2009\u202f\u200b\ufeff\t\u2061\u2062", " "),
        **dict.fromkeys("“”„「」", '"'),
        **dict.fromkeys("’′", "'"),
        **dict.fromkeys("−–‐‑", "-"),
        **dict.fromkeys("∣│丨", "|"),
        **{"、": ",", "【": "[", "】": "]", "∑": "Σ", "∖": "\\", "∗": "*", "⋅": "·", "∙": "·", "⩽": "≤", "⩾": "≥"},
        **{"ℎ": "h", "∶": ":", "∕": "/", "⁄": "/", "⋃": "∪", "⋂": "∩", "≦": "≤", "≧": "≥", "〔": "[", "〕": "]"},
    }
)


@lru_cache(4)
def _folded(text: str) -> str:
    return text.translate(FOLDED)


class Line(NamedTuple):
    """`folder` is where the paths on the line start from. With none, the line may read no file."""

    text: str
    file: str = "<input>"
    number: int = 1
    folder: Path | None = None
    indent: int = 0  # for one of several statements on a line, where it starts
    keyword: str | None = None  # for such a statement, its keyword or "", once the line has been cut up

    @property
    def folded(self) -> str:
        return _folded(self.text)

    def place(self, offset: int | None = None) -> Place:
        start = len(self.text) - len(self.text.lstrip()) if offset is None else offset
        return Place(self.file, self.number, self.indent + start + 1)

    def error(self, cause: Text, hint: Text | None = None, offset: int | None = None) -> InputError:
        return InputError(cause, hint, self.place(offset))

    def two_readings(self, start: int, cause: Text, first: str, second: str) -> InputError:
        """`first` and `second` each say one of them, in place of the text that `cause` quotes."""
        return self.error(cause, write_either(first, second), start)


class placed:
    """Gives an error with no place one on this line. A generator would cost four times as much."""

    def __init__(self, line: Line, offset: int | None = None) -> None:
        self.line, self.offset = line, offset

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, InputError):
            error.at(self.line.place(self.offset))


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The name that was most likely meant."""
    by_lower = {other.lower(): other for other in names if other != name}
    close = get_close_matches(name.lower(), by_lower, 1, 0.5)
    return by_lower[close[0]] if close else None


def suggestion(name: str, names: Iterable[str]) -> Text | None:
    listed = list(names)
    if meant := nearest(name, listed):
        return Text("did you mean {name}?", name=meant)
    return choices_are(listed[:20]) if listed else None


def not_a_value(label: str, name: object, values: Iterable[str]) -> InputError:
    return InputError(Text("{value} is not a value of {name}", value=label, name=name), suggestion(label, values))
