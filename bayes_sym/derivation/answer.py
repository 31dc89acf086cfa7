"""The answer to one task: the certified outcome, and all that explains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..kernel.certify import Outcome
from ..language import Text
from ..problem.facts import Reading
from ..problem.tasks import Task
from ..terms.quantities import Quantity
from ..terms.spelling import Spelling
from ..terms.statements import Relation
from .steps import Item, Step

SUCCESSES = ("solved", "bounded", "proved", "correct")
TRIED = Text(
    "Tried: the named lemmas, the values of both sides, and identities of low degree in the regions of the Venn "
    "diagram; for a counterexample, small whole weights, linear programs and z3."
)


class Remark(NamedTuple):
    line: int
    kind: str


@dataclass
class Answer:
    outcome: Outcome | None  # None is `unknown`
    items: Sequence[Item]  # the derivation; it may make its items only when first read
    verdict: list[Item] = field(default_factory=list)  # what is printed even without the derivation
    task: Task | None = None
    part: str | None = None
    spelling: Spelling = field(default_factory=Spelling)
    readings: Sequence[Reading] = ()  # how the sources that this task used were read
    quantities: Sequence[Quantity] = ()  # what each of the outcome's values is the value of
    keys: Sequence[str] = ()  # for a task about every value of a variable: those values
    columns: Mapping[str, Sequence[Quantity | str]] = field(default_factory=dict)  # its table, for a data frame
    conflict: Sequence[int] = ()
    counterexample: Sequence[Relation] = ()
    line: int | None = None
    mistake: str | None = None
    remarks: Sequence[Remark] = ()
    rejection: Exception | None = None  # why the kernel refused what the search found, for a report of the fault

    @property
    def status(self) -> str:
        return self.outcome.status if self.outcome else "unknown"

    @property
    def steps(self) -> list[Step]:
        return [item for item in self.items if isinstance(item, Step)]


def unknown(*tried: Text) -> Answer:
    return Answer(None, [], list(tried))
