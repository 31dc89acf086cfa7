"""Quantities that stand for their meaning, as a name from `let` does, and print as they were typed."""

from math import factorial, perm

from .arithmetic import Alias, Div, Num
from .events import opposite
from .quantities import Prob


class Odds(Alias):
    """P(A | B) / P(not A | B)."""


def odds(prob: Prob) -> Odds:
    return Odds("odds", Div(prob, Prob(opposite(prob.event), prob.given)))


class Arrangements(Alias):
    """A whole number whose name is `4!`, `5P2` or `A_5^2`."""


def all_arrangements(total: int) -> Arrangements:
    return Arrangements(f"{total}!", Num(factorial(total)))


def arrangements(total: int, chosen: int, letter: str, is_between: bool) -> Arrangements:
    name = f"{total}{letter}{chosen}" if is_between else f"{letter}_{total}^{chosen}"
    return Arrangements(name, Num(perm(total, chosen)))
