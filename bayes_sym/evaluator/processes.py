"""Trials, urns and chains as one kind of thing: a process that is in some place, makes a draw, and moves on."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from ..kernel.diagram import FALSE, diagram, one_of
from ..kernel.independence import cells
from ..kernel.polynomial import Poly, normal
from ..kernel.refusal import Refusal
from ..terms.arithmetic import ONE, Add, Neg, Num, Quantity, Statement, decimal_if_exact, number
from ..terms.base import Term
from ..terms.draws import Sampling, Trials, Urn, WholeSeries, source_of
from ..terms.events import OMEGA, Event, Not, Or, Variable, conjunction, disjunction, variables
from ..terms.quantities import Prob
from ..terms.steps import ChainStep, Markov, TransitionEntry
from ..terms.waiting import is_open_ended
from .entries import entry_of
from .translation import Translation
from .urns import scheme_given

MOST_OUTCOMES = 20_000  # of one draw of all the series


class MissingRow(Refusal):
    """The facts do not say where a chain goes from this value."""

    def __init__(self, value: Event) -> None:
        super().__init__("a row of the table", value)
        self.value = value


class Reaction(NamedTuple):
    """What an outcome leaves of the task."""

    left: Any
    is_final: bool


class Move(NamedTuple):
    weight: Quantity
    reaction: Reaction
    place: Hashable
    seen: Event  # for a page to name the next state by


React = Callable[[int], Reaction]


class Process:
    """`cases` are the ways that it can start, each with its place. They are exclusive, and one of them happens."""

    first = 1
    series: tuple[Variable, ...]
    cases: list[tuple[Event, Hashable]]
    used: list[Statement]

    def is_cause(self, event: Event) -> bool:
        """Whether the case should settle it."""
        return not any(_series_of(own) in self.series for own in variables(event))

    def moves(self, place: Any, react: React, translation: Translation) -> Iterable[Move]:
        raise NotImplementedError


class Alike(Process):
    """Trials, or several independent series of them side by side."""

    def __init__(self, trials: Sequence[Trials], statements: Iterable[Statement]) -> None:
        self.series, self.used = tuple(own.source for own in trials), list(trials)
        if trials[1:]:
            apart = next((own for own in statements if _keeps_apart(own, self.series)), None)
            if apart is None or any(own.each.members for own in trials):
                raise Refusal("series that are independent, and depend on nothing", self.series)
            self.used.append(apart)
        self.cases = [(case, case) for case in cells(trials[0].each.members)]

    def moves(self, place: Event, react: React, translation: Translation) -> Iterator[Move]:
        groups: dict[Reaction, list[tuple[int, ...]]] = {}
        for at, outcome in enumerate(translation.outcomes):
            groups.setdefault(react(at), []).append(outcome)
        for reaction, outcomes in groups.items():
            event = _as_event(self.series, outcomes)
            if self.series[1:] and isinstance(event, Or):
                rest = _as_event(self.series, [own for own in translation.outcomes if own not in outcomes])
                event = event if isinstance(rest, Or) else Not(rest)
            yield Move(Prob(event, place) if len(groups) > 1 else ONE, reaction, place, event)


def _keeps_apart(statement: Statement, series: Sequence[Variable]) -> bool:
    if not isinstance(statement, WholeSeries):
        return False
    stated = statement.independence
    holders = {at for at, group in enumerate(stated.groups) for source in series if source in group.members}
    members = {member for group in stated.groups for member in group.members}
    is_plain = stated.given is OMEGA and not stated.each.members
    return is_plain and members.issuperset(series) and len(holders) == len(series)


def _as_event(series: Sequence[Variable], outcomes: Sequence[tuple[int, ...]]) -> Event:
    if len(outcomes) == prod(len(source.values) for source in series):
        return OMEGA
    rests: dict[int, list[tuple[int, ...]]] = {}
    for first, *rest in outcomes:
        rests.setdefault(first, []).append(tuple(rest))
    masks: dict[Event, int] = {}
    for first, own in rests.items():
        later = _as_event(series[1:], own)
        masks[later] = masks.get(later, 0) | 1 << first
    whole = (1 << len(series[0].values)) - 1
    return disjunction(
        conjunction([OMEGA if mask == whole else one_of(series[0], mask), later]) for later, mask in masks.items()
    )


class FromUrns(Process):
    def __init__(self, urns: Sequence[Urn]) -> None:
        self.series, self.used, self.cases = (urns[0].source,), list(urns), []
        left = diagram(OMEGA)
        for urn in urns:
            scheme = None if variables(Add(*urn.contents)) else scheme_given(urn, diagram(urn.given), {})
            if scheme is None or not diagram(urn.given) <= left:
                raise Refusal("urns of whole numbers, for exclusive cases", urn)
            left &= ~diagram(urn.given)
            self.cases.append((urn.given, scheme))
        if left is not FALSE:
            raise Refusal("an urn for every case", urns)

    def moves(self, place: Any, react: React, translation: Translation) -> Iterator[Move]:
        """Balls that the task does not tell apart may be taken in any order."""
        for kind in translation.kinds():
            if balls := sum(place.weights[at] for at in kind):
                taken = next(at for at in kind if place.weights[at])
                seen = _as_event(self.series, [(at,) for at in kind])
                yield Move(Num(balls, sum(place.weights)), react(taken), place.after(taken), seen)


class Chained(Process):
    """Its place is the value that the next step has."""

    def __init__(self, markov: Markov, statements: Sequence[Statement]) -> None:
        source, self.start = markov.source, ChainStep(markov.source, "", markov.first)
        self.series, self.first = (source,), markov.first
        entries = [own for own in statements if isinstance(own, TransitionEntry) and own.source is source]
        self.used, self.rows = [markov, *entries], rows_of(entries)
        sure: dict[int, tuple[Any, Statement]] = {}
        for statement in statements:
            entry = entry_of(statement)
            if entry and entry.variable is self.start and not entry.row and entry.mask.bit_count() == 1:
                sure[entry.mask.bit_length() - 1] = normal(entry.value).constant, statement
        known = {at: own for at, own in sure.items() if own[0]}
        is_complete = sum(value for value, _ in known.values()) == 1
        self.used += [statement for _, statement in known.values()] if is_complete else []
        self.cases = [
            (self.start.events[at], at) for at in (sorted(known) if is_complete else range(len(source.values)))
        ]

    def is_cause(self, event: Event) -> bool:
        return super().is_cause(event) or (variables(event) == (self.start,) and not is_open_ended(event))

    def moves(self, place: int, react: React, translation: Translation) -> Iterator[Move]:
        reaction, events = react(place), self.series[0].events
        if reaction.is_final:
            yield Move(ONE, reaction, None, OMEGA)
            return
        row, rest = completed(self.rows.get(place, {}), len(events))
        if rest is not None:
            raise MissingRow(events[place])
        yield from (Move(weight, reaction, after, events[after]) for after, weight in row.items())


def rows_of(entries: Iterable[TransitionEntry]) -> dict[int, dict[int, Quantity]]:
    rows: dict[int, dict[int, Quantity]] = {}
    for entry in entries:
        rows.setdefault(entry.before, {})[entry.after] = entry.value
    return rows


def completed(row: dict[int, Quantity], size: int) -> tuple[dict[int, Quantity], Quantity | None]:
    """The entries that follow, but for zeros that go without saying, and what is left to share among the others."""
    if all(isinstance(value, Num) for value in row.values()):
        left = Fraction(1) - sum([value.value for value in row.values() if isinstance(value, Num)])
        if not left:
            return row, None
        rest: Quantity = (decimal_if_exact if any(value.fields[2] for value in row.values()) else number)(left)
    elif not Poly.sum([(1, Poly.of(1)), *((-1, normal(value)) for value in row.values())]).terms:
        return row, None
    else:
        rest = Add(ONE, *map(Neg, row.values()))
    free = [at for at in range(size) if at not in row]
    return (row, rest) if free[1:] else ({**row, **dict.fromkeys(free, rest)}, None)


def _series_of(variable: Variable) -> Variable:
    return variable.source if isinstance(variable, ChainStep) else source_of(variable)


def process_of(term: Term, statements: Sequence[Statement]) -> Process:
    """That of the series which the term mentions."""
    mentioned = dict.fromkeys(map(_series_of, variables(term)))
    ways = [own for own in statements if isinstance(own, Sampling | Markov) and own.source in mentioned]
    trials, urns = [own for own in ways if isinstance(own, Trials)], [own for own in ways if isinstance(own, Urn)]
    sources = {own.source for own in ways}
    if prod(len(source.values) for source in sources) <= MOST_OUTCOMES:
        if len(ways) == 1 and isinstance(ways[0], Markov):
            return Chained(ways[0], statements)
        if ways and len(trials) == len(ways) == len(sources):
            return Alike(trials, statements)
        if len(urns) == len(ways) and len(sources) == 1:
            return FromUrns(urns)
    raise Refusal("one chain, one urn, or trials", term)
