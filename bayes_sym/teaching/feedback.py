"""A page for each student: her marks, what went wrong, and the working that she may have missed."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from ..api.notes import note_paragraph
from ..api.output import Printable
from ..language import InputError, Text
from ..printing.pages.answers import answer_blocks
from ..printing.pages.compose import marks_text, part_heading, title_of
from ..printing.pages.model import Block, Document, Heading, Inline, Paragraph
from ..printing.pages.options import Options
from ..printing.pages.working import working_blocks
from ..problem.sheet import Note
from .questions import Paper, Question
from .scripts import Finding

_STATUS_WORDS = {
    "correct": Text("Correct."),
    "unfinished": Text("Every step holds, but the working stops short of the answer."),
    "missing": Text("No working was found for this."),
    "undefined": Text("This working has no meaning under the facts."),
}
_FOR_THE_TEACHER = Text("Your teacher will mark this.")


class Feedback(Printable):
    """`paper` is None, and `error` says why, where nothing in the file could be marked."""

    def __init__(
        self, file: str, paper: Paper | None, findings: Sequence[Finding] = (), error: InputError | None = None
    ) -> None:
        self.file, self.paper, self.findings, self.error = file, paper, findings, error
        self.inputs = [Path(file), *(paper.problem.sheet.inputs if paper else ())]

    def document(self, options: Options) -> Document:
        heading = Heading(0, Text("Feedback for {name}", name=Path(self.file).stem))
        if self.paper is None:
            return Document([heading, *_left_to_the_teacher(self.error)], options)
        return Document([heading, *self._blocks(self.paper, options)], options)

    def _blocks(self, paper: Paper, options: Options) -> Iterator[Block]:
        pairs = list(zip(paper.questions, self.findings, strict=True))
        if title := title_of(paper.problem.sheet):
            yield Paragraph(title)
        yield Paragraph(_total(pairs))
        for part in paper.report.sheet.parts:
            meanings = (note for note in part.of_kind(Note) if note.kind == "where")
            yield from (note_paragraph(note, part, lambda blank: "…") for note in meanings)
        explained, above = set[int](), None
        for question, finding in pairs:
            if question.part is not above and question.part.label is not None:
                yield part_heading(question.part)
            above = question.part
            yield from _finding_blocks(question, finding, options)
            if finding.verdict.share not in (None, 1) and id(question.result) not in explained:
                explained.add(id(question.result))
                _heading, *working = answer_blocks(question.result.answer, options)
                yield from [Paragraph(Text("One way to work it out:")), *working]


def _total(pairs: Sequence[tuple[Question, Finding]]) -> Inline:
    earned = sum((question.out_of * (found.verdict.share or 0) for question, found in pairs), Fraction(0))
    out_of = sum((question.out_of for question, _ in pairs), Fraction(0))
    holes = {"marks": marks_text(earned), "out_of": marks_text(out_of)}
    if any(found.verdict.share is None for _, found in pairs):
        return Text("Marks so far: {marks} of {out_of}. Your teacher will mark the rest.", **holes)
    return Text("Marks: {marks} of {out_of}.", **holes)


def _finding_blocks(question: Question, finding: Finding, options: Options) -> Iterator[Block]:
    verdict, spelling = finding.verdict, question.part.spelling
    marks = "?" if verdict.share is None else marks_text(verdict.share * question.out_of)
    holes = {"task": question.quantity, "marks": marks, "out_of": marks_text(question.out_of)}
    yield Heading(2, Text("{task}: {marks} of {out_of}", **holes), spelling)
    rows: dict[int, str] = {}
    for line in (line for chain in finding.chains for line in chain.lines):
        rows[line.number] = re.sub(" +", " ", f"{rows.get(line.number, '')} {line.text}").strip()
    yield from (Paragraph(Text("Line {line}: {working}", line=number, working=text)) for number, text in rows.items())
    if verdict.share is None:
        yield from _left_to_the_teacher(finding.error)
    elif verdict.is_coarse:
        yield Paragraph(Text("One digit is too few. Give the exact value, or at least two significant digits."))
    elif verdict.status == "wrong" and verdict.check:
        yield from working_blocks(verdict.check.answer.verdict, spelling, options)
    else:
        yield Paragraph(_STATUS_WORDS[verdict.status])
        if verdict.status == "correct" and verdict.check:
            yield from working_blocks(verdict.check.answer.verdict[1:], spelling, options)
        if verdict.is_bare:
            yield Paragraph(Text("Next time, show your working."))


def _left_to_the_teacher(error: InputError | None) -> Iterator[Block]:
    yield Paragraph(_FOR_THE_TEACHER)
    if error and error.place:
        yield Paragraph(Text("Line {line}: {cause}.", line=error.place.line, cause=error.cause))
