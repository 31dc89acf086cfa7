"""A posterior that takes in one observation at a time, where the observations depend on the hypothesis alone."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from ..kernel.diagram import constraints, positions
from ..kernel.workspace import in_a_new_workspace
from ..terms.draws import Draw, Trials
from ..terms.events import OMEGA, Conditionable, Event, Variable
from .model import Model
from .schemes import Scheme


class Observed(NamedTuple):
    """The latest observation, and those before it. With `is_next_draw`, it is about the draw after the last."""

    event: Event
    earlier: "Observed | None"
    is_next_draw: bool = False


class Likelihoods:
    """What can be observed about one variable, each with its likelihood under every value of that variable."""

    def __init__(self, model: Model, hypothesis: Variable) -> None:
        model.require([hypothesis])
        self.model, self.hypothesis = model, hypothesis
        parents = model.network.parents
        leaves = [variable for variable, above in parents.items() if len(above) == 1 and above[0] is hypothesis]
        self.leaves = {leaf: 1 << at for at, leaf in enumerate(leaves)} if model.fixes([hypothesis, *leaves]) else {}
        self.schemes: dict[Variable, Sequence[Scheme]] = {}
        for leaf in leaves:
            draws = model.draws_of(leaf)
            if draws and draws.causes == (hypothesis,) and model.fixes([hypothesis, Draw(leaf, 2)]):
                self.schemes[leaf] = draws.schemes
        self.alike = {statement.source for statement in model.drawings if isinstance(statement, Trials)}
        self.singles: dict[Event, tuple[Variable, int] | None] = {}
        self._columns: dict[tuple[Variable, int], list[int]] = {}

    @in_a_new_workspace
    def single(self, event: Event) -> tuple[Variable, int] | None:
        self.singles[event] = constraints(event).single
        return self.singles[event]

    def from_table(self, leaf: Variable, mask: int) -> tuple[list[int], int]:
        """The likelihoods times a scale, and that scale."""
        if (leaf, mask) not in self._columns:
            size, weights = len(leaf.values), self.model.network.factors[leaf].values
            columns = [weights[at::size] for at in positions(mask)]
            self._columns[leaf, mask] = list(map(sum, zip(*columns, strict=True)))
        return self._columns[leaf, mask], self.model.network.scales[leaf]

    @property
    def prior(self) -> "Belief":
        return Belief(self, None, self.model.distribution.posterior(self.hypothesis, OMEGA)[0])


class Belief(NamedTuple):
    """The weights are in proportion to the posterior. They are all zero after observations that are impossible."""

    likelihoods: Likelihoods
    observed: Observed | None
    weights: Sequence[int]
    before: Sequence[int] = ()  # the weights before the last observation
    scale: int = 1  # what that observation's likelihoods were multiplied by
    leaves: int = 0  # those that have been observed, as a mask
    drawn: Variable | None = None
    draws: int = 0
    schemes: Sequence[Scheme] = ()  # how the next draw goes, where that has changed

    def after(self, observed: Observed) -> "Belief | None":
        """None where the facts do not give the posterior from this one and a likelihood alone."""
        known = self.likelihoods
        single = known.singles.get(observed.event) or known.single(observed.event)
        if single is None or observed.earlier is not self.observed:
            return None
        variable, mask = single
        source, index = variable.fields if type(variable) is Draw else (variable, 1)
        if source in known.schemes:
            is_next = index == (1 if observed.is_next_draw else self.draws + 1)
            return self._after_draw(observed, source, mask) if is_next else None
        if self.drawn or observed.is_next_draw or variable not in known.leaves or self.leaves & known.leaves[variable]:
            return None
        column, scale = known.from_table(variable, mask)
        weights = list(map(mul, self.weights, column))
        return Belief(known, observed, weights, self.weights, scale, self.leaves | known.leaves[variable])

    def _after_draw(self, observed: Observed, source: Variable, mask: int) -> "Belief | None":
        known, later = self.likelihoods, self.schemes
        schemes = later or known.schemes[source]
        if self.leaves or not (self.drawn is None or self.drawn is source):
            return None
        if source in known.alike:
            column, scale = known.from_table(source, mask)
        elif mask.bit_count() == 1 and all(scheme.most_draws for scheme in schemes):
            scale, at = lcm(*(sum(scheme.weights) or 1 for scheme in schemes)), mask.bit_length() - 1
            column = [scheme.weights[at] * scale // (sum(scheme.weights) or 1) for scheme in schemes]
            later = [scheme.after(at) for scheme in schemes]
        else:
            return None
        weights = list(map(mul, self.weights, column))
        return Belief(known, observed, weights, self.weights, scale, 0, source, self.draws + 1, later)

    def shares(self, cases: Iterable[Event]) -> list[Fraction]:
        """The probability of each of these events about the hypothesis. It raises `Undefined` if there is none."""
        total, weights = sum(self.weights), self.weights
        inside = (positions(constraints(case).masks[self.likelihoods.hypothesis]) for case in cases)
        return [Fraction(sum([weights[at] for at in own]), total) for own in inside]

    @property
    def prediction(self) -> Fraction:
        """The probability that the last observation had, given those before it."""
        return Fraction(sum(self.weights), sum(self.before) * self.scale)


def prior_belief(model: Model, hypothesis: Conditionable) -> Belief | None:
    """If each case of the hypothesis is a set of values of one variable."""
    singles = [constraints(case).single for case in hypothesis.cases[:2]]
    if singles[0] is None or None in singles or isinstance(singles[0][0], Draw):
        return None
    return Likelihoods(model, singles[0][0]).prior
