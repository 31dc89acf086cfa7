"""Events, quantities and statements, as frozen SymPy expressions that keep what was written."""

from collections.abc import Callable
from typing import Any


class Outside:
    """What Python and SymPy ask of a term, and no check rests on. The package's `__init__` supplies these."""

    text: Callable[[Any], str]
    latex: Callable[[Any], str]
    as_quantity: Callable[[object], Any]
    applied: Callable[..., Any]


def operator_for(sign: str, is_reflected: bool = False) -> Callable[..., Any]:
    """A method for one of Python's operators, whose meaning depends on whether a variable is among its operands."""
    return lambda *operands: Outside.applied(sign, *(reversed(operands) if is_reflected else operands))
