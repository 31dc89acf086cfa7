"""The rows that stand below `table:` or `records:`: Markdown, or cells with tabs between them."""

import re
from collections import deque
from itertools import accumulate

from ...syntax.keywords import STATEMENTS
from ...syntax.line import Line
from . import markdown
from .grid import TextRow

# Tabs also line up statements, as in `P(A)<tab>= 0.3` and `prove:<tab>…`.
_RELATION = re.compile(
    r"(?:^|\t) *(?:[=＝≈]|(?:[<>≤≥≠~]|[<>!]=) *\t)|[=＝≈] *(?:\t|$|[?？])|P *[(（][^\t]*[)）] *[=＝≈<>≤≥]"
)
_KEYWORD = re.compile(
    rf"\s*(?:(?:{STATEMENTS.pattern(*STATEMENTS.spellings)}) *[:：]|(?:part|let)\t|\S+\s+P\([^\t]*$)", re.IGNORECASE
)
_COMMENT = re.compile(r"(?:^|\s)# .*|^\s*#[^\t]*$")
# A row of blanks may have lost its tabs. No statement is one word, or as short in Chinese.
_LABEL = re.compile(r"[A-Za-z0-9_.-]+|[^\W\d]{1,3}|\W")


def take_rows(lines: deque[Line]) -> list[TextRow]:
    """Take the table that these lines start with, if they do."""
    while lines and not _COMMENT.sub("", lines[0].text).strip():
        lines.popleft()
    if lines and (markdown.is_row(lines[0]) or "\t" not in lines[0].text.strip(" ")):
        return list(markdown.rows_of(markdown.take_table(lines)))
    rows: list[TextRow] = []
    while lines:
        text = _COMMENT.sub("", lines[0].text)
        cells = text.split("\t")
        if text.strip() and not _is_row(text, rows):
            break
        starts = list(accumulate((len(cell) + 1 for cell in cells), initial=0))
        number = lines.popleft().number
        if text.strip() or (rows and len(cells) == len(rows[0].cells)):
            rows.append(TextRow(number, cells, starts))
    return rows


def _is_row(text: str, above: list[TextRow]) -> bool:
    if _RELATION.search(text) or (above and _KEYWORD.match(text)):
        return False
    is_as_wide = not above or text.count("\t") + 1 == len(above[0].cells) > 2
    return "\t" in text.strip() or is_as_wide or bool(_LABEL.fullmatch(text.strip()))
