"""Plain text, aligned for a terminal."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from ...language.characters import HAN, for_a_terminal
from ...language.maths import Maths
from ...language.text import pieces
from ..formulas.base import SIGNS
from ..formulas.notation import Notation
from ..pages.measure import columns, widest_cell
from ..pages.model import Block, Document, Drawing, Formula, Formulas, Gap, Grid, Heading, Inline, Outline, Paragraph
from .breaking import FormulaLine, broken

PAGE_WIDTH = 100
FORMULA_WIDTH = 72
REASON_GAP = 4
NARROWEST_CELL = 24
# Chinese breaks between any two characters, but no line starts with a stop.
_WORD = re.compile(rf"\s*(?:[{HAN}][，。、；：？！）”]*|[^\s{HAN}]+)")
_GLUE = "\ue000"


def write(document: Document) -> str:
    chunks = (block_text(block, notation) for block, notation in document.with_notation())
    return "\n\n".join(filter(None, chunks)) + "\n"


def block_text(block: Block, notation: Notation) -> str:
    return for_a_terminal("\n".join(line.rstrip() for line in _block(block, notation)))


def _pad(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def _wrapped(item: Inline, notation: Notation, room: int) -> list[str]:
    """Lines of a sentence, which keep each short formula whole."""
    if columns(whole := notation.plain(item)) <= room:
        return [whole]
    texts = ((piece, True) if isinstance(piece, str) else (piece.typed, False) for piece in notation.pieces(item))
    glued = "".join(text if is_prose or len(text) > room else text.replace(" ", _GLUE) for text, is_prose in texts)
    lines = [""]
    for word in _WORD.findall(glued):
        if lines[-1] and columns(lines[-1] + word) > room:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return [line.replace(_GLUE, " ") for line in lines]


def _block(block: Block, notation: Notation) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield from (lines := _wrapped(text, notation, PAGE_WIDTH))
            yield "==-"[level] * max(map(columns, lines))
        case Paragraph(text):
            yield from _wrapped(text, notation, PAGE_WIDTH)
        case Formulas(lines):
            yield from _formulas(lines, notation)
        case Grid():
            yield from _table(block, notation)
        case Outline(rows):
            yield from _aligned(rows, notation)[0]
        case Drawing():
            yield "\n\n".join(block_text(each, notation) for each in block.plain)
        case Gap(lines):
            yield from [""] * (lines // 2)


def _table(grid: Grid, notation: Notation) -> list[str]:
    sections = [section for section in ([grid.heads], grid.rows, [grid.foot]) if any(section)]
    printed, widths = _aligned([row for section in sections for row in section], notation)
    if sum(widths) + 3 * len(widths) > PAGE_WIDTH:
        if grid.heads:
            split = zip(*(halves(head, notation.lang) for head in grid.heads), strict=True)
            sections[0] = [line for line in split if any(cell != "" for cell in line)]
        widths = _aligned([row for section in sections for row in section], notation)[1]
        room = int(widest_cell(widths, PAGE_WIDTH, 3, NARROWEST_CELL))
        sections = [
            [
                line
                for row in section
                for line in zip_longest(*(_wrapped(cell, notation, room) for cell in row), fillvalue="")
            ]
            for section in sections
        ]
        printed, widths = _aligned([row for section in sections for row in section], notation)
    for end in reversed(list(accumulate(map(len, sections[:-1])))):
        printed.insert(end, "   ".join("-" * width for width in widths))
    return printed


def halves(head: Inline, lang: str) -> tuple[Inline, Inline]:
    """A head such as "prior P(A)", as its word above its formula."""
    found = list(pieces(head, lang))
    return (found[0].strip(), found[1]) if len(found) == 2 and isinstance(found[0], str) else ("", head)


def _aligned(rows: Sequence[Sequence[Inline]], notation: Notation) -> tuple[list[str], list[int]]:
    table = [[notation.plain(cell) for cell in row] for row in rows]
    widths = [max(columns(row[at]) for row in table if at < len(row)) for at in range(max(map(len, table)))]
    return ["   ".join(map(_pad, row, widths)) for row in table], widths


def _broken(formula: Maths, room: int) -> list[FormulaLine]:
    return broken(formula, room, 2, is_typed=True)


def _continued(piece: FormulaLine) -> str:
    typed = piece.maths.typed
    return "  " * piece.depth + (typed if typed[0] == " " else " " + typed)


def _awkwardness(lines: Sequence[FormulaLine]) -> int:
    return sum(5 if line.splits_term else 2 for line in lines)


def _formulas(lines: Sequence[Formula], notation: Notation) -> Iterator[str]:
    labels = [notation.plain(line.label) if line.label else "" for line in lines]
    margin = max(columns(label) + (label[-1:] not in "：") for label in labels)
    printed: list[tuple[list[str], Inline | None]] = []
    indent, hanging = 0, margin + 3
    for line, label in zip(lines, labels, strict=True):
        right = line.right_side(notation)
        rows = [" " * indent]
        if line.left is not None:
            first, *rest = _broken(notation.tree(line.left), FORMULA_WIDTH - margin)
            rows = [_pad(label, margin) + first.maths.typed, *(" " * margin + _continued(piece) for piece in rest)]
            # A long left side would push the whole chain to the right, so it may get a line of its own.
            indent = columns(rows[0])
            beside, below = (_broken(right, FORMULA_WIDTH - start - 3) for start in (indent, hanging))
            is_cramped = indent > FORMULA_WIDTH // 2 or _awkwardness(beside) > _awkwardness(below) + 2
            if rest or is_cramped:
                fits = columns(rows[-1] + right.typed) + 3 <= FORMULA_WIDTH
                indent = indent if fits and not rest and indent <= 2 * FORMULA_WIDTH // 3 else hanging
                if right.typed and not fits:
                    rows.append(" " * indent)
        if right.typed:
            first, *rest = _broken(right, FORMULA_WIDTH - indent - 3)
            rows[-1] += SIGNS[line.sign].typed + first.maths.typed
            rows += (" " * indent + _continued(piece) for piece in rest)
        printed.append((rows, line.reason))
    widest = max(columns(row) for rows, _ in printed for row in rows)
    column = min(widest, FORMULA_WIDTH) + REASON_GAP
    for rows, reason in printed:
        words = _wrapped(reason, notation, max(PAGE_WIDTH - column, 40)) if reason else []
        # A reason ends beside the last row, or starts beside the first.
        for row, said in zip_longest(rows, [""] * (len(rows) - len(words)) + words, fillvalue=""):
            yield _pad(row + " " * REASON_GAP, column) + said
