"""Where the facts fix a parameter, a teacher finds it first, and goes on in numbers."""

from contextlib import suppress
from itertools import islice
from typing import Any

from ...evaluator.reals import sign
from ...kernel.workspace import remembered
from ...terms.arithmetic import Parameter
from ...terms.quantities import measures, parameters
from ...terms.steps import Whole
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Proof
from ..certificates.regions import TooLarge
from ..constants import constant_value
from ..elimination.unknowns import MOST_FACTS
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
        for letter in _not_seen_to_vary(search, free):
            if isinstance(proof := constant_value(search, letter, EFFORTS[:2]), Proof):
                found[letter] = concluded(proof)
        fixed_parameters(index).update(found)
        plain_rewriter(index).forget_formulas()
    return bool(found)


def _not_seen_to_vary(search: Search, letters: list[Parameter]) -> list[Parameter]:
    """Solving for a letter that is free takes long to fail, and a second witness soon shows that it would."""
    others = []
    with suppress(TooLarge, NotShown):
        if len(search.relevant) <= MOST_FACTS:
            others = list(islice(search.generic_distributions(search.system(letters, keep_parameters=True)), 2))
    return [own for own in letters if not any(sign(other.value(own) - search.example.value(own)) for other in others)]
