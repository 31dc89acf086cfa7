"""What a problem can ask."""

import itertools
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ..clock import tick
from ..evaluator.belief import Observed
from ..language import InputError, Place, Text
from ..terms import limits
from ..terms.arithmetic import Div, Quantity, Statement
from ..terms.base import Term
from ..terms.draws import Draw
from ..terms.events import OMEGA, Conditionable, Each, Event, Is, Variable, YesNo, conjunction
from ..terms.numerals import fraction_text
from ..terms.quantities import Prob, free_indices, instance
from ..terms.random_numbers import Tabulated
from ..terms.steps import ChainStep

METHODS = (
    "counting",
    "definition",
    "product-rule",
    "total-probability",
    "bayes",
    "odds-form",
    "linearity",
    "total-expectation",
)


class Ask(NamedTuple):
    """`… = ?`. A variable in the quantity stands for each of its values."""

    quantity: Quantity
    method: str | None = None
    first: Event | None = None
    over: tuple[Term, ...] = ()  # the events, variables or numbers whose cases the method is to sum over

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.quantity, *self.over) if self.first is None else (self.quantity, self.first)


class Prove(NamedTuple):
    """Unless `provided` says what may be assumed, that is the statements' own conditions."""

    statements: tuple[Statement, ...]
    provided: tuple[Statement, ...] | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.statements


class Derive(NamedTuple):
    theorem: str

    @property
    def terms(self) -> tuple[Term, ...]:
        return ()


class Link(NamedTuple):
    """One step of a chain of working: a sign (`≈` among them), what follows it, and the sign's line."""

    sign: str
    quantity: Quantity
    line: int


class Check(NamedTuple):
    start: Quantity
    links: tuple[Link, ...]

    @property
    def terms(self) -> tuple[Quantity, ...]:
        return (self.start, *(link.quantity for link in self.links))


class Update(NamedTuple):
    hypothesis: Conditionable
    observations: tuple[Event, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.hypothesis, *self.observations)


class Latest(NamedTuple):
    """The last posterior of an update that grows one observation at a time."""

    hypothesis: Conditionable
    observed: Observed | None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.hypothesis,)


Question = Ask | Prove | Derive | Check | Update | Latest


class Task(NamedTuple):
    question: Question
    typed: str = ""
    place: Place | None = None

    @property
    def text(self) -> str:
        return self.typed or ", ".join(map(str, self.question.terms))


def indices_of(question: Question) -> list[Each]:
    """What stands for each of its cases in turn."""
    if isinstance(question, Update | Latest):
        return [Each("", question.hypothesis)]
    indices = free_indices(question.quantity) if isinstance(question, Ask) else []
    if len(indices) > 1 and prod(len(each.over.cases) for each in indices) > limits.VALUES:
        raise InputError(Text("there are too many values"), Text("the limit is {limit}", limit=limits.VALUES))
    return indices


def quantities_of(question: Question) -> list[Quantity]:
    """What is asked for, in the order of the outcome's values."""
    if isinstance(question, Update):
        cases, seen = question.hypothesis.cases, question.observations
        posteriors: list[Quantity] = []
        for count in range(1, len(seen) + 1):
            tick()
            given = conjunction(seen[:count])
            posteriors += [Prob(case, given) for case in cases]
        return posteriors
    found = [question.quantity] if isinstance(question, Ask) else []
    for each in indices_of(question):
        found = [instance(quantity, each, case) for quantity in found for case in each.over.cases]
    return found


def labels_of(question: Question) -> Sequence[str]:
    """The name of each value. An update has one value for each name after each observation."""
    labels = [_labels(each.over) for each in indices_of(question)]
    if len(labels) < 2:
        return labels[0] if labels else ()
    return tuple(map(", ".join, itertools.product(*labels)))


def _labels(over: Conditionable) -> Sequence[str]:
    if isinstance(over, Variable) and not isinstance(getattr(over, "source", over), YesNo):
        return over.values
    if isinstance(over, Tabulated):
        return tuple(map(fraction_text, over.numbers))
    return tuple(map(_label, over.cases))


def _label(case: Event) -> str:
    match case:
        case Is(Draw(YesNo()) | ChainStep(YesNo())):
            return str(case)
        case Is():
            return case.label
    return str(case)


def posterior_of(question: Question) -> tuple[Conditionable, Event] | None:
    """The hypothesis and the evidence, if the question is like P(Weather | run)."""
    match question:
        case Ask(Prob(Each(_, hypothesis), given)) if not free_indices(given):
            return hypothesis, given
    return None


class BayesTerms(NamedTuple):
    """The probabilities in Bayes' theorem, which are also the columns of its tables."""

    prior: Prob
    likelihood: Prob
    joint: Prob
    evidence: Prob

    @staticmethod
    def of(case: Event, seen: Event, background: Event = OMEGA) -> "BayesTerms":
        likelihood, joint = Prob(seen, conjunction([case, background])), Prob(conjunction([case, seen]), background)
        return BayesTerms(Prob(case, background), likelihood, joint, Prob(seen, background))

    @property
    def factor(self) -> Div:
        return Div(self.likelihood, self.evidence)
