"""A student's sheet: the problem without its answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import cast

from ..api.notes import as_stated, note_paragraph
from ..api.result import Report, Result
from ..language import Text
from ..printing.pages.answers import task_heading
from ..printing.pages.compose import Entry, marks_in_words, sheet_blocks
from ..printing.pages.givens import reading_blocks
from ..printing.pages.model import Block, Formula, Formulas, Gap, Heading, Inline, Paragraph
from ..printing.pages.options import Options
from ..problem.facts import Reading, statements_of
from ..problem.sheet import Blank, Figure, Note, Part, Worth
from ..terms.arithmetic import Mul, Num, Quantity, Relation
from ..terms.base import subterms
from ..terms.quantities import Measure, measures, parameters
from ..verdict.facts import Fact
from ..verdict.tasks import Check, Derive, Task

WORKING_LINES = 6
EMPTY_BLANK = "______"
_TABLE = re.compile(
    r"(?i)\b(?:the|this|these|following) (?:[\w-]+ )?tables?\b|\btable (?:below|above)|[下如见附联计]表|表[格中]"
)
_POWERS_OF_TEN = [Fraction(10) ** power for power in range(-9, 10)]


class StudentSheet:
    """It has the stories or else the facts, and the tasks. Figures are left out, and so are the telling numbers."""

    def __init__(self, report: Report) -> None:
        self.report, self.top = report, report.sheet.parts[0]
        self.parts = report.sheet.by_label  # with their facts
        self.readings = {result.answer.task: result.answer.readings for result in report}
        self.answers = {value.to_sympy() for result in report for value in result.terms}

    def blocks(self, options: Options) -> Iterator[Block]:
        sheet = self.report.sheet
        parts = [replace(part, entries=list(self._entries(part))) for part in sheet.parts]
        title, *rest = self._blocks(parts, options)
        total = sum((part.wording(task).out_of for part in parts for task in part.tasks), Fraction(0))
        yield title
        yield Paragraph(Text("Name: {blank} ({marks} in all)", blank=EMPTY_BLANK * 4, marks=marks_in_words(total)))
        # The last task has the rest of the page, and its full room might take it to a page of its own.
        yield from [*rest[:-1], Gap(WORKING_LINES // 2)] if isinstance(rest[-1], Gap) else rest

    def task_alone(self, result: Result, options: Options) -> Iterator[Block]:
        """One task, with all that it needs of the sheet and no heading of a part."""
        task, own = cast(Task, result.answer.task), self.parts[result.part]

        def is_needed(entry: object, part: Part) -> bool:
            if isinstance(entry, Note) and entry.kind == "note" and part is own:
                return part.entries.index(entry) < part.entries.index(task)
            return not isinstance(entry, Task | Worth)

        parts = [self.top] if own is self.top else [self.top, own]
        entries = [entry for part in parts for entry in self._entries(part) if is_needed(entry, part)]
        _title, *setting = self._blocks([replace(self.top, entries=entries, spelling=own.spelling)], options, own)
        heading, *question, _gap = self._blocks_of(task, own)
        ask = own.wording(task).ask
        yield from [*setting, *(self._blocks_of(ask, own) if ask else [heading]), *question]

    def _blocks(self, parts: list[Part], options: Options, within: Part | None = None) -> Iterator[Block]:
        shown = replace(self.report.sheet, parts=parts)
        options = replace(options, detail="steps")
        return sheet_blocks(
            shown, lambda entry, part: self._blocks_of(entry, within or part), options, is_for_students=True
        )

    def _blocks_of(self, entry: Entry, part: Part) -> list[Block]:
        if isinstance(entry, Note):
            return [note_paragraph(entry, part, lambda blank: self._number(blank, entry, part))]
        if isinstance(entry, Figure):
            return []
        tables = (each for each in self.readings[entry] if each.rows and self._shows_tables(part))
        heading, *question = _question(entry, part)
        data = (block for table in tables for block in reading_blocks(table, part.spelling))
        return [heading, *data, *question, Gap(WORKING_LINES)]

    @property
    def has_gap_in_its_words(self) -> bool:
        """Whether a story or a question lacks one of its numbers."""
        notes = ((note, part) for part in self.report.sheet.parts for note in part.of_kind(Note))
        told = ((blank, note, part) for note, part in notes if note.kind != "note" for blank in note.blanks)
        return any(self._number(*each) is EMPTY_BLANK for each in told)

    def _stories(self, part: Part) -> list[Note]:
        """Those that stand in for the part's facts."""
        return [note for each in (self.top, part) for note in each.of_kind(Note) if note.kind == "story"]

    def _shows_tables(self, part: Part) -> bool:
        """A story that speaks of a table does not stand in for it."""
        stories = self._stories(part)
        words = (piece for story in stories for piece in story.pieces if isinstance(piece, str))
        return not stories or any(map(_TABLE.search, words))

    def _entries(self, part: Part) -> Iterator[object]:
        is_told, shows_tables = bool(self._stories(part)), self._shows_tables(part)
        for entry in part.entries:
            if is_told and not (isinstance(entry, Entry | Worth) or (isinstance(entry, Reading) and shows_tables)):
                continue
            # Past its layout, the account of a table with unknown cells may say what they must be.
            if isinstance(entry, Reading) and any(cell in ("?", "") for row in entry.rows for cell in row):
                entry = entry._replace(account=entry.account[:1])
            yield entry

    def _number(self, blank: Blank, note: Note, part: Part) -> Inline:
        """A note shows what is given, and arithmetic on it. A story may give any number in place of the facts."""
        facts = self.report.sheet.facts_in(self.parts[part.label])
        quantity, value = blank.quantity, self.report.blank_values[blank]
        if (stated := as_stated(quantity, facts)) is not None:
            return stated
        if self._scales_a_given(quantity, facts):
            return value
        is_worked_out = note.kind == "note" and (measures(quantity) or parameters(quantity))
        if is_worked_out or not isinstance(value, Quantity) or self._gives_away(value, quantity):
            return EMPTY_BLANK
        return value

    def _scales_a_given(self, quantity: Quantity, facts: Sequence[Fact]) -> bool:
        """`100 p` says no more than p does, even if an answer happens to be the same."""
        if not isinstance(quantity, Mul):
            return False
        statements = statements_of(facts)
        given = {each.right for each in statements if isinstance(each, Relation) and isinstance(each.right, Num)}
        factors = [factor for factor in quantity.parts if not (isinstance(factor, Num) and factor.bottom == 1)]
        return len(factors) == 1 and as_stated(factors[0], facts) in given

    def _gives_away(self, value: Quantity, quantity: Quantity) -> bool:
        """Whether it is an answer, times a power of ten or a whole number that it is worked out from."""
        numerals = [part.value for part in subterms(quantity, stop=Measure) if isinstance(part, Num)]
        wholes = [number for number in numerals if number.denominator == 1 and number]
        scales = {*_POWERS_OF_TEN, *wholes, *(1 / whole for whole in wholes)}
        exact = value.to_sympy()
        return any(exact / scale in self.answers for scale in scales)


def _question(task: Task, part: Part) -> Iterator[Block]:
    yield Heading(2, task_heading(task), part.spelling)
    if isinstance(task.question, Derive) and not part.wording(task).ask:
        yield Paragraph(Text("Derive it from the axioms and the definition of conditional probability."))
    if isinstance(task.question, Check):
        start, links = task.question
        lines = [Formula(None if at else start, link.sign, link.quantity) for at, link in enumerate(links)]
        yield Formulas(lines, part.spelling)
