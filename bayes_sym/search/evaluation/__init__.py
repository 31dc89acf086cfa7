"""Models too large to print line by line. Only `is_large` is needed for a small problem, so the rest loads later."""

from ...derivation.answer import Answer
from ...problem.tasks import Question
from ..knowledge import Knowledge
from .size import is_large

__all__ = ["evaluated", "is_large"]


def evaluated(knowledge: Knowledge, question: Question) -> Answer | None:
    """The answer by exact evaluation, if the facts fix one distribution of all that the question is about."""
    from .answers import answer

    return answer(knowledge, question)
