"""Derives an independence from the stated ones, by contraction, weak union and decomposition."""

from collections.abc import Iterator, Sequence

from ...clock import tick
from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.events import Event, conjunction, conjuncts, variables
from ...terms.quantities import Prob
from ...terms.statements import Independence
from ...theory.graphoid import Triple, contraction, decomposition, weak_union
from ...theory.independence import product_equation_of
from ...theory.tools.algebra import restate
from ...theory.tools.venn import without
from ...verdict.evidence import Proof, Step
from ..facts.index import FactIndex

DEEPEST = 3
MOST_VARIABLES = 5
MOST_VALUES = 6


class Graphoid:
    def __init__(self, index: FactIndex) -> None:
        self.index = index
        stated = [statement for statement in index.structures if isinstance(statement, Independence)]
        self.variables = list({variable: None for statement in stated for variable in variables(statement)})
        self._found: dict[tuple[Triple, int], Proof | None] = {}

    def prove(self, goal: Triple) -> Proof | None:
        if not 0 < len(self.variables) <= MOST_VARIABLES or any(len(v.values) > MOST_VALUES for v in self.variables):
            return None
        return next(filter(None, (self._within(goal, depth) for depth in range(1, DEEPEST + 1))), None)

    def _within(self, goal: Triple, depth: int) -> Proof | None:
        if (goal, depth) not in self._found:
            tick()
            self._found[goal, depth] = next(self._proofs(goal, depth), None)
        return self._found[goal, depth]

    def _proofs(self, goal: Triple, depth: int) -> Iterator[Proof]:
        if split := self.index.split(*goal):
            yield _ending([], product_equation_of(split), Text("independence"))
        if depth:
            yield from self._by_rules(goal, depth - 1)
            for proof in self._by_rules(Triple(goal.second, goal.first, goal.given), depth - 1):
                yield Proof(restate(goal.equation, proof.theorem), proof.items)

    def _by_rules(self, goal: Triple, depth: int) -> Iterator[Proof]:
        first, second, given = goal
        for part, rest in _one_and_the_rest(second) if len(conjuncts(second)) > 1 else ():
            needs = Triple(first, part, given), Triple(first, rest, conjunction([part, given]))
            if proofs := self._all(needs, depth):
                theorem = contraction(goal, part, *(proof.theorem for proof in proofs))
                yield _ending(proofs, theorem, _cancelling(goal.joint(part)))
        for part, rest in _one_and_the_rest(given):
            wider = Triple(first, conjunction([second, part]), rest)
            if proofs := self._all([wider, Triple(first, part, rest)], depth):
                theorem = weak_union(goal, wider, *(proof.theorem for proof in proofs))
                yield _ending(proofs, theorem, _cancelling(Prob(rest)) if conjuncts(rest) else Text("from above"))
        for variable in self.variables:
            if variable not in variables(conjunction(goal)):
                needs_each = [Triple(first, conjunction([second, case]), given) for case in variable.cases]
                if proofs := self._all(needs_each, depth):
                    theorem = decomposition(goal, variable.cases, [proof.theorem for proof in proofs])
                    yield _ending(proofs, theorem, Text("adding over {name}", name=variable))

    def _all(self, goals: Sequence[Triple], depth: int) -> list[Proof]:
        found = []
        for goal in goals:
            if (proof := self._within(goal, depth)) is None:
                return []
            found.append(proof)
        return found


def _one_and_the_rest(event: Event) -> list[tuple[Event, Event]]:
    parts = conjuncts(event)
    return [(part, without(parts, part)) for part in parts]


def _cancelling(factor: Prob) -> Text:
    return Text("multiplying and cancelling {factor}; if that is 0, so are both sides", factor=factor)


def _ending(used: Sequence[Proof], theorem: Theorem, reason: Text) -> Proof:
    return Proof(theorem, [*used, Step(theorem.rule, theorem, reason)])
