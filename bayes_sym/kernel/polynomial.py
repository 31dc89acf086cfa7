"""The normal form of quantities: polynomials with rational coefficients over opaque atoms.

P(A | B), E(X) and 1/x are atoms, so nothing cancels and no definition is used unless a rule says so.
"""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count

from ..clock import tick
from ..terms.arithmetic import (
    ONE,
    Add,
    Div,
    Mul,
    Num,
    Operation,
    Parameter,
    Quantity,
    Root,
    Sqrt,
    number,
    product,
    total,
)
from ..terms.events import Each, Value
from ..terms.functions import Combinations, Function, Power
from ..terms.means import At, Mean, Spread
from ..terms.quantities import Prob, Sum, free_indices, is_random
from ..terms.steps import LeastWhole, Onward
from .diagram import diagram
from .refusal import Refusal
from .workspace import remembered, tables

Rational = int | Fraction


class Atom(int):
    """An unknown, numbered so that monomials sort and hash fast. `term` is one way to write it."""

    term: Quantity


Monomial = tuple[Atom, ...]


class Poly:
    """Maps each monomial, a sorted tuple of atoms, to its non-zero coefficient. It is never changed once made."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms

    @staticmethod
    def of(value: "Poly | Quantity | Rational") -> "Poly":
        if isinstance(value, Poly):
            return value
        return normal(value) if isinstance(value, Quantity) else Poly({(): value} if value else {})

    @staticmethod
    def sum(weighted: Iterable[tuple[Rational, "Poly"]]) -> "Poly":
        terms: dict[Monomial, Rational] = {}
        for weight, poly in weighted:
            for monomial, coefficient in poly.terms.items():
                scaled = coefficient if weight == 1 else -coefficient if weight == -1 else weight * coefficient
                terms[monomial] = terms[monomial] + scaled if monomial in terms else scaled
        return Poly({monomial: coefficient for monomial, coefficient in terms.items() if coefficient})

    def __add__(self, other: "Poly | Rational") -> "Poly":
        return Poly.sum([(1, self), (1, Poly.of(other))])

    def __sub__(self, other: "Poly | Rational") -> "Poly":
        return Poly.sum([(1, self), (-1, Poly.of(other))])

    def __neg__(self) -> "Poly":
        return Poly.sum([(-1, self)])

    def __mul__(self, other: "Poly | Rational") -> "Poly":
        if not isinstance(other, Poly):
            return Poly.sum([(other, self)])
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            tick()
            for right, b in other.terms.items():
                monomial = tuple(sorted(left + right))
                terms[monomial] = terms[monomial] + a * b if monomial in terms else a * b
        return Poly({monomial: coefficient for monomial, coefficient in terms.items() if coefficient})

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> "Poly":
        if len(self.terms) == 1:
            return Poly({tuple(sorted(m * exponent)): c**exponent for m, c in self.terms.items()})
        result = Poly.of(1)
        for _ in range(exponent):
            result *= self
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        # A fraction is slow to hash.
        return hash((frozenset(self.terms), sum([weight.numerator for weight in self.terms.values()])))

    def __repr__(self) -> str:
        return " + ".join(" ".join([str(c), *(f"[{a.term}]" for a in m)]) for m, c in self.terms.items()) or "0"

    @property
    def constant(self) -> Rational | None:
        """The value, if there is no unknown."""
        return self.terms.get(()) if len(self.terms) == 1 else None if self.terms else 0

    @property
    def atoms(self) -> list[Atom]:
        return list({atom: None for monomial in self.terms for atom in monomial})

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)


def require_exact(poly: Poly) -> Poly:
    """Floats round and NumPy's integers overflow, so either could make a false equation cancel."""
    if not {int, Fraction}.issuperset(map(type, poly.terms.values())):
        raise Refusal("whole numbers and fractions", poly)
    return poly


# Numbers are never used again, so an atom from another workspace is just another unknown.
_serial = count()


def _atom(key: Hashable, term: Quantity) -> Poly:
    atoms = tables()[Atom]
    if (found := atoms.get(key)) is None:
        atom = Atom(next(_serial))
        atom.term = term
        found = atoms[key] = Poly({(atom,): 1})
    return found


@remembered
def normal(term: Quantity) -> Poly:
    match term:
        case Prob(event, given):
            return _atom((diagram(event) & diagram(given), diagram(given)), term)
        case Num(top, bottom):
            return Poly.of(top if bottom == 1 else term.value)
        case Add():
            return Poly.sum([(1, normal(part)) for part in term.parts])  # in one pass, where `of` would take n
        case Div(top, bottom):
            if divisor := normal(bottom).constant:
                return normal(top) * Fraction(1, divisor)
            return normal(top) * _atom((Div, normal(bottom)), Div(ONE, bottom))
        case Power(base, exponent) if normal(exponent).constant is None:
            return _power(term, normal(base), normal(exponent))
        case Power(base, exponent) if (
            (times := normal(exponent).constant or 0) >= 0 and not times % 1 and normal(base).atoms
        ):
            return normal(base) ** int(times)
        case Combinations(total, chosen) if (count := normal(chosen).constant) is not None:
            return Poly.of(term.of(normal(total), count))
        case Onward(_, _, state, horizon):
            return _atom((Onward, state, normal(horizon)), term)
        case LeastWhole():
            return _atom(term, term)
        case Function():
            return _function(term, tuple(map(normal, term.parts)))
        case Operation():
            return Poly.of(term.of(*map(normal, term.parts)))
        case Parameter() | Root():
            return _atom(term, term)
        case Sqrt(operand):
            return _atom((Sqrt, normal(operand)), term)
        case Sum(each, body):
            return _summed(each, normal(body)) if term.is_open else normal(term.written_out)
        case Mean(number, given):
            return _atom((Mean, number, diagram(given)), term)
        case Spread():
            return normal(term.meaning)
        case At(number, each):
            return _at(number, each)
    raise Refusal("a quantity", term)


def _function(term: Function, parts: tuple[Poly, ...]) -> Poly:
    values = [part.constant for part in parts]
    with suppress(ZeroDivisionError):
        if None not in values:
            return Poly.of(term.of(*values))
    return _atom((type(term).__name__, parts), term)


def _power(term: Power, base: Poly, exponent: Poly) -> Poly:
    """For a number b, b^n is a product of powers of primes, so (1/2)^n × 6 and 3/2^(n - 1) have one form."""
    value = base.constant
    if not value or any(weight % 1 for weight in exponent.terms.values()):
        return _atom((Power, base, exponent), term)
    offset = int(exponent.terms.get((), 0))
    found = Poly.of(Power.of(term, value, offset))
    if value < 0:
        letters = (Mul(number(weight), *(a.term for a in atoms)) for atoms, weight in exponent.terms.items() if atoms)
        found *= _atom((Power, Poly.of(-1), exponent - offset), Power(Num(-1), total(letters)))
    for prime, times in _factors(abs(Fraction(value))):
        for atoms in filter(None, exponent.terms):
            power = Power(Num(prime), product(atom.term for atom in atoms))
            own, count = _atom((Power, prime, atoms), power), int(times * exponent.terms[atoms])
            found *= (own if count > 0 else _atom((Div, own), Div(ONE, power))) ** abs(count)
    return found


def _factors(value: Fraction) -> Iterator[tuple[int, int]]:
    """Those above 100 stay together."""
    for left, side in ((value.numerator, 1), (value.denominator, -1)):
        for prime in range(2, 100):
            times = 0
            while not left % prime:
                left, times = left // prime, times + side
            yield from [(prime, times)] if times else []
        yield from [(left, side)] if left > 1 else []


def _summed(each: Each, body: Poly) -> Poly:
    """A sum over an index is linear: it is taken term by term, and what does not mention the index goes outside."""
    terms = []
    for monomial, coefficient in body.terms.items():
        inside = tuple([atom for atom in monomial if each in free_indices(atom.term)])
        outside = Poly({tuple([atom for atom in monomial if atom not in inside]): 1})
        terms.append((coefficient, outside * _atom((each, inside), Sum(each, product(a.term for a in inside)))))
    return Poly.sum(terms)


def _at(number: Quantity, each: Each) -> Poly:
    if not is_random(number):
        return normal(number)
    if isinstance(number, Operation):
        return normal(number.with_parts(*[At(part, each) for part in number.parts]))
    return _atom((At, number.variable.proper if isinstance(number, Value) else number, each), At(number, each))
