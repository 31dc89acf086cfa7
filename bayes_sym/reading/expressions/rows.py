"""A formula with letters in it, made into one term for each of their values. It is read once, and only filled in."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...kernel.diagram import TRUE, diagram
from ...terms.arithmetic import ONE, Add, Div, Mul, Num, Quantity, product
from ...terms.base import Term
from ...terms.events import EMPTY, OMEGA, Compare, Event, In, Is, Not, Value, Variable, variables
from ...terms.functions import Function
from ...terms.quantities import is_random
from ...terms.random_numbers import Choice, is_listed, takes
from .constants import numeral_of, quotient

Values = Mapping[Variable, Num]
Filler = Callable[[Values], Any]


def filler(term: Term, letters: Collection[Variable]) -> Filler:
    """What makes the term for given values of the letters, which stand in it as variables."""
    if not any(variable in letters for variable in variables(term)):
        return lambda values: term
    match term:
        case Value(letter):
            return lambda values: values[letter]
        case Is(letter) | In(letter):
            inside = term.positions if isinstance(term, In) else [term.position]
            return lambda values: OMEGA if letter.places[values[letter].value] in inside else EMPTY
        case Choice():
            condition, then, otherwise = (filler(part, letters) for part in term.parts)
            return lambda values: _chosen(condition(values), then, otherwise, values)
        case Compare("=", Value(variable) as subject, other) if variable not in letters and _is_number(other, letters):
            value = _valuer(other, letters)
            return lambda values: takes(subject, value(values))
    parts = [filler(part, letters) for part in term.parts]
    if isinstance(term, Compare | Div | Mul | Function):
        return lambda values: tidied(term.with_parts(*[part(values) for part in parts]))
    return lambda values: term.with_parts(*[part(values) for part in parts])


def _chosen(condition: Event, then: Filler, otherwise: Filler, values: Values) -> Quantity:
    if variables(condition):
        return Choice(condition, then(values), otherwise(values))
    return (then if diagram(condition) is TRUE else otherwise)(values)


def _is_number(term: Term, letters: Collection[Variable]) -> bool:
    return isinstance(term, Quantity) and is_listed(term) and all(own in letters for own in variables(term))


def _valuer(term: Any, letters: Collection[Variable]) -> Filler:
    """The number itself, with no term on the way where the formula is as plain as `k + 1`."""
    if isinstance(term, Value):
        return lambda values: _plain(values[term.variable])
    if not variables(term):
        constant = _value(term)
        return lambda values: constant
    if isinstance(term, Add | Mul):
        parts = [_valuer(part, letters) for part in term.parts]
        return lambda values: term.of(*[part(values) for part in parts])
    filled = filler(term, letters)
    return lambda values: _value(filled(values))


def _plain(numeral: Num) -> Any:
    return numeral.top if numeral.bottom == 1 else numeral.value


def _value(term: Quantity) -> Any:
    return _plain(numeral_of(term))


def tidied(term: Any) -> Any:
    """As one would have typed it with these numbers: `X = 3` for `X = 2 + 1`, and `2c` for `c × 2`."""
    match term:
        case Compare(sign, Quantity() as left, Quantity() as right):
            left, right = (own if isinstance(own, Num) or is_random(own) else numeral_of(own) for own in (left, right))
            if sign in ("=", "!=") and isinstance(left, Value) and isinstance(right, Num):
                return takes(left, right.value) if sign == "=" else Not(takes(left, right.value))
            return term.with_parts(left, right)
        case Div(top, bottom):
            return top if bottom is ONE else quotient(top, bottom)
        case Mul() if not any(isinstance(part, Num) for part in term.parts[:-1]) and isinstance(term.parts[-1], Num):
            return product(part for part in (term.parts[-1], *term.parts[:-1]) if part is not ONE)
        case Function() if not is_random(term):
            return numeral_of(term)
    return term
