"""The variable whose values label a table's rows, or its columns."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ....language import InputError, Place, Text
from ....terms.events import Each, Event, Variable, YesNo
from ....terms.numerals import read_numeral
from ...names.scope import Scope
from ...syntax.line import not_a_value
from ..cells import label_of
from ..numbers import numeric_labels


class Axis(NamedTuple):
    """`cases` follow the labels. `others` are values that a declaration has and the table does not."""

    each: Each
    cases: list[Event]
    others: list[Event]

    def require_all(self) -> None:
        if self.others:
            cause = Text("this table leaves out {value}", value=self.others[0])
            raise InputError(cause, Text("add it, with 0 if it never happens or ? if that is unknown"))


def declare_axis(name: str, cells: Sequence[str], decimal_comma: bool, scope: Scope, places: Sequence[Place]) -> Axis:
    labels = numeric_labels(cells, decimal_comma) or list(map(label_of, cells))
    keys = _keys(labels)
    seen = set()
    for at, key in enumerate(keys):
        if key in seen:
            cause = Text("the value {value} is listed twice", value=labels[at])
            raise InputError(cause, Text("for one row per observation, use records:"), places[at])
        seen.add(key)
    if name not in scope.variables and (event := _yes_no(name, labels)):
        yes, no = scope.declare(YesNo(event)).events
        return Axis(Each("", yes), [yes if label == event else no for label in labels], [])
    # Books head the values of X with x.
    is_for_capital = name in ("x", "y", "z") and name.upper() in scope.words and not scope.is_declared(name)
    own = name.upper() if is_for_capital and keys is not labels and name.upper() not in scope.variables else name
    variable = scope.variables.get(own) or _partition(labels, scope) or scope.declare(Variable(own, labels))
    if name:
        scope.variables[name] = variable
    cases = dict(zip(_keys(variable.values), variable.events, strict=True))
    if variable.numbers is None:
        keys = labels
    for at, key in enumerate(keys):
        if key not in cases:
            raise not_a_value(labels[at], name, variable.values).at(places[at])
    return Axis(Each("", variable), [cases.pop(key) for key in keys], list(cases.values()))


def _keys(labels: Sequence[str]) -> Sequence[object]:
    """What tells values apart: 1 and 1.0 are one number."""
    numbers = list(map(read_numeral, labels)) if read_numeral(labels[0]) is not None else [None]
    return labels if None in numbers else numbers


def _partition(labels: Sequence[str], scope: Scope) -> Variable | None:
    """The partition with just these members, if one is declared."""
    owners = scope.values.get(labels[0], ())
    return next((owner for owner in owners if not owner.name and set(owner.values) == set(labels)), None)


def _yes_no(name: str, labels: Sequence[str]) -> str | None:
    """The event A, where the labels are A and not A and the axis has that name or none."""
    if len(labels) != 2:
        return None
    for event, other in (labels, labels[::-1]):
        plain = re.escape(unicodedata.normalize("NFD", event))
        negation = rf"(?:not |[~¬非不未] ?){plain}|{plain}(?:['’′ᶜ\u0304\u0305]|\^[cC])|\\(?:bar|overline)\{{{plain}\}}"
        if name in ("", event) and re.fullmatch(negation, unicodedata.normalize("NFD", other)):
            return event
    return None
