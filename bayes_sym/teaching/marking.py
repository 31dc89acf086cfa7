"""Marks a class's answer files against the teacher's facts."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path

from ..api.patterns import expanded
from ..api.problem import Problem
from ..api.template import Template
from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..explain.items import Remark
from ..language import InputError, Place, Text
from ..language.errors import the_limit_is
from ..reading.decoding import lines_of, read_text
from ..reading.students.answers import NAME_IT, Answers, variant_in
from ..reading.syntax.line import Line, placed
from .feedback import Feedback
from .marks import Mark, Marks
from .questions import Paper, Question, Verdict
from .scripts import Finding, Script

LONGEST_ANSWER = 200_000  # characters in one answer file
MOST_KEPT = 200  # variants, solved and at hand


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
