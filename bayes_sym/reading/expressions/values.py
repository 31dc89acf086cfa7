"""Syntax to variables and their values: `Ball[2]`, `rain`, `{1..6}`."""

from collections.abc import Iterable
from fractions import Fraction

from ...language import Text
from ...terms import limits
from ...terms.events import Variable
from ...terms.numerals import CUT_OFF, read_numeral
from ..syntax.line import not_a_value, placed
from ..syntax.nodes import NAMES, Node
from .constants import empty_range, whole_range
from .context import Context
from .draws import DrawReader
from .effort import too_many_values


class ValueReader:
    def __init__(self, context: Context, draws: DrawReader) -> None:
        self.context, self.scope, self.draws = context, context.scope, draws

    def variable(self, node: Node) -> Variable | None:
        node = self.context.respelt(node)
        if node.kind == "index" and (source := self.variable(node.children[0])):
            return self.draws.draw(source, node)
        return self.scope.variables.get(node.text) if node.kind in NAMES else None

    def declared(self, name: str, values: Node) -> Variable:
        variable = Variable(name, self.labels(values))
        if variable.numbers and not variable.places:
            raise self.context.error(values, Text("two of these values are the same number"))
        return variable

    def label(self, node: Node) -> str | None:
        """The text of a value: a name, a numeral, or a numeral and a name run together, as in `1st`."""
        if node.kind == "number" and node.text.endswith(CUT_OFF):
            self.context.inner.read(node)
        if node.kind in (*NAMES, "number", "sign"):
            return node.text
        text = self.context.line.folded[node.start : node.end]
        is_run_together = node.kind in ("multiply", "counting") and text.replace("_", "").isalnum()
        return text if is_run_together or read_numeral(text) is not None else None

    def labels(self, node: Node) -> list[str]:
        """The values in braces, with ranges written out."""
        found: list[str] = []
        for child in node.children:
            if child.kind == "range":
                found += map(str, self.span(child))
            elif child.kind in NAMES and child.text in self.scope.constants:
                found.append(str(self.scope.constants[child.text]))
            elif (label := self.label(child)) is not None:
                found.append(label)
            else:
                source = self.context.source(child)
                raise self.context.error(
                    child, Text("{found} is not a value", found=source), Text("write {choices}", choices=f'"{source}"')
                )
            if len(found) > limits.VALUES:
                raise too_many_values(limits.VALUES).at(self.context.line.place(child.start))
        return found

    def span(self, node: Node) -> range:
        low, *more, high = (self.context.numbers.whole(end, Text("each end of a range")) for end in node.children)
        with placed(self.context.line, node.start):
            if more:
                raise empty_range()
            return whole_range(low, high, int(node.text or 1))

    def position(self, variable: Variable, label: str) -> int | None:
        """Where a value is. A number that a numeric variable never takes gives None, and any other label an error."""
        if label in variable.positions or (label := self.scope.one_spelling(label)) in variable.positions:
            return variable.positions[label]
        value = read_numeral(label)
        if variable.numbers is not None and value is not None and variable.numbers.count(value) < 2:
            return variable.numbers.index(value) if value in variable.numbers else None
        raise not_a_value(label, variable.name, variable.values)

    def required_position(self, variable: Variable, label: str) -> int:
        if (position := self.position(variable, label)) is None:
            raise not_a_value(label, variable.name, ())
        return position


def with_values(name: str, labels: Iterable[str]) -> Variable:
    """The variable that has the values of several lines together. Each number keeps its first spelling."""
    variable = Variable(name, dict.fromkeys(labels))
    if variable.numbers is None:
        return variable
    spellings: dict[Fraction | int, str] = {}
    for number, label in zip(variable.numbers, variable.values, strict=True):
        spellings.setdefault(number, label)
    return Variable(name, spellings.values())
