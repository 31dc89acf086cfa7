"""`(a)`, `1.` or `①` before a statement, which starts a part."""

import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from typing import Any

from ...language import Text
from ..syntax.line import Line
from ..syntax.splitting import LABEL
from .around_tasks import FigureReader
from .notes import NoteReader, PartReader
from .tasks import TaskReader


class LabelReader(PartReader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, self.start, self.pieces = line._replace(keyword=LABEL), start, []
        typed = re.sub("[①-⒛]", lambda found: str(int(unicodedata.numeric(found[0]))), line.folded).strip(" .:,")
        typed = re.sub(r"^(?:第|(?i:question|problem|exercise)|Q|问题?|题)\s*|\s*(?:小?[问题]|部分)$", "", typed)
        first, *inner = re.findall(r"\w+", typed)
        self.label = first + "".join(f"({own})" for own in inner)


def check_labels(parts: Sequence[Sequence[Any]]) -> None:
    """A fact holds in its own part alone, which people who number their lines do not expect.

    Each part is its readers, with that of its label first.
    """
    for (head, *readers), after in zip(parts, [*(part[0] for part in parts[1:]), None], strict=True):
        if all(isinstance(reader, TaskReader | NoteReader | FigureReader) for reader in readers):
            continue
        has_task = any(isinstance(reader, TaskReader) for reader in readers)
        if not has_task and (isinstance(head, LabelReader) or isinstance(after, LabelReader)):
            cause = Text("part {label} has facts and no task, and its facts hold in no other part", label=head.label)
            raise head.line.error(cause, Text("take the label off facts that hold for all the tasks"))
        if isinstance(after, LabelReader) and _is_below(after.label, head.label):
            cause = Text(
                "{inner} could be a part of its own, or lie within part {label}", inner=after.label, label=head.label
            )
            hint = Text(
                "take the label off for the same part, or give it a line of its own, as {example}",
                example=f"part {after.label}",
            )
            raise after.line.error(cause, hint)


def _is_below(label: str, above: str) -> bool:
    """Whether the label starts another kind of numbering, as (i) after (a)."""
    if label in ("1", "a", "A", "i", "I", "Ⅰ", "ⅰ") and (above, label) not in (("h", "i"), ("H", "I"), ("0", "1")):
        return True
    return label.startswith(f"{above}(")
