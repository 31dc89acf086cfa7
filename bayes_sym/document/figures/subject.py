"""What a figure is about, and the values that it may show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ...derivation.answer import Answer
from ...language import Text
from ...language.text import pieces
from ...problem.facts import Fact
from ...problem.tasks import Update
from ...terms.base import Term
from ...terms.conversion import to_sympy
from ...terms.events import Each, Event, conjunction
from ...terms.notation import Notation
from ...terms.quantities import Num, Prob, Quantity, parameters
from ...terms.statements import Relation
from ..measure import ems
from ..model import Block, Inline, Options

WIDEST = 54  # ems; a page shows it at three quarters of the size of its text


class CannotDraw(Exception):
    def __init__(self, reason: Text, *instead: Block) -> None:
        self.reason, self.instead = reason, instead


class Subject:
    def __init__(
        self, answer: Answer, facts: Sequence[Fact], ask: Callable[[Quantity], Answer], options: Options
    ) -> None:
        if not (answer.task and answer.outcome and answer.status == "solved"):
            raise CannotDraw(Text("its task has no single answer"))
        self.facts, self.options, self.spelling = facts, options, answer.spelling
        if self.spelling.both == "," and self.spelling.either == "或":
            self.spelling = self.spelling._replace(both="且")  # outside P( ), a comma would print as "and"
        self.question: Any = answer.task.question  # an `Ask` or an `Update`
        self.answers = answer.outcome.values
        self._ask = ask
        self._found: dict[Quantity, Quantity | None] = {}

    @property
    def asked(self) -> Prob:
        """The task as one probability. Its event is an `Each` where every value is asked for."""
        if isinstance(self.question, Update):
            return Prob(Each("", self.question.hypothesis), conjunction(self.question.observations))
        if not isinstance(self.question.quantity, Prob):
            raise CannotDraw(Text("its task is not one probability"))
        return self.question.quantity

    def value(self, quantity: Prob) -> Quantity:
        """As the working first has it, which is as it was typed: 4/20, not 1/5."""
        if quantity not in self._found:
            self._found[quantity] = self._solve(quantity)
        if (value := self._found[quantity]) is None:
            raise CannotDraw(Text("no value was found for {quantity}", quantity=quantity))
        return value

    def _solve(self, quantity: Prob) -> Quantity | None:
        answer = self._ask(quantity)
        if not answer.outcome or answer.status != "solved":
            return None
        claims = (
            (step.theorem.claim for step in answer.steps if not step.supposed) if answer.outcome.by == "proof" else ()
        )
        for claim in claims:
            is_value = isinstance(claim, Relation) and claim.sign == "=" and isinstance(claim.right, Num)
            if is_value and claim.left is quantity:
                return claim.right
        return answer.outcome.values[0]

    def share(self, event: Event) -> Fraction:
        return as_fraction(self.value(Prob(event)))

    def width(self, item: Inline) -> float:
        """In ems, with slack for the spacing of formulas and for a font that a browser picks."""
        notation = Notation(self.spelling, elide=True)
        texts = (
            notation.show(piece) if isinstance(piece, Term) else piece for piece in pieces(item, self.options.lang)
        )
        return 1.08 * ems("".join(texts))


def as_fraction(value: Quantity) -> Fraction:
    """Exact for a rational, and close enough to draw for a surd."""
    if parameters(value):
        raise CannotDraw(Text("its values are formulas, not numbers"))
    return value.value if isinstance(value, Num) else Fraction(float(to_sympy(value)))


def require_width(width: float) -> None:
    if width > WIDEST:
        raise CannotDraw(Text("it would be too wide to read"))
