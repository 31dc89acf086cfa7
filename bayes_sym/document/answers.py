"""One task and its answer as blocks."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ..derivation.answer import Answer
from ..derivation.steps import Item, Step, Table
from ..language import Joined, Text
from ..problem.facts import Reading
from ..problem.tasks import THEOREMS, Ask, Check, Derive, Prove, Task, Update
from ..terms.statements import ForEvery, Independence, Statement
from .givens import independence_in_words, listed, reading_blocks
from .model import Block, Heading, Inline, Options, Paragraph
from .working import index_of, working_blocks

METHOD_NAMES = {
    "counting": Text("counting"),
    "definition": Text("the definition"),
    "product-rule": Text("the product rule"),
    "total-probability": Text("total probability"),
    "bayes": Text("Bayes' theorem"),
    "odds-form": Text("the odds form"),
}


def answer_blocks(answer: Answer, options: Options, just_shown: Sequence[Reading] = ()) -> Iterator[Block]:
    spelling, brief = answer.spelling, Options(options.lang, "steps", options.digits)
    if answer.task:
        yield Heading(2, task_heading(answer.task), spelling)
    for reading in answer.readings:
        if not any(reading is other for other in just_shown):
            yield from reading_blocks(reading, spelling)
    is_brief = options.detail == "answer"
    is_theorem = answer.task is not None and isinstance(answer.task.question, Derive)
    # What a theorem is about comes before its proviso, and is part of its statement.
    setting = list(takewhile(lambda item: isinstance(item, Text), answer.items)) if is_theorem else []
    yield from working_blocks(setting, spelling, brief)
    if answer.outcome and answer.outcome.assumes:
        conditions = Joined(map(in_words, answer.outcome.assumes))
        yield Paragraph(Text("Provided that {conditions}:", conditions=conditions), spelling)
    if is_brief:
        yield from working_blocks(answer.verdict or _conclusion(answer), spelling, brief)
    else:
        yield from working_blocks(list(answer.items)[len(setting) :], spelling, options)
        yield from working_blocks([item for item in answer.verdict if not isinstance(item, Step)], spelling, brief)


def in_words(statement: Statement) -> Inline:
    if isinstance(statement, ForEvery):
        return Text("{claim} for every {index}", claim=statement.body, index=index_of(statement))
    return independence_in_words(statement) if isinstance(statement, Independence) else statement


def _conclusion(answer: Answer) -> Sequence[Item]:
    finals = [step._replace(reason=None, tabulated=False) for step in answer.steps if step.final]
    if answer.task and isinstance(answer.task.question, Update):
        return finals[-len(answer.keys) :]
    tables = [item for item in answer.items if isinstance(item, Table)]
    return tables[-1:] if tables and (answer.keys or not finals) else finals


def task_heading(task: Task) -> Inline:
    match task.question:
        case Ask(quantity, None):
            return Text("Find {quantity}", quantity=quantity)
        case Ask(quantity, str(method), None):
            return Text("Find {quantity} by {method}", quantity=quantity, method=METHOD_NAMES[method])
        case Ask(quantity, _, first):
            return Text("Find {quantity} by the product rule, starting from {first}", quantity=quantity, first=first)
        case Prove(statements):
            return Text("Is it true that {claim}?", claim=Joined(map(in_words, statements)))
        case Derive(theorem):
            return THEOREMS[theorem]
        case Check(start):
            return Text("Check the working for {quantity}", quantity=start)
    hypothesis, observations = task.question.hypothesis, listed(task.question.observations)
    return Text("Update {hypothesis} after {observations}", hypothesis=hypothesis, observations=observations)
