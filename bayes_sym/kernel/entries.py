"""Facts that give one entry of a table, such as P(run | rain) = 0.2."""

from collections.abc import Mapping
from typing import NamedTuple

from ..terms.events import Variable
from ..terms.quantities import Num, Prob, Quantity, probabilities
from ..terms.statements import Relation, Row, Statement
from .diagram import constraints


class Entry(NamedTuple):
    """P(variable in mask | each variable of the row in its mask) = value."""

    variable: Variable
    mask: int
    row: Mapping[Variable, int]
    value: Quantity


def entry_of(statement: Statement) -> Entry | None:
    if not isinstance(statement, Row | Relation):
        return None
    if "_entry" not in statement.__dict__:
        statement.__dict__["_entry"] = _entry(statement)
    return statement.__dict__["_entry"]


def _entry(statement: Row | Relation) -> Entry | None:
    if isinstance(statement, Relation) and statement.sign != "=":
        return None
    prob, value = statement.args if isinstance(statement.args[0], Prob) else reversed(statement.args)
    if not isinstance(prob, Prob) or not (isinstance(value, Num) or not probabilities(value)):
        return None
    event, given = constraints(prob.event), constraints(prob.given)
    if event.tests or given.tests or len(event.masks) != 1:
        return None
    ((variable, mask),) = event.masks.items()
    return None if variable in given.masks else Entry(variable, mask, given.masks, value)
