"""`E(X | Y) = ?` asks only about the values that Y can take."""

from collections.abc import Callable

from ..terms.arithmetic import ZERO, Quantity
from ..terms.base import replace
from ..terms.events import Each, Value, Variable, conjunction, conjuncts
from ..terms.means import Moment
from ..terms.quantities import Prob, free_indices
from ..terms.random_numbers import Tabulated
from ..verdict.tasks import Ask, Question
from .result import Result


def for_possible_values(question: Question, solve: Callable[[Quantity], Result]) -> Ask | None:
    """The question without the values of a number that have probability 0, if it has such."""
    if not (isinstance(question, Ask) and isinstance(moment := question.quantity, Moment)):
        return None
    parts, indices = conjuncts(moment.condition), free_indices(moment)
    if len(indices) != 1 or (each := indices[0]) not in parts:
        return None
    if isinstance(over := each.over, Tabulated):
        number, values = over.number, over.numbers
    elif isinstance(over, Variable) and over.places:
        number, values = Value(over), tuple(over.places)
    else:
        return None
    table = solve(Prob(each, conjunction(part for part in parts if part is not each)))
    if table.status != "solved" or table.assumes or ZERO not in table.terms:
        return None
    kept = sorted(value for value, chance in zip(values, table.terms, strict=True) if chance is not ZERO)
    return question._replace(quantity=replace(moment, {each: Each(each.index, Tabulated(tuple(kept), number))}))
