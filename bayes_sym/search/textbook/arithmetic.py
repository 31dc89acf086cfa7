"""Working out a line of numbers or parameters, in the stages that one would write on a board."""

from contextlib import suppress
from fractions import Fraction
from math import lcm

import sympy

from ...derivation.steps import Chain
from ...kernel.polynomial import normal
from ...lemmas import writing
from ...lemmas.guards import Guards, NotShown
from ...lemmas.writing import are_decimals, in_decimals
from ...terms.base import replace, subterms
from ...terms.conversion import as_quantity, decimal_if_exact, to_sympy
from ...terms.defined import Odds
from ...terms.quantities import Add, Choose, Div, Mul, Neg, Num, Parameter, Pow, Quantity, Root, Sqrt, number, product
from ...terms.statements import conditions, equation

MOST_STAGES = 3


def work_out(chain: Chain, guards: Guards) -> None:
    """Take a chain whose last line has no probabilities to its simplest form."""
    # Facts that contradict each other can give the value 0 to what they also say is not 0.
    for condition in conditions(chain.current):
        if normal(condition.left).constant == 0 and condition.sign != ">=":
            raise NotShown(condition)
    if normal(chain.current).constant is None:
        _simplify(chain, guards)
        return
    decimals = are_decimals([chain.current])
    # 0 × p is a number, but has no stages.
    is_numeric = not any(isinstance(part, Parameter | Sqrt | Root) for part in subterms(chain.current))
    for _ in range(MOST_STAGES * is_numeric):
        if not isinstance(chain.current, Num):
            chain.rearranged("arithmetic", _one_stage(chain.current, decimals))
    if not isinstance(chain.current, Num):
        chain.rearranged("arithmetic", _numeral(chain.current, decimals))


def lowest_terms(chain: Chain) -> None:
    """Reduce an answer such as 20/100."""
    if isinstance(chain.current, Num) and not chain.current.text:
        chain.rearranged("arithmetic", number(chain.current.value))


def _numeral(term: Quantity, decimals: bool) -> Num:
    value = Fraction(normal(term).constant or 0)
    return decimal_if_exact(value) if decimals else number(value)


def _is_plain(term: Quantity) -> bool:
    return isinstance(term, Num) or (isinstance(term, Neg) and isinstance(term.operand, Num))


def _one_stage(term: Quantity, decimals: bool) -> Quantity:
    """Carry out each operation whose operands are all numerals."""
    if isinstance(term, Num):
        return term
    if isinstance(term, Odds):
        return _one_stage(term.meaning, decimals)
    if all(map(_is_plain, term.args)):
        return _numeral(term, decimals)
    staged = term.with_args(*[part if _is_plain(part) else _one_stage(part, decimals) for part in term.args])
    if isinstance(staged, Add | Div) and all(map(_is_plain, staged.args)):
        return _over_one_denominator(staged)
    return staged


def _over_one_denominator(term: Add | Div) -> Quantity:
    numerals = [part for part in subterms(term) if isinstance(part, Num) and part.top]
    if any(part.text for part in numerals) or (isinstance(term, Div) and any(part.bottom == 1 for part in numerals)):
        return term
    common = lcm(*(part.value.denominator for part in numerals))
    if common > 1000 * max((part.bottom for part in numerals), default=1):
        return term
    if isinstance(term, Div) and all(part.value.denominator != common for part in numerals):
        return term
    return replace(term, {part: Num(int(part.value * common), common) for part in numerals})


def size(term: Quantity) -> int:
    return sum(1 for _ in subterms(term))


def _simplify(chain: Chain, guards: Guards) -> None:
    """Bring a formula to lowest terms, keeping the textbook's own form where that is already so."""
    written = chain.current
    if isinstance(written, Parameter) or any(isinstance(part, Sqrt | Root) for part in subterms(written)):
        return
    for candidate in _forms(written):
        if str(candidate) == str(written):
            return
        with suppress(NotShown):
            chain.then("algebra", guards.identity(equation(written, candidate)))
            return


def _forms(written: Quantity) -> list[Quantity]:
    """The ways to write a formula in lowest terms, shortest first."""
    kept = _without_ones(written)
    divisions = [part for part in subterms(kept) if isinstance(part, Div) and normal(part.bottom).constant is None]
    lowest = sympy.cancel(to_sympy(written)) if divisions else to_sympy(written).expand()
    forms = [as_quantity(lowest), as_quantity(sympy.factor(lowest))]
    if not divisions and are_decimals([written]):
        forms = [in_decimals(writing.written(normal(written)))]
    is_lowest = not divisions or (
        divisions == [kept] and (to_sympy(divisions[0].bottom) / sympy.denom(lowest)).cancel() in (1, -1)
    )
    # A reader would rather see the formula's own shape than one that is a little shorter.
    if is_lowest and size(kept) <= 1.5 * min(map(size, forms)) and not any(map(_has_work_left, subterms(kept))):
        return [kept]
    return sorted(forms, key=lambda form: size(form) - 3 * (form is forms[0] and not divisions))


def _has_work_left(term: Quantity) -> bool:
    if isinstance(term, Mul) and len(set(term.args)) < len(term.args):
        return True
    if isinstance(term, Add) and len(normal(term).terms) < len(term.args):
        return True
    return isinstance(term, Choose) or (isinstance(term, Add | Mul | Div | Pow) and sum(map(_is_plain, term.args)) > 1)


def _without_ones(term: Quantity) -> Quantity:
    if not isinstance(term, Add | Mul | Div | Neg):
        return term
    parts = list(map(_without_ones, term.args))
    if isinstance(term, Mul):
        flat = [inner for part in parts for inner in (part.args if isinstance(part, Mul) else [part])]
        numbers = product(filter(_is_plain, flat))
        numbers = numbers if isinstance(numbers, Num) else _numeral(numbers, False)
        return product([numbers] * (numbers.value != 1) + [part for part in flat if not _is_plain(part)])
    return term.with_args(*parts)
