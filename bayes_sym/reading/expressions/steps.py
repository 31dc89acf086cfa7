"""Syntax to whole letters, steps and waits: `rain[n+1]`, `count(six[1..n])`, `n heads` and `first(six)`."""

from ...kernel.polynomial import normal
from ...language import Text
from ...language.errors import the_limit_is, write_it_as
from ...terms import limits
from ...terms.arithmetic import ZERO, Quantity, total
from ...terms.base import IllFormed, subterms
from ...terms.draws import Draw, Statistic
from ...terms.events import Compare, Count, Variable, variables
from ...terms.quantities import parameters
from ...terms.steps import ChainStep, NthDraw, letter_and_offset, spelled_out
from ...terms.waiting import First, SoFar, Through, is_open_ended
from ..names.mentions import starts_with_a_letter
from ..syntax.nodes import NAMES, Node, items
from .constants import empty_range
from .context import Context


class StepReader:
    def __init__(self, context: Context) -> None:
        self.context, self.scope = context, context.scope

    def in_letters(self, node: Node) -> Quantity | None:
        """The number, if it is a formula in letters. Those are whole from here on."""
        if node.kind == "number" or self.scope.is_random(node):
            return None
        if not (letters := parameters(found := self.context.quantity(node))):
            return None
        poly = normal(found)
        if any(weight % 1 for weight in poly.terms.values()) or not all(atom.term in letters for atom in poly.atoms):
            raise self.context.error(node, Text("{found} is not always a whole number", found=found))
        self.scope.wholes.update(letter.name for letter in letters)
        return found

    def step(self, source: Variable, node: Node) -> ChainStep | None:
        """The step of a chain, or a draw whose number has a letter."""
        number, is_chain = self.in_letters(node), source.name in self.scope.chains
        if number is None:
            return ChainStep(source, "", self.within_reach(node)) if is_chain else None
        try:
            return (ChainStep if is_chain else NthDraw)(source, *letter_and_offset(number))
        except IllFormed:
            cause = Text("the number of a step is a number, or a letter plus a number")
            raise self.context.error(node, cause, write_it_as("n + 1")) from None

    def within_reach(self, node: Node) -> int:
        number = self.context.numbers.whole(node, Text("the number of a step"))
        if number < 0:
            raise self.context.error(node, Text("there is no step {number}", number=number))
        if number > limits.STEPS:
            raise self.context.error(node, Text("there are too many steps"), the_limit_is(limits.STEPS))
        return number

    def over(self, statistic: Statistic, ends: Node) -> Quantity | None:
        """The statistic over a range, if that is of a chain or ends at a letter."""
        start, *rest, end = ends.children
        last, is_chain = self.in_letters(end), statistic.variable.source.name in self.scope.chains
        if last is None and not is_chain:
            return None
        first = self.within_reach(start)
        if not (first or is_chain):
            raise self.context.error(start, Text("draws are numbered from 1"))
        if rest or (is_chain and (statistic.name == "distinct" or self.scope.is_random(end))):
            raise self.context.error(ends, Text("{found} cannot be worked out", found=self.context.source(ends)))
        through = Through(statistic.name, first, is_chain, statistic.body, last or ZERO)
        if last is None and self.within_reach(end) < first:
            raise empty_range().at(self.context.line.place(ends.start))
        return through if last is not None else spelled_out(through, self.within_reach(end))

    def is_streak(self, node: Node) -> bool:
        """`n heads`."""
        return (
            bool(self.scope.drawings) and starts_with_a_letter(node) and not self.scope.is_event(node.children[0].text)
        )

    def first(self, call: Node) -> First:
        context, inside = self.context, call.children[0]
        if context.is_waiting:
            raise context.error(call, Text("first( ) cannot stand inside another"))
        context.is_waiting = self.scope.has_waits = True
        try:
            event = context.event(inside)
        finally:
            context.is_waiting = False
        for part in subterms(event):
            if isinstance(getattr(part, "variable", part), Draw | ChainStep) or isinstance(part, Through):
                cause = Text("inside first( ), a name stands for the current draw, so it takes no number")
                raise context.error(inside, cause, write_it_as("first(count(win) = 3)"))
        for source in variables(event):
            if source.name not in self.scope.drawings and source.name not in self.scope.chains:
                cause = Text(
                    "{found} is about draws, but nothing says that {name} is drawn",
                    found=context.source(call),
                    name=source,
                )
                raise context.error(
                    call, cause, Text("state trials: {name}, or chain: {name}", name=source.name or "Ball")
                )
        if not variables(event):
            raise context.error(call, Text("this comparison mentions no variable"))
        return First(event)

    def so_far(self, call: Node) -> SoFar:
        """`count(win)` or `sum(Die)`, inside `first( )`."""
        arguments = items(call.children[0])
        if call.text.lower() == "count":
            return SoFar(Count(*map(self.context.event, arguments)))
        return SoFar(total(map(self.context.inner.read, arguments)))

    def is_open_ended(self, node: Node) -> bool:
        """Whether the syntax has a wait or a range that ends at a letter. It may then be compared with a letter."""
        if node.kind == "call" and node.text.lower() == "first":
            return True
        if node.kind == "range":
            return self.in_letters(node.children[-1]) is not None
        if node.kind in NAMES:
            return node.text in self.scope.definitions and is_open_ended(self.context.defined(node))
        return any(map(self.is_open_ended, node.children))

    def comparison(self, sign: str, left: Node, right: Node) -> Compare:
        sides = [self.in_letters(side) or self.context.inner.read(side) for side in (left, right)]
        return Compare(sign, *sides)
