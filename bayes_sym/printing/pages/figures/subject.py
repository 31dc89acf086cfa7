"""What a figure is about, and the values that it may show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ....explain.answer import Answer
from ....explain.working import own_lines
from ....language import Run, Text
from ....problem.facts import statements_of
from ....terms.arithmetic import Num, Quantity, Relation
from ....terms.events import Each, Event, conjunction
from ....terms.quantities import Prob, parameters
from ....verdict.facts import Fact
from ....verdict.tasks import Update
from ...formulas.chinese import notation_for
from ..decimals import as_decimal
from ..measure import ems
from ..model import Block, Inline
from ..options import Options

WIDEST = 54  # ems; a page shows it at three quarters of the size of its text


class CannotDraw(Exception):
    def __init__(self, reason: Text, *instead: Block) -> None:
        self.reason, self.instead = reason, instead


class Subject:
    def __init__(
        self, answer: Answer, facts: Sequence[Fact], ask: Callable[[Quantity], Answer], options: Options
    ) -> None:
        self.facts, self.statements = facts, statements_of(facts)
        self.options, self.spelling = options, answer.spelling
        if self.spelling.both == "," and self.spelling.either == "或":
            self.spelling = self.spelling._replace(both="且")  # outside P( ), a comma would print as "and"
        self.question: Any = answer.outcome.question  # an `Ask` or an `Update`
        self.answers, self.labels = answer.outcome.values, answer.outcome.labels
        self._ask, self._notation = ask, notation_for(self.spelling, options.lang)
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
        if answer.status != "solved":
            return None
        if answer.outcome.arguments:
            for line in own_lines(answer.outcome.arguments[0]):
                match line.claim:
                    case Relation("=", left, Num() as value) if left is quantity:
                        return value
        return answer.outcome.values[0]

    def share(self, event: Event) -> Fraction:
        return as_fraction(self.value(Prob(event)))

    def width(self, item: Inline) -> float:
        """In ems, with slack for the spacing of formulas and for a font that a browser picks."""
        return 1.08 * ems(self._notation.plain(item))

    def bar_in_text(self, value: Quantity, filled: int, length: int) -> Inline:
        """With the value's decimal after it."""
        sign, decimal = as_decimal(value, self.options.digits)
        return Run(("█" * filled).ljust(length, "·"), " ", sign.strip("="), decimal)


def as_fraction(value: Quantity) -> Fraction:
    """Exact for a rational, and close enough to draw for a surd."""
    if parameters(value):
        raise CannotDraw(Text("its values are formulas, not numbers"))
    return value.value if isinstance(value, Num) else Fraction(float(value.to_sympy()))


def require_width(width: float) -> None:
    if width > WIDEST:
        raise CannotDraw(Text("it would be too wide to read"))


def require_few(count: int, most: int) -> None:
    if count > most:
        raise CannotDraw(Text("more than {limit} values cannot be told apart", limit=most))
