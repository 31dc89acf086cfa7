"""A class's marks: as rows of CSV, as counts, and as a page for each student."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from os import PathLike
from os.path import commonpath
from pathlib import Path
from typing import Any, NamedTuple

from ..api.output import Printable
from ..api.saving import refuse_foreign, require_ending, save
from ..explain.items import Remark
from ..explain.mistakes import MISTAKES
from ..language import InputError, Joined, Text
from ..language.errors import cannot_write
from ..printing.pages.compose import marks_text
from ..printing.pages.model import PLAIN, Block, Document, Grid, Inline, Paragraph
from ..printing.pages.options import Options, require_choice
from ..printing.writers import FEEDBACK_FORMATS, FORMATS, encoded
from .feedback import Feedback

STATUSES = {
    "correct": Text("correct"),
    "wrong": Text("wrong"),
    "unfinished": Text("unfinished"),
    "missing": Text("missing"),
    "unreadable": Text("unreadable"),
    "unknown": Text("unknown"),
    "undefined": Text("undefined"),
}


class Mark(NamedTuple):
    file: str
    part: str | None
    task: str
    status: str
    line: int | None = None
    mistake: str | None = None
    remarks: Sequence[Remark] = ()
    variant: int | None = None
    marks: float | None = None  # None is for the teacher to decide
    out_of: float = 1


class Marks(Printable, list[Mark]):
    """A mark for each file and task. It prints as a count of each status and each mistake."""

    def __init__(self) -> None:
        self.errors: list[InputError] = []  # why files or lines could not be read
        self.unmarked: list[str] = []  # the tasks that no chain can answer
        self.feedback: dict[str, Feedback] = {}  # by file
        self.inputs: list[Path] = []

    def save(self, path: str | PathLike[str], format: str | None = None, **options: Any) -> None:
        """The rows, as CSV. Any other format has the counts that are printed."""
        if format != "csv" and (format or Path(path).suffix.lower() != ".csv"):
            return super().save(path, format, **options)
        table = self.to_csv()
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        return save({Path(path): table.encode("utf-8" if table.isascii() else "utf-8-sig", "replace")}, self.inputs)

    def save_feedback(self, folder: str | PathLike[str], format: str = "html", **options: Any) -> None:
        """A page for each student, named after her file. `li.pdf` could be her own, so that is `li-feedback.pdf`."""
        require_choice("format", format, FEEDBACK_FORMATS)
        ending = ".html" if format == "html" else "-feedback" + FORMATS[format].split()[0]
        pages = {}
        for name, page in zip(_page_names(list(self.feedback)), self.feedback.values(), strict=True):
            path = Path(folder, name + ending)
            if format == "html":
                refuse_foreign(path, b"<!DOCTYPE html>\n<html lang=")
            pages[path] = encoded(page.document(Options(**options)), format)
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(folder, error) from None
        save(pages, self.inputs)

    @property
    def mistakes(self) -> Counter[str]:
        return Counter(row.mistake for row in self if row.mistake)

    def to_csv(self) -> str:
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(Mark._fields)
        for row in self:
            remarks = "; ".join(f"{remark.kind} (line {remark.line})" for remark in row.remarks)
            marks = None if row.marks is None else marks_text(row.marks)
            cells = row._asdict() | {"remarks": remarks, "marks": marks, "out_of": marks_text(row.out_of)}
            writer.writerow(map(_inert, cells.values()))
        return table.getvalue()

    def document(self, options: Options) -> Document:
        statuses = Counter(row.status for row in self)
        rows: list[list[Inline]] = [
            [STATUSES[status], str(statuses[status])] for status in STATUSES if statuses[status]
        ]
        blocks: list[Block] = [Grid([Text("status"), Text("answers")], rows, [], PLAIN)]
        if mistakes := self.mistakes.most_common():
            # In English the names are those of the CSV.
            rows = [[name if options.lang == "en" else MISTAKES[name].title, str(count)] for name, count in mistakes]
            blocks.append(Grid([Text("mistake"), Text("answers")], rows, [], PLAIN))
        if self.unmarked:
            blocks.append(Paragraph(Text("Not marked, having no one value: {tasks}.", tasks=Joined(self.unmarked))))
        return Document(blocks, options)


def _page_names(files: Sequence[str]) -> Iterator[str]:
    """Where each student has a folder with an `answer.txt`, the folder is in the name."""
    paths, taken = [Path(file).absolute() for file in files], set[str]()
    shared = commonpath([path.parent for path in paths]) if len({path.anchor for path in paths}) == 1 else None
    for path in paths:
        stem = "-".join([*path.parent.relative_to(shared or path.anchor).parts, path.stem])
        numbered = (f"{stem}-{number}" if number > 1 else stem for number in range(1, len(paths) + 1))
        yield (name := next(name for name in numbered if name.casefold() not in taken))
        taken.add(name.casefold())


def _inert(cell: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = "" if cell is None else str(cell)
    return (
        "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r", "\n")) else text
    )


def require_marks_file(path: Path) -> None:
    """A shell turns `-o answers/*.txt` into the first student's file as the output."""
    require_ending(path, ".csv")
    refuse_foreign(path, b"file,part,task,status" if path.suffix.lower() != ".csv" else b"")
