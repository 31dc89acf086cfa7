"""Declarations, facts and tables, as a textbook states them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...explain.items import Table
from ...language import Joined, Run, Text
from ...problem.facts import Reading
from ...problem.spelling import Spelling
from ...terms.arithmetic import Alias
from ...terms.base import Term
from ...terms.draws import Trials, Urn
from ...terms.events import OMEGA, And, Event, In, Named, Variable
from ...terms.quantities import probabilities
from ...terms.statements import Graph, Group, Independence
from ...verdict.facts import Fact
from .model import Block, Formula, Formulas, Heading, Inline, Options, Paragraph
from .working import formula, grid

MOST_FACTS = 40
MOST_LISTED = 12


def given_blocks(entries: Sequence[object], spelling: Spelling, options: Options, every_fact: bool) -> Iterator[Block]:
    """With `--detail answer`, only how each table was read."""
    lines = [line for entry in entries for line in _lines(entry, options)]
    if lines:
        yield Heading(2, Text("Given"))
    shown: list[Any] = [
        line for at, line in enumerate(lines) if every_fact or at < MOST_FACTS or isinstance(line, Reading)
    ]
    for kind, run in groupby(shown, key=type):
        if kind is Formula:
            yield Formulas(list(run), spelling, is_list=True)
        elif kind is Text:
            yield Paragraph(sentences(list(run)), spelling)
        else:
            yield from (block for reading in run for block in reading_blocks(reading, spelling))
    if len(lines) > len(shown):
        yield Paragraph(Text("Further facts, not shown: {count}.", count=len(lines) - len(shown)))


def reading_blocks(reading: Reading, spelling: Spelling) -> Iterator[Block]:
    if reading.rows:
        yield grid(Table(reading.heads, reading.rows), spelling)
    if reading.account:
        yield Paragraph(sentences(reading.account), spelling)


def sentences(texts: Sequence[Inline]) -> Inline:
    return Run(texts[0], *(piece for text in texts[1:] for piece in (Text(" "), text)))


def _lines(entry: object, options: Options) -> Sequence[Formula | Text | Reading]:
    if isinstance(entry, Reading):
        return [entry]
    if options.detail == "answer":
        return []
    if isinstance(entry, Variable) and entry.name:
        return [Formula(In(entry, tuple(range(len(entry.values)))))]
    if isinstance(entry, Variable):
        return [Text("Exactly one of {events} happens.", events=listed(entry.events))]
    if isinstance(entry, Named | Alias):
        return [Formula(entry, "=", entry.meaning)]
    return _fact_lines(entry) if isinstance(entry, Fact) and entry.text else []


def _fact_lines(fact: Fact) -> Sequence[Formula | Text]:
    if fact.kind == "uniform" and fact.population:
        (variable,) = fact.population.variables
        if variable.name:
            return [Text("Every value of {variable} is equally likely.", variable=variable)]
        return [Text("{events} are equally likely.", events=listed(variable.events))]
    if fact.kind == "exclusive" and len(fact.statements) > 1:
        pairs = [probabilities(statement)[0].event for statement in fact.statements]
        events = dict.fromkeys(event for pair in pairs if isinstance(pair, And) for event in pair.parts)
        return [Text("No two of {events} can happen together.", events=listed(list(events)))]
    return list(map(_stated, fact.statements))


def _stated(statement: Term) -> Formula | Text:
    match statement:
        case Independence():
            return Text("{claim}.", claim=independence_in_words(statement))
        case Graph():
            return Text(
                "In the graph {graph}, each node is independent of its non-descendants given its parents.",
                graph=statement,
            )
        case Trials(source, each) if each.members:
            return Text(
                "Draws of {name} are alike and independent given {conditions}.",
                name=source,
                conditions=_conditions(OMEGA, each),
            )
        case Trials(source):
            return Text("Draws of {name} are alike and independent.", name=source)
        case Urn(contents, source, given):
            balls = Joined(
                Run(str(count), " ", case) for count, case in zip(contents, source.events, strict=True) if count
            )
            if given is OMEGA:
                return Text("{name} is drawn without replacement from {contents}.", name=source, contents=balls)
            return Text(
                "Given {given}, {name} is drawn without replacement from {contents}.",
                given=given,
                name=source,
                contents=balls,
            )
    return formula(statement)


def listed(terms: Sequence[Term]) -> Joined:
    return Joined(terms if len(terms) <= MOST_LISTED else [*terms[:3], "…", terms[-1]])


def _conditions(given: Event, each: Group) -> Joined:
    cases = (
        Text("either outcome of {event}", event=member)
        if isinstance(member, Event)
        else Text("each value of {name}", name=member)
        for member in each.members
    )
    return Joined([*([] if given is OMEGA else [given]), *cases])


def independence_in_words(statement: Independence) -> Text:
    groups, conditions = listed(statement.groups), _conditions(statement.given, statement.each)
    if conditions.items:
        return Text("{events} are independent given {conditions}", events=groups, conditions=conditions)
    return Text("{events} are independent", events=groups)
