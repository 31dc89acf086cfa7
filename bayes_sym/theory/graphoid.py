"""How one independence follows from others. Each is a product equation, so no condition has to be possible."""

from collections.abc import Sequence
from typing import NamedTuple

from ..kernel import axioms
from ..kernel.independence import product_equation
from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import IS_ZERO, Signed, Theorem, assume, by_contradiction, combine, conjoin, named, signed
from ..terms.arithmetic import ZERO, Relation, equation
from ..terms.events import OMEGA, Event, conjunction
from ..terms.quantities import Prob
from .addition import within_null
from .tools.algebra import Weighted, divide_out
from .tools.guards import Guards


class Triple(NamedTuple):
    """The claim that two events are independent given a third."""

    first: Event
    second: Event
    given: Event

    @property
    def equation(self) -> Relation:
        return product_equation(*self)

    def joint(self, *events: Event) -> Prob:
        return Prob(conjunction([*events, self.given]))

    @property
    def whole(self) -> Poly:
        return Poly.of(1) if self.given is OMEGA else normal(Prob(self.given))


def contraction(goal: Triple, part: Event, alone: Theorem, then: Theorem) -> Theorem:
    """A is independent of "B and C", if it is of B (`alone`), and of C given B (`then`)."""
    weighted: Weighted = [(goal.whole, then), (goal.joint(goal.second), alone)]
    return named("contraction", _cancelled(goal, goal.joint(part).event, weighted))


def weak_union(goal: Triple, wider: Triple, together: Theorem, alone: Theorem) -> Theorem:
    """A is independent of B given C, if it is of "B and C" (`together`, which `wider` claims), and of C (`alone`)."""
    weighted: Weighted = [(goal.whole, together), (-normal(goal.joint(goal.second)), alone)]
    if wider.given is OMEGA:
        return named("weak-union", combine(goal.equation, weighted))
    return named("weak-union", _cancelled(goal, wider.given, weighted))


def decomposition(goal: Triple, cases: Sequence[Event], theorems: Sequence[Theorem]) -> Theorem:
    """A is independent of B, if it is of "B and C" for each case C."""
    both, second = goal.joint(goal.first, goal.second).event, goal.joint(goal.second).event
    sums = [axioms.additivity(event, [conjunction([event, case]) for case in cases]) for event in (both, second)]
    weighted: Weighted = [(goal.whole, sums[0]), (-normal(goal.joint(goal.first)), sums[1])]
    return named("decomposition", combine(goal.equation, [*weighted, *((1, theorem) for theorem in theorems)]))


def _cancelled(goal: Triple, factor: Event, weighted: Weighted) -> Theorem:
    """The goal, from P(factor) times it. Where the factor is impossible, both sides of the goal are 0."""
    claim = signed(goal.equation)
    denial = assume(claim.negation)
    scaled = combine(Signed(claim.poly * normal(Prob(factor)), IS_ZERO), weighted)
    null = divide_out(equation(Prob(factor), ZERO), denial, scaled)
    both, second = (within_null(goal.joint(*events), null, Guards()) for events in (goal[:2], goal[1:2]))
    zero = combine(claim, [(goal.whole, both), (-normal(goal.joint(goal.first)), second)])
    return by_contradiction(goal.equation, conjoin(denial, zero))
