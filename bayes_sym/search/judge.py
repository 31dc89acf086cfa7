"""Takes a task to its answer, within the time allowed."""

from collections.abc import Callable
from typing import Any

from ..clock import OutOfTime, seconds_left, time_limit
from ..derivation.answer import TRIED, Answer, unknown
from ..kernel.elimination import TooWide
from ..kernel.evaluator import Undefined
from ..kernel.refusal import Refusal
from ..language import InputError, Text
from ..lemmas.guards import NotShown
from ..problem.tasks import Ask, Check, Derive, Prove, Question, Task, Update
from ..watchdog import watched
from .evaluation import evaluated, evaluated_value, is_large
from .inquiry import Inquiry
from .knowledge import Knowledge
from .tasks.ask import by_textbook, in_general
from .tasks.every_value import instances_of

DEFAULT_TIMEOUT = 10.0


def judge(knowledge: Knowledge, task: Task, timeout: float = DEFAULT_TIMEOUT) -> Answer:
    return _in_time(_watched, knowledge, task, timeout)


def judge_value(knowledge: Knowledge, task: Task, timeout: float) -> Answer | None:
    """A network's value by evaluation, which is hundreds of times quicker to find than its derivation."""
    if isinstance(task.question, Ask) and task.question.method is None and knowledge.is_network:
        return _in_time(evaluated_value, knowledge, task, timeout)
    return None


def _in_time(work: Callable[[Knowledge, Any], Answer | None], knowledge: Knowledge, task: Task, timeout: float) -> Any:
    try:
        with time_limit(timeout):
            answer = work(knowledge, task.question)
    except OutOfTime:
        answer = unknown(Text("The search was stopped after {seconds} s.", seconds=f"{timeout:g}"), TRIED)
    except (TooWide, RecursionError):
        answer = unknown(Text("The events have too many parts to be worked out exactly."))
    except InputError as error:
        raise error.at(task.place) from None
    except (Refusal, NotShown, Undefined) as error:
        # The search made a slip, and the kernel caught it.
        answer = unknown(Text("The search came to an answer that the kernel did not accept."))
        answer.rejection = error
    if answer:
        answer.task = task
    return answer


def _watched(knowledge: Knowledge, question: Question) -> Answer:
    with watched(seconds_left()):
        return _answer(knowledge, question)


def _answer(knowledge: Knowledge, question: Question) -> Answer:
    """Each kind of task imports its own methods, so that a textbook problem loads no more than it needs."""
    if isinstance(question, Derive):
        from .tasks.derive import derive

        return derive(question.theorem)
    if isinstance(question, Check):
        from .tasks.check import check

        return check(knowledge, question)
    if isinstance(question, Update):
        from .tasks.update import update

        return update(knowledge, question)
    return _ask(knowledge, question) if isinstance(question, Ask) else _prove(knowledge, question)


def _ask(knowledge: Knowledge, question: Ask) -> Answer:
    may_evaluate = question.method is None
    if may_evaluate and is_large(knowledge, question) and (answer := evaluated(knowledge, question)):
        return answer
    instances = instances_of(question.quantity)
    inquiry = Inquiry(knowledge, instances.quantities)
    if inquiry.witness is None:
        return _impossible(inquiry, question)
    work = inquiry, question, instances, inquiry.witness
    return by_textbook(*work) or evaluated(knowledge, question) or in_general(*work)


def _prove(knowledge: Knowledge, question: Prove) -> Answer:
    from .tasks.prove import is_separated, prove

    if (
        is_large(knowledge, question)
        and not is_separated(knowledge, question)
        and (answer := evaluated(knowledge, question))
    ):
        return answer
    inquiry = Inquiry(knowledge, question.statements)
    if inquiry.witness is None:
        return _impossible(inquiry, question)
    answer = prove(inquiry, question.statements, inquiry.witness)
    return answer if answer.outcome else evaluated(knowledge, question) or answer


def _impossible(inquiry: Inquiry, question: Question) -> Answer:
    from .tasks.impossible import impossible

    answer = impossible(inquiry)
    return answer if answer.outcome else evaluated(inquiry.knowledge, question) or answer
