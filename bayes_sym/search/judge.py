"""Takes a task to its answer, within the time allowed."""

from ..clock import OutOfTime, time_limit
from ..derivation.answer import Answer, unknown
from ..language import InputError, Text
from ..problem.tasks import Ask, Derive, Question, Task
from .inquiry import Inquiry
from .knowledge import Knowledge
from .tasks.ask import ask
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
    if isinstance(question, Derive):
        from .tasks.derive import derive

        return derive(question.theorem)
    if isinstance(question, Ask):
        instances = instances_of(question.quantity)
        inquiry = Inquiry(knowledge, instances.quantities)
        if witness := inquiry.witness():
            return ask(inquiry, question, instances, witness)
    return unknown(Text("No distribution was found in which the facts hold."))
