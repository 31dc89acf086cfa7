"""`X ~ Binomial(10, 0.3)`, which states the rows of a table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from ...kernel.expectation import members_of, valued_cases
from ...language import Text
from ...language.errors import write_it_as
from ...terms.arithmetic import (
    ZERO,
    Add,
    Alias,
    Num,
    Quantity,
    equation,
)
from ...terms.base import find
from ...terms.draws import Trials
from ...terms.events import OMEGA, Count, Event, Variable, YesNo, conjunction, variables
from ...terms.formulas import Distributed
from ...terms.means import Mean
from ...terms.numerals import fraction_text
from ...terms.quantities import Measure, Prob, is_random
from ...terms.random_numbers import Unlisted
from ...terms.statements import Group, Row
from ...terms.waiting import Through
from ...verdict.facts import Fact
from ..expressions.effort import in_time, require_few_cases, require_few_rows
from ..expressions.resolver import Resolver
from ..expressions.values import with_values
from ..names.mentions import mention, mention_number
from ..names.misuse import not_listed
from ..names.scope import Scope
from ..syntax.line import Line, placed
from ..syntax.nodes import Node, items
from ..syntax.parser import Parser
from .facts import FactReader, uniform_fact
from .families import FAMILIES, Table, chances, family_named

_NAME = r'(?:\w+|\\[a-z]+|"[^"]*")'
_NAMED = re.compile(
    rf"""(?x)[\s$]* (?:随机变量|(?i:(?:the\ )?random\ variables?\ ))?\s* (?P<names>{_NAME}(?:\s*,\s*{_NAME})*?) \s*
    (?:[~∼]|\\sim\b|均?服从) \s* (?:二项分布\s*(?=B))?
    (?:\\\w+\{{)? (?P<word>\w*(?:-\w+)?) \}}? \s* (?P<opener>\\?[(\[{{]|$)"""
)


def named_distribution(line: Line, start: int) -> re.Match[str] | None:
    """`A ~B implies C` is about an event."""
    if not re.search(r"[~∼]|\\sim|服从", text := line.folded) or re.search(r"\bimplies\b|[⊂⊆⇒]|蕴含", text):
        return None
    found = _NAMED.match(text, start)
    return found if found and (found["word"] or found["opener"]) else None


class DistributionReader(FactReader):
    """Its variable's values may depend on another's, so it is declared in a round of its own."""

    kind = "distribution"
    in_letters: Fact | None = None

    def __init__(self, line: Line, found: re.Match[str]) -> None:
        self.line, self.names = line, items(Parser(line, *found.span("names")).commas())
        with placed(line, found.start("word")):
            self.family = family_named(found["word"])
        parser, hint = Parser(line, found.start("opener")), write_it_as(FAMILIES[self.family].example)
        if parser.token.kind != ("{" if self.family == "uniform" else "("):
            raise line.error(Text("{name} cannot take this form", name=found["word"]), hint, parser.token.start)
        self.given: tuple[Node, ...] = ()
        if self.family == "uniform":
            self.values: Node | None = parser.value_set()
            first, *others = self.values.children
            is_from_to = first.kind == "range" and len(first.children) == 2 and not others
            self.arguments = first.children if is_from_to else ()
        else:
            self.values, self.arguments = None, items(parser.group().children[0])
            if len(self.arguments) != FAMILIES[self.family].arguments:
                raise line.error(Text("{name} cannot take this form", name=found["word"]), hint, found.start("opener"))
        if parser.accept("|"):
            self.given = items(parser.commas())
        self.end = parser.finish(hint)

    def mention(self, scope: Scope) -> None:
        for node in self.given:
            mention(scope, node, in_event=True)
        for node in self.arguments:
            mention_number(scope, node)

    def declare(self, scope: Scope) -> None:
        scope.promised.update(name.text for name in self.names if name.text not in scope.variables)

    def count_in_letters(self, scope: Scope) -> None:
        """With a letter for its number of trials, a binomial variable is a count of trials of its own."""
        resolver, name = Resolver(self.line, scope), self.names[0].text
        if self.family != "Binomial" or (draws := resolver.draws.steps.in_letters(self.arguments[0])) is None:
            return
        if self.given or self.names[1:] or name not in scope.promised or scope.is_random(self.arguments[1]):
            cause = Text("with a letter for its number of trials, this takes one new variable and no condition")
            raise self.line.error(
                cause, Text("say what is drawn, as {example}", example="trials: hit | A; let X = count(hit[1..n])")
            )
        word = "success" if self.line.text.isascii() else "成功"
        source = YesNo(
            next(
                own
                for own in (word, f"{word} {name}", f"{word} {name}′")
                if not scope.has(own) and own not in scope.words
            )
        )
        chance, _ = chances(resolver.quantity(self.arguments[1]))
        scope.promised.remove(name)
        scope.define(name, Alias(name, Through("sum", 1, False, Count(source.events[0]), draws)))
        scope.stated[source] = None
        shown = Distributed(self.family, (), Variable(name, ["0"]), OMEGA, draws, chance)
        self.in_letters = self.fact([Trials(source, Group()), equation(Prob(source.events[0]), chance)])._replace(
            formula=(shown,)
        )

    def _tables(self, resolver: Resolver) -> tuple[list[Quantity], dict[Event, Table]]:
        """The arguments, and a table for each way that the variables in them can go."""
        arguments = [resolver.mixed.read(node) for node in self.arguments]
        if unlisted := [part for argument in arguments for part in find(argument, Unlisted, stop=Measure)]:
            raise not_listed(unlisted[0].name)
        for argument in arguments:
            require_few_cases(argument)
        over = list({member: None for argument in arguments for member in members_of(argument)})
        tables, size = dict[Event, Table](), 0
        for cases in zip(*(valued_cases(Mean(argument), over) for argument in arguments), strict=True):
            table = tables[cases[0][1]] = FAMILIES[self.family].table(*(value for value, _ in cases))
            require_few_rows((size := max(size, len(table))) * len(tables))
        return arguments, tables

    def labels(self, scope: Scope) -> list[str]:
        resolver = Resolver(self.line, scope)
        if self.values is not None and not self.arguments:
            return list(resolver.values.declared(self.names[0].text, self.values).values)
        return [fraction_text(value) for value in sorted(set().union(*self._tables(resolver)[1].values()))]

    def entries(self, scope: Scope) -> Iterator[Fact]:
        if self.in_letters:
            yield self.in_letters
            return
        resolver = Resolver(self.line, scope)
        given = conjunction(map(resolver.event, self.given))
        for name in self.names:
            variable = scope.variables[name.text]
            position = partial(resolver.values.required_position, variable)
            if self.arguments:
                arguments, tables = self._tables(resolver)
                rows = {
                    case: {position(fraction_text(value)): share for value, share in table.items()}
                    for case, table in tables.items()
                }
            else:
                arguments, listed = [], resolver.values.declared(name.text, cast(Node, self.values))
                share = Num(1, len(listed.values))
                rows = {OMEGA: {position(label): share for label in listed.values}}
            if variable in variables(Mean(Add(ZERO, *arguments), given)):
                raise resolver.error(name, Text("{name} is defined in terms of itself", name=variable))
            yield self._fact(resolver, variable, given, arguments, rows)

    def _fact(
        self,
        resolver: Resolver,
        variable: Variable,
        given: Event,
        arguments: Sequence[Quantity],
        rows: Mapping[Event, Mapping[int, Quantity]],
    ) -> Fact:
        is_plain = given is OMEGA and not any(map(is_random, arguments))
        if self.family == "uniform" and is_plain and len(rows[OMEGA]) == len(variable.values):
            fact = uniform_fact(self, variable)
        else:
            statements = (
                Row(Prob(event, conjunction([given, case])), table.get(at, ZERO))
                for case, table in rows.items()
                for at, event in enumerate(variable.events)
            )
            fact = self.checked(self.fact(statements), resolver)
        if self.family == "uniform" and not self.arguments:
            positions = tuple(rows[OMEGA])
            return fact._replace(formula=(Distributed("uniform", positions, variable, given),))
        return fact._replace(formula=(Distributed(self.family, (), variable, given, *arguments),))


def declare_distributed(readers: Sequence[DistributionReader], scope: Scope) -> None:
    """A variable that no other line declares has the values of all its distributions together."""
    for reader in readers:
        with placed(reader.line):
            reader.count_in_letters(scope)
    waiting = [name for name in scope.promised if name not in scope.variables]
    own = {name: [r for r in readers if any(node.text == name for node in r.names)] for name in sorted(waiting)}
    while own:
        name = next((name for name, its in own.items() if own.keys().isdisjoint(_needs(its, scope))), None)
        if name is None:
            name = next(iter(own))
            raise own[name][0].line.error(Text("{name} is defined in terms of itself", name=name))
        _declare(name, own.pop(name), scope)
    scope.promised.clear()


def _declare(name: str, readers: Sequence[DistributionReader], scope: Scope) -> None:
    labels: Sequence[str] = ()
    for reader in readers:
        with placed(reader.line), in_time():
            variable = with_values(name, [*labels, *reader.labels(scope)])
        labels = variable.values
    if len(readers) > 1 and variable.numbers:
        variable = Variable(name, [label for _, label in sorted(zip(variable.numbers, labels, strict=True))])
    with placed(readers[-1].line):
        scope.declare(variable)


def _needs(readers: Iterable[DistributionReader], scope: Scope) -> set[str]:
    return {name for reader in readers for node in reader.arguments for name in scope.names_behind(node)}
