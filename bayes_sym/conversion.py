"""Python's and SymPy's numbers and expressions as terms. No text goes through `sympify`."""

import math
import numbers
from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy

from .clock import watched
from .evaluator.reals import EPSILON, Number, Real, exact, expression_of, has_epsilon, sign
from .language import InputError, Text
from .terms.arithmetic import Add, Div, Mul, Neg, Num, Parameter, Pow, Quantity, Root, Sqrt, UserSymbol, number, product
from .terms.base import USE_SYMPY, T, Unknown, find, replace
from .terms.functions import Function
from .terms.numerals import CUT_OFF, read_numeral
from .terms.quantities import Prob
from .terms.statements import Graph, Independence
from .terms.tabled import Tabled

FLOAT_DIGITS = 15


def as_quantity(thing: Any) -> Quantity:
    if isinstance(thing, Quantity):
        return thing
    if isinstance(thing, numbers.Rational) and not isinstance(thing, bool):
        return Num(int(thing.numerator), int(thing.denominator))
    if isinstance(thing, float | sympy.Float):
        return _from_float(float(thing))
    if isinstance(thing, str | Decimal) and (typed := numeral(str(thing).strip())) is not None:
        return typed
    if isinstance(thing, sympy.Expr):
        return _from_sympy(thing)
    raise _not_a_number(thing)


def _not_a_number(thing: Any) -> InputError:
    return InputError(
        Text("{thing} is not a number that can be used here", thing=repr(thing)),
        USE_SYMPY
        if isinstance(thing, sympy.Basic)
        else Text('write a number such as 0.9 or "1/3", a SymPy symbol, or P(...)'),
    )


def numeral(text: str) -> Num | None:
    """An exact numeral, which prints as it was typed."""
    value = read_numeral(text)
    if value is None or text.endswith(CUT_OFF):
        return None
    top, slash, bottom = text.partition("/")
    if top.lstrip("+-").isdigit() and len(top) < 1000:
        return Num(int(top), int(bottom or 1))
    return number(value, "" if slash else text)


def _from_float(value: float) -> Num:
    if not math.isfinite(value):
        raise _not_a_number(value)
    decimal = Decimal(repr(value)).normalize()
    if len(decimal.as_tuple().digits) >= FLOAT_DIGITS:
        raise InputError(
            Text("the float {value} has been rounded, so it is not exact", value=repr(value)),
            Text('write it in quotes, as "{fraction}"', fraction=str(Fraction(value).limit_denominator(10**6))),
        )
    return number(Fraction(decimal), "" if value.is_integer() else repr(value))


def _from_sympy(expression: sympy.Expr) -> Quantity:
    if isinstance(expression, Unknown):
        return as_quantity(expression.term)
    if isinstance(expression, sympy.Symbol):
        parameter = Parameter(expression.name)
        return parameter if parameter.to_sympy() == expression else UserSymbol(expression)
    if isinstance(expression, sympy.Add):
        terms = expression.as_ordered_terms()
        # A textbook writes 1 + p - p^2, not -p^2 + p + 1.
        ends = [term.could_extract_minus_sign() for term in (terms[0], terms[-1])]
        if ends == [True, False] and len(expression.free_symbols) == 1:
            terms.reverse()
        lead = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        terms.remove(lead)
        signed = (Neg(as_quantity(-term)) if term.could_extract_minus_sign() else as_quantity(term) for term in terms)
        return Add(as_quantity(lead), *signed)
    if isinstance(expression, sympy.Mul | sympy.Pow):
        top, bottom = sympy.fraction(expression)
        if isinstance(expression, sympy.Mul) and expression.args[0].is_negative:
            return _negated(-expression)
        if bottom != 1:
            return Div(as_quantity(top), as_quantity(bottom))
        if isinstance(expression, sympy.Mul):
            return product(map(as_quantity, expression.as_ordered_factors()))
        base, exponent = expression.args
        if exponent.is_Integer:
            # (1 - p)^2, not (p - 1)^2.
            base = -base if exponent.is_even and base.as_coeff_Add()[0] == -1 else base
            return Pow(int(exponent), as_quantity(base))
        if exponent.is_Rational and exponent.q == 2:
            root = Sqrt(as_quantity(base))
            return root if exponent.p == 1 else Pow(exponent.p, root)
    raise _not_a_number(expression)


def _negated(expression: sympy.Expr) -> Quantity:
    """-x (x - 1) is written x (1 - x), and -x / (x - 1) is written x / (1 - x)."""
    term = as_quantity(expression)
    if not isinstance(term, Div):
        return turned(term) or Neg(term)
    if top := turned(term.top):
        return Div(top, term.bottom)
    return Div(term.top, bottom) if (bottom := turned(term.bottom)) else Neg(term)


def turned(term: Quantity) -> Quantity | None:
    """The negative of a product, if turning round a difference in it gives that."""
    factors = term.parts if isinstance(term, Mul) else [term]
    for factor in factors:
        base, power = (factor.base, factor.exponent) if isinstance(factor, Pow) else (factor, 1)
        is_difference = isinstance(base, Add) and any(isinstance(part, Neg) for part in base.parts)
        if power % 2 and is_difference and not find(base, Function):
            other = as_quantity(-base.to_sympy())
            other = other if base is factor else Pow(power, other)
            return product(other if part is factor else part for part in factors)
    return None


@watched
def as_value(number: Number) -> Quantity:
    """With square roots where they will do, and otherwise as a root of its polynomial."""
    expression = expression_of(number)
    top, bottom = sympy.fraction(expression)
    if has_epsilon(number) and bottom.subs(EPSILON, 0).is_negative:
        return Div(as_quantity(-top), as_quantity(-bottom))
    if all(power.exp.q <= 2 for power in expression.atoms(sympy.Pow)) and not expression.has(sympy.CRootOf):
        return as_quantity(expression)
    coefficients, _, position = conjugates(number)
    shifted = _shifted_roots(sympy.Poly(coefficients, sympy.Symbol("x")))
    return shifted[position] if shifted else Root(coefficients, position)


def _shifted_roots(irreducible: sympy.Poly) -> list[Quantity]:
    """The real roots of a (x - c)^n + b, with n > 2 and c ≠ 0, each as c plus or minus one positive root."""
    lead, second, *_ = irreducible.all_coeffs()
    degree = irreducible.degree()
    centre = -second / (lead * degree)
    shifted = irreducible.to_field().shift(centre).monic()
    if degree <= 2 or not centre or len(shifted.terms()) != 2:
        return []
    power = -shifted.TC()
    root = Root((int(power.q), *[0] * (degree - 1), -abs(int(power.p))), 1 - degree % 2)
    below, above = as_quantity(centre) - root, as_quantity(centre) + root
    if degree % 2:
        return [above if power > 0 else below]
    return [below, above] if power > 0 else []


def roots_of(irreducible: sympy.Poly) -> list[Number]:
    """The real ones, from the least, in the form that `as_value` gives: it is slow to compare two forms of a number."""
    return list(map(exact, [root.to_sympy() for root in _shifted_roots(irreducible)] or irreducible.real_roots()))


@watched
def conjugates(number: Real) -> tuple[tuple[int, ...], list[Number], int]:
    """The coefficients of the number's minimal polynomial, its real roots, and which of them the number is."""
    polynomial = sympy.minimal_polynomial(number.expression, polys=True)
    roots = roots_of(polynomial)
    position = next(at for at, root in enumerate(roots) if not sign(root - number))
    return tuple(map(int, polynomial.all_coeffs())), roots, position


def with_parameters(term: T) -> T:
    """A symbol's assumptions are not used, so it is the parameter of its name."""
    symbols = find(term, UserSymbol, stop=(Prob, Tabled, Graph, Independence))
    return replace(term, {each: Parameter(each.symbol.name) for each in symbols}, stop=Prob) if symbols else term
