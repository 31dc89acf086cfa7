"""Declarations, facts and tables, as a textbook states them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from ...explain.items import Table
from ...explain.statements import (
    independence_in_words,
    listed,
    listed_events,
    series_in_words,
    trials_in_words,
    urn_in_words,
)
from ...language import Run, Text
from ...problem.facts import Reading
from ...problem.spelling import Spelling
from ...terms.arithmetic import Alias, Relation
from ...terms.base import Term, subterms
from ...terms.draws import Trials, Urn, WholeSeries
from ...terms.events import And, Compare, In, Is, Named, Variable
from ...terms.quantities import probabilities
from ...terms.random_numbers import Unlisted
from ...terms.statements import Graph, Independence, IndependentNumbers
from ...verdict.facts import Fact
from .grids import grid
from .model import Block, Formula, Formulas, Heading, Inline, Paragraph
from .options import Options
from .working import formula

MOST_FACTS = 40


def given_blocks(entries: Sequence[object], spelling: Spelling, options: Options, every_fact: bool) -> Iterator[Block]:
    """With `--detail answer`, only how each table was read."""
    lines = [line for entry in entries for line in _lines(entry, spelling, options)]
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


def _lines(entry: object, spelling: Spelling, options: Options) -> Sequence[Formula | Text | Reading]:
    if isinstance(entry, Reading):
        return [entry]
    if options.detail == "answer":
        return []
    if isinstance(entry, Variable) and entry.name:
        return [Formula(In(entry, tuple(range(len(entry.values)))))]
    if isinstance(entry, Variable):
        return [Text("Exactly one of {events} happens.", events=listed(entry.events))]
    if isinstance(entry, Unlisted):
        return [Text("{name} is a variable with finitely many values.", name=entry)]
    if isinstance(entry, Named) and any(
        isinstance(part, Compare) or _is_a_value(part) for part in subterms(entry.meaning, Named)
    ):
        return [Text("Let {name} be the event {event}.", name=entry, event=entry.meaning)]
    if isinstance(entry, Named | Alias):
        return [Formula(entry, "=", entry.meaning)]
    return _fact_lines(entry, spelling, options.lang) if isinstance(entry, Fact) and entry.text else []


def _is_a_value(event: Term) -> bool:
    """Whether it is written with a sign, as X = 1 is."""
    return isinstance(event, In) or (isinstance(event, Is) and event.variable.numbers is not None)


def _fact_lines(fact: Fact, spelling: Spelling, lang: str) -> Sequence[Formula | Text]:
    if fact.kind == "chain":
        sentence = Text(
            "{name} is a Markov chain: each step depends only on the one before.", name=fact.formula[0].parts[0]
        )
        return [sentence]
    if fact.formula:
        return list(map(Formula, fact.formula))
    if fact.kind == "uniform" and fact.population:
        (variable,) = fact.population.variables
        if variable.name:
            return [Text("Every value of {variable} is equally likely.", variable=variable)]
        return [Text("{events} are equally likely.", events=listed(variable.events))]
    if fact.kind == "exclusive" and len(fact.statements) > 1:
        pairs = [probabilities(statement)[0].event for statement in fact.statements]
        events = dict.fromkeys(event for pair in pairs if isinstance(pair, And) for event in pair.parts)
        return [Text("No two of {events} can happen together.", events=listed_events(list(events)))]
    if isinstance(first := next(iter(fact.statements), None), WholeSeries):
        return [Text("{claim}.", claim=series_in_words(first))]
    whole = [statement.statement for statement in fact.statements if isinstance(statement, IndependentNumbers)]
    shown = [first] if isinstance(first, Urn) else fact.statements  # the rest say that no count is negative
    return _as_one_chain(shown) or [_stated(statement, spelling, lang) for statement in whole or shown]


def _as_one_chain(statements: Sequence[Term]) -> list[Formula]:
    """0 < p < 1, as it was typed."""
    links = [each for each in statements if isinstance(each, Relation)]
    if not 1 < len(links) == len(statements) or any(a.right is not b.left for a, b in pairwise(links)):
        return []
    return [formula(links[0])._replace(also=[(link.sign, link.right) for link in links[1:]])]


def _stated(statement: Term, spelling: Spelling, lang: str) -> Formula | Text:
    match statement:
        case Independence():
            return Text("{claim}.", claim=independence_in_words(statement))
        case Graph():
            return Text(
                "In the graph {graph}, each node is independent of its non-descendants given its parents.",
                graph=statement,
            )
        case Trials():
            return Text("{claim}.", claim=trials_in_words(statement))
        case Urn():
            needs_name = lang == "en" or statement.source in spelling.qualified
            return Text("{claim}.", claim=urn_in_words(statement, needs_name))
    return formula(statement)
