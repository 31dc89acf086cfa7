"""One way to get a probability."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.quantities import Prob
from .known import Known


class Move(NamedTuple):
    """`make` calls the lemma once all of `needs` have values, and gives its theorem with the reason to print."""

    rule: str
    needs: Sequence[Prob]
    make: Callable[[], tuple[Theorem, Text] | None]
    detours: int = 0
    ready: Sequence[Known] = ()  # what to put into the formula, where that is not each probability's value
