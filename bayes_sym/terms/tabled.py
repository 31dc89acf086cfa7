"""A whole conditional table as one statement, so that a large model needs no term for each entry."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm, prod
from typing import Any

from ..language import InputError, Text
from .conversion import as_quantity, decimal_if_exact
from .events import OMEGA, Each, Is, Variable, YesNo, conjunction, conjuncts
from .notation import COMPARISON, Notation, Printed
from .quantities import Num, Prob, Quantity
from .statements import Row, Statement


class Tabled(Statement):
    """P(variable | parents) = weight / scale. The variable's value changes fastest, then the last parent's."""

    __match_args__ = ("weights", "scale", "variable")
    _plain = 2
    weights: tuple[int, ...]
    scale: int
    variable: Variable

    @property
    def parents(self) -> tuple[Variable, ...]:
        return self._args[1:]

    def _number(self, weight: int) -> Num:
        return decimal_if_exact(Fraction(weight, self.scale))

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """All that the table says."""
        cells = product(map(conjunction, product(*(parent.events for parent in self.parents))), self.variable.events)
        pairs = zip(cells, self.weights, strict=True)
        return tuple(Row(Prob(event, given), self._number(weight)) for (given, event), weight in pairs)

    def printed(self, notation: Notation) -> Printed:
        head = Prob(Each("", self.variable), conjunction(Each("", parent) for parent in self.parents))
        entries = notation.listed(self.weights, lambda weight: notation.show(self._number(weight)))
        return f"{notation.show(head)} = {notation.brackets(notation.COMMA.join(entries))}", COMPARISON


def tabled(prob: Quantity, rows: Sequence[Any]) -> Tabled:
    """The table for `P(Weather)`, `P(Ball | Bucket)` or `P(heads | Coin)`, from a row for each condition."""
    event, given = prob.args if isinstance(prob, Prob) else (OMEGA, OMEGA)
    is_yes_no = isinstance(event, Is) and isinstance(event.variable, YesNo)
    scope = [part.over if type(part) is Each else part for part in (event, *conjuncts(given))]
    if is_yes_no:
        scope[0] = event.variable
    if not {Variable, YesNo}.issuperset(map(type, scope)) or len(set(scope)) < len(scope):
        hint = Text("a list goes with whole variables, as P(Weather) or P(run | Weather)")
        raise InputError(Text("{quantity} cannot take a list of values", quantity=prob), hint)
    values, size = _flat(rows), len(scope[0].values)
    wanted = prod([len(parent.values) for parent in scope[1:]]) * (1 if is_yes_no else size)
    if len(values) != wanted:
        raise InputError(
            Text("{quantity} needs {wanted} values, not {found}", quantity=prob, wanted=wanted, found=len(values))
        )
    ratios = [value.as_integer_ratio() if type(value) in (int, Fraction) else _ratio(value) for value in values]
    scale = lcm(*{bottom for _, bottom in ratios})
    weights = [top * (scale // bottom) for top, bottom in ratios]
    if is_yes_no:
        weights = [entry for weight in weights for entry in (weight, scale - weight)]
    return Tabled(tuple(weights), scale, *scope)


def _flat(rows: Sequence[Any]) -> list[Any]:
    flat: list[Any] = []
    for row in rows:
        if type(row) is list or type(row) is tuple:
            flat += _flat(row)
        else:
            flat.append(row)
    return flat


def _ratio(value: Any) -> tuple[int, int]:
    if not isinstance(term := as_quantity(value), Num):
        raise InputError(Text("{found} is not a number", found=term), Text("state a formula as a fact of its own"))
    return term.top, term.bottom
