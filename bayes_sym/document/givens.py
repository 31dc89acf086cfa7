"""Declarations, facts and tables, as a textbook states them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ..derivation.steps import Table
from ..language import Joined, Run, Text
from ..problem.facts import Fact, Reading
from ..terms.base import Term
from ..terms.events import OMEGA, And, Event, In, Named, Variable
from ..terms.quantities import Alias
from ..terms.spelling import Spelling
from ..terms.statements import Independence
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
        pairs = [statement.left.event for statement in fact.statements]
        events = dict.fromkeys(event for pair in pairs if isinstance(pair, And) for event in pair.args)
        return [Text("No two of {events} can happen together.", events=listed(list(events)))]
    return [
        _independence(statement) if isinstance(statement, Independence) else formula(statement)
        for statement in fact.statements
    ]


def listed(terms: Sequence[Term]) -> Joined:
    return Joined(terms if len(terms) <= MOST_LISTED else [*terms[:3], "…", terms[-1]])


def _independence(statement: Independence) -> Text:
    groups = listed(statement.groups)
    conditions: list[Inline] = [] if statement.given is OMEGA else [statement.given]
    for member in statement.each.members:
        is_event = isinstance(member, Event)
        conditions.append(
            Text("whether or not {event}", event=member) if is_event else Text("each value of {name}", name=member)
        )
    if conditions:
        return Text("{events} are independent given {conditions}.", events=groups, conditions=Joined(conditions))
    return Text("{events} are independent.", events=groups)
