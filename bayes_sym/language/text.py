"""A sentence with holes. Its English template is also its key in the catalogue of each other language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from .characters import CHINESE

LANGUAGES = ("en", "zh")


class Text:
    """A hole takes a term, a user's string, a whole number, another `Text` or a `Joined`."""

    def __init__(self, template: str, /, **holes: Any) -> None:
        self.template = template
        self.holes = holes

    @classmethod
    def filled(cls, template: str, holes: Mapping[str, Any]) -> "Text":
        """The sentence of another `Text`, with other things in its holes."""
        return cls(template, **holes)

    def pieces(self, lang: str, is_on_page: bool = False) -> Iterator[Any]:
        """The strings and terms of the sentence, in order."""
        for literal, hole in _parsed(self.template, lang, is_on_page):
            if literal:
                yield literal
            if hole is not None:
                yield from pieces(self.holes[hole], lang, is_on_page)

    def plain(self, lang: str = "en") -> str:
        return "".join(map(str, self.pieces(lang)))

    def __str__(self) -> str:
        return self.plain()

    def __repr__(self) -> str:
        return f"Text({self.plain()!r})"


class Joined:
    """A list in a sentence: "a, b and c"."""

    def __init__(self, items: Iterable[Any], last: Text | None = None) -> None:
        self.items = list(items)
        self.last = last or Text(" and ")

    def pieces(self, lang: str, is_on_page: bool = False) -> Iterator[Any]:
        for position, item in enumerate(self.items):
            if position:
                yield from (self.last if position == len(self.items) - 1 else Text(", ")).pieces(lang, is_on_page)
            yield from pieces(item, lang, is_on_page)


class Run:
    """Pieces one after another, as in a user's note."""

    def __init__(self, *items: Any) -> None:
        self.items = items

    def pieces(self, lang: str, is_on_page: bool = False) -> Iterator[Any]:
        for item in self.items:
            yield from pieces(item, lang, is_on_page)


def pieces(item: Any, lang: str, is_on_page: bool = False) -> Iterator[Any]:
    if isinstance(item, Text | Joined | Run):
        yield from item.pieces(lang, is_on_page)
    else:
        yield str(item) if isinstance(item, int) else item


@cache
def _parsed(template: str, lang: str, is_on_page: bool) -> list[tuple[str, str | None]]:
    """A message sets what was typed apart with spaces, but a Chinese page has none beside its characters."""
    sentence = translate(template, lang)
    if is_on_page and not sentence.isascii():
        sentence = re.sub(f"(?<={CHINESE}) | (?={CHINESE})", "", sentence)
    return [(literal, hole) for literal, hole, _, _ in Formatter().parse(sentence)]


def translate(template: str, lang: str) -> str:
    return template if lang == "en" else catalogue(lang).get(template, template)


@cache
def catalogue(lang: str) -> dict[str, str]:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    import tomllib  # English needs no catalogue, and so not this import

    files = sorted((Path(__file__).parent / lang).glob("*.toml"))
    return tomllib.loads("".join(file.read_text(encoding="utf-8") for file in files))
