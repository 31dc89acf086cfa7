"""Facts that give one entry of a table, such as P(run | rain) = 0.2."""

from collections.abc import Mapping
from typing import NamedTuple

from ..kernel.diagram import constraints
from ..kernel.workspace import remembered
from ..terms.arithmetic import Num, Quantity, Relation, Statement
from ..terms.events import Variable
from ..terms.quantities import Prob, measures
from ..terms.statements import Row


class Entry(NamedTuple):
    """P(variable in mask | each variable of the row in its mask) = value."""

    variable: Variable
    mask: int
    row: Mapping[Variable, int]
    value: Quantity
    prob: Prob  # as the fact has it


@remembered
def entry_of(statement: Statement) -> Entry | None:
    if not (isinstance(statement, Row) or (isinstance(statement, Relation) and statement.sign == "=")):
        return None
    prob, value = statement.fields[-2:]
    if not isinstance(prob, Prob):
        prob, value = value, prob
    if not isinstance(prob, Prob) or not (isinstance(value, Num) or not measures(value)):
        return None
    single, given = constraints(prob.event).single, constraints(prob.given)
    if single is None or given.tests or single[0] in given.masks:
        return None
    return Entry(*single, given.masks, value, prob)
