"""The formulas of numbers, letters and the arithmetic on them."""

import re
from string import ascii_lowercase

import sympy

from ...conversion import as_quantity
from ...language.maths import (
    ATOM,
    COMPARISON,
    NOTHING,
    POWER,
    PRODUCT,
    QUOTIENT,
    SUM,
    TIMES,
    Maths,
    binomial,
    fenced,
    fraction,
    grouped,
    joined,
    leaf,
    root,
    row,
    script,
    sign,
    space,
    symbol,
)
from ...terms.arithmetic import Add, Alias, Choose, Div, Letter, Mul, Neg, Num, Parameter, Pow, Root, Sqrt, UserSymbol
from ...terms.base import Term
from ...terms.defined import Arrangements
from ...terms.events import Value
from ...terms.functions import Absolute, Combinations, Greatest, Least, Power, Remainder
from ...terms.means import Moment
from ...terms.numerals import integer_text
from ...terms.quantities import Sum, is_random
from ...terms.random_numbers import Unlisted
from .atoms import digits, numeral
from .base import DOTS, BaseNotation

LONGEST_INTEGER = 60
PLUS, MINUS = sign("+"), sign("-")
BESIDE = space(",", level=PRODUCT)


class ArithmeticNotation(BaseNotation):
    def _integer(self, value: int) -> Maths:
        text = integer_text(value)
        if self.elide and len(text) > LONGEST_INTEGER:
            return row(digits(text[:12]), DOTS, digits(text[-12:]))
        return digits(text)

    def _Num(self, term: Num) -> Maths:
        if term.text:
            size = numeral(term.text.lstrip("+-"))
        elif term.bottom == 1:
            size = self._integer(abs(term.top))
        else:
            size = fraction(self._integer(abs(term.top)), self._integer(term.bottom))
        return negative(size) if term.top < 0 else size

    def _Parameter(self, term: Parameter) -> Maths:
        return self.parameter(term.name)

    def _UserSymbol(self, term: UserSymbol) -> Maths:
        return self.parameter(term.symbol.name)

    def _Alias(self, term: Alias) -> Maths:
        return self.name(term.name)

    def _Letter(self, term: Letter) -> Maths:
        return self.tree(term.meaning) if self.spelling.spells_out_letters else self.parameter(term.name)

    def _Choose(self, term: Choose) -> Maths:
        return binomial(digits(term.total), digits(term.chosen))

    def _Combinations(self, term: Combinations) -> Maths:
        return binomial(self.tree(term.total), self.tree(term.chosen))

    def _Arrangements(self, term: Arrangements) -> Maths:
        letter, _, indices = term.name.partition("_")
        if indices:
            return script(symbol(letter), *map(digits, indices.split("^")))
        return row(*(digits(each) if each.isdigit() else symbol(each) for each in term.name), level=POWER)

    def _Root(self, term: Root) -> Maths:
        polynomial = self.tree(as_quantity(sympy.Poly(term.coefficients, sympy.Symbol("x")).as_expr()))
        return row(script(leaf("word", "root"), digits(term.position + 1)), fenced(polynomial))

    # Operations

    def _Add(self, term: Add) -> Maths:
        def signed(part: Term) -> Maths:
            if isinstance(part, Neg):
                return row(MINUS, self.within(part.operand, QUOTIENT))
            return row(PLUS, self.tree(part) if isinstance(part, Sum) else self.within(part, QUOTIENT))

        first, *rest = term.parts
        start = self.within(first, QUOTIENT if isinstance(first, Add) else SUM)
        return row(start, *(row(PLUS, part) if part is DOTS else part for part in self.listed(rest, signed)), level=SUM)

    def _Neg(self, term: Neg) -> Maths:
        return negative(self.within(term.operand, QUOTIENT))

    def _Mul(self, term: Mul) -> Maths:
        parts = term.parts
        factors = self.listed(parts, lambda part: self.within(part, QUOTIENT if isinstance(part, Num) else PRODUCT))
        # Side by side is for symbols. Numbers need the sign, or 2 × 1/5 would read as a mixed number.
        has_signs = any(map(_leads_with_numeral, parts[1:])) or all(map(_is_numeric, parts))
        has_signs = has_signs or (isinstance(parts[0], Mul) and _leads_with_numeral(term))
        found = [self.tree(parts[0]) if isinstance(parts[0], Neg) else factors[0]]
        befores = parts if len(factors) == len(parts) else [None] * 4
        for before, after, factor in zip(befores, parts[1:], factors[1:], strict=False):
            is_close = len(parts) < 4 and not has_signs and self._runs_into(before, after)
            found += [NOTHING if is_close else TIMES if has_signs else self._between(before, factor), factor]
        if isinstance(parts[0], Neg):
            return row(*found, level=SUM)
        return row(*found, level=QUOTIENT if any(map(_is_ratio, parts)) else PRODUCT)

    def _between(self, before: Term | None, factor: Maths) -> Maths:
        """What stands between two factors that need no sign as a rule."""
        text = factor.typed
        if isinstance(before, Neg) and _is_ratio(before.operand):
            before = before.operand
        if isinstance(before, Num) and (before.value in (0, 1) or factor.kind == "group"):
            return TIMES
        # In plain text `1/2 p`, `P (`, `x P(` and `2 x1` would read as something else.
        is_function = isinstance(before, Parameter) and before.name in ("P", "Pr", "C", "x", "X") and text[0] in "(P"
        if _is_ratio(before) or is_function or (text[0] in "xX" and text[1:2].isdigit()):
            return BESIDE.typed_as(TIMES.typed)
        # `2x` and `ad`. Two parameters keep their space, as `pq` could be one name.
        is_short = isinstance(before, Letter) and len(self.show(before)) == 1
        is_whole = isinstance(before, Num) and not before.text
        is_letter = text[0] in ascii_lowercase and text[0] != "e" and text[1:2] in ("", "^")
        return NOTHING if is_letter and (is_short or is_whole) else BESIDE

    def _runs_into(self, before: Term | None, after: Term) -> bool:
        """`2X`, `aX` and `XY`. In `2E1`, `aE (` and `DX` the letters would say something else."""
        base = after.base if isinstance(after, Pow) else after
        if before is None or not (_is_a_variable(base) and re.fullmatch("[A-CF-Zξη][0-9]*", name := self.show(base))):
            return False
        if isinstance(before, Num):
            return not _is_ratio(before) and before.value not in (0, 1) and before.text[-1:] not in ("%", "‰")
        pattern = "[a-z]" if isinstance(before, Parameter) else "[A-CF-Zξη][0-9]*" if _is_a_variable(before) else None
        own = self.show(before)
        return bool(pattern and re.fullmatch(pattern, own)) and own + name not in self.spelling.names

    def _Div(self, term: Div) -> Maths:
        top, bottom = (self._with_slashes(side) for side in term.parts)
        return fraction(grouped(top, POWER) if _is_numeric(term.top) else top, bottom)

    def _with_slashes(self, term: Term) -> Maths:
        """Fractions above or below a bar are easier to read with a slash than in small type."""
        whole = self.tree(term)
        if len(whole.typed) > LONGEST_INTEGER:
            return whole
        if whole.kind == "fraction" and _is_ratio(term):
            return joined(whole.parts, symbol("/"), QUOTIENT)
        if isinstance(term, Num) and _is_ratio(term):
            return negative(self._with_slashes(Num(-term.top, term.bottom)))
        if isinstance(term, Mul) and len(term.parts) < 6 and all(isinstance(n, Num) and n.top >= 0 for n in term.parts):
            factors = [self._with_slashes(part) for part in term.parts]
            factors = [fenced(each).typed_as(each.typed) if each.level == QUOTIENT else each for each in factors]
            return joined(factors, TIMES, whole.level)
        return whole

    def _Pow(self, term: Pow) -> Maths:
        return script(self._base(term.base), upper=digits(term.exponent))

    def _Power(self, term: Power) -> Maths:
        return script(self._base(term.base), upper=self.tree(term.exponent))

    def _base(self, base: Term) -> Maths:
        """Books read E(X - 1)^2 in two ways."""
        if isinstance(base, Moment) and (self.lang == "zh" or not _is_a_variable(base.numbers[0])):
            return fenced(self.tree(base), symbol("["), symbol("]"))
        return self.within(base, ATOM)

    def _Sqrt(self, term: Sqrt) -> Maths:
        return root(self.tree(term.operand))

    def _Greatest(self, term: Greatest) -> Maths:
        return row(leaf("function", "max"), fenced(joined(self.listed(term.parts))))

    def _Least(self, term: Least) -> Maths:
        return row(leaf("function", "min"), fenced(joined(self.listed(term.parts))))

    def _Absolute(self, term: Absolute) -> Maths:
        inner = self.tree(term.operand)
        return fenced(inner, symbol("|"), symbol("|")).typed_as(f"abs({inner.typed})")

    def _Remainder(self, term: Remainder) -> Maths:
        top, bottom = self.within(term.top, POWER), self.within(term.bottom, POWER)
        return row(top, BaseNotation.clause(self, "mod"), bottom, level=COMPARISON)


def negative(size: Maths) -> Maths:
    return row(symbol("-"), size, level=SUM)


def _leads_with_numeral(term: Term) -> bool:
    while isinstance(term, Pow | Power | Mul | Div):
        term = term.parts[0]
    return isinstance(term, Num | Arrangements)


def _is_numeric(term: Term) -> bool:
    if isinstance(term, Add | Neg | Mul | Div | Pow | Power):
        return all(map(_is_numeric, term.parts))
    return isinstance(term, Num | Choose | Arrangements)


def _is_a_variable(term: Term) -> bool:
    return isinstance(term, Value | Unlisted) or (isinstance(term, Alias) and is_random(term))


def _is_ratio(term: Term | None) -> bool:
    return isinstance(term, Num) and term.bottom > 1 and not term.text
