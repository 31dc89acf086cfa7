"""Takes a task to its answer, within the time allowed."""

from ..clock import OutOfTime, time_limit
from ..derivation.answer import Answer, unknown
from ..language import InputError, Text
from ..problem.tasks import Ask, Check, Derive, Prove, Question, Task
from .inquiry import Inquiry
from .knowledge import Knowledge
from .tasks.ask import by_textbook, in_general
from .tasks.every_value import instances_of

DEFAULT_TIMEOUT = 10.0


def judge(knowledge: Knowledge, task: Task, timeout: float = DEFAULT_TIMEOUT) -> Answer:
    try:
        with time_limit(timeout):
            answer = _answer(knowledge, task.question)
    except OutOfTime:
        answer = unknown(Text("The search was stopped after {seconds} s.", seconds=f"{timeout:g}"))
    except InputError as error:
        raise error.at(task.place) from None
    answer.task = task
    return answer


def _answer(knowledge: Knowledge, question: Question) -> Answer:
    """Each kind of task imports its own methods, so that a textbook problem loads no more than it needs."""
    match question:
        case Derive(theorem):
            from .tasks.derive import derive

            return derive(theorem)
        case Ask():
            return _ask(knowledge, question)
        case Prove(statements):
            from .tasks.prove import prove

            inquiry = Inquiry(knowledge, statements)
            return prove(inquiry, statements, inquiry.witness) if inquiry.witness else _impossible(inquiry)
        case Check():
            from .tasks.check import check

            return check(knowledge, question)
    return unknown()


def _ask(knowledge: Knowledge, question: Ask) -> Answer:
    instances = instances_of(question.quantity)
    inquiry = Inquiry(knowledge, instances.quantities)
    if inquiry.witness is None:
        return _impossible(inquiry)
    work = inquiry, question, instances, inquiry.witness
    return by_textbook(*work) or in_general(*work)


def _impossible(inquiry: Inquiry) -> Answer:
    from .tasks.impossible import impossible

    return impossible(inquiry)
