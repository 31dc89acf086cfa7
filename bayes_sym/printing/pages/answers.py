"""One task and its answer as blocks."""

from collections.abc import Iterator, Sequence

from ...explain.answer import Answer
from ...explain.items import Piece, Shown, Table
from ...explain.unfolding import unfolded
from ...language import Joined, Text
from ...problem.facts import Reading
from ...terms.arithmetic import Statement
from ...terms.statements import ForEvery, Independence
from ...verdict.tasks import Ask, Check, Derive, Prove, Task, Update
from ...verdict.theorems import THEOREMS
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
    spelling, question = answer.spelling, answer.outcome.question
    if answer.task:
        yield Heading(2, task_heading(answer.task), spelling)
    for reading in answer.readings:
        if not any(reading is other for other in just_shown):
            yield from reading_blocks(reading, spelling)
    if isinstance(question, Derive) and (setting := THEOREMS[question.theorem].setting):
        yield Paragraph(setting, spelling)
    if answer.outcome.assumes and answer.status != "unknown":
        conditions = Joined(map(in_words, answer.outcome.assumes))
        yield Paragraph(Text("Provided that {conditions}:", conditions=conditions), spelling)
    if options.detail == "answer":
        yield from working_blocks(answer.verdict or _conclusion(answer), spelling, options)
        return
    working = unfolded(answer.working, answer.inferences) if options.detail == "axioms" else answer.working
    yield from working_blocks(working, spelling, options)
    yield from working_blocks([piece for piece in answer.verdict if not isinstance(piece, Shown)], spelling, options)


def in_words(statement: Statement) -> Inline:
    if isinstance(statement, ForEvery):
        return Text("{claim} for every {index}", claim=statement.body, index=index_of(statement))
    return independence_in_words(statement) if isinstance(statement, Independence) else statement


def _conclusion(answer: Answer) -> Sequence[Piece]:
    finals = [Shown(step.line._replace(reason=None), is_answer=True) for step in answer.steps if step.is_answer]
    labels = answer.outcome.labels
    if isinstance(answer.outcome.question, Update):
        return finals[-len(labels) :]
    tables = [piece for piece in answer.working if isinstance(piece, Table)]
    return tables[-1:] if labels else finals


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
            return THEOREMS[theorem].title
        case Check(start):
            return Text("Check the working for {quantity}", quantity=start)
    hypothesis, *observations = task.question.terms
    return Text("Update {hypothesis} after {observations}", hypothesis=hypothesis, observations=listed(observations))
