"""The moves for a probability, in the order that a teacher would think of them."""

from collections.abc import Iterator

from ...kernel.diagram import FALSE
from ...terms.events import Or
from ...terms.quantities import Prob
from ...theory.tools.venn import unnamed
from ..facts.index import key_of
from .counting import by_counting
from .draws import DrawMoves
from .moves import (
    by_bayes,
    by_cases,
    by_connective,
    by_definition,
    by_independence,
    by_products,
    by_tiles,
    by_total,
    causes_of,
    detours,
    dropping_conditions,
    from_a_fact,
    parts_of,
    when_null,
    when_plain,
)
from .overlaps import is_on_a_tree, overlaps
from .proportions import by_proportions
from .rewriter import Move, Rewriter


def moves_for(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    inside, given = key_of(prob)
    if inside is FALSE or inside is given:
        yield when_plain(solver, prob, inside is given)
        return
    if not (solver.index.has_values or solver.solved):
        return
    index, parts = solver.index, parts_of(prob)
    yield from from_a_fact(solver, prob)
    yield from when_null(solver, prob)
    for statements in index.drawings.values():
        yield from DrawMoves(solver, statements).of(prob)
    if solver.counts:
        yield from by_counting(solver, prob, only_if_preferred=True)
    yield from by_tiles(solver, prob)
    yield from dropping_conditions(solver, prob)
    yield from by_independence(solver, prob, parts)
    if is_cause := index.may_branch_at(prob.event):
        yield from by_bayes(solver, prob)
    if isinstance(unnamed(prob.given), Or):
        yield from by_definition(solver, prob)
    yield from by_connective(solver, prob)
    if not (has_branches := is_on_a_tree(prob, parts, index)):
        yield from overlaps(prob, parts, solver, 0)
    causes = causes_of(solver, prob)
    # With many hidden causes, summing over each in turn would list the joint distribution.
    if len(causes) > 2:
        yield from by_products(solver, prob)
    yield from (by_total(solver, prob, cause) for cause in causes[:3])
    if len(causes) <= 2:
        yield from by_products(solver, prob)
    yield from by_definition(solver, prob)
    if not is_cause:
        yield from by_bayes(solver, prob)
    yield from by_cases(solver, prob)
    yield from by_proportions(solver, prob)
    if has_branches:
        yield from overlaps(prob, parts, solver, 1)
    yield from detours(solver, prob)
