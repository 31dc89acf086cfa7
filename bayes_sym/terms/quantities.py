"""Numbers, parameters, probabilities and the arithmetic between them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import sympy

from ..language import InputError, Text
from .base import Term, replace, subterms
from .events import OMEGA, Each, Event, Family, Given, Variable, as_event, conjunction, second_bar

if TYPE_CHECKING:
    from .statements import Relation


def _quantity(thing: Any) -> "Quantity":
    from .conversion import as_quantity

    return as_quantity(thing)


class Quantity(Term, sympy.Expr):
    _op_priority = 1000.0
    is_commutative = True
    is_number = False
    __hash__ = object.__hash__

    def __add__(self, other: Any) -> "Quantity":
        return Add(*_spread(self, Add), _quantity(other))

    def __radd__(self, other: Any) -> "Quantity":
        return self if type(other) is int and not other else Add(_quantity(other), self)  # as `sum` starts from 0

    def __sub__(self, other: Any) -> "Quantity":
        return Add(*_spread(self, Add), Neg(_quantity(other)))

    def __rsub__(self, other: Any) -> "Quantity":
        return Add(_quantity(other), Neg(self))

    def __mul__(self, other: Any) -> "Quantity":
        return Mul(*_spread(self, Mul), _quantity(other))

    def __rmul__(self, other: Any) -> "Quantity":
        return Mul(_quantity(other), self)

    def __truediv__(self, other: Any) -> "Quantity":
        return Div(self, _quantity(other))

    def __rtruediv__(self, other: Any) -> "Quantity":
        return Div(_quantity(other), self)

    def __neg__(self) -> "Quantity":
        return Neg(self)

    def __pow__(self, exponent: Any) -> "Quantity":
        if not isinstance(exponent, int | sympy.Integer):
            raise InputError(Text("an exponent must be a whole constant"))
        return Pow(int(exponent), self) if exponent >= 0 else Div(ONE, Pow(-int(exponent), self))

    def _relation(self, sign: str, other: Any) -> "Relation":
        from .statements import Relation

        return Relation(sign, self, _quantity(other))

    def __lt__(self, other: Any) -> "Relation":
        return self._relation("<", other)

    def __le__(self, other: Any) -> "Relation":
        return self._relation("<=", other)

    def __gt__(self, other: Any) -> "Relation":
        return self._relation(">", other)

    def __ge__(self, other: Any) -> "Relation":
        return self._relation(">=", other)

    def to_sympy(self) -> sympy.Expr:
        """An ordinary SymPy expression, in which each probability is a symbol."""
        from .conversion import to_sympy

        return to_sympy(self)

    def _eval_derivative(self, symbol: sympy.Basic) -> sympy.Expr:
        return self.to_sympy().diff(symbol.to_sympy() if isinstance(symbol, Quantity) else symbol)


def _spread(term: Quantity, kind: type) -> tuple[Quantity, ...]:
    return term._args if isinstance(term, kind) else (term,)


class Num(Quantity):
    """A rational as written: 4/20 is not reduced, and `text` holds a spelling such as 0.20 or 20%."""

    __match_args__ = ("top", "bottom", "text")
    _plain = 3
    top: int
    bottom: int
    text: str

    def __new__(cls, top: int, bottom: int = 1, text: str = "") -> Self:
        return super().__new__(cls, top, bottom, text)

    @cached_property
    def value(self) -> Fraction:
        return Fraction(self.top, self.bottom)


def number(value: Fraction | int, text: str = "") -> Num:
    return Num(value.numerator, value.denominator, text)


ZERO = Num(0)
ONE = Num(1)


class Parameter(Quantity):
    __match_args__ = ("name",)
    _plain = 1
    name: str

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        return {sympy.Symbol(self.name)}

    def _eval_subs(self, old: sympy.Basic, new: sympy.Basic) -> Quantity | None:
        return _quantity(new) if isinstance(old, sympy.Symbol) and old.name == self.name else None


class Prob(Quantity):
    """P(event | given). Without a condition, `given` is the whole sample space."""

    __match_args__ = ("event", "given")
    event: Event
    given: Event

    def __new__(cls, event: Event, given: Event = OMEGA) -> Self:
        return super().__new__(cls, event, given)

    @property
    def joint(self) -> "Prob":
        return self if self.given is OMEGA else Prob(conjunction([self.event, self.given]))


class Add(Quantity):
    """A sum. A subtracted term is a `Neg`."""


class Neg(Quantity):
    __match_args__ = ("operand",)
    operand: Quantity


class Mul(Quantity):
    """A product, with its factors in order."""


class Div(Quantity):
    __match_args__ = ("top", "bottom")
    top: Quantity
    bottom: Quantity


class Pow(Quantity):
    """A power with a whole exponent that is not negative."""

    __match_args__ = ("exponent", "base")
    _plain = 1
    exponent: int
    base: Quantity


class Sqrt(Quantity):
    __match_args__ = ("operand",)
    operand: Quantity


class Root(Quantity):
    """The real root at `position`, from the least, of the polynomial with these coefficients, highest first."""

    __match_args__ = ("coefficients", "position")
    _plain = 2
    coefficients: tuple[int, ...]
    position: int


class Choose(Quantity):
    __match_args__ = ("total", "chosen")
    _plain = 2
    total: int
    chosen: int


class Sum(Quantity):
    """The sum of `body` over every case of `each`."""

    __match_args__ = ("each", "body")
    each: Each
    body: Quantity

    @property
    def is_open(self) -> bool:
        """Whether the number of terms is a symbol."""
        return isinstance(self.each.over, Family)

    @cached_property
    def written_out(self) -> Quantity:
        return total(instance(self.body, self.each, case) for case in self.each.over.cases)


class Value(Quantity):
    """The number that a variable takes. It stands only inside an event."""

    __match_args__ = ("variable",)
    _plain = 1
    variable: Variable


class Count(Quantity):
    """How many of these events happen. It stands only inside an event."""


class Alias(Quantity):
    """A number with a name from `let`."""

    __match_args__ = ("name", "meaning")
    _plain = 1
    name: str
    meaning: Quantity

    @property
    def is_random(self) -> bool:
        """Whether it is built from variables, and so belongs inside an event."""
        return any(isinstance(part, Value | Count) for part in subterms(self, stop=Prob))


class Letter(Alias):
    """A short name for a probability, within one proof."""


class Counted(Alias):
    """A whole number that prints as the formula that counts it."""


def instance(term: Any, each: Each, case: Event) -> Any:
    """The term with `case` put for `each`, wherever no sum binds it again."""
    rebound = {part: part for part in subterms(term) if isinstance(part, Sum) and part.each is each}
    return replace(term, {**rebound, each: case})


def free_indices(term: Term) -> list[Each]:
    found: dict[Each, None] = {}
    for part in subterms(term, stop=(Sum, Each)):
        if isinstance(part, Each):
            found[part] = None
        elif isinstance(part, Sum):
            found.update((each, None) for each in free_indices(part.body) if each is not part.each)
    return list(found)


def total(terms: Iterable[Quantity]) -> Quantity:
    listed = list(terms)
    return listed[0] if len(listed) == 1 else Add(*listed) if listed else ZERO


def product(factors: Iterable[Quantity]) -> Quantity:
    listed = list(factors)
    return listed[0] if len(listed) == 1 else Mul(*listed) if listed else ONE


def probabilities(term: Term) -> list[Prob]:
    """The probabilities in a term, in reading order, with finite sums written out."""
    found: dict[Prob, None] = {}
    for part in subterms(term, stop=(Prob, Sum)):
        if isinstance(part, Prob):
            found[part] = None
        elif isinstance(part, Sum):
            found.update(dict.fromkeys(probabilities(part.body if part.is_open else part.written_out)))
    return list(found)


def parameters(term: Term) -> list[Parameter]:
    return list({part: None for part in subterms(term, stop=Prob) if isinstance(part, Parameter)})


def P(*parts: Any) -> Prob:
    """The probability of events that all happen. In `P(A, B | C, D)` the bar splits the arguments."""
    sides: list[list[Event]] = [[]]
    for part in parts:
        if isinstance(part, Given):
            sides[-1].append(part.event)
            sides.append([part.condition])
        else:
            sides[-1].append(as_event(part))
    if len(sides) > 2:
        raise second_bar()
    if not parts:
        raise InputError(Text("P() needs an event"))
    return Prob(*map(conjunction, sides))
