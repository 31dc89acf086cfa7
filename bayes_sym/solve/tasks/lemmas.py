"""A fact such as E(X) = 30, on any number of draws, is first turned into an equation in the parameters."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ...kernel.polynomial import Poly
from ...kernel.theorem import (
    IS_ZERO,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    cut,
    signed,
)
from ...terms.arithmetic import Relation, Statement
from ...terms.quantities import measures
from ...terms.statements import conditions
from ...terms.steps import is_unending
from ...theory.tools.algebra import restate, with_sides
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Evidence, NotFound, Proof
from ...verdict.facts import Facts
from ...verdict.tasks import Question
from ..carrying import as_a_fact, on_lemmas, without
from ..facts.index import FactIndex, index_of
from ..facts.means import without_a_root
from ..proofs import worked
from ..rewriting.rewriter import Rewriter
from ..search import Search, plain_rewriter
from ..sequences.letters import wishes, with_values
from .impossible import null_condition
from .parameters import fix_parameters
from .query import Query


def through_formulas(query: Query[Any], solve: Callable[[FactIndex, Question], Evidence]) -> Evidence | None:
    if not query.facts.has_waits:
        return None
    heavy = list(filter(is_unending, query.facts.stated))
    return in_parameters(query.facts, heavy, (), lambda index: solve(index, query.question)) or NotFound("sequence")


def in_parameters(
    facts: Facts,
    heavy: Sequence[Statement],
    unused: Sequence[Statement],
    search: Callable[[FactIndex], Evidence | None],
) -> Evidence | None:
    """What the search finds with a formula for each measure in the heavy facts, and without the unused ones."""
    solver = _on_the_rest(index_of(Facts(without(facts, heavy))), heavy)
    used, lemmas = dict[Proof, None](), dict[Statement, Theorem]()
    try:
        for statement in heavy:
            if not isinstance(statement, Relation):
                return None
            stated = without_a_root(statement, solver)
            lemmas[statement] = with_sides(stated, *(with_values(solver, side, used) for side in stated.relation.parts))
        working = Proof(combine(Signed(Poly.of(0), IS_ZERO)), worked(used))
        guards = solver.for_lines([working, *lemmas.values()])
        needed = [restate(own, solver.show(own)) for lemma in lemmas.values() for own in conditions(lemma.relation)]
    except NotShown:
        return None
    derived = [as_a_fact(lemma, facts.source[own].line) for own, lemma in lemmas.items()]
    found = search(index_of(Facts([*without(facts, [*heavy, *unused]), *derived])))
    return on_lemmas(found, facts, [*lemmas.values(), *needed], [working], guards)


def _on_the_rest(index: FactIndex, heavy: Sequence[Statement]) -> Rewriter:
    """It knows too what the heavy facts need to have a meaning: a wait with a mean has a chance to end."""
    solver, needed = plain_rewriter(index), [own for statement in heavy for own in conditions(statement)]
    wishes(index).clear()
    for measure in (own for statement in heavy for own in measures(statement)) if needed else ():
        with suppress(NotShown):
            solver.evaluate(measure)
    for proviso in dict.fromkeys(wishes(index)):
        denied = index_of(index.facts.with_one_more(proviso.negation))
        fix_parameters(denied)
        if proof := null_condition(Search(denied, [], needed)):
            denial = restate(proviso.negation, assume(signed(proviso).negation))
            solver.learn(by_contradiction(proviso, cut(proof.theorem, denial)))
    return solver
