"""The probability of an intersection by adding and subtracting, as one reads it from a Venn diagram."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import cast

from ...kernel.diagram import diagram
from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import Add, Neg, Quantity, equation, total
from ...terms.events import Event, Is, Not, Or, YesNo, conjunction, opposite, variables
from ...terms.quantities import Prob, probabilities
from ...theory.addition import addition
from ...theory.tools.algebra import restate
from ...theory.tools.venn import both, other_case, paths, unnamed, without
from ..facts.index import FactIndex, key_of
from ..sizes import FEW_EVENTS, MOST_LISTED
from .moves import by_addition, by_complement, by_difference, by_sum, null_theorem, parts_of
from .rewriter import Move, Rewriter

CIRCLES = 3


def is_on_a_tree(prob: Prob, parts: Sequence[Event], index: FactIndex) -> bool:
    """Whether a fact speaks of one part given the others, so that the product rule is the natural way."""
    conditions = (both(prob.given, without(parts, part)) for part in parts)
    return len(parts) > FEW_EVENTS or (len(parts) > 1 and any(map(index.may_branch_at, conditions)))


def overlaps(prob: Prob, parts: Sequence[Event], solver: Rewriter, detours: int) -> Iterator[Move]:
    """`detours` is what it costs to take a complement apart. Any other difference costs one."""
    if len(parts) < 2:
        return
    union, neither = (Prob(event, prob.given) for event in (Or(*parts), conjunction(map(opposite, parts))))
    is_plain = not any(isinstance(part, Not) for part in parts)
    if len(parts) == 2 and (key_of(union) in solver.index.by_key or (is_plain and solver.is_at_hand(neither))):
        yield _from_the_union(solver, prob, parts)
    if len(parts) <= FEW_EVENTS and all(isinstance(part, Not) for part in parts):
        yield by_complement(solver, prob, Or(*map(opposite, parts)), detours=detours)
    for part in sorted(parts[:FEW_EVENTS], key=lambda part: not isinstance(part, Not)):
        move = _difference(
            prob, without(parts, part), other_case(part), solver, detours if isinstance(part, Not) else 1
        )
        yield move._replace(is_last_resort=len(variables(prob.event)) == 1)


def by_what_is_left(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """P(A and B) = P(A) - P(A and not B), where the last is at hand, and P(A) or else its complement."""
    parts = parts_of(prob)

    def is_at_hand(event: Event) -> bool:
        return solver.is_at_hand(Prob(event, prob.given), or_shown=not is_on_a_tree(prob, parts, solver.index))

    if all(isinstance(part, Not) for part in parts) or len(variables(prob.event)) == 1:
        return  # "neither" is the complement of a union, and a variable's values are added up
    ways = [(without(parts, part), other_case(part)) for part in parts if 1 < len(parts) <= FEW_EVENTS]
    for whole, removed in sorted(ways, key=lambda way: not is_at_hand(way[0])):
        if is_at_hand(both(whole, removed)) and (is_at_hand(whole) or is_at_hand(opposite(whole))):
            yield _difference(prob, whole, removed, solver, 0)
    for own, other in ways if len(parts) == 2 else ():
        # P(A and not B) = P(A or B) - P(B), where P(A) is not known.
        if is_at_hand(other) and not is_at_hand(own) and not isinstance(other, Not) and is_at_hand(Or(own, other)):
            yield _difference(prob, Or(own, other), other, solver, 0)


def by_the_rest_of_its_row(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """A cell of a joint table is its margin less the other cells."""
    parts = parts_of(prob)

    def is_known(event: Event) -> bool:
        own = Prob(event, prob.given)
        return key_of(own) in solver.solved or solver.is_at_hand(own) or bool(null_theorem(solver, own.joint.event))

    for margin, part in (parts, parts[::-1]) if len(parts) == 2 and not is_on_a_tree(prob, parts, solver.index) else ():
        if isinstance(part, Is) and 2 < len(part.variable.values) <= MOST_LISTED:
            others = [conjunction([margin, case]) for case in part.variable.events if case is not part]
            if all(map(is_known, others)):
                yield by_difference(solver, prob, margin, others)


def from_a_union(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """P(B) = P(A or B) - P(A) + P(A and B), where the facts give the union."""
    own = variables(prob.event)
    for given in solver.index.by_condition.get((diagram(prob.given), own[0]), ()) if len(own) == 1 else ():
        union = unnamed(given.prob.event)
        if isinstance(union, Or) and len(union.parts) == 2 and prob.event in union.parts:
            other = Prob(without(union.parts, prob.event), prob.given)
            formula = given.prob - other + Prob(both(*union.parts), prob.given)

            def make(whole: Prob = given.prob, union: Or = union, formula: Quantity = formula) -> tuple[Theorem, Text]:
                rule = addition(whole, solver.context, events=union.parts)
                return restate(equation(prob, formula), rule), addition.title

            yield Move("addition", probabilities(formula), make)


def _difference(prob: Prob, whole: Event, removed: Event, solver: Rewriter, detours: int) -> Move:
    return by_difference(solver, prob, whole, [both(whole, removed)])._replace(detours=detours)


def from_the_middle(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """A region of three circles whose overlaps are stated: its circle or overlap, less the regions further in."""
    named = variables(prob.event)
    if len(named) != CIRCLES or not all(isinstance(variable, YesNo) for variable in named):
        return
    circles: list[Event] = [variable.events[0] for variable in named]
    if not all(key_of(Prob(conjunction(two), prob.given)) in solver.index.by_key for two in combinations(circles, 2)):
        return
    stated = [variable.events[0] for given in solver.index.givens for variable in variables(given.prob)]
    circles.sort(key=stated.index)
    if len(list(islice(paths(diagram(prob.event)), 2))) > 1:
        yield from _by_regions(solver, prob, circles)
        return
    inside = [circle for circle in circles if diagram(prob.event) <= diagram(circle)]
    within = [region for region in _regions(circles) if diagram(region) <= diagram(conjunction(inside))]
    less = [region for region in within if not diagram(region) <= diagram(prob.event)]
    if inside and less and len(less) == len(within) - 1:
        reason = Text("an overlap, less the middle") if inside[1:] else Text("a circle, less its three inner regions")

        yield by_difference(solver, prob, conjunction(inside), less, reason)._replace(is_routine=True)
    elif not inside and len(less) == len(within) - 1:
        yield by_complement(solver, prob, Or(*circles))
    elif not less and not solver.index.by_key.keys().isdisjoint(
        key_of(Prob(e, prob.given)) for e in Or(*circles).cases
    ):
        yield _from_the_union(solver, prob, circles)


def _from_the_union(solver: Rewriter, prob: Prob, parts: Sequence[Event]) -> Move:
    """The addition rule, solved for the intersection of all."""
    union = Prob(Or(*parts), prob.given)

    def make() -> tuple[Theorem, Text]:
        rule = addition(union, solver.context, events=parts)
        *others, last = cast(Add, rule.right).parts
        if isinstance(last, Neg):
            formula = total([*others, Neg(union)])
        else:
            formula = total([union, *(each.operand if isinstance(each, Neg) else Neg(each) for each in others)])
        return restate(equation(prob, formula), rule), addition.title

    return Move("addition", [Prob(part, prob.given) for part in parts], make)


def _by_regions(solver: Rewriter, prob: Prob, circles: Sequence[Event]) -> Iterator[Move]:
    """The sum of a few regions. A union of whole circles has the addition rule."""
    shape = diagram(prob.event)
    if shape is diagram(Or(*circles)):
        yield by_addition(solver, prob, circles)
    elif not isinstance(unnamed(prob.event), Or | Not):
        own = [region for region in _regions(circles) if diagram(region) <= shape]
        rest = [region for region in _regions(circles) if not diagram(region) <= shape]
        if len(own) < len(rest) or (len(own) == len(rest) and diagram(conjunction(circles)) <= shape):
            yield by_sum(solver, prob, own)._replace(is_routine=len(own) > 2)
        else:
            yield by_complement(solver, prob, *rest)


def _regions(circles: Sequence[Event]) -> list[Event]:
    """From the outside in."""
    ways = sorted(product((True, False), repeat=len(circles)), key=sum)
    return [conjunction(c if is_in else opposite(c) for c, is_in in zip(circles, way, strict=True)) for way in ways]
