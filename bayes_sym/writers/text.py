"""Plain text, aligned for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from ..document.model import Block, Document, Formula, Formulas, Grid, Heading, Inline, Paragraph
from ..language.text import pieces
from ..terms.base import Term
from ..terms.notation import Notation

FORMULA_WIDTH = 72
REASON_GAP = 4


def width(text: str) -> int:
    """Columns in a terminal: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def write(document: Document) -> str:
    lang = document.options.lang
    chunks = [f"{document.title}\n{'=' * width(document.title)}"] if document.title else []
    chunks += ("\n".join(line.rstrip() for line in _block(block, lang)) for block in document.blocks)
    return "\n\n".join(filter(None, chunks)) + "\n"


def inline(item: Inline, notation: Notation, lang: str) -> str:
    return "".join(notation.show(piece) if isinstance(piece, Term) else piece for piece in pieces(item, lang))


def _block(block: Block, lang: str) -> Iterator[str]:
    notation = Notation(block.spelling, elide=True)
    match block:
        case Heading(level, text):
            yield (heading := inline(text, notation, lang))
            yield "=-"[level - 1] * min(width(heading), FORMULA_WIDTH)
        case Paragraph(text):
            yield inline(text, notation, lang)
        case Formulas(lines):
            yield from _formulas(lines, notation, lang)
        case Grid(heads, rows, foot):
            table = [[inline(cell, notation, lang) for cell in row] for row in (heads, *rows, foot) if row]
            widths = [max(map(width, column)) for column in zip(*table, strict=True)]
            printed = ["   ".join(map(pad, row, widths)) for row in table]
            rule = "   ".join("-" * columns for columns in widths)
            yield from [printed[0], rule, *printed[1 : len(rows) + 1], *([rule, printed[-1]] if foot else [])]


def _formulas(lines: Sequence[Formula], notation: Notation, lang: str) -> Iterator[str]:
    labels = max((width(line.label) + 1 for line in lines if line.label), default=0)
    printed: list[tuple[list[str], str]] = []
    indent = 0
    for line in lines:
        start = pad(line.label, labels) + notation.show(line.left) if line.left is not None else " " * indent
        # A long left side would push the whole chain to the right.
        indent = width(start) if width(start) <= FORMULA_WIDTH // 2 else labels + 3
        rows = [start]
        if line.right is not None:
            first, *rest = notation.pieces(line.right)
            if width(start) > indent and width(start + first) > FORMULA_WIDTH:
                rows.append(" " * indent)
            rows[-1] += f" {notation.SIGNS.get(line.sign, line.sign)} {first}"
            if line.also:
                rest.append(f" {line.also[0]} {notation.show(line.also[1])}")
            for piece in rest:
                if width(rows[-1] + piece) > FORMULA_WIDTH:
                    rows.append(" " * (indent + 2))
                rows[-1] += piece
        printed.append((rows, inline(line.reason, notation, lang) if line.reason else ""))
    column = min(max((width(row) for rows, _ in printed for row in rows), default=0), FORMULA_WIDTH)
    for rows, reason in printed:
        yield from rows[:-1]
        yield pad(rows[-1], column) + " " * REASON_GAP + reason
