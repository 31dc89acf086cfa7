"""For a header in words: the lines that would say what the cells are, going by the numbers and the tasks' names."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from math import isclose
from typing import NamedTuple

from ....language import InputError, Run, Text
from ...names.scope import Scope
from ..cells import FORMULA, label_of
from ..grids.headers import Transposed, is_figure
from ..numbers import magnitude
from ..options import written
from ..totals import is_total, may_be_total
from .body import Body
from .header import is_formula

MOST_COLUMNS = 20  # that a line names one by one
_NEGATION = re.compile(r"\b(?:not?|non|without)\b|[非不未没]", re.IGNORECASE)


class _Column(NamedTuple):
    at: int
    name: str
    cells: Sequence[float]  # 0 where unknown
    is_count: bool

    def covers(self, other: "_Column") -> bool:
        return all(not cell or cell >= part for cell, part in zip(self.cells, other.cells, strict=True))

    @property
    def is_distribution(self) -> bool:
        return not self.is_count and isclose(sum(self.cells), 1, abs_tol=0.02)


def unexplained(body: Body, scope: Scope) -> InputError:
    place, flip = body.grid.place(body.header, body.first), ""
    events = {name for name in scope.event_names if name not in scope.variables and name not in scope.definitions}
    across = events.intersection(body.names[1:])
    is_across = len(body.rows) == 1 or (across and events > across and events.isdisjoint(body.labels))
    if is_across and body.width > 1 and not isinstance(body.grid, Transposed):
        body, flip = Body(Transposed(body.grid), body.options), "transposed"
    lines = [
        Text("{meaning}, write\n    {line}\n  ", meaning=meaning, line=body.options.offer("as", form, flip))
        for meaning, form in (_forms(body, events, scope) if len(set(body.labels)) == len(body.labels) else ())
    ]
    hint = Text("{lines}for one row per observation, use records:", lines=Run(*lines))
    return InputError(Text("this header does not say what the cells are"), hint, place)


def _forms(body: Body, events: set[str], scope: Scope) -> Iterator[tuple[Text, str]]:
    corner, labels = label_of(body.names[0]), set(map(label_of, body.labels))
    unknown = sorted(scope.words - scope.event_names - labels - set(body.names) - set(scope.values))
    row = next((name for name in sorted(events, key=len) if name in corner and name not in labels), corner)
    row = written(row or (unknown.pop() if len(unknown) == 1 else "Row"))
    events = {e for e in events if e not in corner and _NEGATION.sub("", e) not in labels and e not in scope.values}
    columns = list(_columns(body))
    is_two_way = len({column.is_count for column in columns}) == 1 and events <= set(map(label_of, body.names))
    is_two_way = is_two_way and len(columns) > 1 and body.has_only_figures
    if is_two_way:
        yield Text("for a two-way table"), f"{row}\\{written(unknown[0]) if len(unknown) == 1 else 'Column'}"
    if body.width > MOST_COLUMNS or (is_two_way and len(unknown) == 1):
        return
    for meaning, formulas in _formulas(columns, row, events):
        for at, name in enumerate(body.names[1:]):
            if (match := FORMULA.search(name)) and is_formula(formula := name[match.start() :]):
                formulas[at] = formula if body.names[0] in formula else formulas.get(at, "_")
        yield meaning, ", ".join([row, *(formulas.get(at, "_") for at in range(max(body.width, 1)))])


def _columns(body: Body) -> Iterator[_Column]:
    rows = [at for at, label in enumerate(body.labels) if not may_be_total(label, body.options)]
    for at, name in enumerate(body.names[1:]):
        listed = body.cells(at)
        cells = [listed[row] for row in rows]
        if any(cells) and all(map(is_figure, cells)) and not (at and is_total(name, body.options)):
            values = [magnitude(cell, body.grid.decimal_comma) or 0.0 for cell in cells]
            is_count = all(value.is_integer() for value in values) and "%" not in "".join(cells)
            yield _Column(at, label_of(name), values, is_count)


def _formulas(columns: Sequence[_Column], row: str, events: set[str]) -> Iterator[tuple[Text, dict[int, str]]]:
    """One column gives each row's own count or probability. Others give events, and what is left was worked out."""
    counts = [column for column in columns if column.is_count]
    about = [[column for column in counts if _likeness(event, column.name) > 1] for event in events]
    prior = next((c for c in counts if all(map(c.covers, counts)) and [c] not in about), None)
    prior = prior or next((column for column in columns if column.is_distribution), None)
    first = {prior.at: f"{'N' if prior.is_count else 'P'}({row})"} if prior else {}
    shares = [column for column in columns if not column.is_count and column is not prior]
    shares = [column for column in shares if not column.is_distribution or not prior]
    meaning = Text("for a formula in each column")
    if parts := [column for column in counts if column is not prior]:
        yield meaning, first | {at: f"N({event}, {row})" for at, event in _events_of(parts, events).items()}
        return
    # A joint probability is at most that of its row, so a larger one is conditional.
    chances = prior and prior._replace(cells=[cell / (sum(prior.cells) or 1) for cell in prior.cells])
    conditional = [column for column in shares if not chances or not chances.covers(column)]
    named = _events_of(conditional or shares, events).items()
    yield meaning, first | {at: f"P({event} | {row})" for at, event in named}
    if shares and not conditional:
        yield Text("for joint probabilities"), first | {at: f"P({event}, {row})" for at, event in named}


def _events_of(columns: Sequence[_Column], events: set[str]) -> dict[int, str]:
    """Each event of the tasks goes to the column whose name is most like its own."""

    pairs = [(event, column) for event in sorted(events) for column in columns]
    found: dict[int, str] = {}
    for event, column in sorted(pairs, key=lambda pair: -_likeness(pair[0], pair[1].name)):
        if column.at not in found and written(event) not in found.values():
            found[column.at] = written(event)
    only = "".join(found.values()) if len(found) == 1 and len(columns) == 2 else ""
    for column in columns:
        is_complement = only and _NEGATION.search(column.name)
        if column.at not in found and (is_complement or column.is_count or not events):
            found[column.at] = f"not {only}" if is_complement else written(column.name)
    return found


def _likeness(event: str, name: str) -> float:
    """Over 1 where the name holds the event's, and negative where one of them denies the other."""
    event, name = event.casefold(), name.casefold()
    is_opposite = bool(_NEGATION.search(event)) != bool(_NEGATION.search(name))
    return (event in name) + SequenceMatcher(None, event, name).ratio() - 2 * is_opposite
