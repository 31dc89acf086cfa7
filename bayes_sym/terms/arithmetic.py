"""Numbers, parameters, the arithmetic on them, and relations between the results."""

from collections.abc import Iterable
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from typing import TYPE_CHECKING, Any, NoReturn, Self

import sympy

from ..language import InputError, Text
from . import Outside, operator_for
from .base import Expression, Symbolic, Term
from .numerals import exact_decimal, read_numeral

NEGATED = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Quantity(Expression):
    def __add__(self, other: object) -> "Quantity":
        return Add(*_spread(self, Add), _operand(other))

    def __radd__(self, other: object) -> "Quantity":
        return self if type(other) is int and not other else Add(_operand(other), self)  # as `sum` starts from 0

    def __sub__(self, other: object) -> "Quantity":
        return Add(*_spread(self, Add), Neg(_operand(other)))

    def __rsub__(self, other: object) -> "Quantity":
        return Add(_operand(other), Neg(self))

    def __mul__(self, other: object) -> "Quantity":
        return Mul(*_spread(self, Mul), _operand(other))

    def __rmul__(self, other: object) -> "Quantity":
        return Mul(_operand(other), self)

    def __truediv__(self, other: object) -> "Quantity":
        return Div(self, _operand(other))

    def __rtruediv__(self, other: object) -> "Quantity":
        return Div(_operand(other), self)

    def __neg__(self) -> "Quantity":
        return Neg(self)

    def __pow__(self, exponent: object) -> "Quantity":
        if not isinstance(exponent, int | sympy.Integer):
            return Outside.applied("^", self, exponent)
        return Pow(int(exponent), self) if exponent >= 0 else Div(ONE, Pow(-int(exponent), self))

    __lt__, __le__, __gt__, __ge__ = map(operator_for, ("<", "<=", ">", ">="))
    __abs__, __mod__, __or__, equals = map(operator_for, ("abs", "mod", "|", "="))
    __rpow__ = operator_for("^", is_reflected=True)


def _operand(thing: object) -> Quantity:
    return thing if isinstance(thing, Quantity) else Outside.as_quantity(thing)


def _spread(term: Quantity, kind: "type[Operation]") -> tuple[Quantity, ...]:
    return term.parts if isinstance(term, kind) else (term,)


class Num(Quantity):
    """A rational as written: 4/20 is not reduced, and `text` holds a spelling such as 0.20 or 20%."""

    top: int
    bottom: int = 1
    text: str = ""

    def _is_well_formed(self) -> bool:
        is_exact = type(self.top) is int and type(self.bottom) is int and self.bottom > 0
        if not is_exact or not self.text:
            return is_exact
        spelled = read_numeral(self.text)
        return spelled is not None and spelled.numerator * self.bottom == self.top * spelled.denominator

    @cached_property
    def value(self) -> Fraction:
        return Fraction(self.top, self.bottom)

    def to_sympy(self) -> Any:
        return sympy.Rational(self.value)  # SymPy is slow to reduce a fraction itself


def number(value: Fraction | int, text: str = "") -> Num:
    term = Num(value.numerator, value.denominator, text)
    if type(value) is Fraction:
        term.__dict__["value"] = value  # a long one is slow to reduce again
    return term


def decimal_if_exact(value: Fraction) -> Num:
    return number(value, (value.denominator > 1 and exact_decimal(value)) or "")


ZERO = Num(0)
ONE = Num(1)


class Parameter(Quantity, Symbolic):
    name: str

    def to_sympy(self) -> Any:
        return sympy.Symbol(self.name)


class UserSymbol(Quantity, Symbolic):
    """A SymPy symbol with assumptions, or a dummy. A problem reads it as the parameter of its name."""

    symbol: sympy.Symbol

    def to_sympy(self) -> Any:
        return self.symbol


class Operation(Quantity):
    """A function of its parts. Whatever computes with terms does so through `of`, on its own kind of number."""

    parts: tuple[Quantity, ...] = field(init=False)

    def of(self, *values: Any) -> Any:
        """The value, where the parts have these. It raises `ZeroDivisionError` where there is none."""
        raise NotImplementedError

    def to_sympy(self) -> Any:
        return sympy.S(self.of(*[part.to_sympy() for part in self.parts]))


class Associative(Operation, init=False, rest=Quantity):
    if TYPE_CHECKING:

        def __new__(cls, *parts: Quantity) -> Self: ...

    def _is_well_formed(self) -> bool:
        return bool(self.parts)


class Add(Associative, init=False):
    """A sum. A subtracted term is a `Neg`."""

    def of(self, *values: Any) -> Any:
        return sum(values[1:], values[0])

    def to_sympy(self) -> Any:
        return sympy.Add(*[part.to_sympy() for part in self.parts])


class Mul(Associative, init=False):
    """A product, with its factors in order."""

    def of(self, *values: Any) -> Any:
        return prod(values[1:], start=values[0])

    def to_sympy(self) -> Any:
        return sympy.Mul(*[part.to_sympy() for part in self.parts])


class Neg(Operation):
    operand: Quantity

    def of(self, *values: Any) -> Any:
        return -values[0]


class Div(Operation):
    top: Quantity
    bottom: Quantity

    def of(self, *values: Any) -> Any:
        return divide(*values)


def divide(top: Any, bottom: Any) -> Any:
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


class Pow(Operation):
    """A power with a whole exponent that is not negative."""

    exponent: int
    base: Quantity

    def _is_well_formed(self) -> bool:
        return self.exponent >= 0

    def of(self, *values: Any) -> Any:
        return values[0] ** self.exponent


class Choose(Operation):
    total: int
    chosen: int

    def _is_well_formed(self) -> bool:
        return self.total >= 0 and self.chosen >= 0

    def of(self, *values: Any) -> Any:
        return comb(self.total, self.chosen)


class Alias(Operation):
    """A number with a name from `let`."""

    name: str
    meaning: Quantity

    def of(self, *values: Any) -> Any:
        return values[0]


class Letter(Alias):
    """A short name for a probability, within one proof."""


class Sqrt(Quantity):
    operand: Quantity
    parts: tuple[Quantity] = field(init=False)

    def to_sympy(self) -> Any:
        return sympy.sqrt(self.operand.to_sympy())


class Root(Quantity):
    """The real root at `position`, from the least, of the polynomial with these coefficients, highest first."""

    coefficients: tuple[int, ...]
    position: int

    def _is_well_formed(self) -> bool:
        return are_whole(self.coefficients) and 0 <= self.position < len(self.coefficients) - 1

    def to_sympy(self) -> Any:
        return sympy.CRootOf(sympy.Poly(self.coefficients, sympy.Symbol("x")), self.position)


def are_whole(numbers: Iterable[object]) -> bool:
    """Floats round and NumPy's integers overflow, so neither may stand in a term."""
    return {int}.issuperset(map(type, numbers))


def total(terms: Iterable[Quantity]) -> Quantity:
    listed = list(terms)
    if len(listed) > 1:
        return Add(*listed)
    return listed[0] if listed else ZERO


def product(factors: Iterable[Quantity]) -> Quantity:
    listed = list(factors)
    if len(listed) > 1:
        return Mul(*listed)
    return listed[0] if listed else ONE


class Statement(Term):
    """A fact or a claim about a distribution and its parameters."""


class Relation(Statement):
    sign: str
    left: Quantity
    right: Quantity
    parts: tuple[Quantity, Quantity] = field(init=False)

    def _is_well_formed(self) -> bool:
        return self.sign in NEGATED

    @property
    def negation(self) -> "Relation":
        return Relation(NEGATED[self.sign], self.left, self.right)

    @property
    def mirrored(self) -> "Relation":
        return Relation(MIRRORED[self.sign], self.right, self.left)

    def __bool__(self) -> NoReturn:
        raise InputError(
            Text("Python cannot chain or test a relation between probabilities"),
            Text('write it as a line of the notation, such as "0 < P(B) < 1"'),
        )


def equation(left: Quantity, right: Quantity) -> Relation:
    return Relation("=", left, right)
