"""A posterior that takes in one observation at a time, where the observations depend on the hypothesis alone."""

from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from ..clock import tick
from ..terms.draws import Draw, Trials, Urn, source_of
from ..terms.events import OMEGA, Conditionable, Event, Variable, conjunction, variables
from ..terms.quantities import Prob, Quantity, number
from .certify import Outcome, _outcome
from .diagram import constraints, positions
from .model import Model, whole_variable


class Evidence:
    """What can be observed about one variable, each with its likelihood under every value of that variable."""

    def __init__(self, model: Model, hypothesis: Variable) -> None:
        model.require([hypothesis])
        self.model, self.hypothesis = model, hypothesis
        parents, self.scales = model.network.parents, model.network.scales
        leaves = [variable for variable, above in parents.items() if len(above) == 1 and above[0] is hypothesis]
        self.leaves = {leaf: 1 << at for at, leaf in enumerate(leaves)} if model.fixes([hypothesis, *leaves]) else {}
        self.trials: set[Variable] = set()
        self.urns: dict[Variable, list[Sequence[int]]] = {}
        for leaf in leaves:
            own = [statement for statement in model.drawings if statement.source is leaf]
            if own and model.fixes([hypothesis, Draw(leaf, 2)]):
                self._add(leaf, own)
        self._likelihoods: dict[tuple[Variable, int], list[int]] = {}

    def _add(self, leaf: Variable, statements: Sequence[Trials | Urn]) -> None:
        if isinstance(statements[0], Trials):
            if list(map(whole_variable, statements[0].each.members)) == [self.hypothesis]:
                self.trials.add(leaf)
            return
        urns = {constraints(urn.given).masks.get(self.hypothesis): urn.contents for urn in statements}
        rows: list[Sequence[int]] = [urns.get(1 << at, ()) for at in range(len(self.hypothesis.values))]
        if all(rows) and all(len(variables(urn.given)) == 1 for urn in statements):
            self.urns[leaf] = rows

    def likelihoods(self, leaf: Variable, mask: int) -> list[int]:
        """Times the scale of the leaf's table."""
        if (leaf, mask) not in self._likelihoods:
            size, weights = len(leaf.values), self.model.network.factors[leaf].values
            self._likelihoods[leaf, mask] = list(
                map(sum, zip(*(weights[at::size] for at in positions(mask)), strict=True))
            )
        return self._likelihoods[leaf, mask]

    @property
    def prior(self) -> "Belief":
        return Belief(self, self.model.distribution.posterior(self.hypothesis, OMEGA)[0])


class Belief(NamedTuple):
    """The weights are in proportion to the posterior. They are all zero after observations that are impossible."""

    evidence: Evidence
    weights: Sequence[int]
    before: Sequence[int] = ()  # the weights before the last observation
    scale: int = 1  # what that observation's likelihoods were multiplied by
    leaves: int = 0  # those that have been observed, as a mask
    drawn: Variable | None = None
    draws: int = 0
    taken: tuple[int, ...] = ()  # how many balls of each value have left the urn

    def after(self, event: Event) -> "Belief | None":
        """None where the facts do not give the posterior from this one and a likelihood alone."""
        masks, tests = constraints(event)
        if tests or len(masks) != 1:
            return None
        ((variable, mask),) = masks.items()
        source, evidence = source_of(variable), self.evidence
        if source in evidence.trials or source in evidence.urns:
            return self.after_next(source, mask) if getattr(variable, "index", 1) == self.draws + 1 else None
        if self.drawn or variable not in evidence.leaves or self.leaves & evidence.leaves[variable]:
            return None
        weights = list(map(mul, self.weights, evidence.likelihoods(variable, mask)))
        return Belief(
            evidence, weights, self.weights, evidence.scales[variable], self.leaves | evidence.leaves[variable]
        )

    def after_next(self, source: Variable, mask: int) -> "Belief | None":
        """After the next draw has a value in the mask."""
        evidence = self.evidence
        if self.leaves or not (self.drawn is None or self.drawn is source):
            return None
        if source in evidence.trials:
            weights = list(map(mul, self.weights, evidence.likelihoods(source, mask)))
            return Belief(evidence, weights, self.weights, evidence.scales[source], 0, source, self.draws + 1)
        urns, at = evidence.urns.get(source), mask.bit_length() - 1
        if urns is None or mask.bit_count() != 1 or min(map(sum, urns)) <= self.draws:
            return None
        taken = list(self.taken or [0] * len(source.values))
        left = [sum(urn) - self.draws for urn in urns]
        common = lcm(*left)
        likelihoods = [max(urn[at] - taken[at], 0) * (common // balls) for urn, balls in zip(urns, left, strict=True)]
        taken[at] += 1
        return Belief(
            evidence,
            list(map(mul, self.weights, likelihoods)),
            self.weights,
            common,
            0,
            source,
            self.draws + 1,
            tuple(taken),
        )

    def shares(self, cases: Iterable[Event]) -> list[Fraction] | None:
        """The probability of each of these events about the hypothesis, or None after impossible observations."""
        total, weights = sum(self.weights), self.weights
        inside = (positions(constraints(case).masks[self.evidence.hypothesis]) for case in cases)
        return [Fraction(sum([weights[at] for at in own]), total) for own in inside] if total else None


def hypothesis_variable(hypothesis: Conditionable) -> Variable | None:
    """The variable, if each case of the hypothesis is a set of its values."""
    found = [constraints(case) for case in hypothesis.cases[:2]]
    is_plain = all(not tests and len(masks) == 1 for masks, tests in found)
    return next(iter(found[0].masks)) if is_plain and not isinstance(next(iter(found[0].masks)), Draw) else None


def _stages(model: Model, hypothesis: Conditionable, observations: Sequence[Event]) -> Iterator[Belief | Event]:
    """After each observation, the belief while there is one, and from then on all that has been observed."""
    model.require([hypothesis, *observations])
    variable = hypothesis_variable(hypothesis)
    belief = variable and Evidence(model, variable).prior
    for count, event in enumerate(observations, 1):
        tick()
        belief = belief and belief.after(event)
        yield belief or conjunction(observations[:count])


def updated(model: Model, hypothesis: Conditionable, observations: Sequence[Event]) -> Outcome:
    """The probability of each case of the hypothesis, after each observation in turn."""
    values: list[Quantity] = []
    for stage in _stages(model, hypothesis, observations):
        if isinstance(stage, Belief):
            shares: Sequence[Quantity] = list(map(number, stage.shares(hypothesis.cases) or ()))
        else:
            shares = model.solved([Prob(case, stage) for case in hypothesis.cases]).values
        if not shares:
            return _outcome("undefined", "evaluation")
        values += shares
    return _outcome("solved", "evaluation", values=tuple(values))


def predictions(
    model: Model, hypothesis: Conditionable, observations: Sequence[Event], wanted: Container[int]
) -> Iterator[Fraction]:
    """The probability of each wanted observation, given those before it."""
    for at, stage in enumerate(_stages(model, hypothesis, observations)):
        if at in wanted and isinstance(stage, Belief):
            yield Fraction(sum(stage.weights), sum(stage.before) * stage.scale)
        elif at in wanted:
            yield model.distribution.value(Prob(observations[at], conjunction(observations[:at])))
