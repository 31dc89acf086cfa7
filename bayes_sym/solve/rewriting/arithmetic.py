"""Working out a line of numbers or parameters, as one would write on a board."""

from contextlib import suppress
from fractions import Fraction
from math import gcd

import sympy

from ...clock import watched
from ...conversion import as_quantity, turned
from ...kernel.polynomial import normal
from ...kernel.theorem import SIGNS, sign_of
from ...kernel.workspace import remembered
from ...terms.arithmetic import (
    Add,
    Choose,
    Div,
    Mul,
    Neg,
    Num,
    Operation,
    Parameter,
    Pow,
    Quantity,
    Root,
    Sqrt,
    equation,
    number,
    product,
)
from ...terms.base import Term, find, replace, subterms
from ...terms.defined import Odds
from ...terms.functions import Combinations, Power
from ...terms.numerals import exact_decimal
from ...terms.quantities import parameters
from ...terms.statements import conditions
from ...theory.tools.chain import Chain
from ...theory.tools.guards import Guards, NotShown
from ...theory.tools.powers import has_powers
from ...theory.tools.writing import (
    all_in_decimals,
    are_decimals,
    in_decimals,
    in_one_style,
    over_one_denominator,
    power_of,
    size,
)
from ...theory.tools.writing import written as in_terms
from ..algebra.exponentials import in_lowest_terms
from .conditions import ValueGuards
from .surds import simplify_surds

MOST_PLACES = 200  # of a decimal. A board cuts a long one off.
MOST_COMMON = 100_000  # denominator


def work_out(chain: Chain, guards: Guards) -> None:
    """Take a chain whose last line has no probabilities to its simplest form."""
    # Facts that contradict each other can give the value 0 to what they also say is not 0.
    for condition in conditions(chain.current):
        if normal(condition.left).constant == 0 and condition.sign != ">=":
            raise NotShown(condition)
    if normal(chain.current).constant is None:
        _simplify(chain, guards)
        return
    start = chain.current
    decimals = are_decimals([start])
    # 0 × p is a number, but has no stages.
    is_numeric = not any(isinstance(part, Parameter | Sqrt | Root) for part in subterms(chain.current))
    if is_numeric and isinstance(chain.current, Operation):
        chain.rearranged("arithmetic", _last_operation(chain.current, decimals))
    if not isinstance(chain.current, Num) or chain.current is not start:
        chain.rearranged("arithmetic", _numeral(chain.current, decimals))


def lowest_terms(chain: Chain) -> None:
    """Reduce an answer such as 20/100."""
    if isinstance(chain.current, Num) and not chain.current.text:
        chain.rearranged("arithmetic", number(chain.current.value))


def _numeral(term: Quantity, decimals: bool) -> Num:
    value = Fraction(normal(term).constant or 0)
    return number(value, (decimals and value.denominator > 1 and exact_decimal(value, MOST_PLACES)) or "")


def _is_plain(term: Term) -> bool:
    return isinstance(term, Num) or (isinstance(term, Neg) and isinstance(term.operand, Num))


def _last_operation(term: Operation, decimals: bool) -> Quantity:
    """The term with all carried out but its outermost operation."""
    if isinstance(term, Odds) and isinstance(term.meaning, Operation):
        return _last_operation(term.meaning, decimals)
    if all(map(_is_plain, term.parts)):
        return term
    parts = [_carried_out(part, decimals) for part in term.parts]
    if isinstance(term, Add):
        parts = [part for part in parts if normal(part).constant]
        if len(parts) < 2:
            return term
    match staged := in_one_style(term.with_parts(*parts)):
        case Div(Num(top, 1), Num(bottom, 1)) if bottom > 0:
            return Num(top, bottom) if gcd(top, bottom) > 1 else term
        case Add() | Div():
            return _over_one_denominator(staged)
    return staged


def _carried_out(term: Quantity, decimals: bool) -> Quantity:
    if isinstance(term, Neg):
        return Neg(_carried_out(term.operand, decimals))
    return term if isinstance(term, Num) else _numeral(term, decimals)


def _over_one_denominator(term: Add | Div) -> Quantity:
    """A sum of fractions over the least that serves, and a quotient over that of its divisor."""
    numerals = [part for part in subterms(term) if isinstance(part, Num) and part.bottom > 1]
    if len(numerals) < 2 or any(part.text for part in numerals):
        return term
    alike = over_one_denominator(numerals, MOST_COMMON)
    return term if isinstance(term, Div) and alike.get(numerals[-1]) is not numerals[-1] else replace(term, alike)


def _simplify(chain: Chain, guards: Guards) -> None:
    """Bring a formula to lowest terms, keeping the textbook's own form where that is already so."""
    written = chain.current
    if has_powers(normal(written)) or find(written, Combinations):
        _simplify_powers(chain, guards)
        return
    if isinstance(written, Parameter) or any(isinstance(part, Sqrt | Root) for part in subterms(written)):
        simplify_surds(chain, guards)
        return
    for form in _forms(written):
        with suppress(NotShown):
            if str(form := _over_a_positive(form, guards)) != str(written):
                chain.then("algebra", guards.identity(equation(written, form)))
            return


def _over_a_positive(form: Quantity, guards: Guards) -> Quantity:
    """(1 - p) / (2 - p) for a probability p, but (n - 1) / (n - 2) for a large n."""
    if not (isinstance(form, Div) and (top := turned(form.top)) and (bottom := turned(form.bottom))):
        return form
    signs = guards.nonzero(form.bottom).signs
    if len(signs) > 1 and not (isinstance(guards, ValueGuards) and guards.index.facts.wholes):
        halves = dict.fromkeys(parameters(form), Num(1, 2))
        signs = frozenset({sign_of(normal(replace(form.bottom, halves)).constant or 0)})
    return Div(top, bottom) if signs == SIGNS["<"] else form


def _simplify_powers(chain: Chain, guards: Guards) -> None:
    """A reader would rather see the formula's own shape, with its numbers worked out, than one a little shorter."""
    written = chain.current
    forms = [_with_numbers_done(written)]
    if not find(written, Sqrt):
        lowest = in_lowest_terms(written)
        forms.insert(0 if len(str(lowest)) < 0.7 * len(str(forms[0])) else 1, lowest)
    for form in map(all_in_decimals, forms) if are_decimals([written]) else forms:
        with suppress(NotShown):
            if str(form) != str(written):
                chain.then("algebra", guards.identity(equation(written, form)))
            return


def _with_numbers_done(term: Quantity) -> Quantity:
    if (value := normal(term).constant) is not None:
        return term if _is_plain(term) else number(value)
    if not isinstance(term, Add | Mul | Div | Neg | Power):
        return term
    done = term.with_parts(*map(_with_numbers_done, term.parts))
    return _without_ones(done) if isinstance(done, Mul) else done


@remembered
@watched
def _forms(written: Quantity) -> list[Quantity]:
    """The ways to write a formula in lowest terms, shortest first."""
    kept = _without_ones(written)
    divisions = [part for part in subterms(kept) if isinstance(part, Div) and normal(part.bottom).constant is None]
    lowest = sympy.cancel(written.to_sympy()) if divisions else written.to_sympy().expand()
    forms = [as_quantity(lowest), as_quantity(sympy.factor(lowest))]
    if not divisions and are_decimals([written]):
        forms = [in_decimals(in_terms(normal(written)))]
    if not divisions and any(isinstance(own.base, Add) and own.exponent > 2 for own in find(kept, Pow)):
        gathered = as_quantity(written.to_sympy().expand(multinomial=False))  # as 11 - 10 (1 - p)^10 is
        forms.append(in_decimals(gathered) if are_decimals([written]) else gathered)
    is_lowest = not divisions or (
        divisions == [kept] and (divisions[0].bottom.to_sympy() / sympy.denom(lowest)).cancel() in (1, -1)
    )
    # A reader would rather see the formula's own shape than one that is a little shorter.
    if is_lowest and size(kept) <= 1.5 * min(map(size, forms)) and not any(map(_has_work_left, subterms(kept))):
        return [kept]
    return sorted(forms, key=lambda form: size(form) - 3 if form is forms[0] and not divisions else size(form))


def _has_work_left(term: Term) -> bool:
    if isinstance(term, Mul) and len(set(term.parts)) < len(term.parts):
        return True
    if isinstance(term, Add) and len(normal(term).terms) < len(term.parts):
        return True
    if isinstance(term, Add) and any(tuple(map(type, part.parts)) == (Num, Add) for part in find(term, Mul)):
        return True
    return isinstance(term, Choose) or (isinstance(term, Add | Mul | Div | Pow) and sum(map(_is_plain, term.parts)) > 1)


def _without_ones(term: Quantity) -> Quantity:
    if not isinstance(term, Add | Mul | Div | Neg):
        return term
    parts = list(map(_without_ones, term.parts))
    if isinstance(term, Mul):
        flat = [inner for part in parts for inner in (part.parts if isinstance(part, Mul) else [part])]
        numbers = product(filter(_is_plain, flat))
        weight = numbers if isinstance(numbers, Num) else _numeral(numbers, False)
        letters = [part for part in flat if not _is_plain(part)]
        letters = [power_of(part, letters.count(part)) for part in dict.fromkeys(letters)]
        return product(letters if weight.value == 1 else [weight, *letters])
    return term.with_parts(*parts)
