"""Facts and expressions as Python gives them: dicts, relations and lines of the notation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm, prod
from pathlib import Path
from typing import Any

import sympy

from ..conversion import as_quantity, numeral, with_parameters
from ..kernel.workspace import in_a_new_workspace
from ..language import InputError, Text
from ..problem.sheet import Sheet
from ..reading.decoding import lines_of
from ..reading.expressions.resolver import Resolver
from ..reading.names.mentions import mention
from ..reading.names.misuse import require_closed
from ..reading.names.scope import Scope
from ..reading.syntax.line import Line
from ..reading.syntax.nodes import Node
from ..reading.syntax.parser import Parser
from ..terms.arithmetic import Num, Quantity, Relation, Statement, equation
from ..terms.events import OMEGA, Each, Is, Variable, YesNo, conjuncts, variables
from ..terms.quantities import Prob
from ..terms.tabled import Tabled
from ..verdict.facts import Fact
from .template import Template

PYTHON = "<python>"


def read_facts(facts: Iterable[Any], *first: Line) -> tuple[Sheet, Scope]:
    """What `Problem` takes, after any lines that are already made. Each fact counts as one line."""
    lines = list(first)
    built: list[Fact] = []
    for fact in _each_fact(facts):
        number = len(lines) + len(built) + 1
        if isinstance(fact, str):
            lines += (line._replace(number=line.number + number - 1) for line in lines_of(fact, PYTHON, Path()))
        else:
            built.append(Fact(number, (fact,), text="given"))
    return Template(lines, PYTHON, built).read()


def _each_fact(facts: Iterable[Any]) -> Iterable[Statement | str]:
    for fact in facts:
        if isinstance(fact, Mapping):
            yield from (_entry(left, right) for left, right in fact.items())
        elif isinstance(fact, list | tuple):
            yield from _each_fact(fact)
        else:
            yield fact if isinstance(fact, str) else as_statement(fact)


def _entry(left: Any, right: Any) -> Statement | str:
    """One entry of a dict."""
    if isinstance(right, list | tuple):
        return _tabled(left, right)
    if isinstance(left, str):
        return f"{left} = {right if isinstance(right, str) else as_quantity(right)}"
    if isinstance(right, str) and numeral(right.strip()) is None:
        scope = Scope()
        scope.adopt(left)
        right = read_quantity(right, scope)
    return as_statement(equation(as_quantity(left), as_quantity(right)))


def parsed(text: str, scope: Scope, level: Callable[[Parser], Node], hint: Text | None = None) -> tuple[Resolver, Node]:
    line = Line(text, PYTHON)
    return Resolver(line, scope), Parser(line).all_as(level, hint)


@in_a_new_workspace
def read_quantity(text: str, scope: Scope) -> Quantity:
    resolver, node = parsed(text, scope, Parser.sum)
    mention(scope, node)
    return resolver.quantity(node)


def as_statement(thing: Any) -> Statement:
    if isinstance(thing, sympy.Rel):
        thing = Relation(thing.rel_op.replace("==", "="), as_quantity(thing.lhs), as_quantity(thing.rhs))
    if not isinstance(thing, Statement):
        hint = Text('`==` compares spellings: write an equation as "P(A) = 1/2", or a fact as a dict')
        raise InputError(Text("{thing} is not a statement", thing=repr(thing)), hint)
    require_closed(thing)
    return with_parameters(thing)


def _tabled(prob: Quantity, rows: Sequence[Any]) -> Tabled:
    """The table for `P(Weather)`, `P(Ball | Bucket)` or `P(heads | Coin)`, from a row for each condition."""
    event, given = prob.parts if isinstance(prob, Prob) else (OMEGA, OMEGA)
    is_yes_no = isinstance(event, Is) and isinstance(event.variable, YesNo)
    scope: list[Any] = [part.over if type(part) is Each else part for part in (event, *conjuncts(given))]
    if is_yes_no:
        scope[0] = variables(event)[0]
    if not {Variable, YesNo}.issuperset(map(type, scope)) or len(set(scope)) < len(scope):
        hint = Text("a list goes with whole variables, as P(Weather) or P(run | Weather)")
        raise InputError(Text("{quantity} cannot take a list of values", quantity=prob), hint)
    values, size = _flat(rows), len(scope[0].values)
    wanted: int = prod([len(parent.values) for parent in scope[1:]]) * (1 if is_yes_no else size)
    if len(values) != wanted:
        raise InputError(
            Text("{quantity} needs {wanted} values, not {found}", quantity=prob, wanted=wanted, found=len(values))
        )
    ratios = [value.as_integer_ratio() if type(value) in (int, Fraction) else _ratio(value) for value in values]
    scale = lcm(*{bottom for _, bottom in ratios})
    weights = [top * (scale // bottom) for top, bottom in ratios]
    if is_yes_no:
        weights = [entry for weight in weights for entry in (weight, scale - weight)]
    return Tabled(tuple(weights), scale, *scope)


def _flat(rows: Sequence[Any]) -> list[Any]:
    flat: list[Any] = []
    for row in rows:
        if type(row) is list or type(row) is tuple:
            flat += _flat(row)
        else:
            flat.append(row)
    return flat


def _ratio(value: Any) -> tuple[int, int]:
    if not isinstance(term := as_quantity(value), Num):
        raise InputError(Text("{found} is not a number", found=term), Text("state a formula as a fact of its own"))
    return term.top, term.bottom
