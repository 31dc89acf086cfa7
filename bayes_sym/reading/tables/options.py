"""What follows `table:` or `records:` on its line."""

import re
from dataclasses import dataclass

from ...language import Text
from ...terms.spelling import is_plain_name
from ..line import Line

TABLE_WORDS = ("sheet", "as", "totals", "transposed", "normalise")
RECORDS_WORDS = ("sheet", "weight", "missing", "totals", "transposed")
_QUOTED = r'"(?:[^"]|"")*"'
_PIECE = re.compile(rf'{_QUOTED}|#.*|[(),]|[^\s(),"]+|"')
_SPELLINGS = {"normalize": "normalise"}


@dataclass
class Options:
    path: str = ""
    sheet: str | None = None
    header: str | None = None  # what follows `as`
    header_start: int = 0
    has_totals: bool = True
    normalise: bool = False
    transposed: bool = False
    weight: str | None = None  # empty for `weight none`
    missing: tuple[str, ...] | None = None


def unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] in '"“「' and text[-1] in '"”」'
    return text[1:-1].replace('""', '"') if is_quoted else text


def written(name: str) -> str:
    return name if is_plain_name(name) else '"{}"'.format(name.replace('"', '""'))


def read_options(line: Line, start: int, words: tuple[str, ...]) -> Options:
    options, seen = Options(), set()
    for word, offset, pieces in _clauses(line, start):
        text = line.text[pieces[0].start() : pieces[-1].end()] if pieces else ""
        if word and (word not in words or word in seen):
            hint = Text("the options are {names}, each at most once", names=", ".join(words))
            raise line.error(Text("{found} cannot stand here", found=word), hint, offset)
        seen.add(word)
        if word in ("normalise", "transposed"):
            if pieces:
                raise line.error(Text("{found} cannot stand here", found=text), offset=pieces[0].start())
            setattr(options, word, True)
        elif not word:
            options.path = unquoted(text)
        elif not pieces or (word == "totals" and text.lower() != "none"):
            raise line.error(Text("{word} is not complete", word=word), _example(word), offset)
        elif word == "as":
            options.header, options.header_start = text, pieces[0].start()
        elif word == "missing":
            listed = [line.text[piece.start() : piece.end()] for piece in pieces if piece[0] != ","]
            options.missing = tuple(map(unquoted, listed))
        elif word == "totals":
            options.has_totals = False
        elif word == "weight":
            options.weight = "" if text.lower() == "none" else unquoted(text)
        else:
            options.sheet = unquoted(text)
    return options


def _example(word: str) -> Text:
    examples = {"as": "Weather\\Day", "totals": "none", "weight": "Freq", "missing": '"", "-"', "sheet": "Sheet2"}
    return Text("write it as {example}", example=f"{word} {examples[word]}")


def _clauses(line: Line, start: int) -> list[tuple[str, int, list[re.Match[str]]]]:
    """Each option's word, offset and pieces. The first, with no word, is the path."""
    clauses: list[tuple[str, int, list[re.Match[str]]]] = [("", start, [])]
    pieces = [piece for piece in _PIECE.finditer(line.folded, start) if piece[0][0] != "#"]
    depth = 0
    for piece, after in zip(pieces, [*pieces[1:], None], strict=False):
        if piece[0] == '"':
            raise line.error(Text("this quotation mark is never closed"), offset=piece.start())
        depth += (piece[0] == "(") - (piece[0] == ")")
        word = _SPELLINGS.get(piece[0].lower(), piece[0].lower())
        open_word, _, taken = clauses[-1]
        # An option's own argument, or a name in a list, may be spelled like an option.
        is_argument = (open_word in ("as", "sheet", "weight", "missing") and not taken) or (
            (taken and taken[-1][0] in (",", "\\")) or (after and after[0] in (",", "\\"))
        )
        if word in (*TABLE_WORDS, *RECORDS_WORDS) and depth <= 0 and not is_argument:
            clauses.append((word, piece.start(), []))
        else:
            taken.append(piece)
    return clauses
