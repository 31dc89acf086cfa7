"""The probability of an intersection by adding and subtracting, as one reads it from a Venn diagram."""

from collections.abc import Iterator, Sequence

from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import equation
from ...terms.events import Event, Not, Or, opposite
from ...terms.quantities import Prob
from ...theory.addition import addition, difference
from ...theory.tools.algebra import restate
from ...theory.tools.venn import both, without
from ..facts.index import FactIndex, key_of
from ..sizes import FEW_EVENTS
from .moves import by_complement
from .rewriter import Move, Rewriter


def is_on_a_tree(prob: Prob, parts: Sequence[Event], index: FactIndex) -> bool:
    """Whether a fact speaks of one part given the others, so that the product rule is the natural way."""
    conditions = (both(prob.given, without(parts, part)) for part in parts)
    return len(parts) > FEW_EVENTS or (len(parts) > 1 and any(map(index.may_branch_at, conditions)))


def overlaps(prob: Prob, parts: Sequence[Event], solver: Rewriter, detours: int) -> Iterator[Move]:
    """`detours` is what it costs to take a complement apart. Any other difference costs one."""
    if len(parts) < 2:
        return
    if len(parts) == 2 and key_of(union := Prob(Or(*parts), prob.given)) in solver.index.by_key:
        first, second = needs = [Prob(part, prob.given) for part in parts]

        def make() -> tuple[Theorem, Text]:
            rule = addition(union, solver.context, events=parts)
            return restate(equation(prob, first + second - union), rule), addition.title

        yield Move("addition", needs, make)
    if len(parts) <= FEW_EVENTS and all(isinstance(part, Not) for part in parts):
        yield by_complement(solver, prob, Or(*map(opposite, parts)), detours=detours)
    for part in sorted(parts[:FEW_EVENTS], key=lambda part: not isinstance(part, Not)):
        yield _difference(prob, without(parts, part), opposite(part), solver, detours if isinstance(part, Not) else 1)


def _difference(prob: Prob, whole: Event, removed: Event, solver: Rewriter, detours: int) -> Move:
    def make() -> tuple[Theorem, Text]:
        return difference(prob, solver.context, whole=whole, less=[both(whole, removed)]), difference.title

    return Move("difference", [Prob(whole, prob.given), Prob(both(whole, removed), prob.given)], make, detours)
