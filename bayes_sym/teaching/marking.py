"""Marks a class's answer files against the teacher's facts."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from os.path import commonpath
from pathlib import Path
from typing import Any, NamedTuple

from ..api.output import Printable
from ..api.patterns import expanded
from ..api.problem import Problem
from ..api.saving import refuse_foreign, require_ending, save
from ..api.template import Template
from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..explain.items import Remark
from ..explain.mistakes import MISTAKES
from ..language import InputError, Joined, Place, Text
from ..language.errors import cannot_write, the_limit_is
from ..printing.pages.compose import marks_text
from ..printing.pages.model import PLAIN, Block, Document, Grid, Inline, Options, Paragraph, require_choice
from ..printing.writers import FEEDBACK_FORMATS, FORMATS, encoded
from ..reading.sheet import lines_of, read_text
from ..reading.students.answers import NAME_IT, Answers, variant_in
from ..reading.syntax.line import Line, placed
from .feedback import Feedback
from .questions import Paper, Question, Verdict
from .scripts import Finding, Script

LONGEST_ANSWER = 200_000  # characters in one answer file
MOST_KEPT = 200  # variants, solved and at hand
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


def mark(
    problem: Problem | str | PathLike[str],
    answers: Iterable[str | PathLike[str]] | str | PathLike[str],
    timeout: float = DEFAULT_TIMEOUT,
    only: str | None = None,
    variant: int | None = None,
) -> Marks:
    """Check each answer file against the facts of the problem alone. `variant` is for the files that name none."""
    files = expanded([answers] if isinstance(answers, str | PathLike) else answers)
    if isinstance(problem, Problem):
        return mark_of(
            problem.sheet.template, files, timeout, only, problem.sheet.variant if variant is None else variant
        )
    return mark_of(Template.of_file(problem), files, timeout, only, variant)


def mark_of(template: Template, files: Iterable[str], timeout: float, only: str | None, variant: int | None) -> Marks:
    @lru_cache(MOST_KEPT)
    def paper_of(number: int | None) -> Paper:
        return Paper(Problem.of_sheet(*template.read(number)), timeout, only)

    must_say = variant is None and template.variants.count(only) > 1
    usual = _first_that_works(paper_of, template, only) if must_say else paper_of(variant)
    marks = Marks()
    marks.unmarked, marks.inputs = usual.unmarked, list(usual.problem.sheet.inputs)
    for file in files:
        marks.inputs.append(Path(file).absolute())
        try:
            lines, paper = _lines(file), usual
            if template.variants.wheels and (named := variant_in(lines)):
                with placed(named[1]):
                    paper = paper_of(named[0])
            elif must_say:
                hint = Text("{add}, or mark it with --variant", add=NAME_IT)
                raise InputError(Text("this file does not say which variant it answers"), hint, Place(file))
            findings = _findings(lines, paper, file)
        except InputError as error:
            unread = Finding(Verdict("unreadable", line=error.place.line if error.place else None))
            marks.errors.append(error)
            marks.extend(_row(file, question, unread, None) for question in usual.questions)
            marks.feedback[file] = Feedback(file, None, error=error)
            continue
        marks.errors += {str(found.error): found.error for found in findings if found.error}.values()
        marks.extend(
            _row(file, *pair, paper.problem.sheet.variant) for pair in zip(paper.questions, findings, strict=True)
        )
        marks.feedback[file] = Feedback(file, paper, findings)
    return marks


def _first_that_works(paper_of: Callable[[int], Paper], template: Template, only: str | None) -> Paper:
    """Its tasks are listed for a file of no known variant. A worksheet passes over those that have no meaning."""
    for ticket in range(min(template.variants.count(only), MOST_KEPT)):
        with suppress(InputError):
            return paper_of(template.variants.number(ticket, only))
    return paper_of(1)


def _lines(file: str) -> list[Line]:
    if len(text := read_text(Path(file))) > LONGEST_ANSWER:
        raise _too_large(file)
    return lines_of(text, file, None)


def _too_large(file: str) -> InputError:
    return InputError(Text("this file is too large"), the_limit_is(LONGEST_ANSWER), Place(file))


def _findings(lines: Sequence[Line], paper: Paper, file: str) -> list[Finding]:
    try:
        with time_limit(paper.timeout):
            script = Script(Answers(lines, paper.problem.sheet.parts), paper, file)
    except (RecursionError, MemoryError, OutOfTime):
        raise _too_large(file) from None
    return list(map(script.finding, paper.questions))


def _row(file: str, question: Question, finding: Finding, variant: int | None) -> Mark:
    verdict = finding.verdict
    remarks = list(verdict.check.remarks) if verdict.check else []
    if verdict.is_bare:
        remarks.append(Remark(finding.chains[-1].steps[0].number, "no-working"))
    marks = None if verdict.share is None else float(verdict.share * question.out_of)
    judged = verdict.status, verdict.line, verdict.mistake, remarks
    return Mark(file, question.part.label, question.text, *judged, variant, marks, float(question.out_of))
