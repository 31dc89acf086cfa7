"""Python's and SymPy's numbers and expressions to terms, and back. No text goes through `sympify`."""

import math
import numbers
from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy

from ..language import InputError, Text
from .base import Term
from .numerals import CUT_OFF, exact_decimal, read_numeral
from .quantities import (
    Add,
    Alias,
    Choose,
    Div,
    Mul,
    Neg,
    Num,
    Parameter,
    Pow,
    Quantity,
    Root,
    Sqrt,
    Sum,
    number,
    product,
)

FLOAT_DIGITS = 15


def as_term(thing: Any) -> Term:
    return thing if isinstance(thing, Term) else as_quantity(thing)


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
        Text('write a number such as 0.9 or "1/3", a SymPy symbol, or P(...)'),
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


def decimal_if_exact(value: Fraction) -> Num:
    return number(value, (value.denominator > 1 and exact_decimal(value)) or "")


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
    if isinstance(expression, sympy.Symbol):
        return Parameter(expression.name)
    if isinstance(expression, sympy.Add):
        terms = expression.as_ordered_terms()
        # A textbook writes 1 - p, not -p + 1.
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
        return _turned(term) or Neg(term)
    if top := _turned(term.top):
        return Div(top, term.bottom)
    return Div(term.top, bottom) if (bottom := _turned(term.bottom)) else Neg(term)


def _turned(term: Quantity) -> Quantity | None:
    """The negative of a product, if turning round a difference in it gives that."""
    factors = term.args if isinstance(term, Mul) else [term]
    for factor in factors:
        base = factor.base if isinstance(factor, Pow) and factor.exponent % 2 else factor
        if isinstance(base, Add) and any(isinstance(part, Neg) for part in base.args):
            turned = as_quantity(-to_sympy(base))
            turned = turned if base is factor else Pow(factor.exponent, turned)
            return product(turned if part is factor else part for part in factors)
    return None


def to_sympy(term: Quantity) -> sympy.Expr:
    match term:
        case Num(top, bottom):
            return sympy.Rational(top, bottom)
        case Parameter(name):
            return sympy.Symbol(name)
        case Add():
            return sympy.Add(*map(to_sympy, term.args))
        case Mul():
            return sympy.Mul(*map(to_sympy, term.args))
        case Neg(operand):
            return -to_sympy(operand)
        case Div(top, bottom):
            return to_sympy(top) / to_sympy(bottom)
        case Pow(exponent, base):
            return to_sympy(base) ** exponent
        case Sqrt(operand):
            return sympy.sqrt(to_sympy(operand))
        case Root(coefficients, position):
            return sympy.CRootOf(sympy.Poly(coefficients, sympy.Symbol("x")), position)
        case Choose(total, chosen):
            return sympy.Integer(math.comb(total, chosen))
        case Alias(_, meaning):
            return to_sympy(meaning)
        case Sum() if not term.is_open:
            return to_sympy(term.written_out)
    return sympy.Symbol(str(term))
