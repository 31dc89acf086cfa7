"""Facts and expressions as Python gives them: dicts, relations and lines of the notation."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import sympy

from ..conversion import as_quantity, numeral, tabled, with_parameters
from ..kernel.workspace import in_a_new_workspace
from ..language import InputError, Text
from ..problem.sheet import Sheet
from ..reading.expressions.resolver import Resolver
from ..reading.names.mentions import mention
from ..reading.names.misuse import require_closed
from ..reading.names.scope import Scope
from ..reading.sheet import lines_of
from ..reading.syntax.line import Line
from ..reading.syntax.nodes import Node
from ..reading.syntax.parser import Parser
from ..terms.arithmetic import Quantity, Relation, Statement, equation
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
        return tabled(left, right)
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
