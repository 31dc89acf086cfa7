"""What the search hands in. None of it is believed, and none of it says what the task or the facts are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..evaluator.belief import Belief
from ..evaluator.distribution import Distribution
from ..evaluator.network import Network
from ..kernel.theorem import Theorem
from ..language import Text
from ..terms.arithmetic import Letter, Quantity, Relation, Statement
from .facts import Fact


class Step(NamedTuple):
    """A line of working. A statement in a hole of its reason is checked like the line, and may be a theorem.

    Its substeps are the working that it does in passing. They are checked too, and printed with `--detail full`.
    """

    rule: str
    theorem: Theorem
    reason: Text | None = None
    substeps: "Sequence[Item]" = ()


class Supposing(NamedTuple):
    """Working that holds under suppositions, which the page names."""

    kind: str  # suppose, case or let
    claims: Sequence[Statement]
    items: "Sequence[Item]"
    guards: Sequence[Theorem]


class Legend(NamedTuple):
    """The letters for the regions of a Venn diagram."""

    letters: tuple[Letter, ...]


@dataclass(frozen=True, eq=False)
class Proof:
    """A theorem, and the working that leads to it. A proof among the items is one that this one builds on."""

    theorem: Theorem
    items: "Sequence[Item]" = ()
    fact: Fact | None = None  # where the theorem only quotes one

    @property
    def value(self) -> Quantity:
        return self.theorem.right


Item = Step | Text | Legend | Supposing | Proof


class Proofs(NamedTuple):
    """A proof for each value or claim. Guards show that no line divides by zero, and asides fill in tables."""

    proofs: Sequence[Proof]
    witness: Distribution
    guards: Sequence[Theorem] = ()
    asides: Sequence[Theorem] = ()
    provisos: Sequence[Relation] = ()  # for a formula: that one in the parameters is not 0, or from which n it holds


class Counterexample(NamedTuple):
    """The distribution alone refutes the claim. The proofs are working to print, such as the values of its sides."""

    distribution: Distribution
    proofs: Sequence[Proof] = ()
    guards: Sequence[Theorem] = ()


class Bound(NamedTuple):
    """A proof of `task >= b` or `task <= b`, strict if b is never reached. The witness attains b or tends to it.

    With no proof, the witness shows that there is no bound. With no witness, the bound may not be the best.
    """

    proof: Proof | None
    witness: Distribution | None


class Bounds(NamedTuple):
    """The value at this position differs between the distributions that were `seen`."""

    position: int
    low: Bound
    high: Bound
    seen: tuple[Distribution, Distribution]
    guards: Sequence[Theorem] = ()


class Contradiction(NamedTuple):
    """Falsehood from the facts or, given a witness that they can hold, from them and the task's conditions."""

    proof: Proof
    witness: Distribution | None = None
    guards: Sequence[Theorem] = ()


class Formula(NamedTuple):
    """P(A and B) and P(B) in the parameters, their ratio, and the factor that was cancelled in it."""

    joint: Quantity
    whole: Quantity
    value: Quantity
    cancelled: Quantity


class Evaluation(NamedTuple):
    """A distribution that the facts leave. Where its tables have parameters, a formula for each value."""

    network: Network
    formulas: Sequence[Formula] = ()


class Steps(NamedTuple):
    """The theorems for each step of a chain that follows. After those comes the fault, if there is one.

    That is a distribution in which the step fails, or falsehood from a condition that it brings in.
    """

    passed: Sequence[Sequence[Theorem]]
    witness: Distribution
    guards: Sequence[Theorem] = ()
    fault: Distribution | Theorem | None = None
    misquoted: Mapping[int, Quantity] = {}  # by step, a right side with the number that one decimal misquotes


class FirstToHold(NamedTuple):
    """For `least n:`, a theorem for each n up to the answer, or one for all. The items are working to print."""

    cases: Sequence[Theorem]
    items: Sequence[Item]
    witness: Distribution
    guards: Sequence[Theorem] = ()
    is_never: bool = False


class NotFound(NamedTuple):
    cause: str
    position: int = 0  # of the value or the step


Evidence = Proofs | Counterexample | Bounds | Contradiction | Evaluation | Belief | Steps | FirstToHold | NotFound
