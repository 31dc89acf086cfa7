"""Marks a class's answer files against the teacher's facts."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, cast

import sympy

from ..clock import OutOfTime, time_limit
from ..derivation.answer import Remark
from ..document.model import PLAIN, Block, Document, Grid, Inline, Options, Paragraph
from ..kernel.polynomial import normal
from ..language import InputError, Joined, Place, Text
from ..problem.sheet import Part
from ..problem.tasks import Ask, Check, Task
from ..reading.answers import Working, read_answers
from ..reading.sheet import lines_of, read_text
from ..search.judge import DEFAULT_TIMEOUT
from ..terms.conversion import to_sympy
from ..terms.notation import Notation
from ..terms.numerals import SCALES
from ..terms.quantities import Num, Quantity, parameters, probabilities
from .output import Printable
from .problem import Problem

LONGEST_ANSWER = 200_000  # characters in one answer file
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

    @property
    def mistakes(self) -> Counter[str]:
        return Counter(row.mistake for row in self if row.mistake)

    def to_csv(self) -> str:
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(Mark._fields)
        for row in self:
            remarks = "; ".join(f"{remark.kind} (line {remark.line})" for remark in row.remarks)
            writer.writerow(map(_inert, (*row[:-1], remarks)))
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


def mark(
    problem: Problem | str | PathLike[str],
    answers: Iterable[str | PathLike[str]],
    timeout: float = DEFAULT_TIMEOUT,
    only: str | None = None,
) -> Marks:
    """Check the `check:` lines of each answer file against the facts of the problem alone."""
    marker = _Marker(problem if isinstance(problem, Problem) else Problem.read(problem), timeout, only)
    for path in [answers] if isinstance(answers, str | PathLike) else answers:
        marker.marks.extend(marker.file(str(path)))
    return marker.marks


class _Marker:
    def __init__(self, problem: Problem, timeout: float, only: str | None) -> None:
        self.problem, self.timeout, self.marks = problem, timeout, Marks()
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
                self.marks.unmarked.append(task.text)
            elif answer.keys:
                for quantity, value in zip(answer.quantities, result.terms, strict=True):
                    yield _Question(part, f"{Notation(part.spelling).show(quantity)} = ?", quantity, value)
            else:
                yield _Question(part, task.text, task.question.quantity, result.terms[0])

    def file(self, file: str) -> list[Mark]:
        try:
            with time_limit(self.timeout):
                found = self._read(file)
        except InputError as error:
            found = {None: Working([], [error])}
        self.marks.errors += (fault for working in found.values() for fault in working.faults)
        return [self._mark(question, found)._replace(file=file) for question in self.questions]

    def _read(self, file: str) -> dict[str | None, Working]:
        try:
            if len(text := read_text(Path(file))) <= LONGEST_ANSWER:
                return read_answers(lines_of(text, file, None), self.problem.sheet.parts)
        except (RecursionError, MemoryError, OutOfTime):
            pass
        hint = Text("the limit is {limit}", limit=LONGEST_ANSWER)
        raise InputError(Text("this file is too large"), hint, Place(file))

    def _mark(self, question: _Question, found: dict[str | None, Working]) -> Mark:
        label = question.part.label
        chains, faults = found.get(label, ([], []))
        try:
            # All the chains for one task share its time, so a file cannot take longer by having more of them.
            with time_limit(self.timeout):
                marks = [self._chain(chain, question) for chain in chains if _starts_with(chain, question.quantity)]
        except Exception as error:  # whatever one file does to the search, the rest of the class is marked
            cause = Text("the check of {task} did not finish: {error}", task=question.text, error=type(error).__name__)
            self.marks.errors.append(InputError(cause, place=chains[0].place))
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
            self.marks.errors.append(error)
            return mark._replace(status="unreadable", line=_line(error))
        if result.status not in _PRECEDENCE or result.status == "unknown":
            return mark
        mark = mark._replace(status=result.status, line=result.line, mistake=result.mistake, remarks=result.remarks)
        links = cast(Check, chain.question).links
        is_finished = all(link.sign in ("=", "≈") for link in links) and _is_answer(links[-1].quantity, question.value)
        self._judged[key] = mark if is_finished or mark.status != "correct" else mark._replace(status="unfinished")
        return self._judged[key]


def _line(error: InputError | None) -> int | None:
    return error.place.line if error and error.place else None


def _starts_with(chain: Task, asked: Quantity) -> bool:
    """The spelling may differ, as that of P(A, B) and P(B and A) does."""
    start = cast(Check, chain.question).start
    return start is asked or (type(start) is type(asked) and normal(start) == normal(asked))


def _is_answer(last: Quantity, answer: Quantity) -> bool:
    if probabilities(last):
        return False
    if not isinstance(last, Num):
        # A rational answer is one numeral. A surd or a formula may be written in any equal form.
        same_letters = set(parameters(last)) <= set(parameters(answer))
        return not isinstance(answer, Num) and same_letters and sympy.simplify(to_sympy(last) - to_sympy(answer)) == 0
    if parameters(answer):
        return False
    gap = abs(to_sympy(last) - to_sympy(answer))
    if gap == 0:
        return True
    typed = last.text or (str(last.top) if last.bottom == 1 else "")
    if not typed.rstrip("%‰").isascii() or not typed:
        return False
    _, digits, exponent = Decimal(typed.rstrip("%‰")).as_tuple()
    unit = Fraction(10) ** int(exponent) / SCALES.get(typed[-1], 1)
    return len(digits) >= 2 and bool(gap <= sympy.Rational(unit.numerator, unit.denominator))
