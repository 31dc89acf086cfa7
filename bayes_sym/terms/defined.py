"""Quantities that stand for their meaning, as a name from `let` does, and print as they were typed."""

from math import factorial, perm

from .events import opposite
from .notation import ATOM, POWER, Notation, Printed
from .quantities import Alias, Counted, Div, Num, Prob


class Odds(Alias):
    def printed(self, notation: Notation) -> Printed:
        """Once values are put in for its probabilities, it is a plain quotient."""
        top = self.meaning.args[0] if isinstance(self.meaning, Div) else None
        if isinstance(top, Prob) and odds(top) is self:
            return notation.word("odds") + notation.show(top).removeprefix("P"), ATOM
        return notation.printed(self.meaning)


def odds(prob: Prob) -> Odds:
    return Odds("odds", Div(prob, Prob(opposite(prob.event), prob.given)))


class Arrangements(Counted):
    """Its name is `4!`, `5P2` or `A_5^2`."""

    def printed(self, notation: Notation) -> Printed:
        letter, _, indices = self.name.partition("_")
        if not indices:
            return self.name, POWER
        total, chosen = indices.split("^")
        return notation.raised(notation.subscript(letter, total), chosen), POWER


def all_arrangements(total: int) -> Arrangements:
    return Arrangements(f"{total}!", Num(factorial(total)))


def arrangements(total: int, chosen: int, letter: str, is_between: bool) -> Arrangements:
    name = f"{total}{letter}{chosen}" if is_between else f"{letter}_{total}^{chosen}"
    return Arrangements(name, Num(perm(total, chosen)))
