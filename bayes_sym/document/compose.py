"""A sheet and its answers as a document."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ..derivation.answer import Answer
from ..derivation.steps import Step, Table
from ..language import Joined, Text
from ..problem.facts import Fact, Reading
from ..problem.sheet import Sheet
from ..problem.tasks import THEOREMS, Ask, Check, Derive, Prove, Task
from ..terms.events import In, Named, Variable
from ..terms.quantities import Alias
from ..terms.spelling import Spelling
from .model import Block, Document, Formula, Formulas, Heading, Inline, Options, Paragraph
from .working import formula, grid, working_blocks

MOST_FACTS = 40


def sheet_document(sheet: Sheet, answers: Mapping[Task, Answer], options: Options) -> Document:
    blocks: list[Block] = []
    for part in sheet.parts:
        if part.label is not None:
            blocks.append(Heading(1, Text("Part {label}", label=part.label), part.spelling))
            if part.heading:
                blocks.append(Paragraph(part.heading, part.spelling))
        for is_given, run in groupby(part.entries, key=lambda entry: not isinstance(entry, Task)):
            if is_given:
                blocks += given_blocks(list(run), part.spelling, options)
            else:
                blocks += (block for task in run for block in answer_blocks(answers[task], options))
    return Document(sheet.title, blocks, options)


def given_blocks(entries: Sequence[object], spelling: Spelling, options: Options) -> Iterator[Block]:
    lines = [line for entry in entries for line in _given_lines(entry)] if options.detail != "answer" else []
    if lines or any(isinstance(entry, Reading) for entry in entries):
        yield Heading(2, Text("Given"), spelling)
    for entry in entries:
        if isinstance(entry, Reading):
            yield from reading_blocks(entry, spelling)
    if lines:
        yield Formulas(lines[:MOST_FACTS], spelling)
    if len(lines) > MOST_FACTS:
        yield Paragraph(Text("There are {count} more facts.", count=len(lines) - MOST_FACTS), spelling)


def _given_lines(entry: object) -> list[Formula]:
    if isinstance(entry, Variable) and entry.name:
        return [Formula(In(entry, tuple(range(len(entry.values)))))]
    if isinstance(entry, Variable):
        return [Formula(entry, reason=Text("exactly one happens"))]
    if isinstance(entry, Named | Alias):
        return [Formula(entry, "=", entry.meaning)]
    if not isinstance(entry, Fact) or not entry.text:
        return []
    if entry.kind == "uniform":
        return (
            [formula(entry.statements[0], Text("and all are equally likely"))]
            if entry.population
            else list(map(formula, entry.statements))
        )
    return list(map(formula, entry.statements))


def reading_blocks(reading: Reading, spelling: Spelling) -> Iterator[Block]:
    if reading.rows:
        yield grid(Table(reading.heads, reading.rows), spelling)
    yield from (Paragraph(sentence, spelling) for sentence in reading.account)


def answer_blocks(answer: Answer, options: Options) -> Iterator[Block]:
    spelling = answer.spelling
    if answer.task:
        yield Heading(2, _heading(answer.task), spelling)
    for reading in answer.readings:
        yield from reading_blocks(reading, spelling)
    if answer.outcome and answer.outcome.assumes:
        yield Paragraph(Text("Provided that {conditions}:", conditions=Joined(answer.outcome.assumes)), spelling)
    if options.detail != "answer":
        yield from working_blocks(answer.items, spelling, options)
    elif not answer.verdict:
        tables = [item for item in answer.items if isinstance(item, Table)]
        finals = [step._replace(reason=None) for step in answer.steps if step.final]
        yield from working_blocks(tables[-1:] or finals, spelling, options)
    is_repeat = options.detail != "answer"
    yield from working_blocks(
        [item for item in answer.verdict if not (is_repeat and isinstance(item, Step))], spelling, options
    )


def _heading(task: Task) -> Inline:
    match task.question:
        case Ask(quantity):
            return Text("Find {quantity}", quantity=quantity)
        case Prove(statements):
            return Text("Is it true that {claim}?", claim=Joined(statements))
        case Derive(theorem):
            return THEOREMS[theorem]
        case Check(start):
            return Text("Check the working for {quantity}", quantity=start)
    return Text("Update {hypothesis}", hypothesis=task.question.hypothesis)
