"""`variable: X`, and `X ~ Binomial(10, 0.3)`, which states the rows of a table."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import log10
from typing import NamedTuple, cast

from ...kernel.expectation import members_of, valued_cases
from ...language import InputError, Text
from ...language.errors import write_it_as
from ...terms import limits
from ...terms.arithmetic import (
    ONE,
    ZERO,
    Add,
    Alias,
    Choose,
    Neg,
    Num,
    Quantity,
    decimal_if_exact,
    equation,
    number,
    product,
)
from ...terms.base import find
from ...terms.draws import Trials
from ...terms.events import OMEGA, Count, Event, Variable, YesNo, conjunction, variables
from ...terms.formulas import Distributed
from ...terms.means import Mean
from ...terms.numerals import fraction_text, too_large
from ...terms.quantities import Measure, Prob, is_random
from ...terms.random_numbers import Unlisted
from ...terms.statements import Group, Row
from ...terms.waiting import Through
from ...theory.tools.writing import power_of
from ...verdict.facts import Fact
from ..expressions.constants import constant_value, whole_range, whole_value
from ..expressions.effort import in_time, require_few_cases, require_few_rows
from ..expressions.resolver import Resolver
from ..expressions.values import with_values
from ..names.mentions import mention, mention_number
from ..names.misuse import not_listed
from ..names.scope import Scope
from ..syntax.keywords import DISTRIBUTIONS
from ..syntax.line import Line, placed, suggestion
from ..syntax.nodes import Node, items
from ..syntax.parser import Parser
from . import Reader
from .facts import FactReader, uniform_fact

_NAME = r'(?:\w+|\\[a-z]+|"[^"]*")'
_NAMED = re.compile(
    rf"""(?x)[\s$]* (?:随机变量|(?i:(?:the\ )?random\ variables?\ ))?\s* (?P<names>{_NAME}(?:\s*,\s*{_NAME})*?) \s*
    (?:[~∼]|\\sim\b|均?服从) \s* (?:二项分布\s*(?=B))?
    (?:\\\w+\{{)? (?P<word>\w*(?:-\w+)?) \}}? \s* (?P<opener>\\?[(\[{{]|$)"""
)
_CONTINUOUS = "n norm normal gaussian exp exponential beta gamma t chi2 正态分布 指数分布"
_WITH_AN_URN = "h hyp hg hgeom hypergeom hypergeometric 超几何分布"
_WITH_FIRST = "g ge geo geom geometric fs nb nbin negbin negativebinomial 几何分布 负二项分布"
_POISSON = "p po poi pois poisson π 泊松分布"


class UnlistedReader(Reader):
    declares_last = True

    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        parser, hint = Parser(line, start), write_it_as("variable: X, Y")
        self.line, self.names = line, [parser.name(hint)]
        while parser.accept(",") or parser.accept("and"):
            self.names.append(parser.name(hint))
        parser.finish(hint)

    def declare(self, scope: Scope) -> None:
        """Another line may list the values."""
        for name in self.names:
            if name.text not in scope.variables and name.text not in scope.promised:
                scope.declare_unlisted(Unlisted(name.text))

    def entries(self, scope: Scope) -> Iterable[Unlisted]:
        return [scope.unlisted[name.text] for name in self.names if name.text in scope.unlisted]


def named_distribution(line: Line, start: int) -> re.Match[str] | None:
    """`A ~B implies C` is about an event."""
    if not re.search(r"[~∼]|\\sim|服从", text := line.folded) or re.search(r"\bimplies\b|[⊂⊆⇒]|蕴含", text):
        return None
    found = _NAMED.match(text, start)
    return found if found and (found["word"] or found["opener"]) else None


Table = Mapping[Fraction | int, Quantity]  # the probability of each value


class Family(NamedTuple):
    """`table` takes the arguments, with no variable left in them."""

    example: str
    arguments: int
    table: Callable[..., Table]


def _chances(term: Quantity) -> tuple[Quantity, Quantity]:
    """Of a success, and of a failure."""
    value = constant_value(term)
    if not isinstance(value, int | Fraction):
        return term, Add(ONE, Neg(term))
    if not 0 <= value <= 1:
        raise InputError(Text("{found} is not a probability", found=term), Text("it has to be from 0 to 1"))
    spelled = decimal_if_exact if isinstance(term, Num) and term.text else number
    return term if isinstance(term, Num) else number(value), spelled(1 - Fraction(value))


def _binomial(trials: Quantity, chance: Quantity) -> Table:
    count, (success, failure) = whole_value(trials, Text("the number of trials")), _chances(chance)
    if count < 0:
        raise InputError(Text("the number of trials cannot be negative"))
    if count > limits.TRIALS:
        hint = Text("the limit is {limit}; for more, state trials: and use count( )", limit=limits.TRIALS)
        raise InputError(Text("there are too many draws"), hint)
    if isinstance(success, Num) and count * log10(success.value.denominator) > limits.NUMBER_DIGITS:
        raise too_large()

    def term(hits: int) -> Quantity:
        powers = ((success, hits), (failure, count - hits))
        factors = [power_of(base, power) for base, power in powers if power]
        return product([Choose(count, hits), *factors] if 0 < hits < count else factors)

    return {hits: term(hits) for hits in range(count + 1)}


def _from_to(low: Quantity, high: Quantity) -> Table:
    values = whole_range(*(whole_value(end, Text("each end of a range")) for end in (low, high)))
    return dict.fromkeys(values, Num(1, len(values)))


FAMILIES = {
    "Binomial": Family("X ~ Binomial(10, 0.3)", 2, _binomial),
    "Bernoulli": Family("X ~ Bernoulli(0.3)", 1, lambda chance: _binomial(ONE, chance)),
    "uniform": Family("X ~ uniform {1..6}", 2, _from_to),
}


def _not_a_family(word: str, typed: str) -> InputError:
    finite = Text("a variable here has finitely many values")
    if word in _POISSON.split():
        return InputError(Text("the Poisson distribution is not supported"), finite)
    if word in _CONTINUOUS.split():
        return InputError(Text("continuous distributions are not supported"), finite)
    if word in _WITH_AN_URN.split():
        example = "urn: Ball from 4 red, 6 other; let X = count(red[1..3])"
    elif word in _WITH_FIRST.split():
        example = "trials: hit; P(hit) = 1/6; let X = first(hit)"
    else:
        return InputError(Text("there is no such distribution"), suggestion(typed, FAMILIES))
    cause = Text("books disagree on the arguments of {name}", name=typed)
    return InputError(cause, Text("say what is drawn, as {example}", example=example))


def family_named(typed: str) -> str:
    word = DISTRIBUTIONS.english(typed.replace("-", "").replace("_", ""))
    if family := next((name for name in FAMILIES if name.lower() == word), None):
        return family
    raise _not_a_family(word, typed)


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
        chance, _ = _chances(resolver.quantity(self.arguments[1]))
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
