"""Syntax to combinations, arrangements and factorials: `C(5, 2)`, `A_5^2`, `5C2` and `5!`."""

import re
from collections.abc import Sequence

from ...language import InputError, Text
from ...terms.arithmetic import Choose, Num, Quantity
from ...terms.defined import all_arrangements, arrangements
from ...terms.functions import MOST_BITS, Combinations
from ...terms.numerals import too_large
from ..syntax.nodes import Node
from .context import Context, Numbers
from .steps import StepReader


class CountingReader:
    """`numbers` reads the arguments. `inside` is for a number within an event."""

    def __init__(self, context: Context, steps: StepReader, numbers: Numbers, inside: bool) -> None:
        self.context, self.steps, self.numbers, self.inside = context, steps, numbers, inside

    def call(self, letter: str, arguments: Sequence[Node]) -> Quantity:
        return (letter == "C" and self._in_letters(arguments)) or self._counted(letter, *self._indices(arguments))

    def indexed(self, node: Node) -> Quantity:
        if (plain := self.context.plainly(node)) is not node:
            return self.numbers.read(plain)
        (total, chosen), (sign_,), found = self._indices(node.children), node.signs, self.context.source(node)
        if chosen > total and sign_.kind == "before":
            if re.search("[_₀-₉]", found) and node.children[1].start < node.children[0].start:
                total, chosen = chosen, total  # as some books print it, with the total above and typed first
            else:
                cause = Text("{found} takes more than there are, or is a power of a new parameter", found=found)
                readings = f"{node.text}_{chosen}^{total}", f'"{sign_.text}"^{chosen}'
                raise self.context.line.two_readings(node.start, cause, *readings)
        elif chosen > total:
            cause = Text("{found} takes more than there are, or is a multiple of a new parameter", found=found)
            raise self.context.line.two_readings(
                node.start, cause, f"{chosen}{node.text}{total}", f"{total} × {sign_.text}"
            )
        return self._counted(node.text, total, chosen, sign_.kind == "between")

    def factorial(self, node: Node) -> Quantity:
        if node.children[0].kind == "factorial":
            raise InputError(Text("{found} is not part of the notation", found="!!"))
        if (total := self.numbers.whole(node.children[0], Text("the number before !"))) < 0:
            raise InputError(Text("{found} is not a number", found=self.context.source(node)))
        if total * total.bit_length() > MOST_BITS:
            raise too_large()
        return all_arrangements(total)

    def _indices(self, nodes: Sequence[Node]) -> tuple[int, int]:
        total, chosen = (self.numbers.whole(node, Text("an argument of C")) for node in nodes)
        if min(total, chosen) < 0:
            raise InputError(Text("the arguments of C cannot be negative"))
        return total, chosen

    def _counted(self, letter: str, total: int, chosen: int, is_between: bool = False) -> Quantity:
        bits = (
            min(total, min(chosen, total - chosen) * total.bit_length())
            if letter == "C"
            else chosen * total.bit_length()
        )
        if bits > MOST_BITS:
            raise too_large()
        if letter != "C":
            return arrangements(total, chosen, letter, is_between)
        return Num(Choose(total, chosen).to_sympy().p) if self.inside else Choose(total, chosen)

    def _in_letters(self, nodes: Sequence[Node]) -> Combinations | None:
        found = [None if self.inside else self.steps.in_letters(node) for node in nodes]
        if not any(found):
            return None
        return Combinations(
            *(
                own or Num(self.numbers.whole(node, Text("an argument of C")))
                for own, node in zip(found, nodes, strict=True)
            )
        )
