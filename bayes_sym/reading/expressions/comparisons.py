"""Syntax to events that compare: `Weather = rain`, `2 <= X < 5`, `X in {1, 2}` and `X is even`."""

from ...language import InputError, Joined, Text
from ...terms.arithmetic import ONE, ZERO, Num
from ...terms.draws import source_of
from ...terms.events import EMPTY, OMEGA, Compare, Event, In, Is, Not, YesNo, conjunction, variables
from ...terms.functions import Remainder
from ...terms.numerals import read_numeral
from ...terms.random_numbers import Among, Parity
from ..syntax.line import placed, suggestion
from ..syntax.nodes import NAMES, Node, unbracketed
from .constants import require_no_gap
from .context import Context
from .draws import DrawReader
from .rows import tidied
from .unnumbered import bare
from .values import ValueReader


class ComparisonReader:
    def __init__(self, context: Context, draws: DrawReader, values: ValueReader) -> None:
        self.context, self.scope, self.draws, self.values = context, context.scope, draws, values

    def among(self, node: Node) -> Event:
        subject, values = node.children
        labels = self.values.labels(values)
        if (variable := self.values.variable(subject)) is None:
            number = self.context.inner.read(subject)
            wanted = (self.context.inner.read(values._replace(kind="number", text=_numeric(label))) for label in labels)
            first, *others = dict.fromkeys(Compare("=", number, value) for value in wanted)
            self._check(first)
            return Among(first, *others) if others else first
        found = [self.values.position(variable, label) for label in labels]
        self.scope.written_in_full.add(source_of(variable))
        if positions := tuple(dict.fromkeys(position for position in found if position is not None)):
            return In(variable, positions)
        raise InputError(Text("none of these is a value of {name}", name=variable.name))

    def parity(self, node: Node) -> Event:
        remainder = Remainder(self.context.inner.read(node.children[0]), Num(2))
        return self._check(Parity("=", remainder, ONE if node.text == "odd" else ZERO))

    def chain(self, node: Node) -> Event:
        pairs = zip(node.signs, node.children, node.children[1:], strict=False)
        return conjunction(
            self._comparison(sign.kind, unbracketed(left), unbracketed(right)) for sign, left, right in pairs
        )

    def _comparison(self, sign: str, left: Node, right: Node) -> Event:
        has_label = not self.scope.labels.keys().isdisjoint((left.text, right.text))
        left, right = self.context.respelt(left), self.context.respelt(right)
        if has_label and sign in ("=", "!=") and not (self.values.variable(left) or self.values.variable(right)):
            return OMEGA if (self.values.label(left) == self.values.label(right)) == (sign == "=") else EMPTY
        if sign == "≈":
            raise InputError(Text("≈ cannot stand inside an event"))
        if (self.scope.drawings or self.scope.chains or self.scope.wholes) and any(
            map(self.draws.steps.is_open_ended, (left, right))
        ):
            return self.draws.steps.comparison(sign, left, right)
        if sign in ("=", "!="):
            event = self._has_value(left, right)
            event = self._has_value(right, left) if event is None else event
            if event is not None:
                return event if sign == "=" else Not(event)
            first, second = self.values.variable(left), self.values.variable(right)
            if first and second and (first.numbers is None or second.numbers is None):
                if first.positions.keys().isdisjoint(second.values):
                    raise InputError(Text("{first} and {second} have no value in common", first=first, second=second))
                return Compare(sign, first, second)
            if left.kind in NAMES and right.kind in NAMES and YesNo(left.text) in self.scope.stated:
                return self._truth(sign, left, right)
            is_known = self.scope.is_declared(left.text) or self._is_number(left)
            if left.kind in NAMES and right.kind in NAMES and not is_known:
                hint = suggestion(left.text, self.scope.variables) or Text(
                    "declare it, as {example}", example=f"{left.text} in {{{right.text}, other}}"
                )
                raise self.context.error(left, Text("{name} is not a declared variable", name=left.text), hint)
        comparison = Compare(sign, self.context.inner.read(left), self.context.inner.read(right))
        self._check(comparison)
        return tidied(comparison) if self.context.is_tidy and variables(comparison) else comparison

    def _is_number(self, node: Node) -> bool:
        return node.text in self.scope.constants or node.text in self.scope.letters or self.scope.is_random(node)

    def _check(self, comparison: Compare) -> Compare:
        if not (variables(comparison) or self.context.is_choosing):
            raise InputError(Text("this comparison mentions no variable"))
        self.draws.check_size(comparison)
        if self.scope.drawings and bare(comparison, self.scope):
            require_no_gap(comparison)
        return comparison

    def _truth(self, sign: str, name: Node, value: Node) -> Event:
        """A true/false column of records is a yes/no event, which users will compare with True."""
        event = Is(YesNo(name.text), 0)
        if value.text.lower() not in ("true", "false"):
            hint = Text("write {choices}", choices=Joined([event, Not(event)], Text(" or ")))
            raise self.context.error(name, Text("{name} is an event, so it has no values", name=name.text), hint)
        return event if (value.text.lower() == "true") == (sign == "=") else Not(event)

    def _has_value(self, subject: Node, value: Node) -> Event | None:
        variable, label = self.values.variable(subject), self.values.label(value)
        if variable is None or label is None:
            return None
        is_other_name = value.kind in NAMES and (label in self.scope.definitions or self._is_number(value))
        if is_other_name and label in variable.positions and label != variable.name and label in self.scope.variables:
            cause = Text("{name} could be a value of {variable}, or the variable {name}", name=label, variable=variable)
            raise InputError(cause, Text("write {choices}", choices=f"{variable} in {{{label}}}"))
        if label not in variable.positions and (is_other_name or (value.kind == "multiply" and variable.numbers)):
            return None
        with placed(self.context.line, value.start):
            position = self.values.position(variable, label)
        self.scope.written_in_full.add(source_of(variable))
        return None if position is None else Is(variable, position)


def _numeric(label: str) -> str:
    if read_numeral(label) is None:
        raise InputError(Text("{found} is not a number", found=label))
    return label
