"""A file's bytes as text and lines. Every reader of files comes through here."""

import re
from pathlib import Path
from typing import NamedTuple

from ..language import InputError, Place, Text
from ..language.errors import cannot_read
from ..terms import limits
from .syntax.line import Line

# What Windows, Excel and WPS write in English and Chinese. With more to choose from, a short file is guessed wrongly.
_GUESSED = ("utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")


class Decoded(NamedTuple):
    """`encoding` is a codec's name, in capitals."""

    text: str
    encoding: str


def decode(data: bytes, file: str, encoding: str | None = None) -> Decoded:
    """The text without a byte-order mark. `encoding` is for a file whose encoding the user has named."""
    name = encoding.upper() if encoding else encoding_of(data)
    try:
        text = data.decode(name)
    except UnicodeError as error:
        raise not_text_in(name, Place(file, data.count(b"\n", 0, getattr(error, "start", 0)) + 1)) from None
    except (LookupError, ValueError):
        raise InputError(Text("there is no encoding {name}", name=encoding)) from None
    return Decoded(text.removeprefix("\ufeff"), name)


def encoding_of(data: bytes) -> str:
    """Valid UTF-8 is never left to a guess: chardet takes some of it for binary, and needs 60 ms to start."""
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "UTF-8"
    import chardet

    guess = chardet.detect(data, max_bytes=len(data), include_encodings=_GUESSED, no_match_encoding=None)
    return (guess["encoding"] or "utf-8").upper().removesuffix("-SIG")


def not_text_in(encoding: str, place: Place) -> InputError:
    cause = Text("this file is not text in {encoding}", encoding=encoding)
    return InputError(cause, Text("save it again with the encoding UTF-8"), place)


def text_of(data: bytes, file: str) -> str:
    """The text of a problem file or an answer file."""
    if len(data) > limits.FILE_BYTES:
        hint = Text("the limit is {limit} bytes; put data in a file for records:", limit=limits.FILE_BYTES)
        raise InputError(Text("this file is too large"), hint, Place(file))
    return decode(data, file).text


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return text_of(file.read(limits.FILE_BYTES + 1), str(path))
    except OSError as error:
        raise cannot_read(path, error) from None


def lines_of(text: str, file: str, folder: Path | None) -> list[Line]:
    return [Line(line, file, number, folder) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1)]
