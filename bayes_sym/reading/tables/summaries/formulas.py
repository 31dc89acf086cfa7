"""The layout in which each column is named by a formula, such as P(run | Weather) or N(Weather)."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ....language import InputError, Text
from ....language.errors import write_it_as
from ....terms.base import Term
from ....terms.quantities import Prob, free_indices
from ...expressions.resolver import Resolver
from ...names.mentions import mention
from ...names.scope import Scope
from ...syntax.line import Line
from ...syntax.nodes import Node
from ...syntax.parser import Parser
from ..cells import FORMULA
from ..numbers import is_whole
from ..options import written
from .body import Body, Head
from .columns import Column
from .layout import Layout

_ONE_FORMULA = Text("a column's name is one P( ) or N( )")


class Formulas(Layout):
    account = Text("each cell is its column's formula for its row")

    def __init__(self, body: Body, name: str, heads: Sequence[Head]) -> None:
        super().__init__(body, name, heads)
        self.parsed = []
        for at in self.inner:
            with _placed(self.heads[at]):
                self.parsed.append(_parse(self.heads[at].text, self.name))

    def mention(self, scope: Scope) -> None:
        for _, node, _ in self.parsed:
            mention(scope, node)

    def columns(self, scope: Scope) -> list[Column]:
        columns = []
        for at, parsed in zip(self.inner, self.parsed, strict=True):
            with _placed(self.heads[at]):
                columns.append(self._column(self.heads[at], *parsed, scope))
            if columns[-1].is_count:
                self._require_whole(at)
        if self.total is not None:
            first, head = columns[0], self.heads[self.total]
            if any(c.family != first.family or c.role == "other" or c.formula is c.whole().formula for c in columns):
                cause = Text("these columns do not add up along a row, so {name} is not their total", name=head.text)
                raise InputError(cause, Text("use as to give it a formula, or _ to skip it"), head.place)
            if first.is_count:
                self._require_whole(self.total)
        return self._with_total(columns)

    def _column(self, head: Head, line: Line, node: Node, is_count: bool, scope: Scope) -> Column:
        resolver, each = Resolver(line, scope), self.rows.each
        resolver.summed.append(each)
        formula = resolver.numbers.read(node)
        if not isinstance(formula, Prob):
            raise InputError(_ONE_FORMULA, Text("skip a worked column with _"))
        column = Column(formula.joint if is_count else formula, each, is_count, head.text)
        if free_indices(formula) != [each] or (is_count and column.role != "event"):
            name = written(self.name)
            hint = write_it_as(f"P({name}), P(A | {name}), N({name}) or N(A, {name})")
            cause = Text("{formula} must be about {name}, and one case of all else", formula=head.text, name=self.name)
            raise InputError(cause, hint)
        return column

    def _require_whole(self, at: int) -> None:
        for row, source in enumerate(self.kept):
            if (value := self.figures.get((row, at))) is not None and not is_whole(value):
                cause = Text("{found} is not a count", found=value)
                raise InputError(
                    cause, Text("a column N( ) holds whole numbers"), self.body.place(source, self.used[at])
                )

    def shown(self, columns: Sequence[Column]) -> list[Term | str]:
        return [self.name, *(c.name if c.is_count or c.is_total else c.formula for c in columns)]


def _parse(text: str, name: str) -> tuple[Line, Node, bool]:
    """N( ) is parsed as P( ) is. The row variable's name needs no quotes here, whatever is in it."""
    match = FORMULA.match(Line(text).folded)
    is_count = bool(match and match[1] in ("N", "n"))
    if match and len(match[1]) == 1:
        text = f"{text[: match.start(1)]}P{text[match.end(1) :]}"
    if written(name) not in text:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", lambda _: written(name), text)
    line = Line(text)
    return line, Parser(line).all_as(Parser.sum, _ONE_FORMULA), is_count


@contextmanager
def _placed(head: Head) -> Iterator[None]:
    """A name is parsed as a line of its own, so an error in it is moved to its cell."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.hint, head.place) from None
