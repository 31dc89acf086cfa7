"""Working out a line of numbers or parameters, in the stages that one would write on a board."""

from contextlib import suppress
from fractions import Fraction
from math import lcm

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...kernel.polynomial import normal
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
    decimal_if_exact,
    equation,
    number,
    product,
)
from ...terms.base import Term, replace, subterms
from ...terms.defined import Odds
from ...terms.statements import conditions
from ...theory.tools.chain import Chain
from ...theory.tools.guards import Guards, NotShown
from ...theory.tools.writing import are_decimals, in_decimals
from ...theory.tools.writing import written as in_terms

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
    for _ in range(MOST_STAGES if is_numeric else 0):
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


def _is_plain(term: Term) -> bool:
    return isinstance(term, Num) or (isinstance(term, Neg) and isinstance(term.operand, Num))


def _one_stage(term: Quantity, decimals: bool) -> Quantity:
    """Carry out each operation whose operands are all numerals."""
    if not isinstance(term, Operation):
        return term
    if isinstance(term, Odds):
        return _one_stage(term.meaning, decimals)
    if all(map(_is_plain, term.parts)):
        return _numeral(term, decimals)
    staged = term.with_parts(*[part if _is_plain(part) else _one_stage(part, decimals) for part in term.parts])
    if isinstance(staged, Add | Div) and all(map(_is_plain, staged.parts)):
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


@watched
def _forms(written: Quantity) -> list[Quantity]:
    """The ways to write a formula in lowest terms, shortest first."""
    kept = _without_ones(written)
    divisions = [part for part in subterms(kept) if isinstance(part, Div) and normal(part.bottom).constant is None]
    lowest = sympy.cancel(written.to_sympy()) if divisions else written.to_sympy().expand()
    forms = [as_quantity(lowest), as_quantity(sympy.factor(lowest))]
    if not divisions and are_decimals([written]):
        forms = [in_decimals(in_terms(normal(written)))]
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
        return product(letters if weight.value == 1 else [weight, *letters])
    return term.with_parts(*parts)
