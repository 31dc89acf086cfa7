"""Marks a class's answer files against the teacher's facts."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, cast

import sympy

from ..clock import OutOfTime, time_limit
from ..derivation.answer import Remark
from ..document.model import PLAIN, Block, Document, Grid, Inline, Options, Paragraph
from ..kernel.polynomial import normal
from ..kernel.working import EQUALITIES, significant_digits
from ..language import InputError, Joined, Place, Text
from ..problem.sheet import Part
from ..problem.tasks import Ask, Check, Link, Task
from ..reading.answers import NAME_IT, Working, read_answers, variant_in
from ..reading.line import Line
from ..reading.sheet import lines_of, placed, read_text
from ..search.judge import DEFAULT_TIMEOUT
from ..terms.conversion import to_sympy
from ..terms.notation import Notation
from ..terms.quantities import Num, Quantity, parameters, probabilities
from .output import Printable
from .patterns import expanded
from .problem import Problem
from .saving import refuse_foreign, require_ending, save
from .template import Template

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
MISTAKES = {
    "transposed-conditional": Text("transposed conditional"),
    "base-rate-neglect": Text("base-rate neglect"),
    "joint-for-conditional": Text("joint for conditional"),
    "wrong-complement": Text("wrong complement"),
    "assumed-independence": Text("assumed independence"),
    "assumed-exclusive": Text("assumed exclusive"),
    "missing-branch": Text("missing branch"),
    "wrong-value": Text("wrong value"),
    "rounding": Text("a slip in rounding"),
    "arithmetic": Text("a slip in arithmetic"),
}
# Where several chains start with one task, the first of these that occurs is its mark.
_PRECEDENCE = ("wrong", "undefined", "unknown", "correct", "unreadable", "unfinished")


class Mark(NamedTuple):
    file: str
    part: str | None
    task: str
    status: str
    line: int | None = None
    mistake: str | None = None
    remarks: Sequence[Remark] = ()
    variant: int | None = None


class _Question(NamedTuple):
    part: Part
    text: str
    quantity: Quantity
    value: Quantity


class Marks(Printable, list[Mark]):
    """A mark for each file and task. It prints as a count of each status and each mistake."""

    def __init__(self) -> None:
        self.errors: list[InputError] = []  # why files or lines could not be read
        self.unmarked: list[str] = []  # the tasks that no chain can answer
        self.files: list[Path] = []

    @property
    def inputs(self) -> list[Path]:
        return self.files

    def save(self, path: str | PathLike[str], format: str | None = None, **options: Any) -> None:
        """The rows, as CSV. Any other format has the counts that are printed."""
        if format != "csv" and (format or Path(path).suffix.lower() != ".csv"):
            return super().save(path, format, **options)
        table = self.to_csv()
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        return save({Path(path): table.encode("utf-8" if table.isascii() else "utf-8-sig", "replace")}, self.inputs)

    @property
    def mistakes(self) -> Counter[str]:
        return Counter(row.mistake for row in self if row.mistake)

    def to_csv(self) -> str:
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(Mark._fields)
        for row in self:
            remarks = "; ".join(f"{remark.kind} (line {remark.line})" for remark in row.remarks)
            writer.writerow(map(_inert, (row._asdict() | {"remarks": remarks}).values()))
        return table.getvalue()

    def document(self, options: Options) -> Document:
        statuses = Counter(row.status for row in self)
        rows: list[list[Inline]] = [
            [STATUSES[status], str(statuses[status])] for status in STATUSES if statuses[status]
        ]
        blocks: list[Block] = [Grid([Text("status"), Text("answers")], rows, [], PLAIN)]
        if mistakes := self.mistakes.most_common():
            # In English the names are those of the CSV.
            rows = [[name if options.lang == "en" else MISTAKES[name], str(count)] for name, count in mistakes]
            blocks.append(Grid([Text("mistake"), Text("answers")], rows, [], PLAIN))
        if self.unmarked:
            blocks.append(Paragraph(Text("Not marked, having no one value: {tasks}.", tasks=Joined(self.unmarked))))
        return Document(blocks, options)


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
    marks = Marks()

    @lru_cache(MOST_KEPT)
    def marker_of(number: int | None) -> _Marker:
        return _Marker(Problem.of_sheet(*template.read(number)), timeout, only, marks.errors)

    is_varied = template.variants.count(only) > 1
    usual = _first_that_works(marker_of, template, only) if is_varied and variant is None else marker_of(variant)
    marks.unmarked, marks.files = usual.unmarked, list(usual.problem.sheet.inputs)
    for file in files:
        marks.files.append(Path(file).absolute())
        try:
            lines = _lines(file)
            if named := variant_in(lines) if template.variants.wheels else None:
                with placed(named[1]):
                    marker = marker_of(named[0])
            elif is_varied and variant is None:
                hint = Text("{add}, or mark it with --variant", add=NAME_IT)
                raise InputError(Text("this file does not say which variant it answers"), hint, Place(file))
            else:
                marker = usual
            marks += marker.file(file, lines)
        except InputError as error:
            marks.errors.append(error)
            marks += (Mark(file, each.part.label, each.text, "unreadable", _line(error)) for each in usual.questions)
    return marks


def _first_that_works(marker_of: Callable[[int], "_Marker"], template: Template, only: str | None) -> "_Marker":
    """Its tasks are listed for a file of no known variant. A worksheet passes over those that have no meaning."""
    for ticket in range(min(template.variants.count(only), MOST_KEPT)):
        with suppress(InputError):
            return marker_of(template.variants.number(ticket, only))
    return marker_of(1)


def _lines(file: str) -> list[Line]:
    if len(text := read_text(Path(file))) > LONGEST_ANSWER:
        raise _too_large(file)
    return lines_of(text, file, None)


def _too_large(file: str) -> InputError:
    return InputError(Text("this file is too large"), Text("the limit is {limit}", limit=LONGEST_ANSWER), Place(file))


class _Marker:
    """Marks the answers to one variant."""

    def __init__(self, problem: Problem, timeout: float, only: str | None, errors: list[InputError]) -> None:
        self.problem, self.timeout, self.errors = problem, timeout, errors
        self.unmarked: list[str] = []
        self.questions = list(self._questions(only))
        if not self.questions:
            hint = Text("a chain of working answers a task such as P(A | B) = ? that the facts solve")
            raise InputError(Text("there is no task to mark"), hint, Place(problem.sheet.file))
        self._judged: dict[tuple[Any, ...], Mark] = {}

    def _questions(self, only: str | None) -> Iterator[_Question]:
        parts = {part.label: part for part in self.problem.sheet.parts}
        for result in self.problem.run(self.timeout, only):
            answer, part = result.answer, parts[result.part]
            task = cast(Task, answer.task)
            if answer.status != "solved" or not isinstance(task.question, Ask):
                self.unmarked.append(task.text)
            elif answer.keys:
                for quantity, value in zip(answer.quantities, result.terms, strict=True):
                    yield _Question(part, f"{Notation(part.spelling).show(quantity)} = ?", quantity, value)
            else:
                yield _Question(part, task.text, task.question.quantity, result.terms[0])

    def file(self, file: str, lines: Sequence[Line]) -> list[Mark]:
        sheet = self.problem.sheet
        try:
            with time_limit(self.timeout):
                found = read_answers(lines, sheet.parts)
        except (RecursionError, MemoryError, OutOfTime):
            raise _too_large(file) from None
        self.errors += (fault for working in found.values() for fault in working.faults)
        return [self._mark(question, found)._replace(file=file, variant=sheet.variant) for question in self.questions]

    def _mark(self, question: _Question, found: dict[str | None, Working]) -> Mark:
        label = question.part.label
        chains, faults = found.get(label, ([], []))
        try:
            # All the chains for one task share its time, so a file cannot take longer by having more of them.
            with time_limit(self.timeout):
                marks = [self._chain(chain, question) for chain in chains if _starts_with(chain, question.quantity)]
        except Exception as error:  # whatever one file does to the search, the rest of the class is marked
            cause = Text("the check of {task} did not finish: {error}", task=question.text, error=type(error).__name__)
            self.errors.append(InputError(cause, place=chains[0].place))
            return Mark("", label, question.text, "unknown")
        if marks:
            return min(marks, key=lambda mark: _PRECEDENCE.index(mark.status))
        fault = next(iter(faults or found[None].faults), None)
        return Mark("", label, question.text, "unreadable" if fault else "missing", _line(fault))

    def _chain(self, chain: Task, question: _Question) -> Mark:
        """Many students write the same working, which is judged once."""
        key = question.part.label, question.text, chain.question
        if key in self._judged:
            return self._judged[key]
        mark = Mark("", question.part.label, question.text, "unknown")
        try:
            result = self.problem.answer(chain, question.part, self.timeout)
        except InputError as error:
            self.errors.append(error)
            return mark._replace(status="unreadable", line=_line(error))
        if result.status not in _PRECEDENCE or result.status == "unknown":
            return mark
        mark = mark._replace(status=result.status, line=result.line, mistake=result.mistake, remarks=result.remarks)
        links = cast(Check, chain.question).links
        if mark.status == "correct":
            if any(link.sign not in EQUALITIES for link in links):
                mark = mark._replace(status="unfinished")
            elif not _ends_in_the_answer(links, question.value):
                if isinstance(links[-1].quantity, Num):
                    mark = mark._replace(status="wrong", line=links[-1].line, mistake="rounding")
                else:
                    mark = mark._replace(status="unfinished")
        self._judged[key] = mark
        return mark


def _line(error: InputError | None) -> int | None:
    return error.place.line if error and error.place else None


def _starts_with(chain: Task, asked: Quantity) -> bool:
    """The spelling may differ, as that of P(A, B) and P(B and A) does."""
    start = cast(Check, chain.question).start
    return start is asked or (type(start) is type(asked) and normal(start) == normal(asked))


def _ends_in_the_answer(links: Sequence[Link], answer: Quantity) -> bool:
    """Of a chain that is correct, so that its last number is right to the digits that it shows."""
    last = links[-1].quantity
    if not isinstance(last, Num):
        # A rational answer is one numeral. A surd or a formula may be written in any equal form.
        if probabilities(last) or isinstance(answer, Num) or not set(parameters(last)) <= set(parameters(answer)):
            return False
        return sympy.simplify(to_sympy(last) - to_sympy(answer)) == 0
    # One digit is too few, unless the exact answer was written too.
    is_exact = any(isinstance(link.quantity, Num) and to_sympy(link.quantity) == to_sympy(answer) for link in links)
    return is_exact or significant_digits(last) > 1 or (last.bottom == 1 and abs(last.top) > 9)
