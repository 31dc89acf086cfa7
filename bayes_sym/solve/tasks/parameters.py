"""Where the facts fix a parameter, a teacher finds it first, and goes on in numbers."""

from typing import Any

from ...kernel.workspace import remembered
from ...terms.quantities import measures, parameters
from ...terms.steps import Whole
from ...verdict.evidence import Proof
from ..constants import constant_value
from ..facts.index import FactIndex
from ..proofs import concluded
from ..rewriting.rewriter import fixed_parameters
from ..search import Search, plain_rewriter
from ..witnesses.points import EFFORTS
from .query import Query


def with_parameters_fixed(query: Query[Any]) -> None:
    """It finds no evidence, but the strategies after it count on what it notes."""
    if any(map(measures, query.question.terms)):
        fix_parameters(query.index)


@remembered
def fix_parameters(index: FactIndex) -> bool:
    """Whether the facts fix any."""
    facts, found = index.facts, {}
    letters = {letter: None for own in (*facts.stated, *facts.chains) for letter in parameters(own)}
    free = [letter for letter in letters if Whole(letter) not in facts.assumable]
    if free and (search := Search(index, free)).witness and not search.is_generic:
        for letter in free:
            if isinstance(proof := constant_value(search, letter, EFFORTS[:2]), Proof):
                found[letter] = concluded(proof)
        fixed_parameters(index).update(found)
        plain_rewriter(index).forget_formulas()
    return bool(found)
