"""The formula tree of any term. A new kind needs one method, named after its class, in the file of its sort."""

from .arithmetic import ArithmeticNotation
from .quantities import QuantityNotation
from .statements import StatementNotation


class Notation(QuantityNotation, ArithmeticNotation, StatementNotation):
    """Terms in a file's own spelling."""
