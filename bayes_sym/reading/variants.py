"""The combinations of a file's `vary:` lines, and their numbers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from ..language import InputError, Text
from ..problem.sheet import Variation
from ..terms import limits
from .names.scope import Scope
from .sheet import readers_of
from .statements.notes import PartReader
from .statements.vary import VaryReader
from .syntax.line import Line, placed

Choices = tuple[int, ...]  # for each `vary:` line, the position of its value


class Wheel(NamedTuple):
    """One line's choices, or those of all the lines where the values of one depend on another."""

    part: str | None
    positions: Sequence[Choices]


class Variants:
    """Numbered from 1, the last line changing fastest. Only the `vary:` lines are resolved, as the rest of the file
    may have no meaning at some of their values."""

    def __init__(self, lines: Sequence[Line]) -> None:
        varying, label = list[tuple[str | None, VaryReader]](), None
        for reader in readers_of(lines):
            if isinstance(reader, PartReader):
                label = reader.label
            elif isinstance(reader, VaryReader):
                varying.append((label, reader))
        self.readers = readers = [reader for _, reader in varying]
        if any(reader.words & {other.name for other in readers[:at]} for at, reader in enumerate(readers)):
            self.wheels = [Wheel(None, _listed(readers))]
        else:
            self.wheels = [Wheel(label, list(_combinations([reader], Scope()))) for label, reader in varying]

    def count(self, only: str | None = None) -> int:
        """With `only`, of those that differ in that part."""
        return prod(_size(wheel, only) for wheel in self.wheels)

    def choices(self, number: int) -> Choices:
        if not (isinstance(number, int) and 1 <= number <= self.count()):
            hint = Text("give a whole number from 1 to {limit}", limit=self.count())
            raise InputError(
                Text("there is no variant {number}", number=str(number)),
                hint if self.wheels else Text("this problem has no vary: line"),
            )
        rest, found = number - 1, Choices()
        for wheel in reversed(self.wheels):
            rest, at = divmod(rest, len(wheel.positions))
            found = wheel.positions[at] + found
        return found

    def number(self, ticket: int, only: str | None = None) -> int:
        """The variant for a lot that is drawn from `range(count(only))`."""
        number = 0
        for wheel in self.wheels:
            ticket, at = divmod(ticket, _size(wheel, only))
            number = number * len(wheel.positions) + at
        return number + 1

    def nearest(self, wanted: Sequence[int]) -> tuple[int, list[Variation]]:
        """The variant with these choices, or the last value of a line that has fewer, and its `vary:` lines."""
        scope, choices, lines = Scope(), Choices(), list[Variation]()
        for reader, at in zip(self.readers, wanted, strict=True):
            values = reader.values_in(scope)
            choices += (min(at, len(values) - 1),)
            scope.constants[reader.name] = values[choices[-1]]
            lines.append(Variation(reader.name, values, reader.line.number))
        number = 0
        for wheel in self.wheels:
            own, choices = choices[: len(wheel.positions[0])], choices[len(wheel.positions[0]) :]
            number = number * len(wheel.positions) + wheel.positions.index(own)
        return number + 1, lines


def _size(wheel: Wheel, only: str | None) -> int:
    return len(wheel.positions) if only is None or wheel.part in (None, only) else 1


def _listed(readers: Sequence[VaryReader]) -> list[Choices]:
    found = list(islice(_combinations(readers, Scope()), limits.VALUES + 1))
    if len(found) > limits.VALUES:
        hint = Text("the limit is {limit} where one vary: line uses another", limit=limits.VALUES)
        raise readers[-1].line.error(Text("there are too many values"), hint)
    return found


def _combinations(readers: Sequence[VaryReader], scope: Scope) -> Iterator[Choices]:
    if not readers:
        yield ()
        return
    with placed(readers[0].line):
        values = readers[0].values_in(scope)
    for at, value in enumerate(values):
        scope.constants[readers[0].name] = value
        yield from ((at, *rest) for rest in _combinations(readers[1:], scope))
