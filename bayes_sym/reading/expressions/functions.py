"""Syntax to `max`, `min`, `abs`, `mod`, `if`, and to E, Var, SD and Cov."""

from collections.abc import Callable, Sequence

from ...kernel.diagram import TRUE, diagram, outcomes
from ...language import InputError, Text
from ...language.errors import write_it_as
from ...terms.arithmetic import Div, Quantity
from ...terms.base import find, subterms
from ...terms.events import OMEGA, Event, Value, Variable, variables
from ...terms.functions import Absolute, Function, Greatest, Least, Power, Remainder
from ...terms.means import Covariance, Deviation, Mean, Moment, Variance
from ...terms.quantities import Measure, free_indices, is_random
from ...terms.random_numbers import Choice, is_listed
from ...terms.waiting import is_open_ended
from ..names.misuse import wrong_arguments
from ..syntax.keywords import CLAUSES
from ..syntax.nodes import Node, items, unbracketed
from .constants import constant_value, numeral_of
from .context import Context, Numbers

FUNCTIONS: dict[str, Callable[..., Function]] = {"max": Greatest, "min": Least, "abs": Absolute}
MOMENTS: dict[str, tuple[Callable[..., Moment], str]] = {
    "E": (Mean, "E(X | A)"),
    "Var": (Variance, "Var(X | A)"),
    "SD": (Deviation, "SD(X | A)"),
    "Cov": (Covariance, "Cov(X, Y | A)"),
}


def function(reader: Numbers, name: str, arguments: Sequence[Node]) -> Quantity:
    if (name == "abs") != (len(arguments) == 1):
        raise wrong_arguments(name, write_it_as("abs(X - 1)" if name == "abs" else f"{name}(X, Y)"))
    return checked(FUNCTIONS[name](*map(reader.read, arguments)))


def checked(term: Function) -> Quantity:
    """A function takes numbers, or variables with listed values. Of numbers it is worked out at once."""
    if not (is_listed(term) or is_open_ended(term)):
        hint = Text("it takes numbers, and variables whose values are listed")
        raise InputError(Text("{found} cannot be worked out", found=term), hint)
    if isinstance(term, Power) and is_listed(term) and is_random(term):
        outcomes(term)  # which refuses an exponent that is not whole, or is too large
    return term if is_random(term) else numeral_of(term)


def remainder_at(context: Context, node: Node, is_random_too: bool) -> int | None:
    """Where `mod` stands among the factors of a product, unless it is the file's own name for a number."""
    if node.kind != "multiply":
        return None
    for at in range(1, len(node.signs)):
        word, after = node.children[at : at + 2]
        is_word = word.kind == "name" and CLAUSES.english(word.text) == "mod"
        if is_word and node.signs[at - 1].kind == node.signs[at].kind == "beside":
            is_name = context.scope.is_sure(word.text) and not (is_random_too or after.kind == "number")
            return None if is_name or word.text in context.scope.variables else at
    return None


def remainder(context: Context, reader: Numbers, node: Node, at: int) -> Quantity:
    before, bottom = node.children[:at], node.children[at + 1]
    top = node._replace(end=before[-1].end, children=before, signs=node.signs[: at - 1]) if at > 1 else before[0]
    if len(node.children) > at + 2:
        start, rest = (context.line.text[a:b] for a, b in ((node.start, bottom.start), (bottom.end, node.end)))
        own = context.source(bottom)
        raise _loose(context, node, f"({start}{own}){rest}", f"{start}({own}{rest})")
    term = Remainder(reader.read(top), reader.read(bottom))
    if constant_value(term.bottom) == 0:
        raise context.error(bottom, Text("this divides by zero"))
    return checked(term)


def refuse_loose_remainder(context: Context, node: Node, is_random_too: bool) -> None:
    """`X + Y mod 2`."""
    for child in node.children[1:]:
        if (at := remainder_at(context, child, is_random_too)) is not None:
            text, end = context.line.text, child.children[at - 1].end
            whole = f"({text[node.start : end]}){text[end : node.end]}"
            last = f"{text[node.start : child.start]}({context.source(child)}){text[child.end : node.end]}"
            raise _loose(context, node, whole, last)


def _loose(context: Context, node: Node, first: str, second: str) -> InputError:
    cause = Text("in {found}, mod could bind more or less tightly than what is beside it", found=context.source(node))
    return context.line.two_readings(node.start, cause, first, second)


def choice(context: Context, reader: Numbers, node: Node) -> Quantity:
    """A condition on numbers alone is decided at once, so the other branch need have no value."""
    then, test, otherwise = node.children
    before, context.is_choosing = context.is_choosing, True
    condition = context.event(test)
    context.is_choosing = before
    if not variables(condition):
        return reader.read(then if diagram(condition) is TRUE else otherwise)
    if not (reader.has_variables or set(context.scope.letters.values()).issuperset(variables(condition))):
        raise context.error(node, Text("{found} depends on the outcome", found=context.source(node)), IN_A_MEAN)
    return Choice(condition, reader.read(then), reader.read(otherwise))


IN_A_MEAN = Text("put it inside E( ), compare it inside P( ), or name it, as let Y = 2X + 1")


def moment(context: Context, word: str, node: Node) -> Moment:
    subject, condition = node.children if node.kind == "given" else (node, None)
    (kind, example), arguments = MOMENTS[word], items(subject)
    if len(arguments) != 1 + (word == "Cov"):
        raise wrong_arguments(word, write_it_as(example))
    numbers = [to_average(context.mixed.read(argument)) for argument in arguments]
    return kind(*numbers, OMEGA if condition is None else context.events.condition(condition))


def to_average(term: Quantity) -> Quantity:
    """The number, if it can stand inside a mean."""
    if indices := free_indices(term):
        cause = Text("inside a mean, {name} cannot stand for each of its values", name=indices[0].over)
        raise InputError(cause, Text("say what to sum over, as by total-expectation over X"))
    for value in find(term, Value, stop=(Measure, Event)):
        # With 1 and 1.0 as values, `X = 1` would stand for two different events in the working.
        if not value.variable.places:
            cause = Text("two values of {name} are the same number", name=value.variable)
            raise InputError(cause, Text("merge them, or give one another name"))
    return with_plain_denominators(term)


def with_plain_denominators(term: Quantity) -> Quantity:
    """Where a denominator is zero has to be an event."""
    for part in subterms(term, stop=(Measure, Event)):
        if isinstance(part, Div) and is_random(part.bottom) and not is_listed(part.bottom):
            hint = Text("a denominator with a variable takes numbers, and variables whose values are listed")
            raise InputError(Text("{found} cannot be worked out", found=part), hint)
    return term


def refuse_loose_power(context: Context, node: Node) -> None:
    """Books write E(X - 1)^2 for the mean of the square, and EX^2 too. They write E(X)^2 for the square of the mean."""
    base, exponent = node.children
    text, power = context.source(base), context.line.text[base.end : exponent.end]
    if base.kind == "name":
        readings = f"{text[0]}({text[1:]}{power})", f"({text}){power}"
    elif base.kind == "call" and base.text in ("E", "Var", "SD"):
        inside = unbracketed(base.children[0])
        if inside.kind in ("name", "quoted", "index", "given", "call") and not context.is_product(inside):
            return
        word = text[: base.children[0].start - base.start].rstrip("([{ ")
        readings = f"{word}(({context.source(inside)}){power})", f"({text}){power}"
    else:
        return
    cause = Text("in {found}, the power could be taken first or last", found=context.source(node))
    raise context.line.two_readings(node.start, cause, *readings)


def value_of(variable: Variable) -> Value:
    if variable.numbers is None:
        hint = Text("compare it with one of its values, as {example}", example=variable.events[0])
        raise InputError(Text("the values of {name} are not all numbers", name=variable.name), hint)
    return Value(variable)
