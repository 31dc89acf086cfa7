"""Models too large to print line by line. Only `is_large` is needed for a small problem, so the rest loads later."""

from ...derivation.answer import Answer
from ...problem.tasks import Ask, Question
from ..knowledge import Knowledge
from .size import is_large

__all__ = ["evaluated", "evaluated_value", "is_large"]


def evaluated(knowledge: Knowledge, question: Question) -> Answer | None:
    """The answer by exact evaluation, if the facts fix one distribution of all that the question is about."""
    from .answers import answer

    return answer(knowledge, question)


def evaluated_value(knowledge: Knowledge, question: Ask) -> Answer | None:
    """The same for a model of any size, but only if it is `solved`."""
    from .answers import value

    return value(knowledge, question)
