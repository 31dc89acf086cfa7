"""What the readers of one line share. Events hold numbers and numbers hold events, so each reader calls the other."""

import re
from abc import ABC, abstractmethod
from typing import Protocol

from ...language import InputError, Text
from ...problem.spelling import LOWERED, PLAIN_DIGITS
from ...terms.arithmetic import Alias, Quantity
from ...terms.draws import has_later_draws
from ...terms.events import Conditionable, Each, Event, Named, Variable, variables
from ...terms.quantities import Prob
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.nodes import Node
from ..syntax.parser import Parser
from ..syntax.tokens import Token, tokenise

_SUBSCRIPT = re.compile(rf"(.+?)(?:_([0-9]+|[kmnt])|([{LOWERED}]+))")


class Variables(Protocol):
    def variable(self, node: Node) -> Variable | None: ...


class Events(Protocol):
    def read(self, node: Node) -> Event: ...

    def operand(self, node: Node) -> Event: ...

    def conditionable(self, node: Node) -> Conditionable: ...

    def probability(self, node: Node) -> Prob: ...

    def condition(self, node: Node) -> Event: ...


class Numbers(Protocol):
    has_variables: bool

    def read(self, node: Node) -> Quantity: ...

    def whole(self, node: Node, what: Text) -> int: ...

    def quotient(self, top: Quantity, bottom: Quantity, place: Node) -> Quantity: ...

    def bare_moment(self, node: Node) -> Node | None: ...


class Context(ABC):
    values: Variables
    events: Events
    numbers: Numbers
    inner: Numbers  # for a number inside an event, which may hold variables
    mixed: Numbers  # for one inside a mean, which may hold parameters and probabilities too

    def __init__(self, line: Line, scope: Scope, is_working: bool = False) -> None:
        self.line, self.scope = line, scope
        self.is_working = is_working  # whether the line is a step of a `check:`
        self.has_index = False  # whether a variable has stood for each of its values
        self.is_choosing = False  # whether this is the condition of an `if`
        self.is_waiting = False  # whether this is inside `first( )`
        self.is_tidy = False  # whether to write `X = 3` for `X = 2 + 1`
        self.summed: list[Each] = []  # the indices of the sums around the current place

    @abstractmethod
    def event(self, node: Node) -> Event: ...

    @abstractmethod
    def quantity(self, node: Node) -> Quantity: ...

    @abstractmethod
    def number(self, node: Node) -> Quantity:
        """One that may be built from variables."""

    @abstractmethod
    def defined(self, node: Node) -> Named | Alias: ...

    @abstractmethod
    def kinds(self, node: Node) -> set[str]: ...

    def conditionable(self, node: Node) -> Conditionable:
        """A variable by its name, or else an event with no variable left open in it."""
        found = self.events.conditionable(node)
        return self.event(node) if isinstance(found, Event) else found

    def is_product(self, node: Node) -> bool:
        return node.kind == "name" and bool(self.scope.factors_of(node.text))

    def source(self, node: Node) -> str:
        return self.line.text[node.start : node.end]

    def error(self, node: Node, cause: Text, hint: Text | None = None) -> InputError:
        return self.line.error(cause, hint, node.start)

    def hyphen(self, left: Node, right: Node) -> InputError:
        found = self.line.text[left.start : right.end]
        cause = Text("{found} could be one name, or a difference", found=found)
        return self.line.two_readings(left.start, cause, f'"{found}"', f"{self.source(left)} - {self.source(right)}")

    def respelt(self, node: Node) -> Node:
        """A name in the file's one spelling of it, or `white₂` as `white[2]`. Any other node stays as it is."""
        name, scope = node.text, self.scope
        if node.kind != "name":
            return node
        if name in scope.labels:
            return node._replace(kind="quoted", text=scope.labels[name])
        found = _SUBSCRIPT.fullmatch(name) if scope.drawings or scope.chains else None
        number = (found[2] or found[3]).translate(PLAIN_DIGITS) if found else ""
        # Beside draws, `hit_m` is a name of its own. Only a chain takes a letter for a subscript.
        if found and not scope.has(scope.one_spelling(name)) and self._is_drawn(found[1], not number.isdigit()):
            index = node._replace(kind="number" if number.isdigit() else "name", text=number)
            return node._replace(kind="index", text="", children=(node._replace(text=found[1]), index))
        return node if (own := scope.one_spelling(name)) == name else node._replace(text=own)

    def _is_drawn(self, name: str, only_chains: bool) -> bool:
        """Whether it names a drawn variable, one of its values, or an event about it that has no number yet."""
        owners = [name, *(owner.name for owner in self.scope.values.get(name, ()))]
        if isinstance(meaning := self.scope.definitions.get(name), Named) and not has_later_draws(meaning):
            owners += (variable.name for variable in variables(meaning))
        return any(owner in self.scope.chains or (owner in self.scope.drawings and not only_chains) for owner in owners)

    def plainly(self, node: Node) -> Node:
        """`C_5^2` as a power, and `5C2` or `2X1` as a product, where the file has `C_5`, `C2` or `X1` as a name."""
        if node.kind == "counting":
            is_name = self.scope.is_number(node.signs[0].text) or self.scope.is_variable(node.signs[0].text)
        else:
            is_name = any(sign.kind == "x" and self.scope.is_random(_as_name(sign)) for sign in node.signs)
        if not is_name:
            return node
        parser = Parser(self.line, tokens=tokenise(self.line, node.start, node.end, is_event=True), is_event=True)
        return parser.all_as(Parser.product)


def _as_name(times: Token) -> Node:
    return Node("name", times.start, times.end, times.text)
