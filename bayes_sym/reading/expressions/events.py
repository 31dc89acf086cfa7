"""Syntax to events."""

from collections.abc import Callable, Sequence
from math import prod
from typing import TypeVar

from ...kernel.diagram import outcomes
from ...language import InputError, Joined, Text
from ...terms import limits
from ...terms.arithmetic import ZERO, Alias, Quantity
from ...terms.events import (
    EMPTY,
    OMEGA,
    And,
    Compare,
    Conditionable,
    Each,
    Event,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Value,
    YesNo,
    conjunction,
    disjunction,
    variables,
)
from ...terms.quantities import Prob, is_random
from ...terms.random_numbers import Tabulated
from ...terms.waiting import is_open_ended
from ..names.compounds import letters_of, with_signs
from ..names.letters import NEGATIONS, lettered, run_together
from ..names.mentions import hyphenated
from ..names.misuse import not_listed
from ..syntax.nodes import Node
from .comparisons import ComparisonReader
from .context import Context
from .draws import DrawReader, repeated
from .effort import too_many_values
from .tallies import TallyReader
from .unnumbered import require_numbers

_CONSTANTS = {"Ω": OMEGA, "\\Omega": OMEGA, "∅": EMPTY, "Ø": EMPTY}
MOST_TRIED = 1_000_000  # pairs of values, for the table of a number built from two variables
_ARITHMETIC = ("add", "multiply", "call", "power", "negative", "choice", "frac")
_CONDITIONS = ("if", "when", "provided", "assuming", "knowing")
T = TypeVar("T")


class EventReader:
    def __init__(self, context: Context, draws: DrawReader, comparisons: ComparisonReader) -> None:
        self.draws, self.tallies, self.comparisons = draws, TallyReader(context, draws), comparisons
        self.context = context
        self.scope = context.scope
        self._negated: Node | None = None  # what the last "not" applies to
        self._is_open = False  # whether this is within an event that is being read

    def _whole(self, read: Callable[[Node], T], node: Node) -> T:
        self._is_open = True
        try:
            return read(with_signs(self.context.line, node, self.scope))
        finally:
            self._is_open = False

    def read(self, node: Node) -> Event:
        if not self._is_open:
            return self._whole(self.read, node)
        reader = getattr(self, f"_{node.kind}", None)
        if node.kind in _ARITHMETIC and self.scope.is_random(node) and "event" not in self.context.kinds(node):
            reader = self._arithmetic
        if reader is None:
            hint = Text("compare a variable with it, as X = 1") if node.kind == "number" else None
            raise self.context.error(node, Text("{found} is not an event", found=self.context.source(node)), hint)
        try:
            event = reader(node)
        except InputError as error:
            raise error.at(self.context.line.place(node.start)) from None
        for each in self.context.summed:
            if each.over is event:
                self.context.has_index = True
                return each
        return event

    def probability(self, node: Node) -> Prob:
        prob = self._whole(self._probability, node)
        if self.scope.drawings:
            require_numbers(prob, self.scope)
        return prob

    def _probability(self, node: Node) -> Prob:
        if node.kind != "given":
            return Prob(self.read(node))
        return Prob(self.read(node.children[0]), self._condition(node.children[1]))

    def condition(self, node: Node) -> Event:
        """What follows a bar."""
        was_open = self._is_open
        given = self._whole(self._condition, node)
        self._is_open = was_open
        if self.scope.drawings:
            require_numbers(given, self.scope)
        return given

    def _condition(self, node: Node) -> Event:
        if node.kind != "comma":
            return self.read(node)
        self.scope.spell("after bar", ",")
        return self._listed(node)

    def _arithmetic(self, node: Node) -> Event:
        """`P(X + Y)`: a number stands for each of its values, as a variable does."""
        names = [own.text for own in node.children if own.text in self.scope.variables]
        if names[1:] and len(names) == len(node.children) and all(own.kind == "beside" for own in node.signs):
            return self._joined(names, node)
        return self._each_value(self.context.inner.read(node))

    def _joined(self, names: Sequence[str], node: Node) -> Event:
        if not all(self.scope.variables[name].numbers for name in names):
            return self._side_by_side([self._quoted(node._replace(kind="name", text=name)) for name in names], node)
        cause = Text("{found} could be a product, or two variables together", found=self.context.source(node))
        raise self.context.line.two_readings(node.start, cause, " * ".join(names), ", ".join(names))

    def _each_value(self, number: Quantity) -> Each:
        self.context.has_index = True
        if isinstance(number, Value):
            return Each("", number.variable)
        if is_open_ended(number):
            return Each("", Tabulated((0,), number))  # its values are found once all the facts have been read
        if prod(len(variable.values) for variable in variables(number)[:2]) > MOST_TRIED:
            raise too_many_values(MOST_TRIED)
        self.draws.check_size(Compare("=", number, ZERO))
        return Each("", Tabulated(tuple(sorted(outcomes(number))), number))

    def conditionable(self, node: Node) -> Conditionable:
        """A variable by its name, or else an event."""
        event = self.read(node)
        if isinstance(event, Each) and is_open_ended(event):
            raise self.context.error(node, Text("{found} has no list of values, so it cannot stand here", found=event))
        return event.over if isinstance(event, Each) else event

    def _index(self, node: Node) -> Event:
        return self.draws.numbered(self.read(node.children[0]), node)

    def _in(self, node: Node) -> Event:
        return self.comparisons.among(node)

    def _parity(self, node: Node) -> Event:
        return self.comparisons.parity(node)

    def _compare(self, node: Node) -> Event:
        return self.comparisons.chain(node)

    # Connectives

    def _group(self, node: Node) -> Event:
        return self.read(node.children[0])

    def _given(self, node: Node) -> Event:
        hint = Text('the bar stands once, directly inside P( ); write "or" for a union')
        raise self.context.line.error(Text("a bar cannot stand here"), hint, node.signs[0].start)

    def _comma(self, node: Node) -> Event:
        self.scope.spell("and", ",")
        return self._listed(node)

    def _listed(self, node: Node) -> Event:
        if (counted := self.tallies.with_counts(node)) is not None:
            return counted
        found: dict[Event, None] = {}
        for child in node.children:
            if (event := self.read(child)) in found:
                raise repeated(event).at(self.context.line.place(child.start))
            found[event] = None
        return conjunction(found)

    def operand(self, node: Node) -> Event:
        """`A + B` may not stand beside a written-out connective."""
        if node.kind == "add":
            cause = Text(
                "{found} could bind more or less tightly than what is beside it", found=self.context.source(node)
            )
            raise self.context.error(node, cause, Text("add brackets, as (A + B) and C, or A + (B and C)"))
        return self.read(node)

    def _and(self, node: Node) -> Event:
        self.scope.spell("and", node.signs[0].text)
        if (counted := self.tallies.with_counts(node)) is not None:
            return counted
        return And(*map(self.operand, node.children))

    def _or(self, node: Node) -> Event:
        return self._unions(node, [self.operand(child) for child in node.children])

    def _add(self, node: Node) -> Event:
        for pair in hyphenated(node):
            if not all(map(self._is_event_elsewhere, pair)):
                raise self.context.hyphen(*pair)
        return self._unions(node, [self.read(child) for child in node.children])

    def _is_event_elsewhere(self, node: Node) -> bool:
        if node.kind != "name":
            return False
        name = self.scope.one_spelling(node.text)
        if len(lettered(name)) == 1 or name in _CONSTANTS or letters_of(name, self.scope):
            return True
        return self.scope.is_sure(name)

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
        self._negated = child
        operand = self.operand(child)
        if not (isinstance(operand, And) and child.kind in ("name", "multiply")):
            return Not(operand)
        # "not" binds more tightly than writing two events side by side.
        first, *middle, last = operand.parts
        if node.text == "not":
            source = self.context.source(child)
            cause = Text("{found} could deny all of it or only its first part", found=self.context.source(node))
            raise self.context.line.two_readings(
                node.start, cause, f"not ({source})", str(And(Not(first), *middle, last))
            )
        return And(Not(first), *middle, last) if node.start < child.start else And(first, *middle, Not(last))

    def _multiply(self, node: Node) -> Event:
        if self.context.source(node) in self.scope.values:
            return self._quoted(node._replace(text=self.context.source(node)))
        if (counted := self.tallies.with_counts(node)) is not None:
            return counted
        self._refuse_other_bars(node)
        if any(sign.kind != "beside" and sign.text not in ("·", "\\cdot") for sign in node.signs):
            raise InputError(
                Text("{found} is not an event", found=self.context.source(node)), Text('write "and" between events')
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
        return conjunction([self._side_by_side(parts, node)]) if len(parts) > 1 else parts[0]

    def _refuse_other_bars(self, node: Node) -> None:
        """`P(A/B)` and `P(A if B)`."""
        slashes = [(sign.start, sign.end) for sign in node.signs if sign.text == "/"]
        words = [(child.start, child.end) for child in node.children[1:-1] if child.text.lower() in _CONDITIONS]
        if (bars := slashes + words) and not any(child.kind == "number" for child in node.children):
            text, (start, end) = self.context.line.text, bars[0]
            meant = f"{text[node.start : start].strip()} | {text[end : node.end].strip()}"
            cause = Text("{found} is not an event", found=self.context.source(node))
            raise InputError(cause, Text("for a condition, write {example}", example=meant))

    def _check_side_by_side(self, node: Node, position: int) -> None:
        """Only capitals and brackets go side by side. `heavy rain` is far more likely to be one name."""
        child = node.children[position]
        while child.kind in ("not", "index"):
            child = child.children[0]
        follows_negation = position > 0 and node.children[position - 1].text in NEGATIONS
        if not (child.kind == "group" or run_together(child.text) or follows_negation):
            source = self.context.source(node)
            hint = Text('write {quoted} for one name, or "and" between two events', quoted=f'"{source}"')
            raise InputError(Text("{source} could be one event or several", source=source), hint)

    # Names

    def _quoted(self, node: Node) -> Event:
        name, scope = node.text, self.scope
        if node.kind == "quoted" and (
            len(lettered(name)) > 1 or (not name.isascii() and (_has_bar(name) or name[0] in "非不未"))
        ):
            scope.quoted.add(name)
        if name in _CONSTANTS and not scope.is_declared(name):
            scope.quoted.add(name)
        if not (scope.is_declared(name) or name in scope.constants):
            return Is(YesNo(name), 0)
        meanings = [Is(owner, owner.positions[name]) for owner in scope.values.get(name, ())]
        is_own_name = name in scope.variables or name in scope.definitions or YesNo.in_use(name) in scope.stated
        if len(meanings) + is_own_name > 1:
            in_full = [f"{event.variable} = {name}" for event in meanings]
            every = Joined([*in_full, name] if is_own_name else in_full, Text(" or "))
            hint = Text("write {choices}", choices=Joined(in_full, Text(" or ")))
            raise InputError(Text("{name} could mean {meanings}", name=name, meanings=every), hint)
        if meanings:
            scope.written_bare.add(meanings[0].variable)
            return meanings[0]
        if name in scope.unlisted:
            raise not_listed(name)
        if name in scope.variables:
            self.context.has_index = True
            return Each("", scope.variables[name])
        if name in scope.definitions:
            if isinstance(meaning := self.context.defined(node), Alias) and is_random(meaning):
                return self._each_value(self.context.inner.read(node))
            if not isinstance(meaning, Named):
                raise InputError(Text("{name} is a number, not an event", name=name))
            return meaning
        raise InputError(Text("{name} already has a meaning", name=name))

    def _name(self, node: Node) -> Event:
        name, scope = node.text, self.scope
        if name in scope.new_events or scope.is_declared(name):
            return self._quoted(node)
        if (respelt := self.context.respelt(node)) is not node:
            return self.read(respelt)
        if (constant := _CONSTANTS.get(name, _CONSTANTS.get(self.context.source(node)))) is not None:
            return constant
        if (counted := self.tallies.glued_streak(node)) is not None:
            return counted
        factors = scope.factors_of(name) if scope.variables and name.isupper() else []
        if factors and all(own in scope.variables and scope.variables[own].numbers for own in factors):
            return self._joined(factors, node)
        if (letters := letters_of(name, scope)) is None:
            scope.new_events[name] = self.context.line, node
            return self._quoted(node)
        parts = []
        for letter, mark in letters:
            if letter in scope.uses:
                scope.uses[letter] += 1  # 甲不中 is a use of 甲中
            parts.append(event := self.read(node._replace(text=letter)))
            if mark:
                scope.spell("not", "非" if mark in NEGATIONS else mark)
                if mark in NEGATIONS:
                    scope.prefixes.setdefault(event, mark)
                parts[-1] = Not(event)
        return parts[0] if len(parts) == 1 else self._side_by_side(parts, node)

    def _side_by_side(self, parts: Sequence[Event], node: Node) -> Event:
        """`HH` and `HT` are how people write two tosses."""
        self.scope.spell("and", "")
        letters = [part.operand if isinstance(part, Not) else part for part in parts]
        plain = [part for part, letter in zip(parts, letters, strict=True) if isinstance(letter, Is | Named)]
        tosses = [letter.variable for letter in letters if isinstance(letter, Is) and letter.label in ("H", "T")]
        # In AA', the mark has yet to be put on the second A.
        if (len(set(plain)) < len(plain) and node is not self._negated) or len(set(tosses)) < len(tosses):
            cause = Text("{found} could be about one draw or several", found=self.context.source(node))
            name = next((variable.name for variable in variables(plain[0])), "")
            hint = Text(
                "for several, state trials: {name} and write {several}; for one, write {one}",
                name=name,
                several=", ".join(f"{part}[{at}]" for at, part in enumerate(parts, 1)),
                one=" and ".join(map(str, dict.fromkeys(parts))),
            )
            raise InputError(cause, hint)
        return And(*parts)

    def _sign(self, node: Node) -> Event:
        if not self.scope.has(node.text):
            stem = node.text[:-1]
            hint = Text("declare it, as {example}", example=f'Test in {{"{stem}+", "{stem}-"}}')
            raise InputError(Text("the file has no event named {name}", name=f'"{node.text}"'), hint)
        return self._quoted(node._replace(kind="quoted"))


def _has_bar(name: str) -> bool:
    return any(letter.mark for letter in lettered(name))
