"""A checked verdict, with its task, its labels and its lines."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, NoReturn

from ..evaluator.distribution import Distribution, Undefined
from ..evaluator.model import Model
from ..kernel.refusal import Refusal
from ..kernel.theorem import Claim, Theorem
from ..terms.arithmetic import Quantity, Relation, Statement, equation
from .facts import Facts
from .rounding import Transition
from .tasks import Question, labels_of, quantities_of
from .working import Argument, Line

SUCCESSES = ("solved", "bounded", "proved", "correct")


class Passed(NamedTuple):
    """A step of a chain that follows, in the reading in which it does. One that is rounded has no line."""

    move: Transition
    line: Line | None


class Outcome:
    """Only `certify` makes one. What an outcome does not have is empty."""

    facts: Facts
    question: Question
    status: str
    by: str | None = None  # proof, evaluation or counterexample
    assumes: tuple[Statement, ...] = ()
    values: tuple[Quantity, ...] = ()
    position: int = 0  # of the value or the step that an outcome other than `solved` or `correct` is about
    bounds: tuple[Relation | None, ...] = ()
    witnesses: tuple[Distribution, ...] = ()  # a counterexample, or a distribution for each bound
    failing: Statement | None = None  # what is false in the counterexample or the model
    conflict: frozenset[Claim] = frozenset()
    conflict_lines: tuple[int, ...] = ()
    passed: tuple[Passed, ...] = ()
    failed: Transition | None = None
    cause: str | None = None  # why it is `unknown`
    arguments: tuple[Argument, ...] = ()
    theorems: tuple[Theorem, ...] = ()  # of the lines. Only rules make a theorem, so a pickled copy has none.
    asides: tuple[Relation, ...] = ()
    model: Model | None = None

    def __new__(cls, *args: object, **keywords: object) -> "Outcome":
        raise Refusal("an outcome made by certify", "a call of Outcome()")

    def __init_subclass__(cls) -> NoReturn:
        raise Refusal("an outcome made by certify", "a subclass of Outcome")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refusal("an outcome as certify made it", f"a change to its {name}")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(admit_outcome, **{**vars(self), "theorems": ()}), ()

    @cached_property
    def labels(self) -> Sequence[str]:
        return labels_of(self.question)

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(quantities_of(self.question))

    @property
    def reached(self) -> list[bool]:
        """For each bound, whether some distribution attains it."""
        return [bound is not None and bound.sign in ("<=", ">=") for bound in self.bounds]

    @cached_property
    def _known(self) -> dict[Quantity, Quantity]:
        return {aside.left: aside.right for aside in self.asides}

    def value_of(self, quantity: Quantity) -> Quantity | None:
        """Another value that the facts fix, if that was checked with this outcome or its model gives it."""
        if self.model is None or quantity in self._known:
            return self._known.get(quantity)
        try:
            return self.model.value(quantity) if self.model.fixes([quantity]) else None
        except Undefined:
            return None

    def evaluated(self, quantity: Quantity) -> Line:
        if (value := self.value_of(quantity)) is None:
            raise Refusal("a quantity that has a value", quantity)
        return Line("evaluation", equation(quantity, value))


def admit_outcome(facts: Facts, question: Question, status: str, **details: Any) -> Outcome:
    """For `certify` alone. A test sees that no untrusted code calls it."""
    outcome = object.__new__(Outcome)
    outcome.__dict__.update(details, facts=facts, question=question, status=status)
    return outcome
