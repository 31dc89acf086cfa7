"""The moves for a probability, in the order that a teacher would think of them. A new move is a row of `ORDER`."""

from collections.abc import Callable, Iterable, Iterator

from ...kernel.diagram import FALSE
from ...terms.events import Or
from ...terms.quantities import Prob
from ...theory.tools.venn import unnamed
from ..facts.index import key_of
from .counting import by_counting
from .draws import DrawMoves
from .inclusions import by_exclusion, by_inclusion, within_its_cause
from .methods import from_its_odds
from .moves import (
    by_bayes,
    by_branches,
    by_cases,
    by_connective,
    by_definition,
    by_independence,
    by_products,
    by_tiles,
    detours,
    dropping_conditions,
    from_a_fact,
    from_its_opposite,
    from_the_first_draw,
    parts_of,
    when_null,
    when_plain,
    within_a_condition,
    within_a_range,
)
from .overlaps import by_the_rest_of_its_row, by_what_is_left, from_a_union, from_the_middle, is_on_a_tree, overlaps
from .proportions import by_proportions, by_shares
from .rewriter import Move, Rewriter
from .splitting import by_a_key_part, by_total, causes_of, splits_of
from .statistics import across_series

Moves = Callable[[Rewriter, Prob], Iterable[Move]]


def moves_for(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    inside, given = key_of(prob)
    if inside is FALSE or inside is given:
        yield when_plain(solver, prob, inside is given)
    elif solver.index.has_values or solver.solved:
        for moves in ORDER:
            yield from moves(solver, prob)


def _by_draws(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    for statements in solver.index.drawings.values():
        yield from DrawMoves(solver, statements).of(prob)


def _by_counting(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    return by_counting(solver, prob, only_if_preferred=True) if solver.counts else ()


def _by_independence(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    return by_independence(solver, prob, parts_of(prob))


def _back_to_a_cause(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    return by_bayes(solver, prob) if solver.index.may_branch_at(prob.event) else ()


def _back_to_any_event(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    return () if solver.index.may_branch_at(prob.event) else by_bayes(solver, prob)


def _given_a_union(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    return by_definition(solver, prob) if isinstance(unnamed(prob.given), Or) else ()


def _overlaps_off_a_tree(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    parts = parts_of(prob)
    return () if is_on_a_tree(prob, parts, solver.index) else overlaps(prob, parts, solver, 0)


def _overlaps_on_a_tree(solver: Rewriter, prob: Prob) -> Iterable[Move]:
    parts = parts_of(prob)
    return overlaps(prob, parts, solver, 1) if is_on_a_tree(prob, parts, solver.index) else ()


def _along_the_tree(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    causes = causes_of(solver, prob)
    # With many hidden causes, summing over each in turn would list the joint distribution.
    if len(causes) > 2:
        yield from by_products(solver, prob)
    yield from (by_total(solver, prob, cases) for cases in splits_of(solver, prob))
    if len(causes) <= 2:
        yield from by_products(solver, prob)


ORDER: tuple[Moves, ...] = (
    by_shares,
    from_a_fact,
    when_null,
    from_its_opposite,
    from_its_odds,
    from_the_first_draw,
    across_series,
    _by_draws,
    _by_counting,
    within_its_cause,
    by_exclusion,
    by_inclusion,
    from_the_middle,
    by_what_is_left,
    by_tiles,
    within_a_range,
    by_the_rest_of_its_row,
    dropping_conditions,
    _by_independence,
    _back_to_a_cause,
    _given_a_union,
    by_connective,
    _overlaps_off_a_tree,
    by_branches,
    _along_the_tree,
    by_a_key_part,
    by_definition,
    within_a_condition,
    _back_to_any_event,
    by_cases,
    by_proportions,
    from_a_union,
    _overlaps_on_a_tree,
    detours,
)
