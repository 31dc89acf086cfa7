"""The one error that bad input raises."""

import errno
from collections.abc import Iterable
from typing import NamedTuple

from .text import Text


class Place(NamedTuple):
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class InputError(ValueError):
    """Input that cannot be read, with its place, its cause and a hint."""

    def __init__(self, cause: Text, hint: Text | None = None, place: Place | None = None) -> None:
        super().__init__(cause, hint, place)
        self.cause = cause
        self.hint = hint
        self.place = place

    def at(self, place: Place | None) -> "InputError":
        """The same error, placed if it has no place yet."""
        self.place = self.place or place
        return self

    def message(self, lang: str = "en") -> str:
        lines = [f"{self.place}: {self.cause.plain(lang)}" if self.place else self.cause.plain(lang)]
        if self.hint:
            lines.append("  " + Text("hint: {hint}", hint=self.hint).plain(lang))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.message()


_SYSTEM_REASONS = {
    errno.ENOENT: Text("there is no such file or folder"),
    errno.EACCES: Text("permission is denied"),
    errno.EISDIR: Text("it is a folder"),
    errno.ENOSPC: Text("the disk is full"),
}


def system_reason(error: OSError) -> Text | str:
    return _SYSTEM_REASONS.get(error.errno or 0) or error.strerror or str(error)


def cannot_read(file: object, error: OSError) -> InputError:
    return InputError(Text("this file cannot be read: {why}", why=system_reason(error)), place=Place(str(file)))


def cannot_write(file: object, error: OSError) -> InputError:
    return InputError(Text("this file cannot be written: {why}", why=system_reason(error)), place=Place(str(file)))


# Hints


def choices_are(names: Iterable[object]) -> Text:
    return Text("the choices are {names}", names=", ".join(map(str, names)))


def write_it_as(example: object) -> Text:
    return Text("write it as {example}", example=example)


def the_limit_is(limit: int) -> Text:
    return Text("the limit is {limit}", limit=limit)


def write_either(first: str, second: str) -> Text:
    return Text("write `{first}` or `{second}`", first=first, second=second)
