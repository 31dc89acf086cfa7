"""What follows `table:`, `records:` or `network:` on its line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...language import Text
from ...language.errors import write_it_as
from ...problem.spelling import is_plain_name, quoted
from ..syntax.keywords import OPTIONS
from ..syntax.line import Line
from .cells import tidy

FRAME = "<frame>"  # the file of a line that stands for a data frame
TABLE_WORDS = ("sheet", "as", "totals", "transposed", "normalise", "encoding")
RECORDS_WORDS = ("sheet", "weight", "missing", "totals", "transposed", "encoding")
NETWORK_WORDS = ("normalise", "encoding")
_EXAMPLES = {
    "as": "Weather\\Day",
    "totals": "none",
    "weight": "Freq",
    "missing": '"", "-"',
    "sheet": "Sheet2",
    "encoding": "big5",
}
_PIECE = re.compile(r'"(?:[^"]|"")*"|#.*|[(),]|[^\s(),"]+|"')
_NOT = re.compile(rf"^(?:{OPTIONS.pattern('not')})\s+")
_LIST_MARKS = re.compile(r'"[^"]*"|[,，、()（）]')


@dataclass
class Options:
    line: Line
    path: str = ""
    sheet: str | None = None
    encoding: str | None = None
    header: list[tuple[int, str]] | None = None  # the names that follow `as`, with their offsets
    totals: dict[str, bool] | None = field(default_factory=dict)  # what is one and what is not; None for `none`
    normalise: bool = False
    transposed: bool = False
    weight: str | None = None  # empty for `weight none`
    missing: tuple[str, ...] | None = None
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)  # where each option stands on the line

    def take(self, word: str, text: str, start: int = 0) -> None:
        """Set an option from what follows its word."""
        if word == "as":
            self.header = [(start + offset, tidy(name)) for offset, name in cut(text, ",，、", _LIST_MARKS)]
        elif word == "totals" and OPTIONS.english(text) == "none":
            self.totals = None
        elif word == "totals":
            items = [item.strip() for _, item in cut(text, ",，、", _LIST_MARKS)]
            self.totals = {tidy(unquoted(_NOT.sub("", item))): not _NOT.match(item) for item in items}
        elif word == "weight":
            self.weight = "" if OPTIONS.english(text) == "none" else unquoted(text)
        else:
            setattr(self, word or "path", unquoted(text))

    def require_totals_among(self, names: Iterable[str]) -> None:
        if unknown := {name for name, is_total in (self.totals or {}).items() if is_total}.difference(names):
            raise self.line.error(Text("there is no row or column {name}", name=min(unknown)))

    def offer(self, word: str, argument: str = "", flag: str = "") -> str:
        """For a hint: the whole line with this option on it, or for a data frame the keywords to pass."""
        if self.line.file == FRAME:
            value = f"[{argument}]" if word == "missing" else repr(unquoted(argument) if word == "weight" else argument)
            return f"{'header' if word == 'as' else word}={value}{flag and f', {flag}=True'}"
        kept = [self.line.text[start:end].strip() for other, (start, end) in self.spans.items() if other != word]
        return " ".join(filter(None, [*kept, word, argument, flag]))


def unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] in '"“「' and text[-1] in '"”」'
    return text[1:-1].replace('""', '"') if is_quoted else text


def written(name: str) -> str:
    """A name as it must be typed on such a line."""
    is_option = OPTIONS.english(name) in OPTIONS.spellings
    return name if name and is_plain_name(name) and not is_option else quoted(name)


def cut(text: str, separators: str, marks: re.Pattern[str]) -> list[tuple[int, str]]:
    """The pieces between separators, with their offsets. One inside a pair of parentheses separates nothing."""
    cuts, opened = [-1], []
    for mark in marks.finditer(text):
        if mark[0] in "(（":
            opened.append(len(cuts))
        elif mark[0] in ")）":
            del cuts[opened.pop() if opened else len(cuts) :]
        elif mark[0] in separators:
            cuts.append(mark.start())
    return [(start + 1, text[start + 1 : end]) for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def read_options(line: Line, start: int, words: tuple[str, ...]) -> Options:
    options = Options(line)
    known = words if words is NETWORK_WORDS else (*TABLE_WORDS, *RECORDS_WORDS)
    for word, (offset, end), pieces in _clauses(line, start, known):
        if word and (word not in words or word in options.spans):
            hint = Text("the options are {names}, each at most once", names=", ".join(words))
            raise line.error(Text("{found} cannot stand here", found=word), hint, offset)
        begin, end = (pieces[0].start(), pieces[-1].end()) if pieces else (end, end)
        options.spans[word], text = (offset, end), line.text[begin:end]
        if word in ("normalise", "transposed"):
            if pieces:
                raise line.error(Text("{found} cannot stand here", found=text), offset=begin)
            setattr(options, word, True)
        elif word and not pieces:
            hint = write_it_as(f"{word} {_EXAMPLES[word]}")
            raise line.error(Text("{word} is not complete", word=word), hint, offset)
        elif word == "missing":
            options.missing = tuple(unquoted(line.text[slice(*piece.span())]) for piece in pieces if piece[0] != ",")
        else:
            options.take(word, text, begin)
    return options


def _clauses(line: Line, start: int, words: tuple[str, ...]) -> list[tuple[str, tuple[int, int], list[re.Match[str]]]]:
    """Each option's word, where that stands, and its pieces. The first, with no word, is the path."""
    clauses: list[tuple[str, tuple[int, int], list[re.Match[str]]]] = [("", (0, start), [])]
    pieces = [piece for piece in _PIECE.finditer(line.folded, start) if piece[0][0] != "#"]
    depth = 0
    for piece, after in zip(pieces, [*pieces[1:], None], strict=False):
        if piece[0] == '"':
            raise line.error(Text("this quotation mark is never closed"), offset=piece.start())
        depth += (piece[0] == "(") - (piece[0] == ")")
        word = OPTIONS.english(piece[0])
        open_word, _, taken = clauses[-1]
        # An option's own argument, or a name in a list, may be spelled like an option.
        is_argument = (open_word in _EXAMPLES and not taken) or (
            (taken and OPTIONS.english(taken[-1][0]) in (",", "\\", "not")) or (after and after[0] in (",", "\\"))
        )
        if word in words and depth <= 0 and not is_argument:
            clauses.append((word, piece.span(), []))
        else:
            taken.append(piece)
    return clauses
