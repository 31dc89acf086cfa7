"""Syntax to quantities."""

import unicodedata
from fractions import Fraction
from functools import lru_cache

from ...conversion import numeral
from ...evaluator.reals import sign
from ...language import InputError, Text
from ...language.errors import the_limit_is
from ...language.symbols import GREEK
from ...terms import limits
from ...terms.arithmetic import (
    ONE,
    Add,
    Alias,
    Div,
    Mul,
    Neg,
    Num,
    Parameter,
    Pow,
    Quantity,
    Root,
    Sqrt,
    number,
    product,
)
from ...terms.base import Term, find
from ...terms.defined import odds
from ...terms.events import Each, Random, Value
from ...terms.functions import MOST_BITS, Power
from ...terms.means import Moment
from ...terms.numerals import CUT_OFF, read_numeral, too_large
from ...terms.quantities import Measure, Prob, Sum, free_indices, is_random, measures, parameters
from ...terms.random_numbers import Unlisted, is_listed
from ...terms.waiting import is_open_ended
from ..names.mentions import hyphenated, is_word
from ..names.misuse import not_listed, wrong_arguments
from ..names.slips import check_constant, check_parameter
from ..syntax.keywords import MOMENTS
from ..syntax.line import placed, suggestion
from ..syntax.nodes import Node, is_integer, items, unbracketed
from ..syntax.parser import COUNTING_FUNCTIONS
from . import functions
from .constants import constant_value, not_whole, quotient, whole_value
from .context import Context
from .counting import CountingReader
from .draws import MOST_DRAWS, DrawReader
from .products import LETTERS, Product, after_a_slash

MOST_DEGREE = 20
_numeral = lru_cache(256)(numeral)  # a file has the same few over and over


class QuantityReader:
    """`inside` is for a number within an event, which is built from variables instead of probabilities.

    Within a mean, a number `has_variables` as well as probabilities.
    """

    def __init__(self, context: Context, draws: DrawReader, inside: bool, has_variables: bool = False) -> None:
        self.draws = draws
        self.context = context
        self.scope = context.scope
        self.inside, self.has_variables = inside, inside or has_variables
        self._terms_summed = 1

    def read(self, node: Node) -> Quantity:
        reader = getattr(self, f"_{node.kind}", None)
        if reader is None:
            hint = (
                Text("put an event inside P( )")
                if node.kind != "comma"
                else Text("write a decimal with a point, as 0.25")
            )
            raise self.context.error(node, Text("{found} is not a number", found=self.context.source(node)), hint)
        try:
            return reader(node)
        except InputError as error:
            raise error.at(self.context.line.place(node.start)) from None

    def whole(self, node: Node, what: Text) -> int:
        with placed(self.context.line, node.start):
            if self.scope.is_random(node) and not self.has_variables:
                raise not_whole(what)
            return whole_value(self.read(node), what)

    def _number(self, node: Node) -> Quantity:
        if node.text.endswith(CUT_OFF):
            if self.inside or not self.context.is_working:
                cause = Text("{found} was cut off, so it is not exact", found=node.text)
                raise InputError(cause, Text("write a fraction, or put a dot over the digits that recur, as 0.083̇"))
            return number(read_numeral(node.text) or 0, node.text)
        typed = _numeral(node.text) if len(node.text) < 20 else numeral(node.text)
        if typed is None:
            top, bottom = unicodedata.normalize("NFKD", node.text).split("⁄")
            return Num(int(top), int(bottom), node.text)
        return typed

    def _index(self, node: Node) -> Quantity:
        name, index = node.children
        if (word := MOMENTS.exactly(name.text)) and self.scope.is_random(index) and not self.scope.has(name.text):
            return self.read(node._replace(kind="call", text=word, children=(index,)))
        if not self.has_variables:
            raise InputError(
                Text("{found} is not a number", found=self.context.source(node)), Text("put an event inside P( )")
            )
        return self.draws.numbered(self.read(node.children[0]), node)

    def _group(self, node: Node) -> Quantity:
        return self.read(node.children[0])

    def _negative(self, node: Node) -> Quantity:
        return Neg(self.read(node.children[0]))

    def _choice(self, node: Node) -> Quantity:
        return functions.choice(self.context, self, node)

    def _add(self, node: Node) -> Quantity:
        functions.refuse_loose_remainder(self.context, node, self.has_variables)
        for pair in hyphenated(node):
            if not any(own.kind != "name" or not is_word(own.text) or self.scope.is_sure(own.text) for own in pair):
                raise self.context.hyphen(*pair)
        first, *rest = map(self.read, node.children)
        return Add(
            first, *(Neg(term) if sign.kind == "-" else term for sign, term in zip(node.signs, rest, strict=True))
        )

    def _multiply(self, node: Node) -> Quantity:
        if len(node.signs) == 1 and node.signs[0].kind == "/" and all(map(is_integer, node.children)):
            return self._frac(node)
        if (plain := self.context.plainly(node)) is not node:
            return self.read(plain)
        if at := functions.remainder_at(self.context, node, self.has_variables):
            return functions.remainder(self.context, self, node, at)
        node = Product(self.context, node, self.inside, self.has_variables).node
        factors = self._factors(node.children[0])
        for count, (sign_, child) in enumerate(zip(node.signs, node.children[1:], strict=True)):
            if sign_.kind != "/":
                factors += self._factors(child)
                continue
            bottom = self.read(child)
            if child.kind in ("name", "counting") and isinstance(bottom, Mul):
                raise after_a_slash(self.context, child)
            follows_times = count == 0 or node.signs[count - 1].kind != "/"
            if follows_times and is_integer(node.children[count]) and is_integer(child):
                factors[-1] = self.quotient(factors[-1], bottom, child)
            else:
                factors = [self.quotient(product(factors), bottom, child)]
                if sum(s.kind == "/" for s in node.signs) > limits.NESTING:
                    raise InputError(Text("this is nested too deeply"))
        return _sized(product(factors))

    def _factors(self, node: Node) -> list[Quantity]:
        """A name such as `pq` is two factors, and a power on it belongs to the last."""
        term = self.read(node)
        return list(term.parts) if isinstance(term, Mul) and node.kind != "group" else [term]

    def _ratio(self, node: Node) -> Quantity:
        top, bottom, *more = node.children
        if more:
            hint = Text("set it equal to another, as {example}", example="P(A) : P(B) : P(C) = 5 : 4 : 6")
            raise InputError(Text("a ratio of three or more is not a number"), hint)
        if bottom.kind == "multiply" and bottom.signs[0].kind in ("*", "x") and top.kind == "number":
            first, second, rest = (self.context.source(own) for own in (top, bottom.children[0], bottom))
            cause = Text("{found} could bind more or less tightly than what is beside it", found=f"{first} : {second}")
            readings = f"({first} : {second}){rest[len(second) :]}", f"{first} : ({rest})"
            raise self.context.line.two_readings(node.start, cause, *readings)
        return self._frac(node)

    def _frac(self, node: Node) -> Quantity:
        top, bottom = map(self.read, node.children)
        return self.quotient(top, bottom, node.children[1])

    def quotient(self, top: Quantity, bottom: Quantity, place: Node) -> Quantity:
        with placed(self.context.line, place.start):
            return quotient(top, bottom)

    def _power(self, node: Node) -> Quantity:
        if unbracketed(node.children[1]).kind == "negative" and not self.inside:
            check_constant(self.context.line, node.children[0], self.scope)
        *others, base = self._factors(node.children[0])
        if isinstance(base, Moment):
            functions.refuse_loose_power(self.context, node)
        if self.has_variables and is_random(power := self.read(node.children[1])):
            return product([*others, functions.checked(Power(base, power))])
        if not self.inside and (letters := self.draws.steps.in_letters(node.children[1])) is not None:
            return product([*others, Power(base, letters)])
        exponent, value = self.whole(node.children[1], Text("an exponent")), constant_value(base)
        if isinstance(value, Fraction | int):
            if abs(exponent) * max(_bits(value) - 1, 1) > MOST_BITS:
                raise too_large()
        # The binomial formula raises a probability to a count of draws, and that needs no multiplying out.
        elif abs(exponent) * _degree(base) > (
            limit := MOST_DRAWS if isinstance(base, Prob) else limits.SYMBOLIC_EXPONENT
        ):
            raise InputError(Text("this power is too high"), the_limit_is(limit))
        power = Pow(abs(exponent), base)
        return product([*others, power if exponent >= 0 else self.quotient(ONE, power, node)])

    def _sqrt(self, node: Node) -> Quantity:
        radicand = self.read(node.children[0])
        if self.inside or is_random(radicand) or sign(constant_value(radicand) or 0) < 0:
            raise InputError(Text("this square root has no exact value here"))
        return Sqrt(radicand)

    def _call(self, node: Node) -> Quantity:
        name, arguments = node.text.lower(), items(node.children[0])
        if name == "sqrt":
            return self._sqrt(node)
        if name in ("count", "sum") and self.context.is_waiting and not self.draws.is_fold(node):
            return self.draws.steps.so_far(node)
        if name == "first" or self.draws.is_fold(node):
            if not self.has_variables:
                raise InputError(
                    Text("{found} depends on the outcome", found=self.context.source(node)), functions.IN_A_MEAN
                )
            return self.draws.steps.first(node) if name == "first" else self.draws.fold(node)
        if name in functions.FUNCTIONS:
            term = functions.function(self, name, arguments)
            self.scope.wholes.update(letter.name for letter in parameters(term) if is_open_ended(term))
            return term
        if node.text in functions.MOMENTS or (self.inside and name in ("p", "pr")):
            return self._moment(node)
        if len(arguments) == 2 and (
            node.text in COUNTING_FUNCTIONS or (name == "p" and all(map(is_integer, arguments)))
        ):
            return self.counting.call(COUNTING_FUNCTIONS.get(node.text, "P"), arguments)
        if name == "odds":
            return odds(self.context.events.probability(node.children[0]))
        if name in ("p", "pr") and not self.inside:
            return self.context.events.probability(node.children[0])
        if name == "sum" and len(arguments) == 2 and not self.inside:
            return self._sum(node._replace(children=arguments))
        if name == "count" and self.has_variables:
            return self.draws.count(arguments)
        hint = Text("the forms are P(A), C(4, 2), sum(X, P(X)) and P(count(A, B) = 1)")
        raise wrong_arguments(node.text, hint)

    def _moment(self, node: Node) -> Quantity:
        if self.inside:
            cause = Text("{found} cannot stand inside an event", found=self.context.source(node))
            raise InputError(cause, Text("ask for it first, and write its value here"))
        term = functions.moment(self.context, node.text, node.children[0])
        if node.text == "Var":
            self.scope.spell("Var", "D" if self.context.line.folded[node.start] == "D" else "Var")
        return term

    def bare_moment(self, node: Node) -> Node | None:
        """`EX` or `Dξ`, as a call."""
        name, scope = node.text, self.scope
        if name[0] not in "ED" or len(name) < 2 or name in scope.event_names or scope.has(name):
            return None
        subject = node._replace(text=name[1:], start=node.start + 1)
        is_symbol = scope.is_random(subject) and (name.isupper() or not is_word(subject.text))
        word = "E" if name[0] == "E" else "Var"
        return node._replace(kind="call", text=word, children=(subject,)) if is_symbol else None

    @property
    def counting(self) -> CountingReader:
        return CountingReader(self.context, self.draws.steps, self, self.inside)

    def _binom(self, node: Node) -> Quantity:
        return self.counting.call("C", node.children)

    def _counting(self, node: Node) -> Quantity:
        return self.counting.indexed(node)

    def _factorial(self, node: Node) -> Quantity:
        return self.counting.factorial(node)

    def _root(self, node: Node) -> Quantity:
        """`root_1(x^3 + x - 1)`, as a page prints a number that has no formula."""
        context = type(self.context)(self.context.line, type(self.scope)())
        inside, position = context.quantity(node.children[0]), int(node.text.removeprefix("root_")) - 1
        polynomial = inside.to_sympy().as_poly(Parameter("x").to_sympy())
        is_whole = polynomial is not None and polynomial.domain.is_ZZ and 0 < polynomial.degree() <= MOST_DEGREE
        if self.inside or not is_whole or not 0 <= position < len(polynomial.real_roots()):
            raise InputError(Text("{found} is not a number", found=self.context.source(node)))
        return Root(tuple(map(int, polynomial.all_coeffs())), position)

    def _sum(self, node: Node) -> Quantity:
        index, body = node.children
        each = Each("", self.context.events.conditionable(unbracketed(index)))
        before, self._terms_summed = self._terms_summed, self._terms_summed * len(each.over.cases)
        if self._terms_summed > limits.SUM_TERMS:
            raise InputError(Text("this sum has too many terms"), the_limit_is(limits.SUM_TERMS))
        self.context.summed.append(each)
        term = Sum(each, self.read(body))
        self.context.summed.pop()
        self._terms_summed = before
        if each not in free_indices(term.body) and not self.scope.is_declared(index.text):
            hint = Text("sum over a variable that is in each term, as {example}", example="Σ_Weather P(run, Weather)")
            raise self.context.error(index, Text("{name} is in no term of this sum", name=each.over), hint)
        return term

    def _quoted(self, node: Node) -> Quantity:
        name, scope = node.text, self.scope
        if name in scope.constants:
            return scope.constants[name]
        if name in scope.definitions and isinstance(meaning := self.context.defined(node), Alias):
            if (
                not (is_listed(meaning) or is_open_ended(meaning))
                if self.inside
                else is_random(meaning) and not self.has_variables
            ):
                raise self._misplaced(name, meaning)
            return meaning
        if name in scope.letters:
            return Value(scope.letters[name])
        if self.has_variables and name in scope.variables:
            return functions.value_of(scope.variables[name])
        if name in scope.unlisted:
            if self.inside or not self.has_variables:
                raise self._misplaced(name, scope.unlisted[name])
            return scope.unlisted[name]
        if self.inside or scope.is_declared(name) or name in scope.event_names:
            raise self._misplaced(name)
        if self.has_variables and not (scope.has(name) or scope.is_number(name) or _is_coefficient(name)):
            hint = Text("declare it, as {example}", example=f"`{name} in {{1..6}}`, `variable: {name}`")
            meant = suggestion(name, scope.variables) if is_word(name) else None
            raise InputError(Text("{name} is not a declared variable", name=name), meant or hint)
        return Parameter(name)

    def _is_a_letter(self, name: str) -> bool:
        """Whether it is plainly a parameter, and not a variable that nothing declares."""
        is_known = name in self.scope.wholes or self.scope.is_number(name)
        return is_known or (self.context.is_waiting and _is_coefficient(name))

    def _misplaced(self, name: str, meaning: Quantity | None = None) -> InputError:
        if meaning is not None and self.inside and (unlisted := find(meaning, Unlisted, stop=Measure)):
            return not_listed(unlisted[0].name)
        if meaning is not None and self.inside and (unknowns := [*parameters(meaning), *measures(meaning)]):
            cause = Text(
                "{name} cannot stand inside an event, as it has {unknown} in it", name=name, unknown=unknowns[0]
            )
            return InputError(cause, Text("put a number for that, or ask only for its mean or variance"))
        if not self.has_variables and self.scope.is_variable(name):
            return InputError(Text("{found} depends on the outcome", found=name), functions.IN_A_MEAN)
        if self.has_variables and not self.inside:
            hint = Text("write count({name}) for the number that is 1 if it happens, and otherwise 0", name=name)
            return InputError(Text("{name} is an event, not a number", name=name), hint)
        if self.inside and self._is_a_letter(name):
            cause = Text("the parameter {name} cannot stand inside an event like this", name=name)
            return InputError(cause, Text("put a number for it, or give it values with vary:"))
        if self.inside:
            hint = Text("declare it, as {example}", example=f"{name} in {{1..6}}")
            return InputError(Text("{name} is not a variable with numbers for values", name=name), hint)
        hint = Text("write P({name}) for its probability, or give the parameter another name", name=name)
        return InputError(Text("{name} belongs inside P( ), so it cannot also be a parameter", name=name), hint)

    def _name(self, node: Node) -> Quantity:
        if (respelt := self.context.respelt(node)) is not node:
            return self.read(respelt)
        name, scope = node.text, self.scope
        if name in scope.letters:
            return self._quoted(node)
        if call := self.bare_moment(node):
            return self.read(call)
        if self.has_variables and (factors := scope.factors_of(name)):
            return Mul(*(self._quoted(node._replace(text=scope.one_spelling(letter))) for letter in factors))
        letters = LETTERS.findall(name)
        if not (self.inside or scope.has(name)):
            check_parameter(self.context.line, node, scope)
        if name == "∅":
            raise InputError(Text("{found} is not a number", found=name), Text("put an event inside P( )"))
        is_whole = self.inside or scope.is_declared(name) or name in scope.constants or name in GREEK
        if is_whole or len(letters) < 2 or "".join(letters) != name or name[0] > "\u03ff":
            return self._quoted(node)
        known = [letter in scope.parameter_names or letter in scope.constants for letter in letters]
        if all(known) or (len(letters) == 2 and letters[1] in scope.running and name not in scope.sides):
            return Mul(*(self._quoted(node._replace(text=letter)) for letter in letters))
        # A word such as `prior` is not taken for a product just because p is a parameter.
        if any(known) and len(letters) <= 3:
            hint = Text(
                "write {product} for the product, or {quoted} for one name",
                product=" * ".join(letters),
                quoted=f'"{name}"',
            )
            raise InputError(Text("{name} could be one parameter or a product", name=name), hint)
        return self._quoted(node)


def _is_coefficient(name: str) -> bool:
    """Beside a variable, a new `a` or `μ` is a parameter, and a new `Y` or `η` is a variable that nothing declares."""
    return name[0].islower() and not is_word(name) and name[0] not in "ξηζ"


def _bits(value: Fraction | int) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _degree(term: Term) -> int:
    inner = max(map(_degree, term.parts), default=1) if not isinstance(term, Measure | Random | Sum) else 1
    return inner * max(term.exponent, 1) if isinstance(term, Pow) else inner


def _sized(term: Quantity) -> Quantity:
    """Refuse a product of constants before computing it, if it would be too large."""
    bits = 0
    if isinstance(term, Mul | Div):
        for factor in term.parts:
            value = constant_value(factor)
            bits += _bits(value) if isinstance(value, Fraction | int) else 0
            if bits > 2 * MOST_BITS:
                raise too_large()
    return term
