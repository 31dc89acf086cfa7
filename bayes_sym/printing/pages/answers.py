"""One task and its answer as blocks."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import cast

from ...explain.answer import Answer
from ...explain.items import Piece, Shown, Table
from ...explain.page import Page
from ...explain.statements import independence_as_a_question, independence_in_words, listed_events
from ...explain.unfolding import unfolded
from ...language import Joined, Run, Text
from ...problem.facts import Reading
from ...terms.arithmetic import Statement
from ...terms.statements import ForEvery, Independence
from ...terms.steps import LeastWhole
from ...verdict.tasks import Ask, Check, Derive, Prove, Task, Update
from ...verdict.theorems import THEOREMS
from ..formulas.notation import Notation
from .givens import reading_blocks
from .model import Block, Formulas, Heading, Inline, Paragraph
from .options import Options
from .packing import right_of
from .working import index_of, stated_answer, working_blocks

METHOD_NAMES = {
    "counting": Text("counting"),
    "definition": Text("the definition"),
    "product-rule": Text("the product rule"),
    "total-probability": Text("total probability"),
    "bayes": Text("Bayes' theorem"),
    "odds-form": Text("the odds form"),
    "linearity": Text("linearity"),
    "total-expectation": Text("total expectation"),
}


def answer_blocks(
    answer: Answer, options: Options, just_shown: Sequence[Reading] = (), page: Page | None = None
) -> Iterator[Block]:
    """On a `page`, what earlier tasks have shown is quoted."""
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
    is_chinese = options.lang == "zh"
    if options.detail == "axioms":
        working = list(unfolded(answer.working, answer.inferences))
    else:
        working = answer.on_a_page(page or Page(), options.detail == "full", has_priors_first=is_chinese)
    verdict: list[Piece] = [piece for piece in answer.verdict if not isinstance(piece, Shown)]
    is_packed = options.detail == "steps" and answer.task is not None and not isinstance(question, Check | Derive)
    if is_chinese and options.detail != "axioms" and answer.task and not isinstance(question, Check):
        yield from _as_in_chinese(answer, working, verdict, options, is_packed)
    else:
        yield from working_blocks(working, spelling, options, is_packed)
        yield from working_blocks(verdict, spelling, options)


def _as_in_chinese(
    answer: Answer, working: list[Piece], verdict: list[Piece], options: Options, is_packed: bool
) -> list[Block]:
    """The working opens with 解, and a sentence with 所以 gives the answer in place of its last line."""
    spelling, last = answer.spelling, working[-1] if working else None
    has_one_answer = isinstance(last, Shown) and last.is_answer and not answer.outcome.labels
    blocks = working_blocks(working, spelling, options, is_packed)
    if isinstance(last, Shown) and has_one_answer:
        verdict = [Text("So {claim}.", claim=stated_answer(last, options.digits)), *verdict]
        ending = _less_the_answer(cast(Formulas, blocks.pop()), last)
        blocks += [ending] if ending.lines and last.line.rule != "least" else []
    blocks += working_blocks(verdict, spelling, options)
    opening = Text("Proof: ") if isinstance(answer.outcome.question, Derive) else Text("Solution: ")
    match blocks:
        case [Formulas([line, *lines]) as first, *rest]:
            return [first._replace(lines=[line._replace(label=opening), *lines]), *rest]
        case [Paragraph(text) as paragraph, *rest]:
            return [paragraph._replace(text=Run(opening, text)), *rest]
    return [Paragraph(opening), *blocks]


def _less_the_answer(block: Formulas, answer: Shown) -> Formulas:
    *lines, last = block.lines
    value = right_of(answer)
    if last.reason is None and last.right is value:
        return block._replace(lines=lines)
    if last.right is value or any(term is value for _, term in last.also):
        last = last._replace(
            also=list(takewhile(lambda pair: last.right is not value and pair[1] is not value, last.also))
        )
    return block._replace(lines=[*lines, last._replace(also=[pair for pair in last.also if pair[0] != "≈"])])


def counterexample_lines(answer: Answer, notation: Notation) -> list[str]:
    """As lines of the notation, after one for the values of each variable that the problem leaves unlisted."""
    lists = (f"{notation.show(variable)} in {{{', '.join(variable.values)}}}" for variable in answer.newly_listed)
    return [*lists, *map(notation.show, answer.counterexample)]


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
        case Ask(LeastWhole(letter, relation)):
            return Text("Find the least {letter} for which {relation}", letter=letter, relation=relation)
        case Ask(quantity, None):
            return Text("Find {quantity}", quantity=quantity)
        case Ask(quantity, str(method), None, over) if over:
            return Text(
                "Find {quantity} by {method} over {cases}",
                quantity=quantity,
                method=METHOD_NAMES[method],
                cases=Joined(over),
            )
        case Ask(quantity, str(method), None):
            return Text("Find {quantity} by {method}", quantity=quantity, method=METHOD_NAMES[method])
        case Ask(quantity, _, first):
            return Text("Find {quantity} by the product rule, starting from {first}", quantity=quantity, first=first)
        case Prove([Independence() as claim]):
            return independence_as_a_question(claim)
        case Prove(statements):
            return Text("Is it true that {claim}?", claim=Joined(map(in_words, statements)))
        case Derive(theorem):
            return THEOREMS[theorem].title
        case Check(start):
            return Text("Check the working for {quantity}", quantity=start)
    update = cast(Update, task.question)
    seen = listed_events(update.observations)
    return Text("Update {hypothesis} after {observations}", hypothesis=update.hypothesis, observations=seen)
