"""Tasks on sequences: formulas with provisos, and claims that fail early."""

from contextlib import suppress

from ...evaluator.processes import MissingRow
from ...kernel.refusal import Refusal
from ...terms.arithmetic import Relation
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Counterexample, Evidence, NotFound, Proofs
from ...verdict.tasks import Ask, Prove
from ..facts.tree import EARLY, trees
from ..search import Search
from ..sequences.first_step import obstacles
from ..sequences.letters import wishes
from .ask import values_or_bounds
from .query import Query
from .rates import open_chances

MOST_PROVISOS = 4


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
            search.rewriter.forget_failures()
            if all(map(search.rewriter.evaluate, query.quantities)):
                found = values_or_bounds(query)
                return found._replace(provisos=provisos) if isinstance(found, Proofs) else found
        if not wanted or wanted[0] in provisos:
            break
        provisos.append(wanted[0])
        query.search = Search(query.index, search.terms, provisos=tuple(provisos))
        if query.search.witness is None:
            break
    if any(isinstance(own, MissingRow) for own in refusals):
        return NotFound("row")
    return NotFound("start" if open_chances(query.index) else "sequence")


def failing_early(query: Query[Prove]) -> Counterexample | None:
    """Other strategies leave out the first few n, as working is not wrong for a formula that starts later."""
    search = query.search
    for witness in map(search.continued, trees(query.facts, search.terms, EARLY) if query.facts.wholes else ()):
        with suppress(Refusal):
            if search.fits(witness) and not all(map(witness.holds, query.question.statements)):
                return Counterexample(witness)
    return None
