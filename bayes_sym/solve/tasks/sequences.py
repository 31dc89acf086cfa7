"""Tasks on sequences: the parameters that the facts fix, formulas with provisos, and claims that fail early."""

from contextlib import suppress
from typing import Any

from ...evaluator.processes import MissingRow
from ...kernel.refusal import Refusal
from ...terms.arithmetic import Relation
from ...terms.quantities import parameters
from ...terms.steps import Whole, is_unending
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Counterexample, Evidence, NotFound, Proof, Proofs
from ...verdict.tasks import Ask, Prove
from ..constants import constant_value
from ..facts.index import FactIndex
from ..facts.tree import EARLY, trees
from ..proofs import concluded
from ..search import Search
from ..sequences.first_step import obstacles
from ..sequences.letters import fixed_parameters, wishes
from ..witnesses.points import EFFORTS
from .ask import values_or_bounds
from .query import Query

MOST_PROVISOS = 4


def with_parameters_fixed(query: Query[Any]) -> None:
    """It finds no evidence, but the strategies after it count on what it notes."""
    if any(map(is_unending, query.question.terms)):
        fix_parameters(query.index)


def fix_parameters(index: FactIndex) -> None:
    facts, known = index.facts, fixed_parameters(index)
    letters = {letter: None for own in (*facts.stated, *facts.chains) for letter in parameters(own)}
    free = [letter for letter in letters if letter not in known and Whole(letter) not in facts.assumable]
    if free and (search := Search(index, free)).witness and not search.is_generic:
        for letter in free:
            if isinstance(proof := constant_value(search, letter, EFFORTS[:2]), Proof):
                known[letter] = concluded(proof)


def with_provisos(query: Query[Ask]) -> Evidence | None:
    """A formula may fail at an early n, or where a denominator is 0."""
    if query.search.witness is None:
        return None
    provisos, wanted, refusals = list[Relation](), wishes(query.index), obstacles(query.index)
    while len(provisos) <= MOST_PROVISOS:
        wanted.clear()
        refusals.clear()
        search = query.search
        with suppress(NotShown):
            if all(map(search.rewriter.evaluate, query.quantities)):
                found = values_or_bounds(query)
                return found._replace(provisos=provisos) if isinstance(found, Proofs) else found
        if not wanted or wanted[0] in provisos:
            break
        provisos.append(wanted[0])
        query.search = Search(query.index, search.terms, provisos=tuple(provisos))
        if query.search.witness is None:
            break
    return NotFound("row" if any(isinstance(own, MissingRow) for own in refusals) else "sequence")


def failing_early(query: Query[Prove]) -> Counterexample | None:
    """Other strategies leave out the first few n, as working is not wrong for a formula that starts later."""
    search = query.search
    for witness in map(search.continued, trees(query.facts, search.terms, EARLY) if query.facts.wholes else ()):
        with suppress(Refusal):
            if search.fits(witness) and not all(map(witness.holds, query.question.statements)):
                return Counterexample(witness)
    return None
