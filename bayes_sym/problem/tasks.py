"""What a problem can ask."""

from typing import NamedTuple

from ..language import Place, Text
from ..terms.base import Term
from ..terms.events import Conditionable, Event
from ..terms.quantities import Quantity
from ..terms.statements import Statement

METHODS = ("counting", "definition", "product-rule", "total-probability", "bayes", "odds-form")
THEOREMS = {
    "complement": Text("The complement rule"),
    "addition": Text("The addition rule"),
    "counting": Text("Counting equally likely cases"),
    "product-rule": Text("The product rule"),
    "chain-rule": Text("The chain rule"),
    "total-probability": Text("The law of total probability"),
    "bayes-two-events": Text("Bayes' theorem for two events"),
    "bayes": Text("Bayes' theorem"),
    "odds-form": Text("The odds form of Bayes' theorem"),
    "bayes-background": Text("Bayes' theorem with background evidence"),
}


class Ask(NamedTuple):
    """`… = ?`. A variable in the quantity stands for each of its values."""

    quantity: Quantity
    method: str | None = None
    first: Event | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.quantity,) if self.first is None else (self.quantity, self.first)


class Prove(NamedTuple):
    statements: tuple[Statement, ...]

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
    def terms(self) -> tuple[Term, ...]:
        return (self.start, *(link.quantity for link in self.links))


class Update(NamedTuple):
    hypothesis: Conditionable
    observations: tuple[Event, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.hypothesis, *self.observations)


Question = Ask | Prove | Derive | Check | Update


class Task(NamedTuple):
    question: Question
    typed: str = ""
    place: Place | None = None

    @property
    def text(self) -> str:
        return self.typed or ", ".join(map(str, self.question.terms))
