"""Syntax to events."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .. import limits
from ..kernel.diagram import outcomes
from ..language import InputError, Joined, Text
from ..terms.base import subterms
from ..terms.draws import source_of
from ..terms.events import (
    EMPTY,
    OMEGA,
    And,
    Compare,
    Conditionable,
    Each,
    Event,
    In,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Variable,
    YesNo,
    conjunction,
    disjunction,
    variables,
)
from ..terms.numerals import read_numeral
from ..terms.quantities import ZERO, Div, Prob
from .line import suggestion
from .scope import lettered
from .syntax import Node, unbracketed

if TYPE_CHECKING:
    from .resolver import Resolver

NEGATIONS = ("非", "不", "未")
_CONSTANTS = {"Ω": OMEGA, "\\Omega": OMEGA, "∅": EMPTY, "Ø": EMPTY}
_NAMES = ("name", "quoted")


class EventReader:
    def __init__(self, resolver: "Resolver") -> None:
        self.resolver = resolver
        self.scope = resolver.scope

    def read(self, node: Node) -> Event:
        reader = getattr(self, f"_{node.kind}", None)
        if reader is None:
            hint = Text("compare a variable with it, as X = 1") if node.kind == "number" else None
            raise self.resolver.error(node, Text("{found} is not an event", found=self.resolver.source(node)), hint)
        try:
            event = reader(node)
        except InputError as error:
            raise error.at(self.resolver.line.place(node.start)) from None
        return next((each for each in self.resolver.summed if each.over is event), event)

    def probability(self, node: Node) -> Prob:
        prob = self._probability(node)
        if self.scope.drawings:
            self.resolver.draws.require_numbers(prob)
        return prob

    def _probability(self, node: Node) -> Prob:
        if node.kind != "given":
            return Prob(self.read(node))
        event, given = node.children
        if given.kind == "comma":
            self.scope.spell("after bar", ",")
        return Prob(self.read(event), self._listed(given) if given.kind == "comma" else self.read(given))

    def conditionable(self, node: Node) -> Conditionable:
        """A variable by its name, or else an event."""
        event = self.read(node)
        return event.over if isinstance(event, Each) else event

    def _index(self, node: Node) -> Event:
        return self.resolver.draws.numbered(self.read(node.children[0]), node)

    # Connectives

    def _group(self, node: Node) -> Event:
        return self.read(node.children[0])

    def _given(self, node: Node) -> Event:
        hint = Text('the bar stands once, directly inside P( ); write "or" for a union')
        raise self.resolver.line.error(Text("a bar cannot stand here"), hint, node.signs[0].start)

    def _comma(self, node: Node) -> Event:
        self.scope.spell("and", ",")
        return self._listed(node)

    def _listed(self, node: Node) -> Event:
        if (counted := self.resolver.draws.with_counts(node)) is not None:
            return counted
        found: dict[Event, None] = {}
        for child in node.children:
            if (event := self.read(child)) in found:
                hint = Text("for repeated draws, state trials: and number the draws, as white[1], white[2]")
                raise self.resolver.error(child, Text("{event} is in this list twice", event=event), hint)
            found[event] = None
        return conjunction(found)

    def operand(self, node: Node) -> Event:
        """`A + B` may not stand beside a written-out connective."""
        if node.kind == "add":
            cause = Text(
                "{found} could bind more or less tightly than what is beside it", found=self.resolver.source(node)
            )
            raise self.resolver.error(node, cause, Text("add brackets, as (A + B) and C, or A + (B and C)"))
        return self.read(node)

    def _and(self, node: Node) -> Event:
        self.scope.spell("and", node.signs[0].text)
        if (counted := self.resolver.draws.with_counts(node)) is not None:
            return counted
        return And(*map(self.operand, node.children))

    def _or(self, node: Node) -> Event:
        return self._unions(node, [self.operand(child) for child in node.children])

    def _add(self, node: Node) -> Event:
        return self._unions(node, [self.read(child) for child in node.children])

    def _unions(self, node: Node, operands: Sequence[Event]) -> Event:
        if sum(sign.kind in "\\-" for sign in node.signs) > limits.NESTING:
            raise InputError(Text("this is nested too deeply"))
        parts = [operands[0]]
        for sign, operand in zip(node.signs, operands[1:], strict=True):
            if sign.kind in "\\-":
                parts = [Minus(disjunction(parts), operand)]
            else:
                self.scope.spell("or", sign.text)
                parts.append(operand)
        return parts[0] if len(parts) == 1 else Or(*parts)

    def _not(self, node: Node) -> Event:
        (child,) = node.children
        if node.text:
            self.scope.spell("not", node.text)
        operand = self.operand(child)
        if not (isinstance(operand, And) and child.kind in ("name", "multiply")):
            return Not(operand)
        # "not" binds more tightly than writing two events side by side.
        first, *middle, last = operand.args
        if node.text == "not":
            source = self.resolver.source(child)
            hint = Text("write {whole}, or {first}", whole=f"not ({source})", first=And(Not(first), *middle, last))
            raise InputError(Text("not {source} could deny all of it or only its first part", source=source), hint)
        return And(Not(first), *middle, last) if node.start < child.start else And(first, *middle, Not(last))

    def _multiply(self, node: Node) -> Event:
        if self.resolver.source(node) in self.scope.values:
            return self._quoted(node._replace(text=self.resolver.source(node)))
        if (counted := self.resolver.draws.with_counts(node)) is not None:
            return counted
        if any(sign.kind != "beside" and sign.text not in ("·", "\\cdot") for sign in node.signs):
            raise InputError(
                Text("{found} is not an event", found=self.resolver.source(node)), Text('write "and" between events')
            )
        parts, negate = [], False
        for position, child in enumerate(node.children):
            if (
                child.kind == "name"
                and child.text in NEGATIONS
                and not self.scope.is_declared(child.text)
                and child is not node.children[-1]
            ):
                self.scope.spell("not", child.text)
                negate = not negate
                continue
            self._check_side_by_side(node, position)
            parts.append(Not(self.read(child)) if negate else self.read(child))
            negate = False
        if len(parts) > 1:
            self.scope.spell("and", "")
        return conjunction(parts)

    def _check_side_by_side(self, node: Node, position: int) -> None:
        """Only capitals and brackets go side by side. `heavy rain` is far more likely to be one name."""
        child = node.children[position]
        while child.kind in ("not", "index"):
            child = child.children[0]
        follows_negation = position > 0 and node.children[position - 1].text in NEGATIONS
        if not (child.kind == "group" or lettered(child.text) or follows_negation):
            source = self.resolver.source(node)
            hint = Text('write {quoted} for one name, or "and" between two events', quoted=f'"{source}"')
            raise InputError(Text("{source} could be one event or several", source=source), hint)

    # Names

    def _quoted(self, node: Node) -> Event:
        name, scope = node.text, self.scope
        if node.kind == "quoted" and (
            len(lettered(name)) > 1 or (not name.isascii() and (lettered(name) or name[0] in NEGATIONS))
        ):
            scope.quoted.add(name)
        if name in _CONSTANTS and not scope.is_declared(name):
            scope.quoted.add(name)
        meanings = [Is(owner, owner.positions[name]) for owner in scope.values.get(name, ())]
        is_own_name = name in scope.variables or name in scope.definitions or YesNo(name) in scope.stated
        if len(meanings) + is_own_name > 1:
            full = [f"{event.variable} = {name}" for event in meanings] + [name] * is_own_name
            hint = Text("write {choices}", choices=Joined(full[: len(meanings)], Text(" or ")))
            raise InputError(Text("{name} could mean {meanings}", name=name, meanings=Joined(full, Text(" or "))), hint)
        if meanings:
            scope.written_bare.add(meanings[0].variable)
            return meanings[0]
        if name in scope.variables:
            return Each("", scope.variables[name])
        if name in scope.definitions:
            if not isinstance(meaning := self.resolver.defined(node), Named):
                raise InputError(
                    Text("{name} is a number, not an event", name=name), Text("compare it, as {name} = 1", name=name)
                )
            return meaning
        if name in scope.constants:
            raise InputError(Text("{name} already has a meaning", name=name))
        return Is(YesNo(name), 0)

    def _name(self, node: Node) -> Event:
        name, scope = node.text, self.scope
        if scope.is_declared(name):
            return self._quoted(node)
        if (constant := _CONSTANTS.get(name, _CONSTANTS.get(self.resolver.source(node)))) is not None:
            return constant
        if name[0] in NEGATIONS and scope.is_event(name[1:]):
            scope.spell("not", "非")
            scope.prefixes.setdefault(event := self.read(node._replace(text=name[1:])), name[0])
            return Not(event)
        letters = lettered(name)
        known = [scope.is_event(letter) for letter, _ in letters]
        if not any(has_macron for _, has_macron in letters):
            if len(letters) < 2 or not any(known):
                return self._quoted(node)
            if not all(known):
                apart = " and ".join(letter for letter, _ in letters)
                hint = Text(
                    "write {apart} for the intersection, or {quoted} for one event", apart=apart, quoted=f'"{name}"'
                )
                raise InputError(Text("{name} could be one event or an intersection", name=name), hint)
        parts = []
        for letter, has_macron in letters:
            event = self.read(node._replace(kind="quoted", text=letter))
            if has_macron:
                scope.spell("not", "bar")
            parts.append(Not(event) if has_macron else event)
        if len(parts) > 1:
            scope.spell("and", "")
        return parts[0] if len(parts) == 1 else And(*parts)

    # Comparisons

    def variable(self, node: Node) -> Variable | None:
        if node.kind == "index" and (source := self.variable(node.children[0])):
            return self.resolver.draws.draw(source, node)
        return self.scope.variables.get(node.text) if node.kind in _NAMES else None

    def label(self, node: Node) -> str | None:
        """The text of a value: a name, a numeral, or a numeral and a name run together, as in `1st`."""
        if node.kind in (*_NAMES, "number"):
            return node.text
        text = self.resolver.line.folded[node.start : node.end]
        is_run_together = node.kind == "multiply" and text.replace("_", "").isalnum()
        return text if is_run_together or read_numeral(text) is not None else None

    def labels(self, node: Node) -> list[str]:
        """The values in braces, with ranges written out."""
        found: list[str] = []
        for child in node.children:
            if child.kind == "range":
                found += map(str, self.span(child))
            elif child.kind in _NAMES and child.text in self.scope.constants:
                found.append(str(self.scope.constants[child.text]))
            elif (label := self.label(child)) is not None:
                found.append(label)
            else:
                source = self.resolver.source(child)
                raise self.resolver.error(
                    child, Text("{found} is not a value", found=source), Text("write {choices}", choices=f'"{source}"')
                )
            if len(found) > limits.VALUES:
                raise self.resolver.error(
                    child, Text("there are too many values"), Text("the limit is {limit}", limit=limits.VALUES)
                )
        return found

    def span(self, node: Node) -> range:
        low, *_, high = (self.resolver.numbers.whole(end, Text("each end of a range")) for end in node.children)
        if len(node.children) > 2 or low > high:
            raise self.resolver.error(node, Text("this range is empty"), Text("write the least value first, as 1..6"))
        if high - low >= limits.VALUES:
            raise self.resolver.error(
                node, Text("there are too many values"), Text("the limit is {limit}", limit=limits.VALUES)
            )
        return range(low, high + 1)

    def position(self, variable: Variable, label: str) -> int | None:
        """Where a value is. A number that a numeric variable never takes gives None, and any other label an error."""
        if label in variable.positions:
            return variable.positions[label]
        if variable.numbers is not None and (value := read_numeral(label)) is not None:
            return variable.numbers.index(value) if value in variable.numbers else None
        cause = Text("{value} is not a value of {name}", value=label, name=variable.name)
        raise InputError(cause, suggestion(label, variable.values))

    def _in(self, node: Node) -> Event:
        subject, values = node.children
        labels = self.labels(values)
        if (variable := self.variable(subject)) is None:
            number = self.resolver.inner.read(subject)
            wanted = (
                self.resolver.inner.read(values._replace(kind="number", text=_numeric(label))) for label in labels
            )
            return disjunction(Compare("=", number, value) for value in wanted)
        found = [self.position(variable, label) for label in labels]
        self.scope.written_in_full.add(source_of(variable))
        if positions := tuple(dict.fromkeys(position for position in found if position is not None)):
            return In(variable, positions)
        raise InputError(Text("none of these is a value of {name}", name=variable.name))

    def _compare(self, node: Node) -> Event:
        pairs = zip(node.signs, node.children, node.children[1:], strict=False)
        return conjunction(
            self._comparison(sign.kind, unbracketed(left), unbracketed(right)) for sign, left, right in pairs
        )

    def _comparison(self, sign: str, left: Node, right: Node) -> Event:
        if sign == "≈":
            raise InputError(Text("≈ cannot stand inside an event"))
        if sign in ("=", "!="):
            event = self._has_value(left, right)
            event = self._has_value(right, left) if event is None else event
            if event is not None:
                return event if sign == "=" else Not(event)
            first, second = self.variable(left), self.variable(right)
            if first and second and (first.numbers is None or second.numbers is None):
                if first.positions.keys().isdisjoint(second.values):
                    raise InputError(Text("{first} and {second} have no value in common", first=first, second=second))
                return Compare(sign, first, second)
            if left.kind in _NAMES and right.kind in _NAMES and YesNo.in_use(left.text) in self.scope.stated:
                return self._truth(sign, left, right)
            if left.kind in _NAMES and right.kind in _NAMES and not self.scope.is_declared(left.text):
                hint = suggestion(left.text, self.scope.variables) or Text(
                    "declare it, as {example}", example=f"{left.text} in {{{right.text}, …}}"
                )
                raise self.resolver.error(left, Text("{name} is not a declared variable", name=left.text), hint)
        comparison = Compare(sign, self.resolver.inner.read(left), self.resolver.inner.read(right))
        if not variables(comparison):
            raise InputError(Text("this comparison mentions no variable"))
        self.resolver.draws.check_size(comparison)
        _check_divisions(comparison)
        return comparison

    def _truth(self, sign: str, name: Node, value: Node) -> Event:
        """A true/false column of records is a yes/no event, which users will compare with True."""
        event = Is(YesNo(name.text), 0)
        if value.text.lower() not in ("true", "false"):
            hint = Text("write {choices}", choices=Joined([event, Not(event)], Text(" or ")))
            raise self.resolver.error(name, Text("{name} is an event, so it has no values", name=name.text), hint)
        return event if (value.text.lower() == "true") == (sign == "=") else Not(event)

    def _has_value(self, subject: Node, value: Node) -> Event | None:
        variable, label = self.variable(subject), self.label(value)
        if variable is None or label is None:
            return None
        is_other_name = value.kind in _NAMES and (
            label in self.scope.variables or label in self.scope.definitions or label in self.scope.constants
        )
        if is_other_name and label in variable.positions and label != variable.name and label in self.scope.variables:
            cause = Text("{name} could be a value of {variable}, or the variable {name}", name=label, variable=variable)
            raise InputError(cause, Text("write {choices}", choices=f"{variable} in {{{label}}}"))
        if label not in variable.positions and (is_other_name or (value.kind == "multiply" and variable.numbers)):
            return None
        try:
            position = self.position(variable, label)
        except InputError as error:
            raise error.at(self.resolver.line.place(value.start)) from None
        self.scope.written_in_full.add(source_of(variable))
        return None if position is None else Is(variable, position)


def _numeric(label: str) -> str:
    if read_numeral(label) is None:
        raise InputError(Text("{found} is not a number", found=label))
    return label


def _check_divisions(comparison: Compare) -> None:
    for part in subterms(comparison):
        if isinstance(part, Div) and 0 in outcomes(part.bottom):
            raise InputError(Text("this divides by zero when {zero}", zero=Compare("=", part.bottom, ZERO)))
